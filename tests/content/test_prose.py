import pytest

from rolegend_desktop.content.limits import SpellUse, legendary_cost
from rolegend_desktop.content.prose import Healing, PlainRoll, Rider, read_entry
from rolegend_desktop.model.abilities import Counter, Save, parts_text
from rolegend_desktop.model.statblock import Entry

NEW = "Melee Attack Roll: +4, reach 5 ft. Hit: "
OLD = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "


def read(text, name="Strike", section="action"):
    return read_entry(Entry(section, name, text))


@pytest.mark.parametrize(
    ("hit", "always", "sometimes"),
    [
        ("5 (1d6 + 2) Slashing damage.", "1d6+2 slashing", []),
        ("1 piercing damage plus 7 (3d4) poison damage.", "1 piercing + 3d4 poison", []),
        ("1 (1d4 − 1) Piercing damage.", "1d4-1 piercing", []),
        ("2d6+3 fire damage and 1d4 cold damage.", "2d6+3 fire + 1d4 cold", []),
        ("7 (1d8 + 1d4 + 1) acid damage.", "1d8+1d4+1 acid", []),
        (
            "5 (1d6 + 2) Slashing damage, plus 2 (1d4) Slashing damage if the attack roll had "
            "Advantage.",
            "1d6+2 slashing",
            [("with Advantage", "1d4 slashing", False)],
        ),
        (
            "7 (1d8 + 3) slashing damage, or 8 (1d10 + 3) slashing damage if used with two hands, "
            "plus 3 (1d6) fire damage.",
            "1d8+3 slashing + 1d6 fire",
            [("in two hands", "1d10+3 slashing", True)],
        ),
        (
            "7 (1d8 + 3) slashing damage plus 3 (1d6) fire damage, or 8 (1d10 + 3) slashing damage "
            "plus 3 (1d6) fire damage if used with two hands.",
            "1d8+3 slashing + 1d6 fire",
            [("in two hands", "1d10+3 slashing", True)],
        ),
        (
            "8 (2d6 + 1) Piercing damage—or 4 (1d6 + 1) Piercing damage if the swarm is "
            "Bloodied—plus 10 (3d6) Poison damage.",
            "2d6+1 piercing + 3d6 poison",
            [("while Bloodied", "1d6+1 piercing", True)],
        ),
        (
            "4 (1d6 + 1) Piercing damage. If it moved 20+ feet straight toward the target, the "
            "target takes an extra 3 (1d6) Piercing damage.",
            "1d6+1 piercing",
            [("after a 20 ft. charge", "1d6 piercing", False)],
        ),
        ("The target is grappled. It takes 3 (1d6) acid damage at the start of each turn.", "", []),
        ("3 (1d6) lightning or thunder damage.", "1d6", []),
    ],
)
@pytest.mark.parametrize("opening", [NEW, OLD])
def test_an_attack_keeps_conditional_dice_apart(opening, hit, always, sometimes):
    attack = read(opening + hit).attack
    assert (attack.bonus, parts_text(attack.parts)) == (4, always)
    assert [(e.when, parts_text(e.parts), e.replaces_first) for e in attack.extras] == sometimes


@pytest.mark.parametrize(
    ("text", "bonus", "reach", "either"),
    [
        ("Ranged Spell Attack: +11 to hit, range 120 ft.", 11, "ranged", False),
        ("Melee or Ranged Attack Roll: +5, reach 5 ft. or range 20/60 ft.", 5, "melee", True),
        ("Melee Weapon Attack: −1 to hit, reach 5 ft.", -1, "melee", False),
    ],
)
def test_bonus_and_reach(text, bonus, reach, either):
    attack = read(text, "Spear (Hybrid Form Only)").attack
    assert attack.name == "Spear"
    assert (attack.bonus, attack.reach, attack.either_reach) == (bonus, reach, either)


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        (
            "Dexterity Saving Throw: DC 13. Failure: 7 (2d6) Fire damage. Success: Half damage.",
            "half",
        ),
        ("Dexterity Saving Throw: DC 13. Failure: 7 (2d6) Fire damage.", "none"),
        (
            "It makes a DC 13 Dexterity saving throw, taking 7 (2d6) fire damage on a failed save, "
            "or half as much damage on a successful one.",
            "half",
        ),
        (
            "It must succeed on a DC 13 Dexterity saving throw or take 7 (2d6) fire damage. The "
            "dragon can then fly up to half its speed.",
            "none",
        ),
        (
            "It makes a DC 13 Dex save. On a failure, it takes 7 (2d6) fire damage. On a success, "
            "it takes half the fire damage.",
            "half",
        ),
    ],
)
def test_a_damaging_save(text, outcome):
    [forced] = read(text).saves
    assert (forced.save, parts_text(forced.parts)) == (Save("dex", 13, outcome), "2d6 fire")
    assert not read(text).damage


