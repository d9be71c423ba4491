"""Active Effects, which Foundry lays over an actor's stored data, and enchantments over items'."""

import json
import re
from collections.abc import Iterable
from typing import Any

from rolegend_desktop.importers.foundry import formulas
from rolegend_desktop.importers.values import Node, listed, one_line, quoted

_MODES = {1: "multiply", 2: "add", 3: "downgrade", 4: "upgrade", 5: "override"}
_FORMULAS = {
    "multiply": "({}) * ({})",
    "add": "{} + {}",
    "downgrade": "min({}, {})",
    "upgrade": "max({}, {})",
}
_DEEPEST_KEY = 8
_SETS = re.compile(r"traits\..*\.value|.*(?:properties|types|bypasses)")
_OF_ACTIVITIES = re.compile(r"activities\[(\w+)\]\.(.+)")
# Keys from before version 4, which the system moves to each attack.
_OLD_KEYS = {
    "system.ability": "attack.ability",
    "system.attack.bonus": "attack.bonus",
    "system.attack.flat": "attack.flat",
    "system.critical.threshold": "attack.critical.threshold",
    "system.damage.parts": "damage.parts",
}
# What a sheet can't hold, and what only an add-on module understands.
_UNUSED = re.compile(
    r".*\.(?:roll\.\w+|bonuses\.spell\.dc|(?:concentration|death)\..*)|macro\..*|flags\.(?!dnd5e\.).*"
    r"|flags\.dnd5e\.(?:initiativeAdv|halflingLucky|elvenAccuracy|reliableTalent)"
)
_LOOKS = re.compile(r"img|(?:ATL|token)\..*|system\.description\..*")


def enchant(item: Node, flags: list[str]) -> None:
    """Change `item` in place. An item also stores the enchantments that it can give to others."""
    activities = item["system.activities"].members
    offered = {each["_id"].text for activity in activities for each in activity["effects"]} - {""}
    applied = (
        effect
        for effect in item["effects"]
        if _is_enchantment(effect) and effect["_id"].text not in offered
        if effect["origin"].text.rpartition(".")[2] != item["_id"].text
        if effect["origin"] or effect["transfer"]
    )
    for change in _changes(applied, flags):
        key = change["key"].text
        if activities and key in _OLD_KEYS:
            key = f"activities[attack].{_OLD_KEYS[key]}"
        if within := _OF_ACTIVITIES.fullmatch(key):
            for activity in activities:
                if activity["type"].text == within[1]:
                    _apply(activity.value, within[2], change)
        elif not key.startswith("effects"):
            _apply(item.value, key, change)


def apply_effects(actor: Node, working: list[Node], flags: list[str]) -> None:
    """Change `actor` in place. `working` are the items that are equipped and attuned."""
    working_ids = {item["_id"].text for item in working}
    idle_ids = {item["_id"].text for item in actor["items"]} - working_ids
    # Before version 3, an item's effects were copied to the actor, and only the copies count.
    origins = [(effect, effect["origin"].text.rpartition(".")[2]) for effect in actor["effects"]]
    effects = [effect for effect, origin in origins if not origin or origin not in idle_ids]
    copied = {origin for _, origin in origins if origin}
    for item in working:
        if item["_id"].text not in copied:
            effects += [e for e in item["effects"] if e["transfer"] and not _is_enchantment(e)]
    for change in _changes(effects, flags):
        root, _, path = change["key"].text.partition(".")
        if root in ("system", "data"):
            _apply((actor["system"] or actor["data"]).value, path, change)
        elif root == "flags":
            _apply(actor.value, change["key"].text, change)


def _is_enchantment(effect: Node) -> bool:
    return "enchantment" in (effect["type"].text, effect["flags.dnd5e.type"].text)


def _mode(change: Node) -> str:
    return _MODES.get(change["mode"].count, change["type"].text)


def _changes(effects: Iterable[Node], flags: list[str]) -> list[Node]:
    """Those of the lasting effects, in the order that they work."""
    changes: list[Node] = []
    for effect in effects:
        own = list(effect["changes"] or effect["system.changes"])
        own = [change for change in own if not _LOOKS.fullmatch(change["key"].text)]
        name = one_line(effect["name"].text or effect["label"].text)
        if effect["disabled"]:
            continue
        if statuses := listed(each for each in effect["statuses"].texts if each != "bloodied"):
            flags.append(f"The condition {quoted(statuses)} is not brought in.")
        units = ("seconds", "rounds", "turns", "value")
        if own and any(effect[f"duration.{unit}"].count for unit in units):
            flags.append(f"The passing effect {name} is not applied.")
            continue
        for change in own:
            key = change["key"].text
            if _UNUSED.fullmatch(key) or _mode(change) not in _MODES.values():
                flags.append(f"The effect {name} has a part that is not applied.")
            else:
                changes.append(change)
    return sorted(changes, key=lambda change: change["priority"].count or change["mode"].count * 10)


def _apply(data: Any, key: str, change: Node) -> None:
    *path, last = key.split(".")
    if len(path) >= _DEEPEST_KEY:
        return
    for step in path:
        if isinstance(data, dict) and data.get(step) is None:
            data[step] = {}
        data = data[step] if isinstance(data, dict) else None
    if isinstance(data, dict):
        data[last] = _changed(Node(data.get(last)), key, change)


def _changed(old: Node, key: str, change: Node) -> Any:
    mode, value = _mode(change), change["value"]
    new = value.text
    if key.endswith("damage.parts"):
        return [each.value for each in old if mode != "override"] + _damage_parts(value)
    if isinstance(old.value, list) or _SETS.fullmatch(key):
        held = [name for name, on in old.pairs if on] or old.texts
        kept = [each for each in held if f"-{each}" != new and mode != "override"]
        return kept if new.startswith("-") else [*kept, *value.texts]
    if isinstance(value.value, bool) or new in ("true", "false"):
        return value.value is True or new == "true"
    if mode == "override":
        return new.replace("{}", old.text)
    if key == "name":
        return f"{old.text} {new}"
    if not old.text and mode in ("upgrade", "downgrade"):
        return new
    usual = "20" if key.lower().endswith("threshold") else "0"
    formula = _FORMULAS[mode].format(old.text or usual, new)
    # "0 + 5" for the maximum shows that the rest of it is still to be worked out.
    fixed = None if "[" in formula or key.endswith("hp.max") else formulas.fixed(formula)
    return formula if fixed is None else fixed


def _damage_parts(value: Node) -> list[Any]:
    """Written as JSON: one part, or a list of parts or of pairs of a formula and a type."""
    try:
        parts = Node(json.loads(value.text) if value.text else value.value)
    except (ValueError, RecursionError):
        parts = Node([[value.text]])
    return [part.value for part in parts]
