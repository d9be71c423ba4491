"""One event in words, with every figure of its working. Nothing here works out a rule."""

import re

from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Cast
from rolegend_desktop.model.effects import effect_title
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.treasure import coins_text
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, CONDITIONS
from rolegend_desktop.wording import phrases
from rolegend_desktop.wording.phrases import count
from rolegend_desktop.wording.spans import Span, joined

_STATES = re.compile(
    r"\w{2,}[^e]ed|(?:Immune to|On|In the|Trapped in|Back from|Bound to) .*|Reckless|Hopeless"
    r"|Burning|Dancing|Reeling|Retching|Ethereal|Hamstrung|Insane|Spent"
)
_FIGURES = {
    "hp": "hit points",
    "temp_hp": "temporary hit points",
    "max_hp": "hit point maximum",
    "exhaustion": "Exhaustion",
}
_DEATHS = {
    Rule.MAXIMUM: "a maximum of 0: ",
    Rule.EXHAUSTION_DEATH: "six levels: ",
    Rule.REGENERATION: "at 0 with no regeneration: ",
}
_MEANS = {Rule.HEALERS_KIT: "healer’s kit: ", Rule.SPARE_THE_DYING: "Spare the Dying: "}
_COMMA = Span(", ")


def clause(event: e.AnyEvent, cast: Cast) -> list[Span]:
    """What follows the name of the event's creature, if it has one."""
    return _roll(event, cast) or _harm(event) or _recovery(event, cast) or _state(event, cast)


def _test(test: D20Test) -> list[Span]:
    sum_text, edge = phrases.d20_text(test), phrases.edge_text(test)
    return [
        Span(f"with {edge}, " if edge else "", "warn"),
        Span(f"{sum_text} = " if sum_text else ""),
        Span(str(test.total), "strong"),
    ]


def _verdict(success: bool, won: str, lost: str) -> Span:
    return Span(won, "good") if success else Span(lost, "bad")


def _marks(successes: int, failures: int) -> list[Span]:
    marks = [
        [Span(count(successes, "success", "successes"), "good")] if successes else [],
        [Span(count(failures, "failure"), "bad")] if failures else [],
    ]
    return joined(marks, _COMMA)


def _parts(event: e.PartsRolled) -> list[Span]:
    parts = []
    for roll in event.parts:
        working = phrases.working_text(roll)
        lead = "" if working == str(roll.total) else f"{working} = "
        parts.append([Span(lead), Span(f"{roll.total} {roll.type or ''}".strip(), "strong")])
    spans = joined(parts, Span(" and "))
    if len(parts) > 1:
        spans += [Span(", in all "), Span(str(event.total), "strong")]
    return spans


def _roll(event: e.AnyEvent, cast: Cast) -> list[Span] | None:
    match event:
        case e.AttackRolled():
            result = "critical hit" if event.critical else "hit" if event.hit else "miss"
            unrolled = event.reason and event.test == D20Test(0)
            return [
                Span("attacks "),
                Span(cast[event.target].name, "name"),
                Span(f" ({event.name}): " if event.name else ": "),
                *([] if unrolled else [*_test(event.test), Span(f" against AC {event.ac}, ")]),
                Span(f"by {event.reason}, " if event.reason not in ("", "called") else ""),
                Span(result, "warn" if event.critical else "strong" if event.hit else "muted"),
            ]
        case e.MadeCritical() if event.creature:
            return [
                Span(cast[event.creature].name, "name"),
                Span(f" is {event.condition}, so a hit from within 5 ft is "),
                Span("critical", "warn"),
            ]
        case e.DamageRolled():
            halved = "" if event.on_save is None else f", {event.on_save} on a save"
            causes = Span(f" ({', '.join(event.causes)})" if event.causes else "", "muted")
            graze = Span("Graze: " * (event.rule is Rule.GRAZE))
            return [graze, *_parts(event), causes, Span(halved)]
        case e.AbilityUsed():
            level = f" at level {event.level}" if event.level else ""
            names = [cast[who].name for who in event.targets]
            on = f" on {phrases.listed(names)}" if names and event.rule is not Rule.RESPONSE else ""
            verb = Span("casts " if event.spell else "uses ")
            return [verb, Span(event.name, "strong"), Span(level + on)]
        case e.TakenBack():
            return [Span(f"answers with {event.response}, so it goes like this instead", "muted")]
        case e.CheckRolled():
            name = phrases.skill_title(event.skill)
            spans = [Span(f"{name} check "), *_test(event.test)]
            if event.success is None:
                return spans
            against = Span(", " if event.dc is None else f" against DC {event.dc}, ")
            return [*spans, against, _verdict(event.success, "succeeds", "fails")]
        case e.DiceRolled():
            name = f"{event.name or 'Roll'}{' (critical)' * event.critical}: "
            return [Span(name), *_parts(event)]
        case e.AmountRolled():
            return [Span(f"{event.name}: " if event.name else ""), *_parts(event)]
        case e.SaveRolled():
            return _save(event)
        case e.InitiativeSet():
            total = _test(event.test) if event.test else [Span(str(event.total), "strong")]
            return [Span("initiative "), *total]
        case e.MedicineChecked():
            return [
                Span(f"{cast[event.helper].name}’s Medicine "),
                *_test(event.test),
                Span(f" against DC {event.dc}, "),
                _verdict(event.success, "succeeds", "fails"),
            ]
        case e.DeathSaveRolled():
            bare = event.test.d20 and len(event.test.d20.dice) == 1 and not event.test.bonuses
            spans = [Span("death save ")]
            spans += [Span(str(event.test.total), "strong")] if bare else _test(event.test)
            if event.outcome == "natural_20":
                return [*spans, _COMMA, Span("a natural 20", "good")]
            natural = ", a natural 1" * (event.outcome == "natural_1")
            return [*spans, Span(f"{natural} → "), *_marks(event.successes, event.failures)]
    return None


