"""From damage rolled to damage taken: Immunity, the save, reduction, Resistance, Vulnerability."""

from collections.abc import Sequence
from typing import NamedTuple

from rolegend_desktop.keystone.standing import defences
from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.events import Pool, Step
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import DamageType, Tag


class Dealt(NamedTuple):
    """A part once its dice are down."""

    amount: int
    type: DamageType | None
    tags: tuple[Tag, ...]


class Relief(NamedTuple):
    """What a saving throw does to the damage."""

    rule: Rule
    cancels: bool

    def of(self, amount: int) -> int:
        return 0 if self.cancels else amount // 2


class _Meets(NamedTuple):
    type: DamageType | None = None
    immune: bool = False
    resisted: bool = False
    vulnerable: bool = False


def _named(entries: Sequence[Defence], part: Dealt) -> list[Defence]:
    return [entry for entry in entries if entry.type in ("all", part.type)]


def _applies(entries: Sequence[Defence], part: Dealt) -> bool:
    return any(set(entry.unless).isdisjoint(part.tags) for entry in _named(entries, part))


def pool_damage(
    target: Creature, options: Options, parts: Sequence[Dealt], relief: Relief | None
) -> tuple[Pool, ...]:
    resistances, vulnerabilities, immunities = defences(target, options)
    grouped: dict[_Meets, list[Dealt]] = {}
    for part in parts:
        resisted, vulnerable = _applies(resistances, part), _applies(vulnerabilities, part)
        if _applies(immunities, part):
            meets = _Meets(part.type, immune=True)
        else:
            meets = _Meets(
                part.type if resisted or vulnerable else None, False, resisted, vulnerable
            )
        grouped.setdefault(meets, []).append(part)

    pools = []
    reduction = target.damage_reduction
    for meets, members in grouped.items():
        value = rolled = sum(part.amount for part in members)
        steps = []
        if meets.immune:
            steps.append(Step(Rule.IMMUNITY, value := 0))
        elif not meets.resisted and any(_named(resistances + immunities, p) for p in members):
            steps.append(Step(Rule.CONDITIONAL_DEFENCE, value))
        if relief and value:
            steps.append(Step(relief.rule, value := relief.of(value)))
        if cut := min(reduction, value):
            reduction -= cut
            steps.append(Step(Rule.REDUCTION, value := value - cut))
        if meets.resisted and value:
            steps.append(Step(Rule.RESISTANCE, value := value // 2))
        if meets.vulnerable and value:
            steps.append(Step(Rule.VULNERABILITY, value * 2))
        types = tuple(dict.fromkeys(part.type for part in members if part.type))
        pools.append(Pool(types, rolled, tuple(steps)))
    return tuple(pools)
