import re
from itertools import count

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.keystone.standing import in_sight
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Defence, Part, Regeneration
from rolegend_desktop.model.action import Shown
from rolegend_desktop.model.events import Event
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.players.actions import witnessed
from rolegend_desktop.players.screen import ActionView, action_view, outdated
from rolegend_desktop.players.sight import Sight
from rolegend_desktop.players.table import table_view
from rolegend_desktop.rowan import Narrator
from rolegend_desktop.rowan.book import book
from tests.campaign.random_play import RandomPlay
from tests.rowan.playing import hero, hit, last_action, monster, random_changes, table_of

ARIA, OGRE, LURKER = hero("Aria"), monster("Ogre", 68, seen=True), monster("Lurker", hidden=True)
DEFENCE_TELLS = {
    line.mark
    for topic in ("immune", "resisted", "vulnerable", "proof", "save.legendary")
    for line in book()[topic]
}


def seen(table, *commands, secret=False, line=None):
    """The players' view of the table and of the last command."""
    with Campaign.in_memory(table) as campaign:
        campaign.narrator = Narrator(seed=0)
        for command in commands:
            before, action = campaign.table, campaign.perform(command, secret=secret)
        campaign.amend(replace(action, narration=line or action.narration))
        (action,) = campaign.actions(action.number, action.number)
        return table_view(campaign.table), action_view(action, before, campaign.table)


class SecretivePlay(RandomPlay):
    """Every monster's secrets are marked: its figures are in the 70s, and its words have Zz."""

    def __init__(self, seed):
        super().__init__(seed)
        self.serial = count()

    def creature(self):
        creature = super().creature()
        word = "".join(chr(ord("a") + int(digit)) for digit in f"{next(self.serial):04}")
        if creature.kind == "character":
            return replace(creature, name=f"Hero{word}", hidden=self.maybe(True, 0.1, False))
        figure = self.number(79, 70)
        sheet = {"max_hp": figure, "hp": figure, "ac": 71, "notes": "Zznotes"}
        alias = self.maybe(f"Mask{word}", 0.4, "")
        return replace(creature, name=f"Foe{word}", alias=alias, hidden=self.flag(), **sheet)

    def command(self, table):
        command = super().command(table)
        # A copy or an edit would leave a name both hidden and rightly shown.
        return c.NextTurn() if isinstance(command, c.Duplicate | c.EditCreature) else command


@pytest.mark.parametrize("seed", range(25))
def test_no_hidden_name_or_figure_reaches_the_players(seed):
    narrator, lines = Narrator(seed=seed), 0
    for _, action, before, after in random_changes(seed, 160, narrator, SecretivePlay):
        view, happened = table_view(after), action_view(action, before, after)
        shown, everyone = repr((view, happened, action.shown)), after.creatures.values()
        lines += bool(happened.line)
        rolled = any(
            str(event.total).startswith("7") for event in action.events if hasattr(event, "parts")
        )
        assert not re.search(r"Zz|\b7\d\b", repr((view, happened.line if rolled else happened))), (
            shown
        )
        assert not re.search(r"Zz|(hp|hp_before|hp_after|ac)=7\d\b", shown), shown
        for creature in everyone:
            assert not (creature.hidden or creature.alias) or creature.name not in shown
            assert not (creature.hidden and creature.alias) or creature.alias not in shown
        assert len(view.rows) == sum(in_sight(creature, after) for creature in everyone)
        for row in (row for row in view.rows if not row.in_party):
            assert row.health in ("Healthy", "Bloodied", "Down")
            assert row.hit_points is row.marks is None
        if all(each.kind == "monster" for each in action.cast.values()):
            assert not any(mark in happened.line for mark in DEFENCE_TELLS)
        if action.cast and all(each.hidden for each in action.cast.values()):
            assert happened.rolls == () and happened.drama is None
    assert lines > 10


@pytest.mark.parametrize("seed", range(5))
def test_the_view_does_not_depend_on_what_is_withheld(seed):
    def otherwise(creature):
        if creature.hidden:
            return replace(creature, name="Other", hp=1, max_hp=1, effects=())
        if creature.in_party:
            return replace(creature, ac=1, notes="other")
        scaled = {"hp": creature.hp * 2, "max_hp": creature.max_hp * 2, "exhaustion": 0}
        changed = {"ac": 1, "resistances": (), "immunities": (), "temp_hp": 9, "counters": ()}
        return replace(creature, **changed, **({} if creature.exhaustion else scaled))

    for change in random_changes(seed, 160, play=SecretivePlay):
        creatures = {who: otherwise(each) for who, each in change.after.creatures.items()}
        assert table_view(replace(change.after, creatures=creatures)) == table_view(change.after)


