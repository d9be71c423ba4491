"""What a hero's sheet keeps beside its figures."""

from typing import Literal

from rolegend_desktop.model.abilities import Attack, Counter
from rolegend_desktop.model.definitions import Casting
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.vocabulary import Ability, Feature, Size

MAX_LEVEL = 20


class Homebrew(Record, frozen=True):
    """Something from outside the SRD. Its text is kept, and read whenever the sheet changes."""

    name: str
    text: str = ""
    kind: Literal["spell", "feature", "feat", "item"] = "feature"
    level: int | None = None  # A spell's, if its text doesn't say. 0 is a cantrip.
    in_figures: bool = False  # Its flat bonuses are in the sheet's figures already.


class Derived(Record, frozen=True):
    """What last followed from the sheet. Wherever the creature differs, the DM has overridden it.

    The fields are named as the creature's are, and have its defaults.
    """

    character_class: str = ""
    species: str = ""
    size: Size = "medium"
    ac: int = 10
    initiative_bonus: int = 0
    passive_perception: int = 10
    attacks_per_action: int = 1
    casting: Casting | None = None
    saves: dict[Ability, int] = {}
    skills: dict[str, int] = {}
    features: tuple[Feature, ...] = ()
    counters: tuple[Counter, ...] = ()
    attacks: tuple[Attack, ...] = ()
    abilities: tuple[str, ...] = ()
    stated: tuple[
        str, ...
    ] = ()  # Fields that a file has just given, which stand even at a default.
