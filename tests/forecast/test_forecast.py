import json
from collections import deque
from fractions import Fraction
from functools import cache

import pytest

from rolegend_desktop import cli, scenario
from rolegend_desktop.content.difficulty import difficulty
from rolegend_desktop.forecast import summary
from rolegend_desktop.forecast.running import Workers, forecast_here
from rolegend_desktop.forecast.setting import set_up
from rolegend_desktop.forecast.suggesting import suggest
from rolegend_desktop.forecast.tactics import MOST_ROUNDS
from rolegend_desktop.forecast.tally import Tally
from rolegend_desktop.keystone.using import Started
from rolegend_desktop.model.errors import Refused


def table_of(*creatures, steps=()):
    (story,) = scenario.decode(json.dumps({"creatures": creatures, "steps": steps}).encode())
    return [story.table, *(played.table for played in scenario.play(story))][-1]


def played(table, fights=400, **options):
    return deque(forecast_here(set_up(table).table, fights, **options), maxlen=1)[0]


def armed(name, hp, ac, bonus, damage, **more):
    attack = {"name": "Club", "bonus": bonus, "parts": [{"amount": damage, "type": "bludgeoning"}]}
    return {"name": name, "max_hp": hp, "ac": ac, "attacks": [attack], **more}


def hero(name, kind, level, hp, ac, *has):
    scores = {"str": 16, "dex": 14, "wis": 16, "int": 16}
    return {
        "name": name,
        "max_hp": hp,
        "ac": ac,
        "classes": {kind: level},
        "has": has,
        "scores": scores,
    }


def monsters(name, count):
    return [{"name": f"{name} {n}", "from": name} for n in range(1, count + 1)]


PARTY = (
    hero("Borin", "fighter", 3, 28, 18, "Longsword"),
    hero("Cael", "rogue", 3, 21, 15, "Rapier"),
    hero("Dara", "cleric", 3, 24, 16, "Mace"),
    hero("Aria", "wizard", 3, 17, 12, "Dagger"),
)
ARIA_FIRST = [{"do": "start_combat", "initiative": {"Aria": 20, "Brute": 1}}]


def test_a_duel_agrees_with_the_exact_figure():
    """Aria needs three hits, on an 11; the brute needs two, on a 14."""

    @cache
    def wins(hers, its):
        if not hers:
            return Fraction(1)
        if not its:
            return Fraction(0)
        hit, struck = Fraction(10, 20), Fraction(7, 20)
        after_a_hit = (
            1
            if hers == 1
            else struck * wins(hers - 1, its - 1) + (1 - struck) * wins(hers - 1, its)
        )
        both_miss = (1 - hit) * (1 - struck)
        return (hit * after_a_hit + (1 - hit) * struck * wins(hers, its - 1)) / (1 - both_miss)

    aria = armed("Aria", 10, 16, 3, 4, death_saves=False)
    brute = armed("Brute", 12, 14, 2, 5, kind="monster")
    tally = played(table_of(aria, brute, steps=ARIA_FIRST), 4000)
    assert tally.mean(tally.wins) == pytest.approx(float(wins(3, 2)), abs=0.025)
    assert tally.anyone_dies == tally.anyone_drops == tally.fights - tally.wins


def test_one_left_dying_alone_dies_two_times_in_five():
    # A hero of 30 hit points is dropped exactly to 0, and nobody is left to help.
    aria, brute = armed("Aria", 30, 1, -20, 0), armed("Brute", 99, 30, 30, 30, kind="monster")
    tally = played(table_of(aria, brute), 3000)
    assert tally.wins == 0
    assert tally.mean(tally.anyone_dies) == pytest.approx(1 - 0.595125, abs=0.03)


def test_a_seed_gives_one_answer_with_any_number_of_jobs():
    table = set_up(table_of(*PARTY, *monsters("Wolf", 4), *monsters("Priest", 1))).table
    with Workers(2) as workers:
        (apart,) = deque(workers.forecast(table, 130, seed=7), maxlen=1)
    assert apart == played(table, 130, seed=7) != played(table, 130, seed=8)


def test_a_fight_that_cannot_end_is_stopped_and_said_to_be():
    proof = {"immunities": ["all"]}
    table = table_of(
        armed("Aria", 9, 9, 5, 3, **proof), armed("Brute", 9, 9, 5, 3, kind="monster", **proof)
    )
    tally = played(table, 20)
    assert (tally.unfinished, tally.wins, tally.rounds) == (20, 0, 20 * MOST_ROUNDS)
    assert "100% of fights were stopped" in summary.costs(tally, set_up(table))[-1]


def test_a_hurt_party_fares_worse_and_focused_fire_drops_more():
    fresh = table_of(*PARTY, *monsters("Goblin Warrior", 7))
    hurt = table_of(*(each | {"hp": 6} for each in PARTY), *monsters("Goblin Warrior", 7))
    assert played(hurt, 100).wins < played(fresh, 100).wins
    assert played(fresh, 100, fire="focus").anyone_drops > played(fresh, 100).anyone_drops


def test_the_dying_are_healed():
    cleric = hero("Dara", "cleric", 5, 400, 30, "Mace", "Healing Word")
    steps = [{"do": "damage", "targets": ["Aria"], "parts": [{"amount": 20}]}]
    foe = armed("Brute", 60, 10, -20, 0, kind="monster")
    tally = played(table_of(cleric, armed("Aria", 20, 10, 5, 5), foe, steps=steps), 100)
    # She makes at most one death save before the spell, and one can't kill her.
    assert (tally.anyone_dies, tally.slots >= tally.fights * 0.9) == (0, True)


