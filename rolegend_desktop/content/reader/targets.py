"""Noun phrases for creatures: "each Large or smaller non-Undead creature Grappled by it"."""

import re
from dataclasses import dataclass, field

from rolegend_desktop.content.reader.clauses import Aim, Outcome
from rolegend_desktop.content.reader.table import MECHANICAL
from rolegend_desktop.content.reader.words import (
    CONDITION,
    COUNT,
    NUMBER,
    SCORE,
    SCORES,
    SIZE,
    Cursor,
    Rules,
)
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.vocabulary import SIZES

_KINDS = {
    plural: kind
    for kind in (
        "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend",
        "giant", "humanoid", "monstrosity", "ooze", "plant", "undead", "demon", "devil", "elf",
        "dwarf", "goblinoid", "shapechanger",
    )
    for plural in (kind, re.sub("ys$", "ies", re.sub("fs$", "ves", f"{kind}s")))
}  # fmt: skip
KIND = f"(?:{'|'.join(_KINDS)})"
KINDS = rf"(?:an? )?{KIND}(?: (?:or |and |nor )?(?:an? )?{KIND}){{0,9}}"
SIZE_RANGE = rf"{SIZE}(?: (?:or|and) (?:smaller|larger|bigger)|(?: (?:or )?{SIZE}){{0,5}})"
HELD = rf"(?:{CONDITION}|swallowed|engulfed|cursed)"
HELDS = rf"{HELD}(?: (?:or )?{HELD}){{0,5}}"
WILLING = p.Fact("Target is willing")
_HEAD = r"those|creatures?|targets?|enem(?:y|ies)|all(?:y|ies)|foes?|opponents?"
_VERB = (
    r"must|makes?|takes?|is|are|has|have|gains?|regains?|cant|loses?|becomes?|suffers?|falls?"
    r"|can(?! see| hear| sense| understand)|forcing|with its|hit|failure|automatically|drops?"
    r"|isnt|doesnt"
    r"|dies|provided|ending the|starts? burning|catch(?:es)? fire"
    r"|(?:it|SELF) can have|a creature makes this|during|other|not|except|non|without|if|unless"
    r"|until|for|instead|and (?:it|SELF|the|casts|\w+s)"
)


@dataclass(slots=True)
class Phrase:
    limits: list[p.Predicate] = field(default_factory=list)
    needs: list[p.Predicate] = field(default_factory=list)
    area: bool = False
    placed: bool = False  # It says where they are, so it brings in creatures of its own.
    outcome: Outcome | None = None  # "that fails the save"

    @property
    def aim(self) -> Aim:
        return Aim(tuple(self.limits), tuple(self.needs), self.area, placed=self.placed)


def of_kinds(words: str, who: p.Who = "target") -> p.OfType:
    return p.OfType(tuple(_KINDS[word] for word in words.split() if word in _KINDS), who)


def of_size(words: str, who: p.Who = "target") -> p.OfSize:
    sizes = sorted((word for word in words.split() if word in SIZES), key=SIZES.index)
    return p.OfSize(
        "gargantuan" if re.search("larger|bigger", words) else sizes[-1],
        "tiny" if "smaller" in words else sizes[0],
        who,
    )


def effect_names(words: str) -> tuple[str, ...]:
    """Conditions in lower case, and the effects that the reader names itself capitalised."""
    return tuple(
        word if re.fullmatch(CONDITION, word) else word.title() for word in re.findall(HELD, words)
    )


def _not(question: p.Predicate) -> p.Not:
    return p.Not((question,))


# Each gives what it limits the targets to, and what it needs of them.
_FILTERS = Rules[tuple[p.When, p.When]]()
_THAT = "(?:and )?(?:that|who|which)"


@_FILTERS(
    rf"(?:(?:{_THAT}|and) isnt|other than|except(?: for)?|that are neither) (?P<kinds>{KINDS})"
)
def _other_than(cursor: Cursor, words: re.Match[str]) -> tuple[p.When, p.When]:
    return (_not(of_kinds(words["kinds"])),), ()


@_FILTERS(rf"(?:{_THAT} is(?=nt))?(?:not|nt) (?P<held>{HELDS})(?P<own> by (?:it|SELF))?")
def _not_held(cursor: Cursor, words: re.Match[str]) -> tuple[p.When, p.When]:
    return (), (_not(p.Has(effect_names(words["held"]), by="self" if words["own"] else None)),)


@_FILTERS(
    rf"(?:or an? creature )?(?:{_THAT} (?:is|has the|are) )?(?:willing or that (?:has the|is) )?"
    rf"(?P<held>{HELD}(?: by (?:its?|SELF)(?! web))?(?: (?:or )?(?:{HELD}|willing)){{0,5}})"
    r"(?: conditions?| by (?:its?|SELF))?(?: or (?:a willing creature|unaware of SELFS \w+))?"
)
def _held(cursor: Cursor, words: re.Match[str]) -> tuple[p.When, p.When]:
    own, _, others = words[0].partition(" by ")
    ways: list[p.Predicate] = [p.Has(effect_names(own), by="self" if others else None)]
    if effect_names(others):
        ways.append(p.Has(effect_names(others)))
    if "willing" in words[0] or words[0].startswith("or "):
        ways.append(WILLING)
    return (), (p.AnyOf(tuple(ways)) if len(ways) > 1 else ways[0],)


