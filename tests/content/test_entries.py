"""Whole stat blocks, in words of our own, read and then played."""

import json
import random

import msgspec
import pytest
from msgspec.structs import replace

from rolegend_desktop import scenario
from rolegend_desktop.content.attack_lines import line_ability
from rolegend_desktop.content.catalogue import listings
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.reader.blocks import MOST_READ, read_block
from rolegend_desktop.dice import GivenDice, RandomDice
from rolegend_desktop.keystone import resolve
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Counter, Part
from rolegend_desktop.model.commands import Damage
from rolegend_desktop.model.statblock import Entry, StatBlock
from rolegend_desktop.model.table import Table


def attack(name, damage, reach="Melee"):
    text = f"{reach} Weapon Attack: +5 to hit, one target. Hit: {damage} piercing damage."
    return Entry("action", name, text)


def action(name, text):
    return Entry("action", name, text)


def trait(text, name="Oddity"):
    return Entry("trait", name, text)


# Each digit of the damage dealt counts one weapon's hits.
WEAPONS = (attack("Beak", 1), attack("Claws", 10), attack("Barbed Quill", 100, "Ranged"))
FIXED = {"attack": 10, "save": 2, "other": "average"}


def snark(*entries, **fields):
    scores = dict.fromkeys(("str", "dex", "con", "int", "wis"), 10) | {"cha": 16}
    return StatBlock("Bog Snark", 12, 50, scores=scores, cr="5", entries=entries, **fields)


def use(ability, expect, actor="Snark", **keys):
    targets = ["Ann" if actor == "Snark" else "Snark"]
    step = {"do": "use", "actor": actor, "ability": ability, "targets": targets, "fixed": FIXED}
    return step | keys | {"expect": expect}


def stabbed(expect, **keys):
    return use("Spear", expect, "Ann", **keys)


def hurt(amount, kind, expect):
    parts = [{"amount": amount, "type": kind}]
    return {"do": "damage", "targets": ["Snark"], "parts": parts, "expect": expect}


def play(entries, *steps, **keys):
    made = msgspec.to_builtins(creature_from(snark(*entries, *WEAPONS)))
    own = {key: made[key] for key in ("kind", "max_hp", "ac", "abilities", "counters", "attacks")}
    spear = {"name": "Spear", "bonus": 3, "parts": [{"amount": 6, "type": "piercing"}]}
    ann = {"name": "Ann", "max_hp": 1000, "ac": 10, "attacks": [spear]}
    written = {"name": "test", "creatures": [{"name": "Snark"} | own, ann], "steps": steps} | keys
    (read,) = scenario.decode(json.dumps(written).encode())
    for number, played in enumerate(scenario.play(read, RandomDice(1)), 1):
        assert not played.mismatches, f"step {number}: {played.refusal}"


def lost(hp):
    return {"Ann": {"hp": 1000 - hp}}


def edge(which):
    return {"rolls": [{"edge": which}]}


FIGHT = {"do": "start_combat", "initiative": {"Ann": 20, "Snark": 10}}


@pytest.mark.parametrize(
    ("text", "dealt"),
    [
        ("The snark makes one Beak attack and two Claws attacks.", 21),
        ("The snark makes three attacks: two with its beak and one with its claw.", 12),
        ("The snark makes two attacks, using Claws or Beak in any combination.", 20),
        ("The snark makes two Beak attacks, or it makes three Barbed Quill attacks.", 2),
        ("It attacks once with its quills and twice with its beak.", 102),
        ("The snark attacks with its beak and its claws.", 11),
        ("The snark makes two ranged attacks.", 200),
        ("The snark makes two attacks, only one of which can be a beak attack.", 20),
        ("The snark makes two melee attacks, each one with a different weapon.", 11),
        ("The snark can use its Barbed Quill. It then makes two beak attacks.", 2),
        ("The snark makes three Beak attacks. It can replace one attack with a Claws attack.", 3),
        ("The one-eyed snark can use its Barbed Quill. It then makes one beak attack.", 1),
        ("The snark makes 1d4 Claws attacks.", 20),
    ],
)
def test_multiattack_plays_its_first_routine(text, dealt):
    entry = action("Multiattack", text)
    assert read_block(snark(entry, *WEAPONS)).entries[0].status == "played"
    play([entry], use("Multiattack", lost(dealt)))


