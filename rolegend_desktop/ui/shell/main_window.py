"""The DM's window: it lays the panels out and passes between them."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, QPoint, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
)
from PySide6.QtWidgets import QLineEdit, QMainWindow, QWidget

from rolegend_desktop.campaign import Campaign, Change
from rolegend_desktop.campaign.opening import title_of
from rolegend_desktop.campaign.turn.passing import next_turn
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.store.paths import CAMPAIGN_SUFFIX
from rolegend_desktop.ui.features.bar.bar import CommandBar
from rolegend_desktop.ui.features.bar.idle import news_of
from rolegend_desktop.ui.features.campaigns import actions as campaigns
from rolegend_desktop.ui.features.order.panel import OrderPanel
from rolegend_desktop.ui.features.order.view import OrderView
from rolegend_desktop.ui.features.stage.frame import Stage
from rolegend_desktop.ui.features.story.voice import Voice
from rolegend_desktop.ui.kit.chords import Chords
from rolegend_desktop.ui.kit.pictures import picture_in
from rolegend_desktop.ui.kit.tabbing import tab_stops, tab_through
from rolegend_desktop.ui.kit.theme import dress, follow_theme
from rolegend_desktop.ui.kit.widgets import (
    SPOKEN_LINES,
    NumberField,
    announce,
    column,
    holder,
    reader_listening,
    typed_text,
)
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.draft import Mode
from rolegend_desktop.ui.shell.columns import GUTTER, Columns
from rolegend_desktop.ui.shell.header import Header
from rolegend_desktop.ui.shell.menus import Menus
from rolegend_desktop.ui.shell.order_buttons import OrderButtons
from rolegend_desktop.ui.shell.side_column import SideColumn
from rolegend_desktop.ui.shell.zoom import SMALLEST_WINDOW
from rolegend_desktop.wording import working


class MainWindow(QMainWindow):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.desk = desk = Desk(campaign, self)
        Voice.of(desk)
        self.menus = Menus(self)
        self.header = Header(desk, self.menus.actions)
        self.bar = CommandBar(desk)
        self.party = OrderView(desk, self.bar.takes_click)
        self.stage = Stage(desk)
        self._row_menu = self.menus.row_menu()
        self._lay_out()
        # Only now: with a style sheet set, each widget is styled again whenever it gets a parent.
        self._follow_theme("theme")
        self._restore_layout()

        self.bar.step_selection.connect(self.party.step_selection)
        self.bar.help_requested.connect(self.menus.actions["commands"].trigger)
        self.bar.pasted.connect(self._paste)
        self.bar.field.textEdited.connect(self._skip_moments)
        self.party.done.connect(self.focus_bar)
        self.party.customContextMenuRequested.connect(self._show_row_menu)

        desk.bar_wanted.connect(self.focus_bar)
        desk.changed.connect(self._follow)
        desk.campaign_changed.connect(self._show_campaign)
        desk.settings_changed.connect(self._follow_theme)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._system_theme_changed)
        self.setAcceptDrops(True)
        self._show_campaign()
        self.focus_bar()

    def _lay_out(self) -> None:
        self.order_buttons = OrderButtons(self.menus.actions)
        self.order = OrderPanel(self.party, self.order_buttons)
        self.side = SideColumn(self.desk, self.menus.actions["search"])
        self.columns = Columns(self.order, self.stage, self.side)
        page = column(self.header, self.columns, self.bar)
        page.setContentsMargins(GUTTER, 0, GUTTER, 8)
        page.setStretchFactor(self.columns, 1)
        self.setCentralWidget(holder(page))
        self.setMinimumSize(SMALLEST_WINDOW)
        self.chords = Chords(self)
        self.chords.shown.connect(self.desk.chords_shown)

    def reset_layout(self) -> None:
        self.columns.reset()

    def _restore_layout(self) -> None:
        saved = self.desk.settings.value("layout/window")
        if not (isinstance(saved, QByteArray) and self.restoreGeometry(saved)):
            screen = self.screen().availableGeometry()
            self.resize(min(1440, screen.width()), min(880, screen.height() - 30))
        self.columns.restore(self.desk.settings)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.desk.settings.setValue("layout/window", self.saveGeometry())
        self.columns.save(self.desk.settings)
        self.hide()  # The closing backup of a long campaign takes a moment.
        self.desk.close()

    # What the menus ask for

    def advance(self) -> None:
        if self.desk.table.combat and not self.stage.initiative_is_called:
            self.desk.perform(next_turn(self.desk.campaign))
        elif not self.stage.start_what_is_prepared():
            self.desk.open("start_fight")

    def change_hp(self, mode: Mode) -> None:
        if mode == "damage" or not self.bar.apply_as(mode):
            self.desk.open("damage", self.bar.take_draft(mode))

    def search_feed(self) -> None:
        self.side.show_tab("feed")
        self.side.feed.toggle_search()

    def focus_bar(self) -> None:
        self.bar.setFocus()

    def focus_next_panel(self) -> None:
        panels: list[QWidget] = [self.bar, self.party, self.stage, self.side.page, self.side.dice]
        focus = self.focusWidget()
        place = next((n for n, p in enumerate(panels) if focus and p.isAncestorOf(focus)), 0)
        for panel in panels[place + 1 :] + panels[:1]:
            if stops := tab_stops(panel):
                stops[0].setFocus(Qt.FocusReason.TabFocusReason)
                return

    def focusNextPrevChild(self, forwards: bool) -> bool:
        focus = self.focusWidget()
        if focus and not (focus.isVisible() and focus.isEnabled()) and self.isVisible():
            self.focus_bar()  # Qt would pass to its neighbour, for a stray Space to press.
            return True
        return tab_through(self.centralWidget() or self, forwards)

    # Following the desk

    def _follow(self, change: Change) -> None:
        if change.kind == "amend":
            return
        before, after = change.before, change.after
        swapped = bool(before.creatures) != bool(after.creatures)  # The table and the welcome.
        focus = self.focusWidget()
        # A field on the Stage has done its job, and may be about to vanish.
        done = isinstance(focus, NumberField) and not (self.stage.form or self.desk.by_phone)
        if swapped or focus is None or not focus.isVisible() or done:
            self.focus_bar()
        if before.name != after.name:
            self._show_campaign()
        if reader_listening():
            action = change.action
            groups = working.group(action.events)[:SPOKEN_LINES]
            told = ". ".join(working.line(events, action.cast).text for events in groups)
            announce(self, told if change.kind == "perform" else news_of(change).text)

    def _show_campaign(self) -> None:
        self.setWindowTitle(
            f"{title_of(self.desk.campaign)} · Rolegend Desktop".replace("[*]", "[*][*]")
        )

    def _follow_theme(self, key: str) -> None:
        if key == "theme":
            follow_theme(self.desk.settings)
            dress(self)

    def _system_theme_changed(self) -> None:
        self._follow_theme("theme")

    # Keys, menus and drops

    def _skip_moments(self) -> None:
        self.party.marks.skip()

    def _type_into_bar(self, text: str) -> None:
        self.focus_bar()
        self.bar.type_text(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing that no panel wants goes to the command bar, wherever the focus is."""
        if event.key() == Qt.Key.Key_Escape:
            self.focus_bar()
        elif typed_text(event) and not isinstance(self.focusWidget(), QLineEdit):
            self._type_into_bar(event.text())
        else:
            super().keyPressEvent(event)

    def _show_row_menu(self, point: QPoint) -> None:
        if self.desk.selection:
            self._row_menu.popup(self.party.viewport().mapToGlobal(point))

    def _paste(self, data: QMimeData) -> None:
        chosen = self.desk.selected[-1] if self.desk.selection else self.desk.on_stage
        self._take(data, chosen.id if chosen else None)

    def _take(self, data: QMimeData, who: CreatureId | None) -> None:
        if (picture := picture_in(data)) is None:
            self.desk.open("import", data)
        else:
            self.desk.open("portrait", who, picture)

    def _creature_at(self, point: QPoint) -> CreatureId | None:
        under, order = self.childAt(point), self.party
        if under is order.viewport():
            place = order.rowAt(order.viewport().mapFrom(self, point).y())
            return order.order.rows[place].creatures[0] if place >= 0 else None
        on_stage = self.desk.on_stage
        return on_stage.id if on_stage and under and self.stage.isAncestorOf(under) else None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if data.hasUrls() or data.hasText() or data.hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls()]
        if len(files) == 1 and files[0].suffix == CAMPAIGN_SUFFIX:
            campaigns.open_path(self.desk, files[0])
        else:
            self._take(event.mimeData(), self._creature_at(event.position().toPoint()))
