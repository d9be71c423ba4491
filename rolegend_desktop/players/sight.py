"""What players know of one table: who is there, by what name, under what effects, whose turn."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from rolegend_desktop.keystone.standing import in_sight
from rolegend_desktop.model.creature import Creature, split_number
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CONDITIONS, CreatureId
from rolegend_desktop.players.names import Names

PublicId = str


class Turn(NamedTuple):
    round: int
    creature: CreatureId


class Sight:
    """Whatever needs the whole table is worked out once, and only if it is asked for."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def sees(self, creature: Creature) -> bool:
        return in_sight(creature, self.table)

    @cached_property
    def creatures(self) -> list[Creature]:
        return [c for who in self.table.order if self.sees(c := self.table.creatures[who])]

    def name(self, creature: Creature) -> str:
        """A lone Goblin 1 would promise a Goblin 2, so it is just Goblin."""
        name = creature.alias or creature.name
        group = name.removesuffix(" 1")
        return group if group != name and self._met[group.casefold()] < 2 else name

    def picture(self, creature: Creature) -> bytes:
        """Its own face would give away a disguise or another form."""
        shown = self.sees(creature) and not (creature.alias or creature.form)
        return self.table.picture_of(creature) if shown else b""

    @cached_property
    def _met(self) -> Counter[str]:
        met = (c for c in self.table.creatures.values() if c.seen or self.sees(c))
        return Counter(split_number(c.alias or c.name)[0].casefold() for c in met)

    def gives_away(self, text: str) -> bool:
        """Whether it names a creature out of sight, or a disguised one by its true name."""
        return self._names.given_away_by(text)

    @cached_property
    def _names(self) -> Names:
        everyone = self.table.creatures.values()
        secret = [c.name for c in everyone if c.alias]
        secret += [c.alias or c.name for c in everyone if not self.sees(c)]
        return Names(secret, (n for c in self.creatures for n in (c.alias or c.name, self.name(c))))

    def conceals(self, effect: Effect) -> bool:
        """Whether its name would give something away."""
        if effect.secret or effect.name in CONDITIONS:
            return effect.secret
        caster = self.table.creatures.get(effect.caster or "")
        source = self.table.creatures.get(effect.source or "")
        unmet = source and not (source.seen or self.sees(source))
        unseen = unmet or (caster and not self.sees(caster))
        return bool(effect.veiled or unseen) or self.gives_away(effect.name)

    def is_secret(self, effect: Effect) -> bool:
        """Players don't know that it is there at all. A condition shows, whoever caused it."""
        return effect.secret or (not effect.conditions and self.conceals(effect))

    def names(self, effect: Effect, bearer: Creature) -> bool:
        """On a foe, any word but a condition is the DM's note, unless it is the party's doing."""
        if effect.name in CONDITIONS:
            return not effect.secret
        return self._is_ours(effect, bearer) and not effect.is_marker

    def _is_ours(self, effect: Effect, bearer: Creature) -> bool:
        cause = self.table.creatures.get(effect.caster or (effect.origin and effect.source) or "")
        ours = bearer.in_party or bool(cause and cause.in_party)
        return ours and not self.conceals(effect)

    def known_as(self, effect: Effect, bearer: Creature) -> tuple[str, ...]:
        """The conditions that it brings, and then its own name if they may know that."""
        conditions = () if effect.secret else effect.conditions
        named = effect.name not in CONDITIONS and self.names(effect, bearer)
        return (*conditions, effect.name) if named else conditions

    def form(self, creature: Creature) -> str:
        """The monster whose shape it is in, if they know the effect that holds it so."""
        if not (creature.form and creature.block):
            return ""
        holding = (each for each in creature.effects if each.name == creature.form.during)
        return creature.block.name if any(self._is_ours(each, creature) for each in holding) else ""

    @cached_property
    def ids(self) -> dict[CreatureId, PublicId]:
        """Made of a side and a name alone, so one lasts as long as the name and tells nothing."""
        ids: dict[CreatureId, PublicId] = {}
        namesakes: Counter[str] = Counter()
        for creature in filter(self.sees, self.table.creatures.values()):
            name = (creature.alias or creature.name).removesuffix(" 1")
            key = f"{'party' if creature.in_party else 'foe'}/{name}"
            namesakes[key] += 1
            ids[creature.id] = f"{namesakes[key]}/{key}"
        return ids

    def without_secrets(self, creature: Creature) -> Creature:
        return replace(
            creature,
            effects=tuple(effect for effect in creature.effects if not self.is_secret(effect)),
            concentrating=None if creature.concentrating_secretly else creature.concentrating,
        )

    def shows_saves(self, creature: Creature) -> bool:
        return creature.in_party and not self.table.options.secret_death_saves

    @cached_property
    def turn(self) -> Turn | None:
        """During a hidden creature's turn, it is still the one before."""
        combat = self.table.combat
        if not combat:
            return None
        if self.sees(self.table.creatures[combat.turn]):
            return Turn(combat.round, combat.turn)
        living = [c.id for c in self.creatures if not c.dead] or [c.id for c in self.creatures]
        so_far = set(combat.order[: combat.order.index(combat.turn)])
        if earlier := [who for who in living if who in so_far]:
            return Turn(combat.round, earlier[-1])
        if not living:
            return None
        # Hidden creatures open the round, so for the players it has not begun.
        return Turn(combat.round - 1, living[-1]) if combat.round > 1 else Turn(1, living[0])
