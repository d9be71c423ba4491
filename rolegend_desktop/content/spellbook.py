"""The SRD's spells as abilities, from the figures under resources/spells/."""

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rolegend_desktop.assets import resource
from rolegend_desktop.content import templates
from rolegend_desktop.content.names import words_of
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.vocabulary import Edition

Status = Literal["played", "partly", "reminder", "not_in_a_fight"]

HIGHEST_LEVEL = 9
CANTRIP_TIERS = (5, 11, 17)
_RENAMED = {"Befuddlement": "Feeblemind", "Shining Smite": "Branding Smite"}
_ANY_CASTER = d.Casting(dc=13, attack=5, modifier=3)


class _Entry(NamedTuple):
    name: str
    level: int
    section: str


def spell_level(name: str, edition: Edition) -> int | None:
    """0 for a cantrip; None for a spell outside the SRD."""
    entry = _find(name, edition)
    return entry.level if entry else None


@lru_cache(maxsize=1024)
def spell(
    name: str, edition: Edition, casting: d.Casting, level: int | None = None
) -> d.Ability | None:
    """As this caster casts it at that level, or at its own if that is higher. It has no costs."""
    entry = _find(name, edition)
    if entry is None:
        return None
    template = dict(_template(entry, edition))
    tier = 1 + sum(casting.level >= step for step in CANTRIP_TIERS)
    figures = _shared_figures() | template.pop("figures")
    figures |= {
        "name": entry.name,
        "dc": casting.dc,
        "attack": casting.attack,
        "modifier": casting.modifier,
        "level": max(entry.level, level or 0) if entry.level else tier,
    }
    rounds = templates.fill(template.pop("concentration", None), figures)
    template.pop("only", None)
    ability = templates.build(d.Ability, template | {"name": entry.name}, figures)
    start = (d.Concentrate(rounds),) if rounds else ()
    tags = ("spell", "magical", f"of level {entry.level}", ability.timing, *ability.tags)
    tags += ("area",) * ability.area + ("sustained",) * len(start)
    return replace(ability, steps=(*start, *ability.steps), tags=tags)


def effect(name: str, edition: Edition, called: str = "") -> d.Apply:
    """What an SRD spell puts on its target, under the spell's name or the one given."""
    found = spell(name, edition, _ANY_CASTER)
    assert found
    applied = (step for step in d.walk(found.steps) if isinstance(step, d.Apply))
    return next(step for step in applied if step.name == (called or found.name))


def sustained_for(name: str, edition: Edition) -> int | None:
    """The rounds of its Concentration, unless that depends on the slot."""
    lengths = set()
    for level in (None, HIGHEST_LEVEL):
        found = spell(name, edition, _ANY_CASTER, level)
        first = found.steps[0] if found and found.steps else None
        lengths.add(first.rounds if isinstance(first, d.Concentrate) else None)
    return lengths.pop() if len(lengths) == 1 else None


@lru_cache(maxsize=2048)
def known(
    name: str, edition: Edition, casting: d.Casting, level: int | None = None, slots: bool = False
) -> d.Ability:
    """What a creature holds: it is offered as the spell is, and casts it."""
    found = spell(name, edition, casting, level) or d.Ability(name)
    return d.Ability(
        found.name,
        found.timing,
        (d.Cast(found.name, casting, level, slots),),
        needs=found.needs,
        area=found.area,
        on=found.on,
        when=found.when,
        watches=found.watches,
        remark=found.remark,
    )


def all_names() -> list[str]:
    """Of both editions. Unlike `spell_names`, this reads no spell."""
    return [entry.name for entry in _entries().values()]


def spell_names(edition: Edition) -> list[str]:
    """Those of that edition's SRD."""
    entries = _entries().values()
    return sorted(e.name for e in entries if _template(e, edition).get("only", edition) == edition)


def statuses(edition: Edition) -> dict[str, Status]:
    spells = {name: spell(name, edition, _ANY_CASTER) for name in spell_names(edition)}
    return {name: _status(ability) for name, ability in spells.items() if ability}


def _status(ability: d.Ability) -> Status:
    steps = list(d.walk(ability.steps, later=True))
    does_something = any(map(_touches_a_fight, steps))
    if any(isinstance(step, d.Remind) for step in steps):
        return "partly" if does_something else "reminder"
    # What is cast in a moment is meant for a fight, even if it only moves somebody.
    return "played" if does_something or ability.timing != "action" else "not_in_a_fight"


def _touches_a_fight(step: d.Step) -> bool:
    return not isinstance(step, d.Concentrate | d.Describe | d.Remind | d.On | d.Choose)


@lru_cache(maxsize=2048)
def _find(name: str, edition: Edition) -> _Entry | None:
    key = _key(name)
    for new, old in _RENAMED.items():
        if key in (_key(new), _key(old)):
            key = _key(new if edition == "2024" else old)
    return _entries().get(key)


def _key(name: str) -> str:
    return "".join(words_of(name))


@cache
def _entries() -> dict[str, _Entry]:
    return {
        _key(name): _Entry(name, level, section)
        for level in range(HIGHEST_LEVEL + 1)
        for name, section in templates.sections(resource("spells", f"level-{level}.toml")).items()
    }


@cache
def _template(entry: _Entry, edition: Edition) -> templates.Template:
    return templates.for_edition(entry.section, edition)


@cache
def _shared_figures() -> templates.Template:
    (section,) = templates.sections(resource("spells", "shared.toml")).values()
    return dict(templates.for_edition(section, "")["figures"])
