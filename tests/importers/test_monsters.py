import pytest

from benchmarks.monster_files import WRITERS, monsters
from rolegend_desktop.content.attack_lines import usual_parts
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Defence, Save, parts_text
from tests.importers import samples
from tests.importers.samples import BLOCK_2014, BLOCK_2024, attacks, item, only, read


def forced_save(block, name):
    ability = next(each for each in creature_from(block).abilities if name.startswith(each.name))
    save = next(step for step in ability.steps if isinstance(step, d.Save))
    forced = Save(save.abilities[0], save.dc, "half" if save.half else "none")
    return forced, parts_text(usual_parts(save.fail))


def test_a_2014_block_wrapped_as_in_a_pdf():
    found = only(BLOCK_2014)
    warden = found.item
    assert found.flags == ()
    assert (warden.name, warden.type, warden.edition) == ("Bog Warden", "Plant (Treant)", "2014")
    assert (warden.ac, warden.max_hp, warden.hit_dice, warden.cr) == (15, 68, "8d10+24", "4")
    assert list(warden.saves.values()) == [4, -1, 5, -2, 3, -2]
    assert Defence("slashing", ("magical",)) in warden.resistances
    assert "difficult terrain" in warden.entries[0].text
    assert "15-foot cone" in warden.entries[2].text
    assert attacks(warden) == {"Bough": (6, "2d8+4 bludgeoning + 1d6 poison")}
    assert forced_save(warden, "Marsh Gas") == (Save("con", 13, "half"), "4d6 poison")


def test_a_2024_block():
    wight = only(BLOCK_2024).item
    assert (wight.size, wight.edition, wight.initiative_bonus) == ("Medium or Small", "2024", 4)
    assert list(wight.saves.values()) == [1, 4, 2, -2, 3, 2]
    assert wight.immunities == (Defence("necrotic"), Defence("poison"))
    assert wight.condition_immunities == ("exhaustion", "poisoned")
    assert attacks(wight) == {"Cold Flame": (4, "2d6+2 cold")}
    assert wight.entries[-1].section == "bonus_action"


@pytest.mark.parametrize(
    "copied",
    [
        BLOCK_2014.replace("\n", "\r\n"),
        BLOCK_2014.replace("\n", "\n\n"),
        BLOCK_2014.replace(" ", "\t\r \xa0"),
        BLOCK_2014.replace("Resistances cold;", "Resistan ces col d ;"),
        BLOCK_2014.replace("Bog Warden", "BOG WARDEN").replace("Actions", "ACTIONS"),
        BLOCK_2014.replace("Armor Class ", "Armor Class\n").replace("Hit Points", "Hit Points:"),
        BLOCK_2014.replace("one target.", "112\nChapter 3: Bestiary\none target."),
        BLOCK_2014.replace("diffi-", "diﬃ\xad"),
    ],
)
def test_what_copying_does_to_a_block_changes_nothing(copied):
    assert only(copied) == only(BLOCK_2014)


def test_a_chapter_gives_each_block_and_leaves_the_lore_out():
    lore = "Wights\nThey carry lamps.\nBorn of Fog. A lamp deals 99 (1d4) fire damage in tales.\n"
    warden, wight = read(f"Things of the fen\n{BLOCK_2014}{lore}{BLOCK_2024}").found
    assert (warden.item, wight.item) == (only(BLOCK_2014).item, only(BLOCK_2024).item)
    assert "lore" in warden.flags[0]


def test_a_block_that_is_cut_short_says_so():
    assert "cut short" in only(BLOCK_2014[: BLOCK_2014.index("Saving")]).fault
    assert "cut short" in only(BLOCK_2014[: BLOCK_2014.index("plus 3")]).flags[0]


def test_an_attack_that_will_not_roll_is_flagged():
    assert "Bough" in only(BLOCK_2014.replace("+6 to hit", "+PB to hit")).flags[0]


