"""Compiles the rules of the installed package to C with mypyc, in place, for a quicker forecast."""

import shutil
import tempfile
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

PACKAGE = "rolegend_desktop"
# Only what every fight runs through: it gains the most, and the tests reach all of it.
COMPILED = {
    "keystone": """abilities costs counters d20 durations effects endings hanging harm initiative
        innate offers play pools profile questions repertoire resolution saves scene standing status
        triggers turns unattended using zero""",
    "keystone/steps": "attacks blows flow saves spells states",
    "forecast": "batches plans tactics",
}


def main() -> None:
    installed = Path(find_spec(PACKAGE).origin).parent
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        # mypy won't work from inside site-packages.
        shutil.copytree(installed, PACKAGE)
        sources = [
            f"{PACKAGE}/{folder}/{name}.py"
            for folder, names in COMPILED.items()
            for name in names.split()
        ]
        for source in sources:
            if "cached_property" in Path(source).read_text(encoding="utf-8"):
                raise SystemExit(f"{source}: once compiled, a cached_property caches nothing.")
        modules = mypycify(
            ["--ignore-missing-imports", *sources],
            opt_level="2",
            debug_level="0",
            group_name=f"{PACKAGE}.rules",
        )
        build = ["--quiet", "build_ext", f"--build-lib={installed.parent}"]
        setup(name=PACKAGE, packages=[], ext_modules=modules, script_args=build)


if __name__ == "__main__":
    main()
