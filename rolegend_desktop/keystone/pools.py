"""From damage rolled to damage taken: Immunity, the save, reduction, Resistance, Vulnerability."""

from collections.abc import Sequence
from typing import NamedTuple

from rolegend_desktop.keystone.standing import Defences
from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.events import Pool, Step
from rolegend_desktop.model.record import Value
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import DamageType, Tag


class Relief(NamedTuple):
    """What a saving throw does to the damage."""

    rule: Rule
    cancels: bool

    def of(self, amount: int) -> int:
        return 0 if self.cancels else amount // 2


class Dealt(Value, frozen=True):
    """A part once its dice are down."""

    amount: int
    type: DamageType | None
    tags: tuple[Tag, ...]
    relief: Relief | None = None


class Meets(NamedTuple):
    type: DamageType | None = None
    immune: bool = False
    resisted: bool = False
    vulnerable: bool = False
    relief: Relief | None = None


def _named(entries: Sequence[Defence], part: Dealt) -> list[Defence]:
    return [entry for entry in entries if entry.type in ("all", part.type)]


def _applies(entries: Sequence[Defence], part: Dealt) -> bool:
    return bool(entries) and any(set(e.unless).isdisjoint(part.tags) for e in _named(entries, part))


def meets(defences: Defences, part: Dealt) -> Meets:
    if _applies(defences.immunities, part):
        return Meets(part.type, immune=True)
    resisted = _applies(defences.resistances, part)
    vulnerable = _applies(defences.vulnerabilities, part)
    kind = part.type if resisted or vulnerable else None
    return Meets(kind, False, resisted, vulnerable, part.relief)


def pool_damage(
    defences: Defences, parts: Sequence[Dealt], reduction: int = 0, halved: bool = False
) -> list[tuple[Pool, Sequence[Dealt]]]:
    """Each pool, with the parts that went into it."""
    if len(parts) == 1 and not (any(defences) or reduction or halved or parts[0].relief):
        return [(Pool((parts[0].type,) if parts[0].type else (), parts[0].amount), parts)]
    return _pools(defences, parts, reduction, halved)


def _pools(
    defences: Defences, parts: Sequence[Dealt], reduction: int, halved: bool
) -> list[tuple[Pool, Sequence[Dealt]]]:
    grouped: dict[Meets, list[Dealt]] = {}
    for part in parts:
        grouped.setdefault(meets(defences, part), []).append(part)
    pools: list[tuple[Pool, Sequence[Dealt]]] = []
    guards = defences.resistances + defences.immunities
    for met, members in grouped.items():
        value = rolled = sum(part.amount for part in members)
        steps = []
        if met.immune:
            steps.append(Step(Rule.IMMUNITY, value := 0))
        elif not met.resisted and any(_named(guards, part) for part in members):
            steps.append(Step(Rule.CONDITIONAL_DEFENCE, value))
        if met.relief and value:
            steps.append(Step(met.relief.rule, value := met.relief.of(value)))
        if cut := min(reduction, value):
            reduction -= cut
            steps.append(Step(Rule.REDUCTION, value := value - cut))
        if halved and value:
            steps.append(Step(Rule.DAMAGE_HALVED, value := value // 2))
        if met.resisted and value:
            steps.append(Step(Rule.RESISTANCE, value := value // 2))
        if met.vulnerable and value:
            steps.append(Step(Rule.VULNERABILITY, value * 2))
        types = tuple(dict.fromkeys(part.type for part in members if part.type))
        pools.append((Pool(types, rolled, tuple(steps)), members))
    return pools
