"""The damage, healing and temporary hit point dialog."""

from dataclasses import dataclass
from typing import Literal

from rolegend_desktop.model.abilities import Save
from rolegend_desktop.model.commands import AnyCommand, Targets
from rolegend_desktop.model.vocabulary import CreatureId, Reach, Tag
from rolegend_desktop.ui.desk import Desk

Mode = Literal["damage", "heal", "temp"]


@dataclass(frozen=True)
class Draft:
    """What the dialog opens with."""

    mode: Mode = "damage"
    notation: str = ""
    targets: Targets | None = None  # None: the selection.
    attack: Reach | None = None
    save: Save | None = None
    tags: tuple[Tag, ...] = ()
    name: str = ""  # The spell or action.
    attacker: CreatureId | None = None
    first: tuple[AnyCommand, ...] = ()  # Done in the same action; they must throw no dice.


def open_damage(desk: Desk, draft: Draft | None = None) -> None:
    from rolegend_desktop.ui.damage.dialog import DamageDialog

    DamageDialog(desk, draft or Draft()).open()
