"""The whole state of a campaign at one moment."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import Due
from rolegend_desktop.model.offers import Offer, Response
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.rolls import Die
from rolegend_desktop.model.treasure import Coin
from rolegend_desktop.model.vocabulary import ROUND_SECONDS, CreatureId, DamageType


class Wound(Record, frozen=True):
    creature: CreatureId
    by: CreatureId | None
    type: DamageType | None
    amount: int


class Combat(Record, frozen=True):
    round: int
    turn: CreatureId
    order: tuple[CreatureId, ...]  # Every creature at the table.
    opening: bool = False  # Nothing has happened yet, so late initiative can still go first.
    used: tuple[tuple[CreatureId, str], ...] = ()  # What works once a turn, and has in this one.
    wounds: tuple[Wound, ...] = ()  # This turn's, for those with a trait that counts them.


class Squad(Record, frozen=True):
    creature: Creature
    count: int = 1
    arrives: int = 1  # The round. Until then it is not at the table at all.
    roll_hp: bool = False  # When it arrives as a wave.


class Encounter(Record, frozen=True):
    name: str
    squads: tuple[Squad, ...] = ()
    notes: str = ""
    lair: bool = False  # Its monsters are in their lair.


class Note(Record, frozen=True):
    text: str
    creature: CreatureId | None = None
    about: str = ""  # That creature's name at the time, or an encounter's; empty for the campaign.
    secret: bool = True
    clock: int = 0


class SavedRoll(Record, frozen=True):
    name: str
    notation: str


class Replay(Record, frozen=True):
    """What it takes to play the last action again with a response, and the same dice."""

    command: str  # As JSON.
    before: "Table"  # With only the creatures that it changed, less their unchanging parts.
    joined: tuple[CreatureId, ...]
    rolls: tuple[tuple[tuple[str, ...], tuple[Die, ...]], ...]  # Each with its key.
    responses: tuple[Response, ...] = ()
    secret: bool = False


class Table(Record, frozen=True):
    """Never changed in place. A creature that an action leaves alone stays the same object."""

    name: str = "New campaign"
    options: Options = Options()
    creatures: dict[CreatureId, Creature] = {}  # In the DM's order.
    combat: Combat | None = None
    clock: int = 0  # Seconds of game time since the campaign began.
    next_id: int = 1
    encounters: tuple[Encounter, ...] = ()
    played: tuple[str, ...] = ()  # The names of those that have come to the table since saving.
    saved_rolls: tuple[SavedRoll, ...] = ()
    notes: dict[int, Note] = {}  # By number, oldest first.
    purse: dict[Coin, int] = {}
    loot: dict[str, int] = {}
    earned: dict[CreatureId, int] = {}  # XP for defeated foes, and 0 once it is awarded.
    waves: tuple[Squad, ...] = ()
    pictures: dict[str, bytes] = {}  # Portraits, each once, however many creatures share it.
    waiting: tuple[CreatureId, ...] = ()  # Whose each due roll is, oldest first.
    offers: tuple[Offer, ...] = ()  # Oldest first.
    replay: Replay | None = None  # While the last action could take a response.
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

    @property
    def heroes(self) -> list[Creature]:
        """Those who share XP and coins: the living characters."""
        return [c for c in self.creatures.values() if c.kind == "character" and not c.dead]

    def rounds_until(self, time: int) -> int:
        return (time - self.clock) // ROUND_SECONDS

    def picture_of(self, creature: Creature) -> bytes:
        return self.pictures.get(creature.picture, b"")

    @property
    def foes_left(self) -> Iterator[Creature]:
        return (each for each in self.creatures.values() if not (each.dead or each.in_party))

    @property
    def lull(self) -> bool:
        """The fight is still on, and its foes are all dead or knocked out."""
        if self.combat is None or any(foe.wakes_in is None for foe in self.foes_left):
            return False
        return any(not each.in_party for each in self.creatures.values())

    @property
    def won(self) -> bool:
        """Its foes are all dead, and no wave is to come."""
        return self.lull and not (self.waves or any(self.foes_left))


def longest_waiting(
    waiting: Sequence[CreatureId],
    creatures: Mapping[CreatureId, Creature],
    wanted: Callable[[Due], bool] = lambda _: True,
) -> CreatureId | None:
    """Who owes the oldest roll of the kind wanted."""
    places: Counter[CreatureId] = Counter()
    for who in waiting:
        owed = creatures[who].due if who in creatures else ()
        if places[who] < len(owed) and wanted(owed[places[who]]):
            return who
        places[who] += 1
    return next((c.id for c in creatures.values() if any(map(wanted, c.due))), None)
