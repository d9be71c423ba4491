"""Choosing who casts a spell or gets a weapon."""

from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import shorten
from rolegend_desktop.ui.session.desk import Desk


class WhoDropdown(Dropdown[CreatureId]):
    def offer(self, desk: Desk, usual: Creature | None, nobody: str = "") -> None:
        """The living, party first. Whoever was chosen stays so; otherwise it is `usual`."""
        chosen = self.creature(desk) or usual
        living = [creature for creature in desk.table.creatures.values() if not creature.dead]
        living.sort(key=lambda creature: not creature.in_party)
        self.set_choices(({"": nobody} if nobody else {}) | {c.id: shorten(c.name) for c in living})
        if chosen:
            self.value = chosen.id

    def creature(self, desk: Desk) -> Creature | None:
        return desk.table.creatures.get(self.value) if self.count() else None
