"""What a command is likely to do, shown before its dice are rolled."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QLabel

from rolegend_desktop.dice.effort import TooHeavy
from rolegend_desktop.dice.summary import decimal, percent
from rolegend_desktop.keystone.chances import Chances, chances
from rolegend_desktop.model.commands import Damage, MakeAttack
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.kit.job import Job
from rolegend_desktop.ui.kit.widgets import shorten, tooltip
from rolegend_desktop.ui.session.desk import Desk

_PATIENCE_MS = 120  # Old figures stay this long, so that quick sums don't flicker.
_MOST_NAMED = 3
_MOST_IN_TOOLTIP = 20


class ChanceLabel(QLabel):
    """It follows the table by itself. A command that would be refused shows nothing."""

    worked_out = Signal()  # `fates` has changed.

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._command: Damage | MakeAttack | None = None
        self.fates: dict[CreatureId, str] = {}  # Empty while unknown.
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setProperty("role", "muted")
        self._job = Job(self)
        self._job.done.connect(self._show_chances)
        self._job.refused.connect(self._show_refusal)
        self._slow = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._slow.timeout.connect(self._show_waiting)
        desk.changed.connect(self._work_out)
        desk.campaign_changed.connect(self._forget)

    @property
    def busy(self) -> bool:
        return self._job.running

    def show_command(self, command: Damage | MakeAttack | None) -> None:
        if command != self._command:
            self._command = command
            self._work_out()

    def _forget(self) -> None:
        self.show_command(None)

    def _work_out(self) -> None:
        if self._command is None:
            self._job.cancel()
            self._show("")
        else:
            self._job.start(partial(chances, self._desk.table, self._command))
            self._slow.start()

    def _show(
        self, text: str, detail: str = "", fates: dict[CreatureId, str] | None = None
    ) -> None:
        self._slow.stop()
        self.setText(text)
        self.setToolTip(tooltip(detail))
        if self.fates != (fates or {}):
            self.fates = fates or {}
            self.worked_out.emit()

    def _show_waiting(self) -> None:
        self._show("Working out the chances…")

    def _show_refusal(self, error: UserError) -> None:
        heavy = isinstance(error, TooHeavy)
        self._show("Too many dice for exact chances" if heavy else "", str(error) if heavy else "")

    def _show_chances(self, found: dict[CreatureId, Chances]) -> None:
        creatures = self._desk.table.creatures
        alike: dict[Chances, list[Creature]] = {}
        for who, each in found.items():
            alike.setdefault(each, []).append(creatures[who])
        ranked = sorted(alike.items(), key=lambda item: (-item[0].kill, -item[0].drop))
        details = [
            f"{_names(group)}: {', '.join([*_fate(each, group[0], 2), _average(each)])}"
            for each, group in ranked[:_MOST_IN_TOOLTIP]
        ]
        fates = {who: " · ".join(_fate(each, creatures[who])) for who, each in found.items()}
        if len(found) > 1:
            self._show(_at_risk(ranked), "\n".join(details), fates)
            return
        each, (target,) = ranked[0]
        clauses = [*_fate(each, target), _average(each)]
        if isinstance(self._command, MakeAttack):
            clauses[:0] = f"{percent(each.hit)} to hit", f"{percent(each.critical)} to crit"
        self._show(" · ".join(clauses), details[0], fates)


def _fate(each: Chances, target: Creature, places: int = 0) -> list[str]:
    if target.down or (each.kill and not target.death_saves and each.kill == each.drop):
        return [f"{percent(each.kill, places)} to kill"]
    outright = [f"{percent(each.kill, places)} to kill outright"] if each.kill else []
    return [f"{percent(each.drop, places)} to drop", *outright]


def _average(each: Chances) -> str:
    return f"{decimal(each.average, 1)} damage on average"


def _names(group: list[Creature]) -> str:
    first = shorten(group[0].name)
    return first if len(group) == 1 else f"{first} and {len(group) - 1} more, each"


def _at_risk(ranked: list[tuple[Chances, list[Creature]]]) -> str:
    risky = [(each, group) for each, group in ranked if each.drop or each.kill]
    clauses = [
        f"{_names(group)}: {', '.join(_fate(each, group[0]))}"
        for each, group in risky[:_MOST_NAMED]
    ]
    if others := sum(len(group) for _, group in risky[_MOST_NAMED:]):
        clauses.append(f"{others} more at risk")
    return " · ".join(clauses) or "This can’t drop any of them"
