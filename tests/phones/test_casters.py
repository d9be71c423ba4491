"""What a caster's player is told and may choose, and what the DM is, under the 2014 rules."""

import msgspec
import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign.waiting import waiting
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.options import Options
from rolegend_desktop.players import messages as m
from tests.campaign.turns import monster, party
from tests.phones.test_seats import OGRE, Room


@pytest.fixture
def room():
    borin, _, aria, cael = party()
    made = Room(borin, replace(aria, classes={"wizard": 12}, has=(*aria.has, "Shield")), cael)
    with made.campaign:
        made.do(c.SetOptions(Options(edition="2014")))
        made.do(c.AddCreatures((monster("Mage", "2014"),)))
        made.ids["Mage"] = list(made.campaign.table.creatures)[-1]
        yield made


def use(room, who, ability, *targets, **more):
    room.do(c.UseAbility((room.ids[who],), ability, tuple(map(room.ids.get, targets)), **more))


def latest(room):
    return "".join(span[0] for span in room.host.views().board.feed[0].headline)


def test_a_phone_counters_with_a_higher_slot_and_is_told_that_it_worked(room):
    use(room, "Mage", "Cone of Cold", "Borin")
    (ask,) = room.seat("Aria").asks
    assert (ask.title, ask.slots) == ("Counterspell?", (3, 4, 5, 6))
    assert "no such slot" in room.answer("Aria", None, False, 7).refusal
    room.campaign.dice.d20s = [1]  # At level 5 it takes no check.
    assert room.answer("Aria", None, False, 5) == m.Reply()
    assert (room["Borin"].hp, room["Aria"].counter("Level 5 slots").left) == (49, 1)
    assert latest(room) == "Mage casts Cone of Cold on Borin · countered"


@pytest.mark.parametrize(
    ("spell", "level", "told", "answers"),
    [
        ("Cone of Cold", None, "level 5", ["Use it", "At level 5"]),
        ("Fireball", None, "level 3", ["Use it"]),
        ("Fireball", 4, "level 4", ["Use it", "At level 4"]),
        ("Fire Bolt", None, "a cantrip", ["Use it"]),
    ],
)
def test_the_dm_is_told_the_spell_and_offered_the_slot_that_is_sure(
    room, spell, level, told, answers
):
    use(room, "Mage", spell, "Borin", level=level)
    (item,) = (each for each in waiting(room.campaign.table) if each.what == "Counterspell?")
    assert item.detail == f"Mage’s {spell}, {told}"
    assert [answer.label for answer in item.answers] == answers


def test_a_counterspell_from_hiding_is_not_told(room):
    room.do(c.SetHidden((room.ids["Mage"],), True))
    use(room, "Aria", "Fireball", "Ogre")
    (offer,) = (each for each in room.campaign.table.offers if each.ability == "Counterspell")
    room.do(c.AnswerOffer(offer))
    assert latest(room) == "Aria casts Fireball on Ogre"


@pytest.mark.parametrize("secret", [False, True])
def test_shield_is_offered_against_a_hidden_foe_without_naming_it(room, secret):
    room.do(c.SetHidden((room.ids["Ogre"],), True))
    room.turn_of("Ogre")
    club = c.UseAbility((room.ids["Ogre"],), "Greatclub", (room.ids["Aria"],), to_hit=(14,))
    room.do(club, secret=secret)
    assert b"Ogre" not in msgspec.json.encode(room.host.views())
    told = [(ask.title, ask.detail) for ask in room.seat("Aria").asks]
    assert told == [("Shield?", "Hit · a level 1 slot")] * (not secret)
    if not secret:
        room.answer("Aria")
        assert room["Aria"].hp == 32


def test_a_plan_gives_its_whole_roll_and_may_have_disadvantage(room):
    room.bless()
    plan = m.Plan("Greataxe", targets=(OGRE,), picks={"disadvantage": ""})
    form = room.take("Borin", m.Shape(plan)).form
    assert form.boxes[0].hint == "d20 + 7 + 1d4 Bless · Disadvantage"
    room.take("Borin", m.Propose("a", plan))
    assert room.host.proposals[0].draft.disadvantage


def test_a_heros_own_spells_come_first_and_only_an_area_catches(room):
    form = room.take("Cael", m.Shape(m.Plan())).form
    assert set(form.spells[: form.own_spells]) == {"Bless", "Cure Wounds", "Spiritual Weapon"}
    forms = (room.take("Aria", m.Shape(m.Plan(name))).form for name in ("Fireball", "Hold Person"))
    assert [each.area for each in forms] == [True, False]


def test_headlines_say_what_came_of_it(room):
    use(room, "Cael", "Bless", "Borin", "Cael")
    assert latest(room) == "Cael casts Bless on Borin and Cael"
    room.campaign.dice.d20s = [20]
    use(room, "Aria", "Hold Person", "Mage")
    assert latest(room) == "Aria casts Hold Person on Mage · saved"
    assert not any("casts" in line for line in room.host.views().board.feed[0].working)
    room.do(c.AwardXp(900))
    assert latest(room) == "Borin, Aria and Cael gain 300 XP each"