def test_homebrew_is_chosen_by_its_definition_and_an_area_is_used_on_a_group():
    blast = {"step": "damage", "parts": [{"amount": 50, "type": "force"}]}
    aria = armed("Aria", 50, 30, 5, 1, abilities=[{"name": "Zap", "area": True, "steps": [blast]}])
    foes = [armed(name, 40, 10, 0, 1, kind="monster") for name in ("Brute", "Lout")]
    tally = played(table_of(aria, *foes), 20)
    assert (tally.wins, tally.rounds) == (20, 20)


def test_what_is_not_played_is_named():
    odd = {"name": "Warp", "steps": [{"step": "remind", "text": "Time folds."}]}
    table = table_of(
        armed("Aria", 9, 9, 5, 3), armed("Brute", 9, 9, 5, 3, kind="monster", abilities=[odd])
    )
    assert played(table, 20).unplayed == ("Brute: Warp",)


def test_a_hero_with_no_sheet_has_a_stated_stand_in_or_none():
    foe = {"name": "Ogre", "from": "Ogre"}
    named = {"name": "Aria", "max_hp": 30, "level": 5, "character_class": "Elf wizard"}
    (note,) = set_up(table_of(named, foe)).notes
    assert note.startswith("Aria stands in as a level 5 wizard")
    with pytest.raises(Refused, match="Aria has no attacks and no level"):
        set_up(table_of({"name": "Aria", "max_hp": 30}, foe))


def test_a_rare_thing_is_never_shown_as_impossible():
    tally = Tally(fights=1000)
    assert [tally.percent(n) for n in (0, 1, 999, 1000)] == [0, 1, 99, 100]
    assert tally.margin(500) == 3


def test_suggestions_fit_the_budget_and_the_type():
    table = table_of(*PARTY)
    (found,) = deque(suggest(table, "Moderate", kind="Undead"), maxlen=1)
    assert len(found) > 2 and [each.miss for each in found] == sorted(each.miss for each in found)
    for each in found:
        assert difficulty(each.encounter.squads, [3] * 4, "2024").name == "Moderate"
        assert all("undead" in squad.creature.type for squad in each.encounter.squads)
    with pytest.raises(Refused, match="Widen the search"):
        list(suggest(table, "Low", search="tarrasque"))


def test_the_command_prints_shares(tmp_path, capsys):
    path = tmp_path / "fight.json"
    path.write_text(json.dumps({"creatures": [*PARTY, *monsters("Rat", 1)], "steps": []}))
    assert cli.main(["forecast", str(path), "--json", "--fights", "30", "--jobs", "1"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["fights"], figures["win"], figures["anyone_dies"]) == (30, 1, 0)
    assert cli.main(["forecast", str(path), "--fights", "0"]) == 2
    assert "from 1 to 1,000,000" in capsys.readouterr().err


def test_a_paladin_smites_once_in_a_turn():
    paladin = hero("Pal", "paladin", 9, 500, 30, "Longsword")
    tally = played(table_of(paladin, armed("Post", 60, 1, 0, 1, kind="monster")), 100)
    assert 0 < tally.slots <= tally.rounds


def test_nobody_counters_a_friends_spell():
    cleric = hero("Cleric", "cleric", 5, 500, 30, "Sacred Flame")
    wizard = hero("Wizard", "wizard", 5, 500, 30, "Counterspell", "Fire Bolt")
    foe = armed("Post", 60, 1, 0, 1, kind="monster", immunities=["radiant"])
    cast = {"do": "use", "actor": "Cleric", "ability": "Sacred Flame", "targets": ["Post"]}
    assert table_of(cleric, wizard, foe, steps=[cast]).offers == ()
    (offer,) = table_of(cleric | {"kind": "monster"}, wizard, foe, steps=[cast]).offers
    assert offer.ability == "Counterspell"


def uses(*creatures):
    """Each ability that is used in a few fights, with its targets."""
    found, run_on = [], Started.run_on

    def noting(started, targets):
        found.append((started.ability.name, tuple(targets)))
        run_on(started, targets)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Started, "run_on", noting)
        played(table_of(*creatures), 10)
    return found


def test_a_fighter_surges_once_in_a_fight():
    found = uses(hero("Borin", "fighter", 5, 500, 30, "Longsword"), *monsters("Ogre", 1))
    assert [name for name, _ in found].count("Action Surge") == 10


def test_a_spell_for_one_is_cast_on_one():
    bard = hero("Bard", "bard", 3, 500, 10, "Hideous Laughter", "Dagger")
    found = uses(bard, *monsters("Ogre", 4))
    assert {len(targets) for name, targets in found if name == "Hideous Laughter"} == {1}


def test_spirit_guardians_strike_in_each_round_for_one_slot():
    cleric = hero("Cael", "cleric", 5, 500, 30, "Spirit Guardians", "Sacred Flame")
    found = uses(cleric, *monsters("Ogre", 2))
    assert [name for name, _ in found].count("Spirit Guardians") > 2 * 10  # It has two slots.


def test_casters_stand_in_with_what_players_would_cast():
    casters = [
        {"name": name, "max_hp": 500, "ac": 30, "classes": {name: 9}}
        for name in ("warlock", "sorcerer", "druid")
    ]
    names = {name for name, _ in uses(*casters, *monsters("Stone Giant", 4))}
    assert "Eldritch Blast" in names
    assert names.isdisjoint(("Magic Weapon", "Banishment", "Produce Flame"))
