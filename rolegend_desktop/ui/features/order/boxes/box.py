"""A small box that lies over the window, beside the row that it is about."""

from collections.abc import Hashable
from weakref import WeakKeyDictionary

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QWidget

from rolegend_desktop.campaign import Change
from rolegend_desktop.model.commands import AnyCommand
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.order.table import OrderTable
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.painting import tinted
from rolegend_desktop.ui.kit.tabbing import tab_through
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import (
    Button,
    ElidedLabel,
    SpanLabel,
    announce,
    column,
    explain,
    row,
    toggle,
    typed_text,
)
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.spans import Span

_SHADOW, _PADDING, _DELETE_AFTER_MS = 12, 14, 60
# What was typed in each box that a click elsewhere put away, by field.
_put_aside: WeakKeyDictionary[Desk, dict[tuple[object, ...], dict[str, str]]] = WeakKeyDictionary()


class Box(QWidget):
    """Fill `body`, override `enter`, and end with `pop_up`. It deletes itself on closing."""

    def __init__(self, desk: Desk, title: str, width: int) -> None:
        super().__init__(desk.window)
        self.desk = desk
        self.secret: Button | None = None
        self._key: tuple[object, ...] = ()
        self._first: QWidget = self
        for other in self.window().findChildren(Box):
            if other is not self:
                other.put_away()
        self._came_from = self.window().focusWidget()
        self.setAccessibleName(title)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFixedWidth(width + 2 * _SHADOW)
        self.title = ElidedLabel(font(17, bold=True))
        self.title.show_span(Span(title))
        close = Button("", self.put_away, "flat", icon="close")
        close.setAccessibleName("Close")
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keyboard has Escape.
        self.heading = row(self.title, close, spacing=6)
        self.heading.setStretchFactor(self.title, 1)
        self.note = SpanLabel()
        self.body = column(self.heading, margin=_SHADOW + _PADDING)
        self.setLayout(self.body)

    def enter(self) -> None:
        """Enter, unless a button has the focus."""

    def focus_entered(self, control: QWidget) -> None:
        """One of its own controls has the focus."""

    def offer_secrecy(self, secret: bool = False) -> Button:
        self.secret = toggle("Secret", lambda: None)
        self.secret.setChecked(secret)
        explain(self.secret, "Keep it from the player screen.")
        self.heading.insertWidget(1, self.secret)
        return self.secret

    def pop_up(self, who: CreatureId, first: QWidget, key: Hashable = None) -> None:
        """A box of the same kind and `key` comes back with what was typed in it."""
        self._key, self._first, window = (type(self), key or who), first, self.window()
        self._corner = QPoint(window.width() // 3, window.height() // 4)
        if order := window.findChild(OrderTable):
            order.reveal(place := order.order.places[who])
            self._corner = order.viewport().mapTo(window, order.rect_of(place).topRight())
        typed = _put_aside.get(self.desk, {}).pop(self._key, {})
        for name, text in typed.items():
            for field in self.findChildren(QLineEdit):
                if field.accessibleName() == name:
                    field.selectAll()
                    field.insert(text)
        self.fit()
        self.show()
        self.raise_()
        first.setFocus()
        self.focus_entered(first)
        if isinstance(first, QLineEdit):
            first.selectAll()
        self.desk.changed.connect(self._table_changed)
        self.desk.campaign_changed.connect(self._close)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._focus_moved)
        if handle := window.windowHandle():
            handle.installEventFilter(self)

    def fit(self) -> None:
        self.body.activate()
        height = max(self.body.totalHeightForWidth(self.width()), self.body.minimumSize().height())
        if self._key:
            room = self.window().rect()
            left = min(self._corner.x() - 4, room.right() - self.width())
            top = min(self._corner.y() - _SHADOW, room.bottom() - height)
            self.setGeometry(max(0, left), max(0, top), self.width(), height)

    def tell(self, *lines: list[Span]) -> None:
        before = self.note.plain_text
        self.note.show_lines(lines)
        if self.note.plain_text != before and self.isVisible():
            self.fit()
            announce(self, self.note.plain_text)

    def refuse(self, message: str) -> None:
        self.tell([Span(message, "bad")])

    def submit(self, command: AnyCommand) -> None:
        """Perform it and close, or stay open and say why not."""
        secret = self.secret is not None and self.secret.isChecked()
        if self.desk.perform(command, secret=secret, on_error=self.refuse):
            self.discard()

    def discard(self) -> None:
        self._close()
        _put_aside.get(self.desk, {}).pop(self._key, None)

    def put_away(self) -> None:
        if not self.isHidden():
            fields = (field for field in self.findChildren(QLineEdit) if field.isModified())
            typed = {field.accessibleName(): field.text() for field in fields}
            _put_aside.setdefault(self.desk, {})[self._key] = typed
            self._close()

    def _close(self) -> None:
        if self.isHidden():
            return
        focus = self.window().focusWidget()
        inside = focus is not None and self.isAncestorOf(focus)
        self.hide()
        if inside and self._came_from and self._came_from.isVisible():
            self._came_from.setFocus()
        self.desk.foresee(self, ())
        QTimer.singleShot(_DELETE_AFTER_MS, self, self.deleteLater)

    def _table_changed(self, change: Change) -> None:
        if change.kind != "amend" and not self.desk.by_phone:
            self.put_away()

    def _focus_moved(self, _left: QWidget | None, entered: QWidget | None) -> None:
        if entered and self.isAncestorOf(entered):
            self.focus_entered(entered)
        elif entered and entered.window() is self.window():
            self.put_away()

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.MouseButtonPress and window.isWindowType()
        if pressed and isinstance(event, QMouseEvent):
            outside = not self.geometry().contains(event.position().toPoint())
            if outside and QApplication.activePopupWidget() is None:
                self.put_away()
        return False

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return self.isVisible() and tab_through(self, forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape:
            self.discard()
        elif event.key() in ENTER_KEYS and not event.isAutoRepeat():
            if isinstance(focus, QAbstractButton) and not focus.isCheckable():
                focus.click()
            else:
                self.enter()
        elif typed_text(event) and isinstance(self._first, QLineEdit):
            if not isinstance(focus, QLineEdit):
                self._first.setFocus()
                self._first.insert(event.text())
        elif typed_text(event):
            event.ignore()  # The window passes it to the command bar.

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        card = QRectF(self.rect()).adjusted(_SHADOW, _SHADOW, -_SHADOW, -_SHADOW)
        with QPainter(self) as painter:
            if card.adjusted(8, 8, -8, -8).contains(QRectF(event.rect())):
                painter.fillRect(event.rect(), QColor(theme.panel))
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tinted("black", 0.06))
            for reach in (9, 6, 3):
                shadow = card.adjusted(-reach, 3 - reach, reach, 3 + reach)
                painter.drawRoundedRect(shadow, 12 + reach, 12 + reach)
            painter.setPen(QColor(theme.outline))
            painter.setBrush(QColor(theme.panel))
            painter.drawRoundedRect(card.adjusted(0.5, 0.5, -0.5, -0.5), 12, 12)
