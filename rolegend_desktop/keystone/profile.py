"""All that a creature's conditions, effects and traits do, indexed by what it bears on."""

from functools import cached_property

from rolegend_desktop.content.conditions import (
    CONDITION_ENDINGS,
    CONDITION_MODIFIERS,
    WHILE_INCAPACITATED,
)
from rolegend_desktop.content.features import FEATURE_RULES, regeneration_rules
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model.creature import INCAPACITATING, Creature
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.vocabulary import feature_name

Held = tuple[Effect, m.Modifier]

_MOST_KEPT = 8192
_ENDS = (d.End(),)
_TOPICS: dict[type, str] = {
    m.CriticalOn: "critical_on",
    m.LeastAc: "ac",
    m.Defend: "defences",
    m.ImmuneTo: "immune_to",
    m.Suppress: "suppress",
    m.Forbid: "forbid",
    m.BetterOfTwo: "damage",
    m.CriticalDice: "damage",
    m.Retype: "damage",
    m.Spare: "spare",
}


class Profile:
    """Hit points don't change it, so one serves from blow to blow, and for creatures alike."""

    def __init__(self, creature: Creature) -> None:
        self._creature = creature  # Keeps alive the objects whose ids are this profile's key.
        self.modifiers: dict[str, list[Held]] = {}  # By d20 test, figure or quality.
        self.triggers: dict[str, list[tuple[Effect, d.Trigger]]] = {}
        self.offers: dict[str, list[d.Ability]] = {}  # At its own moments.
        self.watching: dict[str, list[d.Ability]] = {}  # At those of others.
        self.auras: list[Effect] = []
        self.effects = (*creature.effects, *_traits(creature))
        self.granted = tuple(each for effect in self.effects for each in effect.rules.grants)
        self.conditions = creature.conditions
        self.incapacitated = not INCAPACITATING.isdisjoint(self.conditions)
        self._index_conditions()
        for effect in self.effects:
            self._index(effect)
        for ability in (*self.granted, *creature.abilities, *self._cleaves()):
            for moment in (ability.on, *ability.also_on) if ability.on else ():
                if ability.watches != "others":
                    self.offers.setdefault(moment, []).append(ability)
                if ability.watches != "self":
                    self.watching.setdefault(moment, []).append(ability)
        self.moments = frozenset(self.triggers) | frozenset(self.offers)
        self.legendary = any(ability.timing == "legendary" for ability in creature.abilities)
        self.lair = any(ability.timing == "lair" for ability in creature.abilities)

    @cached_property
    def abilities(self) -> dict[str, d.Ability]:
        """Its own, by `ability_key`, with each of the sheet's attack lines worked in."""
        from rolegend_desktop.content.attack_lines import line_ability

        creature = self._creature
        found: dict[str, d.Ability] = {}
        for ability in creature.abilities:
            found.setdefault(ability.name.casefold(), ability)
        for line in creature.attacks:
            key = line.name.casefold()
            found[key] = line_ability(line, found.get(key), creature.proficiency)
        keyed: dict[str, d.Ability] = {}
        for ability in (*found.values(), *self._cleaves()):
            # A remark in brackets counts only where it sets two abilities apart.
            taken = ability_key(ability.name) in keyed
            keyed[ability.name.casefold() if taken else ability_key(ability.name)] = ability
        return keyed

    def _cleaves(self) -> list[d.Ability]:
        lines = [line for line in self._creature.attacks if line.mastery == "cleave"]
        if not lines:
            return []
        from rolegend_desktop.content.attack_lines import cleave_ability

        return [cleave_ability(line) for line in lines]

    def _index_conditions(self) -> None:
        suppressed = {
            name
            for effect in self.effects
            for modifier in effect.rules.modifiers
            if isinstance(modifier, m.Suppress)
            for name in modifier.names
        }
        sources = {name: effect.source for effect in self.effects for name in effect.conditions}
        for name in sorted(self.conditions - suppressed, key=lambda name: (name == "prone", name)):
            condition = Effect(name, source=sources.get(name))
            for modifier in CONDITION_MODIFIERS[name]:
                self._add(condition, modifier)
        for modifier in WHILE_INCAPACITATED if self.incapacitated else ():
            self._add(Effect("incapacitated"), modifier)

    def _index(self, effect: Effect) -> None:
        rules = effect.rules
        for modifier in rules.modifiers:
            self._add(effect, modifier)
        endings = (*rules.ends_on, *CONDITION_ENDINGS.get(effect.name, ()))
        for trigger in (*rules.triggers, *(d.Trigger(moment, _ENDS) for moment in endings)):
            self.triggers.setdefault(trigger.on, []).append((effect, trigger))
        if rules.aura:
            self.auras.append(effect)

    def _add(self, effect: Effect, modifier: m.Modifier) -> None:
        for topic in topics(modifier):
            self.modifiers.setdefault(topic, []).append((effect, modifier))


def topics(modifier: m.Modifier) -> tuple[str, ...]:
    if isinstance(modifier, m.Advantage | m.Disadvantage | m.Automatic | m.Add):
        return modifier.on
    if isinstance(modifier, m.NoAdvantage | m.Reroll | m.LeastFace | m.LeastTotal):
        return modifier.on
    return (modifier.quality if isinstance(modifier, m.Grant) else _TOPICS[type(modifier)],)


def _traits(creature: Creature) -> list[Effect]:
    """As effects with no source. The same name twice counts once, and the sheet's line wins."""
    found = {feature_name(f): rules for f, rules in FEATURE_RULES.items() if f in creature.features}
    if creature.regeneration:
        found["Regeneration"] = regeneration_rules(creature.regeneration, asks=True)
    for ability in creature.abilities:
        if ability.always:
            found.setdefault(ability.name, ability.always)
    return [Effect(name, rules) for name, rules in found.items()]


_kept: dict[tuple[object, ...], Profile] = {}


def profile(creature: Creature) -> Profile:
    found: Profile | None = creature.__dict__.get("profile")
    return found or _look_up(creature)


def _look_up(creature: Creature) -> Profile:
    key = (
        id(creature.effects),
        id(creature.abilities),
        id(creature.attacks),
        id(creature.features),
        id(creature.regeneration),
        creature.level,
        creature.status,
        creature.wakes_in is None,
    )
    found = _kept.get(key)
    if found is None:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        found = _kept[key] = Profile(creature)
    creature.__dict__["profile"] = found
    return found
