"""What anyone can do."""

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import Edition

_ESCAPE = d.Ability("Escape", steps=(d.Escape(),))


def common_actions(creature: Creature, edition: Edition) -> tuple[d.Ability, ...]:
    return (_ESCAPE,)
