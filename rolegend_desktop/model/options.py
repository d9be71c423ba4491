"""The table rules of a campaign."""

from typing import Literal

from rolegend_desktop.model.record import Record
from rolegend_desktop.model.vocabulary import Edition

Preset = Literal["rolegend", "srd-5.2.1", "srd-5.1"]
CriticalRule = Literal["double_dice", "max_plus_roll", "double_dice_total"]


class Options(Record, frozen=True):
    preset: Preset = "rolegend"
    edition: Edition = "2024"
    death_save_modifiers: bool = False
    stable_recovery: Literal["1d4x10 minutes", "1d4 hours"] = "1d4x10 minutes"
    knock_out: Literal["stable", "one_hp"] = "stable"
    critical: CriticalRule = "double_dice"
    roll_death_saves_at_once: bool = False
    secret_death_saves: bool = False
    milestones: bool = False  # No XP is counted.
    show_foes_early: bool = False  # Players see foes as soon as they are set out.


PRESETS: dict[Preset, Options] = {
    "rolegend": Options(),
    "srd-5.2.1": Options(
        preset="srd-5.2.1",
        death_save_modifiers=True,
        stable_recovery="1d4 hours",
        knock_out="one_hp",
    ),
    "srd-5.1": Options(
        preset="srd-5.1", edition="2014", death_save_modifiers=True, stable_recovery="1d4 hours"
    ),
}
PRESET_NAMES: dict[Preset, str] = {
    "rolegend": "Rolegend",
    "srd-5.2.1": "SRD 5.2.1",
    "srd-5.1": "SRD 5.1",
}
