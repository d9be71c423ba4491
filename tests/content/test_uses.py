from msgspec.structs import replace

from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.uses import uses_of
from rolegend_desktop.model.abilities import parts_text
from rolegend_desktop.model.commands import Spend
from rolegend_desktop.model.statblock import Entry, StatBlock

HIT = "Melee Attack Roll: +4, reach 5 ft. Hit: "


def uses(*entries):
    creature = replace(creature_from(StatBlock("Beast", 10, 10, entries=entries)), id="b")
    return [use for _, _, use in uses_of(creature, entries[-1])]


def test_attacks_that_differ_only_in_their_remark_stay_apart():
    one = Entry("action", "Axe (one hand)", HIT + "4 (1d8) Slashing damage.")
    two = Entry("action", "Axe (two hands)", HIT + "5 (1d10) Slashing damage.")
    assert parts_text(uses(one, two)[0].what.parts) == "1d10 slashing"
    assert parts_text(uses(two, one)[0].what.parts) == "1d8 slashing"


def test_only_the_action_itself_spends_its_use():
    text = HIT + "4 (1d8) Acid damage. It takes 3 (1d6) Acid damage at the start of each turn."
    spent = [use.spends for use in uses(Entry("action", "Spit (1/Day)", text))]
    assert spent == [(Spend("b", "Spit"),)] * 2 + [()]


def test_a_legendary_action_or_reaction_that_names_an_attack_makes_it():
    tail = Entry("action", "Tail", HIT + "4 (1d8) Bludgeoning damage.")
    [swipe] = uses(tail, Entry("legendary", "Swipe (Costs 2 Actions)", "It makes a tail attack."))
    assert (swipe.what.name, swipe.spends) == ("Tail", (Spend("b", "Legendary Actions", 2),))
    [lash] = uses(tail, Entry("reaction", "Lash", "When hit, it makes one Tail attack."))
    assert lash.spends == (Spend("b", "Reaction"),)
