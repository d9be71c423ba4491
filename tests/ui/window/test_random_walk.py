"""Seeded random keys and clicks over the whole window, while a player taps at a phone.

WALK_STEPS=10000 makes it a long one.
"""

import os
import random
from contextlib import closing

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMenuBar,
    QTabBar,
    QWidget,
)

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.commands import AddCreatures
from rolegend_desktop.phones import server
from rolegend_desktop.ui.features.order.model import Column
from rolegend_desktop.ui.features.phones import networks
from rolegend_desktop.ui.features.phones.link import Link
from rolegend_desktop.ui.features.stage.pad import Pad
from tests.campaign.real_play import RealPlay
from tests.phones.fidgeting import Fidget
from tests.ui.driving import LEFT, PLAIN, enter, focused, press, write

STEPS = int(os.environ.get("WALK_STEPS", 400))
SEED = int(os.environ.get("WALK_SEED", 1))
OPENING = 2  # Steps on the Stage alone, while it has the pad and the strip.

KEYS = (
    *("Return", "Return", "Return", "Esc", "Tab", "Tab", "Shift+Tab", "Up", "Down", "Shift+Down"),
    *("Left", "Right", "Space", "Backspace", "Delete", "Home", "End", "PgDown", "F6", "F2"),
)
WORDS = (
    *("1", "5", "7", "14", "20", "0", "-3", "+4", "99", "2d6+3", "8d6 fire", "d20", "1d0", "gob"),
    *("aria", "fire", "<b>x</b>", "D&D", "=1+1", "Zoë", "🐉", "שלום", "melee", " ", "'", '"'),
)
LINES = (
    *("add 3 goblin warrior", "add troll", "add zombie", "add Hobb 12", "add young red dragon"),
    *("{} 9 fire", "{} 30", "{} 5 melee", "{} heal 2d4", "{} temp 5", "{} save", "{} stable"),
    *("{} poisoned", "{} conc bless", "{} bless", "{} hide", "{} set hp 3", "{} revive"),
    *("add ghoul", "add wolf", "ghoul attacks {} claw nat 19", "wolf attacks {} nat 19", "{} rage"),
    *("party 4d6 cold dex dc 13", "start", "next", "next", "save", "end", "wait 30m", "rest long"),
)
# Quitting ends the walk, the narration settings can reach for a server, and phones are on already.
NOT_WALKED = ("quit", "narration", "phones")


class Walker:
    def __init__(self, window):
        self.window, self.random = window, random.Random(SEED)
        self.unreached = {"CardButton", "Pad", "strip"}
        for key in NOT_WALKED:
            window.menus.actions[key].setEnabled(False)
        self.chords = [a.shortcut().toString() for a in window.menus.actions.values()]

    def step(self, playing):
        focused()
        if popup := QApplication.activePopupWidget():
            self.use_popup(popup)
        elif isinstance(modal := QApplication.activeModalWidget(), QFileDialog):
            modal.reject()
        elif focused() is None:
            self.window.activateWindow()
        elif focused().window() is not self.window and self.random.random() < 0.06:
            press("Esc")
        else:
            moves = (self.click, self.key, self.word, self.line, self.chord, self.menu, self.play)
            (self.play if playing else self.random.choices(moves, (8, 5, 3, 4, 3, 1, 8))[0])()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def use_popup(self, popup):
        choices = popup.actions() if isinstance(popup, QMenu) else []
        if choices:
            place = popup.actionGeometry(self.random.choice(choices)).center()
            QTest.mouseClick(popup, LEFT, PLAIN, place)
        else:
            QTest.keyClick(popup, self.random.choice([Qt.Key.Key_Down, Qt.Key.Key_Return]))
        if self.random.random() < 0.3 and (popup := QApplication.activePopupWidget()):
            popup.close()

    def click(self):
        top = QApplication.activeModalWidget() or focused().window()
        controls = (QAbstractButton, QAbstractScrollArea, QLineEdit, QComboBox, QTabBar)
        widgets = [
            w
            for w in top.findChildren(QWidget)
            if isinstance(w, controls) and w.window() is top and not w.visibleRegion().isEmpty()
        ]
        widgets += [self.window.party] * 12 * (top is self.window)
        if not widgets:
            return
        widget = self.random.choice(widgets)
        widget = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        point = QPoint(*(self.random.randrange(max(1, n)) for n in widget.size().toTuple()))
        luck = self.random.random()
        if luck < 0.08:
            QTest.mouseDClick(widget, LEFT, PLAIN, point)
        elif luck < 0.14:
            reason = QContextMenuEvent.Reason.Mouse
            event = QContextMenuEvent(reason, point, widget.mapToGlobal(point))
            QApplication.sendEvent(widget, event)
        elif luck < 0.2 and widget is self.window.party.viewport():
            end = point + QPoint(0, self.random.randint(-120, 120))
            QTest.mousePress(widget, LEFT, PLAIN, point)
            QTest.mouseMove(widget, end)
            QTest.mouseRelease(widget, LEFT, PLAIN, end)
        else:
            held = Qt.KeyboardModifier.ControlModifier if luck > 0.9 else PLAIN
            QTest.mouseClick(widget, LEFT, held, point)

    def play(self):
        """A card, a switch, an answer in the strip, the pad, or a row to aim at."""
        if QApplication.activeModalWidget():
            return
        stage = self.window.stage
        parts = (*stage.findChildren(QAbstractButton), *stage.findChildren(Pad))
        shown = [w for w in parts if w.isEnabled() and not w.visibleRegion().isEmpty()]
        kinds = {"row": [self.window.party.viewport()]}
        for widget in shown:
            kind = "strip" if stage.strip.isAncestorOf(widget) else type(widget).__name__
            kinds.setdefault(kind, []).append(widget)
        kind = self.random.choice(sorted(self.unreached & set(kinds) or kinds))
        self.unreached.discard(kind)
        widget = self.random.choice(kinds[kind])
        point = QPoint(*(self.random.randrange(max(1, n)) for n in widget.size().toTuple()))
        QTest.mouseClick(widget, LEFT, PLAIN, point)

    def key(self):
        press(self.random.choice(KEYS))

    def word(self):
        write(self.random.choice(WORDS))

    def line(self):
        if focused() is self.window.bar.field:
            names = [c.name for c in self.window.desk.table.creatures.values()] or ["nobody"]
            press("Esc")
            write(self.random.choice(LINES).format(self.random.choice(names)))
        press("Return")

    def chord(self):
        press(self.random.choice([chord for chord in self.chords if chord]))

    def menu(self):
        bar = self.window.findChild(QMenuBar)
        if not QApplication.activeModalWidget() and not bar.isNativeMenuBar():
            place = bar.actionGeometry(self.random.choice(bar.actions())).center()
            QTest.mouseClick(bar, LEFT, PLAIN, place)


