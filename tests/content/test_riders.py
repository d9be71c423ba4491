"""Riders, their ends and Multiattack's choices, as other books word them. The words are ours."""

import pytest

from rolegend_desktop.content.reader.blocks import read_block
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from tests.content.test_actions import AGAIN, COLD, FIRE, HIT, PRONE, con, lasting, read, verdicts
from tests.content.test_entries import FIGHT, WEAPONS, action, edge, lost, play, snark, stabbed, use

SAVE = "The target must succeed on a DC 13 Constitution saving throw or "
NEXT = {"do": "next_turn"}
SETTLE = {"do": "settle", "fixed": {"save": 2, "other": "average"}}


def ann(*conditions):
    return {"Ann": {"conditions": list(conditions)}}


def hurt_ann(amount, kind, expect):
    parts = [{"amount": amount, "type": kind}]
    return {"do": "damage", "targets": ["Ann"], "parts": parts, "expect": expect}


@pytest.mark.parametrize(
    ("text", "choice", "dealt"),
    [
        ("three Beak attacks. It can replace one attack with a Claws attack.", "Claws", 12),
        ("three Beak attacks. It can replace two attacks with a Claws attack.", "Claws", 11),
        ("three Beak attacks. It can replace any attack with a Claws attack.", "Claws", 30),
        ("three Beak attacks. Alternatively, it makes two Claws attacks.", "Claws", 20),
        ("two Beak attacks. Alternatively, it can throw two quills.", "Barbed Quill", 200),
        ("a Beak attack and a Claws attack. It can substitute a quill for one attack.",
         "Barbed Quill", 101),
        ("one Beak attack then makes one Claws attack.", None, 11),
        ("two melee attacks, but can use its beak only once.", None, 20),
    ],
)  # fmt: skip
def test_what_is_chosen_in_a_multiattack_takes_only_its_own_place(text, choice, dealt):
    entry = action("Multiattack", f"The snark makes {text}")
    assert read_block(snark(entry, *WEAPONS)).entries[0].status == "played"
    play([entry], use("Multiattack", lost(dealt), **({"choice": choice} if choice else {})))


def test_a_rider_for_two_hits_is_for_that_weapon_alone():
    text = (
        "The snark makes two Claws or Beak attacks. If both claws hit the same creature, the "
        "target is knocked prone."
    )
    play([action("Multiattack", text)], use("Multiattack", ann("prone")))
    play([action("Multiattack", text)], use("Multiattack", lost(2), choice="Beak"))
    play([action("Multiattack", text)], use("Multiattack", ann(), choice="Beak"))


@pytest.mark.parametrize(
    ("rider", "steps"),
    [
        (SAVE + "take 7 (2d6) fire damage as its boots smoulder.", (con(FIRE),)),
        (SAVE + "be stunned for 1 minute, repeating the saving throw at the end of each of its "
         "turns, ending the effect on a success.",
         (con(lasting("stunned", 10, triggers=(AGAIN,))),)),
        ("The attack deals an extra 7 (2d6) fire damage to undead.",
         (d.If((p.OfType(("undead",)),), (FIRE,)),)),
        ("If the snark is wet and the target is a creature, it is knocked prone.",
         (d.If((p.Fact("The snark is wet and the target is a creature"),), (PRONE,)),)),
        ("The target is grappled if it's Small or smaller (escape DC 12).",
         (d.If((p.OfSize("small"),), (lasting("grappled", way_out=d.WayOut(12)),)),)),
        ("The target is restrained. A creature restrained this way can use its action to make a "
         "Strength check (DC 12), freeing itself on a success.",
         (lasting("restrained", way_out=d.WayOut(12, ("str",))),)),
        ("The target has disadvantage on Strength checks and saving throws for 1 minute.",
         (lasting("Ooze", 10, modifiers=tuple(
             m.Disadvantage((on,), when=(p.Tagged(("str",)),)) for on in ("check", "save"))),)),
        ("For 1 minute, the target must roll a d4 and subtract the number rolled from its attack "
         "rolls.", (lasting("Ooze", 10, modifiers=(m.Add(("attack",), "-1d4"),)),)),
    ],
)  # fmt: skip
def test_riders(rider, steps):
    assert read(HIT + rider).steps == (d.Attack(5, (COLD, *steps)),)
    assert "reminder" not in verdicts(HIT + rider)


@pytest.mark.parametrize(
    "rider",
    [
        SAVE + "be affected as if by the slow spell for 1 minute.",
        "If the snark is above the target, it is knocked prone.",
        "The target's hit point maximum is reduced by 3. The reduction lasts for 1 hour.",
        "The target is poisoned. The effect lasts until the turn after next.",
        "If this damage would reduce a Large target to 0 hit points, the target takes no damage.",
    ],
)
def test_what_is_left_open_ends_in_a_reminder(rider):
    assert verdicts(HIT + rider)[-1] == "reminder"


