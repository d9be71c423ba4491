"""The questions that a definition can ask. Wherever a tuple of them stands, all must hold.

Three creatures can be meant:

- "self": who uses the ability; in an effect, who bears it.
- "source": who caused the effect; in an ability or a trait, the same as "self".
- "target": whom the step is about. In a modifier or a trigger it is the other party of the moment
  (whom the bearer attacks, or who attacks, hurts or forces a save on it), or else the bearer.
"""

from typing import Literal

from rolegend_desktop.model.record import Record
from rolegend_desktop.model.vocabulary import Ability, DamageType, Size

Who = Literal["self", "source", "target"]
State = Literal[
    "bloodied", "hurt", "down", "dead", "incapacitated", "concentrating",
    "ally", "self", "source", "acting", "immobile", "with_temp_hp", "transformed",
    "newly_bloodied",  # By the damage that set this off.
]  # fmt: skip

# Facts of the map with a short name. Any other words make a toggle with those words on it.
FACTS = {
    "ally_near": "Ally near",
    "moved": "Had a run-up",
    "sunlight": "In sunlight",
    "underwater": "Underwater",
    "bright_light": "In bright light",
    "dim_light": "In dim light or darkness",
    "two_hands": "In two hands",
    "surprised": "Target is surprised",
    "ritual": "As a ritual",
    "in_aura": "Inside an ally’s aura",
}


class Question(Record, frozen=True, tag_field="if"):
    pass


class Fact(Question, frozen=True, tag="fact"):
    """What only the table can see. It is false unless the DM says so."""

    name: str


class Tagged(Question, frozen=True, tag="tagged"):
    """What is happening carries any of these words, all in lower case.

    Always: the ability's name and its `tags`, "first_round", and in a lair "lair".
    An attack: "attack"; "melee" or "ranged"; "weapon" or "spell"; "near" (within 5 ft); once
    rolled, "advantage" or "disadvantage", "hit" or "miss", and "critical".
    A save or a check: the ability ("dex"), the skill, "magical", "concentration", "death_save",
    "initiative", "escape", and each condition that a failure would bring or leave.
    Damage: each of its types, "massive", and the words of whatever dealt it.
    """

    words: tuple[str, ...]


class Has(Question, frozen=True, tag="has"):
    """It has any of these conditions or effects."""

    names: tuple[str, ...]
    who: Who = "target"
    by: Who | None = None  # Only those that this creature caused.


class Holding(Question, frozen=True, tag="holding"):
    """At least this many creatures have one of these effects from "self"."""

    names: tuple[str, ...]
    at_least: int = 1


class Is(Question, frozen=True, tag="is"):
    """`down` is at 0 hit points; `ally` is on the side of "self"; `acting` has the turn."""

    state: State
    who: Who = "target"


class OfType(Question, frozen=True, tag="type"):
    """Its type, a tag of its type or its species is any of these, in lower case."""

    types: tuple[str, ...]
    who: Who = "target"


class OfSize(Question, frozen=True, tag="size"):
    at_most: Size = "gargantuan"
    at_least: Size = "tiny"
    who: Who = "target"


class HitPoints(Question, frozen=True, tag="hit_points"):
    at_most: int
    who: Who = "target"


class Took(Question, frozen=True, tag="took"):
    """The target has just taken this much from the ability, or from the hit that set this off.

    At "wounded_turn_ends" it is all that the bearer took during that turn.
    """

    at_least: int = 1
    types: tuple[DamageType, ...] = ()  # Only these count.
    from_held: str = ""  # Only damage from those who have this effect from the bearer.


class Dropped(Question, frozen=True, tag="dropped"):
    """This ability's damage has brought the target to 0 hit points."""


class FailedBy(Question, frozen=True, tag="failed_by"):
    at_least: int


class Immune(Question, frozen=True, tag="immune"):
    """To any of these conditions or types of damage."""

    names: tuple[str, ...]
    who: Who = "target"


class Senses(Question, frozen=True, tag="senses"):
    """Its stat block lists any of these, or an effect grants it."""

    names: tuple[str, ...]
    who: Who = "target"


class Score(Question, frozen=True, tag="score"):
    """It is false of a sheet that doesn't give that score."""

    ability: Ability
    at_most: int = 30
    at_least: int = 0
    who: Who = "target"


class Counted(Question, frozen=True, tag="counted"):
    """The tally of its effect of this name."""

    name: str
    at_least: int
    who: Who = "self"


class Challenge(Question, frozen=True, tag="challenge"):
    """It has a Challenge Rating, and that is at most this: "1/2"."""

    at_most: str
    who: Who = "target"


class Spent(Question, frozen=True, tag="spent"):
    """Of this counter "self" has used so many, or with no number all."""

    counter: str
    at_least: int | None = None


class Left(Question, frozen=True, tag="left"):
    """Of this counter "self" has so many left."""

    counter: str
    at_least: int = 1


class Not(Question, frozen=True, tag="not"):
    """None of them holds."""

    any_of: "When"


class AnyOf(Question, frozen=True, tag="any"):
    any_of: "When"


class AllOf(Question, frozen=True, tag="all"):
    all_of: "When"


Predicate = (
    Fact | Tagged | Has | Holding | Is | OfType | OfSize | HitPoints | Took | Dropped | FailedBy
    | Immune | Senses | Score | Counted | Challenge | Spent | Left | Not | AnyOf | AllOf
)  # fmt: skip
When = tuple[Predicate, ...]

# A stat block doesn't say which score an attack uses: a melee weapon's is Strength.
BY_STRENGTH = AnyOf(
    (Tagged(("str",)), AllOf((Tagged(("melee",)), Not((Tagged(("dex", "spell")),)))))
)
