"""Joins the server's thread to the desk: changes go out to phones, and their requests come in."""

from __future__ import annotations

import errno
import os
from collections import deque
from collections.abc import Hashable
from concurrent.futures import Future
from hashlib import sha256
from typing import TYPE_CHECKING

import msgspec
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from rolegend_desktop.campaign import Change
from rolegend_desktop.model.commands import AnyCommand
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.phones.addresses import USUAL_PORT, is_key, new_key
from rolegend_desktop.players.messages import Reply, Request, Token
from rolegend_desktop.ui.features.phones import WAS_ON, networks
from rolegend_desktop.ui.session.desk import MONSTER_HIT_POINTS, Desk
from rolegend_desktop.ui.session.invitation import Invitation

if TYPE_CHECKING:  # Each is loaded only once phones are on.
    from rolegend_desktop.campaign.seats.host import Host
    from rolegend_desktop.phones.server import Server

ADDRESS, _PORT, _KEY = "phones/address", "phones/port", "phones/key"
_AFTER_THE_DM_MS = 12  # The DM's own window is painted first.
_LATER = Qt.ConnectionType.QueuedConnection


class Link(QObject):
    changed = Signal()  # On or off, the key, or the seats.
    _asked = Signal(object)
    _came_or_went = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.server: Server | None = None
        self.host: Host | None = None
        self.present: frozenset[Token] = frozenset()
        self._untold: deque[Change] = deque()
        self._requests: deque[tuple[Token, Request, Future[Reply]]] = deque()
        self._saved: dict[Token, CreatureId] = {}
        self._soon = QTimer(self, singleShot=True, interval=_AFTER_THE_DM_MS)
        self._soon.setTimerType(Qt.TimerType.PreciseTimer)
        self._soon.timeout.connect(self.catch_up)
        self._asked.connect(self._queue, _LATER)
        self._came_or_went.connect(self._count, _LATER)
        desk.changed.connect(self._note)
        desk.suspense.began.connect(self._throw)
        desk.campaign_changed.connect(self._start_afresh)
        desk.closing.connect(self.turn_off)
        for signal in (desk.phones.called, desk.phones.settled, desk.settings_changed):
            signal.connect(self._wake)

    @staticmethod
    def of(desk: Desk) -> Link:
        return desk.findChild(Link) or Link(desk)

    # On and off

    def turn_on(self, address: str = "", port: int | None = None) -> Server:
        """Phones keep their seats for as long as the address and the port stay the same."""
        from rolegend_desktop.phones.server import Server

        desk = self._desk
        self.turn_off()
        address, key = address or self.usual_address(), desk.text(_KEY)
        key = key if is_key(key) else new_key()
        last = desk.text(_PORT)
        usual = int(last) if last.isdecimal() and int(last) < 2**16 else USUAL_PORT
        for each in (usual, 0) if port is None else (port,):
            try:
                server = Server(address, each, key, self._hear, self._came_or_went.emit)
                break
            except OSError as error:
                why = _why_not(error, address, each)
        else:
            raise UserError(why)
        self.server = server
        self._keep({ADDRESS: address, _PORT: server.port, _KEY: key, WAS_ON: True})
        self._start_afresh()
        self._invite()
        return server

    def usual_address(self) -> str:
        """The last one, unless that reached no phone and a real network is there now."""
        found, last = networks.networks(), self._desk.text(ADDRESS)
        again = (each for each in found if each.address == last and not each.alone)
        return next((each.address for each in (*again, *found)), "127.0.0.1")

    def turn_off(self) -> None:
        if self.server is None:
            return
        self.server.stop()
        self.server, self.host, self.present = None, None, frozenset()
        self._requests.clear()
        self._keep({WAS_ON: False})
        self._desk.invite(None)
        self._tell_the_window()

    def renew(self) -> None:
        if self.server:
            self.server.renew(new_key())
            self._keep({_KEY: self.server.key})
            self._invite()

    def free(self, who: CreatureId) -> None:
        if self.host:
            self.host.free(who)
            self.catch_up()

    def _invite(self) -> None:
        import segno

        assert self.server
        self._desk.invite(Invitation(segno.make_qr(self.server.url, error="m").matrix))
        self.changed.emit()

    def _keep(self, values: dict[str, object]) -> None:
        """At once, since it is after a crash that they are needed."""
        for key, value in values.items():
            self._desk.settings.setValue(key, value)
        self._desk.settings.sync()

    @property
    def _seats_key(self) -> str:
        path = os.fsencode(self._desk.campaign.path or "")
        return f"phones/seats/{sha256(path).hexdigest()[:16]}"

    def _start_afresh(self) -> None:
        if self.server is None:
            return
        from rolegend_desktop.campaign.seats.host import Host

        self._desk.suspense.end()
        try:
            seats = msgspec.json.decode(self._desk.text(self._seats_key), type=dict[str, str])
        except msgspec.DecodeError:
            seats = {}
        self._untold.clear()
        for proposed in self._desk.phones.proposals:
            proposed.state = "declined"
        self._saved, self.host = dict(seats), Host(self._desk.campaign, seats, self._perform)
        self.catch_up()

    # From the desk to the phones

    def _note(self, change: Change) -> None:
        if self.host:
            self._untold.append(change)
            self._wake()

    def _wake(self) -> None:
        if self.host and not self._soon.isActive():
            self._soon.start()

    def _throw(self, change: Change) -> None:
        if self.host and self.server:
            self._follow(self.host)
            self.host.throw(change)
            self.server.show(self.host.views())

    def _follow(self, host: Host) -> None:
        while self._untold:
            host.follow(self._untold.popleft())
        host.monster_hit_points = self._desk.flag(MONSTER_HIT_POINTS)
        if host.calling or self._desk.phones.calling:
            host.call(self._desk.phones.calling)

    def catch_up(self) -> None:
        """While a die is in the air, requests wait for it, so that no phone cuts it short."""
        host, server, suspense = self.host, self.server, self._desk.suspense
        if not (host and server):
            return
        self._follow(host)
        while not suspense.change and host.release():
            self._follow(host)
        if self._requests and not suspense.change:
            self._serve(host, server, *self._requests.popleft())
        else:
            server.show(host.views())
        self._soon.stop()
        self._tell_the_window()

    def _serve(
        self, host: Host, server: Server, token: Token, request: Request, future: Future[Reply]
    ) -> None:
        """A bug goes on to the top-level handler, and the other phones carry on."""
        reply = Reply("Something went wrong. Tell the DM.")
        try:
            reply = host.take(token, request)
            self._follow(host)
            server.show(host.views())
        finally:
            if future.set_running_or_notify_cancel():
                future.set_result(reply)

    def _tell_the_window(self) -> None:
        host, phones = self.host, self._desk.phones
        if host and host.seats != self._saved:
            self._saved = dict(host.seats)
            self._keep({self._seats_key: msgspec.json.encode(host.seats).decode()})
        now = (
            len(self.present) if host else None,
            frozenset(hero.id for hero in host.heroes.values()) if host else frozenset(),
            host.proposals if host else (),
            list(host.held()) if host else (),
        )
        if now != (phones.joined, phones.seated, phones.proposals, phones.held):
            phones.joined, phones.seated, phones.proposals, phones.held = now
            phones.changed.emit()
            self.changed.emit()

    # From the phones to the desk

    def _hear(self, token: Token, request: Request, future: Future[Reply]) -> None:
        self._asked.emit((token, request, future))

    def _queue(self, asked: tuple[Token, Request, Future[Reply]]) -> None:
        if self.host and not asked[2].cancelled():
            self._requests.append(asked)
            self.catch_up()

    def _count(self, present: frozenset[Token]) -> None:
        if self.host:
            self.present = present
            self._tell_the_window()
            self.changed.emit()

    def _perform(self, command: AnyCommand, line: Hashable) -> object:
        """A number in the bar that was for this very roll would otherwise fall on the next one."""
        desk, asking = self._desk, self._desk.asking.current
        if asking and asking.about == line:
            desk.answered.emit()
        return desk.perform(command, by_phone=True)


def _why_not(error: OSError, address: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Another program is using port {port} of {address}."
    if error.errno == errno.EADDRNOTAVAIL:
        return f"{address} isn’t an address of this computer."
    return f"Phones can’t listen on {address}:{port}: {error.strerror}."


def turn_on(desk: Desk, address: str, port: int | None) -> str:
    return Link.of(desk).turn_on(address, port).url


def resume(desk: Desk) -> None:
    """Only on the network that they were on."""
    try:
        Link.of(desk).turn_on(desk.text(ADDRESS) or "127.0.0.1")
    except UserError as error:
        desk.remember(WAS_ON, False)
        desk.complain(f"Phones are off. {error}")
    else:
        desk.say("Phones are on again, as they were when the app stopped.")
