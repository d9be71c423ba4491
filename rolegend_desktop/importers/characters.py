"""What the character formats share: classes, Hit Dice, spell slots and the finished sheet."""

import re
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from rolegend_desktop.content.classes import HIT_DIE_OF, hit_dice_name
from rolegend_desktop.content.defences import DefenceList, read_defences
from rolegend_desktop.content.slots import pact_slots_at, slots_at
from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.printed import short_name
from rolegend_desktop.importers.values import listed, one_line, quoted
from rolegend_desktop.keystone.sheets import check_sheet
from rolegend_desktop.model.abilities import REACTION, Counter, Refill, spell_slots_name
from rolegend_desktop.model.creature import Creature, Pronouns
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import FEATURES, Feature, feature_name

MAX_LEVEL = 30
CONDITIONS_LEFT_OUT = "The file gives them a condition or Exhaustion, which is not brought in."
NOT_FOR_A_FIGHT = ("characters’ speeds, senses, languages, everyday gear and stories",)
CLASS_LEVEL = re.compile(r"([^\W\d]{3,40})\W{0,3}(?:(?:level|lvl|lv)\W{0,2})?(\d{1,2})\b\)?", re.I)
IMPORTED_LINE = re.compile(r"^Imported (?:features|spells|items): .*\n?", re.MULTILINE)
# A builder's steps, which leave nothing behind but the sheet's figures.
_BOOKKEEPING = re.compile(
    r".*ability score (?:improvement|increase)s?|hit points|(?:bonus )?proficiencies|equipment"
    r"|core \w+ traits|\w+ subclass|spellcasting|pact magic|unarmored defense|weapon mastery"
    r"|age|size|speed|alignment|languages?|creature type",
    re.IGNORECASE,
)
_SHEET_FIELDS = (
    "max_hp", "ac", "scores", "saves", "initiative_bonus", "medicine_bonus", "passive_perception",
    "resistances", "vulnerabilities", "immunities", "condition_immunities", "attacks", "counters",
)  # fmt: skip
_PRONOUNS: dict[str, Pronouns] = {
    "female": "she", "woman": "she", "f": "she", "she": "she",
    "male": "he", "man": "he", "m": "he", "he": "he", "they": "they", "it": "it",
}  # fmt: skip


class ClassLevels(NamedTuple):
    name: str
    levels: int
    hit_die: int = 0
    hit_dice_used: int = 0
    caster_share: int = 0  # 1 for a full caster, 2 for a half, 3 for a third.
    rounds_up: bool = False
    pact_magic: bool = False


def class_text(species: str, classes: list[ClassLevels]) -> str:
    """ "Dwarf Cleric", or "Elf Rogue / Fighter". The level is shown beside it."""
    return one_line(f"{species} {listed((each.name for each in classes), ' / ')}")


def classes_in(text: str, level: int | None) -> tuple[int | None, list[ClassLevels]]:
    """The level and classes of "Rogue 3 / Fighter 2", or of a class and a level given apart."""
    taken = [(name, int(levels)) for name, levels in CLASS_LEVEL.findall(text)]
    if level is None:
        level = sum(levels for _, levels in taken) or None
    if len(taken) < 2:
        names = [word for word in re.findall(r"[^\W\d]+", text) if _hit_die(word)]
        taken = [(names[0], level)] if level and len(names) == 1 else []
    classes = [ClassLevels(name, levels, _hit_die(name)) for name, levels in taken]
    return level, classes if all(each.hit_die for each in classes) else []


def _hit_die(word: str) -> int:
    dice = {die for name, die in HIT_DIE_OF.items() if name.startswith(word.lower())}
    return dice.pop() if len(word) > 2 and len(dice) == 1 else 0


def counter(name: str, maximum: int, used: int, short_rest: bool = False) -> Counter:
    refill: Refill = "short_rest" if short_rest else "long_rest"
    return Counter(one_line(name)[:100].strip(), maximum, refill, max(0, min(used, maximum)))


def hit_dice(classes: Iterable[ClassLevels]) -> list[Counter]:
    pools: dict[int, list[ClassLevels]] = {}
    for each in classes:
        if 0 < each.hit_die <= 100:
            pools.setdefault(each.hit_die, []).append(each)
    return [
        replace(
            counter(
                hit_dice_name(die),
                sum(each.levels for each in pool),
                sum(each.hit_dice_used for each in pool),
            ),
            hit_die=die,
        )
        for die, pool in pools.items()
    ]


def spell_slots(classes: list[ClassLevels]) -> dict[int, int]:
    casters = [each for each in classes if each.caster_share > 0]
    level = 0
    for each in casters:
        # A lone half or third caster rounds up, once it can cast at all; a multiclass rounds down.
        up = each.rounds_up or (len(casters) == 1 and each.levels >= each.caster_share)
        level += (each.levels + (each.caster_share - 1) * up) // each.caster_share
    return slots_at(level)


