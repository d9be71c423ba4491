"""What is offered in an ordinary fight, to whom, and in what words."""

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.feed import Entry
from rolegend_desktop.campaign.turn.cards import Hand
from rolegend_desktop.campaign.unmasking import given_away
from rolegend_desktop.campaign.waiting import Rank, folded, waiting
from rolegend_desktop.content import spellbook
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.effects import Until
from rolegend_desktop.players.table import table_view
from rolegend_desktop.rowan.outline import outline
from rolegend_desktop.wording.phrases import as_prose
from rolegend_desktop.wording.spans import plain
from tests.campaign.turns import Loaded, hero, monster

BORIN = hero("Borin", "fighter", 90, 18, "Greataxe", "Javelin", str=18)
ROGUE = hero("Aria", "rogue", 90, 12, "Rapier", dex=18)
PALADIN = hero("Dara", "paladin", 90, 19, "Longsword", str=18, cha=16)


class Fight:
    """They act in the order given."""

    def __init__(self, campaign, creatures):
        self.campaign, self.do = campaign, campaign.perform
        self.do(c.AddCreatures(creatures))
        self.ids = list(campaign.table.creatures)
        self.do(c.StartCombat({who: 19 - n for n, who in enumerate(self.ids)}))

    def use(self, actor, ability, target, **how):
        return self.do(c.UseAbility((self.ids[actor],), ability, (self.ids[target],), **how))

    @property
    def lines(self):
        return folded(waiting(self.campaign.table))


@pytest.fixture
def fight():
    with Campaign.in_memory(dice=Loaded()) as campaign:
        yield lambda *creatures: Fight(campaign, creatures)


def test_what_could_be_added_to_a_hit_is_one_line_that_is_not_pressed(fight):
    f = fight(ROGUE, monster("Ogre"))
    f.use(0, "Rapier", 1, to_hit=(20,), advantage=True)
    (line,) = f.lines
    assert line.rank == Rank.ASIDE
    assert [answer.label for answer in line.answers] == ["Poison", "Trip", "Withdraw"]
    f.do(line.answers[1].command)
    assert "prone" in f.campaign.table.creatures[f.ids[1]].conditions


def test_nobody_is_asked_to_smite_the_dead(fight):
    f = fight(PALADIN, monster("Rat"))
    f.use(0, "Longsword", 1, to_hit=(20,))
    assert f.lines == []


def test_a_hit_with_a_smite_is_told_as_one_blow(fight):
    f = fight(PALADIN, monster("Ogre"))
    action = f.use(0, "Longsword", 1, to_hit=(20,), extras=("Divine Smite",))
    assert not any(each.beat.topic.startswith(("flurry", "barrage")) for each in outline(action))


def test_an_aura_presses_only_on_foes_that_it_can_still_affect(fight):
    f = fight(monster("Ghast"), BORIN, monster("Ogre"))
    f.do(c.NextTurn())
    assert [line.rank for line in f.lines] == [Rank.THIS_TURN]
    f.use(0, "Stench", 1, saved={f.ids[1]: True})
    f.do(c.NextTurn())
    assert [line.rank for line in f.lines] == [Rank.ASIDE]
    f.do(c.NextTurn())
    f.do(c.NextTurn())
    assert f.lines == []


def test_a_gaze_is_not_offered_against_a_friend(fight):
    f = fight(monster("Chain Devil"), monster("Ogre"), BORIN)
    f.do(c.NextTurn())
    assert f.lines == []
    f.do(c.NextTurn())
    assert [line.detail for line in f.lines] == ["Borin’s turn starts"]


def test_a_berserker_is_not_asked_whom_it_is_reckless_on(fight):
    (line,) = fight(monster("Berserker", "2014"), BORIN).lines
    assert (line.what, line.answers[0].label) == ("Reckless?", "Use it")


def test_a_legendary_action_that_is_spent_for_the_round_is_not_offered(fight):
    f = fight(BORIN, ROGUE, PALADIN, monster("Adult White Dragon"))
    f.do(c.NextTurn())
    assert "Freezing Burst" in [answer.label for answer in f.lines[0].answers]
    f.use(3, "Freezing Burst", 0)
    f.do(c.NextTurn())
    (line,) = (each for each in f.lines if each.what == "Legendary action")
    assert "Freezing Burst" not in [answer.label for answer in line.answers]


def test_a_dragons_likeliest_legendary_action_is_not_to_look_around(fight):
    f = fight(BORIN, ROGUE, monster("Adult Red Dragon", "2014"))
    f.do(c.NextTurn())
    assert [answer.label for answer in f.lines[0].answers][::2] == ["Tail Attack", "Detect"]


def test_a_counterspell_is_pressed_for_a_spell_but_not_a_cantrip(fight):
    wizard = hero("Aria", "wizard", 90, 12, "Fire Bolt", "Fireball", int=18)
    f = fight(wizard, monster("Mage"))
    for spell, rank in {"Fire Bolt": Rank.ASIDE, "Fireball": Rank.RESPONSE}.items():
        f.use(0, spell, 1)
        assert [line.rank for line in f.lines if line.what == "Counterspell?"] == [rank]


