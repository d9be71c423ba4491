"""What the bar needs to know of an ability, to tell which words can belong with it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from rolegend_desktop.commandbar import scenery, things
from rolegend_desktop.commandbar.terms import MAX_CHOICES
from rolegend_desktop.content import spellbook
from rolegend_desktop.content.attack_lines import CALLED_ATTACK
from rolegend_desktop.content.common_actions import bare_names
from rolegend_desktop.dice import ExtremeDice
from rolegend_desktop.keystone.costs import shortfall
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.repertoire import named
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import spell_slots_name
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.predicates import Fact
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId, Edition

_AIMLESS = (
    d.On, d.Describe, d.Concentrate, d.Remind, d.Amend, d.Escape, d.Cast, d.Choose, d.If, d.Use,
    d.Tiers, d.Summon, d.RegainSlots,
)  # fmt: skip


class Shape(NamedTuple):
    ability: d.Ability
    steps: tuple[d.Step, ...]  # However deep, with those of its spells and its parts.
    aimed: tuple[d.Step, ...]  # Those that act on a target.

    def has(self, *kinds: type) -> bool:
        return any(isinstance(step, kinds) for step in self.steps)

    @property
    def is_one_attack(self) -> bool:
        return type(next(iter(self.ability.steps), None)) is d.Attack

    @property
    def needs_a_target(self) -> bool:
        """With none Keystone aims it at its user, which only suits what is harmless."""
        ability = self.ability
        if "self" in ability.tags or (ability.on and ability.timing == "reaction"):
            return False
        if any(isinstance(step, d.Attack | d.Save | d.Check | d.Damage) for step in self.aimed):
            return True
        heals = any(isinstance(step, d.Heal | d.Revive | d.Become) for step in self.aimed)
        marks = self.has(d.On) or ability.area or (heals and self.has(d.Cast))
        return bool(self.aimed) and marks

    @property
    def lingers(self) -> bool:
        """It makes sense with no target, as a zone that holds nobody yet does."""
        return any(isinstance(s, d.Apply) and s.rules and s.rules.grants for s in self.steps)

    @property
    def halves(self) -> bool:
        return any(type(step) is d.Amend and step.halve for step in self.steps)

    @property
    def first_save(self) -> d.Save | None:
        return next((step for step in self.steps if isinstance(step, d.Save)), None)

    @property
    def damage_type(self) -> str:
        return damage_type(self.steps)

    def imposes(self, name: str) -> bool:
        applied = (step for step in self.steps if isinstance(step, d.Apply))
        return any(name in (s.name, *(s.rules.conditions if s.rules else ())) for s in applied)

    @property
    def takes_a_number(self) -> bool:
        chosen = any(getattr(step, "amount", None) == "chosen" for step in self.steps)
        chosen |= any(isinstance(step, d.Tiers) and step.by == "number" for step in self.steps)
        chosen |= self.has(d.Summon, d.RegainSlots)
        return chosen or any(cost.amount is None for cost in self.ability.costs)

    @property
    def options(self) -> list[str]:
        choices = (step for step in self.steps if isinstance(step, d.Choose))
        return [name for step in choices for name, _ in step.options]

    @property
    def parts(self) -> list[str]:
        uses = [step for step in d.walk(self.ability.steps) if isinstance(step, d.Use)]
        return list(dict.fromkeys(name for use in uses for name in (use.ability, *use.instead)))


def damage_type(steps: Iterable[d.Step]) -> str:
    """If they deal only one."""
    harms = (step for step in d.walk(tuple(steps), True) if isinstance(step, d.Damage))
    kinds = {part.type or "" for step in harms for part in step.parts}
    return kinds.pop() if len(kinds) == 1 else ""


def shape_of(table: Table, creature: Creature, name: str) -> Shape | None:
    ability = next(named(creature, name, table.options.edition), None)
    if ability is None:
        return None
    found = list(_opened(table, creature, ability.steps, True, 0))
    aimed = (step for step, on_target in found if on_target and not isinstance(step, _AIMLESS))
    return Shape(ability, tuple(step for step, _ in found), tuple(aimed))


def _opened(
    table: Table, creature: Creature, steps: d.Steps, on_target: bool, depth: int
) -> Iterator[tuple[d.Step, bool]]:
    edition = table.options.edition
    for step in steps:
        yield step, on_target
        inner, deeper = d.inner(step), depth
        if isinstance(step, d.Cast | d.Use) and depth < 3:
            if isinstance(step, d.Cast):
                part = spellbook.spell(step.spell, edition, step.casting)
            elif step.weapon:
                part = next(iter(weapons(creature)), CALLED_ATTACK)
            else:
                part = next(named(creature, step.ability, edition), None)
            inner, deeper = (part.steps,) if part else (), depth + 1
        for branch in inner:
            yield from _opened(
                table, creature, branch, on_target and type(step) is not d.On, deeper
            )


def names_for(table: Table, creature: Creature, words: things.Words) -> list[str]:
    """Those that it can use which fit best. Of equals, what is on its sheet comes first."""
    edition, sheet = table.options.edition, profile(creature).abilities
    own = things.own_names(creature, edition)
    sources = (
        [name for name in own if ability_key(name) in sheet or name.casefold() in sheet],
        own,
        _spells_beyond(creature, words, edition),
        bare_names(edition),
    )
    tiers: dict[tuple[int, int], list[str]] = {}
    for place, names in enumerate(sources):
        for name, fit in things.ranked(words, names).items():
            tiers.setdefault((fit, place), []).append(name)
    for _, names in sorted(tiers.items()):
        closest = things.best(words, names)[1][:MAX_CHOICES]
        if usable := [name for name in closest if next(named(creature, name, edition), None)]:
            return usable
    return []


def _spells_beyond(creature: Creature, words: things.Words, edition: Edition) -> list[str]:
    """Any spell may be named, but a word of one that is past every slot is only a word."""
    levels = (
        n for n in range(spellbook.HIGHEST_LEVEL, 0, -1) if creature.counter(spell_slots_name(n))
    )
    highest = next(levels, spellbook.HIGHEST_LEVEL)
    fits = things.ranked(words, things.spells().near(words))
    if any(spellbook.spell_level(each.name, edition) is not None for each in creature.abilities):
        begins = things.stem(words[0])  # To touch someone is not to cast Chill Touch.
        fits = {
            name: fit
            for name, fit in fits.items()
            if name.lower().startswith(begins) or not (fit or scenery.is_scenery(words[0]))
        }
    return [
        n
        for n, fit in fits.items()
        if not fit or (spellbook.spell_level(n, edition) or 0) <= highest
    ]


def has_on_its_sheet(creature: Creature, words: things.Words) -> int | None:
    """How closely the best of its own abilities fits, if any does."""
    own = profile(creature)
    names = [ability.name for ability in (*own.abilities.values(), *own.granted)]
    return min(things.ranked(words, names).values(), default=None)


def owners(table: Table, words: things.Words) -> tuple[CreatureId, ...]:
    """Who keeps such a spell going; else the living whose sheets come closest to having it."""
    living = [each for each in table.creatures.values() if not each.dead]
    casting = (c for c in living if c.concentrating and things.ranked(words, [c.concentrating]))
    if casters := tuple(each.id for each in casting):
        return casters
    kinds = {each.group: each for each in living}
    fits = {group: has_on_its_sheet(each, words) for group, each in kinds.items()}
    closest = min((fit for fit in fits.values() if fit is not None), default=-1)
    return tuple(each.id for each in living if fits[each.group] == closest)


def weapons(creature: Creature) -> list[d.Ability]:
    """Its attacks, in the sheet's order."""
    lines = [line.name for line in creature.attacks]
    own = profile(creature)
    found = [
        ability
        for ability in (*own.granted, *own.abilities.values())
        if ability.timing == "action" and ability.steps and type(ability.steps[0]) is d.Attack
    ]
    return sorted(found, key=lambda a: lines.index(a.name) if a.name in lines else len(lines))


