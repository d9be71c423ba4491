"""A tagged line, put in the order and the pieces that deeds expect."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from rolegend_desktop.commandbar.terms import Term
from rolegend_desktop.commandbar.vocabulary import CORRECTING
from rolegend_desktop.commandbar.words import Tagging

JOINTS = (",", "and", "then")
_UNSEEN = ("filler", "secret")
_A_ROLL = frozenset({"initiative", "skill", "score", "save", "saves", "check", "for", "on"})


def tidied(tagging: Tagging) -> list[Term]:
    terms = [term for term in _as_corrected(tagging) if term.sense not in _UNSEEN]
    while terms and terms[-1].sense in JOINTS:
        terms.pop()
    return _with_verdicts_joined(_with_figures_joined(_with_the_roll_first(terms)))


def _with_figures_joined(terms: list[Term]) -> list[Term]:
    """After a full stop, numbers with no name go on with the sentence before."""
    joined = list(terms)
    for place, term in enumerate(terms):
        if term.full == ".":
            said = {t.sense for t in takewhile(lambda t: t.sense != "then", terms[place + 1 :])}
            if "amount" in said and "who" not in said:
                joined[place] = term._replace(sense=",", full=",")
    return joined


def _with_the_roll_first(terms: list[Term]) -> list[Term]:
    """`aria 17, borin 9 initiative` is read as `aria 17 initiative, borin 9`."""
    got = ("gets", "has", "rolled", "colon")
    within = ("who", "amount", *JOINTS, *got)
    size = next((n for n, t in enumerate(terms) if t.sense not in within), 0)
    listed, tail = [term for term in terms[:size] if term.sense not in got], terms[size:]
    pairs = [term.sense for term in listed if term.sense not in JOINTS]
    in_pairs = len(pairs) > 2 and pairs == ["who", "amount"] * (len(pairs) // 2)
    if in_pairs and listed[1].sense == "amount" and all(term.sense in _A_ROLL for term in tail):
        joint = [Term(",", listed[1].end, listed[1].end, ",")] * bool(tail)
        return [*listed[:2], *tail, *joint, *listed[2:]]
    return terms


def _as_corrected(tagging: Tagging) -> Sequence[Term]:
    """In "takes 9, no wait, 11" the 9 is taken back."""
    said = [n for n, term in enumerate(tagging) if term.sense not in ("filler", ",")]
    for first, second in pairwise(said):
        alike = (
            tagging[first].sense == tagging[second].sense in ("amount", "who", "type", "condition")
        )
        between = (term.full.lower().strip(" ,") for term in tagging[first + 1 : second])
        if alike and not CORRECTING.isdisjoint(between):
            return [*tagging[:first], *tagging[second:]]
    return tagging


def _with_verdicts_joined(terms: list[Term]) -> list[Term]:
    """Who saved belongs with the spell, even after a full stop."""
    for place, term in enumerate(terms):
        if term.full in (";", ".") and any(t.sense in ("thing", "type") for t in terms[:place]):
            named = ("who", "it", "they", "each", ",", "and")
            said = next((each for each in terms[place + 1 :] if each.sense not in named), None)
            if said and said.sense in ("passes", "fails", "saves"):
                return [*terms[:place], term._replace(sense=",", full=","), *terms[place + 1 :]]
    return terms
