"""A hero's attack lines: its weapons, and what its features make of them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from rolegend_desktop.content.attack_lines import UNARMED, plus
from rolegend_desktop.content.heroes.entries import key_of
from rolegend_desktop.content.heroes.features import Feature, Hero
from rolegend_desktop.content.weapons import Weapon, weapon_attack, weapon_tags, weapons
from rolegend_desktop.dice import parse
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Attack, Part
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import Ability, Edition, Size, ability_modifier

_MAGIC = re.compile(r"\+([1-3])\b")
_HEAVY = 13
_HEAVY_NEEDS: dict[str, Ability] = {"melee weapon": "str", "ranged weapon": "dex"}


@cache
def _by_key(edition: Edition) -> dict[str, Weapon]:
    return {key_of(weapon.name): weapon for weapon in weapons(edition)}


def weapon_named(name: str, edition: Edition) -> tuple[Weapon, int] | None:
    """With its magic bonus: "Longsword +1"."""
    kind, _, adjective = _MAGIC.sub("", name).partition(",")  # "Crossbow, Light"
    weapon, magic = _by_key(edition).get(key_of(adjective + kind)), _MAGIC.search(name)
    return (weapon, int(magic[1]) if magic else 0) if weapon else None


def unarmed_strike(creature: Creature, proficiency: int) -> Attack:
    strength = ability_modifier(creature.scores.get("str", 10))
    damage = Part(max(0, 1 + strength), type="bludgeoning")
    tags = ("str", "unarmed")
    return Attack(UNARMED, strength + proficiency, (damage,), ability_modifier=strength, tags=tags)


def attack_lines(hero: Hero, creature: Creature, features: Sequence[Feature]) -> Iterator[Attack]:
    changes = [feature.sheet["weapons"] for feature in features if "weapons" in feature.sheet]
    mastered = {each[0].name for n in creature.masteries if (each := weapon_named(n, hero.edition))}
    found = {each: name for name in hero.has if (each := weapon_named(name, hero.edition))}
    own_names = {line.name for line in creature.attacks}
    if any("unarmed" in change["tagged"] and "die" in change for change in changes):
        fist = Weapon(UNARMED, "Simple", "melee", "1", "bludgeoning", (), None, "", "")
        found[fist, 0] = UNARMED
    for (weapon, magic), name in found.items():
        tags = ("unarmed",) if weapon.name == UNARMED else weapon_tags(weapon)
        own = [c for c in changes if set(c["tagged"]) & set(tags) and c.get("unless") not in tags]
        dice = [weapon.dice, *(change["die"] for change in own if "die" in change)]
        if len(dice) > 1:
            weapon = replace(weapon, dice=max(dice, key=lambda each: parse(each).maximum))
        scores: list[Ability] = [change["score"] for change in own if "score" in change]
        line = weapon_attack(weapon, creature, magic, True, weapon.name in mastered, scores)
        line = replace(line, bonus=line.bonus + sum(change.get("bonus", 0) for change in own))
        if line.parts and (more := sum(change.get("damage", 0) for change in own)):
            line = replace(line, parts=(plus(line.parts[0], str(more)),))
        # An import's own spelling, "Crossbow, Heavy", is the same line.
        yield replace(
            line, name=name if name in own_names else line.name, tags=(line.tags[0], *tags)
        )


def too_heavy(
    lines: Sequence[Attack], scores: Mapping[Ability, int], size: Size, edition: Edition
) -> list[d.Ability]:
    """The Heavy property's Disadvantage. A score that the sheet doesn't give is no hindrance."""
    if edition == "2024":
        kinds = [k for k, score in _HEAVY_NEEDS.items() if scores.get(score, _HEAVY) < _HEAVY]
    else:
        kinds = list(_HEAVY_NEEDS) if size in ("tiny", "small") else []
    if not any("heavy" in line.tags and set(kinds) & set(line.tags) for line in lines):
        return []
    hindrance = m.Disadvantage(("attack",), when=(p.Tagged(("heavy",)), p.Tagged(tuple(kinds))))
    return [d.Ability("Heavy weapon", "trait", always=d.EffectRules(modifiers=(hindrance,)))]


def tagged(line: Attack, creature: Creature, edition: Edition) -> Attack:
    """A line that was typed or imported gets the tags of the weapon that its name ends in."""
    if line.tags:
        return line
    words = _MAGIC.sub("", re.sub(r"\(.*", "", line.name)).split()
    names = (" ".join(words[start:]) for start in range(len(words)))
    found = next(filter(None, (weapon_named(name, edition) for name in names)), None)
    if found:
        return replace(line, tags=weapon_attack(found[0], creature).tags)
    return line
