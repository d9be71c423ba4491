"""What a screen reader is told: each outcome once, and each number with its meaning."""

from PySide6.QtCore import Qt

from rolegend_desktop.ui.features.order.model import Column
from rolegend_desktop.ui.kit.widgets import keys
from tests.ui.driving import enter, focused, press, write


def test_a_line_is_previewed_and_then_its_result_is_told_once(fight, heard):
    write("aria 5")
    assert heard()[-1] == "Aria takes 5, 15 → 10"
    described = fight.bar.field.accessibleDescription()
    press("Return")
    assert heard() == ["Aria takes 5, 15 → 10"]
    assert fight.bar.field.accessibleDescription() == described  # A change would be spoken too.
    press("Ctrl+Z")
    assert heard() == ["Undone: 5 damage to Aria"]


def test_a_refusal_is_told_once(fight, heard):
    press("Ctrl+R")
    assert heard() == ["No roll is due."]


def test_selecting_from_the_bar_reads_the_row(fight, heard):
    enter("aria 15")
    heard()
    press("Down")
    [said] = heard()
    assert said.startswith("Aria, 0 of 15 hit points, AC 14, Dying, 0 successes, 0 failures")


def test_the_numbers_of_a_row_say_what_they_are(fight):
    cells = (fight.party.order.index(0, column) for column in Column)
    spoken = [cell.data(Qt.ItemDataRole.AccessibleTextRole) for cell in cells]
    assert spoken[:3] == ["Initiative 40", "Aria, whose turn it is", "AC 14"]
    assert spoken[Column.HP] == "15 of 15 hit points"


def test_a_dialog_tells_its_preview_and_the_bar_has_the_news_on_return(fight, heard):
    press("Down", "Ctrl+D")
    write("9")
    assert heard()[-1] == "Aria takes 9, 15 → 6, Bloodied"
    press("Return")
    assert focused().accessibleDescription() == "Done: 9 damage to Aria"


def test_a_roll_call_tells_who_saved(fight, heard):
    press("Down", "Ctrl+S")
    write("12")
    fight.stage.page.rows[0].field.setFocus()
    write("15")
    press("Return")
    assert "Aria Wisdom save 15 against DC 12" in heard()[-1]


def test_the_bestiary_tells_what_a_search_finds_and_what_was_added(fight, heard):
    press("Ctrl+Shift+B")
    write("lion")
    assert heard()[-1] == "Lion, 1, 2024"
    press("Return")
    [said] = heard()
    assert said.startswith("Now 1 × Lion.")
    write("zzzz")
    assert heard()[-1] == "Nothing fits."
    press("Esc")


def test_the_list_of_shortcuts_has_every_one_with_the_fight_first(fight):
    press("Shift+F1")
    tree = focused()
    rows = [tree.topLevelItem(n) for n in range(tree.topLevelItemCount())]
    bound = {keys(action.shortcut().toString()) for action in fight.menus.actions.values()}
    assert rows[0].text(0) == "Fight" and bound <= {row.text(1) for row in rows}
    press("Esc")


def test_the_feed_reads_its_newest_entry(fight, heard):
    enter("aria 5")
    heard()
    fight.side.feed.view.setFocus()
    assert heard()[0].startswith("Aria takes 5. 15 → 10. ")
