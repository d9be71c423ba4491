"""Attack rolls."""

import re
from collections.abc import Callable, Container
from functools import lru_cache, partial

from msgspec.structs import replace

from rolegend_desktop.content.attack_lines import line_ability, plus
from rolegend_desktop.keystone.d20 import Plan, called_test, plan_test, roll_test, with_bonus
from rolegend_desktop.keystone.hanging import Hanging
from rolegend_desktop.keystone.harm import check_knock_out, is_near, made_critical
from rolegend_desktop.keystone.play import Play, Targets, called, plays
from rolegend_desktop.keystone.pools import Relief
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.questions import Tags, applying, quality, tagged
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
from rolegend_desktop.model.vocabulary import ABILITIES, COVER_EFFECTS, CreatureId, Reach

_HIT, _MISS = frozenset({"hit"}), frozenset({"miss"})
_ATTACK_HIT = Rule.ATTACK_HIT  # An enum's members are slow to reach.


@plays(d.Attack)
def attack(play: Play, step: d.Attack, targets: Targets) -> None:
    scene, tags = play.scene, play.tags
    for place, who in enumerate(dict.fromkeys(targets) if step.leaps else targets):
        first = len(scene.events)
        if who in scene.creatures and not (scene[who].dead or scene[play.me].dead):
            play.wounds[who] = ()
            _attack(play, step, who)
            play.tags = tags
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
    first = line.parts[0]
    # A line that was typed in doesn't say its modifier, which is then what its damage adds.
    flat = re.search(r"[+-]\d+$", (first.roll or "").replace(" ", ""))
    known = line.ability_modifier or not set(line.tags).isdisjoint(ABILITIES)
    gain = step.modifier - (int(flat[0]) if flat and not known else line.ability_modifier)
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


@lru_cache(maxsize=1024)
def _tags(own: Tags, reach: Reach, near: bool, spell: bool, magical: bool) -> Tags:
    spell = spell or ("spell" in own and "weapon" not in own)
    words = {"attack", reach, "spell" if spell else "weapon"}
    return own.union(words, ["near"] * near, ["magical"] * (spell or magical))


def _attack(play: Play, step: d.Attack, who: CreatureId) -> None:
    scene, command, me = play.scene, play.order.command, play.me
    attacker = scene[me]
    heeded = scene.heeds(attacker, scene[who])
    reach: Reach = "ranged" if step.either_reach and command.within_5_ft is False else step.reach
    if command.knock_out:
        check_knock_out(command.knock_out, reach)
    near = is_near(reach, command.within_5_ft)
    own = profile(attacker).modifiers
    barred = "no_attacks" in own and not command.overrule
    if cause := barred and quality(scene, attacker, "no_attacks"):
        raise Refused(f"{attacker.name} can’t attack ({cause.title}).", Rule.NEEDS)
    magical = "magical_attacks" in own and bool(
        quality(scene, attacker, "magical_attacks", None, play.tags)
    )
    play.tags = _tags(play.tags, reach, near, step.spell, magical)
    number = play.order.next_roll()
    plan = _plan(play, step, who, reach == "ranged" and near, number, "attack_coming" in heeded)
    if plan is None:
        return
    if (plan.advantage or plan.disadvantage) and plan.d20 != "1d20":
        play.tags = tagged(play.tags, "advantage" if plan.advantage else "disadvantage")
    critical_on = step.critical_on
    if "critical_on" in own:
        critical_on = _critical_on(scene, scene[me], scene[who], play.tags, critical_on)
    cover = command.ac_bonus and _further_cover(scene[who], command.ac_bonus)
    ac = armour_class(scene[who], scene, scene[me], play.tags) + cover

    said, reason = called(command.to_hit, number) if command.to_hit else None, ""
    if isinstance(said, str) or plan.automatic:
        test, (hit, reason) = D20Test(0), plan.automatic or (said != "miss", "called")
    else:
        if said is None:
            test = roll_test(scene, plan, called(command.naturals, number))
        else:
            test = called_test(scene, plan, signed_in_range(said, "An attack's total"))
        hit = _hits(test, ac, critical_on)
    hanging = None
    if ("about_to_be_hit" if hit else "about_to_miss") in heeded:
        ac_now = partial(_ac, me, who, play.tags, cover)
        hanging = Hanging(partial(_still_hits, ac_now, critical_on), plan, test)
        hanging.success, hanging.reason = hit if reason else None, reason
        hit = _amended(play, who, hanging)
        test, ac = hanging.test or test, ac_now(scene, hanging)
        reason = "" if hanging.success is None else hanging.reason

    natural = test.d20.total if test.d20 else 0
    critical = hit and (natural >= critical_on or said == "critical")
    if natural in (1, 20):
        rule = Rule.ATTACK_NATURAL
    else:
        rule = Rule.CRITICAL_RANGE if critical and natural else _ATTACK_HIT
    scene.report(AttackRolled(rule, me, who, play.name, reach, test, ac, hit, critical, reason))
    if hit or heeded or step.miss or "half_damage_anyway" in own:
        _follow(play, step, who, reach, hit, critical, number, heeded)
    if hanging:
        hanging.release(_HIT if hit else _MISS)
    if heeded:
        scene.fire("was_hit" if hit else "was_missed", who, me, play.tags, play.wounds[who])


