"""A table with a row for each creature, down which the DM types what players call out."""

from collections.abc import Iterable, Mapping, Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from rolegend_desktop.ui.kit.fields import scrolling
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.painting import paint_spans
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.widgets import NumberField, Panel, column, label, row, tooltip
from rolegend_desktop.wording.spans import Span, plain

ROW_HEIGHT = 40
_GAP = 12


class CallField(NumberField):
    """Enter and the arrow keys step along the column."""

    stepped = Signal(int)
    entered = Signal()

    def enter(self) -> None:
        self.entered.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        chord = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.key() in ENTER_KEYS and not chord and not event.isAutoRepeat():
            self.enter()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(-1 if event.key() == Qt.Key.Key_Up else 1)
        else:
            super().keyPressEvent(event)


class SpanLine(QWidget):
    """One line of styled text, cut short to fit. Far cheaper than a rich text label."""

    def __init__(self, *spans: Span, width: int = 0) -> None:
        super().__init__()
        self._spans: tuple[Span, ...] = ()
        self.setMinimumHeight(22)
        if width:
            self.setFixedWidth(width)
        else:
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.show_spans(spans)

    @property
    def text(self) -> str:
        return plain(self._spans)

    def show_spans(self, spans: Iterable[Span]) -> None:
        if (spans := tuple(spans)) != self._spans:
            self._spans = spans
            self.setAccessibleName(self.text)
            self.setToolTip(tooltip(self.text))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_spans(painter, QRectF(self.rect()), self._spans, current_theme())


class CallRow(QWidget):
    def __init__(self, field: CallField, *cells: QWidget) -> None:
        """`field` is one of the cells."""
        super().__init__()
        self.field = field
        line = row(*cells, spacing=_GAP)
        line.setContentsMargins(_GAP, 4, _GAP, 3)
        line.addStrut(ROW_HEIGHT - 7)
        self.setLayout(line)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, 0, self.width(), 1, QColor(current_theme().border))


class RollCall(Panel):
    finished = Signal()  # Enter on the last row.

    def __init__(self, columns: Mapping[str, int], empty: str = "") -> None:
        """`columns` are captions and widths; a width of 0 takes what is left."""
        super().__init__()
        self.rows: Sequence[CallRow] = ()
        self.last: CallRow | None = None  # Enter finishes on this row too.
        self._wired: set[CallRow] = set()
        self._list = column(spacing=0)
        self._empty = label(empty, "muted")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty.setFixedHeight(2 * ROW_HEIGHT)
        self._area = scrolling(column(self._list, self._empty, None, spacing=0))
        header = row(*map(_heading, columns, columns.values()), spacing=_GAP)
        header.setContentsMargins(_GAP, 9, _GAP, 8)
        self.setLayout(column(header, self._area, spacing=0))

    def show_rows(self, rows: Sequence[CallRow]) -> None:
        """Rows that are left out keep what was typed in them, in case they come back."""
        staying = set(rows)
        while self._list.takeAt(0):
            pass
        for old in self.rows:
            old.setVisible(old in staying)
        for new in rows:
            self._list.addWidget(new)
            if new in self._wired:
                new.show()
            else:
                self._wired.add(new)
                new.field.stepped.connect(self._step)
                new.field.entered.connect(self._enter)
        self.rows = rows
        self._empty.setHidden(bool(rows))

    def drop_rows(self) -> None:
        self.show_rows(())
        for old in self._wired:
            old.deleteLater()
        self._wired, self.last = set(), None

    def focus_on(self, target: CallRow) -> None:
        target.field.setFocus(Qt.FocusReason.TabFocusReason)
        target.field.selectAll()
        self._area.ensureWidgetVisible(target, 0, ROW_HEIGHT)

    def _step(self, by: int) -> bool:
        rows = [each for each in self.rows if each.field.isEnabled()]
        place = next(n for n, each in enumerate(rows) if each.field is self.sender()) + by
        if inside := 0 <= place < len(rows):
            self.focus_on(rows[place])
        return inside

    def _enter(self) -> None:
        if (self.last and self.last.field is self.sender()) or not self._step(1):
            self.finished.emit()


def _heading(text: str, width: int) -> QLabel:
    heading = label(text, "caption")
    if width:
        heading.setFixedWidth(width)
    return heading
