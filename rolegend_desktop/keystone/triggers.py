"""What a moment sets off: the triggers of effects and traits, then responses and offers."""

from msgspec.structs import replace

from rolegend_desktop.dice import ExtremeDice, parse
from rolegend_desktop.keystone.costs import mark_this_turn, pay, shortfall, used_this_turn
from rolegend_desktop.keystone.endings import end_idle_spell, fall_due
from rolegend_desktop.keystone.play import Order, Play, aside
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.questions import Situation, holds, naming
from rolegend_desktop.keystone.repertoire import find_ability
from rolegend_desktop.keystone.scene import Occasion, Scene
from rolegend_desktop.keystone.using import go_deeper, refusal, start, tags_of
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.effects import Effect, EffectDue
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.offers import Offer, Response
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId, feature_id

_BY_THE_CLOCK = frozenset({
    "turn_starts", "turn_ends", "source_turn_starts", "source_turn_ends", "wounded_turn_ends",
    "fight_starts", "short_rest", "long_rest", "each_day", "expires",
})  # fmt: skip
# At these a response is offered only if it could turn the verdict.
_VERDICTS = frozenset({
    "about_to_be_hit", "about_to_miss", "about_to_fail_save", "about_to_fail_check",
    "about_to_drop", "about_to_pass_check",
})  # fmt: skip
_FOR_A_FRIEND = {
    "about_to_cast": False, "about_to_pass_check": False, "about_to_fail_save": True,
    "about_to_fail_check": True, "about_to_miss": True, "about_to_drop": True,
}  # fmt: skip
_DUE_RULES: dict[type, Rule] = {d.Save: Rule.SAVE_ENDS, d.Damage: Rule.ONGOING_DAMAGE}


def react(scene: Scene, occasion: Occasion) -> None:
    hanging = occasion.hanging
    if hanging:
        hanging.subject, hanging.takes_riders = occasion.who, occasion.moment == "hits"
    verdict = hanging and hanging.verdict(scene)

    def open_still() -> bool:
        turned = hanging is not None and hanging.verdict(scene) != verdict
        return occasion.who in scene.creatures and not turned

    for effect, trigger in _triggers(scene, occasion):
        if open_still() and _fires(scene, occasion, effect, trigger):
            _set_off(scene, occasion, effect, trigger)
    if occasion.only or occasion.source or occasion.who not in scene.creatures:
        return
    for owner, ability in _responders(scene, occasion):
        if open_still() and owner in scene.creatures:
            _respond(scene, occasion, owner, ability)


def _triggers(scene: Scene, occasion: Occasion) -> list[tuple[Effect, d.Trigger]]:
    creature, only = scene.creatures.get(occasion.who), occasion.only
    if creature is None:
        return []
    if only:
        return [(only, t) for t in only.rules.triggers if t.on == occasion.moment]
    found = profile(creature).triggers.get(occasion.moment, [])
    if occasion.source:
        found = [(effect, t) for effect, t in found if effect.source == occasion.source]
    if len(found) < 2:
        return found
    # The same effect twice counts once, though each source's own must still be able to end.
    apart = occasion.moment != "hits"
    return list({(e.name, apart and e.source, t): (e, t) for e, t in found}.values())


def _fires(scene: Scene, occasion: Occasion, effect: Effect, trigger: d.Trigger) -> bool:
    me = scene[occasion.who]
    if me.dead and occasion.moment in _BY_THE_CLOCK:
        return False
    if occasion.moment != "ends" and not any(e.name == effect.name for e in profile(me).effects):
        return False
    if trigger.once == "turn" and used_this_turn(scene, me.id, effect.name):
        return False
    if trigger.once == "long_rest" and feature_id(effect.name) in me.spent:
        return False
    if trigger.costs and shortfall(scene, me, d.Ability(effect.name, costs=trigger.costs)):
        return False
    other = scene.creatures.get(occasion.other or "", me)
    now = Situation(scene, me, other, occasion.tags, effect.source, occasion.wounds)
    return holds(trigger.when, now)


def _needs_dice(step: d.Step) -> bool:
    match step:
        case d.Damage():
            return any(part.roll and parse(part.roll).has_dice for part in step.parts)
        case d.Heal(amount=str(amount)) | d.Drain(amount=str(amount)):
            return parse(amount).has_dice
    return isinstance(step, d.Attack | d.Save | d.Check | d.Chance)


