"""Reads what can be rolled from one paragraph of a stat block, in either edition's wording."""

import re
from collections.abc import Iterator
from functools import lru_cache
from textwrap import shorten
from typing import Literal, NamedTuple, TypeVar

from rolegend_desktop.content.limits import SpellUse, counter_of, spell_uses, title_of
from rolegend_desktop.content.phrases import (
    ABILITY,
    DICE,
    LATER,
    ROLL,
    SIGN,
    Phrase,
    ability_named,
    damage_phrases,
    halves,
    notation,
    roll_of,
    sentence_at,
    short_condition,
)
from rolegend_desktop.model.abilities import Attack, Counter, Extra, Part, Save
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.statblock import Entry
from rolegend_desktop.model.vocabulary import CONDITIONS, Condition

_MOST_READ = 5_000
_ATTACK = re.compile(
    r"(?P<reach>Melee or Ranged|Melee|Ranged)(?: Weapon| Spell)? Attack(?: Roll)?[:.]? ?"
    rf"(?P<bonus>{SIGN}? ?\d{{1,3}})\b(?: to hit)?",
    re.IGNORECASE,
)
_HIT = re.compile(r"\bHit[:.] ?(?:(?:the target|it) takes )?", re.IGNORECASE)
_NOT_THE_HIT = re.compile(r"\b(?:sav(?:e|ing)|DC|miss|extra|additional|if|turns?)\b", re.I)
_EXTRA = re.compile(r"\ban (?:extra|additional) $")
_SAVE = re.compile(
    rf"\b(?P<named>{ABILITY}) Saving Throw: DC ?(?P<named_dc>\d{{1,2}})"
    rf"|\bDC ?(?P<dc>\d{{1,2}}) (?P<ability>{ABILITY})(?: or {ABILITY})? (?:saving throw|save)",
    re.IGNORECASE,
)
_FAILURE = re.compile(r"Failure:|\bOn a fail|\bIf (?:it|the \w+(?: throw)?) fails", re.IGNORECASE)
_OTHERWISE = re.compile(r"\.\s(?:It )?otherwise\b", re.IGNORECASE)
_IMPOSED = re.compile(
    r"(?:\b(?:has|have|give it) the|\b(?:is|be|becomes?|falls?)(?: knocked| magically)?) "
    rf"({'|'.join(CONDITIONS)})\b",
    re.IGNORECASE,
)
_MINUTES = re.compile(r"\bfor (\d{1,3}) (minute|hour)")
_UNTIL = re.compile(r"until the (start|end) of (its|the target|the )[^.]{0,40}?next turn")
_REPEATS = re.compile(r"repeats? the sav\w+(?: throw)? at the end of each", re.IGNORECASE)
_HIT_POINTS = re.compile(
    rf"\b(?P<verb>regains?|gains?|loses?) (?P<roll>{ROLL}) (?P<temporary>temporary )?hit points",
    re.IGNORECASE,
)
_MATTERS = re.compile(
    rf"\b(?:saving throw|maximum|push|pull|swallow|curse|attach|speed|{'|'.join(CONDITIONS)})",
    re.IGNORECASE,
)
_LONGEST_RIDER = 420
_ANY_ROLL = re.compile(rf"\b{DICE}")


class Rider(Record, frozen=True):
    """The condition that a failed save brings, and how it ends."""

    condition: Condition
    rounds: int | None = None
    until: Literal["start", "end"] | None = None  # Of a next turn: the target's, or the source's.
    of_target: bool = False
    save_ends: bool = False


class ForcedSave(Record, frozen=True):
    save: Save
    parts: tuple[Part, ...] = ()
    rider: Rider | None = None


class Harm(Record, frozen=True):
    """Damage with neither an attack roll nor a save."""

    parts: tuple[Part, ...]


class Healing(Record, frozen=True):
    roll: str
    temporary: bool = False


class PlainRoll(Record, frozen=True):
    notation: str


Rollable = Attack | ForcedSave | Harm | Healing | PlainRoll | SpellUse
_Kind = TypeVar("_Kind", bound=Rollable)


class Mark(NamedTuple):
    """text[start:end] stands for `what`. An attack or a save marks its damage too."""

    start: int
    end: int
    what: Rollable


class Reading(NamedTuple):
    marks: tuple[Mark, ...]  # In the text's order; they never overlap.
    counter: Counter | None

    def all(self, kind: type[_Kind]) -> list[_Kind]:
        return list(dict.fromkeys(m.what for m in self.marks if isinstance(m.what, kind)))

    @property
    def attack(self) -> Attack | None:
        return next(iter(self.all(Attack)), None)

    @property
    def saves(self) -> list[ForcedSave]:
        return self.all(ForcedSave)

    @property
    def damage(self) -> list[Harm]:
        return self.all(Harm)


def readable(entry: Entry) -> str:
    """Far more than the books ever print. The rest is shown, but reading it could take seconds."""
    return entry.text[:_MOST_READ]


@lru_cache(maxsize=4096)
def read_entry(entry: Entry) -> Reading:
    text = readable(entry)
    phrases = damage_phrases(text)
    marks = without_overlaps(
        [
            *_attack(entry, phrases),
            *_saves(text, phrases),
            *(Mark(phrase.start, phrase.end, Harm(phrase.parts)) for phrase in phrases),
            *_hit_points(text),
            *(Mark(*found) for found in spell_uses(text)),
            *(
                Mark(*dice.span(), PlainRoll(notation(dice[0])))
                for dice in _ANY_ROLL.finditer(text)
            ),
        ]
    )
    return Reading(marks, counter_of(entry))


