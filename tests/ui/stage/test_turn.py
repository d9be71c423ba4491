from msgspec.structs import replace
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication, QMenu

from rolegend_desktop.model import commands as c
from rolegend_desktop.model.creature import new_creature
from tests.ui.driving import click, creature, dialog, enter, focused, press, write
from tests.ui.stage.fights import DRAGON, KOBOLDS, aim, card, fight, hp, switch, turn


def choose(text):
    menu = QApplication.activePopupWidget()
    next(action for action in menu.actions() if action.text() == text).trigger()
    menu.close()


def test_nothing_changes_until_apply_and_enter_applies_once(open_window):
    window = fight(open_window, DRAGON, 14, 6, 20)
    aim(window, "Borin")
    assert turn(window).result.words.text == "Borin takes 44. 49 → 5 · Bloodied"
    assert hp(window, "Borin") == 49 and window.desk.proposal
    press("Return", "Return")
    assert hp(window, "Borin") == 5 and not window.desk.proposal


def test_a_click_a_number_and_enter_is_still_damage(open_window):
    for actor, target, left in ((DRAGON, "Borin", 42), ("Borin", DRAGON, 129)):
        window = fight(open_window, actor, 20, 20, 20)
        aim(window, target)
        write("7")
        assert window.desk.proposal is None
        press("Return", "Return")
        assert hp(window, target) == left


def test_a_roll_is_kept_through_cancel_another_target_and_the_next_turn(open_window):
    window = fight(open_window, DRAGON, 14, 6, 20, 1, 1, 1)
    aim(window, "Borin")
    click(turn(window).result.cancel)
    aim(window, "Dara")
    press("Ctrl+Return", "Ctrl+Z")
    aim(window, "Borin")
    assert [row.face for row in turn(window).trial.rows] == [14, 6, 20]


def test_totals_are_kept_through_another_card_and_the_next_turn(open_window):
    window = fight(open_window, "Borin")
    aim(window, DRAGON)
    click(turn(window).result.rows.views[0].box)
    write("18 9")
    click(card(window, "Second Wind"))
    click(card(window, "Greataxe"))
    press("Ctrl+Return")
    assert "Greataxe wasn’t applied" in window.bar.display.text
    window.desk.put_on_stage(creature(window, "Borin").id)
    click(turn(window).result.go)
    assert hp(window, DRAGON) == 136 - 9


def test_a_die_is_clicked_to_type_a_real_one(open_window):
    window = fight(open_window, DRAGON, 14, 6, 5)
    aim(window, "Borin")
    click(turn(window).result.rows.views[1].die)
    enter("20")
    assert [row.amount for row in turn(window).trial.rows] == [16, 28, 0]
    assert focused() is window.bar.field and hp(window, "Borin") == 49


def test_each_attack_can_have_another_target(open_window):
    window = fight(open_window, DRAGON, 14, 14, 14, 14)
    aim(window, "Borin")
    click(turn(window).result.rows.views[2].pill)
    choose("Aria")
    press("Return")
    assert hp(window, "Borin", "Aria") == [49 - 32, 32 - 16]


def test_an_area_takes_a_total_or_a_verdict_for_each_save(open_window):
    window = fight(open_window, DRAGON, 1, 1, 1, rest=2)
    press("Alt+3")
    aim(window, "Borin", "Dara", "Aria")
    views = turn(window).result.rows.views
    click(views[1].pill)
    click(views[2].die)
    enter("14")
    press("Return")
    assert hp(window, "Borin", "Dara", "Aria") == [49 - 12, 44 - 12, 32 - 24]
    assert card(window, "Poison Breath").card[2:5:2] == ("Recharges on 5–6", True)


def test_a_refusal_gives_its_reason_and_is_overruled_in_one_step(open_window):
    window = fight(open_window, DRAGON, 1)
    window.desk.perform(c.Spend(creature(window, DRAGON).id, "Poison Breath"))
    press("Alt+3")
    aim(window, "Borin")
    assert "hasn’t recharged" in turn(window).result.words.text
    press("Return")
    assert hp(window, "Borin") == 49
    click(turn(window).result.go)
    assert "Overruled" in turn(window).result.words.text
    press("Return")
    assert hp(window, "Borin") == 49 - 36


def test_a_fact_keeps_its_last_answer(open_window):
    window = fight(open_window, "Kobold Warrior")
    aim(window, "Borin")
    click(switch(window, "Ally near"))
    press("Return", "Ctrl+Return")
    aim(window, "Dara")
    assert turn(window).trial.rows[0].hint == "Advantage (Pack Tactics)"


def test_the_turn_passes_those_who_acted_together(open_window):
    window = fight(open_window, "Kobold Warrior")
    click(switch(window, "All 4"))
    aim(window, "Borin")
    press("Return", "Ctrl+Return")
    assert window.desk.table.acting.name == "Borin"
    press("Ctrl+Z")
    assert window.desk.table.acting.name == KOBOLDS[0]


def test_the_second_attack_keeps_its_target_and_a_miss_needs_no_damage(open_window):
    window = fight(open_window, "Borin")
    aim(window, DRAGON)
    enter("18 9")
    assert card(window, "Greataxe").card.note == "+7 · attack 2 of 2"
    click(turn(window).result.rows.views[0].box)
    enter("12")
    assert hp(window, DRAGON) == 136 - 9
    assert window.desk.campaign.actions(4, 4)[0].command.to_hit == (12,)


