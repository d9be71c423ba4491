"""What a creature's sheet gives it, whatever effects come and go."""

from msgspec.structs import replace

from rolegend_desktop.content.challenge import proficiency_of
from rolegend_desktop.content.features import FEATURE_RULES, regeneration_rules
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Attack
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.vocabulary import Ability, ability_modifier, feature_name

_MOST_KEPT = 2048


class Innate:
    def __init__(self, creature: Creature) -> None:
        self._creature = creature  # Keeps alive the objects whose ids are its key.
        self._abilities: dict[str, d.Ability] | None = None
        self.traits = _traits(creature)
        self._cleaves = _cleaves(creature)
        self.waiting = [each for each in (*creature.abilities, *self._cleaves) if each.on]
        self.has_extras = any(line.extras for line in creature.attacks)
        self.legendary = any(ability.timing == "legendary" for ability in creature.abilities)
        self.lair = any(ability.timing == "lair" for ability in creature.abilities)

    @property
    def abilities(self) -> dict[str, d.Ability]:
        """By `ability_key`, with each of the sheet's attack lines worked in."""
        if self._abilities is None:
            self._abilities = self._keyed()
        return self._abilities

    def _keyed(self) -> dict[str, d.Ability]:
        from rolegend_desktop.content.attack_lines import line_ability

        creature = self._creature
        found: dict[str, d.Ability] = {}
        for ability in creature.abilities:
            found.setdefault(ability.name.casefold(), ability)
        for line in creature.attacks:
            key = line.name.casefold()
            found[key] = line_ability(_scored(line, creature), found.get(key), creature.proficiency)
        keyed: dict[str, d.Ability] = {}
        for ability in (*found.values(), *self._cleaves):
            # A remark in brackets counts only where it sets two abilities apart.
            taken = ability_key(ability.name) in keyed
            keyed[ability.name.casefold() if taken else ability_key(ability.name)] = ability
        return keyed


def _scored(line: Attack, creature: Creature) -> Attack:
    """A stat block doesn't say which score an attack uses, but its bonus shows that."""
    if line.tags or creature.block is None:
        return line
    scores: tuple[Ability, ...] = ("str", "dex") if line.reach == "melee" else ("dex", "str")
    modifier = line.bonus - proficiency_of(creature)
    fitting = [
        each for each in scores if ability_modifier(creature.scores.get(each, 10)) == modifier
    ]
    return replace(line, tags=tuple(fitting[:1]))


def _cleaves(creature: Creature) -> list[d.Ability]:
    lines = [line for line in creature.attacks if line.mastery == "cleave"]
    if not lines:
        return []
    from rolegend_desktop.content.attack_lines import cleave_ability

    return [cleave_ability(line) for line in lines]


def _traits(creature: Creature) -> list[Effect]:
    """As effects with no source. The same name twice counts once, and the sheet's line wins."""
    found = {feature_name(f): rules for f, rules in FEATURE_RULES.items() if f in creature.features}
    if creature.regeneration:
        found["Regeneration"] = regeneration_rules(creature.regeneration, asks=True)
    for ability in creature.abilities:
        if ability.always:
            found.setdefault(ability.name, ability.always)
    return [Effect(name, rules) for name, rules in found.items()]


_kept: dict[tuple[object, ...], Innate] = {}


def innate(creature: Creature) -> Innate:
    key = (
        id(creature.abilities),
        id(creature.attacks),
        creature.features,
        id(creature.regeneration),
        creature.level,
    )
    found = _kept.get(key)
    if found is None:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        found = _kept[key] = Innate(creature)
    return found
