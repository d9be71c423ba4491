import pytest

from rolegend_desktop.content.catalogue import search
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.model.commands import AddCreatures


@pytest.fixture
def summon(window):
    """Adds an SRD monster to the sample party's table, and gives its id."""

    def add(name, edition="2024"):
        window.desk.perform(AddCreatures((creature_from(search(name, edition)[0].block),)))
        return list(window.desk.table.creatures)[-1]

    return add
