import threading

import pytest
from PySide6.QtCore import QObject, Qt, QUrl

from rolegend_desktop.campaign.damage_working import fates
from rolegend_desktop.dice import split_parts
from rolegend_desktop.model.commands import Damage
from rolegend_desktop.ui.features.dice.guide_window import GuideWindow
from rolegend_desktop.ui.features.dice.odds_window import OddsWindow
from rolegend_desktop.ui.kit.job import Job


@pytest.fixture
def window(qtbot, desk):
    window = OddsWindow(desk)
    window.show()
    settle(qtbot, window)
    yield window
    window.close()


def settle(qtbot, widget):
    qtbot.waitUntil(lambda: not widget.busy, timeout=20_000)
    widget.grab()


def test_a_greataxe_is_laid_over_a_greatsword(qtbot, window):
    axe, sword, *_ = window.entries
    assert axe.figures.text() == "Average 6.5 · from 1 to 12"
    assert sword.figures.text() == "Average 7 · from 2 to 12"
    qtbot.keyClick(window.chart, Qt.Key.Key_End)
    qtbot.keyClick(window.chart, Qt.Key.Key_Left)
    assert axe.chances.text() == "11: 8.3%\n11 or more: 17%"
    assert sword.chances.text() == "11: 5.6%\n11 or more: 8.3%"


def test_attack_odds(qtbot, window):
    qtbot.keyClicks(window.entries[1].field, "+3")
    window.as_attack.click()
    window.edge.buttons[1].click()
    settle(qtbot, window)
    assert window.entries[1].figures.text().startswith("80% to hit · 9.8% to crit")
    assert "10 a hit, 17 a crit" in window.entries[1].figures.text()


@pytest.mark.parametrize(("text", "says"), [("10000d6", "limit"), ("2d", "sides is missing")])
def test_a_refused_roll_leaves_the_others_charted(qtbot, window, text, says):
    window.entries[0].field.setText(text)
    settle(qtbot, window)
    assert says in window.entries[0].figures.text()
    assert [each.place for each in window.chart.series] == [1]


@pytest.mark.parametrize("text", ["7", "-1d4", "1d2*1000000", "100d20", "1d6!", "1d20000"])
def test_odd_shapes_are_charted(qtbot, window, text):
    window.entries[0].field.setText(text)
    for at_least in (True, False):
        window.view.buttons[at_least].click()
        settle(qtbot, window)
        assert len(window.chart.series) == 2


def test_a_long_sum_can_be_stopped(window):
    window.entries[0].field.setText("100d100")
    window.stop_button.click()
    assert (window.busy, window.entries[0].figures.text()) == (False, "Stopped.")


@pytest.mark.parametrize("closed", [False, True])
def test_a_job_ends_when_it_is_replaced_or_its_owner_goes(qtbot, closed):
    owner, began, ended = QObject(), threading.Event(), threading.Event()
    job = Job(owner)

    def endless(checkpoint):
        began.set()
        try:
            while True:
                checkpoint()
        finally:
            ended.set()

    job.start(endless)
    qtbot.waitUntil(began.is_set)
    if closed:
        owner.deleteLater()
    else:
        with qtbot.waitSignal(job.done) as done:
            job.start(lambda _: threading.current_thread() is threading.main_thread())
        assert done.args == [False]
    qtbot.waitUntil(ended.is_set)


def test_every_example_of_the_guide_rolls_and_charts_at_a_click(desk):
    guide = GuideWindow(desk)
    for place, example in enumerate(guide.examples):
        assert f'href="roll:{place}"' in guide.page.toHtml()
        guide.tray.clear()
        guide.page.anchorClicked.emit(QUrl(f"roll:{place}"))
        assert guide.tray.pieces
        assert guide.figures.text().startswith(f"{example.notation}: ")
    assert desk.campaign.position == 0
    guide.reject()


@pytest.mark.parametrize(
    ("notation", "aria", "imp"),
    [
        ("2d20", "77% to drop · 17% to kill outright", "17% to kill"),
        ("1d20 fire", "30% to drop", "0% to drop"),
    ],
)
def test_the_chance_of_each_target_is_in_its_own_terms(desk, notation, aria, imp):
    found = fates(desk.table, Damage(("aria", "imp"), split_parts(notation)), lambda: None)
    assert found == {"aria": aria, "imp": imp}
