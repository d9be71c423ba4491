import pytest

from rolegend_desktop.model.commands import AddCreatures, StartCombat
from tests.keystone.playing import foe


@pytest.fixture
def fight(window):
    """In this order: Aria, an Ogre, Borin, three kobolds of 7 hit points, Cael and Dara."""
    kobolds = (foe(f"Kobold Warrior {n}", 7) for n in (1, 2, 3))
    window.desk.perform(AddCreatures((foe("Ogre", 68), *kobolds)))
    totals = {"Aria": 20, "Ogre": 15, "Borin": 12, "Cael": 5, "Dara": 2}
    creatures = window.desk.table.creatures.values()
    window.desk.perform(StartCombat({c.id: totals.get(c.name, 9) for c in creatures}))
    return window
