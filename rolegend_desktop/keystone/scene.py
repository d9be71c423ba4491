"""The scratch copy of the table on which one command is worked out."""

from collections.abc import Callable, Container, Iterable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, get_args

from msgspec.structs import replace

from rolegend_desktop.dice import Dice, Key
from rolegend_desktop.keystone.profile import hand_down, profile
from rolegend_desktop.keystone.questions import NO_TAGS, Tags, View
from rolegend_desktop.keystone.standing import can_act
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Cast, Outcome, Portrait
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.offers import Offer, Response
from rolegend_desktop.model.options import CriticalRule
from rolegend_desktop.model.record import Value
from rolegend_desktop.model.rolls import Roll
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Combat, Table, Wound
from rolegend_desktop.model.vocabulary import MAX_NUMBER, CreatureId

if TYPE_CHECKING:
    from rolegend_desktop.keystone.hanging import Hanging

_ALL_MOMENTS = frozenset(get_args(d.Moment))
_MOST_WORK, _WORK_EACH = 2_000, 40


def in_range(value: int, what: str, low: int = 0, high: int = MAX_NUMBER) -> int:
    if not low <= value <= high:
        raise Refused(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value


def signed_in_range(value: int, what: str) -> int:
    return in_range(value, what, -MAX_NUMBER)


class Occasion(Value, frozen=True):
    """One creature's moment, which triggers and Reactions can answer."""

    moment: d.Moment
    who: CreatureId
    other: CreatureId | None = None
    tags: Tags = NO_TAGS
    wounds: Sequence[Wound] = ()
    hanging: "Hanging | None" = None
    only: Effect | None = None  # The one effect that it concerns.
    source: CreatureId | None = None  # It concerns only effects from this creature.


class Bystanders(Value, frozen=True):
    watching: dict[str, list[tuple[CreatureId, d.Ability]]]  # By the moment that they wait for.
    auras: dict[tuple[Effect, bool], list[CreatureId]]  # Who has each, by whether in the party.
    between_turns: list[CreatureId]  # Those who have something to do as any turn passes.
    moments: set[str]  # No other can set anything off.


class Scene(View):
    """A refusal throws the scene away, so no rule has to check before it changes anything."""

    def __init__(
        self,
        table: Table,
        dice: Dice,
        react: Callable[["Scene", Occasion], None],
        secret: bool = False,
    ) -> None:
        self.options, self.given, self.asked = table.options, (), {}
        self.dice = dice
        self.react = react  # Handed in, since triggers set off the very rules that call them.
        self.secret = secret  # What it starts is kept from players for as long as it lasts.
        self.creatures = dict(table.creatures)
        self.table = table  # Its `creatures` are stale until `outcome`.
        self.events: list[e.AnyEvent] = []
        self.numbered: list[int] = []
        self.thrown: list[tuple[Key, Roll]] = []
        self.responses: list[Response] = []  # Those not yet taken.
        self.chances: dict[tuple[CreatureId, str], int] = {}  # To respond, so far.
        self.takes: Callable[[d.Ability], bool] | None = None  # Decides in place of an offer.
        self.watched = True  # If not, events and awards that no rule reads needn't be made.
        self.choices: dict[CreatureId, tuple[str, ...]] = {}  # For what its ability sets off.
        self.between_turns = False  # The acting creature's turn counts as not yet begun.
        self.depth = 0  # Of abilities and triggers within one another.
        self.work = 0  # How many have been set off in all.
        self.most_work = _MOST_WORK + _WORK_EACH * len(self.creatures)
        self.leaving: tuple[CreatureId, ...] = ()  # Once the command is played out.
        self.departed: dict[CreatureId, Creature] = {}
        self.reshaped = 0  # Grows when anyone comes, goes, or changes status or effects.
        self._bystanders: Bystanders | None = None
        self._bearers: list[CreatureId] | None = None

    @property
    def combat(self) -> Combat | None:
        return self.table.combat

    def __getitem__(self, creature_id: CreatureId) -> Creature:
        try:
            return self.creatures[creature_id]
        except KeyError:
            raise Refused("That creature is not at the table.") from None

    def update(self, creature_id: CreatureId, **fields: object) -> Creature:
        old = self[creature_id]
        creature = self.creatures[creature_id] = replace(old, **fields)
        was = profile(old)
        own = hand_down(was, creature, fields)
        if own is not was:
            self.reshaped += 1
            if not (old.effects and creature.effects):
                self._bearers = None
            if self._bystanders and own.stands_by_as(was):
                self._bystanders.moments.update(own.moments)
            else:
                self._bystanders = None
        return creature

    def put(self, creature: Creature) -> Creature:
        self.creatures[creature.id] = creature
        self.recount()
        return creature

    def recount(self) -> None:
        """After `creatures` was replaced."""
        self._bystanders = self._bearers = None
        self.reshaped += 1

    def update_table(self, **fields: object) -> None:
        table = self.table = replace(self.table, **fields)
        self.options = table.options

    def remove(self, creature_id: CreatureId) -> None:
        self.departed[creature_id] = self.creatures.pop(creature_id)
        self.recount()

    def report(self, event: e.AnyEvent) -> None:
        self.events.append(event)

    def roll(self, notation: str, key: Key, critical: CriticalRule | None = None) -> Roll:
        roll = self.dice.roll(notation, critical, key)
        self.thrown.append((key, roll))
        return roll

    def offer(self, offer: Offer) -> None:
        if offer not in self.table.offers:
            self.update_table(offers=(*self.table.offers, offer))

    def trial(self, dice: Dice) -> "Scene":
        """A copy to try something on."""
        trial = Scene(self.table, dice, self.react, self.secret)
        trial.creatures, trial.departed = dict(self.creatures), dict(self.departed)
        trial.given, trial.choices, trial.takes = self.given, self.choices, self.takes
        trial.depth, trial.work, trial.most_work = self.depth, self.work, self.most_work
        trial.watched = False
        trial.between_turns, trial.leaving = self.between_turns, self.leaving
        trial._bystanders, trial._bearers = self._bystanders, self._bearers
        return trial

    @property
    def bearers(self) -> list[CreatureId]:
        """Those with any effect."""
        if self._bearers is None:
            self._bearers = [who for who, creature in self.creatures.items() if creature.effects]
        return self._bearers

    @property
    def bystanders(self) -> Bystanders:
        if self._bystanders is None:
            found = self._bystanders = Bystanders({}, {}, [], set())
            for who, creature in self.creatures.items():
                own = profile(creature)
                if own.moments:
                    found.moments.update(own.moments)
                if own.between_turns:
                    found.between_turns.append(who)
                if own.watching or own.auras:
                    for aura in own.auras:
                        found.auras.setdefault((aura, creature.in_party), []).append(who)
                    found.moments.update(own.watching)
                    for moment, abilities in own.watching.items():
                        waiting = found.watching.setdefault(moment, [])
                        waiting += [(who, ability) for ability in abilities]
        return self._bystanders

    def awaits(self, creature: Creature, moment: d.Moment) -> bool:
        """Whether anything could answer that moment. Nearly always, nothing can."""
        return (
            moment in profile(creature).moments
            or moment in (self._bystanders or self.bystanders).watching
            or bool(self.responses)
        )

    def heeds(self, one: Creature, other: Creature | None = None) -> Container[str]:
        """The moments of theirs that anything could answer, to ask once in place of `awaits`."""
        if self.responses:
            return _ALL_MOMENTS
        found = profile(one).moments
        if other and (theirs := profile(other).moments):
            found = found | theirs if found else theirs
        watching = (self._bystanders or self.bystanders).watching
        return found.union(watching) if watching else found

    def fire(
        self,
        moment: d.Moment,
        who: CreatureId,
        other: CreatureId | None = None,
        tags: Tags = NO_TAGS,
        wounds: Sequence[Wound] = (),
    ) -> None:
        if moment in (self._bystanders or self.bystanders).moments or self.responses:
            creature = self.creatures.get(who)
            if creature and self.awaits(creature, moment):
                self.react(self, Occasion(moment, who, other, tags, wounds))

    def fire_from(self, moment: d.Moment, source: CreatureId) -> None:
        """For everyone who bears an effect that this creature caused."""
        for who in self.bearers if moment in (self._bystanders or self.bystanders).moments else ():
            if (creature := self.creatures.get(who)) and moment in profile(creature).triggers:
                self.react(self, Occasion(moment, creature.id, source=source))

    def chosen(self, targets: Iterable[CreatureId]) -> list[CreatureId]:
        chosen = [self[target].id for target in dict.fromkeys(targets)]
        if not chosen:
            raise Refused("Choose at least one creature.")
        return chosen

    def living(self, targets: Iterable[CreatureId], advice: str = "") -> list[CreatureId]:
        """The dead are skipped, unless there is nobody else."""
        chosen = self.chosen(targets)
        living = [target for target in chosen if not self[target].dead]
        if not living:
            who = f"{self[chosen[0]].name} is" if len(chosen) == 1 else "They are all"
            raise Refused(f"{who} dead{advice}.", Rule.DEAD)
        return living

    def alive(self, target: CreatureId) -> Creature:
        creature = self[target]
        if creature.dead:
            raise Refused(f"{creature.name} is dead.", Rule.DEAD)
        return creature

    def able(self, actor: CreatureId, to: str) -> Creature:
        creature = self.alive(actor)
        if not can_act(creature):
            raise Refused(f"{creature.name} is Incapacitated and can't {to}.", Rule.INCAPACITATED)
        return creature

    def fight(self) -> Combat:
        if self.table.combat is None:
            raise Refused("There is no fight yet. Start one first.", Rule.NEXT_TURN)
        return self.table.combat

    def outcome(self) -> Outcome:
        cast: Cast = {}
        for event in self.events:
            for who in _MENTIONS.get(type(event), _subject)(event):
                if who and who not in cast:
                    creature = self.creatures.get(who) or self.departed.get(who)
                    if creature:
                        cast[who] = Portrait.of(creature)
        table = replace(self.table, creatures=self.creatures)
        return Outcome(table, tuple(self.events), cast, tuple(self.asked), tuple(self.numbered))


def _subject(event: e.Event) -> Sequence[CreatureId | None]:
    return (event.creature,)


def _of_an_effect(event: e.EffectAdded) -> Sequence[CreatureId | None]:
    effect = event.effect
    until = effect.until.creature if effect.until else None
    return event.creature, effect.caster, until, effect.source


_MENTIONS: dict[type, Callable[[Any], Sequence[CreatureId | None]]] = {
    e.AbilityUsed: lambda event: (event.creature, *event.targets),
    e.AttackRolled: attrgetter("creature", "target"),
    e.DamageTaken: attrgetter("creature", "attacker"),
    e.EffectAdded: _of_an_effect,
    e.MasteryOffered: attrgetter("creature", "target"),
    e.MedicineChecked: attrgetter("creature", "helper"),
    e.Stabilized: attrgetter("creature", "helper"),
}