def test_a_multiattack_with_an_unknown_weapon_is_not_guessed_at():
    entry = action("Multiattack", "The snark makes one Beak attack and one Tusk attack.")
    assert read_block(snark(entry, *WEAPONS)).entries[0].status == "reminder"
    play([entry], use("Multiattack", lost(0)))


@pytest.mark.parametrize(
    ("remark", "counter"),
    [
        ("(Recharge 4-6)", Counter("Hoot", refill="recharge", recharge_on=4)),
        ("(2/Day, or 3/Day in Lair)", Counter("Hoot", 2, in_lair=1)),
        ("(Recharges after a Short or Long Rest)", Counter("Hoot", refill="short_rest")),
        ("(Owl Form Only; 3/Long Rest)", Counter("Hoot", 3)),
    ],
)
def test_limits_after_a_name(remark, counter):
    reading = read_block(snark(attack(f"Hoot {remark}", 1)))
    assert reading.counters[-1] == counter
    assert reading.abilities[0].costs == (d.Cost("Hoot"),)
    assert reading.abilities[0].remark == "Owl Form Only" * ("Owl" in remark)


def test_a_legendary_action_has_its_cost_and_does_not_use_itself():
    entries = [
        Entry("legendary", "", "The snark can take 2 legendary actions."),
        Entry("legendary", "Beak Attack (Costs 2 Actions)", "The snark makes a beak attack."),
    ]
    spent = lost(1) | {"Snark": {"counters": {"Legendary Actions": 0}}}
    play(entries, use("Beak Attack", spent), use("Beak Attack", {"error": True}))


def test_each_bullet_of_a_lair_is_an_ability():
    text = (
        "On initiative count 20, the snark takes a lair action.\n"
        "• Each creature within 30 feet must succeed on a DC 12 Strength saving throw or be "
        "knocked prone.\n• Gas. Each creature in the lair takes 3 poison damage."
    )
    entry = Entry("lair", "", text)
    assert [a.timing for a in read_block(snark(entry)).abilities] == ["lair", "lair"]
    play([entry], use("Gas", lost(3)), lair=True)


def test_options_share_one_recharge_and_answer_to_their_names():
    text = (
        "The snark uses one of the following belches.\n"
        "Hot Belch. Each creature within 10 feet takes 4 fire damage.\n"
        "Cold Belch. Each creature within 10 feet takes 7 cold damage."
    )
    entries = [action("Belches (Recharge 6)", text)]
    spent = lost(7) | {"Snark": {"counters": {"Belches": 0}}}
    play(entries, use("Cold Belch", spent), use("Hot Belch", {"error": True}))
    play(entries, use("Belches", spent, choice="Cold Belch"))


def test_a_sequence_is_played_in_order_and_starts_again_after_a_long_rest():
    entries = [
        action("Howl (2/Day)", "The snark howls, differently each time, as detailed below:"),
        action("First Howl", "Each creature within 90 feet takes 1 thunder damage."),
        action("Second Howl", "Each creature within 90 feet takes 10 thunder damage."),
    ]
    rest = {"do": "rest", "length": "long", "targets": ["Snark", "Ann"]}
    howls = [use("Howl", lost(1)), use("Howl", lost(11)), use("Howl", {"error": True})]
    play(entries, howls[0], rest, *howls)


@pytest.mark.parametrize(
    ("lists", "counter"),
    [
        ("\nAt Will: Light\n2/Day Each: Fireball, Fly", "Fireball"),
        (" At will: light, 2/day each: fly, fireball", "Fireball"),
        ("\nCantrips (at will): light\n3rd level (2 slots): fireball*, fly", "Level 3 slots"),
        ("\nCantrips (at will): light\n3rd-level (2 slots): fly\nfireball", "Level 3 slots"),
    ],
)
def test_a_listed_spell_has_the_dc_and_the_uses_of_its_block(lists, counter):
    entry = trait(
        f"Its spellcasting ability is Charisma (spell save DC 17):{lists}", "Spellcasting"
    )
    assert read_block(snark(entry)).entries[0].status == "played"
    cast = lost(28) | {"Snark": {"counters": {counter: 1}}, "rolls": [{"against": 17}]}
    play([entry], use("Fireball", cast))


