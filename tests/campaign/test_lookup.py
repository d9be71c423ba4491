import re

import pytest

from rolegend_desktop.campaign import lookup
from rolegend_desktop.content.srd import files
from rolegend_desktop.content.srd.texts import FLAWED, texts
from rolegend_desktop.licences import PACKAGE_FILES
from rolegend_desktop.model.statblock import StatBlock


@pytest.mark.parametrize(
    ("typed", "edition", "name", "kind", "source", "words"),
    [
        ("grappled", "2024", "Grappled", "Condition", "SRD 5.2.1", "Speed is 0"),
        ("grappled", "2014", "Grappled", "Condition", "SRD 5.1", "speed becomes 0"),
        ("firebal", "2024", "Fireball", "Spell", "SRD 5.2.1", "8d6"),
        ("cover", "2024", "Cover", "Rule", "SRD 5.1", "+5 bonus"),
        ("falling", "2014", "Falling", "Rule", "SRD 5.1", "20d6"),
        ("bag of holdnig", "2024", "Bag of Holding", "Magic item", "SRD 5.2.1", "500 pounds"),
        ("spell scroll", "2024", "Spell Scroll", "Magic item", "SRD 5.2.1", "single spell"),
        ("demon armor", "2024", "Demon Armor", "Magic item", "SRD 5.1", "Abyssal"),
        (
            "breastplate",
            "2024",
            "Breastplate",
            "Armor",
            "SRD 5.2.1",
            "AC 14 + Dex modifier (max 2)",
        ),
        ("sneak attack", "2024", "Sneak Attack", "Feature", "SRD 5.2.1", "1d6"),
        ("caltrops", "2024", "Caltrops", "Gear", "SRD 5.1", "DC 15"),
        ("owlbear", "2014", "Owlbear", "Monster", "SRD 5.1", "Keen Sight"),
    ],
)
def test_the_likeliest_entry_comes_first(typed, edition, name, kind, source, words):
    best = lookup.search(typed, edition)[0]
    assert (best.name, best.kind, best.source) == (name, kind, source)
    entry = best.read()
    assert words in (entry.text if kind == "Spell" else str(entry))


def test_a_rule_is_found_by_its_words():
    assert "Suffocating" in [each.name for each in lookup.search("hold breath", "2024")[:3]]


def test_homebrew_comes_before_the_srds():
    assert lookup.search("ogre", "2024", [StatBlock("Ogre", 9, 9)])[0].source == "Homebrew"


@pytest.mark.parametrize("edition", ["2024", "2014"])
def test_every_text_is_free_of_its_packages_marks(edition):
    marks = re.compile(r"MOD SAVE|System Reference Document|Rarity Varies|\*\*|##|\|")
    assert [each.name for each in texts(edition) if marks.search(each.read())] == []


def test_a_text_that_breaks_off_says_so():
    assert lookup.search("rod of lordly might", "2024")[0].read().endswith(FLAWED)


def test_the_installers_have_every_file_that_is_read(monkeypatch):
    read, real = [], files.data_path
    monkeypatch.setattr(files, "data_path", lambda *file: read.append(file) or real(*file))
    files.records_2024.cache_clear()
    texts.__wrapped__("2024")
    assert len(read) >= 5 and set(read) <= set(PACKAGE_FILES)
