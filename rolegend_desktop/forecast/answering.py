"""A question becomes fights to play, and their tally becomes an answer."""

from collections.abc import Iterator

from rolegend_desktop.forecast import resting, summary
from rolegend_desktop.forecast.questions import Answer, Question
from rolegend_desktop.forecast.running import Workers
from rolegend_desktop.forecast.setting import ASSUMPTIONS, set_up


def answers(question: Question, workers: Workers) -> Iterator[Answer]:
    """Each is surer than the last."""
    table, encounter, rest, fire = question
    table = resting.rested(table, rest) if rest else table
    setting = set_up(table, encounter.squads, encounter.lair) if encounter else set_up(table)
    party = [creature for creature in setting.table.party if not creature.dead]
    heroes = [creature for creature in party if creature.kind == "character"] or party
    for tally in workers.forecast(setting.table, fire=fire):
        chances = summary.chances(tally)
        drops = ((hero.name, tally.percent(tally.drops.get(hero.id, 0))) for hero in heroes)
        yield Answer(
            tuple(chance.percent for chance in chances),
            round(tally.mean(tally.rounds)),
            tuple(sorted(drops, key=lambda each: -each[1])),
            tally.fights,
            max(chance.margin for chance in chances),
            tuple(summary.costs(tally, setting)),
            tuple(summary.caveats(tally, setting)),
            (*ASSUMPTIONS, *[resting.ASSUMED] * (rest == "short")),
        )
