"""What there is to say about each event other than a blow: a topic, and whom it concerns."""

from collections.abc import Container
from typing import NamedTuple

from rolegend_desktop.model import events as e
from rolegend_desktop.model.effects import ConcentrationDue, DeathSaveDue, effect_title
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId, feature_id
from rolegend_desktop.rowan.book import book


class Beat(NamedTuple):
    """One sentence that is yet to be worded."""

    topic: str
    who: CreatureId | None = None
    tags: frozenset[str] = frozenset()
    by: CreatureId | None = None
    thing: str = ""  # The weapon, spell or effect.


# The kinds of event that a creature has in one passage.
Fate = Container[type[e.Event]]

_DEATHS = {
    Rule.MONSTER_DEATH: "die",
    Rule.MASSIVE_DAMAGE: "die.outright",
    Rule.EXHAUSTION_DEATH: "die.exhausted",
    Rule.MAXIMUM: "die.drained",
    Rule.REGENERATION: "die.unmended",
}
_STEADIED = {
    Rule.MEDICINE: "stable.medicine",
    Rule.HEALERS_KIT: "stable.kit",
    Rule.SPARE_THE_DYING: "stable.spell",
}
_WAKINGS = {
    Rule.DEATH_SAVE_NATURAL_20: "wake.unaided",
    Rule.STABLE_RECOVERY: "wake.later",
    Rule.KNOCK_OUT_ONE_HP: "wake.later",
    Rule.CORRECTION: "now.up",
}
_ROLLS = {"success": "dying.better", "failure": "dying.worse", "natural_1": "dying.plunge"}


def beats_of(event: e.AnyEvent, fate: Fate) -> list[Beat]:
    """Nothing for bookkeeping, nor for an event that a later one tells better."""
    topics = _status(event, fate) or _health(event, fate) or _flow(event, fate) or _feat(event)
    if topics:
        by = getattr(event, "helper", None)
        return [Beat(topic, event.creature, by=by) for topic in topics.split()]
    topic, thing = _magic(event, fate)
    return [Beat(topic, event.creature, thing=thing)] if topic else []


def _tally(successes: int, failures: int) -> str:
    if failures == 2:
        return " dying.balance" if successes == 2 else " dying.brink"
    return " dying.nearly" * (successes == 2)


def _status(event: e.AnyEvent, fate: Fate) -> str:
    settled = e.Died in fate or e.Stabilized in fate or e.Woke in fate
    match event:
        case e.Fell(rule=Rule.CORRECTION):
            return "now.dying"
        case e.Fell(rule=Rule.REGENERATION):
            return "fall.mending"
        case e.Fell():
            return {1: "fall", 2: "fall.twice"}.get(event.times, "fall.often")
        case e.Died(rule=Rule.THREE_MARKS) if e.DeathSavesFailed in fate:
            return "die.helpless"
        case e.Died(rule=Rule.THREE_MARKS) if e.DeathSaveRolled in fate:
            return "die.fading"
        case e.Died():
            return _DEATHS.get(event.rule, "now.dead")
        case e.Spared():
            own = f"spared.{feature_id(event.feature)}"
            return own if own in book() else "spared"
        case e.KnockedOut():
            return "knocked-out"
        case e.DeathSaveRolled() if not settled:
            tally = _tally(event.successes, event.failures)
            lost = event.outcome != "success"
            return _ROLLS[event.outcome] + ("" if lost and event.failures < 2 else tally)
        case e.DeathSavesFailed() if not settled:
            topic = "dying.again" if event.rule is Rule.DAMAGE_WHILE_STABLE else "dying.struck"
            return topic + _tally(0, event.total)
        case e.MedicineChecked(success=False):
            return "medicine.failed"
        case e.Stabilized():
            unaided = "stable.unaided" if e.DeathSaveRolled in fate else "now.stable"
            return _STEADIED.get(event.rule, unaided)
        case e.Woke(still_unconscious=True):
            return "wake.not-yet"
        case e.Woke():
            return _WAKINGS.get(event.rule, "wake.healed")
        case e.Revived():
            return "now.up" if event.rule is Rule.CORRECTION else "revived"
    return ""


