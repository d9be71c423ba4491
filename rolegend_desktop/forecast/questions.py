"""What is asked of the forecast, and what comes back."""

from typing import Literal, NamedTuple

from rolegend_desktop.model.table import Encounter, Table

Rest = Literal["", "short", "long"]


class Question(NamedTuple):
    table: Table
    encounter: Encounter | None  # None: the foes at the table, from here.
    rest: Rest = ""
    fire: Literal["spread", "focus"] = "spread"


class Answer(NamedTuple):
    chances: tuple[int, ...]  # Of a win, a drop and a death, in percent.
    rounds: int
    drops: tuple[tuple[str, int], ...]  # Each hero's chance, the highest first.
    fights: int
    margin: int
    costs: tuple[str, ...]
    caveats: tuple[str, ...]
    assumptions: tuple[str, ...]
