"""Each creature's abilities, ranked against each kind of foe. It is worked out once."""

from collections.abc import Hashable, Iterator

from msgspec.json import encode
from msgspec.structs import replace

from rolegend_desktop.content import spellbook
from rolegend_desktop.content.heroes.magic import class_spells
from rolegend_desktop.content.spells import find_spell
from rolegend_desktop.forecast.worth import Judge, Worth
from rolegend_desktop.keystone.costs import is_free
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.repertoire import named
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.record import Value
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId, Edition

_THRIFT = 0.8  # What a use that runs out must beat a free one by.
_FRIENDS_HELPED = 3
_IN_TIME = 0.6  # What an area's harm in later rounds is worth, against harm now.
_WORTH_A_SLOT = 0.5  # The least share of a turn that a boon must add.
_ANOTHER_ACTION = "one more action"  # No step says so, since nothing counts actions.


class Move(Value, frozen=True):
    ability: d.Ability
    worth: Worth
    choice: tuple[str, ...] = ()
    again: bool = False  # An effect grants it.
    free: bool = False

    @property
    def hostile(self) -> bool:
        return bool(self.worth.harm or self.worth.hindrance)

    @property
    def catches_many(self) -> bool:
        return self.ability.area and not self.worth.single


class Plan(Value, frozen=True):
    """Best first, by timing."""

    moves: dict[str, list[Move]]
    healing: list[Move]
    zones: list[Move]  # Those that it keeps up, which strike once a round.
    surge: d.Ability | None  # It gives a second action.


def caught(foes: int) -> int:
    """How many an area is taken to catch: half of them, and at least two."""
    return foes // 2 if foes > 3 else min(foes, 2)


def _class_list(creature: Creature, edition: Edition) -> Iterator[d.Ability]:
    """A caster whose sheet lists no spells has those of its class that it has a slot for."""
    casting = creature.casting
    if casting is None or any(spellbook.spell_level(n, edition) is not None for n in creature.has):
        return
    levels = {n: level for c in creature.classes for n, level in class_spells(c, edition).items()}
    slots = [c.name for c in creature.counters if c.name.endswith(" slots")]
    highest = max(
        (int(word) for name in slots for word in name.split() if word.isdecimal()), default=0
    )
    for name, level in levels.items():
        if level <= highest:
            yield spellbook.known(name, edition, casting, slots=True)


def _is_slow(ability: d.Ability, edition: Edition) -> bool:
    spells = (find_spell(step.spell, edition) for step in ability.steps if isinstance(step, d.Cast))
    return any(spell and "action" not in spell.casting_time.lower() for spell in spells)


