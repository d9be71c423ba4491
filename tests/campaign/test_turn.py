import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.held import HeldDice
from rolegend_desktop.campaign.turn.cards import Hand
from rolegend_desktop.campaign.turn.draft import Call, Draft
from rolegend_desktop.campaign.turn.trial import take_totals, try_out
from rolegend_desktop.content import catalogue
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.heroes.entries import CLASSES
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.wording.spans import plain
from tests.campaign.turns import Loaded, hero, monster, party


class Turn:
    def __init__(self, *more):
        self.campaign = Campaign.in_memory()
        foes = monster("Young Green Dragon"), *[monster("Kobold Warrior")] * 4
        self.campaign.perform(c.AddCreatures((*party(), *foes, *more)))
        self.ids = {each.name: each.id for each in self.campaign.table.creatures.values()}
        self.ids |= {name.replace(" Warrior", ""): who for name, who in self.ids.items()}
        self.ids["Dragon"] = self.ids["Young Green Dragon"]

    def hand(self, name):
        return Hand(self.campaign.table, self.ids[name])

    def hp(self, name):
        return self.campaign.table.creatures[self.ids[name]].hp

    def begin(self, name, card, *targets, dice=None):
        self.held = hand = self.hand(name)
        self.draft = Draft(hand.find(card), (self.ids[name],), HeldDice(dice or Loaded()))
        self.draft.by_totals = hand.creature.rolls_own or not self.draft.card.has_figures
        self.draft.aim_at(tuple(self.ids[each] for each in targets))
        return self.draft

    @property
    def trial(self):
        return try_out(self.campaign.table, self.held, self.draft)

    def call(self, *totals):
        return take_totals(self.campaign.table, self.held, self.draft, totals)

    def flip(self, label):
        next(s for s in self.trial.switches if s.label.startswith(label)).flip()

    def apply(self):
        ready = self.trial.ready
        self.campaign.perform(ready.command, ready.faces)
        assert self.campaign.table == ready.outcome.table


@pytest.fixture
def turn():
    return Turn()


def test_a_dragon_s_cards_say_what_each_does(turn):
    hand = turn.hand("Dragon")
    assert [(card.name, card.summary) for card in hand.cards] == [
        ("Multiattack", "Rend three times"),
        ("Rend", "+7 · 18 on average"),
        ("Poison Breath", "Con 14 · 12d6 · ready"),
    ]
    assert hand.usual.name == "Multiattack"


def test_a_spent_card_says_when_it_returns_and_can_be_overruled(turn):
    turn.campaign.perform(c.Spend(turn.ids["Dragon"], "Poison Breath"))
    draft = turn.begin("Dragon", "Poison Breath", "Borin")
    assert draft.card.summary == "Recharges on 5–6"
    assert "hasn’t recharged" in str(turn.trial.refusal)
    assert turn.trial.can_overrule
    draft.overrule = True
    assert turn.trial.ready


def test_a_multiattack_has_a_row_for_each_attack_and_their_sum():
    turn = Turn(replace(new_creature("Dwarf", 49, ac=18), resistances=(Defence("poison"),)))
    turn.begin("Dragon", "Multiattack", "Dwarf", dice=Loaded(14, 6, 20))
    rows = [(plain(r.title), r.under, plain(r.detail), r.amount) for r in turn.trial.rows]
    assert rows == [
        ("Hit", "21 against AC 18", "10 slashing + 6 poison, resisted to 3", 13),
        ("Miss", "13 against AC 18", "", 0),
        ("Critical hit", "27 against AC 18", "16 slashing + 12 poison, resisted to 6", 22),
    ]
    assert [plain(line) for line in turn.trial.sum] == ["Dwarf takes 35", "49 → 14 · Bloodied"]


def test_another_target_or_a_real_die_rerolls_nothing_else(turn):
    draft = turn.begin("Dragon", "Multiattack", "Borin", dice=RandomDice(7))
    turn.campaign.perform(c.GiveTempHp((turn.ids["Borin"],), 200))
    first = turn.trial.rows
    draft.redirect(tuple(row.target for row in first), 1, turn.ids["Dara"])
    draft.call(Call("natural", 0), 1)
    rows = turn.trial.rows
    assert [row.target for row in rows] == [turn.ids[n] for n in ("Borin", "Dara", "Borin")]
    assert rows[0].face == 1
    assert (rows[2].face, rows[2].amount) == (first[2].face, first[2].amount)


def test_attacks_that_are_left_when_the_target_falls_wait_for_another(turn):
    draft = turn.begin("Dragon", "Multiattack", "Kobold 1", dice=Loaded(15, 15, 15))
    assert [plain(row.title) for row in turn.trial.rows] == ["Hit", "Not made", "Not made"]
    draft.redirect((turn.ids["Kobold 1"],), 1, turn.ids["Borin"])
    turn.apply()
    assert turn.hp("Borin") == 49 - 2 * 16


