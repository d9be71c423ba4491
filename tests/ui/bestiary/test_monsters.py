from PySide6.QtTest import QAbstractItemModelTester

from rolegend_desktop.model.statblock import StatBlock
from tests.ui.driving import button, click, dialog, enter, focused, press, write


def foes(window):
    return [c for c in window.desk.table.creatures.values() if not c.in_party]


def test_four_goblins_and_an_ogre_in_ten_inputs(window):
    press("Ctrl+B")
    enter("4gob")
    assert "Added 4 × Goblin Minion" in dialog().status.text()
    enter("og")
    press("Ctrl+Return")
    assert [c.name for c in foes(window)] == [*(f"Goblin Minion {n}" for n in range(1, 5)), "Ogre"]
    assert [c.max_hp for c in foes(window)] == [7, 7, 7, 7, 68]
    assert len(window.desk.table.combat.order) == 9


def test_arrows_choose_while_typing_goes_on(window):
    tab = window.desk.open("bestiary").current
    QAbstractItemModelTester(
        tab.finder.model, QAbstractItemModelTester.FailureReportingMode.Warning
    )
    write("2 gob")
    press("Down")
    assert focused() is tab.finder.field
    assert "Nimble Escape" in tab.page.toPlainText() and "Scimitar" in tab.page.toPlainText()
    press("Return")
    assert [c.name for c in foes(window)] == ["Goblin Warrior 1", "Goblin Warrior 2"]


def test_rolled_hit_points_by_mouse(window):
    tab = window.desk.open("bestiary").current
    write("ogre")
    tab.count.setValue(20)
    tab.roll_hp.click()
    click(tab.add_button)
    rolled = [c.max_hp for c in foes(window)]
    assert len(rolled) == 20 and len(set(rolled)) > 1
    assert all(32 <= hp <= 104 for hp in rolled)  # 8d10 + 24


def test_filters(window):
    tab = window.desk.open("bestiary").current
    for dropdown, value in zip(tab.filters, ("20", "22", "Undead", "", "SRD 5.1"), strict=True):
        dropdown.value = value
    assert [listing.name for listing in tab.finder.model.rows] == ["Lich"]


def test_what_cannot_be_added_says_why(window):
    compendium = window.desk.open("bestiary")
    enter("xyzzy")
    assert "No monster fits" in compendium.current.page.toPlainText()
    for typed, reason in (("9999 ogre", "at most 2,000"), ("0 ogre", "at least one")):
        compendium.current.finder.field.clear()
        enter(typed)
        assert reason in compendium.error.text()
    assert foes(window) == []


def test_undo_without_leaving(window):
    window.desk.open("bestiary")
    enter("ogre")
    press("Ctrl+Z")
    assert foes(window) == []


def test_homebrew_is_listed_and_stays_text(window):
    window.desk.library.change("Add", [StatBlock("<b>Zoë</b> & co", 12, 30)])
    tab = window.desk.open("bestiary").current
    write("zoe")
    assert "<b>Zoë</b> & co" in tab.page.toPlainText()
    click(button(tab, "Edit"))
    assert dialog().current.form.texts["name"].text() == "<b>Zoë</b> & co"