@pytest.mark.parametrize(
    ("damage", "whole", "bloodied"),
    [
        ("4 cold damage plus 2 fire damage, or 2 cold damage plus 1 fire damage", 6, 3),
        ("4 cold damage plus 2 fire damage, or 1 cold damage", 6, 3),
        ("8 cold damage, or half damage", 8, 4),
        ("8 cold damage, or 5", 8, 5),
    ],
)
def test_an_alternative_replaces_the_right_parts(damage, whole, bloodied):
    text = f"Melee Weapon Attack: +5 to hit. Hit: {damage} if the snark is bloodied."
    wound = {"do": "damage", "targets": ["Snark"], "parts": [{"amount": 25}]}
    play([action("Nip", text)], use("Nip", lost(whole)), wound, use("Nip", lost(whole + bloodied)))


def test_only_enough_of_the_right_damage_ends_it():
    text = "The target is restrained. If the target takes at least 5 fire damage, the effect ends."
    play(
        [action("Rime", HIT + text)],
        use("Rime", ann("restrained")),
        hurt_ann(9, "cold", ann("restrained")),
        hurt_ann(4, "fire", ann("restrained")),
        hurt_ann(5, "fire", ann()),
    )


def test_a_leech_lets_go_when_it_is_full():
    text = (
        "The snark attaches to the target. While attached, the target loses 4 hit points at the "
        "start of each of the snark's turns. The snark can detach itself by spending 5 feet of "
        "movement. It does so after it drains 8 hit points from the target or the target dies."
    )
    rounds = ((NEXT, NEXT, SETTLE | {"expect": lost(hp)}) for hp in (5, 9, 9))
    steps = (step for each in rounds for step in each)
    play([action("Sip", HIT + text)], FIGHT, NEXT, use("Sip", lost(1)), *steps)


def test_a_drain_that_a_short_rest_ends_feeds_only_on_a_failure():
    text = (
        "Melee Weapon Attack: +5 to hit. Hit: 5 cold damage plus 3 psychic damage. "
        f"{SAVE}its hit point maximum is reduced by an amount equal to the psychic damage taken. "
        "The snark regains hit points equal to that amount. The reduction lasts until the target "
        "finishes a short or long rest."
    )
    play(
        [action("Sap", text)],
        {"do": "damage", "targets": ["Snark"], "parts": [{"amount": 20}]},
        use("Sap", {"Snark": {"hp": 30}}, fixed={"attack": 10, "save": 19}),
        use("Sap", {"Snark": {"hp": 33}, "Ann": {"max_hp": 997}}),
        {"do": "rest", "length": "short", "targets": ["Ann"], "expect": {"Ann": {"max_hp": 1000}}},
    )


def test_what_is_left_on_the_ground_can_be_set_off_later():
    text = (
        f"{SAVE}take 3 fire damage. A bed of embers remains for 1 minute. A creature "
        "that enters the embers for the first time on a turn takes 20 fire damage."
    )
    play([action("Spit (1/Day)", text)], use("Spit", lost(3)), use("Spit, second part", lost(23)))


def test_a_long_weapon_is_awkward_up_close():
    text = "This attack is made with disadvantage against targets within 5 feet."
    near = ["Target within 5 feet"]
    play(
        [action("Pole", HIT + text)],
        use("Pole", edge(None)),
        use("Pole", edge("disadvantage"), given=near),
        use("Beak", edge(None), given=near),
    )


def test_a_scratch_fells_nobody():
    text = "If this damage would reduce a Small or larger creature to 0 hp, it takes no damage."
    play(
        [action("Scratch", HIT + text)],
        hurt_ann(998, "fire", lost(998)),
        use("Scratch", lost(999)),
        use("Scratch", lost(999)),
    )


def test_one_limb_of_several_leaves_the_others_free():
    text = (
        "The target is grappled (escape DC 12). Until this grapple ends, the snark can't use this "
        "feeler on another target."
    )
    assert not read(HIT + text).needs
    assert read(HIT + text.replace("this feeler", "its feeler")).needs


def test_a_feint_spoils_only_the_next_attack_on_its_maker():
    text = (
        "The target has disadvantage on the next attack it makes against the snark before the "
        "end of the snark's next turn."
    )
    play(
        [action("Feint", HIT + text)],
        use("Feint", lost(1)),
        stabbed(edge("disadvantage")),
        stabbed(edge(None)),
    )


def test_a_sentence_that_was_cut_off_as_a_name_stays_with_its_action():
    gulp = action("Gulp", HIT + "The target is swallowed. A swallowed creature is blinded.")
    name = (
        "If a swallowed creature deals 5 or more damage to the snark in a single turn, or if the "
        "snark dies, the snark spits out the creature"
    )
    play(
        [gulp, action(name, "")],
        FIGHT,
        use("Gulp", ann("blinded")),
        stabbed(ann("blinded")),
        NEXT | {"expect": ann()},
    )


def test_whoever_is_caught_in_a_cone_is_one_of_several():
    reading = read(
        "The snark bellows in a 15-foot cone. A target caught within this cone must succeed on a "
        "DC 13 Constitution saving throw or be knocked prone."
    )
    assert reading.area
    assert reading.steps == (con(PRONE),)


def test_a_sleeper_cannot_shake_itself_awake():
    reading = read(
        SAVE + "be poisoned for 1 hour. The target is unconscious until the poisoned condition "
        "ends or a creature uses an action to shake the target awake."
    )
    assert "unconscious" in repr(reading.steps)
    assert "WayOut" not in repr(reading.steps)
