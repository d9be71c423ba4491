"""The searchable list of monsters, which the Monsters and Encounters tabs share."""

import re
from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QLayout

from rolegend_desktop.content.catalogue import HOMEBREW, Filters, Listing, search
from rolegend_desktop.ui.features.bestiary.finder import Column, Finder
from rolegend_desktop.ui.kit.faces import Face, paint_face
from rolegend_desktop.ui.kit.theme import Theme, current_theme
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.homebrew import homebrew_of
from rolegend_desktop.wording.icons import creature_icon

_COUNTED = re.compile(r"\s*(\d{1,4})\s*(?:[x×]\s)?(.*)")


@cache
def _face(creature_type: str, theme: Theme) -> QIcon:
    picture = QPixmap(48, 48)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint_face(
            painter, QRectF(picture.rect()), Face(creature_icon(creature_type), False), theme
        )
    return QIcon(picture)


NAME = Column[Listing](
    "Name", lambda listing: listing.name, 0, lambda listing: _face(listing.type, current_theme())
)
CR = Column[Listing]("CR", lambda listing: listing.cr, 46)
TYPE = Column[Listing]("Type", lambda listing: listing.type.partition(" ")[0], 104)
RULES = Column[Listing](
    "Rules", lambda listing: HOMEBREW if listing.source == HOMEBREW else listing.edition, 94
)


class MonsterFinder(Finder[Listing]):
    """A number before the name is how many: "4gob"."""

    def __init__(
        self, desk: Desk, columns: list[Column[Listing]], filters: QLayout | None = None
    ) -> None:
        super().__init__("Monsters", "4 goblins, then Enter", columns, self._find, filters)
        self._desk = desk
        self.filters = Filters()
        self.typed_count: int | None = None

    def _find(self, text: str) -> list[Listing]:
        counted = _COUNTED.fullmatch(text)
        self.typed_count = int(counted[1]) if counted else None
        edition = self._desk.table.options.edition
        homebrew = homebrew_of(self._desk).values()
        return search(counted[2] if counted else text, edition, self.filters, homebrew)
