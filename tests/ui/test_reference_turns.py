"""What each task of a turn takes, by mouse alone and by keys alone. Totals' digits don't count."""

import pytest

from rolegend_desktop.model import commands as c
from rolegend_desktop.model.events import CheckRolled
from rolegend_desktop.wording.rows import chords, title
from tests.ui.driving import box, creature
from tests.ui.hands import Hands
from tests.ui.stage.fights import DRAGON, KOBOLDS, card, fight, hp, switch, turn

ADULT = "Adult Green Dragon"
HEROES = ("Borin", "Dara", "Aria", "Cael")


class Mouse(Hands):
    def target(self, name):
        self.click_row(name)

    def party(self):
        self.click(self.window.order.sides[True])

    def card(self, name):
        self.click(card(self.window, name))

    def switch(self, label):
        self.click(switch(self.window, label))

    def gold(self):
        self.click(self.window.desk.next_step.holder)

    def answer(self, label):
        line = self.window.stage.strip.lines[0]
        self.click(next(b for b in (line.take, *line.others) if b.text().startswith(label)))

    def condition(self, name, condition):
        self.click_row(name, "add")
        self.click(box(self.window).buttons[condition])

    def death_save(self, face):
        pad = self.window.stage.page.pad
        self.click_at(pad, pad.place_of(face).center().toPoint())

    def check(self, dc):
        self.click(self.window.order_buttons.buttons["check"])
        self.figure(dc)
        self.gold()


class Keys(Hands):
    """Each chord is the one that the window shows, on the control or while Alt is held."""

    def target(self, name):
        order = self.window.party.order
        shown = {title(row, order.table): n for n, row in chords(order.rows, order.table).items()}
        self.press(f"Ctrl+{shown[name]}")

    def party(self):
        self.press(self.window.order.sides[True].property("chord"))

    def card(self, name):
        self.press(f"Alt+{card(self.window, name).card.key}")

    def switch(self, label):
        self.press(switch(self.window, label).property("chord"))

    def gold(self):
        self.press("Return")

    def answer(self, label):
        assert self.window.desk.next_step.current.label.startswith(label)
        self.press("Return")

    def condition(self, name, condition):
        self.target(name)
        self.press("Ctrl+F")
        self.press(box(self.window).buttons[condition].property("chord"))

    def death_save(self, face):
        self.figure(face)
        self.press("Return")

    def check(self, dc):
        self.press(self.window.menus.actions["check"].shortcut().toString())
        self.figure(dc)
        self.press("Ctrl+Return")


@pytest.fixture(params=[Mouse, Keys])
def begin(request, open_window):
    return lambda *args, **named: request.param(fight(open_window, *args, **named))


def test_a_kobold_attacks_with_pack_tactics(begin):
    hands = begin("Kobold Warrior", 2, 15, 3, 16)
    hands.target("Borin")
    hands.switch("Ally near")
    hands.gold()
    assert (hp(hands.window, "Borin"), hands.spent()) == (49 - 5, 2 + 1)
    hands.window.desk.perform(c.NextTurn())
    hands.target("Borin")
    hands.gold()
    assert (hp(hands.window, "Borin"), hands.spent()) == (49 - 10, 2)


def test_all_four_kobolds_attack(begin):
    hands = begin("Kobold Warrior", 14, 13, 15, 16)
    hands.switch("All 4")
    hands.target("Borin")
    hands.gold()
    assert (hp(hands.window, "Borin"), hands.spent()) == (49 - 3 * 5, 3)


def test_the_dragon_s_multiattack(begin):
    hands = begin(DRAGON, 11, 10, 19)
    hands.target("Borin")
    hands.gold()
    assert (hp(hands.window, "Borin"), hands.spent()) == (49 - 2 * 16, 2)


def test_its_breath_on_the_party(begin):
    hands = begin(DRAGON, 19, 1, 19, 1, rest=2)
    hands.card("Poison Breath")
    hands.party()
    hands.gold()
    assert (hp(hands.window, *HEROES), hands.spent()) == ([49 - 12, 44 - 24, 32 - 12, 38 - 24], 3)


def test_the_fighter_calls_both_totals(begin):
    hands = begin("Borin")
    hands.target("Kobold Warrior 2")
    hands.figure(17, 9)
    hands.gold()
    assert creature(hands.window, KOBOLDS[1]).dead and hands.spent() == 3


def test_the_paladin_adds_divine_smite(begin):
    hands = begin("Dara")
    hands.target(DRAGON)
    hands.figure(21, 11)
    hands.switch("Divine Smite")
    hands.gold()
    assert (hp(hands.window, DRAGON), hands.spent()) == (136 - 11 - 2 * 3, 3 + 1)


