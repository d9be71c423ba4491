"""Converts format 1's records and log entries, as text. Each distinct text is converted once."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

import msgspec

from rolegend_desktop.store.layouts import CAMPAIGN, to_json
from rolegend_desktop.store.schema import FileKind
from rolegend_desktop.store.upgrade import format_1, nesting

Records = Mapping[str, str]

_REMEMBERED = 8192  # Texts: several for each creature at the fullest table.


class LibraryRecords:
    def __init__(self) -> None:
        self._block = lru_cache(_REMEMBERED)(_block)

    def record(self, key: str, records: Records) -> str:
        """`records` is the whole state, in format 1, at the moment in question."""
        return self._block(records[key])

    def entry(self, text: str, records: Records) -> str:
        return text

    def affected(self, before: Mapping[str, str | None], records: Records) -> Collection[str]:
        """The keys whose conversion can differ, now that those in `before` have changed."""
        return before.keys()


class CampaignRecords(LibraryRecords):
    def __init__(self) -> None:
        super().__init__()
        self._shared = lru_cache(_REMEMBERED)(msgspec.json.decode)
        self._options = lru_cache(_REMEMBERED)(_options)
        self._placed = lru_cache(_REMEMBERED)(self._convert_placed)

    def record(self, key: str, records: Records) -> str:
        group, _, name = key.partition("/")
        match group:
            case "creature" | "encounter":
                block = records.get(f"block/{name}", "null") if group == "creature" else None
                return self._placed(records[key], block, self._options(records["table"]))
            case "block":
                return self._block(records[key])
            case "table":
                return to_json(format_1.table(msgspec.json.decode(records[key])))
        return records[key]

    def entry(self, text: str, records: Records) -> str:
        options = self._shared(self._options(records["table"]))
        return to_json(nesting.action(msgspec.json.decode(text), options))

    def affected(self, before: Mapping[str, str | None], records: Records) -> Collection[str]:
        table = before.get("table")
        if table and self._options(table) != self._options(records["table"]):
            return {*before, *records}
        return before.keys()  # A creature is written whenever its block is.

    def _convert_placed(self, text: str, block: str | None, options: str) -> str:
        """A creature with its block's text, or an encounter with None."""
        data: Any = msgspec.json.decode(text)
        if block is None:
            return to_json(nesting.encounter(data, self._shared(options)))
        return to_json(format_1.creature(data, self._shared(block), self._shared(options)))


def converter(kind: FileKind) -> LibraryRecords:
    return CampaignRecords() if kind == CAMPAIGN.kind else LibraryRecords()


def _block(text: str) -> str:
    return to_json(format_1.block(msgspec.json.decode(text)))


def _options(table: str) -> str:
    return to_json(msgspec.json.decode(table).get("options", {}))
