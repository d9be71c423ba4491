"""The window that the players watch: the order, the last result and the party, or a death save."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from rolegend_desktop.players.screen import ActionView, Drama, moment_of
from rolegend_desktop.players.table import Row, TableView
from rolegend_desktop.ui.features.players.join_code import CAPTION, JoinCode
from rolegend_desktop.ui.features.players.result import Result
from rolegend_desktop.ui.features.players.ribbon import Ribbon
from rolegend_desktop.ui.features.players.seats import Seats, height_for
from rolegend_desktop.ui.features.players.vigil import Vigil
from rolegend_desktop.ui.kit import flourishes
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.session.invitation import Invitation
from rolegend_desktop.wording.banners import Banner
from rolegend_desktop.wording.rows import short_name
from rolegend_desktop.wording.spans import Span, plain

_MARGIN, _RIBBON = 44, 112  # The margin allows for a television's overscan.
_SMALL_CODE, _LARGE_CODE = 230, 400
_LONGEST_NAME = 24  # Letters, in the heading of a turn.


class PlayerScreen(QWidget):
    showing = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Player screen")
        self.setAccessibleName("Player screen")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        # Whatever the DM types next must still go to the command bar.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setMinimumSize(480, 270)
        self.view, self.happened = TableView(), ActionView()
        self.ribbon, self.result, self.seats = Ribbon(self), Result(self), Seats(self)
        self.code, self.vigil = JoinCode(self), Vigil(self)
        self._thrown: Drama | None = None  # Its die went up before its result was told.
        self._layout: object = None
        self._backdrops: dict[bool, tuple[object, QPixmap]] = {}

    @property
    def line(self) -> str:
        return self.happened.line

    @property
    def told(self) -> str:
        """The words that stay up from one action to the next."""
        return f"{self.line}\n{plain(self.happened.headline)}\n{self.vigil.name}"

    @property
    def in_the_air(self) -> bool:
        return self._thrown is not None

    def throw(self, drama: Drama | None) -> None:
        """Only the die, until `present` is given the same drama."""
        if drama and (moment := moment_of(drama)):
            self._thrown = drama
            self.vigil.show_words(drama.name, "")
            self._arrange()
            self.vigil.stage.play(moment, drama.before, drama.after, animate=True)

    def present(self, view: TableView, happened: ActionView, animate: bool) -> None:
        """What has nothing to show leaves the last result where it is."""
        moved, news = view != self.view, happened != ActionView()
        thrown, self._thrown, self.view = self._thrown, None, view
        if news:
            self.happened = happened
            self.result.throw(() if moment_of(happened.drama) else happened.rolls, animate)
        drama, acting = happened.drama, self._acting
        turn = not news or bool(happened.banner and happened.banner.turn)
        if drama and (moment := moment_of(drama)):
            self.vigil.show_words(drama.name, self.line)
            if drama != thrown:
                self.vigil.stage.play(moment, drama.before, drama.after, animate)
            # The DM's own window has shown the result by now.
            self.vigil.stage.die.skip()
        elif acting and acting.marks and turn and (news or moved):
            self.vigil.show_words(acting.name, happened.line)
            self.vigil.stage.show_marks(*acting.marks)
        elif news or moved:
            self.vigil.show_words("", "")
        self._refresh()

    def tell(self, line: str) -> None:
        self.happened = self.happened._replace(line=line)
        self.vigil.show_words(self.vigil.name, line if self.vigil.name else "")
        self._refresh()

    def forget(self) -> None:
        self.view, self.happened, self._thrown = TableView(), ActionView(), None
        self.result.throw((), animate=False)
        self.vigil.stage.show_marks(0, 0)
        self.vigil.show_words("", "")

    def invite(self, invitation: Invitation | None) -> None:
        self.code.show_invitation(invitation)
        self._refresh()

    @property
    def _acting(self) -> Row | None:
        return None if self.view.acting is None else self.view.rows[self.view.acting]

    @property
    def _idle(self) -> bool:
        return self.view.round is None and self.happened == ActionView()

    def _refresh(self) -> None:
        self._arrange()
        banner, acting = self.happened.banner, self._acting
        if self.happened == ActionView():
            words = f"{acting.name}’s turn" if acting else self.view.title
            banner = Banner("", Span(words), turn=True)
        if banner and banner.turn and acting and len(acting.name) > _LONGEST_NAME:
            words = banner.result.text.replace(acting.name, short_name(acting.name))
            banner = banner._replace(result=Span(words))
        self.result.show_words(banner, self.line, acting if banner and banner.turn else None)
        self.ribbon.show_view(self.view)
        self.seats.show_view(self.view)

    def _arrange(self) -> None:
        vigil, seats = bool(self.vigil.name), height_for(len(self.view.seats))
        code = 0 if not self.code.invitation else _LARGE_CODE if self._idle else _SMALL_CODE
        if self._layout == (layout := (self.size(), vigil, seats, code)):
            return
        self._layout = layout
        unit = min(self.width() / 1920, self.height() / 1080)
        whole = QRectF(0, 0, self.width() / unit, self.height() / unit)
        room = whole.adjusted(_MARGIN, _MARGIN - 16, -_MARGIN, 10 - _MARGIN)
        self.vigil.place(whole, unit)
        self.ribbon.place(QRectF(room.x(), room.y(), room.width(), _RIBBON), unit)
        self.seats.place(QRectF(room.x(), room.bottom() - seats, room.width(), seats), unit)
        room.adjust(0, _RIBBON + 20, 0, -seats - 20)
        if code:
            corner = QRectF(
                room.right() - code, room.bottom() - code - CAPTION, code, code + CAPTION
            )
            if self._idle:
                corner.moveCenter(room.center())
                corner.moveRight(room.right() - 120)
            self.code.place(corner, unit)
            room.setRight(corner.x())
        self.result.place(room, unit)
        for part in (self.ribbon, self.result, self.seats):
            part.setHidden(vigil)
        self.code.setVisible(bool(code) and not vigil)
        self.vigil.setVisible(vigil)
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self.showing.emit(True)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.showing.emit(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop(bool(self.vigil.name)))

    def _backdrop(self, vigil: bool) -> QPixmap:
        """Kept, since a gradient of this size takes longer than a frame."""
        theme, ratio = current_theme(), self.devicePixelRatioF()
        look = self.size(), ratio, theme
        if vigil not in self._backdrops or self._backdrops[vigil][0] != look:
            picture = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(theme.window))
            with QPainter(picture) as painter:
                colour, strength = (theme.bloodied, 0.42) if vigil else (theme.temp, 0.2)
                flourishes.glow(painter, QRectF(self.rect()), colour, strength)
            self._backdrops[vigil] = look, picture
        return self._backdrops[vigil][1]
