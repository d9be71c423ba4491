"""The log cut into fights, and what each creature did and suffered in one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.vocabulary import CreatureId, Status


@dataclass
class Chapter:
    fight: int = 0  # Counted from 1; 0 for what lies between fights.
    actions: list[Action] = field(default_factory=list)
    rounds: int = 1
    over: bool = False


@dataclass
class Tally:
    name: str = ""
    status: Status = Status.UP
    dealt: int = 0  # Only damage that names its attacker.
    taken: int = 0
    regained: int = 0
    attacks: int = 0
    hits: int = 0
    criticals: int = 0
    falls: int = 0


def chapters(actions: Iterable[Action]) -> Iterator[Chapter]:
    chapter, fights = Chapter(), 0
    for action in actions:
        if any(isinstance(event, e.CombatStarted) for event in action.events):
            yield chapter
            fights += 1
            chapter = Chapter(fights)
        chapter.actions.append(action)
        for event in action.events:
            if isinstance(event, e.RoundStarted):
                chapter.rounds = event.round
            chapter.over |= isinstance(event, e.CombatEnded)
        if chapter.over:
            yield chapter
            chapter = Chapter()
    yield chapter


def tallies(actions: Iterable[Action]) -> list[Tally]:
    found: dict[CreatureId, Tally] = {}
    for action in actions:
        for who, portrait in action.cast.items():
            tally = found.setdefault(who, Tally())
            tally.name, tally.status = portrait.name, portrait.status
        for event in action.events:
            if event.creature:
                _count(event, found[event.creature], found)
    return list(found.values())


def _count(event: e.AnyEvent, tally: Tally, everyone: dict[CreatureId, Tally]) -> None:
    match event:
        case e.AttackRolled():
            tally.attacks += 1
            tally.hits += event.hit
        case e.DamageRolled():
            tally.criticals += event.critical
        case e.DamageTaken():
            tally.taken += event.taken
            if event.attacker:
                everyone[event.attacker].dealt += event.taken
        case e.Healed():
            tally.regained += event.gained
        case e.Fell() | e.KnockedOut():
            tally.falls += 1
