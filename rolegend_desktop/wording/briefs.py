"""The working that goes under a headline: the totals, without their dice."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from textwrap import shorten

from rolegend_desktop.model import events as e
from rolegend_desktop.model.abilities import REACTION
from rolegend_desktop.model.action import Cast
from rolegend_desktop.model.creature import split_number
from rolegend_desktop.model.offers import LEFT_TO_THE_DM
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.wording import phrases
from rolegend_desktop.wording.clauses import clause
from rolegend_desktop.wording.headlines import Events, Headline, among, fate_of
from rolegend_desktop.wording.phrases import as_prose
from rolegend_desktop.wording.spans import plain

_BETWEEN = " · "
_MOST_INITIATIVES = 12
_MOST_TOGETHER = 40  # Worded at once, to find those whom the same thing befell.
_LONGEST_REMINDER = 140  # Letters.
_ELSEWHERE = e.AttackRolled | e.MadeCritical | e.PartsRolled | e.InitiativeSet | e.TakenBack


def brief(events: Events, cast: Cast, head: Headline) -> Iterator[str]:
    """The rolls and whom they befell, and then a line for each other creature."""
    responses = {answer.response for answer in among(events, e.TakenBack)}
    answered = [use for use in among(events, e.AbilityUsed) if use.name in responses]
    told = set(map(id, (*head.told, *answered)))
    left = with_reminders_short(event for event in events if id(event) not in told)
    spells = {use.name.casefold() for use in among(events, e.AbilityUsed)}
    by_creature: dict[CreatureId | None, list[e.AnyEvent]] = {}
    for event in left:
        if not (isinstance(event, _ELSEWHERE) or _goes_without_saying(event, spells)):
            by_creature.setdefault(event.creature, []).append(event)
    # One who answers with a deed of its own needs its name.
    answers = head.about != head.actor and any(
        use.creature == head.about for use in among(events, e.AbilityUsed)
    )
    own = by_creature.pop(head.about, []) if head.about and not answers else []
    spent = by_creature.get(head.actor, []) if head.actor else []
    costs = among(spent, e.CounterChanged)
    spent[:] = (event for event in spent if not isinstance(event, e.CounterChanged))
    said = plain(head.spans)
    paid = (plain(clause(cost, cast)) for cost in costs)
    if first := _line([*_rolls(left, cast, said), *paid, *_befell(own, cast, said)]):
        yield first[0].upper() + first[1:]
    lines = (
        (who, _line(_befell(theirs, cast, checks=said))) for who, theirs in by_creature.items()
    )
    while some := list(islice(lines, _MOST_TOGETHER)):
        alike: dict[tuple[str, bool], list[str]] = {}
        for who, line in some:
            alike.setdefault((line, who is None), []).extend([cast[who].name] if who else [])
        yield from (
            f"{_roll_call(names)}: {line}" if names else line
            for (line, _), names in alike.items()
            if line
        )


def _roll_call(names: Iterable[str]) -> str:
    """As in "Aria, Kobold 1–3, Kobold 5"."""
    runs: list[list[str]] = []
    for name in names:
        stem, number = split_number(name)
        if number and runs and runs[-1][-1] == f"{stem} {number - 1}":
            runs[-1].append(name)
        else:
            runs.append([name])
    return ", ".join(run[0] + f"–{split_number(run[-1])[1]}" * bool(run[1:]) for run in runs)


def with_reminders_short(events: Iterable[e.AnyEvent]) -> list[e.AnyEvent]:
    """Each creature's as one, and only its beginning. The strip and the working have all of it."""
    kept: list[e.AnyEvent] = []
    places: dict[CreatureId | None, int] = {}
    sentences: dict[CreatureId | None, dict[str, None]] = {}
    for event in events:
        if isinstance(event, e.Noted) and event.text.startswith(LEFT_TO_THE_DM):
            own = sentences.setdefault(event.creature, {})
            own[event.text.removeprefix(LEFT_TO_THE_DM)] = None
            text = shorten(as_prose(" ".join(own)), _LONGEST_REMINDER, placeholder="…")
            place = places.setdefault(event.creature, len(kept))
            kept[place : place + 1] = [e.Noted(event.rule, event.creature, LEFT_TO_THE_DM + text)]
        else:
            kept.append(event)
    return kept


def _line(pieces: Iterator[str] | list[str]) -> str:
    return _BETWEEN.join(piece for piece, _ in groupby(pieces) if piece)


