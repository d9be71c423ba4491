import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest

from rolegend_desktop.model.abilities import LEGENDARY_RESISTANCE, Counter, Defence, Save
from rolegend_desktop.model.commands import AddCreatures, EditCreature
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.ui.features.order.damage.targets import Column
from rolegend_desktop.ui.session.draft import Draft
from tests.keystone.playing import foe, hit
from tests.ui.driving import (
    LEFT,
    PLAIN,
    button,
    click,
    click_row,
    creature,
    dialog,
    enter,
    focused,
    press,
    write,
)


def shown(box, row, column):
    return box.model.index(row, column).data()


def click_save(box, row):
    point = box.targets.visualRect(box.model.index(row, Column.SAVE)).center()
    QTest.mouseClick(box.targets.viewport(), LEFT, PLAIN, point)


def hit_points(window):
    return [c.hp for c in window.desk.table.creatures.values()]


@pytest.fixture
def fireball(window):
    press("Ctrl+Shift+P", "Ctrl+D")
    write("8d6 fire")
    box = dialog()
    click(button(box, "Saving throw"))
    return box


def test_a_fireball_is_shown_in_full_before_it_is_applied(window, fireball, qtmodeltester):
    assert fireball.headline.span.text == "Fail takes 8–48, save takes 4–24"
    click(fireball.faces)
    write("6 5 4 4 3 2 2 1")
    click_save(fireball, 1)
    click_save(fireball, 3)
    assert fireball.headline.span.text == "Fail takes 27, save takes 13"
    assert [shown(fireball, row, Column.AMOUNT) for row in range(4)] == ["27", "13", "27", "6"]
    assert shown(fireball, 0, Column.WORKING) == "27\ndying (12 left over; 15 would kill)"
    assert shown(fireball, 3, Column.WORKING) == "27, saved 13, resisted 6"
    assert hit_points(window) == [15, 31, 22, 18]
    qtmodeltester.check(fireball.model)
    press("Return")
    assert hit_points(window) == [0, 18, 0, 12]
    assert focused() is window.bar.field


def test_before_the_roll_each_row_has_its_exact_chances(window, qtbot):
    click_row(window, "Aria")
    press("Ctrl+D")
    write("1d20+10")
    box = dialog()
    # 5 or more drops her, and only a 20 leaves 15 over.
    qtbot.waitUntil(lambda: "80% to drop" in shown(box, 0, Column.WORKING))
    assert "5% to kill outright" in shown(box, 0, Column.WORKING)


def test_apply_uses_the_dice_and_saves_that_were_shown(window, fireball):
    click(fireball.delivery.dc)
    write("14")
    click(fireball.delivery.roll_all)
    click_save(fireball, 1)
    after = [int(shown(fireball, row, Column.AFTER).split()[-1]) for row in range(4)]
    click(fireball.apply_button)
    assert hit_points(window) == after


def test_players_totals_are_typed_down_the_column(window, fireball):
    click(fireball.faces)
    write("1 1 1 1 1 1 2 2")
    click(fireball.delivery.dc)
    write("14")
    fireball.targets.setFocus()
    for total in ("14", "13", "20", "2"):
        write(total)
        press("Return")
    press("Return")
    assert hit_points(window) == [15 - 5, 31 - 10, 22 - 5, 18 - 5]


def test_it_leaves_the_order_in_view_and_the_rows_preview_it(window, fireball):
    order, desk = window.party, window.desk
    assert fireball.width() <= window.width() - order.width() - 20
    assert {o.table.creatures[creature(window, "Borin").id].hp for o in desk.foreseen} == {23, 0}
    assert not fireball.delivery.tags["silvered"].isVisible()
    press("Esc")
    assert not desk.foreseen


def test_a_secret_roll_is_marked_for_the_player_screen(window, fireball):
    click(button(fireball, "Secret"))
    click(fireball.apply_button)
    assert window.desk.campaign.actions(2, 2)[0].secret


def test_the_working_names_each_step(window):
    sheet = {"damage_reduction": 5, "vulnerabilities": (Defence("fire"),), "max_hp": 50, "hp": 50}
    window.desk.perform(EditCreature(replace(creature(window, "Dara"), **sheet)))
    click_row(window, "Dara")
    press("Ctrl+D")
    write("28 fire")
    assert shown(dialog(), 0, Column.WORKING) == "28, less 5 is 23, resisted 11, vulnerable 22"


