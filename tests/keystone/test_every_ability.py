"""Every ability is played with random dice, and all that it leaves pending is answered."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.content import catalogue, spellbook
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.keystone import maximum
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.definitions import Casting
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.options import PRESETS
from rolegend_desktop.model.predicates import FACTS
from rolegend_desktop.model.table import Table
from rolegend_desktop.rowan import Narrator
from rolegend_desktop.wording import working

RULES = {"2024": PRESETS["srd-5.2.1"], "2014": PRESETS["srd-5.1"]}
SHARES = 6  # So that the work is spread over the test run's processes.


def table_of(actor, edition):
    others = new_creature("Aria", 90, ac=12), replace(new_creature("Borin", 14), size="small")
    creatures = {str(n): replace(each, id=str(n)) for n, each in enumerate((actor, *others))}
    return Table(options=RULES[edition], creatures=creatures)


def answer_all(campaign, random):
    for offer in campaign.table.offers:
        if offer in campaign.table.offers:
            with suppress(Refused):
                campaign.perform(c.AnswerOffer(offer, decline=random.random() < 0.3))
    if any(creature.due for creature in campaign.table.creatures.values()):
        campaign.perform(c.Settle())
    assert not any(creature.due for creature in campaign.table.creatures.values())


def play_out(table, names, seed):
    """Gives how many of the abilities were played."""
    random, played = Random(seed), 0
    with Campaign.in_memory(table, RandomDice(random.randrange(10**6))) as campaign:
        campaign.narrator = Narrator()
        tables = {0: table}
        campaign.subscribe(lambda change: tables.update({campaign.position: change.after}))
        campaign.perform(c.StartCombat())
        for name in names:
            given = tuple(fact for fact in FACTS if random.random() < 0.5)
            targets = random.choice((("1",), ("2",), ("1", "2")))
            use = c.UseAbility(("0",), name, targets, given=given, overrule=random.random() < 0.7)
            with suppress(Refused):
                campaign.perform(use)
                played += 1
            answer_all(campaign, random)
            with suppress(Refused):
                campaign.perform(c.NextTurn())
            answer_all(campaign, random)
        campaign.perform(c.EndCombat())
        answer_all(campaign, random)
        campaign.perform(c.PassTime(1))
        assert campaign.table.offers == () and campaign.table.replay is None
        for creature in campaign.table.creatures.values():
            assert 0 <= creature.hp <= maximum(creature, table.options)
        while campaign.undo_label:
            expected = tables[campaign.position - 1]
            action = campaign.undo()
            assert all(working.lines(action.events, action.cast))
            assert campaign.table == expected
    return played


@pytest.mark.parametrize("share", range(SHARES))
@pytest.mark.parametrize("edition", RULES)
def test_every_ability_of_every_monster(edition, share):
    played = offered = 0
    for listing in catalogue.listings(edition)[share::SHARES]:
        monster = creature_from(listing.block)
        names = [ability.name for ability in monster.abilities if ability.steps]
        played += play_out(table_of(monster, edition), names, listing.name)
        offered += len(names)
    assert played > offered / 2


@pytest.mark.parametrize("share", range(SHARES))
@pytest.mark.parametrize("edition", RULES)
def test_every_spell(edition, share):
    caster = replace(new_creature("Dara", 60), casting=Casting(15, 7, 4, 11))
    names = spellbook.spell_names(edition)[share::SHARES]
    played = sum(play_out(table_of(caster, edition), [name], name) for name in names)
    assert played > len(names) * 0.8
