"""The Stage between fights: rests, and the encounter that comes next."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from rolegend_desktop.campaign import encounters
from rolegend_desktop.campaign.notes import on_encounter
from rolegend_desktop.model.commands import KeepEncounter, PlaceEncounter, SetLair
from rolegend_desktop.model.table import Encounter
from rolegend_desktop.ui.features.stage.reserves import Reserves
from rolegend_desktop.ui.features.stage.summary import Summary
from rolegend_desktop.ui.kit.chips import ChipAction, ChipRow
from rolegend_desktop.ui.kit.typefaces import display
from rolegend_desktop.ui.kit.widgets import (
    Button,
    ElidedLabel,
    Panel,
    column,
    label,
    row,
    shorten,
    toggle,
)
from rolegend_desktop.ui.session.claims import Priority
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.forecast.page import ForecastPage
from rolegend_desktop.ui.session.step_button import StepButton
from rolegend_desktop.wording.spans import Span

_MOST_OTHERS = 6
_LONGEST_NOTES = 280


class Between(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._chosen = ""
        self._set_out = False  # The encounter shown is the foes who are at the table.
        self.encounter: Encounter | None = None
        self.summary, self.forecast = Summary(desk), ForecastPage(desk)
        self.rests = row(
            Button("Short rest", partial(desk.open, "time", "short"), icon="campfire"),
            Button("Long rest", partial(desk.open, "time", "long"), icon="weather-night"),
            Button("Wait", partial(desk.open, "time"), icon="timer-sand"),
            Button("Loot", partial(desk.open, "loot"), icon="treasure-chest"),
            Button("Recap", partial(desk.open, "recap"), icon="script-text"),
            None,
            spacing=6,
        )
        self._others_caption, self.others = label("Others", "caption"), ChipRow(role="plain")
        prepare = partial(desk.open, "bestiary", "Encounters")
        suggest = Button("Suggest", partial(prepare, suggest=True), "flat", icon="auto-fix")
        new = Button("New", partial(prepare, encounter=""), "flat", icon="plus")
        self.foot = row(self._others_caption, self.others, suggest, new)
        self.foot.setStretch(1, 1)
        self.reserves = Reserves(desk)
        whole = column(self.summary, self.rests, self._well(), self.reserves, self.foot, spacing=10)
        whole.setStretchFactor(self.reserves, 1)
        self.setLayout(whole)

    def _well(self) -> Panel:
        desk = self._desk
        self.name, self.foes = ElidedLabel(display(21)), label(role="muted", wrap=True)
        self.notes = label(wrap=True)
        self.lair = toggle("In its lair", self._switch_lair)
        self.pick = Button(
            "Pick monsters", partial(desk.open, "bestiary"), icon="book-open-variant"
        )
        self.edit = Button("Edit", self._edit, "flat", icon="pencil")
        self.surprise = Button("With surprise", partial(self._start, ask=True), "flat")
        self.start = StepButton(
            desk,
            "Start this fight",
            self._start,
            Priority.SUGGESTED,
            by_enter=False,
            icon="sword-cross",
        )
        words = row(column(label("Next", "caption"), self.name, spacing=2), self.forecast.rests)
        foes = row(self.foes, self.lair, self.pick)
        for line in (words, foes):
            line.setStretch(0, 1)
        for button in (self.surprise, self.start):
            self.forecast.footer.addWidget(button)
        self.foot.insertWidget(2, self.edit)
        about = column(words, foes, self.notes, spacing=2)
        return Panel(column(about, self.forecast, margin=14), "well")

    def refresh(self) -> None:
        table = self._desk.table
        kept = [each for each in table.encounters if each.squads]
        waiting = encounters.at_the_table(table)
        chosen = next((each for each in kept if each.name == self._chosen), None)
        fresh = next((each for each in kept if each.name not in table.played), None)
        shown = self.encounter = chosen or waiting or fresh
        self._set_out = shown is waiting
        self.summary.refresh()
        self.reserves.refresh()
        self._show_encounter(shown)
        others = [each for each in (waiting, *kept) if each and each is not shown]
        others.sort(key=lambda each: each.name in table.played)
        chips = [
            ChipAction(
                shorten(each.name, 24) + " (played)" * (each.name in table.played),
                f"Make {each.name} the next encounter",
                partial(self._choose, "" if each is waiting else each.name),
            )
            for each in others[:_MOST_OTHERS]
        ]
        if rest := others[_MOST_OTHERS:]:
            more = partial(self._desk.open, "bestiary", "Encounters")
            chips.append(ChipAction(f"{len(rest)} more", "All the encounters", more))
        self.others.show_chips(chips)
        self._others_caption.setVisible(bool(others))

    def forget(self) -> None:
        self._chosen = ""
        self.summary.forget()

    def _show_encounter(self, shown: Encounter | None) -> None:
        squads = shown.squads if shown else ()
        nothing = f"Nothing {'more ' * bool(self._desk.table.played)}is prepared"
        self.name.show_span(Span(shown.name if shown else nothing))
        if shown:
            rating = encounters.rating(squads, self._desk.table)
            self.foes.setText(f"{shorten(encounters.roll_call(squads), 140)} · {rating}")
        else:
            self.foes.setText("Pick some monsters, or type “add 4 goblins” in the bar below.")
        notes = on_encounter(self._desk.table, shown) if shown else ""
        self.notes.setText(shorten(" ".join(notes.replace("\n", " · ").split()), _LONGEST_NOTES))
        self.notes.setVisible(bool(self.notes.text()))
        self.lair.setChecked(bool(shown and shown.lair))
        self.lair.setVisible(any(encounters.has_lair(squad.creature) for squad in squads))
        self.edit.setVisible(bool(shown) and not self._set_out)
        self.pick.setVisible(shown is None)
        if shown:
            self.forecast.ask(None if self._set_out else shown)
        for part in (self.forecast, self.forecast.rests, self.surprise, self.start):
            part.setVisible(shown is not None)

    def _choose(self, name: str) -> None:
        self._chosen = name
        self.refresh()

    def _edit(self) -> None:
        assert self.encounter
        self._desk.open("bestiary", "Encounters", encounter=self.encounter.name)

    def _switch_lair(self) -> None:
        assert self.encounter
        inside = self.lair.isChecked()
        kept = KeepEncounter(self.encounter.name, replace(self.encounter, lair=inside))
        self._desk.perform(SetLair(inside) if self._set_out else kept)

    def _start(self, ask: bool = False) -> None:
        desk, encounter = self._desk, self.encounter
        assert encounter
        first = []
        if not self._set_out:
            first = [PlaceEncounter(encounter, desk.flag("bestiary/roll_hp"))]
            self._chosen = ""
        desk.open("start_fight", first, encounter.name, ask=ask)
