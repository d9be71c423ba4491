"""A result that isn't final yet, because a trigger or a response may amend it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from rolegend_desktop.keystone.d20 import Plan
from rolegend_desktop.keystone.questions import NO_TAGS, Tags
from rolegend_desktop.keystone.scene import Occasion, Scene
from rolegend_desktop.model.definitions import Moment, Steps
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.table import Wound
from rolegend_desktop.model.vocabulary import CreatureId

if TYPE_CHECKING:
    from rolegend_desktop.keystone.play import Play


class Hanging(Struct):
    """`judge` gives the verdict as things stand. Once that turns, nobody else need respond."""

    judge: Callable[[Scene, "Hanging"], bool] | None = None
    plan: Plan | None = None
    test: D20Test | None = None
    success: bool | None = None  # Decreed, whatever the total.
    reason: str = ""  # The ability that last amended it.
    by: CreatureId | None = None  # Whose ability that was.
    level: int = 0  # Of a spell.
    ac: int = 0
    disadvantage: bool = False
    reduce: int = 0
    halve: bool = False
    subject: CreatureId | None = None  # Whose moment it is.
    takes_riders: bool = False  # Steps that it sets off join a hit, and aren't played apart.
    riders: list[tuple["Play", Steps]] = []
    waiting: list[Callable[[Tags], None]] = []

    def verdict(self, scene: Scene) -> bool | None:
        if self.success is None and self.judge:
            return self.judge(scene, self)
        return self.success

    def offer_to(
        self,
        scene: Scene,
        moment: Moment,
        who: CreatureId,
        other: CreatureId | None,
        tags: Tags,
        wounds: tuple[Wound, ...] = (),
    ) -> None:
        scene.react(scene, Occasion(moment, who, other, tags, wounds, self))

    def release(self, tags: Tags = NO_TAGS) -> None:
        """Now that the result is known, finish what the responses began."""
        while self.waiting:
            self.waiting.pop(0)(tags)
