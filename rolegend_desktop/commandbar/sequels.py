"""A clause that only tells how the one before it came out: ogre attacks aria, she takes 9.

Done one after the other, the two would deal their damage twice.
"""

from msgspec.structs import replace

from rolegend_desktop.commandbar import repertoire
from rolegend_desktop.commandbar.deeds import blows
from rolegend_desktop.commandbar.repertoire import Shape
from rolegend_desktop.dice import ExtremeDice
from rolegend_desktop.keystone import resolve
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES


def as_one(table: Table, first: c.AnyCommand, then: c.AnyCommand) -> c.AnyCommand | None:
    """None if they are two things."""
    if restated := _restated(first, then):
        return restated
    if isinstance(first, c.UseAbility) and isinstance(then, c.UseAbility):
        routine = first.ability == "Multiattack" and not (first.to_hit or first.naturals)
        if routine and replace(then, targets=first.targets) == first:  # It has only one a turn.
            return replace(first, targets=first.targets + then.targets)
    if isinstance(first, c.Damage | c.UseAbility):
        if isinstance(then, c.UseAbility) and (answered := _answered(table, first, then)):
            return answered
        if isinstance(then, c.Correct) and then.target in first.targets:
            return first if (then.dead or then.hp == 0) and _fells(table, first, then) else None
    if isinstance(first, c.Damage) and isinstance(then, c.SavingThrow):
        who = table.creatures[then.targets[0]]
        shaken = who.concentrating and first.targets == then.targets == (who.id,)
        if shaken and then.ability == "con" and then.dc is None:
            kept = c.ConcentrationSave(who.id, then.totals.get(who.id))
            return c.Batch(f"Damage to {who.name}, and the save", (first, kept))
    shape = _shape(table, first) if isinstance(first, c.UseAbility) else None
    if not (shape and isinstance(first, c.UseAbility)):
        return None
    aimed = set(first.targets or first.actors)
    if isinstance(then, c.MakeCheck) and shape.has(d.Check, d.Escape):
        rolling = set(then.targets) <= {*aimed, *first.actors}
        return replace(first, totals=first.totals | then.totals) if rolling else None
    if not set(getattr(then, "targets", None) or [""]) <= aimed:
        return None
    match then:
        case c.Damage(name="", save=None) if shape.has(d.Damage) and not first.amounts:
            own = then.attacker in (None, *first.actors)
            return _for(table, first, shape, then.targets, then.parts) if own else None
        case c.Heal() if shape.has(d.Heal) and not first.amounts and not shape.takes_a_number:
            return _for(table, first, shape, then.targets, (Part(then.amount, then.roll),))
        case c.SavingThrow() if (save := shape.first_save) and then.ability in save.abilities:
            if then.dc not in (None, save.dc):
                raise Refused(f"{first.ability} is DC {save.dc}.")
            return replace(first, totals=first.totals | then.totals)
        case c.SetCondition(add=str(name)) if shape.imposes(name) and shape.first_save:
            hit = first.to_hit or ("hit",) * shape.is_one_attack
            return replace(
                first, to_hit=hit, saved=first.saved | dict.fromkeys(then.targets, False)
            )
    return None


def _restated(first: c.AnyCommand, then: c.AnyCommand) -> c.AnyCommand | None:
    """What can't be done twice running, said in two ways: makes camp and takes a long rest."""
    if isinstance(first, c.Rest) and isinstance(then, c.Rest) and first.length == then.length:
        return first if then.targets in (None, first.targets) else None
    if isinstance(first, c.Correct) and isinstance(then, c.Correct):
        felled = all(each.dead or each.hp == 0 for each in (first, then))
        if felled and first.target == then.target:
            return first if first.dead else then
    once = c.Remove, c.SetCondition, c.Concentrate, c.EndCombat, c.StartCombat, c.Stabilize
    return first if first == then and isinstance(first, once) else None


def with_its_extra(table: Table, first: c.AnyCommand, then: c.AnyCommand) -> c.UseAbility | None:
    """In `hits ogre for 9, then smites for 14` there is one blow."""
    if not (isinstance(first, c.UseAbility) and isinstance(then, c.UseAbility) and then.extras):
        return None
    if (first.actors, first.targets) != (then.actors, then.targets):
        return None
    extra = repertoire.shape_of(table, table.creatures[then.actors[0]], then.extras[0])
    if not (extra and extra.has(d.Damage)):
        return None if then.amounts else replace(first, extras=first.extras + then.extras)
    if bool(first.amounts) != bool(then.amounts) or first.amounts[1:]:
        raise Refused("Give the damage of both, as in for 9 + 14 radiant. Or apply the hit first.")
    kind = next((each for each in DAMAGE_TYPES if each == extra.damage_type), None)
    amounts = tuple(
        (*(own or ()), *(replace(part, type=part.type or kind) for part in more or ()))
        for own, more in zip(first.amounts, then.amounts, strict=False)
    )
    return replace(first, extras=first.extras + then.extras, level=then.level, amounts=amounts)


def _shape(table: Table, use: c.UseAbility) -> Shape | None:
    return repertoire.shape_of(table, table.creatures[use.actors[0]], use.ability)


def _for(
    table: Table, use: c.UseAbility, shape: Shape, who: c.Targets, parts: tuple[Part, ...]
) -> c.UseAbility:
    if set(who) != set(use.targets or use.actors) or len(use.actors) > 1:
        raise Refused(f"{use.ability} has one total. Give it with for, and say who saved.")
    if shape.has(d.Use) and (weapons := repertoire.weapons(table.creatures[use.actors[0]])):
        use = replace(use, ability=weapons[0].name) if use.ability == "Multiattack" else use
    called = use.to_hit or use.naturals or not shape.has(d.Attack)
    use = replace(use, only_called=shape.has(d.Repeat) and shape.has(d.Attack))
    return replace(use, amounts=(parts,), to_hit=use.to_hit if called else ("hit",))


def _answered(
    table: Table, first: c.Damage | c.UseAbility, then: c.UseAbility
) -> c.AnyCommand | None:
    """The target's Shield or Uncanny Dodge belongs inside the blow."""
    shape = _shape(table, then) if then.actors[0] in first.targets else None
    if not (shape and shape.ability.on and shape.ability.timing == "reaction"):
        return None
    if then.targets not in ((), then.actors) or then.amounts or then.level:
        return None
    who = then.actors[0]
    if isinstance(first, c.UseAbility):
        return replace(first, responses=first.responses | {who: then.ability})
    halves = shape.halves and first.targets == (who,)
    return blows.halved_by(then.ability, first) if halves else None


def _fells(table: Table, blow: c.AnyCommand, then: c.Correct) -> bool:
    """Whether even the lowest dice would do what is said to follow."""
    after = resolve(table, blow, ExtremeDice(False)).table.creatures[then.target]
    return after.dead or (not then.dead and not after.hp)
