"""Who plays in the sample campaign. The monsters have the SRDs' figures, under text of our own."""

from msgspec.structs import replace

from rolegend_desktop.content.catalogue import listings
from rolegend_desktop.model.abilities import REACTION, Attack, Counter, Defence, Extra, Part
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.statblock import Entry, StatBlock
from rolegend_desktop.model.vocabulary import ABILITIES

_REGENERATION = (
    "Torn flesh knits, and it regains {} hit points at the start of every turn it has. Once it "
    "takes acid or fire damage, this trait doesn’t help it for a turn. It dies only if it starts "
    "its turn with 0 hit points and can’t knit."
)
_FORTITUDE = ("trait", "Undead Fortitude", "A felling blow may leave it upright.")
_RESISTANCE = ("trait", "Legendary Resistance (3/Day)", "It shrugs off a failed save.")
_ENTRIES = {
    ("2024", "Troll"): [
        ("trait", "Regeneration", _REGENERATION.format(15)),
        ("action", "Multiattack", "It makes three Rend attacks, wildly."),
        ("action", "Rend", "Melee Attack Roll: +7. Hit: 11 (2d6 + 4) Slashing damage."),
        ("bonus_action", "Charge", "It lopes at a foe."),
    ],
    ("2014", "Troll"): [
        ("trait", "Regeneration", _REGENERATION.format(10)),
        ("action", "Multiattack", "It makes three attacks: one bite and two claws."),
        ("action", "Bite", "Melee Weapon Attack: +7 to hit. Hit: 7 (1d6 + 4) piercing damage."),
        ("action", "Claw", "Melee Weapon Attack: +7 to hit. Hit: 11 (2d6 + 4) slashing damage."),
    ],
    ("2024", "Zombie"): [
        _FORTITUDE,
        ("action", "Slam", "Melee Attack Roll: +3. Hit: 5 (1d8 + 1) Bludgeoning damage."),
    ],
    ("2014", "Zombie"): [
        _FORTITUDE,
        ("action", "Slam", "Melee Weapon Attack: +3 to hit. Hit: 4 (1d6 + 1) bludgeoning damage."),
    ],
    ("2024", "Adult Red Dragon"): [
        _RESISTANCE,
        ("action", "Multiattack", "It makes three Rend attacks, at leisure."),
        ("action", "Rend", "Melee Attack Roll: +14. Hit: 13 (1d10 + 8) Slashing damage plus "
         "5 (2d4) Fire damage."),
        ("action", "Fire Breath (Recharge 5–6)", "Dexterity Saving Throw: DC 21, whoever stands "
         "in a 60-foot Cone. Failure: 59 (17d6) Fire damage. Success: Half damage."),
        ("legendary", "", "Legendary Action Uses: 3. It acts between the turns of others."),
        ("legendary", "Pounce", "It springs, and makes one Rend attack."),
    ],
    ("2014", "Adult Red Dragon"): [
        _RESISTANCE,
        ("action", "Bite", "Melee Weapon Attack: +14 to hit. Hit: 19 (2d10 + 8) piercing damage "
         "plus 7 (2d6) fire damage."),
        ("action", "Fire Breath (Recharge 5–6)", "Flame fills a 60-foot cone. All within make a "
         "DC 21 Dexterity saving throw, taking 63 (18d6) fire damage on a failure, or half as "
         "much damage on a success."),
        ("legendary", "Detect", "It looks about."),
        ("legendary", "Wing Attack (Costs 2 Actions)", "Those near must succeed on a DC 22 "
         "Dexterity saving throw or take 15 (2d6 + 8) bludgeoning damage and fall prone."),
    ],
    ("2024", "Mage"): [
        ("action", "Arcane Burst", "Melee or Ranged Attack Roll: +6. Hit: 16 (3d8 + 3) Force "
         "damage."),
        ("action", "Spellcasting", "It knows these, by Intelligence (spell save DC 14):\n"
         "At Will: Light, Mage Hand\n2/Day Each: Fireball (level 4 version), Invisibility"),
        ("bonus_action", "Misty Step (3/Day)", "With a word, it casts Misty Step."),
        ("reaction", "Protective Magic (3/Day)", "In a pinch, it casts Counterspell or Shield."),
    ],
    ("2014", "Mage"): [
        ("trait", "Spellcasting", "A 9th-level spellcaster, by Intelligence (spell save DC 14, "
         "+6 to hit with spell attacks):\nCantrips (at will): fire bolt, light\n"
         "1st level (4 slots): magic missile, shield\n3rd level (3 slots): fireball, fly"),
        ("action", "Dagger", "Melee or Ranged Weapon Attack: +5 to hit. Hit: 4 (1d4 + 2) "
         "piercing damage."),
    ],
}  # fmt: skip


