"""An item's attack, save, damage and uses, worded as a stat block would have them."""

from functools import cached_property
from typing import NamedTuple

from rolegend_desktop.importers.foundry import formulas
from rolegend_desktop.importers.foundry.actor import (
    Actor,
    has_property,
    is_attuned,
    system_of,
)
from rolegend_desktop.importers.printed import average, recharge_text
from rolegend_desktop.importers.values import Node, listed, quoted
from rolegend_desktop.model.vocabulary import ABILITY_NAMES

_OLD_ATTACKS = ("mwak", "rwak", "msak", "rsak")
_RESTS = {"sr", "lr", "day", "dawn", "dusk"}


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
            return sorted(self.system["activities"].members, key=lambda each: each["sort"].count)
        system, action = self.system, self.system["actionType"].text
        activation = {
            "type": system["activation.type"].text,
            "value": system["activation.cost"].count,
        }
        if not action:
            return [Node({"activation": activation})]
        parts = [
            {"custom": {"enabled": True, "formula": texts[0]}, "types": texts[1:2]}
            for part in system["damage.parts"]
            if (texts := part.texts)
        ]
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
                "type": {
                    "value": "ranged" if action.startswith("r") else "melee",
                    "classification": "spell" if action[1:] == "sak" else "weapon",
                },
            },
            "damage": {"parts": parts, "onSave": "half"},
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
        usual = "ranged" if kind.endswith("R") or natural else "melee"
        return (activity["attack.type.value"].text or usual) == "ranged"

    def _is_spell(self, activity: Node) -> bool:
        return activity["attack.type.classification"].text == "spell"

    def modifier(self, activity: Node) -> int:
        actor, ability = self.actor, activity["attack.ability"].text
        if ability == "spellcasting" or (not ability and self._is_spell(activity)):
            ability = actor.system["attributes.spellcasting"].text
        if ability:
            return actor.modifier(ability)
        natural = self.system["type.value"].text == "natural" and "activities" in self.system
        if natural or has_property(self.item, "fin"):
            return max(actor.modifier("str"), actor.modifier("dex"))
        thrown = self.system["type.value"].text.endswith("M")
        return actor.modifier("dex" if self.is_ranged(activity) and not thrown else "str")

    @property
    def magic_bonus(self) -> int:
        return self.system["magicalBonus"].count * is_attuned(self.item)

    def _global_bonus(self, activity: Node, kind: str) -> str:
        reach = "r" if self.is_ranged(activity) else "m"
        return f"bonuses.{reach}{'s' if self._is_spell(activity) else 'w'}ak.{kind}"

    def _is_proficient(self) -> bool:
        if self.system["proficient"].value is not None:
            return bool(self.system["proficient"])
        known = self.actor.system["traits.weaponProf.value"].texts
        kind = self.system["type.value"].text
        trained = kind[:3] in (*known, "nat", "") or self.system["type.baseItem"].text in known
        return trained or not self.actor.is_character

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
        means = "Spell" if self._is_spell(activity) else "Weapon"
        return listed(
            [f"{kind} {means} Attack: {bonus} to hit", listed(where, " or "), "one target"]
        )

    def damage_text(self, activity: Node) -> str:
        """ "10 (2d6 + 3) piercing damage plus 7 (2d6) fire damage", or "" if it deals none."""
        parts = [
            (_formula(p), p["types"].texts) for p in activity["damage.parts"] or activity["healing"]
        ]
        attacks = activity["type"].text == "attack"
        base = self.system["damage.base"]
        if attacks and activity["damage.includeBase"].value is not False and _formula(base):
            parts.insert(0, (self._with_modifier(_formula(base)), base["types"].texts))
        if attacks and parts:
            general = self.actor.system[self._global_bonus(activity, "damage")].text
            parts[0] = (listed([parts[0][0], str(self.magic_bonus), general], " + "), parts[0][1])
        texts = (self.amount_text(formula, types, activity) for formula, types in parts)
        return " plus ".join(f"{text} damage" for text in texts if text)

    def _with_modifier(self, formula: str) -> str:
        # The system adds none to a flat amount, such as a cat's 1.
        return formula if "@mod" in formula or "d" not in formula else f"{formula} + @mod"

    def amount_text(self, formula: str, types: list[str], activity: Node) -> str:
        """ "10 (2d6 + 3) piercing"."""

        def lookup(path: str) -> str | None:
            return str(self.modifier(activity)) if path == "mod" else self.actor.lookup(path)

        dice = formulas.dice(formula, lookup) if formula else ""
        if dice is None:
            self._flag(formula)
        if not dice:
            return ""
        spaced = dice.replace("+", " + ").replace("-", " - ")
        amount = f"{average(dice)} ({spaced})" if "d" in dice else str(max(int(dice), 0))
        return f"{amount} {listed(types, ' or ')}".strip()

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


def _formula(part: Node) -> str:
    if part["custom.enabled"]:
        return part["custom.formula"].text
    number, sides = part["number"].count, part["denomination"].count
    return listed([f"{number}d{sides}" if number and sides else "", part["bonus"].text], " + ")
