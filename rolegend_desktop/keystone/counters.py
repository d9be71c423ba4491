"""Uses that are spent and come back: reactions, legendary actions, recharges, slots, Hit Dice."""

from functools import partial
from operator import eq

from msgspec.structs import replace

from rolegend_desktop.keystone.d20 import called_die
from rolegend_desktop.keystone.endings import drop_dues
from rolegend_desktop.keystone.scene import Scene, signed_in_range
from rolegend_desktop.model.abilities import Counter, Refill
from rolegend_desktop.model.commands import SetLair, Spend
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import RechargeDue
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import CounterChanged, Noted
from rolegend_desktop.model.rolls import Roll
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId


def find_counter(scene: Scene, who: CreatureId, name: str) -> Counter:
    counter = scene[who].counter(name)
    if counter is None:
        raise Refused(f"{scene[who].name} has no counter named {name}.", Rule.COUNTER)
    return counter


def change_counter(
    scene: Scene, who: CreatureId, name: str, spent: int, rule: Rule, roll: Roll | None = None
) -> None:
    creature, old = scene[who], find_counter(scene, who, name)
    if spent > old.left:
        left = f"only {old.left}" if old.left else "no"
        raise Refused(f"{creature.name} has {left} {old.name} left.", Rule.COUNTER)
    new = replace(old, used=max(0, old.used + spent))
    counters = list(creature.counters)
    counters[counters.index(old)] = new
    scene.update(who, counters=tuple(counters))
    if creature.due and not new.used:
        drop_dues(scene, who, partial(eq, RechargeDue(old.name)))
    if scene.watched:
        scene.report(CounterChanged(rule, who, old.name, old.left, new.left, old.maximum, roll))


def spend(scene: Scene, command: Spend) -> None:
    amount = signed_in_range(command.amount, "The number of uses")
    change_counter(scene, scene.alive(command.target).id, command.counter, amount, Rule.COUNTER)


def refill(scene: Scene, who: CreatureId, *occasions: Refill) -> None:
    for counter in scene[who].counters:
        if counter.used and counter.refill in occasions and not counter.hit_die:
            change_counter(scene, who, counter.name, -counter.used, Rule.COUNTER)
        elif counter.used and counter.regains and "short_rest" in occasions:
            change_counter(scene, who, counter.name, -counter.regains, Rule.COUNTER)
    if "long_rest" in occasions and any(counter.extra for counter in scene[who].counters):
        usual = (replace(c, maximum=c.maximum - c.extra, extra=0) for c in scene[who].counters)
        scene.update(who, counters=tuple(usual))


def roll_recharge(scene: Scene, who: CreatureId, name: str, face: int | None) -> None:
    counter = find_counter(scene, who, name)
    roll = scene.roll("1d6", ("recharge", who, name)) if face is None else called_die(6, face)
    regained = counter.used if roll.total >= counter.recharge_on else 0
    change_counter(scene, who, name, -regained, Rule.RECHARGE, roll)


def set_lair(scene: Scene, command: SetLair) -> None:
    foes = [creature.id for creature in scene.creatures.values() if not creature.in_party]
    for who in scene.chosen(foes if command.targets is None else command.targets):
        scene.put(in_lair(scene[who], command.inside))
    text = "The foes are in their lair" if command.inside else "The foes are out of their lair"
    scene.report(Noted(Rule.LAIR, None, text))


def in_lair(creature: Creature, inside: bool) -> Creature:
    if creature.in_lair == inside:
        return creature

    def adjusted(counter: Counter) -> Counter:
        maximum = max(1, counter.maximum + (counter.in_lair if inside else -counter.in_lair))
        return replace(counter, maximum=maximum, used=min(counter.used, maximum))

    return replace(creature, in_lair=inside, counters=tuple(map(adjusted, creature.counters)))
