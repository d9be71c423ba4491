"""JSON: parsing it within limits, and handing each record to the reader that knows it."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from rolegend_desktop.importers import (
    beyond,
    critterdb,
    fivetools,
    foundry,
    initiative,
    open5e,
    own,
)
from rolegend_desktop.importers.findings import (
    MAX_FOUND,
    MAX_NESTING,
    Findings,
    Unreadable,
    Watch,
    counted,
)
from rolegend_desktop.importers.fivetools_copies import Originals
from rolegend_desktop.importers.values import Node, listed, quoted

_ENVELOPES = (
    "results",
    "monster",
    "monsters",
    "actor",
    "actors",
    "character",
    "characters",
    "data",
)
_READERS = (
    ("CritterDB", critterdb.recognises, critterdb.read),
    ("D&D Beyond", beyond.recognises, beyond.read),
    ("Foundry VTT", foundry.recognises, foundry.read),
    ("Improved Initiative", initiative.recognises, initiative.read),
    ("Open5e", open5e.recognises, open5e.read),
)
_SPACE = re.compile(r"\s*")
_TOO_DEEP = f"Its JSON is nested past the limit of {MAX_NESTING} levels."


def read(text: str, watch: Watch) -> Findings:
    document = _parse(text, watch)
    if own.recognises(document):
        return own.read(document, watch)
    notes: list[str] = []
    records = list(islice(_records(document, watch, notes), MAX_FOUND + 1))
    originals = Originals([record for record in records if fivetools.recognises(record)])
    formats: dict[str, None] = {}
    found = []
    for record in watch.each(records):
        for name, recognises, reader in _READERS:
            if recognises(record):
                found.append(reader(record))
                formats[name] = None
                break
        else:
            if fivetools.recognises(record):
                found.append(fivetools.read(record, originals, document))
                formats["5etools"] = None
    if not found:
        said = document["message"].text or document["detail"].text
        raise Unreadable(
            f"It holds a web site’s message and no creature: {quoted(said)}."
            if said
            else "It is JSON with no characters or monsters from D&D Beyond, Foundry (dnd5e), "
            "Improved Initiative, 5etools, Open5e, CritterDB or Rolegend."
        )
    if others := len(records) - len(found):
        notes.append(f"Left out {counted(others, 'record')} with no character or monster.")
    if document["next"].text:
        notes.append("This is one page of a longer list. The other pages are not fetched.")
    return Findings(listed(formats), tuple(found), tuple(notes))


def _records(node: Node, watch: Watch, notes: list[str]) -> Iterator[Node]:
    if isinstance(node.value, list):
        for item in node:
            yield from _records(item, watch, notes)
    elif critterdb.is_bestiary(node):
        if node["description"].text:
            notes.append(f"Left out the description of the bestiary {quoted(node['name'].text)}.")
        yield from node["creatures"]
    elif exported := initiative.exported(node):
        for key, value in exported:
            try:
                yield _parse(value.value, watch) if isinstance(value.value, str) else value
            except Unreadable:
                notes.append(f"Left out the damaged record {quoted(key)}.")
    elif "name" not in node and (
        inner := next(filter(None, map(node.__getitem__, _ENVELOPES)), None)
    ):
        yield from _records(inner, watch, notes)
    else:
        yield node


def _parse(text: str, watch: Watch) -> Node:
    """One value, or a list of those that follow one another, as in a Foundry pack."""

    def watched(members: dict[str, Any]) -> dict[str, Any]:
        # Being Python, this also lets the window's thread run during a long parse.
        watch.report(0)
        return members

    decoder = json.JSONDecoder(object_hook=watched, strict=False)
    values: list[Any] = []
    position = 0
    try:
        while (position := _skip_space(text, position)) < len(text) and len(values) <= MAX_FOUND:
            value, position = decoder.raw_decode(text, position)
            values.append(value)
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or re.fullmatch(
            r'[\w\\.+-]{0,6}"?\s*', text[error.pos :]
        ):
            raise Unreadable("Its JSON is cut short. Export or copy it again.") from None
        raise Unreadable(
            f"Its JSON is broken at line {error.lineno:,}, column {error.colno:,}, "
            f"near {quoted(text[error.pos : error.pos + 20])}."
        ) from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except ValueError:
        raise Unreadable("Its JSON holds a number thousands of digits long.") from None
    _check_nesting(values)
    return Node(values[0] if len(values) == 1 else values)


def _skip_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _check_nesting(values: list[Any]) -> None:
    level: list[Any] = [values]
    for _ in range(MAX_NESTING + 1):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
    if level:
        raise Unreadable(_TOO_DEEP)
