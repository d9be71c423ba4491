"""The events that players were shown, in words. They have only the figures that players know."""

from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Cast
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.vocabulary import ABILITY_NAMES
from rolegend_desktop.wording.clauses import clause
from rolegend_desktop.wording.headlines import FATES
from rolegend_desktop.wording.phrases import skill_title
from rolegend_desktop.wording.spans import Span

_STATES: dict[type[e.Event], Span] = FATES | {
    e.Joined: Span("joins the fight"),
    e.InitiativeSet: Span("rolls initiative"),
}


def _die(test: D20Test | None) -> Span:
    return Span(f"d20 ({test.natural}), " if test and test.d20 else "")


def _faces(event: e.PartsRolled) -> str:
    return ", ".join(str(die.face) for roll in event.parts for die in roll.dice if die.kept)


def _save_title(save: e.SaveRolled) -> str:
    if save.purpose == "concentration":
        return "Concentration save"
    return f"{ABILITY_NAMES[save.ability]} save" if save.ability else "save"


def shown_clause(event: e.AnyEvent, cast: Cast) -> list[Span]:
    match event:
        case e.AttackRolled():
            result = "critical hit" if event.critical else "hit" if event.hit else "miss"
            weapon = Span(f" ({event.name}): " if event.name else ": ")
            target = Span(cast[event.target].name, "name")
            return [Span("attacks "), target, weapon, _die(event.test), Span(result, "strong")]
        case e.SaveRolled() | e.MedicineChecked():
            kind = _save_title(event) if isinstance(event, e.SaveRolled) else "Medicine"
            result = {True: "success", False: "failure", None: "rolled"}[event.success]
            return [Span(f"{kind}: "), _die(event.test), Span(result, "strong")]
        case e.CheckRolled():
            total = f"{event.test.total}" if cast[event.creature or ""].in_party else ""
            verdict = {True: "success", False: "failure", None: ""}[event.success]
            result = ", ".join(filter(None, (total, verdict))) or "rolled"
            return [
                Span(f"{skill_title(event.skill)} check: "),
                _die(event.test),
                Span(result, "strong"),
            ]
        case e.DiceRolled():
            return [Span("Dice: "), Span(_faces(event) or "none", "strong")]
        case e.DamageRolled() | e.AmountRolled():
            amounts = " and ".join(f"{r.total} {r.type or ''}".strip() for r in event.parts)
            faces = _faces(event)
            return [Span(amounts, "strong"), Span(f" (dice: {faces})" if faces else "", "muted")]
        case e.DamageTaken(max_hp=0, taken=0):
            return [Span("is unharmed")]
        case e.DamageTaken(max_hp=0):
            amount = Span(f"{event.taken} {event.type or ''}".strip(), "strong")
            return [Span("is dealt "), amount, Span(", Bloodied" * event.bloodied, "bad")]
        case e.Healed(max_hp=0):
            return [Span("is healed")]
    return [_STATES[type(event)]] if type(event) in _STATES else clause(event, cast)
