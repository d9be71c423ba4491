"""A creature's counters, with a quick start for each usual kind."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from rolegend_desktop.content import slots
from rolegend_desktop.content.classes import hit_dice_name
from rolegend_desktop.model.abilities import (
    LEGENDARY_ACTIONS,
    LEGENDARY_RESISTANCE,
    Counter,
    Refill,
    spell_slots_name,
)
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import Edition
from rolegend_desktop.ui.features.editor.page import Current, Page, number, words
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import Button, column, label, row
from rolegend_desktop.ui.session.live import Unfinished, needed

_Return = tuple[Refill, int, int | None]  # A counter's refill, recharge_on and hit_die.

_HIT_DICE = (4, 6, 8, 10, 12, 20)
_USUAL_ROLL = Counter("").recharge_on
_REFILLS: dict[Refill, str] = {
    "turn": "At the start of its turn",
    "short_rest": "After a short or long rest",
    "long_rest": "After a long rest",
    "never": "Never",
}
_RETURNS: dict[_Return, str] = {
    **{(refill, _USUAL_ROLL, None): text for refill, text in _REFILLS.items()},
    **{("recharge", low, None): f"Recharge {low}{'–6' * (low < 6)}" for low in (6, 5, 4, 3, 2)},
    **{("long_rest", _USUAL_ROLL, sides): f"As Hit Dice, d{sides}" for sides in _HIT_DICE},
}
_COLUMNS = {"Uses": 64, "Spent": 64, "Comes back": 230, "": 76}


class CounterRow(QWidget):
    def __init__(self, counter: Counter) -> None:
        super().__init__()
        self._counter = counter
        self.name = words("The counter’s name", counter.name, "Name")
        self.maximum = number("Uses", counter.maximum)
        self.used = number("Uses spent", counter.used or None, "0")
        own = (counter.refill, counter.recharge_on, counter.hit_die)
        choices = _RETURNS | {own: _RETURNS.get(own, "As it was set up")}
        self.returns = Dropdown("When it comes back", choices)
        self.returns.value = own
        self.returns.setFixedWidth(_COLUMNS["Comes back"])
        self.remove_button = Button("Remove", role="flat")
        self.remove_button.setAccessibleName("Remove this counter")
        self.remove_button.setFixedWidth(_COLUMNS[""])
        self.setLayout(row(self.name, self.maximum, self.used, self.returns, self.remove_button))

    def matches(self, counter: Counter) -> bool:
        if counter.hit_die:
            return self.returns.value[2] == counter.hit_die
        return bool(counter.name) and self.name.text().casefold() == counter.name.casefold()

    def counter(self) -> Counter:
        name = self.name.text().strip()
        if not name:
            raise Unfinished("Name the counter, or remove it.", self.name)
        maximum = needed(self.maximum.value, f"Say how many uses {name} has.", self.maximum)
        refill, recharge_on, hit_die = self.returns.value
        used = self.used.value or 0
        own = replace(self._counter, name=name, maximum=maximum, used=used)
        return replace(own, refill=refill, recharge_on=recharge_on, hit_die=hit_die)


class CountersPage(Page):
    def __init__(self, creature: Creature, current: Current, edition: Edition) -> None:
        super().__init__(creature, current)
        self._edition = edition
        self.rows: list[CounterRow] = []
        self._rows = column(spacing=4)
        self.adders = {
            "Spell slots…": self._with_menu("Spell slots…", self._offer_slots),
            "Hit Dice…": self._with_menu("Hit Dice…", self._offer_hit_dice),
        }
        for text, counter in {
            "Legendary actions": Counter(LEGENDARY_ACTIONS, 3, "turn"),
            LEGENDARY_RESISTANCE: Counter(LEGENDARY_RESISTANCE, 3),
            "A recharge": Counter("", refill="recharge", recharge_on=5),
            "Your own": Counter(""),
        }.items():
            self.adders[text] = Button(text, partial(self._add, [counter]), "chip")
        header = row(label("Counter", "caption"))
        for caption, width in _COLUMNS.items():
            header.addWidget(heading := label(caption, "caption"))
            heading.setFixedWidth(width)
        adders = row(label("Add", "caption"), 6, *self.adders.values(), None, spacing=4)
        self.setLayout(column(adders, 6, header, self._rows, None, spacing=4))
        for counter in creature.counters:
            self._append(counter)

    def _with_menu(self, text: str, fill: Callable[[QMenu], None]) -> Button:
        button = Button(text, role="chip")
        menu = QMenu(button)
        menu.aboutToShow.connect(menu.clear)
        menu.aboutToShow.connect(partial(fill, menu))
        button.setMenu(menu)
        return button

    def _offer_slots(self, menu: QMenu) -> None:
        level = self.current().level
        at = f"at level {level}" if level else "(give a level first)"
        for caster, counters in {
            "Full caster": slots.full_caster(level),
            "Half caster": slots.half_caster(level, self._edition),
            "Pact Magic": slots.pact_magic(level),
        }.items():
            action = menu.addAction(f"{caster} {at}", partial(self._add, counters))
            action.setEnabled(bool(counters))
        menu.addSeparator()
        for name in map(spell_slots_name, range(1, slots.HIGHEST_SLOT + 1)):
            menu.addAction(name, partial(self._add, [Counter(name)]))

    def _offer_hit_dice(self, menu: QMenu) -> None:
        count = self.current().level or 1
        for sides in _HIT_DICE:
            pool = Counter(hit_dice_name(sides), count, hit_die=sides)
            menu.addAction(f"{count}d{sides}", partial(self._add, [pool]))

    def _append(self, counter: Counter) -> CounterRow:
        self.rows.append(made := CounterRow(counter))
        made.remove_button.clicked.connect(self._remove)
        self._rows.addWidget(made)
        return made

    def _add(self, counters: Iterable[Counter]) -> None:
        """One that is already there gets the new number, as on gaining a level."""
        for counter in counters:
            same = next((each for each in self.rows if each.matches(counter)), None)
            last = same or self._append(counter)
            last.maximum.value = counter.maximum
        field = last.maximum if last.name.text() else last.name
        field.setFocus()
        field.selectAll()

    def _remove(self) -> None:
        gone = next(each for each in self.rows if each.remove_button is self.sender())
        self.rows.remove(gone)
        self.adders["Your own"].setFocus()
        gone.hide()
        gone.deleteLater()

    def written(self, creature: Creature) -> Creature:
        return replace(creature, counters=tuple(each.counter() for each in self.rows))
