"""Changing a result that still hangs."""

from msgspec.structs import replace

from rolegend_desktop.keystone.d20 import called_die
from rolegend_desktop.keystone.play import Play, Targets, plays
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.events import AmountRolled, Spared
from rolegend_desktop.model.rolls import Bonus
from rolegend_desktop.model.rules import Rule


@plays(d.Amend, dead_too=True)
def amend(play: Play, step: d.Amend, _: Targets) -> None:
    scene, hanging = play.scene, play.hanging
    if hanging is None:
        return
    hanging.reason, hanging.by = play.name, play.me
    hanging.ac += step.ac
    hanging.disadvantage |= step.disadvantage
    hanging.halve |= step.halve
    if step.success is not None:
        hanging.success = step.success
    if step.reduce:
        roll = scene.roll(step.reduce, ("reduce", play.me, play.name))
        hanging.reduce += max(0, roll.total)
        if roll.dice:
            scene.report(AmountRolled(Rule.REDUCTION, play.me, (roll,), roll.total, play.name))
    if step.spare and hanging.subject:
        scene.update(hanging.subject, hp=1)
        scene.report(Spared(play.rule or Rule.TRIGGER, hanging.subject, play.name))
    test, plan = hanging.test, hanging.plan
    if test and plan and (step.reroll or step.face):
        if step.face:
            d20 = called_die(20, step.face)
        else:
            d20 = scene.roll("2d20kh1" if step.advantage else "1d20", (*plan.key, play.name))
        if step.advantage:
            test = replace(test, advantage=(play.name,), disadvantage=())
        # A called total doesn't say what its die showed, so the sheet's bonuses are used.
        bonuses = test.bonuses if test.d20 else plan.flat
        test = replace(
            test, d20=d20, bonuses=bonuses, total=d20.total + sum(b.value for b in bonuses)
        )
    if test and step.add:
        roll = scene.roll(step.add, ("bonus", play.name, play.me))
        bonus = Bonus(play.name, roll.total, roll if roll.dice else None)
        test = replace(test, bonuses=(*test.bonuses, bonus), total=test.total + roll.total)
    hanging.test = test
