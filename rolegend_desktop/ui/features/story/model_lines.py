"""Hands committed actions to the local model, one at a time, and keeps the lines that pass."""

from collections import deque

from PySide6.QtCore import QObject

from rolegend_desktop.model.action import Action
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.rowan.facts import facts
from rolegend_desktop.rowan.local_model import Server
from rolegend_desktop.rowan.vetting import Dropped, vetted
from rolegend_desktop.ui.features.story.voice import MODEL_ADDRESS, MODEL_NAME, MODEL_ON, Voice
from rolegend_desktop.ui.kit.job import Job
from rolegend_desktop.ui.session.desk import Desk

_BACKLOG = 3  # Colour for anything older would come too late to read out.


class ModelLines(QObject):
    def __init__(self, desk: Desk, voice: Voice) -> None:
        super().__init__(voice)
        self._desk, self._voice = desk, voice
        self._waiting: deque[Action] = deque(maxlen=_BACKLOG)
        self._asked: Action | None = None
        self._complaint = ""
        self._job = Job(self, asks_server=True)
        self._job.done.connect(self._keep)
        self._job.refused.connect(self._do_without)
        desk.campaign_changed.connect(self._forget)

    def offer(self, action: Action) -> None:
        if facts(action):
            self._waiting.append(action)
            self._ask_next()

    def _ask_next(self) -> None:
        desk = self._desk
        if self._waiting and not self._job.running and desk.flag(MODEL_ON):
            self._asked = action = self._waiting.popleft()
            server = Server(desk.text(MODEL_ADDRESS), desk.text(MODEL_NAME))
            others = [c.name for c in desk.table.creatures.values() if c.id not in action.cast]
            tone = self._voice.tone
            self._job.start(lambda _: vetted(server.colour(action, tone), action, others))

    def _keep(self, line: str) -> None:
        self._complaint = ""
        if self._asked:
            self._voice.amend(self._asked, colour=line)
        self._ask_next()

    def _do_without(self, error: UserError) -> None:
        # A server that is down is mentioned once, not at every blow.
        if not isinstance(error, Dropped) and str(error) != self._complaint:
            self._complaint = str(error)
            self._desk.say(f"{error} ROWAN carries on without it.")
        self._ask_next()

    def _forget(self) -> None:
        self._waiting.clear()
        self._job.cancel()
