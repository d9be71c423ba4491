"""The Order's column: the round and the two sides, above the rows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rolegend_desktop.ui.features.order.tail import Tail
from rolegend_desktop.ui.features.order.view import OrderView
from rolegend_desktop.ui.kit.chords import mark_chord
from rolegend_desktop.ui.kit.widgets import Panel, column, explain, keys, label, row, toggle
from rolegend_desktop.wording.rows import side

_ALL_THE_ROOM = 10_000  # Up to its greatest height, which the tail sets.
_SIDES = ((True, "Party", "Ctrl+Shift+P"), (False, "Foes", "Ctrl+Shift+F"))


class OrderPanel(Panel):
    def __init__(self, view: OrderView, footer: QWidget) -> None:
        super().__init__()
        self._desk = desk = view.desk
        self.caption = label(role="caption")
        self.sides = {party: toggle(text, self._aim_at_sides) for party, text, _ in _SIDES}
        for party, text, chord in _SIDES:
            self.sides[party].setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keyboard has the menus.
            explain(self.sides[party], f"Select the {text.lower()}  {keys(chord)}")
            mark_chord(self.sides[party], chord)
        head = row(self.caption, None, *self.sides.values(), spacing=6)
        head.setContentsMargins(12, 9, 12, 6)
        head.addStrut(26)
        self.tail = Tail(view)
        self.setLayout(whole := column(head, view, self.tail, None, footer, spacing=0))
        whole.setStretchFactor(view, _ALL_THE_ROOM)
        for changed in (desk.changed, desk.campaign_changed, desk.selection_changed):
            changed.connect(self._refresh)
        self._refresh()

    def _aim_at_sides(self) -> None:
        """Both can be on together, as for a blast that catches everyone."""
        wanted = [party for party, button in self.sides.items() if button.isChecked()]
        self._desk.select(who for party in wanted for who in side(self._desk.table, party))
        self._refresh()

    def _refresh(self) -> None:
        table, selected = self._desk.table, set(self._desk.selection)
        living = {party: side(table, party) for party in self.sides}
        peace = "At the table" if living[False] else "The party"
        self.caption.setText(f"Round {table.combat.round}" if table.combat else peace)
        for party, button in self.sides.items():
            button.setChecked(bool(living[party]) and selected.issuperset(living[party]))
            if button.isHidden() == bool(living[party]):
                button.setVisible(bool(living[party]))
