import io
import json
import zipfile

import pytest

from rolegend_desktop.importers import Unreadable, Watch, read_file, read_text
from rolegend_desktop.importers.findings import MAX_BYTES, MAX_FOUND, MAX_UNPACKED_BYTES
from tests.importers.samples import BLOCK_2024, OPEN5E_V2, XML, only, read, workbook

CRAB = json.dumps(OPEN5E_V2)
BOOK = workbook(Party=[["Name", "HP"], ["Pell", 21]])


def archive(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return file.getvalue()


def far_corner():
    with zipfile.ZipFile(io.BytesIO(BOOK)) as book:
        members = {name: book.read(name) for name in book.namelist()}
    return archive({n: text.replace(b'r="B2"', b'r="XFD1048576"') for n, text in members.items()})


CASES = {
    "empty": (lambda: b" \n", "empty"),
    "prose": (lambda: "Dear all, see you on Tuesday.", "no stat block"),
    "pdf": (lambda: b"%PDF-1.7", "PDF"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text"),
    "address": (lambda: "https://example.invalid/characters/1", "nothing is fetched"),
    "other json": (lambda: '{"name": "left-pad"}', "no characters or monsters"),
    "private": (lambda: '{"success": false, "message": "Unauthorized"}', "Unauthorized"),
    "cut json": (lambda: CRAB[:200], "cut short"),
    "broken json": (lambda: CRAB.replace(",", ",,", 1), "line 1"),
    "deep json": (lambda: "[" * 65 + "]" * 65, "64 levels"),
    "very deep json": (lambda: '{"a":' * 100_000, "64 levels"),
    "many": (lambda: json.dumps([{}] * (MAX_FOUND + 1)), "20,000"),
    "newer": (lambda: '{"format": "rolegend", "version": 99}', "newer"),
    "cut xml": (lambda: XML[:400], "cut short"),
    "broken xml": (lambda: XML.replace("&amp;", "&"), "line 4"),
    "deep xml": (lambda: "<compendium>" + "<a>" * 70, "64 levels"),
    "entities": (lambda: '<?xml version="1.0"?><!DOCTYPE c [<!ENTITY a "b">]><c/>', "entities"),
    "cut workbook": (lambda: BOOK[:-200], "cut short"),
    "archive": (lambda: archive({"notes.txt": "x"}), "not a spreadsheet"),
    "opendocument": (lambda: archive({"content.xml": "<a/>"}), "XLSX or CSV"),
    "unpacked": (lambda: archive({"xl/workbook.xml": bytes(MAX_UNPACKED_BYTES + 1)}), "100 MB"),
    "far corner": (far_corner, "cells"),
    "large": (lambda: bytes(MAX_BYTES + 1), "50 MB"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_refusal_names_its_cause(case):
    make, cause = CASES[case]
    with pytest.raises(Unreadable, match=cause):
        read(make())


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(Unreadable, match="can’t be opened"):
        read_file(tmp_path / "gone.csv")
    with pytest.raises(Unreadable, match="folder"):
        read_file(tmp_path)


@pytest.mark.parametrize("wrapped", ["```json\n{}\n```", "// from the site\n{}", "\ufeff {} \n"])
def test_json_reads_the_same_inside_a_fence_or_under_a_comment(wrapped):
    assert only(wrapped.format(CRAB)) == only(CRAB)


def test_progress_only_rises_and_reading_stops_when_the_watcher_raises():
    shares = []

    def report(share):
        shares.append(share)
        if share >= 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        read_text(BLOCK_2024 * 10, Watch(report))
    assert shares == sorted(shares)
    assert shares[-1] == 0.5