def attack_cantrip(table: Table, creature: Creature) -> Shape | None:
    """What a caster with no weapon attacks with."""
    edition, names = table.options.edition, (each.name for each in creature.abilities)
    cantrips = (
        shape_of(table, creature, n) for n in names if spellbook.spell_level(n, edition) == 0
    )
    return next((shape for shape in cantrips if shape and shape.has(d.Attack)), None)


def scene_of(table: Table) -> Scene:
    """For questions that change nothing."""
    return Scene(table, ExtremeDice(True), lambda *_: None)


def usable_now(table: Table, creature: Creature) -> list[str]:
    """What is on offer to it, then its own abilities that it can pay for."""
    scene, own = scene_of(table), profile(creature)
    offered = [o.ability for o in table.offers if o.creature == creature.id and o.ability]
    abilities = (*own.granted, *weapons(creature), *own.abilities.values())
    able = (a.name for a in abilities if a.steps and not shortfall(scene, creature, a))
    return list(dict.fromkeys((*offered, *able)))


def facts_in(value: object) -> Iterator[str]:
    """The facts of the map that a definition asks about."""
    if isinstance(value, Fact):
        yield value.name
    elif isinstance(value, msgspec.Struct | tuple):
        inner = value if isinstance(value, tuple) else msgspec.structs.astuple(value)
        for each in inner:
            yield from facts_in(each)
