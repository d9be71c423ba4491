"""One casting of a spell: the caster's numbers, the dice at that level, and what it uses up."""

import re
from typing import NamedTuple

from rolegend_desktop.content.challenge import proficiency_of
from rolegend_desktop.content.limits import SpellUse
from rolegend_desktop.content.spell_effects import CANTRIP_UPGRADES, SpellEffect
from rolegend_desktop.content.spells import Spell, spell_listings
from rolegend_desktop.content.terms import ABILITY, ability_named
from rolegend_desktop.model.abilities import REACTION, Part, spell_slots_name
from rolegend_desktop.model.commands import Concentrate, Spend
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import (
    ROUND_SECONDS,
    Ability,
    CreatureId,
    DamageType,
    Edition,
    ability_modifier,
)

_CLASS_ABILITIES: dict[Ability, str] = {
    "int": "wizard|artificer",
    "wis": "cleric|druid|ranger",
    "cha": "bard|paladin|sorcerer|warlock",
}
_ABILITY = re.compile(rf"({ABILITY}) as (?:the|its) spellcasting|casting ability is ({ABILITY})\b")
_DC = re.compile(r"spell save DC (\d{1,2})")
_TO_HIT = re.compile(r"\+(\d{1,2}) to hit with spell attacks")
_LEVEL = re.compile(r"(\d{1,2})\w\w-level spellcaster")
_ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_DURATION = re.compile(rf"(\d+) ({'|'.join(_ROUNDS_IN)})")


class Caster(NamedTuple):
    """None where the sheet doesn't say."""

    modifier: int | None = None
    dc: int | None = None
    attack_bonus: int | None = None
    level: int = 1


def caster_numbers(creature: Creature) -> Caster:
    """As the stat block prints them; else from the class's ability, or the best of the three."""
    text = " ".join(entry.text for entry in creature.block.entries) if creature.block else ""

    def printed(pattern: re.Pattern[str]) -> int | None:
        match = pattern.search(text)
        return int(match[1]) if match else None

    named = re.search(_ABILITY.pattern, text, re.IGNORECASE)
    abilities = [ability_named(named[1] or named[2])] if named else _class_abilities(creature)
    scores = [creature.scores[ability] for ability in abilities if ability in creature.scores]
    modifier = ability_modifier(max(scores)) if scores else None
    dc = printed(_DC)
    if dc is None and modifier is not None:
        dc = 8 + modifier + proficiency_of(creature)
    attack_bonus = printed(_TO_HIT) or (None if dc is None else dc - 8)
    return Caster(modifier, dc, attack_bonus, printed(_LEVEL) or creature.level or 1)


def _class_abilities(creature: Creature) -> list[Ability]:
    its_class = creature.character_class.lower()
    known = [ability for ability, names in _CLASS_ABILITIES.items() if re.search(names, its_class)]
    return known or list(_CLASS_ABILITIES)


def steps_up(spell: Spell, effect: SpellEffect, level: int) -> int:
    """`level` is the slot's, or for a cantrip the caster's."""
    if spell.level == 0:
        return sum(level >= upgrade for upgrade in CANTRIP_UPGRADES)
    return max(level - spell.level, 0) // effect.levels_a_step


def missiles_at(spell: Spell, effect: SpellEffect, level: int) -> int:
    return effect.missiles + steps_up(spell, effect, level) if effect.missile else 1


def parts_at(
    spell: Spell,
    effect: SpellEffect,
    level: int,
    modifier: int = 0,
    chosen: DamageType | None = None,
    missiles: int = 1,
) -> tuple[Part, ...]:
    """What one target takes. The modifier counts only if the spell adds it."""
    steps = steps_up(spell, effect, level)
    parts: list[Part] = []
    for part, growth in zip(effect.parts, effect.growth or [""] * len(effect.parts), strict=True):
        terms = [part.roll or str(part.amount)] * missiles + [growth] * steps
        if effect.adds_modifier and not parts:
            terms.append(str(modifier))
        kind = chosen if chosen in effect.types else part.type
        parts.append(Part(roll=_summed(terms), type=kind, tags=("magical",)))
    return tuple(parts)


def _summed(terms: list[str]) -> str:
    """8d6 and 1d6 make 9d6."""
    counts: dict[str, int] = {}
    for count, die in re.findall(r"(-?\d+)(d\d+)?", " ".join(terms)):
        counts[die] = counts.get(die, 0) + int(count)
    ordered = sorted(counts.items(), key=lambda item: not item[0])
    return "".join(f"{count:+}{die}" for die, count in ordered if count).lstrip("+") or "0"


def usual_slot(creature: Creature | None, spell: Spell) -> int:
    """The lowest slot that the caster has left and that will do."""
    for level in range(spell.level, 10):
        if creature and (slots := creature.counter(spell_slots_name(level))) and slots.left:
            return level
    return spell.level


def rounds_of(spell: Spell) -> int | None:
    """None where a higher slot makes it last longer."""
    lasts = _DURATION.search(spell.duration)
    if not lasts or re.search(r"concentration|duration|lasts", spell.higher_levels, re.IGNORECASE):
        return None
    return int(lasts[1]) * _ROUNDS_IN[lasts[2]]


def concentration_on(who: CreatureId, name: str, edition: Edition) -> Concentrate:
    """For as long as the SRD's spell of that name lasts, if there is one."""
    listing = spell_listings(edition).get(name)
    spell = listing.read() if listing else None
    return Concentrate(who, name, rounds_of(spell) if spell and spell.concentration else None)


def starts_anew(casting: Concentrate, table: Table) -> bool:
    """A spell can't gain targets in a later round, so naming it again is a new casting."""
    caster = table.creatures[casting.target]
    if (caster.concentrating or "").casefold() != (casting.on or "").casefold():
        return True
    ends = caster.concentrating_until
    return bool(ends and casting.rounds and ends < table.clock + casting.rounds * ROUND_SECONDS)


def casting_cost(
    creature: Creature,
    spell: Spell,
    level: int,
    use: SpellUse | None = None,
    spends: tuple[Spend, ...] = (),
) -> tuple[Spend | Concentrate, ...]:
    """`use` and `spends` are given when the spell is cast from the creature's stat block."""
    own_slot = spell_slots_name(use.level or 0) if use else ""
    cost: list[Spend | Concentrate] = [spend for spend in spends if spend.counter != own_slot]
    takes_slot = use is None or len(cost) < len(spends)
    if use is None and creature.counter(spell.name):
        cost.append(Spend(creature.id, spell.name))
    elif takes_slot and spell.level and creature.counter(spell_slots_name(level)):
        cost.append(Spend(creature.id, spell_slots_name(level)))
    reaction = Spend(creature.id, REACTION.name)
    reacts = "reaction" in spell.casting_time.casefold() and creature.counter(REACTION.name)
    if reacts and reaction not in cost:
        cost.append(reaction)
    if spell.concentration:
        cost.append(Concentrate(creature.id, spell.name, rounds_of(spell)))
    return tuple(cost)