def test_totals_show_as_they_are_typed_and_go_when_erased(open_window):
    window = fight(open_window, "Borin")
    aim(window, DRAGON)
    write("18 9")
    assert turn(window).result.words.text.startswith("Young Green Dragon takes 9")
    press("Escape")
    assert window.desk.proposal is None
    write("18 9")
    click(turn(window).result.go)
    assert (hp(window, DRAGON), window.bar.field.text()) == (127, "")


def test_the_app_rolls_for_a_player_when_asked(open_window):
    window = fight(open_window, "Borin", 15)
    aim(window, DRAGON)
    click(turn(window).whose_dice)
    press("Return")
    assert hp(window, DRAGON) == 136 - 3 - 4


def test_a_hero_with_no_sheet_calls_totals_and_a_type(open_window):
    window = fight(open_window, DRAGON)
    window.desk.perform(c.AddCreatures((new_creature("Finn", 9),)))
    window.desk.put_on_stage(creature(window, "Finn").id)
    aim(window, DRAGON)
    click(switch(window, "Damage type"))
    choose("Fire")
    window.activateWindow()
    enter("18 9")
    assert hp(window, DRAGON) == 127
    assert window.desk.campaign.actions(4, 4)[0].command.amounts[0][0].type == "fire"


def test_cast_finds_any_spell_and_a_higher_slot(open_window):
    window = fight(open_window, "Aria", 1)
    click(card(window, "Cast"))
    enter("magic mis")
    click(switch(window, "Level 1"))
    choose("Level 2")
    window.activateWindow()
    aim(window, DRAGON)
    click(turn(window).whose_dice)
    press("Return")
    assert hp(window, DRAGON) == 136 - 4 * (3 + 1)
    assert creature(window, "Aria").counter("Level 2 slots").used == 1


def test_a_magic_missile_s_one_total_is_that_of_all_its_darts(open_window):
    window = fight(open_window, "Aria")
    window.desk.play(creature(window, "Aria").id, "Magic Missile")
    aim(window, DRAGON)
    enter("11")
    assert hp(window, DRAGON) == 136 - 11


def test_lay_on_hands_asks_how_many(open_window):
    window = fight(open_window, "Dara")
    enter("aria 20")
    click(card(window, "Lay On Hands"))
    aim(window, "Aria")
    enter("15")
    assert hp(window, "Aria") == 27
    assert creature(window, "Dara").counter("Lay On Hands").left == 10


def test_standing_up_is_one_click_and_escape_is_a_card(open_window):
    window = fight(open_window, "Borin")
    borin = creature(window, "Borin").id
    window.desk.perform(c.SetCondition((borin,), "prone"))
    click(switch(window, "Stand up"))
    assert not creature(window, "Borin").conditions
    window.desk.campaign.dice.d20s = [1, 1]
    window.desk.perform(c.UseAbility((creature(window, DRAGON).id,), "Grapple", (borin,)))
    assert creature(window, "Borin").conditions == {"grappled"}
    click(card(window, "Escape"))
    enter("25")
    assert not creature(window, "Borin").conditions


def test_out_of_turn_there_is_an_opportunity_attack_and_a_way_back(open_window):
    window = fight(open_window, "Borin", 19)
    window.desk.put_on_stage(creature(window, DRAGON).id)
    click(card(window, "Opportunity Attack"))
    aim(window, "Borin")
    press("Return")
    assert hp(window, "Borin") == 49 - 16
    assert creature(window, DRAGON).counter("Reaction").left == 0
    press("Escape")
    assert window.desk.on_stage.name == "Borin"


def test_an_ability_or_a_spell_in_the_stat_block_is_chosen_by_a_click(open_window):
    window = fight(open_window, "Mage", 1, foes=("Mage",))
    page = turn(window).reference.page
    assert 'href="use:Cone%20of%20Cold"' in page.toHtml()
    page.anchorClicked.emit(QUrl("use:Cone%20of%20Cold"))
    aim(window, "Borin")
    press("Return")
    assert hp(window, "Borin") == 49 - 24
    assert creature(window, "Mage").counter("Cone of Cold").left == 0


def test_a_spell_in_the_book_is_cast_by_whoever_is_on_the_stage(open_window):
    window = fight(open_window, "Aria")
    press("Ctrl+L")
    assert dialog()
    enter("fireball")
    assert card(window, "Fireball").isChecked()


def test_pips_spend_a_use_and_the_menu_lists_the_cards(open_window):
    window = fight(open_window, "Aria")
    click(turn(window).heading.uses.pips[0])
    assert creature(window, "Aria").counter("Level 1 slots").left == 3
    window.stage.fill_menu(menu := QMenu())
    assert [action.text() for action in menu.actions()[:2]] == ["Fire Bolt\tAlt+1", "Cast\tAlt+2"]


def test_a_hundred_saves_have_only_the_widgets_that_fit(open_window):
    window = fight(open_window, "Mage", foes=("Mage", *["Kobold Warrior"] * 100))
    window.desk.play(creature(window, "Mage").id, "Fireball")
    window.desk.select(each.id for each in window.desk.table.creatures.values() if each.max_hp == 7)
    QApplication.processEvents()
    result = turn(window).result
    assert len(result.rows.rows) == 101 and len(result.rows.views) < 15
    assert result.go.visibleRegion().boundingRect() == result.go.rect()


def test_totals_are_taken_for_a_hero_whose_dice_the_app_rolls(open_window):
    window = fight(open_window, "Borin", 2, 2, 2)
    window.desk.perform(c.EditCreature(replace(creature(window, "Borin"), rolls_own=False)))
    before = hp(window, DRAGON)
    aim(window, DRAGON)
    write("25 11")
    press("Return")
    assert hp(window, DRAGON) == before - 11
