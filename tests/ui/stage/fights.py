"""Four level 5 heroes against a dragon and its kobolds, in the real window."""

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.model import commands as c
from tests.campaign.turns import Loaded, monster, party
from tests.ui.driving import creature

DRAGON = "Young Green Dragon"
KOBOLDS = [f"Kobold Warrior {n}" for n in range(1, 5)]


def fight(open_window, first, *d20s, foes=(DRAGON, *["Kobold Warrior"] * 4), rest=3):
    """`first` has the turn. The kobolds share an initiative, so they are one group."""
    campaign = Campaign.in_memory()
    campaign.perform(c.AddCreatures((*party(), *map(monster, foes))))
    groups = list(dict.fromkeys(each.group for each in campaign.table.creatures.values()))
    totals = {
        each.id: 30 if first in (each.name, each.group) else 19 - groups.index(each.group)
        for each in campaign.table.creatures.values()
    }
    campaign.perform(c.StartCombat(totals))
    campaign.dice = Loaded(*d20s, rest=rest)
    window = open_window(campaign)
    window.resize(1440, 880)
    window.stage.refresh()
    return window


def turn(window):
    return window.stage.state("turn:Turn")


def card(window, name):
    stage = turn(window)
    buttons = (*stage.picker.grid.buttons, *stage.cards.buttons)
    return next(b for b in buttons if b.isVisible() and b.card.name == name)


def switch(window, label):
    return next(
        b for b in turn(window).pills.buttons if b.isVisible() and b.text().startswith(label)
    )


def hp(window, *names):
    points = [creature(window, name).hp for name in names]
    return points if len(names) > 1 else points[0]


def aim(window, *names):
    window.desk.select(creature(window, name).id for name in names)
