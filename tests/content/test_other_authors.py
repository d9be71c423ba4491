"""The manners of other books, in words of our own."""

import pytest

from rolegend_desktop.content.reader.blocks import read_block
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.statblock import Entry
from tests.content.test_actions import AGAIN, COLD, FIRE, HIT, PRONE, con, lasting, read, verdicts
from tests.content.test_entries import (
    FIGHT,
    FIXED,
    action,
    edge,
    lost,
    play,
    snark,
    stabbed,
    use,
)

STUNNED = lasting("stunned", until="target_ends")
NEXT = {"do": "next_turn"}


@pytest.mark.parametrize(
    ("text", "save"),
    [
        ("Belches in a 15' cone. Each creature in area: 7 (2d6) fire (DC 13 Con half).",
         con(FIRE, half=True)),
        ("Each target: 7 (2d6) fire and is stunned until end of its next turn (DC 13 Con half "
         "damage and isn't stunned).", con(FIRE, STUNNED, half=True)),
        ("Target stunned until the end of its next turn (DC 13 Con negates).", con(STUNNED)),
        ("Each creature nearby: DC 13 Con save or be poisoned 1 min. Target can re-save at end of "
         "each of its turns success ends effect on itself.",
         con(lasting("poisoned", 10, triggers=(AGAIN,)))),
        ("The target must succeed on a DC 13 Constitution saving throw or take 7 (2d6) fire damage "
         "and fall prone; on a success, half damage and not prone.", con(FIRE, PRONE, half=True)),
        ("The target must succeed on a DC 13 Constitution saving throw or be poisoned until it "
         "finishes a long rest or the poison is cured.",
         con(lasting("poisoned", ends_on=("long_rest",)))),
        ("The target must succeed on a DC 13 Constitution saving throw or be stunned until the end "
         "of its next turn. If it fails by 5 or more, it is paralyzed for 1 minute instead.",
         con(d.If((p.FailedBy(5),), (lasting("paralyzed", 10),), (STUNNED,)))),
        ("Each creature in the cone takes 7 (2d6) fire damage and is knocked prone. A successful "
         "DC 13 Constitution saving throw halves the damage and prevents being knocked prone.",
         con(FIRE, PRONE, half=True)),
        ("The target is knocked prone if it fails a DC 13 Constitution saving throw.", con(PRONE)),
        ("Creatures in the cone must make DC 13 Constitution saving throws. Those that fail are "
         "knocked prone.", con(PRONE)),
    ],
)  # fmt: skip
def test_saves(text, save):
    assert read(text).steps == (save,)
    assert "reminder" not in verdicts(text)


@pytest.mark.parametrize(
    "text",
    [
        "Each target: 7 (2d6) fire and is stunned for 1 min (DC 13 Con half).",
        "Each target: 7 (2d6) fire (DC 13 Con).",
        "The target must succeed on a Dexterity saving throw or take 7 (2d6) fire damage.",
        "Each creature in the cone takes 7 (2d6) fire damage and is knocked prone. A successful "
        "DC 13 Constitution saving throw halves the damage.",
        "The snark picks an ally. It regains 7 (2d6) hit points.",
        "The snark shakes the creatures grappled by it.",
        "The snark touches one creature, and it regains 7 (2d6) hit points.",
        "The snark summons two jubjub birds.",
        "The snark summons two wolves. They use a wolf's statistics, except that they fly.",
    ],
)
def test_what_leaves_something_open_is_only_a_reminder(text):
    (reading,) = read_block(snark(action("Whiff", text))).entries
    assert reading.status == "reminder"
    assert all(isinstance(step, d.Remind | d.Describe) for step in reading.abilities[0].steps)


def test_a_repeat_of_another_save_is_not_taken_for_this_one():
    text = "The target must succeed on a DC 13 Wisdom saving throw or be poisoned for 1 minute. "
    again = "It can repeat the Strength saving throw at the end of each of its turns."
    assert verdicts(text + again) == ["played", "reminder"]


def test_what_may_befall_the_target_is_not_done_to_the_attacker():
    rider = "The snark pushes the target 10 feet and it is knocked prone."
    assert read(HIT + rider).steps[0].hit == (COLD, d.Remind(rider))


def test_a_monster_with_a_name_of_its_own_needs_no_article():
    rider = "The target is grappled (escape DC 12), and Snark regains 3 hit points."
    assert read(HIT + rider).steps[0].hit[-1] == d.On("self", (d.Heal("3"),))


def test_a_charge_after_a_save_belongs_to_the_hit():
    text = (
        "The target makes a DC 13 Constitution saving throw, falling prone on a failure. If the "
        "snark moves at least 10 feet straight towards the target before the attack, the attack "
        "deals an extra 7 (2d6) fire damage."
    )
    assert read(HIT + text).steps[0].hit == (COLD, con(PRONE), d.If((p.Fact("moved"),), (FIRE,)))


