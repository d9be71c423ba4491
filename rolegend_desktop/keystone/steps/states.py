"""Steps that change the target with no roll to decide it."""

from collections.abc import Iterator
from functools import lru_cache, partial
from operator import eq

from msgspec.structs import replace

from rolegend_desktop.content.named_effects import BURNING
from rolegend_desktop.dice import parse
from rolegend_desktop.keystone.aid import gain_temp_hp, regain, revive
from rolegend_desktop.keystone.concentration import concentrate
from rolegend_desktop.keystone.d20 import is_number
from rolegend_desktop.keystone.durations import revise_effects
from rolegend_desktop.keystone.effects import FATAL_EXHAUSTION, add_effect, set_exhaustion
from rolegend_desktop.keystone.endings import end_concentration, end_effects, end_named
from rolegend_desktop.keystone.hanging import Hanging
from rolegend_desktop.keystone.harm import roll_part
from rolegend_desktop.keystone.play import Play, Targets, called, plays
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.questions import RESISTED_BY, Tags, applying, maximum, quality
from rolegend_desktop.keystone.rests import finish_rest
from rolegend_desktop.keystone.status import drain, fit_to_maximum, go_down, kill, make_stable, wake
from rolegend_desktop.keystone.zero import Overflow, reach_zero
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.effects import NO_RULES, Effect, Until
from rolegend_desktop.model.events import AmountRolled, Died, EffectEnded, FigureSet, Noted
from rolegend_desktop.model.offers import LEFT_TO_THE_DM, Offer
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import (
    CONDITIONS,
    MAX_NUMBER,
    ROUND_SECONDS,
    CreatureId,
    Status,
    feature_id,
)

_MINUTE, _DAY = 10, 14_400  # In rounds.
_LASTING_TAGS = frozenset({"spell", "magical", "instant"}).union(
    f"{words} {level}" for words in ("level", "of level") for level in range(10)
)


def amounts_of(
    play: Play, amount: d.Amount, targets: Targets, rule: Rule
) -> Iterator[tuple[CreatureId, int, bool]]:
    """For each target, and whether it is a player's own total. Dice are rolled once for all."""
    scene, shared, given = play.scene, None, None
    for who in dict.fromkeys(targets):
        if isinstance(amount, d.Share):
            yield who, play.share(amount, who), False
            continue
        if amount == "all":
            yield who, maximum(scene[who], scene.options) - scene[who].hp, True
            continue
        if shared is None:
            given = called(play.order.command.amounts, play.order.next_roll())
            if given:
                shared = sum(roll_part(scene, part, ("amount", play.me)).total for part in given)
            elif amount == "chosen":
                shared = play.number()
            else:
                roll = roll_part(scene, Part(roll=amount), ("amount", play.me, play.name))
                shared = roll.total
                if not is_number(amount):
                    scene.report(AmountRolled(rule, None, (roll,), shared, play.name))
        yield who, shared, bool(given)


