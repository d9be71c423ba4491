"""What clicks and keys do in the Order: aiming, opening its boxes, and moving rows."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QToolTip

from rolegend_desktop.model.commands import Move, Remove, Targets
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.order.initiative_field import InitiativeField
from rolegend_desktop.ui.features.order.spots import Part
from rolegend_desktop.ui.features.order.table import CLICKABLE, PARTS, OrderTable
from rolegend_desktop.ui.features.order.tips import tip
from rolegend_desktop.ui.kit.keyboard import DELETE_KEYS, ENTER_KEYS
from rolegend_desktop.ui.kit.widgets import tooltip, typed_text
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.draft import Draft
from rolegend_desktop.wording.chips import Chip
from rolegend_desktop.wording.row_text import row_text
from rolegend_desktop.wording.rows import chords, title

Modifier = Qt.KeyboardModifier
_LEFT = Qt.MouseButton.LeftButton
_LEAST_DRAG = 18


class OrderView(OrderTable):
    done = Signal()  # The command bar should have the focus.

    def __init__(self, desk: Desk, claims_click: Callable[[CreatureId], bool]) -> None:
        super().__init__(desk)
        self._claims_click = claims_click
        self._pressed: QPoint | None = None
        self._still_to_type: list[Targets] = []
        self.editor = InitiativeField(desk, self.viewport())
        self.editor.finished.connect(self._edited)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.viewport().setMouseTracking(True)

    # Aiming

    def step_selection(self, step: int, extend: bool = False) -> None:
        """A group is a stop of its own, before its members."""
        rows, selection, here = self.order.rows, self.desk.selection, self.selected_place
        if extend and selection:
            here = self.order.places[selection[-1]]
        start = (-1 if step > 0 else 0) if here is None else here
        for distance in range(1, len(rows) + 1):
            place = (start + step * distance) % len(rows)
            aimed = self.aimed(place)
            opened = rows[place].kind == "group" and rows[place].open
            if aimed and not (opened and (extend or len(aimed) == 1)):
                back = aimed[-1] in selection[-2:-1]
                longer = selection[:-1] if back else (*selection, *aimed)
                self.desk.select(longer if extend else aimed)
                return

    def aim_by_digit(self, digit: str) -> None:
        if row := chords(self.order.rows, self.order.table).get(digit):
            place = self.order.rows.index(row)
            if self._goes_to_line(place):
                return
            if self.desk.aims_at_many:
                self._select_by_click(place, Modifier.ControlModifier)
            else:
                self.desk.select(self.aimed(place))

    def _goes_to_line(self, place: int) -> bool:
        return sum(map(self._claims_click, self.aimed(place))) > 0

    def _select_by_click(self, place: int, held: Qt.KeyboardModifier) -> None:
        selection, aimed = self.desk.selection, self.aimed(place)
        if held & Modifier.ControlModifier:
            others = [who for who in selection if who not in aimed]
            self.desk.select(others if set(aimed) <= set(selection) else [*others, *aimed])
        elif held & Modifier.ShiftModifier and selection:
            anchor = self.order.places[selection[0]]
            step = 1 if anchor <= place else -1
            # An open group that the span only crosses into is left to its members.
            rows = self.order.rows
            span = (n for n in range(anchor, place + step, step) if n == place or not rows[n].open)
            self.desk.select(who for n in span for who in self.aimed(n))
        elif not set(aimed) <= set(selection):
            self.desk.select(aimed)

    # Moving

    def move_selection(self, step: int) -> None:
        """Past the next row: a whole group, unless the selection is of it."""
        rows, chosen = self.order.rows, set(self.desk.selection)
        near = sorted(self.order.places[who] for who in chosen)[0 if step < 0 else -1]
        inside = {w for row in rows if not chosen.isdisjoint(row.creatures) for w in row.creatures}
        for row in rows[:near][::-1] if step < 0 else rows[near + 1 :]:
            among = row.creatures[0] in inside
            if row.kind == "dead" or (row.kind == "member") != among:
                continue
            order = self.order.table.order
            beyond = order[order.index(row.creatures[-1]) + 1 :]
            self._move_before(row.creatures[0] if step < 0 else next(iter(beyond), None))
            return

    def _move_before(self, before: CreatureId | None) -> None:
        table, moving = self.desk.table, set(self.desk.selection)
        for place, row in enumerate(self.order.rows):
            if row.kind == "group" and moving.issuperset(self.aimed(place)):
                moving.update(row.creatures)  # A group takes its dead along.
        move = Move(tuple(who for who in table.order if who in moving), before)
        if move.targets and sum(move.parted(table.order), ()) != table.order:
            self.desk.perform(move)

    # Opening

    def _open(self, place: int, part: Part, chip: Chip | None = None) -> None:
        row, aimed, desk = self.order.rows[place], self.aimed(place), self.desk
        if part == "fold" or (part == "name" and not row.single) or not aimed:
            self.fold(place)
        elif part == "initiative":
            self.type_initiative(place)
        elif part == "face":
            desk.put_on_stage(aimed[0])
        elif part == "hp" and row.single:
            desk.open("hit_points", aimed[0])
        elif part == "hp":
            desk.open("damage", Draft(targets=aimed))
        elif chip:
            desk.open("chip", aimed[0], chip)
        elif part in ("add", "more"):
            desk.open("effects", desk.selection if set(aimed) <= set(desk.selection) else aimed)
        else:
            desk.open("edit_creature", aimed[0])

    def type_initiative(self, place: int) -> None:
        # Fixed now, since each total typed in a fight sorts the rows again.
        rows, creatures = self.order.rows, self.order.table.creatures
        own = rows[place].kind == "member"
        later = (
            row.creatures
            for row in rows[place + 1 :]
            if row.kind in ("creature", "member" if own else "group")
        )
        self._still_to_type = [w for w in later if not all(creatures[who].dead for who in w)]
        self._begin_edit(rows[place].creatures)

    def _begin_edit(self, whose: Targets) -> None:
        rows = self.order.rows
        own = (n for n, row in enumerate(rows) if row.creatures == whose)
        place = next(own, self.order.places[whose[0]])
        self.reveal(place)
        name = title(rows[place], self.order.table)
        self.editor.begin(whose, name, self.rect_of(place, "initiative"))

    def _edited(self, entered: bool) -> None:
        waiting = [whose for whose in self._still_to_type if whose[0] in self.order.places]
        if entered and waiting:
            self._still_to_type = waiting[1:]
            self._begin_edit(waiting[0])
        else:
            self.done.emit()

    # Keys and the mouse

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_F2, Qt.Key.Key_Space):
            if index.isValid():
                staged = event.key() == Qt.Key.Key_Space
                self._open(index.row(), "face" if staged else PARTS[index.column()])
        elif event.key() in DELETE_KEYS and self.desk.selection:
            self.desk.perform(Remove(self.desk.selection))
        elif event.key() == Qt.Key.Key_Escape:
            self.desk.select(())
            self.done.emit()
        elif typed_text(event):
            event.ignore()  # The window passes it to the command bar.
        else:
            super().keyPressEvent(event)
            if self.currentIndex() != index:
                self.reveal(self.currentIndex().row())
            self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.done.emit()
        self.desk.suspense.end()  # First, since the rows may be about to change.
        point = event.position().toPoint()
        place, spot = self.spot_at(point)
        left = event.button() == _LEFT
        plain = left and not event.modifiers()
        if place < 0:
            self.desk.select(())
        elif plain and not (spot and spot.part == "fold") and self._goes_to_line(place):
            pass
        elif plain and spot and spot.part in CLICKABLE:
            self._open(place, spot.part, spot.chip)
        elif plain and self.desk.aims_at_many:
            self._select_by_click(place, Modifier.ControlModifier)
        else:
            self._pressed = point if plain else None
            self._select_by_click(place, event.modifiers() if left else Modifier.NoModifier)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed is None:
            self._hover(point)
            return
        far = abs(point.y() - self._pressed.y()) > max(
            _LEAST_DRAG, QApplication.startDragDistance()
        )
        if far or self.drop_place is not None:
            overshoot = min(0, point.y()) + max(0, point.y() - self.viewport().height())
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + overshoot)
            place = self.rowAt(max(0, point.y()))
            lower = place >= 0 and point.y() > self.rect_of(place).center().y()
            self.drop_place = len(self.order.rows) if place < 0 else place + lower
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drop, self._pressed, self.drop_place = self._pressed, self.drop_place, None, None
        if drop is not None:
            self.viewport().update()
            below = (aimed for n in range(drop, len(self.order.rows)) if (aimed := self.aimed(n)))
            self._move_before(next(below, (None,))[0])
        elif pressed is not None and (place := self.rowAt(pressed.y())) >= 0:
            # Only now does a click within a selection narrow it, so that all of it can be dragged.
            self._narrow_to(self.aimed(place))

    def _narrow_to(self, aimed: Targets) -> None:
        if set(aimed) < set(self.desk.selection):
            self.desk.select(aimed)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        place, spot = self.spot_at(event.position().toPoint())
        pressable = spot and spot.part in CLICKABLE
        if event.modifiers() or event.button() != _LEFT or place < 0 or pressable:
            self.mousePressEvent(event)
        elif not self._goes_to_line(place):
            self._open(place, spot.part if spot else "name")

    def _hover(self, point: QPoint | None) -> None:
        hovered = self.spot_at(point) if point is not None else (-1, None)
        if hovered != self.hovered:
            self.hovered = hovered
            pressable = hovered[1] and hovered[1].part in CLICKABLE
            shapes = Qt.CursorShape
            self.viewport().setCursor(
                shapes.PointingHandCursor if pressable else shapes.ArrowCursor
            )
            self.viewport().update()

    def tip_at(self, point: QPoint) -> str:
        place, spot = self.spot_at(point)
        if place < 0:
            return ""
        row, table = self.order.rows[place], self.order.table
        if row.kind == "dead":
            return ", ".join(table.creatures[who].name for who in row.creatures[:20])
        creature, chord = table.creatures[row.creatures[0]], self.chord_of().get(row, "")
        return tip(spot, row_text(row, table), creature, chord)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tooltip(self.tip_at(event.pos())), self)
            return True
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        return super().viewportEvent(event)

    def scrollContentsBy(self, across: int, down: int) -> None:
        self.hovered = (-1, None)
        if self.editor.isVisible():
            super().scrollContentsBy(across, down)
        else:  # Qt would shift the pixels, which takes longer than drawing the rows' pictures.
            self.verticalHeader().setOffset(self.verticalScrollBar().value())
            self.viewport().update()
