"""What the compendium keeps in the settings, because it is no step for Undo."""

import zlib

import msgspec

from rolegend_desktop.model.table import Encounter
from rolegend_desktop.ui.session.desk import Desk


def campaign_key(desk: Desk, group: str, *parts: object) -> str:
    owner = "/".join(map(str, (desk.campaign.path, *parts)))
    return f"{group}/{zlib.crc32(owner.encode(errors='replace'))}"


class Unsaved(msgspec.Struct, frozen=True):
    encounter: Encounter
    saved_as: str  # Empty for a new one.


class EncounterDraft:
    """The encounter in hand, written down at each change so that it outlives a crash."""

    def __init__(self, desk: Desk) -> None:
        self._settings, self._key = desk.settings, campaign_key(desk, "encounter_draft")

    def read(self) -> Unsaved | None:
        try:
            return msgspec.json.decode(str(self._settings.value(self._key, "")), type=Unsaved)
        except msgspec.DecodeError:
            return None

    def write(self, unsaved: Unsaved) -> None:
        self._settings.setValue(self._key, msgspec.json.encode(unsaved).decode("utf-8"))

    def forget(self) -> None:
        if self._settings.contains(self._key):
            self._settings.remove(self._key)
