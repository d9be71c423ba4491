"""Small widgets and layouts. All of them show users' text as text."""

import html
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from math import ceil
from typing import TYPE_CHECKING, Literal, TypeVar

from PySide6 import QtGui
from PySide6.QtCore import QCoreApplication, QEvent, QRectF, QRegularExpression, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QRegularExpressionValidator,
)
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QStyleOptionButton,
    QVBoxLayout,
    QWidget,
)

from rolegend_desktop.ui.kit.icons import paint_icon
from rolegend_desktop.ui.kit.painting import ENGLISH, keycap_width, paint_keycap
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.typefaces import caption_font, display, font
from rolegend_desktop.wording.spans import Span, plain, to_html

if TYPE_CHECKING:
    from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

_DEEPEST_NESTING = 5
_GAP = 5
SPOKEN_LINES = 8  # Of a longer result, a screen reader is told this many.

LabelRole = Literal["plain", "muted", "caption", "error", "accent", "title", "headline"]
ButtonRole = Literal["plain", "primary", "chip", "flat", "tab"]
Item = QWidget | QLayout | int | None  # A number is a gap; None stretches.
Box = TypeVar("Box", bound=QBoxLayout)


def literal(text: str) -> str:
    """For buttons, menus and tabs, which would read & as a mnemonic and a tab as a shortcut."""
    return text.replace("&", "&&").replace("\t", " ")


def tooltip(text: str) -> str:
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def explain(control: QWidget, text: str) -> None:
    """A tooltip. Without a description beside it, a screen reader would read out its markup."""
    control.setToolTip(tooltip(text))
    control.setAccessibleDescription(text)


def shorten(text: str, length: int = 32) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


@cache
def keys(shortcut: str) -> str:
    """As this system writes it: ⌘D on a Mac."""
    text = QKeySequence(shortcut).toString(QKeySequence.SequenceFormat.NativeText)
    return text.replace("Return", "Enter")


def typed_text(event: QKeyEvent) -> bool:
    """A character to be typed, not a chord. AltGr reaches Qt as Ctrl and Alt together."""
    held = event.modifiers()
    chord = (
        held & Qt.KeyboardModifier.ControlModifier and not held & Qt.KeyboardModifier.AltModifier
    )
    return bool(event.text().strip()) and event.text().isprintable() and not chord


def reader_listening() -> bool:
    return QtGui.QAccessible.isActive()  # Through the module: PySide builds a class on first use.


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say it."""
    if reader_listening() and text:
        words = text.replace(" · ", ", ")
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(widget, words))


def give_caret(page: "QTextEdit | QPlainTextEdit") -> None:
    """Read-only text needs one, or a screen reader gets no further than its first line."""
    by_keys = Qt.TextInteractionFlag.TextSelectableByKeyboard
    page.setTextInteractionFlags(page.textInteractionFlags() | by_keys)


def label(text: str = "", role: LabelRole = "plain", *, wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    if role in ("title", "headline"):
        widget.setFont(display(24) if role == "title" else font(20, bold=True))
    elif role == "caption":
        widget.setFont(caption_font())
    return widget


class SpanLabel(QLabel):
    """Lines of styled, wrapping text that follow the theme."""

    def __init__(self, *lines: Iterable[Span]) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self._lines: list[list[Span]] = []
        self.show_lines(lines)

    def show_lines(self, lines: Iterable[Iterable[Span]]) -> None:
        self._lines = [list(line) for line in lines]
        tones = current_theme().tones
        body = "<br>".join(to_html(line, tones) for line in self._lines)
        self.setText(f"<div dir=ltr>{body}</div>" if body else "")

    @property
    def plain_text(self) -> str:
        return "\n".join(plain(line) for line in self._lines)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self.show_lines(self._lines)
        super().changeEvent(event)


class Button(QPushButton):
    """`hint` is a shortcut shown as a keycap. It binds nothing. A "chip" is a pill."""

    _frame_only = False

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        role: ButtonRole = "plain",
        hint: str = "",
        *,
        icon: str = "",
        icon_after: bool = False,
    ) -> None:
        super().__init__()
        self._hint, self._icon, self._icon_after = keys(hint), icon, icon_after
        self.set_label(text)
        self.setProperty("role", role)
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFont(font(14) if role == "chip" else font(bold=True))
        if on_click:
            self.clicked.connect(lambda: on_click())

    @property
    def _label(self) -> str:
        return self.text().replace("&&", "&")

    def set_label(self, text: str) -> None:
        self.setText(literal(text))
        self.setAccessibleName(text)

    def set_role(self, role: ButtonRole) -> None:
        if role != self.property("role"):
            self.setProperty("role", role)
            self.style().polish(self)
            self.update()

    def set_hint(self, hint: str) -> None:
        if keys(hint) != self._hint:
            self._hint = keys(hint)
            self.updateGeometry()
            self.update()

    def set_icon(self, icon: str) -> None:
        if icon != self._icon:
            self._icon = icon
            self.updateGeometry()
            self.update()

    def _beside_text(self) -> tuple[float, float]:
        """The widths of the icon and the keycap, each with its gap."""
        icon = self.font().pixelSize() + 2 + _GAP * bool(self._label) if self._icon else 0
        return icon, keycap_width(self._hint) + _GAP + 2 if self._hint else 0

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        if not self._label:
            return QSize(hint.height(), hint.height())
        return hint + QSize(ceil(sum(self._beside_text())), 0)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _ink(self) -> str:
        theme, role = current_theme(), self.property("role")
        if not self.isEnabled():
            return theme.faint
        if role == "primary":
            return theme.on_accent
        quiet = role in ("flat", "chip") and not (self.isChecked() or self.underMouse())
        return theme.muted if quiet else theme.text

    def initStyleOption(self, option: QStyleOptionButton) -> None:
        """Asking QStyle for the frame would load it, which is 5 ms of start-up."""
        super().initStyleOption(option)
        if self._frame_only:
            option.text = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self._hint or self._icon):
            super().paintEvent(event)
            return
        self._frame_only = True
        super().paintEvent(event)
        self._frame_only = False
        painter, ink = QPainter(self), self._ink()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        (icon, cap), metrics, height = self._beside_text(), self.fontMetrics(), self.height()
        room = max(0, round(self.width() - icon - cap - 2 * _GAP))
        text = metrics.elidedText(self._label, Qt.TextElideMode.ElideRight, room)
        width, size = metrics.horizontalAdvance(text), self.font().pixelSize() + 2
        left = round((self.width() - icon - width - cap) / 2)
        painter.setPen(QColor(ink))
        place = QRectF(left + icon * (not self._icon_after), 0, width + 2, height)
        painter.drawText(place, int(Qt.AlignmentFlag.AlignVCenter) | ENGLISH, text)
        if self._icon:
            x = left + width + icon - size if self._icon_after else left
            paint_icon(painter, QRectF(x, 0, size, height), self._icon, ink)
        if self._hint:
            place = QRectF(left + icon + width + _GAP + 2, height / 2 - 9, cap - _GAP - 2, 19)
            paint_keycap(painter, place, self._hint, ink)


def toggle(text: str, on_change: Callable[[], object], role: ButtonRole = "chip") -> Button:
    """`on_change` runs when the user turns it on or off, not when code does."""
    button = Button(text, on_change, role)
    button.setCheckable(True)
    return button


def text_field(name: str, placeholder: str = "") -> QLineEdit:
    field = QLineEdit()
    field.setAccessibleName(name)
    field.setPlaceholderText(placeholder)
    return field


class NumberField(QLineEdit):
    """A whole number, or nothing."""

    def __init__(self, name: str, placeholder: str = "", width: int = 64) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setFixedWidth(width)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setValidator(RegularNumber(self))

    @property
    def value(self) -> int | None:
        return int(self.text()) if self.text().strip("+-") else None

    @value.setter
    def value(self, number: int | None) -> None:
        self.setText("" if number is None else str(number))


class RegularNumber(QRegularExpressionValidator):
    """Unlike QIntValidator, it takes no locale's separators, so `int` reads whatever it accepts."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(QRegularExpression(r"[+-]?[0-9]{0,7}"), parent)


