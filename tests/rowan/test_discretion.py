"""The DM reads ROWAN's line aloud, so it must not depend on a disguise or a foe's hit points."""

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.rowan import TONES, Narrator
from tests.rowan.playing import hit, monster, table_of


def read_aloud(foe, *commands):
    lines = []
    for tone in TONES:
        campaign = Campaign.in_memory(table_of(replace(foe, id="foe")))
        campaign.narrator = Narrator(tone, seed=0)
        lines += [campaign.perform(command).narration for command in commands]
    return lines


@pytest.mark.parametrize(("name", "kind"), [("Guard", "Humanoid"), ("Strahd", "Undead")])
def test_rowan_speaks_of_a_disguise_as_of_the_real_thing(name, kind):
    mimic = monster("Mimic", 58, "Monstrosity", alias=name, resistances=(Defence("acid"),))
    blows = [hit("foe", 4, "acid"), c.SetMaxHp("foe", 80), hit("foe", 1), hit("foe", 90)]
    lines = read_aloud(mimic, *blows)
    assert lines == read_aloud(monster(name, 58, kind), *blows)
    assert ("he Guard" if name == "Guard" else "Strahd") in lines[0]
    assert "he Strahd" not in " ".join(lines)


def test_rowan_does_not_say_how_near_death_a_foe_is():
    blows = hit("foe", 9), c.Heal(("foe",), 8)
    failing = replace(monster("Ogre", 400), hp=10)
    assert read_aloud(failing, *blows) == read_aloud(replace(failing, max_hp=60, hp=30), *blows)
