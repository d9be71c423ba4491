"""One thread that talks to every phone, so that none of them can keep the window waiting."""

import asyncio
import logging
import math
import re
import secrets
import socket
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from typing import Any

import msgspec
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request as HttpRequest
from websockets.http11 import Response

from rolegend_desktop.phones import pages
from rolegend_desktop.phones.addresses import require_private
from rolegend_desktop.players.messages import Ping, Reply, Request, Token, Views

MOST_BYTES = 8192  # In one message.
MOST_A_SECOND, MOST_AT_ONCE = 10, 40  # Messages from one phone.
MOST_PHONES, MOST_PHONES_OF_ONE_ADDRESS = 32, 16
MOST_CONNECTIONS, MOST_CONNECTIONS_OF_ONE_ADDRESS = 192, 96  # A page loads through six.
PATIENCE = 10.0  # Seconds that a phone may take to say who it is, answer a ping, or read.
_SLOWEST_DOWNLOAD = 60
_BREATH = 0.004  # Between requests, which the window has for itself.
_SOCKET = re.compile(r"socket/([0-9a-f]{32})")
_OLD_CODE = "This code is old or mistyped. Scan the one on the DM’s screen."

# Both are called on the server's thread. The future is for the reply.
Hear = Callable[[Token, Request, "Future[Reply]"], object]
Present = Callable[[frozenset[Token]], object]

_decode = msgspec.json.Decoder(Request).decode
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())  # A phone that drops off is no news.
_log.propagate = False


@dataclass(eq=False)
class _Phone:
    connection: ServerConnection
    token: Token
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    shown: bytes = b""
    allowance: float = math.inf  # As many as may come at once.
    heard: float = field(default_factory=time.monotonic)

    def may_speak(self) -> bool:
        now = time.monotonic()
        self.allowance = min(MOST_AT_ONCE, self.allowance + (now - self.heard) * MOST_A_SECOND) - 1
        self.heard = now
        return self.allowance >= 0


