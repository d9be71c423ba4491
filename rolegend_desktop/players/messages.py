"""Every word that passes between the app and a phone. Nothing here can hold a table or an id.

A creature is known by the name that players see: `Sight.ids`.
"""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

Token = str  # A phone's own random name, by which it keeps its seat.
Name = Annotated[str, Meta(max_length=400)]
Total = Annotated[int, Meta(ge=-99, le=9999)]
Words = tuple[tuple[str, str], ...]  # Each piece with its tone.


class Told(Struct, frozen=True, omit_defaults=True):
    """From the app. An icon is its letter in the icon font."""


class Chip(Told, frozen=True):
    text: str
    icon: str


class Figure(Told, frozen=True):
    id: str
    name: str
    short: str
    group: str
    icon: str
    health: str
    in_party: bool = False
    picture: str = ""  # A key of `Views.pictures`.
    hit_points: tuple[int, int, int] | None = None  # With temporary ones and the maximum.
    marks: tuple[int, int] | None = None
    chips: tuple[Chip, ...] = ()


class Entry(Told, frozen=True):
    headline: Words
    line: str = ""
    lead: str = ""  # This and the result are for reading from afar.
    result: tuple[str, str] | None = None
    d20: int | None = None
    side: Literal["", "party", "foe"] = ""
    turn: bool = False  # It only says whose turn it is.
    working: tuple[str, ...] = ()  # As in the players' log.


class Vigil(Told, frozen=True):
    """A death save: to be made, in the air, or landed."""

    name: str
    marks: tuple[int, int]
    rolling: bool = False
    face: int | None = None
    verdict: tuple[str, str] | None = None
    line: str = ""


class Board(Told, frozen=True):
    """What every phone is shown."""

    title: str = ""
    rows: tuple[Figure, ...] = ()
    round: int | None = None
    acting: int | None = None  # Places in `rows`.
    next: int | None = None
    heroes: tuple[int, ...] = ()
    taken: tuple[int, ...] = ()
    feed: tuple[Entry, ...] = ()  # The newest first.
    vigil: Vigil | None = None


class Use(Told, frozen=True):
    name: str
    left: int
    most: int


class Ask(Told, frozen=True):
    id: str  # It stands for this one roll, and is never used again.
    kind: Literal["total", "death_save", "offer"]
    title: str
    lead: str = ""
    detail: str = ""
    faces: tuple[str, ...] = ()  # The tone of each face of a death save.
    card: str = ""  # An offer that has to be aimed, as a plan.
    target: str = ""
    slots: tuple[int, ...] = ()  # For a spell: the levels to choose from, the usual first.
    sent: bool = False  # It is answered, and waits for the DM.


class Sent(Told, frozen=True):
    ticket: str
    words: str
    state: Literal["waiting", "applied", "declined"]


class Seat(Told, frozen=True):
    """What only one hero's player is shown."""

    me: Figure
    ac: int
    uses: tuple[Use, ...] = ()
    can_act: bool = False
    asks: tuple[Ask, ...] = ()
    sent: tuple[Sent, ...] = ()
    done: bool = False  # They have said that this turn of theirs is over.


class Views(NamedTuple):
    board: Board = Board()
    seats: dict[Token, Seat] = {}
    pictures: dict[str, bytes] = {}


class Card(Told, frozen=True):
    name: str
    icon: str
    caption: str = ""
    again: bool = False
    spent: bool = False


class Switch(Told, frozen=True):
    name: str
    label: str
    on: bool = False
    options: tuple[tuple[str, bool], ...] = ()


class Box(Told, frozen=True):
    key: str
    title: str
    hint: str = ""
    needed: bool = False  # The app can't roll it.


class Form(Told, frozen=True):
    """What there is to choose for a plan as it stands."""

    cards: tuple[Card, ...] = ()
    spells: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    chosen: Card | None = None
    targets: tuple[str, ...] = ()  # Who can be aimed at, the likeliest first.
    likely: int | None = None  # So many are shown at first.
    most: int = 0  # How many it takes.
    repeats: bool = False  # One target can be struck several times.
    switches: tuple[Switch, ...] = ()
    boxes: tuple[Box, ...] = ()
    lacks: str = ""  # Why it can't be sent yet.
    own_spells: int = 0  # So many of the spells are on the sheet. The rest are the class's.
    area: bool = False  # Its targets are caught, not picked.


class Reply(Told, frozen=True, tag="reply"):
    refusal: str = ""
    form: Form | None = None
    d20: int | None = None  # What the app rolled for the DM's call.


class Asked(Struct, frozen=True, forbid_unknown_fields=True):
    """From a phone."""


class Plan(Asked, frozen=True):
    card: Name = ""  # Empty for the usual one.
    again: bool = False
    targets: Annotated[tuple[Name, ...], Meta(max_length=64)] = ()
    picks: Annotated[dict[str, Name], Meta(max_length=16)] = {}  # By switch: an option, or "".
    totals: Annotated[dict[Name, Total], Meta(max_length=40)] = {}  # By box.
    ask: Name = ""  # The offer that it takes up.


class Sit(Asked, frozen=True, tag="sit"):
    hero: Name


class Leave(Asked, frozen=True, tag="leave"):
    pass


class Answer(Asked, frozen=True, tag="answer"):
    ask: Name
    called: Total | None = None  # With none, the app rolls.
    decline: bool = False
    slot: int | None = None


class Shape(Asked, frozen=True, tag="shape"):
    plan: Plan


class Propose(Asked, frozen=True, tag="propose"):
    ticket: Annotated[str, Meta(max_length=32)]  # Sent twice, it counts once.
    plan: Plan


class Withdraw(Asked, frozen=True, tag="withdraw"):
    ticket: Name


class EndTurn(Asked, frozen=True, tag="end_turn"):
    done: bool = True  # False takes it back.


class Ping(Asked, frozen=True, tag="ping"):
    """A page can't see the socket's own pings, so this is how it learns that the app has gone."""


Request = Sit | Leave | Answer | Shape | Propose | Withdraw | EndTurn | Ping
