"""Rows of text cells, from a workbook or from separated text."""

import csv
import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from rolegend_desktop.importers.findings import (
    MAX_CELLS,
    MAX_FOUND,
    MAX_UNPACKED_BYTES,
    Unreadable,
)
from rolegend_desktop.importers.values import MAX_TEXT, paragraphs

_SEPARATORS = "\t,;|"
_FILLED_CELL = re.compile(rb"<(?:\w+:)?c\s[^<>]*?\br=[\"']([A-Za-z]+)(\d{1,12})[\"'][^<>]*(?<!/)>")
_UNPLACED_CELL = re.compile(rb"<(?:\w+:)?c(?=[\s>/])(?![^<>]*\br=)")
_ROW_NUMBER = re.compile(rb"row\s[^<>]*?\br=[\"'](\d{1,12})")
_LONGEST_TEXT = 2_000_000
_TOO_MANY_CELLS = f"It is past the limit of {MAX_FOUND:,} rows or {MAX_CELLS:,} cells."
_DAMAGED = "It is a spreadsheet that is cut short or damaged. Save it again."
_EXPONENT = re.compile(r"-?\d(?:\.\d+)?[eE][-+]\d\d?")
_FORMULA_GUARD = re.compile(r"'(?='*[-=+@])")


class Table(NamedTuple):
    name: str
    rows: list[list[str]]
    fault: str = ""  # Matters only if this turns out to be the way to read the file.


def text_tables(text: str) -> Iterator[Table]:
    """The text split by each separator that it holds; the headings decide which is right."""
    too_long = "As a spreadsheet, it is past the limit of 2 MB." * (len(text) > _LONGEST_TEXT)
    text = text[: _LONGEST_TEXT // 100 if too_long else None].removeprefix("\ufeff")
    for separator in _SEPARATORS:
        if separator not in text:
            continue
        rows: list[list[str]] = []
        fault, cells = too_long, 0
        # A last line of our own stays a row, unless an open quotation mark swallows it.
        source = io.StringIO(f"{text}\nend", newline="")
        try:
            for row in csv.reader(source, delimiter=separator, skipinitialspace=True):
                cells += len(row)
                if cells > MAX_CELLS or len(rows) > MAX_FOUND:
                    fault = _TOO_MANY_CELLS
                    break
                rows.append(list(map(_cell, row)))
        except csv.Error:
            fault = f"Row {len(rows) + 1:,} has a cell that is far too long, or an unclosed quote."
        if not fault and rows.pop() != ["end"]:
            fault = f"It is cut short, or a quote in row {len(rows) + 1:,} is never closed."
        yield Table("", rows, fault)


def workbook_tables(data: bytes) -> Iterator[Table]:
    from python_calamine import CalamineError, CalamineWorkbook

    _check_unpacked(data)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.height > MAX_FOUND or sheet.height * sheet.width > MAX_CELLS:
                yield Table(name, [], _TOO_MANY_CELLS)
            else:
                yield Table(name, [list(map(_cell, row)) for row in sheet.to_python()])
    except (CalamineError, ValueError, OverflowError):
        raise Unreadable(_DAMAGED) from None


def _check_unpacked(data: bytes) -> None:
    """The library lays a sheet out in full, so its size is checked before it is opened."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise Unreadable(f"It unpacks past the limit of {MAX_UNPACKED_BYTES >> 20} MB.")
            names = archive.namelist()
            if "content.xml" in names or "xl/workbook.bin" in names:
                raise Unreadable("It is an OpenDocument or XLSB file. Save it as XLSX or CSV.")
            if "xl/workbook.xml" not in names:
                raise Unreadable(
                    "It is a ZIP archive or a document, not a spreadsheet. "
                    "Unpack it, or copy its text and paste it here."
                )
            for member in members:
                with archive.open(member) as file:
                    _check_extent(file.read(member.file_size))
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Unreadable(_DAMAGED) from None


def _check_extent(xml: bytes) -> None:
    rows, widest = 0, b""
    for cell in _FILLED_CELL.finditer(xml):
        rows = max(rows, int(cell[2]))
        widest = max(widest, cell[1].upper()[:8], key=lambda letters: (len(letters), letters))
    columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(widest)))
    if _UNPLACED_CELL.search(xml):  # Each follows the one before, so the rows give the size.
        rows = max([rows, *map(int, _ROW_NUMBER.findall(xml))]) + xml.count(b"row>")
        columns += max(len(_UNPLACED_CELL.findall(row)) for row in xml.split(b"row>"))
    if rows * columns > MAX_CELLS:
        raise Unreadable(_TOO_MANY_CELLS)


def _cell(value: object) -> str:
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, str) and _EXPONENT.fullmatch(value):
        value = float(value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    text = paragraphs(str(value)[:MAX_TEXT])
    return text[1:] if _FORMULA_GUARD.match(text) else text
