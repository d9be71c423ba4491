from functools import partial
from operator import methodcaller

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QLineEdit

from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import Damage, Remove, StartCombat
from tests.ui.fight.table import CAST, Key, press, shown, tab_stops

opening = partial(methodcaller, "open")
NEED_CREATURES = [opening(name) for name in ("check", "saves", "initiative")]
OPENERS = (
    opening("time"),
    opening("time", "short"),
    opening("add_creature", "monster"),
    opening("edit_creature", "aria"),
)


@pytest.mark.parametrize("open_dialog", OPENERS)
def test_it_fits_and_tab_reaches_named_controls(desk, open_dialog):
    desk.select(["aria", "drake"])
    open_dialog(desk)
    dialog = shown(desk)
    assert dialog.width() <= 1260 and dialog.height() <= 670
    stops = tab_stops(dialog)
    assert all(stop.accessibleName() for stop in stops)
    assert stops[(stops.index(dialog.apply_button) + 1) % len(stops)] is not dialog.cancel_button
    fields = [f for f in dialog.findChildren(QLineEdit) if f.isVisible() and f.isEnabled()]
    assert {field.focusProxy() or field for field in fields} <= set(stops)  # As in a spin box.
    press(Key.Key_Escape)
    assert (shown(desk), desk.campaign.position) == (None, 1)


class WindowsShown(QObject):
    def __init__(self):
        super().__init__()
        self.windows = []

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
            self.windows.append(watched)
        return False


@pytest.mark.parametrize("open_dialog", OPENERS)
def test_no_control_flashes_up_as_a_window_of_its_own(qapp, desk, open_dialog):
    desk.perform(StartCombat({creature.id: 1 for creature in CAST}))
    desk.perform(Damage(("borin",), (Part(31),)))
    desk.select(["aria", "drake"])
    watch = WindowsShown()
    qapp.installEventFilter(watch)
    open_dialog(desk)
    qapp.removeEventFilter(watch)
    assert watch.windows == [shown(desk)]


@pytest.mark.parametrize("open_dialog", NEED_CREATURES)
def test_an_empty_table_gets_a_message(qtbot, desk, open_dialog):
    desk.perform(Remove(desk.table.order))
    with qtbot.waitSignal(desk.said) as said:
        open_dialog(desk)
    assert "first" in said.args[0] and shown(desk) is None
