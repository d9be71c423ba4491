"""The registry of rules under resources/rules/: what the app does about each, and on whose word."""

import tomllib
from functools import cache
from typing import Literal

import msgspec

from rolegend_desktop.assets import resource
from rolegend_desktop.model.folding import fold
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.rules import Rule

Coverage = Literal["enforced", "prompted", "narrated"]

MEANINGS: dict[Coverage, str] = {
    "enforced": "Keystone works out the result, or makes the roll due.",
    "prompted": "The app reminds you, and you apply it.",
    "narrated": "The app leaves it to the table.",
}
# Where the Rolegend rules part from SRD 5.2.1.
DIFFERENCES = (Rule.DEATH_SAVE_MODIFIERS, Rule.STABLE_RECOVERY, Rule.KNOCK_OUT_STABLE)


class Entry(Record, frozen=True):
    id: str
    group: str
    section: str  # Of SRD 5.2.1, unless it says otherwise.
    title: str
    summary: str
    status: Coverage = "enforced"
    entry: str = ""  # Its heading in that section; empty if the SRD has no such rule.
    ruling: str = ""  # What we decided where the SRD is silent or unclear.
    option: str = ""  # The field of Options that changes it,
    says: dict[str, str] = {}  # and what each value means.

    @property
    def source(self) -> str:
        return f"{self.section}: {self.entry}" if self.entry else "Not in the SRD"

    def under(self, options: Options) -> str:
        """What these table rules make of it; empty if it is the same under all."""
        return self.says[str(getattr(options, self.option)).lower()] if self.option else ""

    def matches(self, search: str) -> bool:
        ruling = self.ruling and f"our ruling {self.ruling}"
        fields = (self.id, self.title, self.summary, self.status, self.source, self.group, ruling)
        text = _searchable(" ".join((*fields, *self.says.values())))
        return all(word in text for word in _searchable(search).split())


def _searchable(text: str) -> str:
    """So that "stabilize" finds "stabilise"."""
    return fold(text).replace("z", "s")


@cache
def registry() -> dict[str, Entry]:
    entries = {}
    for path in sorted(resource("rules").glob("*.toml")):
        shared = tomllib.loads(path.read_text(encoding="utf-8"))
        for rule_id, fields in shared.pop("rules").items():
            entries[rule_id] = msgspec.convert({"id": rule_id, **shared, **fields}, Entry)
    return entries
