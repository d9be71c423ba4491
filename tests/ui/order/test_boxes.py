from PySide6.QtCore import Qt

from rolegend_desktop.model.commands import (
    Concentrate,
    Correct,
    GiveTempHp,
    NextTurn,
    SetCondition,
)
from rolegend_desktop.model.effects import Effect, SaveEnds, Until
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.ui.kit.tabbing import tab_stops
from rolegend_desktop.wording.reminders import reminder
from tests.keystone.playing import hit
from tests.ui.driving import (
    box,
    click,
    click_cell,
    click_row,
    creature,
    dialog,
    double_click_cell,
    enter,
    focused,
    press,
    write,
)


def pick(dropdown, start):
    dropdown.setFocus()
    dropdown.setCurrentIndex(dropdown.findText(start, Qt.MatchFlag.MatchStartsWith))
    dropdown.activated.emit(dropdown.currentIndex())


def adding_to(window, name):
    click_cell(window, name, "add")
    return box(window)


def test_a_number_typed_on_hit_points_is_a_choice_and_never_a_silent_set(fight):
    double_click_cell(fight, "Borin", "hp")
    write("9")
    assert box(fight).note.plain_text.startswith("Borin takes 9 · 31 → 22")
    press("Return")
    assert (creature(fight, "Borin").hp, box(fight), focused()) == (22, None, fight.bar.field)
    for way, figures in (
        ("heal", (31, 0, 31)), ("temp", (31, 9, 31)), ("set", (9, 9, 31)), ("set_max", (9, 9, 9)),
    ):  # fmt: skip
        click_cell(fight, "Borin", "hp")
        write("9")
        click(box(fight).buttons[way])
        borin = creature(fight, "Borin")
        assert (borin.hp, borin.temp_hp, borin.max_hp) == figures


def test_a_sign_says_which(fight):
    fight.desk.perform(GiveTempHp((creature(fight, "Aria").id,), 5))
    for typed, hp in (("-7", 13), ("+1", 14), ("=3", 3)):
        click_cell(fight, "Aria", "hp")
        enter(typed)
        assert creature(fight, "Aria").hp == hp


def test_what_was_typed_comes_back_after_a_click_elsewhere(fight):
    click_cell(fight, "Borin", "hp")
    write("2d6+3 fire")
    click_row(fight, "Ogre")
    assert box(fight) is None
    click_cell(fight, "Borin", "hp")
    assert box(fight).amount.text() == "2d6+3 fire"
    press("Esc")
    click_cell(fight, "Borin", "hp")
    assert box(fight).amount.text() == ""


def test_a_correction_sets_off_no_damage_rule_and_refuses_too_much(fight):
    fight.desk.perform(Concentrate(creature(fight, "Aria").id, "Bless"))
    press("Ctrl+1", "Ctrl+Shift+E")
    enter("16")
    assert box(fight).note.plain_text == "Aria's hit points must be from 0 to 15, not 16."
    press("Backspace")
    enter("")
    assert (creature(fight, "Aria").hp, creature(fight, "Aria").due) == (1, ())


def test_marks_are_set_on_the_fallen_and_damage_asks_how_it_arrived(fight):
    aria = creature(fight, "Aria").id
    fight.desk.perform(hit(aria, 30))
    click_cell(fight, "Aria", "hp")
    click(box(fight).marks["failures"][1])
    assert (creature(fight, "Aria").status, creature(fight, "Aria").failures) == (Status.DYING, 1)
    click_cell(fight, "Aria", "hp")
    enter("4")
    assert dialog().amount.text() == "4"
    press("Esc")


def test_a_condition_is_two_clicks_or_three_chords(fight):
    click(adding_to(fight, "Ogre").buttons["prone"])
    press("Ctrl+5", "Ctrl+F", "Alt+B")
    assert creature(fight, "Ogre").effects == (Effect("prone"), Effect("blinded"))
    assert focused() is fight.bar.field


def test_a_few_letters_add_one_in_secret_to_a_whole_group(fight):
    opened = adding_to(fight, "Kobold Warriors")
    click(opened.secret)
    write("poi")
    assert "Disadvantage on attacks" in opened.note.plain_text
    press("Return")
    for n in (1, 2, 3):
        assert creature(fight, f"Kobold Warrior {n}").effects == (Effect("poisoned", secret=True),)


