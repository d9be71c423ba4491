"""Whom a clause is about. Naming them may say more: "a creature that fails the save"."""

from typing import NamedTuple

from rolegend_desktop.content.reader import targets, times
from rolegend_desktop.content.reader.clauses import (
    Aim,
    Given,
    Meanings,
)
from rolegend_desktop.content.reader.words import (
    Cursor,
)
from rolegend_desktop.model import predicates as p

_VERB = (
    r"must|makes|takes|is|isnt|has|can(?! see| hear)|cant|gains|regains|loses|repeats|dies|falls"
    r"|hp|speed|ac|becomes|begins|suffers|receives|lands|rolls|moves|drops|starts|catches"
    r"|dc|acts|behaves"
)


class Subject(NamedTuple):
    says: Meanings = ()
    host: str = ""  # The effect by which it is named: "the Poisoned target".


def read(cursor: Cursor) -> Subject | None:
    cursor.take(r"SELF or(?= one| an?| another)")  # The DM may name it among the targets.
    if cursor.take(
        r"SELFS?(?: and (?:its \w+|any equipment it wears or carries)(?= ha| be| turn))?"
    ):
        cursor.subject = "self"
        return Subject()
    if words := cursor.take(r"it(?P<otherwise> otherwise)?|its|which"):
        return Subject(("otherwise",) if words["otherwise"] else ())
    if cursor.take(r"(?:the|this) attack(?= deals)"):
        cursor.subject = "self"
        return Subject()
    cursor.subject = "target"
    cursor.take(r"the target and(?= (?:each|all|every) )")  # It is among those that the DM names.
    if cursor.take(r"forcing (?:it|the target)(?= to)"):
        return Subject()
    return cursor.attempt(_the_same) or _phrase(cursor)


def _the_same(cursor: Cursor) -> Subject | None:
    words = cursor.take(
        rf"(?P<article>the|that|an?|each) (?:(?P<before>{times.STATE}) "
        r"|(?:triggering|affected|weakened|targeted) "
        rf"|(?P<size>{targets.SIZE_RANGE}) (?=\w+ grappled in))?(?:target|creature)s?"
        rf"(?: (?P<after>{times.STATE}) "
        r"(?:in this way|by it(?= takes)|by this \w+|(?<=COINED )(?:in|by|with) (?:the )?\w+))?"
    )
    if not words or (words["article"] not in ("the", "that") and not cursor.sees(_VERB)):
        return None
    says: Meanings = (Aim(area=True, passing=True),) if words["article"] == "each" else ()
    if words["size"]:
        says = (Given((targets.of_size(words["size"]),)),)
    return Subject(says, words["before"] or words["after"] or "")


def _phrase(cursor: Cursor) -> Subject | None:
    plural = cursor.sees("(?:inspired )?creatures|targets|enemies|allies|those")
    if (phrase := targets.read_phrase(cursor, counted=not plural)) is None:
        return None
    when = (*phrase.limits, *phrase.needs)
    if phrase.outcome or p.Dropped() in when:
        says = (phrase.outcome, Given(when) if when else None)
        return None if phrase.placed else Subject(tuple(filter(None, says)))
    cursor.take("that(?= fails an?)")
    return Subject((phrase.aim,) if phrase.placed or phrase.area or when else ())