@pytest.mark.parametrize(
    "command",
    [
        c.MakeAttack("Lurker", "Aria", 9, (Part(roll="1d4"),), natural=15),
        c.MakeAttack("Aria", "Lurker", 9, (Part(roll="1d4"),), natural=15),
        c.Damage(("Lurker",), (Part(roll="2d6"),)),
        c.Heal(("Lurker",), roll="2d6"),
        c.SavingThrow(("Lurker",), "wis", 12),
        c.SetCondition(("Aria",), "Hex", caster="Lurker"),
    ],
)
def test_a_hidden_creature_has_no_die_and_no_line(command):
    view, happened = seen(table_of(ARIA, LURKER), command)
    assert happened == ActionView()
    assert [(row.name, row.conditions) for row in view.rows] == [("Aria", ())]


def test_a_hidden_creatures_turn_changes_nothing_on_the_screen():
    table = table_of(ARIA, OGRE, LURKER)
    start = c.StartCombat({"Lurker": 20, "Aria": 15, "Ogre": 5})
    views = [seen(table, start, *[c.NextTurn()] * turns)[0] for turns in range(5)]
    assert [(v.round, v.acting, v.next) for v in views] == [
        (1, 0, 1), (1, 0, 1), (1, 1, 0), (1, 1, 0), (2, 0, 1),
    ]  # fmt: skip
    assert seen(table, start, c.RollDice("1d20"))[1] == ActionView()


def test_a_blast_is_told_without_the_hidden_one_it_caught():
    blast = c.Damage(("Aria", "Ogre", "Lurker"), (Part(roll="2d6", type="fire"),))
    _, happened = seen(table_of(ARIA, OGRE, LURKER), blast)
    assert "Ogre" in happened.line and "Lurker" not in happened.line
    assert [len(roll.dice) for roll in happened.rolls] == [2]


def test_the_dms_own_line_is_shown_unless_it_slips():
    table, blow = table_of(ARIA, LURKER), hit("Aria", 3)
    assert seen(table, blow, line="Ouch.")[1].line == "Ouch."
    assert "lurker" not in seen(table, blow, line="The lurker grins.")[1].line
    assert seen(table, blow, secret=True)[1] == ActionView()


def test_a_monsters_resistance_is_not_told():
    table = table_of(replace(OGRE, resistances=(Defence("fire"),)))
    assert seen(table, hit("Ogre", 8, "fire"), line="Resisted!")[1].line not in ("", "Resisted!")


def test_a_namesake_in_plain_sight_gives_nothing_away():
    table = table_of(monster("Goblin", hidden=True), monster("Goblin 2", seen=True))
    assert not Sight(table).gives_away("Goblin 2 and the hobgoblins.")
    assert Sight(table).gives_away("Goblin 2 nods to the goblin.")


def test_death_saves_in_the_open_and_in_secret():
    fall, save = hit("Aria", 20), c.DeathSave("Aria", natural=1)
    view, happened = seen(table_of(ARIA), fall, save)
    assert (view.rows[0].health, view.rows[0].marks) == ("Dying", (0, 2))
    assert (happened.drama.before, happened.drama.after) == ((0, 0), (0, 2))
    table = table_of(ARIA, options=Options(secret_death_saves=True))
    for saves in ([save], [c.DeathSave("Aria", natural=15)] * 3):
        view, happened = seen(table, fall, *saves)
        assert (view.rows[0].health, view.rows[0].marks, happened) == ("Down", None, ActionView())


def test_monsters_hit_points_are_shown_only_on_request():
    assert table_view(table_of(OGRE), monster_hit_points=True).rows[0].hit_points == (68, 0, 68)


def test_a_fallen_troll_does_not_give_its_regeneration_away():
    troll = monster("Troll", 9, regeneration=Regeneration(5, (), True))
    events = last_action(table_of(troll), hit("Troll", 9)).shown.events
    assert events and Rule.REGENERATION not in {event.rule for event in events}


def test_an_event_that_is_not_listed_is_not_shown():
    class Omen(Event, frozen=True, tag="omen"):
        pass

    table = table_of(ARIA)
    omens = Omen(Rule.BOOKKEEPING, None), Omen(Rule.BOOKKEEPING, "Aria")
    action = replace(last_action(table, hit("Aria", 1)), events=omens)
    assert witnessed(action, table, table) == Shown()


def test_a_lone_goblin_has_no_number_to_promise_another():
    table = table_of(monster("Goblin 1", seen=True), monster("Goblin 2", hidden=True))
    view, happened = seen(table, hit("Goblin 1", 3))
    assert [row.name for row in view.rows] == ["Goblin"]
    assert "Goblin" in happened.line and "1" not in happened.line


@pytest.mark.parametrize(
    ("told", "change", "stale"),
    [
        ("The Ogre reels.", {"hidden": True}, True),
        ("The Ogre reels.", {"alias": "Miller"}, True),
        ("The Ogre reels.", {"hp": 1}, False),
        ("Aria reels.", {"hidden": True}, False),
    ],
)
def test_a_line_goes_once_its_name_is_hidden_or_changed(told, change, stale):
    assert outdated(told, table_of(ARIA, OGRE), table_of(ARIA, replace(OGRE, **change))) == stale