def test_a_dc_that_is_not_printed_follows_from_the_score_and_the_rating():
    text = "The snark casts Fireball (level 4 version), using Charisma as the spellcasting ability."
    play([action("Kindle", text)], use("Kindle", lost(31) | {"rolls": [{"against": 8 + 3 + 3}]}))


def test_a_spell_outside_the_srd_leaves_its_list_partly_played():
    entry = trait("Its spellcasting ability is Wisdom.\nAt will: light, bog ray", "Spellcasting")
    assert read_block(snark(entry)).entries[0].status == "partly"


def test_a_reaction_that_casts_waits_for_the_spells_trigger():
    entry = Entry("reaction", "Wards (2/Day)", "The snark casts Counterspell or Shield.")
    warded = {"Snark": {"hp": 50, "counters": {"Wards": 1, "Reaction": 0}}}
    for name in ("Shield", "Wards"):
        play([entry], stabbed(warded, responses={"Snark": name}))


@pytest.mark.parametrize(
    "text",
    [
        "The snark adds 3 to its AC against one melee attack that would hit it.",
        "If the snark can see their attacker, they add 3 to their AC against one melee attack that "
        "would hit them.",
        "Trigger: A melee attack roll hits the snark. Response: The snark adds 3 to its AC "
        "against that attack.",
    ],
)
def test_a_parry(text):
    parried = stabbed({"Snark": {"hp": 50}}, responses={"Snark": "Duck"})
    play([Entry("reaction", "Duck", text)], parried, stabbed({"Snark": {"hp": 44}}))


@pytest.mark.parametrize(
    ("text", "fact", "which"),
    [
        (
            "The snark has advantage on attack rolls against a creature if one of its allies is "
            "within 5 feet of the creature and not incapacitated.",
            "ally_near",
            "advantage",
        ),
        ("While in sunlight, it has disadvantage on attack rolls.", "sunlight", "disadvantage"),
        ("The snark has advantage on attack rolls while underwater.", "underwater", "advantage"),
    ],
)
def test_an_edge_holds_only_with_its_fact(text, fact, which):
    play([trait(text)], use("Beak", edge(None)), use("Beak", edge(which), given=[fact]))


def test_a_charge_adds_to_the_named_attack_after_a_run_up():
    text = (
        "If the snark moves at least 10 feet straight toward a target and then hits it with a claw "
        "attack on the same turn, the target takes an extra 7 (2d6) cold damage. If the target is "
        "a creature, it must succeed on a DC 12 Strength saving throw or be knocked prone."
    )
    play(
        [trait(text)],
        use("Beak", lost(1), given=["moved"]),
        use("Claws", {"Ann": {"hp": 989, "conditions": []}}),
        use("Claws", {"Ann": {"hp": 972, "conditions": ["prone"]}}, given=["moved"]),
    )


def test_extra_damage_comes_once_in_a_turn():
    text = (
        "Once per turn, the snark deals an extra 7 (2d6) damage when it hits with a weapon attack "
        "and has advantage on the attack roll."
    )
    blows = (use("Beak", lost(total), advantage=True) for total in (9, 10))
    play([trait(text)], FIGHT, use("Beak", lost(1)), *blows)


@pytest.mark.parametrize(
    "text",
    [
        "A creature that hits the snark with a melee attack takes 3 acid damage.",
        "When a creature hits the snark with a melee attack, it takes 3 acid damage.",
    ],
)
def test_retaliation_hurts_the_attacker(text):
    play([trait(text)], stabbed(lost(3) | {"Snark": {"hp": 44}}))


def test_what_damage_does_to_the_bearer_spares_the_attacker():
    text = "If the snark takes piercing damage, it is poisoned until the end of its next turn."
    play([trait(text)], stabbed({"Snark": {"conditions": ["poisoned"]}, "Ann": {"conditions": []}}))