def _goes_without_saying(event: e.AnyEvent, spells: set[str]) -> bool:
    if isinstance(event, e.CounterChanged):
        return event.counter == REACTION.name
    if isinstance(event, e.EffectAdded):
        return event.effect.title.casefold() in spells and not event.effect.rules.conditions
    return isinstance(event, e.ConcentrationStarted) and event.spell.casefold() in spells


def _rolls(events: Events, cast: Cast, said: str) -> Iterator[str]:
    for answer in among(events, e.TakenBack):
        yield f"with {cast[answer.creature or ''].name}’s {answer.response}"
    attacks = among(events, e.AttackRolled)
    yield ", ".join(dict.fromkeys(each.name for each in attacks if each.name not in said))
    if attacks[1:]:
        criticals = sum(each.critical for each in attacks)
        hits = f"{sum(each.hit for each in attacks)} of {len(attacks)} hit"
        yield hits + f", {criticals} critical" * bool(criticals)
    elif attacks:
        (attack,) = attacks
        yield f"{attack.test.total} against AC {attack.ac}" if attack.test.total else ""
        yield phrases.edge_text(attack.test)
        yield "critical hit" * attack.critical
    yield ", ".join(dict.fromkeys(c for roll in among(events, e.DamageRolled) for c in roll.causes))
    for roll in among(events, e.DiceRolled):
        yield plain(clause(roll, cast))
    totals = sorted(among(events, e.InitiativeSet), key=lambda each: -each.total)
    ties = [list(tied) for _, tied in groupby(totals, lambda each: each.total)]
    for tied in ties[:_MOST_INITIATIVES]:
        names = _roll_call(cast[each.creature or ""].name for each in tied)
        yield f"{names if totals[1:] else 'Initiative'}: {tied[0].total}"
    yield "…" * (len(ties) > _MOST_INITIATIVES)


def _befell(events: Events, cast: Cast, said: str = "", checks: str = "") -> Iterator[str]:
    """`said` is a headline about this one creature, and `checks` one that may name its check."""
    blows = among(events, e.DamageTaken)
    for event in events:
        match event:
            case e.CheckRolled() if checks.startswith(f"{phrases.skill_title(event.skill)} check"):
                verdict = {True: "succeeds with ", False: "fails with ", None: ""}[event.success]
                yield f"{verdict}{event.test.total}"
            case e.DamageTaken():
                if event is blows[0]:
                    yield from _harm(blows, said)
            case e.SaveRolled(success=None):
                yield plain(clause(event, cast))
            case e.SaveRolled(test=test) if test and event.rule is not Rule.LEGENDARY_RESISTANCE:
                kind = "Concentration " * (event.purpose == "concentration")
                verdict = "saves" if event.success else "fails"
                against = f" against DC {event.dc}" * bool(said)
                yield f"{kind}{verdict} with {test.total}{against}"
            case e.DeathSaveRolled() if "death save" in said:
                won = phrases.count(event.successes, "success", "successes")
                yield f"{won}, {phrases.count(event.failures, 'failure')}"
            case e.Healed() if event.hp_after != event.hp_before:
                yield "" if event.name in said else event.name
                yield f"{event.hp_before} → {event.hp_after}"
            case e.Fell(left_over=over) | e.Died(left_over=over) if fate := fate_of(event):
                yield "" if said else fate.text
                yield f"{over} left over" * bool(over and cast[event.creature or ""].in_party)
            case e.Woke(still_unconscious=False) | e.Revived() if said:
                continue
            case _:
                yield plain(clause(event, cast))


def _harm(blows: list[e.DamageTaken], said: str) -> Iterator[str]:
    pools = [pool for blow in blows for pool in blow.pools]
    taken = sum(blow.taken for blow in blows)
    kinds = {kind for pool in pools for kind in pool.types}
    amount = f"{taken} {kinds.pop()}" if len(kinds) == 1 else str(taken)
    if len(blows) == 1 and (pools[1:] or any(pool.steps for pool in pools)):
        # Among many, a save for half is plain enough from "saves".
        halved = not said and all(s.rule is Rule.SAVE_FOR_DAMAGE for p in pools for s in p.steps)
        yield amount if halved else phrases.pools_text(pools)
    elif amount not in said:
        yield amount
    if absorbed := sum(blow.absorbed for blow in blows):
        yield f"{absorbed} off temporary hit points"
    if blows[0].hp_before != blows[-1].hp_after:
        yield f"{blows[0].hp_before} → {blows[-1].hp_after}"
    if said and blows[-1].hp_after and any(blow.bloodied for blow in blows):
        yield "Bloodied"
