"""All that a row of the Order says, for whoever paints it or reads it aloud."""

from collections.abc import Sequence
from typing import NamedTuple

from rolegend_desktop.keystone import armour_class, bloodied, maximum
from rolegend_desktop.keystone.standing import save_bonus
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import ABILITIES, Status
from rolegend_desktop.wording import describe
from rolegend_desktop.wording.chips import Chip, chips
from rolegend_desktop.wording.rows import Row, standing_text, title
from rolegend_desktop.wording.spans import Span


class Health(NamedTuple):
    hp: int
    temp: int
    maximum: int
    bloodied: bool
    drained: int = 0


class RowText(NamedTuple):
    name: str
    initiative: str = ""
    ac: str = ""
    note: str = ""  # Shown where there are no chips.
    chips: tuple[Chip, ...] = ()
    health: Health | None = None
    state: Span | None = None  # In place of hit points, at 0.
    state_note: str = ""
    marks: tuple[int, int] | None = None
    perception: str = ""
    saves: tuple[str, ...] = ()
    defences: tuple[str, ...] = ()


class Foreseen(NamedTuple):
    """What a creature's hit points would come to, at worst and at best."""

    low: int
    high: int
    temp: int
    bloodied: bool
    fate: str = ""  # "dead", if that is certain.

    @property
    def text(self) -> str:
        figure = str(self.low) if self.low == self.high else f"{self.low}–{self.high}"
        return self.fate or figure


def row_text(row: Row, table: Table) -> RowText:
    if row.kind == "dead":
        return RowText(title(row, table))
    creatures = [table.creatures[who] for who in row.creatures]
    creature = next((each for each in creatures if not each.dead), creatures[0])
    sheet = RowText(
        title(row, table),
        "" if creature.initiative is None else str(creature.initiative),
        str(armour_class(creature)),
        perception=str(creature.passive_perception),
        saves=tuple(f"{a.capitalize()} {save_bonus(creature, a):+}" for a in ABILITIES),
        defences=describe.defence_lines(creature, table),
    )
    if row.kind == "group":
        health = None if row.open else _health(creatures, table)
        return sheet._replace(ac=str(creature.ac), note=standing_text(row, table), health=health)
    fallen = creature.down or creature.dead
    counting = creature.status is Status.DYING or (creature.dead and creature.failures >= 3)
    return sheet._replace(
        note=describe.subtitle(creature),
        chips=tuple(chips(creature, table)),
        health=_health(creatures, table),
        state=describe.state(creature, table) if fallen else None,
        state_note=describe.waking(creature) or describe.cause_of_death(creature),
        marks=(creature.successes, creature.failures) if counting else None,
    )


def _health(creatures: Sequence[Creature], table: Table) -> Health:
    if len(creatures) == 1:
        one, options = creatures[0], table.options
        return Health(
            one.hp, one.temp_hp, maximum(one, options), bloodied(one, options), one.drained
        )
    limit = sum(maximum(each, table.options) for each in creatures)
    return Health(sum(each.hp for each in creatures), 0, limit, False)


def foreseen(row: Row, table: Table, outcomes: Sequence[Outcome]) -> Foreseen | None:
    """None if its hit points would stay as they are. An outcome may leave creatures out."""
    if not outcomes or not (row.single or (row.kind == "group" and not row.open)):
        return None
    now = [table.creatures[who] for who in row.creatures]
    afters = [[o.table.creatures.get(each.id, each) for each in now] for o in outcomes]
    figures = {_figures(after) for after in afters}
    if figures == {_figures(now)}:
        return None
    (low, temp, _), (high, _, _) = min(figures), max(figures)
    hurt = row.single and any(bloodied(after[0], table.options) for after in afters)
    return Foreseen(low, high, temp, hurt, "dead" if all(dead for _, _, dead in figures) else "")


def _figures(creatures: Sequence[Creature]) -> tuple[int, int, bool]:
    hp, temp = sum(c.hp for c in creatures), sum(c.temp_hp for c in creatures)
    return hp, temp, all(c.dead for c in creatures)
