"""The server alone, on the loopback address."""

import gzip
import socket
import time
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from rolegend_desktop.model.errors import UserError
from rolegend_desktop.phones import pages
from rolegend_desktop.phones import server as serving
from rolegend_desktop.phones.addresses import Network, is_private, likeliest_first, read_place
from rolegend_desktop.players.messages import Board, Reply, Views
from tests.phones.wires import PATIENCE, Wire, fetch

KEY = "abcdefghjkmn"


@pytest.fixture
def server():
    def hear(token, request, reply):
        made.heard.append(request)
        reply.set_result(Reply())

    made = serving.Server("127.0.0.1", 0, KEY, hear, lambda tokens: setattr(made, "here", tokens))
    made.heard, made.here = [], frozenset()
    yield made
    made.stop()


@pytest.fixture
def join(server):
    with ExitStack() as stack:
        yield lambda **how: stack.enter_context(closing(Wire(how.pop("url", server.url), **how)))


def refused_with(join, **how):
    with pytest.raises(InvalidStatus) as caught:
        join(**how)
    return caught.value.response.status_code


def closed_with(phone):
    with pytest.raises(ConnectionClosed) as caught:
        while True:
            phone.read()
    return caught.value.rcvd and caught.value.rcvd.code


def soon(ready):
    deadline = time.monotonic() + PATIENCE
    while not ready():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_the_page_is_small_and_names_no_other_host(server):
    own = [name for name in pages.files() if name and not name.endswith((".ttf", ".svg"))]
    bodies = [fetch(server.url + name)[1] for name in own]
    assert all(bodies) and sum(map(len, bodies)) < 150_000
    assert not any(b"http://" in body or b"https://" in body for body in bodies)
    status, body, headers = fetch(server.url, **{"Accept-Encoding": "gzip"})
    assert status == 200 and gzip.decompress(body).startswith(b"<!doctype html>")
    assert headers["Content-Security-Policy"].startswith("default-src 'self'")


@pytest.mark.parametrize(
    "path",
    ["/", "/main.js", "/abcdefghjkmx/", f"/{KEY}x/", f"/{KEY}/../log.html", f"/{KEY}/faces/0"],
)
def test_nothing_is_served_without_the_key_or_off_the_list(server, path):
    assert fetch(server.url, path)[0] == 404


def test_an_address_typed_in_capitals_and_with_no_last_stroke_finds_the_page(server):
    status, _, headers = fetch(server.url, f"/{KEY.upper()}")
    assert (status, headers["Location"]) == (302, f"/{KEY}/")


def test_another_host_or_origin_is_refused(server, join):
    assert fetch(server.url, Host=f"elsewhere.test:{server.port}")[0] == 403
    assert fetch(server.url, Origin="http://elsewhere.test")[0] == 403
    for origin in (None, "null", "http://elsewhere.test", "http://127.0.0.1"):
        assert refused_with(join, origin=origin) == 403
    assert refused_with(join, url=server.url.replace(KEY, KEY[::-1])) == 404


def test_a_new_key_drops_everyone_and_only_it_lets_them_back(server, join):
    phone, old = join(), server.url
    server.renew("nmkjhgfedcba")
    closed_with(phone)
    assert refused_with(join, url=old) == 404
    assert join().ask("ping") == {"type": "reply"}


def test_a_message_that_is_too_long_or_too_many_closes_that_phone_alone(server, join):
    long, chatty, quiet = join(), join(), join()
    long.socket.send("x" * (serving.MOST_BYTES + 1))
    assert closed_with(long) == 1009
    with pytest.raises(ConnectionClosed) as caught:
        for _ in range(100 * serving.MOST_AT_ONCE):
            chatty.ask("ping")
    assert caught.value.rcvd.code == 1008 and len(chatty.heard) > serving.MOST_AT_ONCE
    assert quiet.ask("leave") == {"type": "reply"} and len(server.heard) == 1


