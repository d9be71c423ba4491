"""A turn that a player has sent, for the DM to apply, change or decline."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from rolegend_desktop.model.vocabulary import CreatureId

if TYPE_CHECKING:  # It loads the rules, which start-up mustn't.
    from rolegend_desktop.campaign.turn.draft import Draft


@dataclass(eq=False)
class Proposed:
    ticket: str
    draft: "Draft"
    title: str  # "Longsword on Goblin 2"
    called: str  # "To hit 21 · Damage 11"
    state: Literal["waiting", "applied", "declined"] = "waiting"
    opened: bool = False  # The Stage opens it unasked only once.

    @property
    def who(self) -> CreatureId:
        return self.draft.actors[0]
