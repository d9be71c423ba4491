from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.defences import describe_defences
from tests.importers.samples import attacks, only, read

SCORES = {
    "strength": 16, "dexterity": 8, "constitution": 15,
    "intelligence": 6, "wisdom": 12, "charisma": 5,
}  # fmt: skip
BITE = "<i>Melee Weapon Attack:</i> +5 to hit, reach 5 ft. <i>Hit:</i> 3 (1d8 – 1) piercing damage."


def critter(**stats):
    usual = {
        "size": "Large", "race": "Beast", "armorClass": 13, "armorType": "Natural Armor",
        "numHitDie": 3, "abilityScores": SCORES, "proficiencyBonus": 2, "challengeRating": 0.125,
        "legendaryActionsPerRound": 3, "legendaryActions": [],
        "additionalAbilities": [{"name": "", "description": ""}],
        "actions": [{"name": "Bite", "description": BITE, "descriptionHtml": {}}],
    }  # fmt: skip
    return {"name": "Marl Toad", "flavor": {"description": ""}, "stats": usual | stats}


def test_a_creature():
    found = only(critter())
    toad = found.item
    assert (toad.ac, toad.ac_note, toad.cr, toad.initiative_bonus) == (
        13,
        "Natural Armor",
        "1/8",
        -1,
    )
    assert attacks(toad) == {"Bite": (5, "1d8-1 piercing")}
    assert ([entry.name for entry in toad.entries], found.flags) == (["Bite"], ())


def test_hit_points_are_the_files_or_else_the_average():
    assert (only(critter()).item.max_hp, only(critter()).item.hit_dice) == (22, "3d10+6")
    assert only(critter(hitDieSize=6)).item.max_hp == 16
    assert only(critter(hitPoints=40)).item.max_hp == 40


def test_a_bonus_is_its_value_or_else_worked_out():
    saves = [
        {"ability": "strength", "proficient": True},
        {"ability": "wisdom", "proficient": True, "value": 0},
        {"ability": "Constitution", "proficient": False},
    ]
    skills = [{"name": "Sleight Of Hand", "proficient": True}, {"name": "Perception", "value": 6}]
    toad = only(critter(savingThrows=saves, skills=skills)).item
    assert (toad.saves["str"], toad.saves["wis"], toad.saves["con"]) == (5, 0, 2)
    assert (toad.skills, toad.passive_perception) == ({"Sleight of Hand": 1, "Perception": 6}, 16)
    assert only(critter(savingThrows=saves, proficiencyBonus=0)).item.saves["str"] == 3


def test_a_condition_on_one_defence_stays_with_it():
    resisted = ["Cold", "Bludgeoning, Piercing, And Slashing From Nonmagical Weapons"]
    toad = only(critter(damageResistances=resisted, conditionImmunities=["Prone"])).item
    assert {d.type for d in toad.resistances if not d.unless} == {"cold"}
    assert "Slashing" in describe_defences(toad.resistances).title()
    assert toad.condition_immunities == ("prone",)


def test_legendary_actions_are_counted_only_if_there_are_any():
    def uses(record):
        counters = creature_from(only(record).item).counters
        return [each.maximum for each in counters if "Legendary" in each.name]

    hop = [{"name": "Hop", "description": "It moves."}]
    assert uses(critter()) == []
    assert uses(critter(legendaryActions=hop, legendaryActionsPerRound=2)) == [2]


def test_a_bonus_action_is_known_by_its_name():
    [entry] = only(
        critter(actions=[{"name": "Hop (Bonus Action)", "description": "It moves."}])
    ).item.entries
    assert (entry.section, entry.name) == ("bonus_action", "Hop")


def test_two_passive_perceptions_are_flagged():
    found = only(critter(senses=["passive Perception 13"], passivePerception=11))
    assert found.item.passive_perception == 13
    assert "both 13 and 11" in found.flags[0]


def test_a_bestiary_says_what_it_leaves_out():
    lore = critter() | {"flavor": {"description": "Damp."}}
    findings = read({"name": "Pond", "description": "Wet.", "creatures": [lore, critter(), {}]})
    assert (findings.format, len(findings.found)) == ("CritterDB", 2)
    said = " ".join(findings.all_notes)
    assert all(words in said for words in ("“Pond”", "1 record", "descriptions"))


def test_an_attack_that_says_neither_melee_nor_ranged():
    spit = "Weapon Attack: +4 to hit, range 20/60 ft. Hit: 3 (1d6) acid damage."
    actions = [
        {"name": "Spit", "description": spit},
        {"name": "Bite", "description": BITE.replace("Melee ", "")},
    ]
    found = only(critter(actions=actions))
    assert [attack.reach for attack in creature_from(found.item).attacks] == ["ranged", "melee"]
    assert len(found.flags) == 2
