"""All that follows from a hero's classes, scores and choices."""

from collections import Counter as Tally
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from msgspec.structs import replace

from rolegend_desktop.content.classes import HIT_DIE_OF, hit_dice_name
from rolegend_desktop.content.heroes.adopting import adopted, with_spell_attack
from rolegend_desktop.content.heroes.entries import class_table, key_of
from rolegend_desktop.content.heroes.features import Feature, Hero, casting_ability, features_of
from rolegend_desktop.content.heroes.lines import attack_lines, tagged, too_heavy
from rolegend_desktop.content.heroes.magic import held_spells, main_casting, spell_slots
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Attack, Counter
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.folding import fold
from rolegend_desktop.model.hero import Derived
from rolegend_desktop.model.vocabulary import ABILITIES, SKILLS, Edition

K = TypeVar("K")
V = TypeVar("V")

_SINGLE_FIGURES = (
    "character_class", "species", "size", "ac", "initiative_bonus", "passive_perception",
    "attacks_per_action", "casting",
)  # fmt: skip


def worked_out(creature: Creature, edition: Edition) -> Creature:
    """Brings up to date what follows from the sheet. Doing it twice changes nothing more.

    Uses spent are kept, and so is whatever the DM has added, changed or removed.
    """
    if not (creature.classes or creature.has or creature.homebrew or creature.derived):
        return creature
    if creature.form:  # Its figures are the form's for now.
        return creature
    old = creature.derived or Derived()
    creature = replace(creature, level=sum(creature.classes.values()) or creature.level)
    hero = hero_of(creature, edition)
    features = _features(hero)
    if old.stated:
        usual = main_casting(hero) or hero.casting(casting_ability(hero, "feats"))
        creature = with_spell_attack(creature, hero, usual)
    skills = _merged(creature.skills, old.skills, _skills(hero, features))
    new, abilities = _derived(hero, replace(creature, skills=skills), features)
    on_saves = sum(feature.sheet.get("on_saves", 0) for feature in features)
    creature = adopted(creature, old, new, on_saves)
    figures = {
        name: getattr(new, name)
        for name in _SINGLE_FIGURES
        if getattr(creature, name) == getattr(old, name) and name not in old.stated
    }
    merged = _merged(*map(_by_name, (creature.attacks, old.attacks, new.attacks))).values()
    lines = tuple(tagged(line, creature, edition) for line in merged)
    abilities += too_heavy(lines, creature.scores, figures.get("size", creature.size), edition)
    own = [ability for ability in creature.abilities if ability.name not in old.abilities]
    names = {ability.name for ability in own}
    abilities = [ability for ability in abilities if ability.name not in names]
    ticks = (dict.fromkeys(each.features, True) for each in (creature, old, new))
    return replace(
        creature,
        **figures,
        skills=skills,
        saves=_merged(creature.saves, old.saves, new.saves),
        features=tuple(_merged(*ticks)),
        counters=_counters(creature.counters, old.counters, new.counters),
        attacks=lines,
        abilities=(*own, *abilities),
        derived=replace(new, abilities=tuple(ability.name for ability in abilities)),
    )


def hero_of(creature: Creature, edition: Edition) -> Hero:
    classes = tuple((name.lower(), level) for name, level in creature.classes.items())
    scores = tuple(creature.scores.get(ability, 10) for ability in ABILITIES)
    return Hero(edition, classes, creature.has, scores, creature.level)


_features = lru_cache(maxsize=64)(features_of)


def _merged(now: Mapping[K, V], old: Mapping[K, V], new: Mapping[K, V]) -> dict[K, V]:
    """What is still as it was derived follows. What was changed, added or removed stays so."""
    kept = {
        key: new[key] if old.get(key) == value else value
        for key, value in now.items()
        if key in new or old.get(key) != value
    }
    return kept | {key: value for key, value in new.items() if key not in old and key not in now}


def _by_name(lines: Iterable[Attack]) -> dict[tuple[str, int], Attack]:
    found, seen = {}, Tally[str]()
    for line in lines:
        seen[fold(line.name)] += 1
        found[fold(line.name), seen[fold(line.name)]] = line
    return found


