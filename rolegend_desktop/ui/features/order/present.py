"""What the chosen creatures already bear: effects to end, Exhaustion and concentration."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rolegend_desktop.keystone.effects import FATAL_EXHAUSTION
from rolegend_desktop.model.commands import AnyCommand, Concentrate, SetCondition, SetExhaustion
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import effect_title
from rolegend_desktop.model.vocabulary import Edition
from rolegend_desktop.ui.kit.fields import Chips, Form
from rolegend_desktop.ui.kit.widgets import Button, explain, label, row, text_field
from rolegend_desktop.wording.reminders import reminder


class Present(QWidget):
    changed = Signal()

    def __init__(self, edition: Edition) -> None:
        super().__init__()
        self._edition = edition
        self._creatures: Sequence[Creature] = ()
        self._level_picked = False
        self.ending = Chips[str]({})
        levels = range(FATAL_EXHAUSTION + 1)
        self.exhaustion = Chips({n: str(n) for n in levels}, single=True, wrap=False)
        for level, button in self.exhaustion.buttons.items():
            button.setAccessibleName(f"Exhaustion {level}")
            explain(button, reminder(f"Exhaustion {level}", edition))
        self.spell = text_field("Concentrating on")
        self.stop = Button("Stop", self._stop, "chip")
        self.stop.setAccessibleName("Stop concentrating")
        caption = label("Concentrating", "caption")
        self._form = Form(
            ("End now", self.ending),
            ("Exhaustion", row(self.exhaustion, 8, caption, self.spell, self.stop)),
        )
        self.setLayout(self._form)
        for signal in (self.ending.changed, self.spell.textEdited):
            signal.connect(self.changed)
        self.exhaustion.changed.connect(self._pick_level)

    def show_creatures(self, creatures: Sequence[Creature]) -> None:
        self._creatures = creatures
        borne = {name: f"{effect_title(name)}  ×" for c in creatures for name in _endable(c)}
        self.ending.set_choices(borne, self.ending.chosen)
        for name, button in self.ending.buttons.items():
            button.setAccessibleName(f"End {effect_title(name)}")
        self._form.show_row(self.ending, bool(borne))
        levels = {creature.exhaustion for creature in creatures}
        if not self._level_picked:
            self.exhaustion.choose(levels if len(levels) == 1 else ())
        alone = len(creatures) == 1
        held = creatures[0].concentrating if alone else None
        self.spell.setText(held or "")
        self.spell.setEnabled(alone)
        self.spell.setPlaceholderText("On no spell" if alone else "One creature at a time")
        self.stop.setHidden(not held)

    def commands(self) -> list[AnyCommand]:
        creatures = self._creatures
        # Nobody can stand up before waking.
        ending = sorted(self.ending.chosen, key=lambda name: name != "unconscious")
        commands: list[AnyCommand] = [
            SetCondition(tuple(c.id for c in creatures if name in _endable(c)), remove=name)
            for name in ending
        ]
        spell = self.spell.text().strip() or None
        if len(creatures) == 1 and spell != creatures[0].concentrating:
            commands.append(Concentrate(creatures[0].id, spell))
        for level in self.exhaustion.chosen:
            commands += [SetExhaustion(c.id, level) for c in creatures if c.exhaustion != level]
        return commands

    def _pick_level(self) -> None:
        self._level_picked = True
        self.changed.emit()

    def _stop(self) -> None:
        self.spell.clear()
        self.changed.emit()


def _endable(creature: Creature) -> list[str]:
    return [effect.name for effect in creature.effects] + ["unconscious"] * creature.knocked_out