def test_poison_after_a_bite_is_a_save_of_its_own():
    reading = read(
        OLD + "4 (1d4 + 2) piercing damage, and the target must succeed on a DC 11 Constitution "
        "saving throw or take 10 (3d6) poison damage."
    )
    assert parts_text(reading.attack.parts) == "1d4+2 piercing"
    assert parts_text(reading.saves[0].parts) == "3d6 poison"


def test_damage_on_later_turns_is_not_the_saves():
    reading = read(
        "Strength Saving Throw: DC 15. Failure: The target has the Restrained condition and takes "
        "7 (2d6) Acid damage at the start of each of its turns."
    )
    assert reading.saves[0].parts == ()
    assert parts_text(reading.damage[0].parts) == "2d6 acid"


@pytest.mark.parametrize(
    ("text", "rider"),
    [
        (
            "It must succeed on a DC 12 Wisdom saving throw or become frightened for 1 minute. It "
            "can repeat the saving throw at the end of each of its turns.",
            Rider("frightened", 10, save_ends=True),
        ),
        (
            "Wisdom Saving Throw: DC 12. Failure: The target has the Charmed condition until the "
            "start of the pirate’s next turn.",
            Rider("charmed", until="start"),
        ),
        (
            "It makes a DC 12 Wisdom saving throw, unless the fiend is incapacitated. On a failed "
            "save, it is frightened until the end of its next turn.",
            Rider("frightened", until="end", of_target=True),
        ),
        ("Wisdom Saving Throw: DC 12. Failure: If it is Prone, it drops its weapon.", None),
    ],
)
def test_the_condition_that_a_failure_brings(text, rider):
    assert read(text).saves[0].rider == rider


@pytest.mark.parametrize(
    ("name", "counter"),
    [
        ("Breath (Recharge 5–6)", Counter("Breath", refill="recharge", recharge_on=5)),
        ("Breath (recharge 4-6)", Counter("Breath", refill="recharge", recharge_on=4)),
        ("Breath (Recharge 6)", Counter("Breath", refill="recharge")),
        ("Breath (Recharges after a Short or Long Rest)", Counter("Breath", refill="short_rest")),
        ("Breath (Recharges after a Long Rest)", Counter("Breath")),
        ("Breath (2/Short Rest)", Counter("Breath", 2, "short_rest")),
        ("Legendary Resistance (3/Day, or 4/Day in Lair)", Counter("Legendary Resistance", 3)),
        ("Sneak Attack (1/Turn)", None),
        ("Breath (0/Day)", None),
    ],
)
def test_limits(name, counter):
    assert read("", name).counter == counter


def test_legendary_costs():
    names = ["", "Tail", "Wing Attack (Costs 2 Actions)"]
    assert [legendary_cost(Entry("legendary", name, "")) for name in names] == [0, 1, 2]


def test_spell_lists_of_both_editions():
    text = (
        "It casts these:\nAt Will: Fireball (level 5 version), Light\n"
        "2/Day Each: Fly, Plane Shift\n"
        "3rd level (3 slots): counterspell"
    )
    assert read(text).all(SpellUse) == [
        SpellUse("Fireball", 5),
        SpellUse("Light"),
        SpellUse("Fly", None, Counter("Fly", 2)),
        SpellUse("Plane Shift", None, Counter("Plane Shift", 2)),
        SpellUse("counterspell", 3, Counter("Level 3 slots", 3)),
    ]


def test_healing_and_other_dice():
    reading = read("The target regains 20 (4d8 + 2) hit points, and sleeps for 1d4 hours.")
    assert [mark.what for mark in reading.marks] == [Healing("4d8+2"), PlainRoll("1d4")]
