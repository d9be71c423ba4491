"""What follows from a creature's state, with nothing rolled and nothing changed."""

from typing import NamedTuple

from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.table import Table


class Defences(NamedTuple):
    resistances: tuple[Defence, ...]
    vulnerabilities: tuple[Defence, ...]
    immunities: tuple[Defence, ...]


def maximum(creature: Creature, options: Options) -> int:
    """The hit point maximum in force."""
    halved = options.edition == "2014" and creature.exhaustion >= 4
    return creature.max_hp // 2 if halved else creature.max_hp


def bloodied(creature: Creature, options: Options) -> bool:
    return not creature.dead and creature.hp * 2 <= maximum(creature, options)


def can_act(creature: Creature) -> bool:
    return not creature.dead and not creature.incapacitated


def in_sight(creature: Creature, table: Table) -> bool:
    """Foes that the DM is only setting out are not, until they are met or a fight starts."""
    met = creature.seen or creature.in_party or table.combat or table.options.show_foes_early
    return bool(met) and not creature.hidden


def defences(creature: Creature, options: Options) -> Defences:
    """Its own, and those that its effects give it."""
    resistances, immunities = creature.resistances, creature.immunities
    for effect in creature.effects:
        resistances += effect.traits.resistances
        if effect.name == "petrified":
            resistances += (Defence("all"),)
            if options.edition == "2014":
                immunities += (Defence("poison"),)
    return Defences(resistances, creature.vulnerabilities, immunities)


def conditions_among(creature: Creature, *names: str) -> list[str]:
    """Those of `names` that it has, capitalised as reasons."""
    held = creature.conditions
    return [name.capitalize() for name in names if name in held]
