"""A turn on the Stage: card, target, Apply."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from rolegend_desktop.campaign.calling import d20_of, saves_in
from rolegend_desktop.campaign.turn import prompts
from rolegend_desktop.campaign.turn.cards import STAND_UP, Card, matching
from rolegend_desktop.campaign.turn.draft import Call, Draft
from rolegend_desktop.campaign.turn.passing import next_turn
from rolegend_desktop.campaign.turn.proposed import Proposed
from rolegend_desktop.campaign.turn.sitting import Sitting
from rolegend_desktop.campaign.turn.switches import Switch
from rolegend_desktop.campaign.turn.trial import Taken, Trial, take_totals
from rolegend_desktop.model.commands import UseAbility
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import AttackRolled
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.stage.cards import DIGITS, CardGrid, Choice, Picker, card_text
from rolegend_desktop.ui.features.stage.heading import Heading
from rolegend_desktop.ui.features.stage.pills import CHORDS, Pills
from rolegend_desktop.ui.features.stage.reference import Reference
from rolegend_desktop.ui.features.stage.result import Result
from rolegend_desktop.ui.kit.cards import CardText
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import (
    Button,
    announce,
    column,
    keys,
    laid_out_after,
    literal,
    row,
    settle_layouts,
)
from rolegend_desktop.ui.session.ask_phones import AskPhones
from rolegend_desktop.ui.session.claims import Ask, Priority
from rolegend_desktop.ui.session.desk import Desk, Proposal
from rolegend_desktop.wording.headlines import among
from rolegend_desktop.wording.rows import short_name
from rolegend_desktop.wording.spans import Span

CAST, OTHER = "Cast", "Other"
_SETTLED_MS = 20  # The new turn is on the screen by then.


class Turn(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._sittings: dict[tuple[CreatureId, Offer | None], Sitting] = {}
        self._facts: dict[bool, set[str]] = {True: set(), False: set()}  # By side.
        self._sitting: Sitting | None = None  # None while another state is shown.
        self._picking = ""
        self._applying = False
        self._typed: Taken | None = None  # The totals in the bar, which Enter has yet to give.
        self.trial = Trial(())
        self.heading, self.cards, self.pills = Heading(desk), CardGrid(), Pills()
        self.picker, self.result, self.reference = Picker(), Result(desk), Reference(desk)
        self.whose_dice = Button("", self._change_dice, "flat")
        self.whose_dice.setFont(font(13))
        self.whose_dice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        switches = row(self.pills, spacing=4)
        switches.setStretch(0, 1)
        self.ask_phones = AskPhones(desk, self._take_save)
        self._asked_of: Draft | None = None
        switches.addWidget(self.ask_phones, alignment=Qt.AlignmentFlag.AlignTop)
        switches.addWidget(self.whose_dice, alignment=Qt.AlignmentFlag.AlignTop)
        layout = column(self.heading, self.cards, switches, self.picker, self.result, spacing=11)
        layout.addWidget(self.reference, 1)
        self.setLayout(layout)

        self._digits = [self._bind(f"Alt+{n + 1}", self._press_card, n) for n in range(DIGITS)]
        for n, chord in enumerate(CHORDS):
            self._bind(chord, self.pills.press, n)
        self.pills.changed.connect(self._follow_switch)
        self.result.changed.connect(self._show)
        self.result.finished.connect(desk.bar_wanted)
        self.result.cancel.clicked.connect(self._cancel)
        desk.selection_changed.connect(self._aim)
        desk.card_wanted.connect(self._choose_named)
        desk.typing_changed.connect(self._follow_typing)
        desk.campaign_changed.connect(self._forget)
        desk.phones.wanted.connect(self._take_up)
        desk.phones.changed.connect(self._follow_phones, Qt.ConnectionType.QueuedConnection)

    def _bind(self, chord: str, run: Callable[[int], None], place: int) -> QShortcut:
        shortcut = QShortcut(QKeySequence(chord), self)
        shortcut.setAutoRepeat(False)
        shortcut.activated.connect(partial(run, place))
        return shortcut

    # Following the desk

    def refresh(self) -> None:
        desk, table, creature = self._desk, self._desk.table, self._desk.on_stage
        if creature is None or self._applying:
            return
        key, before = (creature.id, desk.offer), self._sitting
        sitting = self._sittings.get(key)
        if sitting is None or sitting.round != (table.combat.round if table.combat else 0):
            facts = self._facts[creature.in_party]
            sitting = Sitting(table, creature.id, desk.campaign.dice, facts, desk.offer)
            self._sittings[key] = sitting
        self._sitting = sitting
        sitting.follow(table, keep_aim=desk.by_phone)
        sitting.drop_if_withdrawn()
        if sitting is not before:
            self._mention_unapplied(before)
            self._picking = ""
            if not (sitting.draft and sitting.draft.calls):
                sitting.go_back()
                sitting.aim(())
            QTimer.singleShot(_SETTLED_MS, self, self._prepare_next)
        self._show_heading(sitting)
        self._show()
        self._open_next_proposal()

    def _show_heading(self, sitting: Sitting) -> None:
        line = prompts.offer_line(sitting.offer) if sitting.offer else None
        line = prompts.proposal_line(sitting.proposed) if sitting.proposed else line
        self.heading.show_creature(sitting.hand.creature, line)

    def _mention_unapplied(self, left: Sitting | None) -> None:
        begun = left and left.draft and (left.draft.calls or self.trial.ready) and not left.proposed
        if left and left.draft and begun and left.who in self._desk.table.creatures:
            name, card = left.hand.creature.name, left.draft.card.name
            self._desk.say(f"{name}’s {card} wasn’t applied. Click the face to go back to it.")

    def _prepare_next(self) -> None:
        if following := self._desk.table.on_deck:
            self.reference.prepare(following)

    def _forget(self) -> None:
        self._sittings, self._facts = {}, {True: set(), False: set()}
        if self._sitting:
            self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._mention_unapplied(self._sitting)
            self._sitting = None
            self._desk.propose(None)
            self._desk.phones.stage(None)
            self.ask_phones.withdraw()
            self._desk.aims_at_many = False
            self._desk.asking.claim(self, None)

    def _follow_typing(self) -> None:
        for shortcut in self._digits:
            shortcut.setEnabled(not self._desk.typing)  # The bar's own choices have them then.
        if self._sitting and self._sitting.aimed:
            self._show()

    def _aim(self) -> None:
        if self._sitting and not self._applying:
            self._sitting.aim(self._desk.selection)
            self._show()

    def _follow_switch(self) -> None:
        sitting = self._sitting
        if sitting and sitting.draft and len(sitting.draft.targets) > sitting.draft.strikes:
            sitting.aim(sitting.draft.targets)
        self._show()

    # Players' phones

    def _follow_phones(self) -> None:
        if sitting := self._sitting:
            if sitting.drop_if_withdrawn():
                self._desk.select(())
                self._show()
            self._offer_saves(sitting.draft, self.trial)
            self._open_next_proposal()

    def _open_next_proposal(self) -> None:
        """Unless the DM has begun something of their own."""
        desk, sitting = self._desk, self._sitting
        if not (sitting and desk.phones.proposals) or sitting.chosen or self._picking:
            return
        own = (
            p for p in desk.phones.proposals if (p.who, p.draft.offer) == (sitting.who, desk.offer)
        )
        busy = desk.typing or self.trial.ready or QApplication.activeModalWidget()
        if not busy and (proposed := next((each for each in own if not each.opened), None)):
            self._take_up(proposed)

    def _take_up(self, proposed: Proposed) -> None:
        if (sitting := self._sitting) and sitting.who == proposed.who:
            proposed.opened, self._picking = True, ""
            sitting.go_back()
            self._desk.select(proposed.draft.targets)
            sitting.take_up(proposed)
            self._show()

    def _offer_saves(self, draft: Draft | None, trial: Trial) -> None:
        if draft is not self._asked_of:
            self._asked_of = draft
            self.ask_phones.withdraw()
        if draft and trial.ready:
            given = {*draft.verdicts, *(call.of for call in draft.calls if call.what == "save")}
            self.ask_phones.offer(saves_in(trial.ready.outcome.events, given), draft.actors[0])
        else:
            self.ask_phones.offer({})

    def _take_save(self, who: CreatureId, total: int | None) -> int | None:
        """With no total, the die that the card already holds is the player's."""
        if self._asked_of and total is not None:
            self._asked_of.call(Call("save", of=who), total)
        self._show()
        return d20_of(self.trial.ready.outcome.events, who) if self.trial.ready else None

    # Choosing a card

    def _press_card(self, place: int) -> None:
        (self.picker.grid if self._picking else self.cards).press(place)

    def fill_menu(self, menu: QMenu) -> None:
        for part, names in (
            (self.cards, [choice.text.name for choice in self.cards.choices]),
            (self.pills, [switch.label for switch in self.pills.switches]),
        ):
            for place, name in enumerate(names):
                chord = keys(part.buttons[place].property("chord") or f"Alt+{place + 1}")
                menu.addAction(f"{literal(name)}\t{chord}", partial(part.press, place))
            menu.addSeparator()
        if self.ask_phones.isVisible():
            text = f"{self.ask_phones.text()}\t{keys(self.ask_phones.property('chord'))}"
            menu.addAction(text, self.ask_phones.click)

    def _choose_named(self, name: str) -> None:
        sitting = self._sitting
        if sitting and (card := sitting.hand.find(name) if name else sitting.hand.usual):
            self._choose(card)

    def _choose(self, card: Card) -> None:
        assert self._sitting
        if self._picking:
            self._desk.bar_wanted.emit()
        self._picking = ""
        self._sitting.choose(card)
        self._aim()

    def _pick(self, title: str) -> None:
        assert self._sitting
        hand = self._sitting.hand
        self._picking = "" if title == self._picking else title

        def make(name: str) -> Choice | None:
            card = hand.find(name)
            note = "Not on the sheet" * bool(card and card.is_spell and not hand.knows(name))
            return card and Choice(card_text(card, note), partial(self._choose, card))

        if self._picking == CAST:
            self.picker.begin("Find a spell", hand.spells, make)
        elif self._picking:
            self.picker.begin("Find an action", lambda t: matching(t, hand.others, []), make)
        self._show()
        (self.picker.search.setFocus if self._picking else self._desk.bar_wanted.emit)()

    def _choices(self, sitting: Sitting) -> list[Choice]:
        hand, draft = sitting.hand, sitting.draft
        current = draft.card if draft and not self._picking else None
        choices = [
            Choice(
                card_text(card, prompts.attack_count(card, hand.creature, sitting.attacks_made)),
                partial(self._choose, card),
                current is not None and card.key == current.key,
            )
            for card in hand.cards
        ]
        found = None if any(choice.chosen for choice in choices) else current
        others = hand.others
        for text in (
            *[CardText("auto-fix", CAST, prompts.casting(hand.creature))] * hand.casts,
            *[CardText("dots-horizontal", OTHER, ", ".join(others[:2]))] * bool(others),
        ):
            holds = found and (found.is_spell and hand.casts) == (text.name == CAST)
            shown = card_text(found) if found and holds else text
            chosen = bool(holds) or self._picking == text.name
            choices.append(Choice(shown, partial(self._pick, text.name), chosen))
        return choices

    # Showing the draft

    def _show(self) -> None:
        desk, sitting = self._desk, self._sitting
        if sitting is None:
            return
        draft, picking = sitting.draft, bool(self._picking)
        trial = self.trial = Trial(()) if picking else sitting.trial()
        live = bool(draft and sitting.aimed and not picking)
        desk.aims_at_many = bool(draft and sitting.chosen and draft.card.area and not picking)
        with laid_out_after(self.layout()):
            self.cards.show_choices(self._choices(sitting), numbered=not picking)
            self.pills.show_switches([*self._stand_up(sitting), *trial.switches])
            self.picker.setVisible(picking)
            self.result.setVisible(not picking)
            self.result.show_trial(draft, trial)
            self.result.cancel.setVisible(live or sitting.chosen)
            self.result.cancel.set_label("Decline" if sitting.proposed else "Cancel")
            self.reference.show_creature(sitting.hand.creature, "" if picking else sitting.to_read)
            self._offer_saves(draft, trial)
            self._show_next_step(sitting, trial)
            dice = prompts.whose_dice(draft, sitting.hand.creature, trial) if draft and live else ""
            self.whose_dice.set_label(dice)
            self.whose_dice.setVisible(bool(dice))
        if sitting.proposed is not desk.phones.staged:
            self._show_heading(sitting)
            desk.phones.stage(sitting.proposed)
        desk.propose(Proposal(*trial.ready) if trial.ready else None)
        desk.asking.claim(self, self._ask(sitting, trial) if live else None, Priority.ROLLED)
        if self.isVisible():
            settle_layouts()
        if trial.ready or trial.refusal:
            announce(self, self.result.words.text)

    def _stand_up(self, sitting: Sitting) -> list[Switch]:
        if not sitting.hand.can_stand_up or self._picking:
            return []
        stand = UseAbility((sitting.who,), STAND_UP)
        return [Switch("stand", "Stand up", False, partial(self._desk.perform, stand))]

    def _show_next_step(self, sitting: Sitting, trial: Trial) -> None:
        result, draft, typing = self.result, sitting.draft, self._desk.typing
        why_not = str(trial.refusal or "")
        if draft and not (sitting.aimed or draft.overrule):
            why_not = draft.card.why_not
        if trial.sum:
            result.words.show_words(*trial.sum)
            result.offer("Apply", self.apply, None if typing else Priority.ROLLED)
        elif draft and why_not:
            result.words.show_words([Span(f"No {draft.card.name}", "bad")], [Span(why_not)])
            overrules = trial.can_overrule or not trial.refusal
            result.offer("Do it anyway" * overrules, self._overrule, None)
        else:
            result.words.show_words(*prompts.next_words(sitting, trial))
            label, run = self._way_on(sitting)
            result.offer(label, run, None)

    def _way_on(self, sitting: Sitting) -> tuple[str, Callable[[], None]]:
        draft = sitting.draft
        if sitting.is_over and not sitting.table.won:
            return "Next turn", self._pass_turn
        if draft is None or sitting.aimed:
            return "", self._aim
        if selected := sitting.would_aim(self._desk.selection):
            name = short_name(sitting.table.creatures[selected[0]].name)
            return f"On these {len(selected)}" if selected[1:] else f"On {name}", self._aim
        if sitting.chosen and draft.card.works_alone:
            return "On itself" if draft.card.aim == "allies" else "No target", self._go_alone
        return "", self._aim

    def _pass_turn(self) -> None:
        self._desk.perform(next_turn(self._desk.campaign))

    def _go_alone(self) -> None:
        assert self._sitting
        self._sitting.alone = True
        self._show()

    def _overrule(self) -> None:
        assert self._sitting and self._sitting.draft
        self._sitting.draft.overrule = True
        self._show()

    def _change_dice(self) -> None:
        assert self._sitting and self._sitting.draft
        draft = self._sitting.draft
        draft.by_totals = draft.rolled_for = True
        self._show()

    # Totals typed in the bar

    def _ask(self, sitting: Sitting, trial: Trial) -> Ask | None:
        boxes, draft = trial.boxes, sitting.draft
        if draft is None:
            return None
        card = UseAbility(draft.actors, draft.card.name, draft.targets)
        attacks = trial.ready and among(trial.ready.outcome.events, AttackRolled)
        if not draft.by_totals and attacks and sitting.hand.creature.kind == "character":
            return Ask("To hit, Damage", self._answer, 2, self._preview, 2, fewest=2, card=card)
        if not boxes:
            return None
        most = len(boxes) + (len(boxes) > 1 and len(trial.extras) > len(draft.extras))
        # A click, a number and Enter is plain damage, unless this card was picked or begun.
        begun = draft.calls.keys() - (self._typed.boxes if self._typed else ())
        fewest = 1 if sitting.chosen or begun else 2
        return Ask(prompts.asked(trial), self._answer, most, self._preview, fewest, card=card)

    def _preview(self, totals: tuple[int, ...]) -> None:
        if self._typed:
            self._typed.take_back()
        self._typed, sitting = None, self._sitting
        if totals and sitting and sitting.draft:
            self._typed = take_totals(sitting.table, sitting.hand, sitting.draft, totals)
        self._show()

    def _answer(self, totals: tuple[int, ...]) -> None:
        sitting = self._sitting
        assert sitting and sitting.draft
        if not take_totals(sitting.table, sitting.hand, sitting.draft, totals):
            raise Refused(f"{sitting.draft.card.name} doesn’t take so many totals.")
        self._show()
        # Where some of a hit's damage was called, the dice that show for the rest will do.
        begun = {call.roll for call in sitting.draft.calls if call.what == "amount"}
        if self.trial.ready and all(box.roll in begun for box in self.trial.wanted):
            self.apply()

    # Ending

    def apply(self) -> None:
        desk, sitting, ready = self._desk, self._sitting, self.trial.ready
        if not (sitting and ready):
            return
        self._typed = None
        desk.answered.emit()
        if self.isAncestorOf(QApplication.focusWidget() or self):
            desk.bar_wanted.emit()
        self._applying, self.trial = True, Trial(())
        try:
            if desk.perform(ready.command, ready.faces):
                if proposed := sitting.proposed:
                    desk.phones.settle(proposed, applied=True)
                again = sitting.who in desk.table.creatures and sitting.applied(desk.table)
                standing = all(each.hp for each in desk.selected)
                called = sitting.draft and sitting.draft.by_totals and not proposed
                if again and standing and called:
                    sitting.aim(desk.selection)
                else:
                    desk.select(())
        finally:
            self._applying = False
        if self._sitting:
            self.refresh()

    def _cancel(self) -> None:
        assert self._sitting
        self._typed, self._picking = None, ""
        self._desk.answered.emit()
        if proposed := self._sitting.proposed:
            self._desk.phones.settle(proposed, applied=False)
        self._sitting.cancel()
        self._desk.select(())
        self._desk.bar_wanted.emit()
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._picking:
            self._pick(self._picking)
        elif event.key() in ENTER_KEYS and not event.isAutoRepeat():
            self._desk.take_next_step()
        else:
            super().keyPressEvent(event)
