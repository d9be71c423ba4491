"""Steps that spend or regain uses and spell slots."""

from msgspec.structs import replace

from rolegend_desktop.keystone.costs import slot_to_spend, spend_slot
from rolegend_desktop.keystone.counters import change_counter
from rolegend_desktop.keystone.play import Play, Targets, plays
from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import spell_slots_name
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId


@plays(d.Refill)
def refill(play: Play, step: d.Refill, targets: Targets) -> None:
    scene = play.scene
    for who in dict.fromkeys(targets):
        if counter := scene[who].counter(step.counter):
            amount = max(0, step.up_to - counter.left) if step.up_to else step.amount
            if step.beyond and amount > counter.used:
                _stretch(scene, who, counter.name, amount - counter.used)
            if amount and not (step.if_left and counter.left < -amount):
                change_counter(scene, who, step.counter, -amount, Rule.COUNTER)


def _stretch(scene: Scene, who: CreatureId, name: str, by: int) -> None:
    counters = (
        replace(c, maximum=c.maximum + by, used=c.used + by, extra=c.extra + by)
        if c.name == name
        else c
        for c in scene[who].counters
    )
    scene.update(who, counters=tuple(counters))


def tier(play: Play, step: d.Tiers) -> d.Steps:
    """Spends the slot, if it goes by one."""
    if step.by == "number":
        figure = play.number()
    elif step.by == "level":
        asked = play.level or play.order.number or 1
        figure = in_range(asked, f"The level for {play.name}", step.rows[0][0], step.rows[-1][0])
    else:
        wanted, overrule = play.level or play.order.number, play.order.command.overrule
        if slot := slot_to_spend(play.scene[play.me], 1, wanted, overrule):
            spend_slot(play.scene, play.me, slot)
        figure = slot or wanted or 1
    return next((steps for least, steps in reversed(step.rows) if figure >= least), ())


@plays(d.Tiers, dead_too=True)
def tiers(play: Play, step: d.Tiers, targets: Targets) -> None:
    play.run(tier(play, step), targets)


@plays(d.RegainSlots)
def regain_slots(play: Play, step: d.RegainSlots, _: Targets) -> None:
    scene, me, left = play.scene, play.me, step.levels

    def spent(level: int) -> int:
        counter = scene[me].counter(spell_slots_name(level))
        return counter.used if counter and level <= min(left, step.highest) else 0

    asked = [int(each) for each in play.order.command.choice if each.isdecimal() and len(each) < 8]
    asked = asked or ([play.level] if play.level else [])
    for level in asked or [n for n in range(step.highest, 0, -1) for _ in range(spent(n))]:
        if spent(level):
            left -= level
            change_counter(scene, me, spell_slots_name(level), -1, Rule.COUNTER)
        elif asked:
            left = step.levels
            break
    if left == step.levels:
        raise Refused(
            f"{play.name} brings back spent slots whose levels add up to {step.levels} at most, "
            f"and none above level {step.highest}.",
            Rule.COSTS,
        )
