"""The part of the card for what a creature has: hit points, effects, attacks and counters."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.abilities import Attack, Counter, parts_text
from rolegend_desktop.model.commands import Concentrate, SetCondition, Spend, SpendHitDie
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.options import Options
from rolegend_desktop.ui.kit.chips import ChipAction, ChipRow
from rolegend_desktop.ui.kit.painting import hp_text, paint_hp_bar
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.widgets import column, holder, label, laid_out_after
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording import describe

_MOST_PIPS = 5


class _Bar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(26)
        self.setAccessibleName("Hit points")
        self._shown: tuple[Creature, Options] | None = None

    def show_creature(self, creature: Creature, options: Options) -> None:
        self._shown = creature, options
        self.setAccessibleDescription(hp_text(creature, options))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown:
            painter = QPainter(self)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_hp_bar(painter, QRectF(self.rect()), *self._shown, current_theme())


class Sheet(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.bar = _Bar()
        self.effects, self.attacks, self.counters = ChipRow(centred=True), ChipRow(), ChipRow()
        self._attacks = holder(column(label("Attacks", "caption"), self.attacks, spacing=3))
        self._counters = holder(column(label("Uses", "caption"), self.counters, spacing=3))
        self.notes = label(role="muted", wrap=True)
        self.setLayout(column(self.bar, self.effects, self._attacks, self._counters, self.notes))

    def show_creature(self, creature: Creature, in_full: bool) -> None:
        active = in_full and creature.hp > 0
        effects = [] if creature.dead else self._effect_chips(creature)
        attacks = [self._attack_chip(creature, a) for a in creature.attacks if active]
        counters = [self._counter_chip(creature, c) for c in creature.counters if active]
        if creature.block:  # One run of chips, to leave room for the stat block.
            effects, attacks, counters = attacks + counters + effects, [], []
        with laid_out_after(self.layout()):
            self.bar.setVisible(active and not creature.block)
            self.bar.show_creature(creature, self._desk.table.options)
            self.effects.show_chips(effects)
            self._attacks.setVisible(bool(attacks))
            self.attacks.show_chips(attacks)
            self._counters.setVisible(bool(counters))
            self.counters.show_chips(counters)
            self.notes.setText(creature.notes)
            self.notes.setVisible(bool(creature.notes))

    def _effect_chips(self, creature: Creature) -> list[ChipAction]:
        desk, who, table = self._desk, creature.id, self._desk.table
        edit = partial(desk.open, "effects", (who,))
        chips = []
        if spell := creature.concentrating:
            stop = partial(desk.perform, Concentrate(who, None))
            chips.append(ChipAction(f"Concentrating · {spell}  ×", f"End {spell}", stop))
        lying = "unconscious" in creature.conditions  # So it can't stand up.
        for effect in (e for e in creature.effects if not (lying and e.name == "prone")):
            span, about = describe.effect_chip(effect, table)
            end = partial(desk.perform, SetCondition((who,), remove=effect.name))
            chips.append(ChipAction(f"{span.text}  ×", f"End {span.text}", end, about=about))
        if creature.exhaustion:
            span, about = describe.exhaustion_chip(creature, table)
            chips.append(ChipAction(span.text, f"Change {span.text}", edit, about=about))
        return [*chips, ChipAction("+ Condition", "Add a condition or an effect", edit)]

    def _attack_chip(self, creature: Creature, attack: Attack) -> ChipAction:
        return ChipAction(
            f"{attack.name} {attack.bonus:+}",
            f"Attack with {attack.name}",
            partial(self._desk.open, "attack", creature.id, attack),
            about=parts_text(attack.parts),
        )

    def _spend(self, creature: Creature, counter: Counter) -> None:
        if counter.hit_die:
            self._desk.perform(SpendHitDie(creature.id, counter.name))
        elif creature.block and counter.left:
            from rolegend_desktop.ui.session.statblock.clicks import use_counter

            use_counter(self._desk, creature, counter.name)
        else:
            self._desk.perform(Spend(creature.id, counter.name))

    def _counter_chip(self, creature: Creature, counter: Counter) -> ChipAction:
        who, name, perform = creature.id, counter.name, self._desk.perform
        left = f"{counter.left} / {counter.maximum}"
        pips = "●" * counter.left + "○" * counter.used if counter.maximum <= _MOST_PIPS else left
        return ChipAction(
            f"{name} {pips}",
            f"Use {name}: {left} left",
            partial(self._spend, creature, counter),
            partial(perform, Spend(who, name, -1)),
            "Shift or the right button gives one back.",
        )
