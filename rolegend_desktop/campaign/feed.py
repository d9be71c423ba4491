"""The Feed's entries, read from the journal only when they come into view."""

from collections import OrderedDict
from functools import cached_property
from itertools import chain, islice
from typing import Literal

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.commands import Batch, NextTurn, changes_nothing
from rolegend_desktop.model.events import AnyEvent, TakenBack
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.wording import working
from rolegend_desktop.wording.briefs import brief
from rolegend_desktop.wording.headlines import among, headline
from rolegend_desktop.wording.spans import Line, Span

RowKind = Literal["headline", "replaced", "passed", "working", "story"]

_REMEMBERED = 96
_BRIEF_LINES = 7  # A line for each of a large party, and one more.
_EXPLAINED_LINES = 12
_MOST_BETWEEN = 20  # Rolls and passes between an action and the response to it.


class Entry:
    """Its rows are the result, then the working (brief, or in full), then ROWAN."""

    def __init__(
        self, action: Action, replaced_by: str = "", in_full: bool = False, newest: bool = True
    ) -> None:
        self.action, self.replaced_by, self.in_full = action, replaced_by, in_full
        self.headline = headline(action.events, action.cast, label=action.label)
        # A turn that only began is one quiet line once play has gone on, so results stand out.
        self._passed = not (newest or in_full) and only_passes(action)
        self._stories = [] if replaced_by or self._passed else _stories(action)
        self._lines: dict[int, tuple[Line, RowKind]] = {}

    @property
    def in_party(self) -> bool | None:
        """Whose side did it, if anyone's."""
        actor = self.headline.actor
        return self.action.cast[actor].in_party if actor and not self.replaced_by else None

    @property
    def rules(self) -> tuple[Rule, ...]:
        return working.deciding_rules(chain(*self._groups[:_EXPLAINED_LINES]))

    @cached_property
    def size(self) -> int:
        return 1 + len(self._groups if self.in_full else self._brief) + len(self._stories)

    def line(self, row: int) -> tuple[Line, RowKind]:
        if row not in self._lines:
            self._lines[row] = self._worded(row)
        return self._lines[row]

    def _worded(self, row: int) -> tuple[Line, RowKind]:
        if row == 0:
            secret = [Span("Secret · ", "muted")] * self.action.secret
            kind: RowKind = (
                "replaced" if self.replaced_by else "passed" if self._passed else "headline"
            )
            return Line((*secret, *self.headline.spans)), kind
        if (story := row - self.size + len(self._stories)) >= 0:
            return Line(self._stories[story]), "story"
        if self.in_full:
            return working.line(self._groups[row - 1], self.action.cast), "working"
        return Line((Span(self._brief[row - 1]),)), "working"

    def texts(self, most: int | None = None) -> list[str]:
        return [self.line(row)[0].text for row in range(self.size)[:most]]

    @cached_property
    def _groups(self) -> list[list[AnyEvent]]:
        return working.group(self.action.events)

    @cached_property
    def _brief(self) -> list[str]:
        if self.replaced_by:
            return [f"Replaced, after {self.replaced_by}"]
        every = brief(self.action.events, self.action.cast, self.headline)
        lines = list(islice(every, _BRIEF_LINES + 1))
        return [*lines[: _BRIEF_LINES - 1], "and more…"] if lines[_BRIEF_LINES:] else lines


def only_passes(action: Action) -> bool:
    command = action.command
    passes = all(
        isinstance(c, NextTurn)
        for c in (command.commands if isinstance(command, Batch) else (command,))
    )
    return passes and not any(each.rolls for each in action.events)


def _stories(action: Action) -> list[tuple[Span, ...]]:
    stories: list[tuple[Span, ...]] = []
    if action.narration:
        private = action.shown is not None and action.shown.line != action.narration
        stories.append((*[Span("For you alone: ", "muted")] * private, Span(action.narration)))
    if action.colour:
        stories.append((Span("Model: ", "muted"), Span(action.colour)))
    return stories


class Entries:
    """By number. It costs the same however long the journal is."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._kept: OrderedDict[int, Entry] = OrderedDict()

    def __getitem__(self, number: int) -> Entry:
        if number not in self._kept:
            self._read(self._action(number))
        self._kept.move_to_end(number)
        return self._kept[number]

    def follow(self, action: Action) -> None:
        """After it is done, undone, redone or reworded."""
        if among(action.events, TakenBack):
            self._kept.clear()
        before = self._kept.get(action.number - 1)
        if before and only_passes(before.action):
            self._read(before.action)
        self._read(action)

    def toggle_working(self, number: int) -> None:
        old = self[number]
        self._read(old.action, not old.in_full)

    def _read(self, action: Action, in_full: bool = False) -> None:
        newest = action.number == self._campaign.position
        self._keep(Entry(action, self._replaced_by(action), in_full, newest))

    def _keep(self, entry: Entry) -> None:
        self._kept[entry.action.number] = entry
        if len(self._kept) > _REMEMBERED:
            self._kept.popitem(last=False)

    def _action(self, number: int) -> Action:
        kept = self._kept.get(number)
        return kept.action if kept else self._campaign.actions(number, number)[0]

    def _replaced_by(self, action: Action) -> str:
        if changes_nothing(action.command):
            return ""
        last = min(self._campaign.position, action.number + _MOST_BETWEEN)
        later = map(self._action, range(action.number + 1, last + 1))
        following = next((each for each in later if not changes_nothing(each.command)), None)
        for answer in among(following.events, TakenBack) if following else ():
            assert following and answer.creature
            return f"{following.cast[answer.creature].name}’s {answer.response}"
        return ""
