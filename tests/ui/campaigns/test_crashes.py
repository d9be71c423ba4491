import subprocess
import sys

WINDOWED = """
import sys, threading
from PySide6.QtCore import QCoreApplication, QTimer
from rolegend_desktop.ui.features.campaigns import crashes

out, sys.stdout, sys.stderr = sys.stdout, None, None
app = QCoreApplication()

def report(message):
    print(threading.current_thread().name, message, file=out)
    if "KeyError" in message:
        app.quit()

crashes.install(report)
for _ in range(3):
    QTimer.singleShot(0, lambda: 1 / 0)
QTimer.singleShot(0, threading.Thread(target=lambda: {}["Zo\\u00eb"]).start)
sys.exit(app.exec())
"""


def test_errors_are_logged_and_reported_once_and_the_app_carries_on(home):
    reports = subprocess.check_output([sys.executable, "-c", WINDOWED], timeout=60).splitlines()
    assert [line.split(b")")[0] for line in reports] == [
        b"MainThread Something went wrong (ZeroDivisionError",
        b"MainThread Something went wrong (KeyError",
    ]
    log = (home / "errors.log").read_text(encoding="utf-8")
    assert (log.count("ZeroDivisionError"), log.count("KeyError: 'Zoë'")) == (1, 1)
