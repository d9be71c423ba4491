"""Looking things up, a fight's summary, and the recap of a long night."""

import os
import tracemalloc
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

from PySide6.QtWidgets import QApplication

from benchmarks.harness import Figure, median_ms, pace
from rolegend_desktop.campaign import Campaign, lookup
from rolegend_desktop.campaign.fights import fight_ending_at, fresh_ending
from rolegend_desktop.content import catalogue
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.ui.features.stage.sample import add_sample
from rolegend_desktop.ui.shell import warming
from rolegend_desktop.ui.shell.main_window import MainWindow

_QUERIES = ("grappled", "s", "fire", "bag of holdnig", "hold breath", "lich", "casting a spell")
_FIGHTS, _TURNS = 4, 75


def _play_a_night(campaign: Campaign) -> None:
    ogre = creature_from(catalogue.search("ogre")[0].block)
    for _ in range(_FIGHTS):
        campaign.perform(c.AddCreatures((ogre,) * 4))
        campaign.perform(c.StartCombat())
        for _ in range(_TURNS):
            table = campaign.table
            assert table.acting
            target = next(
                e for e in table.creatures.values() if e.in_party != table.acting.in_party
            )
            campaign.perform(c.MakeAttack(table.acting.id, target.id, -30, (Part(0),)))
            campaign.perform(c.NextTurn())
        campaign.perform(c.EndCombat(clear_foes=True))
        campaign.perform(c.ChangeLoot({"gp": 50}))


def run() -> Iterator[Figure]:
    app = QApplication([])
    home = Path(os.environ["ROLEGEND_HOME"])
    campaign = Campaign.create(home / "Night.rolegend", "Night")
    window = MainWindow(campaign)
    window.resize(1280, 720)
    window.show()
    add_sample(window.desk)
    yield pace()
    catalogue.search("")
    tracemalloc.start()
    lookup.warm_up()
    yield Figure(
        "Look up’s memory, beyond the bestiary", tracemalloc.get_traced_memory()[0] / 1e6, "MB"
    )
    tracemalloc.stop()
    warming._load_core()
    for step in warming._steps(window):
        step()
        app.processEvents()

    def painted(feature: str, text: str = "") -> None:
        window.desk.open(feature, text)
        app.processEvents()

    yield Figure(
        "The first look-up, to its paint",
        median_ms(partial(painted, "look_up", "prone"), 1),
        at_most=50,
    )
    others = cycle(_QUERIES)
    times = [median_ms(lambda: painted("look_up", next(others)), 1) for _ in _QUERIES]
    yield Figure("The slowest of seven others", max(times), at_most=50)
    with Campaign.create(home / "Long.rolegend", "Long") as night:
        night.perform(c.AddCreatures(tuple(campaign.table.party)))
        _play_a_night(night)
        summary = median_ms(lambda: fight_ending_at(night, fresh_ending(night)), 5)
        yield Figure(f"The summary of a fight of {_TURNS} turns", summary, at_most=16)
        window.desk.switch_to(night)
        app.processEvents()
        recap = median_ms(partial(painted, "recap"), 5)
        yield Figure(f"The recap of {night.position} actions, to its paint", recap, at_most=50)
        window.close()
