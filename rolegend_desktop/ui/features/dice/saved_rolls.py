"""Keeps rolls under a name, in the campaign."""

from PySide6.QtWidgets import QListWidget

from rolegend_desktop.model.commands import KeepRoll
from rolegend_desktop.ui.kit.widgets import Button, label, row, text_field
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog


class SavedRollsDialog(Dialog):
    def __init__(self, desk: Desk, notation: str = "") -> None:
        super().__init__(desk, "Saved rolls", "Save")
        self.name = text_field("Name", "Name, such as Fireball")
        self.notation = text_field("Dice", "8d6 fire")
        self.notation.setText(notation)
        self.list = QListWidget()
        self.list.setAccessibleName("Saved rolls")
        self.list.currentRowChanged.connect(self._pick)
        self.delete_button = Button("Delete", self._delete)
        self.body.addLayout(row(self.name, self.notation))
        self.body.addWidget(self.list)
        hint = label("Saving under a name in use replaces that roll.", "muted")
        self.body.addLayout(row(hint, None, self.delete_button))
        self._fill()
        self.name.setFocus()
        desk.changed.connect(self._fill)
        self.resize(480, 360)

    def apply(self) -> None:
        self.submit(KeepRoll(self.name.text(), self.notation.text()))

    def _fill(self) -> None:
        self.list.clear()
        self.list.addItems([f"{r.name}  ·  {r.notation}" for r in self.desk.table.saved_rolls])
        self._pick(-1)

    def _pick(self, place: int) -> None:
        self.delete_button.setEnabled(place >= 0)
        if 0 <= place < len(self.desk.table.saved_rolls):
            saved = self.desk.table.saved_rolls[place]
            self.name.setText(saved.name)
            self.notation.setText(saved.notation)

    def _delete(self) -> None:
        saved = self.desk.table.saved_rolls[self.list.currentRow()]
        self.desk.perform(KeepRoll(saved.name, None), on_error=self.show_error)
