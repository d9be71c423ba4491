import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.table import Table
from rolegend_desktop.ui.session.desk import Desk


@pytest.fixture
def desk(qapp):
    aria = replace(new_creature("Aria", 15), id="aria", hp=10, temp_hp=5)
    imp = replace(new_creature("Imp", 30, "monster"), id="imp", resistances=(Defence("fire"),))
    desk = Desk(Campaign.in_memory(Table(creatures={"aria": aria, "imp": imp}), RandomDice(1)))
    yield desk
    desk.close()


@pytest.fixture
def shown(qtbot):
    def show(widget):
        qtbot.addWidget(widget)
        widget.show()
        widget.activateWindow()
        qtbot.waitUntil(widget.isActiveWindow)
        return widget

    return show