def assert_the_screen_agrees_with_the_file(window):
    saved, model = Campaign.read(window.desk.campaign.path), window.party.order
    if flying := window.desk.suspense.change:  # It is saved, and no view may show it yet.
        assert flying.after == saved
        saved = flying.before
    assert window.desk.table == saved == model.table
    assert set(model.places) == set(saved.order)
    for place, row in enumerate(model.rows):
        if row.single:
            hp = saved.creatures[row.creatures[0]].hp
            assert model.index(place, Column.HP).data().startswith(f"{hp} / ")
    if shown := getattr(window.stage.page, "creature", None):
        assert shown == saved.creatures[shown.id]
    assert window.stage.strip.isVisible() == bool(window.stage.strip.items)


def close_whatever_blocks():
    if blocking := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        blocking.close()


def test_a_random_walk_raises_nothing_and_the_screen_agrees_with_the_file(window, monkeypatch):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
    window.desk.campaign.dice = RandomDice(SEED)
    window.desk.remember("animate", True)
    for line in ("add troll", "aria init 40", "aria 15", "start", "cael conc bless", "cael 3"):
        enter(line)  # Aria is dying on the Stage, and Cael's save waits in the strip.
    anyone = RealPlay(SEED)
    newcomers = (anyone.hero(), anyone.hero(), anyone.monster(), anyone.monster())
    window.desk.perform(AddCreatures(tuple(replace(each, initiative=9) for each in newcomers)))
    walker, changes = Walker(window), []
    window.desk.changed.connect(changes.append)
    # Qt's own combo boxes and context menus may run an event loop until they are answered.
    watchdog = QTimer(window, interval=2000, timeout=close_whatever_blocks)
    monkeypatch.setattr(networks, "networks", list)  # Only ever the loopback address.
    monkeypatch.setattr(server, "MOST_AT_ONCE", 10**6)
    url = Link.of(window.desk).turn_on("127.0.0.1", 0).url
    with closing(Fidget(url, SEED, QApplication.processEvents)) as phone:
        phone.until(lambda: phone.board)
        phone.sit("Cael")
        for step in range(STEPS):
            watchdog.start()
            walker.step(playing=step < OPENING)
            if step % 5 == OPENING:
                phone.tap()
            assert_the_screen_agrees_with_the_file(window)
    watchdog.stop()
    for _ in range(5):
        close_whatever_blocks()
    assert len(changes) > STEPS // 40
    assert not walker.unreached
    assert {"sit", "answer", "propose"} <= phone.granted
