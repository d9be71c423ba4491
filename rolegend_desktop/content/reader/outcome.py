"""What the reader made of one entry, and the status that follows from that."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rolegend_desktop.content.reader.actions import Reading
from rolegend_desktop.content.reader.sentences import Sentence, Verdict
from rolegend_desktop.content.spellbook import Status
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Counter
from rolegend_desktop.model.vocabulary import CONDITIONS

# A roll, damage, hit points, a condition, Advantage or a spell.
_OF_A_FIGHT = re.compile(
    r"\b(?:\d*d\d+|rolls?|DC|saving throws?|(?<!needing to make an ability )checks?|to hit|damage"
    r"|hit points?|hp|(?:dis)?advantage|spells?|casts?|exhaustion|conditions?"
    rf"|{'|'.join(CONDITIONS)})\b",
    re.IGNORECASE,
)


class Outcome(NamedTuple):
    abilities: tuple[d.Ability, ...] = ()  # The first bears the entry's name, if any does.
    sentences: tuple[Sentence, ...] = ()
    counters: tuple[Counter, ...] = ()


def ability_from(name: str, timing: d.Timing, reading: Reading) -> d.Ability:
    return d.Ability(
        name,
        timing,
        reading.steps,
        reading.always,
        requires=reading.requires,
        needs=reading.needs,
        area=reading.area,
        once=reading.once,
        tags=reading.tags,
    )


def shifted(sentences: Iterable[Sentence], by: int) -> tuple[Sentence, ...]:
    return tuple(Sentence(start + by, end + by, verdict) for start, end, verdict in sentences)


def verdicts_of(pieces: Iterable[str], reading: Reading) -> list[Verdict]:
    """One for each piece, where the reading is of them all, joined by spaces."""
    verdicts: list[Verdict] = []
    at = 0
    for piece in pieces:
        end = at + len(piece)
        own = {each.verdict for each in reading.sentences if each.start < end and each.end > at}
        verdicts.append(
            "reminder" if "reminder" in own else "played" if "played" in own else "table"
        )
        at = end + 1
    return verdicts


def status_of(text: str, sentences: Iterable[Sentence]) -> Status:
    verdicts = {sentence.verdict for sentence in sentences}
    if "played" in verdicts:
        return "partly" if "reminder" in verdicts else "played"
    return "reminder" if "reminder" in verdicts or _OF_A_FIGHT.search(text) else "not_in_a_fight"
