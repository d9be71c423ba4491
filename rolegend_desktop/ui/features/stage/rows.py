"""The rows of a result: a die or a box, what it came to, its target and its amount."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from PySide6.QtCore import QEvent, QRectF, QRegularExpression, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QRegularExpressionValidator,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractButton, QScrollBar, QSizePolicy, QWidget

from rolegend_desktop.campaign.turn.draft import Call
from rolegend_desktop.campaign.turn.results import Row
from rolegend_desktop.model.vocabulary import CreatureId, DamageType
from rolegend_desktop.ui.kit.dice.painting import paint_dice
from rolegend_desktop.ui.kit.dice.pieces import Piece, Pose
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.painting import CENTRE, RIGHT, paint_spans, paint_text, text_width
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.typefaces import BOLD, font
from rolegend_desktop.ui.kit.widgets import Button, NumberField, RegularNumber, explain, tooltip
from rolegend_desktop.wording.rows import short_name
from rolegend_desktop.wording.spans import plain, wrapped

_TALL, _SHORT, _DIE, _BOX, _AMOUNT = 54, 44, 44, 64, 52
_FACES = QRegularExpression("[1-9]|1[0-9]|20")
_ENAMELS: dict[int | None, DamageType | None] = {20: "poison", 1: None}  # Green, and red.


@lru_cache(maxsize=64)
def _picture(face: int | None, ratio: float) -> QPixmap:
    """A die's own numerals would be too small to read."""
    piece = Piece(("",) * 20, 0, _ENAMELS.get(face, "slashing"))
    picture = QPixmap(QSize(_DIE, _DIE) * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.translate(_DIE / 2, _DIE / 2)
        painter.scale(_DIE * 0.43, _DIE * 0.43)
        pose = Pose(0, 0, piece.solid.height, piece.solid.showing(piece.result))
        paint_dice(painter, [piece], [pose], tilt=0, settled=1)
        painter.resetTransform()
        place = QRectF(0, 1, _DIE, _DIE)
        paint_text(painter, place, str(face or ""), "white", 15, bold=True, align=CENTRE)
    return picture


class DieButton(QAbstractButton):
    face: int | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setOpacity(1 if self.face else 0.4)
        painter.drawPixmap(0, 0, _picture(self.face, self.devicePixelRatioF()))
        if self.hasFocus():
            painter.setOpacity(1)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(current_theme().hero))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 8, 8)


class Box(NumberField):
    left = Signal(bool)  # By Enter, or else by Space.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            if not event.isAutoRepeat():
                self.left.emit(event.key() in ENTER_KEYS)
        else:
            super().keyPressEvent(event)


