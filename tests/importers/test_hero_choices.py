"""What an import puts on a hero's sheet beside its figures."""

from msgspec.structs import replace

from rolegend_desktop.content.heroes.sheet import worked_out
from rolegend_desktop.importers.exporters import party_csv
from rolegend_desktop.model.abilities import Attack, Part
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.hero import Derived
from tests.importers.samples import beyond, foundry_hero, item, only

TEXT = "<p>The target must succeed on a Strength saving throw or take 2d6 cold damage.</p>"


def test_foundry_keeps_a_spell_from_outside_the_srd_as_homebrew():
    snare = item(
        "Snare of Ice", "spell", level=2, description={"value": TEXT}, properties=["concentration"]
    )
    found = only(foundry_hero(snare, item("Champion", "subclass"), item("Web", "spell", level=2)))
    assert (found.item.classes, found.item.has) == ({"fighter": 3}, ("Champion", "Web"))
    assert "Snare of Ice" in " ".join(found.flags)
    held = {each.name: each for each in worked_out(found.item, "2024").abilities}
    (cast,) = held["Snare of Ice"].steps
    assert [type(step).__name__ for step in cast.written[0].steps] == ["Concentrate", "Save"]


def test_beyond_keeps_a_feat_from_outside_the_srd_and_flags_it():
    feat = {
        "definition": {
            "name": "Fireproof",
            "description": "<p>You have resistance to fire damage.</p>",
        }
    }
    found = only(beyond(feats=[feat, {"definition": {"name": "Alert"}}]))
    assert (found.item.has, [brew.name for brew in found.item.homebrew]) == (
        ("Human", "Alert"),
        ["Fireproof"],
    )
    assert "Fireproof" in " ".join(found.flags) and "Alert" not in " ".join(found.flags)


def test_a_files_own_lines_keep_their_names_and_a_spell_its_bonus():
    lines = (Attack("Crossbow, Heavy", 9, (Part(roll="1d10"),)), Attack("Fire Bolt", 7))
    aria = replace(
        new_creature("Aria", 9), classes={"wizard": 1}, has=("Crossbow, Heavy",), attacks=lines
    )
    aria = worked_out(replace(aria, derived=Derived(stated=("ac",))), "2024")
    assert [(line.name, line.bonus) for line in aria.attacks] == [
        ("Crossbow, Heavy", 9),
        ("Fire Bolt", 7),
    ]
    assert aria.casting.attack == 7


def test_a_multiclass_hero_comes_back_from_a_spreadsheet():
    has = ("Thief", "Rapier", "Potion of Healing", "Potion of Healing", "Stealth Expertise")
    aria = replace(
        new_creature("Aria", 30), classes={"rogue": 3, "fighter": 2}, has=has, masteries=("Rapier",)
    )
    aria = worked_out(replace(aria, rolls_own=True), "2024")
    back = worked_out(only(party_csv([aria])).item, "2024")
    assert replace(back, counters=set(back.counters)) == replace(aria, counters=set(aria.counters))
