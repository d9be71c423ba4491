import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPainter
from PySide6.QtTest import QTest

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.ui.features.players import resume
from rolegend_desktop.ui.features.players.projector import MONITOR, Projector, monitor_key
from rolegend_desktop.ui.features.players.settings import PlayerSettings
from rolegend_desktop.ui.features.story.voice import Voice
from rolegend_desktop.ui.kit.typefaces import family
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.invitation import Invitation
from tests.rowan.playing import hero, hit, monster, table_of
from tests.ui.driving import focused

SWING = c.MakeAttack("Ogre", "Aria", 6, (Part(roll="1d4"),), natural=15)


@pytest.fixture
def desk(qtbot):
    desk = Desk(Campaign.in_memory(table_of(hero("Aria"), monster("Ogre", 68))))
    desk.remember("animate", False)
    Voice.of(desk)
    yield desk
    Projector.of(desk).screen.close()
    desk.close()


@pytest.fixture
def screen(desk):
    """It is brought up to date at once, where in play it lets the DM's window paint first."""
    desk.open("player_screen")
    projector = Projector.of(desk)
    desk.changed.connect(projector.catch_up)
    projector.screen.resize(1920, 1080)
    return projector.screen


@pytest.fixture
def written(screen, monkeypatch):
    """Paints the screen, and gives the size of each text on it."""
    sizes, draw = {}, QPainter.drawText

    def note(painter, *arguments):
        if painter.font().family() != family("icons"):
            sizes[arguments[-1]] = painter.font().pixelSize() * painter.transform().m11()
        return draw(painter, *arguments)

    def paint():
        sizes.clear()
        screen.grab()
        return sizes

    monkeypatch.setattr(QPainter, "drawText", note)
    return paint


def test_it_follows_by_itself_a_moment_after_the_dms_window(desk, qtbot):
    desk.open("player_screen")
    desk.perform(hit("Aria", 5))
    qtbot.waitUntil(lambda: Projector.of(desk).screen.view.rows[0].hit_points == (15, 0, 20))


def test_the_last_result_is_the_largest_thing_on_it(desk, written):
    desk.perform(c.MakeAttack("Ogre", "Aria", 6, (Part(13),), natural=15))
    sizes = written()
    assert max(sizes, key=sizes.get) == "13 damage"


def test_seats_keep_their_places_whatever_the_initiative(desk, screen):
    desk.perform(c.AddCreatures((hero("Borin"),)))
    desk.perform(c.StartCombat({c.id: n for n, c in enumerate(desk.table.creatures.values())}))
    assert [entry.label for entry in screen.ribbon.entries] == ["Borin", "Ogre", "Aria"]
    assert [row.name for row, _, _ in screen.seats.seats] == ["Aria", "Borin"]


def test_a_full_table_has_no_small_text_and_no_name_cut_in_two(desk, screen, written):
    names = "Seraphina Thistlewood-Montgomery", "Lady Evangeline of Tor", "Grommash", *"WXYZ"
    desk.perform(c.AddCreatures((*map(hero, names), *(monster("Giant Wolf Spider"),) * 21)))
    desk.invite(Invitation([[1, 0], [0, 1]]))
    desk.perform(c.StartCombat())
    desk.perform(SWING)
    sizes = written()
    assert min(sizes.values()) >= 36 and {"Seraphina", "Evangeline", "Scan to join"} <= set(sizes)
    assert not screen.code.geometry().intersects(screen.seats.geometry())
    desk.perform(hit("Aria", desk.table.creatures["Aria"].hp))
    desk.perform(c.DeathSave("Aria", natural=12))
    assert min(written().values()) >= 36 and not screen.code.isVisible()


def test_short_names_are_used_only_while_they_tell_monsters_apart(desk, screen):
    kinds = "Young Red Dragon", "Adult Red Dragon", "Kobold Warrior", "Hill Giant", "Dire Wolf"
    desk.perform(c.AddCreatures(tuple(map(monster, kinds))))
    order = list(desk.table.creatures)[2:]
    desk.perform(c.StartCombat({who: 90 - n for n, who in enumerate(order)}))
    assert [entry.label for entry in screen.ribbon.entries[:3]] == [*kinds[:2], "Kobold"]


def test_it_shows_the_line_and_the_dice_until_they_are_undone(desk, screen):
    action = desk.perform(SWING)
    assert (screen.line, len(screen.result.pieces)) == (action.narration, 2)
    Voice.of(desk).amend(action, colour="For the DM alone.")
    assert screen.line == action.narration
    Voice.of(desk).amend(action, narration="Reworded.")
    assert screen.line == "Reworded."
    desk.undo()
    assert (screen.line, screen.result.pieces) == ("", [])
    assert screen.view.rows[0].hit_points == (20, 0, 20)


def test_hiding_a_creature_takes_its_name_off_the_screen(desk, screen):
    action = desk.perform(SWING)
    Voice.of(desk).amend(action, narration="The Ogre swings.")
    desk.perform(c.SetHidden(("Ogre",)))
    Voice.of(desk).amend(action, narration="The Ogre swings again.")
    assert ([row.name for row in screen.view.rows], screen.line) == (["Aria"], "")


