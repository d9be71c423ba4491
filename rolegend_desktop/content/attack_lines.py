"""A sheet's line for an attack, with its mastery and its extras, as an ability."""

from collections.abc import Iterable

from msgspec.structs import replace

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Attack, Extra, Part
from rolegend_desktop.model.rules import Rule

# For a creature with no sheet: the player's totals stand in for its figures.
CALLED_ATTACK = d.Ability(
    "Weapon", steps=(d.Attack(0, (d.Damage((Part(0),)),), either_reach=True),)
)
UNARMED = "Unarmed Strike"
UNARMED_OPTIONS = {UNARMED.lower(): ["Grapple", "Shove"]}  # Either may be chosen in its place.

_BY_SOURCE = (p.Is("source"),)
_SAP = d.Apply(
    "Sap",
    d.EffectRules(modifiers=(m.Disadvantage(("attack",)),), ends_on=("attacks",)),
    until="source_starts",
)
_SLOW = d.Apply("Slowed", d.EffectRules(note="Speed is 10 ft less"), until="source_starts")
_VEX = d.Apply(
    "Vex",
    d.EffectRules(
        modifiers=(m.Advantage(("attacked",), when=_BY_SOURCE),),
        triggers=(d.Trigger("attacked", (d.End(),), _BY_SOURCE),),
    ),
    until="source_ends",
)


def plus(part: Part, term: str) -> Part:
    own = part.roll or str(part.amount)
    return replace(part, amount=None, roll=own + ("" if term.startswith("-") else "+") + term)


def with_extras(parts: tuple[Part, ...], extras: Iterable[Extra]) -> tuple[Part, ...]:
    found = list(parts)
    tags = parts[0].tags if parts else ()
    for extra in sorted(extras, key=lambda extra: not extra.replaces_first):
        added = [replace(part, tags=part.tags or tags) for part in extra.parts]
        if extra.replaces_first:
            found[:1] = added
            continue
        for part in added:
            # Extra dice of the weapon's type belong to the weapon's part.
            if found and part.type in (None, found[0].type):
                found[0] = plus(found[0], part.roll or str(part.amount))
            else:
                found.append(part)
    return tuple(found)


def graze(parts: tuple[Part, ...], modifier: int) -> d.Steps:
    if not parts or modifier < 1:
        return ()
    return (d.Damage((replace(parts[0], amount=modifier, roll=None),), rule=Rule.GRAZE),)


def _mastery(line: Attack, proficiency: int | None) -> d.Steps:
    match line.mastery:
        case "push":
            return (d.If((p.OfSize("large"),), (d.Describe("may push it 10 ft"),)),)
        case "sap":
            return (_SAP,)
        case "slow" | "vex":
            return (d.If((p.Took(),), (_SLOW if line.mastery == "slow" else _VEX,)),)
        case "topple":
            bonus = line.bonus if proficiency is None else line.ability_modifier + proficiency
            return (d.Save(("con",), 8 + bonus, fail=(d.Apply("prone"),)),)
    return ()


def _is_usual(step: d.Step) -> bool:
    """Whether it is damage that every hit deals, though its figure may vary."""
    if isinstance(step, d.If):
        return any(map(_is_usual, step.then)) and any(map(_is_usual, step.otherwise))
    if isinstance(step, d.Choose):
        return bool(step.options) and any(map(_is_usual, step.options[0][1]))
    return isinstance(step, d.Damage)


def usual_parts(hit: d.Steps) -> tuple[Part, ...]:
    """The damage of a hit when none of its conditions holds."""
    found: tuple[Part, ...] = ()
    for step in filter(_is_usual, hit):
        if isinstance(step, d.If):
            found += usual_parts(step.otherwise)
        elif isinstance(step, d.Choose):
            first, *others = (usual_parts(steps) for _, steps in step.options)
            # Of "fire or cold", neither is assumed.
            found += tuple(replace(part, type=None) for part in first) if any(others) else first
        elif isinstance(step, d.Damage):
            found += step.parts
    return found


def _does_more(step: d.Step) -> bool:
    """As in "it can grapple the target instead of dealing damage"."""
    return not all(isinstance(each, d.Damage | d.If | d.Choose) for each in d.walk((step,)))


def _dealing(steps: d.Steps, parts: tuple[Part, ...]) -> d.Steps:
    def changed(step: d.Step) -> d.Step:
        if isinstance(step, d.If):
            return d.If(step.when, _dealing(step.then, parts), _dealing(step.otherwise, parts))
        if isinstance(step, d.Choose):
            return d.Choose(tuple((name, _dealing(each, parts)) for name, each in step.options))
        return d.Damage(parts) if isinstance(step, d.Damage) else step

    return tuple(map(changed, steps))


def _figures(parts: tuple[Part, ...]) -> list[object]:
    return [(part.roll or str(part.amount), part.type) for part in parts]


def line_ability(line: Attack, read: d.Ability | None, proficiency: int | None) -> d.Ability:
    """`read` is the stat block's ability of that name. Where the two differ, the line is right."""
    ability = read or d.Ability(line.name, steps=(d.Attack(line.bonus),))
    place = next((i for i, step in enumerate(ability.steps) if isinstance(step, d.Attack)), None)
    if place is None or not isinstance(attack := ability.steps[place], d.Attack):
        return ability
    hit, usual = attack.hit, usual_parts(attack.hit)
    tagged = any(set(new.tags) - set(old.tags) for new, old in zip(line.parts, usual, strict=False))
    if tagged or _figures(usual) != _figures(line.parts):
        damage: d.Steps = (d.Damage(line.parts),) if line.parts else ()
        if mixed := next((s for s in hit if _is_usual(s) and _does_more(s)), None):
            damage = _dealing((mixed,), line.parts)
        hit = (*damage, *(step for step in hit if not _is_usual(step)))
    attack = replace(
        attack,
        bonus=line.bonus,
        hit=(
            *hit,
            *_mastery(line, proficiency),
            *((d.Remind(line.rider),) if line.rider and not read else ()),
        ),
        miss=attack.miss + graze(line.parts, line.ability_modifier * (line.mastery == "graze")),
        reach=line.reach,
        either_reach=line.either_reach,
        spell=attack.spell or "spell" in line.tags,
        critical_on=line.critical_on,
    )
    steps = (*ability.steps[:place], attack, *ability.steps[place + 1 :])
    return replace(ability, steps=steps, tags=(*ability.tags, *line.tags))


def without_modifier(line: Attack) -> Attack:
    """For a second swing, whose damage has the ability modifier only if that is negative."""
    parts = line.parts
    if parts and line.ability_modifier > 0:
        parts = (plus(parts[0], f"-{line.ability_modifier}"), *parts[1:])
    return replace(line, parts=parts)


def cleave_ability(line: Attack) -> d.Ability:
    swing = replace(without_modifier(line), name=f"{line.name} (Cleave)", mastery=None)
    when = tuple(p.Tagged((word,)) for word in ("hit", "melee", line.name.lower()))
    ability = line_ability(swing, None, None)
    return replace(ability, timing="free", once="turn", on="attacks", when=when, area=True)
