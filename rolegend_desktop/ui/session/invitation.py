"""The code by which players join, for any view that shows it."""

from collections.abc import Sequence
from typing import NamedTuple


class Invitation(NamedTuple):
    modules: Sequence[Sequence[int]]  # The rows of a QR code with no border. Dark is true.
    caption: str = "Scan to join"
