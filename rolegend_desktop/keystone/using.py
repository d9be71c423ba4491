"""Using an ability: whether it can be, paying for it, and setting its steps going."""

from functools import lru_cache

from msgspec.structs import replace

from rolegend_desktop.keystone.costs import pay, shortfall
from rolegend_desktop.keystone.play import Order, Play, Targets
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.questions import Situation, Tags, holds, naming
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.keystone.standing import can_act
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import AbilityUsed, EffectResisted
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.record import Value
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId

MOST_NESTED = 24


class Started(Value, frozen=True):
    play: Play
    ability: d.Ability

    def run_on(self, targets: Targets) -> None:
        play, ability, scene = self.play, self.ability, self.play.scene
        if scene.watched and not _speaks_for_itself(ability):
            named = others_among(targets, play.me)
            rule = Rule.RESPONSE if play.hanging else Rule.ABILITY
            scene.report(AbilityUsed(rule, play.me, ability.name, named))
        if ability.costs or ability.once or ability.timing == "reaction":
            pay(scene, play.me, ability, play.order.number)
        go_deeper(scene, ability.name)
        scene.fire("uses", play.me, None, play.tags)
        if play.hanging and play.hanging.takes_riders:
            play.hanging.riders.append((play, ability.steps))
        else:
            play.run(ability.steps, open_to(play, targets))
        scene.depth -= 1


def others_among(targets: Targets, me: CreatureId) -> tuple[CreatureId, ...]:
    named = dict.fromkeys(targets)
    named.pop(me, None)
    return tuple(named)


def go_deeper(scene: Scene, name: str) -> None:
    scene.depth += 1
    scene.work += 1
    if scene.depth > MOST_NESTED or scene.work > scene.most_work:
        raise Refused(
            f"{name} and what it sets off feed each other without end, so nothing was changed.",
            Rule.TRIGGER,
        )


def _speaks_for_itself(ability: d.Ability) -> bool:
    """An attack and a spell each give their own name."""
    first = ability.steps[0] if ability.steps else None
    return type(first) is d.Attack or (type(first) is d.Cast and first.spell == ability.name)


def tags_of(ability: d.Ability) -> Tags:
    return _tags(ability.name, ability.tags)


@lru_cache(maxsize=2048)
def _tags(name: str, tags: tuple[str, ...]) -> Tags:
    return frozenset((name.lower(), ability_key(name), *tags))


def start(
    scene: Scene, who: CreatureId, ability: d.Ability, order: Order, within: Play | None = None
) -> Started:
    play = Play(scene, who, ability.name, tags_of(ability), order)
    own = profile(scene[who])
    if own.granted:
        play.effect = _granting(own.effects, ability)
        if play.effect:
            play.caster, play.source = play.effect.caster, play.effect.source or who
            play.tags |= set(play.effect.tags)
            if play.effect.choice and not order.command.choice:
                order.command = replace(order.command, choice=play.effect.choice)
                order.chosen.update(map(ability_key, play.effect.choice))
    if within:
        play.level = within.level
        play.tags |= {ability_key(within.name)} - {"attack"}
    return Started(play, ability)


def _granting(effects: tuple[Effect, ...], ability: d.Ability) -> Effect | None:
    return next((effect for effect in effects if ability in effect.rules.grants), None)


def open_to(play: Play, targets: Targets) -> Targets:
    """Without those who are immune to the ability."""
    scene, left = play.scene, targets
    for who in targets:
        target = scene.creatures.get(who)
        wary = target and "immune_to" in profile(target).modifiers and who in left
        if (
            target
            and wary
            and naming(scene, target, "immune_to", play.name, scene[play.me], play.tags)
        ):
            left = list(filter(who.__ne__, left))
            scene.report(EffectResisted(Rule.CONDITION_IMMUNITY, who, play.name))
    return left


def refusal(
    scene: Scene,
    who: CreatureId,
    ability: d.Ability,
    targets: Targets,
    order: Order,
    level: int | None = None,
) -> Refused | None:
    """Why it can't be used on them, if it can't."""
    me = scene[who]
    if me.dead:
        if ability.on != "dies":
            return Refused(f"{me.name} is dead.", Rule.DEAD)
    elif not (
        can_act(me) or ability.timing == "trait" or (ability.timing == "free" and ability.on)
    ):
        return Refused(
            f"{me.name} is Incapacitated and can't use {ability.name}.", Rule.INCAPACITATED
        )
    barred = "forbid" in profile(me).modifiers
    if cause := barred and naming(
        scene, me, "forbid", ability.name, scene[targets[0]], _nature(ability)
    ):
        return Refused(f"{me.name} can’t use {ability.name} ({cause.title}).", Rule.NEEDS)
    if reason := shortfall(scene, me, ability, order.number, level):
        return Refused(reason, Rule.COSTS)
    if ability.requires and not holds(ability.requires, Situation(scene, me, scene[targets[0]])):
        why = _wanted(ability.requires)
        return Refused(f"{me.name} can’t use {ability.name} now{why}.", Rule.NEEDS)
    for target in targets if ability.needs else ():
        if not holds(ability.needs, Situation(scene, me, scene[target])):
            why = _wanted(ability.needs)
            return Refused(
                f"{ability.name} can’t be used on {scene[target].name}{why}.", Rule.NEEDS
            )
    return None


def _nature(ability: d.Ability) -> Tags:
    attacks = any(isinstance(step, d.Attack) for step in d.walk(ability.steps))
    return tags_of(ability) | {"attack"} if attacks else tags_of(ability)


def _wanted(when: p.When) -> str:
    words = [text for question in when if (text := _want(question))]
    return f": it needs {' and '.join(words)}" if words else ""


def _want(question: p.Predicate) -> str:
    match question:
        case p.Has():
            names = " or ".join(name.capitalize() for name in question.names)
            whose = "a target that is " if question.who == "target" else ""
            return f"{whose}{names}{' by it' * bool(question.by)}"
        case p.Holding():
            return f"someone {' or '.join(name.capitalize() for name in question.names)} by it"
        case p.Not(any_of=(p.Holding() as holding,)):
            return f"to let go of whoever is {holding.names[0].capitalize()}"
        case p.Fact():
            return f"“{p.FACTS.get(question.name, question.name)}”"
        case p.Is(state="down" | "bloodied" | "dead"):
            return f"a target that is {question.state}" if question.who == "target" else ""
        case p.AnyOf():
            return " or ".join(filter(None, map(_want, question.any_of)))
    return ""
