import subprocess
import sys

import pytest

from rolegend_desktop.content.catalogue import Filters, Match, candidates, listings, search
from rolegend_desktop.model.statblock import StatBlock


def test_every_monster_is_there():
    assert (len(listings("2024")), len(listings("2014"))) == (330, 334)


@pytest.mark.parametrize(
    ("text", "edition", "name", "its_edition"),
    [
        ("goblin warrior", "2024", "Goblin Warrior", "2024"),
        ("gob", "2024", "Goblin Minion", "2024"),
        ("goblins", "2024", "Goblin Minion", "2024"),
        ("goblins", "2014", "Goblin", "2014"),
        ("og", "2024", "Ogre", "2024"),
        ("ogre", "2014", "Ogre", "2014"),
        ("wolves", "2024", "Wolf", "2024"),
        ("harpies", "2024", "Harpy", "2024"),
        ("owl bear", "2024", "Owlbear", "2024"),
        ("red adult", "2024", "Adult Red Dragon", "2024"),
        ("yuong red dragn", "2024", "Young Red Dragon", "2024"),
        ("tarasque", "2014", "Tarrasque", "2014"),
        ("will-o’-wisp", "2024", "Will-o'-Wisp", "2024"),
        ("orc", "2024", "Orc", "2014"),
        ("vampire", "2014", "Vampire, Vampire Form", "2014"),
        ("werewolf", "2014", "Werewolf, Hybrid Form", "2014"),
    ],
)
def test_the_first_result(text, edition, name, its_edition):
    first = search(text, edition)[0]
    assert (first.name, first.edition, first.block.name) == (name, its_edition, name)


def test_candidates_say_when_a_name_is_in_doubt():
    assert [(c.name, c.match) for c in candidates("gob min", "2024")] == [
        ("Goblin Minion", Match.PREFIX)
    ]
    assert len(candidates("goblin", "2024")) == 3
    assert [c.match for c in candidates("abolth", "2024")] == [Match.LOOSE]
    assert candidates("xyzzy", "2024") == []


def test_filters():
    found = search("", filters=Filters("20", "22", "Undead", "Medium"))
    assert [(each.name, each.edition) for each in found] == [("Lich", "2024"), ("Lich", "2014")]


def test_homebrew_comes_before_the_books():
    mine = StatBlock("Ogre", 18, 99, cr="2")
    assert candidates("ogre", "2024", [mine])[0].block is mine


def test_a_search_imports_no_slow_package():
    code = (
        "import sys; from rolegend_desktop.content.catalogue import search;"
        "[each.block for each in search('ogre')];"
        "sys.exit(any(name in sys.modules for name in ('dndwright', 'rapidfuzz')))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
