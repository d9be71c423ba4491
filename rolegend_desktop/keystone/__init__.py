"""The rules. Pure: values in, values out, and dice as an argument.

Showing a table needs only `standing`, so the rest is loaded on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rolegend_desktop.keystone.questions import bloodied, maximum
from rolegend_desktop.keystone.standing import armour_class, can_act, defences, rises_again

if TYPE_CHECKING:
    from rolegend_desktop.keystone.death_saves import chance_to_live
    from rolegend_desktop.keystone.resolution import resolve

__all__ = [
    "armour_class",
    "bloodied",
    "can_act",
    "chance_to_live",
    "defences",
    "maximum",
    "resolve",
    "rises_again",
]
_HOMES = {"chance_to_live": "death_saves", "resolve": "resolution"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
