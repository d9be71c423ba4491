"""What the word being typed could be, or what could come next."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from rolegend_desktop.commandbar import repertoire, things
from rolegend_desktop.commandbar.sentence import Attempt
from rolegend_desktop.commandbar.tagging import Line
from rolegend_desktop.commandbar.terms import Term, Unreadable
from rolegend_desktop.commandbar.vocabulary import LEAST
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.folding import fold

_MOST = 28
_AFTER_A_NAME = ("attacks", "heal", "temp", "save", "prone")


class Completion(NamedTuple):
    start: int
    text: str


def completions(line: Line, attempts: Sequence[Attempt]) -> list[Completion]:
    """`attempts` are the best first. What the acting creature can do now leads."""
    tagging = attempts[0].tagging if attempts else line.stuck
    last, end = line.tokens[-1], len(line.text)
    if last.end < end:
        return [Completion(end, word) for word in dict.fromkeys(_next(line, attempts, tagging))]
    if last.kind != "word" or any(term.sense == "text" for term in tagging):
        return []
    earlier = [term for term in tagging if term.end <= last.start]
    actor = _actor(line, earlier)
    # An ability's name may have begun a word or two back.
    starts = [token.start for token in line.tokens[-3:]]
    able = repertoire.usable_now(line.context.table, actor) if actor else []
    read = (
        Completion(mark.start, mark.full)
        for attempt in attempts
        if not attempt.left
        for mark in attempt.marks[-1:]
        if mark.sense != "amount" and (attempt.reads or mark.sense != "thing")
    )
    others = chain(
        things.own_names(actor, line.context.table.options.edition) if actor else (),
        _names(line),
        LEAST,
        things.spells().names if actor and actor.casting and len(last.text) > 1 else (),
    )
    found = chain(_begun(line, starts, able), read, _begun(line, starts, list(others)))
    return list(islice(_firsts(found), _MOST))


def _firsts(found: Iterator[Completion]) -> Iterator[Completion]:
    seen = set()
    for each in found:
        if (key := fold(each.text)) not in seen:
            seen.add(key)
            yield each


def _begun(line: Line, starts: list[int], phrases: list[str]) -> Iterator[Completion]:
    for start in starts:
        typed = fold(line.text[start:])
        yield from (Completion(start, p) for p in phrases if p.lower().startswith(typed))


def _actor(line: Line, terms: Sequence[Term]) -> Creature | None:
    table = line.context.table
    subject = next((term for term in terms if term.sense == "who"), None)
    return table.creatures[subject.who[0]] if subject else table.acting


def _names(line: Line) -> list[str]:
    creatures = (each for each in line.context.table.creatures.values() if not each.dead)
    return [line.context.roster.spelt(each.name) for each in islice(creatures, _MOST)]


def _next(line: Line, attempts: Sequence[Attempt], tagging: Sequence[Term]) -> Sequence[str]:
    fault = attempts[0].outcome if attempts else None
    if isinstance(fault, Unreadable) and (fault.offers or fault.wants_a_name):
        return fault.offers or _names(line)
    actor = _actor(line, tagging)
    senses = [term.sense for term in tagging if term.sense != "filler"]
    if actor and (senses == ["who"] or senses[-1:] in (["casts"], ["uses"], ["with"])):
        able = repertoire.usable_now(line.context.table, actor)
        return [*able, *(_AFTER_A_NAME if senses == ["who"] else ())][:_MOST]
    return ()
