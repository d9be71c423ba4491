"""The compendium: one window, with a tab for each thing that it holds."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, cast, get_args

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedLayout, QTabBar, QWidget

from rolegend_desktop.ui.kit.widgets import Button, announce, keys, label
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog

if TYPE_CHECKING:
    from rolegend_desktop.ui.features.bestiary.encounters import EncountersTab
    from rolegend_desktop.ui.features.bestiary.homebrew import HomebrewTab

TabName = Literal["Monsters", "Spells", "Weapons", "Encounters", "Homebrew"]
_TABS: tuple[TabName, ...] = get_args(TabName)

START = "Start the fight"


class Tab(QWidget):
    def __init__(self, compendium: "Compendium") -> None:
        super().__init__()
        self.compendium = compendium
        self.desk = compendium.desk

    def enter(self) -> None:
        """It has come to the front: show what has changed meanwhile."""

    def leave(self) -> bool:
        """Save what is unsaved. False if that failed, and the tab says why."""
        return True

    def before_fight(self) -> bool:
        """False holds the fight back."""
        return self.leave()

    def undo(self) -> None:
        self.compendium.step(self.desk.campaign.undo_label, self.desk.undo, "Undone")

    def redo(self) -> None:
        self.compendium.step(self.desk.campaign.redo_label, self.desk.redo, "Redone")


class Compendium(Dialog):
    def __init__(
        self,
        desk: Desk,
        tab: TabName = "Monsters",
        encounter: str | None = None,
        suggest: bool = False,
    ) -> None:
        """`encounter` is the name of one to edit, or empty for a new one."""
        super().__init__(desk, "Bestiary", None)
        self.tabs: dict[TabName, Tab] = {}
        self._warned = False
        self._bar = QTabBar()
        self._bar.setAccessibleName("Pages of the bestiary")
        self._bar.setDrawBase(False)
        for place, name in enumerate(_TABS):
            self._bar.addTab(name)
            self._bar.setTabToolTip(place, keys(f"Ctrl+{place + 1}"))
            QShortcut(QKeySequence(f"Ctrl+{place + 1}"), self, lambda n=name: self.show_tab(n))
        self._bar.currentChanged.connect(lambda place: self.show_tab(_TABS[place]))
        self.heading.insertSpacing(1, 18)
        self.heading.insertWidget(2, self._bar)
        self._stack = QStackedLayout()
        self.body.addLayout(self._stack)

        self.status = label(role="muted", wrap=True)
        self.start_button = Button(START, self.start_fight, hint="Ctrl+Return")
        self.footer.insertWidget(0, self.status, 1)
        self.footer.addWidget(self.start_button)
        for chord in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(chord), self, self.start_fight)
        QShortcut(QKeySequence.StandardKey.Undo, self, lambda: self.current.undo())
        QShortcut(QKeySequence.StandardKey.Redo, self, lambda: self.current.redo())
        desk.changed.connect(self._show_start)
        self._show_start()
        self.resize(1250, 690)
        self.show_tab(tab)
        if encounter is not None:
            self.encounters.edit(encounter)
        if suggest:
            self.encounters.suggest()
            self.encounters.setFocus()

    @property
    def current(self) -> Tab:
        return cast(Tab, self._stack.currentWidget())

    @property
    def encounters(self) -> "EncountersTab":
        return cast("EncountersTab", self.show_tab("Encounters"))

    @property
    def homebrew(self) -> "HomebrewTab":
        return cast("HomebrewTab", self.show_tab("Homebrew"))

    def show_tab(self, name: TabName) -> Tab:
        if self.tabs.get(name) is not self.current or not self.tabs:
            self.say("")
            if self.tabs:
                self.current.leave()
            if name not in self.tabs:
                self.tabs[name] = _make_tab(self, name)
                self._stack.addWidget(self.tabs[name])
            self._stack.setCurrentWidget(self.tabs[name])
            self._bar.setCurrentIndex(_TABS.index(name))
            self.current.enter()
            if not self._bar.hasFocus():
                self.current.setFocus()
        return self.tabs[name]

    def say(self, message: str) -> None:
        self.show_error()
        self.status.setText(message)
        if self.isVisible():  # On opening, a screen reader reads it with the title.
            announce(self, message)

    def show_error(self, message: str = "") -> None:
        super().show_error(message)
        self.error.setVisible(bool(message))
        self.status.setVisible(not message)

    def step(self, what: str | None, move: Callable[[], object], done: str) -> None:
        if what and move():
            self.current.enter()
            self.say(f"{done}: {what}")

    def start_fight(self) -> None:
        if self.start_button.isEnabled() and self.current.before_fight():
            self.accept()
            self.desk.open("start_fight")

    def _show_start(self) -> None:
        table = self.desk.table
        self.start_button.setHidden(table.combat is not None)
        self.start_button.setEnabled(table.combat is None and bool(table.creatures))

    def done(self, result: int) -> None:
        """What can't be saved holds the window open, once."""
        saved = [tab.leave() for tab in self.tabs.values()]
        if all(saved) or self._warned:
            super().done(result)
        self._warned = True


def _make_tab(compendium: Compendium, name: TabName) -> Tab:
    """Plain imports, so that a frozen build finds each module."""
    match name:
        case "Monsters":
            from rolegend_desktop.ui.features.bestiary.monsters import MonstersTab

            return MonstersTab(compendium)
        case "Spells":
            from rolegend_desktop.ui.features.bestiary.spells import SpellsTab

            return SpellsTab(compendium)
        case "Weapons":
            from rolegend_desktop.ui.features.bestiary.weapons import WeaponsTab

            return WeaponsTab(compendium)
        case "Encounters":
            from rolegend_desktop.ui.features.bestiary.encounters import EncountersTab

            return EncountersTab(compendium)
        case "Homebrew":
            from rolegend_desktop.ui.features.bestiary.homebrew import HomebrewTab

            return HomebrewTab(compendium)
