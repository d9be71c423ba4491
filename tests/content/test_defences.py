import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolegend_desktop.content.defences import describe_defences, read_defences
from rolegend_desktop.model.abilities import Defence, defences_text
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES

WEAPONS = "bludgeoning, piercing, slashing"


@pytest.mark.parametrize(
    ("text", "means", "notes"),
    [
        ("Fire, Cold", "fire, cold", ""),
        (
            "cold; bludgeoning, piercing, and slashing from nonmagical attacks "
            "that aren't silvered",
            f"cold; {WEAPONS} unless magical or silvered",
            "",
        ),
        (
            "fire, bludgeoning, piercing and slashing damage from non-magical weapons, acid",
            f"fire, acid; {WEAPONS} unless magical",
            "",
        ),
        (
            "piercing and slashing from nonmagical attacks not made with adamantine weapons",
            "piercing, slashing unless magical or adamantine",
            "",
        ),
        ("poison, nonmagical slashing", "poison; slashing unless magical", ""),
        ("all damage", "all", ""),
        ("damage from spells", "", "damage from spells"),
        ("piercing from magic weapons of the good", "", "piercing from magic weapons of the good"),
        ("cold; fire while in dim light", "cold", "fire while in dim light"),
        ("shadow, fire, void, cold", "fire, cold", "shadow; void"),
        ("None", "", ""),
        ("—", "", ""),
    ],
)
def test_phrases(text, means, notes):
    found = read_defences(text)
    assert (defences_text(found.defences), found.notes) == (means, notes)


def test_a_2024_line_mixes_damage_and_conditions():
    found = read_defences("Poison; Exhaustion, Poisoned, Charmed (except by its master)")
    assert found.defences == (Defence("poison"),)
    assert found.conditions == ("exhaustion", "poisoned")
    assert found.notes == "charmed (except by its master)"


UNLESS = [(), ("magical",), ("silvered",), ("magical", "silvered"), ("magical", "adamantine")]


@given(st.dictionaries(st.sampled_from([*DAMAGE_TYPES, "all"]), st.sampled_from(UNLESS)))
def test_what_is_described_reads_back(chosen):
    defences = tuple(Defence(kind, unless) for kind, unless in chosen.items())
    assert set(read_defences(describe_defences(defences)).defences) == set(defences)
