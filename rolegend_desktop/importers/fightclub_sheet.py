"""The figures that a Fight Club 5 character doesn't store, from the things that it does.

The app's codes are not published. These are as real exports have them, and it leaves out any 0.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rolegend_desktop.content.challenge import proficiency_at
from rolegend_desktop.content.terms import notation
from rolegend_desktop.importers.printed import SKILLS, known_scores
from rolegend_desktop.importers.values import Node, leading_number, listed, quoted
from rolegend_desktop.model.vocabulary import (
    ABILITIES,
    ABILITY_NAMES,
    Ability,
    ability_modifier,
)

# Numbered from 1 in an export. Files from other tools keep the compendium's letters.
_ITEM_TYPES = ("LA", "MA", "HA", "S", "M", "R")
_MOST_DEXTERITY = {"LA": 99, "MA": 2}
_CARRIED = 1  # The highest slot that is not a place on the body.
_FIRST_SKILL = 100
_SCORE = 1  # A mod's category; its type is then the ability.
_BONUSES = {
    1: "attack", 2: "damage", 3: "melee attack", 4: "melee damage",
    5: "ranged attack", 6: "ranged damage", 10: "ac",
}  # fmt: skip
_NAMED_BONUS = re.compile(r"(?:saving throw|initiative|passive)(?=s?\b)", re.IGNORECASE)
_UNARMORED: dict[str, Ability] = {"barbarian": "con", "monk": "wis"}
_STYLE = re.compile(r"(?:fighting style\W+)?(archery|defense)(?: \(.*)?", re.IGNORECASE)


class _Mod(NamedTuple):
    what: str
    value: int
    weapon: Node | None  # The only one that it helps.


def numbers(node: Node) -> list[int]:
    """Of "15,12,12,"."""
    return [leading_number(part.strip())[0] or 0 for part in node.text.strip(", ").split(",")]


def class_level(each: Node) -> int:
    return each["level"].count or 1


class FightClubSheet:
    def __init__(self, character: Node, flags: list[str]) -> None:
        self.character = character
        self.flags = flags
        self.classes = list(character["class"])
        self.level = sum(map(class_level, self.classes))
        self.proficiency = proficiency_at(max(self.level, 1))
        # A class's `autolevel` lists what it will give, and so is never looked into.
        origins = [character, *character["race"], *character["background"], *self.classes]
        self.features = [feature for origin in origins for feature in origin["feat"]]
        self.holders = origins + self.features
        self.items = list(_items(character))
        self._worn = [item for item in self.items if is_equipped(item)]
        self.styles = {
            style[1].lower()
            for each in self.features
            if (style := _STYLE.fullmatch(each["name"].text))
        }
        self._trained = {
            text.casefold()
            for each in self.holders + self._worn
            for text in each["proficiency"].texts
        }
        known = {
            *map(str, range(len(ABILITIES))),
            *(str(_FIRST_SKILL + n) for n in range(len(SKILLS))),
        }
        if codes := listed(sorted(code for code in self._trained - known if code.isdigit())):
            flags.append(f"Left out proficiencies whose codes are not known: {quoted(codes)}.")
        self._totals: Counter[tuple[str, int | None]] = Counter()
        for mod in self._read_mods():
            self._totals[mod.what, id(mod.weapon) if mod.weapon else None] += mod.value
        base = numbers(character["abilities"])
        scores = dict(zip(ABILITIES, base, strict=True)) if len(base) == len(ABILITIES) else {}
        self.scores = known_scores({a: n + self.bonus(a) for a, n in scores.items()}, flags)

    def modifier(self, ability: Ability) -> int:
        return ability_modifier(self.scores.get(ability, 10))

    def save(self, ability: Ability) -> int:
        trained = self._trained_in(ABILITIES.index(ability), ABILITY_NAMES[ability])
        return self.modifier(ability) + trained + self.bonus("saving throw")

    def skill(self, name: str) -> int:
        code = _FIRST_SKILL + list(SKILLS).index(name)
        return self.modifier(SKILLS[name]) + self._trained_in(code, name)

    @property
    def initiative(self) -> int:
        return self.modifier("dex") + self.bonus("initiative")

    @property
    def passive_perception(self) -> int:
        return 10 + self.skill("Perception") + self.bonus("passive")

    @property
    def ac(self) -> int:
        dexterity = self.modifier("dex")
        armour, shield = self._wearing("LA", "MA", "HA"), self._wearing("S")
        if armour:
            base = armour["ac"].count + ("defense" in self.styles)
            base += min(dexterity, most) if (most := _MOST_DEXTERITY.get(item_type(armour))) else 0
        else:
            base = 10 + dexterity + self._unarmored(bool(shield))
        ac = base + shield["ac"].count + self.bonus("ac")
        gear = listed([armour["name"].text or "no armour", shield["name"].text], " and ")
        self.flags.append(f"The file stores no AC; {ac} is worked out with {gear}.")
        return ac

    @property
    def unplaced_features(self) -> list[str]:
        names = (feature["name"].text for feature in self.features)
        return [name for name in names if not _STYLE.fullmatch(name)]

    @property
    def unplaced_items(self) -> list[str]:
        rest = (item for item in self.items if not dice_of(item))
        return [
            f"{item['name'].text} ×{count}"
            if (count := item["quantity"].count) > 1
            else item["name"].text
            for item in rest
        ]

    def _unarmored(self, shielded: bool) -> int:
        bonuses = [0]
        for each in self.classes:
            names = " ".join(feature["name"].text for feature in each["feat"]).lower()
            ability = _UNARMORED.get(re.split(r"\W", each["name"].text.lower())[0])
            if ability and not (shielded and ability == "wis"):
                bonuses.append(self.modifier(ability))
            elif "draconic resilience" in names and not re.search(r"2024|5\.5", each["name"].text):
                bonuses.append(3)
            elif "unarmored defense" in names and not ability:
                self.flags.append("Their Unarmored Defense is not counted in their AC.")
        return max(bonuses)

    def _wearing(self, *kinds: str) -> Node:
        worn = (item for item in self._worn if item_type(item) in kinds and item["ac"].count > 0)
        return max(worn, key=lambda item: item["ac"].count, default=Node())

    def _trained_in(self, code: int, name: str) -> int:
        return self.proficiency if self._trained & {str(code), name.casefold()} else 0

    def bonus(self, what: str, weapon: Node | None = None) -> int:
        return self._totals[what, None] + (self._totals[what, id(weapon)] if weapon else 0)

    def _read_mods(self) -> Iterator[_Mod]:
        counted = [each for each in self.holders if not _STYLE.fullmatch(each["name"].text)]
        sources = [(each, True) for each in counted]
        sources += [(item, is_equipped(item)) for item in self.items]
        for holder, active in sources:
            for mod in holder["mod"]:
                what, value = _meaning(mod), mod["value"].count
                own = bool(dice_of(holder)) and what.endswith(("attack", "damage"))
                if value and what and (active or own):
                    yield _Mod(what, value, holder if own else None)
                elif value:
                    why = "what it is for can’t be read" if active else "it is not equipped"
                    name = quoted(listed([holder["name"].text, mod["name"].text], ": "))
                    self.flags.append(f"The {value:+} of {name} is not counted, as {why}.")


def _meaning(mod: Node) -> str:
    category, kind = mod["category"].count, mod["type"].count
    if category == _SCORE:
        return ABILITIES[kind] if 0 <= kind < len(ABILITIES) else ""
    named = _NAMED_BONUS.match(mod["name"].text)
    return "" if category else _BONUSES.get(kind, named[0].lower() if named else "")


def _items(holder: Node) -> Iterator[Node]:
    yield from holder["item"]
    for container in holder["container"]:
        yield container
        yield from _items(container)


def item_type(item: Node) -> str:
    code = item["type"].count
    return _ITEM_TYPES[code - 1] if 0 < code <= len(_ITEM_TYPES) else item["type"].text.upper()


def is_equipped(item: Node) -> bool:
    return item["slot"].count > _CARRIED or item["equipped"].count == 1


def dice_of(item: Node) -> str:
    keys = ("damage1h", "dmg1", "damage2h")
    return notation(next((text for key in keys if (text := item[key].text)), "")).lower()
