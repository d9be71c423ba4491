"""Asks where an export goes, and writes it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from rolegend_desktop.campaign import Library
from rolegend_desktop.importers.exporters import export_json, party_csv
from rolegend_desktop.model.table import Table
from rolegend_desktop.store.paths import file_stem
from rolegend_desktop.ui.session.background import save_file
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.file_dialogs import pick_to_export


def ask_for_csv(desk: Desk) -> None:
    if not desk.table.party:
        desk.complain("There is no party to export yet.")
        return
    name = f"{file_stem(desk.table.name)} party.csv"
    save = partial(_save, desk, "the party", lambda table: party_csv(table.party))
    pick_to_export(desk, "Export the party", name, "Spreadsheets (*.csv)", save)


def ask_for_json(desk: Desk) -> None:
    def contents(table: Table) -> bytes:
        return export_json(table, Library.read().values())

    name = f"{file_stem(desk.table.name)}.json"
    save = partial(_save, desk, "the party, homebrew and encounters", contents)
    pick_to_export(desk, "Export as JSON", name, "JSON (*.json)", save)


def _save(desk: Desk, what: str, contents: Callable[[Table], bytes], path: Path) -> None:
    table, saved = desk.table, f"Exported {what} to {path.name}."
    save_file(desk, path, lambda draft: draft.write_bytes(contents(table)), saved)
