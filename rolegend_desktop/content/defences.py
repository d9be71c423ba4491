"""Resistances, vulnerabilities and immunities, from their printed phrases and back."""

import re
from functools import lru_cache
from itertools import groupby, takewhile
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rolegend_desktop.content.terms import TYPE, types_in
from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.vocabulary import CONDITIONS, Condition, Tag

Immunity = Condition | Literal["exhaustion"]
DefenceList = Literal["resistances", "vulnerabilities", "immunities"]
DEFENCE_LISTS: tuple[DefenceList, ...] = ("vulnerabilities", "resistances", "immunities")

_IMMUNITIES: dict[str, Immunity] = {name: name for name in CONDITIONS}
_IMMUNITIES["exhaustion"] = _IMMUNITIES["exhausted"] = "exhaustion"
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_WORD = rf"(?:{TYPE}|{'|'.join(_IMMUNITIES)}|all)\b(?: damage)?"
_SEPARATOR = r"(?:\s*[,/&]\s*(?:and\s+)?|\s+and\s+)"
_NONMAGICAL = r"non-?\s?magic(?:al)?"
# A list of words, then whatever qualifies it, up to the comma before the next such word.
_GROUP = re.compile(
    rf"(?P<before>{_NONMAGICAL} )?(?P<words>{_WORD}(?:{_SEPARATOR}{_WORD})*)"
    rf"(?P<qualifier>(?:\([^()]*\)|(?!,\s*(?:and\s+)?(?:{_NONMAGICAL} )?{_WORD}).)*)"
    r"[,\s]*(?:and )?",
    re.IGNORECASE,
)
_ONE_WORD = re.compile(r" ?(?:and )?\w+(?: damage)?")
_MUNDANE = re.compile(rf"{_NONMAGICAL}|(?:n[’']t|not|unless) magical", re.IGNORECASE)
_FURTHER = re.compile(r"\(.*\)|\b(?:while|when|if)\b.*", re.IGNORECASE)
_METALS: dict[Tag, str] = {"silvered": "silver", "adamantine": "adamant"}


class Defences(NamedTuple):
    defences: tuple[Defence, ...] = ()
    conditions: tuple[Immunity, ...] = ()
    notes: str = ""  # What Keystone can't judge, such as "while in dim light".


@lru_cache(maxsize=1024)
def read_defences(text: str) -> Defences:
    defences: list[Defence] = []
    conditions: list[Immunity] = []
    notes: list[str] = []
    for clause in re.split(r"[;\n]", text):
        clause = " ".join(clause.split()).strip(".,—–- ")
        clause, unknown = _without_unknown_words(clause)
        notes += unknown
        position = 0
        while group := _GROUP.match(clause, position):
            found = _read_group(group)
            defences += found.defences
            conditions += found.conditions
            notes.append(found.notes)
            position = group.end()
        notes.append(clause[position:])
    return Defences(
        tuple(dict.fromkeys(defences)),
        tuple(dict.fromkeys(conditions)),
        "; ".join(filter(None, notes)),
    )


def _without_unknown_words(clause: str) -> tuple[str, list[str]]:
    """Homebrew's own types and conditions, as in "charmed, dazed, frightened"."""
    items = clause.split(",")
    unknown: list[str] = []
    for item in takewhile(_ONE_WORD.fullmatch, list(items)):
        word = item.strip().removeprefix("and ")
        if not re.fullmatch(_WORD, word, re.IGNORECASE):
            items.remove(item)
            unknown += [] if word.lower() == "none" else [word]
    return ",".join(items).strip(), unknown


def _read_group(group: re.Match[str]) -> Defences:
    words = [word.removesuffix(" damage") for word in re.split(_SEPARATOR, group["words"].lower())]
    qualifier = group["qualifier"].strip()
    said = f"{group['before'] or ''}{qualifier}".lower()
    # "Fire, bludgeoning and piercing from …" qualifies the weapon types only.
    qualified = [word for word in words if word in _PHYSICAL]
    if group["before"] or qualifier.lower().startswith(("while", "when")):
        qualified = words
    elif not qualified:
        qualified = words if qualifier.lower().startswith("from") else words[-1:]
    unless: list[Tag] = ["magical"] if _MUNDANE.search(said) else []
    if unless or re.search(r"n[’']t|\bnot\b|\bnon|except|unless", said):
        unless += [tag for tag, metal in _METALS.items() if metal in said]
    further = _FURTHER.search(qualifier)
    notes = ""
    if said and (not unless or (further and not further[0].startswith("("))):
        notes = f"{group['before'] or ''}{_listed(qualified)} {qualifier}"
        words = [word for word in words if word not in qualified]
    defences = [
        Defence(kind, tuple(unless) if kind in qualified else ())
        for kind in types_in(" ".join(words))
    ]
    if "all" in words:
        defences.append(Defence("all", tuple(unless)))
    conditions = tuple(_IMMUNITIES[word] for word in words if word in _IMMUNITIES)
    return Defences(tuple(defences), conditions, notes)


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _clause_of(defence: Defence) -> tuple[tuple[Tag, ...], bool]:
    """A qualifier after weapon types reads as theirs alone, so they keep to their own clause."""
    return defence.unless, bool(defence.unless) and defence.type in _PHYSICAL


def describe_defences(defences: tuple[Defence, ...]) -> str:
    clauses = []
    for (unless, _), group in groupby(sorted(defences, key=_clause_of), _clause_of):
        types = ["all damage" if defence.type == "all" else defence.type for defence in group]
        if not unless:
            clauses.append(", ".join(types))
            continue
        metals = " or ".join(tag for tag in unless if tag != "magical")
        clauses.append(
            f"{_listed(types)} from {'nonmagical ' if 'magical' in unless else ''}attacks"
            + (f" that aren’t {metals}" if metals else "")
        )
    return "; ".join(clauses)


def describe_list(block: StatBlock, name: DefenceList) -> str:
    """One of the three lists as the books print it, and as `with_defences` reads it."""
    conditions = block.condition_immunities if name == "immunities" else ()
    clauses = describe_defences(getattr(block, name)), ", ".join(conditions), noted(block, name)
    return "; ".join(filter(None, clauses))


def with_defences(block: StatBlock, printed: dict[DefenceList, str]) -> StatBlock:
    """Fill in the three lists from their text. Condition immunities go with "immunities"."""
    read = {name: read_defences(printed.get(name, "")) for name in DEFENCE_LISTS}
    return replace(
        block,
        resistances=read["resistances"].defences,
        vulnerabilities=read["vulnerabilities"].defences,
        immunities=read["immunities"].defences,
        condition_immunities=read["immunities"].conditions,
        defence_notes="\n".join(
            f"{name.capitalize()}: {found.notes}" for name, found in read.items() if found.notes
        ),
    )


def noted(block: StatBlock, name: DefenceList | None) -> str:
    """The notes about one list; with None, those about none in particular."""
    notes = []
    for line in block.defence_notes.splitlines():
        label, _, note = line.partition(": ")
        about = label.lower() if label.lower() in DEFENCE_LISTS else None
        if about == name:
            notes.append(note if about else line)
    return "; ".join(notes)