def _save(event: e.SaveRolled) -> list[Span]:
    kinds = {"concentration": "Concentration", "last_chance": event.name}
    kind = kinds.get(event.purpose) or (event.ability and ABILITY_NAMES[event.ability])
    spans = []
    if event.test:
        spans = [Span(f"{kind} save " if kind else "save "), *_test(event.test)]
        if event.reason and event.rule is not Rule.LEGENDARY_RESISTANCE:
            spans.append(Span(f" ({event.reason})", "muted"))
        if event.success is None:
            return spans
        spans.append(Span(f" against DC {event.dc}, "))
    if event.rule is Rule.AUTOMATIC_FAILURE:
        spans.append(Span(f"{event.reason}, so "))
    spans.append(_verdict(bool(event.success), "saves", "fails"))
    if event.rule is Rule.LEGENDARY_RESISTANCE:
        spans.append(Span(f" by {event.reason}"))
    return spans


def _taken(event: e.DamageTaken) -> list[Span]:
    worked = len(event.pools) > 1 or any(pool.steps for pool in event.pools)
    types = dict.fromkeys(kind for pool in event.pools for kind in pool.types)
    amount = f"{event.taken} {event.type}" if len(types) == 1 and event.type else str(event.taken)
    spans = [Span("takes "), Span(amount, "strong")]
    if worked:
        spans.append(Span(f" ({phrases.pools_text(event.pools)})", "muted"))
    changed = event.hp_after != event.hp_before
    return joined(
        [
            spans,
            [Span(f"{event.absorbed} off temporary hit points")] if event.absorbed else [],
            [Span(f"{event.hp_before} → "), Span(str(event.hp_after), "strong")] if changed else [],
            [Span("Bloodied", "bad")] if event.bloodied else [],
        ]
    )


def _harm(event: e.AnyEvent) -> list[Span] | None:
    match event:
        case e.DamageTaken():
            return _taken(event)
        case e.Fell(rule=Rule.REGENERATION):
            return [Span("down", "bad"), Span(", and dies only if it fails to regenerate")]
        case e.Fell(rule=Rule.CORRECTION):
            return [Span("dying", "bad")]
        case e.Fell():
            margin = f" ({event.left_over} left over; {event.max_hp} would kill)"
            return [Span("dying", "bad"), Span(margin, "muted")]
        case e.Died(rule=Rule.MASSIVE_DAMAGE):
            margin = f" ({event.left_over} left over; the maximum is {event.max_hp})"
            return [Span("killed outright", "bad"), Span(margin, "muted")]
        case e.Died():
            return [Span(_DEATHS.get(event.rule, "")), Span("dead", "bad")]
        case e.DeathSavesFailed():
            lead = "dying again, " * (event.rule is Rule.DAMAGE_WHILE_STABLE)
            cause = "a critical hit" if event.added > 1 else "damage"
            total = f", {event.total} in all" if event.total != event.added else ""
            failures = Span(count(event.added, "failure") + total, "bad")
            return [Span(f"{lead}{cause} at 0 hit points: "), failures]
        case e.Spared():
            return [Span(f"{event.feature}: "), Span("1 hit point", "good")]
        case e.KnockedOut():
            return [
                Span("knocked out", "warn"),
                Span(f" at {count(event.hp, 'hit point')}"),
                *_wakes(event),
            ]
    return None


def _wakes(event: e.KnockedOut | e.Stabilized) -> list[Span]:
    die = f" (d4: {event.roll.total})" if event.roll and event.roll.dice else ""
    return [Span(f", wakes in {phrases.duration_text(event.minutes)}"), Span(die, "muted")]


