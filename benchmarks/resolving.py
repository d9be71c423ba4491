"""One plain attack through `resolve`, beside the same attack in the last release.

Set RELEASED to a checkout of that release to compare.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Figure

# It runs in both trees, so it uses only what both have. The best batch counts, since a shared
# machine only ever adds time.
_ATTACK = """
import sys, time
from msgspec.structs import replace
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.keystone import resolve
from rolegend_desktop.model import commands
from rolegend_desktop.model.abilities import Attack, Part
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.table import Table

parts = (Part(roll="1d8+3", type="slashing"),)
sheet = replace(new_creature("A", 1000, ac=14), attacks=(Attack("Sword", 5, parts),))
table = Table(creatures={str(n): replace(sheet, id=str(n)) for n in range(10)})
if sys.argv[1] == "use":
    command = commands.UseAbility(("0",), "Sword", ("1",))
else:
    command = commands.MakeAttack("0", "1", 5, parts, name="Sword")
best = 1e9
for _ in range(40):
    dice, start = RandomDice(1), time.process_time()
    for _ in range(300):
        resolve(table, command, dice)
    best = min(best, time.process_time() - start)
print(best / 300 * 1e6)
"""


def plain_attack(tree: Path, kind: str = "attack") -> float:
    """In microseconds of CPU."""
    environment = os.environ | {"PYTHONPATH": str(tree)}
    command = [sys.executable, "-c", _ATTACK, kind]
    return float(subprocess.check_output(command, cwd=tree, env=environment))


def run() -> Iterator[Figure]:
    here, released = Path(__file__).parents[1], os.environ.get("RELEASED")
    old = min(plain_attack(Path(released)) for _ in range(3)) if released else None
    if old:
        yield Figure("A plain attack in the last release", old, "µs")
    for kind, name in (("attack", "spelt out"), ("use", "from a sheet")):
        new = min(plain_attack(here, kind) for _ in range(3))
        yield Figure(f"A plain attack, {name}", new, "µs")
        if old:
            yield Figure(f"A plain attack, {name}, against the release", new / old, "×", at_most=1)
