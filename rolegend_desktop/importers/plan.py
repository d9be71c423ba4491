"""From what was read and what the DM chose, to one change of the campaign and the library."""

from collections import Counter as Tally
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeVar
from uuid import uuid4

from msgspec.structs import replace

from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.importers.characters import IMPORTED_LINE
from rolegend_desktop.importers.findings import Found, counted
from rolegend_desktop.importers.values import listed
from rolegend_desktop.keystone import maximum
from rolegend_desktop.model.abilities import Attack, Counter
from rolegend_desktop.model.commands import (
    AddCreatures,
    AnyCommand,
    Batch,
    EditCreature,
    KeepEncounter,
    SetPicture,
)
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.table import Encounter, Table
from rolegend_desktop.model.vocabulary import MAX_NAME_LENGTH

Fate = Literal["add", "update", "keep_both", "leave_out"]
_Named = TypeVar("_Named", bound=Attack | Counter)
_Kept = TypeVar("_Kept", StatBlock, Encounter)


class Choice(NamedTuple):
    found: Found
    wanted: bool = True
    update: bool = True  # If its name is there already. Otherwise both are kept.


class Step(NamedTuple):
    found: Found
    fate: Fate
    clashes: bool = False  # With something that it could update.
    why_not: str = ""


class Plan(NamedTuple):
    batch: Batch
    blocks: tuple[StatBlock, ...]


def steps_for(choices: Iterable[Choice], table: Table, homebrew: Iterable[str]) -> list[Step]:
    """What becomes of each. Only the first of a name in one import can update."""
    there = {
        *(("character", creature.name.casefold()) for creature in table.party),
        *(("monster", name.casefold()) for name in homebrew),
        *(("encounter", encounter.name.casefold()) for encounter in table.encounters),
    }
    seen = set()
    steps = []
    for found, wanted, update in choices:
        key = found.kind, found.item.name.casefold()
        clashes = key in there and key not in seen
        fate: Fate = "keep_both" if key in there or key in seen else "add"
        if clashes and update:
            fate = "update"
        why_not = found.fault
        # A character who is updated can keep the maximum that they have.
        if found.lacks_hp and (fate != "update" or found.kind == "monster"):
            why_not = why_not or "No hit point maximum could be read."
        if why_not or not wanted:
            fate = "leave_out"
        else:
            seen.add(key)
        steps.append(Step(found, fate, clashes, why_not))
    return steps


def summary(steps: Iterable[Step]) -> str:
    """ "4 characters, 1 encounter"."""
    kinds = [step.found.kind for step in steps if step.fate != "leave_out"]
    nouns = ("character", "monster", "encounter")
    return listed(counted(kinds.count(noun), noun) for noun in nouns if noun in kinds)


def plan_for(
    steps: list[Step], table: Table, homebrew: Iterable[str], monsters_join: bool = False
) -> Plan:
    if not (what := summary(steps)):
        raise Refused("There is nothing to import.")
    monster_names = _Names(homebrew, steps)
    encounter_names = _Names((encounter.name for encounter in table.encounters), steps)
    commands: list[AnyCommand] = []
    joining: list[Creature] = []
    blocks: list[StatBlock] = []
    pictures: dict[str, bytes] = {}
    for step in steps:
        item = step.found.item
        if step.fate == "leave_out":
            continue
        pictures |= step.found.pictures
        if isinstance(item, StatBlock):
            blocks.append(monster_names.apart(item) if step.fate == "keep_both" else item)
        elif isinstance(item, Encounter):
            item = encounter_names.apart(item) if step.fate == "keep_both" else item
            commands.append(KeepEncounter(item.name, item))
        elif step.fate == "update":
            commands.append(EditCreature(updated(item, step.found.stated, table)))
        else:
            joining.append(item)  # Keystone numbers a name that is taken.
    if monsters_join:
        joining += map(creature_from, blocks)
    if joining:
        commands.append(AddCreatures(tuple(joining)))
    commands += (
        SetPicture((), k, image) for k, image in pictures.items() if k not in table.pictures
    )
    token = uuid4().hex if blocks else ""
    return Plan(Batch(f"Import {what}", tuple(commands), token), tuple(blocks))


def updated(new: Creature, stated: frozenset[str], table: Table) -> Creature:
    """Their namesake with the file's sheet, keeping wounds, spent uses and the DM's additions."""
    old = next(each for each in table.party if each.name.casefold() == new.name.casefold())
    sheet = replace(old, **{field: getattr(new, field) for field in stated - {"hp", "temp_hp"}})
    spent = {counter.name.casefold(): counter.used for counter in old.counters}
    counters = (
        replace(counter, used=min(spent.get(counter.name.casefold(), 0), counter.maximum))
        for counter in sheet.counters
    )
    derived = sheet.derived
    if new.derived and "derived" not in stated:
        derived = replace(old.derived or new.derived, stated=new.derived.stated)
    hp = old.hp
    if hp and not old.knocked_out:
        hp = max(1, hp + maximum(sheet, table.options) - maximum(old, table.options))
    return replace(
        sheet,
        hp=hp,
        scores=old.scores | sheet.scores,
        saves=old.saves | sheet.saves,
        features=tuple(dict.fromkeys((*old.features, *sheet.features))),
        attacks=_overlaid(old.attacks, sheet.attacks),
        counters=_overlaid(old.counters, counters),
        has=tuple((Tally(old.has) | Tally(sheet.has)).elements()),
        homebrew=tuple({each.name: each for each in (*old.homebrew, *sheet.homebrew)}.values()),
        derived=derived,
        notes=old.notes if sheet.notes in old.notes else _both(old.notes, sheet.notes),
    )


def _both(old: str, new: str) -> str:
    if IMPORTED_LINE.search(new):  # The last import's lists are out of date.
        old = IMPORTED_LINE.sub("", old).strip()
    if old in new:
        return new
    return listed([old, *(line for line in new.split("\n") if line not in old.split("\n"))], "\n")


def _overlaid(old: Iterable[_Named], new: Iterable[_Named]) -> tuple[_Named, ...]:
    return tuple({each.name.casefold(): each for each in (*old, *new)}.values())


class _Names:
    def __init__(self, there: Iterable[str], steps: list[Step]) -> None:
        arriving = (step.found.item.name for step in steps)
        self._taken = {name.casefold() for name in (*there, *arriving)}
        self._numbers: dict[str, int] = {}

    def apart(self, item: _Kept) -> _Kept:
        """As "Goblin (2)": a bare number would read as the second Goblin at the table."""
        name = item.name
        while name.casefold() in self._taken:
            number = self._numbers[item.name] = self._numbers.get(item.name, 1) + 1
            name = f"{item.name[: MAX_NAME_LENGTH - 10]} ({number})"
        self._taken.add(name.casefold())
        return replace(item, name=name)


def corrected(found: Found, field: Literal["max_hp", "ac"], value: int) -> Found:
    """With a figure that the DM typed in the preview."""
    item = found.item
    if isinstance(item, Encounter):
        return found
    changes: dict[str, int] = {field: value}
    if isinstance(item, Creature) and field == "max_hp":
        # A wounded character's hit points stay as read. Keystone fits them to the maximum.
        unhurt = item.hp == item.max_hp and "hp" not in found.stated
        changes["hp"] = value if unhurt else item.hp
    return found._replace(item=replace(item, **changes), stated=found.stated | {field})
