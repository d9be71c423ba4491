"""What each thing that format 1 stored becomes. These hooks are all that knows the difference.

Each takes decoded JSON, with format 1's defaults left out, and returns the same in the present
format. It may change `data` in place, but no other argument, since those are shared. Its result
must follow from its arguments alone: results are cached, and Undo relies on their agreeing.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from rolegend_desktop.content.features import STOPPED
from rolegend_desktop.content.named_effects import ongoing, rules_from, save_to_end
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import REACTION, Part
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import NO_RULES, Effect, EffectDue, SaveEnds, Traits
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.vocabulary import FEATURES, feature_name

Data = dict[str, Any]


def creature(data: Data, block_data: Data | None, table_options: Data) -> Data:
    """At the table, in an encounter, in a command or in an export.

    `data` comes without "block". `block_data` is the stat block that it had at that moment and
    `table_options` are that moment's rules, both still in format 1. An export has no rules: {}.
    """
    if data.get("kind") == "monster" and not data.get("ally"):
        _note_sighting(data, block_data)
    if "effects" in data:
        data["effects"] = [_effect(each) for each in data["effects"]]
    if "due" in data:
        data["due"] = [_due(each) for each in data["due"]]
    if data.pop("regeneration_stopped", False):
        data.setdefault("effects", []).append(
            _plain(Effect(STOPPED.name, STOPPED.rules or NO_RULES))
        )
    if block_data is not None:
        _gain_abilities(data, _as_read(msgspec.json.encode(block_data)))
    return data


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _effect(data: Data) -> Data:
    traits = msgspec.convert(data.pop("traits", {}), Traits)
    save_ends = msgspec.convert(data.pop("save_ends", None), SaveEnds | None)
    rules = rules_from(data["name"], traits, save_ends)
    return data if rules == NO_RULES else data | {"rules": _plain(rules)}


def _due(data: Data) -> Data:
    match data["due"]:
        case "save_ends":
            due = EffectDue(data["effect"], save_to_end(msgspec.convert(data["save"], SaveEnds)))
        case "ongoing":
            due = EffectDue(
                data["effect"], ongoing(msgspec.convert(data["parts"], tuple[Part, ...]))
            )
        case "regeneration":
            due = EffectDue("Regeneration", (d.Heal(str(data["amount"])),))
        case _:
            return data
    converted: Data = _plain(due)
    return converted


class _Read(NamedTuple):
    """A stat block's creature of today: decoded, and as JSON."""

    creature: Creature
    data: Data


@lru_cache(maxsize=512)
def _as_read(block_json: bytes) -> _Read:
    from rolegend_desktop.content.creatures import creature_from

    fresh = creature_from(msgspec.json.decode(block_json, type=StatBlock))
    return _Read(fresh, _plain(replace(fresh, block=None)))


def _gain_abilities(data: Data, read: _Read) -> None:
    """Whatever the DM changed on the sheet stays changed."""
    data.update((key, read.data[key]) for key in ("skills", "size", "type") if key in read.data)
    unticked = {feature_name(each) for each in FEATURES if each not in data.get("features", ())}
    if "regeneration" not in data and any(_regenerates(a) for a in read.creature.abilities):
        unticked.add("Regeneration")
    lines = {line["name"] for line in data.get("attacks", ())}
    deleted = {line.name for line in read.creature.attacks} - lines if lines else set()
    pairs = zip(read.creature.abilities, read.data.get("abilities", ()), strict=True)
    kept = {a.name: (a, text) for a, text in pairs if a.name not in unticked}
    if kept:
        data["abilities"] = [text for a, text in kept.values() if a.name not in deleted or a.costs]
    for line in data.get("attacks", ()):
        if "extras" in line and line["name"] in kept:
            played = _conditional_damage(kept[line["name"]][0], read.creature.abilities)
            line["extras"] = [e for e in line["extras"] if _dice(e["parts"][0]) not in played]
    old = {each["name"].casefold(): each for each in data.get("counters", [_plain(REACTION)])}
    for counter in read.data.get("counters", ()):
        known = old.setdefault(counter["name"].casefold(), dict(counter))
        known.update((key, counter[key]) for key in ("in_lair",) if key in counter)
    data["counters"] = list(old.values())


def _regenerates(ability: d.Ability) -> bool:
    triggers = ability.always.triggers if ability.always else ()
    return ability.name == "Regeneration" and any(t.on == "turn_starts" for t in triggers)


def _dice(part: Data) -> str:
    return str(part.get("roll") or part.get("amount"))


def _conditional_damage(attack: d.Ability, abilities: Sequence[d.Ability]) -> set[str]:
    """What was an extra for the DM to switch on, and now applies by itself."""
    traits = (step for a in abilities if a.always for step in d.walk_rules(a.always))
    steps = (*d.walk(attack.steps), *traits)
    return {str(p.roll or p.amount) for s in steps if isinstance(s, d.Damage) for p in s.parts}


def _note_sighting(foe: Data, block_data: Data | None) -> None:
    """Format 1 showed a foe between fights once it was hurt, and didn't say who numbered it."""
    group, _, number = foe["name"].rpartition(" ")
    numbered = block_data is not None and group == block_data["name"] and number.isdecimal()
    if not foe.get("hidden") and foe["hp"] < foe["max_hp"]:
        foe["seen"] = True
    elif numbered and (foe.get("hidden") or "initiative" not in foe):
        foe["provisional"] = True


def block(data: Data) -> Data:
    """A creature's stat block, or one in the library or an export."""
    return data


def command(data: Data) -> Data:
    """The creatures and commands inside it (`commands`, `on_failure`) are already converted."""
    return data


def event(data: Data) -> Data:
    match data["event"]:
        case "effect_added":
            data["effect"] = _effect(data["effect"])
        case "fell_due":
            data["due"] = _due(data["due"])
        case "spared":
            data["feature"] = feature_name(data["feature"])
        case "save_rolled" if data["purpose"] == "undead_fortitude":
            data.update(purpose="last_chance", name="Undead Fortitude")
    return data


def action(data: Data) -> Data:
    """An entry of the log, with its `cast`. Its command and events are already converted."""
    return data


def table(data: Data) -> Data:
    """Without its creatures, encounters and turn order, which are records of their own."""
    return data
