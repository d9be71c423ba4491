"""What a scenario can't say about a creature in another form."""

import msgspec
import pytest
from msgspec.structs import replace

from rolegend_desktop.dice import RandomDice
from rolegend_desktop.keystone import resolve
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.definitions import Casting
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.options import PRESETS
from rolegend_desktop.model.table import Table

DARA = replace(new_creature("Dara", 30), id="d", casting=Casting(15, 7, 4, 9))
BORIN = replace(new_creature("Borin", 44, ac=18), id="b", hp=40, scores={"str": 17}, level=5)


def after(table, *commands):
    for command in commands:
        table = resolve(table, command, RandomDice(1)).table
    return table


@pytest.fixture(params=["srd-5.2.1", "srd-5.1"])
def as_a_wolf(request):
    table = Table(options=PRESETS[request.param], creatures={"d": DARA, "b": BORIN})
    return after(table, c.UseAbility(("d",), "Polymorph", ("b",), choice=("wolf",)))


def test_the_whole_sheet_comes_back_after_being_saved(as_a_wolf):
    assert as_a_wolf.creatures["b"].block.name == "Wolf"
    table = msgspec.json.decode(msgspec.json.encode(as_a_wolf), type=Table)
    assert after(table, c.Concentrate("d", None)).creatures["b"] == BORIN


def test_an_edit_that_changing_back_would_lose_is_refused(as_a_wolf):
    wolf = as_a_wolf.creatures["b"]
    with pytest.raises(Refused, match="End Polymorph first"):
        after(as_a_wolf, c.EditCreature(replace(wolf, ac=19)))
    noted = after(as_a_wolf, c.EditCreature(replace(wolf, notes="Howls")), c.Concentrate("d", None))
    assert noted.creatures["b"] == replace(BORIN, notes="Howls")


def test_a_summoned_creature_leaves_the_table_with_the_spell():
    table = after(Table(creatures={"d": DARA}), c.UseAbility(("d",), "Summon Dragon"))
    assert [each.name for each in table.party] == ["Dara", "Draconic Spirit"]
    assert list(after(table, c.Concentrate("d", None)).creatures) == ["d"]
