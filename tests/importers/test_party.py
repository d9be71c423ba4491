import datetime

import pytest

from rolegend_desktop.content.heroes.sheet import worked_out
from rolegend_desktop.importers import Unreadable, Watch
from rolegend_desktop.importers.columns import reassigned
from rolegend_desktop.importers.party import NoHeadings, read_sheet
from rolegend_desktop.model.abilities import Defence
from tests.importers.samples import PARTY, only, read, workbook


def figures(content):
    creatures = (found.item for found in read(content).found)
    return [(c.name, c.hp, c.max_hp, c.ac, c.initiative_bonus, c.resistances) for c in creatures]


RIGHT = [
    ("Zoë Marsh", 17, 24, 16, 1, (Defence("cold"), Defence("fire"))),
    ("Pell", 21, 21, 14, -1, ()),
]


def separated(separator):
    return PARTY.replace(",", separator).replace(f"cold{separator}", "cold,")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_separator_and_line_end(encoding, separator, line_end):
    assert figures(separated(separator).replace("\n", line_end).encode(encoding)) == RIGHT


@pytest.mark.parametrize(
    "saved",
    [
        f"Our party, since March\n\n{PARTY},,,\nTotal,,,,45\nGold: 12\n",
        f"sep=;\n{separated(';')}",
        PARTY.replace("Name,", " CHARACTER NAME ,").replace("HP,AC", "hit points,Armour Class"),
        PARTY.replace("17/24", "17 of 24").replace(",16,", ",16 (shield),").replace("-1", "−1"),
        PARTY.replace(",21,14,", ",21.0,1.4E+01,"),
        PARTY + PARTY.splitlines()[0],
    ],
)
def test_as_people_save_it(saved):
    assert figures(saved) == RIGHT


@pytest.mark.parametrize("name", ["Иван", "ÅÄÖ", "龍", "D’Arcy “Red”"])
def test_a_short_utf8_file_keeps_its_letters(name):
    assert only(f"name,hp,ac\n{name},12,14\n".encode()).item.name == name


def test_a_character_to_a_column():
    assert figures("Name\tPell\tOda\nHP\t21\t30\nAC\t14\t18") == [
        ("Pell", 21, 21, 14, 0, ()),
        ("Oda", 30, 30, 18, 0, ()),
    ]


def test_name_beside_character_is_the_players():
    pell = only("Name,Character,Current HP,Max HP,AC\nAsh,Pell,4,21,14").item
    assert (pell.name, pell.player, pell.hp, pell.max_hp) == ("Pell", "Ash", 4, 21)


def test_classes_give_the_level_and_hit_dice_and_scores_the_rest():
    pell = only("PC,Class,HP,AC,Dex,Wis\nPell,Rogue 3 / Fighter 2,38,15,16,8").item
    assert [(c.maximum, c.hit_die) for c in pell.counters[1:]] == [(3, 8), (2, 10)]
    assert (pell.level, pell.initiative_bonus, pell.medicine_bonus) == (5, 3, -1)


@pytest.mark.parametrize("cell", ["lots", "30-Sep", "9/30/2024", "4d8", "1.234", "#REF!"])
def test_hit_points_that_cannot_be_read_are_flagged_and_not_guessed(cell):
    found = only(f"Name,HP,AC\nPell,{cell},14")
    assert found.lacks_hp
    assert cell in found.flags[0]


def test_a_resistance_that_holds_only_sometimes_is_flagged_and_not_applied():
    found = only("Name,HP,AC,Resists\nOda,30,15,poison (dwarf); slashing (while raging)")
    assert found.item.resistances == (Defence("poison"),)
    assert "while raging" in found.flags[0]


def test_a_workbook_is_read_from_the_sheet_that_has_the_party():
    party = [
        ["Tuesdays"],
        [],
        ["Hero", "HP", "AC"],
        ["Pell", 21, 14.0],
        ["Oda", datetime.date(2024, 9, 30), 18],
    ]
    pell, oda = read(workbook(Loot=[["Item", "Gold"], ["Rope", 1]], Party=party)).found
    assert (pell.item.name, pell.item.max_hp, pell.item.ac) == ("Pell", 21, 14)
    assert oda.lacks_hp
    assert "date" in oda.flags[0]


def test_cells_without_headings_are_read_once_their_columns_are_named():
    with pytest.raises(NoHeadings) as refusal:
        read("Pell\t14\t21\nOda\t18\t30")
    sheet = refusal.value.findings.sheet
    columns = reassigned(("name", "max_hp", ""), 2, "max_hp")
    found = read_sheet(sheet._replace(columns=columns), Watch()).found
    assert [(each.item.name, each.item.max_hp) for each in found] == [("Pell", 21), ("Oda", 30)]


def test_a_file_cut_inside_quotes_is_refused():
    with pytest.raises(Unreadable, match="cut short"):
        read(PARTY[: PARTY.index("fire")])


def test_a_class_brings_its_saves_and_a_typed_one_stands():
    sheet = "Name,Class,Level,HP,AC,Int,Wis,Con,Con save\nPell,Wizard,12,74,13,20,12,14,6\n"
    saves = worked_out(read(sheet.encode()).found[0].item, "2014").saves
    assert (saves["int"], saves["wis"], saves["con"]) == (5 + 4, 1 + 4, 6)
