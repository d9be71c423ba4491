"""The rules. Pure: values in, values out, and dice as an argument."""

from rolegend_desktop.keystone.attacks import attack_command, cleave_command
from rolegend_desktop.keystone.death_saves import chance_to_live
from rolegend_desktop.keystone.effects import KNOWN_EFFECTS
from rolegend_desktop.keystone.resolve import resolve
from rolegend_desktop.keystone.standing import bloodied, can_act, defences, maximum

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
