"""A result as players read it from across a room: who did what, then what came of it."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Cast
from rolegend_desktop.model.effects import effect_title
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.treasure import coins_text
from rolegend_desktop.wording.headlines import Events, among, fate_of, names_of
from rolegend_desktop.wording.phrases import skill_title
from rolegend_desktop.wording.spans import DOT, Span, plain

_FIGURES = (" for ", " to heal ")  # A headline's figure follows one of these.


class Banner(NamedTuple):
    lead: str  # "Ogre attacks Borin"
    result: Span  # "13 damage"
    turn: bool = False  # It only says whose turn it is.


def banner(events: Events, cast: Cast, headline: Sequence[Span]) -> Banner:
    """`events` are those that players were shown, and `headline` is theirs."""
    if flow := _flow(events, cast):
        return flow
    deed = plain(takewhile(lambda span: span != DOT and span.text not in _FIGURES, headline))
    acted = bool(among(events, e.AttackRolled) or among(events, e.AbilityUsed))
    found = (
        _harm(events, cast) or _state(events, cast) or _test(events, cast) or _gain(events, cast)
    )
    if found:
        fates = plain(headline[headline.index(DOT) :]) if DOT in headline else ""
        lead = deed if acted else found.lead
        return Banner(lead + fates * bool(among(events, e.DamageTaken)), found.result)
    if uses := among(events, e.AbilityUsed):
        return Banner(deed, Span(next((use for use in uses if use.spell), uses[0]).name))
    if attacks := among(events, e.AttackRolled):
        return Banner(deed, Span("Hit" if any(each.hit for each in attacks) else "Miss"))
    return Banner(plain(headline), Span(""))


def _who(events: Sequence[e.Event], cast: Cast) -> str:
    return plain(names_of((event.creature for event in events), cast))


def _flow(events: Events, cast: Cast) -> Banner | None:
    if among(events, e.CombatEnded):
        return Banner("", Span("The fight is over"))
    if turns := among(events, e.TurnStarted):
        lead = f"Round {turns[-1].round}" if among(events, e.RoundStarted) else ""
        lead = "The fight begins" if among(events, e.CombatStarted) else lead
        return Banner(lead, Span(f"{_who(turns[-1:], cast)}’s turn"), turn=True)
    return None


def _harm(events: Events, cast: Cast) -> Banner | None:
    blows, rolled = among(events, e.DamageTaken), among(events, e.DamageRolled)
    attacks = among(events, e.AttackRolled)
    if not blows:
        missed = attacks and not any(attack.hit for attack in attacks)
        return Banner("", Span("Miss", "muted")) if missed else None
    # What a blow sets off may hurt the attacker too, and that is no part of its figure.
    blows = [each for each in blows if each.creature in {a.target for a in attacks}] or blows
    shared = len(rolled) == 1 and len(blows) > 1 and any(blow.taken for blow in blows)
    amount = rolled[0].total if shared else sum(blow.taken for blow in blows)
    return Banner(
        _who(blows, cast), Span(f"{amount:,} damage") if amount else Span("Unharmed", "muted")
    )


def _state(events: Events, cast: Cast) -> Banner | None:
    healed = [] if among(events, e.Rested) else among(events, e.Healed)
    if healed:
        gained = sum(each.gained for each in healed)
        return Banner(
            _who(healed, cast), Span(f"{gained:,} healed" if gained else "Healed", "good")
        )
    for event in reversed(events):
        if fate := fate_of(event):
            return Banner(_who([event], cast), fate._replace(text=fate.text.capitalize()))
    used = among(events, e.AbilityUsed)
    if added := [
        each for each in among(events, e.EffectAdded) if each.effect.conditions or not used
    ]:
        effect = next((each.effect for each in added if each.effect.conditions), added[0].effect)
        alike = [each for each in added if each.effect == effect]
        return Banner(_who(alike, cast), Span(effect_title((*effect.conditions, effect.name)[0])))
    return None


def _test(events: Events, cast: Cast) -> Banner | None:
    checks = among(events, e.CheckRolled)
    decided = [each for each in checks if each.success is not None]
    tests: Sequence[e.CheckRolled | e.SaveRolled] = decided or checks or among(events, e.SaveRolled)
    if not tests:
        return None
    first, made = tests[0], sum(bool(each.success) for each in tests)
    kind = skill_title(first.skill) if isinstance(first, e.CheckRolled) else "saving throw"
    if first.success is None:
        result = Span(", ".join(str(each.test.total) for each in checks))
    elif 0 < made < len(tests):
        result = Span(f"{made} of {len(tests)} {'succeed' if checks else 'save'}")
    elif first.rule is Rule.ESCAPE:
        result = Span("Free", "good") if made else Span("Still held", "bad")
    elif checks:
        result = Span("Success", "good") if made else Span("Failure", "bad")
    else:
        result = Span("Saved" if made else "Failed")
    return Banner(f"{_who(tests, cast)}: {kind}", result)


def _gain(events: Events, cast: Cast) -> Banner | None:
    for event in events:
        match event:
            case e.XpAwarded():
                alike = [each for each in among(events, e.XpAwarded) if each.amount == event.amount]
                return Banner(_who(alike, cast), Span(f"{event.amount:+,} XP", "good"))
            case e.LevelGained():
                risen = [each for each in among(events, e.LevelGained) if each.level == event.level]
                return Banner(_who(risen, cast), Span(f"Level {event.level}", "good"))
            case e.LootChanged() if not event.items and min(event.coins.values(), default=0) > 0:
                return Banner("The party gains", Span(coins_text(event.coins), "good"))
            case e.Rested():
                return Banner(
                    _who(among(events, e.Rested), cast), Span(f"{event.length.capitalize()} rest")
                )
    return None
