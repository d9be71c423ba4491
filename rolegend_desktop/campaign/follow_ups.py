"""What this turn's hits also do, as the log tells it.

Keystone can't apply these by itself: most hang on a size or a kind that only the DM knows.
"""

from collections.abc import Iterable
from itertools import islice, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from rolegend_desktop.content.prose import ForcedSave, Rider
from rolegend_desktop.content.uses import after_a_hit, imposed, on_failure
from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.commands import AnyCommand, Batch, Damage, SavingThrow
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId

_ACTIONS_SEARCHED = 12
_LAPSES = (e.TurnStarted, e.CombatEnded, e.TimePassed)


class FollowUp(NamedTuple):
    attacker: CreatureId
    attack: str
    target: CreatureId
    what: ForcedSave | Rider

    @property
    def is_save(self) -> bool:
        return isinstance(self.what, ForcedSave)

    def command(self, table: Table, total: int | None = None) -> AnyCommand:
        """`total` is the target's own save; without one, it is rolled."""
        what, targets, in_fight = self.what, (self.target,), table.combat is not None
        if isinstance(what, Rider):
            return replace(imposed(what, self.attacker, in_fight), targets=targets)
        totals = {} if total is None else {self.target: total}
        failure = on_failure(what, self.attacker, in_fight)
        if not what.parts:
            assert what.save.ability and what.save.dc is not None
            return SavingThrow(
                targets, what.save.ability, what.save.dc, totals, (), failure, self.attack
            )
        damage = Damage(targets, what.parts, save=what.save, totals=totals, name=self.attack)
        return replace(damage, attacker=self.attacker, on_failure=failure)

    def skipping(self, table: Table) -> Batch:
        """An action that does nothing, so that the log has the choice and Undo takes it back."""
        return Batch(f"Skip the rest of {self.attack} on {table.creatures[self.target].name}", ())

    def is_settled_by(self, event: e.AnyEvent, table: Table) -> bool:
        match event, self.what:
            case e.SaveRolled(purpose="damage" | "effect") as made, ForcedSave(save=save):
                return (made.creature, made.ability, made.dc) == (
                    self.target,
                    save.ability,
                    save.dc,
                )
            case e.EffectAdded() as added, Rider(condition=condition):
                return (added.creature, added.effect.name) == (self.target, condition)
            case e.EffectResisted() as resisted, Rider(condition=condition):
                return (resisted.creature, resisted.name) == (self.target, condition)
            case e.Noted() as note, _:
                return note.text == self.skipping(table).label
        return False


def follow_ups(table: Table, history: Iterable[Action]) -> tuple[FollowUp, ...]:
    """Those still open, oldest first. `history` is newest first."""
    this_turn = takewhile(
        lambda action: not any(isinstance(event, _LAPSES) for event in action.events),
        islice(history, _ACTIONS_SEARCHED),
    )
    found: list[FollowUp] = []
    for event in (event for action in reversed(list(this_turn)) for event in action.events):
        if isinstance(event, e.AttackRolled) and event.hit:
            attacker, target = (
                table.creatures.get(w or "") for w in (event.creature, event.target)
            )
            if attacker and target and not target.dead:
                what = after_a_hit(attacker, event.name)
                found += [FollowUp(attacker.id, event.name, target.id, what)] if what else []
        elif settled := next((each for each in found if each.is_settled_by(event, table)), None):
            found.remove(settled)
    return tuple(found)
