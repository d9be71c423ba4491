"""The one door for writes: resolve a command, commit it, then tell the views."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

import msgspec
from msgspec.structs import replace

from rolegend_desktop import keystone
from rolegend_desktop.campaign.history import History, report_bug, whole_characters
from rolegend_desktop.dice import GivenDice, RandomDice
from rolegend_desktop.keystone.sheets import clean_name
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.commands import AnswerOffer, AnyCommand
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import Event, TakenBack
from rolegend_desktop.model.options import PRESETS, Options
from rolegend_desktop.model.table import Table
from rolegend_desktop.store import journal
from rolegend_desktop.store.journal import Journal
from rolegend_desktop.store.layouts import CAMPAIGN, to_json
from rolegend_desktop.wording import working

if TYPE_CHECKING:
    from rolegend_desktop.players.interval import Interval


class Change(NamedTuple):
    kind: Literal["perform", "undo", "redo", "amend"]
    action: Action
    before: Table
    after: Table

    @property
    def turn_passed(self) -> bool:
        old, new = (t.combat and (t.combat.round, t.combat.turn) for t in (self.before, self.after))
        return old != new


class Campaign(History[Table, Change]):
    def __init__(self, journal: Journal[Table], dice: RandomDice | None = None) -> None:
        super().__init__(journal)
        self.dice = dice or RandomDice()
        self.narrator: Callable[[Action], str] | None = None
        self.now: Callable[[], float] = time.time
        self._intervals: dict[int, Interval | None] = {}  # By the number of the action before.

    @classmethod
    def create(cls, path: Path, name: str, options: Options = PRESETS["rolegend"]) -> Self:
        with whole_characters():
            table = Table(clean_name(name, "A campaign"), options)
            return cls(Journal.create(CAMPAIGN, path, table))

    @classmethod
    def open(cls, path: Path, dice: RandomDice | None = None) -> Self:
        return cls(Journal.open(CAMPAIGN, path), dice)

    @classmethod
    def in_memory(cls, table: Table = CAMPAIGN.empty, dice: RandomDice | None = None) -> Self:
        return cls(Journal.in_memory(CAMPAIGN, table), dice)

    @staticmethod
    def read(path: Path, thorough: bool = False) -> Table:
        """The saved table, even while a window has the campaign open."""
        return journal.read(CAMPAIGN, path, thorough)

    @property
    def table(self) -> Table:
        return self._journal.state

    def as_players_left_it(self, table: Table) -> Table:
        """For their board. It differs only during a hidden creature's turn."""
        interval = self._intervals.get(self.position)
        return interval.over(table) if interval and table.acting and table.acting.hidden else table

    def perform(
        self, command: AnyCommand, faces: Sequence[int] = (), secret: bool = False
    ) -> Action:
        """`faces` are real dice, in the order thrown; any further dice are the app's."""
        before, dice = self.table, GivenDice(faces, self.dice)
        if isinstance(command, AnswerOffer) and command.offer.kind == "response" and before.replay:
            secret |= before.replay.secret  # It plays the last action again.
        outcome = keystone.resolve(before, command, dice, secret)
        if dice.left_over:
            spare = ", ".join(map(str, dice.left_over))
            raise Refused(f"More dice were given than this needs: {spare} would be left over.")
        if before.replay and outcome.events and isinstance(outcome.events[0], TakenBack):
            secret = before.replay.secret  # It is that same action, played again.
        label = working.label(command, outcome)
        result = dice.thrown, outcome.events, outcome.cast, secret
        action = Action(self.position + 1, label, command, *result, at=int(self.now()))
        slip = None
        try:
            # Imported here, since start-up needs neither.
            from rolegend_desktop.players import actions, interval, lines

            shown = actions.witnessed(action, before, outcome.table)
            held = self._intervals.get(self.position)
            held, shown = interval.held_back(held, action, shown, before, outcome.table)
            self._intervals[action.number], action = held, replace(action, shown=shown)
            if self.narrator:
                action = lines.narrated(action, self.narrator)
        except Exception as error:
            slip = error
        with whole_characters():
            self._journal.record(label, _entry(action), outcome.table)
        self._tell(Change("perform", action, before, self.table))
        if slip:
            report_bug(slip)
        return action

    def undo(self) -> Action:
        return self._step("undo", self.position, self._journal.undo)

    def redo(self) -> Action:
        return self._step("redo", self.position + 1, self._journal.redo)

    def actions(self, first: int, last: int) -> list[Action]:
        """By number, inclusive. Those after `position` have been undone."""
        with journal.decoding(self.path):
            entries = self._journal.entries(first, last)
            return [msgspec.json.decode(entry, type=Action) for entry in entries]

    def latest(self, kind: type[Event], last: int, first: int = 1) -> int:
        """The number of the latest action in this range with such an event; 0 if none has."""
        return self._journal.latest(f'{{"event":"{kind.__struct_config__.tag}"', first, last)

    def amend(self, action: Action) -> None:
        """Store a changed narration or colour. This is no step of undo."""
        found = self.actions(action.number, action.number)
        # A slow narrator may answer after its action was undone and another took the number.
        if not found or (found[0].label, found[0].faces) != (action.label, action.faces):
            raise Refused(f"“{action.label}” is no longer in the log.")
        from rolegend_desktop.players.lines import reworded

        amended = replace(reworded(found[0], action.narration, self.table), colour=action.colour)
        with whole_characters():
            self._journal.amend(action.number, _entry(amended))
        self._tell(Change("amend", amended, self.table, self.table))

    def _step(self, kind: Literal["undo", "redo"], number: int, move: Callable[[], None]) -> Action:
        before, found = self.table, self.actions(number, number)
        move()
        self._tell(Change(kind, found[0], before, self.table))
        return found[0]


def _entry(action: Action) -> str:
    entry = to_json(action)
    msgspec.json.decode(entry, type=Action)  # Never save what couldn't be read again.
    return entry
