"""Answers the questions that definitions ask, and finds the modifiers that apply."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import assert_never

from rolegend_desktop.content.challenge import rank_of
from rolegend_desktop.keystone.profile import Held, profile
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.folding import fold
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.record import Value
from rolegend_desktop.model.table import Combat, Wound
from rolegend_desktop.model.vocabulary import SIZES, CreatureId

Tags = frozenset[str]
NO_TAGS: Tags = frozenset()
RESISTED_BY = "resisted by "  # And an id: that creature has Disadvantage against the spell.


@lru_cache(maxsize=4096)
def tagged(tags: Tags, word: str) -> Tags:
    """Kept, so that the same few sets serve every blow and are hashed only once."""
    return tags | {word}


class View:
    """What a question may look at. A bare one serves to show a creature by itself."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.creatures: dict[CreatureId, Creature] = {}
        self.given: Sequence[str] = ()
        self.asked: dict[str, None] = {}

    @property
    def combat(self) -> Combat | None:
        return None

    def fact(self, name: str) -> bool:
        self.asked[name] = None
        return name in self.given


class Situation(Value, frozen=True):
    view: View
    me: Creature
    target: Creature
    tags: Tags = NO_TAGS
    source: CreatureId | None = None
    wounds: Sequence[Wound] = ()
    dropped: bool = False
    failed_by: int = 0

    def who(self, which: p.Who) -> Creature:
        if which == "source":
            return self.view.creatures.get(self.source or "", self.me)
        return self.me if which == "self" else self.target


def maximum(creature: Creature, options: Options) -> int:
    """The hit point maximum in force."""
    limit = creature.max_hp - creature.drained
    if creature.effects and (raised := profile(creature).modifiers.get("max_hp")):
        limit += sum({e.name: int(x.amount) for e, x in raised if isinstance(x, m.Add)}.values())
    if creature.exhaustion >= 4 and options.edition == "2014":
        limit //= 2
    return limit if limit > 0 else 0


def bloodied(creature: Creature, options: Options) -> bool:
    return not creature.dead and creature.hp * 2 <= maximum(creature, options)


def holds(when: p.When, now: Situation) -> bool:
    """Facts are asked last, so that only one which decides the matter becomes a toggle."""
    facts: tuple[p.Fact, ...] = ()
    for question in when:
        if type(question) is p.Fact:
            facts += (question,)
        elif not _answer(question, now):
            return False
    for fact in facts:  # noqa: SIM110
        if not _answer(fact, now):
            return False
    return True


def _answer(question: p.Predicate, now: Situation) -> bool:
    match question:
        case p.Tagged():
            return not now.tags.isdisjoint(question.words) or _in_the_air(question.words, now)
        case p.Not():
            return not any(_answer(each, now) for each in question.any_of)
        case p.Fact():
            marked = question.name == "surprised" and has(now.target, ("Surprised",))
            return marked or now.view.fact(question.name)
        case p.OfSize():
            size = SIZES.index(now.who(question.who).size_now)
            return SIZES.index(question.at_least) <= size <= SIZES.index(question.at_most)
        case p.Is():
            return _is(now.who(question.who), question.state, now)
        case p.Has():
            by = now.who(question.by).id if question.by else None
            return has(now.who(question.who), question.names, by)
        case p.AnyOf():
            return any(_answer(each, now) for each in question.any_of)
        case p.AllOf():
            return holds(question.all_of, now)
        case p.OfType():
            creature = now.who(question.who)
            return not _kinds(creature.type, creature.species).isdisjoint(question.types)
        case p.Holding():
            return len(held_by(now.view, now.me.id, question.names)) >= question.at_least
        case p.HitPoints():
            return now.who(question.who).hp <= question.at_most
        case p.Took():
            wounds: Iterable[Wound] = now.wounds
            if question.from_held:
                held = held_by(now.view, now.me.id, (question.from_held,))
                wounds = (wound for wound in wounds if wound.by in held)
            return total_of(wounds, question.types) >= question.at_least
        case p.Dropped():
            return now.dropped
        case p.FailedBy():
            return now.failed_by >= question.at_least
        case p.Immune():
            return any(_immune(now.who(question.who), name, now) for name in question.names)
        case p.Senses():
            return any(_senses(now.who(question.who), name, now) for name in question.names)
        case p.Score():
            score = now.who(question.who).scores.get(question.ability)
            return score is not None and question.at_least <= score <= question.at_most
        case p.Counted():
            effects = now.who(question.who).effects
            return any(e.name == question.name and e.tally >= question.at_least for e in effects)
        case p.Challenge():
            block = now.who(question.who).block
            return bool(block and 0 <= rank_of(block.cr) <= rank_of(question.at_most))
        case p.Spent():
            counter = now.me.counter(question.counter)
            return bool(counter and counter.used >= (question.at_least or counter.maximum))
        case p.Left():
            counter = now.me.counter(question.counter)
            return bool(counter and counter.left >= question.at_least)
    assert_never(question)


