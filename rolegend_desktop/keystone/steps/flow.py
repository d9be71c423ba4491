"""Steps that choose, repeat or redirect other steps."""

from rolegend_desktop.keystone.play import Aim, Play, Targets, plays
from rolegend_desktop.keystone.questions import held_by
from rolegend_desktop.keystone.using import go_deeper
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import AmountRolled
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.rules import Rule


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


def chosen(play: Play, step: d.Choose) -> d.Steps:
    order = play.order
    options = {ability_key(name): steps for name, steps in step.options}
    wishes = [ability_key(each) for each in order.command.choice]
    for wish in wishes:
        if wish in options:
            order.chosen.add(wish)
            return options[wish]
    unmet = [wish for wish in wishes if wish not in order.chosen and not wish.isdecimal()]
    if unmet and play.name == order.command.ability:
        names = ", ".join(name for name, _ in step.options)
        raise Refused(f"{play.name} has no choice of {unmet[0]}. Choose from: {names}.")
    return step.options[0][1] if step.options else ()


@plays(d.Choose, dead_too=True)
def choose(play: Play, step: d.Choose, targets: Targets) -> None:
    play.run(chosen(play, step), targets)


@plays(d.On, dead_too=True)
def redirect(play: Play, step: d.On, targets: Targets) -> None:
    aside = play.branch()
    wounds = [wound for who in dict.fromkeys(targets) for wound in play.wounds.get(who, ())]
    aside.recent = wounds or play.recent
    if step.who == "held":
        aside.run(step.steps, held_by(play.scene, play.me, step.names))
    else:
        aside.run(step.steps, (play.me if step.who == "self" else play.source,))
    play.caster = aside.caster


@plays(d.Repeat, dead_too=True)
def repeat(play: Play, step: d.Repeat, targets: Targets) -> None:
    times, aim = step.times, Aim(play.scene, targets)
    rolled = any(isinstance(each, d.Attack) for each in d.walk(step.steps))
    if len(play.order.command.amounts) == 1 < times and not rolled:
        if len(set(targets)) > 1:
            raise Refused(f"Give a total for each of {play.name}’s {times} hits.")
        times = 1  # The player's total is that of them all.
    for _ in range(times):
        if who := aim.next():
            go_deeper(play.scene, play.name)
            play.branch().run(step.steps, (who,))
            play.scene.depth -= 1
