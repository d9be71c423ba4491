"""The interpreter: what each kind of step does. Importing this registers them all."""

from rolegend_desktop.keystone.steps import (
    amending,
    attacks,
    beings,
    blows,
    dispelling,
    flow,
    reserves,
    saves,
    spells,
    states,
    wearing,
)

__all__ = [
    "amending",
    "attacks",
    "beings",
    "blows",
    "dispelling",
    "flow",
    "reserves",
    "saves",
    "spells",
    "states",
    "wearing",
]
