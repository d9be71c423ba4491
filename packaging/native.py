"""Compiles the rules of the installed package to C with mypyc, in place, for a quicker forecast."""

import os
import tempfile
from importlib.util import find_spec
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

PACKAGE = "rolegend_desktop"
COMPILED = ("keystone/**/*.py", "forecast/batches.py", "forecast/plans.py", "forecast/tactics.py")


def main() -> None:
    os.chdir(Path(find_spec(PACKAGE).origin).parents[1])
    found = (path for pattern in COMPILED for path in sorted(Path(PACKAGE).glob(pattern)))
    sources = [str(path) for path in found if path.name != "__init__.py"]
    with tempfile.TemporaryDirectory() as scratch:
        modules = mypycify(
            ["--ignore-missing-imports", f"--cache-dir={scratch}", *sources],
            opt_level="2",
            debug_level="0",
            group_name=f"{PACKAGE}.rules",
            target_dir=scratch,
        )
        build = ["--quiet", "build_ext", "--build-lib=.", f"--build-temp={scratch}"]
        setup(name=PACKAGE, packages=[], ext_modules=modules, script_args=build)


if __name__ == "__main__":
    main()
