"""One use of a card while the DM shapes it. Its dice are held, so a change rerolls nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from rolegend_desktop.campaign.held import HeldDice
from rolegend_desktop.campaign.turn.cards import Card
from rolegend_desktop.dice import ExtremeDice
from rolegend_desktop.keystone import resolve
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import events as e
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.commands import AnswerOffer, Targets, UseAbility
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId, DamageType

Entry = TypeVar("Entry")
_MOST_ROLLS = 64
_AMOUNTS: dict[type[e.Event], str] = {e.Healed: "Healing", e.TempHpGiven: "Temp HP"}


class Call(NamedTuple):
    """The place for one real die or total."""

    what: Literal["natural", "to_hit", "amount", "save", "number"]
    roll: int = 0  # Its place among the use's rolls.
    of: str = ""  # An amount's damage type, or whose save it is.


class Needed(NamedTuple):
    """One of the rolls that a use takes if every attack hits and every save fails."""

    attack: e.AttackRolled | None
    parts: tuple[Part, ...]
    title: str = "Damage"  # What the amount is.
    check: e.CheckRolled | None = None  # The user's own, as to escape or to hide.

    @staticmethod
    def of(
        attack: e.AttackRolled | None, rolled: e.PartsRolled | None, events: Iterable[e.Event] = ()
    ) -> "Needed":
        """A player calls one total for each damage type. `events` are those of this roll."""
        by_type: dict[str | None, Part] = {}
        for roll in rolled.parts if rolled else ():
            earlier = f"{by_type[roll.type].roll}+" if roll.type in by_type else ""
            by_type[roll.type] = Part(roll=earlier + roll.notation, type=roll.type)
        title = "Damage"
        if isinstance(rolled, e.AmountRolled):
            title = next((_AMOUNTS[type(ev)] for ev in events if type(ev) in _AMOUNTS), "How much")
        return Needed(attack, tuple(by_type.values()), title)


class Rehearsal(NamedTuple):
    command: UseAbility | AnswerOffer
    outcome: Outcome
    faces: tuple[int, ...]


@dataclass
class Draft:
    card: Card
    actors: Targets
    dice: HeldDice
    offer: Offer | None = None
    by_totals: bool = False  # The player rolls, and calls the totals.
    rolled_for: bool = False  # The app rolls them all this once.
    targets: Targets = ()
    given: set[str] = field(default_factory=set)
    advantage: bool = False
    disadvantage: bool = False
    cover: int = 0
    within_5_ft: bool | None = None
    knock_out: bool = False
    critical: bool = False  # The player says that the first attack is.
    damage_type: DamageType | None = None  # For damage that has none on the sheet.
    level: int | None = None
    choices: dict[tuple[str, ...], str] = field(default_factory=dict)
    extras: list[str] = field(default_factory=list)
    overrule: bool = False
    calls: dict[Call, int] = field(default_factory=dict)
    verdicts: dict[CreatureId, bool] = field(default_factory=dict)

    @property
    def strikes(self) -> int:
        return self.card.strikes if len(self.actors) == 1 else len(self.actors)

    def aim_at(self, chosen: Targets) -> None:
        """One that strikes once takes the last that was chosen."""
        self.targets = chosen if self.card.area else chosen[-self.strikes :]

    def redirect(self, made: Targets, place: int, who: CreatureId) -> None:
        """Gives one attack another target. `made` are those of the attacks as they stand."""
        targets = [*made[:place], who, *made[place + 1 :]]
        # The last takes the rest, and is spared them once it falls.
        while len(targets) > 1 and targets[-1] == targets[-2]:
            targets.pop()
        self.targets = tuple(targets)

    def call(self, place: Call, value: int | None) -> None:
        self.calls.pop(place, None)
        if value is not None:
            self.calls[place] = value
        if place.what == "save":
            self.verdicts.pop(place.of, None)

    def declare(self, who: CreatureId, saved: bool) -> None:
        self.call(Call("save", of=who), None)
        self.verdicts[who] = saved

    def needs(self, table: Table) -> tuple[list[Needed], Outcome]:
        """It throws no die, so it gives nothing away."""
        use = replace(
            self._use(),
            naturals=(20,) * _MOST_ROLLS,
            saved=dict.fromkeys(self.targets, False),
            overrule=True,
        )
        outcome = resolve(table, self._answering(use), ExtremeDice(high=False))
        needs = [_needed(events) for events in by_roll(outcome)]
        # One total stands for all the darts.
        darts = any(isinstance(step, d.Repeat) for step in self.card.steps)
        if darts and len(set(self.targets)) == 1 and not any(each.attack for each in needs):
            needs = [Needed.of(None, together(outcome.events), outcome.events)]
        checks = (event for event in outcome.events if isinstance(event, e.CheckRolled))
        needs += [Needed(None, (), check=own) for own in checks if own.creature in self.actors]
        return needs, outcome

    def rehearse(self, table: Table) -> Rehearsal:
        """Raises `Refused` as the real thing would."""
        amounts = self._amounts(table)
        naturals = {c.roll: face for c, face in self.calls.items() if c.what == "natural"}
        to_hit: dict[int, int | Literal["hit", "critical"]] = {}
        # Damage that is called with no roll to hit is the DM's word that it hit.
        to_hit |= dict.fromkeys(() if self.rolled_for else amounts, "hit")
        to_hit |= {c.roll: total for c, total in self.calls.items() if c.what == "to_hit"}
        use = replace(
            self._use(),
            to_hit=_in_order(to_hit | ({0: "critical"} if self.critical else {})),
            naturals=_in_order(naturals),
            amounts=_in_order(amounts),
            totals={c.of: total for c, total in self.calls.items() if c.what == "save"},
            saved=dict(self.verdicts),
        )
        command = self._answering(use)
        return Rehearsal(command, *self.dice.rehearse(table, command))

    def _use(self) -> UseAbility:
        number = self.calls.get(Call("number"))
        return UseAbility(
            self.actors,
            self.card.name,
            self.targets,
            self.level,
            (*filter(None, self.choices.values()), *(() if number is None else (str(number),))),
            extras=tuple(self.extras),
            given=tuple(sorted(self.given)),
            again=self.card.again,
            within_5_ft=self.within_5_ft,
            advantage=self.advantage,
            disadvantage=self.disadvantage,
            knock_out=self.knock_out,
            ac_bonus=self.cover,
            overrule=self.overrule,
        )

    def _answering(self, use: UseAbility) -> UseAbility | AnswerOffer:
        return AnswerOffer(self.offer, use=use) if self.offer else use

    def _amounts(self, table: Table) -> dict[int, tuple[Part, ...]]:
        """A part that nobody called is the app's to roll."""
        called = {call.roll for call in self.calls if call.what == "amount"}
        amounts = {}
        for number, needed in enumerate(self.needs(table)[0] if called else ()):
            totals = [self.calls.get(Call("amount", number, p.type or "")) for p in needed.parts]
            if any(total is not None for total in totals):
                pairs = zip(needed.parts, totals, strict=True)
                amounts[number] = tuple(
                    p if n is None else Part(n, type=p.type or self.damage_type) for p, n in pairs
                )
        return amounts


def by_roll(outcome: Outcome) -> list[tuple[e.AnyEvent, ...]]:
    """The events from the start of each numbered roll to that of the next."""
    starts = outcome.numbered
    return [outcome.events[a:b] for a, b in zip(starts, (*starts[1:], None), strict=False)]


def together(events: Iterable[e.Event]) -> e.PartsRolled | None:
    rolled = [event for event in events if isinstance(event, e.PartsRolled)]
    parts = tuple(roll for event in rolled for roll in event.parts)
    return replace(rolled[0], parts=parts) if rolled else None


def _needed(events: tuple[e.AnyEvent, ...]) -> Needed:
    first = next((ev for ev in events if isinstance(ev, e.AttackRolled | e.PartsRolled)), None)
    attack = first if isinstance(first, e.AttackRolled) else None
    rolled = next((ev for ev in events if isinstance(ev, e.PartsRolled)), None)
    return Needed.of(attack, rolled, events)


def _in_order(entries: dict[int, Entry]) -> tuple[Entry | None, ...]:
    return tuple(entries.get(place) for place in range(max(entries, default=-1) + 1))
