"""Game nights, found in the journal, and what is worth telling of one.

A night ends with a long gap in what players were shown. Nothing that they weren't shown has a part
in finding it, so neither a secret nor a day's preparation can move its ends.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rolegend_desktop.campaign.controller import Campaign
from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action, Cast, Portrait
from rolegend_desktop.model.creature import split_number
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.treasure import Coin, coins_text
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.players.actions import as_shown, standing
from rolegend_desktop.rowan.people import listed, spoken_name
from rolegend_desktop.rowan.recap import Fact
from rolegend_desktop.wording.headlines import among
from rolegend_desktop.wording.phrases import duration_text
from rolegend_desktop.wording.rows import plural
from rolegend_desktop.wording.summaries import Fates, Fight

GAP = 6 * 3600  # Seconds. Longer than any break for dinner, and shorter than a night's sleep.

_AT_A_TIME = 64
_WORTH_TELLING = (
    e.TurnStarted, e.LootChanged, e.XpAwarded, e.LevelGained, e.Rested, e.Died, e.NoteKept,
)  # fmt: skip
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LONG_WAIT = 120  # Minutes.
_MOST_KINDS = 5


class Night(NamedTuple):
    actions: list[Action]
    began: int  # These two are 0 for play from format 1, which kept no time.
    ended: int

    def is_over(self, now: float) -> bool:
        return now - self.ended >= GAP


def nights(campaign: Campaign) -> Iterator[Night]:
    """The latest first, read as they are asked for. Long rests part the play that has no times."""
    run: list[Action] = []  # Latest first, like the next two.
    seen: list[Action] = []
    unseen: list[Action] = []  # Since the last that was seen.
    for action in _backwards(campaign, campaign.position):
        if action.shown is not None and not action.shown.events:
            unseen.append(action)
            continue
        if not seen or _parted(action, seen[-1]):
            later = [each for each in unseen if seen and abs(each.at - seen[-1].at) < GAP]
            yield from _night(run + later, seen)
            run, seen = [], []
            unseen = [each for each in unseen[len(later) :] if abs(each.at - action.at) < GAP]
        run += (*unseen, action)
        seen.append(action)
        unseen = []
    yield from _night(run + [a for a in unseen if seen and abs(a.at - seen[-1].at) < GAP], seen)


def _backwards(campaign: Campaign, position: int) -> Iterator[Action]:
    for last in range(position, 0, -_AT_A_TIME):
        yield from reversed(campaign.actions(max(1, last - _AT_A_TIME + 1), last))


def _parted(earlier: Action, later: Action) -> bool:
    if earlier.at or later.at:
        return abs(later.at - earlier.at) >= GAP
    return any(rest.length == "long" for rest in among(earlier.events, e.Rested))


def _night(run: list[Action], seen: list[Action]) -> Iterator[Night]:
    events = (event for action in seen for event in (action.shown or action).events)
    if any(isinstance(event, _WORTH_TELLING) for event in events):
        yield Night(run[::-1], seen[-1].at, seen[0].at)


def facts(night: Night, table: Table, for_players: bool) -> list[list[Fact]]:
    """By paragraph. For players, every fact comes from the record of what they were shown."""
    actions = standing(night.actions)
    # A note that has since been deleted, or made secret, stays out.
    notes = {note.text for note in table.notes.values() if not (for_players and note.secret)}
    paragraphs = _paragraphs(map(as_shown if for_players else _as_it_stood, actions), notes)
    return [paragraph for paragraph in paragraphs if paragraph]


def _as_it_stood(action: Action) -> Action:
    events = tuple(each for each in action.events if not isinstance(each, e.TakenBack))
    cast = {who: replace(each, alias="") for who, each in action.cast.items()}
    return replace(action, events=events, cast=cast)


def _paragraphs(actions: Iterable[Action], notes: set[str]) -> Iterator[list[Fact]]:
    peace: list[Action] = []
    fight: list[Action] = []
    fought = False
    for action in actions:
        if fight or any(isinstance(ev, e.TurnStarted | e.CombatStarted) for ev in action.events):
            if not fight:
                yield _between(peace, notes)
                peace = []
            fight.append(action)
        peace.append(action if not fight else _less_the_fighting(action))
        if fight and among(action.events, e.CombatEnded):
            yield list(_fight(fight, first=not fought))
            fight, fought = [], True
    if fight:
        yield list(_fight(fight, first=not fought))
    yield _between(peace, notes)


def _less_the_fighting(action: Action) -> Action:
    kept = (e.LootChanged, e.XpAwarded, e.LevelGained, e.NoteKept)
    return replace(action, events=tuple(each for each in action.events if isinstance(each, kept)))


def _number(number: int) -> str:
    return _NUMBERS[number - 1] if 0 < number <= len(_NUMBERS) else f"{number:,}"


def _goods(coins: Mapping[Coin, int], items: Mapping[str, int]) -> str:
    """As they would be said: "40 gp, two Potions of Healing and the Silver key"."""
    things = [coins_text(coins)] * bool(coins)
    for name, number in items.items():
        many = name if name.partition(" of ")[0].endswith("s") else plural(name)
        things.append(f"{_number(number)} {many}" if number > 1 else f"the {name}")
    return listed(things) if things else ""


def _names(portraits: Iterable[Portrait]) -> str:
    """Like monsters are counted: "the Ogre and four Goblins"."""
    groups: dict[str, list[Portrait]] = {}
    for each in portraits:
        groups.setdefault(each.name if each.in_party else split_number(each.name)[0], []).append(
            each
        )
    names = []
    for group, (one, *more) in groups.items():
        names.append(f"{_number(len(more) + 1)} {plural(group)}" if more else spoken_name(one))
    return listed([*names[: _MOST_KINDS - 1], "others"] if names[_MOST_KINDS:] else names)


def _fight(actions: Sequence[Action], first: bool) -> Iterator[Fact]:
    fight, fates, cast = Fight(), Fates(), Cast()
    for action in actions:
        fates.follow(action)
        fight.count(action, fates)
        cast |= action.cast
    events = [event for action in actions for event in action.events]
    foes = [who for who, each in cast.items() if not (each.in_party or each.hidden)]
    if foes:
        yield Fact(
            "first_fight" if first else "next_fight", {"foes": _names(map(cast.__getitem__, foes))}
        )
    else:
        yield Fact("nameless_fight", {})
    blows = [b for b in among(events, e.DamageTaken) if b.attacker and b.creature and b.taken]
    for ours in (False, True):
        own = [
            b
            for b in blows
            if cast[b.attacker or ""].in_party == ours != cast[b.creature or ""].in_party
        ]
        if blow := max(own, key=lambda each: each.taken, default=None):
            by, who = (spoken_name(cast[each or ""]) for each in (blow.attacker, blow.creature))
            kind = "their_blow" if not ours else "our_kill" if not blow.hp_after else "our_blow"
            yield Fact(kind, {"by": by, "who": who})
    for who, tally in fight.tallies.items():
        if tally.in_party and tally.fate != "Dead" and tally.falls:
            close = "near_death" if tally.failures == 2 else "fell"
            yield Fact(close, {"who": spoken_name(cast[who])})
    yield from _deaths(events, cast)
    rounds = {"rounds": f"{_number(fight.rounds)} round{'s' * (fight.rounds > 1)}"}
    left = [who for who in foes if fight.tallies[who].fate == "Up"]
    if not fight.over:
        yield Fact("unfinished", {})
    elif fight.side(True) and all(each.fate != "Up" for each in fight.side(True)):
        yield Fact("lost", rounds)
    elif left and left != foes:
        yield Fact("survivors", rounds | {"foes": _names(map(cast.__getitem__, left))})
    else:
        yield Fact("won" if foes and not left else "ended", rounds)


def _deaths(events: Iterable[e.AnyEvent], cast: Cast) -> Iterator[Fact]:
    for event in events:
        if isinstance(event, e.Died | e.Revived) and cast[event.creature or ""].in_party:
            who = {"who": spoken_name(cast[event.creature or ""])}
            yield Fact("died" if isinstance(event, e.Died) else "revived", who)


def _between(actions: Sequence[Action], notes: set[str]) -> list[Fact]:
    """What is found, spent or earned is summed. The rest is told in its order."""
    cast = {who: each for action in actions for who, each in action.cast.items()}
    events = [event for action in actions for event in action.events]
    told = [*_treasure(among(events, e.LootChanged), cast), *_advancement(events, cast)]
    for action in actions:
        told += _deaths(action.events, cast)
        for note in among(action.events, e.NoteKept):
            if note.text in notes:
                notes.remove(note.text)
                told.append(
                    Fact(
                        "note_on" if note.about else "note", {"who": note.about, "text": note.text}
                    )
                )
        waited = sum(each.minutes for each in among(action.events, e.TimePassed))
        if rests := among(action.events, e.Rested):
            told.append(Fact(f"{rests[0].length}_rest", {}))
        elif waited >= _LONG_WAIT:
            told.append(Fact("wait", {"time": duration_text(waited)}))
    return told


def _treasure(changes: Sequence[e.LootChanged], cast: Cast) -> Iterator[Fact]:
    for topic, sign, taken in (("found", 1, False), ("spent", -1, False), ("shared", -1, True)):
        coins, items = Counter[Coin](), Counter[str]()
        for change in changes:
            if bool(change.creature) == taken:
                coins += {coin: n * sign for coin, n in change.coins.items() if n * sign > 0}
                if not taken:
                    items += {name: n * sign for name, n in change.items.items() if n * sign > 0}
        if goods := _goods(coins, items):
            yield Fact(topic, {"goods": goods})
    for change in changes:
        if change.creature and change.items:
            goods = _goods({}, {name: -number for name, number in change.items.items()})
            yield Fact("given", {"who": spoken_name(cast[change.creature]), "goods": goods})


def _advancement(events: Sequence[e.AnyEvent], cast: Cast) -> Iterator[Fact]:
    earned = Counter[CreatureId]()
    for award in among(events, e.XpAwarded):
        earned[award.creature or ""] += award.amount
    levels = {each.creature or "": each.level for each in among(events, e.LevelGained)}
    for topic, figures in (("xp", +earned), ("level", levels)):
        for figure in dict.fromkeys(figures.values()):
            names = [spoken_name(cast[who]) for who in figures if figures[who] == figure]
            each = " each" * (len(names) > 1)
            yield Fact(topic, {"who": listed(names), "number": f"{figure:,}", "each": each})
