"""Which names of abilities and effects players may hear in one action."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from rolegend_desktop.model import events as e
from rolegend_desktop.model.commands import AnyCommand, Batch
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CONDITIONS, CreatureId
from rolegend_desktop.players.sight import Sight


def _typed_names(command: AnyCommand) -> Iterator[str]:
    """What the DM called it, having spelt it out."""
    for each in command.commands if isinstance(command, Batch) else ():
        yield from _typed_names(each)
    yield getattr(command, "name", "")


class Spoken:
    def __init__(
        self, command: AnyCommand, events: Sequence[e.AnyEvent], before: Sight, after: Sight
    ) -> None:
        self._events, self._before, self._after = events, before, after
        self._typed = set(_typed_names(command))
        self._added: dict[CreatureId | None, list[Effect]] = defaultdict(list)
        for event in events:
            if isinstance(event, e.EffectAdded):
                self._added[event.creature].append(event.effect)

    def _creature(self, who: CreatureId | None) -> Creature | None:
        found = self._after.table.creatures.get(who or "")
        return found or self._before.table.creatures.get(who or "")

    def effects_on(self, who: CreatureId, new: bool = True) -> list[Effect]:
        """Those that it began the action with; and with `new`, those that it gained."""
        was = self._before.table.creatures.get(who)
        return [*(was.effects if was else ()), *(self._added[who] if new else ())]

    def may_name(self, owner: CreatureId | None, name: str) -> bool:
        """An ability's name would give away whoever is hidden, or under a disguise."""
        if not name or self._after.gives_away(name):
            return False
        creature = self._creature(owner)
        if creature is None:
            return name in self._typed or not self.is_unspoken(name)
        if creature.alias:
            own = (each.name for kind in (creature.abilities, creature.attacks) for each in kind)
            return name in self._typed and name not in own
        return self._after.sees(creature)

    def announces(self, owner: CreatureId, name: str) -> bool:
        """A foe's defences, such as Legendary Resistance, are nothing that it is seen to do."""
        creature = self._creature(owner)
        if not (creature and self.may_name(owner, name)):
            return False
        inborn = (a.name for a in creature.abilities if a.timing in ("free", "trait") and a.on)
        return creature.in_party or name not in inborn or (owner, name) not in self._responses

    @cached_property
    def _responses(self) -> set[tuple[CreatureId | None, str]]:
        uses = (each for each in self._events if isinstance(each, e.AbilityUsed))
        return {(use.creature, use.name) for use in uses if use.rule is Rule.RESPONSE}

    def knows(self, name: str) -> bool:
        """For an event that doesn't say whose the name is, such as a save."""
        return name in CONDITIONS or (name in self._known and not self._after.gives_away(name))

    def is_unspoken(self, name: str) -> bool:
        """Whether it names only effects that players don't know by it."""
        return self._effects.get(name) is False

    @cached_property
    def _effects(self) -> dict[str, bool]:
        named: dict[str, bool] = {}
        for who in dict.fromkeys(event.creature for event in self._events):
            if who and (bearer := self._creature(who)) and self._after.sees(bearer):
                for effect in self.effects_on(who):
                    shown = self._before.names(effect, bearer)
                    for name in (effect.name, effect.title):
                        named[name] = shown or named.get(name, False)
        return named

    @cached_property
    def _known(self) -> set[str]:
        known = self._typed | {name for name, shown in self._effects.items() if shown}
        for event in self._events:
            if isinstance(event, e.AbilityUsed) and event.creature:
                heard = self.announces(event.creature, event.name)
            elif isinstance(event, e.AttackRolled | e.DamageRolled):
                ongoing = event.rule is Rule.ONGOING_DAMAGE
                heard = not ongoing and self.may_name(event.creature, event.name)
            else:
                continue
            if heard:
                known.add(event.name)
        return known
