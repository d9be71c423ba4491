"""Attack rolls."""

from functools import partial

from msgspec.structs import replace

from rolegend_desktop.content.attack_lines import line_ability, plus
from rolegend_desktop.keystone.d20 import Plan, called_test, plan_test, roll_test
from rolegend_desktop.keystone.hanging import Hanging
from rolegend_desktop.keystone.harm import check_knock_out, is_near, made_critical
from rolegend_desktop.keystone.play import Play, Targets, called, plays
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.questions import Tags, applying, quality
from rolegend_desktop.keystone.scene import Scene, signed_in_range
from rolegend_desktop.keystone.standing import armour_class
from rolegend_desktop.keystone.steps.blows import Gathered, land, roll_damage
from rolegend_desktop.keystone.steps.saves import gather
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import AttackRolled, DamageRolled, Noted
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import ABILITIES, CreatureId, Reach


@plays(d.Attack)
def attack(play: Play, step: d.Attack, targets: Targets) -> None:
    scene = play.scene
    for place, who in enumerate(dict.fromkeys(targets) if step.leaps else targets):
        first = len(scene.events)
        if who in scene.creatures and not (scene[who].dead or scene[play.me].dead):
            swing = play.branch()
            _attack(swing, step, who)
            play.wounds[who] = swing.wounds.get(who, ())
            play.dropped |= swing.dropped
        if step.leaps and (place == step.leaps or not _dice_match(scene, play.name, first)):
            return
    if step.leaps:
        text = f"{play.name} may leap: name one more target to have it rolled."
        scene.report(Noted(Rule.ON_THE_MAP, play.me, text))


def _dice_match(scene: Scene, name: str, since: int) -> bool:
    rolled = (e for e in scene.events[since:] if isinstance(e, DamageRolled) and e.name == name)
    dice = next((event.rolls[0].dice for event in rolled), ())
    return len({(die.sides, die.face) for die in dice}) < len(dice)


@plays(d.Wield)
def wield(play: Play, step: d.Wield, targets: Targets) -> None:
    me, wishes = play.scene[play.me], {ability_key(each) for each in play.order.command.choice}
    weapons = [line for line in me.attacks if line.parts and "spell" not in line.tags]
    if not weapons:
        raise Refused(f"{me.name} has no weapon for {play.name}.", Rule.NEEDS)
    line = next((each for each in weapons if ability_key(each.name) in wishes), weapons[0])
    gain, first = step.modifier - line.ability_modifier, line.parts[0]
    first = plus(first, str(gain)) if gain else first
    first = replace(first, type=step.type) if step.type in wishes else first
    line = replace(
        line,
        bonus=line.bonus + gain,
        parts=(first, *line.parts[1:]),
        ability_modifier=step.modifier,
        tags=tuple(tag for tag in line.tags if tag not in ABILITIES),
    )
    ability = line_ability(line, None, me.proficiency)
    steps = (replace(s, hit=(*s.hit, *step.hit)) for s in ability.steps if isinstance(s, d.Attack))
    play.branch(play.tags | {"weapon", line.name.lower(), *line.tags}).run(tuple(steps), targets)


def _attack(play: Play, step: d.Attack, who: CreatureId) -> None:
    scene, command, me = play.scene, play.order.command, play.me
    reach: Reach = "ranged" if step.either_reach and command.within_5_ft is False else step.reach
    check_knock_out(command.knock_out, reach)
    near = is_near(reach, command.within_5_ft)
    if not command.overrule and (cause := quality(scene, scene[me], "no_attacks")):
        raise Refused(f"{scene[me].name} can’t attack ({cause.title}).", Rule.NEEDS)
    spell = step.spell or ("spell" in play.tags and "weapon" not in play.tags)
    words = ["attack", reach, "spell" if spell else "weapon"]
    if near:
        words.append("near")
    if spell or quality(scene, scene[me], "magical_attacks"):
        words.append("magical")
    play.tags = play.tags.union(words)
    number = play.order.next_roll()
    plan = _plan(play, step, who, reach == "ranged" and near, number)
    if plan is None:
        return
    if plan.d20 != "1d20":
        play.tags |= {"advantage" if plan.advantage else "disadvantage"}
    critical_on = _critical_on(scene, scene[me], scene[who], play.tags, step.critical_on)
    ac_now = partial(_ac, me, who, play.tags, signed_in_range(command.ac_bonus, "A bonus to AC"))
    hanging = Hanging(lambda now, h: _hits(h.test, ac_now(now, h), critical_on), plan)
    said = called(command.to_hit, number)
    if isinstance(said, str) or plan.automatic:
        hanging.success, hanging.reason = plan.automatic or (said != "miss", "called")
        hanging.test = D20Test(0)
    elif said is not None:
        hanging.test = called_test(scene, plan, signed_in_range(said, "An attack's total"))
    else:
        hanging.test = roll_test(scene, plan, called(command.naturals, number))

    hit = hanging.verdict(scene)
    if not hit and scene.awaits(scene[me], "about_to_miss"):
        hanging.offer_to(scene, "about_to_miss", me, who, play.tags)
        hit = hanging.verdict(scene)
    if hit and scene.awaits(scene[who], "about_to_be_hit"):
        hanging.offer_to(scene, "about_to_be_hit", who, me, play.tags)
        hit = hanging.verdict(scene)
    test = hanging.test
    natural = test.natural or 0
    critical = bool(hit) and (natural >= critical_on or said == "critical")
    if natural in (1, 20):
        rule = Rule.ATTACK_NATURAL
    else:
        rule = Rule.CRITICAL_RANGE if critical and natural else Rule.ATTACK_HIT
    reason = "" if hanging.success is None else hanging.reason
    ac = ac_now(scene, hanging)
    scene.report(
        AttackRolled(rule, me, who, play.name, reach, test, ac, bool(hit), critical, reason)
    )
    verdict = frozenset({"hit" if hit else "miss"})
    play.tags |= verdict
    if hit:
        _hit(play, step, who, reach, critical, number)
    else:
        _after_the_roll(play, who)
        _follow(play, Gathered(), step.miss, who, number, False, reach)
    hanging.release(verdict)
    scene.fire("was_hit" if hit else "was_missed", who, me, play.tags, play.wounds.get(who, ()))


