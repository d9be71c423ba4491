"""Stretches of a line that may hold any words: a note, newcomers, a cause."""

from collections.abc import Iterator
from itertools import islice

from rolegend_desktop.commandbar import scenery, things, typos
from rolegend_desktop.commandbar import vocabulary as v
from rolegend_desktop.commandbar.terms import (
    FREE,
    Term,
    Unreadable,
    slack,
)
from rolegend_desktop.commandbar.tokens import pieces
from rolegend_desktop.commandbar.words import LONGEST_PHRASE, Tagging, Words

_LONGEST_CAUSE = 3  # Words.
_BEFORE_A_CAUSE = frozenset({"from", "by"})
_DOES_HARM = frozenset({"deals", "hits", "harms"})
_PLACES = frozenset({"from", "of", "through", "behind", "out", "in", "on", "at", "near", "around"})
_READYING = (("ready",), ("readies",), ("readied",), ("holds",))
_ENTERING = frozenset({"in", "into", "out", "from", "through", "onto", "up", "down"})
_AMBUSH = ("attack", "attacks", "ambush", "ambushes")
_AFTER_A_TOPIC = ("rule", "rules", "description", "info", "details")


def free_text(line: Words, at: int, path: Tagging) -> Iterator[Term]:
    latest = (term.sense for term in reversed(path) if term.sense not in ("filler", "secret"))
    said = list(islice(latest, 2))[::-1]
    if not said:
        yield from _newcomers(line, at)
        if at < len(line.tokens) - 1 and line.tokens[-1].text in _AFTER_A_TOPIC:
            term = line.term("text", at, len(line.tokens) - 1)
            yield term._replace(value=term.full)
    elif said == ["text"] and _makes_an_entrance(line, _first_of(line, path[-1]), at):
        yield line.term("arrives", at, len(line.tokens))
    elif _is_scenery(line, at, said, path):
        term = line.term("cause", at, len(line.tokens))
        yield term._replace(slack=slack(FREE, range(at, len(line.tokens))), value=term.full)
    if not said or said[-1] in _BEFORE_A_CAUSE:
        yield from _cause(line, at, leads=not said)
    if said in (["start"], ["fight"], ["start", "fight"]) and _is_saved(line, at):
        term = line.term("text", at, len(line.tokens))
        yield term._replace(value=term.full)
    opener = said[-2] if said[-2:] == ["concentrate", "on"] else said[-1] if said else ""
    if opener not in v.TAKES_TEXT:
        return
    stops, end = v.TAKES_TEXT[opener], at
    if not stops and (len(said) > 1 or path[-1].sense != opener):
        return
    while end < len(line.tokens):
        token = line.tokens[end]
        if stops and token.kind != "quoted" and (token.text in stops or token.kind == "number"):
            break
        end += 1
    own = all(line.reserved(place) for place in range(at, end))
    first = opener == "concentrate" and line.reserved(at)
    if end > at and not (stops and (first or (own and opener not in ("effect", "comment")))):
        term = line.term("text", at, end, loose=slack(FREE, range(at, end)))
        lone = end == at + 1 and line.tokens[at].kind == "quoted"
        yield term._replace(value=line.tokens[at].text if lone else term.full, owns=lone)


def _is_saved(line: Words, at: int) -> bool:
    """Whether the rest of the line is the name of a saved encounter."""
    rest = tuple(token.text for token in line.tokens[at:])
    names = (pieces(each.name) for each in line.context.table.encounters)
    return any(rest == name[name[:1] == ("the",) :] for name in names)


def _newcomers(line: Words, at: int) -> Iterator[Term]:
    """All that comes before "arrive", if that is how the line ends."""
    size = len(line.tokens)
    for end in range(at + 1, min(size, at + 3 * LONGEST_PHRASE)):
        if "arrives" in line.senses_at(end) or _makes_an_entrance(line, at, end):
            term = line.term("text", at, end, loose=slack(FREE, range(at, end)))
            yield term._replace(value=term.full)


def _makes_an_entrance(line: Words, first: int, verb: int) -> bool:
    """Any way of moving in will do for those who are new: two more claw their way out."""
    moves = things.stem(line.ahead(verb)) in scenery.ARRIVING or line.ahead(verb) in _AMBUSH
    if not (moves and verb > first + 1 and _is_wordy(line, verb)):
        return False
    who, how = ([t.text for t in part] for part in (line.tokens[:verb], line.tokens[verb:]))
    counted = line.tokens[first].kind == "number" or who[first] in ("a", "an", "another")
    if not counted or not (_ENTERING.intersection(how) or how[0] in _AMBUSH):
        return False
    if not all(_is_no_name(line, n) for n in range(verb, len(line.tokens))):
        return False
    if not set(who).isdisjoint(("on", "to", "at", "from")):
        return False
    return "more" in who or "another" in who or _is_no_name(line, verb - 1)


def _first_of(line: Words, term: Term) -> int:
    return next(n for n, token in enumerate(line.tokens) if token.start == term.start)


def _is_no_name(line: Words, at: int) -> bool:
    try:
        found = line.context.roster.find(line.text, line.tokens, at, line.reserved)
    except Unreadable:
        return False
    return not found or line.ahead(at) == "a"


def _is_scenery(line: Words, at: int, said: list[str], path: Tagging) -> bool:
    """Where newcomers come from, why there is Advantage, or what a Ready waits for."""
    word = line.tokens[at].text
    if said[-1] == "arrives":
        return word in _PLACES and _is_wordy(line, at)
    if said[-1] in ("advantage", "disadvantage"):
        return word in ("because", "bc", "since", "cos", "cuz") and _is_wordy(line, at)
    waits = word in ("if", "when", "until") or (word, line.ahead(at + 1)) == ("for", "when")
    return waits and any(term.words[:1] in _READYING for term in path)


def _is_wordy(line: Words, at: int) -> bool:
    return all(token.kind == "word" or token.text in ".!" for token in line.tokens[at:])


def _cause(line: Words, at: int, leads: bool) -> Iterator[Term]:
    """What nobody at the table is, after "from" or before "deals": the falling chandelier."""
    if _is_joint(line, at):
        return
    for end in range(at + 1, min(len(line.tokens), at + _LONGEST_CAUSE) + 1):
        if line.tokens[end - 1].kind != "word" or _is_joint(line, end - 1):
            return
        if leads and (end == len(line.tokens) or not line.senses_at(end) & _DOES_HARM):
            continue
        if line.reserved(end - 1) and "hazard" not in line.senses_at(end - 1):
            continue
        if not all(_is_nobody(line, n) for n in range(at, end)):
            return
        term = line.term("cause", at, end, loose=slack(FREE, range(at, end)))
        yield term._replace(value=term.full)


def _is_joint(line: Words, at: int) -> bool:
    """A word of the bar's own, other than those that can describe a hazard."""
    return line.reserved(at) and not line.senses_at(at) & {"type", "falls", "hazard"}


def _is_nobody(line: Words, at: int) -> bool:
    """Nor a slip of the fingers for somebody, or for a damage type."""
    try:
        if line.context.roster.find(line.text, line.tokens, at, line.reserved):
            return False
    except Unreadable:
        return False
    word = line.tokens[at].text
    return line.reserved(at) or (len(word) > 2 and not typos.is_slip(word, line.context))