def _set_off(scene: Scene, occasion: Occasion, effect: Effect, trigger: d.Trigger) -> None:
    who = occasion.who
    if trigger.once == "turn":
        mark_this_turn(scene, who, effect.name)
    elif trigger.once:
        scene.update(who, spent=(*scene[who].spent, feature_id(effect.name)))
    if trigger.costs:
        pay(scene, who, d.Ability(effect.name, costs=trigger.costs), None)
    timed = occasion.moment in _BY_THE_CLOCK
    if timed and (trigger.asks or any(map(_needs_dice, d.walk(trigger.steps)))):
        due = EffectDue(effect.name, trigger.steps, effect.source)
        fall_due(
            scene, who, due, effect.rules.rule or _DUE_RULES.get(type(due.first), Rule.TRIGGER)
        )
        return
    play = effect_play(scene, who, effect, aside(scene, who))
    play.tags |= occasion.tags - {"magical", "spell"} if occasion.other else set()
    play.hanging, play.recent = occasion.hanging, occasion.wounds
    other = occasion.other if occasion.other in scene.creatures else None
    if other and other != who:
        play.actor = who
    if occasion.hanging and occasion.hanging.takes_riders:
        occasion.hanging.riders.append((play, trigger.steps))
    else:
        run_effect(play, trigger.steps, other or who)


def effect_play(scene: Scene, who: CreatureId, effect: Effect, order: Order) -> Play:
    play = Play(scene, who, effect.title, frozenset((effect.name.lower(), *effect.tags)), order)
    play.effect, play.caster, play.rule = effect, effect.caster, effect.rules.rule
    play.source = effect.source if effect.source in scene.creatures else who
    own_trait = effect not in scene[who].effects and not effect.origin and effect.source is None
    play.actor = effect.source if effect.source in scene.creatures else who if own_trait else None
    return play


def run_effect(play: Play, steps: d.Steps, target: CreatureId) -> None:
    scene, effect = play.scene, play.effect
    go_deeper(scene, play.name)
    play.run(steps, (target,))
    scene.depth -= 1
    if effect:
        end_idle_spell(scene, effect)


def _responders(scene: Scene, occasion: Occasion) -> list[tuple[CreatureId, d.Ability]]:
    who, moment = occasion.who, occasion.moment
    own, others = profile(scene[who]).offers.get(moment), scene.bystanders.watching.get(moment)
    if not (own or others or scene.responses):
        return []
    found = [(who, ability) for ability in own or ()]
    found += [each for each in others or () if each[0] != who]
    # One that was asked for by name needn't be on the sheet: a caster can cast any spell.
    asked = []
    for response in scene.responses:
        owner = scene.creatures.get(response.creature)
        ability = owner and find_ability(scene, owner, response.ability, response.level is not None)
        excluded = "others" if response.creature == who else "self"
        timely = ability and (moment == ability.on or moment in ability.also_on)
        if ability and timely and ability.watches != excluded:
            asked.append((response.creature, ability))
    by_slot = {(owner_id, each.name) for owner_id, each in found if not each.costs}
    firsts: dict[tuple[CreatureId, str], tuple[CreatureId, d.Ability]] = {}
    for owner_id, ability in (*asked, *found):
        # A free casting that is spent gives way to the same spell by a slot.
        if (
            ability.costs
            and (owner_id, ability.name) in by_slot
            and shortfall(scene, scene[owner_id], ability)
        ):
            continue
        firsts.setdefault((owner_id, ability.name), (owner_id, ability))
    return list(firsts.values())


