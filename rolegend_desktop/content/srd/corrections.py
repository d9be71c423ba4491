"""What the data packages lost or got wrong, and no rule of reading can bring back."""

from typing import Any

from rolegend_desktop.model.vocabulary import DamageType

# SRD 5.2.1. (monster, action): the remark printed after its name.
REMARKS_2024 = {
    ("Cloaker", "Phantasms"): "Recharge after a Short or Long Rest",
    ("Erinyes", "Entangling Rope"): "Requires Magic Rope",
    ("Mimic", "Adhesive"): "Object Form Only",
    ("Vampire", "Multiattack"): "Vampire Form Only",
    ("Vampire", "Grave Strike"): "Vampire Form Only",
    ("Vampire", "Bite"): "Bat or Vampire Form Only",
    ("Werebear", "Bite"): "Bear or Hybrid Form Only",
    ("Werebear", "Handaxe"): "Humanoid or Hybrid Form Only",
    ("Werebear", "Rend"): "Bear or Hybrid Form Only",
    ("Wereboar", "Gore"): "Boar or Hybrid Form Only",
    ("Wereboar", "Javelin"): "Humanoid or Hybrid Form Only",
    ("Wereboar", "Tusk"): "Boar or Hybrid Form Only",
    ("Wererat", "Bite"): "Rat or Hybrid Form Only",
    ("Weretiger", "Bite"): "Tiger or Hybrid Form Only",
    ("Weretiger", "Longbow"): "Humanoid or Hybrid Form Only",
    ("Weretiger", "Prowl"): "Tiger or Hybrid Form Only",
    ("Werewolf", "Bite"): "Wolf or Hybrid Form Only",
    ("Werewolf", "Longbow"): "Humanoid or Hybrid Form Only",
}
SPEEDS_2024 = {
    "Swarm of Insects": "20 ft., Climb or Fly 20 ft. (GM’s choice)",
    "Werebear": "30 ft., 40 ft. (bear form only), Climb 30 ft. (bear form only)",
    "Wereboar": "30 ft., 40 ft. (boar form only)",
    "Weretiger": "30 ft., 40 ft. (tiger form only)",
    "Werewolf": "30 ft., 40 ft. (wolf form only)",
}
SEE_IN_MAGICAL_DARKNESS_2024 = (
    "Barbed Devil", "Bearded Devil", "Bone Devil", "Chain Devil", "Horned Devil", "Imp", "Lemure",
)  # fmt: skip
# Legendary Resistance lost its count wherever a lair adds one. It is 3, but 4 for these.
FOUR_RESISTANCES_2024 = ("Ancient ", "Kraken", "Lich")

# SRD 5.1. monster: fields of the package's record.
FIELDS_2014: dict[str, dict[str, Any]] = {
    "Basilisk": {"armor_class": [{"type": "natural", "value": 15}]},
    "Blink Dog": {"senses": {"passive_perception": 13}},
    "Cult Fanatic": {"hit_points": 33, "hit_points_roll": "6d8+6"},
    "Ice Devil": {"damage_immunities": ["cold", "fire", "poison"]},
    "Spider": {"senses": {"darkvision": "30 ft.", "passive_perception": 10}},
}
# condition: the monsters whose immunity to it was lost.
IMMUNITIES_2014 = {
    "deafened": (
        "Black Pudding", "Flying Sword", "Ochre Jelly", "Rug of Smothering", "Shambling Mound",
        "Shrieker", "Violet Fungus",
    ),
    "grappled": ("Swarm of Spiders",),
}  # fmt: skip
# The book gives it XP, though it is of Challenge 0 and has no attack.
XP_2014 = {"Shrieker": 10}
SKILLS_2014 = {"Black Bear": {"Perception": 3}, "Swarm of Ravens": {"Perception": 5}}
REMARKS_2014 = {
    ("Dust Mephit", "Innate Spellcasting"): "1/Day",
    ("Ice Devil", "Wall of Ice"): "Recharge 6",
    ("Ice Mephit", "Innate Spellcasting"): "1/Day",
    ("Iron Golem", "Poison Breath"): "Recharge 6",
    ("Magma Mephit", "Innate Spellcasting"): "1/Day",
    ("Steam Mephit", "Innate Spellcasting"): "1/Day",
}
# monster or spell: a pattern in its text, and what it should be.
MISPRINTS_2014 = {
    "Adult Silver Dragon": ("DC 22 Dex", "DC 21 Dex"),
    "Ancient White Dragon": ("l6d8", "16d8"),
    "Assassin": (r"13 \(4d6\)", "14 (4d6)"),
    "Black Dragon Wyrmling": ("Sd8", "5d8"),
    "Giant Rat (Diseased)": (r"3 \(1d4", "4 (1d4"),
    "Gynosphinx": (r"Attack: \+9", "Attack: +8"),
    "Kraken": (r"Attack: \+7", "Attack: +17"),
    "Red Dragon Wyrmling": ("DC l3", "DC 13"),
    "Shield Guardian": (r"hit\. point", "hit point"),
    "Moonbeam": (r"1dl ?[O0]", "1d10"),
    "Wall of Fire": ("o f that", "of that"),
}
WEAPON_TYPES_2014: dict[str, DamageType] = {"Trident": "piercing"}
