"""The figures that D&D Beyond works out each time and never stores."""

from functools import cached_property

from rolegend_desktop.content.challenge import proficiency_at
from rolegend_desktop.importers.printed import known_scores
from rolegend_desktop.importers.values import Node, one_line
from rolegend_desktop.model.vocabulary import (
    ABILITIES,
    ABILITY_NAMES,
    SKILLS,
    Ability,
    ability_modifier,
)

# What the player typed under Customize, by `typeId` in `characterValues`.
AC_OVERRIDE, AC_MAGIC, AC_MISC, BASE_ARMOUR, PASSIVE_OVERRIDE, ITEM_NAME = 1, 2, 3, 4, 5, 8
_SKILL_VALUES = (23, 24, 25, 26)  # The override, two bonuses, and the proficiency.
_SAVE_VALUES = (38, 39, 40, 41)
_SKILL_ABILITY = 27
_SKILL_IDS = {
    "athletics": 2, "acrobatics": 3, "sleight of hand": 4, "stealth": 5, "arcana": 6, "history": 7,
    "investigation": 8, "nature": 9, "religion": 10, "animal handling": 11, "insight": 12,
    "medicine": 13, "perception": 14, "survival": 15, "deception": 16, "intimidation": 17,
    "performance": 18, "persuasion": 19,
}  # fmt: skip
_LIGHT, _MEDIUM, _HEAVY, _SHIELD = 1, 2, 3, 4
_ARMOUR_TYPES = {"light": _LIGHT, "medium": _MEDIUM, "heavy": _HEAVY, "shield": _SHIELD}
_USUAL_MAXIMUM = 20


