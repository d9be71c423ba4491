"""Phones on and off, the code to scan, and who has which seat."""

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.phones.addresses import Network
from rolegend_desktop.ui.features.phones import networks
from rolegend_desktop.ui.features.phones.link import Link
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.faces import Face, FaceView
from rolegend_desktop.ui.kit.icons import paint_icon
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import (
    Button,
    ElidedLabel,
    column,
    explain,
    holder,
    label,
    row,
)
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog
from rolegend_desktop.wording.spans import Span

_CODE, _MOST_SEATS, _NOBODY_YET_MS, _LOOK_AGAIN_MS = 270, 10, 20_000, 2000
_ABOUT = (
    "Players scan a code, pick their hero, roll their own saves and send you their turns. They "
    "need only a browser and this computer’s Wi-Fi or hotspot. They see no more than the player "
    "screen and their own sheet, and nothing goes to the internet."
)
_ALONE = "No phone can reach this address. Join a Wi-Fi network or a hotspot, and choose it here."
_SCAN = "Scan the code with a phone’s camera, or type the address. It is on the player screen too."
_NOBODY = (
    "Nobody has joined yet. Phones must be on the same Wi-Fi, and your firewall must allow "
    "Rolegend Desktop on private networks. Guest Wi-Fi often keeps devices apart: use a hotspot."
)


class _Code(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setFixedSize(_CODE, _CODE)
        self.setAccessibleName("Code to join by")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if invitation := self._desk.invitation:
                image = invitation.image()
                side = _CODE // image.width() * image.width()
                painter.fillRect(self.rect(), Qt.GlobalColor.white)
                painter.drawImage(
                    QRectF((_CODE - side) // 2, (_CODE - side) // 2, side, side), image
                )
            else:
                painter.fillRect(self.rect(), current_theme().well)
                paint_icon(painter, QRectF(self.rect()), "qrcode-scan", current_theme().faint, 110)


class _Seat(QWidget):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self.who = ""
        self.face, self.name = FaceView(30), ElidedLabel(font(bold=True))
        self.state = ElidedLabel(font(14), Qt.AlignmentFlag.AlignRight)
        self.free = Button("Free", lambda: link.free(self.who), "flat")
        kept = self.free.sizePolicy()
        kept.setRetainSizeWhenHidden(True)
        self.free.setSizePolicy(kept)
        parts = row(self.face, self.name, self.state, self.free)
        parts.setStretch(1, 1)
        parts.setStretch(2, 1)
        self.setLayout(parts)

    def show_hero(self, hero: Creature, face: Face, here: bool | None) -> None:
        self.who = hero.id
        self.face.show_face(face)
        self.name.show_span(Span(hero.name))
        states = {True: Span("Joined", "good"), False: Span("Asleep or away", "warn")}
        self.state.show_span(Span("No phone", "muted") if here is None else states[here])
        self.free.setAccessibleName(f"Free {hero.name}’s seat")
        self.free.setVisible(here is not None)


class PhonesDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Phones", "Turn on")
        self.link = link = Link.of(desk)
        self._networks: list[Network] = []
        self.network: Dropdown[str] = Dropdown("Network")
        self.code, self.advice = _Code(desk), label(role="muted", wrap=True)
        self.url = label()
        self.url.setFont(font(14, bold=True))
        self.url.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.seats: list[_Seat] = []
        self._seats, self.watching = column(spacing=2), label(role="muted")
        self.renew, self.off = Button("Renew key", link.renew), Button("Turn off", link.turn_off)
        explain(self.renew, "The old code stops working. Players scan again, and keep their seats.")
        self.footer.insertWidget(1, self.renew)
        self.footer.insertWidget(2, self.off)
        self.cancel_button.set_label("Close")
        choice = row(label("Network"), self.network, None)
        side = holder(column(self.advice, choice, self._seats, self.watching, None, spacing=10))
        side.setMinimumWidth(390)
        self.body.addLayout(row(column(self.code, self.url, None), side, spacing=20))
        self._patience = QTimer(self, singleShot=True, interval=_NOBODY_YET_MS)
        self._patience.timeout.connect(self._refresh)
        self._patience.start()
        self.network.activated.connect(self._move)
        link.changed.connect(self._refresh)
        self._list_networks(link.server.address if link.server else link.usual_address())
        looking = QTimer(self, interval=_LOOK_AGAIN_MS)
        looking.timeout.connect(self._look_again)
        looking.start()
        self._refresh()
        self.apply_button.setFocus()

    def _list_networks(self, chosen: str) -> None:
        self._networks = networks.networks()
        names = {
            each.address: f"{'This computer only' if each.alone else each.name}: {each.address}"
            for each in self._networks
        }
        self.network.set_choices(names | {chosen: names.get(chosen, f"Not connected: {chosen}")})
        self.network.value = chosen

    def _look_again(self) -> None:
        """The DM may join a network while this is open."""
        if networks.networks() != self._networks:
            server = self.link.server
            self._list_networks(server.address if server else self.link.usual_address())
            self._refresh()

    def apply(self) -> None:
        if self.link.server:
            self.accept()
        else:
            self._turn_on()

    def _turn_on(self) -> None:
        self.show_error()
        self._patience.start()
        try:
            self.link.turn_on(self.network.value)
        except UserError as error:
            self.show_error(str(error))

    def _move(self) -> None:
        if self.link.server and self.link.server.address != self.network.value:
            self._turn_on()
        self._refresh()

    def _refresh(self) -> None:
        link, server = self.link, self.link.server
        if Network(self.network.value).alone:
            self.advice.setText(_ALONE if server else f"{_ABOUT}\n\n{_ALONE}")
        elif server:
            self.advice.setText(_SCAN if link.present or self._patience.isActive() else _NOBODY)
        else:
            self.advice.setText(_ABOUT)
        self.url.setText(server.url.removeprefix("http://").rstrip("/") if server else "")
        self.apply_button.set_label("Done" if server else "Turn on")
        self.cancel_button.setHidden(server is not None)
        for button in (self.renew, self.off):
            button.setVisible(server is not None)
        self.code.update()
        self._show_seats()

    def _show_seats(self) -> None:
        link, table = self.link, self.desk.table
        tokens = {hero.id: token for token, hero in link.host.heroes.items()} if link.host else {}
        heroes = [each for each in table.party if each.kind == "character"] if link.host else []
        if len(heroes) > _MOST_SEATS:
            heroes = [each for each in heroes if each.id in tokens]
        while len(self.seats) < len(heroes):
            self.seats.append(_Seat(link))
            self._seats.addWidget(self.seats[-1])
        for seat, hero in zip(self.seats, heroes, strict=False):
            here = tokens[hero.id] in link.present if hero.id in tokens else None
            seat.show_hero(hero, Face.at(table, hero), here)
        for place, seat in enumerate(self.seats):
            seat.setVisible(place < len(heroes))
        others = len(link.present - set(tokens.values()))
        self.watching.setText(f"{others} watching, with no hero" * bool(others))
