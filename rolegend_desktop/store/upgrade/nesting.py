"""Finds each creature, block, command and event in format 1's JSON, and hands it to its hook."""

from typing import Any

import msgspec

from rolegend_desktop.store.upgrade import format_1
from rolegend_desktop.store.upgrade.format_1 import Data

# What a hook raises when its data is not as format 1 wrote it.
MISSHAPEN = (msgspec.MsgspecError, LookupError, TypeError, ValueError, AttributeError)


def creature(data: Data, options: Data) -> Data:
    """One that holds its own stat block."""
    block = data.pop("block", None)
    data = format_1.creature(data, block, options)
    return data if block is None else {**data, "block": format_1.block(_copy(block))}


def encounter(data: Data, options: Data) -> Data:
    for squad in data.get("squads", ()):
        squad["creature"] = creature(squad["creature"], options)
    return data


def command(data: Data, options: Data) -> Data:
    match data["do"]:
        case "add":
            data["creatures"] = [creature(each, options) for each in data["creatures"]]
        case "edit":
            data["creature"] = creature(data["creature"], options)
        case "keep_encounter" if data["encounter"]:
            data["encounter"] = encounter(data["encounter"], options)
        case "batch":
            data["commands"] = [command(each, options) for each in data["commands"]]
        case "damage" | "saving_throw" if data.get("on_failure"):
            data["on_failure"] = command(data["on_failure"], options)
    return format_1.command(data)


def action(data: Data, options: Data) -> Data:
    data["command"] = command(data["command"], options)
    data["events"] = [format_1.event(each) for each in data["events"]]
    return format_1.action(data)


def export(document: Any) -> Any:
    """A version 1 JSON export, as the present version would hold it."""
    data = _copy(document)
    for key, convert in (
        ("party", lambda each: creature(each, {})),
        ("homebrew", format_1.block),
        ("encounters", lambda each: encounter(each, {})),
    ):
        for index, each in enumerate(data[key] if isinstance(data.get(key), list) else ()):
            try:
                data[key][index] = convert(each)
            except MISSHAPEN as error:  # It may have been edited by hand.
                where = f"`$.{key}[{index}]`"
                raise msgspec.ValidationError(f"Missing or misshapen - at {where}") from error
    return data


def _copy(data: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(data))
