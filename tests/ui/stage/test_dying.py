import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest

from rolegend_desktop.model import commands as c
from rolegend_desktop.model.options import PRESETS
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.ui.features.players.projector import Projector
from tests.campaign.turns import hero
from tests.keystone.playing import hit
from tests.ui.driving import LEFT, PLAIN, button, click, creature, enter, press, write

ORDER = {"Borin": 20, "Aria": 15, "Cael": 2, "Dara": 1}


def drop(window):
    aria = creature(window, "Aria")
    window.desk.perform(hit(aria.id, aria.hp))


@pytest.fixture
def page(window):
    drop(window)
    return window.stage.page


@pytest.fixture
def fight(window):
    """Aria is dying, and her turn is next."""
    window.desk.perform(c.StartCombat({creature(window, n).id: t for n, t in ORDER.items()}))
    drop(window)
    return window


def tap(page, face):
    QTest.mouseClick(page.pad, LEFT, PLAIN, page.pad.place_of(face).center().toPoint())


def marks(window):
    return creature(window, "Aria").successes, creature(window, "Aria").failures


def test_the_chance_to_live_follows_the_marks(window, page):
    assert page.title.span.text == "Aria is dying"
    assert page.line.span.text == "60% to live, if nobody helps or hits her"
    window.desk.perform(hit(creature(window, "Aria").id, 1, attack="melee"))
    assert page.saves.moment.banner.text == "Critical hit: two failures"
    assert page.line.span.text.startswith("21% ")


@pytest.mark.parametrize(
    ("faces", "banner", "title"),
    [
        ([], "Down and dying", "dying"),
        ([1], "Natural 1: two failures", "dying"),
        ([20], "Natural 20: awake!", "awake"),
        ([12, 15, 10], "Stable", "stable"),
        ([2, 2, 1], "Dead", "dead"),
    ],
)
def test_each_outcome_is_one_click_a_die_and_has_its_moment(page, faces, banner, title):
    for face in faces:
        tap(page, face)
    assert (page.saves.moment.banner.text, page.title.span.text) == (banner, f"Aria is {title}")
    assert page.saves.isVisible()


def test_on_her_turn_enter_rolls_it_once(fight):
    assert fight.desk.on_stage.name == "Borin" and not fight.desk.spotlight
    press("Ctrl+Return", "Return")
    [action] = fight.desk.campaign.actions(*[fight.desk.campaign.position] * 2)
    assert fight.stage.page.saves.die.face == action.faces[0]
    assert fight.desk.next_step.holder is not fight.stage.page.roll


def test_a_typed_die_is_used_by_roll(fight):
    press("Ctrl+Return")
    write("1")
    click(fight.stage.page.roll)
    assert (marks(fight), fight.bar.field.text()) == ((0, 2), "")


def test_a_face_that_no_d20_has_changes_nothing(window, page):
    enter("21")
    assert (marks(window), window.bar.field.text()) == ((0, 0), "21")


def test_a_player_who_rolls_is_asked(fight):
    fight.desk.perform(c.EditCreature(replace(creature(fight, "Aria"), rolls_own=True)))
    press("Ctrl+Return", "Return")
    assert fight.stage.page.pad.asked and creature(fight, "Aria").due
    enter("10")
    assert marks(fight) == (1, 0)


def test_off_its_turn_a_save_is_possible_but_not_gold(fight):
    fight.desk.put_on_stage(creature(fight, "Aria").id)
    page = fight.stage.page
    assert fight.desk.next_step.holder is not page.roll
    tap(page, 9)
    click(page.back)
    assert marks(fight) == (0, 1) and fight.stage.page is not page


def test_the_pad_counts_what_is_added_to_the_die(window, page):
    window.desk.perform(c.SetOptions(PRESETS["srd-5.2.1"]))
    window.desk.perform(c.SetExhaustion(creature(window, "Aria").id, 1))
    assert page.pad._verdicts[9:12] == ["failure", "failure", "success"]


def test_nothing_shows_the_result_until_a_key_lands_the_die(fight):
    fight.desk.remember("animate", True)
    entries = fight.desk.campaign.position
    enter("aria save 20")
    page = fight.stage.page
    assert fight.desk.campaign.position == entries + 1
    assert page.title.span.text == "Aria is dying" and page.saves.die.spinning
    assert creature(fight, "Aria").hp == 0
    tap(page, 1)
    assert fight.desk.campaign.position == entries + 1
    press("Shift")
    assert page.title.span.text == "Aria is awake" and not page.saves.die.spinning


def test_a_hero_killed_outright_shows_the_cause_and_no_marks(fight):
    fight.desk.perform(hit(creature(fight, "Dara").id, 500))
    page = fight.stage.page
    assert page.line.span.text.startswith("Killed outright") and not page.saves.isVisible()
    click(button(page, "Revive"))
    assert creature(fight, "Dara").hp == 1


def test_the_kit_is_one_click_and_spends_a_use(window, page):
    click(button(page, "Borin: kit"))
    assert creature(window, "Borin").healers_kit_uses == 9
    assert page.line.span.text.startswith("Wakes in ")


def test_medicine_offers_the_best_healer_and_takes_a_called_total(window, page):
    for total, status in (("9", Status.DYING), ("10", Status.STABLE)):
        click(button(page, "Medicine"))
        assert page.aid.medic.currentText().startswith("Cael")
        enter(total)
        assert creature(window, "Aria").status is status


def test_a_friends_healing_is_aimed_at_her(fight):
    healer = replace(hero("Ada", "cleric", 30, 16, "Healing Word", wis=16), rolls_own=False)
    fight.desk.perform(c.AddCreatures((replace(healer, initiative=0, medicine_bonus=9),)))
    press("Ctrl+Return")
    click(button(fight.stage.page, "Ada: Healing Word"))
    press("Return")
    assert creature(fight, "Aria").hp >= 5


def test_the_player_screen_waits_for_the_die_too(fight):
    fight.menus.actions["players"].trigger()
    screen = Projector.of(fight.desk).screen
    fight.desk.remember("animate", True)
    before = screen.view
    fight.desk.perform(c.DeathSave(creature(fight, "Aria").id, natural=20))
    assert fight.desk.suspense.change and screen.view == before
    screen.close()