class Plans:
    def __init__(self, table: Table) -> None:
        self._options = table.options
        self._start = table.creatures
        self._moves: dict[tuple[object, ...], list[Move]] = {}
        self._plans: dict[tuple[object, ...], Plan] = {}
        alike: dict[bytes, CreatureId] = {}
        self._kinds = {
            who: alike.setdefault(encode(replace(creature, id="", name="", initiative=None)), who)
            for who, creature in table.creatures.items()
        }
        self.unplayed = [
            f"{creature.group}: {ability.name}"
            for creature in {id(c.abilities): c for c in table.creatures.values()}.values()
            for ability in creature.abilities
            if Judge(creature, creature, table.options).of(ability.steps).unread
            or _has_unread_trait(ability)
        ]

    def plan(self, me: Creature, foe: Creature, foes: int) -> Plan:
        pair = self._kind(me), self._kind(foe)
        granted = profile(me).granted
        key = pair, caught(foes), tuple([each.name for each in granted]) if granted else ()
        plan = self._plans.get(key)
        if plan is None:
            me, foe = self._as_it_began(me), self._as_it_began(foe)
            if pair not in self._moves:
                self._moves[pair] = self._weigh(me, foe)
            judge = Judge(me, foe, self._options)
            running = [
                Move(each, judge.of(each.steps), again=True) for each in granted if not each.on
            ]
            plan = self._plans[key] = self._rank([*running, *self._moves[pair]], me, foe, foes)
        return plan

    def _kind(self, creature: Creature) -> Hashable:
        """Those who began alike share their plans, and so do those summoned or changed alike."""
        first = self._start.get(creature.id)
        if first and first.abilities is creature.abilities:
            return self._kinds[creature.id]
        return creature.ac, creature.max_hp, *(ability.name for ability in creature.abilities)

    def _as_it_began(self, creature: Creature) -> Creature:
        """So that a plan doesn't depend on the fight in which it was first needed."""
        first = self._start.get(creature.id)
        if first and first.abilities is creature.abilities:
            return first
        return replace(creature, hp=creature.max_hp, effects=())

    def _weigh(self, me: Creature, foe: Creature) -> list[Move]:
        judge, moves = Judge(me, foe, self._options), []
        own = profile(me).abilities.values()
        for ability in (*own, *_class_list(me, self._options.edition)):
            worth = judge.of(ability.steps)
            # A new shape is more than its definition says, so it can't be weighed.
            idle = worth == Worth() or d.Transform in map(type, d.walk(ability.steps))
            if not (idle or ability.on or _is_slow(ability, self._options.edition)):
                moves.append(Move(ability, worth, free=is_free(ability) and not ability.requires))
        if me.attacks_per_action > 1:
            attack = next(named(me, "Attack", self._options.edition))
            for line in me.attacks:
                if "spell" not in line.tags:
                    worth = Worth()
                    worth.add(judge.of((d.Use(line.name),)), me.attacks_per_action)
                    moves.append(Move(attack, worth, (line.name,), free=True))
        if not any(move.worth.harm for move in moves):
            for strike in list(named(me, "Unarmed Strike", self._options.edition))[:1]:
                moves.append(Move(strike, judge.of(strike.steps), free=True))
        return moves

    def _rank(self, moves: list[Move], me: Creature, foe: Creature, foes: int) -> Plan:
        mine = max((move.worth.harm for move in moves if move.free), default=1)
        theirs = self._threat(foe, me)

        def value(move: Move) -> float:
            worth, area = move.worth, move.catches_many
            reached = caught(foes) if area else 1
            spills = any(isinstance(step, d.Use | d.Repeat) for step in move.ability.steps)
            harm = worth.harm if spills else min(worth.harm, foe.max_hp)
            # The party's next blow would free a foe that has no friends left to hit.
            lost = 0 if worth.fragile and foes < 2 else worth.hindrance
            total = min(harm + lost * theirs, foe.max_hp * (3 if spills else 1)) * reached
            edge = worth.edge * (_FRIENDS_HELPED if area else 1)
            lingering = min(worth.later, max(0, foe.max_hp - harm)) * reached * _IN_TIME
            total += lingering if worth.harm and area else worth.later
            total += 0 if worth.spends_slot and edge < _WORTH_A_SLOT else edge * mine
            return total if move.free or move.again or not _runs_out(move) else total * _THRIFT

        ranked: dict[str, list[Move]] = {}
        for score, move in sorted(((value(move), move) for move in moves), key=lambda x: -x[0]):
            of_its_timing = ranked.setdefault(move.ability.timing, [])
            # Nothing after a move that can always be made is ever reached.
            closed = of_its_timing and _always_there(of_its_timing[-1])
            if score > 0 and not closed:
                of_its_timing.append(move)
        healing = [
            m for m in moves if m.worth.healing and not m.hostile and not m.worth.concentrates
        ]
        healing.sort(key=lambda move: (move.ability.timing == "action", -move.worth.healing))
        zones = [m for m in ranked.get("free", ()) if m.again and m.worth.harm and m.ability.area]
        return Plan(ranked, healing, zones, next(filter(_gives_an_action, me.abilities), None))

    def _threat(self, creature: Creature, against: Creature) -> float:
        judge = Judge(creature, against, self._options)
        actions = (a for a in profile(creature).abilities.values() if a.timing == "action")
        best = max((judge.of(ability.steps).harm for ability in actions), default=0)
        return best * creature.attacks_per_action


def _gives_an_action(ability: d.Ability) -> bool:
    said = (step.text for step in d.walk(ability.steps) if isinstance(step, d.Describe))
    return bool(ability.costs) and any(_ANOTHER_ACTION in text for text in said)


def _runs_out(move: Move) -> bool:
    return move.worth.spends_slot or bool(move.ability.costs)


def _always_there(move: Move) -> bool:
    plain = not (move.ability.needs or move.worth.concentrates or move.worth.lasting)
    return move.free and plain and move.ability.timing == "action" and bool(move.worth.harm)


def _has_unread_trait(ability: d.Ability) -> bool:
    return bool(ability.always) and any(
        isinstance(step, d.Remind) for step in d.walk_rules(ability.always or d.EffectRules())
    )
