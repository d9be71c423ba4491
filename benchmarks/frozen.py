"""The Linux build in dist/, if there is one: its size, and its start beside a start from source."""

import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.forecast import fight_file, in_attacks
from benchmarks.harness import Figure, median_ms
from rolegend_desktop import __version__

_DIST = Path(__file__).parents[1] / "dist"
_RUNS = 11


def _until_painted(*command: str | Path) -> float:
    """A frozen app can't be patched, so Qt is asked to say when it sends a frame to the screen."""
    logging = {"QT_LOGGING_RULES": "qt.widgets.painting=true", "QT_FORCE_STDERR_LOGGING": "1"}
    start = time.perf_counter()
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=os.environ | logging) as process:
        painted = any(b"Flushing" in line for line in process.stderr)
        taken = (time.perf_counter() - start) * 1000
        process.kill()
    assert painted, "No window appeared."
    return taken


def _forecast_seconds(program: Path, file: Path, fights: int) -> float:
    start = time.perf_counter()
    subprocess.check_output([program, "forecast", file, "--jobs=1", f"--fights={fights}"])
    return time.perf_counter() - start


def run() -> Iterator[Figure]:
    for download in sorted(_DIST.glob(f"rolegend-desktop?{__version__}[-_]*")):
        if download.suffix != ".whl":
            yield Figure(download.name, download.stat().st_size / 1e6, "MB", at_most=60)
    archive = next(_DIST.glob(f"*-{__version__}-{sys.platform}-*.tar.xz"), None)
    if archive is None:
        print("dist/ has no Linux build to time. Run packaging/linux/build.", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(archive) as tar:
            tar.extractall(folder, filter="data")
        program = Path(folder, "rolegend", "rolegend")
        frozen, source = [], []
        for _ in range(_RUNS):
            frozen.append(_until_painted(program))
            source.append(_until_painted(sys.executable, "-m", "rolegend_desktop"))
        yield Figure("The frozen app's first frame", statistics.median(frozen))
        yield Figure("The first frame from source", statistics.median(source))
        roll = [program, "roll", "4d6kh3"]
        yield Figure(
            "Frozen `rolegend roll`", median_ms(lambda: subprocess.check_output(roll), _RUNS)
        )
        file = Path(folder, "fight.json")
        file.write_bytes(fight_file())
        few = min(_forecast_seconds(program, file, 500) for _ in range(5))
        yield from in_attacks(
            "A whole fight of the forecast",
            lambda: (_forecast_seconds(program, file, 4500) - few) / 4000 * 1e6,
            at_most=17,
            turns=5,
        )