def test_a_melee_hit_on_the_dying_is_critical_unless_from_afar(window):
    window.desk.perform(hit(creature(window, "Cael").id, 22))
    click_row(window, "Cael")
    press("Ctrl+D")
    write("5")
    box = dialog()
    click(button(box, "Melee hit"))
    assert "2 failures" in shown(box, 0, Column.WORKING)
    click(button(box, "Within 5 ft"))
    assert "1 failure" in shown(box, 0, Column.WORKING)
    press("Return")
    assert creature(window, "Cael").failures == 1


def test_knocking_out_with_a_magic_weapon(window):
    wraith = foe("Wraith", 9, immunities=(Defence("slashing", ("magical",)),))
    window.desk.perform(AddCreatures((wraith,)))
    click_row(window, "Wraith")
    press("Ctrl+D")
    write("9 slashing")
    box = dialog()
    assert shown(box, 0, Column.AMOUNT) == "0"
    for text in ("Magical", "Melee hit", "Knock out"):
        click(button(box, text))
    press("Return")
    assert creature(window, "Wraith").status is Status.STABLE


def test_a_critical_hit_adds_to_the_dice_already_thrown(window):
    click_row(window, "Borin")
    press("Ctrl+D")
    write("1d8 cold + 1d6 fire")
    box = dialog()
    click(box.roll)
    plain = box.faces.text().split()
    click(button(box, "Critical"))
    doubled = box.faces.text().split()
    assert (len(doubled), doubled[::2]) == (4, plain)
    click(box.apply_button)
    assert creature(window, "Borin").hp == 31 - sum(map(int, doubled))


def test_too_few_real_dice_are_never_replaced(window):
    click_row(window, "Borin")
    press("Ctrl+D")
    write("3d6")
    box = dialog()
    click(box.faces)
    enter("6 5")
    assert "more dice" in box.error.text() and creature(window, "Borin").hp == 31
    press("Ctrl+R", "Return")
    assert window.desk.campaign.actions(2, 2)[0].faces[:2] == (6, 5)


def test_magical_reopens_only_the_saves_that_it_changes(window):
    window.desk.perform(AddCreatures((foe("Imp", features=("magic_resistance",)), foe("Orc"))))
    window.desk.open("damage", Draft(notation="8", targets=("Imp", "Orc"), save=Save("dex", 30)))
    box = dialog()
    click(box.delivery.roll_all)
    total = shown(box, 1, Column.TOTAL)
    click(button(box, "Magical"))
    assert (shown(box, 0, Column.SAVE), shown(box, 1, Column.TOTAL)) == ("To roll", total)


def test_legendary_resistance_turns_a_failed_save(window):
    dragon = foe("Dragon", 100, counters=(Counter(LEGENDARY_RESISTANCE, 3),))
    window.desk.perform(AddCreatures((dragon,)))
    window.desk.open("damage", Draft(notation="20", targets=("Dragon",), save=Save("con", 30)))
    box = dialog()
    click(box.delivery.roll_all)
    click_save(box, 0)
    click(box.apply_button)
    dragon = creature(window, "Dragon")
    assert (dragon.hp, dragon.counter(LEGENDARY_RESISTANCE).left) == (90, 2)


@pytest.mark.parametrize(
    ("amount", "faces", "cause"),
    [("2d", "", "sides"), ("1d6", "7", "d6"), ("1d6", "3 3", "not 2"), ("1d6", "x", "number")],
)
def test_bad_input_is_named_and_changes_nothing(window, amount, faces, cause):
    click_row(window, "Borin")
    press("Ctrl+D")
    write(amount)
    box = dialog()
    box.faces.setFocus()
    write(faces)
    press("Return")
    assert cause in box.error.text()
    assert creature(window, "Borin").hp == 31


def test_targets_are_found_without_their_accents(window):
    window.desk.perform(AddCreatures((foe("Vaëlith"),)))
    press("Ctrl+D", "3", "Return")
    write("vae")
    press("Return", "Return")
    assert creature(window, "Vaëlith").hp == 17


def test_healing_and_temporary_hit_points_with_targets_found_by_name(window):
    window.desk.perform(hit(creature(window, "Aria").id, 15))
    for key, amount in (("heal", "7"), ("temp", "5")):
        window.menus.actions[key].trigger()
        write(amount)
        press("Return")  # With no target yet, this goes to the list.
        write("ar")
        press("Return", "Return")
    aria = creature(window, "Aria")
    assert (aria.hp, aria.temp_hp, aria.conditions) == (7, 5, {"prone"})
