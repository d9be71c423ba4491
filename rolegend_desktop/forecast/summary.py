"""A tally in words, for the window and the command line alike."""

from typing import NamedTuple

from rolegend_desktop.forecast.setting import Setting
from rolegend_desktop.forecast.tactics import MOST_ROUNDS
from rolegend_desktop.forecast.tally import Tally
from rolegend_desktop.wording.phrases import count


class Chance(NamedTuple):
    label: str
    percent: int
    margin: int


def chances(tally: Tally) -> list[Chance]:
    counts = {
        "The party wins": tally.wins,
        "Someone drops": tally.anyone_drops,
        "Someone dies": tally.anyone_dies,
    }
    return [Chance(label, tally.percent(n), tally.margin(n)) for label, n in counts.items()]


def costs(tally: Tally, setting: Setting) -> list[str]:
    lost, slots = round(tally.mean(tally.hit_points)), round(tally.mean(tally.slots))
    spent = count(lost, "hit point") + (f" and {count(slots, 'slot')}" if slots else "")
    lines = [f"About {count(round(tally.mean(tally.rounds)), 'round')}, and {spent}."]
    if who := tally.most_at_risk:
        name, share = setting.table.creatures[who].name, tally.percent(tally.drops[who])
        lines.append(f"{name} is most at risk, and drops in {share}% of fights.")
    if tally.unfinished:
        share = tally.percent(tally.unfinished)
        lines.append(f"{share}% of fights were stopped, unfinished, after {MOST_ROUNDS} rounds.")
    return lines


def caveats(tally: Tally, setting: Setting) -> list[str]:
    unplayed = [f"Not played, in whole or in part: {'; '.join(tally.unplayed)}."]
    return [*setting.notes, *(unplayed if tally.unplayed else ())]