def slot_counters(
    slots: dict[int, int], used: dict[int, int], pact: int, pact_used: int
) -> list[Counter]:
    levels = (counter(spell_slots_name(n), count, used.get(n, 0)) for n, count in slots.items())
    return [*levels, counter("Pact slots", pact, pact_used, short_rest=True)]


def pact_slots(classes: list[ClassLevels]) -> int:
    return pact_slots_at(sum(each.levels for each in classes if each.pact_magic))


def counters_of(*counters: Counter) -> tuple[Counter, ...]:
    """The Reaction, and one of each name among those with any uses."""
    named = {REACTION.name.casefold(): REACTION}
    for each in counters:
        # Keystone counts the uses of its own features.
        if each.name and each.maximum > 0 and not features_named([each.name]):
            named.setdefault(each.name.casefold(), each)
    return tuple(named.values())


def features_named(names: Iterable[str]) -> tuple[Feature, ...]:
    titles = {name.partition("(")[0].strip().casefold() for name in names}
    return tuple(feature for feature in FEATURES if feature_name(feature).casefold() in titles)


def pronouns_of(gender: str) -> Pronouns | None:
    return _PRONOUNS.get(gender.lower().partition("/")[0].strip())


def defence_fields(printed: dict[DefenceList, str], flags: list[str]) -> dict[str, Any]:
    """Condition immunities go with "immunities"."""
    fields: dict[str, Any] = {}
    for name, text in printed.items():
        read = read_defences(one_line(text))
        fields[name] = read.defences
        if name == "immunities":
            fields["condition_immunities"] = read.conditions
        if read.notes:
            flags.append(f"Left out of their {name}: {quoted(read.notes)}.")
    return fields


def sheet_fields(creature: Creature) -> dict[str, Any]:
    """Of a character that a file writes as a monster."""
    names = (entry.name for entry in creature.block.entries) if creature.block else ()
    fields = {field: getattr(creature, field) for field in _SHEET_FIELDS}
    return fields | {"features": features_named(names)}


def character_from(name: str, flags: list[str], **fields: Any) -> Found:
    """`fields` are a `Creature`'s. One that is None is not in the file."""
    given = {field: value for field, value in fields.items() if value is not None}
    if given.get("max_hp", 0) < 1:
        given.pop("max_hp", None)
    if given.get("ac", -1) < 0:
        given.pop("ac", None)
        flags.append("No AC could be read; a new character gets 10.")
    if not 0 < given.get("level", 1) <= MAX_LEVEL:
        flags.append(f"Level {given.pop('level')} is not from 1 to {MAX_LEVEL}.")
    max_hp = given.get("max_hp", 0)
    hp = given.pop("hp", max_hp)
    if hp > max_hp > 0:
        flags.append(f"{hp} hit points is more than their maximum; {max_hp} is used.")
    elif hp <= 0 < max_hp:
        flags.append("They are at 0 hit points, so a new character arrives dying.")
    creature = Creature(short_name(name, flags), max_hp, max(0, min(hp, max_hp or hp)))
    creature = replace(creature, **given)
    wounded = fields.get("hp") is not None and (hp < max_hp or not max_hp)
    stated = frozenset([*given, *["hp"] * wounded])
    return Found(creature, tuple(dict.fromkeys(flags)), stated, fault_of(creature))


def is_bookkeeping(feature: str) -> bool:
    return bool(features_named([feature]) or _BOOKKEEPING.fullmatch(feature))


def with_the_rest(
    found: Found,
    features: Iterable[str] = (),
    spells: Iterable[str] = (),
    items: Iterable[str] = (),
    chosen: Collection[str] = (),
) -> Found:
    """Whichever of these names are not on the sheet are flagged, and kept in the notes.

    `chosen` are those that `hero_choices` has placed.
    """
    creature = found.item
    assert isinstance(creature, Creature)
    attacks = {attack.name.casefold() for attack in creature.attacks}
    placed = {
        *attacks,
        *(extra.when.casefold() for attack in creature.attacks for extra in attack.extras),
        *(each.name.casefold() for each in creature.counters),
    }
    features = (n for n in features if not is_bookkeeping(n))
    flags, lines = [], []
    for kind, names, there in (
        ("features", features, placed),
        ("spells", spells, attacks),
        ("items", items, set()),
    ):
        rest = (
            name
            for name in map(one_line, names)
            if name.casefold() not in there and name not in chosen
        )
        if text := listed(dict.fromkeys(rest)):
            flags.append(f"{kind.title()} kept by name in their notes: {text}.")
            lines.append(f"Imported {kind}: {text}")
    if not lines:
        return found
    return found._replace(
        item=replace(creature, notes=listed([creature.notes, *lines], "\n")),
        flags=(*found.flags, *flags),
        stated=found.stated | {"notes"},
    )


def fault_of(creature: Creature) -> str:
    """Why Keystone would refuse its sheet."""
    try:
        check_sheet(creature)
    except UserError as error:
        return str(error)
    return ""
