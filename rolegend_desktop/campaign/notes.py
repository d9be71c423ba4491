"""Every note: those kept one by one, and those written on a sheet or in an encounter."""

from collections.abc import Iterator
from typing import NamedTuple

from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.folding import fold
from rolegend_desktop.model.table import Encounter, Note, Table


class Listed(NamedTuple):
    note: Note
    number: int | None = None  # None if it is part of a sheet or an encounter.


def search(table: Table, text: str = "") -> list[Listed]:
    """Newest first, and then those of encounters and sheets."""
    words = fold(text).split()
    return [
        each
        for each in _every(table)
        if all(word in fold(f"{each.note.about} {each.note.text}") for word in words)
    ]


def _every(table: Table) -> Iterator[Listed]:
    for number, note in sorted(table.notes.items(), reverse=True):
        if (now := table.creatures.get(note.creature or "")) and now.name != note.about:
            note = Note(note.text, note.creature, now.name, note.secret, note.clock)
        yield Listed(note, number)
    yield from (Listed(Note(e.notes, None, e.name)) for e in table.encounters if e.notes.strip())
    creatures = table.creatures.values()
    yield from (Listed(Note(c.notes, c.id, c.name)) for c in creatures if c.notes.strip())


def on_creature(table: Table, creature: Creature) -> str:
    kept = (note.text for note in table.notes.values() if note.creature == creature.id)
    return "\n".join(filter(None, (creature.notes, *kept)))


def on_encounter(table: Table, encounter: Encounter) -> str:
    kept = (n.text for n in table.notes.values() if n.about == encounter.name and not n.creature)
    return "\n".join(filter(None, (encounter.notes, *kept)))
