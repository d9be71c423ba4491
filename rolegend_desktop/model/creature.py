"""A creature at the table."""

import re
from typing import Literal

from rolegend_desktop.model import definitions
from rolegend_desktop.model.abilities import REACTION, Attack, Counter, Defence, Regeneration
from rolegend_desktop.model.effects import Due, Effect
from rolegend_desktop.model.folding import fold
from rolegend_desktop.model.hero import Derived, Homebrew
from rolegend_desktop.model.modifiers import Grant, Sized
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.vocabulary import (
    SIZES,
    Ability,
    Condition,
    CreatureId,
    Feature,
    Kind,
    Size,
    Status,
)

Pronouns = Literal["they", "she", "he", "it"]

_NUMBERED = re.compile(r" \d{1,6}$")
_DEAD, _DOWN = Status.DEAD, (Status.DYING, Status.STABLE)  # An enum's members are slow to reach.
INCAPACITATING = frozenset({"incapacitated", "paralyzed", "petrified", "stunned", "unconscious"})


class Form(Record, frozen=True):
    """What it takes to change back. Meanwhile the creature's own fields are the form's."""

    during: str  # The effect that holds it.
    true: "Creature"
    own_hit_points: bool = True


class Creature(Record, frozen=True, dict=True, gc=True):  # The dict keeps its profile.
    name: str
    max_hp: int  # Before Exhaustion; `keystone.maximum` gives the one in force.
    hp: int
    id: CreatureId = ""  # Given by Keystone when it joins.
    kind: Kind = "character"
    temp_hp: int = 0
    ac: int = 10  # Before effects; see `keystone.armour_class`.
    death_saves: bool = True
    resistances: tuple[Defence, ...] = ()
    vulnerabilities: tuple[Defence, ...] = ()
    immunities: tuple[Defence, ...] = ()
    condition_immunities: tuple[Condition | Literal["exhaustion"], ...] = ()
    damage_reduction: int = 0
    scores: dict[Ability, int] = {}
    saves: dict[Ability, int] = {}
    initiative_bonus: int = 0
    medicine_bonus: int = 0
    healers_kit_uses: int = 0
    passive_perception: int = 10
    features: tuple[Feature, ...] = ()
    regeneration: Regeneration | None = None
    attacks: tuple[Attack, ...] = ()
    counters: tuple[Counter, ...] = (REACTION,)
    block: StatBlock | None = None
    abilities: tuple[definitions.Ability, ...] = ()
    skills: dict[str, int] = {}  # Whole bonuses, by lower-case name.
    size: Size = "medium"
    type: str = "humanoid"  # In lower case, with any tags: "fiend (demon)".
    species: str = ""
    casting: definitions.Casting | None = None  # With this, it can cast any spell by a slot.
    attacks_per_action: int = 1

    # `content.heroes.sheet.worked_out` fills in what follows from these.
    classes: dict[str, int] = {}  # Levels by lower-case name. The first class gives the saves.
    has: tuple[str, ...] = ()  # From the SRD: subclass, species, feats, weapons, potions, spells...
    masteries: tuple[str, ...] = ()  # The weapons whose mastery it uses.
    homebrew: tuple[Homebrew, ...] = ()
    derived: Derived | None = None
    rolls_own: bool = False  # Its player rolls real dice.

    player: str = ""
    character_class: str = ""  # "Dwarf fighter"
    level: int = 0  # 0: not given.
    xp: int = 0
    pronouns: Pronouns = "they"
    notes: str = ""
    picture: str = ""  # A key of `Table.pictures`.
    ally: bool = False  # A monster that stays with the party when a fight ends.
    hidden: bool = False
    alias: str = ""  # The name that players see, if another.
    seen: bool = False  # A foe that players have met, whether or not it has hidden since.
    provisional: bool = False  # The app gave its number, which players have yet to see.

    status: Status = Status.UP
    successes: int = 0
    failures: int = 0
    died_of: Rule | None = None  # While it is dead.
    wakes_in: int | None = None  # Seconds, while stable or knocked out.
    effects: tuple[Effect, ...] = ()
    exhaustion: int = 0
    concentrating: str | None = None
    concentrating_until: int | None = None  # On the table's clock.
    concentrating_secretly: bool = False
    due: tuple[Due, ...] = ()
    spent: tuple[str, ...] = ()  # What works once between long rests: "relentless_endurance".
    used_this_round: tuple[str, ...] = ()  # Abilities that wait for its next turn.
    drained: int = 0  # Off its hit point maximum.
    temp_hp_during: str = ""  # The effect that takes them with it.
    form: Form | None = None
    in_lair: bool = False
    initiative: int | None = None
    falls: int = 0  # Times at 0 hit points in this fight.

    @property
    def dead(self) -> bool:
        return self.status is _DEAD

    @property
    def down(self) -> bool:
        """Alive at 0 hit points."""
        return self.status in _DOWN

    @property
    def knocked_out(self) -> bool:
        """Unconscious at 1 hit point, as a 2024 knock-out leaves it."""
        return self.status is Status.UP and self.wakes_in is not None

    @property
    def wakes_in_minutes(self) -> int | None:
        return None if self.wakes_in is None else -(-self.wakes_in // 60)

    @property
    def conditions(self) -> frozenset[str]:
        """Those imposed, not those they imply."""
        names = {name for effect in self.effects for name in effect.conditions}
        for ability in self.abilities:
            if ability.always:
                names.update(ability.always.conditions)
        if self.down or self.knocked_out:
            names.add("unconscious")
        return frozenset(names)

    @property
    def incapacitated(self) -> bool:
        if not self.effects:
            return self.wakes_in is not None or self.down
        return not INCAPACITATING.isdisjoint(self.conditions)

    @property
    def proficiency(self) -> int | None:
        return 2 + (self.level - 1) // 4 if self.level else None

    @property
    def in_party(self) -> bool:
        return self.kind == "character" or self.ally

    @property
    def group(self) -> str:
        """The name without its number: "Goblin" for Goblin 2."""
        return split_number(self.name)[0]

    @property
    def size_now(self) -> Size:
        """As its effects have changed it."""
        if not self.effects:
            return self.size
        modifiers = [m for e in self.effects for m in e.rules.modifiers]
        forms = [self.size] + [m.size for m in modifiers if type(m) is Sized]
        granted = {m.quality for m in modifiers if type(m) is Grant}
        place = SIZES.index(forms[-1]) + ("larger" in granted) - ("smaller" in granted)
        return SIZES[max(0, min(place, len(SIZES) - 1))]

    def counter(self, name: str) -> Counter | None:
        for counter in self.counters:
            if counter.name == name:
                return counter
        key = fold(name)
        return next((c for c in self.counters if fold(c.name) == key), None)


def split_number(name: str) -> tuple[str, int | None]:
    found = _NUMBERED.search(name)
    return (name[: found.start()], int(found[0])) if found else (name, None)


def new_creature(name: str, max_hp: int, kind: Kind = "character", ac: int = 10) -> Creature:
    """Unhurt, with what is usual for its kind."""
    character = kind == "character"
    return Creature(
        name,
        max_hp,
        max_hp,
        kind=kind,
        ac=ac,
        death_saves=character,
        pronouns="they" if character else "it",
    )