@_FILTERS(rf"{_THAT} is (?P<size>{SIZE_RANGE})")
def _sized(cursor: Cursor, words: re.Match[str]) -> tuple[p.When, p.When]:
    return (of_size(words["size"]),), ()


@_FILTERS(rf"(?:that|with|who) (?:has )?(?P<hp>{NUMBER}) hp(?P<fewer> or fewer)?")
def _hit_points(cursor: Cursor, words: re.Match[str]) -> tuple[p.When, p.When] | None:
    if words["fewer"]:
        return (p.HitPoints(int(words["hp"])),), ()
    return ((), (p.Is("down"),)) if words["hp"] == "0" else None


@_FILTERS(rf"{_THAT} isnt (?:already )?affected by this \w+")
def _unaffected(cursor: Cursor, words: re.Match[str]) -> tuple[p.When, p.When]:
    return (_not(p.Has((cursor.context.entry,))),), ()


@_FILTERS(
    rf"with an? (?P<score>{SCORE})(?: score)? (?:of (?P<least>{NUMBER}) or (?:higher|more|greater)"
    rf"|(?:greater|higher) than (?P<above>{NUMBER}))"
)
def _bright_enough(cursor: Cursor, words: re.Match[str]) -> tuple[p.When, p.When]:
    too_low = int(words["above"] or int(words["least"]) - 1)
    return (_not(p.Score(SCORES[words["score"]], too_low)),), ()


@_FILTERS(rf"(?:{_THAT} ha(?:s|ve)|with) a challenge rating of (?P<most>\d\d?) or (?:lower|fewer)")
def _weak_enough(cursor: Cursor, words: re.Match[str]) -> tuple[p.When, p.When]:
    return (p.Challenge(words["most"]),), ()


_FILTERS.means(r"(?:and flammable objects )?in (?:the|that) (?:emanation|aura)", ((), ()))
_FILTERS.means(r"(?:that )?(?:it|SELF) is grappling", ((), (p.Has(("grappled",), by="self"),)))
_FILTERS.means(rf"{_THAT} (?:has been reduced to|is at) 0 hp(?! by)", ((), (p.Is("down"),)))
_FILTERS.means(r"reduced to 0 hp by (?:this \w+|SELF|a swarm of \w+)", ((p.Dropped(),), ()))
_FILTERS.means(
    rf"(?:other than|but|except) (?:SELF|itself)|{_THAT} (?:is|are|has line of sight)(?! {HELD})"
    r"|and each object that isnt being worn or carried|while it is underwater|it is(?= within)"
    r"|whose space SELF enters(?: for the first time during this move)?|and each creature"
    r"|object held or creature|or object|when the spell is cast"
    r"|for the first time(?: on (?:a|its) turn| during this move(?:ment)?)?",
    ((), ()),
)


def read_phrase(cursor: Cursor, counted: bool = True, whereabouts: bool = True) -> Phrase | None:
    """Where the creatures stand and what they can see is passed over: the DM names them."""
    number = cursor.take(
        r"(?P<many>each(?: of those| of these| other)?|every|all(?: other)?|any(?: number of)?"
        r"|one or more)"
        rf"|(?:up to )?(?P<count>{COUNT})(?: other)?|another"
    )
    if not number and counted:
        return None
    several = number and (number["many"] or (number["count"] or "a") not in ("a", "an", "one"))
    phrase = Phrase(area=bool(several) or not number)
    if not _read_head(cursor, phrase):
        return None
    while not cursor.done:
        if result := cursor.take(
            r"(?:that|who) (?:(?P<fails>fails?)|succeeds?(?: on)?|successfully saves|makes)"
            r"(?:(?<=saves)|(?<=fail)(?! an? )|(?<=succeed)| (?:the|this|its) save)"
            rf"(?: by (?P<by>{NUMBER}) or more)?"
        ):
            phrase.outcome = Outcome(
                "fail" if result["fails"] else "success", by=int(result["by"] or 0)
            )
        elif cursor.take(r"(?:struck|hit) by (?:(?:this|the \w+) attack|the net)"):
            phrase.outcome = Outcome("hit")
        elif found := cursor.first(_FILTERS):
            phrase.limits += found[0]
            phrase.needs += found[1]
        elif not whereabouts or cursor.sees(f"{_VERB}|{MECHANICAL}|{KIND}|{SIZE_RANGE}|that fails"):
            break
        else:
            phrase.placed = True
            cursor.skip()
    return phrase


def _read_head(cursor: Cursor, phrase: Phrase) -> bool:
    while True:
        if words := cursor.take(SIZE_RANGE):
            phrase.limits.append(of_size(words[0]))
        elif words := cursor.take(r"(?:and )?non (?!hostile|evil|good)(?P<kind>\w+)"):
            phrase.limits.append(_not(p.OfType((words["kind"],))))
        elif words := cursor.take(HELDS):
            own = "grappled" in words[0]
            phrase.needs.append(p.Has(effect_names(words[0]), by="self" if own else None))
        elif cursor.take("living"):
            phrase.limits.append(_not(p.OfType(("undead", "construct"))))
        elif not cursor.take(
            "willing|hostile|friendly|non ?hostile|allied|nearby|single|flying|conscious|visible"
            "|inspired"
        ):
            break
    if words := cursor.take(KINDS):
        phrase.limits.append(of_kinds(words[0]))
        cursor.take(_HEAD)
        return not cursor.sees("corpse")
    return bool(cursor.take(rf"(?:object (?:held )?or )?(?:{_HEAD})"))
