"""What the reader knows besides the words in front of it."""

from collections.abc import Callable
from dataclasses import dataclass

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.vocabulary import DamageType, Edition


@dataclass(frozen=True, slots=True)
class Context:
    creature: str = ""  # "Adult Red Dragon": the text may call it by any of these words.
    entry: str = ""  # Without its remark: "Fire Breath".
    abilities: tuple[str, ...] = ()  # All of the creature's, without their remarks.
    edition: Edition = "2024"
    casting: d.Casting | None = None  # For "your spell save DC".
    # Given a clause from after "casts" to the end of its sentence, as it was typed but for the
    # full stop: its steps, or None unless every word is understood.
    casts: Callable[[str], d.Steps | None] | None = None
    # A trait that lets the DM settle on a damage type, and the types that it lists.
    origin: tuple[str, tuple[DamageType, ...]] | None = None
    # In a trait or a Reaction, what its trigger called the other party: "attacker".
    other: str = ""