def test_only_the_facts_that_matter_are_switches(turn):
    turn.begin("Dragon", "Rend", "Borin")
    assert [s.label for s in turn.trial.switches] == ["Advantage", "Disadvantage", "Cover"]
    turn.begin("Kobold 1", "Dagger", "Borin", dice=Loaded(2, 17))
    assert plain(turn.trial.rows[0].title) == "Miss"
    turn.flip("Ally near")
    assert (turn.trial.rows[0].face, turn.trial.rows[0].hint) == (17, "Advantage (Pack Tactics)")


def test_a_player_s_totals_throw_no_die(turn):
    dice = Loaded(20)
    turn.begin("Borin", "Greataxe", "Dragon", dice=dice)
    assert turn.trial.ready is None
    assert turn.call(18, 9)
    turn.apply()
    assert (turn.hp("Dragon"), dice.d20s) == (136 - 9, [20])


def test_a_third_total_is_the_smite_s(turn):
    turn.begin("Dara", "Longsword", "Dragon")
    assert turn.call(21, 11, 9)
    assert [plain(row.title) for row in turn.trial.rows] == ["To hit", "Damage", "Divine Smite"]
    smite = next(s for s in turn.trial.switches if s.label == "Divine Smite · no slot")
    next(option for option in smite.options if option.label == "Level 2").choose()
    assert turn.trial.rows[2].hint == "3d8"
    turn.apply()
    assert turn.hp("Dragon") == 136 - 20
    assert turn.hand("Dara").creature.counter("Level 2 slots").used == 1


def test_a_smite_that_nobody_calls_is_rolled(turn):
    turn.begin("Dara", "Longsword", "Dragon")
    turn.call(21, 11)
    turn.flip("Divine Smite")
    turn.apply()
    assert turn.hp("Dragon") == 136 - 11 - 2 * 3


def test_a_hero_with_no_sheet_attacks_by_totals():
    turn = Turn(new_creature("Finn", 10))
    assert turn.hand("Finn").usual.name == "Weapon"
    draft = turn.begin("Finn", "Weapon", "Dragon")
    turn.call(18)
    assert turn.trial.ready is None
    turn.call(9)
    draft.damage_type = "poison"
    assert plain(turn.trial.sum.headline) == "Young Green Dragon takes 0"


def test_an_area_takes_one_total_and_a_total_or_verdict_for_each_save(turn):
    draft = turn.begin("Aria", "Fireball", "Dragon", "Borin", "Dara", dice=Loaded(1))
    turn.call(31)
    draft.call(Call("save", of=turn.ids["Borin"]), 15)
    draft.declare(turn.ids["Dara"], False)
    assert [(row.saved, row.amount) for row in turn.trial.rows[1:]] == [
        (False, 31),
        (True, 15),
        (False, 31),
    ]
    assert plain(turn.trial.sum.headline) == "3 creatures take 77 in all"


def test_a_running_spell_is_a_card(turn):
    turn.campaign.perform(c.UseAbility((turn.ids["Cael"],), "Spiritual Weapon"))
    [card] = [card for card in turn.hand("Cael").cards if card.again]
    assert (card.name, card.summary) == ("Spiritual Weapon", "+7 · 8 on average")


def test_prepared_spells_come_first_and_any_other_can_be_found(turn):
    hand = turn.hand("Aria")
    assert hand.spells()[:3] == ["Fireball", "Hold Person", "Scorching Ray"]
    assert set(hand.spells("fire")[:2]) == {"Fireball", "Fire Bolt"}
    assert "Wall of Fire" in hand.spells("fire")


@pytest.mark.parametrize("calling", CLASSES)
def test_every_card_of_every_class_gives_a_result_a_box_or_a_reason(calling):
    turn = Turn(replace(hero("Finn", calling, 60, 15, "Dagger"), classes={calling: 17}))
    hand = turn.hand("Finn")
    assert len(hand.cards) <= 7
    for card in (*(card.name for card in hand.cards), *hand.others, *hand.spells()):
        for by_totals in (True, False):
            turn.begin("Finn", card, "Dragon", dice=RandomDice(1)).by_totals = by_totals
            trial = turn.trial
            assert trial.sum or trial.refusal or trial.boxes, card


def test_a_form_is_chosen_from_those_that_fit():
    turn = Turn(hero("Finn", "druid", 38, 14))
    turn.begin("Finn", "Wild Shape")
    [forms] = [switch.options for switch in turn.trial.switches if switch.options]
    assert "Dire Wolf" not in [form.label for form in forms]  # Its rating is 1, above 1/2.
    next(form for form in forms if form.label == "Wolf").choose()
    turn.apply()
    assert "Bite" in [card.name for card in turn.hand("Finn").cards]


@pytest.mark.parametrize("edition", ["2024", "2014"])
def test_every_card_of_every_monster_gives_a_result_or_a_reason(edition):
    turn = Turn(*(creature_from(each.block) for each in catalogue.listings(edition)[::3]))
    for name in list(turn.ids)[9:]:
        hand = turn.hand(name)
        for card in (*(card.name for card in hand.cards), *hand.others, *hand.spells()):
            if hand.find(card):
                turn.begin(name, card, "Borin", "Dara", dice=RandomDice(1))
                trial = turn.trial
                assert trial.sum or trial.refusal or trial.boxes, (name, card)
