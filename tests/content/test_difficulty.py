import pytest

from rolegend_desktop.content.catalogue import search
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.difficulty import difficulty
from rolegend_desktop.model.table import Squad


def judge(edition, levels, **counts):
    squads = [Squad(creature_from(search(n, edition)[0].block), c) for n, c in counts.items()]
    return difficulty(squads, levels, edition)


@pytest.mark.parametrize(
    ("wolves", "name"), [(1, "Low"), (4, "Low"), (5, "Moderate"), (8, "High"), (9, "Beyond High")]
)
def test_2024_spends_a_budget(wolves, name):
    found = judge("2024", [1] * 4, wolf=wolves)
    assert found.marks == {"Low": 200, "Moderate": 300, "High": 400}
    assert (found.name, found.xp, found.weighed_xp) == (name, 50 * wolves, 50 * wolves)


def test_2014_weighs_the_number_of_monsters():
    found = judge("2014", [3, 3, 3, 2], bugbear=1, hobgoblin=3)
    assert found.marks == {"Easy": 275, "Medium": 550, "Hard": 825, "Deadly": 1400}
    assert (found.name, found.xp, found.weighed_xp) == ("Hard", 500, 1000)


@pytest.mark.parametrize(
    ("party", "wolves", "multiplier"),
    [(4, 1, 1), (4, 2, 1.5), (4, 6, 2), (4, 7, 2.5), (4, 15, 4), (2, 15, 5), (6, 1, 0.5)],
)
def test_2014_multipliers(party, wolves, multiplier):
    assert judge("2014", [5] * party, wolf=wolves).multiplier == multiplier


def test_a_creature_that_cannot_attack_is_worth_nothing():
    assert [judge("2024", [1], **{name: 1}).xp for name in ("shrieker", "cat")] == [0, 10]


def test_no_verdict_without_a_party():
    assert judge("2024", [], wolf=2)[:2] == ("", 100)
