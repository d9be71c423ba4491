"""ROWAN's tone, and the optional local model."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFormLayout

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.commands import MakeAttack
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.table import Table
from rolegend_desktop.rowan import TONES, Narrator, Tone
from rolegend_desktop.rowan.local_model import Server
from rolegend_desktop.rowan.vetting import Dropped, vetted
from rolegend_desktop.ui.features.story.voice import (
    MODEL_ADDRESS,
    MODEL_NAME,
    MODEL_ON,
    OFF,
    TONE,
    Voice,
)
from rolegend_desktop.ui.kit.choices import Segments
from rolegend_desktop.ui.kit.job import Job
from rolegend_desktop.ui.kit.typefaces import serif
from rolegend_desktop.ui.kit.widgets import Button, Panel, announce, column, label, row, text_field
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog

_ABOUT_MODELS = (
    "It works with Ollama (port 11434), LM Studio (1234), llama-server (8080) or any other "
    "OpenAI-compatible server. The model hears of an action only once it is settled. Its line is "
    "marked, shown to you alone, and dropped if it fails the checks. It can still be wrong."
)


def _sample() -> Action:
    ogre = replace(new_creature("Grukk", 68, "monster"), id="g", pronouns="he", hp=40)
    borin = replace(new_creature("Borin", 31), id="b", pronouns="he")
    blow = MakeAttack("b", "g", 5, (Part(14, type="slashing"),), name="Greatsword", natural=14)
    with Campaign.in_memory(Table(creatures={"b": borin, "g": ogre})) as campaign:
        return campaign.perform(blow)


def _try(server: Server, action: Action, tone: Tone) -> str:
    try:
        return f"It works: “{vetted(server.colour(action, tone), action)}”"
    except Dropped as reason:
        return f"It works, though this line would have been dropped, as {reason}."


class NarrationSettings(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Narration")
        self._voice, self._sample, self._narrator = Voice.of(desk), _sample(), Narrator()
        self.tone: Segments[str] = Segments("Tone", {t: t.capitalize() for t in (*TONES, OFF)})
        self.tone.value = OFF if self._voice.off else self._voice.tone
        self.tone.changed.connect(self._refresh)
        self.sample = label(wrap=True)
        self.sample.setFont(serif(17))
        self.sample.setMinimumHeight(3 * self.sample.fontMetrics().lineSpacing())
        self.model_on = QCheckBox("Add colour from a local language model")
        self.model_on.setAccessibleName(self.model_on.text())
        self.model_on.setChecked(desk.flag(MODEL_ON))
        self.model_on.toggled.connect(self._enable)
        self.address = text_field("Server address", "http://127.0.0.1:11434")
        self.address.setText(desk.text(MODEL_ADDRESS, self.address.placeholderText()))
        self.model = text_field("Model", "The first that the server lists")
        self.model.setText(desk.text(MODEL_NAME))
        self.test_button = Button("Test", self._test)
        self.verdict = label(wrap=True)
        self.verdict.setMinimumHeight(56)
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._job = Job(self, asks_server=True)
        self._job.done.connect(self._report)
        self._job.refused.connect(self._report)
        form = QFormLayout()
        form.addRow(label("Server"), self.address)
        form.addRow(label("Model"), row(self.model, self.test_button))
        self.body.addLayout(
            column(
                row(label("Tone"), self.tone, None),
                Panel(column(self.sample, margin=12), "inset"),
                6,
                self.model_on,
                label(_ABOUT_MODELS, "muted", wrap=True),
                form,
                self.verdict,
            )
        )
        self.setMinimumSize(600, 540)
        self._refresh()

    @property
    def _server(self) -> Server:
        return Server(self.address.text().strip(), self.model.text().strip())

    def _refresh(self) -> None:
        tone = next((tone for tone in TONES if tone == self.tone.value), None)
        self._narrator.tone = tone or self._narrator.tone
        self.sample.setText(self._narrator(self._sample) if tone else "The log shows only numbers.")
        self._enable()

    def _enable(self) -> None:
        self.model_on.setEnabled(self.tone.value != OFF)
        for widget in (self.address, self.model, self.test_button):
            widget.setEnabled(self.model_on.isEnabled() and self.model_on.isChecked())

    def _test(self) -> None:
        self.verdict.setText("Asking the model…")
        server, sample, tone = self._server, self._sample, self._narrator.tone
        self._job.start(lambda _: _try(server, sample, tone))

    def _report(self, outcome: str | UserError) -> None:
        self.verdict.setText(str(outcome))
        announce(self, str(outcome))

    def apply(self) -> None:
        server = self._server
        try:
            if self.address.isEnabled():
                server.connection()
        except UserError as error:
            self.show_error(str(error))
            return
        for key, value in (
            (TONE, self.tone.value),
            (MODEL_ADDRESS, server.address),
            (MODEL_NAME, server.model),
            (MODEL_ON, self.model_on.isChecked()),
        ):
            self.desk.remember(key, value)
        self.accept()
