"""While hidden creatures take their turns, players still see the turn before.

So what ends as those turns pass is held back until the next one that they see begins.
"""

from typing import NamedTuple

from msgspec.structs import replace

from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action, Shown
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId


class Interval(NamedTuple):
    untold: Shown
    ended: tuple[tuple[CreatureId, int, Effect], ...]  # Each with its bearer, and its place there.

    def over(self, table: Table) -> Table:
        """With the effects that players don't yet know to have ended."""
        creatures = dict(table.creatures)
        for who, place, effect in self.ended:
            if bearer := creatures.get(who):
                effects = (*bearer.effects[:place], effect, *bearer.effects[place:])
                creatures[who] = replace(bearer, effects=effects)
        return replace(table, creatures=creatures)


def held_back(
    held: Interval | None, action: Action, shown: Shown, before: Table, after: Table
) -> tuple[Interval | None, Shown]:
    """What is held after this action, and what is shown of it."""
    untold, ended = held or (Shown(), ())
    cast = untold.cast | shown.cast
    if not (after.acting and after.acting.hidden):
        return None, Shown((*untold.events, *shown.events), cast) if held else shown
    if not any(isinstance(event, e.TurnStarted) for event in action.events):
        return held, shown
    gone = {(each.creature, each.name) for each in action.events if isinstance(each, e.EffectEnded)}
    lately = tuple(
        (who, place, effect)
        for who, bearer in before.creatures.items()
        for place, effect in enumerate(bearer.effects)
        if (who, effect.name) in gone
    )
    endings = [each for each in shown.events if isinstance(each, e.EffectEnded)]
    rest = tuple(each for each in shown.events if each not in endings)
    interval = Interval(Shown((*untold.events, *endings), cast), (*lately, *ended))
    return interval, replace(shown, events=rest) if rest else Shown()
