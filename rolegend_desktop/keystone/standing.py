"""What follows from a creature's state, with nothing rolled and nothing changed."""

from typing import NamedTuple

from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.questions import NO_TAGS, Tags, View, applying, quality
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import Ability, ability_modifier

_ANY_RULES = Options()


class Defences(NamedTuple):
    resistances: tuple[Defence, ...]
    vulnerabilities: tuple[Defence, ...]
    immunities: tuple[Defence, ...]


_NONE = Defences((), (), ())


def can_act(creature: Creature) -> bool:
    return not creature.dead and not profile(creature).incapacitated


def rises_again(creature: Creature) -> bool:
    return quality(View(_ANY_RULES), creature, "rises_again") is not None


def armour_class(
    creature: Creature,
    view: View | None = None,
    attacker: Creature | None = None,
    tags: Tags = NO_TAGS,
) -> int:
    if "ac" not in profile(creature).modifiers:
        return creature.ac
    base, bonuses = creature.ac, {}
    for effect, modifier in applying(view or View(_ANY_RULES), creature, "ac", attacker, tags):
        if isinstance(modifier, m.LeastAc):
            score = creature.scores.get(modifier.plus, 10) if modifier.plus else 10
            if modifier.exactly:
                return modifier.ac + ability_modifier(score)
            base = max(base, modifier.ac + ability_modifier(score))
        elif isinstance(modifier, m.Add):
            bonuses[effect.name] = int(modifier.amount)  # The same effect twice counts once.
    return base + sum(bonuses.values())


def save_bonus(creature: Creature, ability: Ability) -> int:
    if ability in creature.saves:
        return creature.saves[ability]
    return ability_modifier(creature.scores.get(ability, 10))


def in_sight(creature: Creature, table: Table) -> bool:
    """Foes that the DM is only setting out are not, until they are met or a fight starts."""
    met = creature.seen or creature.in_party or table.combat or table.options.show_foes_early
    return bool(met) and not creature.hidden


def defences(creature: Creature, options: Options) -> Defences:
    """Its own, and those that its effects give it."""
    return defences_against(View(options), creature, None, NO_TAGS)


def defences_against(
    view: View, creature: Creature, other: Creature | None, tags: Tags
) -> Defences:
    if not (
        creature.resistances
        or creature.immunities
        or creature.vulnerabilities
        or "defences" in profile(creature).modifiers
    ):
        return _NONE
    resistances, immunities = creature.resistances, creature.immunities
    vulnerabilities = creature.vulnerabilities
    for _, modifier in applying(view, creature, "defences", other, tags):
        if not isinstance(modifier, m.Defend):
            continue
        if modifier.kind == "resistance":
            resistances += modifier.against
        elif modifier.kind == "immunity":
            immunities += modifier.against
        else:
            vulnerabilities += modifier.against
    return Defences(resistances, vulnerabilities, immunities)
