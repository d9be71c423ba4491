"""Attack rolls, and the weapon masteries that follow from them."""

from collections.abc import Iterable

from msgspec.structs import replace

from rolegend_desktop.keystone.d20 import plan_test, roll_test
from rolegend_desktop.keystone.damage import check_knock_out, deal_damage, is_near
from rolegend_desktop.keystone.scene import Scene, in_range, signed_in_range
from rolegend_desktop.keystone.sheets import check_parts
from rolegend_desktop.keystone.standing import conditions_among
from rolegend_desktop.model.abilities import Attack, Extra, Part
from rolegend_desktop.model.commands import Damage, MakeAttack
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.events import AttackRolled, MasteryOffered, Noted
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId


def _plus(part: Part, term: str) -> Part:
    own = part.roll or str(part.amount)
    return replace(part, amount=None, roll=own + ("" if term.startswith("-") else "+") + term)


def attack_command(
    attacker: CreatureId, attack: Attack, target: CreatureId, extras: Iterable[Extra] = ()
) -> MakeAttack:
    """One of a creature's attacks, with the chosen extras worked into its damage."""
    parts = list(attack.parts)
    tags = parts[0].tags if parts else ()
    for extra in sorted(extras, key=lambda extra: not extra.replaces_first):
        added = [replace(part, tags=part.tags or tags) for part in extra.parts]
        if extra.replaces_first:
            parts[:1] = added
            continue
        for part in added:
            # Extra dice of the weapon's type belong to the weapon's part.
            if parts and part.type in (None, parts[0].type):
                parts[0] = _plus(parts[0], part.roll or str(part.amount))
            else:
                parts.append(part)
    return MakeAttack(
        attacker,
        target,
        attack.bonus,
        tuple(parts),
        attack.reach,
        critical_on=attack.critical_on,
        name=attack.name,
        mastery=attack.mastery,
        ability_modifier=attack.ability_modifier,
        rider=attack.rider,
    )


def cleave_command(attacker: CreatureId, attack: Attack, target: CreatureId) -> MakeAttack:
    """The second swing: the ability modifier counts only if it is negative."""
    first, *others = attack.parts
    if attack.ability_modifier > 0:
        first = _plus(first, f"-{attack.ability_modifier}")
    swing = replace(attack, name=f"{attack.name} (Cleave)", parts=(first, *others), mastery=None)
    return attack_command(attacker, swing, target)


def _edges(attacker: Creature, target: Creature, command: MakeAttack) -> tuple[list[str], ...]:
    """The reasons for Advantage, and those for Disadvantage."""

    def of_target(*names: str) -> list[str]:
        return [f"target {name}" for name in conditions_among(target, *names)]

    near = is_near(command.attack, command.within_5_ft)
    unseen = conditions_among(attacker, "invisible")
    advantage = unseen + of_target(
        "blinded", "paralyzed", "petrified", "restrained", "stunned", "unconscious"
    )
    disadvantage = conditions_among(
        attacker, "blinded", "frightened", "poisoned", "prone", "restrained"
    ) + of_target("invisible")
    (advantage if near else disadvantage).extend(of_target("prone"))
    threatened = not (unseen or target.incapacitated or "blinded" in target.conditions)
    if command.attack == "ranged" and near and threatened:
        disadvantage.append("ranged within 5 ft")
    if command.advantage:
        advantage.append("given")
    if command.disadvantage:
        disadvantage.append("given")
    return advantage, disadvantage


def make_attack(scene: Scene, command: MakeAttack) -> None:
    attacker, target = scene.able(command.attacker, "attack"), scene.alive(command.target)
    check_knock_out(command.knock_out, command.attack)
    check_parts(command.parts)
    bonus = signed_in_range(command.bonus, "An attack bonus")
    plan = plan_test(attacker, scene.options, "attack", bonus, *_edges(attacker, target, command))
    test = roll_test(scene, plan, command.natural)
    natural = test.natural or 0
    ac = target.armour_class + signed_in_range(command.ac_bonus, "A bonus to AC")
    critical = natural >= in_range(command.critical_on, "The lowest critical roll", 2, 20)
    hit = critical or (natural != 1 and test.total >= ac)
    if natural in (1, 20):
        rule = Rule.ATTACK_NATURAL
    else:
        rule = Rule.CRITICAL_RANGE if critical else Rule.ATTACK_HIT
    scene.report(
        AttackRolled(
            rule, attacker.id, target.id, command.name, command.attack, test, ac, hit, critical
        )
    )
    damage = Damage(
        (target.id,),
        command.parts,
        critical,
        command.attack,
        command.within_5_ft,
        command.knock_out,
        attacker=attacker.id,
        name=command.name,
    )
    if hit and command.parts:
        deal_damage(scene, damage)
    if hit and command.rider and not scene[target.id].dead:
        scene.report(
            Noted(Rule.ATTACK_RIDER, attacker.id, f"also, for you to apply: {command.rider}")
        )
    if command.mastery == "graze":
        if not hit and command.parts and command.ability_modifier > 0:
            part = replace(command.parts[0], amount=command.ability_modifier, roll=None)
            # A miss is never critical, however near the target lies.
            deal_damage(scene, replace(damage, parts=(part,), within_5_ft=False), Rule.GRAZE)
    elif hit and command.mastery:
        rule = Rule.CLEAVE if command.mastery == "cleave" else Rule.MASTERY_REMINDER
        scene.report(MasteryOffered(rule, attacker.id, command.mastery, target.id))