def test_legacy_homebrewery_ends_with_its_quote():
    hound = only(samples.LEGACY_MARKDOWN).item
    assert (hound.name, hound.ac, hound.max_hp, hound.cr) == ("Salt Hound", 12, 22, "1/2")
    assert [entry.name for entry in hound.entries] == ["Keen nose", "Bite"]
    assert attacks(hound) == {"Bite": (4, "1d8+2 piercing")}


def test_fight_club():
    imp = only(samples.XML).item
    assert (imp.size, imp.type, imp.ac_note) == ("Tiny", "Fiend (Devil)", "soot & ash")
    assert (imp.saves["dex"], imp.saves["cha"]) == (5, 4)
    assert attacks(imp) == {"Poker": (5, "1d4+3 piercing")}
    assert creature_from(imp).counter("Cinders").recharge_on == 5


def test_5etools_tags_and_copies():
    stalker, old, stranger = read(samples.FIVETOOLS).found
    assert (stalker.item.ac, stalker.item.max_hp, stalker.item.initiative_bonus) == (13, 30, 4)
    assert stalker.item.resistances == (Defence("cold"), Defence("piercing", ("magical",)))
    assert attacks(stalker.item) == {"Sickle": (5, "1d6+3 slashing")}
    assert forced_save(stalker.item, "Hiss (Recharge 5–6)") == (
        Save("wis", 12, "none"),
        "2d6 psychic",
    )
    assert (old.item.ac, old.item.max_hp, attacks(old.item)) == (13, 50, {})
    assert stranger.lacks_hp
    assert "Nobody" in stranger.flags[0]


def test_a_5etools_copy_of_an_srd_monster_says_where_its_figures_came_from():
    found = only({"monster": [{"name": "Guard Wolf", "_copy": {"name": "Wolf", "source": "MM"}}]})
    assert (found.item.ac, found.item.max_hp) == (13, 11)
    assert "SRD" in found.flags[0]


def test_open5e_is_read_from_its_text_and_not_its_structured_attacks():
    crab = only({"results": [samples.OPEN5E_V2]}).item
    assert (crab.cr, crab.resistances) == ("1/4", (Defence("cold"),))
    assert attacks(crab) == {"Pinch": (3, "1d6+1 bludgeoning")}
    assert creature_from(crab).counter("Pinch").maximum == 2


def test_foundry_activities_are_worded_as_a_stat_block():
    found = only(samples.foundry_monster(samples.GORE, samples.BELLOW))
    assert found.flags == ()
    assert found.item.entries[0].text == (
        "Melee Attack Roll: +6, reach 5 ft. Hit: 10 (2d6 + 3) piercing damage."
    )
    assert forced_save(found.item, "Bellow (Recharge 5–6)") == (Save("con", 13), "4d8 thunder")


def test_entries_are_put_in_the_books_order():
    monster = samples.foundry_monster(samples.GORE, item("Thick Hide", "feat"))
    assert [entry.section for entry in only(monster).item.entries] == ["trait", "action"]


def test_an_older_foundry_weapon_with_no_description_still_rolls():
    damage = {"parts": [["1d8 + @mod", "piercing"], ["1d6", "fire"]]}
    bow = item("Bow", "weapon", actionType="rwak", activation={"type": "action"}, damage=damage)
    assert attacks(only(samples.foundry_monster(bow)).item) == {
        "Bow": (5, "1d8+2 piercing + 1d6 fire")
    }


@pytest.mark.parametrize("kind", WRITERS)
def test_srd_monsters_roll_the_same_after_a_trip_through_each_format(kind):
    def played(block):
        c = creature_from(block)
        defences = [set(each) for each in (c.resistances, c.immunities, c.vulnerabilities)]
        return c.name, c.ac, c.max_hp, c.saves, defences, c.condition_immunities, attacks(c)

    blocks = monsters(150)
    found = read(WRITERS[kind](blocks)).found
    assert [played(each.item) for each in found] == [played(block) for block in blocks]
