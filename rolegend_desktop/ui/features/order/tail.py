"""Under the Order's rows: the waves to come, and between fights the purse and the sharpest eyes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from rolegend_desktop.model.commands import CallWave
from rolegend_desktop.ui.features.order.spots import HEIGHTS
from rolegend_desktop.ui.features.order.view import OrderView
from rolegend_desktop.ui.kit.icons import paint_icon
from rolegend_desktop.ui.kit.painting import paint_text
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import Button, Panel, column, explain, label, row, shorten

_ANY_HEIGHT = 1 << 20


class _Line(QAbstractButton):
    def __init__(self, icon: str, run: Callable[[], object]) -> None:
        super().__init__()
        self._icon, self.words = icon, ""
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keyboard has the menus.
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: run())

    def show_words(self, words: str) -> None:
        if words != self.words:
            self.words = words
            self.setAccessibleName(words)
            explain(self, words.replace(" · ", "\n"))
            self.update()
        self.setVisible(bool(words))

    def sizeHint(self) -> QSize:
        return QSize(100, 23)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme = QPainter(self), current_theme()
        ink = theme.text if self.underMouse() else theme.muted
        paint_icon(painter, QRectF(2, 0, 18, self.height()), self._icon, ink)
        paint_text(painter, QRectF(self.rect()).adjusted(26, 0, 0, 0), self.words, ink, 15)


class Tail(QWidget):
    def __init__(self, view: OrderView) -> None:
        super().__init__()
        self._view, self._desk = view, (desk := view.desk)
        self._painted = False
        self.purse = _Line("treasure-chest", partial(desk.open, "loot"))
        self.eyes = _Line("eye", partial(desk.open, "check"))
        self.coming = label(wrap=True)
        self.coming.setFont(font(14))
        self.call = Button("Call now", partial(desk.perform, CallWave()), "chip")
        self.call_off = Button(
            "", partial(desk.perform, CallWave(cancel=True)), "flat", icon="close"
        )
        self.call_off.setAccessibleName("Call off the next wave")
        explain(self.call_off, "Call off the next wave")
        for button in (self.call, self.call_off):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        words = column(label("Still to come", "caption"), self.coming, spacing=0)
        line = row(words, self.call, self.call_off, spacing=2)
        line.setStretch(0, 1)
        line.setContentsMargins(10, 6, 4, 6)
        self.waves = Panel(line, "well")
        self.setLayout(whole := column(self.waves, self.purse, self.eyes, spacing=1))
        whole.setContentsMargins(10, 8, 10, 0)
        for part in (self.waves, self.purse, self.eyes):
            part.hide()
        for changed in (desk.changed, desk.campaign_changed):
            changed.connect(self.refresh)
        view.order.modelReset.connect(self._fit)
        if desk.table.combat and not desk.table.waves:
            self.hide()  # Now, or the rows would shift just after the first paint.

    def paintEvent(self, event: QPaintEvent) -> None:
        """Passive scores load the rules, which the first paint mustn't wait for."""
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.refresh)

    def refresh(self) -> None:
        from rolegend_desktop.campaign.encounters import roll_call
        from rolegend_desktop.wording import aftermath

        table = self._desk.table
        peace = bool(table.party and not table.combat)
        self.purse.show_words(aftermath.wealth(table) if peace else "")
        self.eyes.show_words(aftermath.sharpest(table) if peace else "")
        self.coming.setText(shorten(roll_call(table.waves), 120))
        self.waves.setVisible(bool(table.waves))
        self.setVisible(peace or bool(table.waves))
        self._fit()

    def _fit(self) -> None:
        """The rows take no more room than they need, so that this comes straight after them."""
        rows = sum(HEIGHTS[each.kind] for each in self._view.order.rows)
        self._view.setMaximumHeight(_ANY_HEIGHT if self.isHidden() or not rows else rows + 2)
