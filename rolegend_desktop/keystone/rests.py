"""Time out of combat: waiting, rests and Hit Dice."""

from rolegend_desktop.keystone.aid import regain
from rolegend_desktop.keystone.counters import change_counter, find_counter, refill
from rolegend_desktop.keystone.durations import advance_clock, end_expired_spell, leave_turns_behind
from rolegend_desktop.keystone.effects import set_exhaustion
from rolegend_desktop.keystone.endings import end_concentration, shake_free
from rolegend_desktop.keystone.offers import lapse_all
from rolegend_desktop.keystone.questions import maximum, quality
from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.keystone.status import drain
from rolegend_desktop.model.abilities import Counter
from rolegend_desktop.model.commands import PassTime, Rest, SetExhaustion, SpendHitDie
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import (
    AmountRolled,
    FigureSet,
    Noted,
    Rested,
    TimePassed,
)
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId, ability_modifier

_MINUTES = {"short": 60, "long": 8 * 60}


def pass_time(scene: Scene, command: PassTime) -> None:
    if scene.table.combat:
        raise Refused("In a fight, time passes by turns. End it first.", Rule.PASS_TIME)
    scene.report(TimePassed(Rule.PASS_TIME, None, in_range(command.minutes, "Minutes")))
    if command.minutes:
        lapse_all(scene)
        leave_turns_behind(scene)
    advance_clock(scene, command.minutes * 60)
    for who in list(scene.creatures):
        if who in scene.creatures:
            end_expired_spell(scene, who)
            if command.minutes and not scene[who].dead:
                refill(scene, who, "turn")


def rest(scene: Scene, command: Rest) -> None:
    long = command.length == "long"
    rule = Rule.LONG_REST if long else Rule.SHORT_REST
    party = [creature.id for creature in scene.creatures.values() if creature.in_party]
    if command.targets is None and not party:
        raise Refused("There is no party to rest. Add a character first.", rule)
    resting = scene.living(party if command.targets is None else command.targets)
    # Only the 2014 short rest can be started at 0 hit points.
    needs_hp = long or scene.options.edition == "2024"
    too_hurt = {who for who in resting if needs_hp and scene[who].down}
    pass_time(scene, PassTime(_MINUTES[command.length]))
    for who in resting:
        if who not in scene.creatures or scene[who].dead:
            continue
        shake_free(scene, who, rule)
        if cause := quality(scene, scene[who], "no_long_rest" if long else "no_short_rest"):
            scene.report(Noted(rule, who, f"gains nothing from the rest ({cause.title})"))
            continue
        if who in too_hurt:
            scene.report(Noted(rule, who, "began at 0 hit points, and gains nothing from the rest"))
            continue
        finish_rest(scene, who, long)


def finish_rest(scene: Scene, who: CreatureId, long: bool) -> None:
    rule = Rule.LONG_REST if long else Rule.SHORT_REST
    scene.report(Rested(rule, who, "long" if long else "short"))
    refill(scene, who, "turn", "recharge", "short_rest")
    if long:
        _long_rest(scene, who)
    scene.fire("long_rest" if long else "short_rest", who)


def _long_rest(scene: Scene, who: CreatureId) -> None:
    creature = scene[who]
    end_concentration(scene, who)  # Sleep is Unconscious.
    refill(scene, who, "long_rest")
    if creature.exhaustion:
        set_exhaustion(scene, SetExhaustion(who, creature.exhaustion - 1))
    if creature.drained and not quality(scene, scene[who], "maximum_stays_down"):
        drain(scene, who, -creature.drained)
    if missing := maximum(scene[who], scene.options) - scene[who].hp:
        regain(scene, who, missing, Rule.LONG_REST)
    if creature.temp_hp:
        scene.report(FigureSet(Rule.LONG_REST, who, "temp_hp", creature.temp_hp, 0))
    scene.update(who, temp_hp=0, spent=())

    pools = _hit_dice(creature)
    allowance = sum(pool.maximum for pool in pools)
    if scene.options.edition == "2014":
        allowance = max(1, allowance // 2)
    for pool in pools:
        if regained := min(pool.used, allowance):
            allowance -= regained
            change_counter(scene, who, pool.name, -regained, Rule.HIT_DICE)


def _hit_dice(creature: Creature) -> list[Counter]:
    """Largest first."""
    return sorted((c for c in creature.counters if c.hit_die), key=lambda c: -(c.hit_die or 0))


def spend_hit_die(scene: Scene, command: SpendHitDie) -> None:
    creature = scene.alive(command.target)
    who = creature.id
    if creature.down:
        raise Refused(f"{creature.name} can't spend Hit Dice at 0 hit points.", Rule.HIT_DICE)
    pool: Counter | None = next((pool for pool in _hit_dice(creature) if pool.left), None)
    if command.counter is not None:
        pool = find_counter(scene, who, command.counter)
    if pool is None or not pool.hit_die:
        raise Refused(f"{creature.name} has no Hit Dice left.", Rule.HIT_DICE)
    change_counter(scene, who, pool.name, 1, Rule.HIT_DICE)
    modifier = ability_modifier(creature.scores.get("con", 10))
    roll = scene.roll(f"1d{pool.hit_die}" + (f"{modifier:+}" if modifier else ""), ("hit_die", who))
    amount = max(roll.total, 1 if scene.options.edition == "2024" else 0)
    scene.report(AmountRolled(Rule.HIT_DICE, who, (roll,), amount))
    regain(scene, who, amount, Rule.HIT_DICE, pool.name)
    if "con" not in creature.scores:
        scene.report(Noted(Rule.HIT_DICE, who, "no Constitution on the sheet, so none is added"))
