"""How much of each class feature is played, from its entry."""

from collections.abc import Iterator

from rolegend_desktop.content.heroes.entries import CLASSES, FOR_ANY_CLASS, Entry, entries
from rolegend_desktop.content.heroes.features import Hero, features_of
from rolegend_desktop.content.spellbook import Status
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.hero import MAX_LEVEL
from rolegend_desktop.model.vocabulary import Edition

_DOING = frozenset(
    {"steps", "own", "always", "abilities", "sheet", "gives", "free", "spells", "uses", "by"}
)


def statuses(edition: Edition) -> Iterator[tuple[Entry, Status]]:
    """A subclass or a species is no feature itself, unless its entry does something."""
    for owner in (*CLASSES, *FOR_ANY_CLASS):
        found = entries(owner, edition)
        hero = Hero(edition, ((owner, MAX_LEVEL),) * (owner in CLASSES), level=MAX_LEVEL)
        own = {entry: _status(hero, entry) for entry in found}
        for entry in found:
            heading = entry.keys.get("option") in ("subclass", "species")
            if "part_of" in entry.keys or (heading and own[entry] == "not_in_a_fight"):
                continue
            parts = [
                own[e] for e in found if entry.name in (e.keys.get("option"), e.keys.get("part_of"))
            ]
            yield entry, _together({own[entry], *parts} - {"not_in_a_fight"})


def _together(parts: set[Status]) -> Status:
    return "partly" if len(parts) > 1 else next(iter(parts), "not_in_a_fight")


def _status(hero: Hero, entry: Entry) -> Status:
    (feature,) = features_of(hero, [entry])
    steps = [step for each in feature.abilities for step in d.walk(each.steps, later=True)]
    steps += [s for each in feature.abilities if each.always for s in d.walk_rules(each.always)]
    reminds = [step for step in steps if isinstance(step, d.Remind)]
    only_reminds = reminds and all(isinstance(step, d.Remind | d.On) for step in steps)
    does = not _DOING.isdisjoint(entry.keys) and not only_reminds
    if reminds or "left" in entry.keys:
        return "partly" if does else "reminder"
    return "played" if does else "not_in_a_fight"