def _amended(play: Play, who: CreatureId, hanging: Hanging) -> bool:
    """The attacker may mend a miss, and then the target may turn a hit."""
    scene = play.scene
    if not hanging.verdict(scene):
        hanging.offer_to(scene, "about_to_miss", play.me, who, play.tags)
        if not hanging.verdict(scene):
            return False
    hanging.offer_to(scene, "about_to_be_hit", who, play.me, play.tags)
    return bool(hanging.verdict(scene))


def _plan(
    play: Play, step: d.Attack, who: CreatureId, point_blank: bool, number: int, warned: bool
) -> Plan | None:
    """None if the attack is lost before it is rolled."""
    scene, command = play.scene, play.order.command
    advantage, disadvantage = [], []
    if warned:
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
    if command.attack_bonus:
        plan = with_bonus(plan, "given", command.attack_bonus)
    return replace(plan, key=(*plan.key, str(number))) if number else plan


def _threatens(target: Creature, attacker: Creature) -> bool:
    unseen = "invisible" in profile(attacker).conditions or "blinded" in profile(target).conditions
    return not (unseen or profile(target).incapacitated)


def _critical_on(scene: Scene, attacker: Creature, target: Creature, tags: Tags, own: int) -> int:
    for _, modifier in applying(scene, attacker, "critical_on", target, tags):
        if isinstance(modifier, m.CriticalOn):
            own = min(own, modifier.face)
    return own


def _further_cover(target: Creature, bonus: int) -> int:
    """Only the best degree of cover counts, and an effect's is in the AC already."""
    held = max((COVER_EFFECTS.get(effect.name, 0) for effect in target.effects), default=0)
    return bonus - max(0, min(held, signed_in_range(bonus, "A bonus to AC")))


def _ac(
    me: CreatureId, who: CreatureId, tags: Tags, cover: int, now: Scene, hanging: Hanging
) -> int:
    return armour_class(now[who], now, now[me], tags) + cover + hanging.ac


def _still_hits(
    ac_now: Callable[[Scene, Hanging], int], critical_on: int, now: Scene, hanging: Hanging
) -> bool:
    return _hits(hanging.test, ac_now(now, hanging), critical_on)


def _hits(test: D20Test | None, ac: int, critical_on: int) -> bool:
    natural = test.d20.total if test and test.d20 else 0
    return natural >= critical_on or bool(test and natural != 1 and test.total >= ac)


def _follow(
    play: Play,
    step: d.Attack,
    who: CreatureId,
    reach: Reach,
    hit: bool,
    critical: bool,
    number: int,
    heeded: Container[str],
) -> None:
    scene = play.scene
    play.tags = tagged(play.tags, "hit" if hit else "miss")
    if hit and step.hit and not critical and "critical_when_hit" in profile(scene[who]).modifiers:
        critical = made_critical(scene, who, play.me, play.tags)
    if critical:
        play.tags = tagged(play.tags, "critical")
    riders: list[tuple[Play, d.Steps]] = []
    if hit and "hits" in heeded:
        joining = Hanging()
        joining.offer_to(scene, "hits", play.me, who, play.tags)
        riders = joining.riders
    if heeded:  # What lasts for one attack ends here, before the hit can apply it anew.
        scene.fire("attacks", play.me, who, play.tags)
        scene.fire("attacked", who, play.me, play.tags)
    found = Gathered()
    gather(found, play, step.hit if hit else step.miss, who)
    if not (hit or found.harms) and quality(
        scene, scene[play.me], "half_damage_anyway", scene[who], play.tags
    ):
        half = Relief(Rule.SAVE_FOR_DAMAGE, cancels=False)
        gather(found, play, step.hit, who, 1, half, damage_only=True)
    for rider, steps in riders:
        gather(found, rider, steps, who)
    riders.clear()  # Each points back at this list, and would keep the scene from being freed.
    if found.harms and who in scene.creatures:
        rolled = roll_damage(play, who, found.harms, number, critical)
        land(play, who, found.harms, rolled, critical, reach)
    if found.later:
        found.finish(who, play)
