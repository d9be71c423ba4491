"""The table that a forecast starts from, and what it assumes."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rolegend_desktop import keystone
from rolegend_desktop.content.heroes.choices import classes
from rolegend_desktop.content.heroes.sheet import worked_out
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.forecast.tactics import MOST_ROUNDS
from rolegend_desktop.model.commands import PlaceEncounter
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.table import Encounter, Squad, Table
from rolegend_desktop.model.vocabulary import ABILITIES, Ability, Edition

MOST_CREATURES = 200
ASSUMPTIONS = (
    "There is no map: everyone can reach everyone, and has an ally beside their target.",
    "An area catches half of the foes, at least two, and never a friend. One that lasts "
    "does so each round.",
    "Everyone spends slots and uses freely, takes every Reaction that helps, and heals the dying.",
    "The party goes for the weakest foe. Nobody flees, and nobody strikes the dying.",
    "Nobody changes shape or casts Banishment.",
    "A caster whose sheet lists no spells has the class’s whole list.",
    "After a win the dying are saved. After a loss they make their death saves alone.",
    f"A fight is stopped after {MOST_ROUNDS} rounds, and counts as no win.",
)
# For a stand-in: its best ability, and its weapon.
_USUAL: dict[str, tuple[Ability, str]] = {
    "barbarian": ("str", "Greataxe"), "bard": ("cha", "Rapier"), "cleric": ("wis", "Mace"),
    "druid": ("wis", "Quarterstaff"), "fighter": ("str", "Longsword"),
    "monk": ("dex", "Quarterstaff"),
    "paladin": ("str", "Longsword"), "ranger": ("dex", "Longbow"), "rogue": ("dex", "Rapier"),
    "sorcerer": ("cha", "Dagger"), "warlock": ("cha", "Dagger"), "wizard": ("int", "Dagger"),
}  # fmt: skip


class Setting(NamedTuple):
    table: Table
    notes: tuple[str, ...] = ()  # Each stand-in, in a sentence.


def set_up(table: Table, joining: Sequence[Squad] = (), lair: bool = False) -> Setting:
    """With `joining`, the party meets those and no others; else it meets the foes at the table."""
    count = sum(squad.count for squad in joining)
    staying = {who: c for who, c in table.creatures.items() if c.in_party or not joining}
    if count + len(staying) > MOST_CREATURES:
        raise Refused(f"A forecast takes at most {MOST_CREATURES} creatures.")
    if joining:
        table = replace(table, creatures=staying, combat=None, offers=(), replay=None, waves=())
        placing = PlaceEncounter(Encounter("", tuple(joining), lair=lair))
        table = keystone.resolve(table, placing, RandomDice(0)).table
    up = [creature for creature in table.creatures.values() if creature.hp]
    if not any(creature.in_party for creature in up):
        raise Refused("Nobody in the party is up to fight.")
    if all(creature.in_party for creature in up) and not table.waves:
        raise Refused("There is no foe to fight. Add a monster.")
    creatures, notes = {}, []
    for who, creature in table.creatures.items():
        if creature.kind == "character" and not creature.dead:
            creature, note = _ready(creature, table.options.edition)
            notes += [note] * bool(note)
        elif not (creature.attacks or creature.abilities or creature.dead):
            notes.append(f"{creature.name} has no attacks, so it only punches.")
        creatures[who] = replace(creature, block=None, notes="")
    bare = replace(table, creatures=creatures, encounters=(), notes={}, pictures={}, replay=None)
    offers = tuple(offer for offer in table.offers if offer.kind != "response")
    return Setting(replace(bare, offers=offers), tuple(notes))


def _ready(hero: Creature, edition: Edition) -> tuple[Creature, str]:
    if hero.attacks or (hero.classes and hero.scores and hero.casting):
        return hero, ""
    if not (hero.level or hero.classes):
        raise Refused(f"{hero.name} has no attacks and no level, so can’t be played. Give a level.")
    words = hero.character_class.lower().split()
    name = next(iter(hero.classes), None) or next((c for c in classes() if c in words), "fighter")
    best, weapon = _USUAL[name]
    level = min(20, hero.level)
    score = 16 + 2 * (level >= 4) + 2 * (level >= 8)
    usual: dict[Ability, int] = dict.fromkeys(ABILITIES, 10) | {"dex": 14, "con": 14, best: score}
    sheet = replace(
        hero,
        classes=hero.classes or {name: level},
        scores=hero.scores or usual,
        has=(*hero.has, weapon, *["Agonizing Blast"] * (name == "warlock" and level > 1)),
    )
    kit = f"a {weapon.lower()}" + ("" if hero.scores else " and usual scores")
    return worked_out(
        sheet, edition
    ), f"{hero.name} stands in as a level {level} {name} with {kit}."
