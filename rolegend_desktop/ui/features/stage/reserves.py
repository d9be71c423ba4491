"""What each hero has left to spend, and how near the next level is, in the room between fights."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rolegend_desktop.model.abilities import REACTION
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.ui.features.stage.uses import Uses, is_chief
from rolegend_desktop.ui.kit.faces import Face, FaceView
from rolegend_desktop.ui.kit.fields import scrolling
from rolegend_desktop.ui.kit.flow import Flow
from rolegend_desktop.ui.kit.painting import RIGHT, paint_bar, paint_text
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import Button, ElidedLabel, Panel, column, label, row
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.aftermath import Progress, progress
from rolegend_desktop.wording.spans import Span

_LEAST, _MOST_HEROES = 120, 12


class _XpBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.progress = Progress("")
        self.setFixedSize(124, 28)

    def show_progress(self, progress: Progress) -> None:
        self.progress = progress
        self.setAccessibleName(progress.text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme, (text, gained, needed) = QPainter(self), current_theme(), self.progress
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_text(painter, QRectF(0, 0, self.width(), 20), text, theme.muted, 13, align=RIGHT)
        if needed:
            fill = theme.good if gained >= needed else theme.hero
            paint_bar(painter, QRectF(0, 22, self.width(), 5), (gained, 0, needed), fill, theme)


class _Hero(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._shown: object = None
        self.face, self.name, self.xp = FaceView(30), ElidedLabel(font(bold=True)), _XpBar()
        self.name.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.name.setFixedWidth(84)
        flow = Flow(spacing=4)
        self.uses = Uses(desk, flow, lambda pip, _: flow.addWidget(pip))
        line = row(self.face, self.name, column(None, self.uses, None, spacing=0), self.xp)
        line.setStretch(2, 1)
        self.setLayout(line)

    def show_hero(self, hero: Creature) -> None:
        table = self._desk.table
        if (shown := (hero, table.options)) != self._shown:
            self._shown = shown
            self.face.show_face(Face.at(table, hero))
            self.name.show_span(Span(hero.name))
            counters = (each for each in hero.counters if each.name != REACTION.name)
            self.uses.show_counters(hero, sorted(counters, key=lambda each: not is_chief(each)))
            self.xp.show_progress(progress(hero, table))


class Reserves(QWidget):
    """It takes only the room that is left, and goes where there is too little."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.heroes: list[_Hero] = []
        self.award = Button("Give XP", partial(desk.open, "award"), "flat", icon="star-plus")
        self._lines = column(spacing=12)
        self._lines.setContentsMargins(0, 0, 8, 0)  # Clear of the scroll bar.
        head = row(label("What they have left", "caption"), None, self.award)
        whole = column(head, scrolling(column(self._lines, None, spacing=0)), spacing=4)
        whole.setContentsMargins(14, 6, 6, 10)
        self._well = Panel(whole, "well")
        self._well.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def refresh(self) -> None:
        table = self._desk.table
        heroes = table.heroes[:_MOST_HEROES]
        while len(self.heroes) < len(heroes):
            self.heroes.append(_Hero(self._desk))
            self._lines.addWidget(self.heroes[-1])
        for place, line in enumerate(self.heroes):
            if place < len(heroes):
                line.show_hero(heroes[place])
            line.setVisible(place < len(heroes))
        self.award.setHidden(table.options.milestones)
        self.resizeEvent(None)

    def tab_parts(self) -> list[QWidget]:
        return [self._well]

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._well.setGeometry(self.rect())
        self._well.setVisible(self.height() >= _LEAST and bool(self._desk.table.heroes))
