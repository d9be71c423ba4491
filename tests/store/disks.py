"""A data folder with a name beyond ASCII, whose disk can really be filled or made read-only."""

import gc
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.store.fight import wait_for_backups

NOBODY = 65534


@contextmanager
def own_home(monkeypatch):
    """On a file system of its own, where one may be mounted."""
    with tempfile.TemporaryDirectory() as name:
        disk, mount = Path(name), ["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", name]
        if sys.platform == "linux" and os.geteuid() == 0:
            subprocess.run(mount, capture_output=True)
        disk.chmod(0o755)
        home = disk.resolve() / "Zoë 小龙 #1"
        monkeypatch.setenv("ROLEGEND_HOME", str(home))
        try:
            yield home
        finally:
            if os.path.ismount(disk):
                subprocess.run(["umount", "--lazy", disk], check=True)


@contextmanager
def full(home, pages_free=0):
    if not os.path.ismount(home.parent):
        pytest.skip("Only root on Linux can make a small disk")
    wait_for_backups()
    filler = home.with_name("filler")
    with filler.open("wb") as file:
        room = os.statvfs(home.parent)
        os.posix_fallocate(file.fileno(), 0, (room.f_bavail - pages_free) * room.f_frsize)
    try:
        yield
    finally:
        filler.unlink()


@contextmanager
def read_only(home):
    if sys.platform == "win32":
        pytest.skip("Windows has no read-only folders")
    wait_for_backups()
    home.chmod(0o555)
    user = os.geteuid()
    gc.disable()  # Another user couldn't remove the semaphores of an earlier test's forecast.
    with suppress(PermissionError):  # Root may write anywhere.
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        gc.enable()
        home.chmod(0o755)
