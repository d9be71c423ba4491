"""One run of an ability or a trigger: who does it, to whom, and what has come of it so far."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from rolegend_desktop.keystone.hanging import Hanging
from rolegend_desktop.keystone.questions import NO_TAGS, Situation, Tags, holds, total_of
from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.commands import UseAbility
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.predicates import When
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Wound
from rolegend_desktop.model.vocabulary import CreatureId

Targets = Sequence[CreatureId]
Kind = TypeVar("Kind", bound=d.Doing)
Called = TypeVar("Called")
Player = Callable[["Play", Kind, Targets], None]

NO_ORDER = UseAbility((), "")
_PLAYERS: dict[type, tuple[Player[Any], bool]] = {}


def plays(kind: type[Kind], dead_too: bool = False) -> Callable[[Player[Kind]], Player[Kind]]:
    """Registers what a step does. Unless `dead_too`, it is done only to living targets."""

    def register(player: Player[Kind]) -> Player[Kind]:
        _PLAYERS[kind] = player, dead_too
        return player

    return register


class Order:
    """What the DM asked for, and how much of it has been used."""

    __slots__ = ("chosen", "command", "rolls", "scene")

    def __init__(self, command: UseAbility = NO_ORDER, scene: Scene | None = None) -> None:
        self.command = command
        self.scene = scene  # It is told where each roll begins.
        self.rolls = 0  # Attacks, and rolls of damage or healing outside one.
        self.chosen: set[str] = set()

    @property
    def is_played_out(self) -> bool:
        """Whether every attack that a player called has been made, and no other is wanted."""
        use = self.command
        return use.only_called and self.rolls >= max(
            map(len, (use.to_hit, use.naturals, use.amounts))
        )

    def next_roll(self) -> int:
        if self.scene:
            self.scene.numbered.append(len(self.scene.events))
        self.rolls += 1
        return self.rolls - 1

    @property
    def number(self) -> int | None:
        for each in self.command.choice:
            if each.isdecimal() and len(each) < 8:
                return int(each)
        return None


def aside(scene: Scene, who: CreatureId) -> Order:
    """For what its ability sets off or takes along, which hears the user's words and no more."""
    choice = scene.choices.get(who)
    return Order(UseAbility((), "", choice=choice)) if choice else Order()


def called(entries: Sequence[Called | None], place: int) -> Called | None:
    return entries[place] if place < len(entries) else None


class Aim:
    """Hands out targets, one for each attack. The last takes the rest, until it falls."""

    def __init__(self, scene: Scene, targets: Targets) -> None:
        self.targets = targets
        self._scene = scene
        self._given = 0
        self._was_up = bool(targets) and self._is_up(targets[-1])

    def next(self) -> CreatureId | None:
        self._given += 1
        who = self.targets[min(self._given, len(self.targets)) - 1] if self.targets else None
        if who is None or who not in self._scene.creatures or self._scene[who].dead:
            return None
        felled = self._given > len(self.targets) and self._was_up and not self._is_up(who)
        return None if felled else who

    def _is_up(self, who: CreatureId) -> bool:
        creature = self._scene.creatures.get(who)
        return bool(creature and creature.hp and not creature.knocked_out)


class Play:
    __slots__ = (
        "actor", "aim", "caster", "dropped", "effect", "hanging", "level", "me", "name", "order",
        "recent", "rule", "scene", "short_by", "source", "tags", "wounds",
    )  # fmt: skip

    def __init__(
        self,
        scene: Scene,
        me: CreatureId,
        name: str,
        tags: Tags = NO_TAGS,
        order: Order | None = None,
    ) -> None:
        self.scene = scene
        self.me = me
        self.source = me
        self.actor: CreatureId | None = me  # Who is credited with what it does.
        self.name = name
        self.tags = tags
        self.order = order or Order()
        self.level: int | None = None  # The slot that was asked for.
        self.aim: Aim | None = None
        self.effect: Effect | None = None  # The one whose trigger this is.
        self.hanging: Hanging | None = None
        self.caster: CreatureId | None = None  # Whose concentration holds what it applies.
        self.rule: Rule | None = None
        self.recent: Sequence[Wound] = ()  # The damage that set it off.
        self.wounds: dict[CreatureId, Sequence[Wound]] = {}
        self.dropped: set[CreatureId] = set()
        self.short_by: dict[CreatureId, int] = {}

    def branch(self, tags: Tags | None = None) -> "Play":
        """The same play, with nothing yet come of it."""
        twin = Play(self.scene, self.me, self.name, self.tags if tags is None else tags, self.order)
        twin.source, twin.actor, twin.level = self.source, self.actor, self.level
        twin.effect, twin.hanging, twin.caster = self.effect, self.hanging, self.caster
        twin.rule, twin.recent = self.rule, self.recent
        return twin

    def run(self, steps: d.Steps, targets: Targets) -> None:
        scene = self.scene
        for place, step in enumerate(steps):
            if self.me not in scene.creatures:
                return
            player, dead_too = _PLAYERS[type(step)]
            present = []
            for who in targets:
                if (target := scene.creatures.get(who)) and (dead_too or not target.dead):
                    present.append(who)
            if present:
                player(self, step, present)
            if type(step) is d.Amend and self.hanging and (rest := steps[place + 1 :]):
                self._wait_for(self.hanging, rest, targets)
                return

    def _wait_for(self, hanging: Hanging, steps: d.Steps, targets: Targets) -> None:
        def go_on(tags: Tags) -> None:
            self.hanging = None
            self.tags = (self.tags - {"hit", "miss", "critical"} if tags else self.tags) | tags
            self.run(steps, targets)

        hanging.waiting.append(go_on)

    def holds(self, when: When, target: CreatureId) -> bool:
        scene = self.scene
        return holds(
            when,
            Situation(
                scene,
                scene[self.me],
                scene[target],
                self.tags,
                self.source,
                self.wounds.get(target, self.recent),
                target in self.dropped,
                self.short_by.get(target, 0),
            ),
        )

    def share(self, share: d.Share, target: CreatureId) -> int:
        total = total_of(self.wounds.get(target, self.recent), share.types)
        return total // 2 if share.half else total

    def number(self) -> int:
        number = self.order.number
        if number is None:
            raise Refused(f"Say how many for {self.name}.", Rule.COSTS)
        return in_range(number, f"The number for {self.name}")
