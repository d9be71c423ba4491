"""Secrets as the DM types them, with the player screen open."""

import pytest
from msgspec.structs import replace

from rolegend_desktop.model.commands import EditCreature
from rolegend_desktop.ui.features.players.projector import Projector
from rolegend_desktop.ui.features.story.voice import Voice
from tests.ui import driving
from tests.ui.driving import creature


def enter(window, line):
    driving.enter(line)
    Projector.of(window.desk).catch_up()  # It lets the DM's window paint first.


@pytest.fixture
def screen(window):
    Voice.of(window.desk)
    window.desk.open("player_screen")
    screen = Projector.of(window.desk).screen
    window.activateWindow()
    yield screen
    screen.close()


def foes(screen):
    return [row.name for row in screen.view.rows if not row.in_party]


def test_a_secret_effect_shows_neither_then_nor_when_it_ends(window, screen):
    enter(window, "secret aria effect Cursed")
    assert creature(window, "Aria").effects and screen.view.rows[0].conditions == ()
    enter(window, "aria -cursed")
    assert not creature(window, "Aria").effects and screen.line == ""
    assert window.side.feed.view.entry().texts()[-1].startswith("For you alone: ")


def test_a_waiting_mimic_stays_unseen_when_its_maximum_changes(window, screen):
    enter(window, "add mimic")
    window.desk.perform(EditCreature(replace(creature(window, "Mimic"), alias="Chest")))
    enter(window, "mimic max 80")
    assert creature(window, "Mimic").max_hp == 80 and foes(screen) == []


def test_the_dm_and_the_players_mean_the_same_wolf(window, screen):
    for line in ("add 3 wolf", "wolf 1 hide", "start", "aria init 40", "wolf 1 prone"):
        enter(window, line)
    assert foes(screen) == ["Wolf 1", "Wolf 2"]
    assert [row.name for row in screen.view.rows if row.conditions] == ["Wolf 1"]
