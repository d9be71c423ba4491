"""The table as players see it: built up from a list, never cut down from the DM's."""

from typing import Literal, NamedTuple

from rolegend_desktop.keystone import bloodied, maximum
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import effect_title
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CONDITIONS, CreatureId, Status
from rolegend_desktop.players.offers import open_offers
from rolegend_desktop.players.portraits import seeming_type
from rolegend_desktop.players.sight import PublicId, Sight

Health = Literal["Healthy", "Bloodied", "Down", "Dying", "Stable", "Dead"]
Marks = tuple[int, int]


class Look(NamedTuple):
    """What its face is drawn from. A monster's type is that of the name that players see."""

    character: bool
    type: str = ""
    character_class: str = ""
    picture: bytes = b""


class Row(NamedTuple):
    id: PublicId  # `Sight.ids` gives each creature's.
    name: str
    in_party: bool
    health: Health
    hit_points: tuple[int, int, int] | None  # With temporary ones and the maximum.
    marks: Marks | None
    conditions: tuple[str, ...]
    look: Look
    form: str = ""
    offers: tuple[str, ...] = ()  # The Reactions and the like that one of the party may use now.


class TableView(NamedTuple):
    title: str = ""
    rows: tuple[Row, ...] = ()
    round: int | None = None
    acting: int | None = None  # Places in `rows`.
    next: int | None = None
    seats: tuple[int, ...] = ()  # The characters, in an order that initiative doesn't change.


def table_view(table: Table, monster_hit_points: bool = False) -> TableView:
    sight = Sight(table)
    shown, turn = sight.creatures, sight.turn
    offered: dict[CreatureId, dict[str, None]] = {}
    for offer in open_offers(sight):
        offered.setdefault(offer.creature, {})[offer.ability] = None
    rows = tuple(row_of(c, sight, monster_hit_points, tuple(offered.get(c.id, ()))) for c in shown)
    places = {c.id: place for place, c in enumerate(shown) if c.kind == "character"}
    seats = tuple(places[who] for who in table.creatures if who in places)
    if turn is None:
        return TableView(table.name, rows, seats=seats)
    acting = next(place for place, creature in enumerate(shown) if creature.id == turn.creature)
    following = (place % len(shown) for place in range(acting + 1, acting + len(shown)))
    after = next((place for place in following if not shown[place].dead), None)
    return TableView(table.name, rows, turn.round, acting, after, seats)


def _health(creature: Creature, sight: Sight) -> Health:
    if creature.status is Status.UP:
        return "Bloodied" if bloodied(creature, sight.table.options) else "Healthy"
    if creature.dead and creature.in_party:
        return "Dead"
    if not sight.shows_saves(creature):
        return "Down"
    return "Dying" if creature.status is Status.DYING else "Stable"


def row_of(
    creature: Creature, sight: Sight, monster_hit_points: bool = False, offers: tuple[str, ...] = ()
) -> Row:
    health, party = _health(creature, sight), creature.in_party
    conditions = ["Unconscious"] * creature.knocked_out
    if creature.status is Status.UP:
        known = [name for effect in creature.effects for name in sight.known_as(effect, creature)]
        conditions += map(effect_title, sorted(known, key=lambda name: name not in CONDITIONS))
        if party and (spell := creature.concentrating) and not creature.concentrating_secretly:
            conditions.append("Concentrating" if sight.gives_away(spell) else f"Holding {spell}")
        if party and creature.exhaustion:
            conditions.append(f"Exhaustion {creature.exhaustion}")
    figures = creature.hp, creature.temp_hp, maximum(creature, sight.table.options)
    name, form = sight.name(creature), sight.form(creature)
    return Row(
        sight.ids[creature.id],
        name,
        party,
        health,
        figures if party or monster_hit_points else None,
        (creature.successes, creature.failures) if health == "Dying" else None,
        tuple(dict.fromkeys(conditions)),
        _look(creature, form or name, sight),
        form,
        offers,
    )


def _look(creature: Creature, seeming: str, sight: Sight) -> Look:
    picture = sight.picture(creature)
    if creature.kind != "character" or sight.form(creature):
        return Look(False, seeming_type(seeming), picture=picture)
    return Look(True, "", "" if creature.alias else creature.character_class, picture)
