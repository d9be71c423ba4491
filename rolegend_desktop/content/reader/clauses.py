"""What a sentence says, before it is known where in the ability that belongs."""

from dataclasses import dataclass
from typing import Literal

from rolegend_desktop.content.reader.words import Party
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.vocabulary import Ability, Condition, Size

# A `host` is the word by which a sentence means an earlier effect: "poisoned", "cursed".
LATEST = "effect"
COINED = "COINED"  # A state that the text makes up.
IMMUNE = "Immune to "  # With the ability's name, the effect of having resisted it.


@dataclass(frozen=True, slots=True)
class Span:
    """How long something lasts, and all that ends it."""

    rounds: int | None = None
    until: d.Turn | None = None
    ends_on: tuple[d.Moment, ...] = ()
    triggers: tuple[d.Trigger, ...] = ()
    way_out: d.WayOut | None = None
    notes: tuple[str, ...] = ()  # Ends that only the DM can see.
    concentration: bool = False
    host: str = ""
    die: int = 0  # "1d4 minutes": `rounds` is for each of its pips.
    renewed: bool = False  # It ends when the ability is used again.

    def __or__(self, other: "Span") -> "Span":
        return Span(
            other.rounds or self.rounds,
            other.until or self.until,
            tuple(dict.fromkeys(self.ends_on + other.ends_on)),
            self.triggers + other.triggers,
            other.way_out or self.way_out,
            self.notes + other.notes,
            self.concentration or other.concentration,
            other.host or self.host,
            other.die or self.die,
            self.renewed or other.renewed,
        )


@dataclass(frozen=True, slots=True)
class Time:
    """A later moment: each time that it comes or, with `next`, once."""

    moment: d.Moment | None
    next: d.Turn | None = None
    when: p.When = ()
    by_hand: bool = False  # It comes, or also comes, at times that only the DM can see.


@dataclass(frozen=True, slots=True)
class Aim:
    """Whom the ability is for."""

    limits: p.When = ()  # Others escape it.
    needs: p.When = ()  # Others are refused.
    area: bool = False
    passing: bool = False  # Only mentioned: "moves toward an enemy".
    placed: bool = True  # Unless it says where they are, it may be about the same targets.


@dataclass(frozen=True, slots=True)
class Do:
    steps: d.Steps


@dataclass(frozen=True, slots=True)
class State:
    """Something that lasts. With no name, it is called after its condition or the ability."""

    condition: Condition | None = None
    modifiers: tuple[m.Modifier, ...] = ()
    note: str = ""
    name: str = ""
    known_as: tuple[str, ...] = ()
    triggers: tuple[d.Trigger, ...] = ()
    span: Span = Span()  # What it brings itself: "(escape DC 13)".


@dataclass(frozen=True, slots=True)
class Roll:
    step: d.Attack | d.Save | d.Check


@dataclass(frozen=True, slots=True)
class Again:
    """The save is repeated."""

    score: Ability | None = None  # If the text says which save.


@dataclass(frozen=True, slots=True)
class Die:
    """A roll whose faces the next sentences go through."""

    sides: int


@dataclass(frozen=True, slots=True)
class Forms:
    """The shapes that the creature can take, each with its size if that is given."""

    forms: tuple[tuple[str, Size | None], ...]


@dataclass(frozen=True, slots=True)
class Stays:
    """How long those that were summoned remain or, with `arrive`, take to come."""

    span: Span
    arrive: bool = False


@dataclass(frozen=True, slots=True)
class Worsens:
    """Each further hit adds this to the damage that an effect deals each turn."""

    amount: str


@dataclass(frozen=True, slots=True)
class Edge:
    """This very attack has Advantage or Disadvantage."""

    advantage: bool
    when: p.When


@dataclass(frozen=True, slots=True)
class Sated:
    """What has attached itself lets go once it has drained this many hit points."""

    hp: int


@dataclass(frozen=True, slots=True)
class Outcome:
    """What follows belongs to this result of a roll."""

    result: Literal["hit", "miss", "fail", "success", "either", "fail_again", "freed", "face"]
    # A "label" holds until the next one. An "aside" is the "or ..." of the roll's own sentence.
    style: Literal["label", "prose", "aside"] = "prose"
    of_check: bool = False
    by: int = 0
    at_most: int | None = None  # "If the result is 5 or lower". A "face" runs from `by` to this.


@dataclass(frozen=True, slots=True)
class Given:
    when: p.When
    meanwhile: bool = False  # "While", which can't be settled once and for all.


@dataclass(frozen=True, slots=True)
class Lasts:
    """Says how an earlier effect ends."""

    span: Span
    host: str = LATEST


@dataclass(frozen=True, slots=True)
class Ends:
    host: str = LATEST


@dataclass(frozen=True, slots=True)
class Aside:
    """Words for the table. An opening must lead to a roll, and a gloss be about an effect.

    Conduct is what a creature does with its turn, under an effect or by a die.
    """

    text: str
    kind: Literal["movement", "opening", "gloss", "conduct"] = "movement"


@dataclass(frozen=True, slots=True)
class Capacity:
    host: str
    most: int


@dataclass(frozen=True, slots=True)
class Regurgitates:
    damage: int
    save: d.Save | None
    prone: bool


@dataclass(frozen=True, slots=True)
class Spares:
    """Some creatures make the latest save differently."""

    when: p.When
    how: Literal["exempt", "fails", "advantage", "disadvantage"]


@dataclass(frozen=True, slots=True)
class Half:
    """A success takes half of the damage, which may be named by its type."""

    type: str | None = None


Mark = Literal[
    "spared",  # "and isn't knocked prone"
    "following",  # "is subjected to the following effect"
    "otherwise",
    "continued",  # "In addition"
    "covers",  # "attaches to the target's head"
    "once_a_round",
    "one_victim",  # "can't bite another target"
    "replaces_victim",  # "If it charms another, the effect on the previous target ends."
    "shares_damage",
    "drain_stays",
    "drain_as_usual",
    "as_much_as_drained",
    "never_fells",  # A creature that is Small or larger.
    "drain_ends_on_a_rest",
    "exits_prone",
    "wear_as_usual",  # "The armor is destroyed if the penalty reduces its AC to 10."
    "wear_kills",
    "wear_ends_on_a_rest",
    "may_have_advantage",  # On this attack, at a price that the next sentence gives.
    "dice_thrice",  # On a critical hit.
    "understood",
]
Meaning = (
    Aim | Do | State | Roll | Again | Outcome | Given | Lasts | Ends | Aside | Capacity
    | Regurgitates | Spares | Half | Die | Forms | Stays | Worsens | Sated | Edge | Mark
)  # fmt: skip
Meanings = tuple[Meaning, ...]


def doing(*steps: d.Step) -> Meanings:
    return (Do(steps),)


@dataclass(slots=True)
class Clause:
    what: Meaning
    who: Party = "target"
    when: p.When = ()
    span: Span | None = None
    meanwhile: bool = False
    times: tuple[Time, ...] = ()
    host: str = ""
    instead: Literal["", "of_damage", "of_earlier"] = ""
    forgone: str = ""  # The one type of damage that it is instead of.
