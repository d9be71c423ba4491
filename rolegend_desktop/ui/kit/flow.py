"""A row of widgets that wraps."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget


class _Sized(NamedTuple):
    item: QLayoutItem
    width: int
    height: int


class _Arrangement(NamedTuple):
    places: list[tuple[int, int, _Sized]]
    height: int


class Flow(QLayout):
    def __init__(self, *widgets: QWidget, spacing: int = 6, centred: bool = False) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._centred = centred
        # Kept until something changes, since Qt asks many times in one pass.
        self._shown: list[_Sized] | None = None
        self._by_width: dict[int, _Arrangement] = {}
        self.setSpacing(spacing)
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._shown, self._by_width = None, {}  # They must not outlive the item.
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._arranged(width).height

    def invalidate(self) -> None:
        self._shown, self._by_width = None, {}
        super().invalidate()

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        sizes = self._sizes()
        return QSize(max((s.width for s in sizes), default=0), _tallest(sizes))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        left, top = rect.x(), rect.y()
        for x, y, (item, width, height) in self._arranged(rect.width()).places:
            item.setGeometry(QRect(left + x, top + y, width, height))

    def _sizes(self) -> list[_Sized]:
        if self._shown is None:
            hints = ((item, item.sizeHint()) for item in self._items if not item.isEmpty())
            self._shown = [_Sized(item, hint.width(), hint.height()) for item, hint in hints]
        return self._shown

    def _arranged(self, room: int) -> _Arrangement:
        if room not in self._by_width:
            places, gap, y = [], self.spacing(), 0
            for line in _wrapped(self._sizes(), room, gap):
                spare = room - sum(sized.width + gap for sized in line) + gap
                x, height = spare // 2 if self._centred else 0, _tallest(line)
                for sized in line:
                    places.append((x, y + (height - sized.height) // 2, sized))
                    x += sized.width + gap
                y += height + gap
            self._by_width[room] = _Arrangement(places, max(0, y - gap))
        return self._by_width[room]


def _tallest(sizes: list[_Sized]) -> int:
    return max((sized.height for sized in sizes), default=0)


def _wrapped(sizes: list[_Sized], room: int, gap: int) -> list[list[_Sized]]:
    lines: list[list[_Sized]] = []
    x = 0
    for item, width, height in sizes:
        if not lines or x + width > room:
            lines.append([])
            x = 0
        lines[-1].append(_Sized(item, min(width, room), height))
        x += width + gap
    return lines
