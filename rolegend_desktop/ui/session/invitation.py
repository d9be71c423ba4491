"""The code by which players join, for any view that shows it."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

_QUIET = 4  # Modules of white around it, which the standard asks for.


class Invitation(NamedTuple):
    modules: Sequence[Sequence[int]]  # The rows of a QR code with no border. Dark is true.
    caption: str = "Scan to join"

    def image(self) -> QImage:
        """A pixel for each module, black on white in either theme, as cameras need it."""
        side = len(self.modules) + 2 * _QUIET
        image = QImage(side, side, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        for y, row in enumerate(self.modules, _QUIET):
            for x, dark in enumerate(row, _QUIET):
                if dark:
                    image.setPixelColor(x, y, Qt.GlobalColor.black)
        return image
