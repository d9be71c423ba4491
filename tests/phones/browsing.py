"""A real browser at phone size, worked while the window goes on running."""

from concurrent.futures import wait

from PySide6.QtWidgets import QApplication

# Unlike localhost, this is no secure context, and nor is an address on the room's Wi-Fi.
HOST = "table.test"
_FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]


def launch(playwright, chromium):
    return playwright.chromium.launch(executable_path=chromium, args=_FLAGS)


def awaited(future):
    while not wait([future], 0.002).done:
        QApplication.processEvents()
    return future.result()


class Afar:
    """One of Playwright's objects, whose methods are called on Playwright's thread."""

    def __init__(self, thread, thing):
        self._thread, self._thing = thread, thing

    def __getattr__(self, name):
        def call(*args, **named):
            found = awaited(self._thread.submit(getattr(self._thing, name), *args, **named))
            return Afar(self._thread, found) if "playwright" in type(found).__module__ else found

        return call


class Phone:
    def __init__(self, browser, server, size=(390, 780)):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = browser.new_context(viewport=viewport, is_mobile=True, has_touch=True)
        self.page, self.faults = self.context.new_page(), []
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda m: m.type == "error" and self.faults.append(m.text))
        self.scan(server)

    def scan(self, server):
        self.admit(server)
        self.page.goto(server.url.replace(server.address, HOST))

    @staticmethod
    def admit(server):
        server.hosts.add(f"{HOST}:{server.port}")

    def tap(self, name, exact=False):
        self.page.get_by_role("button", name=name, exact=exact).nth(0).tap()

    def fill(self, label, number):
        self.page.get_by_role("textbox", name=label, exact=True).fill(str(number))

    def sees(self, text):
        self.page.get_by_text(text).nth(0).wait_for()

    def loses(self, text):
        self.page.get_by_text(text).nth(0).wait_for(state="detached")

    @property
    def text(self):
        return self.page.inner_text("body")
