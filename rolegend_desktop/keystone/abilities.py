"""The commands that use an ability: by its name, or as an attack that is spelt out."""

from msgspec.structs import replace

from rolegend_desktop.content import spellbook
from rolegend_desktop.content.attack_lines import UNARMED_OPTIONS, graze, line_ability, with_extras
from rolegend_desktop.keystone.costs import shortfall
from rolegend_desktop.keystone.offers import play_past
from rolegend_desktop.keystone.play import Aim, Order, Play, Targets, aside
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.questions import NO_TAGS
from rolegend_desktop.keystone.repertoire import find_ability
from rolegend_desktop.keystone.scene import Scene, in_range, signed_in_range
from rolegend_desktop.keystone.sheets import check_parts
from rolegend_desktop.keystone.using import refusal, start
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.commands import MakeAttack, UseAbility
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import AttackRolled, MasteryOffered, Noted
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.offers import Response
from rolegend_desktop.model.predicates import FACTS
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId, Mastery

_CLEAVE = "cleave"
_OTHER_MASTERIES: tuple[Mastery, ...] = ("push", "sap", "slow")


def use_ability(scene: Scene, command: UseAbility) -> None:
    actors = command.actors if len(command.actors) == 1 else scene.chosen(command.actors)
    for who in (*command.targets, *command.responses) if command.responses else command.targets:
        if who not in scene.creatures:
            scene.chosen([who])
    for parts in command.amounts:
        check_parts(parts or ())
    scene.given = command.given
    if command.responses:
        scene.responses += [Response(who, name) for who, name in command.responses.items()]
    order = Order(command, scene)
    if len(actors) == 1:
        _use(scene, actors[0], order, command.targets or actors)
        return
    aim, refused, acted = Aim(scene, command.targets), None, False
    for who in actors:
        try:
            ability = _ability(scene, scene.alive(who), command)
        except Refused as error:
            refused = refused or error
            continue
        targets = command.targets or (who,)
        if command.targets and not ability.area:
            targets = (target,) if (target := aim.next()) else ()
        why = refusal(scene, who, ability, targets, order) if targets else None
        if why and not command.overrule:
            refused = refused or why
            scene.report(Noted(why.rule or Rule.COSTS, None, str(why).rstrip(".")))
        elif targets:
            _use(scene, who, order, targets)
            acted = True
    if not acted:
        scene.living(command.targets or actors)
        raise refused or Refused("Nobody could act.")


def _ability(scene: Scene, actor: Creature, command: UseAbility) -> d.Ability:
    name = command.ability
    if command.again:
        granted = (a for a in profile(actor).granted if ability_key(a.name) == ability_key(name))
        if running := next(granted, None):
            return running
        raise Refused(f"{actor.name} has no {name} running to repeat.", Rule.NEEDS)
    by_slot = command.level is not None and not command.extras
    ability = find_ability(scene, actor, name, by_slot)
    if ability is None and len(members := _members(actor, name)) == 1:
        ability = find_ability(scene, actor, members[0], by_slot)
    if ability is None and (command.to_hit or command.amounts):
        from rolegend_desktop.content.common_actions import by_totals_alone

        ability = by_totals_alone(actor, command, scene.options.edition)
    if ability is None:
        raise _lacks(actor, name)
    if not ability.steps and ability.always:
        raise Refused(f"{ability.name} works by itself, so there is nothing to use.")
    return _with_routine(scene, actor, ability, command.routine) if command.routine else ability


def _with_routine(
    scene: Scene, actor: Creature, ability: d.Ability, routine: tuple[str, ...]
) -> d.Ability:
    # One name alone is the weapon for all of a hero's attacks, and other features take no routine.
    free_hand = ability.name == "Attack" and routine[1:]
    uses = any(isinstance(step, d.Use) for step in d.walk(ability.steps))
    if not (uses and (free_hand or (actor.block and ability in actor.abilities))):
        return ability
    for part in routine:
        if find_ability(scene, actor, part) is None:
            raise Refused(f"{actor.name} has no ability named {part}.")
    return replace(ability, steps=tuple(map(d.Use, routine)))


