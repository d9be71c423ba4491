"""An encounter's squads: how many of each, when they arrive, and their portraits."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QSpinBox, QWidget

from rolegend_desktop.campaign.pictures import key_of
from rolegend_desktop.content.challenge import xp_of
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.table import Squad
from rolegend_desktop.model.vocabulary import MAX_CREATURES
from rolegend_desktop.ui.features.bestiary.squads import count_field
from rolegend_desktop.ui.features.bestiary.window import Compendium
from rolegend_desktop.ui.kit.fields import scrolling
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import Button, ElidedLabel, clear, column, explain, label, row
from rolegend_desktop.ui.session.portrait_well import PortraitWell
from rolegend_desktop.wording.spans import Span

_LAST_ROUND = 99


class Roster(QWidget):
    changed = Signal()
    dismissed = Signal()

    def __init__(self, compendium: Compendium) -> None:
        super().__init__()
        self._desk, self._complain = compendium.desk, compendium.show_error
        self.squads: list[Squad] = []
        self._images: dict[str, bytes] = {}  # Those given here, which the table may yet lack.
        self._rows = column(spacing=6)
        self.setLayout(column(scrolling(column(self._rows, None))))

    @property
    def images(self) -> list[bytes]:
        return [self._image(squad.creature) for squad in self.squads]

    def show_squads(self, squads: list[Squad]) -> None:
        self.squads = squads
        clear(self._rows)
        for place, squad in enumerate(squads):
            self._rows.addLayout(self._row(place, squad))
        if not squads:
            self._rows.addWidget(label("Find monsters on the left, and press Enter.", "muted"))
        self.changed.emit()

    def recruit(self, recruit: Creature, count: int) -> int:
        """They join their like who are there from the start. Returns how many that makes."""
        squads = list(self.squads)
        alike = [n for n, s in enumerate(squads) if replace(s.creature, picture="") == recruit]
        place = next((n for n in alike if squads[n].arrives == 1), len(squads))
        if place == len(squads):
            squads.append(Squad(squads[alike[0]].creature if alike else recruit, 0))
        count = min(squads[place].count + count, MAX_CREATURES)
        squads[place] = replace(squads[place], count=count)
        self.show_squads(squads)
        return count

    def _image(self, creature: Creature) -> bytes:
        return self._images.get(creature.picture) or self._desk.table.picture_of(creature)

    def _row(self, place: int, squad: Squad) -> QLayout:
        creature = squad.creature
        face = PortraitWell(self._desk, 42, self._complain)
        face.setAccessibleName(f"Portrait of {creature.name}")
        face.show_creature(creature, self._image(creature))
        face.changed.connect(partial(self._portray, place, face))
        name, worth = ElidedLabel(font(bold=True)), ElidedLabel(font(13))
        name.show_span(Span(creature.name))
        rating = f"CR {creature.block.cr} · " if creature.block and creature.block.cr else ""
        worth.show_span(Span(f"{rating}{xp_of(creature):,} XP each", "muted"))
        count = count_field(f"How many of {creature.name}")
        count.setFixedWidth(78)
        count.setValue(squad.count)
        count.valueChanged.connect(partial(self._set, place, "count"))
        arrives = QSpinBox(minimum=1, maximum=max(_LAST_ROUND, squad.arrives), prefix="Round ")
        arrives.setAccessibleName(f"Round on which {creature.name} arrives")
        explain(arrives, "The round on which they arrive. Until then, nobody sees them.")
        arrives.setFixedWidth(106)
        arrives.setValue(squad.arrives)
        arrives.valueChanged.connect(partial(self._set, place, "arrives"))
        remove = Button("", partial(self._dismiss, place), "flat", icon="close")
        remove.setAccessibleName(f"Remove {creature.name}")
        line = row(face, column(None, name, worth, None, spacing=0), count, arrives, spacing=6)
        line.addWidget(remove)
        line.setStretch(1, 1)
        return line

    def _set(self, place: int, field: str, value: object) -> None:
        self.squads[place] = replace(self.squads[place], **{field: value})
        self.changed.emit()

    def _portray(self, place: int, face: PortraitWell) -> None:
        self._images[key := key_of(face.image)] = face.image
        self._set(place, "creature", replace(self.squads[place].creature, picture=key))

    def _dismiss(self, place: int) -> None:
        self.show_squads(self.squads[:place] + self.squads[place + 1 :])
        self.dismissed.emit()
