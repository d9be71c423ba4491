"""What a monster's hit also does, offered under the table until the turn passes."""

from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Signal

from rolegend_desktop.campaign import Change
from rolegend_desktop.campaign.spans import Span
from rolegend_desktop.compendium.prose import ForcedSave, Rider
from rolegend_desktop.compendium.uses import Use, after_a_hit, imposed
from rolegend_desktop.model.effects import effect_title
from rolegend_desktop.model.events import AttackRolled, SaveRolled
from rolegend_desktop.model.vocabulary import ABILITY_NAMES
from rolegend_desktop.ui.bestiary.clicks import use_on
from rolegend_desktop.ui.desk import Desk
from rolegend_desktop.ui.kit.theme import font
from rolegend_desktop.ui.kit.widgets import Button, ElidedLabel, Panel, explain, label, row


class _Offer(NamedTuple):
    hit: AttackRolled
    what: ForcedSave | Rider
    number: int  # Of the action, whose Undo takes the offer back.

    def is_answered_by(self, save: SaveRolled) -> bool:
        called = self.what.save if isinstance(self.what, ForcedSave) else None
        same = called and (called.ability, called.dc) == (save.ability, save.dc)
        return bool(same) and save.creature == self.hit.target


class FollowUp(Panel):
    """Keystone can't apply these itself: most hang on a size or a kind that only the DM knows."""

    offered = Signal()  # What is on offer has changed.

    def __init__(self, desk: Desk) -> None:
        super().__init__(role="inset")
        self.setAccessibleName("What the hit also does")
        self._desk = desk
        self._offers: list[_Offer] = []
        self.text = ElidedLabel(font(bold=True))
        self.take_button = Button("", self.take, "primary", "Ctrl+R")
        self.skip_button = Button("Skip", self._drop_first)
        parts = label("Hit", "caption"), self.text, self.take_button, self.skip_button
        line = row(4, *parts, margin=5)
        line.setStretchFactor(self.text, 1)
        self.setLayout(line)
        self.hide()
        desk.campaign_changed.connect(self._forget)

    @property
    def waiting(self) -> bool:
        return bool(self._offers)

    def follow(self, change: Change) -> None:
        after, action = change.after, change.action
        offers = [] if change.turn_passed else self._offers
        if change.kind in ("perform", "redo"):
            for event in action.events:
                if isinstance(event, AttackRolled) and event.hit:
                    attacker = after.creatures.get(event.creature or "")
                    if what := attacker and after_a_hit(attacker, event.name):
                        offers.append(_Offer(event, what, action.number))
                elif isinstance(event, SaveRolled) and event.purpose in ("damage", "effect"):
                    answered = (offer for offer in offers if offer.is_answered_by(event))
                    if offer := next(answered, None):
                        offers.remove(offer)
        self._offers = [offer for offer in offers if self._stands(offer)]
        self._refresh()

    def take(self) -> None:
        (hit, what, _), desk = self._offers[0], self._desk
        attacker = desk.table.creatures[hit.creature or ""]
        if isinstance(what, ForcedSave):
            # The offer stands until the save is made, in case the dialog is cancelled.
            use_on(desk, attacker, Use(hit.name, what), (hit.target,))
            return
        self._drop_first()
        command = imposed(what, attacker.id, desk.table.combat is not None)
        desk.perform(replace(command, targets=(hit.target,)))

    def _stands(self, offer: _Offer) -> bool:
        creatures = self._desk.table.creatures
        target = creatures.get(offer.hit.target)
        return (
            offer.number <= self._desk.campaign.position
            and offer.hit.creature in creatures
            and bool(target and not target.dead)
        )

    def _drop_first(self) -> None:
        del self._offers[:1]
        self._refresh()

    def _forget(self) -> None:
        self._offers = []
        self._refresh()

    def _refresh(self) -> None:
        if self._offers:
            hit, what, _ = self._offers[0]
            creatures = self._desk.table.creatures
            attacks = creatures[hit.creature or ""].attacks
            words = next((attack.rider for attack in attacks if attack.name == hit.name), "")
            self.text.show_span(Span(f"{creatures[hit.target].name} · {words or hit.name}", "warn"))
            explain(self.text, words)
            self.take_button.set_label(_verb(what))
        self.setVisible(self.waiting)
        self.offered.emit()


def _verb(what: ForcedSave | Rider) -> str:
    if isinstance(what, Rider):
        return f"Add {effect_title(what.condition)}"
    return f"{ABILITY_NAMES[what.save.ability]} save…" if what.save.ability else "Save…"
