"""The rules. Pure: values in, values out, and dice as an argument.

Showing a table needs only `standing`, so the rest is loaded on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rolegend_desktop.keystone.standing import bloodied, can_act, defences, maximum

if TYPE_CHECKING:
    from rolegend_desktop.keystone.attacks import attack_command, cleave_command
    from rolegend_desktop.keystone.death_saves import chance_to_live
    from rolegend_desktop.keystone.effects import KNOWN_EFFECTS
    from rolegend_desktop.keystone.resolution import resolve

__all__ = [
    "KNOWN_EFFECTS",
    "attack_command",
    "bloodied",
    "can_act",
    "chance_to_live",
    "cleave_command",
    "defences",
    "maximum",
    "resolve",
]
_HOMES = {
    "KNOWN_EFFECTS": "effects",
    "attack_command": "attacks",
    "chance_to_live": "death_saves",
    "cleave_command": "attacks",
    "resolve": "resolution",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
