import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These are for macOS and Linux")


def test_start_passes_the_app_no_words_but_the_users(monkeypatch):
    main, started = runpy.run_path(str(ROOT / "start.py"))["main"], []
    monkeypatch.setitem(main.__globals__, "set_up", lambda _: None)
    monkeypatch.setattr(os, "execv", lambda _, command: started.extend(command))
    main(["A.rolegend"])
    assert [Path(word).name for word in started] == ["rolegend", "A.rolegend"]


@pytest.mark.parametrize(("failures", "status", "tries"), [(0, 0, 1), (2, 0, 3), (99, 1, 5)])
def test_a_busy_disk_image_is_tried_again_but_not_for_ever(tmp_path, failures, status, tries):
    for file in ("packaging/common.sh", "rolegend_desktop/__init__.py"):
        (tmp_path / file).parent.mkdir()
        shutil.copy(ROOT / file, tmp_path / file)
    script = f"""
        system=macos; source packaging/common.sh; tried=0
        sleep() {{ :; }}
        hdiutil() {{ echo tried; tried=$((tried + 1)); [ $tried -gt {failures} ]; }}
        retry hdiutil
    """
    done = subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout.count("tried")) == (status, tries)


def test_every_use_of_hdiutil_is_retried():
    scripts = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("packaging/macos/*"))
    assert set(re.findall(r"(?m)^(.*)hdiutil ", scripts)) == {"retry "}