def without_overlaps(marks: list[Mark]) -> tuple[Mark, ...]:
    """In the text's order. Of two that overlap, the one listed first stays."""
    kept: list[Mark] = []
    taken: set[int] = set()
    for mark in marks:
        if taken.isdisjoint(span := range(mark.start, mark.end)):
            kept.append(mark)
            taken.update(span)
    return tuple(sorted(kept, key=lambda mark: mark.start))


def is_extra(text: str, phrase: Phrase) -> bool:
    """Whether it comes on top of an attack's own damage."""
    return bool(_EXTRA.search(text, max(phrase.start - 20, 0), phrase.start))


def _attack(entry: Entry, phrases: list[Phrase]) -> Iterator[Mark]:
    text = readable(entry)
    roll = _ATTACK.search(text)
    if not roll:
        return
    hit = _HIT.search(text, roll.end())
    dealt = next((p for p in phrases if hit and p.start == hit.end()), None)
    if not hit or (phrases and roll.end() <= phrases[0].start < hit.start()):
        # Some books leave the label out, and go from the target straight to the damage.
        first = next((p for p in phrases if p.start >= roll.end()), None)
        dealt = first if first and not _NOT_THE_HIT.search(text, roll.end(), first.start) else dealt
    extras = list(dealt.extras if dealt else ())
    save = _SAVE.search(text)
    for phrase in phrases:
        if is_extra(text, phrase) and not (save and save.start() < phrase.start):
            before = text[sentence_at(text, phrase.start)[0] : phrase.start]
            extras.append(
                Extra(short_condition(before.rpartition(",")[0] or "extra"), phrase.parts)
            )
    reach = roll["reach"].lower()
    attack = Attack(
        title_of(entry) or "Attack",
        int(notation(roll["bonus"])),
        dealt.parts if dealt else (),
        "ranged" if reach == "ranged" else "melee",
        either_reach=" or " in reach,
        extras=tuple(extras),
        rider=_also_on_hit(text[dealt.end if dealt else hit.end() if hit else len(text) :]),
    )
    yield Mark(roll.start("bonus"), roll.end(), attack)
    if dealt:
        yield Mark(dealt.start, dealt.end, attack)


def _also_on_hit(rest: str) -> str:
    words = re.sub(r"^(?:damage)?[\s.,]*(?:and )?", "", " ".join(rest.split()))
    return shorten(words, _LONGEST_RIDER, placeholder="…") if _MATTERS.search(words) else ""


def _saves(text: str, phrases: list[Phrase]) -> Iterator[Mark]:
    at_once = [phrase for phrase in phrases if not LATER.match(text, phrase.end)]
    # Backwards: a save's text runs to the next save, and its "half" to the next that deals damage.
    end = damage_end = len(text)
    for call in reversed(list(_SAVE.finditer(text))):
        spans = _failure_spans(text, call, end)
        dealt = next((p for p in at_once for start, stop in spans if start <= p.start < stop), None)
        save = Save(
            ability_named(call["named"] or call["ability"]),
            int(call["named_dc"] or call["dc"]),
            "half" if dealt and halves(text[call.end() : damage_end]) else "none",
        )
        failure = ". ".join(text[start:stop] for start, stop in spans)
        rider = _rider(failure, save_ends=bool(_REPEATS.search(text, call.end(), end)))
        forced = ForcedSave(save, dealt.parts if dealt else (), rider)
        yield Mark(*call.span(), forced)
        end = call.start()
        if dealt:
            yield Mark(dealt.start, dealt.end, forced)
            damage_end = end


def _failure_spans(text: str, call: re.Match[str], end: int) -> list[tuple[int, int]]:
    """The stretches of text that say what a failed save does at once."""
    spans = [] if call["named"] else [(call.end(), min(sentence_at(text, call.end())[1], end))]
    failure = _FAILURE.search(text, call.end(), end)
    if failure and not text.startswith(" by ", failure.end()):
        stop = sentence_at(text, failure.end())[1]
        if otherwise := _OTHERWISE.match(text, stop):
            stop = sentence_at(text, otherwise.end())[1]
        spans.append((failure.end(), stop))
    return spans


def _rider(failure: str, save_ends: bool) -> Rider | None:
    failure = re.sub(r"\bunless\b[^.]*", "", failure)
    imposed = _IMPOSED.search(failure)
    if not imposed or re.search(r"\bif\b", failure[: imposed.start()], re.IGNORECASE):
        return None
    return condition_in(failure, save_ends)


def condition_in(text: str, save_ends: bool = False) -> Rider | None:
    """The first that the text imposes, whether or not that hangs on an "if"."""
    if not (imposed := _IMPOSED.search(text)):
        return None
    condition = next(name for name in CONDITIONS if name == imposed[1].lower())
    if until := _UNTIL.search(text, imposed.end()):
        turn: Literal["start", "end"] = "start" if until[1] == "start" else "end"
        return Rider(condition, until=turn, of_target=until[2] != "the ")
    lasts = _MINUTES.search(text, imposed.end())
    rounds = int(lasts[1]) * (10 if lasts[2] == "minute" else 600) if lasts else None
    return Rider(condition, rounds, save_ends=save_ends)


def _hit_points(text: str) -> Iterator[Mark]:
    for match in _HIT_POINTS.finditer(text):
        lost = match["verb"].lower().startswith("lose")
        roll = roll_of(match)
        what = Harm((Part(roll=roll),)) if lost else Healing(roll, bool(match["temporary"]))
        yield Mark(match.start("roll"), match.end(), what)
