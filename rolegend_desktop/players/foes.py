"""A foe's events, less what would tell how much it can take or what it really is."""

from collections.abc import Sequence

from msgspec.structs import replace

from rolegend_desktop.model import events as e
from rolegend_desktop.model.rules import Rule


def without_hit_points(event: e.AnyEvent) -> e.AnyEvent | None:
    """A foe's event. With a maximum of 0, hit points say only whether it has any."""
    match event:
        case e.DamageTaken():
            left = {"hp_before": min(1, event.hp_before), "hp_after": min(1, event.hp_after)}
            return replace(event, **left, max_hp=0, absorbed=0)
        case e.Healed():
            return e.Healed(event.rule, event.creature, 0, 0, 0, 0, 0)
        case e.FigureSet(figure="hp" | "temp_hp" | "max_hp"):
            return None
    return event


def without_its_nature(event: e.AnyEvent, action: Sequence[e.AnyEvent]) -> e.AnyEvent | None:
    """A foe's event as it would be for one with no defences or traits."""
    match event:
        case e.DamageTaken():
            return as_dealt(event, action)
        case e.SaveRolled(purpose="damage" | "effect" | "save_ends"):
            return replace(event, rule=Rule.SAVING_THROW, reason="")
        case e.Died() if event.rule is not Rule.CORRECTION:
            return e.Died(Rule.MONSTER_DEATH, event.creature)
        case e.SaveRolled() | e.EffectResisted() | e.Fell() | e.Spared():
            return None
        case e.Healed(rule=Rule.REGENERATION):
            return None
    return event


def as_dealt(hit: e.DamageTaken, action: Sequence[e.AnyEvent]) -> e.DamageTaken:
    """What was rolled, less a save. That it did nothing at all is there for anyone to see."""
    rolled = sum(pool.rolled for pool in hit.pools)
    rules = {step.rule for pool in hit.pools for step in pool.steps}
    types = sorted({kind for pool in hit.pools for kind in pool.types})
    halved = not rules.isdisjoint((Rule.SAVE_FOR_DAMAGE, Rule.EVASION))
    dealt = 0 if not hit.taken else max(1, rolled // 2) if halved else rolled
    pool = e.Pool(tuple(types), rolled, (e.Step(Rule.SAVE_FOR_DAMAGE, dealt),) * halved)
    spared = not hit.hp_after and any(
        isinstance(event, e.Spared) and event.creature == hit.creature for event in action
    )
    kind = types[0] if len(types) == 1 else None
    return replace(hit, pools=(pool,), taken=dealt, type=kind, hp_after=hit.hp_after or int(spared))
