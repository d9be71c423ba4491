import re

import pytest

from rolegend_desktop.content.spells import find_spell, search_spells, spell_listings


@pytest.mark.parametrize(("edition", "count"), [("2024", 339), ("2014", 319)])
def test_every_spell_is_clean(edition, count):
    assert len(spell_listings(edition)) == count
    for name, listing in spell_listings(edition).items():
        spell = listing.read()
        assert name == spell.name
        assert not re.search(r"[*#|_<>]|MOD SAVE|[A-Za-z]{18}|^- |  ", spell.text, re.M), name
        if edition == "2024":
            assert not re.search(r"(?<!ft)\. [a-z]", spell.text), name
            assert ("\nAC " in spell.text) == (
                " stat block" in spell.text and "\nCR " in spell.text
            )


@pytest.mark.parametrize(
    ("name", "holds", "ends"),
    [
        ("Fireball", "8d6", "level above 3."),
        ("Find Steed", "Otherworldly Slam", "the spell’s level."),
        ("Find the Path", "Whenever you face a choice", "most direct."),
        ("Antilife Shell", "cast spells or make attacks", "the spell ends."),
        ("Antipathy/Sympathy", "can make a Wisdom saving throw", "affected again."),
        ("Animate Objects", "\nAnimated Object. Huge", "(Huge)."),
        ("Teleport", "\nVery familiar\t01–05\t06–13\t14–24\t25–00\n", "you intended."),
        ("True Polymorph", "the spell ends and it returns", "."),
        ("Water Walk", "quicksand, or lava", "."),
    ],
)
def test_text_is_back_where_it_belongs(name, holds, ends):
    text = find_spell(name, "2024").text
    assert holds in text and text.endswith(ends)


def test_search_forgives_a_typo():
    assert search_spells("firebal", "2024")[0].name == "Fireball"
    assert search_spells("majic misile", "2014")[0].name == "Magic Missile"
