#!/usr/bin/env python3
"""Sets Rolegend Desktop up in this folder, if it isn't yet, and runs it.

    python3 start.py              open the window
    python3 start.py roll 4d6kh3  any other words go to `rolegend`
    python3 start.py test         run the tests; any further words go to pytest

It needs only Python 3.11 or later. Packages go into .venv/, which is safe to delete.
"""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
PROGRAM = PYTHON.with_name("rolegend.exe" if WINDOWS else "rolegend")
STAMP = VENV / "installed.txt"

# What Qt needs of a Linux system, and the Debian package that has each.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xinerama.so.0": "libxcb-xinerama0",
}
FONT_PACKAGE = "fonts-dejavu-core"
NEEDS_BROWSER = "ROLEGEND_NEEDS_BROWSER"  # If set, the tests fail without one, and don't skip.
NO_BROWSER = "The phones' page isn't tested in a browser, as there is no chromium on PATH."


def say(message):
    print(message, file=sys.stderr, flush=True)


def succeeds(*command):
    """Its output goes to standard error, which keeps `start.py show --json` clean."""
    return subprocess.call([str(word) for word in command], stdout=sys.stderr) == 0


def loads(library):
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def has_font():
    return any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]"))


def install_from_system(missing):
    """`missing` maps a file that is needed to its Debian package."""
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    if not shutil.which("apt-get"):
        say(f"Install these with your system's package manager: {', '.join(missing)}.")
        return False
    packages = list(missing.values())
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    say(f"Installing system packages: {' '.join(packages)}")
    if shutil.which(apt[0]):
        succeeds(*apt, "update")  # One source that is down needn't stop the rest.
        if succeeds(*apt, "install", "--yes", "--no-install-recommends", *packages):
            return True
    say(f"They couldn't be installed. As root, run: apt-get install {' '.join(packages)}")
    return False


def prepare_linux():
    """Says whether all is there. The command line works even if not."""
    missing = {library: package for library, package in LIBRARIES.items() if not loads(library)}
    if not has_font():
        missing["a font"] = FONT_PACKAGE
    if not importlib.util.find_spec("ensurepip"):
        missing["Python's venv module"] = "python{}.{}-venv".format(*sys.version_info)
    return not missing or install_from_system(missing)


def browser():
    return shutil.which("chromium") or shutil.which("google-chrome")


def prepare_browser(install):
    if install and sys.platform == "linux" and not browser():
        install_from_system({"a browser": "chromium"})
    if not browser():
        say(NO_BROWSER)


def fingerprint():
    """An environment is tied to its folder and its Python, as well as to its requirements."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes())
    digest.update(os.fsencode(f"{ROOT}\n{sys.version}"))
    return digest.hexdigest()


def set_up(for_tests):
    current, extras = fingerprint(), "[dev]" if for_tests else ""
    done = STAMP.read_text(encoding="utf-8") if STAMP.exists() and PYTHON.exists() else ""
    ready = done.startswith(current + extras)
    if for_tests:
        prepare_browser(install=not ready or NEEDS_BROWSER in os.environ)
    if ready:
        return
    say("Setting up. This takes a minute or two, and only happens once.")
    complete = sys.platform != "linux" or prepare_linux()
    inside = Path(sys.prefix).resolve() == VENV  # An environment can't replace itself.
    fresh = not (inside or done.startswith(current))
    if fresh and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(f"Python couldn't make an environment in {VENV}.")
    pip = [PYTHON, "-m", "pip", "--disable-pip-version-check", "--quiet"]
    if not succeeds(*pip, "install", "--editable", f"{ROOT}{extras}"):
        sys.exit("The packages couldn't be installed. Check the connection, and run this again.")
    if complete:
        STAMP.write_text(current + extras, encoding="utf-8")


def main(words):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Rolegend Desktop needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    testing = words[:1] == ["test"]
    set_up(testing)
    if testing:
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "--numprocesses=auto", "-rsfE", *words[1:]]
    else:
        command = [str(PROGRAM), *words]
    if WINDOWS:  # There, exec would hand the prompt back while the program still ran.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
