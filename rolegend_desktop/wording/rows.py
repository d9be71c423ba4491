"""Which rows the Order has: like monsters stand together, and dead foes fold away."""

import re
from collections import Counter
from collections.abc import Container, Hashable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from rolegend_desktop.model.creature import Creature, split_number
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId

RowKind = Literal["creature", "group", "member", "dead"]

CHORDS = "1234567890"
_TITLES = frozenset({"brother", "captain", "father", "lady", "lord", "sir", "sister"})
_QUALIFIERS = frozenset({
    "adult", "air", "ancient", "black", "blood", "blue", "bone", "brass", "bronze", "brown", "cave",
    "clay", "cloud", "copper", "dark", "death", "deep", "dire", "earth", "elder", "fire", "flesh",
    "flying", "frost", "giant", "gold", "gray", "great", "greater", "green", "hill", "ice", "iron",
    "lesser", "mountain", "night", "polar", "red", "sea", "silver", "stone", "storm", "swarm",
    "the", "water", "white", "young",
})  # fmt: skip
# What comes before one of these only says which sort it is.
_KINDS = frozenset({
    "bear", "beetle", "cat", "devil", "dog", "dragon", "drake", "elemental", "fanatic", "fiend",
    "fungus", "giant", "golem", "guardian", "hag", "horse", "hound", "jelly", "mephit", "naga",
    "ooze", "shark", "skeleton", "snake", "spider", "whale", "wolf", "worm", "zombie",
})  # fmt: skip
# A first word that is no name by itself, for a Crime Boss or a Rust Monster.
_MODIFIERS = frozenset({
    "axe", "battle", "crime", "cult", "gang", "invisible", "mind", "mob", "rust", "shadow",
    "street", "town", "war",
})  # fmt: skip
_ADJECTIVE = re.compile(r"..(?:[^r]ic|[nrt]al|[^e]ed|ing|ous|ish|less)$")
_ENDINGS = (
    (r"(folk|fish|sheep|deer|djinni|efreeti|oni|dead|spawn|[^sua]s)$", r"\1"),
    (r"(?<!hu)(?<!sha)man$", "men"),
    (r"(wol|el|dwar|thie)f$", r"\1ves"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"(s|x|z|ch|sh)$", r"\1es"),
    (r"$", "s"),
)


class Row(NamedTuple):
    kind: RowKind
    creatures: tuple[CreatureId, ...]  # A group's include its dead.
    fold: str = ""  # The name by which it is folded or unfolded.
    open: bool = False

    @property
    def single(self) -> bool:
        return self.kind in ("creature", "member")


def rows_of(table: Table, toggled: Container[str] = ()) -> list[Row]:
    """Groups start open and the dead folded. `toggled` names the folds that are the other way."""
    rows: list[Row] = []
    fallen: list[CreatureId] = []
    turn = table.combat.turn if table.combat else None
    for _, alike in groupby(map(table.creatures.__getitem__, table.order), _likeness):
        run = list(alike)
        dead = [c.id for c in run if c.dead and c.kind == "monster" and c.id != turn]
        if len(dead) == len(run):
            fallen += dead
        elif len(run) == 1:
            rows.append(Row("creature", (run[0].id,)))
        else:
            fold = f"group {run[0].id}"
            rows.append(Row("group", tuple(c.id for c in run), fold, fold not in toggled))
            if fold not in toggled:
                gone = set(dead)
                rows += [Row("member", (c.id,)) for c in run if c.id not in gone]
                rows += _dead_rows(dead, f"dead {run[0].id}", toggled)
    return rows + _dead_rows(fallen, "dead", toggled)


def row_key(creature: Creature) -> Hashable:
    """All of a creature that decides which rows there are."""
    return creature.name, creature.kind, creature.ally, creature.initiative, creature.dead


def _likeness(creature: Creature) -> Hashable:
    if creature.kind == "character":
        return creature.id
    return creature.group, creature.ally, creature.initiative


def _dead_rows(dead: Sequence[CreatureId], fold: str, toggled: Container[str]) -> list[Row]:
    if not dead:
        return []
    members = [Row("member", (who,)) for who in dead] if fold in toggled else []
    return [Row("dead", tuple(dead), fold, fold in toggled), *members]


def aimed_at(row: Row, table: Table) -> tuple[CreatureId, ...]:
    """Whom choosing the row selects."""
    if row.single:
        return row.creatures
    return tuple(who for who in row.creatures if not table.creatures[who].dead)


def side(table: Table, party: bool) -> tuple[CreatureId, ...]:
    """The living of the party, or of its foes."""
    creatures = map(table.creatures.__getitem__, table.order)
    return tuple(c.id for c in creatures if c.in_party == party and not c.dead)


def chords(rows: Sequence[Row], table: Table) -> dict[str, Row]:
    """The digit that picks each row. Heroes come first, and keep theirs from fight to fight."""
    heroes = [Row("creature", (c.id,)) for c in table.creatures.values() if c.kind == "character"]
    others = (
        row
        for row in rows
        if (first := table.creatures[row.creatures[0]]).kind == "monster"
        and (row.kind == "group" or not first.dead)
    )
    # Every foe or group has a digit before any member of a group does.
    ranked = sorted(others, key=lambda row: row.kind == "member")
    return dict(zip(CHORDS, (*heroes, *ranked), strict=False))


def title(row: Row, table: Table) -> str:
    first = table.creatures[row.creatures[0]]
    if row.kind == "dead":
        if row.fold != "dead":  # They lie under their group's name.
            return f"{len(row.creatures)} dead"
        groups = Counter(table.creatures[who].group for who in row.creatures)
        names = (plural(group) if n > 1 else group for group, n in groups.items())
        return f"{len(row.creatures)} dead · {', '.join(names)}"
    return plural(first.group) if row.kind == "group" else first.name


def standing_text(row: Row, table: Table) -> str:
    return f"{len(aimed_at(row, table))} of {len(row.creatures)} standing"


def plural(name: str) -> str:
    """Of a monster's name: Wolves, Swarms of Rats, Guards (veteran)."""
    head, *rest = re.split(r"(?= of | \(|, )", name, maxsplit=1)
    ending, form = next(rule for rule in _ENDINGS if re.search(rule[0], head, re.IGNORECASE))
    return "".join((re.sub(ending, form, head, count=1, flags=re.IGNORECASE), *rest))


def short_name(name: str) -> str:
    """Under its group's heading, one word will do: Kobold 3, Dragon 2."""
    stem, number = name_and_number(name)
    words = re.split(r" \(|, ", stem)[0].split(" ")
    first, *rest = (word.casefold() for word in words)
    if rest and first in _TITLES:
        return words[1] + number
    qualifies = first in _QUALIFIERS or first in _MODIFIERS or _ADJECTIVE.search(words[0])
    if not (rest and (qualifies or (rest[-1] in _KINDS and "the" not in rest))):
        return words[0] + number
    noun = words.index("of") - 1 if "of" in words[2:] else -1
    return words[noun] + number


def name_and_number(name: str) -> tuple[str, str]:
    """Where a name must be cut, the first part is what gives way."""
    stem = split_number(name)[0]
    return stem, name[len(stem) :]
