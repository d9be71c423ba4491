import json

import pytest

from rolegend_desktop import scenario
from rolegend_desktop.model.events import DamageTaken
from rolegend_desktop.model.rules import Rule

ZOE = {"name": "Zoë", "max_hp": 15}
HIT = {"do": "damage", "targets": ["Zoë"], "parts": [{"amount": 4}]}
NEXT = {"do": "next_turn"}


def text(*steps, creatures=(ZOE,), **rest):
    return json.dumps({"creatures": creatures, "steps": steps, **rest}, ensure_ascii=False)


def played(content):
    content = content.encode() if isinstance(content, str) else content
    return [step for each in scenario.decode(content) for step in scenario.play(each)]


def last(content):
    return played(content)[-1].figures


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_however_notepad_saved_it(encoding):
    content = text(HIT).replace(", ", ",\r\n").encode(encoding)
    assert last(content)["creatures"]["Zoë"]["hp"] == 11


def test_a_whole_number_may_have_a_point():
    assert last(text(HIT | {"parts": [{"amount": 4.0}]}))["creatures"]["Zoë"]["hp"] == 11


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "isn't JSON"),
        ('{"steps": [],\n}', "line 2, column 1"),
        ("[]", "no scenario"),
        ("7", "object"),
        ("{}", 'Missing key "steps"'),
        ("[" * 100_000, "too deep"),
        ('{"steps": [], "steps": []}', '"steps" is given twice'),
        ('{"steps": [], "name": "\\ud83d"}', "UTF-8"),
        (text(HIT).encode("cp1252"), "UTF-8"),
        (text(notes=1), 'Unknown key "notes"'),
        (text(rules={"preset": "srd-6"}), "rules: preset: Unknown word 'srd-6'"),
        (text(rules={"knockout": "stable"}), 'key "knockout". Did you mean "knock_out"'),
        (text(creatures=[ZOE | {"maxhp": 3}]), 'creature 1: Unknown key "maxhp"'),
        (text(creatures=[ZOE | {"status": "dead"}]), 'Unknown key "status"'),
        (text(creatures=[ZOE | {"hp": 0}]), "Reach 0 by a step"),
        (text(creatures=[ZOE | {"hp": 16}]), "from 1 to max_hp"),
        (text(creatures=[ZOE | {"hp": 2.5}]), "hp: Expected"),
        (text(creatures=[ZOE | {"hp": True}]), "hp: Expected"),
        (text(creatures=[ZOE | {"resistances": ["fyre"]}]), "fyre"),
        (text(creatures=[ZOE | {"saves": {"luck": 1}}]), "luck"),
        (text(creatures=[ZOE, ZOE]), 'creature 2: There is already a creature named "Zoë"'),
        (text({"do": "damge"}), 'step 1: Unknown step "damge". Did you mean "damage"'),
        (text({"targets": []}), 'Missing key "do"'),
        (text(HIT, HIT | {"crit": True}), 'step 2: Unknown key "crit"'),
        (text(HIT | {"parts": [{"amount": 1, "kind": "fire"}]}), r'parts\[0\]: Unknown key "kind"'),
        (text(HIT | {"dice": "6"}), "dice: Expected"),
        (text({"do": "undo", "times": 2}), 'Unknown key "times"'),
        (text(HIT | {"targets": ["Zoe"]}), 'Unknown creature "Zoe". Did you mean "Zoë"'),
        (text(HIT | {"save": {}, "saved": ["Bob"]}), 'creature "Bob"'),
        (text({"do": "start_combat", "initiative": {"Bob": 3}}), 'creature "Bob"'),
        (text({"do": "condition", "until": {"creature": "Bob", "turn": "end"}}), 'creature "Bob"'),
        (f"[{text(HIT)}, {text({'do': 'x'})}]", "scenario 2: step 1: Unknown step"),
    ],
    ids=lambda value: repr(value[-30:]),
)
def test_a_fault_is_named(content, words):
    with pytest.raises(scenario.ScenarioError, match=words):
        played(content)


def test_a_refusal_changes_nothing_and_play_goes_on():
    steps = played(text(NEXT, HIT | {"dice": [3]}, HIT, {"do": "undo", "dice": [1]}))
    assert [bool(step.figures["error"]) for step in steps] == [True, True, False, True]
    assert [step.table.creatures["Zoë"].hp for step in steps] == [15, 15, 11, 11]
    assert steps[0].refused_by is Rule.NEXT_TURN
    assert [event.taken for event in steps[2].events if isinstance(event, DamageTaken)] == [4]


def test_an_option_overrides_its_preset_alone():
    rules = {"preset": "srd-5.1", "death_save_modifiers": False, "secret_death_saves": True}
    options = played(text(HIT, rules=rules))[0].table.options
    assert (options.edition, options.death_save_modifiers) == ("2014", False)
    assert options.secret_death_saves


def test_newcomers_and_copies_are_known_by_name():
    rat = {"name": "Rat", "max_hp": 9, "kind": "monster", "resistances": ["all"]}
    batch = [{"do": "add", "creatures": [rat]}, HIT | {"targets": ["Rat"]}]
    figures = last(
        text(
            {"do": "batch", "label": "Ambush", "commands": batch},
            {"do": "duplicate", "targets": ["Zoë"]},
            {"do": "edit", "creature": {"name": "Zoë 2", "max_hp": 15, "ac": 17}},
            HIT | {"targets": ["Zoë 2"]},
            {"do": "remove", "targets": ["Zoë"]},
            HIT,
        )
    )
    assert "not at the table" in figures["error"]
    found = {name: (c["hp"], c["ac"]) for name, c in figures["creatures"].items()}
    assert found == {"Rat": (7, 10), "Zoë 2": (11, 17)}


def test_counters_effects_and_every_kind_of_due_are_printed():
    troll = {
        "name": "Troll",
        "max_hp": 80,
        "hp": 40,
        "regeneration": {"amount": 10},
        "counters": [{"name": "Breath", "refill": "recharge"}],
    }
    burning = {"ongoing": [{"amount": 2}], "ac_bonus": -1, "resistances": ["cold"]}
    effect = {"do": "condition", "targets": ["Troll"], "add": "Burning", "traits": burning}
    figures = last(
        text(
            {"do": "start_combat", "initiative": {"Zoë": 20, "Troll": 5}},
            effect | {"save_ends": {"ability": "dex", "dc": 10}},
            {"do": "spend", "target": "Troll", "counter": "Breath"},
            NEXT,
            NEXT,
            creatures=[troll, ZOE],
        )
    )
    assert (figures["order"], figures["round"], figures["clock"]) == (["Zoë", "Troll"], 2, 6)
    troll = figures["creatures"]["Troll"]
    assert (troll["effects"], troll["ac"], troll["initiative"]) == (["Burning"], 9, 5)
    assert troll["counters"] == {"Reaction": 1, "Breath": 0}
    kinds = {"regeneration:10", "ongoing:Burning", "recharge:Breath", "save_ends:Burning"}
    assert set(troll["due"]) == kinds


def test_a_wrong_expectation_is_noticed():
    expect = {"error": True, "round": 1, "Zoë": {"hp": 11, "bloodied": 0}, "Bob": {"hp": None}}
    wrong, unforeseen = played(text(HIT | {"expect": expect}, NEXT))
    keys = [line.partition(":")[0] for line in wrong.mismatches]
    assert keys == ["error (None)", "round", "Zoë.bloodied", "Bob.hp"]
    assert not unforeseen.as_expected
