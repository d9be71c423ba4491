"""The one object that every part of the window is handed."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QDialog, QWidget

from rolegend_desktop.campaign import Campaign, Change, Library
from rolegend_desktop.campaign.turn.proposed import Proposed
from rolegend_desktop.model.action import Action, Outcome
from rolegend_desktop.model.commands import AnyCommand, Batch
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.store.errors import PartlyLost
from rolegend_desktop.store.paths import data_folder
from rolegend_desktop.ui.session.claims import Ask, Claims, Step
from rolegend_desktop.ui.session.invitation import Invitation
from rolegend_desktop.ui.session.phones import Phones
from rolegend_desktop.ui.session.registry import NEED_SOMEONE_ALIVE, load
from rolegend_desktop.ui.session.suspense import Suspense
from rolegend_desktop.wording.moments import Spotlight, spotlight

MONSTER_HIT_POINTS = "players/monster_hit_points"  # For their screen and their phones.


def open_settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)


class Proposal(NamedTuple):
    """A command that is rolled and waits for Apply. Players never see it."""

    command: AnyCommand
    outcome: Outcome
    faces: tuple[int, ...] = ()


class Desk(QObject):
    changed = Signal(Change)  # After each commit.
    campaign_changed = Signal()  # Another campaign is open: read everything again.
    closing = Signal()
    selection_changed = Signal()
    stage_changed = Signal()  # By `put_on_stage`. When the turn passes, `changed` says so.
    card_wanted = Signal(str)  # By `play`, after `stage_changed`.
    tab_wanted = Signal(str, str)  # A tab beside the Feed, and the text to open it with.
    proposal_changed = Signal()
    foreseen_changed = Signal()
    typing_changed = Signal()
    bar_wanted = Signal()  # The keyboard should go back to the command bar.
    answered = Signal()  # The Stage has taken the numbers that the bar was previewing.
    chords_shown = Signal(bool)  # Alt is held: whatever paints itself should show its chords.
    invitation_changed = Signal()
    settings_changed = Signal(str)  # The key.
    lost = Signal(str)  # What couldn't be recovered, which one line can't hold.
    said = Signal(str, bool)  # A message for the line under the command bar; true for an error.

    def __init__(self, campaign: Campaign, window: QWidget | None = None) -> None:
        super().__init__(window)
        self.window = window  # The parent of dialogs.
        self.settings = open_settings()
        self.selection: tuple[CreatureId, ...] = ()  # Who is aimed at.
        self.called_up: CreatureId | None = None  # On the Stage out of turn.
        self.offer: Offer | None = None  # What the Stage's cards answer.
        self.spotlight: Spotlight | None = None  # It has the Stage until the DM moves on.
        self.aims_at_many = False  # An area is being aimed, so a click adds to the selection.
        self.typing = False  # The command bar holds a line.
        self.invitation: Invitation | None = None  # The code by which phones join.
        self.phones = Phones(self)
        self.by_phone = False  # A player made the last change, which must leave the DM's work be.
        self._from_a_phone = False
        self.next_step: Claims[Step] = Claims(self)
        self.asking: Claims[Ask] = Claims(self)
        self.suspense = Suspense(self, self._tell)
        self._proposal: Proposal | None = None
        self._foreseen: dict[object, Sequence[Outcome]] = {}
        self.campaign = campaign
        self._library: Library | None = None
        campaign.subscribe(self._hear)

    @property
    def table(self) -> Table:
        """As the views may show it: while a die is in the air, as it was before."""
        untold = self.suspense.change
        return untold.before if untold else self.campaign.table

    def invite(self, invitation: Invitation | None) -> None:
        self.invitation = invitation
        self.invitation_changed.emit()

    @property
    def on_stage(self) -> Creature | None:
        return self.table.creatures.get(self.called_up or "") or self.table.acting

    @property
    def proposal(self) -> Proposal | None:
        """Typing sets it aside, and any action ends it."""
        return None if self.typing else self._proposal

    @property
    def foreseen(self) -> Sequence[Outcome]:
        """What the rows preview: the extremes of whatever is being typed, or else the proposal."""
        proposed = (self.proposal.outcome,) if self.proposal else ()
        return next(reversed(self._foreseen.values()), proposed)

    @property
    def library(self) -> Library:
        """Homebrew, opened on first use. Opening can raise a UserError."""
        if self._library is None:
            self._library = Library.open()
            if self._library.news:
                self.say(self._library.news)
            if self._library.was_missing:
                self.lost.emit(self._library.news)
        return self._library

    @property
    def selected(self) -> list[Creature]:
        return [self.table.creatures[who] for who in self.selection]

    @property
    def subject(self) -> Creature | None:
        """The one selected, else the one whose turn it is."""
        return self.table.creatures[self.selection[-1]] if self.selection else self.table.acting

    @property
    def animate(self) -> bool:
        return self.flag("animate", True)

    def flag(self, key: str, default: bool = False) -> bool:
        return bool(self.settings.value(key, default, bool))

    def text(self, key: str, default: str = "") -> str:
        return str(self.settings.value(key, default, str))

    def remember(self, key: str, value: object) -> None:
        self.settings.setValue(key, value)
        self.settings_changed.emit(key)

    def select(self, creatures: Iterable[CreatureId]) -> None:
        selection = tuple(who for who in dict.fromkeys(creatures) if who in self.table.creatures)
        if selection != self.selection:
            self.selection = selection
            self.spotlight = self.spotlight if self.suspense.change or not selection else None
            self.selection_changed.emit()

    def put_on_stage(self, who: CreatureId | None, offer: Offer | None = None) -> None:
        """None goes back to whoever acts. With an offer, only the cards that answer it show."""
        acting = self.table.acting
        who = who if who in self.table.creatures and not (acting and acting.id == who) else None
        self.suspense.end()
        if (who, offer, None) != (self.called_up, self.offer, self.spotlight):
            self.called_up, self.offer, self.spotlight = who, offer, None
            self.stage_changed.emit()

    def play(self, who: CreatureId, ability: str = "", offer: Offer | None = None) -> None:
        """Puts it on the Stage with that card chosen, for the DM to aim and apply."""
        self.put_on_stage(who, offer)
        self.card_wanted.emit(ability)

    def open_proposal(self, proposed: Proposed) -> None:
        """A player's, as a card that is filled in."""
        self.play(proposed.who, offer=proposed.draft.offer)
        self.phones.wanted.emit(proposed)

    def propose(self, proposal: Proposal | None) -> None:
        if proposal is not self._proposal:
            self._proposal = proposal
            self.proposal_changed.emit()

    def foresee(self, owner: object, outcomes: Sequence[Outcome]) -> None:
        """With no outcomes, it takes back the owner's. Any action ends them all."""
        if self._foreseen.pop(owner, None) or outcomes:
            self._foreseen.update({owner: outcomes} if outcomes else {})
            self.foreseen_changed.emit()

    def set_typing(self, typing: bool) -> None:
        if typing != self.typing:
            self.typing = typing
            self.typing_changed.emit()
            if self._proposal:
                self.proposal_changed.emit()

    def take_next_step(self) -> None:
        """For Enter on an empty bar."""
        if (step := self.next_step.current) and step.by_enter:
            step.run()

    def say(self, message: str) -> None:
        self.said.emit(message, False)

    def complain(self, message: str) -> None:
        self.said.emit(message, True)

    def perform(
        self,
        command: AnyCommand,
        faces: Sequence[int] = (),
        secret: bool = False,
        on_error: Callable[[str], None] | None = None,
        by_phone: bool = False,
    ) -> Action | None:
        """None if it was refused; the reason goes to `on_error`, or under the command bar."""
        self._from_a_phone = by_phone
        try:
            return self._attempt(lambda: self.campaign.perform(command, faces, secret), on_error)
        finally:
            self._from_a_phone = False

    def open(self, name: str, *args: object, **named: object) -> Any:
        """Ask for a feature by its name in the registry. Returns what it makes."""
        self.suspense.end()
        if name in NEED_SOMEONE_ALIVE and all(c.dead for c in self.table.creatures.values()):
            self.complain("Nobody at the table is alive. Add a creature first.")
            return None
        made = load(name)(self, *args, **named)
        if isinstance(made, QDialog):
            made.open()
        return made

    def undo(self) -> Action | None:
        return self._attempt(self.campaign.undo)

    def redo(self) -> Action | None:
        return self._attempt(self.campaign.redo)

    def switch_to(self, campaign: Campaign) -> None:
        """Close the open campaign, and show this one."""
        self.suspense.end()
        self.called_up = self.offer = self.spotlight = self._proposal = None
        previous, self.campaign, self.selection = self.campaign, campaign, ()
        previous.close()
        campaign.subscribe(self._hear)
        self.campaign_changed.emit()

    def close(self) -> None:
        self.closing.emit()
        self.suspense.end()
        self.campaign.close()
        if self._library is not None:
            self._library.close()
        self.settings.sync()

    def _attempt(
        self, act: Callable[[], Action], on_error: Callable[[str], None] | None = None
    ) -> Action | None:
        self.suspense.end()
        try:
            return act()
        except UserError as error:
            (on_error or self.complain)(str(error))
            if isinstance(error, PartlyLost):
                self.lost.emit(str(error))
            return None

    def _follow_import(self, change: Change) -> None:
        """One Undo takes back a whole import, its homebrew too."""
        command = change.action.command
        if isinstance(command, Batch) and command.homebrew and change.kind in ("undo", "redo"):
            self.open("follow_import", command.homebrew, applied=change.kind == "redo")

    def _hear(self, change: Change) -> None:
        if change.kind != "amend":
            self.suspense.end()
            events = change.action.events if change.kind == "perform" else ()
            self.spotlight = spotlight(events, change.before, change.after, self.called_up)
            self.by_phone, staged = self._from_a_phone, self.on_stage
            if self.by_phone and self.spotlight and staged and staged.id != self.spotlight.who:
                self.spotlight = None
        if not self.suspense.holds_back(change, self.animate):
            self._tell(change)

    def _tell(self, change: Change) -> None:
        self._follow_import(change)
        if change.turn_passed or self.called_up not in change.after.creatures:
            self.called_up = None
        if self.offer and (change.turn_passed or self.offer not in change.after.offers):
            self.called_up, self.offer = None, None
        proposed = self._proposal
        if change.kind != "amend":
            self._proposal, self._foreseen = None, {}
        before = self.selection
        # Once the turn passes, a selection left over from the last would aim at the wrong creature.
        kept = () if change.turn_passed else before
        self.selection = tuple(who for who in kept if who in change.after.creatures)
        self.changed.emit(change)
        if self.selection != before:
            self.selection_changed.emit()
        if proposed and not self._proposal:
            self.proposal_changed.emit()
