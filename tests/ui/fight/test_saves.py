from rolegend_desktop.model.abilities import LEGENDARY_RESISTANCE
from rolegend_desktop.model.commands import Concentrate, SetCondition, Spend
from rolegend_desktop.model.effects import SaveEnds
from tests.ui.fight.table import click, fill, pick, shown, type_in


def having(desk, condition):
    return {c.id for c in desk.table.creatures.values() if condition in c.conditions}


def test_monsters_roll_and_players_call_out(desk, dice):
    desk.select(["aria", "borin", "ogre", "drake"])
    desk.open("saves", "wis", 13, "Fear", on_failure=SetCondition(add="frightened", rounds=10))
    dialog = shown(desk)
    type_in("12\n13\n\n")
    assert dialog.headline.text() == "Wisdom, DC 13: 1 saved, 1 failed, 2 to roll"
    dice.load(14, 9)  # 14 − 2 fails, and 9 + 4 saves.
    type_in("\n")
    assert [row.verdict.text for row in dialog.rows] == ["✗ Failed", "✓ Saved"] * 2
    assert not having(desk, "frightened")
    type_in("\n")
    assert having(desk, "frightened") == {"aria", "ogre"}
    assert desk.table.creatures["ogre"].effects[0].rounds == 10


def test_players_are_rolled_for_only_after_the_monsters(desk, dice):
    desk.select(["aria", "ogre"])
    desk.open("saves", "wis", 10)
    dialog = shown(desk)
    dice.load(5)
    click(dialog.apply_button)
    assert dialog.apply_button.text() == "Roll for Aria"
    dice.load(17)
    click(dialog.apply_button)
    click(dialog.apply_button)
    assert desk.campaign.actions(2, 2)[0].faces == (17, 5)


def test_a_total_typed_for_one_moves_no_other_die(desk, dice):
    desk.select(["g1", "g2"])
    desk.open("saves", "dex", 10, on_failure=SetCondition(add="prone"))
    dialog = shown(desk)
    dice.load(18, 3)
    type_in("\n")
    fill(dialog.rows[0].field, "4")
    click(dialog.apply_button)
    assert having(desk, "prone") == {"g1", "g2"}
    assert desk.campaign.actions(2, 2)[0].faces == (3,)


def test_legendary_resistance_is_chosen_after_the_roll(desk, dice):
    desk.select(["drake"])
    desk.open("saves", "wis", 15, on_failure=SetCondition(add="paralyzed"))
    dialog = shown(desk)
    dice.load(2)
    type_in("\n")
    click(dialog.rows[0].legendary)
    click(dialog.apply_button)
    assert not having(desk, "paralyzed")
    assert desk.table.creatures["drake"].counter(LEGENDARY_RESISTANCE).left == 2


def test_the_stunned_fail_with_no_die(desk):
    desk.perform(SetCondition(("ogre",), "stunned"))
    desk.select(["ogre"])
    desk.open("saves", "dex", 5)
    (row,) = shown(desk).rows
    assert (row.verdict.text, row.working.text) == ("✗ Failed", "Stunned")


def test_a_spell_set_up_by_hand_replaces_the_casters_concentration(desk, dice):
    desk.perform(Concentrate("aria", "Bless"))
    desk.open("saves", first=(Spend("aria", "Reaction"),))
    dialog = shown(desk)
    type_in("gob\n\n")
    assert dialog.error.text() == "Give the DC."
    type_in("14")
    fill(dialog.name, "Hold Person")
    pick(dialog.effect, "par")
    pick(dialog.lasts.save, "w")
    pick(dialog.lasts.caster, "a")
    dice.load(3, 19)
    type_in("\n\n")
    aria, (held,) = desk.table.creatures["aria"], desk.table.creatures["g1"].effects
    assert (aria.concentrating, aria.counter("Reaction").left) == ("Hold Person", 0)
    assert (held.name, held.save_ends, held.caster) == ("paralyzed", SaveEnds("wis", 14), "aria")
    assert having(desk, "paralyzed") == {"g1"}
