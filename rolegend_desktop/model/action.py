"""The result of a command: as Keystone returns it, and as the journal keeps it."""

from rolegend_desktop.model.commands import AnyCommand
from rolegend_desktop.model.creature import Creature, Pronouns
from rolegend_desktop.model.events import AnyEvent
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId, Kind, Status


class Portrait(Record, frozen=True):
    """Who a creature was at the time, so that history outlives a rename or a removal."""

    name: str
    kind: Kind = "character"
    pronouns: Pronouns = "they"
    type: str = ""  # From its stat block: "Undead".
    hidden: bool = False
    alias: str = ""
    species: str = ""  # The name of its stat block.
    status: Status = Status.UP  # This and the next are as the action left it.
    incapacitated: bool = False
    ally: bool = False
    fate_secret: bool = False  # In what players are shown: down, whether dying or stable.

    @property
    def in_party(self) -> bool:
        return self.kind == "character" or self.ally

    @staticmethod
    def of(creature: Creature) -> "Portrait":
        return Portrait(
            creature.name,
            creature.kind,
            creature.pronouns,
            creature.block.type if creature.block else "",
            creature.hidden,
            creature.alias,
            creature.block.name if creature.block else "",
            creature.status,
            creature.incapacitated,
            creature.ally,
        )


Cast = dict[CreatureId, Portrait]


class Outcome(Record, frozen=True):
    table: Table
    events: tuple[AnyEvent, ...]
    cast: Cast  # Everyone whom the events mention.
    facts: tuple[str, ...] = ()  # The facts of the map that it turned on, true or not.
    numbered: tuple[int, ...] = ()  # Where in `events` each roll of a `UseAbility` begins.


class Shown(Record, frozen=True):
    """As much of an action as players were shown. A figure that is kept from them is 0."""

    events: tuple[AnyEvent, ...] = ()
    cast: Cast = {}
    line: str = ""


class Action(Record, frozen=True):
    number: int  # Its place in the journal, from 1.
    label: str  # For Undo and Redo: "Ogre hits Cael".
    command: AnyCommand
    faces: tuple[int, ...]
    events: tuple[AnyEvent, ...]
    cast: Cast
    secret: bool = False  # Kept from the player screen.
    narration: str = ""  # ROWAN's line, or the DM's edit of it.
    colour: str = ""  # A language model's line, for the DM alone.
    shown: Shown | None = None  # None if it was played before such a record was kept.
    at: int = 0  # When it was played, in seconds since 1970. Format 1 kept no time.
