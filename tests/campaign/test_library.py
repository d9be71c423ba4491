import pytest

from rolegend_desktop.campaign import Library
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.statblock import StatBlock

IMP, BIG_IMP, WISP = StatBlock("Imp", 13, 10), StatBlock("IMP", 13, 30), StatBlock("Wisp", 19, 22)


@pytest.fixture
def library():
    with Library.open() as library:
        library.change("Add Imp", [IMP])
        yield library


def test_reading_makes_no_file(home):
    assert Library.read() == {}
    assert not home.exists()


def test_a_change_is_one_step_that_survives_a_restart(library):
    library.change("Swap", [WISP], remove=["Imp"])
    assert Library.read() == {"Wisp": WISP}
    library.close()
    with Library.open() as reopened:
        assert reopened.undo() == "Swap"
        assert (reopened.monsters, reopened.undo_label) == ({"Imp": IMP}, "Add Imp")
        assert reopened.redo() == "Swap"
        assert reopened.monsters == {"Wisp": WISP}


def test_a_name_in_another_case_is_the_same_monster(library):
    library.change("Edit", [BIG_IMP])
    assert library.monsters == {"IMP": BIG_IMP}


def test_removing_a_stranger_changes_nothing(library):
    with pytest.raises(Refused, match="no monster named Ghost"):
        library.change("Delete", [WISP], remove=["Ghost"])
    assert library.monsters == {"Imp": IMP}


def test_an_import_is_taken_back_and_put_back_past_later_changes(library):
    other = StatBlock("Other", 1, 1)
    library.change("Import", [BIG_IMP, WISP], token="t")
    library.change("Add Other", [other])
    for applied, expected in ((False, [IMP]), (False, [IMP]), (True, [BIG_IMP, WISP])):
        library.follow("t", applied)
        assert library.monsters == {block.name: block for block in [*expected, other]}
    assert library.position == 5


def test_taking_an_import_back_spares_what_was_edited_or_deleted_since(library):
    edited = StatBlock("Wisp", 19, 99)
    library.change("Import", [StatBlock("Imp", 1, 1), WISP], token="t")
    library.change("Edit", [edited], remove=["Imp"])
    library.follow("t", applied=False)
    library.follow("unknown", applied=False)
    assert library.monsters == {"Wisp": edited}