def monsters(edition):
    """A troll, a zombie, a dragon and a mage."""
    blocks = {listing.name: listing for listing in listings(edition)}
    return [
        replace(blocks[name].block, entries=tuple(Entry(*entry) for entry in entries))
        for (of_edition, name), entries in _ENTRIES.items()
        if of_edition == edition
    ]


def _scores(*scores):
    return dict(zip(ABILITIES, scores, strict=True))


WISP = StatBlock(
    "Feu follet à crête", 15, 22, "2014", "Homebrew", "Tiny", "Undead", "chaotic evil",
    "flicker", "9d4", "fly 50 ft.", _scores(1, 20, 10, 13, 14, 11), _scores(-5, 7, 0, 1, 2, 0), 5,
    {"Perception": 4}, (Defence("slashing", ("magical", "silvered")),), (Defence("radiant"),),
    (Defence("poison"),), "fire, while in a marsh", ("prone", "exhaustion"), "a lantern",
    "darkvision 120 ft.", 14, "Common", "2",
    (
        Entry("trait", "Magic Resistance", "Spells slide off it."),
        Entry("action", "Jolt", "Melee Spell Attack: +4 to hit. Hit: 9 (2d8) lightning damage, "
              "and the target must succeed on a DC 12 Wisdom saving throw or be frightened."),
        Entry("lair", "Fog", "The marsh breathes out."),
    ),
)  # fmt: skip

_SWORD = Attack(
    "Greatsword", 7, (Part(roll="2d6+4", type="slashing", tags=("magical",)),),
    critical_on=19, mastery="graze", ability_modifier=4,
)  # fmt: skip
_SPEAR = Attack(
    "Spear", 7, (Part(roll="1d6+4", type="piercing"),), either_reach=True, mastery="sap",
    extras=(Extra("in two hands", (Part(roll="1d8+4", type="piercing"),), replaces_first=True),),
)  # fmt: skip
_BOW = Attack(
    "Shortbow", 7, (Part(roll="1d6+4", type="piercing"),), "ranged", mastery="vex",
    extras=(Extra("Sneak Attack", (Part(roll="3d6", type="piercing"),)),),
    ability_modifier=4, rider="The arrow whistles.",
)  # fmt: skip
HEROES = (
    replace(
        new_creature("Borin", 55, ac=16), character_class="Orc barbarian", level=5, pronouns="he",
        player="Player 1", scores=_scores(18, 14, 16, 8, 10, 10), saves=_scores(7, 2, 6, -1, 0, 0),
        features=("relentless_endurance",), attacks=(_SWORD, _SPEAR), damage_reduction=1,
        counters=(REACTION, Counter("Rage", 3), Counter("Hit Dice", 5, hit_die=12)),
    ),
    replace(
        new_creature("Aria", 33, ac=15), character_class="Elf rogue", level=7, pronouns="she",
        initiative_bonus=4, passive_perception=16, features=("evasion",), attacks=(_BOW,),
        notes="Owes the guild <b>50</b> gp.\nFears 🐉.",
        counters=(REACTION, Counter("Luck", 2, "never")),
    ),
    replace(
        new_creature("Zoë", 38, ac=18), character_class="Cleric", level=5, medicine_bonus=7,
        healers_kit_uses=10, features=("death_ward",), resistances=(Defence("poison"),),
        counters=(
            REACTION, Counter("Level 1 slots", 4), Counter("Channel Divinity", 2, "short_rest"),
        ),
    ),
)  # fmt: skip
