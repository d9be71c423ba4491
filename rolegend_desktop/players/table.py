"""The table as players see it: built up from a list, never cut down from the DM's."""

from typing import Literal, NamedTuple

from rolegend_desktop.keystone import bloodied, maximum
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.players.sight import Sight

Health = Literal["Healthy", "Bloodied", "Down", "Dying", "Stable", "Dead"]
Marks = tuple[int, int]


class Row(NamedTuple):
    name: str
    in_party: bool
    health: Health
    hit_points: tuple[int, int, int] | None  # With temporary ones and the maximum.
    marks: Marks | None
    conditions: tuple[str, ...]


class TableView(NamedTuple):
    title: str = ""
    rows: tuple[Row, ...] = ()
    round: int | None = None
    acting: int | None = None  # Places in `rows`.
    next: int | None = None


def table_view(table: Table, monster_hit_points: bool = False) -> TableView:
    sight = Sight(table)
    shown, turn = sight.creatures, sight.turn
    rows = tuple(_row(creature, sight, monster_hit_points) for creature in shown)
    if turn is None:
        return TableView(table.name, rows)
    acting = next(place for place, creature in enumerate(shown) if creature.id == turn.creature)
    following = (place % len(shown) for place in range(acting + 1, acting + len(shown)))
    after = next((place for place in following if not shown[place].dead), None)
    return TableView(table.name, rows, turn.round, acting, after)


def _health(creature: Creature, sight: Sight) -> Health:
    if creature.status is Status.UP:
        return "Bloodied" if bloodied(creature, sight.table.options) else "Healthy"
    if creature.dead and creature.in_party:
        return "Dead"
    if not sight.shows_saves(creature):
        return "Down"
    return "Dying" if creature.status is Status.DYING else "Stable"


def _row(creature: Creature, sight: Sight, monster_hit_points: bool) -> Row:
    health, party = _health(creature, sight), creature.in_party
    conditions = ["Unconscious"] * creature.knocked_out
    if creature.status is Status.UP:
        conditions += [effect.title for effect in creature.effects if sight.shows(effect, creature)]
        if party and creature.concentrating and not creature.concentrating_secretly:
            conditions.append("Concentrating")
        if party and creature.exhaustion:
            conditions.append(f"Exhaustion {creature.exhaustion}")
    figures = creature.hp, creature.temp_hp, maximum(creature, sight.table.options)
    return Row(
        sight.name(creature),
        party,
        health,
        figures if party or monster_hit_points else None,
        (creature.successes, creature.failures) if health == "Dying" else None,
        tuple(dict.fromkeys(conditions)),
    )
