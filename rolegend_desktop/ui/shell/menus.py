"""Every action of the window, with its menu and shortcut. Features load when first used."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from rolegend_desktop.model.commands import (
    AwardXp,
    CallWave,
    Correct,
    Duplicate,
    EndCombat,
    LevelUp,
    Remove,
    Revive,
    SetHidden,
    SetLair,
    as_one,
)
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.ui.features.campaigns import actions as campaigns
from rolegend_desktop.ui.kit.keyboard import HEAL_KEYS, REMOVE_KEYS, TextFirst
from rolegend_desktop.ui.kit.widgets import literal, shorten
from rolegend_desktop.ui.shell.zoom import CAN_ZOOM, CHOICES, ZOOM
from rolegend_desktop.wording.rows import CHORDS

if TYPE_CHECKING:
    from rolegend_desktop.ui.shell.main_window import MainWindow

ROW_MENU = (
    "damage",
    "heal",
    "temp",
    "effects",
    "stage",
    "edit",
    "correct",
    "duplicate",
    "hide",
    "kill",
    "revive",
    "remove",
)


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._desk = window, window.desk
        self.actions: dict[str, QAction] = {}
        TextFirst(window)
        for title, fill in (
            ("&Campaign", self._campaign),
            ("&Edit", self._edit),
            ("&Table", self._table),
            ("&Fight", self._fight),
            ("&Books", self._books),
            ("&Dice", self._dice),
            ("&View", self._view),
            ("&Help", self._help),
        ):
            self._menu = window.menuBar().addMenu(title)
            fill()

    def _add(self, key: str, text: str, run: Callable[[], object], *shortcuts: str) -> QAction:
        action = self.actions[key] = self._menu.addAction(text)
        action.setMenuRole(QAction.MenuRole.NoRole)
        action.setShortcuts([QKeySequence(shortcut) for shortcut in shortcuts])
        action.setAutoRepeat(key in ("undo", "redo", "up", "down"))
        action.triggered.connect(lambda: run())
        return action

    def _open(self, key: str, text: str, feature: str, *shortcuts: str) -> None:
        self._add(key, text, partial(self._desk.open, feature), *shortcuts)

    def _on_selection(self, run: Callable[[list[Creature]], object]) -> Callable[[], None]:
        def guarded() -> None:
            if self._desk.selection:
                run(self._desk.selected)
            else:
                self._desk.complain("Select a creature first: click its row, or press Up or Down.")

        return guarded

    def _campaign(self) -> None:
        self._open("new", "&New campaign…", "new_campaign")
        self._open("open", "&Open…", "open_campaign", "Ctrl+O")
        recent = self._menu.addMenu("&Recent")
        recent.aboutToShow.connect(partial(campaigns.fill_recent_menu, self._desk, recent))
        self._open("rename", "Rena&me…", "rename_campaign")
        self._open("rules", "Table r&ules…", "table_rules")
        self._menu.addSeparator()
        self._open("import", "&Import…", "import", "Ctrl+Shift+O")
        self._open("export_csv", "Export the &party as CSV…", "export_csv")
        self._open("export_json", "Export as &JSON…", "export_json")
        self._open("export_log", "Export the &log…", "export_log")
        self._menu.addSeparator()
        self._open("copy", "Save a &copy…", "save_copy", "Ctrl+Shift+S")
        self._open("restore", "Restore a &backup…", "backups")
        self._add(
            "folder", "Show the data &folder", partial(campaigns.show_data_folder, self._desk)
        )
        self._menu.addSeparator()
        self._add("quit", "&Quit", self._window.close, "Ctrl+Q").setMenuRole(
            QAction.MenuRole.QuitRole
        )

    def _edit(self) -> None:
        desk, window = self._desk, self._window
        self._add("undo", "&Undo", desk.undo, "Ctrl+Z")
        self._add("redo", "&Redo", desk.redo, "Ctrl+Shift+Z", "Ctrl+Y")
        self._menu.aboutToShow.connect(self._name_undo)
        self._menu.addSeparator()
        self._add("all", "Select &all", lambda: desk.select(desk.table.order), "Ctrl+Shift+A")
        self._add(
            "party",
            "Select the &party",
            lambda: desk.select(c.id for c in desk.table.party),
            "Ctrl+Shift+P",
        )
        self._add("foes", "Select the &foes", self._select_foes, "Ctrl+Shift+F")
        self._rows_by_digit()
        self._menu.addSeparator()
        self._add("feed", "Show the Fee&d", lambda: window.side.show_tab("feed"))
        self._add("search", "&Search the Feed", window.search_feed, "Ctrl+Shift+L")
        self._add("bar", "Go to the &command bar", window.focus_bar, "Ctrl+/")
        self._add("panel", "Go to the &next panel", window.focus_next_panel, "F6")

    def _rows_by_digit(self) -> None:
        outer, self._menu = self._menu, self._menu.addMenu("Select a r&ow")
        for digit in CHORDS:
            aim = partial(lambda digit: self._window.party.aim_by_digit(digit), digit)
            self._add(f"row_{digit}", f"Select target {digit}", aim, f"Ctrl+{digit}")
        self._menu = outer

    def _name_undo(self) -> None:
        campaign = self._desk.campaign
        for key, label in (("undo", campaign.undo_label), ("redo", campaign.redo_label)):
            named = f": {literal(shorten(label, 48))}" if label else ""
            self.actions[key].setText(f"&{key.title()}{named}")
            self.actions[key].setIconText(key.title())

    def _select_foes(self) -> None:
        self._desk.select(c.id for c in self._desk.table.foes_left)

    def _table(self) -> None:
        desk, window, chosen = self._desk, self._window, self._on_selection
        self._add(
            "character",
            "Add a &character…",
            partial(desk.open, "add_creature", "character"),
            "Ctrl+N",
        )
        self._add(
            "monster",
            "Add a quick &monster…",
            partial(desk.open, "add_creature", "monster"),
            "Ctrl+Shift+N",
        )
        self._open("sample", "Add the &sample party", "sample")
        self._menu.addSeparator()
        self._add(
            "edit", "&Edit…", chosen(lambda cs: desk.open("edit_creature", cs[-1].id)), "Ctrl+E"
        )
        self._add(
            "correct",
            "C&orrect hit points or marks…",
            chosen(lambda cs: desk.open("hit_points", cs[-1].id, "set")),
            "Ctrl+Shift+E",
        )
        self._add(
            "duplicate",
            "Du&plicate",
            chosen(lambda _: desk.perform(Duplicate(desk.selection))),
            "Ctrl+Shift+D",
        )
        self._add(
            "hide", "H&ide from players, or show", chosen(self._toggle_hidden), "Ctrl+Shift+H"
        )
        self._add("level", "&Level up", chosen(self._level_up))
        self._add("stage", "Put on the Sta&ge", chosen(lambda cs: desk.put_on_stage(cs[-1].id)))
        self._add("up", "Move &up", chosen(lambda _: window.party.move_selection(-1)), "Alt+Up")
        self._add(
            "down", "Move do&wn", chosen(lambda _: window.party.move_selection(1)), "Alt+Down"
        )
        self._add(
            "remove",
            "&Remove",
            chosen(lambda _: desk.perform(Remove(desk.selection))),
            *REMOVE_KEYS,
        )
        self._menu.addSeparator()
        self._add("xp", "Award the &XP that is owed", partial(desk.perform, AwardXp()))
        self._open("award", "Gi&ve XP…", "award")
        self._open("loot", "Loo&t and the purse…", "loot", "Ctrl+U")
        self._open("notes", "&Notes", "notes", "Ctrl+Shift+M")
        self._open("recap", "Rec&ap…", "recap")

    def _level_up(self, heroes: list[Creature]) -> None:
        if len(heroes) == 1 and len(heroes[0].classes) > 1:  # The editor asks in which.
            self._desk.open("edit_creature", heroes[0].id)
        else:
            ups = [LevelUp(hero.id) for hero in heroes]
            self._desk.perform(as_one(ups, f"Level up {len(ups)} heroes"))

    def _toggle_hidden(self, creatures: list[Creature]) -> None:
        self._desk.perform(SetHidden(self._desk.selection, not all(c.hidden for c in creatures)))

    def _fight(self) -> None:
        desk, window = self._desk, self._window
        self._add(
            "turn", "Start the fight, or &next turn", window.advance, "Ctrl+Return", "Ctrl+Enter"
        )
        self._open("initiative", "&Initiative…", "initiative", "Ctrl+I")
        self._add(
            "end",
            "&End the fight",
            partial(desk.perform, EndCombat(clear_foes=True)),
            "Ctrl+Shift+Return",
            "Ctrl+Shift+Enter",
        )
        self._open("forecast", "&Forecast from here…", "forecast")
        self._add("truce", "End the fight and &keep the foes", partial(desk.perform, EndCombat()))
        self._add("wave", "Call the next wave", partial(desk.perform, CallWave()))
        self._add("no_wave", "Call off the next wave", partial(desk.perform, CallWave(cancel=True)))
        lair = self._add("lair", "The foes are in their lair", self._switch_lair)
        lair.setCheckable(True)
        self._menu.aboutToShow.connect(lambda: lair.setChecked(self._in_lair))
        self._menu.addSeparator()
        self._add("damage", "&Damage…", partial(window.change_hp, "damage"), "Ctrl+D")
        self._add("heal", "&Heal…", partial(window.change_hp, "heal"), HEAL_KEYS)
        self._add("temp", "&Temporary hit points…", partial(window.change_hp, "temp"), "Ctrl+T")
        self._open("attack", "&Attack", "attack", "Ctrl+K")
        cards = self._menu.addMenu("On the Sta&ge")
        cards.aboutToShow.connect(lambda: window.stage.fill_menu(cards))
        self._open("check", "A&bility check…", "check", "Ctrl+Shift+K")
        self._open("saves", "&Saving throws…", "saves", "Ctrl+S")
        self._open("effects", "&Conditions and effects…", "effects", "Ctrl+F")
        self._add("due", "&Roll what is due", lambda: window.stage.roll_due(), "Ctrl+R")
        self._add(
            "all_due",
            "Roll all &waiting rolls",
            lambda: window.stage.strip.roll_all(),
            "Ctrl+Shift+R",
        )
        self._add(
            "revive", "Re&vive", self._on_selection(lambda cs: desk.perform(Revive(cs[-1].id)))
        )
        self._add("kill", "Kill o&utright", self._on_selection(self._kill))
        self._menu.addSeparator()
        self._open("wait", "Let time &pass…", "time", "Ctrl+Shift+T")
        self._add("short", "Sh&ort rest…", partial(desk.open, "time", "short"))
        self._add("long", "&Long rest…", partial(desk.open, "time", "long"))

    @property
    def _in_lair(self) -> bool:
        return any(foe.in_lair for foe in self._desk.table.foes_left)

    def _switch_lair(self) -> None:
        self._desk.perform(SetLair(not self._in_lair))

    def _kill(self, creatures: list[Creature]) -> None:
        deaths = tuple(
            Correct(c.id, dead=True) for c in creatures if not c.dead or len(creatures) == 1
        )
        self._desk.perform(as_one(deaths, "Deaths"))

    def _books(self) -> None:
        self._open("look_up", "&Look up", "look_up", "Ctrl+J")
        self._open("bestiary", "&Bestiary…", "bestiary", "Ctrl+B")
        self._add("spells", "&Spells…", partial(self._desk.open, "bestiary", "Spells"), "Ctrl+L")
        self._add("weapons", "&Weapons…", partial(self._desk.open, "bestiary", "Weapons"))
        self._add("homebrew", "&Homebrew…", partial(self._desk.open, "bestiary", "Homebrew"))
        self._add(
            "encounters",
            "&Encounters…",
            partial(self._desk.open, "bestiary", "Encounters"),
            "Ctrl+Shift+B",
        )

    def _dice(self) -> None:
        window = self._window
        self._add("roller", "&Roll dice", lambda: window.side.dice.setFocus(), "Ctrl+G")
        self._add(
            "history", "Recent and saved ro&lls", lambda: window.side.dice.menu_button.showMenu()
        )
        self._open("saved_rolls", "&Saved rolls…", "saved_rolls")
        self._add(
            "as_damage",
            "Apply the last roll as &damage",
            lambda: window.side.dice.damage_button.click(),
        )
        self._add(
            "as_healing",
            "Apply the last roll as &healing",
            lambda: window.side.dice.heal_button.click(),
        )
        self._menu.addSeparator()
        self._open("odds", "&Odds…", "odds", "Ctrl+Shift+G")

    def _view(self) -> None:
        desk = self._desk
        self._open("players", "&Player screen", "player_screen", "Ctrl+P")
        self._open("monitor", "Player screen &settings…", "player_settings")
        self._open("phones", "P&hones…", "phones", "Ctrl+Shift+J")
        self._open("narration", "&Narration…", "narration")
        self._menu.addSeparator()
        themes = {"system": "&Follow the system", "dark": "&Dark", "light": "&Light"}
        self._add_choices("theme", themes)
        if CAN_ZOOM:
            view, self._menu = self._menu, self._menu.addMenu("Si&ze at the next start")
            self._add_choices(ZOOM, {"": "&Suit the screen"} | {str(n): f"{n}%" for n in CHOICES})
            self._menu = view
        self._menu.addSeparator()
        animate = self._add(
            "animate", "&Animation", lambda: desk.remember("animate", not desk.animate)
        )
        animate.setCheckable(True)
        animate.setChecked(desk.animate)
        self._add("layout", "&Reset the layout", self._window.reset_layout)

    def _add_choices(self, setting: str, choices: dict[str, str]) -> None:
        """The first is the default."""
        group, chosen = QActionGroup(self._menu), self._desk.text(setting, next(iter(choices)))
        for value, text in choices.items():
            action = self._add(
                f"{setting}_{value}", text, partial(self._desk.remember, setting, value)
            )
            action.setCheckable(True)
            action.setChecked(value == chosen)
            group.addAction(action)

    def _help(self) -> None:
        self._open("commands", "Typed &commands", "command_help", "F1")
        self._add(
            "shortcuts",
            "&Shortcuts",
            partial(self._desk.open, "shortcuts", self.actions),
            "Shift+F1",
        )
        self._open("guide", "&Dice Notation Guide", "guide")
        self._open("coverage", "&Rules coverage", "coverage")
        self._add(
            "about", "&About Rolegend Desktop", partial(self._desk.open, "about")
        ).setMenuRole(QAction.MenuRole.AboutRole)

    def row_menu(self) -> QMenu:
        menu = QMenu(self._window)
        menu.addActions([self.actions[key] for key in ROW_MENU])
        return menu
