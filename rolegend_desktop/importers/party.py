"""A party spreadsheet: finding its headings, and the rows that are characters."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from rolegend_desktop.importers.cells import Table
from rolegend_desktop.importers.columns import columns_of
from rolegend_desktop.importers.findings import Findings, Sheet, Unreadable, Watch
from rolegend_desktop.importers.party_row import Row
from rolegend_desktop.importers.values import listed, quoted

_FORMAT = "Spreadsheet"
_HEADING_ROWS = 30
_WIDEST = 200
_FOOTER = re.compile(r"(?:party |grand |sub)?(?:totals?|averages?|avg|sum|mean)\b\W*(?:hp)?", re.I)
_UNKNOWN = (
    "It has no stat block (with AC and hit points), and no row of headings such as Name, HP and AC."
)


class NoHeadings(Unreadable):
    """Cells whose columns only the DM can name."""

    def __init__(self, findings: Findings) -> None:
        super().__init__(_UNKNOWN)
        self.findings = findings


def read_tables(tables: Iterable[Table], watch: Watch) -> Findings:
    tables = list(tables)
    candidates = [(table, sheet) for table in tables if (sheet := _best_sheet(table.rows))]
    if not candidates:
        raise _refusal(tables)
    table, sheet = max(candidates, key=lambda candidate: _worth(candidate[1]))
    if table.fault:
        raise Unreadable(table.fault)
    findings = read_sheet(sheet, watch)
    if not findings.found:
        raise Unreadable("It has headings, but no row below them has a name and a figure.")
    if others := [quoted(t.name) for t, _ in candidates if t.name and t is not table]:
        note = f"Read the sheet {quoted(table.name)}, and not {listed(others)}."
        return findings._replace(notes=(*findings.notes, note))
    return findings


def read_sheet(sheet: Sheet, watch: Watch) -> Findings:
    """Called again when the DM reassigns a column."""
    found, skipped = [], []
    for row in watch.each(sheet.rows):
        cells = {field: cell for field, cell in zip(sheet.columns, row, strict=False) if field}
        name = cells.pop("name", "")
        if row == sheet.headings or not re.search(r"\w", "".join(row)):
            continue
        if not name or not any(cells.values()) or _is_footer(name, cells):
            skipped.append(quoted(listed(row)))
            continue
        flags = []
        if any(row[len(sheet.headings) :]):
            flags.append("Its row has more cells than there are headings. Check its columns.")
        found.append(Row(cells, flags).character(name))
    notes = []
    if skipped and "name" in sheet.columns:
        notes.append(f"Rows with no character: {listed(skipped[:5])}{' …' * (len(skipped) > 5)}")
    unused = [
        quoted(h) for h, field in zip(sheet.headings, sheet.columns, strict=True) if h if not field
    ]
    names = [h for h, field in zip(sheet.headings, sheet.columns, strict=True) if field == "name"]
    if any(name.casefold().startswith("player") for name in names):
        notes.append("There is no column of characters’ names, so the players’ are used.")
    unused += [
        f"column {place + 1}"
        for place, (heading, field) in enumerate(zip(sheet.headings, sheet.columns, strict=True))
        if not heading and not field and any(any(row[place : place + 1]) for row in sheet.rows)
    ]
    if unused and sheet.headed:
        notes.append(f"Columns not used: {listed(unused[:12])}{' …' * (len(unused) > 12)}")
    return Findings(_FORMAT, tuple(found), tuple(notes), sheet)


def _is_footer(name: str, cells: dict[str, str]) -> bool:
    return bool(_FOOTER.fullmatch(name)) and not any(map(cells.get, ("player", "character_class")))


def _worth(sheet: Sheet) -> tuple[bool, int]:
    return not {"hp", "current_hp", "max_hp"}.isdisjoint(sheet.columns), sum(
        map(bool, sheet.columns)
    )


def _best_sheet(rows: list[list[str]]) -> Sheet | None:
    rows = [row[:_WIDEST] for row in rows if any(row)]
    # Some people give each character a column.
    turned = [list(column) for column in zip_longest(*rows[:_WIDEST], fillvalue="")]
    return max([*_sheets(rows), *_sheets(turned)], key=_worth, default=None)


def _sheets(rows: list[list[str]]) -> Iterator[Sheet]:
    for index, row in enumerate(rows[:_HEADING_ROWS]):
        columns = columns_of(row)
        if "name" in columns and sum(map(bool, columns)) > 1:
            yield Sheet(tuple(row), tuple(map(tuple, rows[index + 1 :])), columns)


def _refusal(tables: list[Table]) -> Unreadable:
    for table in tables:
        rows = tuple(tuple(row[:_WIDEST]) for row in table.rows if any(row))
        if table.fault and table.name:
            return Unreadable(table.fault)
        figures = sum(len(row) > 1 and any(cell.isdigit() for cell in row) for row in rows)
        if figures * 2 >= len(rows) > 0 and not table.fault:
            blank = ("",) * max(map(len, rows))
            return NoHeadings(Findings(_FORMAT, (), (), Sheet(blank, rows, blank, headed=False)))
    return Unreadable(_UNKNOWN)
