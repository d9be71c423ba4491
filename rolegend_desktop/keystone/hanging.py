"""A result that isn't final yet, because a trigger or a response may amend it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rolegend_desktop.keystone.d20 import Plan
from rolegend_desktop.keystone.questions import NO_TAGS, Tags
from rolegend_desktop.keystone.scene import Occasion, Scene
from rolegend_desktop.model.definitions import Moment, Steps
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.table import Wound
from rolegend_desktop.model.vocabulary import CreatureId

if TYPE_CHECKING:
    from rolegend_desktop.keystone.play import Play


class Hanging:
    """`judge` gives the verdict as things stand. Once that turns, nobody else need respond."""

    def __init__(
        self,
        judge: Callable[[Scene, "Hanging"], bool] | None = None,
        plan: Plan | None = None,
        test: D20Test | None = None,
    ) -> None:
        self._judge = judge
        self.plan = plan
        self.test = test
        self.success: bool | None = None  # Decreed, whatever the total.
        self.reason = ""  # The ability that last amended it.
        self.by: CreatureId | None = None  # Whose ability that was.
        self.level = 0  # Of a spell.
        self.ac = 0
        self.disadvantage = False
        self.reduce = 0
        self.halve = False
        self.subject: CreatureId | None = None  # Whose moment it is.
        self.takes_riders = False  # Steps that it sets off join a hit, and aren't played apart.
        self.riders: list[tuple[Play, Steps]] = []
        self.waiting: list[Callable[[Tags], None]] = []

    def verdict(self, scene: Scene) -> bool | None:
        if self.success is None and self._judge:
            return self._judge(scene, self)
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
