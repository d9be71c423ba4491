import json

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QApplication, QFileDialog

from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.campaign.opening import last_path
from rolegend_desktop.cli import main
from rolegend_desktop.importers import read_file
from rolegend_desktop.importers.findings import Findings, Found
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.ui.features.transfer.model import Column
from tests.importers import samples, test_critterdb, test_fightclub_characters, test_obsidian
from tests.ui.driving import button, click, creature, dialog, press, write


@pytest.fixture
def paste(qtbot):
    def into(window, text):
        data = QMimeData()
        data.setText(text)
        window.desk.open("import", data)
        shown = dialog()
        qtbot.waitUntil(lambda: not shown.progress.isVisible())
        return shown

    return into


def column_of(shown, column):
    model = shown.preview.model
    return [model.index(row, column).data() for row in range(model.rowCount())]


def held(desk):
    return len(desk.table.creatures), len(desk.table.encounters), len(desk.library.monsters)


def test_one_undo_takes_back_characters_encounters_and_homebrew(
    empty_window, paste, qtmodeltester, qtbot
):
    desk = empty_window.desk
    shown = paste(empty_window, json.dumps(samples.initiative_export()))
    qtmodeltester.check(shown.preview.model, force_py=True)
    assert held(desk) == (0, 0, 0)
    press("Return", "Return", "Escape")  # Once it is saving, it is neither repeated nor cut off.
    qtbot.waitUntil(lambda: held(desk) == (1, 1, 1))
    assert (desk.campaign.position, desk.library.position) == (1, 1)
    desk.undo()
    qtbot.waitUntil(lambda: held(desk) == (0, 0, 0))
    desk.redo()
    qtbot.waitUntil(lambda: held(desk) == (1, 1, 1))


def test_the_preview_shows_flags_and_says_once_what_several_files_left_out(
    empty_window, tmp_path, qtbot
):
    paths = [tmp_path / f"{name}.json" for name in ("Hale", "Pell")]
    for path in paths:
        hero = samples.beyond(name=path.stem, feats=[{"definition": {"name": "Lucky"}}])
        path.write_text(json.dumps(hero), encoding="utf-8")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    empty_window.desk.open("import", data)
    shown = dialog()
    qtbot.waitUntil(lambda: column_of(shown, Column.FLAGS) == ["1 flag", "1 flag"])
    assert "in their notes: Lucky" in shown.preview.page.toPlainText()
    [note] = shown.preview.notes.toPlainText().splitlines()
    assert note.startswith("2 files: Not brought in")


def test_undo_in_the_window_takes_back_an_import_from_the_command_line(open_window, tmp_path):
    for hit_points in ("68", "70"):
        path = tmp_path / "warden.txt"
        path.write_text(samples.BLOCK_2014.replace("68", hit_points), encoding="utf-8")
        main(["import", str(path)])
    window = open_window(Campaign.open(last_path()))
    desk = window.desk
    for step in (desk.undo, desk.undo, desk.redo, window.close):  # Closing waits for the library.
        step()
    assert Library.read()["Bog Warden"].max_hp == 68


def test_a_name_that_is_there_is_updated_or_kept_beside_it(window, paste):
    shown = paste(window, "Name\tHP\tAC\nAria\t21\t13\nBorin\t40\t18\nPell\t9\t12")
    assert column_of(shown, Column.FATE) == ["Update", "Update", "Add"]
    click(shown.preview.update_one.buttons[False])
    shown.preview.view.setFocus()
    press("Down", "Down", "Space")
    assert column_of(shown, Column.FATE) == ["Keep both", "Update", "Leave out"]
    click(button(shown, "Import 2 characters"))
    assert [creature(window, name).max_hp for name in ("Aria", "Aria 2", "Borin")] == [15, 21, 40]


def test_columns_without_headings_are_named_in_the_preview(empty_window, paste):
    shown = paste(empty_window, "Pell\t14\t21\nOda\t18\t30")
    assert not shown.apply_button.isEnabled()
    for picker, keys in zip(shown.preview.strip.pickers, ("Name", "AC", "Max"), strict=True):
        picker.setFocus()
        write(keys)
    click(shown.apply_button)
    assert (creature(empty_window, "Oda").ac, creature(empty_window, "Oda").max_hp) == (18, 30)


def test_hit_points_that_could_not_be_read_are_typed_in(empty_window, paste):
    shown = paste(empty_window, "Name,HP,AC\n<b>Pell</b>,lots,14")
    assert column_of(shown, Column.FATE) == ["Can’t import"]
    assert "“lots”" in shown.preview.page.toPlainText()
    assert "<b>Pell</b>" in shown.preview.page.toPlainText()
    shown.preview.max_hp.setFocus()
    write("21")
    press("Return")
    assert creature(empty_window, "<b>Pell</b>").hp == 21


def test_a_refusal_shows_in_the_dialog_and_changes_nothing(empty_window, paste):
    shown = paste(empty_window, '{"name": "Ha')
    assert "cut short" in shown.error.text()
    assert not shown.apply_button.isVisible()
    assert empty_window.desk.campaign.position == 0


def test_dropped_files_are_read_together_and_a_bad_one_is_named(empty_window, tmp_path, qtbot):
    contents = {"a.csv": samples.PARTY, "b.xml": samples.XML, "c.txt": "Hello"}
    for name, text in contents.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(tmp_path / name)) for name in contents])
    empty_window.desk.open("import", data)
    shown = dialog()
    qtbot.waitUntil(shown.preview.isVisible)
    assert column_of(shown, Column.NAME) == ["Zoë Marsh", "Pell", "Kiln Imp"]
    assert shown.error.text().startswith("c.txt: ")


def test_a_drop_is_known_by_its_contents(empty_window, tmp_path, qtbot):
    contents = {
        "a.md": test_obsidian.NOTE,
        "b.json": json.dumps(test_critterdb.critter()),
        "c.backup": test_fightclub_characters.EQUIPPED,
    }
    for name, text in contents.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(tmp_path / name)) for name in contents])
    empty_window.desk.open("import", data)
    qtbot.waitUntil(dialog().preview.isVisible)
    assert set(column_of(dialog(), Column.NAME)) == {"Tarn Eel", "Marl Toad", "Ысольда"}


def test_escape_cancels_a_long_import(empty_window):
    empty_window.desk.open("import")
    shown = dialog()
    QApplication.clipboard().setText(samples.BLOCK_2024 * 2000)
    click(button(shown, "Paste"))
    assert shown.progress.isVisible()
    QApplication.clipboard().clear()
    shown.cancel_button.click()
    assert held(empty_window.desk) == (0, 0, 0)


@pytest.mark.parametrize("export", ["export_csv", "export_json"])
def test_an_export_imports_back(window, tmp_path, export, qtbot):
    window.desk.open(export)
    picker = window.findChild(QFileDialog)
    picker.filesSelected.emit([str(tmp_path / "out")])
    picker.close()
    qtbot.waitUntil((tmp_path / "out").exists)
    read = [(found.item.name, found.item.max_hp) for found in read_file(tmp_path / "out").found]
    assert read == [("Aria", 15), ("Borin", 31), ("Cael", 22), ("Dara", 18)]


def test_every_note_of_a_file_is_shown(window):
    notes = tuple(f"Note <b>{number}</b>." for number in range(9))
    preview = window.desk.open("import").preview
    preview.show_files([("zoo.json", Findings("Test", (Found(StatBlock("Zoog", 9, 9)),), notes))])
    assert preview.notes.toPlainText().splitlines() == list(notes)
