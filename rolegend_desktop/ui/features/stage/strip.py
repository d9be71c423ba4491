"""What is waiting, in a strip at the top of the Stage. It never blocks play."""

from collections.abc import Hashable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit

from rolegend_desktop.campaign.unmasking import given_away
from rolegend_desktop.campaign.waiting import (
    MOST_ANSWERS,
    ROOM_FOR_ANSWERS,
    Answer,
    Item,
    Rank,
    folded,
    roll_all,
    waiting,
)
from rolegend_desktop.model.effects import DeathSaveDue
from rolegend_desktop.model.errors import refuse
from rolegend_desktop.ui.kit.faces import Face, FaceView
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import (
    Button,
    ElidedLabel,
    NumberField,
    Panel,
    announce,
    column,
    explain,
    holder,
    label,
    laid_out_after,
    row,
    shorten,
)
from rolegend_desktop.ui.session.claims import Ask, Priority, Step
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.step_button import StepButton
from rolegend_desktop.wording.spans import Span

_MOST_LINES = 3
_LONGEST_SENTENCE = 220
_PASSAGE_LINES = 4


class Line(Panel):
    """One item. Lines are kept and relabelled."""

    item: Item

    def __init__(self, desk: Desk, typed: dict[Hashable, str]) -> None:
        super().__init__(role="well")
        self._desk, self._typed, self._first = desk, typed, False
        self._answers: list[Answer] = []
        self.face = FaceView(30)
        self.what, self.detail = ElidedLabel(font(bold=True)), ElidedLabel(font(13))
        self.sentence = label(role="muted", wrap=True)  # A reminder is never cut short.
        self.sentence.setFont(font(13))
        self.passage = QPlainTextEdit(readOnly=True)  # For one too long for that, it scrolls.
        self.passage.setFont(font(13))
        self.passage.setStyleSheet("QPlainTextEdit { border: none; background: none; padding: 0 }")
        self.passage.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.passage.document().setDocumentMargin(0)
        self.passage.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.passage.setFixedHeight(_PASSAGE_LINES * self.passage.fontMetrics().lineSpacing() + 4)
        self.called = NumberField("", width=64)
        self.called.textChanged.connect(self._note)
        self.called.returnPressed.connect(self._enter)
        self.take = StepButton(desk, "", self.answer, None)
        self.others = [Button("", partial(self.answer, n)) for n in (1, 2)]
        self.let_go = Button("", self._let_go, "flat")
        words = column(None, self.what, self.detail, self.sentence, self.passage, None, spacing=0)
        parts = row(self.face, 2, words, self.called, self.take, *self.others, spacing=6)
        parts.addWidget(self.let_go)
        parts.setStretchFactor(words, 1)
        parts.setContentsMargins(8, 4, 6, 4)
        self.setLayout(parts)
        desk.next_step.changed.connect(self._follow_gold)

    def show_item(self, item: Item, first: bool) -> None:
        creature = self._desk.table.creatures[item.who]
        self.item, self._first, self._answers = item, first, _that_fit(item)
        self.face.show_face(Face.at(self._desk.table, creature))
        self.about = f"{creature.name}: {item.what}"
        explain(self, f"{self.about}\n{item.detail}".strip())
        # Beside several answers there is room for only one of the two on a line.
        crowded = len(item.answers) > 1
        nameless = crowded and item.rank != Rank.RESPONSE
        self.what.show_span(Span(item.what if nameless else self.about))
        under = " · ".join(filter(None, (item.detail, creature.name * nameless)))
        in_full = bool(item.offer and item.offer.text)
        self.detail.show_span(Span(under, "muted"))
        self.detail.setVisible(bool(under) and not in_full)
        long = in_full and len(under) > _LONGEST_SENTENCE
        self.sentence.setText(under * (in_full and not long))
        self.sentence.setVisible(in_full and not long)
        if self.passage.toPlainText() != under * long:
            self.passage.setPlainText(under * long)
            self.passage.setAccessibleName(self.about)
        self.passage.setVisible(long)
        self.called.setVisible(bool(item.takes))
        self.called.setAccessibleName(f"{self.about}, the player’s own {item.takes}")
        self.called.setPlaceholderText(item.takes)
        self.called.setText(self._typed.get(item.key, ""))
        for button, answer in zip(self.others, (*self._answers[1:], None, None), strict=False):
            self._offer(button, answer)
        for button in (self.take, *self.others):
            button.setFont(font(13 if crowded else 15, bold=True))
        self._offer(self.let_go, item.let_go)
        self.let_go.set_icon("close" * crowded)
        if crowded:
            self.let_go.setText("")
        self._show_take()

    def put_away(self) -> None:
        self.hide()
        self._desk.next_step.claim(self, None)

    def _offer(self, button: Button, answer: Answer | None) -> None:
        if answer:
            button.set_label(shorten(answer.label, 22))
            button.setAccessibleDescription(self.about)
        button.setVisible(answer is not None)

    def _note(self, text: str) -> None:
        self._typed[self.item.key] = text
        self._show_take()

    def _show_take(self) -> None:
        called = self.called.value
        self._offer(self.take, self._answers[0] if called is None else Answer(f"Use {called}"))
        asks = self._first and self.item.own_dice and called is None
        self.take.set_priority(Priority.WAITING if self._first and not asks else None)
        step = Step(self.item.detail, self.called.setFocus) if asks else None
        self._desk.next_step.claim(self, step, Priority.WAITING)

    def _follow_gold(self) -> None:
        role = "asked" if self._desk.next_step.holder is self else None
        if role != self.called.property("role"):
            self.called.setProperty("role", role)
            self.called.style().polish(self.called)

    def _enter(self) -> None:
        if self.called.value is not None:
            self.answer()

    def answer(self, place: int = 0) -> None:
        """Whatever has been typed for a roll is used, whichever way it is asked for."""
        desk, item, answer = self._desk, self.item, self._answers[place]
        if answer.run:
            answer.run()
        elif answer.command is None:
            desk.play(item.who, answer.ability, item.offer)
        elif item.roll and (called := self.called.value) is not None:
            desk.answered.emit()
            self._typed.pop(item.key, None)
            if not desk.perform(replace(item.roll, called=called)):
                self.called.value = called
        else:
            desk.perform(answer.command)

    def _let_go(self) -> None:
        if self.item.let_go and self.item.let_go.run:
            self.item.let_go.run()
        elif self.item.let_go and self.item.let_go.command:
            self._desk.perform(self.item.let_go.command)