def _use(scene: Scene, who: CreatureId, order: Order, targets: Targets) -> None:
    command = order.command
    if command.choice or command.extras:
        order.command = command = _with_members(scene, who, order)
    actor = scene[who]
    ability, extras = _ability(scene, actor, command), command.extras
    if command.extras or command.choice or (command.given and profile(actor).innate.has_extras):
        ability, extras = _with_sheet_extras(actor, ability, command)
    if command.ability != ability.name:
        order.command = command = replace(command, ability=ability.name)
    if actor.dead and ability.on != "dies":
        scene.alive(who)
    if scene[targets[0]].dead and not _reaches_the_dead(scene, ability):
        scene.living(targets)
    level = None if extras else command.level
    if why := refusal(scene, who, ability, targets, order, level):
        _overrule(scene, who, command, why)
    if scene.table.offers:
        play_past(scene, who, ability)
    cleave = _cleave(actor, ability, targets, extras) if extras or len(targets) == 2 else None
    if cleave:
        extras = tuple(name for name in extras if ability_key(name) != _CLEAVE)
    for name in extras:
        _add_extra(scene, who, name, order)
    started = start(scene, who, ability, order)
    started.play.level = level
    if cleave:
        first = len(scene.events)
        started.run_on(targets[:1])
        hit = any(type(e) is AttackRolled and e.hit for e in scene.events[first:])
        if hit and not refusal(scene, who, cleave, targets[1:], order):
            start(scene, who, cleave, order).run_on(targets[1:])
    else:
        started.run_on(targets)
    if who in scene.creatures and "finishes" in profile(scene[who]).moments:
        scene.fire("finishes", who, None, started.play.tags)
    if extras:
        _drop_unused(scene, who, extras)


def _cleave(
    actor: Creature, ability: d.Ability, targets: Targets, extras: tuple[str, ...]
) -> d.Ability | None:
    """A second target is for Cleave if that is asked for, or if there is no second attack."""
    asked = _CLEAVE in map(ability_key, extras)
    name = f"{ability.name} ({_CLEAVE})".casefold()
    cleave = profile(actor).abilities.get(name)
    if cleave and len(set(targets)) == len(targets) == 2:
        return cleave if asked or actor.attacks_per_action == 1 else None
    if asked:
        raise Refused("Cleave needs a weapon with that mastery, and two targets.", Rule.NEEDS)
    return None


def _drop_unused(scene: Scene, who: CreatureId, extras: tuple[str, ...]) -> None:
    unused = [r for r in scene.responses if r.creature == who and r.ability in extras]
    scene.responses = [r for r in scene.responses if r not in unused]
    if unused and any(type(e) is AttackRolled and e.hit for e in scene.events):
        names = " or ".join(dict.fromkeys(response.ability for response in unused))
        scene.report(Noted(Rule.COSTS, who, f"has no occasion for {names}, which isn’t spent"))


def _with_members(scene: Scene, who: CreatureId, order: Order) -> UseAbility:
    command = order.command
    scene.choices[who] = tuple(each for each in command.choice if not each.isdecimal())
    name, *names = (_member(scene[who], n, order) for n in (command.ability, *command.extras))
    return replace(command, ability=name, extras=tuple(names))


def _members(actor: Creature, name: str) -> list[str]:
    """Channel Divinity stands for the abilities that are tagged with its name."""
    key = ability_key(name)
    if not actor.derived or key in profile(actor).abilities:
        return []
    return [ability.name for ability in actor.abilities if key in ability.tags]


def _member(actor: Creature, name: str, order: Order) -> str:
    family, _, own = name.replace(" (", ": ").rstrip(")").partition(": ")
    members = UNARMED_OPTIONS.get(ability_key(family)) or _members(actor, family)
    for wish in filter(None, map(ability_key, (own, *order.command.choice))):
        for member in members:
            if wish not in order.chosen and ability_key(member).startswith(wish):
                order.chosen.add(wish)
                return member
    return members[0] if len(members) == 1 else name


def _lacks(actor: Creature, name: str) -> Refused:
    if members := _members(actor, name):
        return Refused(f"{name} needs a choice. Choose from: {', '.join(members)}.")
    return Refused(f"{actor.name} has no ability named {name}.")


