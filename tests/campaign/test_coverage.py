import json
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from rolegend_desktop import cli, scenario
from rolegend_desktop.campaign.coverage import DIFFERENCES, registry
from rolegend_desktop.cli import coverage
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.options import PRESETS, Options
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.scenario.examples import citations
from rolegend_desktop.wording.working import rules_of

ENFORCED = [entry.id for entry in registry().values() if entry.status == "enforced"]


def test_every_rule_that_keystone_names_is_published_and_no_other_is_called_enforced():
    assert set(ENFORCED) <= set(Rule) <= registry().keys()
    assert citations().keys() <= registry().keys()


@pytest.mark.parametrize("rule", ENFORCED)
def test_an_enforced_rule_has_a_scenario_that_passes(rule):
    assert rule in citations(), f"Add a scenario with {rule} in its source to tests/scenarios/."
    steps = list(scenario.play(citations()[rule][0], RandomDice(1)))
    assert any(played.step.expect for played in steps)
    assert not any(played.mismatches for played in steps)


def test_a_scenario_that_cites_a_rule_really_sets_it_off():
    # These show in no event: they are about what does not happen, or about order.
    silent = {"damage.no-stacking", "temp-hp.still-damage", "turn.ties", "undo.step", "undo.redo"}

    def fired(story):
        steps = list(scenario.play(story, RandomDice(1)))
        events = (event for played in steps for event in played.events)
        return {*(p.refused_by for p in steps), *(r for e in events for r in rules_of(e))}

    idle = {rule for rule in ENFORCED if not any(rule in fired(s) for s in citations()[rule])}
    assert idle <= silent


def test_the_page_is_not_stale():
    page = Path(__file__).parents[2] / coverage.PAGE
    fresh = page.read_text(encoding="utf-8") == coverage.page()
    assert fresh, f"Run `{coverage.REGENERATE}`."


def test_the_differences_are_all_that_sets_the_two_presets_apart():
    ours, theirs = PRESETS["rolegend"], PRESETS["srd-5.2.1"]
    differing = {f for f in Options.__struct_fields__ if getattr(ours, f) != getattr(theirs, f)}
    assert {registry()[rule].option for rule in DIFFERENCES} == differing - {"preset"}


def test_every_value_of_an_option_is_explained():
    for entry in registry().values():
        if entry.option:
            values = get_args(get_type_hints(Options)[entry.option]) or ("true", "false")
            assert entry.says.keys() == set(values), entry.id


def test_searching_forgives_spelling_and_order():
    assert registry()["stable.kit"].matches("KIT stabilize healer's")
    assert not registry()["stable.kit"].matches("kit fireball")


def test_the_command_lists_every_rule(capsys):
    cli.main(["coverage", "--json"])
    listed = {entry["id"]: entry for entry in json.loads(capsys.readouterr().out)}
    assert listed["zero.massive"]["status"] == "enforced"
    assert listed["left.movement"]["status"] == "narrated"
    assert all(entry["summary"] for entry in listed.values())
    cli.main(["coverage"])
    assert "Massive damage" in capsys.readouterr().out
