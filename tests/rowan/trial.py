"""Tries the checks on a real model server, outside the test suite.

    python -m tests.rowan.trial http://127.0.0.1:8080 [LINES] [SEED]

It prints each line with its facts and its verdict. Whether a kept line is true has to be judged
by reading it.
"""

import sys
from collections import Counter

from benchmarks.narration import evening
from rolegend_desktop.rowan.facts import facts
from rolegend_desktop.rowan.local_model import Server
from rolegend_desktop.rowan.vetting import Dropped, vetted


def trial(address, lines="60", seed="1"):
    server, verdicts = Server(address, seconds=60), Counter()
    for action in [action for action in evening(int(seed)) if facts(action)][: int(lines)]:
        reply = server.colour(action, "heroic")
        try:
            verdict, shown = "kept", vetted(reply, action)
        except Dropped as reason:
            verdict, shown = "dropped", f"{reason}: {reply!r}"
        verdicts[verdict] += 1
        print(f"{facts(action)}\n  {verdict}: {shown}", flush=True)
    print(dict(verdicts))


if __name__ == "__main__":
    trial(*sys.argv[1:])