def test_absorption():
    text = (
        "Whenever the snark is subjected to cold damage, it takes no damage and regains hit points "
        "equal to half the cold damage dealt."
    )
    play([trait(text)], hurt(20, "fire", {}), hurt(8, "cold", {"Snark": {"hp": 34}}))


def test_regeneration_is_stopped_for_one_turn():
    text = (
        "The snark regains 5 hp at the start of its turn if it has at least 1 hp and hasn't taken "
        "cold damage since its last turn."
    )
    turns = ({"do": "next_turn", "expect": {"Snark": {"hp": hp}}} for hp in (30, 30, 35))
    play([trait(text)], FIGHT, hurt(20, "cold", {}), *turns)


def test_a_limited_trait_that_is_no_choice_works_by_itself_once():
    text = (
        "If the snark takes 9 damage or less that would reduce it to 0 hp, it drops to 1 hp "
        "instead."
    )
    blows = (hurt(n, "cold", {"Snark": {"hp": hp}}) for n, hp in ((45, 5), (9, 1), (2, 0)))
    play([trait(text, "Grit (1/Day)")], *blows)


def test_fortitude_fails_against_the_type_that_it_names():
    text = (
        "If damage reduces the snark to 0 hp, it makes a Constitution saving throw (DC 5 + the "
        "damage taken) unless the damage is fire or from a critical hit. On a success, it drops "
        "to 1 hp instead."
    )
    lucky = {"fixed": {"save": 20}}
    blows = (
        hurt(5, kind, {"Snark": {"hp": hp}}) | lucky for kind, hp in (("radiant", 1), ("fire", 0))
    )
    play([trait(text)], hurt(45, "cold", {}), *blows)


def test_the_dead_can_burst():
    text = (
        "When the snark dies, it bursts in a shower of mud. Each creature within 5 feet of it must "
        "succeed on a DC 11 Dexterity saving throw or take 7 (2d6) acid damage."
    )
    assert read_block(snark(trait(text))).abilities[0].on == "dies"
    play([trait(text)], hurt(50, "cold", {}), use("Oddity", lost(7)))


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("At the start of its turn, the snark trades 4 hit points with its twin.", "turn_starts"),
        ("A creature that hits the snark on a Tuesday takes 3 acid damage.", "was_hit"),
        ("When the snark dies, its twin gains all of its spells.", "dies"),
    ],
)
def test_what_is_not_understood_reminds_at_its_moment(text, moment):
    (entry,) = read_block(snark(trait(text))).entries
    assert entry.status == "reminder"
    assert entry.abilities[0].always.triggers == (d.Trigger(moment, (d.Remind(text),)),)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("The snark can breathe mud.", "not_in_a_fight"),
        ("The snark deals double damage to objects.", "reminder"),
        ("The snark's weapon attacks are magical. It glows with dim light.", "played"),
        ("The snark's weapon attacks are magical. Its twin rolls a d8 for it.", "partly"),
    ],
)
def test_statuses(text, status):
    assert read_block(snark(trait(text))).entries[0].status == status


def test_the_end_of_an_endless_entry_is_a_reminder():
    text = "The snark can breathe mud. " * 1000
    (entry,) = read_block(snark(trait(text))).entries
    assert entry.sentences[-1] == (MOST_READ, len(text), "reminder")


def test_text_cut_off_anywhere_is_read_and_its_sentences_stay_inside_it():
    """As the editor sees it while the DM types."""
    chance = random.Random(1)
    blocks = [each.block for edition in ("2024", "2014") for each in listings(edition)]
    for block in chance.sample(blocks, 60):
        cut = tuple(
            Entry(e.section, e.name, e.text[: chance.randint(0, len(e.text))])
            for e in block.entries
        )
        for reading in read_block(msgspec.structs.replace(block, entries=cut)).entries:
            assert all(0 <= a <= b <= len(reading.entry.text) for a, b, _ in reading.sentences)