def _plan(
    play: Play, step: d.Attack, who: CreatureId, point_blank: bool, number: int
) -> Plan | None:
    """None if the attack is lost before it is rolled."""
    scene, command = play.scene, play.order.command
    advantage, disadvantage = [], []
    if scene.awaits(scene[who], "attack_coming"):
        warning = Hanging()
        warning.offer_to(scene, "attack_coming", who, play.me, play.tags)
        warning.release()
        if warning.success is False:
            scene.report(Noted(Rule.RESPONSE, play.me, f"loses {play.name} to {warning.reason}"))
            return None
        disadvantage += [warning.reason] * warning.disadvantage
    attacker, target = scene[play.me], scene[who]
    if step.advantage_when and play.holds(step.advantage_when, who):
        advantage.append(play.name)
    if point_blank and _threatens(target, attacker):
        disadvantage.append("ranged within 5 ft")
    if command.advantage:
        advantage.append("given")
    if command.disadvantage:
        disadvantage.append("given")
    plan = plan_test(
        scene, attacker, "attack", step.bonus, play.tags, target, advantage, disadvantage
    )
    return plan._replace(key=(*plan.key, str(number))) if number else plan


def _threatens(target: Creature, attacker: Creature) -> bool:
    unseen = "invisible" in profile(attacker).conditions or "blinded" in profile(target).conditions
    return not (unseen or profile(target).incapacitated)


def _critical_on(scene: Scene, attacker: Creature, target: Creature, tags: Tags, own: int) -> int:
    for _, modifier in applying(scene, attacker, "critical_on", target, tags):
        if isinstance(modifier, m.CriticalOn):
            own = min(own, modifier.face)
    return own


def _ac(
    me: CreatureId, who: CreatureId, tags: Tags, cover: int, now: Scene, hanging: Hanging
) -> int:
    return armour_class(now[who], now, now[me], tags) + cover + hanging.ac


def _hits(test: D20Test | None, ac: int, critical_on: int) -> bool:
    natural = (test and test.natural) or 0
    return natural >= critical_on or bool(test and natural != 1 and test.total >= ac)


def _after_the_roll(play: Play, who: CreatureId) -> None:
    """What lasts for one attack ends here, before the hit can apply it anew."""
    play.scene.fire("attacks", play.me, who, play.tags)
    play.scene.fire("attacked", who, play.me, play.tags)


def _hit(
    play: Play, step: d.Attack, who: CreatureId, reach: Reach, critical: bool, number: int
) -> None:
    scene = play.scene
    riders = None
    if critical := critical or (bool(step.hit) and made_critical(scene, who, play.me, play.tags)):
        play.tags |= {"critical"}
    if scene.awaits(scene[play.me], "hits"):
        riders = Hanging()
        riders.offer_to(scene, "hits", play.me, who, play.tags)
    _after_the_roll(play, who)
    found = Gathered()
    gather(found, play, step.hit, who)
    for rider, steps in riders.riders if riders else ():
        gather(found, rider, steps, who)
    _follow(play, found, (), who, number, critical, reach)


def _follow(
    play: Play,
    found: Gathered,
    steps: d.Steps,
    who: CreatureId,
    number: int,
    critical: bool,
    reach: Reach,
) -> None:
    gather(found, play, steps, who)
    if found.harms and who in play.scene.creatures:
        rolled = roll_damage(play, who, found.harms, number, critical)
        land(play, who, found.harms, rolled, critical, reach)
    found.finish(who, play)
