import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest

from rolegend_desktop.model.commands import UseAbility
from rolegend_desktop.model.vocabulary import CONDITIONS, DAMAGE_TYPES
from rolegend_desktop.ui.kit.widgets import keys
from rolegend_desktop.ui.shell.zoom import zoom_for
from rolegend_desktop.wording import icons
from tests.keystone.playing import hit
from tests.ui.driving import creature, enter


@pytest.fixture
def fight(window):
    for line in ("add ogre", "ogre init 30", "start"):
        enter(line)
    return window


def test_next_turn_is_gold_only_once_the_creature_has_acted(fight):
    turn = fight.header.turn
    assert (turn.text(), turn.property("role")) == ("Next turn", "plain")
    ogre, borin = creature(fight, "Ogre").id, creature(fight, "Borin").id
    fight.desk.perform(UseAbility((ogre,), "Greatclub", (borin,)), [1])
    assert turn.property("role") == "primary"
    turn.click()
    assert fight.desk.table.acting.id != ogre and turn.property("role") == "plain"


def test_with_every_foe_dead_the_main_button_ends_the_fight(fight):
    header = fight.header
    fight.desk.perform(hit(creature(fight, "Ogre").id, 99))
    assert header.turn.text() == "End the fight" and header.buttons["next"].isHidden()
    fight.desk.perform(hit(creature(fight, "Aria").id, creature(fight, "Aria").hp))
    assert header.buttons["next"].isVisible()
    header.turn.click()
    assert fight.desk.table.combat is None and header.turn.text() == "Start fight"


def test_holding_alt_shows_the_chords_and_leaves_the_keyboard_in_the_bar(qtbot, window):
    with qtbot.waitSignal(window.desk.chords_shown):
        QTest.keyPress(window.windowHandle(), Qt.Key.Key_Alt)
    assert (window.header.buttons["bestiary"], keys("Ctrl+B")) in window.chords.marked()
    QTest.keyRelease(window.windowHandle(), Qt.Key.Key_Alt)
    assert window.chords.isHidden() and window.bar.field.hasFocus()


@pytest.mark.parametrize(
    ("width", "height", "choice", "zoom"),
    [
        (1280, 720, "", 1),
        (1920, 1080, "", 1),
        (2560, 1440, "", 1.25),
        (3440, 1440, "", 1.25),
        (3840, 2160, "", 2),
        (3840, 2160, "100", 1),
        (1920, 1080, "200", 1.5),
        (1366, 768, "150", 1),
        (1920, 1080, "nonsense", 1),
    ],
)
def test_the_zoom_suits_the_screen_and_always_leaves_room(width, height, choice, zoom):
    assert zoom_for(QSize(width, height), choice) == zoom


def test_every_condition_and_damage_type_has_an_icon_that_the_font_holds():
    assert set(CONDITIONS) <= set(icons.EFFECTS) and set(DAMAGE_TYPES) == set(icons.DAMAGE)
    for names in (icons.EFFECTS, icons.DAMAGE, icons.CREATURE_TYPES, icons.CLASSES):
        assert all(map(icons.glyph, names.values()))
    assert icons.creature_icon("humanoid", "Dwarf Wizard 3", character=True) == "wizard-hat"
