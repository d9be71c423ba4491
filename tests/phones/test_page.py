"""The page in Chromium, at a phone's size, against the real window."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from rolegend_desktop.model import commands as c
from rolegend_desktop.ui.features.phones.link import Link
from rolegend_desktop.ui.kit.pictures import scaled_down
from tests.campaign.turns import monster
from tests.phones.browsing import Phone
from tests.phones.test_window import hurt, owes_concentration
from tests.ui.driving import creature, press
from tests.ui.stage.fights import DRAGON, fight, hp

MARKUP = "<img src=x onerror=alert(1)>&amp;"


@pytest.fixture
def pick_up(browser):
    phones = []

    def scan(window, *size):
        link = Link.of(window.desk)
        phones.append(Phone(browser, link.server or link.turn_on("127.0.0.1", 0), *size))
        return phones[-1]

    yield scan
    for phone in phones:
        phone.context.close()
        assert [
            fault for fault in phone.faults if "ERR_CONN" not in fault and "404" not in fault
        ] == []


def test_a_player_joins_sends_a_turn_and_keeps_what_they_typed(open_window, pick_up):
    window = fight(open_window, "Dara")
    owes_concentration(window, "Dara")
    phone = pick_up(window)
    assert phone.page.evaluate("isSecureContext") is False
    phone.tap("Dara")
    phone.fill("Your own total", 1)
    window.desk.perform(c.AddCreatures((replace(monster("Ogre"), name=MARKUP),)))
    phone.sees(MARKUP)
    phone.page.locator(":focus").press("4")
    phone.tap("Send 14")
    phone.sees("You sent 14")
    assert creature(window, "Dara").concentrating and not creature(window, "Dara").due

    phone.tap(DRAGON, exact=True)
    phone.fill("To hit", 21)
    phone.fill("Damage", 11)
    phone.tap("Divine Smite", exact=True)
    phone.fill("Divine Smite", 9)
    phone.tap("Send to the DM")
    phone.tap("Take back")
    phone.loses("With the DM")
    phone.tap("Send to the DM")
    phone.sees("With the DM")
    press("Return")
    phone.sees("for 20")
    assert hp(window, DRAGON) == 116 and "116" not in phone.text and "136" not in phone.text
    assert phone.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert phone.page.locator("img").count() == 0


def test_a_death_save_shows_on_the_phone_and_the_television_together(open_window, pick_up):
    window = fight(open_window, "Borin")
    phone, television = pick_up(window), pick_up(window, (1280, 720))
    phone.tap("Dara")
    television.tap("Just watch")
    phone.sees("You’re next")
    hurt(window, "Dara", 44)
    television.sees("Dying")
    window.advance()
    phone.tap("1", exact=True)
    for screen in (phone, television):
        screen.sees("Natural 1: two failures")
    assert creature(window, "Dara").failures == 2


def test_a_double_tap_is_one_roll_and_one_of_several_offers_is_taken(open_window, pick_up):
    window = fight(open_window, "Dara")
    dara, dragon = (creature(window, name).id for name in ("Dara", DRAGON))
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    image.fill(0x336699)
    window.desk.perform(c.SetPicture((dara,), "face", scaled_down(image)))
    owes_concentration(window, "Dara")
    hurt(window, "Dara", 1)
    phone, owed = pick_up(window), len(creature(window, "Dara").due)
    phone.tap("Dara")
    phone.page.get_by_role("button", name="Roll").dblclick(delay=60)
    assert len(creature(window, "Dara").due) == owed - 1 > 0
    assert (
        phone.page.locator("header img").evaluate("(i) => i.decode().then(() => i.naturalWidth)")
        == 8
    )
    window.desk.perform(c.UseAbility((dara,), "Longsword", (dragon,), to_hit=(20,)))
    phone.sees("Use one?")
    phone.page.locator(".card").get_by_role("button", name="Divine Smite").tap()
    phone.sees("casts Divine Smite")
    assert hp(window, DRAGON) == 136 - (3 + 4) - (3 + 3)


def test_a_phone_finds_its_way_back(open_window, pick_up):
    window = fight(open_window, "Borin")
    phone, link = pick_up(window), Link.of(window.desk)
    phone.tap("Aria")
    phone.sees("Your uses")
    link.turn_off()
    phone.sees("Reconnecting")
    hurt(window, "Aria", 5)
    phone.admit(link.turn_on("127.0.0.1"))
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.sees("27 / 32")
    link.renew()
    phone.sees("Scan again")
    phone.scan(link.server)
    phone.sees("Your uses")
    link.free(creature(window, "Aria").id)
    phone.sees("Who are you?")


def test_a_player_says_that_their_turn_is_over(open_window, pick_up):
    window = fight(open_window, "Dara")
    phone = pick_up(window)
    phone.tap("Dara")
    phone.tap("End my turn")
    phone.sees("Your turn is over")
    assert [line.about for line in window.stage.strip.lines] == ["Dara: That’s my turn"]
    press("Return")
    assert window.desk.table.acting.name != "Dara"
