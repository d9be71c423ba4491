"""Which ability a name means, for one creature."""

from collections.abc import Iterator

from msgspec.structs import replace

from rolegend_desktop.content import spellbook
from rolegend_desktop.content.attack_lines import CALLED_ATTACK
from rolegend_desktop.keystone.costs import is_free, shortfall
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.vocabulary import Edition


def find_ability(
    scene: Scene, creature: Creature, name: str, by_slot: bool = False, or_repeat: bool = False
) -> d.Ability | None:
    """Of several by that name, the first that it can pay for; so a free casting comes first.

    A running spell's repeat is found only with `or_repeat`, or if it can't cast that spell.
    """
    has = profile(creature)
    own = has.innate.abilities.get(name.casefold())
    if own and not (by_slot or has.granted) and is_free(own):
        return own
    first = repeat = None
    for ability in named(creature, name, scene.options.edition):
        if not or_repeat and "spell" in ability.tags and ability in has.granted:
            repeat = ability
            continue
        slots = by_slot and _spends_a_slot(ability)
        if (slots or not by_slot) and not shortfall(scene, creature, ability):
            return ability
        first = ability if first is None or slots else first
    return first or repeat


def _casts(ability: d.Ability) -> bool:
    return any(isinstance(step, d.Cast) for step in ability.steps)


def _spends_a_slot(ability: d.Ability) -> bool:
    return any(isinstance(step, d.Cast) and step.slots for step in ability.steps)


def named(creature: Creature, name: str, edition: Edition) -> Iterator[d.Ability]:
    if name.endswith(")"):  # The brackets of "Potion of Healing (Greater)" are no remark.
        from rolegend_desktop.content.common_actions import potion_named

        name = potion_named(name, edition) or name
    own, key = profile(creature), ability_key(name)
    found = own.abilities.get(name.casefold()) or own.abilities.get(key)
    if (known := own.named.get(name)) is None:
        known = own.named[name] = tuple(_held(creature, key, found))
    yield from known
    if creature.casting and spellbook.spell_level(name, edition) is not None:
        yield spellbook.known(name, edition, creature.casting, slots=True)
    if found:
        return
    from rolegend_desktop.content.common_actions import by_name_alone

    if key == ability_key(CALLED_ATTACK.name):
        yield CALLED_ATTACK
    yield from by_name_alone(creature, name, edition)


def _held(creature: Creature, key: str, found: d.Ability | None) -> Iterator[d.Ability]:
    granted = [each for each in profile(creature).granted if ability_key(each.name) == key]
    yield from (ability for ability in granted if "replaces" in ability.tags)
    if found:
        yield found
    yield from (ability for ability in granted if "replaces" not in ability.tags)
    for ability in creature.abilities:
        if ability is not found and ability_key(ability.name) == key and ability.costs:
            yield ability
        # Divine Spark's "heal" is not the spell of that name.
        yield from (o for o in _options_named(ability, key) if creature.block or _casts(o))
    # "Cleave" is enough for "Greataxe (Cleave)".
    yield from (a for a in profile(creature).innate.waiting if a.name.lower().endswith(f"({key})"))


def _options_named(ability: d.Ability, key: str) -> Iterator[d.Ability]:
    """One choice of an ability, such as a spell of Divine Aid, answers to its own name."""
    for place, step in enumerate(ability.steps):
        for name, steps in step.options if isinstance(step, d.Choose) else ():
            # One that only uses its namesake, as Nimble Escape does Hide, would find itself.
            uses = (each.ability for each in d.walk(steps) if isinstance(each, d.Use))
            if ability_key(name) == key and key not in map(ability_key, uses):
                whole = (*ability.steps[:place], *steps, *ability.steps[place + 1 :])
                yield replace(ability, name=name, steps=whole)