@pytest.mark.parametrize(
    ("text", "dealt"),
    [
        ("One Beak and two Claws.", 21),
        ("Two Claws attacks or three Beak attacks.", 20),
        ("A snark makes two Claws attacks.", 20),
    ],
)
def test_a_terse_multiattack(text, dealt):
    play([action("Multiattack", text)], use("Multiattack", lost(dealt)))


def test_the_price_of_a_wild_swing_is_the_attackers():
    text = (
        "The snark can choose to make the attack with advantage. If it does so, attacks against it "
        "have advantage until the start of its next turn."
    )
    play(
        [action("Swing", HIT + text)],
        use("Swing", edge(None)),
        stabbed(edge(None)),
        use("Swing", edge("advantage"), given=["Attacks with Advantage"]),
        use("Beak", edge(None)),
        stabbed(edge("advantage")),
    )


def test_a_splash_is_offered_for_a_second_group():
    text = "Each creature within 5 feet of the target takes 7 (2d6) fire damage."
    play([action("Lob", HIT + text)], use("Lob", lost(1)), use("Lob, second part", lost(8)))


def test_a_holder_may_make_only_the_attack_that_it_names():
    text = (
        "The target is grappled (escape DC 12). Until this grapple ends, the only attack the snark "
        "can make is a beak against the grappled target."
    )
    play(
        [action("Grab", HIT + text)],
        use("Grab", lost(1)),
        use("Claws", {"error": True}),
        use("Beak", lost(2)),
    )


def test_the_summoned_come_late_and_leave_with_their_caller():
    text = (
        "The snark calls two wolves. The wolves arrive in 1 round, acting as allies of the snark. "
        "The wolves remain for 1 hour or until the snark dies."
    )
    slain = {"do": "damage", "targets": ["Snark"], "parts": [{"amount": 50}]}
    play(
        [action("Howl", text)],
        FIGHT,
        NEXT,
        use("Howl", {"order": ["Ann", "Snark"]}),
        NEXT,
        NEXT | {"fixed": {"check": 1}, "expect": {"order": ["Ann", "Snark", "Wolf 1", "Wolf 2"]}},
        slain | {"expect": {"order": ["Ann", "Snark"]}},
    )


def test_a_spell_printed_as_an_action_needs_its_concentration():
    text = "The target must succeed on a DC 13 Wisdom saving throw or be stunned for 1 minute."
    slain = {"do": "damage", "targets": ["Snark"], "parts": [{"amount": 50}]}
    play(
        [action("Daze (2nd-Level; V, Concentration)", text)],
        use("Daze", {"Ann": {"conditions": ["stunned"]}}),
        slain | {"expect": {"Ann": {"conditions": []}}},
    )


def test_slowed_is_level_ups_unless_the_text_explains_it():
    text = "The target must succeed on a DC 13 Wisdom saving throw or be slowed for 1 minute."
    play([action("Drag", text)], use("Drag", {}), use("Beak", {"rolls": [{"against": 8}]}))
    own = action("Drag", f"{text} While slowed, the target's speed is halved.")
    play([own], use("Drag", {}), use("Beak", {"rolls": [{"against": 10}]}))


def test_a_rage_that_a_die_brings_on_ends_with_healing():
    text = (
        "Whenever the snark starts its turn Bloodied, roll 1d4. On a 4, the snark goes berserk. "
        "While berserk, it has Advantage on attack rolls. Once the snark goes berserk, it remains "
        "so until it is destroyed or it is no longer Bloodied."
    )
    play(
        [Entry("trait", "Fury", text)],
        FIGHT,
        {"do": "damage", "targets": ["Snark"], "parts": [{"amount": 25}]},
        NEXT,
        {"do": "settle", "fixed": FIXED | {"other": "max"}},
        use("Beak", edge("advantage")),
        {"do": "heal", "targets": ["Snark"], "amount": 1},
        use("Beak", edge(None)),
    )


def test_a_spells_length_can_be_changed():
    text = "The snark casts Charm Person (spell save DC 13). The spell’s duration is 24 hours."
    play(
        [action("Woo", text)],
        use("Woo", {"Ann": {"conditions": ["charmed"]}}),
        {"do": "pass_time", "minutes": 1439, "expect": {"Ann": {"conditions": ["charmed"]}}},
        {"do": "pass_time", "minutes": 1, "expect": {"Ann": {"conditions": []}}},
    )


def test_a_critical_hit_can_roll_its_dice_three_times():
    text = (
        "Melee Weapon Attack: +5 to hit, one target. Hit: 8 (2d6 + 1) cold damage. If the snark "
        "scores a critical hit, it rolls damage dice three times, instead of twice."
    )
    highest = {"attack": 20, "other": "max"}
    play([action("Maul", text)], use("Maul", lost(37), fixed=highest))
