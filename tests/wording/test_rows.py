import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign.conditions import adding, as_it_stands, ending
from rolegend_desktop.model.commands import Concentrate, NextTurn, Revive, SetCondition, StartCombat
from rolegend_desktop.model.definitions import EffectRules
from rolegend_desktop.model.effects import Effect, SaveEnds
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.wording.chips import chips
from rolegend_desktop.wording.rows import aimed_at, chords, plural, rows_of, short_name, title
from tests.keystone.playing import foe, hero, hit, seated

KOBOLDS = [foe(f"Kobold {n}", 5) for n in (1, 2, 3)]


@pytest.fixture
def fight():
    campaign = seated(hero("Aria"), hero("Borin"), foe("Ogre"), *KOBOLDS)
    totals = {"Borin": 20, "Ogre": 15, "Aria": 3} | {kobold.id: 9 for kobold in KOBOLDS}
    campaign.perform(StartCombat(totals))
    return campaign


def titles(table, toggled=()):
    return [title(row, table) for row in rows_of(table, toggled)]


def test_like_monsters_are_grouped_and_the_dead_fold_away(fight):
    for who in ("Kobold 2", "Ogre", "Aria"):
        fight.perform(hit(who, 99))
    rows = rows_of(fight.table)
    assert titles(fight.table) == [
        "Borin", "Kobolds", "Kobold 1", "Kobold 3", "1 dead", "Aria", "1 dead · Ogre",
    ]  # fmt: skip
    assert aimed_at(rows[1], fight.table) == ("Kobold 1", "Kobold 3")
    toggled = {rows[1].fold, rows[-1].fold}
    assert titles(fight.table, toggled) == ["Borin", "Kobolds", "Aria", "1 dead · Ogre", "Ogre"]


def test_a_foe_that_dies_on_its_turn_keeps_its_row_until_the_turn_passes(fight):
    fight.perform(NextTurn())
    fight.perform(hit("Ogre", 99))
    assert titles(fight.table)[1] == "Ogre"
    fight.perform(NextTurn())
    assert "Ogre" not in titles(fight.table)


def test_monsters_with_turns_of_their_own_are_not_grouped():
    campaign = seated(*KOBOLDS)
    campaign.perform(StartCombat({"Kobold 1": 9, "Kobold 2": 9, "Kobold 3": 4}))
    assert [row.kind for row in rows_of(campaign.table)] == [
        "group",
        "member",
        "member",
        "creature",
    ]


def test_heroes_keep_their_digits_whatever_the_initiative(fight):
    picked = chords(rows_of(fight.table), fight.table)
    assert [title(picked[digit], fight.table) for digit in "12345"] == [
        "Aria", "Borin", "Ogre", "Kobolds", "Kobold 1",
    ]  # fmt: skip


@pytest.mark.parametrize(
    "pair",
    [
        "Dire Wolf/Dire Wolves", "Swarm of Rats/Swarms of Rats", "Harpy/Harpies", "Lich/Liches",
        "Lizardfolk/Lizardfolk", "Succubus/Succubuses", "Shaman/Shamans", "Spearman/Spearmen",
        "Guard (veteran)/Guards (veteran)", "Monkey/Monkeys", "Goblins/Goblins",
    ],
)  # fmt: skip
def test_a_group_is_named_in_the_plural(pair):
    one, many = pair.split("/")
    assert plural(one) == many


def test_an_effect_shows_the_conditions_that_it_brings_and_a_drain_shows_itself():
    inside = Effect("Swallowed", EffectRules(conditions=("blinded", "restrained")), source="Toad")
    table = seated(hero("Aria", effects=(inside, Effect("blinded")), drained=4), foe("Toad")).table
    assert [chip.in_full for chip in chips(table.creatures["Aria"], table)] == [
        "Swallowed · from Toad", "Restrained · while Swallowed lasts", "Blinded", "Max −4",
    ]  # fmt: skip


def test_ending_one_grapple_leaves_the_other(fight):
    for grappler in ("Ogre", "Kobold 1"):
        fight.perform(SetCondition(("Aria",), "grappled", source=grappler))
    aria = fight.table.creatures["Aria"]
    fight.perform(ending(aria, chips(aria, fight.table)[0]))
    assert [effect.source for effect in fight.table.creatures["Aria"].effects] == ["Kobold 1"]


def test_an_effect_that_is_given_new_ends_keeps_its_rules():
    rules = EffectRules(conditions=("restrained",))
    campaign = seated(hero("Aria", effects=(Effect("Web", rules, origin="Web"),)))
    asked = as_it_stands(campaign.table.creatures["Aria"], 0)
    for save in (SaveEnds("str", 12), SaveEnds("dex", 15), None):
        campaign.perform(replace(asked, rounds=3, save_ends=save))
        [web] = campaign.table.creatures["Aria"].effects
        assert (web.conditions, web.rounds, web.save_ends) == (("restrained",), 3, save)
    with pytest.raises(Refused, match="no longer has Web"):
        campaign.perform(replace(asked, amends=1))


def test_a_condition_joins_the_spell_in_hand_and_a_spell_replaces_it(fight):
    fight.perform(Concentrate("Aria", "Web"))
    fight.perform(adding(fight.table, SetCondition(("Ogre",), "restrained", caster="Aria")))
    assert fight.table.creatures["Aria"].concentrating == "Web"
    fight.perform(adding(fight.table, SetCondition(("Borin",), "Bless", caster="Aria")))
    assert fight.table.creatures["Aria"].concentrating == "Bless"
    assert (fight.table.creatures["Ogre"].effects, fight.undo_label) == ((), "Bless on Borin")


def test_the_cause_of_death_is_kept_until_revival(fight):
    fight.perform(hit("Aria", 40))
    assert fight.table.creatures["Aria"].died_of is Rule.MASSIVE_DAMAGE
    fight.perform(Revive("Aria"))
    assert fight.table.creatures["Aria"].died_of is None


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Kobold Warrior 3", "Kobold 3"),
        ("Young Green Dragon", "Dragon"),
        ("Swarm of Rats", "Rats"),
        ("Psychic Horror 2", "Horror 2"),
        ("Greater Ghoul of the Marsh", "Ghoul"),
        ("Horned Devil", "Devil"),
        ("Shambling Mound", "Mound"),
        ("Frost Giant (chief)", "Giant"),
        ("Cedric Stone", "Cedric"),
        ("Crime Boss", "Boss"),
        ("Goblin Boss", "Goblin"),
        ("Hell Hound 2", "Hound 2"),
        ("Purple Worm", "Worm"),
        ("Ogre Zombie", "Zombie"),
        ("Gregor the Bear", "Gregor"),
        ("Werewolf, Hybrid Form", "Werewolf"),
    ],
)
def test_a_short_name_is_no_adjective(name, short):
    assert short_name(name) == short
