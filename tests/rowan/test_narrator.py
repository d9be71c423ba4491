import re

import pytest
from msgspec.structs import replace

from benchmarks.narration import evening, repeats
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Defence, Part, Save
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.players.lines import to_read_aloud
from rolegend_desktop.rowan import TONES, Narrator
from rolegend_desktop.rowan.people import spoken_name
from rolegend_desktop.rowan.weapons import weapon_of
from tests.rowan.playing import hero, hit, last_action, monster, random_changes, table_of

ARIA = hero("Aria", pronouns="she")


def tellings(table, *commands):
    """Enough of them, in every tone, to use up the lines that suit the last command."""
    action = last_action(table, *commands)
    return [narrator(action) for narrator in (Narrator(t, 0) for t in TONES) for _ in range(70)]


@pytest.mark.parametrize("tone", TONES)
def test_a_four_hour_game_repeats_no_line_even_across_a_restart(tone):
    actions = evening(seed=3)
    lines = list(map(Narrator(tone, seed=1), actions[:300]))
    restarted = Narrator(tone, seed=1)
    restarted.remember(lines)
    lines += map(restarted, actions[300:])
    assert sum(map(bool, lines)) > 550
    assert repeats(lines) == 0


@pytest.mark.parametrize(
    ("condition", "times"), [("frightened", 10), ("poisoned", 10), ("prone", 8), ("grappled", 8)]
)
def test_a_condition_that_keeps_befalling_one_hero_is_told_afresh(condition, times):
    gain, lose = c.SetCondition(("Aria",), condition), c.SetCondition(("Aria",), remove=condition)
    actions = last_action(table_of(ARIA), gain), last_action(table_of(ARIA), gain, lose)
    assert repeats(list(map(Narrator("plain", seed=1), actions * times))) == 0


def test_after_a_restart_the_same_wording_is_not_used_for_another_name():
    first = Narrator(seed=1)(last_action(table_of(ARIA), c.SetCondition(("Aria",), "prone")))
    restarted = Narrator(seed=1)
    restarted.remember([first])
    second = restarted(last_action(table_of(hero("Dara")), c.SetCondition(("Dara",), "prone")))
    assert second.replace("Dara", "Aria") != first


@pytest.mark.parametrize("seed", range(12))
def test_whoever_changes_status_is_named_and_the_table_is_untouched(seed):
    told = random_changes(seed, 150, Narrator(TONES[seed % 3], seed))
    assert [change.after for change in told] == [each.after for each in random_changes(seed, 150)]
    for change in told:
        line, cast = change.action.narration, to_read_aloud(change.action).cast
        for who, was in change.before.creatures.items():
            now = change.after.creatures.get(who, was)
            if now.status is not was.status:
                assert spoken_name(cast[who]).removeprefix("the ") in line, change.action
                assert now.status is not Status.DEAD or re.search(r"\b(dead|dies?)\b", line)
        for name in sorted((each.name for each in cast.values()), key=len, reverse=True):
            line = line.replace(name, "")
        assert not re.search(r"[\d{}]", line), line


def test_a_skeleton_never_bleeds_even_when_renamed():
    table = table_of(ARIA, replace(monster("Skeleton", 40, "Undead"), name="Mr Rattles"))
    for amount in (2, 9, 25, 40):
        for line in tellings(table, hit("Skeleton", amount, attack="melee", attacker="Aria")):
            assert not re.search(r"\bblood\b|bloodied,|breath\b|muscle|flesh", line), line


def test_the_weight_of_a_blow_depends_on_its_target():
    on_giant = " ".join(tellings(table_of(monster("Giant", 200)), hit("Giant", 9)))
    on_scout = " ".join(tellings(table_of(monster("Scout", 20)), hit("Scout", 9)))
    assert "but only just" in on_giant and "appalling force" not in on_giant
    assert "appalling force" in on_scout and "but only just" not in on_scout


def test_the_helpless_do_not_dodge():
    swing = c.MakeAttack("Ogre", "Aria", 0, (Part(1),), natural=2)
    table = table_of(ARIA, monster("Ogre"))
    assert any("ducks" in line for line in tellings(table, swing))
    held = c.SetCondition(("Aria",), "paralyzed")
    assert not any(line.startswith("Aria ") for line in tellings(table, held, swing))


def test_a_fireball_on_six_is_one_paragraph_that_sorts_out_their_fates():
    goblins = [monster(f"Goblin {n}", 7) for n in (1, 2, 3)]
    imp = monster("Imp", immunities=(Defence("fire"),))
    table = table_of(ARIA, hero("Borin", 90), imp, *goblins)
    fireball = hit(
        tuple(table.creatures), 27, "fire", save=Save("dex"), saved=("Borin",), name="Fireball"
    )
    for line in tellings(table, fireball):
        sentences = line.split(". ")
        assert len(sentences) == 5 and "Fireball" in sentences[0]
        assert re.search(r"Goblin 1, Goblin 2 and Goblin 3.* (dead|die)", sentences[-1])
        assert "Aria" in sentences[-2] and "dying" in sentences[-2]


def test_it_knows_what_came_before():
    fall, table = hit("Aria", 20), table_of(ARIA)
    assert all("second time" in x for x in tellings(table, fall, c.Heal(("Aria",), 20), fall))
    saves = [c.DeathSave("Aria", natural=face) for face in (12, 3, 15, 4)]
    assert all(re.search("next|one roll", line) for line in tellings(table, fall, *saves))
    plunge = c.DeathSave("Aria", natural=1)
    assert all(
        re.search("[Tt]wo failures|One more failure", x) for x in tellings(table, fall, plunge)
    )


@pytest.mark.parametrize("name", ["d'Arc", "{who}", "Bob Jr.", "<b>x</b>", "🐉", "100%"])
def test_odd_names_come_through_as_typed(name):
    for line in tellings(table_of(hero(name)), hit(name, 20)):
        assert name in line and ".." not in line


def test_a_monster_goes_by_its_kind_or_by_its_alias():
    ogre = monster("Ogre", type="Giant")
    assert all("he Ogre" in line for line in tellings(table_of(ogre), hit("Ogre", 20)))
    masked = monster("Ogre", type="Giant", alias="the stranger")
    for line in tellings(table_of(masked), hit("Ogre", 20)):
        assert "he stranger" in line and "Ogre" not in line and line[0].isupper()


@pytest.mark.parametrize(
    "command", [c.Correct("Aria", hp=9), c.Spend("Aria", "Reaction"), c.RollDice("1d6")]
)
def test_bookkeeping_has_no_story(command):
    assert Narrator()(last_action(table_of(ARIA), command)) == ""


@pytest.mark.parametrize(
    ("name", "types", "reach", "noun", "manner"),
    [
        ("Flame Tongue Longsword +1", ["fire", "slashing"], "melee", "longsword", "cut"),
        ("Heavy Crossbow", ["piercing"], None, "bolt", "shot"),
        ("Javelin", ["piercing"], "ranged", "javelin", "shot"),
        ("Claws", ["slashing"], "melee", "claw", "claw"),
        ("Hooves", ["bludgeoning"], "melee", "hoof", "crush"),
        ("Rend", ["slashing"], "melee", "slash", "cut"),
        ("Flame Blade", ["fire"], "melee", "Flame Blade", "fire"),
        ("Burning Hands", ["fire"], None, "fire", "fire"),
    ],
)
def test_weapons(name, types, reach, noun, manner):
    weapon = weapon_of(name, types, reach)
    assert weapon.noun == noun and manner in weapon.tags