def test_the_paladin_calls_the_smite_s_total_too(begin):
    hands = begin("Dara")
    hands.target(DRAGON)
    hands.figure(21, 11, 9)
    hands.gold()
    assert (hp(hands.window, DRAGON), hands.spent()) == (136 - 20, 3 + 1)


@pytest.mark.parametrize(
    ("rows", "inputs"), [((DRAGON, *KOBOLDS[:3]), 7), (("Kobold Warriors",), 4)]
)
def test_fireball_with_the_player_s_total(begin, rows, inputs):
    hands = begin("Aria", 1, 1, 1, 1)
    hands.card("Cast")
    hands.card("Fireball")
    for row in rows:
        hands.target(row)
    hands.figure(31)
    hands.gold()
    left = [136 - 31, 0, 0, 0, 7] if inputs == 7 else [136, 0, 0, 0, 0]
    assert (hp(hands.window, DRAGON, *KOBOLDS), hands.spent()) == (left, inputs)
    assert creature(hands.window, "Aria").counter("Level 3 slots").used == 1


def test_hold_person_then_its_saves_and_its_end(begin):
    hands = begin("Aria", 2, 3, 19, foes=("Bandit Captain",))
    desk = hands.window.desk
    hands.card("Cast")
    hands.card("Hold Person")
    hands.target("Bandit Captain")
    hands.gold()
    assert hands.spent() == 4
    for conditions in ({"paralyzed"}, set()):
        while not creature(hands.window, "Bandit Captain").due:
            desk.perform(c.NextTurn())
        hands.gold()
        assert (creature(hands.window, "Bandit Captain").conditions, hands.spent()) == (
            conditions,
            1,
        )
    assert creature(hands.window, "Aria").concentrating is None


def test_a_condition_on_anyone(begin):
    hands = begin("Borin")
    hands.condition("Cael", "prone")
    assert creature(hands.window, "Cael").conditions == {"prone"}
    assert hands.spent() == (2 if isinstance(hands, Mouse) else 3)


def test_a_real_death_save(begin):
    hands = begin(DRAGON)
    desk = hands.window.desk
    desk.perform(c.Correct(creature(hands.window, "Borin").id, hp=0))
    desk.perform(c.NextTurn())
    hands.death_save(13)
    assert (creature(hands.window, "Borin").successes, hands.spent()) == (1, 1)


def test_perception_for_the_party_against_a_dc(begin):
    hands = begin(DRAGON, 15, 14, 3, 11)
    hands.check(15)
    campaign = hands.window.desk.campaign
    events = campaign.actions(campaign.position, campaign.position)[0].events
    checks = [(ev.skill, ev.success) for ev in events if isinstance(ev, CheckRolled)]
    assert checks == [("perception", passed) for passed in (True, False, False, True)]
    assert hands.spent() == 2


def test_a_legendary_action(begin):
    hands = begin("Borin", 19, foes=(ADULT,))
    hands.window.desk.perform(c.NextTurn())
    hands.answer(hands.window.stage.strip.lines[0].take.text())
    chosen = next(each.text.name for each in turn(hands.window).cards.choices if each.chosen)
    hands.target("Borin")
    hands.gold()
    assert chosen == "Mind Invasion" and hands.spent() == 3
    assert hp(hands.window, "Borin") == 49 - 4 * 3 // 2  # Mind Spike at level 3, halved.
    assert creature(hands.window, ADULT).counter("Legendary Actions").left == 2
    assert hands.window.desk.on_stage.name == "Dara"


def test_legendary_resistance_after_a_failed_save(begin):
    hands = begin("Aria", 1, foes=(ADULT,))
    hands.card("Cast")
    hands.card("Fireball")
    hands.target(ADULT)
    hands.figure(30)
    hands.gold()
    assert (hp(hands.window, ADULT), hands.spent()) == (207 - 30, 4)
    hands.gold()
    assert (hp(hands.window, ADULT), hands.spent()) == (207 - 15, 1)
    assert creature(hands.window, ADULT).counter("Legendary Resistance").left == 2


def test_counterspell(begin):
    hands = begin("Mage", 1, 1, foes=("Mage",))
    hands.card("Cast")
    hands.card("Fireball")
    hands.target("Borin")
    hands.gold()
    assert (hp(hands.window, "Borin"), hands.spent()) == (49 - 9 * 3, 4)
    hands.gold()
    assert (hp(hands.window, "Borin"), hands.spent()) == (49, 1)
    assert creature(hands.window, "Aria").counter("Level 3 slots").used == 1
