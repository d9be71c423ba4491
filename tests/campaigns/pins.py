"""The sample files of each released format, and what the version that wrote them saw in them."""

import json
import lzma
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from rolegend_desktop.model.action import Action
from rolegend_desktop.model.table import Table

FOLDER = Path(__file__).parent
CAMPAIGN, LIBRARY, EXPORT = "campaign.rolegend", "homebrew.rolegend-library", "export.json"
PINS, SCHEMA = "pins.json", "schema.json"
STRUCT = "$"  # The key for a pinned struct's name.


def packed(name, number=1):
    return FOLDER / f"format-{number}" / f"{name}.xz"


def unpack(name, folder, number=1):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(lzma.decompress(packed(name, number).read_bytes()))
    return folder / name


@cache
def pins(number=1):
    """`tables` and `shelves` hold the state at each Undo position, from 0 to the last Redo."""
    found = json.loads(lzma.decompress(packed(PINS, number).read_bytes()))
    for table in found["tables"]:
        table["creatures"] = {who: found["creatures"][n] for who, n in table["creatures"].items()}
    return found


def in_full(value):
    """With the defaults that files leave out, so that a changed default shows."""
    if isinstance(value, msgspec.Struct):
        return {STRUCT: type(value).__name__, **in_full(asdict(value))}
    if isinstance(value, dict):
        return {str(key): in_full(item) for key, item in value.items()}
    if isinstance(value, bytes):
        return value.hex()
    return [in_full(item) for item in value] if isinstance(value, tuple | list) else value


def schema():
    """Each saved struct's fields, without its docstring."""
    _, structs = msgspec.json.schema_components((Action, Table))
    bare = {name: struct | {"description": ""} for name, struct in structs.items()}
    return msgspec.json.decode(msgspec.json.encode(bare))
