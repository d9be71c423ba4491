"""The players' view as phones are sent it: the table, the story so far, and a hero's own sheet."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b

from rolegend_desktop.keystone import armour_class, can_act
from rolegend_desktop.model.action import Action, Portrait
from rolegend_desktop.model.creature import Creature, split_number
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.players.actions import standing, takes_back
from rolegend_desktop.players.known import known_hero
from rolegend_desktop.players.messages import Board, Chip, Entry, Figure, Seat, Use, Vigil
from rolegend_desktop.players.screen import Drama, action_view, moment_of, past_view
from rolegend_desktop.players.sight import Sight
from rolegend_desktop.players.table import Row, TableView, row_of
from rolegend_desktop.wording import working
from rolegend_desktop.wording.headlines import headline
from rolegend_desktop.wording.icons import creature_icon, effect_icon, glyph
from rolegend_desktop.wording.rows import short_name
from rolegend_desktop.wording.shown import shown_clause
from rolegend_desktop.wording.spans import plain

MOST_ENTRIES = 30
_MOST_LINES = 6


class Story:
    """The last things that players were shown. Those that they weren't take up no room in it."""

    def __init__(self, actions: Iterable[Action] = ()) -> None:
        self._actions = list(actions)
        self._entries: dict[int, Entry | None] = {}
        self._drama: tuple[int, Drama] | None = None

    def __len__(self) -> int:
        return sum(1 for _ in self._told())

    @property
    def is_cut(self) -> bool:
        """Whether the campaign has earlier actions."""
        return not self._actions or self._actions[0].number > 1

    def add(self, action: Action, before: Table, after: Table) -> None:
        self._actions.append(action)
        if action.shown and action.shown.events:
            drama = action_view(action, before, after).drama
            self._drama = (action.number, drama) if drama else None
        if len(self._entries) > 4 * MOST_ENTRIES:
            kept = [action.number for action, _ in self._told()][: 2 * MOST_ENTRIES]
            oldest = kept[-1] if kept else action.number
            self._actions = [each for each in self._actions if each.number >= oldest]
            self._entries = {}

    def take_back(self, action: Action) -> None:
        self._actions = [each for each in self._actions if each.number < action.number]
        self._entries.pop(action.number, None)
        if takes_back(action) or (action.shown and action.shown.events):
            self._drama = None

    def reword(self, action: Action) -> None:
        self._actions = [action if each.number == action.number else each for each in self._actions]
        self._entries.pop(action.number, None)

    def feed(self, sight: Sight) -> tuple[Entry, ...]:
        found: list[Entry] = []
        for action, entry in self._told():
            cast = action.shown.cast if action.shown else {}
            if not any(_has_gone(who, portrait, sight) for who, portrait in cast.items()):
                found.append(entry)
            if len(found) == MOST_ENTRIES:
                break
        return tuple(found)

    def vigil(self, view: TableView, feed: tuple[Entry, ...]) -> Vigil | None:
        if self._drama and (moment := moment_of(drama := self._drama[1])):
            entry = self._entries.get(self._drama[0])
            if entry and feed[:1] == (entry,):
                marks = moment.marks or drama.after
                return Vigil(drama.name, marks, False, moment.face, moment.banner, entry.line)
        acting = None if view.acting is None else view.rows[view.acting]
        if acting and acting.marks and (not feed or feed[0].turn):
            return Vigil(acting.name, acting.marks)
        return None

    def _told(self) -> Iterator[tuple[Action, Entry]]:
        for action in reversed(list(standing(self._actions))):
            if action.number not in self._entries:
                self._entries[action.number] = _entry(action)
            if entry := self._entries[action.number]:
                yield action, entry


def _has_gone(who: CreatureId, portrait: Portrait, sight: Sight) -> bool:
    """Hidden or disguised since, so that a phone which joins now mustn't read of it."""
    creature = sight.table.creatures.get(who)
    if creature is None:
        return False
    disguised = creature.alias and portrait.name != sight.name(creature)
    return creature.hidden or bool(disguised and f"{portrait.name} 1" != creature.alias)


def _entry(action: Action) -> Entry | None:
    view = past_view(action)
    if not (view.banner and action.shown):
        return None
    cast = action.shown.cast
    first = next((cast[e.creature] for e in action.shown.events if e.creature in cast), None)
    d20s = [die.face for roll in view.rolls for die in roll.dice if die.sides == 20 and die.kept]
    tests = [e for e in action.shown.events if hasattr(e, "test")]
    # Beside several creatures' rolls, nobody could tell whose a lone die was.
    alone = len(d20s) == len(tests) == 1 and "d20" not in plain(view.headline)
    told = headline(action.shown.events, cast, shown_clause).told
    several = len(working.group(action.shown.events)) > 1
    groups = working.group(each for each in action.shown.events if each not in told)
    lines = [working.line(each, cast, shown_clause).text for each in groups[:_MOST_LINES]]
    lines += ["…"] * (len(groups) > _MOST_LINES)
    return Entry(
        view.headline,
        view.line,
        view.banner.lead,
        view.banner.result,
        d20s[0] if alone else None,
        "" if first is None else "party" if first.in_party else "foe",
        view.banner.turn,
        tuple(lines) if several and not view.banner.turn else (),
    )


def in_the_air(action: Action, before: Table, after: Table) -> Vigil | None:
    """Only that a die is thrown. No phone is sent its face until it has landed."""
    drama = action_view(action, before, after).drama
    return Vigil(drama.name, drama.before, rolling=True) if drama and moment_of(drama) else None


def board(view: TableView, story: Story, sight: Sight, seated: Iterable[CreatureId]) -> Board:
    held = {sight.ids.get(who) for who in seated}
    taken = tuple(place for place in view.seats if view.rows[place].id in held)
    feed, rows = story.feed(sight), tuple(map(figure, view.rows))
    turn = view.round, view.acting, view.next
    return Board(view.title, rows, *turn, view.seats, taken, feed, story.vigil(view, feed))


def sheet(hero: Creature, sight: Sight) -> Seat:
    known = known_hero(hero, sight)
    uses = tuple(Use(each.name, each.left, each.maximum) for each in known.counters)
    return Seat(figure(row_of(hero, sight)), armour_class(known), uses, can_act(known))


@lru_cache(maxsize=1024)
def figure(row: Row) -> Figure:
    look = row.look
    chips = (*[f"As {row.form}"] * bool(row.form), *row.conditions)
    return Figure(
        row.id,
        row.name,
        row.name if look.character else short_name(row.name),
        split_number(row.name)[0],
        glyph(creature_icon(look.type, look.character_class, look.character)),
        row.health,
        row.in_party,
        picture_key(look.picture) if look.picture else "",
        row.hit_points,
        row.marks,
        tuple(Chip(text, glyph(_chip_icon(text))) for text in chips),
    )


def _chip_icon(text: str) -> str:
    return effect_icon("concentrating" if text.startswith("Holding ") else text)


@lru_cache(maxsize=256)
def picture_key(picture: bytes) -> str:
    return blake2b(picture, digest_size=12).hexdigest()
