"""What a creature may do now. An offer blocks nothing, and lapses when play passes it."""

from typing import Literal

from rolegend_desktop.model.record import Record
from rolegend_desktop.model.vocabulary import CreatureId

OfferKind = Literal[
    "response",  # It could change the last action, which is then played again with it.
    "reaction",  # It follows from the last action.
    "area",  # An aura or a burst. The DM says who is in it.
    "legendary",
    "lair",
    "reminder",  # A sentence that Keystone can't play.
]
LEFT_TO_THE_DM = "also, for you to apply: "  # In the log, before each sentence of a reminder.


class Offer(Record, frozen=True):
    kind: OfferKind
    creature: CreatureId
    ability: str = ""  # Empty for any one of its legendary or lair actions.
    target: CreatureId | None = None  # The other party, where there is one.
    skip: int = 0  # A response: the chances to use it that came before this one.
    left: int | None = None  # Legendary actions that were left when its own turn refilled them.
    text: str = ""


class Response(Record, frozen=True):
    """An ability to use at its moment, within another action."""

    creature: CreatureId
    ability: str
    skip: int = 0
    level: int | None = None
    forced: bool = False  # The DM has overruled its cost.
    late: bool = False  # It was offered afterwards, so no total that was called includes it.
