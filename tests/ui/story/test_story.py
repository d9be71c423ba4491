from contextlib import suppress
from functools import partial
from itertools import cycle

import pytest
from PySide6.QtCore import Qt

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.commands import RollDice, SetCondition
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.rowan.local_model import Server
from rolegend_desktop.ui.features.story import model_lines
from rolegend_desktop.ui.features.story.coverage import CoveragePage
from rolegend_desktop.ui.features.story.line_editor import LineEditor
from rolegend_desktop.ui.features.story.settings import NarrationSettings
from rolegend_desktop.ui.features.story.voice import MODEL_ADDRESS, MODEL_ON, OFF, TONE, Voice
from rolegend_desktop.ui.kit import job
from rolegend_desktop.ui.session.desk import Desk
from tests.campaign.random_play import RandomPlay
from tests.rowan import servers
from tests.rowan.playing import hero, hit, random_changes, table_of
from tests.rowan.servers import says, serving
from tests.ui.driving import press, write


@pytest.fixture
def desk(qtbot, monkeypatch):
    monkeypatch.setattr(job, "_FRAME_MS", 0)
    monkeypatch.setattr(job, "_SERVER_POLL_MS", 1)
    desk = Desk(Campaign.in_memory(table_of(hero("Aria"))))
    Voice.of(desk)
    yield desk
    desk.close()


def stored(desk, number=1):
    return desk.campaign.actions(number, number)[0]


def use_model(desk, server):
    desk.remember(MODEL_ADDRESS, server.address)
    desk.remember(MODEL_ON, True)


def wait_for_model(qtbot, desk):
    qtbot.waitUntil(lambda: not any(each.running for each in desk.findChildren(job.Job)))


def shown(qtbot, dialog):
    with qtbot.waitActive(dialog):
        dialog.open()
        dialog.activateWindow()
    return dialog


def test_the_voice_follows_the_settings_and_the_open_campaign(desk):
    assert "Aria" in desk.perform(hit("Aria", 3)).narration
    desk.switch_to(Campaign.in_memory(table_of(hero("Dara"))))
    assert "Dara" in desk.perform(hit("Dara", 3)).narration
    desk.remember(TONE, OFF)
    assert desk.perform(hit("Dara", 3)).narration == ""


def test_a_reopened_campaign_does_not_hear_its_lines_again(desk, home):
    path, lines = home / "Keep.rolegend", []
    desk.switch_to(Campaign.create(path, "Keep"))
    desk.perform(RandomPlay(0).command(desk.table))
    for _ in range(5):  # As many as there are lines for it.
        desk.switch_to(Campaign.in_memory())
        desk.switch_to(Campaign.open(path))
        lines.append(desk.perform(SetCondition(("c1",), "Glow")).narration)
    assert len(set(lines)) == 5


def test_another_line_replaces_the_stored_one(desk, qtbot):
    action = desk.perform(hit("Aria", 3))
    desk.open("another_line", action)
    assert stored(desk).narration not in ("", action.narration)
    with qtbot.waitSignal(desk.said):
        desk.open("another_line", desk.perform(RollDice("1d6")))


def test_editing_a_line_by_keyboard(desk, qtbot):
    editor = shown(qtbot, LineEditor(desk, desk.perform(hit("Aria", 3))))
    editor.another_button.click()
    press("Ctrl+A")
    write("<b>Ouch</b>")
    press("Return")
    assert stored(desk).narration == "<b>Ouch</b>"


def test_a_models_line_stands_beside_the_dms_edit(desk, qtbot):
    with serving(says("Aria winces.")) as server:
        desk.perform(hit("Aria", 1))
        use_model(desk, server)
        desk.open("another_line", desk.perform(hit("Aria", 3)))
        reworded = stored(desk, 2).narration
        wait_for_model(qtbot, desk)
    assert len(server.asked) == 1
    assert (stored(desk, 2).narration, stored(desk, 2).colour) == (reworded, "Aria winces.")


