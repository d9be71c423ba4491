from PySide6.QtWidgets import QApplication

from rolegend_desktop.ui.features.stage.turn import Turn
from rolegend_desktop.ui.shell.warming import warm_up
from tests.ui.driving import creature, enter, focused, write


def test_warming_up_shows_nothing_and_leaves_the_typing_alone(window, qtbot):
    write("aria 5")
    QApplication.processEvents()
    before = window.stage.grab().toImage()
    warm_up(window)
    qtbot.waitUntil(lambda: window.findChild(Turn) is not None, timeout=20_000)
    qtbot.wait(100)

    assert window.stage.grab().toImage() == before
    assert [each for each in QApplication.topLevelWidgets() if each.isVisible()] == [window]
    assert focused() is window.bar.field
    enter(" fire")
    assert creature(window, "Aria").hp == 10