def _health(event: e.AnyEvent, fate: Fate) -> str:
    match event:
        case e.Healed() if e.Woke not in fate and e.Rested not in fate:
            if not event.max_hp:  # ROWAN is not told a foe's hit points.
                return "heal.regeneration" if event.rule is Rule.REGENERATION else "heal"
            if not event.gained:
                return "heal.nothing"
            if event.rule in (Rule.REGENERATION, Rule.HIT_DICE):
                return "heal.regeneration" if event.rule is Rule.REGENERATION else "heal.breather"
            if event.hp_after == event.max_hp:
                return "heal.whole"
            return "heal.much" if event.gained * 4 >= event.max_hp else "heal.little"
        case e.TempHpGiven():
            return "ward" if event.after > event.before else "ward.no-better"
        case e.FigureSet(figure="exhaustion" | "max_hp") if not (e.Died in fate or e.Noted in fate):
            if event.after != event.before:
                return f"{event.figure}.{'up' if event.after > event.before else 'down'}"
        case e.Rested():
            return f"rest.{event.length}"
    return ""


def _flow(event: e.AnyEvent, fate: Fate) -> str:
    match event:
        case e.CombatStarted():
            return "fight.start"
        case e.RoundStarted():
            return "round"
        case e.TurnStarted() if e.DeathSaveRolled not in fate and e.Died not in fate:
            return "turn"
        case e.FellDue(due=DeathSaveDue()) if e.DeathSaveRolled not in fate:
            return "turn.dying"
        case e.CombatEnded():
            return "fight.end"
        case e.TimePassed():
            return "time.hours" if event.minutes >= 120 else "time.minutes"
        case e.InitiativeSet() if e.Joined not in fate and e.Noted not in fate:
            return "initiative"
        case e.Joined(rule=Rule.JOIN_OR_LEAVE):
            return "join"
        case e.Left(rule=Rule.JOIN_OR_LEAVE):
            return "leave"
    return ""


def _feat(event: e.AnyEvent) -> str:
    match event:
        case e.CheckRolled(rule=Rule.ESCAPE):
            return {True: "escape.made", False: "escape.failed", None: ""}[event.success]
        case e.CheckRolled(success=None):
            return own_topic("check.tried", event.skill)
        case e.CheckRolled():
            return own_topic("check.made" if event.success else "check.failed", event.skill)
        case e.Noted(rule=Rule.SUMMON):
            return "summon"
        case e.Noted(rule=Rule.FORM):
            return "form"
        case e.XpAwarded() if event.level:
            return "level"
    return ""


def own_topic(topic: str, name: str) -> str:
    """A condition, a skill or the like may have lines of its own."""
    own = f"{topic}.{name.casefold().replace(' ', '-')}"
    return own if own in book() else topic


def _effect(topic: str, name: str) -> tuple[str, str]:
    return own_topic(topic, name), effect_title(name)


def _magic(event: e.AnyEvent, fate: Fate) -> tuple[str, str]:
    match event:
        case e.SaveRolled(rule=Rule.LEGENDARY_RESISTANCE) if e.DamageTaken not in fate:
            return "save.legendary", ""
        case e.SaveRolled(purpose="effect", success=True):
            return "save.made", event.name
        case e.SaveRolled(purpose="effect", success=False) if not (
            e.EffectAdded in fate or e.EffectResisted in fate
        ):
            return "save.failed", event.name
        case e.SaveRolled(purpose="save_ends", success=False):
            return "save.still-held", ""
        case e.SaveRolled(purpose="concentration", success=True):
            return "focus.held", event.name
        case e.FellDue(due=ConcentrationDue()):
            return "focus.shaken", ""
        case e.ConcentrationStarted():
            return "focus.start", event.spell
        case e.ConcentrationEnded():
            return "focus.end", event.spell
        case e.EffectAdded(effect=effect) if effect.conditions:
            told = not effect.veiled and own_topic("gain", effect.name) != "gain"
            return _effect("gain", effect.name if told else effect.conditions[0])
        case e.EffectAdded(effect=effect) if not (effect.veiled or effect.is_marker):
            return _effect("gain", effect.name)
        case e.EffectResisted():
            return "proof", ""
        case e.EffectEnded(unspoken=False):
            return _effect("lose", event.name)
    return "", ""
