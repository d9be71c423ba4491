"""The middle of the screen: the last result beside its dice, or else the campaign's name."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QVariantAnimation
from PySide6.QtGui import QPainter, QQuaternion, QVector3D
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.rolls import Roll
from rolegend_desktop.players.table import Row
from rolegend_desktop.ui.features.players.canvas import (
    SMALLEST,
    Canvas,
    Story,
    face_of,
    fitting,
    typeface,
    write,
)
from rolegend_desktop.ui.kit.dice.painting import paint_dice
from rolegend_desktop.ui.kit.dice.pieces import Piece, handful
from rolegend_desktop.ui.kit.dice.throw import at_rest
from rolegend_desktop.ui.kit.faces import paint_face
from rolegend_desktop.ui.kit.painting import CENTRE, LEFT
from rolegend_desktop.ui.kit.theme import Theme
from rolegend_desktop.wording.banners import Banner
from rolegend_desktop.wording.spans import Span, plain, wrapped

_SIDE, _GAP = 420, 50  # For the dice or a face, and from them to the words.
_FEW, _MOST = 4, 9  # More dice than that would be too small to read.
_TUMBLE_MS = 450
_LEAD, _RESULT = (52, 44, SMALLEST), (150, 120, 96, 72, 52)
_NOTHING = Banner("", Span(""))


def worth_showing(rolls: Sequence[Roll]) -> list[Piece]:
    """All, if they are few; or else the d20s, if those are; or else the others."""
    pieces = [piece for piece in handful(rolls)[0] if piece.kept]
    tests = [piece for piece in pieces if len(piece.labels) == 20]
    if len(pieces) <= _FEW:
        return pieces
    others = [piece for piece in pieces if len(piece.labels) != 20]
    chosen = tests if tests and (len(tests) <= _FEW or not others) else others
    return chosen[:_MOST]


class Result(Canvas):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Last result")
        self.banner, self.line = _NOTHING, ""
        self.pieces: list[Piece] = []
        self._who: Row | None = None
        self._picture = QRectF()  # Where the dice were last painted.
        self._tumble = QVariantAnimation(self, startValue=1.0, endValue=0.0, duration=_TUMBLE_MS)
        self._tumble.valueChanged.connect(lambda: self.paint_again(self._picture))

    def show_words(self, banner: Banner | None, line: str, who: Row | None) -> None:
        """`who` has a face here, where there are no dice."""
        face, old = (each and (each.look, each.in_party) for each in (who, self._who))
        if (banner or _NOTHING, line, face) != (self.banner, self.line, old):
            self.banner, self.line, self._who = banner or _NOTHING, line, who
            said = (self.banner.lead, self.banner.result.text, line)
            self.setAccessibleDescription(". ".join(filter(None, said)))
            self.update()

    def throw(self, rolls: Sequence[Roll], animate: bool) -> None:
        pieces = worth_showing(rolls)
        if pieces or self.pieces:
            self.pieces = pieces
            self._tumble.stop()
            self.update()
        if pieces and animate:
            self._tumble.start()

    def paint(self, painter: QPainter, stale: QRectF, theme: Theme) -> None:
        area, (lead, result, _) = self.area, self.banner
        side = min(_SIDE, area.height()) if self.pieces else 260 if self._who else 0
        beside = side + _GAP if side else 0
        room = area.width() - beside - 80
        align = LEFT if side else CENTRE
        sizes = fitting(lead, "text", _LEAD, room), fitting(result.text, "display", _RESULT, room)
        measure = typeface("text", sizes[0])[1].horizontalAdvance
        leads = [plain(each) for each in wrapped([Span(lead)], room, measure, 2) if lead]
        heights = 1.25 * sizes[0] * len(leads), 1.2 * sizes[1] * bool(result.text)
        story = Story(
            self.line, QRectF(0, 0, min(room, 1500), min(230, area.height() - sum(heights))), align
        )
        told = story.size.height() if self.line else 0
        width = min(
            room,
            2
            + max(
                *map(measure, leads),
                typeface("display", sizes[1])[1].horizontalAdvance(result.text),
                story.size.width() + 8,
            ),
        )
        left = area.center().x() - (beside + width) / 2
        self._picture = QRectF(left, area.center().y() - side / 2, side, side)
        if self.pieces:
            self._paint_dice(painter)
        elif self._who:
            paint_face(painter, self._picture, face_of(self._who), theme)
        words = QRectF(
            left + beside, area.center().y() - (sum(heights) + told) / 2, width, heights[0]
        )
        if stale.right() < words.x():
            return
        for n, text in enumerate(leads):
            place = QRectF(words.x(), words.y() + 1.25 * sizes[0] * n, width, 1.25 * sizes[0])
            write(painter, place, text, theme.muted, "text", sizes[:1], align)
        words = QRectF(words.x(), words.bottom(), width, heights[1])
        write(painter, words, result.text, theme.tones[result.tone], "display", sizes[1:], align)
        story.paint(painter, QRectF(words.x(), words.bottom(), width, told), theme)

    def _paint_dice(self, painter: QPainter) -> None:
        rest = at_rest(self.pieces, 1)
        rolling = self._tumble.state() == QVariantAnimation.State.Running
        left = self._tumble.currentValue() if rolling else 0
        poses = [
            pose._replace(
                turn=QQuaternion.fromAxisAndAngle(QVector3D(1, n % 3 - 1, 0.3), 540 * left**2)
                * pose.turn
            )
            for n, pose in enumerate(rest.poses(1))
        ]
        reach = max(max(abs(pose.x), abs(pose.y)) for pose in poses) + 1.35
        radius = self._picture.width() / 2 / reach
        painter.save()
        painter.translate(self._picture.center())
        painter.scale(radius, radius)
        paint_dice(painter, self.pieces, poses, tilt=0, settled=max(0.0, 1 - left * 5))
        painter.restore()