@plays(d.Heal)
def heal(play: Play, step: d.Heal, targets: Targets) -> None:
    scene, rule = play.scene, play.rule or Rule.HEALING
    spent, tended = 0, None
    for who, amount, whole in amounts_of(play, step.amount, targets, rule):
        if step.shared:
            limit = maximum(scene[who], scene.options)
            lacks = max(0, (limit // 2 if step.up_to_half else limit) - scene[who].hp)
            amount = min(amount - spent, lacks, play.order.number or lacks)
            spent, whole = spent + amount, whole or not amount
        if not whole:
            dice = isinstance(step.amount, str) and step.amount != "chosen"
            best = quality(scene, scene[who], "maximum_healing") or quality(
                scene, scene[play.me], "maximum_healing_given", scene[who], play.tags
            )
            if dice and not step.shared and best:
                amount = parse(str(step.amount)).maximum
            held = applying(scene, scene[play.me], "healing", scene[who], play.tags)
            added = {e.name: x.amount for e, x in held if isinstance(x, m.Add)}
            amount += sum(scene.roll(each, ("healing", name)).total for name, each in added.items())
        if amount > 0 or not isinstance(step.amount, d.Share):
            had = scene[who].hp
            regain(scene, who, max(0, amount), rule, play.name, play.tags)
            tended = who if who != play.me and scene[who].hp > had else tended
    if tended:
        scene.fire("heals_another", play.me, tended, play.tags)


@plays(d.TempHp)
def temp_hp(play: Play, step: d.TempHp, targets: Targets) -> None:
    for who, amount, _ in amounts_of(play, step.amount, targets, Rule.TEMP_HP_DO_NOT_STACK):
        gain_temp_hp(play.scene, who, max(0, amount), during=step.during)


@plays(d.Drain)
def drain_maximum(play: Play, step: d.Drain, targets: Targets) -> None:
    for who, amount, _ in amounts_of(play, step.amount, targets, Rule.DRAIN):
        scene = play.scene
        if step.spares:
            amount = min(amount, maximum(scene[who], scene.options) - 1)
        if amount and (cause := quality(scene, scene[who], "maximum_stays_up")):
            scene.report(Noted(Rule.DRAIN, who, f"keeps its hit point maximum ({cause.title})"))
        elif amount and step.rounds:
            lowered = d.EffectRules(modifiers=(m.Add(("max_hp",), f"-{amount}"),))
            apply(play, d.Apply(play.name, lowered, step.rounds, lingers=True), (who,))
            fit_to_maximum(scene, who)
        elif amount:
            drain(scene, who, amount)


@plays(d.Restore)
def restore(play: Play, step: d.Restore, targets: Targets) -> None:
    for who in dict.fromkeys(targets):
        if step.what == "short_rest":
            finish_rest(play.scene, who, long=False)
        elif drained := play.scene[who].drained:
            drain(play.scene, who, -drained)


@plays(d.Count)
def count(play: Play, step: d.Count, targets: Targets) -> None:
    for who in dict.fromkeys(targets):
        share = step.amount
        added = play.share(share, who) if isinstance(share, d.Share) else int(share)
        effects = play.scene[who].effects
        counted = (replace(e, tally=e.tally + added) if e.name == step.name else e for e in effects)
        play.scene.update(who, effects=tuple(counted))


@plays(d.Exhaust)
def exhaust(play: Play, step: d.Exhaust, targets: Targets) -> None:
    for who in dict.fromkeys(targets):
        level = max(0, min(FATAL_EXHAUSTION, play.scene[who].exhaustion + step.levels))
        set_exhaustion(play.scene, c.SetExhaustion(who, level))


@plays(d.Become, dead_too=True)
def become(play: Play, step: d.Become, targets: Targets) -> None:
    scene, rule = play.scene, play.rule or Rule.ABILITY
    for who in dict.fromkeys(targets):
        creature = scene[who]
        if step.state == "stable" and creature.dead and who in play.dropped:
            scene.events = [
                e for e in scene.events if not (isinstance(e, Died) and e.creature == who)
            ]
            go_down(scene, who, Status.DYING)
        if scene[who].dead:
            continue
        if step.state == "dead":
            if not _cheats_death(play, who):
                kill(scene, who, rule)
        elif step.state == "stable" and scene[who].status is Status.DYING:
            make_stable(scene, who, rule)
        elif step.state == "down" and creature.hp:
            scene.update(who, hp=0)
            scene.report(FigureSet(rule, who, "hp", creature.hp, 0))
            reach_zero(scene, who, Overflow(0))
            play.dropped.add(who)


def _cheats_death(play: Play, who: CreatureId) -> bool:
    scene, hanging = play.scene, Hanging(lambda *_: True)
    if who not in play.dropped and who != play.me and scene.awaits(scene[who], "about_to_be_slain"):
        hanging.offer_to(scene, "about_to_be_slain", who, play.me, play.tags)
        hanging.release()
    if hanging.success is False:
        scene.report(Noted(Rule.DEATH_WARD, who, f"survives {play.name} ({hanging.reason})"))
    return hanging.success is False


@plays(d.Revive, dead_too=True)
def bring_back(play: Play, step: d.Revive, targets: Targets) -> None:
    for who in dict.fromkeys(targets):
        revive(play.scene, c.Revive(who, MAX_NUMBER if step.whole else step.hp))


@plays(d.Apply)
def apply(play: Play, step: d.Apply, targets: Targets) -> None:
    scene = play.scene
    combat, source = scene.table.combat, play.actor
    rules = step.rules or (BURNING if step.name == "Burning" else NO_RULES)
    if any(map(_is_rolled_once, rules.modifiers)):
        rules = replace(rules, modifiers=tuple(map(partial(_settled, play), rules.modifiers)))
    caster = play.caster if play.caster in scene.creatures and not step.lingers else None
    effect = Effect(
        step.name,
        rules,
        _lengthened(play, step.rounds),
        combat.turn if combat and step.rounds else None,
        caster=caster if caster and scene[caster].concentrating else None,
        secret=play.effect.secret if play.effect else scene.secret,
        veiled=step.name not in CONDITIONS and _is_veiled(play),
        source=source,
        origin=play.effect.origin or play.name if play.effect else play.name,
        tags=_lasting(play.tags),
        since=scene.table.clock if rules.triggers and _counts_days(rules) else 0,
        choice=play.order.command.choice if rules.grants else (),
    )
    # The caster goes last: if the effect breaks its concentration, it ends on all alike.
    for who in sorted(dict.fromkeys(targets), key=partial(eq, caster)) if targets[1:] else targets:
        if before := scene.creatures.get(who):
            add_effect(scene, who, _timed(play, effect, step.until, who))
            if "max_hp" in profile(scene[who]).modifiers:
                raised = maximum(scene[who], scene.options) - maximum(before, scene.options)
                if raised > 0:
                    regain(scene, who, raised, Rule.HEALING, play.name)


@lru_cache(maxsize=1024)
def _lasting(tags: Tags) -> tuple[str, ...]:
    return tuple(sorted(t for t in tags if t in _LASTING_TAGS or t.startswith(RESISTED_BY)))


def _lengthened(play: Play, rounds: int | None) -> int | None:
    if rounds and _MINUTE <= rounds < _DAY and "spell" in play.tags:  # noqa: SIM102
        if "longer_spells" in profile(play.scene[play.me]).modifiers:
            return min(2 * rounds, _DAY)
    return rounds


def _counts_days(rules: d.EffectRules) -> bool:
    return any(trigger.on == "each_day" for trigger in rules.triggers)


def _is_rolled_once(modifier: m.Modifier) -> bool:
    return type(modifier) is m.Add and m.is_fixed(modifier) and not is_number(modifier.amount)


def _is_veiled(play: Play) -> bool:
    source = play.scene.creatures.get(play.actor or "")
    return bool(
        (play.effect and play.effect.veiled) or (source and (source.hidden or source.alias))
    )


def _settled(play: Play, modifier: m.Modifier) -> m.Modifier:
    if not (isinstance(modifier, m.Add) and _is_rolled_once(modifier)):
        return modifier
    _, total, _ = next(amounts_of(play, modifier.amount.lstrip("-"), (play.me,), Rule.ABILITY))
    return replace(modifier, amount=str(-total if modifier.amount[0] == "-" else total))


def _timed(play: Play, effect: Effect, until: d.Turn | None, who: CreatureId) -> Effect:
    if until is None:
        return effect
    scene, source = play.scene, play.actor or play.me
    turn = scene.table.combat.turn if scene.table.combat else None
    if until == "this_turn_ends":
        return replace(effect, until=Until(turn or source, "end"), last_turn_begun=bool(turn))
    whose = who if until.startswith("target") else source
    if turn and until.endswith("starts"):  # From before a fight, it lasts through the first turn.
        return replace(effect, until=Until(whose, "start"))
    begun = scene.between_turns and whose == turn
    return replace(effect, until=Until(whose, "end"), last_turn_begun=begun)


@plays(d.Prolong, dead_too=True)
def prolong(play: Play, step: d.Prolong, targets: Targets) -> None:
    scene, combat = play.scene, play.scene.table.combat

    def longer(effect: Effect) -> Effect:
        if (effect.origin, effect.source) != (step.spell, play.me) or not effect.rounds:
            return effect
        return replace(effect, rounds=step.rounds, counted_on=combat.turn if combat else None)

    for who in dict.fromkeys((*targets, play.me)):
        revise_effects(scene, who, longer)
    if scene[play.me].concentrating == step.spell:
        until = scene.table.clock + step.rounds * ROUND_SECONDS
        scene.update(play.me, concentrating_until=until)


@plays(d.End, dead_too=True)
def end(play: Play, step: d.End, targets: Targets) -> None:
    scene, own = play.scene, play.effect
    rule = play.rule or (Rule.SAVE_ENDS if play.short_by else Rule.TRIGGER)
    if step.names:
        for who in dict.fromkeys(targets):
            end_named(scene, who, step.names, rule, play.source if step.own else None)
            if "unconscious" in step.names and scene[who].knocked_out:
                wake(scene, who, scene[who].hp, Rule.KNOCK_OUT_ONE_HP)
    elif own and feature_id(own.name) in (features := scene[play.me].features):
        scene.update(play.me, features=tuple(f for f in features if f != feature_id(own.name)))
        if not play.hanging:
            scene.report(EffectEnded(rule, play.me, own.name))
    elif own:
        same = own.name, own.source, own.rules.triggers
        end_effects(scene, play.me, lambda e: (e.name, e.source, e.rules.triggers) == same, rule)


@plays(d.Concentrate, dead_too=True)
def start_concentrating(play: Play, step: d.Concentrate, _: Targets) -> None:
    concentrate(play.scene, c.Concentrate(play.me, play.name, _lengthened(play, step.rounds)))
    play.caster = play.me


@plays(d.BreakConcentration)
def break_concentration(play: Play, _: d.BreakConcentration, targets: Targets) -> None:
    for who in targets:
        end_concentration(play.scene, who)


@plays(d.Remind, dead_too=True)
def remind(play: Play, step: d.Remind, targets: Targets) -> None:
    scene = play.scene
    if all(scene[who].dead and who != play.me for who in targets) and play.dropped:
        return
    scene.report(Noted(Rule.ATTACK_RIDER, play.me, LEFT_TO_THE_DM + step.text))
    target = targets[0] if len(targets) == 1 and targets[0] != play.me else None
    reminder, offers = Offer("reminder", play.me, play.name, target), scene.table.offers
    for place, earlier in enumerate(offers):
        if replace(earlier, text="") == reminder:  # An ability's sentences are read together.
            if step.text not in earlier.text:
                longer = replace(earlier, text=f"{earlier.text} {step.text}")
                scene.update_table(offers=(*offers[:place], longer, *offers[place + 1 :]))
            return
    scene.offer(replace(reminder, text=step.text))


@plays(d.Describe, dead_too=True)
def describe(play: Play, step: d.Describe, targets: Targets) -> None:
    note = Noted(Rule.ON_THE_MAP, play.me, step.text)
    living = any(not play.scene[who].dead or who == play.me for who in targets)
    if living and note not in play.scene.events[-200:]:
        play.scene.report(note)
