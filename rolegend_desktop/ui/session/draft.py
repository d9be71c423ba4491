"""An amount on its way to the dialog for damage, healing and temporary hit points."""

from dataclasses import dataclass
from typing import Literal

from rolegend_desktop.model.abilities import Save
from rolegend_desktop.model.commands import AnyCommand, SetCondition, Targets
from rolegend_desktop.model.vocabulary import CreatureId, Reach, Tag

Mode = Literal["damage", "heal", "temp"]


@dataclass(frozen=True)
class Draft:
    """What the dialog opens with."""

    mode: Mode = "damage"
    notation: str = ""
    targets: Targets | None = None  # None: the selection.
    attack: Reach | None = None
    save: Save | None = None
    critical: bool = False
    knock_out: bool = False
    within_5_ft: bool | None = None  # None: true for melee.
    saved: Targets | None = None  # None: nobody has said yet.
    tags: tuple[Tag, ...] = ()
    name: str = ""  # The spell or action.
    attacker: CreatureId | None = None
    on_failure: SetCondition | None = None
    awaits_total: bool = False  # The next number typed is a save, not another amount.
    most_targets: int | None = None  # When darts are shared out.
    first: tuple[AnyCommand, ...] = ()  # Done in the same action; they must throw no dice.
