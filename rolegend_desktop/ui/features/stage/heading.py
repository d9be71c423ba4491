"""Who is on the Stage: face, name, a line about them, and the way back."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from rolegend_desktop.model.creature import Creature
from rolegend_desktop.ui.features.stage.uses import Uses, is_chief
from rolegend_desktop.ui.kit.faces import Face, FaceView
from rolegend_desktop.ui.kit.typefaces import display, font
from rolegend_desktop.ui.kit.widgets import Button, ElidedLabel, column, row
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording import describe
from rolegend_desktop.wording.rows import short_name
from rolegend_desktop.wording.spans import Span

_LINES = 3


class Heading(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.face = FaceView(56)
        self.name = ElidedLabel(display(26))
        self.line = ElidedLabel(font(15))
        self.back = Button("", lambda: desk.put_on_stage(None), "flat", "Esc", icon="arrow-left")
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        grid.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.uses = Uses(desk, grid, lambda pip, n: grid.addWidget(pip, n % _LINES, n // _LINES))
        layout = row(self.face, 4, spacing=10)
        layout.addLayout(column(None, self.name, self.line, None, spacing=0), 1)
        layout.addWidget(self.uses)
        layout.addWidget(self.back)
        self.setLayout(layout)
        self.setFixedHeight(57)

    def show_creature(self, creature: Creature, line: Span | None = None) -> None:
        desk, acting = self._desk, self._desk.table.acting
        self.face.show_face(Face.at(desk.table, creature))
        self.name.show_span(Span(creature.name))
        self.line.show_span(line or Span(describe.introduction(creature, desk.table), "muted"))
        self.uses.show_counters(creature, [each for each in creature.counters if is_chief(each)])
        away = bool(desk.called_up or desk.offer)
        if away:
            self.back.set_label(short_name(acting.name) if acting else "Back")
            self.back.setAccessibleName(f"Back to {acting.name}’s turn" if acting else "Back")
        self.back.setVisible(away)
