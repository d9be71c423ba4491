"""What anyone can do, from resources/heroes/common.toml, and what a bare sheet can do by name."""

from collections.abc import Iterator
from functools import cache, lru_cache

from rolegend_desktop.content import spellbook
from rolegend_desktop.content.attack_lines import UNARMED, line_ability
from rolegend_desktop.content.challenge import proficiency_of
from rolegend_desktop.content.heroes.entries import CLASSES, Entry, entries, key_of
from rolegend_desktop.content.heroes.features import Hero, feature, figures_for, held
from rolegend_desktop.content.heroes.lines import unarmed_strike, weapon_named
from rolegend_desktop.content.heroes.sheet import hero_of
from rolegend_desktop.content.weapons import weapon_attack
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.commands import UseAbility
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import ROLLING
from rolegend_desktop.model.vocabulary import SIZES, Edition, Size

_MOST_FALLING_DICE = 20
_FEET_FOR_A_DIE = 10


def common_actions(creature: Creature, edition: Edition) -> tuple[d.Ability, ...]:
    listed = (_common(entry, creature) for entry in entries("common", edition))
    return (*listed, _unarmed_strike(creature), *_bare(_potions(edition)["potion"], Hero(edition)))


def by_name_alone(creature: Creature, name: str, edition: Edition) -> Iterator[d.Ability]:
    """With no class on its sheet, a creature is taken at the DM's word, and pays nothing."""
    key = key_of(name)
    if entry := _names(("common",), edition).get(key):
        yield _common(entry, creature)
    elif key == key_of(UNARMED):
        yield _unarmed_strike(creature)
    elif entry := _potions(edition).get(key):
        own = (ability for ability in creature.abilities if ability.name == entry.name)
        yield from (*own, *_bare(entry, Hero(edition)))
    elif creature.classes:
        yield from _unchosen(hero_of(creature, edition), key)
    elif creature.block:
        return
    elif entry := _names(CLASSES, edition).get(key):
        level = max(creature.level, entry.keys.get("level", 1))
        hero = hero_of(creature, edition)._replace(classes=((entry.owner, level),), level=level)
        yield from _bare(entry, hero)
    elif not creature.casting and _needs_no_figures(name, edition):
        yield spellbook.known(name, edition, d.Casting(0, 0, 0), slots=True)


def _unchosen(hero: Hero, key: str) -> Iterator[d.Ability]:
    """A sheet that names none of an `open` feature's options may use any."""
    for feature_held in (entry for entry in held(hero) if "open" in entry.keys):
        found = entries(feature_held.owner, hero.edition)
        options = [entry for entry in found if entry.keys.get("option") == feature_held.name]
        for entry in options:
            if key_of(entry.name) == key and not any(map(hero.count, options)):
                yield from _bare(entry, hero)


def by_totals_alone(creature: Creature, use: UseAbility, edition: Edition) -> d.Ability | None:
    """A weapon or a spell that isn't on the sheet, if the player has called all that it rolls."""
    if creature.block:
        return None
    if weapon := weapon_named(use.ability, edition):
        line = weapon_attack(weapon[0], creature, weapon[1], mastered=False)
        return line_ability(line, None, None) if use.to_hit else None
    casting = d.Casting(0, 0, 0, creature.level or 1)
    spell = None if creature.classes else spellbook.spell(use.ability, edition, casting, use.level)
    if spell is None:
        return None
    steps = list(d.walk(spell.steps))
    kinds = {type(step) for step in steps}
    rays = max((step.times for step in steps if isinstance(step, d.Repeat)), default=1)
    called = len(use.to_hit) >= rays if d.Attack in kinds else bool(use.amounts)
    rolls_later = any(
        isinstance(step, ROLLING) for step in d.walk(spell.steps, True) if step not in steps
    )
    repeats = any(isinstance(step, d.Apply) and step.rules and step.rules.grants for step in steps)
    if not called or rolls_later or repeats or not kinds.isdisjoint((d.Save, d.Check, d.Dispel)):
        return None
    return spellbook.known(use.ability, edition, casting, slots=True)


def bare_effect(name: str, edition: Edition) -> d.Apply:
    """What a feature that works by name alone puts on its user."""
    steps = _bare(_names(CLASSES, edition)[key_of(name)], Hero(edition))[0].steps
    return next(s for s in d.walk(steps) if isinstance(s, d.Apply) and s.name == name)


def potion_named(name: str, edition: Edition) -> str | None:
    entry = _potions(edition).get(key_of(name))
    return entry.name if entry else None


def bare_names(edition: Edition) -> list[str]:
    """The features and potions that `by_name_alone` knows."""
    found = (*_names(CLASSES, edition).values(), *_potions(edition).values())
    return list(dict.fromkeys(entry.name for entry in found))


def _needs_no_figures(name: str, edition: Edition) -> bool:
    """Shield and Bless are the same whoever casts them."""
    weak, strong = (spellbook.spell(name, edition, d.Casting(n, n, n, n)) for n in (1, 17))
    return weak is not None and weak == strong


@cache
def _names(owners: tuple[str, ...], edition: Edition) -> dict[str, Entry]:
    found = (entry for owner in owners for entry in entries(owner, edition))
    usable = (entry for entry in found if entry.owner == "common" or "bare" in entry.keys)
    return {key_of(name): entry for entry in usable for name in entry.names}


def _potions(edition: Edition) -> dict[str, Entry]:
    return _names(("potions",), edition)


@lru_cache(maxsize=128)
def _bare(entry: Entry, hero: Hero) -> tuple[d.Ability, ...]:
    return feature(hero, entry, figures_for(hero, entry.owner) | entry.keys["figures"]).abilities


def _unarmed_strike(creature: Creature) -> d.Ability:
    return line_ability(unarmed_strike(creature, proficiency_of(creature)), None, None)


def _common(entry: Entry, creature: Creature) -> d.Ability:
    # A monk's own line has the score that it may use in place of Strength.
    own = (line for line in creature.attacks if line.name == UNARMED)
    fist = next(own, None) or unarmed_strike(creature, proficiency_of(creature))
    larger = SIZES[min(SIZES.index(creature.size_now) + 1, len(SIZES) - 1)]
    return _built(entry, 8 + fist.bonus, larger, creature.attacks_per_action)


@lru_cache(maxsize=1024)
def _built(entry: Entry, hold_dc: int, reach_size: Size, attacks: int) -> d.Ability:
    hero, dice = Hero(entry.edition), range(1, _MOST_FALLING_DICE + 1)
    falls = [[_FEET_FOR_A_DIE * n, {"damage": f"{n}d6 bludgeoning"}] for n in dice]
    own = {"hold_dc": hold_dc, "reach_size": reach_size, "attacks": attacks, "falls": falls}
    figures = figures_for(hero, entry.owner) | entry.keys["figures"] | own
    return feature(hero, entry, figures).abilities[0]
