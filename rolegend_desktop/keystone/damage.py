"""Damage that the DM deals outright: the roll that all targets share, and their saves."""

from msgspec.structs import replace

from rolegend_desktop.keystone.effects import set_condition
from rolegend_desktop.keystone.harm import (
    Blow,
    check_knock_out,
    critical_rule,
    is_near,
    made_critical,
    relief_for,
    roll_part,
    take,
)
from rolegend_desktop.keystone.pools import Dealt, meets
from rolegend_desktop.keystone.questions import Tags
from rolegend_desktop.keystone.saves import make_save
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.keystone.standing import defences
from rolegend_desktop.model.abilities import Part, Save
from rolegend_desktop.model.commands import Damage
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import DamageRolled
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId


def deal_damage(scene: Scene, command: Damage) -> None:
    _check(scene, command)
    targets, save, tags = scene.living(command.targets), command.save, _tags(command)
    critical = command.critical or bool(
        command.attack and made_critical(scene, targets[0], command.attacker, tags)
    )
    parts = _typed(scene, command, targets)
    rolls = tuple(
        roll_part(scene, part, ("damage", str(place)), scene.options.critical if critical else None)
        for place, part in enumerate(parts)
    )
    total = sum(roll.total for roll in rolls)
    half = bool(save and save.on_success == "half")
    on_save = (total // 2 if half else 0) if save else None
    rule = critical_rule(scene) if critical else Rule.DAMAGE_ROLL
    scene.report(
        DamageRolled(rule, command.attacker, rolls, total, command.name, critical, on_save)
    )
    saves = {who: _saves(scene, command, save, who, tags) for who in targets if save}
    reliefs = {who: relief_for(scene, who, save.ability, half, saves[who]) for who in saves if save}
    blow = Blow(command.attacker, command.name, tags, critical, command.attack, command.knock_out)
    for who in targets:
        if who in scene.creatures and not scene[who].dead:
            pairs = zip(rolls, parts, strict=True)
            take(
                scene,
                who,
                [Dealt(r.total, p.type, p.tags, reliefs.get(who)) for r, p in pairs],
                blow,
            )
    if scene.table.combat and not command.attacker:
        scene.fire("seems_to_hit", scene.table.combat.turn, targets[0])
    failed = tuple(who for who, saved in saves.items() if not (saved or scene[who].dead))
    if failed and command.on_failure:
        set_condition(scene, replace(command.on_failure, targets=failed))


def _check(scene: Scene, command: Damage) -> None:
    if not command.parts:
        raise Refused("Say how much damage.")
    if command.attack and len(set(command.targets)) > 1:
        raise Refused("An attack hits one target at a time.", Rule.ATTACK_HIT)
    if command.saved and not command.save:
        raise Refused("Nobody can save against damage that allows no saving throw.")
    check_knock_out(command.knock_out, command.attack)
    if command.attacker:
        scene.chosen([command.attacker])


def _tags(command: Damage) -> Tags:
    words: set[str] = {tag for part in command.parts for tag in part.tags}
    if command.attack:
        words |= {"attack", "hit", command.attack}
        if is_near(command.attack, command.within_5_ft):
            words.add("near")
    return frozenset(words)


def _typed(scene: Scene, command: Damage, targets: list[CreatureId]) -> tuple[Part, ...]:
    """Where the type matters and isn't given, a named attacker's weapons say what it is."""
    parts = command.parts
    if not command.attacker or any(part.type for part in parts):
        return parts
    attacker = scene[command.attacker]
    lines = [line for line in attacker.attacks if line.parts]
    lines = [line for line in lines if line.name.casefold() == command.name.casefold()] or lines
    kinds = [replace(line.parts[0], amount=None, roll=None) for line in lines]

    def fate(kind: Part) -> list[tuple[bool, ...]]:
        dealt = Dealt(0, kind.type, kind.tags + parts[0].tags)
        return [meets(defences(scene[who], scene.options), dealt)[1:4] for who in targets]

    fates = [fate(kind) for kind in kinds]
    if all(each == fate(Part()) for each in fates):
        return parts
    if any(each != fates[0] for each in fates):
        types = " or ".join(dict.fromkeys(kind.type or "untyped" for kind in kinds))
        raise Refused(f"The type matters here. Is {attacker.name}’s damage {types}?")
    return tuple(replace(p, type=kinds[0].type, tags=p.tags or kinds[0].tags) for p in parts)


def _saves(scene: Scene, command: Damage, save: Save, who: CreatureId, tags: Tags) -> bool:
    return make_save(
        scene,
        who,
        "damage",
        save.ability,
        save.dc,
        total=command.totals.get(who),
        declared=None if command.saved is None or who in command.rolling else who in command.saved,
        legendary=who in command.legendary,
        tags=tags,
        against=command.attacker,
        name=command.name,
    ).success
