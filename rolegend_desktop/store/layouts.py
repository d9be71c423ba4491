"""How a state is cut into records, so that an action journals only what it changed."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.definitions import Ability
from rolegend_desktop.model.hero import Derived, Homebrew
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.table import Encounter, Note, Squad, Table
from rolegend_desktop.store.schema import FileKind

State = TypeVar("State")
Key = TypeVar("Key")
Value = TypeVar("Value")

Changes = Mapping[str, str | None]  # JSON by key; None for a record that is gone.
Monsters = dict[str, StatBlock]
# Monsters by name, and heroes' homebrew by name after this mark, which no monster's name has.
Shelved = dict[str, StatBlock | Homebrew]
FOR_HEROES = "\t"


class Layout(Protocol[State]):
    kind: FileKind
    empty: State

    def whole(self, state: State) -> Changes: ...

    def changes(self, before: State, after: State) -> Changes: ...

    def apply(self, state: State, changes: Changes) -> State: ...


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class _Definitions(Record, frozen=True):
    """A creature's abilities, and what they were worked out from."""

    abilities: tuple[Ability, ...] = ()
    derived: Derived | None = None
    homebrew: tuple[Homebrew, ...] = ()


_NO_DEFINITIONS = _Definitions()


def _definitions(creature: Creature | None) -> _Definitions:
    if creature is None:
        return _NO_DEFINITIONS
    return _Definitions(creature.abilities, creature.derived, creature.homebrew)


class TableLayout:
    """What is large and seldom changes (stat blocks, abilities, encounters) has its own record."""

    kind = FileKind(int.from_bytes(b"RlgC"), "campaign", logs_json=True)
    empty = Table()

    def whole(self, state: Table) -> Changes:
        return {**_encoded(_summary(state)), **self.changes(self.empty, state)}

    def changes(self, before: Table, after: Table) -> Changes:
        found = {key: new for key, _, new in _differences(_summary(before), _summary(after))}
        for key, old, new in _differences(before.creatures, after.creatures):
            found[f"creature/{key}"] = new and replace(new, block=None, **asdict(_NO_DEFINITIONS))
            if _definitions(old) != (defined := _definitions(new)):
                found[f"abilities/{key}"] = None if defined == _NO_DEFINITIONS else defined
            if (old and old.block) != (block := new and new.block):
                found[f"block/{key}"] = block
        encounters = dict(enumerate(before.encounters)), dict(enumerate(after.encounters))
        found.update((f"encounter/{index}", new) for index, _, new in _differences(*encounters))
        found.update((f"note/{n}", new) for n, _, new in _differences(before.notes, after.notes))
        pictures = _differences(before.pictures, after.pictures)
        found.update((f"picture/{key}", new) for key, _, new in pictures)
        return _encoded(found)

    def apply(self, state: Table, changes: Changes) -> Table:
        creatures = dict(state.creatures)
        encounters = dict(enumerate(state.encounters))
        notes, waves, loot = state.notes, state.waves, state.loot
        if written := {int(k[5:]): text for k, text in changes.items() if k.startswith("note/")}:
            fresh = {n: msgspec.json.decode(text, type=Note) for n, text in written.items() if text}
            notes = dict(
                sorted(({n: x for n, x in notes.items() if n not in written} | fresh).items())
            )
        if "waves" in changes:
            waves = msgspec.json.decode(changes["waves"] or "[]", type=tuple[Squad, ...])
        if "loot" in changes:
            loot = msgspec.json.decode(changes["loot"] or "{}", type=dict[str, int])
        pictures = dict(state.pictures)
        # Forty goblins share one stat block in memory.
        read_block = cache(partial(msgspec.json.decode, type=StatBlock | None))
        read_definitions = cache(partial(msgspec.json.decode, type=_Definitions))
        for key, text in changes.items():
            group, _, name = key.partition("/")
            if group == "creature" and text is None:
                del creatures[name]
            elif group == "creature" and text:
                block = creatures[name].block if name in creatures else None
                if f"block/{name}" in changes:
                    block = read_block(changes[f"block/{name}"] or "null")
                defined = _definitions(creatures.get(name))
                if f"abilities/{name}" in changes:
                    defined = read_definitions(changes[f"abilities/{name}"] or "{}")
                creature = msgspec.json.decode(text, type=Creature)
                creatures[name] = replace(creature, block=block, **asdict(defined))
            elif group == "encounter" and text is None:
                del encounters[int(name)]
            elif group == "encounter" and text:
                encounters[int(name)] = msgspec.json.decode(text, type=Encounter)
            elif group == "picture" and text is None:
                del pictures[name]
            elif group == "picture" and text:
                pictures[name] = msgspec.json.decode(text, type=bytes)
        order = state.combat.order if state.combat else ()
        if text := changes.get("turn_order"):
            order = msgspec.json.decode(text, type=tuple[str, ...])
        if text := changes.get("roster"):
            creatures = {key: creatures[key] for key in msgspec.json.decode(text, type=list[str])}
        if text := changes.get("table"):
            state = msgspec.json.decode(text, type=Table)
        return replace(
            state,
            creatures=creatures,
            notes=notes,
            waves=waves,
            loot=loot,
            pictures=pictures,
            combat=state.combat and replace(state.combat, order=order),
            encounters=tuple(encounters[index] for index in range(len(encounters))),
        )


class LibraryLayout:
    kind = FileKind(int.from_bytes(b"RlgL"), "homebrew library", logs_json=False)
    empty: Shelved = {}

    def whole(self, state: Shelved) -> Changes:
        return self.changes(self.empty, state)

    def changes(self, before: Shelved, after: Shelved) -> Changes:
        return _encoded({name: new for name, _, new in _differences(before, after)})

    def apply(self, state: Shelved, changes: Changes) -> Shelved:
        monsters = dict(state)
        for name, text in changes.items():
            if text is None:
                del monsters[name]
            elif name.startswith(FOR_HEROES):
                monsters[name] = msgspec.json.decode(text, type=Homebrew)
            else:
                monsters[name] = msgspec.json.decode(text, type=StatBlock)
        return monsters


CAMPAIGN: Layout[Table] = TableLayout()
LIBRARY: Layout[Shelved] = LibraryLayout()


def layout_of(kind: FileKind) -> Layout[Any]:
    return CAMPAIGN if kind == CAMPAIGN.kind else LIBRARY


def _summary(table: Table) -> dict[str, object]:
    combat = table.combat
    return {
        "table": replace(
            table,
            creatures={},
            combat=combat and replace(combat, order=()),
            encounters=(),
            notes={},
            waves=(),
            loot={},
            pictures={},
        ),
        **({"waves": table.waves} if table.waves else {}),
        **({"loot": table.loot} if table.loot else {}),
        "roster": tuple(table.creatures),
        "turn_order": combat.order if combat else (),
    }


def _differences(
    before: Mapping[Key, Value], after: Mapping[Key, Value]
) -> Iterator[tuple[Key, Value | None, Value | None]]:
    """Identity settles nearly every case, since what an action leaves alone is not copied."""
    for key, new in after.items():
        old = before.get(key)
        if old is not new and old != new:
            yield key, old, new
    for key in before.keys() - after.keys():
        yield key, before[key], None


def _encoded(records: Mapping[str, object]) -> Changes:
    return {key: None if value is None else to_json(value) for key, value in records.items()}
