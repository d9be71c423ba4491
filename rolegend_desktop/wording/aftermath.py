"""How a fight went, and how the party stands, in a few words."""

from typing import NamedTuple

from rolegend_desktop.content.advancement import xp_for
from rolegend_desktop.keystone import maximum
from rolegend_desktop.keystone.noticing import passive_score
from rolegend_desktop.keystone.questions import View
from rolegend_desktop.keystone.rewards import experience
from rolegend_desktop.model.creature import Creature, split_number
from rolegend_desktop.model.hero import MAX_LEVEL
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.treasure import coins_text
from rolegend_desktop.wording.phrases import count, listed
from rolegend_desktop.wording.rows import plural
from rolegend_desktop.wording.summaries import Fight, Tally

# A monster's name that ends so is known by that word alone.
_KINDS = ("Dragon", "Wyrmling", "Giant", "Golem", "Elemental", "Devil", "Hag", "Sphinx", "Naga")
_CLOSE = 0.5  # Of its hit points.


def title(fight: Fight) -> str:
    party, foes = fight.side(True), fight.side(False)
    if party and all(each.fate != "Up" for each in party):
        return "The party has fallen"
    chief = max(foes, key=lambda foe: (foe.max_hp, foe.fate == "Dead"), default=None)
    if chief is None or chief.fate != "Dead":
        return "The fight is over"
    group = split_number(chief.name)[0]
    kin = [foe for foe in foes if split_number(foe.name)[0] == group]
    kind = last if (last := group.rpartition(" ")[2]) in _KINDS and chief.common else group
    if not kin[1:]:
        return f"The {kind.lower()} is dead" if chief.common else f"{chief.name} is dead"
    if any(foe.fate != "Dead" for foe in kin):
        return "The fight is over"
    if len(kin) * 2 < len(foes) and all(foe.fate == "Dead" for foe in foes):
        return "Every foe is dead"
    return f"The {plural(kind).lower()} are dead"


def figures(fight: Fight) -> str:
    dealt, taken = (sum(each.taken for each in fight.side(party)) for party in (False, True))
    best = max(fight.side(True), key=lambda each: each.dealt, default=Tally())
    most = f" ({best.name} {best.dealt:,})" * bool(best.dealt)
    parts = count(fight.rounds, "round"), f"{dealt:,} dealt{most}", f"{taken:,} taken"
    return " · ".join(filter(None, (*parts, closest_call(fight))))


def closest_call(fight: Fight) -> str:
    party = fight.side(True)
    if dead := [
        each.name for each in party if each.fate == "Dead" and (each.taken or each.failures)
    ]:
        return f"{listed(dead)} died"
    hurt = [each for each in party if each.max_hp]
    worst = max(party, key=lambda each: (each.failures, each.falls), default=Tally())
    if worst.failures > 2:
        return f"{worst.name} died, and was brought back"
    if worst.failures:
        margin = "one failed save" if worst.failures == 2 else "two failed saves"
        return f"{worst.name} came within {margin}"
    if worst.falls:
        return f"{worst.name} went down" + f" {worst.falls} times" * (worst.falls > 1)
    lowest = min(hurt, key=lambda each: each.lowest / each.max_hp, default=None)
    if lowest and lowest.lowest <= lowest.max_hp * _CLOSE:
        return f"{lowest.name} was down to {count(lowest.lowest, 'hit point')}"
    return ""


def how_they_are(table: Table) -> str:
    party = [each for each in table.party if not each.dead]
    hurt = [each for each in party if each.hp < maximum(each, table.options)]
    if not hurt:
        return "Nobody is hurt" if party else "Nobody is in the party yet"
    dice = sum(pool.left for each in hurt for pool in each.counters if pool.hit_die)
    who = f"{listed([each.name for each in hurt])} {'are' if hurt[1:] else 'is'} hurt"
    return who + f" · {count(dice, 'Hit Die', 'Hit Dice')} to spend in a short rest" * bool(dice)


class Progress(NamedTuple):
    text: str
    gained: int = 0  # Since this level began.
    needed: int = 0


def progress(hero: Creature, table: Table) -> Progress:
    if table.options.milestones:
        return Progress(f"Level {hero.level}" * bool(hero.level))
    xp = experience(hero)
    if not 0 < hero.level < MAX_LEVEL:
        return Progress(f"{xp:,} XP")
    start, goal = xp_for(hero.level), xp_for(hero.level + 1)
    return Progress(f"{xp:,} / {goal:,} XP", xp - start, goal - start)


def wealth(table: Table) -> str:
    things = (name + f" × {n:,}" * (n > 1) for name, n in table.loot.items())
    return " · ".join((coins_text(table.purse) or "No coins", *things))


def sharpest(table: Table) -> str:
    view = View(table.options)
    view.creatures = table.creatures
    awake = (c for c in table.party if not c.dead and "unconscious" not in c.conditions)
    scores = {creature.name: passive_score(view, creature) for creature in awake}
    if not scores:
        return ""
    best = [name for name, score in scores.items() if score == max(scores.values())]
    who = listed(best) if len(best) < 3 else f"{len(best)} heroes"
    return f"Best passive Perception: {max(scores.values())} ({who})"