@pytest.mark.parametrize(
    ("wounds", "reminded"),
    [
        ([(60, "fire")], False),
        ([(20, "slashing")], False),
        ([(40, "fire"), (14, "slashing")], False),
        ([(40, "fire"), (15, "slashing")], True),
    ],
)
def test_a_troll_loses_a_limb_only_when_bloodied_and_slashed(fight, wounds, reminded):
    f = fight(BORIN, ROGUE, monster("Troll"))
    for amount, kind in wounds:
        f.do(c.Damage((f.ids[2],), (Part(amount, type=kind),)))
    f.do(c.NextTurn())
    assert [line.what for line in f.lines] == ["Loathsome Limbs"] * reminded


@pytest.mark.parametrize(("name", "edition"), [("Fire Elemental", "2024"), ("Roper", "2014")])
def test_an_ordinary_hit_brings_no_reminder_about_something_else(fight, name, edition):
    f = fight(BORIN, monster(name, edition))
    f.use(0, "Greataxe", 1, to_hit=(25,))
    assert f.lines == []


@pytest.mark.parametrize("surprised", [False, True])
def test_assassinate_is_recalled_only_against_the_surprised(fight, surprised):
    f = fight(monster("Assassin", "2014"), BORIN)
    f.use(0, "Shortsword", 1, to_hit=(25,), given=("surprised",) * surprised)
    assert any(line.what.startswith("Assassinate") for line in f.lines) == surprised


def test_a_fireball_keeps_its_dice_when_its_counterspell_is_countered(fight):
    f = fight(monster("Mage"), hero("Aria", "wizard", 90, 12, "Counterspell", int=18))
    f.use(0, "Fireball", 1, saved={f.ids[1]: False})
    left = f.campaign.table.creatures[f.ids[1]].hp
    f.campaign.dice.rest, f.campaign.dice.d20s = 6, [1, 1]
    f.do(f.lines[0].answers[0].command)
    assert f.campaign.table.creatures[f.ids[1]].hp == 90
    f.do(f.lines[0].answers[0].command)
    assert f.campaign.table.creatures[f.ids[1]].hp == left < 90


@pytest.mark.parametrize("name", ["Mummy", "Grick", "Violet Fungus"])
def test_a_multiattack_of_any_shape_is_the_usual_card(fight, name):
    f = fight(monster(name, "2014"), BORIN)
    assert Hand(f.campaign.table, f.ids[0]).usual.name == "Multiattack"


def test_a_lurker_that_attacks_can_be_revealed_until_the_turn_passes(fight):
    f = fight(replace(monster("Ogre"), hidden=True), BORIN)
    assert not list(given_away(f.campaign))
    f.use(0, "Greatclub", 1)
    (line,) = given_away(f.campaign)
    f.do(c.NextTurn())
    assert not list(given_away(f.campaign))
    f.do(line.answers[0].command)
    assert not f.campaign.table.creatures[f.ids[0]].hidden


def test_players_see_an_effect_end_only_when_they_see_the_turn_pass(fight):
    f = fight(BORIN, replace(monster("Ogre"), hidden=True), ROGUE)

    def seen():
        return table_view(f.campaign.as_players_left_it(f.campaign.table)).rows[0].conditions

    f.do(c.SetCondition((f.ids[0],), add="poisoned", until=Until(f.ids[1], "start")))
    assert f.do(c.NextTurn()).shown.events == () and seen() == ("Poisoned",)
    assert not f.campaign.table.creatures[f.ids[0]].effects
    assert f.do(c.NextTurn()).shown.events[0].name == "poisoned" and seen() == ()
    f.campaign.undo()
    assert seen() == ("Poisoned",)


def test_one_is_slowed_and_does_not_have_it(fight):
    f = fight(BORIN, monster("Ogre"))
    for name, verb in {"Slowed": "is", "Vex": "has", "Steed": "has"}.items():
        entry = Entry(f.do(c.SetCondition((f.ids[1],), add=name)))
        assert f"{verb} {name}" in plain(entry.line(0)[0].spans)


def test_a_table_in_a_reminder_is_read_out():
    table = "Roll a **d4**.\n| d4 | Effect |\n|----|:---:|\n| 1 | It _sleeps_. |\n| 2 | It runs. |"
    assert as_prose(table) == "Roll a d4. · d4: Effect · 1: It sleeps. · 2: It runs."
    assert as_prose("2 * 3 for snake_case_names") == "2 * 3 for snake_case_names"


@pytest.mark.parametrize("edition", ["2024", "2014"])
def test_a_spell_with_a_part_left_to_the_dm_says_so(edition):
    statuses = spellbook.statuses(edition)
    assert statuses["Slow"] == statuses["Prismatic Spray"] == "partly"
