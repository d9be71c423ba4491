"""A monster as its book prints it. The compendium reads what can be rolled from the text."""

from typing import Literal

from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.vocabulary import Ability, Condition, Edition

Section = Literal["trait", "action", "bonus_action", "reaction", "legendary", "lair"]
SECTION_TITLES: dict[Section, str] = {
    "trait": "Traits",
    "action": "Actions",
    "bonus_action": "Bonus Actions",
    "reaction": "Reactions",
    "legendary": "Legendary Actions",
    "lair": "Lair Actions",
}


class Entry(Record, frozen=True):
    """One named paragraph, in plain text, as printed in either edition."""

    section: Section
    name: str  # With its remark: "Fire Breath (Recharge 5–6)". Empty for a section's preamble.
    text: str


class StatBlock(Record, frozen=True):
    name: str
    ac: int
    max_hp: int
    edition: Edition = "2024"
    source: str = ""
    size: str = ""
    type: str = ""  # "Fey (Goblinoid)"
    alignment: str = ""
    ac_note: str = ""
    hit_dice: str = ""
    speed: str = ""
    scores: dict[Ability, int] = {}
    saves: dict[Ability, int] = {}  # The full bonus of all six.
    initiative_bonus: int = 0
    skills: dict[str, int] = {}  # "Perception": 4
    resistances: tuple[Defence, ...] = ()
    vulnerabilities: tuple[Defence, ...] = ()
    immunities: tuple[Defence, ...] = ()
    defence_notes: str = ""  # Whatever the three lists can't say.
    condition_immunities: tuple[Condition | Literal["exhaustion"], ...] = ()
    gear: str = ""
    senses: str = ""  # Without passive Perception.
    passive_perception: int = 10
    languages: str = ""
    cr: str = ""  # "1/4"
    entries: tuple[Entry, ...] = ()
