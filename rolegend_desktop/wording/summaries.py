"""What each creature did and suffered in a fight, counted as the log goes by."""

from copy import copy
from dataclasses import dataclass, field

from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action, Portrait
from rolegend_desktop.model.creature import split_number
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId, Status

COLUMNS = ("Creature", "Dealt", "Took", "Regained", "Hits", "Criticals", "Fell", "At the end")
_COUNTED = (e.AttackRolled, e.SaveRolled, e.CheckRolled, e.DamageTaken, e.AbilityUsed)


class Fates:
    """How each creature stands. A portrait's status alone would call a knocked-out one Up."""

    def __init__(self) -> None:
        self._knocked_out: set[CreatureId | None] = set()
        self._regenerating: set[CreatureId | None] = set()

    def follow(self, action: Action) -> None:
        for event in action.events:
            if isinstance(event, e.KnockedOut | e.Fell | e.Stabilized | e.Woke | e.Died | e.Joined):
                self._knocked_out.discard(event.creature)
                self._regenerating.discard(event.creature)
            if isinstance(event, e.KnockedOut):
                self._knocked_out.add(event.creature)
            elif isinstance(event, e.Fell) and event.rule is Rule.REGENERATION:
                self._regenerating.add(event.creature)

    def of(self, who: CreatureId, portrait: Portrait) -> str:
        if portrait.fate_secret:
            return "Down"
        if who in self._knocked_out and portrait.status is Status.UP:
            return "Knocked out"
        if who in self._regenerating and portrait.status is Status.STABLE:
            return "Down"
        return portrait.status.capitalize()


@dataclass
class Tally:
    name: str = ""
    fate: str = ""
    dealt: int = 0  # Only damage that names its attacker.
    taken: int = 0
    regained: int = 0
    attacks: int = 0
    hits: int = 0
    criticals: int = 0
    falls: int = 0
    in_party: bool = False
    common: bool = False  # It goes by its stat block's name.
    max_hp: int = 0  # This and the next two are known once it has been hurt.
    lowest: int = 0
    failures: int = 0  # The most failed death saves that it had at once.


def cells(tally: Tally) -> tuple[str, ...]:
    hits = f"{tally.hits} of {tally.attacks}" if tally.attacks else "–"
    figures = (tally.dealt, tally.taken, tally.regained, hits, tally.criticals, tally.falls)
    return tally.name, *map(str, figures), tally.fate


@dataclass
class Fight:
    tallies: dict[CreatureId, Tally] = field(default_factory=dict)
    rounds: int = 1
    over: bool = False
    _before_last: dict[CreatureId, Tally] = field(default_factory=dict)

    def side(self, party: bool) -> list[Tally]:
        return [each for each in self.tallies.values() if each.in_party == party]

    def count(self, action: Action, fates: Fates) -> None:
        if action.events and isinstance(action.events[0], e.TakenBack):
            self.tallies |= self._before_last
        if any(isinstance(event, _COUNTED) for event in action.events):
            self._before_last = {who: copy(self.tallies.get(who, Tally())) for who in action.cast}
        for who, portrait in action.cast.items():
            tally = self.tallies.setdefault(who, Tally())
            tally.name, tally.fate = portrait.name, fates.of(who, portrait)
            tally.in_party = portrait.in_party
            tally.common = split_number(portrait.name)[0] == portrait.species
        for event in action.events:
            if isinstance(event, e.RoundStarted):
                self.rounds = event.round
            self.over |= isinstance(event, e.CombatEnded)
            if event.creature:
                self._count(event, self.tallies[event.creature])

    def _count(self, event: e.AnyEvent, tally: Tally) -> None:
        match event:
            case e.AttackRolled():
                tally.attacks += 1
                tally.hits += event.hit
            case e.DamageRolled():
                tally.criticals += event.critical
            case e.DamageTaken():
                tally.taken += event.taken
                tally.lowest = min(tally.lowest, event.hp_after) if tally.max_hp else event.hp_after
                tally.max_hp = event.max_hp
                if event.attacker:
                    self.tallies[event.attacker].dealt += event.taken
            case e.Healed():
                tally.regained += event.gained
            case e.Fell() | e.KnockedOut():
                tally.falls += 1
            case e.Spared():
                tally.lowest = max(tally.lowest, not tally.falls)
            case e.DeathSaveRolled():
                tally.failures = max(tally.failures, event.failures)
            case e.DeathSavesFailed():
                tally.failures = max(tally.failures, event.total)
