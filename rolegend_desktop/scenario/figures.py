"""A table as one line of `rolegend replay` and `rolegend show --json`."""

from typing import Any

from rolegend_desktop import keystone
from rolegend_desktop.model import definitions, effects
from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CONDITIONS


def table_figures(table: Table, error: str | None = None) -> dict[str, Any]:
    return {
        "error": error,
        "round": table.combat and table.combat.round,
        "turn": table.acting and table.acting.name,
        "clock": table.clock,
        "purse": table.purse,
        "loot": table.loot,
        "order": [table.creatures[who].name for who in table.order],
        "offers": [
            {
                "by": table.creatures[offer.creature].name,
                "kind": offer.kind,
                "ability": offer.ability,
            }
            for offer in table.offers
        ],
        "creatures": {c.name: _figures(c, table.options) for c in table.creatures.values()},
    }


def _figures(creature: Creature, options: Options) -> dict[str, Any]:
    return {
        "status": creature.status.value,
        "hp": creature.hp,
        "max_hp": keystone.maximum(creature, options),
        "temp_hp": creature.temp_hp,
        "bloodied": keystone.bloodied(creature, options),
        "successes": creature.successes,
        "failures": creature.failures,
        "conditions": sorted(creature.conditions),
        "exhaustion": creature.exhaustion,
        "recovers_in_minutes": creature.wakes_in_minutes,
        "healers_kit_uses": creature.healers_kit_uses,
        "concentrating": creature.concentrating,
        "due": [_due_word(due) for due in creature.due],
        "effects": sorted({e.name for e in creature.effects if e.name not in CONDITIONS}),
        "counters": {counter.name: counter.left for counter in creature.counters},
        "ac": keystone.armour_class(creature),
        "initiative": creature.initiative,
        "xp": creature.xp,
    }


def _due_word(due: effects.Due) -> str:
    match due:
        case effects.DeathSaveDue():
            return "death_save"
        case effects.ConcentrationDue():
            return f"concentration:{due.dc}"
        case effects.EffectDue(first=definitions.Heal(amount=amount)):
            return f"regeneration:{amount}"
        case effects.EffectDue():
            kind = "save_ends" if effects.is_save(due) else "ongoing"
            return f"{kind}:{due.effect}"
        case effects.RechargeDue():
            return f"recharge:{due.counter}"


def roll_figures(action: Action) -> list[dict[str, Any]]:
    """The action's attack rolls, saves and checks, in order."""
    rolls = []
    for event in action.events:
        by = event.creature
        result: tuple[str, D20Test | None, int | None, bool | None]
        match event:
            case e.AttackRolled():
                unrolled = event.test == D20Test(0)
                result = "attack", None if unrolled else event.test, event.ac, event.hit
            case e.SaveRolled():
                result = "save", event.test, event.dc, event.success
            case e.DeathSaveRolled():
                result = "save", event.test, 10, event.outcome in ("success", "natural_20")
            case e.CheckRolled():
                result = "check", event.test, event.dc, event.success
            case e.MedicineChecked():
                by, result = event.helper, ("check", event.test, event.dc, event.success)
            case e.InitiativeSet(test=D20Test()):
                result = "check", event.test, None, None
            case _:
                continue
        kind, test, against, success = result
        rolls.append(
            {
                "by": action.cast[by or ""].name,
                "kind": kind,
                "edge": _edge(test),
                "total": test and test.total,
                "against": against,
                "success": success,
            }
        )
    return rolls


def _edge(test: D20Test | None) -> str | None:
    if test is None or bool(test.advantage) == bool(test.disadvantage):
        return None
    return "advantage" if test.advantage else "disadvantage"
