import csv
import io
from pathlib import Path

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.campaign.importing import apply_import
from rolegend_desktop.content.heroes.sheet import worked_out
from rolegend_desktop.importers.exporters import export_json, party_csv
from rolegend_desktop.importers.plan import Choice, plan_for, steps_for
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import AddCreatures, Damage, SetCondition, Spend
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.vocabulary import MAX_CREATURES, Status
from tests.importers import samples
from tests.importers.samples import BLOCK_2014, beyond, beyond_class, read


class Game:
    def __init__(self, campaign, library):
        self.campaign, self.library = campaign, library

    def take(self, content, update=True, join=False):
        table, homebrew = self.campaign.table, self.library.monsters
        steps = steps_for((Choice(f, update=update) for f in read(content).found), table, homebrew)
        apply_import(plan_for(steps, table, homebrew, join), self.campaign, lambda: self.library)

    def __getitem__(self, name):
        return next(c for c in self.campaign.table.creatures.values() if c.name == name)

    def hurt(self, name, amount, *kind):
        self.campaign.perform(Damage((self[name].id,), (Part(amount, None, *kind),)))


@pytest.fixture
def game():
    with Campaign.in_memory() as campaign, Library.in_memory() as library:
        yield Game(campaign, library)


@pytest.fixture
def other():
    with Campaign.in_memory() as campaign, Library.in_memory() as library:
        yield Game(campaign, library)


LEVELLED = beyond(baseHitPoints=34, classes=[beyond_class("Fighter", 5, 10)])


def test_a_level_up_keeps_wounds_conditions_and_spent_hit_dice(game):
    game.take(beyond())
    game.hurt("Hale", 20)
    game.campaign.perform(SetCondition((game["Hale"].id,), "poisoned"))
    game.campaign.perform(Spend(game["Hale"].id, "Hit Dice (d10)", 3))
    game.take(LEVELLED)
    hale = game["Hale"]
    assert (hale.level, hale.hp, hale.max_hp, hale.conditions) == (5, 24, 44, {"poisoned"})
    assert hale.counter("Hit Dice (d10)").left == 2
    assert len(game.campaign.table.creatures) == 1


def test_a_level_up_does_not_wake_the_dying(game):
    game.take(beyond())
    game.hurt("Hale", 36)
    game.take(LEVELLED)
    assert (game["Hale"].hp, game["Hale"].status) == (0, Status.DYING)


def test_a_sheet_updates_only_what_it_has_columns_for(game):
    game.take(beyond())
    before = game["Hale"]
    game.take("Name,AC\nHALE,19")
    assert game["Hale"] == replace(before, ac=19)


def test_keeping_both_numbers_the_newcomers(game):
    for _ in range(2):
        game.take(samples.initiative_export(), update=False)
    assert [c.name for c in game.campaign.table.party] == ["Pell", "Pell 2"]
    assert list(game.library.monsters) == ["Cellar Rat", "Cellar Rat (2)"]
    assert [e.name for e in game.campaign.table.encounters] == ["The cellar", "The cellar (2)"]


def test_two_of_one_name_in_a_file_both_arrive(game):
    game.take(BLOCK_2014 + BLOCK_2014.replace("68", "70"))
    assert [block.max_hp for block in game.library.monsters.values()] == [68, 70]


def test_resistance_to_nonmagical_slashing_works_at_the_table(game):
    game.take(BLOCK_2014, join=True)
    game.hurt("Bog Warden", 9, "slashing")
    assert game["Bog Warden"].hp == 68 - 4
    game.hurt("Bog Warden", 9, "slashing", ("magical",))
    assert game["Bog Warden"].hp == 68 - 4 - 9


def test_what_the_campaign_refuses_does_not_reach_the_library(game):
    game.campaign.perform(AddCreatures((new_creature("Rat", 1),) * MAX_CREATURES))
    with pytest.raises(Refused, match="at most"):
        game.take(BLOCK_2014, join=True)
    assert game.library.monsters == {}


def test_json_imports_back_whole(game, other):
    for content in (samples.initiative_export(), beyond(), samples.PARTY, samples.FIVETOOLS):
        game.take(content)
    game.hurt("Hale", 36)
    game.campaign.perform(SetCondition((game["Pell"].id,), "prone"))
    other.take(export_json(game.campaign.table, game.library.monsters.values()))
    assert other.library.monsters == game.library.monsters
    assert other.campaign.table.encounters == game.campaign.table.encounters
    assert other.campaign.table.party == [replace(c, falls=0) for c in game.campaign.table.party]


@pytest.mark.parametrize("name", ["=1+1", "+Pell", "-Pell", "@Pell", "'=x", 'Zoë, "Red"', "Total"])
def test_csv_keeps_text_from_running_as_a_formula_and_imports_back(game, name):
    game.take(beyond(removedHitPoints=5))
    hale = replace(game["Hale"], name=name, notes="=A1\nowes 5 gp", initiative_bonus=-1, id="")
    data = party_csv([hale])
    cells = list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))[1]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == ["-1", "-1"]
    back = worked_out(samples.only(data).item, "2024")
    assert replace(back, counters=set(back.counters)) == replace(hale, counters=set(hale.counters))


def test_the_manuals_example_of_json_imports(game):
    manual = Path(__file__).parents[2] / "docs" / "import-export.md"
    game.take(manual.read_text(encoding="utf-8").split("```json")[1].split("```")[0])
    assert (game["Aria"].hp, game.campaign.table.encounters[0].squads[0].count) == (9, 4)
    assert samples.attacks(game.library.monsters["Bog Rat"]) == {"Bite": (3, "1d4+1 piercing")}
