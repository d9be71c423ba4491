"""Feeds the players' screen from the campaign, and keeps it on the chosen monitor."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen

from rolegend_desktop.campaign import Change
from rolegend_desktop.players.actions import standing, takes_back
from rolegend_desktop.players.screen import ActionView, action_view, outdated
from rolegend_desktop.players.table import table_view
from rolegend_desktop.ui.features.players import WAS_OPEN
from rolegend_desktop.ui.features.players.screen import PlayerScreen
from rolegend_desktop.ui.kit.widgets import keys
from rolegend_desktop.ui.session.desk import MONSTER_HIT_POINTS, Desk
from rolegend_desktop.wording.spans import plain

MONITOR = "players/monitor"
AUTOMATIC, WINDOWED = "", "(window)"
_AFTER_THE_DM_MS = 20  # The DM's own window is painted first.
_LATER = Qt.ConnectionType.QueuedConnection  # Once Qt has finished moving windows.


def monitor_key(screen: QScreen) -> str:
    return screen.name() or f"#{QGuiApplication.screens().index(screen) + 1}"


class Projector(QObject):
    """The screen itself is handed views only, never the table."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._latest: Change | None = None
        self._unshown: list[Change] = []
        self._soon = QTimer(self, singleShot=True, interval=_AFTER_THE_DM_MS)
        self._soon.timeout.connect(self.catch_up)
        self._watching = False  # For a death-save die, which the DM then waits for.
        self._monitor: QScreen | None = None
        self._waiting = False  # Closed by the loss of its monitor, and to come back with it.
        self.screen = PlayerScreen()
        self.screen.showing.connect(partial(desk.remember, WAS_OPEN))
        self.destroyed.connect(self.screen.deleteLater)
        self.screen.showing.connect(self._watch_for_suspense)
        self.screen.vigil.stage.revealed.connect(desk.suspense.end)
        desk.changed.connect(self._note)
        desk.invitation_changed.connect(lambda: self.screen.invite(desk.invitation))
        self.screen.invite(desk.invitation)
        desk.campaign_changed.connect(self._start_afresh)
        desk.settings_changed.connect(self._setting_changed)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._monitor_gone)  # At once, before Qt moves its windows.
        app.screenAdded.connect(self._monitor_added, _LATER)
        app.screenAdded.connect(self._watch)
        for monitor in app.screens():
            self._watch(monitor)
        if desk.window and (handle := desk.window.windowHandle()):
            handle.screenChanged.connect(self._keep_clear, _LATER)

    @staticmethod
    def of(desk: Desk) -> Projector:
        return desk.findChild(Projector) or Projector(desk)

    def toggle(self) -> None:
        if self.screen.isVisible():
            self.screen.close()
            self._desk.say("The player screen is closed.")
        else:
            self._open()

    def _open(self) -> None:
        self._waiting = False
        self._place()
        self._start_afresh()
        where = "on its monitor" if self._monitor else "as a window"
        self._desk.say(f"The player screen is open {where}.")

    def _wanted_monitor(self) -> QScreen | None:
        """None for an ordinary window, which leaves the DM's own monitor usable."""
        chosen, screens = self._desk.text(MONITOR), QGuiApplication.screens()
        if chosen != AUTOMATIC:
            return next((screen for screen in screens if monitor_key(screen) == chosen), None)
        own = self._own_monitor() or QGuiApplication.primaryScreen()
        return next((screen for screen in screens if screen is not own), None)

    def _place(self) -> None:
        self._monitor = self._wanted_monitor()
        self.screen.hide()
        if self._monitor:
            # Wayland goes by the screen and ignores the geometry; X11 does the opposite.
            self.screen.setScreen(self._monitor)
            self.screen.setGeometry(self._monitor.geometry())
            self.screen.setWindowState(Qt.WindowState.WindowFullScreen)
        else:
            self.screen.setWindowState(Qt.WindowState.WindowNoState)
            room = QGuiApplication.primaryScreen().availableGeometry()
            margin = room.size() / 5
            self.screen.setGeometry(
                room.adjusted(margin.width(), margin.height(), -margin.width(), -margin.height())
            )
        self.screen.show()

    def _monitor_gone(self, monitor: QScreen) -> None:
        """Left open, it would be moved on top of the DM's window."""
        if self.screen.isVisible() and monitor in (self._monitor, self.screen.screen()):
            self._step_aside("its monitor was unplugged")

    def _keep_clear(self) -> None:
        """The DM's own monitor can go too, which sends the DM's window under the players'."""
        if self.screen.isVisible() and self._monitor and self._has_the_dm(self._monitor):
            self._step_aside("your window is on its monitor")

    def _step_aside(self, why: str) -> None:
        self._waiting, self._monitor = self._monitor is not None, None
        self.screen.close()
        back = f"press {keys('Ctrl+P')}" + " or plug a monitor in" * self._waiting
        self._desk.complain(f"The player screen has closed, as {why}. To bring it back, {back}.")

    def _has_the_dm(self, monitor: QScreen) -> bool:
        own = self._own_monitor()
        return own is not None and own.geometry().intersects(monitor.geometry())

    def _own_monitor(self) -> QScreen | None:
        return self._desk.window.screen() if self._desk.window else None

    def _monitor_added(self) -> None:
        wanted, windowed = self._wanted_monitor(), self.screen.isVisible() and not self._monitor
        if (self._waiting or windowed) and wanted and not self._has_the_dm(wanted):
            self._open()

    def _watch(self, monitor: QScreen) -> None:
        monitor.geometryChanged.connect(self._keep_clear, _LATER)  # As when it starts to mirror.

    def _setting_changed(self, key: str) -> None:
        if key == MONITOR and self.screen.isVisible():
            self._place()
        elif key == MONSTER_HIT_POINTS:
            self.catch_up()
            self._show(ActionView())

    def _watch_for_suspense(self, showing: bool) -> None:
        if showing != self._watching:
            began, self._watching = self._desk.suspense.began, showing
            if showing:
                began.connect(self._throw)
            else:
                began.disconnect(self._throw)

    def _throw(self, change: Change) -> None:
        self.catch_up()
        self.screen.throw(action_view(change.action, change.before, change.after).drama)

    def _start_afresh(self) -> None:
        self._unshown.clear()
        self._take_down()
        self._show(ActionView())

    def _take_down(self) -> None:
        self._latest = None
        self.screen.forget()

    def _show(self, happened: ActionView) -> None:
        seen = self._desk.campaign.as_players_left_it(self._desk.table)
        table = table_view(seen, self._desk.flag(MONSTER_HIT_POINTS))
        self.screen.present(table, happened, self._desk.animate)

    def _note(self, change: Change) -> None:
        if not self.screen.isVisible():
            return
        self._unshown.append(change)
        if self.screen.in_the_air:
            self.catch_up()
        elif not self._soon.isActive():
            self._soon.start()

    def catch_up(self) -> None:
        """Of several quick actions, only the last that has something to show is put up."""
        changes, self._unshown, news = self._unshown, [], ActionView()
        for change in changes:
            if change.kind == "amend":
                news = self._reworded(change, news)
                continue
            told = f"{news.line}\n{plain(news.headline)}\n{self.screen.told}"
            if (
                change.kind == "undo"
                or self._replaces(change)
                or outdated(told, change.before, change.after)
            ):
                self._take_down()
                news = ActionView()
            if change.kind != "undo":
                view = action_view(change.action, change.before, change.after)
                if view != ActionView():
                    self._latest, news = change, view
        if changes:
            self._show(news)

    def _replaces(self, change: Change) -> bool:
        """Whether it takes back the result that is up."""
        if not (self._latest and takes_back(change.action)):
            return False
        first = self._latest.action.number
        since = self._desk.campaign.actions(first, change.action.number)
        return all(action.number != first for action in standing(since))

    def _reworded(self, change: Change, news: ActionView) -> ActionView:
        latest, action = self._latest, change.action
        if not (latest and latest.action.number == action.number and action.shown):
            return news
        self._latest = latest._replace(action=action)
        if news != ActionView():
            return news._replace(line=action.shown.line)
        self.screen.tell(action.shown.line)
        return news


def toggle_player_screen(desk: Desk) -> None:
    Projector.of(desk).toggle()
