"""Which of an action's events make a moment at the edge of death."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rolegend_desktop.model import events as e
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.wording.spans import Span

Blow = Literal["success", "failure", "natural_1", "natural_20", "hit", "critical_hit"]
Fate = Literal["dying", "stable", "awake", "dead"]

_BLOWS: dict[Blow, Span] = {
    "success": Span("A success", "good"),
    "failure": Span("A failure", "bad"),
    "natural_1": Span("Natural 1: two failures", "bad"),
    "natural_20": Span("Natural 20", "warn"),
    "hit": Span("Hit while down: a failure", "bad"),
    "critical_hit": Span("Critical hit: two failures", "bad"),
}
_FATES: dict[Fate, Span] = {
    "dying": Span("Down and dying", "bad"),
    "stable": Span("Stable", "good"),
    "awake": Span("Awake", "good"),
    "dead": Span("Dead", "bad"),
}


class Moment(NamedTuple):
    blow: Blow | None = None
    fate: Fate | None = None
    face: int | None = None  # The d20, if one was thrown.
    marks: tuple[int, int] | None = None  # Successes and failures with the blow, before any reset.

    @property
    def banner(self) -> Span:
        if self.blow == "natural_20":
            return Span("Natural 20: awake!", "strong")
        if self.fate:
            return _FATES[self.fate]
        return _BLOWS[self.blow] if self.blow else Span("")


def moments(events: Iterable[e.AnyEvent]) -> dict[CreatureId, Moment]:
    """Each creature's last."""
    found: dict[CreatureId, Moment] = {}
    for event in events:
        who = event.creature or ""
        fate: Fate | None = None
        match event:
            case e.DeathSaveRolled():
                marks = event.successes, event.failures
                found[who] = Moment(event.outcome, None, event.test.natural, marks)
            case e.DeathSavesFailed():
                blow: Blow = "critical_hit" if event.added > 1 else "hit"
                found[who] = Moment(blow, marks=(event.successes, event.total))
            case e.Fell():
                fate = "dying"
            case e.Stabilized() | e.KnockedOut(hp=0):
                fate = "stable"
            case e.Woke() | e.Revived():
                fate = "awake"
            case e.Died():
                fate = "dead"
        if fate:
            found[who] = found.get(who, Moment())._replace(fate=fate)
    return found


class Spotlight(NamedTuple):
    who: CreatureId
    moment: Moment
    before: tuple[int, int]  # Successes and failures.
    after: tuple[int, int]


def spotlight(
    events: Iterable[e.AnyEvent], before: Table, after: Table, called_up: CreatureId | None
) -> Spotlight | None:
    """A death save or a hero's death stops the table. Less does so only if nobody else is on."""
    staged = called_up or (after.combat.turn if after.combat else None)
    found = []
    for who, moment in moments(events).items():
        old, new = before.creatures.get(who), after.creatures.get(who)
        if not (old and new and new.death_saves):
            continue
        watched = staged in (who, None)
        stops = moment.fate == "dead" and (before.combat and before.combat.turn) in (staged, None)
        if moment.face or stops or (watched and moment.fate != "awake"):
            marks = (old.successes, old.failures), (new.successes, new.failures)
            found.append(Spotlight(who, moment, *marks))
    # Of several, one who can still be saved.
    return min(found, key=lambda s: (not s.moment.face, s.moment.fate == "dead"), default=None)


def filling(before: int, after: int, progress: float) -> float:
    """How many marks show part-way from `before` to `after`: one fills, and then the next."""
    return before + (after - before) * max(0.0, min(1.0, progress))
