"""An item's attack, save, damage and uses, worded as a stat block would have them."""

import re
from functools import cached_property
from typing import NamedTuple

from rolegend_desktop.content.spellbook import CANTRIP_TIERS
from rolegend_desktop.importers.foundry import formulas
from rolegend_desktop.importers.foundry.actor import (
    Actor,
    has_property,
    system_of,
)
from rolegend_desktop.importers.hero_attacks import LARGER_DIE
from rolegend_desktop.importers.printed import average, recharge_text
from rolegend_desktop.importers.values import Node, listed, quoted
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, DAMAGE_TYPES

_OLD_ATTACKS = ("mwak", "rwak", "msak", "rsak")
_RESTS = {"sr", "lr", "day", "dawn", "dusk"}
_FIRST_DICE = re.compile(r"(\d{0,3})(?=d\d)")
_Written = tuple[str, tuple[str, ...]]  # A formula, and its damage types.


class Uses(NamedTuple):
    maximum: int = 0
    spent: int = 0
    short_rest: bool = False
    recharge_on: int = 0

    @property
    def remark(self) -> str:
        if self.recharge_on:
            return recharge_text(self.recharge_on)
        return f"{self.maximum}/{'Short Rest' if self.short_rest else 'Day'}" * (self.maximum > 0)


class Damage(NamedTuple):
    dice: str  # "2d6+3", or a flat "4".
    types: tuple[str, ...]  # The attacker picks one.


