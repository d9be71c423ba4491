"""The dark well under the cards: what to do next, or the rows of a result and Apply."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rolegend_desktop.campaign.turn.draft import Call, Draft
from rolegend_desktop.campaign.turn.trial import Trial
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.stage.pills import drop_menu
from rolegend_desktop.ui.features.stage.rows import RowList, RowView
from rolegend_desktop.ui.kit.painting import paint_spans, text_width
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import Button, Panel, column, row, shorten, tooltip
from rolegend_desktop.ui.session.claims import Priority
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.step_button import StepButton
from rolegend_desktop.wording.spans import Span, plain, wrapped

_MOST_NAMED = 40
_LINE, _DETAIL = 19, 14


class Words(QWidget):
    """A headline, and up to three lines under it."""

    def __init__(self) -> None:
        super().__init__()
        self.headline: Sequence[Span] = ()
        self.detail: Sequence[Span] = ()
        self._lines: list[list[Span]] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @property
    def text(self) -> str:
        return ". ".join(filter(None, (plain(self.headline), plain(self.detail))))

    def show_words(self, headline: Sequence[Span], detail: Sequence[Span]) -> None:
        self.headline = headline
        self.detail = [Span(s.text, "muted") if s.tone == "plain" else s for s in detail]
        self.setAccessibleName(self.text)
        self.setToolTip(tooltip(plain(detail)))
        self.setAccessibleDescription(" ")
        self.resizeEvent(None)

    def resizeEvent(self, event: object) -> None:
        self._lines = wrapped(self.detail, self.width() - 8, lambda t: text_width(t, _DETAIL), 3)
        self.setFixedHeight(27 + _LINE * max(1, len(self._lines)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme, width = QPainter(self), current_theme(), self.width()
        text = plain(self.headline)
        size = next((n for n in (21, 19, 17) if text_width(text, n, True) <= width), 15)
        paint_spans(
            painter, QRectF(0, 0 if self._lines else 9, width, 27), self.headline, theme, size
        )
        for n, line in enumerate(self._lines):
            paint_spans(painter, QRectF(0, 27 + n * _LINE, width, _LINE), line, theme, _DETAIL)


class _Go(StepButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Apply becomes Next turn under the pointer, which a second click doesn't mean."""


class Result(Panel):
    changed = Signal()  # The draft has been altered.
    finished = Signal()  # The keyboard can go back to the bar.

    def __init__(self, desk: Desk) -> None:
        super().__init__(role="well")
        self._desk = desk
        self._draft: Draft | None = None
        self._trial = Trial(())
        self._run: Callable[[], object] = lambda: None
        self.rows = RowList()
        self.rows.made.connect(self._listen_to)
        self.words = Words()
        self.cancel = Button("Cancel", role="flat")
        self.go = _Go(desk, "Apply", lambda: self._run(), None)
        self.go.setFont(font(17, bold=True))
        self.go.setMinimumSize(124, 44)
        for button in (self.cancel, self.go):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        foot = row(self.words, self.cancel, self.go, spacing=12)
        foot.setStretch(0, 1)
        foot.setContentsMargins(0, 10, 0, 0)
        whole = column(self.rows, foot, spacing=0)
        whole.setContentsMargins(14, 2, 14, 12)
        self.setLayout(whole)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def show_trial(self, draft: Draft | None, trial: Trial) -> None:
        self._draft, self._trial = draft, trial
        creatures = self._desk.table.creatures
        names = {r.target: creatures[r.target].name for r in trial.rows if r.target in creatures}
        self.rows.show_rows(trial.rows, draft.calls if draft else {}, names)

    def offer(self, label: str, run: Callable[[], object], priority: Priority | None) -> None:
        """The well's one button. With no label there is none."""
        self._run = run
        self.go.set_priority(priority)
        self.go.set_label(shorten(label, 24))
        self.go.setVisible(bool(label))

    def _listen_to(self, view: RowView) -> None:
        view.called.connect(self._call)
        view.pill_pressed.connect(partial(self._press_pill, view))
        view.box.left.connect(partial(self._leave_box, view))

    def _call(self, call: Call, value: int | None) -> None:
        assert self._draft
        self._draft.call(call, value)
        self.changed.emit()

    def _leave_box(self, view: RowView, by_enter: bool) -> None:
        """Enter goes on to a box that is still wanted, then applies. A die's box only closes."""
        assert self._draft
        box, boxes = view.row.box, self._trial.boxes
        later = boxes[boxes.index(box) + 1 :] if box else []
        wanted = [each for each in later if each in self._trial.wanted] if by_enter else later
        if wanted:
            self.rows.focus_on(wanted[0])
        elif box and by_enter and self._trial.ready:
            self.go.click()
        elif by_enter or not box:
            self.finished.emit()

    def _press_pill(self, view: RowView) -> None:
        assert self._draft
        shown, table = view.row, self._desk.table
        if shown.strike is None:
            self._draft.declare(shown.target or "", not shown.saved)
            self.changed.emit()
            return
        side = table.creatures[self._draft.actors[0]].in_party
        others = (table.creatures[who] for who in table.order if who not in self._draft.actors)
        living = sorted((c for c in others if not c.dead), key=lambda c: c.in_party == side)
        entries = [
            (c.name, c.id == shown.target, partial(self._redirect, shown.strike, c.id))
            for c in living[:_MOST_NAMED]
        ]
        drop_menu(view.pill, entries)

    def _redirect(self, place: int, who: CreatureId) -> None:
        assert self._draft
        made = (row.target for row in self._trial.rows if row.strike is not None and row.target)
        self._draft.redirect(tuple(made), place, who)
        self.changed.emit()
