"""Lines in many wordings, and what must hold of any line."""

import random
import re
from functools import cache
from pathlib import Path

import pytest
from msgspec import json

from rolegend_desktop.assets import resource
from rolegend_desktop.commandbar.intent import Context
from rolegend_desktop.commandbar.reading import read
from rolegend_desktop.commandbar.shortening import short_form
from rolegend_desktop.commandbar.words import WORDS
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.table import Encounter, Squad
from tests.commandbar.meanings import meaning, told
from tests.commandbar.tables import (
    after,
    creature,
    crypt,
    in_a_fight,
    lair,
    monsters,
    played,
    reading,
    road,
    table_of,
)

_TEXT = Path(__file__).with_name("wordings.txt").read_text(encoding="utf-8")
SCENES = [block.splitlines() for block in _TEXT.split("\n\n")[1:]]


@cache
def scene(number):
    """Its table, and its lines with their meanings."""
    heading, *rows = SCENES[number]
    table = {"lair": lair, "crypt": crypt, "road": road}[re.findall(r"\w+", heading)[0]]()
    table = in_a_fight(table) if "fight" in heading else table
    for row in rows:
        table = played(table, row[2:]) if row.startswith("> ") else table
    return table, dict(row.split(" => ") for row in rows if not row.startswith("> "))


every_scene = pytest.mark.parametrize("number", range(len(SCENES)))


@every_scene
def test_a_line_means_what_its_writer_meant(number):
    table, meant = scene(number)
    context = Context(table)
    assert {line: meaning(read(line, context)) for line in meant} == meant


@every_scene
def test_filler_words_change_no_reading(number):
    table, meant = scene(number)
    context, chance = Context(table), random.Random(number)
    changed = []
    for line in meant:
        found = read(line, context)
        if not found.ready or any(mark.sense in ("text", "cause") for mark in found.marks):
            continue
        at = chance.choice(
            [mark.start for mark in found.marks if re.search(r"(?<!\ba) $", line[: mark.start])]
            or [0]
        )
        padded = f"ok {line[:at]}{chance.choice(('just', 'now', 'um', 'please'))} {line[at:]} now"
        changed += [padded] * (meaning(read(padded, context)) != meant[line])
    assert not changed


@every_scene
def test_a_short_form_reads_back_as_the_same(number):
    table, meant = scene(number)
    context = Context(table)
    for line in meant:
        if short := short_form(read(line, context), context):
            assert meaning(read(short, context)) == meant[line], (line, short)


@pytest.mark.parametrize("seed", range(4))
def test_any_words_are_read_without_a_crash_or_a_change(seed):
    table, _ = scene(seed * 3 % len(SCENES))
    chance, context, before = random.Random(seed), Context(table), repr(table)
    lines = [
        line.split() for block in SCENES for row in block[1:] for line in row.split(" => ")[:1]
    ]
    for _ in range(300):
        words = chance.choice(lines)[: chance.randrange(1, 9)] + chance.choice(lines)[2:]
        words[chance.randrange(len(words))] = chance.choice(chance.choice((sorted(WORDS), words)))
        found = read(" ".join(words), context)
        assert found.ready or found.choices or found.problem, words
        assert not found.forecast or all(line.spans for line in found.forecast.lines), words
    assert repr(table) == before


@pytest.mark.parametrize(
    ("line", "lost"), [("hope eldritch blast troll for 9", 9), ("mei flurry troll for 7", 7)]
)
def test_only_the_hits_that_are_called_are_dealt(line, lost):
    table = in_a_fight(crypt())
    assert played(table, line).creatures["troll"].hp == table.creatures["troll"].hp - lost


@pytest.mark.parametrize(("total", "spell"), [(11, None), (12, "Moonbeam")])
def test_the_dm_can_call_for_a_concentration_save(total, spell):
    table = played(crypt(), "ash conc moonbeam", f"ash concentration save dc 12 rolled {total}")
    assert table.creatures["ash"].concentrating == spell


@pytest.mark.parametrize(("word", "left"), [("passes", set()), ("fails", {"paralyzed"})])
def test_a_save_that_is_due_can_be_given_as_its_result(word, left):
    table = played(in_a_fight(lair()), "aria paralyzed wis dc 14 ends", "next")
    assert played(table, f"aria {word} the save").creatures["aria"].conditions == left


def test_two_numbers_on_a_heros_turn_are_to_hit_and_damage():
    use = reading("19 11", in_a_fight(crypt()), ("troll",)).intent.action
    assert isinstance(use, c.UseAbility)
    assert (use.ability, use.to_hit, use.amounts[0][0].amount) == ("Longsword", (19,), 11)


def test_a_word_whose_part_is_a_guess_is_left_out_only_if_the_dm_says_so():
    found = reading("ogre zorks and takes 5", lair())
    assert not found.ready and "“zorks”" in found.question
    assert [told(each.intent.action) for each in found.choices] == ["damage ogre 5"]
    assert not reading("aria takes 5, gandalf 7", lair()).choices