class Feature:
    """Since version 4 an item has activities. An older item is read as having one of each kind."""

    def __init__(self, actor: Actor, item: Node) -> None:
        self.actor = actor
        self.item = item
        self.name = item["name"].text
        self.system = system_of(item)

    @cached_property
    def activities(self) -> list[Node]:
        if "activities" in self.system:
            # Riders wait to be copied to whatever the item enchants.
            riders = self.item["flags.dnd5e.riders.activity"].texts
            own = (a for a in self.system["activities"].members if a["_id"].text not in riders)
            return sorted(own, key=lambda each: each["sort"].count)
        system, action = self.system, self.system["actionType"].text
        activation = {
            "type": system["activation.type"].text,
            "value": system["activation.cost"].count,
        }
        if not action:
            return [Node({"activation": activation})]
        scaling = system["save.scaling"].text
        activity = {
            "type": "attack"
            if action in _OLD_ATTACKS
            else "save"
            if action == "save"
            else "utility",
            "activation": activation,
            "attack": {
                "ability": system["ability"].text,
                "bonus": system["attack.bonus"].text or system["attackBonus"].text,
                "flat": system["attack.flat"].value,
                "critical": {"threshold": system["critical.threshold"].value},
                "type": {
                    "value": "ranged" if action.startswith("r") else "melee",
                    "classification": "spell" if action[1:] == "sak" else "weapon",
                },
            },
            "damage": {"parts": system["damage.parts"].value, "onSave": "half"},
            "save": {
                "ability": system["save.ability"].text,
                "dc": {
                    "calculation": scaling.replace("flat", ""),
                    "formula": system["save.dc"].text,
                },
            },
        }
        return [Node(activity)]

    def activity(self, *kinds: str, identity: str = "") -> Node:
        chosen = (
            each
            for each in self.activities
            if (each["_id"].text == identity if identity else each["type"].text in kinds)
        )
        return next(chosen, Node())

    @property
    def uses(self) -> Uses:
        if lowest := self.system["recharge.value"].count:
            return Uses(1, recharge_on=lowest)
        only = [each["uses"] for each in self.activities if each["type"].text != "cast"]
        uses = next((each for each in (self.system["uses"], *only) if each["max"]), Node())
        if not uses:
            return Uses()
        maximum = formulas.number(uses["max"].text, self.actor.lookup) or 0
        recovery = next(iter(uses["recovery"]), Node())
        periods = [uses["per"].text, *(each["period"].text for each in uses["recovery"])]
        if "recharge" in periods:
            return Uses(1, recharge_on=recovery["formula"].count or 6)
        if _RESTS.isdisjoint(periods):
            return Uses()
        spent = uses["spent"].count if "spent" in uses else maximum - uses["value"].count
        return Uses(maximum, spent, "sr" in periods)

    def is_ranged(self, activity: Node) -> bool:
        kind = self.system["type.value"].text
        natural = (
            kind == "natural" and self.system["range.value"] and not self.system["range.reach"]
        )
        usual = "ranged" if kind.endswith("R") or natural or self._is_ranged_spell else "melee"
        return (activity["attack.type.value"].text or usual) == "ranged"

    @property
    def _is_ranged_spell(self) -> bool:
        return self.item["type"].text == "spell" and self.system["range.value"].count > 5

    def is_ranged_weapon(self, activity: Node) -> bool:
        kind = self.system["type.value"].text or self.system["weaponType"].text
        return self.is_ranged(activity) and not kind.endswith("M") and not self.is_spell(activity)

    def is_spell(self, activity: Node) -> bool:
        return (activity["attack.type.classification"].text or self.item["type"].text) == "spell"

    def critical_on(self, activity: Node) -> int:
        kind = "spell" if self.is_spell(activity) else "weapon"
        stated = activity["attack.critical.threshold"], self.actor.feat(f"{kind}CriticalThreshold")
        return min([20, *(each.count for each in stated if each.count > 1)])

    def modifier(self, activity: Node) -> int:
        actor, ability = self.actor, activity["attack.ability"].text
        if ability == "spellcasting" or (not ability and self.is_spell(activity)):
            ability = actor.casting_ability(self.item)
        if ability:
            return actor.modifier(ability)
        natural = self.system["type.value"].text == "natural" and "activities" in self.system
        if natural or has_property(self.item, "fin"):
            return max(actor.modifier("str"), actor.modifier("dex"))
        thrown = self.system["type.value"].text.endswith("M")
        return actor.modifier("dex" if self.is_ranged(activity) and not thrown else "str")

    @property
    def magic_bonus(self) -> int:
        return self.actor.magic_bonus(self.item, "magicalBonus")

    def _global_bonus(self, activity: Node, kind: str) -> str:
        reach = "r" if self.is_ranged(activity) else "m"
        return f"bonuses.{reach}{'s' if self.is_spell(activity) else 'w'}ak.{kind}"

    def _is_proficient(self) -> bool:
        if self.item["type"].text == "spell":
            return True
        if self.system["proficient"].value is not None:
            return bool(self.system["proficient"])
        known = self.actor.system["traits.weaponProf.value"].texts
        kind = self.system["type.value"].text
        trained = kind[:3] in (*known, "nat", "") or self.system["type.baseItem"].text in known
        return trained or self.item["type"].text != "weapon" or not self.actor.is_character

    def to_hit(self, activity: Node) -> int:
        formula = activity["attack.bonus"].text
        bonus = formulas.number(formula, self.actor.lookup)
        if bonus is None:
            self._flag(formula)
        if activity["attack.flat"]:
            return bonus or 0
        trained = self.actor.proficiency * self._is_proficient()
        general = self.actor.total(self._global_bonus(activity, "attack"))
        return self.modifier(activity) + trained + self.magic_bonus + general + (bonus or 0)

    def attack_text(self, activity: Node, modern: bool) -> str:
        distance, far = self.system["range.value"].count, self.system["range.long"].count
        thrown = has_property(self.item, "thr") and not self.is_ranged(activity)
        reach = self.system["range.reach"].count or (distance if not far else 0) or 5
        where = [
            "" if self.is_ranged(activity) else f"reach {reach} ft.",
            f"range {listed([str(distance), str(far or '')], '/')} ft."
            if distance and (thrown or self.is_ranged(activity))
            else "",
        ]
        kind = "Melee or Ranged" if thrown else "Ranged" if self.is_ranged(activity) else "Melee"
        bonus = f"{self.to_hit(activity):+}"
        if modern:
            return listed([f"{kind} Attack Roll: {bonus}", listed(where, " or ")])
        means = "Spell" if self.is_spell(activity) else "Weapon"
        return listed(
            [f"{kind} {means} Attack: {bonus} to hit", listed(where, " or "), "one target"]
        )

    def damage(self, activity: Node, two_handed: bool = False) -> list[Damage]:
        written = [_written(part) for part in activity["damage.parts"] or activity["healing"]]
        if self.item["type"].text == "spell" and not self.system["level"].count:
            written = self._grown(written, list(activity["damage.parts"]))
        if activity["type"].text == "attack":
            written = self._with_weapon(written, activity, two_handed)
        return [each for part in written for each in self._worked_out(*part, activity)]

    def _with_weapon(
        self, written: list[_Written], activity: Node, two_handed: bool
    ) -> list[_Written]:
        base, types = _written(self.system["damage.base"])
        versatile = self.system["damage.versatile"]
        if base and activity["damage.includeBase"].value is not False:
            if two_handed and has_property(self.item, "ver"):
                base = _in_two_hands(self.system["damage.base"], versatile)
            # The system adds no modifier to a flat amount, such as a cat's 1.
            flat = formulas.number(base, self.actor.lookup) is not None
            written = [(base if flat or "@mod" in base else f"{base} + @mod", types), *written]
        elif two_handed and versatile.text and written:
            written = [(versatile.text, written[0][1]), *written[1:]]
        if not written:
            return []
        general = self.actor.system[self._global_bonus(activity, "damage")].text
        bonuses = self.system["damage.bonus"].text, str(self.magic_bonus), general
        return [(listed([written[0][0], *bonuses], " + "), written[0][1]), *written[1:]]

    def _grown(self, written: list[_Written], parts: list[Node]) -> list[_Written]:
        """A cantrip's damage at its caster's level."""
        steps = sum(self.actor.level >= level for level in CANTRIP_TIERS)
        old = self.system["scaling"]
        grown: list[_Written] = []
        for (formula, types), part in zip(written, parts, strict=False):
            scaling = part["scaling"]
            if old["mode"].text == "cantrip" and not grown:
                times, dice, more = steps, int(not old["formula"]), old["formula"].text
            else:
                times = {"whole": steps, "half": steps // 2}.get(scaling["mode"].text, 0)
                dice, more = scaling["number"].count, scaling["formula"].text
            if first := _FIRST_DICE.match(formula):
                formula = f"{int(first[1] or 1) + dice * times}{formula[first.end() :]}"
            grown.append((listed([formula, *[more] * times], " + "), types))
        return grown

    def _worked_out(self, formula: str, types: tuple[str, ...], activity: Node) -> list[Damage]:
        """A term such as "1d8[radiant]" is damage of its own. One that can't be read is flagged."""

        def lookup(path: str) -> str | None:
            return str(self.modifier(activity)) if path == "mod" else self.actor.lookup(path)

        by_type: dict[tuple[str, ...], str] = {}
        for term, flavour in formulas.terms(formula):
            if not types and not by_type and flavour in DAMAGE_TYPES:
                types = (flavour,)
            kinds = (flavour,) if flavour in DAMAGE_TYPES else types
            if formulas.dice(term, lookup) is None:
                self._flag(term.lstrip("+"))
            else:
                by_type[kinds] = f"{by_type.get(kinds, '')} {term}"
        damage = []
        for kinds, terms in by_type.items():
            if (dice := formulas.dice(terms, lookup)) is None:
                self._flag(terms)
            elif dice != "0":
                damage.append(Damage(dice, kinds))
        return damage

    def damage_text(self, activity: Node) -> str:
        """ "10 (2d6 + 3) piercing damage plus 7 (2d6) fire damage", or "" if it deals none."""
        return " plus ".join(f"{self._worded(each)} damage" for each in self.damage(activity))

    def amount_text(self, formula: str, types: list[str], activity: Node) -> str:
        """ "10 (2d6 + 3) piercing"."""
        damage = self._worked_out(formula, tuple(types), activity)
        return " damage plus ".join(map(self._worded, damage))

    def _worded(self, damage: Damage) -> str:
        dice = re.sub(r"(d\d++)[^-+]+", r"\1", damage.dice)
        if dice != damage.dice:  # No stat block has words for it.
            self.actor.flags.append(f"{self.name}: {damage.dice} is read as {dice}.")
        spaced = dice.replace("+", " + ").replace("-", " - ")
        amount = f"{average(dice)} ({spaced})" if "d" in dice else str(max(int(dice), 0))
        return f"{amount} {listed(damage.types, ' or ')}".strip()

    def dc(self, activity: Node) -> int | None:
        dc = activity["save.dc"] or activity["check.dc"]
        if ability := dc["calculation"].text:
            return self.actor.dc(ability)
        return formulas.number(dc["formula"].text, self.actor.lookup) or None

    def save_text(self, activity: Node) -> str:
        """ "DC 13 Constitution"."""
        names = (name for a, name in ABILITY_NAMES.items() if a in activity["save.ability"].texts)
        dc = self.dc(activity)
        return f"DC {dc} {listed(names, ' or ')}" if dc else listed(names, " or ")

    def _flag(self, formula: str) -> None:
        self.actor.flags.append(f"{self.name}: the formula {quoted(formula)} is left out.")


def _written(part: Node) -> _Written:
    if isinstance(part.value, list):  # Before version 4: a formula, then a type.
        return next(iter(part.texts), ""), tuple(part.texts[1:2])
    types = tuple(part["types"].texts)
    if part["custom.enabled"]:
        return part["custom.formula"].text, types
    number, sides = part["number"].count, part["denomination"].count
    dice = f"{number}d{sides}" if number and sides else ""
    return listed([dice, part["bonus"].text], " + "), types


def _in_two_hands(base: Node, versatile: Node) -> str:
    """What the sheet leaves blank is the base damage's, with the next larger die."""
    if versatile["custom.enabled"] or base["custom.enabled"]:
        return _written(versatile)[0] or _written(base)[0]
    sides = versatile["denomination"].count or LARGER_DIE.get(base["denomination"].count)
    dice = f"{versatile['number'].count or base['number'].count}d{sides}"
    return listed([dice, versatile["bonus"].text], " + ") if sides else _written(base)[0]