class Server:
    """It listens from when it is made until `stop`. Making it can raise an OSError."""

    def __init__(self, address: str, port: int, key: str, hear: Hear, present: Present) -> None:
        require_private(address)
        self._socket = _listen(address, port)
        self.address, self.port, self.key = address, self._socket.getsockname()[1], key
        names = {address, *["localhost"] * (address == "127.0.0.1")}
        self.hosts = {f"{name}:{self.port}".removesuffix(":80") for name in names}
        self._hear, self._present = hear, present
        self._views, self._board = Views(), b"{}"
        self._phones: set[_Phone] = set()
        self._connections: dict[ServerConnection, str] = {}  # With the address of each.
        self._greeted: dict[ServerConnection, Token] = {}
        self._loop = asyncio.SelectorEventLoop()  # Windows’ other kind would take over signals.
        self._stopping, self._turn = asyncio.Event(), asyncio.Lock()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    @property
    def url(self) -> str:
        return f"http://{self.address}:{self.port}/{self.key}/"

    def show(self, views: Views) -> None:
        self._loop.call_soon_threadsafe(self._show, views)

    def renew(self, key: str) -> None:
        self.key = key
        self._loop.call_soon_threadsafe(self._drop_everyone)

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    # All the rest is on the server's thread.

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        server = await serve(
            self._talk,
            sock=self._socket,
            process_request=self._greet,
            create_connection=partial(_Counted, self),  # type: ignore[arg-type]
            compression=None,
            server_header=None,
            open_timeout=_SLOWEST_DOWNLOAD,
            ping_interval=PATIENCE,
            ping_timeout=PATIENCE,
            close_timeout=1,
            max_size=MOST_BYTES,
            max_queue=4,
            logger=_log,
        )
        await self._stopping.wait()
        server.server.close()
        for _ in range(3):  # For any that was accepted a moment ago to be counted.
            await asyncio.sleep(0)
        self._drop_everyone()
        await asyncio.sleep(0)

    def admit(self, connection: ServerConnection) -> None:
        address = (connection.remote_address or ("",))[0]
        alike = Counter(self._connections.values())[address]
        if len(self._connections) >= MOST_CONNECTIONS or alike >= MOST_CONNECTIONS_OF_ONE_ADDRESS:
            connection.transport.abort()
            return
        self._connections[connection] = address
        with suppress(OSError):  # Or a reply would wait 40 ms behind the view before it.
            link = connection.transport.get_extra_info("socket")
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._loop.call_later(PATIENCE, self._drop_if_silent, connection)

    def _drop_if_silent(self, connection: ServerConnection) -> None:
        if connection.request is None and connection in self._connections:
            connection.transport.abort()

    def forget(self, connection: ServerConnection) -> None:
        self._connections.pop(connection, None)
        self._greeted.pop(connection, None)

    def _drop_everyone(self) -> None:
        for connection in list(self._connections):
            connection.transport.abort()

    def _greet(self, connection: ServerConnection, request: HttpRequest) -> Response | None:
        """None lets it open a socket."""
        hosts, origins = (request.headers.get_all(name) for name in ("Host", "Origin"))
        if len(hosts) != 1 or hosts[0] not in self.hosts:
            return pages.refusal(HTTPStatus.FORBIDDEN, "Use the address in the code.")
        key, slash, name = request.path.partition("?")[0].removeprefix("/").partition("/")
        wants_socket = _SOCKET.fullmatch(name)
        if (origins or wants_socket) and origins != [f"http://{hosts[0]}"]:
            return pages.refusal(HTTPStatus.FORBIDDEN, "Only the table’s own page may ask.")
        if not secrets.compare_digest(key.lower().encode(errors="replace"), self.key.encode()):
            return pages.refusal(HTTPStatus.NOT_FOUND, _OLD_CODE)
        if wants_socket:
            return self._make_room(connection, wants_socket[1])
        if not slash:
            moved = pages.refusal(HTTPStatus.FOUND, "")
            moved.headers["Location"] = f"/{self.key}/"
            return moved
        if name in pages.files():
            packed = "gzip" in ",".join(request.headers.get_all("Accept-Encoding"))
            return pages.file_response(name, hosts[0], packed)
        if picture := self._views.pictures.get(name.removeprefix("faces/")):
            return pages.picture_response(picture)
        return pages.refusal(HTTPStatus.NOT_FOUND, "There is no such page.")

    def _make_room(self, connection: ServerConnection, token: Token) -> Response | None:
        """A phone that wakes leaves a dead socket behind, which mustn't keep it out."""
        for old in [each for each, its in self._greeted.items() if its == token][:-1]:
            del self._greeted[old]
            old.transport.abort()
        address = self._connections.get(connection)
        others = {its: self._connections.get(each) for each, its in self._greeted.items()}
        others.pop(token, None)
        alike = Counter(others.values())[address]
        if len(others) >= MOST_PHONES or alike >= MOST_PHONES_OF_ONE_ADDRESS:
            return pages.refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The table is full.")
        self._greeted[connection] = token
        return None

    def _show(self, views: Views) -> None:
        self._views, self._board = views, msgspec.json.encode(views.board)
        for phone in self._phones:
            phone.stale.set()

    async def _talk(self, connection: ServerConnection) -> None:
        if (token := self._greeted.get(connection)) is None:
            return
        phone = _Phone(connection, token)
        self._phones.add(phone)
        self._present(frozenset(each.token for each in self._phones))
        showing = asyncio.create_task(self._keep_shown(phone))
        try:
            with suppress(ConnectionClosed):
                await self._listen_to(phone)
        finally:
            showing.cancel()
            self._phones.remove(phone)
            self._present(frozenset(each.token for each in self._phones))

    async def _listen_to(self, phone: _Phone) -> None:
        async for message in phone.connection:
            if not phone.may_speak():
                await phone.connection.close(CloseCode.POLICY_VIOLATION, "Too many messages.")
                return
            try:
                request = _decode(message)
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                reply = Reply(f"That can’t be read: {str(error)[:200]}")
            else:
                reply = Reply() if isinstance(request, Ping) else await self._ask(phone, request)
            await self._catch_up(phone)  # So that the reply never finds an older view.
            await self._send(phone, msgspec.json.encode(reply))

    async def _ask(self, phone: _Phone, request: Request) -> Reply:
        """The window is given one request at a time, in turn."""
        async with self._turn:
            if phone.connection not in self._greeted:
                return Reply()
            reply: Future[Reply] = Future()
            self._hear(phone.token, request, reply)
            found = await asyncio.wrap_future(reply)
            await asyncio.sleep(_BREATH)
            return found

    async def _keep_shown(self, phone: _Phone) -> None:
        """A slow phone skips to the newest view, so nothing piles up for it."""
        with suppress(ConnectionClosed):
            while True:
                phone.stale.clear()
                await self._catch_up(phone)
                await phone.stale.wait()

    async def _catch_up(self, phone: _Phone) -> None:
        """An action that changes nothing for players sends nothing."""
        seat = msgspec.json.encode(self._views.seats.get(phone.token))
        view = b'{"type":"view","board":%b,"seat":%b}' % (self._board, seat)
        if view != phone.shown:
            phone.shown = view
            await self._send(phone, view)

    async def _send(self, phone: _Phone, message: bytes) -> None:
        try:
            async with asyncio.timeout(PATIENCE):
                await phone.connection.send(message, text=True)
        except TimeoutError:
            phone.connection.transport.abort()


class _Counted(ServerConnection):
    def __init__(self, owner: Server, *args: Any, **named: Any) -> None:
        super().__init__(*args, **named)
        self._owner = owner

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._owner.admit(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._owner.forget(self)
        super().connection_lost(exc)


def _listen(address: str, port: int) -> socket.socket:
    """On Windows, another program could otherwise bind the same port and take the phones."""
    if sys.platform != "win32":
        return socket.create_server((address, port))
    listener = socket.socket()
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        listener.bind((address, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener
