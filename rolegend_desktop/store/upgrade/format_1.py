"""What each thing that format 1 stored becomes. These hooks are all that knows the difference.

Each takes decoded JSON, with format 1's defaults left out, and returns the same in the present
format. It may change `data` in place, but no other argument, since those are shared. Its result
must follow from its arguments alone: results are cached, and Undo relies on their agreeing.
"""

from typing import Any

Data = dict[str, Any]


def creature(data: Data, block_data: Data | None, table_options: Data) -> Data:
    """At the table, in an encounter, in a command or in an export.

    `data` comes without "block". `block_data` is the stat block that it had at that moment and
    `table_options` are that moment's rules, both still in format 1. An export has no rules: {}.
    """
    if data.get("kind") == "monster" and not data.get("ally"):
        _note_sighting(data, block_data)
    return data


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
    return data


def action(data: Data) -> Data:
    """An entry of the log, with its `cast`. Its command and events are already converted."""
    return data


def table(data: Data) -> Data:
    """Without its creatures, encounters and turn order, which are records of their own."""
    return data
