"""The small death-save animation in each row."""

from PySide6.QtCore import QObject, QVariantAnimation, Signal

from rolegend_desktop.campaign import Change
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.kit.flourishes import swell
from rolegend_desktop.ui.kit.theme import Theme
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.moments import Moment, filling, moments

_DURATION_MS = 1000  # It starts when the desk tells of the change, so after any die has landed.


class MovingMarks(QObject):
    moved = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._playing: dict[CreatureId, tuple[Moment, tuple[int, int]]] = {}
        self._clock = QVariantAnimation(self)
        self._clock.setStartValue(0.0)
        self._clock.setEndValue(1.0)
        self._clock.setDuration(_DURATION_MS)
        self._clock.valueChanged.connect(self.moved)
        self._clock.finished.connect(self.skip)
        desk.changed.connect(self._follow)
        desk.campaign_changed.connect(self.skip)

    def skip(self) -> None:
        if self._playing:
            self._clock.stop()
            self._playing = {}
            self.moved.emit()

    def marks(self, who: CreatureId) -> tuple[float, float] | None:
        if who not in self._playing:
            return None
        moment, before = self._playing[who]
        if moment.marks is None:
            return None
        progress = self._progress * 3
        successes, failures = (
            filling(old, new, progress) for old, new in zip(before, moment.marks, strict=True)
        )
        return successes, failures

    def flash(self, who: CreatureId, theme: Theme) -> tuple[str, float] | None:
        if who not in self._playing:
            return None
        moment = self._playing[who][0]
        return theme.tones[moment.banner.tone], round(0.26 * swell(self._progress), 2)

    @property
    def _progress(self) -> float:
        return self._clock.currentTime() / _DURATION_MS

    def _follow(self, change: Change) -> None:
        if change.kind == "amend":
            return
        self.skip()
        if change.kind != "perform" or not self._desk.animate:
            return
        for who, moment in moments(change.action.events).items():
            if (before := change.before.creatures.get(who)) and before.death_saves:
                self._playing[who] = moment, (before.successes, before.failures)
        if self._playing:
            self._clock.start()
