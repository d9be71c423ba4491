"""Eight seated phones on the loopback address, in a process of their own as real ones would be."""

import asyncio
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from urllib.parse import urlsplit

from websockets.asyncio.client import connect

from benchmarks.harness import Figure, median_ms, pace

PHONES, RUNS = 8, 41


async def _listen(url: str) -> None:
    """Prints when each view has reached them all."""
    origin = f"http://{urlsplit(url).netloc}"
    address = url.replace("http", "ws", 1)
    phones = [
        await connect(f"{address}socket/{n:032x}", origin=origin, proxy=None) for n in range(PHONES)
    ]
    for place, phone in enumerate(phones):
        while not (board := json.loads(await phone.recv()).get("board")):
            pass
        hero = board["rows"][board["heroes"][place]]["id"]
        await phone.send(json.dumps({"type": "sit", "hero": hero}))

    async def note(phone) -> None:
        async for _ in phone:
            print(time.perf_counter(), flush=True)

    await asyncio.gather(*map(note, phones), return_exceptions=True)


def run() -> Iterator[Figure]:
    from benchmarks.actions import _type_damage
    from benchmarks.stage import fight, press, rest
    from rolegend_desktop.model.abilities import Part
    from rolegend_desktop.model.commands import Damage, Duplicate
    from rolegend_desktop.phones import pages
    from rolegend_desktop.ui.features.phones.link import Link

    own = {path for path in pages.files().values() if path.suffix != ".ttf"}
    size = sum(path.stat().st_size for path in own) / 1000
    yield Figure("The page, without fonts and portraits", size, "kB", at_most=150)
    with fight(12) as window:
        desk, link = window.desk, Link.of(window.desk)
        for hero in desk.table.party:
            desk.perform(Duplicate((hero.id,)))
        start = time.perf_counter()
        url = link.turn_on("127.0.0.1", 0).url
        yield Figure("Turning phones on", (time.perf_counter() - start) * 1000, at_most=50)
        command = [sys.executable, "-m", "benchmarks.phones", url]
        with (
            subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as phones,
            ExitStack() as stack,
        ):
            stack.callback(link.turn_off)  # Which ends that process.
            while len(desk.phones.seated) < PHONES:
                assert phones.poll() is None
                rest(0.1)
            host, pressed, times = link.host, [], {True: [], False: []}
            for turn in range(2 * RUNS):
                on = bool(turn % 2)
                link.host = host if on else None  # As it is with phones off.
                _type_damage(window)
                rest(0.1)
                start = time.perf_counter()
                press("Return")
                times[on].append((time.perf_counter() - start) * 1000)
                pressed += [start] * on
                rest(0.1)
            who = next(iter(desk.phones.seated))
            blow = Damage((who,), (Part(1),))
            after = median_ms(link.catch_up, prepare=lambda: desk.perform(blow))
            link.turn_off()
            heard = [float(line) for line in phones.stdout]
        reach = [sorted(at for at in heard if at > key)[PHONES - 1] - key for key in pressed]
        yield Figure("From Enter to all 8 phones", statistics.median(reach) * 1000, at_most=50)
        more = statistics.median(times[True]) - statistics.median(times[False])
        yield Figure("Added to the window's key-to-paint", more, at_most=1)
        yield Figure("Their views, built after the paint", after, at_most=1)
    yield pace()


if __name__ == "__main__":
    asyncio.run(_listen(sys.argv[1]))
