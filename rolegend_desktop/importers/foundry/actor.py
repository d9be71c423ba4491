"""The figures that Foundry derives from an actor's data, for characters and monsters alike."""

import re
from functools import cached_property

from rolegend_desktop.content.challenge import proficiency_at
from rolegend_desktop.content.defences import DefenceList, describe_defences
from rolegend_desktop.content.terms import types_in
from rolegend_desktop.importers.foundry import formulas
from rolegend_desktop.importers.foundry.effects import apply_effects, enchant
from rolegend_desktop.importers.printed import SKILLS
from rolegend_desktop.importers.values import Node, listed, quoted, slug
from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.vocabulary import (
    ABILITIES,
    DAMAGE_TYPES,
    Ability,
    Tag,
    ability_modifier,
)

_KEYS = (
    "acr", "ani", "arc", "ath", "dec", "his", "ins", "itm", "inv", "med", "nat", "prc", "prf",
    "per", "rel", "slt", "ste", "sur",
)  # fmt: skip
SKILL_KEYS = dict(zip(_KEYS, SKILLS, strict=True))
_TRAITS: dict[DefenceList, str] = {"resistances": "dr", "immunities": "di", "vulnerabilities": "dv"}
TAG_KEYS: dict[str, Tag] = {"mgc": "magical", "sil": "silvered", "ada": "adamantine"}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_UNARMOURED = {
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_HALVES = {"0.5": 1, "1": 2, "1.0": 2, "2": 4, "2.0": 4}


def system_of(document: Node) -> Node:
    return document["system"] or document["data"]


def has_property(item: Node, name: str) -> bool:
    properties = system_of(item)["properties"]
    return name in properties.texts or bool(properties[name])


def is_attuned(item: Node) -> bool:
    """True too of an item that needs no attunement."""
    system = system_of(item)
    return bool(system["attuned"]) or system["attunement"].text not in ("1", "required")


def armour_type(item: Node) -> str:
    system = system_of(item)
    return system["type.value"].text or system["armor.type"].text


class Actor:
    def __init__(self, record: Node) -> None:
        self.record = record
        self.name = record["name"].text
        self.system = system_of(record)
        self.items = list(record["items"])
        self.flags: list[str] = []
        self.is_character = record["type"].text == "character"
        self.classes = self.of_type("class")
        self.level = sum(system_of(each)["levels"].count for each in self.classes)
        for item in self.items:
            enchant(item, self.flags)
        self.working = [
            item
            for item in self.items
            if system_of(item)["equipped"].value is not False and is_attuned(item)
        ]
        apply_effects(record, self.working, self.flags)
        if change := self.system["attributes.hp.tempmax"].count:
            self.flags.append(f"A passing {change:+} to the hit point maximum is not applied.")

    def of_type(self, *kinds: str) -> list[Node]:
        return [item for item in self.items if item["type"].text in kinds]

    @cached_property
    def proficiency(self) -> int:
        rating = re.match(r"\d{1,2}\b", self.system["details.cr"].text)
        return proficiency_at(max(self.level, int(rating[0]) if rating else 0))

    @cached_property
    def scores(self) -> dict[Ability, int | None]:
        def score(ability: Ability) -> int | None:
            formula = self.system[f"abilities.{ability}.value"].text
            return formulas.fixed(formula) if formula else None

        return {ability: score(ability) for ability in ABILITIES}

    def modifier(self, ability: str) -> int:
        return self._modifiers.get(ability, 0)

    @cached_property
    def _modifiers(self) -> dict[str, int]:
        return {ability: ability_modifier(score or 10) for ability, score in self.scores.items()}

    def lookup(self, path: str) -> str | None:
        """The value of a formula's @reference."""
        match path.split("."):
            case ["prof"] | ["attributes", "prof"]:
                return str(self.proficiency)
            case ["abilities", ability, "mod"]:
                return str(self.modifier(ability))
            case ["abilities", ability, "dc"]:
                return str(self.dc(ability))
            case ["attributes", "spell", "dc"] | ["attributes", "spelldc"]:
                return str(self.dc("spellcasting"))
            case ["attributes", "spell", "attack"]:
                return str(self.dc("spellcasting") - 8)
            case ["details", "level"]:
                return str(self.level)
            case ["classes", name, "levels"]:
                return next((system_of(c)["levels"].text for c in self._named(name)), None)
            case ["scale", name, scale, *_]:
                return self._scale(name, scale)
            case ["skills", key, "passive"] if key in SKILL_KEYS:
                trained = self._trained(self.system[f"skills.{key}.value"])
                return str(10 + self.modifier(SKILLS[SKILL_KEYS[key]]) + trained)
        return self.system[path].text or None

    def _named(self, identifier: str) -> list[Node]:
        return [
            item
            for item in self.of_type("class", "subclass", "race")
            if identifier in (system_of(item)["identifier"].text, slug(item["name"].text))
        ]

    def _scale(self, owner: str, identifier: str) -> str | None:
        """A figure that grows with level, such as the number of Rages."""
        for item in self._named(owner):
            system = system_of(item)
            parents = self._named(system["classIdentifier"].text) or [item]
            level = system_of(parents[0])["levels"].count or self.level
            for step in system["advancement"].members:
                if identifier == (
                    step["configuration.identifier"].text or slug(step["title"].text)
                ):
                    scale = step["configuration.scale"]
                    reached = (scale[str(n)] for n in range(min(level, 30), 0, -1))
                    value = next(filter(None, reached), Node())
                    faces = value["faces"].text
                    return f"{value['number'].text}d{faces}" if faces else value["value"].text
        return None

    def total(self, *paths: str) -> int:
        """The sum of the formulas there. Dice, as from Bless, are no fixed bonus."""
        total = 0
        for path in paths:
            formula = self.system[path].text
            if (number := formulas.number(formula, self.lookup)) is None:
                self.flags.append(f"The formula {quoted(formula)} in {path} is left out.")
            total += number or 0
        return total

    def dc(self, ability: str) -> int:
        if ability in ("spellcasting", "spell"):
            ability = self.system["attributes.spellcasting"].text
        return 8 + self.proficiency + self.modifier(ability)

    def _trained(self, rank: Node) -> int:
        halves = _HALVES.get(rank.text) or 2 * (formulas.fixed(rank.text) or 0)
        return min(halves, 4) * self.proficiency // 2

    def feat(self, name: str) -> Node:
        """One of the sheet's Special Traits."""
        return self.record[f"flags.dnd5e.{name}"]

    def magic_bonus(self, item: Node, path: str) -> int:
        formula = system_of(item)[path].text
        if (bonus := formulas.number(formula, self.lookup)) is None:
            self.flags.append(f"{item['name'].text}: the bonus {quoted(formula)} is left out.")
        return (bonus or 0) * is_attuned(item)

    def casting_ability(self, item: Node) -> str:
        """The spell's own, its class's, the sheet's, or else the best of any class."""
        system = system_of(item)
        owner = system["sourceClass"].text or system["sourceItem"].text.rpartition(":")[2]
        casters = [*(self._named(owner) if owner else ()), *self.of_type("class", "subclass")]
        abilities = [system_of(each)["spellcasting.ability"].text for each in casters]
        return (
            system["ability"].text
            or (abilities[0] if owner and self._named(owner) else "")
            or self.system["attributes.spellcasting"].text
            or max(filter(None, abilities), key=self.modifier, default="")
        )

    @property
    def _is_modern(self) -> bool:
        items = (system_of(item)["source.rules"].text for item in self.classes)
        return "2024" in (self.system["source.rules"].text, *items)

    def save(self, ability: Ability) -> int:
        own = f"abilities.{ability}"
        trained = self._trained(self.system[f"{own}.proficient"])
        trained = self.proficiency if self.feat("diamondSoul") else trained
        bonus = self.total(f"{own}.bonuses.save", "bonuses.abilities.save")
        return self.modifier(ability) + trained + bonus

    def skill(self, key: str) -> int:
        skill = self.system[f"skills.{key}"]
        ability = skill["ability"].text or SKILLS[SKILL_KEYS[key]]
        trained = self._trained(skill["value"])
        trained = trained or self.proficiency // 2 * bool(self.feat("jackOfAllTrades"))
        bonuses = (
            f"skills.{key}.bonuses.check",
            f"abilities.{ability}.bonuses.check",
            "bonuses.abilities.check",
            "bonuses.abilities.skill",
        )
        return self.modifier(ability) + trained + self.total(*bonuses)

    @property
    def passive_perception(self) -> int:
        observant = 5 * bool(self.feat("observantFeat"))
        return 10 + self.skill("prc") + self.total("skills.prc.bonuses.passive") + observant

    @property
    def initiative(self) -> int:
        ability = self.system["attributes.init.ability"].text or "dex"
        total = self.modifier(ability) + self.total(f"abilities.{ability}.bonuses.check")
        if self.feat("initiativeAlert"):
            total += self.proficiency if self._is_modern else 5
        if self.feat("remarkableAthlete") and not self._is_modern:
            total += -(-self.proficiency // 2)
        elif self.feat("jackOfAllTrades") and not self._is_modern:
            total += self.proficiency // 2
        old = (
            "attributes.init.value"  # Version 1 kept the bonus here, and its own total in `bonus`.
        )
        own = old if self.system[old].count else "attributes.init.bonus"
        return total + self.total(own, "bonuses.abilities.check")

    @property
    def armour(self) -> list[Node]:
        """What is worn: at most one suit, then at most one shield."""
        worn = [item for item in self.of_type("equipment") if system_of(item)["equipped"]]
        suits = [item for item in worn if armour_type(item) in ("light", "medium", "heavy")]
        return suits[:1] + [item for item in worn if armour_type(item) == "shield"][:1]

    @property
    def ac(self) -> int | None:
        ac = self.system["attributes.ac"]
        method = ac["calc"].text
        if not method and "value" in ac:
            return self.total("attributes.ac.value") or None
        if method == "flat":
            return ac["flat"].number
        armour, dexterity, shield = 10, self.modifier("dex"), 0
        for item in self.armour:
            figures = system_of(item)["armor"]
            value = figures["value"].count + self.magic_bonus(item, "armor.magicalBonus")
            if armour_type(item) == "shield":
                shield = value
                continue
            limit = figures["dex"].number
            armour, dexterity = value, dexterity if limit is None else min(dexterity, limit)
            dexterity *= armour_type(item) != "heavy"
        worn = {"attributes.ac.armor": str(armour), "attributes.ac.dex": str(dexterity)}
        formula = {"natural": ac["flat"].text, "custom": ac["formula"].text, **_UNARMOURED}.get(
            method, f"{armour} + {dexterity}"
        )
        base = formulas.number(formula, lambda path: worn.get(path) or self.lookup(path))
        if not base:
            return None
        return max(
            base + shield + self.total("attributes.ac.bonus"), self.total("attributes.ac.min")
        )

    def damage_reduction(self) -> int:
        """Keystone takes one amount off all damage. Any other modification is flagged."""
        trait = self.system["traits.dm"]
        amounts = {
            kind: amount
            for kind, _ in trait["amount"].pairs
            if (amount := self.total(f"traits.dm.amount.{kind}"))
        }
        even = amounts.keys() in ({"ALL"}, set(DAMAGE_TYPES)) and len({*amounts.values()}) == 1
        if even and self.is_character and not trait["bypasses"] and min(amounts.values()) < 0:
            return -min(amounts.values())
        if changes := listed(f"{kind.lower()} {amount:+}" for kind, amount in amounts.items()):
            self.flags.append(f"These changes to damage taken are not applied: {changes}.")
        return 0

    @property
    def defences(self) -> dict[DefenceList, str]:
        printed = {
            kind: self._defences(self.system[f"traits.{key}"]) for kind, key in _TRAITS.items()
        }
        conditions = self.system["traits.ci"]
        names = ["paralyzed" if name == "paralysis" else name for name in conditions["value"].texts]
        printed["immunities"] += f"; {listed(names, '; ')}; {conditions['custom'].text}"
        return printed

    @staticmethod
    def _defences(trait: Node) -> str:
        names = trait["value"].texts
        unless = tuple(tag for key, tag in TAG_KEYS.items() if key in trait["bypasses"].texts)
        if "physical" in names:  # Version 1's word for nonmagical weapon damage.
            names, unless = [*(n for n in names if n != "physical"), *_PHYSICAL], ("magical",)
        types = types_in(" ".join(names))
        known = tuple(Defence(kind, unless if kind in _PHYSICAL else ()) for kind in types)
        others = [name for name in names if name not in types]
        return listed([describe_defences(known), *others, trait["custom"].text], "; ")
