"""All that a creature's conditions, effects and traits do, indexed by what it bears on."""

from rolegend_desktop.content.conditions import (
    CONDITION_ENDINGS,
    CONDITION_MODIFIERS,
    WHILE_INCAPACITATED,
)
from rolegend_desktop.keystone.innate import Innate, innate
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.creature import INCAPACITATING, Creature
from rolegend_desktop.model.effects import Effect

Held = tuple[Effect, m.Modifier]

_MOST_KEPT = 8192
_ENDS = (d.End(),)
# An unseen caster is given away by its spell's attack roll, and so still has Advantage on that.
_NO_ATTACK = (p.Not((p.Tagged(("with_attack",)),)),)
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
    m.Sized: "size",
}


class Profile:
    """Hit points don't change it, so one serves from blow to blow, and for creatures alike."""

    def __init__(self, creature: Creature, own: Innate) -> None:
        self.innate = own
        self.modifiers: dict[str, list[Held]] = {}  # By d20 test, figure or quality.
        self.triggers: dict[str, list[tuple[Effect, d.Trigger]]] = {}
        self.offers: dict[str, list[d.Ability]] = {}  # At its own moments.
        self.watching: dict[str, list[d.Ability]] = {}  # At those of others.
        self.auras: list[Effect] = []
        self.named: dict[str, tuple[d.Ability, ...]] = {}  # Filled as names are asked for.
        self.effects = (*creature.effects, *own.traits)
        self.granted = tuple(each for effect in self.effects for each in effect.rules.grants)
        self.conditions = creature.conditions
        self.incapacitated = not INCAPACITATING.isdisjoint(self.conditions)
        self._index_conditions()
        for effect in self.effects:
            self._index(effect)
        for ability in (*self.granted, *own.waiting):
            for moment in (ability.on, *ability.also_on) if ability.on else ():
                if ability.watches != "others":
                    self.offers.setdefault(moment, []).append(ability)
                if ability.watches != "self":
                    self.watching.setdefault(moment, []).append(ability)
        self.moments = frozenset(self.triggers) | frozenset(self.offers)
        self.legendary, self.lair = own.legendary, own.lair
        self.between_turns = own.legendary or own.lair or "reaction_every_turn" in self.modifiers
        self._as_a_bystander = self.watching, self.auras, self.between_turns

    @property
    def abilities(self) -> dict[str, d.Ability]:
        return self.innate.abilities

    def stands_by_as(self, other: "Profile") -> bool:
        """Whether the two take the same part in other creatures' moments."""
        return self._as_a_bystander == other._as_a_bystander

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
        unless = {"casts": _NO_ATTACK} if "attacks" in endings else {}
        for trigger in (
            *rules.triggers,
            *(d.Trigger(e, _ENDS, unless.get(e, ())) for e in endings),
        ):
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


_kept: dict[tuple[object, ...], Profile] = {}


# The fields of a creature from which its profile follows.
_SHEET = frozenset({"abilities", "attacks", "features", "regeneration", "level"})
_SOURCES = _SHEET | {"effects", "status", "wakes_in"}


def profile(creature: Creature) -> Profile:
    try:
        return creature.profile  # type: ignore[attr-defined,no-any-return]
    except AttributeError:
        return _look_up(creature, innate(creature))


def hand_down(was: Profile, creature: Creature, changed: dict[str, object]) -> Profile:
    """Its profile, where `was` is the one that it had before these fields changed."""
    if _SOURCES.isdisjoint(changed):
        creature.__dict__["profile"] = was
        return was
    return _look_up(creature, was.innate if _SHEET.isdisjoint(changed) else innate(creature))


def _look_up(creature: Creature, own: Innate) -> Profile:
    key = own, creature.effects, creature.status, creature.wakes_in is None
    found = _kept.get(key)
    if found is None:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        found = _kept[key] = Profile(creature, own)
    creature.__dict__["profile"] = found
    return found
