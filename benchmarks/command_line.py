"""Each subcommand, from launch to exit."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.harness import Figure, median_ms
from rolegend_desktop.store.paths import data_folder

_SCENARIOS = Path(__file__).parents[1] / "tests" / "scenarios" / "core.json"


def _python(*words: object) -> None:
    subprocess.run([sys.executable, *map(str, words)], check=True, capture_output=True)


def run() -> Iterator[Figure]:
    party = data_folder() / "party.csv"
    rows = (f"Hero {n},{n % 90 + 10},15" for n in range(200))
    party.write_text("\n".join(("Name,HP,AC", *rows)), encoding="utf-8")
    yield Figure("Python alone", median_ms(partial(_python, "-c", ""), 7))
    for name, words in (
        ("roll 4d6kh3", ("roll", "4d6kh3")),
        ("roll 4d6kh3, 100,000 times", ("roll", "--times", 100_000, "4d6kh3")),
        ("odds 40d6", ("odds", "40d6")),
        ("bestiary goblin", ("bestiary", "goblin")),
        ("bestiary, all of an edition", ("bestiary", "--json")),
        ("import, 200 characters", ("import", party)),
        ("show, 200 creatures", ("show",)),
        ("replay, 75 scenarios", ("replay", _SCENARIOS)),
        ("coverage", ("coverage",)),
    ):
        yield Figure(name, median_ms(partial(_python, "-m", "rolegend_desktop", *words), 7))
