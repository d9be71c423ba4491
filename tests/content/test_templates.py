import tomllib

import pytest

from rolegend_desktop.content import templates
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Part


def steps(text, **figures):
    return templates.build(d.Ability, tomllib.loads(text) | {"name": "Test"}, figures).steps


def test_short_forms_become_whole_records():
    text = 'steps = { save = "dex", fail = [{ damage = "2d6 fire + 3 cold" }, "end"] }'
    damage = d.Damage((Part(roll="2d6", type="fire"), Part(amount=3, type="cold")))
    assert steps(text, dc=13) == (d.Save(("dex",), 13, fail=(damage, d.End())),)


def test_an_effects_rules_stand_beside_its_name():
    text = 'steps = { apply = "Ward", modifiers = { add = "ac", amount = 2, when = "dropped" } }'
    rules = d.EffectRules(modifiers=(m.Add(("ac",), "2", when=(p.Dropped(),)),))
    assert steps(text) == (d.Apply("Ward", rules),)


@pytest.mark.parametrize(
    ("level", "modifier", "amount"), [(2, 3, "1d8+3"), (3, 0, "1d8"), (6, -1, "3d8-1")]
)
def test_dice_grow_by_level_and_take_a_signed_modifier(level, modifier, amount):
    text = """
        figures.dice = { 2 = "1d8", plus = "1d8", every = 2 }
        steps = { heal = "$dice+$modifier" }"""
    assert steps(text, level=level, modifier=modifier) == (d.Heal(amount),)


@pytest.mark.parametrize(("rank", "rounds"), [(1, None), (4, 10), (5, 100), (9, None)])
def test_a_row_that_is_false_or_not_reached_leaves_its_key_out(rank, rounds):
    text = """
        figures.lasts = { by = "rank", 3 = 10, 5 = 100, 9 = false }
        steps = { apply = "Ward", rounds = "$lasts" }"""
    assert steps(text, rank=rank) == (d.Apply("Ward", rounds=rounds),)


def test_a_choice_is_spread_over_a_list_and_a_figure_takes_arguments():
    text = """
        figures.cure = [{ end = "$what" }, { heal = 1 }]
        steps = { choose = ["blinded", "prone"], steps = [{ like = "cure", what = "$choice" }] }"""
    options = tuple((name, (d.End((name,)), d.Heal("1"))) for name in ("blinded", "prone"))
    assert steps(text) == (d.Choose(options),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('steps = { heal = "$dice" }', "no figure called dice"),
        ('steps = { heel = "1" }', "heel is not one of"),
        ('steps = { heal = "1", twice = true }', "Heal has no twice"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(templates.TemplateError, match=message):
        steps(text)
