"""What the data packages lost or got wrong, and no rule of reading can bring back."""

from rolegend_desktop.model.vocabulary import Edition

# (monster, action): the remark printed after its name.
REMARKS_2024 = {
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

# Legendary Resistance lost its count wherever a lair adds one. It is 3, but 4 for these.
FOUR_RESISTANCES_2024 = ("Ancient ", "Kraken", "Lich")

# monster: (as in the package, as it should be), within the text of its actions.
MISPRINTS: dict[Edition, dict[str, tuple[tuple[str, str], ...]]] = {
    "2024": {},
    "2014": {
        "Ancient White Dragon": (("l6d8", "16d8"),),
        "Black Dragon Wyrmling": (("Sd8", "5d8"),),
        "Red Dragon Wyrmling": (("DC l3", "DC 13"),),
        "Shield Guardian": (("hit. point", "hit point"),),
    },
}


def corrected(edition: Edition, monster: str, text: str) -> str:
    for wrong, right in MISPRINTS[edition].get(monster, ()):
        text = text.replace(wrong, right)
    return text