def test_an_edited_line_keeps_the_choice_to_grapple():
    text = (
        "Melee Weapon Attack: +5 to hit. Hit: 3 cold damage. Instead of dealing damage, the snark "
        "can grapple the target (escape DC 12)."
    )
    creature = creature_from(snark(action("Slap", text)))
    (line,), (read,) = creature.attacks, creature.abilities
    assert line.parts == (Part(3, type="cold"),)
    edited = line_ability(msgspec.structs.replace(line, parts=(Part(9),)), read, None)
    steps = list(d.walk(edited.steps))
    assert [step.parts for step in steps if isinstance(step, d.Damage)] == [(Part(9),)]
    assert [step.name for step in steps if isinstance(step, d.Apply)] == ["grappled"]


def test_casting_a_listed_spell_by_another_action_spends_its_use():
    entries = [
        trait("Its spellcasting ability is Charisma.\n1/day: fireball", "Spellcasting"),
        Entry("legendary", "Kindle", "The snark casts fireball."),
    ]
    play(entries, use("Kindle", lost(28) | {"Snark": {"counters": {"Fireball": 0}}}))


def test_a_spell_printed_as_an_action_spends_the_use_in_the_list():
    entries = [
        trait("Its spellcasting ability is Charisma.\n1/day: fireball", "Spellcasting"),
        action("Fireball (3rd-Level; V, S)", "Each creature within 20 feet takes 5 fire damage."),
    ]
    play(entries, use("Fireball", lost(5)), use("Fireball", {"error": True}))


def test_a_reaction_can_halve_a_blow():
    text = "The snark halves the damage that it takes from an attack that hits it."
    halved = stabbed({"Snark": {"hp": 47}}, responses={"Snark": "Roll"})
    play([Entry("reaction", "Roll", text)], halved)


def test_text_that_has_lost_its_apostrophes():
    text = (
        "The snark regains 1 hp at the start of its turn. If the snark takes cold damage, this "
        "trait doesnt function at the start of the snarks next turn."
    )
    turns = ({"do": "next_turn", "expect": {"Snark": {"hp": hp}}} for hp in (30, 30, 31))
    play([trait(text)], FIGHT, hurt(20, "cold", {}), *turns)


def test_a_word_of_its_name_may_also_be_a_condition():
    block = StatBlock(
        "Invisible Newt", 9, 9, entries=(trait("The newt has the Invisible condition."),)
    )
    assert read_block(block).abilities[0].always.conditions == ("invisible",)


@pytest.mark.parametrize(("faces", "conditions"), [([15, 15], ["prone"]), ([1, 15], [])])
def test_what_follows_two_hits(faces, conditions):
    text = (
        "The snark makes two claw attacks. If both attacks hit a Medium or smaller target, the "
        "target is knocked prone."
    )
    step = use("Multiattack", {"Ann": {"conditions": conditions}}, fixed={"attack": faces})
    play([action("Multiattack", text)], step)


@pytest.mark.parametrize(("face", "condition"), [(9, "petrified"), (10, "restrained")])
def test_a_gaze_that_is_worse_on_a_bad_failure(face, condition):
    text = (
        "When a creature starts its turn within 20 feet of the snark, the snark can force it to "
        "make a DC 14 Constitution saving throw. If the saving throw fails by 5 or more, the "
        "creature is petrified. Otherwise, a creature that fails the save is restrained."
    )
    play([trait(text)], use("Oddity", {"Ann": {"conditions": [condition]}}, fixed={"save": face}))


def test_a_limit_on_lair_actions_that_is_not_enforced_is_said_with_each():
    limit = "It can't use the same effect two rounds in a row."
    text = f"The snark takes lair actions. {limit}\n• Each creature takes 3 poison damage."
    (entry,) = read_block(snark(Entry("lair", "", text))).entries
    assert (entry.status, entry.abilities[0].steps[-1]) == ("partly", d.Remind(limit))


def test_a_well_known_trait_in_other_words_goes_by_its_title():
    zombie = replace(creature_from(snark(trait("As a zombie.", "Undead Fortitude"))), id="z", hp=2)
    blow = Damage(("z",), (Part(3, type="slashing"),))
    for face, left in ((8, 1), (7, 0)):  # The DC is 5 + 3.
        dice = GivenDice([face], RandomDice(0))
        assert resolve(Table(creatures={"z": zombie}), blow, dice).table.creatures["z"].hp == left