def test_the_grappler_is_whoever_acts_and_its_death_frees(fight):
    fight.desk.perform(NextTurn())
    click(adding_to(fight, "Borin").buttons["grappled"])
    assert creature(fight, "Borin").effects == (Effect("grappled", source="Ogre"),)
    fight.desk.perform(Correct("Ogre", dead=True))
    assert creature(fight, "Borin").effects == ()


def test_poisoned_until_borins_turn_ends(fight):
    opened, borin = adding_to(fight, "Ogre"), creature(fight, "Borin").id
    pick(opened.ends.source, "From B")
    pick(opened.ends.length, "Until B")
    press("Alt+O")
    assert creature(fight, "Ogre").effects[0].until == Until(borin, "end")


def test_bless_ends_with_its_casters_concentration(fight):
    opened = adding_to(fight, "Borin")
    click(opened.ends.held)
    click(opened.buttons["Bless"])
    assert fight.desk.campaign.undo_label == "Bless on Borin"
    click_cell(fight, "Aria", "Holding Bless")
    press("Return")
    assert creature(fight, "Borin").effects == ()


def test_an_effect_of_the_dms_own(fight):
    opened = adding_to(fight, "Ogre")
    write("Cinders")
    for field, text in ((opened.traits.ac, "-1"), (opened.traits.ongoing.notation, "1d4 fire")):
        field.setFocus()
        write(text)
    pick(opened.ends.save, "D")
    press("Return")
    assert opened.note.plain_text == "Give the DC of the save that ends it."
    enter("12")
    [cinders] = creature(fight, "Ogre").effects
    assert cinders.save_ends == SaveEnds("dex", 12)
    assert reminder(cinders, "2024").startswith("−1 AC; takes 1d4 fire as each of its turns starts")


def test_a_name_that_begins_like_a_known_effect_takes_none_of_its_traits(fight):
    adding_to(fight, "Ogre")
    write("Ra")
    press("Backspace", "Return")
    assert creature(fight, "Ogre").effects == (Effect("Ra"),)


def test_a_chip_changes_its_effect_or_ends_it(fight):
    fight.desk.perform(SetCondition(("Ogre",), "poisoned"))
    click_cell(fight, "Ogre", "Poisoned")
    pick(box(fight).ends.length, "M")
    enter("2")
    assert creature(fight, "Ogre").effects[0].rounds == 20
    click_cell(fight, "Ogre", "Poisoned")
    click(box(fight).end)
    assert creature(fight, "Ogre").effects == ()


def test_exhaustion_and_concentration_are_added_and_changed(fight):
    click(adding_to(fight, "Aria").buttons["exhaustion"])
    click_cell(fight, "Aria", "Exhaustion 1")
    click(box(fight).levels[3])
    opened = adding_to(fight, "Aria")
    write("Fly")
    click(opened.hold)
    assert (creature(fight, "Aria").exhaustion, creature(fight, "Aria").concentrating) == (3, "Fly")


def test_the_keyboard_reaches_a_chip(fight):
    fight.desk.perform(SetCondition(("Ogre",), "prone"))
    press("Ctrl+5", "Ctrl+F", "Shift+Tab", "Return", "Return")
    assert (creature(fight, "Ogre").effects, focused()) == ((), fight.bar.field)


def test_each_box_fits_and_tab_goes_round_its_named_controls(fight):
    dara = creature(fight, "Dara").id
    fight.desk.perform(SetCondition((dara,), "Bless", rounds=10))
    fight.desk.perform(hit(dara, 18))
    for part in ("hp", "add", "Bless", "Unconscious"):
        click_cell(fight, "Dara", part)
        opened, first = box(fight), focused()
        assert fight.rect().contains(opened.geometry())
        stops = tab_stops(opened)
        assert all(stop.accessibleName() for stop in stops)
        press(*["Tab"] * len(stops))
        assert focused() is first
        press("Esc")
        assert box(fight) is None