def test_narration_is_shown_as_such():
    found = reading("ogre takes 5 in the knee", lair())
    assert found.ready and found.marks[-1][2:4] == ("filler", "in the knee")


@pytest.mark.parametrize(("bonus", "hits"), [("", False), ("+2 to hit", True)])
def test_a_one_off_bonus_is_added_to_the_attack_roll(bonus, hits):
    table = in_a_fight(lair())  # A wolf bites at +4, and the dragon has AC 18.
    hp = played(table, f"w1 bites dragon {bonus}", faces=(12,)).creatures["dragon"].hp
    assert (hp < table.creatures["dragon"].hp) == hits


@pytest.mark.parametrize(("total", "held"), [(12, True), (13, False)])
def test_an_escape_is_against_the_dc_that_was_given(total, held):
    lines = "cael grappled by ogre, escape dc 13", f"cael tries to escape {total}"
    assert ("grappled" in played(in_a_fight(lair()), *lines).creatures["cael"].conditions) == held


def test_a_smite_that_is_all_that_is_said_rolls_no_weapon():
    table = in_a_fight(crypt())
    struck = played(table, "will smite troll", faces=(3, 4))
    assert struck.creatures["troll"].hp == table.creatures["troll"].hp - 7


def test_a_saved_encounter_is_started_by_its_name():
    fight = Encounter("The toll bridge", (Squad(monsters("2024", "Troll", "troll")[0], 2),))
    table = after(table_of(creature("Aria")), c.KeepEncounter(fight.name, fight))
    table = played(table, "start the toll bridge")
    assert len(table.combat.order) == 3


def test_a_question_is_answered_with_the_figures():
    assert "Ogre: 54 of 68 HP, AC 11" in str(reading("does 12 hit the ogre?", lair()).problem)


@pytest.mark.parametrize("name", ["Rock", "Spike", "Boom", "Hope", "R2-D2"])
def test_a_name_may_be_a_word(name):
    table = table_of(creature(name), creature("Aria"))
    assert meaning(reading(f"{name} takes 5", table, ("aria",))) == f"damage {name.lower()} 5"


def test_attacks_whose_lines_differ_with_the_dice_are_previewed():
    party = json.decode(resource("sample-party.json").read_bytes(), type=tuple[Creature, ...])
    table = after(table_of(*monsters("2024", "Troll", "troll")), c.AddCreatures(party))
    table = in_a_fight(table)
    for hero in party:
        lines = reading(
            f"troll attacks {hero.name}; {hero.name} 9 from a fall", table
        ).forecast.lines
        assert len(lines) > 3 and all(line.spans for line in lines)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what's hope's passive perception", "Hope 13"),
        ("how many slots does ash have", "Level 4 slots 2 of 2"),
        ("who's next", "Next: Hope, Ash"),
    ],
)
def test_a_question_is_answered_with_what_it_asks_for(question, answer):
    assert answer in str(reading(question, in_a_fight(crypt())).problem)


@pytest.mark.parametrize(("total", "held"), [(12, True), (13, False)])
def test_one_who_is_restrained_gets_out_with_a_check_if_the_dm_gives_a_dc(total, held):
    table = played(in_a_fight(lair()), "ogre restrained", f"ogre escapes dc 13 rolled {total}")
    assert ("restrained" in table.creatures["ogre"].conditions) == held


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("kill goblins", "dead", True),
        ("goblins exhaustion 1", "exhaustion", 1),
        ("goblins full hp", "hp", 10),
    ],
)
def test_a_group_with_one_dead_is_still_reached(line, field, value):
    table = played(in_a_fight(lair()), "goblins set hp 3", "kill g1", line)
    first, *others = (each for each in table.creatures.values() if "Goblin" in each.name)
    assert first.dead and [getattr(each, field) for each in others] == [value] * 3


def test_attackers_of_several_kinds_stop_when_their_target_falls():
    table = played(in_a_fight(lair()), "aria set hp 1", "foes attack aria", faces=[19, 1])
    assert (table.creatures["aria"].down, table.creatures["aria"].failures) == (True, 0)


def test_attackers_of_several_kinds_all_strike_one_who_was_already_down():
    lines = "aria set hp 0", "g1 and w1 attack aria"  # Each hit is critical, for two failures.
    assert played(in_a_fight(lair()), *lines, faces=[19, 19, 1, 1, 1, 1]).creatures["aria"].dead


@pytest.mark.parametrize(("total", "hit"), [(12, False), (13, True)])
def test_cover_said_twice_counts_once(total, hit):
    before = in_a_fight(lair())  # An ogre has AC 11.
    table = played(before, "ogre has half cover", f"borin {total} to hit ogre for 5, half cover")
    assert (table.creatures["ogre"].hp < before.creatures["ogre"].hp) == hit


@pytest.mark.parametrize("lines", [[], ["ogre cover off"]])
def test_cover_raises_ac_until_it_is_ended(lines):
    before = in_a_fight(lair())  # An ogre has AC 11.
    table = played(before, "ogre has half cover", *lines, "borin 12 to hit ogre for 5")
    assert (table.creatures["ogre"].hp < before.creatures["ogre"].hp) == bool(lines)
