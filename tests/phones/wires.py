"""A phone with no page: a socket to the loopback address."""

import json
import secrets
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

from websockets.sync.client import connect

PATIENCE = 20


def fetch(url, path=None, **headers):
    place = urlsplit(url)
    connection = HTTPConnection(place.hostname, place.port, timeout=PATIENCE)
    try:
        connection.request("GET", place.path if path is None else path, headers=headers)
        found = connection.getresponse()
        return found.status, found.read(), found.headers
    finally:
        connection.close()


class Wire:
    """`meanwhile` is run while it waits, for whatever has to answer on this thread."""

    def __init__(self, url, token=None, meanwhile=lambda: None, **options):
        self.token, self._meanwhile = token or secrets.token_hex(16), meanwhile
        options.setdefault("origin", f"http://{urlsplit(url).netloc}")
        address = f"{url.replace('http', 'ws', 1)}socket/{self.token}"
        self._opened = connect(address, proxy=None, close_timeout=0.1, max_size=None, **options)
        self.socket, self.heard = self._opened.__enter__(), []
        self.read()

    def close(self):
        self._opened.__exit__(None, None, None)

    def read(self):
        deadline = time.monotonic() + PATIENCE
        while True:
            self._meanwhile()
            try:
                self.heard.append(self.socket.recv(0.001))
                break
            except TimeoutError:
                assert time.monotonic() < deadline, "Nothing came."
        message = json.loads(self.heard[-1])
        if message["type"] == "view":
            self.board, self.seat = message["board"], message["seat"]
        return message

    def until(self, ready):
        while not ready():
            self.read()

    def say(self, message):
        self.socket.send(message)
        while (message := self.read())["type"] != "reply":
            pass
        return message

    def ask(self, kind, **fields):
        return self.say(json.dumps({"type": kind, **fields}))

    def id_of(self, name):
        return next(row["id"] for row in self.board["rows"] if row["name"] == name)

    def sit(self, name):
        assert "refusal" not in self.ask("sit", hero=self.id_of(name))
        return self

    @property
    def asks(self):
        return self.seat.get("asks", [])

    def answer(self, title, **fields):
        self.until(lambda: any(each["title"] == title for each in self.asks))
        ask = next(each for each in self.asks if each["title"] == title)
        return self.ask("answer", ask=ask["id"], **fields)