def _respond(scene: Scene, occasion: Occasion, owner: CreatureId, ability: d.Ability) -> None:
    other = occasion.other if owner == occasion.who else occasion.who
    target = other if other is not None and other in scene.creatures else owner
    words = {occasion.moment, *["own"] * (owner == occasion.who)}
    for rider, _ in occasion.hanging.riders if occasion.hanging else ():
        words |= rider.tags
    occasion = replace(occasion, tags=occasion.tags | words)
    now = Situation(scene, scene[owner], scene[target], occasion.tags, None, occasion.wounds)
    if not holds(ability.when, now):
        return
    key = ability_key(ability.name)
    # Shield, cast by Protective Magic, answers to either name.
    keys = {key, *(ability_key(cost.counter) for cost in ability.costs)}
    asked = (r for r in scene.responses if r.creature == owner and ability_key(r.ability) in keys)
    response = next(asked, None)
    if not (response and response.forced):
        level = response.level if response else None
        why = refusal(scene, owner, ability, (target,), Order(), level)
        if why and not (ability.area and why.rule is Rule.NEEDS and not ability.requires):
            return
    chances = scene.chances.get((owner, key), 0)
    scene.chances[owner, key] = chances + 1
    if response and response.skip <= chances:
        scene.responses.remove(response)
        _take(scene, occasion, response, ability, target)
    elif not response:
        _offer(scene, occasion, Response(owner, ability.name, chances), ability, target)


def _take(
    scene: Scene, occasion: Occasion, response: Response, ability: d.Ability, target: CreatureId
) -> None:
    started = start(scene, response.creature, ability, aside(scene, response.creature))
    play = started.play
    play.hanging, play.recent, play.level = occasion.hanging, occasion.wounds, response.level
    play.tags |= occasion.tags - {"magical", "spell"} if occasion.hanging else set()
    play.tags |= {"late"} if response.late else set()
    started.run_on((target,))


def _offer(
    scene: Scene, occasion: Occasion, response: Response, ability: d.Ability, target: CreatureId
) -> None:
    owner = response.creature
    aimed = None if target == owner else target
    if occasion.hanging and not _would_want_to(scene, occasion, owner):
        return
    if occasion.hanging is None:
        timed = occasion.moment in _BY_THE_CLOCK or occasion.moment == "dies"
        if timed and aimed and _is_pointless(scene, owner, ability, aimed):
            return
        on_itself = all(isinstance(step, d.On) and step.who == "self" for step in ability.steps)
        reacts = ability.timing == "reaction" or not timed or on_itself or "self" in ability.tags
        aimed = None if ability.area and owner == occasion.who else aimed
        scene.offer(Offer("reaction" if reacts else "area", owner, ability.name, aimed))
    elif scene.takes:
        certain = occasion.moment not in _VERDICTS
        if scene.takes(ability) and (
            certain or _could_turn(scene, occasion, response, ability, target)
        ):
            _take(scene, occasion, response, ability, target)
    elif not any((o.creature, o.ability) == (owner, ability.name) for o in scene.table.offers) and (
        occasion.moment not in _VERDICTS or _could_turn(scene, occasion, response, ability, target)
    ):
        scene.offer(Offer("response", owner, ability.name, aimed, response.skip))


def _is_pointless(scene: Scene, owner: CreatureId, ability: d.Ability, whose: CreatureId) -> bool:
    """At another's turn: a gaze that would be spent on a friend, or an aura that it is proof to."""
    me, other = scene[owner], scene[whose]
    if ability.timing == "reaction" and me.in_party == other.in_party:
        return any(isinstance(step, d.Save | d.Attack) for step in ability.steps)
    wary = "immune_to" in profile(other).modifiers
    return wary and bool(naming(scene, other, "immune_to", ability.name, me, tags_of(ability)))


def _would_want_to(scene: Scene, occasion: Occasion, owner: CreatureId) -> bool:
    """Nobody is asked to spoil a friend's moment or mend a foe's, though they may by name."""
    friends = scene[owner].in_party == scene[occasion.who].in_party
    if owner == occasion.who or occasion.moment not in _FOR_A_FRIEND:
        return True
    return friends == _FOR_A_FRIEND[occasion.moment]


def _ignore(scene: Scene, occasion: Occasion) -> None:
    """Nothing answers what is only being tried."""


def _could_turn(
    scene: Scene, occasion: Occasion, response: Response, ability: d.Ability, target: CreatureId
) -> bool:
    hanging = occasion.hanging
    assert hanging is not None
    verdict = hanging.verdict(scene)
    for high in (True, False):
        trial, tried = scene.trial(ExtremeDice(high)), replace(hanging, waiting=[])
        trial.react = _ignore
        try:
            _take(trial, replace(occasion, hanging=tried), response, ability, target)
        except Refused:
            return False
        if tried.verdict(trial) != verdict:
            return True
        if not any(parse(roll.notation).has_dice for _, roll in trial.thrown):
            break
    return False
