"""Inputs that the fight's dialogs and the editor share. `changed` is the user's doing only."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Generic, Literal, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QMenu, QScrollArea, QWidget

from rolegend_desktop.dice import split_parts
from rolegend_desktop.model.abilities import Defence, Part, defences_text, parts_text
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES, TAGS, DamageType, Reach, Tag
from rolegend_desktop.ui.kit.flow import Flow
from rolegend_desktop.ui.kit.widgets import (
    Button,
    ButtonRole,
    clear,
    holder,
    label,
    row,
    shorten,
    text_field,
    toggle,
)

Value = TypeVar("Value")

_PHYSICAL: tuple[DamageType, ...] = ("bludgeoning", "piercing", "slashing")
_EXCEPTIONS: tuple[tuple[Tag, ...], ...] = (
    ("magical",),
    ("magical", "silvered"),
    ("magical", "adamantine"),
    ("silvered",),
    ("adamantine",),
)

REACHES: dict[Reach, str] = {"melee": "Melee", "ranged": "Ranged"}


class Form(QGridLayout):
    """Rows of controls, each behind a small caption."""

    def __init__(self, *rows: tuple[str, QWidget | QLayout]) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)
        self.setHorizontalSpacing(12)
        self.setVerticalSpacing(8)
        self.setColumnMinimumWidth(0, 84)
        self.setColumnStretch(1, 1)
        self._captions = {content: label(caption, "caption") for caption, content in rows}
        for place, (content, caption) in enumerate(self._captions.items()):
            self.addWidget(caption, place, 0)
            if isinstance(content, QLayout):
                self.addLayout(content, place, 1)
            else:
                self.addWidget(content, place, 1)

    def show_row(self, content: QWidget, shown: bool) -> None:
        for widget in (self._captions[content], content):
            widget.setHidden(not shown)


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(holder(layout))
    return area


class Chips(QWidget, Generic[Value]):
    """Any number of a few, as buttons that wrap; with `single`, at most one."""

    changed = Signal()

    def __init__(
        self,
        choices: Mapping[Value, str],
        chosen: Iterable[Value] = (),
        *,
        single: bool = False,
        role: ButtonRole = "chip",
        wrap: bool = True,
    ) -> None:
        super().__init__()
        self._single, self._role = single, role
        self._flow = Flow(spacing=4) if wrap else row(spacing=4)
        self.setLayout(self._flow)
        self.set_choices(choices, chosen)

    def set_choices(self, choices: Mapping[Value, str], chosen: Iterable[Value] = ()) -> None:
        clear(self._flow)
        self.buttons = {
            value: toggle(shorten(text, 48), partial(self._clicked, value), self._role)
            for value, text in choices.items()
        }
        for button in self.buttons.values():
            self._flow.addWidget(button)
        self.choose(chosen)

    def choose(self, chosen: Iterable[Value]) -> None:
        self.chosen = tuple(value for value in chosen if value in self.buttons)
        for value, button in self.buttons.items():
            button.setChecked(value in self.chosen)

    def _clicked(self, value: Value) -> None:
        if self._single:
            self.choose([value])
        elif value in self.chosen:
            self.choose(other for other in self.chosen if other != value)
        else:
            self.choose([*self.chosen, value])
        self.changed.emit()


class DamageField(QWidget):
    """Damage as notation. Left alone, it gives back exactly the parts that it was shown."""

    changed = Signal()

    def __init__(self, name: str, placeholder: str, *, tagged: bool = False) -> None:
        super().__init__()
        self.notation = text_field(name, placeholder)
        self.notation.textEdited.connect(self.changed)
        self.tags = {tag: toggle(tag.capitalize(), self.changed.emit) for tag in TAGS if tagged}
        self._shown: tuple[Part, ...] = ()
        self.setLayout(row(self.notation, *self.tags.values(), spacing=4))
        self.setFocusProxy(self.notation)

    def show_parts(self, parts: tuple[Part, ...]) -> None:
        self._shown = parts
        self.notation.setText(parts_text(parts))
        self.notation.setCursorPosition(0)
        for tag, button in self.tags.items():
            button.setChecked(tag in self._shown_tags)

    @property
    def parts(self) -> tuple[Part, ...]:
        text, tags = self.notation.text().strip(), self._shown_tags
        if self.tags:
            tags = tuple(tag for tag, button in self.tags.items() if button.isChecked())
        if text == parts_text(self._shown) and set(tags) == set(self._shown_tags):
            return self._shown
        return tuple(replace(part, tags=tags) for part in split_parts(text)) if text else ()

    @property
    def _shown_tags(self) -> tuple[Tag, ...]:
        return self._shown[0].tags if self._shown else ()


class DefenceList(QWidget):
    """A chip for each entry, which removes it, and a menu that adds one."""

    changed = Signal()

    def __init__(self, name: str, entries: Iterable[Defence] = (), *, plain: bool = False) -> None:
        """`plain` offers nothing but the damage types."""
        super().__init__()
        self._name, self._plain = name, plain
        self.add_button = Button("Add…", role="chip")
        self.add_button.setAccessibleName(f"Add to {name}")
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.add_button.setMenu(self.menu)
        self.chips: dict[Defence, Button] = {}
        self._flow = Flow(self.add_button, spacing=4)
        self.setLayout(self._flow)
        self.show_entries(entries)

    def show_entries(self, entries: Iterable[Defence]) -> None:
        self.entries = tuple(entries)
        for chip in self.chips.values():
            self._flow.removeWidget(chip)
            chip.hide()
            chip.deleteLater()
        self.chips = {entry: self._chip(entry) for entry in dict.fromkeys(self.entries)}

    def _chip(self, entry: Defence) -> Button:
        text = defences_text([entry])
        chip = toggle(f"{text.capitalize()}  ×", partial(self._remove, entry))
        chip.setChecked(True)
        chip.setAccessibleName(f"Remove {text} from {self._name}")
        self._flow.addWidget(chip)
        return chip

    def _remove(self, entry: Defence) -> None:
        self.add_button.setFocus()
        self.show_entries(other for other in self.entries if other != entry)
        self.changed.emit()

    def _add(self, entries: list[Defence]) -> None:
        types = {entry.type for entry in entries}
        self.show_entries([*(old for old in self.entries if old.type not in types), *entries])
        self.changed.emit()

    def _fill_menu(self) -> None:
        if not self.menu.isEmpty():
            return
        self._offer(self.menu, ())
        if not self._plain:
            self.menu.addSeparator()
            for unless in _EXCEPTIONS:
                inner = QMenu(f"Unless {' or '.join(unless)}", self.menu)
                self.menu.addMenu(inner)
                self._offer(inner, unless)

    def _offer(self, menu: QMenu, unless: tuple[Tag, ...]) -> None:
        offers: dict[str, tuple[DamageType | Literal["all"], ...]] = {}
        if not self._plain:
            offers = {"Bludgeoning, piercing and slashing": _PHYSICAL, "All damage": ("all",)}
        offers |= {kind.capitalize(): (kind,) for kind in DAMAGE_TYPES}
        for text, types in offers.items():
            menu.addAction(text, partial(self._add, [Defence(kind, unless) for kind in types]))