def _fill(box: Box, items: Sequence[Item], spacing: int, margin: int) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def row(*items: Item, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    return _fill(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margin)


def holder(layout: QLayout) -> QWidget:
    """A layout as one widget, so that it can be hidden."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Panel(QFrame):
    def __init__(
        self, layout: QLayout | None = None, role: Literal["panel", "inset", "well"] = "panel"
    ) -> None:
        super().__init__()
        self.setProperty("role", role)
        if layout is not None:
            self.setLayout(layout)


def own_viewport(area: QAbstractScrollArea) -> None:
    """For an area that paints every pixel itself.

    To wrap the viewport that Qt makes, PySide would load every kind of widget: 15 ms of start-up.
    """
    area.setViewport(viewport := QWidget())
    viewport.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)


def steady_scroll_bar(area: QAbstractScrollArea) -> None:
    """Keep its room even when it has nothing to scroll, so that the contents never wrap again."""
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    bar = area.verticalScrollBar()
    bar.setEnabled(False)
    bar.rangeChanged.connect(lambda low, high: bar.setEnabled(high > low))


@contextmanager
def laid_out_after(layout: QLayout | None) -> Iterator[None]:
    """Otherwise Qt lays the whole window out again for each widget that is shown."""
    assert layout is not None
    layout.setEnabled(False)
    try:
        yield
    finally:
        layout.setEnabled(True)
        layout.update()


def settle_layouts() -> None:
    """Qt settles one level of nesting between paints, so the first would show a stale layout."""
    for _ in range(_DEEPEST_NESTING):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


class ElidedLabel(QLabel):
    """One line that gives way to its neighbours, and never lays the window out again."""

    def __init__(self, face: QFont, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft) -> None:
        super().__init__()
        self.setFont(face)
        self.setFixedHeight(QFontMetrics(face).height())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._align = align
        self.span = Span("")

    def show_span(self, span: Span) -> None:
        if span != self.span:
            self.span = span
            self.setAccessibleName(span.text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setPen(QColor(current_theme().tones[self.span.tone]))
        text = self.fontMetrics().elidedText(
            self.span.text, Qt.TextElideMode.ElideRight, self.width()
        )
        painter.drawText(
            self.rect(), int(self._align | Qt.AlignmentFlag.AlignVCenter) | ENGLISH, text
        )