def test_not_a_pixel_changes_for_a_secret_roll_or_a_hidden_creature(desk, screen):
    desk.perform(c.AddCreatures((monster("Lurker", hidden=True),)))
    desk.perform(c.StartCombat({"Ogre": 20, "Lurker": 10, "Aria": 5}))
    desk.perform(SWING)
    before = screen.grab().toImage()
    desk.perform(c.RollDice("1d20"), secret=True)
    desk.perform(c.NextTurn())
    desk.perform(c.MakeAttack("Lurker", "Aria", 0, (Part(1),), natural=2))
    desk.perform(hit("Lurker", 20))
    assert screen.grab().toImage() == before


def test_a_death_save_takes_the_screen_and_tells_nothing_until_it_lands(desk, screen, written):
    desk.perform(hit("Aria", 20))
    desk.remember("animate", True)
    action = desk.perform(c.DeathSave("Aria", natural=1))
    assert screen.vigil.isVisible() and not screen.seats.isVisible()
    assert set(written()) == {"Aria", "Successes", "Failures"}
    assert screen.view.rows[0].marks == (0, 0)
    screen.vigil.stage.skip()
    assert (screen.view.rows[0].marks, screen.vigil.line) == ((0, 2), action.narration)


def test_any_key_in_the_dms_window_lands_the_die_on_both_screens(window):
    desk = window.desk
    desk.remember("animate", True)
    desk.open("player_screen")
    screen, aria = Projector.of(desk).screen, desk.table.party[0].id
    window.activateWindow()
    desk.perform(hit(aria, 15))
    focus = focused()
    desk.perform(c.DeathSave(aria, natural=12))
    assert screen.in_the_air and desk.table.creatures[aria].successes == 0
    QTest.keyClick(focus, Qt.Key.Key_Shift)
    assert not screen.in_the_air and screen.view.rows[0].marks == (1, 0)
    screen.close()


def test_in_a_crowd_the_turn_is_always_on_the_screen(desk, screen):
    desk.perform(c.AddCreatures((monster("Rat"),) * 68))
    desk.perform(c.StartCombat())
    for _ in range(70):
        desk.perform(c.NextTurn())
        entries = screen.ribbon.entries
        assert [each.row.name for each in entries if each.acting] == [desk.table.acting.name]
        assert sum(each.many for each in entries) + screen.ribbon.more == 70
    assert not screen.grab().isNull()


def test_with_one_monitor_it_leaves_the_dm_room_to_work(desk, screen):
    assert screen.isVisible() and not screen.isFullScreen()
    assert screen.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    desk.open("player_screen")
    assert not screen.isVisible()


def test_it_closes_when_its_monitor_is_unplugged_and_comes_back(desk, screen, qtbot):
    monitor = QGuiApplication.primaryScreen()
    desk.remember(MONITOR, monitor_key(monitor))
    assert screen.isFullScreen()
    with qtbot.waitSignal(desk.said) as said:
        # The offscreen platform has no second monitor to take away.
        QGuiApplication.instance().screenRemoved.emit(monitor)
    assert not screen.isVisible() and "unplugged" in said.args[0]
    desk.perform(hit("Aria", 5))
    QGuiApplication.instance().screenAdded.emit(monitor)
    qtbot.waitUntil(screen.isVisible)
    assert screen.isFullScreen() and screen.view.rows[0].hit_points == (15, 0, 20)


def test_it_closes_when_the_dms_window_lands_on_its_monitor(window, qtbot):
    monitor = QGuiApplication.primaryScreen()
    window.desk.remember(MONITOR, monitor_key(monitor))
    window.desk.open("player_screen")
    with qtbot.waitSignal(window.desk.said) as said:
        window.windowHandle().screenChanged.emit(monitor)
    assert not Projector.of(window.desk).screen.isVisible() and "your window" in said.args[0]


def test_the_settings_open_the_screen_with_what_was_chosen(desk):
    dialog = PlayerSettings(desk)
    dialog.hit_points.click()
    dialog.early.click()
    dialog.secret_saves.click()
    dialog.apply()
    assert desk.table.options.secret_death_saves
    assert Projector.of(desk).screen.view.rows[1].hit_points == (68, 0, 68)


def test_monsters_that_are_set_out_stay_off_the_screen_until_they_are_met(desk, screen):
    def names():
        return {row.name for row in screen.view.rows}

    desk.perform(c.AddCreatures((monster("Dragon", 200), monster("Rat", 5))))
    assert names() == {"Aria"} and screen.line == ""
    desk.perform(SWING)
    assert names() == {"Aria", "Ogre"}
    desk.perform(hit("Rat", 1))
    assert names() == {"Aria", "Ogre", "Rat"}
    desk.perform(c.AddCreatures((monster("Rat 2", 5),)))
    assert names() == {"Aria", "Ogre", "Rat"}
    desk.perform(c.StartCombat())
    assert len(names()) == 5


@pytest.mark.parametrize("crashed", [True, False])
def test_it_opens_again_only_after_a_crash(desk, screen, crashed):
    if not crashed:
        screen.close()
    restarted = Desk(Campaign.in_memory())
    resume(restarted)
    again = Projector.of(restarted).screen
    assert again.isVisible() == crashed
    again.close()
    restarted.close()
