"""What a creature's sheet may hold. msgspec checks types only when decoding, and ranges never."""

from collections.abc import Iterable
from functools import lru_cache

from rolegend_desktop.dice import parse
from rolegend_desktop.keystone.scene import in_range, signed_in_range
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.hero import MAX_LEVEL
from rolegend_desktop.model.modifiers import Add, is_fixed
from rolegend_desktop.model.vocabulary import MAX_NAME_LENGTH, Edition

_MOST_TIMES = 100


def clean_name(text: str, what: str) -> str:
    name = " ".join(text.split())
    if not name:
        raise Refused(f"{what} needs a name.")
    if len(name) > MAX_NAME_LENGTH:
        raise Refused(f"A name can have at most {MAX_NAME_LENGTH} characters, not {len(name):,}.")
    return name


def check_parts(parts: Iterable[Part]) -> None:
    for part in parts:
        if (part.amount is None) == (part.roll is None):
            raise Refused("Give either an amount or dice to roll.")
        if part.roll is None:
            in_range(part.amount or 0, "An amount")
        else:
            parse(part.roll)


def check_classes(creature: Creature) -> None:
    for name, level in creature.classes.items():
        in_range(level, f"The {clean_name(name, 'A class')} level", 1, MAX_LEVEL)
    in_range(sum(creature.classes.values()), "The sum of the class levels", 0, MAX_LEVEL)
    in_range(len(creature.has) + len(creature.homebrew), "The number of things on a sheet", 0, 1000)
    for brew in creature.homebrew:
        clean_name(brew.name, "Homebrew")
    for score in creature.scores.values():
        signed_in_range(score, "A bonus or score")


def completed(creature: Creature, edition: Edition) -> Creature:
    """With all that follows from its classes and choices."""
    if not (creature.classes or creature.has or creature.homebrew or creature.derived):
        return creature
    from rolegend_desktop.content.heroes.sheet import worked_out

    check_classes(creature)
    return worked_out(creature, edition)


def check_sheet(creature: Creature) -> None:
    in_range(creature.max_hp, "The hit point maximum")
    in_range(creature.hp, "Hit points")
    in_range(creature.temp_hp, "Temporary hit points")
    in_range(creature.ac, "AC")
    in_range(creature.damage_reduction, "Damage reduction")
    in_range(creature.healers_kit_uses, "Healer's kit uses")
    in_range(creature.exhaustion, "Exhaustion", 0, 6)
    in_range(creature.level, "The level", 0, 30)
    in_range(creature.attacks_per_action, "The number of attacks", 1, 20)
    check_classes(creature)
    for bonus in (
        creature.initiative_bonus,
        creature.medicine_bonus,
        creature.passive_perception,
        *creature.saves.values(),
    ):
        signed_in_range(bonus, "A bonus or score")
    if creature.regeneration:
        in_range(creature.regeneration.amount, "Regeneration", 1)
    for attack in creature.attacks:
        clean_name(attack.name, "An attack")
        signed_in_range(attack.bonus, "An attack bonus")
        in_range(attack.critical_on, "The lowest critical roll", 2, 20)
        check_parts(attack.parts)
        for extra in attack.extras:
            check_parts(extra.parts)
    for ability in creature.abilities:
        check_ability(ability)
    names = set()
    for counter in creature.counters:
        name = clean_name(counter.name, "A counter")
        in_range(counter.maximum, f"The number of {name}", 1)
        in_range(counter.used, f"The number of {name} used", 0, counter.maximum)
        if counter.hit_die is not None:
            in_range(counter.hit_die, "A Hit Die's sides", 1, 100)
        if name.casefold() in names:
            raise Refused(f"{creature.name} has two counters named {name}. Rename one.")
        names.add(name.casefold())


@lru_cache(maxsize=4096)
def check_ability(ability: d.Ability) -> None:
    """Definitions come from files too, so their dice and their counts are checked."""
    clean_name(ability.name, "An ability")
    lasting = [ability.always] if ability.always else []
    steps = [*d.walk(ability.steps, later=True), *(s for r in lasting for s in d.walk_rules(r))]
    for step in steps:
        match step:
            case d.Damage(share=None):
                check_parts(step.parts)
            case d.Repeat() | d.Use():
                in_range(step.times, f"The times that {ability.name} repeats", 0, _MOST_TIMES)
            case d.Save() if not step.abilities:
                raise Refused(f"A save of {ability.name} names no ability.")
            case d.Apply():
                in_range(step.rounds or 1, f"The rounds that {ability.name} lasts", 1, 10**9)
    for modifier in ability.always.modifiers if ability.always else ():
        if isinstance(modifier, Add) and parse(modifier.amount).has_dice and is_fixed(modifier):
            raise Refused(f"{ability.name} can’t add dice to AC or to the maximum for good.")