class RowView(QWidget):
    called = Signal(Call, object)
    pill_pressed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.row = Row([])
        self.die = DieButton(self)
        self.box = Box("", width=_BOX)
        self.box.setFont(font(20, weight=BOLD))
        self.pill = Button("", self.pill_pressed.emit, "chip", icon_after=True)
        self._numbers, self._faces = RegularNumber(self), QRegularExpressionValidator(_FACES, self)
        self._typing_die = False
        self.box.setParent(self)
        self.pill.setParent(self)
        for control in (self.die, self.pill):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            control.setCursor(Qt.CursorShape.PointingHandCursor)
        self.die.clicked.connect(self._type_die)
        self.box.textEdited.connect(lambda: self.called.emit(self.call, self.box.value))
        self.box.installEventFilter(self)

    @property
    def call(self) -> Call | None:
        return self.row.box or self.row.die

    def show_row(
        self, row: Row, calls: Mapping[Call, int], names: Mapping[CreatureId, str]
    ) -> None:
        same, self.row = (row.box or row.die) == self.call, row
        self._typing_die &= same
        title, call = plain(row.title), self.call
        if call and not (same and self.box.hasFocus()):
            self.box.value = calls.get(call)
        self.box.setPlaceholderText("" if row.rolled is None else str(row.rolled))
        self.box.setValidator(self._faces if call and call.what == "natural" else self._numbers)
        wanted = "The real d20" if call and call.what == "natural" else f"{title}’s total"
        self.box.setAccessibleName(f"{title} {plain(row.detail)}" if row.box else wanted)
        self.die.face = row.face
        self.die.setAccessibleName(self.spoken)
        explain(self.die, f"Type {wanted[0].lower() + wanted[1:] if row.saved is None else wanted}")
        self.setToolTip(
            tooltip("\n".join(filter(None, (row.working, plain(row.detail), row.hint))))
        )
        self.setAccessibleName(self.spoken)
        self.setAccessibleDescription(row.working or " ")
        if row.strike is not None:
            self.pill.set_label(short_name(names.get(row.target or "", "Target")))
            self.pill.set_icon("menu-down")
            self.pill.setAccessibleName(f"Target of attack {row.strike + 1}: {self.pill.text()}")
        elif row.saved is not None:
            self.pill.set_label("Saves" if row.saved else "Fails")
            self.pill.set_icon("check" if row.saved else "close")
            self.pill.setAccessibleName(f"{title} {self.pill.text().lower()}. Say otherwise")
        self._arrange()

    @property
    def spoken(self) -> str:
        row = self.row
        amount = f"takes {row.amount}" if row.amount else ""
        return ", ".join(filter(None, (plain(row.title), row.under, plain(row.detail), amount)))

    def tab_parts(self) -> list[QWidget]:
        return [self.die, self.box, self.pill]

    def _type_die(self) -> None:
        self._typing_die = True
        self._arrange()
        self.box.setFocus()
        self.box.selectAll()

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self._typing_die:
            self._typing_die = False
            self._arrange()
        return False

    @property
    def _has_pill(self) -> bool:
        row = self.row
        return row.strike is not None or (row.saved is not None and row.target is not None)

    def _arrange(self) -> None:
        row, middle = self.row, self.height() // 2
        self.die.setGeometry(-4, middle - _DIE // 2, _DIE, _DIE)
        self.box.setFixedWidth(_BOX if row.box else _DIE + 2)
        self.box.setGeometry(114 if row.box else 0, middle - 17, self.box.width(), 34)
        if self._has_pill:
            size = self.pill.sizeHint().boundedTo(QSize(132, 26))
            right = self.width() - (0 if row.box else _AMOUNT)
            self.pill.setGeometry(right - size.width(), middle - 13, size.width(), 26)
        self.box.setVisible(bool(row.box) or self._typing_die)
        self.die.setVisible(bool(row.die or row.face) and not self._typing_die)
        self.die.setEnabled(bool(row.die))
        self.pill.setVisible(self._has_pill)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme, row = QPainter(self), current_theme(), self.row
        width, height = self.width(), self.height()
        painter.fillRect(0, height - 1, width, 1, QColor(theme.border))
        end = self.pill.x() - 8 if self._has_pill else width - _AMOUNT * (not row.box)

        def line(left: float, right: float, shift: float = 0) -> QRectF:
            return QRectF(left, height / 2 - 10 + shift, right - left, 20)

        if row.box:
            paint_spans(painter, line(0, 110), row.title, theme, 15)
            used = 188 + paint_spans(painter, line(188, end), row.detail, theme, 15)
            paint_text(painter, line(used + 8, end), row.hint, theme.muted, 13, align=RIGHT)
            return
        used = max(
            paint_spans(painter, line(50, end, -9 * bool(row.under)), row.title, theme, 15),
            paint_text(painter, line(50, end, 9), row.under, theme.muted, 13),
        )
        middle = min(end, max(width * 0.36, 60 + used))
        details = wrapped(
            row.detail, end - middle - 4, lambda t: text_width(t, 13), 2 - bool(row.hint)
        )
        both = 9 * (len(details) + bool(row.hint) > 1)
        for detail, shift in zip(details, (-both, both), strict=False):
            paint_spans(painter, line(middle, end + 6, shift), detail, theme, 13)
        paint_text(painter, line(middle, end, both), row.hint, theme.warn, 13)
        if row.amount is not None:
            ink = theme.text if row.amount else theme.muted
            place = line(width - _AMOUNT, width)
            paint_text(painter, place, str(row.amount), ink, 22, bold=True, align=RIGHT)


class RowList(QWidget):
    """It has a widget only for each row that fits, so a hundred saves cost no more than six."""

    made = Signal(RowView)

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Row] = ()
        self.views: list[RowView] = []
        self._calls: Mapping[Call, int] = {}
        self._names: Mapping[CreatureId, str] = {}
        self.bar = QScrollBar(Qt.Orientation.Vertical, self)
        self.bar.setAccessibleName("More rows")
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.bar.valueChanged.connect(self._arrange)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)

    def show_rows(
        self, rows: Sequence[Row], calls: Mapping[Call, int], names: Mapping[CreatureId, str]
    ) -> None:
        grown = len(rows) != len(self.rows)
        self.rows, self._calls, self._names = rows, calls, names
        if grown:
            self.updateGeometry()
        self._arrange()

    def tab_parts(self) -> list[QWidget]:
        return [*self.views, self.bar]

    def focus_on(self, call: Call) -> None:
        place = next(n for n, row in enumerate(self.rows) if row.box == call)
        if not 0 <= place - self.bar.value() < self.bar.pageStep():
            self.bar.setValue(place)
        box = self.views[place - self.bar.value()].box
        box.setFocus()
        box.selectAll()

    def sizeHint(self) -> QSize:
        return QSize(300, _TALL * len(self.rows))

    def minimumSizeHint(self) -> QSize:
        return QSize(300, _SHORT * bool(self.rows))

    def _arrange(self) -> None:
        count = len(self.rows)
        fit = min(count, max(1, self.height() // _SHORT))
        self.bar.blockSignals(True)
        self.bar.setRange(0, count - fit)
        self.bar.setPageStep(fit)
        self.bar.blockSignals(False)
        self.bar.setVisible(count > fit)
        self.bar.setGeometry(self.width() - 10, 0, 10, self.height())
        height, width = min(_TALL, self.height() // max(1, fit)), self.width() - 16 * (count > fit)
        while len(self.views) < fit:
            self.views.append(RowView(self))
            self.made.emit(self.views[-1])
        for n, view in enumerate(self.views):
            if n < fit:
                view.setGeometry(0, n * height, width, height)
                view.show_row(self.rows[self.bar.value() + n], self._calls, self._names)
            view.setVisible(n < fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.bar.event(event)
