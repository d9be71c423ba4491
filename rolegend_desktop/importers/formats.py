"""The way in: works out what a file or a paste is, and hands it to its reader."""

import re
from pathlib import Path

from rolegend_desktop.importers import blocks, cells, documents, fightclub, obsidian, party
from rolegend_desktop.importers.findings import MAX_BYTES, Findings, Unreadable, Watch
from rolegend_desktop.importers.values import without_html

_TOO_LARGE = f"It is past the limit of {MAX_BYTES >> 20} MB. Import it in parts."
_OTHER_FILES = {
    b"%PDF": "It is a PDF. Copy the stat blocks in your PDF reader, and paste them here.",
    b"\xd0\xcf\x11\xe0": "It is an old or password-protected Office file. Save it as XLSX or CSV.",
    b"SQLite format 3": "It is a database, such as a campaign. Open one from the Campaign menu.",
    b"{\\rtf": "It is rich text. Copy the text and paste it here, or save it as plain text.",
}
_NOT_TEXT = (
    "It is neither text nor a spreadsheet. Import reads no pictures or sound. "
    "If it is text, save it as UTF-8."
)
_CONTROL = re.compile("[\x01-\x08\x0e-\x1f]")
_JSON = re.compile(r'(?:\[\s*)*(?:\{\s*(?:["}\'/]|$)|[\]"\d]*$)|\[\s*["\d\]]')
# JSON or XML copied from a chat or an editor, in a code fence or under a comment.
_WRAPPING = re.compile(r"(?:(?:```|//)[^\r\n]*+\s++){1,20}(?=[\[{<])")
_WEB_PAGE = re.compile(r"<(?:!doctype html|html)\b", re.IGNORECASE)
_XML = re.compile(
    r"<(?:\?xml|compendium|campaign|monster|data|pc|npc|characters?)\b", re.IGNORECASE
)


def read_file(path: Path, watch: Watch | None = None) -> Findings:
    try:
        if path.is_dir():
            raise Unreadable("It is a folder. Choose the files in it.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"It can’t be opened: {error.strerror}.") from None
    return read_bytes(data, watch)


def read_bytes(data: bytes, watch: Watch | None = None) -> Findings:
    if len(data) > MAX_BYTES:
        raise Unreadable(_TOO_LARGE)
    if data.startswith(b"PK\x03\x04"):
        return party.read_tables(cells.workbook_tables(data), watch or Watch())
    for signature, refusal in _OTHER_FILES.items():
        if data.startswith(signature):
            raise Unreadable(refusal)
    from bs4.dammit import UnicodeDammit

    # A byte order mark decides, and then the first of these that fits. Libraries that guess from
    # the letters' frequencies misread short files, such as a party of four.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    findings = read_text(decoded.unicode_markup or "", watch)
    encoding = decoded.original_encoding or ""
    if decoded.contains_replacement_characters or not encoding.startswith("utf"):
        note = f"Read as {encoding.title()}. If letters look wrong, save the file as UTF-8."
        return findings._replace(notes=(*findings.notes, note))
    return findings


def read_text(text: str, watch: Watch | None = None) -> Findings:
    """Raises `Unreadable`, with a message that reads on from the file's name."""
    watch = watch or Watch()
    if len(text) > MAX_BYTES:
        raise Unreadable(_TOO_LARGE)
    if "\x00" in text and _CONTROL.search(text.rstrip("\x00\x1a")):
        raise Unreadable(_NOT_TEXT)
    text = text.replace("\x00", "")
    start = text.strip("\ufeff\x1a \t\r\n")
    if obsidian.recognises(start) and (note := obsidian.read(start, watch)):
        return note
    if wrapping := _WRAPPING.match(start):
        start = start[wrapping.end() :].removesuffix("```")
    if not start:
        raise Unreadable("It is empty.")
    if _JSON.match(start, 0, 1000) and start[0] in "[{":
        return documents.read(start, watch)
    if start.startswith("<") and _WEB_PAGE.search(start, 0, 1000):
        text = without_html(text)
    elif start.startswith("<") and _XML.search(start, 0, 5000):
        return fightclub.read(start.encode("utf-8", "replace").decode("utf-8"), watch)
    if re.fullmatch(r"https?://\S+", start):
        raise Unreadable("It is a web address, and nothing is fetched. Import the page’s contents.")
    return blocks.read(text, watch) or party.read_tables(cells.text_tables(text), watch)
