"""What a column of a party spreadsheet can hold, and the headings that people give it."""

import re
from collections.abc import Sequence

from rolegend_desktop.model.vocabulary import ABILITY_NAMES

# Field: its heading in an export, then the other headings for it, the likeliest first.
_HEADINGS: dict[str, tuple[str, str]] = {
    "name": (
        "Name",
        "charactername character charname char pcname pc playercharacter hero heroname "
        "adventurer partymember member combatant creature characters names pcs who",
    ),
    "player": ("Player", "playername playedby players realname owner user"),
    "character_class": (
        "Class",
        "characterclass classlevel classlvl classlv classandlevel levelclass classes raceclass "
        "classrace speciesclass classsubclass",
    ),
    "species": ("Species", "race ancestry lineage"),
    "class_levels": ("Class levels", "multiclass"),
    "subclass": ("Subclass", "archetype"),
    "level": ("Level", "lvl lv lev characterlevel totallevel"),
    "max_hp": (
        "Max HP",
        "hpmax maximumhp hpmaximum maxhealth healthmax mhp totalhp hptotal max maximum",
    ),
    "hp": ("HP", "health life hps hpcurrentmax hpcurmax currentmaxhp"),
    "current_hp": (
        "Current HP",
        "hpcurrent curhp currhp hpcur hpcurr hpnow hpleft hpremaining remaininghp currenthealth "
        "currenthps current",
    ),
    "temp_hp": ("Temp HP", "temporaryhp hptemp thp temp tmphp"),
    "ac": ("AC", "armorclass armourclass baseac totalac armor armour"),
    "initiative_bonus": ("Initiative", "initiativebonus initbonus initiativemod initmod init ini"),
    "passive_perception": (
        "Passive Perception",
        "pp passiveperc passiveper passperc passper pperc pperception passperception "
        "perceptionpassive passivewisdom passivewisdomperception passivewis passive",
    ),
    "perception": ("Perception", "perc perceptionbonus perceptionmod"),
    "medicine_bonus": ("Medicine", "medicinebonus medicinemod"),
    **{
        short: (short.upper(), f"{name.lower()} {short}score {short}mod {name.lower()}mod")
        for short, name in ABILITY_NAMES.items()
    },
    **{
        f"{short}_save": (f"{short.title()} save", f"{name.lower()}save save{short} {short}st")
        for short, name in ABILITY_NAMES.items()
    },
    "resistances": ("Resistances", "resistance resists resist resistant resistantto res"),
    "immunities": ("Immunities", "immunity immune immuneto imm"),
    "vulnerabilities": ("Vulnerabilities", "vulnerability vulnerable vulnerableto vuln vulns"),
    "conditions": ("Condition immunities", "conditionimmunity condimmunities"),
    "features": ("Features", "feats traits"),
    "has": ("Has", "choices"),
    "weapons": ("Weapons", "weapon"),
    "masteries": ("Masteries", "mastery weaponmastery weaponmasteries"),
    "spells": ("Spells", "preparedspells spellsknown knownspells spellsprepared"),
    "skills": ("Skills", "skillproficiencies"),
    "rolls_own": ("Rolls own dice", "rollsown"),
    "pronouns": ("Pronouns", "gender"),
    "notes": ("Notes", "note comments comment remarks"),
}  # fmt: skip
COLUMN_NAMES = {field: heading for field, (heading, _) in _HEADINGS.items()}
_SAME = {
    "hit ?points?": "hp",
    "saving ?throws?": "save",
    "modifier": "mod",
    "damage|dmg|[’']s\\b": "",
    r"[\W_]": "",
}


def _key(heading: str) -> str:
    key = heading[:100].casefold()
    for pattern, short in _SAME.items():
        key = re.sub(pattern, short, key)
    return key


def _ranked() -> dict[str, tuple[int, str]]:
    fields: dict[str, tuple[int, str]] = {}
    for field, (heading, others) in _HEADINGS.items():
        # "Name" yields to "Character", beside which it is the player's.
        keys = [*others.split(), "name"] if field == "name" else [_key(heading), *others.split()]
        # "Initiative" yields to a column that says "bonus", beside which it is the roll.
        keys.sort(
            key=lambda key: field == "initiative_bonus" and not key.endswith(("bonus", "mod"))
        )
        fields |= {key: (rank, field) for rank, key in enumerate(keys)}
    return fields


_FIELDS = _ranked()


def columns_of(headings: Sequence[str]) -> tuple[str, ...]:
    """The field of each column, or "". Of two columns for one field, the plainer heading wins."""
    columns = [""] * len(headings)
    matches = [
        (*match, index)
        for index, heading in enumerate(headings)
        if heading
        if (match := _FIELDS.get(_key(heading)) or _FIELDS.get(_key(heading.partition("(")[0])))
    ]
    for _, field, index in sorted(matches):
        if field == "name" and field in columns and _key(headings[index]) == "name":
            field = "player"
        if field not in columns:
            columns[index] = field
    if "name" not in columns and "player" in columns:
        columns[columns.index("player")] = "name"
    elif "name" not in columns and any(columns) and headings and not headings[0]:
        columns[0] = "name"  # The corner of a table is often left blank.
    return tuple(columns)


def reassigned(columns: tuple[str, ...], place: int, field: str) -> tuple[str, ...]:
    """Whichever column held the field before is no longer used."""
    others = ["" if held == field else held for held in columns]
    return (*others[:place], field, *others[place + 1 :])
