import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.phones.browsing import Afar, launch
from tests.ui.conftest import open_window, windows_deleted  # noqa: F401


@pytest.fixture(scope="module")
def browser(qapp):
    """On a thread of its own, since the window needs this one."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("The phones' page wasn't tested in a browser: chromium isn't on PATH.")
    from playwright.sync_api import sync_playwright

    with ThreadPoolExecutor(1) as thread:
        playwright = thread.submit(lambda: sync_playwright().start()).result()
        try:
            found = Afar(thread, thread.submit(launch, playwright, chromium).result())
            yield found
            found.close()
        finally:
            thread.submit(playwright.stop).result()