def _overrule(scene: Scene, who: CreatureId, command: UseAbility, why: Refused | None) -> None:
    if why and not (command.overrule and why.rule is not Rule.DEAD):
        raise why
    if why:
        scene.report(Noted(Rule.OVERRULED, None, f"Overruled: {str(why).rstrip('.')}"))


def _reaches_the_dead(scene: Scene, ability: d.Ability) -> bool:
    steps = list(d.walk(ability.steps))
    for step in list(steps):
        if isinstance(step, d.Cast):
            found = spellbook.spell(step.spell, scene.options.edition, step.casting)
            steps += d.walk(found.steps) if found else ()
    harmful = any(isinstance(step, d.Attack | d.Save | d.Damage | d.Heal | d.Use) for step in steps)
    return any(isinstance(step, d.Revive) for step in steps) or not harmful


def _with_sheet_extras(
    actor: Creature, ability: d.Ability, command: UseAbility
) -> tuple[d.Ability, tuple[str, ...]]:
    """Extras that the attack's own line lists are worked into it; the others are given back."""
    wanted = {ability_key(name): name for name in command.extras}
    line = next((each for each in actor.attacks if each.name == ability.name), None)
    said = {*wanted, *(ability_key(FACTS.get(fact, fact)) for fact in command.given)}
    own = [extra for extra in line.extras if ability_key(extra.when) in said] if line else []
    wishes = [each.lower() for each in command.choice]
    other = next((each for each in _OTHER_MASTERIES if each in wishes), None)
    if not (line and line.mastery and "other_masteries" in profile(actor).modifiers):
        other = None
    if line and (own or other):
        read = next((each for each in actor.abilities if each.name == line.name), None)
        tags = (*line.tags, *(f"with {ability_key(extra.when)}" for extra in own))
        parts = with_extras(line.parts, own)
        line = replace(line, parts=parts, tags=tags, mastery=other or line.mastery)
        ability = line_ability(line, read, actor.proficiency)
    taken = {ability_key(extra.when) for extra in own}
    return ability, tuple(name for key, name in wanted.items() if key not in taken)


def _add_extra(scene: Scene, who: CreatureId, name: str, order: Order) -> None:
    """One that waits for a moment, such as a hit, is paid for only if that comes."""
    command, actor = order.command, scene[who]
    extra = find_ability(scene, actor, name, command.level is not None)
    if extra is None:
        raise _lacks(actor, name)
    reason = shortfall(scene, actor, extra, order.number, command.level)
    _overrule(scene, who, command, Refused(reason, Rule.COSTS) if reason else None)
    if extra.on and extra.on != "turn_starts":  # That moment is past, so it is taken now.
        scene.responses.append(Response(who, name, level=command.level, forced=command.overrule))
    elif extra.steps:
        start(scene, who, extra, aside(scene, who)).run_on((who,))


def make_attack(scene: Scene, command: MakeAttack) -> None:
    """It names no sheet, so a mastery that needs a DC or a choice is only mentioned."""
    attacker, target = scene.able(command.attacker, "attack"), scene.alive(command.target)
    check_parts(command.parts)
    hit: d.Steps = (d.Damage(command.parts),) if command.parts else ()
    step = d.Attack(
        signed_in_range(command.bonus, "An attack bonus"),
        (*hit, d.Remind(command.rider)) if command.rider else hit,
        graze(command.parts, command.ability_modifier) if command.mastery == "graze" else (),
        command.attack,
        critical_on=in_range(command.critical_on, "The lowest critical roll", 2, 20),
    )
    order = UseAbility(
        (attacker.id,),
        command.name,
        within_5_ft=command.within_5_ft,
        advantage=command.advantage,
        disadvantage=command.disadvantage,
        knock_out=command.knock_out,
        ac_bonus=command.ac_bonus,
        naturals=(command.natural,),
    )
    first = len(scene.events)
    Play(scene, attacker.id, command.name, NO_TAGS, Order(order)).run((step,), (target.id,))
    if command.mastery and command.mastery != "graze":
        rolled = next((e for e in scene.events[first:] if isinstance(e, AttackRolled)), None)
        if rolled and rolled.hit:
            rule = Rule.CLEAVE if command.mastery == "cleave" else Rule.MASTERY_REMINDER
            scene.report(MasteryOffered(rule, attacker.id, command.mastery, target.id))
