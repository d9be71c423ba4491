"""A table as one line of `rolegend replay` and `rolegend show --json`."""

from typing import Any

from rolegend_desktop import keystone
from rolegend_desktop.model import effects
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CONDITIONS


def table_figures(table: Table, error: str | None = None) -> dict[str, Any]:
    return {
        "error": error,
        "round": table.combat and table.combat.round,
        "turn": table.acting and table.acting.name,
        "clock": table.clock,
        "order": [table.creatures[who].name for who in table.order],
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
        "ac": creature.armour_class,
        "initiative": creature.initiative,
    }


def _due_word(due: effects.Due) -> str:
    match due:
        case effects.DeathSaveDue():
            return "death_save"
        case effects.ConcentrationDue():
            return f"concentration:{due.dc}"
        case effects.SaveEndsDue():
            return f"save_ends:{due.effect}"
        case effects.OngoingDue():
            return f"ongoing:{due.effect}"
        case effects.RegenerationDue():
            return f"regeneration:{due.amount}"
        case effects.RechargeDue():
            return f"recharge:{due.counter}"
