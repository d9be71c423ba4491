"""Triggers that feed each other stop with a message, and change nothing."""

import pytest

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import Damage
from rolegend_desktop.model.errors import Refused
from tests.keystone.playing import foe, seated

STING = d.Damage((Part(1, type="fire"),))


def spiteful(name, hp, *steps):
    rules = d.EffectRules(triggers=(d.Trigger("damaged", steps),))
    return foe(name, hp, abilities=(d.Ability("Spite", "trait", always=rules),))


@pytest.mark.parametrize("steps", [(STING,), (STING, STING), (d.On("self", (STING,)),)])
def test_they_are_refused_by_name(steps):
    with seated(spiteful("A", 10**6, *steps), spiteful("B", 10**6, *steps)) as campaign:
        before = campaign.table
        with pytest.raises(Refused, match=r"Spite .* feed each other .* nothing was changed"):
            campaign.perform(Damage(("B",), (Part(1),), attacker="A"))
        assert campaign.table is before and campaign.position == 0


def test_an_exchange_that_ends_is_played_out():
    with seated(spiteful("A", 3, STING), spiteful("B", 9, STING)) as campaign:
        campaign.perform(Damage(("B",), (Part(1),), attacker="A"))
        assert campaign.table.creatures["A"].dead
        assert campaign.table.creatures["B"].hp == 9 - 1 - 3  # A sting for each of A's wounds.