def _that_fit(item: Item) -> list[Answer]:
    for most in (MOST_ANSWERS, 2):
        shown = list(item.answers[:most])
        if len(item.answers) > most:
            shown[-1] = Answer("Other")
        if sum(len(answer.label) for answer in shown) <= ROOM_FOR_ANSWERS:
            break
    return shown


class Strip(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setAccessibleName("What is waiting")
        self._desk = desk
        self._typed: dict[Hashable, str] = {}
        self._lines: list[Line] = []
        self._most = _MOST_LINES
        self._start = 0  # The first item in view.
        self.items: list[Item] = []
        self.more = Button("", self._turn_page, "flat")
        self.all = Button("", self.roll_all, "flat", "Ctrl+Shift+R", icon="dice-multiple")
        self._foot = holder(row(self.more, None, self.all))
        self._column = column(self._foot, spacing=4)
        self._column.setContentsMargins(0, 0, 0, 10)
        self.setLayout(self._column)
        for button in (self.more, self.all):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.hide()
        desk.phones.changed.connect(self.refresh)

    @property
    def lines(self) -> list[Line]:
        return [line for line in self._lines if not line.isHidden()]

    @property
    def first_roll(self) -> Line | None:
        return next((line for line in self.lines if line.item.roll), None)

    def refresh(self) -> None:
        desk, before = self._desk, {item.key for item in self.items}
        everything = waiting(desk.table, desk.selection, (*desk.phones.held, *self._proposals()))
        everything += given_away(desk.campaign)
        self.items = folded(item for item in everything if not self._is_on_stage(item))
        keys = {item.key for item in self.items}
        for key in self._typed.keys() - keys:
            del self._typed[key]
        if keys != before:
            self._start, self._most = 0, _MOST_LINES
        shown = self.items[self._start : self._start + self._most]
        with laid_out_after(self._column):
            self._show_lines(shown, gold=desk.offer is None)
            hidden, every = len(self.items) - len(shown), roll_all(self.items)
            self.more.set_label(f"{hidden} more waiting")
            self.more.setVisible(bool(hidden))
            self.all.set_label(every.label if every else "")
            self.all.setVisible(every is not None)
            self._foot.setVisible(bool(hidden or every))
        self.setVisible(bool(shown))
        asked = self._asked()
        ask = (
            Ask(asked.about, self._call, 1, self._preview, about=asked.item.key) if asked else None
        )
        desk.asking.claim(self, ask, Priority.WAITING)
        if new := [line.about for line in self.lines if line.item.key not in before]:
            announce(self, f"Waiting. {'. '.join(new)}")

    def give_way(self) -> bool:
        """Shows a line fewer, if it can, for as long as the same things wait."""
        if len(self.lines) < 2:
            return False
        self._most = len(self.lines) - 1
        self.refresh()
        return True

    def _proposals(self) -> Iterator[Item]:
        desk, phones = self._desk, self._desk.phones
        for each in phones.proposals:
            if each is not phones.staged and each.who in desk.table.creatures:
                show = Answer("Open", run=partial(desk.open_proposal, each))
                decline = Answer("Decline", run=partial(phones.settle, each, applied=False))
                detail = each.called or "Sent by phone, for the app to roll"
                item = Item(each, Rank.PROPOSAL, each.who, each.title, detail, (show,), decline)
                offer = each.draft.offer
                yield item._replace(key=offer, rank=Rank.REACTION, offer=offer) if offer else item

    def _is_pressing(self, item: Item) -> bool:
        """A turn that is sent ahead of time is not yet the thing to do."""
        acting = self._desk.table.acting
        early = item.rank == Rank.PROPOSAL and acting is not None and acting.id != item.who
        return not early and item.rank != Rank.ASIDE

    def _is_on_stage(self, item: Item) -> bool:
        """Then the Stage itself asks for it."""
        staged = self._desk.on_stage
        if item.offer:
            return item.offer == self._desk.offer
        return bool(staged and (item.who, item.due) == (staged.id, DeathSaveDue()))

    def _show_lines(self, items: list[Item], gold: bool) -> None:
        typed_in = next((line.item.key for line in self.lines if line.called.hasFocus()), None)
        while len(self._lines) < len(items):
            self._lines.append(Line(self._desk, self._typed))
            self._column.insertWidget(len(self._lines) - 1, self._lines[-1])
        for place, line in enumerate(self._lines):
            if place < len(items):
                first = gold and place == 0 and self._is_pressing(items[place])
                line.show_item(items[place], first)
                line.show()
            else:
                line.put_away()
        if typed_in and self._desk.by_phone:  # The caret follows its roll up the strip.
            moved = next((line for line in self.lines if line.item.key == typed_in), None)
            (moved.called.setFocus if moved else self._desk.bar_wanted.emit)()

    def _turn_page(self) -> None:
        self._start += self._most
        self._start *= self._start < len(self.items)
        self.refresh()

    def roll_all(self) -> None:
        """Results that have been typed are used first."""
        for key in [key for key, text in self._typed.items() if text.strip("+-")]:
            item = next((item for item in self.items if item.key == key), None)
            if item and item.roll:
                called = int(self._typed.pop(key))
                self._desk.answered.emit()
                if not self._desk.perform(replace(item.roll, called=called)):
                    return
        if (every := roll_all(self.items, fewest=1)) and every.command:
            self._desk.perform(every.command)

    # A bare number in the bar

    def _asked(self) -> Line | None:
        return next((line for line in self.lines if line.item.takes), None)

    def _preview(self, numbers: tuple[int, ...]) -> None:
        if line := self._asked():
            line.called.value = numbers[0] if numbers else None

    def _call(self, numbers: tuple[int, ...]) -> None:
        if (line := self._asked()) and line.item.roll:
            self._desk.perform(replace(line.item.roll, called=numbers[0]), on_error=refuse)