class BeyondSheet:
    def __init__(self, character: Node, flags: list[str]) -> None:
        self.character = character
        self.flags = flags
        self.classes = list(character["classes"])
        self.level = sum(each["level"].count for each in self.classes)
        self.proficiency = proficiency_at(self.level)
        self.worn = [item for item in character["inventory"] if item["equipped"]]
        # Each class feature, with the levels in its class and whether that was the first class.
        self._features = {
            feature["definition.id"].text: (feature, each)
            for each in self.classes
            for feature in each["classFeatures"]
        }
        self._modifiers: dict[tuple[str, str], list[Node]] = {}
        for modifier in self._in_force():
            key = modifier["type"].text, modifier["subType"].text
            self._modifiers.setdefault(key, []).append(modifier)

    def _in_force(self) -> list[Node]:
        modifiers = [
            modifier
            for group, members in self.character["modifiers"].pairs
            for modifier in members
            if group != "item" and (group != "class" or self._has_gained(modifier))
        ]
        for item in self.worn:
            if is_active(item) and not item["definition.isConsumable"]:
                modifiers += item["definition.grantedModifiers"]
        return modifiers

    def _has_gained(self, modifier: Node) -> bool:
        feature, owner = self._features.get(modifier["componentId"].text, (Node(), Node()))
        if feature["definition.requiredLevel"].count > owner["level"].count:
            return False
        # Only the first class gives its saving throws.
        later_class = owner["isStartingClass"].value is False
        starting = feature["definition.requiredLevel"].count <= 1
        saves = modifier["subType"].text.endswith("-saving-throws")
        return not (later_class and starting and saves and modifier["type"].text == "proficiency")

    @property
    def class_features(self) -> dict[str, Node]:
        return {
            feature["definition.name"].text: feature
            for feature, owner in self._features.values()
            if feature["definition.requiredLevel"].count <= owner["level"].count
        }

    @property
    def actions(self) -> list[Node]:
        return [action for group in self.character["actions"].members for action in group]

    @property
    def spells(self) -> list[tuple[Node, Node]]:
        """Each with the class that casts it, if it has one."""
        classes = {each["id"].text: each for each in self.classes}
        learned = [
            (spell, classes.get(known["characterClassId"].text, Node()))
            for known in self.character["classSpells"]
            for spell in known["spells"]
        ]
        return learned + [(s, Node()) for group in self.character["spells"].members for s in group]

    def casting_stat(self, owner: Node) -> int:
        stats = (
            each[f"{part}.spellCastingAbilityId"].count
            for each in (owner, *self.classes)
            for part in ("definition", "subclassDefinition")
        )
        return next(filter(None, stats), 0)

    @property
    def fights_with_two(self) -> bool:
        return bool(self.modifiers("ignore", "offhand-modifier-restrictions"))

    def name_of(self, item: Node) -> str:
        typed = self.custom(ITEM_NAME, item["id"].text)
        return one_line(typed.text or item["definition.name"].text)

    def comes_with_weapon(self, modifier: Node) -> bool:
        """Of one in hand, which alone it concerns."""
        weapons = (item["definition"] for item in self.worn if item["definition.damage"])
        return any(modifier in list(weapon["grantedModifiers"]) for weapon in weapons)

    def modifiers(self, kind: str, *subtypes: str) -> list[Node]:
        return [each for name in subtypes for each in self._modifiers.get((kind, name), ())]

    def of_kind(self, kind: str) -> list[Node]:
        return self.modifiers(kind, *(name for each, name in self._modifiers if each == kind))

    def bonus(self, *subtypes: str) -> int:
        """Those that always apply."""
        always = (m for m in self.modifiers("bonus", *subtypes) if not m["restriction"].text)
        return sum(map(self.amount, always))

    def amount(self, modifier: Node) -> int:
        proficient = 1 in (kind.number for kind in modifier["bonusTypes"])
        ability = self.stat_modifier(modifier["statId"].count)
        return value_of(modifier) + ability + self.proficiency * proficient

    def custom(self, kind: int, of: str = "") -> Node:
        for value in self.character["characterValues"]:
            if value["typeId"].count == kind and (not of or value["valueId"].text == of):
                return value["value"]
        return Node()

    @cached_property
    def scores(self) -> dict[Ability, int]:
        return known_scores({ability: self._score(ability) for ability in ABILITIES}, self.flags)

    def _score(self, ability: Ability) -> int | None:
        stat = ABILITIES.index(ability) + 1

        def stored(key: str) -> int | None:
            values = (each["value"] for each in self.character[key] if each["id"].count == stat)
            return next(values, Node()).number

        base = stored("stats")
        if stored("overrideStats") or base is None:
            return stored("overrideStats")
        subtype = f"{ABILITY_NAMES[ability].lower()}-score"
        raised = self.modifiers("bonus", "ability-score-maximum")
        maximum = _USUAL_MAXIMUM + sum(
            value_of(m) for m in raised if m["statId"].count in (0, stat)
        )
        score = base + sum(map(value_of, self.modifiers("bonus", subtype)))
        score = min(score, max(base, maximum)) + (stored("bonusStats") or 0)
        return max([score, *map(value_of, self.modifiers("set", subtype))])

    def modifier(self, ability: Ability) -> int:
        return ability_modifier(self.scores.get(ability, 10))

    def stat_modifier(self, stat: int) -> int:
        return self.modifier(ABILITIES[stat - 1]) if 1 <= stat <= len(ABILITIES) else 0

    @property
    def max_hp(self) -> int | None:
        character = self.character
        if character["overrideHitPoints"].count or character["baseHitPoints"].number is None:
            return character["overrideHitPoints"].number
        total = character["baseHitPoints"].count + character["bonusHitPoints"].count
        for modifier in self.modifiers("bonus", "hit-points-per-level"):
            # A class's feature counts that class's levels only.
            _, owner = self._features.get(modifier["componentId"].text, (Node(), Node()))
            total += value_of(modifier) * (owner["level"].count or self.level)
        flat = (m for m in self.modifiers("bonus", "hit-points") if not m["dice"])
        return total + self.modifier("con") * self.level + sum(map(value_of, flat))

    @property
    def ac(self) -> int:
        if override := self.custom(AC_OVERRIDE).count:
            return override
        armour = [i for i in self.worn if i["definition.armorClass"].count and _armour_type(i)]
        shields = [item for item in armour if _armour_type(item) == _SHIELD]
        suits = [item for item in armour if _armour_type(item) != _SHIELD]
        natural = self._unarmoured(bool(suits), bool(shields))
        best = max([*map(self._armoured, suits), *natural])
        total = best
        if base := self.custom(BASE_ARMOUR).count:  # It stands for the Dexterity modifier too.
            total = base + max(map(self._enchantment, suits), default=0)
        total += max(map(self._armour_value, shields), default=0)
        total += self.bonus("armored-armor-class" if suits else "unarmored-armor-class") * bool(
            suits or not shields
        )
        melee = [item for item in self.worn if item["definition.attackType"].count == 1]
        if len(melee) > 1 and not shields:
            total += self.bonus("dual-wield-armor-class")
        # An item's own bonus is counted with it, in case two suits or shields are ticked.
        own = sum(map(self._enchantment, armour))
        customised = self.custom(AC_MAGIC).count + self.custom(AC_MISC).count
        return total + self.bonus("armor-class") - own + customised

    def _enchantment(self, item: Node) -> int:
        return sum(
            value_of(modifier)
            for modifier in item["definition.grantedModifiers"]
            if is_active(item) and not modifier["restriction"].text
            if (modifier["type"].text, modifier["subType"].text) == ("bonus", "armor-class")
        )

    def _armour_value(self, item: Node) -> int:
        return item["definition.armorClass"].count + self._enchantment(item)

    def _armoured(self, suit: Node) -> int:
        dexterity = self.modifier("dex")
        if _armour_type(suit) == _MEDIUM:
            raised = self.modifiers("set", "ac-max-dex-armored-modifier")
            dexterity = min(dexterity, max([2, *map(value_of, raised)]))
        return self._armour_value(suit) + (0 if _armour_type(suit) == _HEAVY else dexterity)

    def _unarmoured(self, armoured: bool, shielded: bool) -> list[int]:
        dexterity = self.modifier("dex")
        options = [] if armoured else [10 + dexterity]
        limits = [0] if self.modifiers("ignore", "unarmored-dex-ac-bonus") else []
        limits += map(value_of, self.modifiers("set", "ac-max-dex-modifier"))
        for modifier in self.modifiers("set", "unarmored-armor-class"):
            stat = modifier["statId"].count
            natural = modifier["componentId"].text not in self._features and not stat
            monks = stat == ABILITIES.index("wis") + 1
            if (natural or not armoured) and not (monks and shielded):
                agility = 0 if 0 in limits else min([dexterity, *limits])
                options.append(10 + value_of(modifier) + self.stat_modifier(stat) + agility)
        return options

    def save(self, ability: Ability) -> int:
        names = f"{ABILITY_NAMES[ability].lower()}-saving-throws", "saving-throws"
        return self._check(ability, names, _SAVE_VALUES, str(ABILITIES.index(ability) + 1))

    def skill(self, skill: str) -> int:
        of = str(_SKILL_IDS[skill])
        ability = dict(enumerate(ABILITIES, 1)).get(
            self.custom(_SKILL_ABILITY, of).count, SKILLS[skill]
        )
        names = (
            skill.replace(" ", "-"),
            f"{ABILITY_NAMES[ability].lower()}-ability-checks",
            "ability-checks",
        )
        return self._check(ability, names, _SKILL_VALUES, of)

    @property
    def initiative(self) -> int:
        return self._check("dex", ("initiative", "dexterity-ability-checks"), (-1,) * 4, "")

    @property
    def passive_perception(self) -> int:
        derived = 10 + self.skill("perception") + self.bonus("passive-perception")
        return self.custom(PASSIVE_OVERRIDE).count or derived

    def _check(
        self, ability: Ability, names: tuple[str, ...], values: tuple[int, ...], of: str
    ) -> int:
        override, misc, magic, rank = (self.custom(kind, of) for kind in values)
        if override.number is not None:
            return override.number
        ranks = {
            "half-proficiency": self.proficiency // 2,
            "proficiency": self.proficiency,
            "expertise": self.proficiency * 2,
            "half-proficiency-round-up": -(-self.proficiency // 2),
        }
        trained = max((n for kind, n in ranks.items() if self.modifiers(kind, *names)), default=0)
        if 1 <= rank.count <= 4:
            trained = (0, *ranks.values())[rank.count - 1]
        return self.modifier(ability) + trained + self.bonus(*names) + misc.count + magic.count


def is_active(item: Node) -> bool:
    """Of an equipped item: whether its magic works."""
    return bool(item["isAttuned"] or not item["definition.canAttune"])


def value_of(modifier: Node) -> int:
    return modifier["value"].count or modifier["fixedValue"].count


def _armour_type(item: Node) -> int:
    """Old files have the type only in words."""
    words = f"{item['definition.type'].text} {item['definition.baseArmorName'].text}".lower()
    named = (kind for word, kind in _ARMOUR_TYPES.items() if word in words)
    return item["definition.armorTypeId"].count or next(named, 0)
