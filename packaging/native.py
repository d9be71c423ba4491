"""Compiles the rules of the installed package to C with mypyc, in place, for a quicker forecast."""

import shutil
import tempfile
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

PACKAGE = "rolegend_desktop"
COMPILED = ("keystone/**/*.py", "forecast/batches.py", "forecast/plans.py", "forecast/tactics.py")


def main() -> None:
    installed = Path(find_spec(PACKAGE).origin).parent
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        # mypy won't work from inside site-packages.
        copy = Path(shutil.copytree(installed, PACKAGE))
        found = (path for pattern in COMPILED for path in sorted(copy.glob(pattern)))
        sources = [str(path) for path in found if path.name != "__init__.py"]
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
