import pytest

from rolegend_desktop.ui.features.story import exporting
from rolegend_desktop.ui.features.story.exporting import ExportDialog, write_log
from tests.rowan.playing import hit
from tests.ui.driving import creature


@pytest.fixture
def exported(window, qtbot):
    """Gives the last message, and whether it is an error."""

    def wait(path, meanwhile=lambda: None):
        write_log(window.desk, "numbers", "md", path)
        meanwhile()
        with qtbot.waitSignal(window.desk.said) as said:
            pass
        return said.args

    return wait


def test_an_empty_log_is_not_exported(empty_window):
    dialog = ExportDialog(empty_window.desk)
    dialog.apply()
    assert dialog.error.text() == "The log is empty."


def test_the_log_is_exported_as_it_stood_while_play_goes_on(window, exported, tmp_path):
    desk, aria = window.desk, creature(window, "Aria").id
    for _ in range(70):
        desk.perform(hit(aria, 0, "acid"))
    desk.perform(hit(aria, 4, "cold"))
    desk.undo()
    said = exported(tmp_path / "log.md", lambda: desk.perform(hit(aria, 3, "thunder")))
    assert said == ["The log is saved as log.md.", False]
    text = (tmp_path / "log.md").read_text(encoding="utf-8")
    assert text.count("0 acid") == 70
    assert "cold" not in text and "thunder" not in text


def test_the_dialog_writes_a_log_for_the_players(window, qtbot, monkeypatch, tmp_path):
    desk, aria = window.desk, creature(window, "Aria").id
    desk.perform(hit(aria, 3, "cold"))
    desk.perform(hit(aria, 2, "poison"), secret=True)
    monkeypatch.setattr(
        exporting, "pick_to_export", lambda _, __, name, ___, write: write(tmp_path / name)
    )
    dialog = ExportDialog(desk)
    dialog.reader.buttons["players"].click()
    dialog.apply()
    with qtbot.waitSignal(desk.said):
        pass
    (path,) = tmp_path.glob("* for players.html")
    text = path.read_text(encoding="utf-8")
    assert "3 cold" in text and "poison" not in text


def test_a_place_that_can_not_be_written_is_named(window, exported, tmp_path):
    (tmp_path / "file").touch()
    message, error = exported(tmp_path / "file" / "log.md")
    assert error and "log.md" in message
