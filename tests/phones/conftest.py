import os
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.phones.browsing import Afar, launch
from tests.ui.conftest import open_window, windows_deleted  # noqa: F401


@pytest.fixture(scope="module")
def browser(qapp):
    """On a thread of its own, since the window needs this one."""
    start = runpy.run_path(str(Path(__file__).parents[2] / "start.py"))
    if not (chromium := start["browser"]()):
        (pytest.fail if os.environ.get(start["NEEDS_BROWSER"]) else pytest.skip)(
            start["NO_BROWSER"]
        )
    from playwright.sync_api import sync_playwright

    with ThreadPoolExecutor(1) as thread:
        playwright = thread.submit(lambda: sync_playwright().start()).result()
        try:
            found = Afar(thread, thread.submit(launch, playwright, chromium).result())
            yield found
            found.close()
        finally:
            thread.submit(playwright.stop).result()
