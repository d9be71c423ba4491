"""Non-interference, on every byte that a phone is sent: its views, its forms and its refusals."""

import re
from contextlib import ExitStack, closing
from queue import SimpleQueue

import pytest

from rolegend_desktop.campaign.seats.host import Host
from rolegend_desktop.phones import server as serving
from tests.phones.wires import Wire
from tests.players import test_non_interference as by_hand
from tests.players import test_real_play as real_play


@pytest.fixture(autouse=True)
def no_limit_on_speed(monkeypatch):
    monkeypatch.setattr(serving, "MOST_AT_ONCE", 10**6)
    monkeypatch.setattr(serving, "_BREATH", 0)


def overheard(world, steps):
    """Aria's phone shapes a turn after each step in the open. Another only watches."""
    requests, host = SimpleQueue(), Host(world.campaign, {}, None, run="run")
    server = serving.Server("127.0.0.1", 0, "abcdefghjkmn", lambda *r: requests.put(r), len)

    def serve():
        while not requests.empty():
            token, request, future = requests.get()
            reply = host.take(token, request)
            server.show(host.views())
            future.set_result(reply)

    def follow(change):
        host.follow(change)
        server.show(host.views())
        for phone in phones:
            phone.ask("ping")

    def in_the_open(play=world.in_the_open):
        play()
        targets = [row["id"] for row in aria.board["rows"] if not row.get("in_party")][-2:]
        for card in ("", "Longsword", "Fireball"):
            aria.ask("shape", plan={"card": card, "targets": targets})
        aria.ask("propose", ticket="a", plan={"targets": ["1/foe/Zz1", "1/foe/Goblin 9"]})

    with ExitStack() as stack:
        stack.callback(server.stop)
        server.show(host.views())
        phones = [stack.enter_context(closing(Wire(server.url, None, serve))) for _ in range(2)]
        aria = phones[0].sit("Aria")
        world.campaign.subscribe(follow)
        world.in_the_open = in_the_open
        world.played(steps)
    return [[each for each in phone.heard if each != '{"type":"reply"}'] for phone in phones]


@pytest.mark.parametrize(
    ("play", "seed"), [*((real_play, n) for n in range(2)), *((by_hand, n) for n in range(2))]
)
def test_phones_are_sent_the_same_bytes_whatever_the_secrets(play, seed):
    heard, other = (overheard(play.World(seed, secrets), 16) for secrets in "AB")
    for ours, theirs in zip(heard, other, strict=True):
        for one, another in zip(ours, theirs, strict=True):
            assert one == another
        assert len(ours) > 10
    assert not re.search(r'Zz|lurker|"(foe \d|mask)|Cursed|Doomed|Mimic', str(heard))
