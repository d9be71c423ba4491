"""Asks where an export goes, and writes it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from rolegend_desktop.campaign import Library
from rolegend_desktop.compendium.exporters import export_json, party_csv
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.store.atomic import replacing
from rolegend_desktop.store.errors import explained
from rolegend_desktop.store.paths import file_stem
from rolegend_desktop.ui.desk import Desk
from rolegend_desktop.ui.transfer.picking import pick_to_export


def ask_for_csv(desk: Desk) -> None:
    if not desk.table.party:
        desk.complain("There is no party to export yet.")
        return
    name = f"{file_stem(desk.table.name)} party.csv"
    save = partial(_save, desk, "the party", lambda: party_csv(desk.table.party))
    pick_to_export(desk, "Export the party", name, "Spreadsheets (*.csv)", save)


def ask_for_json(desk: Desk) -> None:
    def contents() -> bytes:
        return export_json(desk.table, Library.read().values())

    name = f"{file_stem(desk.table.name)}.json"
    save = partial(_save, desk, "the party, homebrew and encounters", contents)
    pick_to_export(desk, "Export as JSON", name, "JSON (*.json)", save)


def _save(desk: Desk, what: str, contents: Callable[[], bytes], path: Path) -> None:
    try:
        with explained(path), replacing(path) as draft:
            draft.write_bytes(contents())
    except UserError as error:
        desk.complain(str(error))
    else:
        desk.say(f"Exported {what} to {path.name}.")
