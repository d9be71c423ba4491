"""Keeps the open campaign narrated, in the tone of the settings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject

from rolegend_desktop.campaign import Change
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.ui.session.desk import Desk

if TYPE_CHECKING:
    from rolegend_desktop.rowan import Narrator, Tone
    from rolegend_desktop.ui.features.story.model_lines import ModelLines

TONE, MODEL_ON, MODEL_ADDRESS, MODEL_NAME = (
    f"rowan/{key}" for key in ("tone", "model_on", "model_address", "model_name")
)
OFF = "off"

_REMEMBERED_ACTIONS = 800  # More than an evening's play.


class Voice(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._narrator: Narrator | None = None
        self._model_lines: ModelLines | None = None
        desk.campaign_changed.connect(self._adopt)
        desk.changed.connect(self._add_colour)
        self._adopt()

    @staticmethod
    def of(desk: Desk) -> Voice:
        return desk.findChild(Voice) or Voice(desk)

    @property
    def off(self) -> bool:
        return self._desk.text(TONE) == OFF

    @property
    def tone(self) -> Tone:
        from rolegend_desktop.rowan import TONES, USUAL_TONE

        return next((tone for tone in TONES if tone == self._desk.text(TONE)), USUAL_TONE)

    def get_ready(self) -> None:
        """Read what has been told before, which the first line would otherwise wait for."""
        from rolegend_desktop.players.portraits import monster_types

        monster_types()
        if not self.off:
            self._ready()

    def narrate(self, action: Action) -> str:
        return "" if self.off else self._ready()(action)

    def another(self, action: Action) -> str:
        """Asked for by name, so it is given even while the voice is off."""
        from rolegend_desktop.players.lines import to_read_aloud

        return self._ready()(to_read_aloud(action))

    def retell(self, action: Action) -> None:
        if line := self.another(action):
            self.amend(action, narration=line)
        else:
            self._desk.say("That is bookkeeping, so ROWAN has nothing to say about it.")

    def amend(self, action: Action, **texts: str) -> None:
        """Change these texts alone: the other may have changed since `action` was read."""
        campaign = self._desk.campaign
        try:
            stored = campaign.actions(action.number, action.number)
            if stored and stored[0].events == action.events:
                campaign.amend(replace(stored[0], **texts))
        except UserError as error:
            self._desk.complain(str(error))

    def _adopt(self) -> None:
        self._narrator = None
        self._desk.campaign.narrator = self.narrate

    def _ready(self) -> Narrator:
        from rolegend_desktop.rowan import Narrator

        if self._narrator is None:
            self._narrator, campaign = Narrator(), self._desk.campaign
            first = max(1, campaign.position - _REMEMBERED_ACTIONS)
            heard = campaign.actions(first, campaign.position)
            self._narrator.remember([action.narration for action in heard])
        self._narrator.tone = self.tone
        return self._narrator

    def _add_colour(self, change: Change) -> None:
        if change.kind == "perform" and change.action.narration and self._desk.flag(MODEL_ON):
            from rolegend_desktop.ui.features.story.model_lines import ModelLines

            self._model_lines = self._model_lines or ModelLines(self._desk, self)
            self._model_lines.offer(change.action)


def another_line(desk: Desk, action: Action) -> None:
    Voice.of(desk).retell(action)
