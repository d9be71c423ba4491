import pytest

from rolegend_desktop.content.named_effects import KNOWN_EFFECTS, rules_from
from rolegend_desktop.model.abilities import Defence, Part
from rolegend_desktop.model.commands import Concentrate, SetCondition, StartCombat
from rolegend_desktop.model.effects import Effect, SaveEnds, Traits, Until
from rolegend_desktop.model.vocabulary import CONDITIONS
from rolegend_desktop.wording.reminders import reminder
from tests.ui.fight.table import CAST, Key, choose, click, fill, pick, press, shown, type_in


def effects(desk, who):
    return desk.table.creatures[who].effects


def opened(desk, *targets):
    desk.open("effects", targets)
    return shown(desk)


def test_an_effect_can_be_given_in_secret(desk):
    dialog = opened(desk, "ogre")
    type_in("poi")
    dialog.secret.click()
    dialog.apply()
    assert effects(desk, "ogre") == (Effect("poisoned", secret=True),)


def test_a_few_letters_and_enter_add_a_condition(desk):
    dialog = opened(desk, "ogre")
    type_in("poi")
    assert "Disadvantage on attacks" in dialog.working.plain_text
    type_in("\n")
    assert effects(desk, "ogre") == (Effect("poisoned"),)


def test_poisoned_until_borins_turn_ends(desk):
    desk.perform(StartCombat({creature.id: 10 for creature in CAST}))
    dialog = opened(desk, "ogre")
    click(dialog.offered.buttons["poisoned"])
    click(dialog.lasts.length.buttons["end"])
    pick(dialog.lasts.whose, "b")
    click(dialog.apply_button)
    assert effects(desk, "ogre") == (Effect("poisoned", until=Until("borin", "end")),)


def test_bless_for_a_minute_ends_with_its_casters_concentration(desk):
    dialog = opened(desk, "aria", "borin")
    click(dialog.offered.buttons["Bless"])
    click(dialog.lasts.length.buttons["minutes"])
    pick(dialog.lasts.caster, "a")
    click(dialog.apply_button)
    assert effects(desk, "borin") == (
        Effect("Bless", rules_from("Bless", Traits(d20_bonus="1d4")), 10, caster="aria"),
    )
    assert desk.campaign.undo_label == "Bless on Aria and Borin"
    dialog = opened(desk, "aria")
    click(dialog.present.stop)
    click(dialog.apply_button)
    assert effects(desk, "borin") == ()


def test_a_condition_joins_the_spell_that_its_caster_holds(desk):
    desk.perform(Concentrate("aria", "Web"))
    dialog = opened(desk, "ogre")
    type_in("res")
    pick(dialog.lasts.caster, "a")
    type_in("\n")
    assert desk.table.creatures["aria"].concentrating == "Web"
    assert effects(desk, "ogre") == (Effect("restrained", caster="aria"),)


def test_an_effect_of_the_dms_own_with_every_trait(desk):
    dialog = opened(desk, "ogre")
    type_in("Cinders")
    traits = dialog.traits
    fill(traits.die, "-1d6")
    click(traits.kinds["attack"])
    fill(traits.ac, "-1")
    fill(traits.ongoing.notation, "1d4 fire")
    choose(traits.resistances.add_button, "Cold")
    pick(dialog.lasts.save, "d")
    type_in("\t12\n")
    wanted = Traits((Defence("cold"),), "-1d6", ("save",), -1, (Part(roll="1d4", type="fire"),))
    assert effects(desk, "ogre") == (
        Effect("Cinders", rules_from("Cinders", wanted, SaveEnds("dex", 12))),
    )


def test_a_name_that_begins_like_a_known_effect_takes_none_of_its_traits(desk):
    opened(desk, "ogre")
    type_in("Ra")
    press(Key.Key_Backspace)
    type_in("\n")
    assert effects(desk, "ogre") == (Effect("Ra"),)


def test_ending_exhaustion_and_concentration_are_one_step(desk):
    desk.perform(SetCondition(("aria",), "unconscious"))
    before = desk.table
    dialog = opened(desk, "aria")
    click(dialog.present.ending.buttons["prone"])
    assert "can't stand up" in dialog.error.text()
    click(dialog.present.ending.buttons["unconscious"])
    click(dialog.present.exhaustion.buttons[2])
    fill(dialog.present.spell, "Fly\n")
    aria = desk.table.creatures["aria"]
    assert (aria.effects, aria.exhaustion, aria.concentrating) == ((), 2, "Fly")
    desk.undo()
    assert desk.table == before


def test_a_level_of_exhaustion_holds_while_more_are_ticked(desk):
    dialog = opened(desk, "aria")
    click(dialog.present.exhaustion.buttons[1])
    dialog.picker.setFocus()
    type_in("bor\n\n")
    assert [creature.exhaustion for creature in desk.table.party] == [1, 1]


def test_enter_with_nothing_chosen_says_so(desk):
    dialog = opened(desk, "aria")
    type_in("\n")
    assert dialog.error.text().startswith("Choose a condition")


@pytest.mark.parametrize("edition", ["2024", "2014"])
def test_every_condition_and_known_effect_has_one_line(edition):
    known = [Effect(name, rules_from(name, traits)) for name, traits in KNOWN_EFFECTS.items()]
    for effect in (*CONDITIONS, *known, *(f"Exhaustion {level}" for level in range(1, 7))):
        line = reminder(effect, edition)
        assert line.endswith(".") and len(line) < 140


@pytest.mark.parametrize(
    ("effect", "edition", "line"),
    [
        ("Exhaustion 3", "2024", "−6 on d20 rolls; Speed 15 ft lower. Level 6 kills."),
        ("Exhaustion 2", "2014", "Disadvantage on checks; half Speed. Level 6 kills."),
        (
            Effect("Bane", rules_from("Bane", KNOWN_EFFECTS["Bane"])),
            "2024",
            "−1d4 on attacks and saves.",
        ),
        (Effect("Marked"), "2024", ""),
    ],
)
def test_reminders(effect, edition, line):
    assert reminder(effect, edition) == line