def _recovery(event: e.AnyEvent, cast: Cast) -> list[Span] | None:
    match event:
        case e.Stabilized():
            means = _MEANS.get(event.rule, "")
            if means and event.helper:
                means = f"{cast[event.helper].name}’s {means}"
            return [Span(means), Span("stable", "good"), *_wakes(event)]
        case e.Healed():
            capped = f" of {event.amount}" if event.gained != event.amount else ""
            source = f" ({event.name})" if event.name else ""
            return joined(
                [
                    [Span("regains "), Span(str(event.gained), "good"), Span(capped + source)],
                    [Span(f"{event.hp_before} → "), Span(str(event.hp_after), "strong")],
                ]
            )
        case e.Woke():
            state = "up, but still Unconscious," if event.still_unconscious else "awake"
            return [Span(state, "good"), Span(f" with {count(event.hp, 'hit point')}")]
        case e.Revived():
            return [Span("alive again", "good"), Span(f" with {count(event.hp, 'hit point')}")]
        case e.TempHpGiven():
            spans = [Span("has "), Span(str(event.after), "strong"), Span(" temporary hit points")]
            if event.before:
                lost = event.before if event.after == event.offered else event.offered
                spans.append(Span(f" (they don’t stack with the {lost})", "muted"))
            return spans
        case e.Rested():
            return [Span(f"finishes a {event.length} rest")]
    return None


def _is_a_state(name: str) -> bool:
    """One is Slowed, but has Vex."""
    return name in CONDITIONS or bool(_STATES.fullmatch(name))


def _state(event: e.AnyEvent, cast: Cast) -> list[Span]:
    match event:
        case e.FigureSet():
            figure = _FIGURES.get(event.figure, event.figure)
            lead = "corrected: " * (event.rule is Rule.CORRECTION)
            return [Span(f"{lead}{figure} {event.before} → "), Span(str(event.after), "strong")]
        case e.EffectAdded():
            lasts = phrases.lasts_text(event.effect, lambda who: cast[who].name)
            verb = Span("is " if _is_a_state(event.effect.name) else "has ")
            also = ", ".join(map(effect_title, event.effect.rules.conditions))
            title = event.effect.title + (f": {also}" if also else "")
            return [verb, Span(title, "warn"), Span(f" ({lasts})" if lasts else "")]
        case e.EffectResisted():
            return [Span(f"is immune to {effect_title(event.name)}")]
        case e.EffectEnded():
            return [Span(f"{effect_title(event.name)} ends")]
        case e.ConcentrationStarted():
            return [Span("concentrates on "), Span(event.spell, "warn")]
        case e.ConcentrationEnded():
            return [Span(f"{event.spell} ends", "warn")]
        case e.FellDue():
            return [Span("due: "), Span(event.due.title, "warn")]
        case e.CombatStarted():
            return [Span("The fight begins", "strong")]
        case e.RoundStarted():
            return [Span(f"Round {event.round}", "strong")]
        case e.TurnStarted():
            return [Span("takes the turn")]
        case e.CombatEnded():
            return [Span(f"The fight ends after {count(event.rounds, 'round')}", "strong")]
        case e.TimePassed():
            return [Span(f"Time passes: {phrases.duration_text(event.minutes)}")]
        case e.CounterChanged():
            die = f"recharge {phrases.working_text(event.roll)}, " if event.roll else ""
            return [Span(f"{die}{event.counter}: {event.after} of {event.maximum} left")]
        case e.MasteryOffered():
            return [Span("may use "), Span(event.mastery.capitalize(), "warn")]
        case e.Joined():
            return [Span(f"joins with {count(event.hp, 'hit point')}")]
        case e.Left():
            return [Span("leaves the table")]
        case e.XpAwarded():
            gain = [
                Span("gains " if event.amount >= 0 else "loses "),
                Span(f"{abs(event.amount):,} XP", "strong"),
            ]
            rise = Span(f", enough for level {event.level}" if event.level else "", "good")
            return [*gain, Span(f" ({event.total:,} in all)", "muted"), rise]
        case e.LevelGained():
            more = count(event.hit_points, "more hit point")
            hp = f", with {more}" if event.hit_points else " (with no class, set its hit points)"
            hp += f", and gains {', '.join(event.features)}" * bool(event.features)
            return [Span("reaches "), Span(f"level {event.level}", "good"), Span(hp, "muted")]
        case e.LootChanged() if event.creature:
            return [Span("gets "), Span(phrases.goods_text(event.coins, event.items, -1), "strong")]
        case e.LootChanged():
            purse = Span(f" (the purse holds {coins_text(event.purse) or 'nothing'})", "muted")
            moved = f"{phrases.loot_text(event.coins, event.items)} {event.reason}".strip()
            return [Span(moved), *[purse] * bool(event.coins)]
        case e.NoteKept():
            lead = f"Note on {event.about}" if event.about else "Note"
            return [
                Span(f"{lead}: " if event.text else f"{lead} deleted", "muted"),
                Span(event.text),
            ]
        case e.Noted(rule=Rule.ATTACK_RIDER | Rule.ON_THE_MAP):
            return [Span(phrases.as_prose(event.text))]
        case e.Noted():
            return [Span(event.text)]
    raise TypeError(f"No wording for {type(event).__name__}")
