"""Ten times the creatures, each with an aura, a trigger and an effect: the rules and the write."""

import itertools
from collections.abc import Iterator

from benchmarks.harness import Figure, median_ms
from rolegend_desktop.campaign import Campaign
from rolegend_desktop.content.catalogue import search
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.heroes.sheet import worked_out
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part, Save
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.store.paths import data_folder

_LINEAR = 12  # Ten, and some noise.


def _times(size: int) -> dict[str, float]:
    paladin = Creature("Paladin", 9999, 9999, classes={"paladin": 10}, scores={"cha": 18})
    kinds = [creature_from(search(name)[0].block) for name in ("ghast", "troll", "archmage")]
    sheets = itertools.cycle([*kinds, worked_out(paladin, "2024")])
    with Campaign.create(data_folder() / f"{size}.rolegend", "Bench") as campaign:
        campaign.perform(c.AddCreatures(tuple(itertools.islice(sheets, size))))
        everyone = tuple(campaign.table.creatures)
        campaign.perform(c.SetCondition(everyone, "Bless", rounds=99))
        campaign.perform(c.StartCombat())
        commands = {
            "Next turn": c.NextTurn(),
            "A Multiattack": c.UseAbility(everyone[1:2], "Multiattack", everyone[3:4]),
            "A save against damage, for everyone": c.Damage(
                everyone, (Part(2, type="cold"),), save=Save("dex", 15)
            ),
        }
        times = {}
        for name, command in commands.items():
            campaign.perform(command)
            times[name] = median_ms(lambda it=command: campaign.perform(it), 5, campaign.undo)
        return times


def run() -> Iterator[Figure]:
    few, many = _times(100), _times(1000)
    for name, taken in many.items():
        yield Figure(f"{name}, 1,000 creatures", taken)
        yield Figure("… over 100", taken / few[name], "times", _LINEAR)
