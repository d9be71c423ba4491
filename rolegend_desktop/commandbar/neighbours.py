"""Which of a word's senses fit, given the words on either side of it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rolegend_desktop.commandbar import scenery, things, typos
from rolegend_desktop.commandbar import vocabulary as v
from rolegend_desktop.commandbar.terms import (
    CUT,
    FREE,
    PARTIAL,
    UNKNOWN_VERB,
    Term,
    slack,
)
from rolegend_desktop.commandbar.words import PARTICLES, WORDS, Tagging, Words

_BEFORE_AN_ARTICLE = frozenset(
    {"gets", "roll", "rolled", "with", "makes", "has", "takes", "uses", "from", "of"}
)
_BEFORE_A_NAME = frozenset({"who", "heal", "temp", "damage", "to", "and", ",", "half", "hits"})
_BEFORE_EACH = frozenset(
    {
        "who",
        "they",
        "is",
        ",",
        "and",
        "amount",
        "type",
        "damage",
        "hp",
        "shots",
        "others",
        "xp",
        "with",
        "thing",
    }
)


def fitting(line: Words, terms: list[Term], at: int, path: Tagging) -> Sequence[Term]:
    """What a single letter means depends on what it follows."""
    while path and path[-1].sense == "filler" and path[-1].full not in PARTICLES:
        path = path[:-1]
    text, before = line.tokens[at].text, path[-1].sense if path else ""
    if before == "who" and _awaits_a_particle(path[:-1]):
        idle = [term for term in terms if term.sense == "filler"]
        return [line.term("filler", at, at + 1)] if text in PARTICLES else idle
    if _awaits_a_particle(path):
        return [term for term in terms if term.sense in ("who", "filler")]
    if not terms and before == "who" and _strikes_a_blow(line, at):
        return [line.term("attacks", at, at + 1, UNKNOWN_VERB, slack(FREE, [at]))]
    if text == "a" and before != "who" and line.ahead(at + 1).isalnum():
        noun = line.ahead(at + 1).isalpha() and (at or "hazard" in line.senses_at(1))
        may_name = before not in _BEFORE_AN_ARTICLE and not (noun and not before)
        terms = [term for term in terms if not term.slack or (may_name and term.sense == "who")]
    if not before and (adds := [t for t in terms if t.sense == "add" and t.after > at + 1]):
        return adds if line.ahead(adds[0].after) in ("a", "an", "another") else terms
    if text == "spawn" and any(term.sense == "who" for term in terms):  # A Vampire Spawn.
        if line.ahead(at + 1) in ("a", "an", "another"):
            return [term for term in terms if term.sense != "who"]
        word = line.ahead(at + 1)
        if word in WORDS or (word.isalpha() and line.context.things.find((word,))[1]):
            return [term for term in terms if term.sense == "who"]
    if at == line.opening and line.is_a_request:
        return [line.term("filler", at, at + 1 + (line.ahead(at + 1) in ("you", "we")))]
    if text == "poison" and not before:  # As an order it is a verb.
        return [*terms, line.term("condition", at, at + 1, "poisoned", slack(CUT, [at]))]
    if text == "rest" and not before and line.ahead(at + 1) == "of":
        return [*terms, line.term("which", at, at + 2)]
    if text in ("grabs", "grapples") and "escape" in (t.text for t in line.tokens[at : at + 8]):
        return [line.term("condition", at, at + 1, "grappled")]
    if text == "darts" and before == "amount":
        return [term for term in terms if term.sense != "moves"]
    if text == "grazes" and any(term.sense == "misses" for term in path):
        return [line.term("graze", at, at + 1)]
    if text == "fire" and before in ("thing", "amount", "level", "ordinal", "slot"):
        return [term for term in terms if term.sense != "shoots"]
    if text in ("need", "needs", "needing") and (dc := _what_is_needed(line, at)):
        return [dc]
    if text == "n" and before == "who" and line.ahead(at + 1).isalpha():
        return [line.term("and", at, at + 1), *terms]
    if text in ("has", "takes") and before == "who" and line.ahead(at + 3) == "at":
        terms = [*terms, *_a_go_at(line, at)]
    if text == "down" and "throat" in map(line.ahead, range(at + 2, at + 5)):
        return [line.term("to", at, at + 1)]
    if text in ("throat", "mouth") and before == "who" and path[-1].owns:
        return [line.term("filler", at, at + 1)]
    if text in v.QUANTIFIERS and any(t.who and t.after > at + 1 for t in terms):
        terms = [term for term in terms if not (term.who and term.after == at + 1)]
    if text == "over" and not line.ahead(at + 1).isalpha():
        return [term for term in terms if term.sense != "to"]
    if text == "another":  # Another wolf, but not another 5.
        rest = [n for n in range(at + 1, len(line.tokens)) if line.ahead(n) not in ("!", ".")]
        wordy = all(line.tokens[n].kind == "word" and not line.reserved(n) for n in rest)
        one_more = wordy and 0 < len(rest) < 3 and not before
        return [term for term in terms if (term.sense == "add") == one_more]
    if text in ("let", "lets") and before == "who":  # She lets the spell go.
        return [line.term("drops", at, at + 1), *(t for t in terms if t.after > at + 1)]
    if text == "go" and path and path[-1].owns:  # The troll's go.
        return [line.term("turn", at, at + 1)]
    if text == "total" and before in ("amount", "damage") and not line.ahead(at + 1).isdecimal():
        return [line.term("filler", at, at + 1)]
    if text == "but" and before == "who" and path[-1].group:
        return [term for term in terms if term.sense != "and"]
    if text == "a" and any(term.sense == "who" for term in terms):
        numbered = line.tokens[at + 1 : at + 2] and line.tokens[at + 1].kind != "word"
        if not before or before == "who" or (numbered and before in _BEFORE_A_NAME):
            named = [term for term in terms if term.value != "a"]
            article = before == "who" and not numbered
            return terms if article else named
    if text in v.QUANTIFIERS and "shots" in line.senses_at(
        at + 1 if at + 1 < len(line.tokens) else at
    ):
        return terms
    if text in v.QUANTIFIERS and before not in _BEFORE_EACH:
        return [term for term in terms if term.sense != "each"]
    if text in v.QUANTIFIERS and before == "who" and path[-1].group:
        return [term for term in terms if term.sense != "who" or term.after > at + 1]
    if text == "will" and before in ("who", "they", "we") and line.ahead(at + 1).isalpha():
        return [*terms, line.term("filler", at, at + 1)]
    if text == "w" and before and line.ahead(at + 1).isalpha():
        terms = [*terms, line.term("with", at, at + 1, loose=slack(CUT, [at]))]
    if len(text) < 3 and before not in ("amount", "who", "resists", "type", "damage"):
        terms = [term for term in terms if term.sense != "type"]
    if text in v.ELSEWHERE:
        meant = (v.AFTER_AN_AMOUNT if before in ("amount", "type") else v.ELSEWHERE)[text]
        return [term for term in terms if term.sense == "who" or term.full in meant]
    if before == "who" and len(text) < 3:  # `ogre p 8` isn't the ogre and the party.
        return [term for term in terms if not (term.group and term.slack)]
    return terms


def _what_is_needed(line: Words, at: int) -> Term | None:
    """To need an 11 is to face that DC."""
    end = at + 1 + (line.ahead(at + 1) in ("a", "an"))
    return line.term("dc", at, end) if line.ahead(end).isdecimal() else None


def _a_go_at(line: Words, at: int) -> Iterator[Term]:
    """As in has a nibble at."""
    if line.ahead(at + 1) == "a" and things.stem(line.ahead(at + 2)) in scenery.HURTING:
        yield line.term("attacks", at, at + 3, loose=slack(PARTIAL, [at + 2]))


def _strikes_a_blow(line: Words, at: int) -> bool:
    """Whatever one does to a foe "for 12" is an attack. No list could have every verb."""
    word, later = line.tokens[at].text, [token.text for token in line.tokens[at + 1 :]]
    priced = any(a == "for" and b.isdecimal() for a, b in pairwise(later))
    verb = len(word) > 3 and word.isalpha() and word.endswith(("s", "ed"))
    if things.stem(word) in scenery.HURTING:
        return True
    verb &= not scenery.is_scenery(word)
    return priced and verb and at not in line.faults and not typos.is_slip(word, line.context)


def _awaits_a_particle(path: Tagging) -> bool:
    said = (t for t in reversed(path) if t.sense != "filler" or t.full in PARTICLES)
    verb = next(said, None)
    return bool(verb and verb.words and verb.sense != "thing")
