"""An amount on its way to the dialog for damage, healing and temporary hit points."""

from dataclasses import dataclass

from rolegend_desktop.campaign.hit_points import Mode as Mode
from rolegend_desktop.model.abilities import Save
from rolegend_desktop.model.commands import Targets
from rolegend_desktop.model.vocabulary import CreatureId, Reach, Tag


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
