"""Steps that choose, repeat or redirect other steps."""

import re

from rolegend_desktop.keystone.harm import roll_part
from rolegend_desktop.keystone.play import Aim, Play, Targets, called, plays
from rolegend_desktop.keystone.questions import held_by
from rolegend_desktop.keystone.using import go_deeper
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import AmountRolled
from rolegend_desktop.model.folding import ability_key, fold
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Wound
from rolegend_desktop.model.vocabulary import ABILITY_NAMES

_SHORT: dict[str, str] = {name.lower(): short for short, name in ABILITY_NAMES.items()}


@plays(d.If, dead_too=True)
def branch(play: Play, step: d.If, targets: Targets) -> None:
    met = {who: play.holds(step.when, who) for who in dict.fromkeys(targets)}
    play.run(step.then, [who for who in targets if met[who]])
    play.run(step.otherwise, [who for who in targets if not met[who]])


@plays(d.Chance)
def chance(play: Play, step: d.Chance, targets: Targets) -> None:
    for who in dict.fromkeys(targets):
        roll = play.scene.roll(step.roll, ("chance", who, play.name))
        play.scene.report(AmountRolled(Rule.TRIGGER, who, (roll,), roll.total, play.name))
        play.run(next((steps for top, steps in step.branches if roll.total <= top), ()), (who,))


def _answers_to(option: str, wish: str) -> bool:
    """Some of its words will do, or all of them among others, or an ability's whole name.

    "Grappled" answers to Grapple.
    """
    own, said = (
        {_SHORT.get(word, word).removesuffix("d") for word in re.findall(r"[^\W_]+", fold(text))}
        for text in (option, wish)
    )
    return bool(said) and (said <= own or own <= said)


def chosen(play: Play, step: d.Choose) -> d.Steps:
    order = play.order
    options = {ability_key(name): steps for name, steps in step.options}
    wishes = [ability_key(each) for each in order.command.choice]
    for wish in wishes:
        if wish in options:
            order.chosen.add(wish)
            return options[wish]
    for wish in wishes:
        if len(alike := [steps for name, steps in step.options if _answers_to(name, wish)]) == 1:
            order.chosen.add(wish)
            return alike[0]
    unmet = [wish for wish in wishes if wish not in order.chosen and not wish.isdecimal()]
    # "Healing" will do for "heal".
    for wish in unmet if play.name == order.command.ability else ():
        akin = [key for key in options if wish.startswith(key) or key.startswith(wish)]
        if len(akin) == 1 and len(wish) > 3:
            order.chosen.add(wish)
            return options[akin[0]]
    if step.required and not unmet:
        names = ", ".join(name for name, _ in step.options)
        raise Refused(f"{play.name} needs a choice. Choose from: {names}.")
    if unmet and (step.required or play.name == order.command.ability):
        names = ", ".join(name for name, _ in step.options)
        raise Refused(f"{play.name} has no choice of {unmet[0]}. Choose from: {names}.")
    return step.options[0][1] if step.options else ()


@plays(d.Choose, dead_too=True)
def choose(play: Play, step: d.Choose, targets: Targets) -> None:
    play.run(chosen(play, step), targets)


@plays(d.On, dead_too=True)
def redirect(play: Play, step: d.On, targets: Targets) -> None:
    aside = play.branch()
    wounds: list[Wound] = []
    for who in dict.fromkeys(targets) if play.wounds else ():
        wounds += play.wounds.get(who, ())
    aside.recent = wounds or play.recent
    if step.who == "held":
        aside.run(step.steps, held_by(play.scene, play.me, step.names))
    else:
        aside.run(step.steps, (play.me if step.who == "self" else play.source,))
    play.caster = aside.caster


@plays(d.Pool)
def pool(play: Play, step: d.Pool, targets: Targets) -> None:
    scene, given = play.scene, called(play.order.command.amounts, play.order.next_roll())
    roll = roll_part(scene, given[0] if given else Part(roll=step.roll), ("amount", play.me))
    scene.report(AmountRolled(Rule.ABILITY, play.me, (roll,), roll.total, play.name))
    left, caught = roll.total, []
    for who in sorted(dict.fromkeys(targets), key=lambda who: scene[who].hp):
        if not (step.skips and play.holds(step.skips, who)) and scene[who].hp <= left:
            left -= scene[who].hp
            caught.append(who)
    play.run(step.steps, caught)


@plays(d.Repeat, dead_too=True)
def repeat(play: Play, step: d.Repeat, targets: Targets) -> None:
    times, aim = step.times, Aim(play.scene, targets)
    rolled = any(isinstance(each, d.Attack) for each in d.walk(step.steps))
    if len(play.order.command.amounts) == 1 < times and not rolled:
        if len(set(targets)) > 1:
            raise Refused(f"Give a total for each of {play.name}’s {times} hits.")
        times = 1  # The player's total is that of them all.
    for _ in range(times):
        if not play.order.is_played_out and (who := aim.next()):
            go_deeper(play.scene, play.name)
            play.branch().run(step.steps, (who,))
            play.scene.depth -= 1
