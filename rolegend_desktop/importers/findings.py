"""What an import brings back, the limits on it, and how it is watched."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from textwrap import shorten
from typing import Literal, NamedTuple, TypeVar

from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.table import Encounter

MAX_BYTES = 50 * 1024 * 1024
MAX_UNPACKED_BYTES = 100 * 1024 * 1024
MAX_NESTING = 64
MAX_FOUND = 20_000
MAX_LINES = 500_000
MAX_ELEMENTS = 1_500_000
MAX_CELLS = 1_000_000

_Each = TypeVar("_Each")


class Unreadable(UserError):
    """The file is of no known kind, is damaged, or is past a limit."""


class Found(NamedTuple):
    item: Creature | StatBlock | Encounter
    flags: tuple[str, ...] = ()  # Whatever could not be read or derived, a sentence each.
    stated: frozenset[str] = frozenset()  # A character's fields that the file speaks for.
    fault: str = ""  # Why it can't be imported at all.
    passed_over: tuple[str, ...] = ()  # What has no bearing on a fight, such as "descriptions".
    pictures: Mapping[str, bytes] = {}  # The portraits that it names.

    @property
    def lacks_hp(self) -> bool:
        return not isinstance(self.item, Encounter) and self.item.max_hp < 1

    @property
    def kind(self) -> Literal["character", "monster", "encounter"]:
        if isinstance(self.item, Creature):
            return "character"
        return "monster" if isinstance(self.item, StatBlock) else "encounter"


class Sheet(NamedTuple):
    """A spreadsheet's cells, and the field that each column holds ("" for none)."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    columns: tuple[str, ...]
    headed: bool = True


class Findings(NamedTuple):
    format: str
    found: tuple[Found, ...]
    notes: tuple[str, ...] = ()  # About the file as a whole.
    sheet: Sheet | None = None

    @property
    def all_notes(self) -> tuple[str, ...]:
        """What was passed over is said once, or it would bury each creature's flags."""
        kinds = dict.fromkeys(kind for found in self.found for kind in found.passed_over)
        if not kinds:
            return self.notes
        names = shorten(", ".join(kinds), 300, placeholder=" …")
        return (*self.notes, f"Not brought in: {names}.")


class Watch:
    """Tells `report` how much is done, from 0 to 1. To cancel, `report` raises."""

    def __init__(self, report: Callable[[float], None] = lambda share: None) -> None:
        self.report = report

    def each(self, things: Sequence[_Each]) -> Iterator[_Each]:
        if len(things) > MAX_FOUND:
            raise Unreadable(f"It is past the limit of {MAX_FOUND:,} entries. Import it in parts.")
        for done, thing in enumerate(things):
            self.report(done / len(things))
            yield thing


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
