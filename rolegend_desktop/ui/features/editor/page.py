"""What the editor's pages share."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLayout, QLineEdit, QWidget

from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.ui.kit.widgets import NumberField, column, label, text_field

Current = Callable[[], Creature]


class Page(QWidget):
    """Built when first shown. `current` gives the sheet as the other pages have left it."""

    changed = Signal()  # In a way that may change the hit points or AC that follow.
    refused = Signal(UserError)

    def __init__(self, creature: Creature, current: Current) -> None:
        super().__init__()
        self.current = current

    def written(self, creature: Creature) -> Creature:
        """The creature with this page's fields, or a UserError."""
        raise NotImplementedError

    def follow(self, creature: Creature) -> bool:
        """Shows what has changed elsewhere. False if it has to be built again for that."""
        return self.written(creature) == creature


def number(name: str, value: int | None, placeholder: str = "", width: int = 64) -> NumberField:
    field = NumberField(name, placeholder, width)
    field.value = value
    return field


def bonus(name: str, value: int | None, width: int = 64) -> NumberField:
    field = NumberField(name, "+0", width)
    show_bonus(field, value)
    return field


def show_bonus(field: NumberField, value: int | None) -> None:
    field.setText("" if value is None else f"{value:+}")


def words(name: str, text: str, placeholder: str = "") -> QLineEdit:
    field = text_field(name, placeholder)
    field.setText(text)
    field.setCursorPosition(0)
    return field


def tick(text: str, checked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setAccessibleName(text)
    box.setChecked(checked)
    return box


def captioned(field: QWidget, caption: str = "") -> QLayout:
    """Under its accessible name, unless the caption is to be shorter."""
    return column(label(caption or field.accessibleName(), "caption"), field, spacing=3)