@pytest.mark.parametrize(
    "message",
    [
        *("", "{", "[]", "null", "[" * 4000, b"\xff\xfe", '{"type": "damage"}', '{"type": "sit"}'),
        '{"type": "answer", "ask": "1", "called": 1e9}',
        '{"type": "answer", "ask": "1", "hero": "Borin"}',
        '{"type": "sit", "hero": "\\ud800"}',
    ],
    ids=lambda message: repr(message[:20]),
)
def test_what_cannot_be_read_is_refused_and_never_reaches_the_window(server, join, message):
    phone = join()
    assert phone.say(message)["refusal"].startswith("That can’t be read")
    assert phone.ask("ping") == {"type": "reply"} and not server.heard


def test_a_full_table_refuses_the_next_but_not_one_who_wakes(server, join, monkeypatch):
    monkeypatch.setattr(serving, "MOST_PHONES", 3)
    first, _, other = join(), join(), join()
    assert refused_with(join) == 503
    for _ in range(3):
        assert join(token=first.token).ask("ping") == {"type": "reply"}
    assert other.ask("ping") == {"type": "reply"}


def test_connections_that_say_nothing_are_limited_and_then_dropped(server, monkeypatch):
    monkeypatch.setattr(serving, "MOST_CONNECTIONS_OF_ONE_ADDRESS", 2)
    monkeypatch.setattr(serving, "PATIENCE", 0.3)
    with ExitStack() as stack:
        place = server.address, server.port
        silent = [stack.enter_context(socket.create_connection(place, PATIENCE)) for _ in range(3)]
        for each in reversed(silent):
            try:
                assert each.recv(1) == b""
            except ConnectionResetError:
                continue
    assert fetch(server.url)[0] == 200


def test_a_phone_that_reads_nothing_holds_up_nobody_and_is_dropped(server, join, monkeypatch):
    monkeypatch.setattr(serving, "PATIENCE", 0.5)
    asleep, awake = join(max_queue=1), join()
    deadline = time.monotonic() + PATIENCE
    for turn in range(10_000):
        title = f"{turn} {'x' * 500_000}"
        server.show(Views(Board(title)))
        awake.until(lambda: awake.board.get("title") == title)  # noqa: B023
        if asleep.token not in server.here or time.monotonic() > deadline:
            break
        time.sleep(0.005)
    assert server.here == {awake.token}


def test_the_same_view_is_not_sent_again_and_a_newcomer_gets_it_whole(server, join):
    phone = join()
    for _ in range(3):
        server.show(Views(Board("Ashfall")))
        phone.ask("ping")
    assert sum("Ashfall" in each for each in phone.heard) == 1
    assert join().board == {"title": "Ashfall"}
    phone.close()
    soon(lambda: phone.token not in server.here)


def test_only_one_private_address_will_do():
    assert all(map(is_private, ("192.168.1.20", "10.0.0.5", "172.31.0.1", "127.0.0.1")))
    assert not any(map(is_private, ("0.0.0.0", "203.0.113.7", "172.32.0.1", "::", "table", "")))
    assert read_place("localhost:0") == ("127.0.0.1", 0)
    assert (read_place(""), read_place(":7000")) == (("", None), ("", 7000))
    for text in ("0.0.0.0:7000", "127.0.0.1:70000", "127.0.0.1:x"):
        with pytest.raises(UserError):
            read_place(text)


def test_the_rooms_wi_fi_comes_before_a_cable_a_container_and_this_computer():
    wanted = [
        Network("10.0.0.5", "Wi-Fi", wireless=True),
        Network("192.168.1.20", "eth0"),
        Network("192.168.56.1", "VirtualBox Host-Only Network"),
        Network("172.17.0.1", "docker0"),
        Network("127.0.0.1", "lo"),
    ]
    assert likeliest_first([Network("203.0.113.7"), Network("::1"), *reversed(wanted)]) == wanted


def test_a_portrait_is_served_only_while_it_is_in_the_view(server, join):
    phone, picture = join(), b"\x89PNG and so on"
    for pictures, status in (({"aria": picture}, 200), ({}, 404)):
        server.show(Views(Board(str(status)), {}, pictures))
        phone.read()
        assert fetch(f"{server.url}faces/aria")[0] == status
