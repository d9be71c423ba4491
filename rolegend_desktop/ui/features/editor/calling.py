"""A class and its level."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSpinBox, QWidget

from rolegend_desktop.content.heroes.choices import classes
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import row

_HIGHEST = 30  # Without a class. Keystone refuses class levels past 20, and says so.


class Calling(QWidget):
    changed = Signal()

    def __init__(self, name: str, level: int, nobody: str, label: str = "Class") -> None:
        super().__init__()
        names = {each: each.capitalize() for each in (*classes(), name) if each}
        self.name = Dropdown(label, {"": nobody} | names)
        self.name.setMaxVisibleItems(len(names) + 1)
        self.name.value = name
        self.level = QSpinBox(maximum=_HIGHEST)
        self.level.setAccessibleName("Level" if label == "Class" else f"Level in {label.lower()}")
        self.level.setValue(level)
        self.level.setFixedWidth(72)
        self.name.currentIndexChanged.connect(self._named)
        self.level.valueChanged.connect(self.changed)
        self.setLayout(row(self.name, self.level, spacing=6))

    @property
    def classes(self) -> dict[str, int]:
        return {self.name.value: max(1, self.level.value())} if self.name.value else {}

    def _named(self) -> None:
        if self.name.value and not self.level.value():
            self.level.setValue(1)
        else:
            self.changed.emit()
