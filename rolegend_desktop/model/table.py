"""The whole state of a campaign at one moment."""

from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.vocabulary import CreatureId


class Combat(Record, frozen=True):
    round: int
    turn: CreatureId
    order: tuple[CreatureId, ...]  # Every creature at the table.
    opening: bool = False  # Nothing has happened yet, so late initiative can still go first.


class Squad(Record, frozen=True):
    creature: Creature
    count: int = 1


class Encounter(Record, frozen=True):
    name: str
    squads: tuple[Squad, ...] = ()
    notes: str = ""


class SavedRoll(Record, frozen=True):
    name: str
    notation: str


class Table(Record, frozen=True):
    """Never changed in place. A creature that an action leaves alone stays the same object."""

    name: str = "New campaign"
    options: Options = Options()
    creatures: dict[CreatureId, Creature] = {}  # In the DM's order.
    combat: Combat | None = None
    clock: int = 0  # Seconds of game time since the campaign began.
    next_id: int = 1
    encounters: tuple[Encounter, ...] = ()
    saved_rolls: tuple[SavedRoll, ...] = ()
    numbers_gone: dict[str, int] = {}  # By group, the highest that players saw leave this fight.

    @property
    def order(self) -> tuple[CreatureId, ...]:
        """Initiative order in a fight, the DM's order otherwise."""
        return self.combat.order if self.combat else tuple(self.creatures)

    @property
    def acting(self) -> Creature | None:
        return self.creatures[self.combat.turn] if self.combat else None

    @property
    def on_deck(self) -> Creature | None:
        """Whose turn comes next."""
        if self.combat is None:
            return None
        order, place = self.order, self.order.index(self.combat.turn)
        waiting = (self.creatures[who] for who in order[place + 1 :] + order[:place])
        return next((creature for creature in waiting if not creature.dead), None)

    @property
    def party(self) -> list[Creature]:
        return [creature for creature in self.creatures.values() if creature.in_party]
