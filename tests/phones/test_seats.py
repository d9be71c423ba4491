"""What a seat is asked, and what it may do."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.seats.host import GONE, MOST_PROPOSALS, Host
from rolegend_desktop.content.heroes.sheet import worked_out
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.effects import SaveEnds
from rolegend_desktop.model.options import Options
from rolegend_desktop.players import messages as m
from rolegend_desktop.players.board import MOST_ENTRIES
from tests.campaign.turns import Loaded, hero, monster, party

OGRE = "1/foe/Ogre"


class Room:
    """Each hero's phone is known by the hero's name."""

    def __init__(self, *heroes):
        heroes = heroes or [
            replace(h, has=(*h.has, "Shield")) if h.name == "Aria" else h for h in party()
        ]
        self.campaign = campaign = Campaign.in_memory(dice=Loaded())
        campaign.perform(c.AddCreatures((*heroes, monster("Ogre"))))
        self.ids = {each.name: each.id for each in campaign.table.creatures.values()}
        campaign.perform(c.StartCombat({who: 20 - n for n, who in enumerate(self.ids.values())}))
        self.host = Host(campaign, {}, lambda command, _: campaign.perform(command))
        campaign.subscribe(self.host.follow)
        for each in heroes:
            assert self.host.take(each.name, m.Sit(f"1/party/{each.name}")) == m.Reply()
        self.do, self.take = campaign.perform, self.host.take

    def __getitem__(self, name):
        return self.campaign.table.creatures[self.ids[name]]

    def seat(self, name):
        return self.host.views().seats[name]

    def titles(self, name):
        return [ask.title for ask in self.seat(name).asks]

    def answer(self, name, *fields):
        return self.take(name, m.Answer(self.seat(name).asks[0].id, *fields))

    def hurt(self, name, amount):
        self.do(c.Damage((self.ids[name],), (Part(amount),)))

    def turn_of(self, name):
        self.do(c.NextTurn())
        while self.campaign.table.acting.name != name:
            self.do(c.NextTurn())

    def bless(self):
        self.do(c.UseAbility((self.ids["Cael"],), "Bless", (self.ids["Borin"],)))


@pytest.fixture
def room():
    made = Room()
    with made.campaign:
        yield made


def test_a_seat_is_one_phones_until_it_is_freed_and_follows_a_new_name(room):
    assert "Another phone" in room.take("late", m.Sit("1/party/Aria")).refusal
    assert "isn’t at the table" in room.take("late", m.Sit(OGRE)).refusal
    assert "Choose your hero" in room.take("late", m.Shape(m.Plan())).refusal
    room.host.free(room.ids["Aria"])
    assert room.take("late", m.Sit("1/party/Aria")) == m.Reply()
    assert room.seat("late").me.name == "Aria" and "Aria" not in room.host.views().seats
    room.do(c.SetHidden((room.ids["Aria"],), True))
    assert room.seat("late").me.hit_points == (32, 0, 32)
    assert b"Aria" not in msgspec.json.encode(room.host.views().board)


def test_a_death_save_is_made_once_by_its_own_phone_and_can_be_undone(room):
    room.hurt("Dara", 44)
    assert room.titles("Dara") == []
    room.turn_of("Dara")
    (ask,) = room.seat("Dara").asks
    assert ask.faces == ("bad",) * 9 + ("good",) * 11
    assert room.take("Borin", m.Answer(ask.id, 1)).refusal == GONE
    assert "1 to 20" in room.take("Dara", m.Answer(ask.id, 21)).refusal
    assert "Only the DM" in room.take("Dara", m.Answer(ask.id, decline=True)).refusal
    assert room.take("Dara", m.Answer(ask.id, 1)) == m.Reply()
    assert room["Dara"].failures == 2 and room.host.views().board.vigil.face == 1
    room.campaign.undo()
    assert room.take("Dara", m.Answer(ask.id, 1)).refusal == GONE
    assert room["Dara"].failures == 0 and room.titles("Dara") == ["Death save"]


def test_an_answer_to_last_rounds_save_is_not_taken_for_this_rounds(room):
    room.hurt("Dara", 44)
    room.turn_of("Dara")
    late = m.Answer(room.seat("Dara").asks[0].id, 3)
    room.do(c.DeathSave(room.ids["Dara"], natural=15))
    room.turn_of("Dara")
    assert room.take("Dara", late).refusal == GONE
    assert (room["Dara"].successes, room["Dara"].failures) == (1, 0)


@pytest.mark.parametrize("first", ["phone", "DM"])
def test_of_two_saves_that_are_alike_one_answer_makes_one(room, first):
    room.bless()
    room.hurt("Cael", 2)
    room.hurt("Cael", 2)
    (ask,) = room.seat("Cael").asks
    assert (ask.title, ask.lead) == ("Constitution save", "To keep Bless · DC 10")
    if first == "phone":
        assert room.take("Cael", m.Answer(ask.id, 10)) == m.Reply()
    else:
        room.do(c.AnswerDue(room.ids["Cael"], called=10))
    assert room.take("Cael", m.Answer(ask.id, 9)).refusal == GONE
    assert room["Cael"].concentrating == "Bless" and len(room["Cael"].due) == 1
    room.answer("Cael", 9)
    assert room["Cael"].concentrating is None


def test_a_save_does_not_take_away_someone_elses_shield(room):
    room.bless()
    room.hurt("Cael", 2)
    room.do(c.UseAbility((room.ids["Ogre"],), "Greatclub", (room.ids["Aria"],), to_hit=(14,)))
    assert room.titles("Aria") == ["Shield?"] and room["Aria"].hp < 32
    room.answer("Cael", 3)
    assert room.seat("Cael").asks[0].sent and not room.host.release()
    assert [item.answers[0].label for item in room.host.held()] == ["Use 3"]
    room.answer("Aria")
    assert room.host.release()
    assert room["Aria"].hp == 32 and room.seat("Aria").ac == 17
    assert room["Cael"].concentrating is None


def test_a_save_names_no_dc_and_a_secret_one_is_the_dms(room):
    ends = {"save_ends": SaveEnds("wis", 37)}
    room.do(c.SetCondition((room.ids["Borin"],), "frightened", **ends))
    room.do(c.SetCondition((room.ids["Borin"],), "Cursed", **ends), secret=True)
    room.do(c.NextTurn())
    (ask,) = room.seat("Borin").asks
    assert (ask.title, ask.lead, len(room["Borin"].due)) == ("Wisdom save", "To end Frightened", 2)
    assert "37" not in ask.detail
    room.answer("Borin", 37)
    assert [effect.name for effect in room["Borin"].effects] == ["Cursed"]


def test_secret_death_saves_are_not_asked_for_or_shown(room):
    room.do(c.SetOptions(Options(secret_death_saves=True)))
    room.hurt("Dara", 44)
    room.turn_of("Dara")
    before = room.host.views()
    room.do(c.DeathSave(room.ids["Dara"], natural=4))
    assert before == room.host.views() and not before.seats["Dara"].asks


def test_a_proposal_changes_nothing_counts_once_and_is_limited(room):
    plan = m.Plan("Greataxe", targets=(OGRE,), totals={"to_hit 0": 19, "amount 0 slashing": 9})
    before = room.campaign.position
    for ticket in "aabcd":
        assert room.take("Borin", m.Propose(ticket, plan)) == m.Reply()
    assert f"has {MOST_PROPOSALS} of yours" in room.take("Borin", m.Propose("e", plan)).refusal
    room.take("Aria", m.Withdraw("a"))
    room.take("Borin", m.Withdraw("b"))
    assert [each.ticket for each in room.host.proposals] == ["a", "c", "d"]
    first = room.host.proposals[0]
    assert (first.title, first.called) == ("Greataxe on Ogre", "To hit 19 · Damage 9")
    assert first.draft.actors == (room.ids["Borin"],) and room.campaign.position == before


@pytest.mark.parametrize(
    ("plan", "why"),
    [
        (m.Plan("Greataxe"), "Choose a target"),
        (m.Plan("Greatclub of the Ogre", targets=(OGRE,)), "don’t have that"),
        (m.Plan("Greataxe", targets=(OGRE, "1/foe/Lurker")), "no longer there"),
        (m.Plan("Greataxe", targets=(OGRE,), totals={"amount 0 fire": 9}), "have changed"),
        (m.Plan("Greataxe", targets=(OGRE,), totals={"amount 0 slashing": -9}), "less than 0"),
    ],
)
def test_a_plan_that_does_not_fit_is_refused_whole(room, plan, why):
    assert why in room.take("Borin", m.Propose("a", plan)).refusal
    assert not room.host.proposals


def test_the_feed_follows_undo_and_is_the_same_after_a_restart(room):
    for _ in range(5 * MOST_ENTRIES):
        room.do(c.Heal((room.ids["Borin"],), 1))
        room.hurt("Borin", 1)
        room.do(c.RollDice("1d6"), secret=True)
        room.host.views()
    for _ in range(4 * MOST_ENTRIES):
        room.campaign.undo()
    feed = room.host.views().board.feed
    assert len(feed) == MOST_ENTRIES
    assert feed == Host(room.campaign, {}, None).views().board.feed


@pytest.mark.parametrize("calling", ["bard", "druid", "monk", "rogue", "sorcerer", "warlock"])
def test_whatever_a_form_offers_can_be_sent(calling):
    room = Room(worked_out(hero("Kit", calling, 40, 15, "Dagger"), "2024"))
    with room.campaign:
        start = room.take("Kit", m.Shape(m.Plan())).form
        names = [card.name for card in start.cards] + [*start.others, *start.spells[::6]]
        for name in names:
            plan = m.Plan(name, totals={"number 0": 1})
            form = room.take("Kit", m.Shape(plan)).form
            plan = replace(plan, targets=form.targets[:1])
            boxes = room.take("Kit", m.Shape(plan)).form.boxes
            plan = replace(plan, totals={box.key: 1 for box in boxes})
            assert room.take("Kit", m.Propose("a", plan)) == m.Reply(), name
            room.take("Kit", m.Withdraw("a"))


@pytest.mark.parametrize("seed", range(3))
def test_no_run_of_requests_breaks_the_table_or_acts_for_another(room, seed):
    random, asks = Random(seed), ["", "0"]
    pick, names = random.choice, ["Aria", "Borin", "Cael", "Dara"]
    publics = [OGRE, "", "\0", *room.ids.values(), *(f"1/party/{name}" for name in names)]
    cards = ["", "Fireball", "Longsword", "Scorching Ray", "Lay On Hands", "Hide", "Weapon", "<b>"]
    room.bless()
    answered = 0
    for _ in range(300):
        name = pick(names)
        asks += [ask.id for seat in room.host.views().seats.values() for ask in seat.asks]
        plan = m.Plan(
            pick(cards),
            random.random() < 0.1,
            tuple(random.choices(publics[:1] * 9 + publics, k=random.randrange(4))),
            {pick(["extra Divine Smite", "level", "cover", "type", "?"]): pick(["", "Level 2"])},
            {pick(["to_hit 0", "number 0", "amount 0 fire", "save 0"]): pick([-99, 0, 7, 9999])},
            pick(["", "", "", pick(asks)]),
        )
        request = pick(
            [
                *[m.Answer(pick(asks[-6:]), pick([None, -99, 5, 15, 9999]), random.random() < 0.2)]
                * 3,
                *(m.Shape(plan), m.Propose(pick("abcdef"), plan), m.Withdraw(pick("abcdef"))),
                m.Sit(pick(publics)),
            ]
        )
        before = room.campaign.position
        msgspec.json.encode(room.take(name, request))
        for action in room.campaign.actions(before + 1, room.campaign.position):
            command, answered = action.command, answered + 1
            whose = command.offer.creature if isinstance(command, c.AnswerOffer) else command.target
            assert isinstance(request, m.Answer) and whose == room.ids[name]
        assert room.campaign.position <= before + 1
        if random.random() < 0.2 and not room["Cael"].dead:
            if not room["Cael"].concentrating and room["Cael"].hp:
                room.do(c.SetCondition((room.ids["Ogre"],), "Bane", caster=room.ids["Cael"]))
            room.hurt("Cael", 1)
            room.do(c.NextTurn())
    assert answered > 3


def test_a_seat_is_not_handed_to_whoever_is_given_an_undone_heros_id(room):
    room.do(c.AddCreatures((hero("Kit", "bard", 20, 12),)))
    room.take("Kit", m.Sit("1/party/Kit"))
    room.campaign.undo()
    room.campaign.redo()
    assert room.seat("Kit").me.name == "Kit"
    room.campaign.undo()
    room.do(c.AddCreatures((hero("Wren", "bard", 20, 12),)))
    assert "Kit" not in room.host.views().seats


def test_a_player_ends_their_own_turn_as_a_line_for_the_dm(room):
    assert room.take("Dara", m.EndTurn()).refusal == "It isn’t your turn."
    assert room.take("Borin", m.EndTurn()) == m.Reply()
    assert (room.seat("Borin").done, room.seat("Dara").done) == (True, False)
    assert room.campaign.table.acting.name == "Borin"
    room.take("Borin", m.EndTurn(done=False))
    assert not list(room.host.held())
    room.take("Borin", m.EndTurn())
    (line,) = room.host.held()
    room.do(line.answers[0].command)
    assert room.campaign.table.acting.name == "Dara"
    assert not list(room.host.held()) and not room.seat("Borin").done
