"""A hero's spell slots, casting figures, and the spells that it holds ready."""

from collections.abc import Iterator

from msgspec.structs import replace

from rolegend_desktop.content import slots, spellbook
from rolegend_desktop.content.heroes.entries import class_list, class_table
from rolegend_desktop.content.heroes.features import Feature, Hero, casting_ability
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Counter, spell_slots_name
from rolegend_desktop.model.vocabulary import Edition


def _casters(hero: Hero) -> dict[str, int]:
    """Its levels in each class that can cast by now, the highest first."""
    tables = ((name, level, class_table(name, hero.edition)) for name, level in hero.classes)
    found = [(n, level) for n, level, t in tables if "slots" in t and level >= t.get("from", 1)]
    return dict(sorted(found, key=lambda each: -each[1]))


def spell_slots(hero: Hero) -> list[Counter]:
    kinds = [(class_table(n, hero.edition)["slots"], level) for n, level in _casters(hero).items()]
    shared = [(kind, level) for kind, level in kinds if kind != "pact"]
    # A half caster's own table rounds up. Among other casters, 5.1 rounds its levels down.
    up = hero.edition == "2024" or len(shared) == 1
    halves = [level for kind, level in shared if kind == "half"]
    level = sum(level for kind, level in shared if kind == "full")
    level += sum((each + 1) // 2 for each in halves) if up else sum(halves) // 2
    found = {counter.name: counter for counter in slots.full_caster(level)}
    for pact in slots.pact_magic(sum(level for kind, level in kinds if kind == "pact")):
        if both := found.get(pact.name):
            pact = replace(both, maximum=both.maximum + pact.maximum, regains=pact.maximum)
        found[pact.name] = pact
    return sorted(found.values(), key=lambda counter: counter.name)


def main_casting(hero: Hero) -> d.Casting | None:
    name = next(iter(_casters(hero)), None)
    return hero.casting(casting_ability(hero, name)) if name else None


def class_spells(name: str, edition: Edition) -> dict[str, int]:
    """With the level of each."""
    return {spell.name: spell.level for spell in class_list(name, edition)}


def held_spells(hero: Hero, features: list[Feature], casting: d.Casting) -> Iterator[d.Ability]:
    """Any spell can be cast by name. Those held are offered, or cast with another class's score."""
    edition, casters = hero.edition, _casters(hero)
    counters = {counter.name for counter in spell_slots(hero)}
    top = max((n for n in range(1, 10) if spell_slots_name(n) in counters), default=0)
    chosen = [name for name in hero.has if spellbook.spell_level(name, edition) is not None]
    names = [*chosen, *(name for feature in features for name in feature.spells)]
    by_class = {name: hero.casting(casting_ability(hero, name)) for name in casters}
    others: dict[str, d.Casting] = {}
    if len(set(by_class.values())) > 1:
        main, *rest = casters
        for name in rest:
            lone = class_spells(name, edition).keys() - class_spells(main, edition).keys()
            others |= dict.fromkeys(sorted(lone), by_class[name])
    if not chosen:
        usual = [spell for name in casters for spell in class_table(name, edition).get("ready", ())]
        names += [n for n in (*usual, *others) if (spellbook.spell_level(n, edition) or 0) <= top]
    # A spell that a feature casts for nothing comes first, and by a slot only if it has slots.
    free = [ability for feature in features for ability in feature.abilities]
    choices = (step for ability in free for step in ability.steps if isinstance(step, d.Choose))
    seen = {name for step in choices for name, _ in step.options}
    seen |= {ability.name for ability in free if not (top and ability.costs)}
    for name in names:
        spell = spellbook.known(name, edition, casting, slots=True)
        if spell.name not in seen:
            seen.add(spell.name)
            yield spellbook.known(name, edition, others.get(spell.name, casting), slots=True)
