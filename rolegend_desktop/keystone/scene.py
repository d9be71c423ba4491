"""The scratch copy of the table on which one command is worked out."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rolegend_desktop.dice import Dice
from rolegend_desktop.keystone.standing import can_act
from rolegend_desktop.model.action import Outcome, Portrait
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import AnyEvent, EffectAdded
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Combat, Table
from rolegend_desktop.model.vocabulary import MAX_NUMBER, CreatureId


def in_range(value: int, what: str, low: int = 0, high: int = MAX_NUMBER) -> int:
    if not low <= value <= high:
        raise Refused(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value


def signed_in_range(value: int, what: str) -> int:
    return in_range(value, what, -MAX_NUMBER)


class Scene:
    """A refusal throws the scene away, so no rule has to check before it changes anything."""

    def __init__(self, table: Table, dice: Dice, secret: bool = False) -> None:
        self.dice = dice
        self.secret = secret  # What it starts is kept from players for as long as it lasts.
        self.creatures = dict(table.creatures)
        self.table = table  # Its `creatures` are stale until `outcome`.
        self._departed: dict[CreatureId, Creature] = {}
        self._events: list[AnyEvent] = []

    @property
    def options(self) -> Options:
        return self.table.options

    @property
    def events(self) -> Sequence[AnyEvent]:
        return self._events

    def __getitem__(self, creature_id: CreatureId) -> Creature:
        if creature_id not in self.creatures:
            raise Refused("That creature is not at the table.")
        return self.creatures[creature_id]

    def update(self, creature_id: CreatureId, **fields: object) -> Creature:
        creature = self.creatures[creature_id] = replace(self[creature_id], **fields)
        return creature

    def update_table(self, **fields: object) -> None:
        self.table = replace(self.table, **fields)

    def remove(self, creature_id: CreatureId) -> None:
        self._departed[creature_id] = self.creatures.pop(creature_id)

    def report(self, event: AnyEvent) -> None:
        self._events.append(event)

    def chosen(self, targets: Iterable[CreatureId]) -> list[CreatureId]:
        chosen = [self[target].id for target in dict.fromkeys(targets)]
        if not chosen:
            raise Refused("Choose at least one creature.")
        return chosen

    def living(self, targets: Iterable[CreatureId], advice: str = "") -> list[CreatureId]:
        """The dead are skipped, unless there is nobody else."""
        chosen = self.chosen(targets)
        living = [target for target in chosen if not self[target].dead]
        if not living:
            who = f"{self[chosen[0]].name} is" if len(chosen) == 1 else "They are all"
            raise Refused(f"{who} dead{advice}.", Rule.DEAD)
        return living

    def alive(self, target: CreatureId) -> Creature:
        return self[self.living([target])[0]]

    def able(self, actor: CreatureId, to: str) -> Creature:
        creature = self.alive(actor)
        if not can_act(creature):
            raise Refused(f"{creature.name} is Incapacitated and can't {to}.", Rule.INCAPACITATED)
        return creature

    def fight(self) -> Combat:
        if self.table.combat is None:
            raise Refused("There is no fight yet. Start one first.", Rule.NEXT_TURN)
        return self.table.combat

    def outcome(self) -> Outcome:
        mentioned = {who: None for event in self._events for who in _mentions(event) if who}
        cast = {
            who: Portrait.of(self.creatures.get(who) or self._departed[who]) for who in mentioned
        }
        return Outcome(replace(self.table, creatures=self.creatures), tuple(self._events), cast)


def _mentions(event: AnyEvent) -> list[CreatureId | None]:
    found = [getattr(event, role, None) for role in ("creature", "target", "attacker", "helper")]
    if isinstance(event, EffectAdded):
        found += [event.effect.caster, event.effect.until and event.effect.until.creature]
    return found