def _immune(creature: Creature, name: str, now: Situation) -> bool:
    return (
        name in creature.condition_immunities
        or any(entry.type == name for entry in creature.immunities)
        or naming(now.view, creature, "immune_to", name, now.me, now.tags) is not None
    )


def _senses(creature: Creature, name: str, now: Situation) -> bool:
    if creature.block and name in creature.block.senses.lower():
        return True
    return bool(applying(now.view, creature, name, now.target if creature is now.me else now.me))


def total_of(wounds: Iterable[Wound], types: Sequence[str] = ()) -> int:
    return sum(wound.amount for wound in wounds if not types or wound.type in types)


def _in_the_air(words: tuple[str, ...], now: Situation) -> bool:
    """The tags that every situation has."""
    if now.view.options.edition in words or (now.me.in_lair and "lair" in words):
        return True
    return "first_round" in words and bool((combat := now.view.combat) and combat.round == 1)


@lru_cache(maxsize=512)
def _kinds(kind: str, species: str) -> frozenset[str]:
    words = re.findall(r"\w+", f"{kind} {species}".lower())
    return frozenset((*words, *(word.removesuffix("s") for word in words)))


def _is(creature: Creature, state: p.State, now: Situation) -> bool:
    match state:
        case "bloodied":
            return bloodied(creature, now.view.options)
        case "newly_bloodied":
            limit = maximum(creature, now.view.options)
            return creature.hp * 2 <= limit < (creature.hp + total_of(now.wounds)) * 2
        case "hurt":
            return creature.hp < maximum(creature, now.view.options)
        case "down":
            return creature.hp == 0
        case "dead":
            return creature.dead
        case "incapacitated":
            return creature.dead or profile(creature).incapacitated
        case "concentrating":
            return creature.concentrating is not None
        case "ally":
            return creature.in_party == now.me.in_party
        case "self" | "source":
            return creature.id == now.who(state).id
        case "with_temp_hp":
            return creature.temp_hp > 0
        case "transformed":
            return creature.form is not None
        case "immobile":
            return quality(now.view, creature, "speed_zero") is not None
        case "acting":
            return (combat := now.view.combat) is None or combat.turn == creature.id


def is_named(effect: Effect, names: Iterable[str]) -> bool:
    """By its own name, or that of a condition which it brings."""
    return any(name in effect.rules.conditions or fold(name) == fold(effect.name) for name in names)


def has(creature: Creature, names: tuple[str, ...], by: CreatureId | None = None) -> bool:
    if by is not None:
        return any(e.source == by and is_named(e, names) for e in creature.effects)
    own = profile(creature)
    if not own.conditions.isdisjoint(names) or (own.incapacitated and "incapacitated" in names):
        return True
    return any(is_named(effect, names) for effect in own.effects)


def held_by(view: View, holder: CreatureId, names: tuple[str, ...]) -> list[CreatureId]:
    living = (c for c in view.creatures.values() if c.effects and not c.dead)
    return [creature.id for creature in living if has(creature, names, holder)]


def applying(
    view: View, bearer: Creature, topic: str, other: Creature | None = None, tags: Tags = NO_TAGS
) -> Sequence[Held]:
    """The bearer's modifiers on this topic whose conditions hold."""
    held = profile(bearer).modifiers.get(topic)
    return those_that_hold(held, view, bearer, other, tags) if held else ()


def those_that_hold(
    held: Iterable[Held], view: View, bearer: Creature, other: Creature | None, tags: Tags
) -> list[Held]:
    return [
        (effect, modifier)
        for effect, modifier in held
        if not modifier.when
        or holds(modifier.when, Situation(view, bearer, other or bearer, tags, effect.source))
    ]


def quality(
    view: View,
    bearer: Creature,
    name: m.Quality,
    other: Creature | None = None,
    tags: Tags = NO_TAGS,
) -> Effect | None:
    """The effect that gives it this quality, if any does."""
    held = profile(bearer).modifiers.get(name)
    found = held and those_that_hold(held, view, bearer, other, tags)
    return found[0][0] if found else None


def naming(
    view: View, bearer: Creature, topic: str, name: str, other: Creature | None, tags: Tags
) -> Effect | None:
    """The effect that makes it immune to this, or forbids it this."""
    for effect, modifier in applying(view, bearer, topic, other, tags):
        if isinstance(modifier, m.ImmuneTo | m.Forbid) and (
            fold(name) in map(fold, modifier.names) or (modifier.when and not modifier.names)
        ):
            return effect
    return None