def test_a_late_answer_is_not_pinned_on_the_action_that_took_its_place(desk, qtbot):
    with serving(says("Aria winces.")) as server:
        use_model(desk, server)
        desk.perform(hit("Aria", 3))
        desk.undo()
        desk.perform(RollDice("1d6"))
        wait_for_model(qtbot, desk)
    assert stored(desk).colour == ""


LIES = [
    says(lie) for lie in ("Aria dies.", "Borin heals 50 hit points.", "aria heal 7", "Zoë wins.")
]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "responses",
    [LIES, [servers.hangs, servers.drips], servers.RUBBISH],
    ids=["lies", "hangs", "rubbish"],
)
def test_the_table_is_the_same_whatever_the_server_does(desk, qtbot, monkeypatch, responses, seed):
    monkeypatch.setattr(model_lines, "Server", partial(Server, seconds=0.05))
    desk.switch_to(Campaign.in_memory(dice=RandomDice(seed)))
    player, answers, tables = RandomPlay(seed), cycle(responses), []
    with serving(lambda handler: next(answers)(handler)) as server:
        use_model(desk, server)
        for step in range(60):
            with suppress(Refused):
                desk.campaign.perform(player.command(desk.table))
                if step % 3 == 0:
                    wait_for_model(qtbot, desk)
                tables.append(desk.table)
        wait_for_model(qtbot, desk)
    assert server.asked
    assert tables == [change.after for change in random_changes(seed, 60)]


def test_the_settings_test_a_server_and_refuse_a_bad_address(desk, qtbot):
    dialog = shown(qtbot, NarrationSettings(desk))
    assert not dialog.model_on.isChecked() and "Grukk" in dialog.sample.text()
    dialog.tone.buttons["grim"].click()
    dialog.model_on.click()
    with serving(says("Grukk dies.")) as server:
        dialog.address.setText(server.address)
        dialog.test_button.click()
        qtbot.waitUntil(lambda: "would have been dropped" in dialog.verdict.text())
    dialog.address.clear()
    dialog.apply()
    assert "address" in dialog.error.text() and desk.text(TONE) == ""
    dialog.model_on.click()
    dialog.apply()
    assert (desk.text(TONE), desk.flag(MODEL_ON)) == ("grim", False)


@pytest.mark.parametrize(
    ("respond", "verdict"),
    [
        (says("", "length", reasoning="Okay, so"), "The model spent its tokens on reasoning"),
        (servers.sends(b'{"error": "<b>busy</b>"}', 500), "The server answered 500: “<b>busy</b>”"),
    ],
)
def test_the_settings_say_why_a_server_gave_no_line(desk, qtbot, respond, verdict):
    dialog = shown(qtbot, NarrationSettings(desk))
    dialog.model_on.click()
    with serving(respond) as server:
        dialog.address.setText(server.address)
        dialog.test_button.click()
        qtbot.waitUntil(lambda: "Asking" not in dialog.verdict.text())
    assert dialog.verdict.text().startswith(verdict)
    assert dialog.verdict.textFormat() == Qt.TextFormat.PlainText
    dialog.reject()


def test_coverage_opens_on_the_differences_and_can_be_searched(desk, qtbot):
    page = shown(qtbot, CoveragePage(desk))
    assert "1d4 × 10 minutes. This campaign does so." in page.page.toPlainText()
    write("massive")
    assert page.page.toPlainText().startswith("Massive damage")
    assert "killed outright" in page.page.toPlainText()
    press("Down")
    assert not page.page.toPlainText().startswith("Massive damage")
    write("xyzzy")
    assert page.page.toPlainText().startswith("No rule")
    page.reject()


def test_why_opens_on_the_most_decisive_rule(desk, qtbot):
    page = shown(qtbot, CoveragePage(desk, ["stable.recovery", "damage.order"]))
    assert "It wakes after 1d4 × 10 minutes." in page.page.toPlainText()
    assert page.found.text().startswith("2 of")
    page.all_button.click()
    assert page.page.toPlainText().startswith("Where the Rolegend rules differ")
    page.reject()