def _counters(*lists: tuple[Counter, ...]) -> tuple[Counter, ...]:
    now, old, new = ({fold(c.name): _at_rest(c) for c in each} for each in lists)
    used = {fold(counter.name): counter.used for counter in lists[0]}
    for key in now.keys() & new.keys() - old.keys():
        if now[key].maximum == new[key].maximum:  # Typed or imported before the class was known.
            now[key] = new[key]
    # Pact slots change their name as they rise in level, and stay spent.
    gone, come = (
        [
            key
            for key in a
            if key not in b and key.endswith(" slots") and a[key].refill == "short_rest"
        ]
        for a, b in ((old, new), (new, old))
    )
    used |= {after: used.get(before, 0) for before, after in zip(gone, come, strict=False)}
    merged = _merged(now, old, new).items()
    extra = {fold(counter.name): counter.extra for counter in lists[0]}
    whole = (
        (key, replace(c, maximum=c.maximum + extra.get(key, 0), extra=extra.get(key, 0)))
        for key, c in merged
    )
    return tuple(replace(c, used=min(used.get(key, 0), c.maximum)) for key, c in whole)


def _at_rest(counter: Counter) -> Counter:
    return replace(counter, used=0, maximum=counter.maximum - counter.extra, extra=0)


def _skills(hero: Hero, features: list[Feature]) -> dict[str, int]:
    has, found = set(map(key_of, hero.has)), {}
    has |= {key_of(skill) for feature in features for skill in feature.sheet.get("trained", ())}
    for skill, ability in SKILLS.items():
        if times := 2 if key_of(f"{skill} expertise") in has else int(key_of(skill) in has):
            found[skill] = hero.modifier(ability) + times * hero.proficiency
    for feature in features:
        for skill, bonus in feature.sheet.get("skills", {}).items():
            found[skill] = found.get(skill, hero.modifier(SKILLS[skill])) + bonus
    return found


def _derived(
    hero: Hero, creature: Creature, features: list[Feature]
) -> tuple[Derived, list[d.Ability]]:
    def all_of(key: str) -> list[Any]:
        return [feature.sheet[key] for feature in features if key in feature.sheet]

    first = class_table(hero.classes[0][0], hero.edition) if hero.classes else {}
    trained = {*first.get("saves", ()), *(save for saves in all_of("saves") for save in saves)}
    dice = Tally[int]()
    for name, level in hero.classes:
        if name in HIT_DIE_OF:
            dice[HIT_DIE_OF[name]] += level
    counters: dict[str, Counter] = {}
    for counter in (
        *(Counter(hit_dice_name(sides), count, hit_die=sides) for sides, count in dice.items()),
        *spell_slots(hero),
        *(counter for feature in features for counter in feature.counters),
    ):
        if counter.name not in counters or counter.maximum >= counters[counter.name].maximum:
            counters[counter.name] = counter
    casting = main_casting(hero)
    overridden = creature.casting != (creature.derived or Derived()).casting
    abilities = [ability for feature in features for ability in feature.abilities]
    best = hero.casting(casting_ability(hero, "feats"))
    in_force = (creature.casting if overridden else casting) or best
    abilities += held_spells(hero, features, in_force)
    for brew in creature.homebrew:
        # The reader's grammar takes time to compile, and most heroes don't need it.
        from rolegend_desktop.content.heroes.homebrew import read

        found = read(brew, hero, in_force)
        replaced = {fold(ability.name) for ability in found.abilities}
        abilities = [*(a for a in abilities if fold(a.name) not in replaced), *found.abilities]
        counters |= {counter.name: counter for counter in found.counters}
    kinds = [f.entry.name for f in features if f.entry.keys.get("option") == "species"]
    species = max(kinds, key=lambda name: (key_of(name) in map(key_of, hero.has), name), default="")
    classes = " / ".join(name.title() for name, _ in hero.classes)
    derived = Derived(
        character_class=f"{species} {classes}".strip(),
        species=" ".join(kinds).lower(),
        size=next(iter(all_of("size")), "medium"),
        ac=10 + hero.modifier("dex") + max(all_of("ac"), default=0),
        initiative_bonus=hero.modifier("dex") + max(all_of("initiative"), default=0),
        passive_perception=10 + creature.skills.get("perception", hero.modifier("wis")),
        attacks_per_action=max(all_of("attacks"), default=1),
        casting=casting,
        saves={a: hero.modifier(a) + hero.proficiency * (a in trained) for a in ABILITIES}
        if hero.classes
        else {},
        skills=_skills(hero, features),
        features=tuple(dict.fromkeys(all_of("feature"))),
        counters=tuple(counters.values()),
        attacks=tuple(attack_lines(hero, creature, features)),
    )
    return derived, abilities
