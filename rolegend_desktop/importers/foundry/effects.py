"""Active Effects, which Foundry lays over an actor's stored data."""

from typing import Any

from rolegend_desktop.importers.values import Node, one_line

_MODES = {1: "multiply", 2: "add", 3: "downgrade", 4: "upgrade", 5: "override"}
_FORMULAS = {
    "multiply": "({}) * ({})",
    "add": "{} + {}",
    "downgrade": "min({}, {})",
    "upgrade": "max({}, {})",
}
_DEEPEST_KEY = 8


def apply_effects(system: Node, actor: Node, working: list[Node], flags: list[str]) -> None:
    """Change `system` in place. `working` are the items that are equipped and attuned."""
    working_ids = {item["_id"].text for item in working}
    idle_ids = {item["_id"].text for item in actor["items"]} - working_ids
    # Before version 3, an item's effects were copied to the actor, and only the copies count.
    origins = [(effect, effect["origin"].text.rpartition(".")[2]) for effect in actor["effects"]]
    effects = [effect for effect, origin in origins if not origin or origin not in idle_ids]
    copied = {origin for _, origin in origins if origin}
    for item in working:
        if item["_id"].text not in copied:
            effects += [
                e for e in item["effects"] if e["transfer"] and e["type"].text != "enchantment"
            ]
    changes: list[Node] = []
    for effect in effects:
        own = list(effect["changes"] or effect["system.changes"])
        if effect["disabled"] or not own:
            continue
        if any(
            effect[f"duration.{unit}"].count for unit in ("seconds", "rounds", "turns", "value")
        ):
            name = one_line(effect["name"].text or effect["label"].text)
            flags.append(f"The passing effect {name} is not applied.")
        else:
            changes += own
    for change in sorted(changes, key=lambda c: c["priority"].count or c["mode"].count * 10):
        _apply(system.value, change)


def _apply(data: Any, change: Node) -> None:
    root, *path = change["key"].text.split(".")
    mode = _MODES.get(change["mode"].count, change["type"].text)
    if root not in ("system", "data") or not 0 < len(path) <= _DEEPEST_KEY:
        return
    for key in path[:-1]:
        data = data.setdefault(key, {}) if isinstance(data, dict) else None
    if not isinstance(data, dict):
        return
    old, new = Node(data.get(path[-1])), change["value"].text
    if isinstance(old.value, list) or (path[0] == "traits" and path[-1] == "value"):
        kept = [each for each in old.texts if f"-{each}" != new and mode != "override"]
        data[path[-1]] = kept if new.startswith("-") else [*kept, new]
    elif mode == "override":
        data[path[-1]] = new
    elif mode in _FORMULAS:
        data[path[-1]] = _FORMULAS[mode].format(old.text or 0, new)
