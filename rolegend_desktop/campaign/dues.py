"""Which creature has owed a roll for longest."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from rolegend_desktop.campaign.controller import Campaign
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.commands import Targets
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import SAVES_DUE, DeathSaveDue, Owed
from rolegend_desktop.model.events import FellDue
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId, Status

if TYPE_CHECKING:
    from rolegend_desktop.campaign.follow_ups import FollowUp

Kinds = tuple[type[Owed], ...]

_ACTIONS_SEARCHED = 200


def recent_actions(campaign: Campaign) -> Iterator[Action]:
    """Newest first, each read only when it is asked for."""
    for number in range(campaign.position, 0, -1)[:_ACTIONS_SEARCHED]:
        yield from campaign.actions(number, number)


def owes(creature: Creature, kinds: Kinds) -> bool:
    """One who is dying can always make a death save."""
    dying = creature.status is Status.DYING and DeathSaveDue in kinds
    return dying or any(isinstance(due, kinds) for due in creature.due)


def next_to_roll(
    table: Table, selection: Targets, kinds: Kinds, find_oldest: Callable[[], CreatureId | None]
) -> Targets:
    """Those selected, if they have anything to roll; else the table's oldest; else who acts."""
    if selected := tuple(who for who in selection if owes(table.creatures[who], kinds)):
        return selected
    if oldest := find_oldest():
        return (oldest,)
    return (table.acting.id,) if table.acting and owes(table.acting, kinds) else ()


def save_for_a_hit(
    table: Table, among: Targets, follow_ups: Iterable["FollowUp"]
) -> "FollowUp | None":
    """What a typed save answers if none is due. It comes before a death save that isn't due."""
    saves = [each for each in follow_ups if each.is_save and (not among or each.target in among)]
    creatures = (table.creatures[who] for who in among or table.creatures)
    if not saves or any(isinstance(due, SAVES_DUE) for each in creatures for due in each.due):
        return None
    return saves[0]


def longest_waiting(
    table: Table, history: Iterable[Action], kinds: Kinds = (Owed,)
) -> CreatureId | None:
    """Dues carry no date, so this walks back through the log until all but one are explained."""
    creatures = table.creatures.values()
    owed = Counter((c.id, due) for c in creatures for due in c.due if isinstance(due, kinds))
    actions = iter(history)
    while len({who for who, _ in owed}) > 1 and (action := next(actions, None)):
        for event in reversed(action.events):
            if isinstance(event, FellDue) and event.creature and owed.total() > 1:
                owed -= Counter([(event.creature, event.due)])
    return next((who for who, _ in owed), None)
