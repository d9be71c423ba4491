import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDropEvent, QGuiApplication, QImage

from rolegend_desktop import importers
from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.pictures import giving
from rolegend_desktop.importers.exporters import export_json
from rolegend_desktop.importers.plan import Choice, plan_for, steps_for
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import AddCreatures, Damage, EditCreature, KeepEncounter
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.table import Encounter, Squad
from rolegend_desktop.players.sight import Sight
from rolegend_desktop.ui.kit import pictures
from rolegend_desktop.ui.kit.pictures import picture_in, pixmap_of, scaled_down
from tests.ui.driving import press
from tests.ui.editor.editing import editing
from tests.ui.fight.table import CAST, CTRL, Key, click
from tests.ui.fight.table import press as press_key


def painting(width=900, height=1200):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor("teal"))
    return image


@pytest.fixture
def photo(qapp, tmp_path):
    painting().save(str(path := tmp_path / "face.png"))
    return path


@pytest.fixture
def copied(qapp):
    QGuiApplication.clipboard().setImage(painting())
    yield
    QGuiApplication.clipboard().clear()


def drop(widget, point, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    widget.dropEvent(QDropEvent(QPointF(point), Qt.DropAction.CopyAction, data, *held))


def test_a_drop_on_a_row_is_that_heros_portrait_and_can_be_undone(window, photo, qtbot):
    order, desk = window.party, window.desk
    hero = desk.table.order[1]
    with qtbot.waitSignal(desk.changed):
        drop(window, order.viewport().mapTo(window, order.rect_of(1, "face").center()), photo)
    assert pixmap_of(desk.table.picture_of(desk.table.creatures[hero])).size().toTuple() == (
        384,
        384,
    )
    desk.undo()
    assert not desk.table.pictures and not desk.table.creatures[hero].picture


def test_a_paste_goes_to_whoever_is_selected(window, copied, qtbot):
    desk = window.desk
    desk.select([hero := desk.table.order[2]])
    window.focus_bar()
    with qtbot.waitSignal(desk.changed):
        press("Ctrl+V")
    assert [c.id for c in desk.table.party if c.picture] == [hero]


def test_a_paste_in_the_editor_is_part_of_its_one_action(desk, copied, qtbot):
    dialog, before = editing(desk, "aria"), desk.table
    with qtbot.waitSignal(dialog.face.changed):
        press_key(Key.Key_V, CTRL)
    click(dialog.apply_button)
    assert desk.table.picture_of(desk.table.creatures["aria"]) == dialog.face.image != b""
    desk.undo()
    assert desk.table == before


def test_what_is_no_picture_says_so(desk, photo, qtbot):
    photo.write_text("Dear diary")
    dialog = editing(desk, "aria")
    with qtbot.waitSignal(dialog.face.job.refused):
        drop(dialog, dialog.rect().center(), photo)
    assert dialog.error.text().startswith("face.png isn’t a picture")


def test_the_limit_is_named(photo, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_MEGAPIXELS", 1)
    with pytest.raises(UserError, match="30 MB and 1 megapixels"):
        scaled_down(photo)


def test_cells_from_a_spreadsheet_are_no_portrait(qapp):
    data = QMimeData()
    data.setImageData(painting())
    data.setText("Aria\t15\nBorin\t31")
    assert picture_in(data) is None


def test_like_monsters_share_one_copy_that_no_hit_writes_again(home):
    image = b"a picture" * 100
    with Campaign.create(path := home / "Faces.rolegend", "Faces") as campaign:
        campaign.perform(AddCreatures(CAST))
        campaign.perform(giving(campaign.table, "g1", image))
        campaign.perform(giving(campaign.table, "ogre", image))
        campaign.perform(Damage(("g1", "g2"), (Part(1),)))
    with closing(sqlite3.connect(path)) as file:
        assert file.execute(
            "SELECT count(*) FROM changes WHERE key LIKE 'picture/%'"
        ).fetchone() == (1,)
    with Campaign.open(path) as campaign:
        table = campaign.table
    assert [who for who, c in table.creatures.items() if table.picture_of(c)] == [
        "g1",
        "g2",
        "ogre",
    ]


def test_players_never_see_the_face_behind_a_disguise(desk):
    desk.perform(giving(desk.table, "ogre", b"ogre"))
    ogre = desk.table.creatures["ogre"]
    desk.perform(EditCreature(replace(ogre, ally=True)))
    assert Sight(desk.table).picture(desk.table.creatures["ogre"]) == b"ogre"
    for secret in ({"alias": "Old woman"}, {"hidden": True}):
        desk.perform(EditCreature(replace(ogre, ally=True, **secret)))
        assert Sight(desk.table).picture(desk.table.creatures["ogre"]) == b""


def test_the_export_carries_the_partys_and_the_encounters(desk, tmp_path):
    for who in ("aria", "ogre", "drake"):
        desk.perform(giving(desk.table, who, who.encode()))
    desk.perform(KeepEncounter("Den", Encounter("Den", (Squad(desk.table.creatures["ogre"]),))))
    (path := tmp_path / "party.json").write_bytes(export_json(desk.table, ()))
    with Campaign.in_memory() as other:
        steps = steps_for([Choice(f) for f in importers.read_file(path).found], other.table, [])
        other.perform(plan_for(steps, other.table, []).batch)
        table = other.table
    wearers = table.party[0], table.encounters[0].squads[0].creature
    assert [table.picture_of(each) for each in wearers] == [b"aria", b"ogre"]
    assert len(table.pictures) == 2
