"""Converts format 1's records and log entries, as text. Each distinct text is converted once."""

from collections.abc import Collection, Mapping
from functools import lru_cache

import msgspec

from rolegend_desktop.store.layouts import CAMPAIGN, to_json
from rolegend_desktop.store.schema import FileKind
from rolegend_desktop.store.upgrade import format_1, nesting

Records = Mapping[str, str]

_REMEMBERED = 8192  # Texts: several for each creature at the fullest table.


class LibraryRecords:
    def __init__(self) -> None:
        self._block = lru_cache(_REMEMBERED)(_block)

    def record(self, key: str, records: Records) -> str | None:
        """`records` is the whole state, in format 1, at the moment in question."""
        return self._block(records[key]) if key in records else None

    def keys(self, old: Collection[str]) -> Collection[str]:
        """Those that these keys of format 1 become."""
        return old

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
        self._creature = lru_cache(_REMEMBERED)(self._convert_creature)
        self._encounter = lru_cache(_REMEMBERED)(self._convert_encounter)

    def record(self, key: str, records: Records) -> str | None:
        group, _, name = key.partition("/")
        if group in ("creature", "abilities") and (text := records.get(f"creature/{name}")):
            block = records.get(f"block/{name}", "null")
            return self._creature(text, block, self._options(records["table"]))[group != "creature"]
        if key not in records:
            return None
        match group:
            case "encounter":
                return self._encounter(records[key], self._options(records["table"]))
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

    def keys(self, old: Collection[str]) -> Collection[str]:
        owners = (key.partition("/")[2] for key in old if key.startswith("creature/"))
        return [*old, *(f"abilities/{owner}" for owner in owners)]

    def _convert_creature(self, text: str, block: str, options: str) -> tuple[str, str | None]:
        """Its own record, and that of its abilities."""
        data = format_1.creature(
            msgspec.json.decode(text), self._shared(block), self._shared(options)
        )
        abilities = data.pop("abilities", None)
        return to_json(data), to_json({"abilities": abilities}) if abilities else None

    def _convert_encounter(self, text: str, options: str) -> str:
        return to_json(nesting.encounter(msgspec.json.decode(text), self._shared(options)))


def converter(kind: FileKind) -> LibraryRecords:
    return CampaignRecords() if kind == CAMPAIGN.kind else LibraryRecords()


def _block(text: str) -> str:
    return to_json(format_1.block(msgspec.json.decode(text)))


def _options(table: str) -> str:
    return to_json(msgspec.json.decode(table).get("options", {}))
