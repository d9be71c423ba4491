"""What a monster's hit also does, offered in a strip under the table."""

from rolegend_desktop.content.prose import ForcedSave, Rider
from rolegend_desktop.content.uses import Use
from rolegend_desktop.model.effects import effect_title
from rolegend_desktop.ui.bestiary.clicks import use_on
from rolegend_desktop.ui.desk import Desk
from rolegend_desktop.ui.kit.theme import font
from rolegend_desktop.ui.kit.widgets import Button, ElidedLabel, Panel, explain, label, row
from rolegend_desktop.wording.phrases import count
from rolegend_desktop.wording.spans import Span


class HitStrip(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(role="inset")
        self.setAccessibleName("What the hit also does")
        self._desk = desk
        self.text = ElidedLabel(font(bold=True))
        self.more = label(role="muted")
        self.take_button = Button("", self.take, "primary", "Ctrl+R")
        self.skip_button = Button("Skip", self._skip)
        parts = label("Hit", "caption"), self.text, self.more, self.take_button, self.skip_button
        line = row(4, *parts, margin=5)
        line.setStretchFactor(self.text, 1)
        self.setLayout(line)
        self.hide()

    def take(self) -> None:
        desk, first = self._desk, self._desk.follow_ups[0]
        if isinstance(first.what, ForcedSave):
            attacker = desk.table.creatures[first.attacker]
            use_on(desk, attacker, Use(first.attack, first.what), (first.target,), after_hit=True)
        else:
            desk.perform(first.command(desk.table))

    def _skip(self) -> None:
        self._desk.perform(self._desk.follow_ups[0].skipping(self._desk.table))

    def refresh(self) -> None:
        waiting, creatures = self._desk.follow_ups, self._desk.table.creatures
        if waiting:
            first, *others = waiting
            attacker, target = creatures[first.attacker], creatures[first.target]
            words = next((a.rider for a in attacker.attacks if a.name == first.attack), "")
            whom = f"{attacker.name} on {target.name}"
            self.text.show_span(Span(f"{whom} · {words or first.attack}", "warn"))
            explain(self.text, words)
            self.more.setText(f"then {count(len(others), 'other')}" if others else "")
            self.take_button.set_label(_verb(first.what))
        self.setVisible(bool(waiting))


def _verb(what: ForcedSave | Rider) -> str:
    if isinstance(what, Rider):
        return f"Add {effect_title(what.condition)}"
    return f"{(what.save.ability or '').capitalize()} save, DC {what.save.dc}…"
