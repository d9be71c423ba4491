"""Lines of a paste, without Markdown or Homebrewery markup but keeping what it meant."""

import re
from collections.abc import Iterator
from typing import Literal

import msgspec

from rolegend_desktop.importers.findings import MAX_LINES, Unreadable, Watch
from rolegend_desktop.importers.pdf import mended, without_debris
from rolegend_desktop.importers.values import (
    MAX_TEXT,
    printable,
    without_emphasis,
    without_html,
)

_MARKED_UP = re.compile(r"\n {0,3}(?:#{1,6} |\|)")
_BRACES = re.compile(r"\{\{[^\s{}]* ?|\}\}")
_LAYOUT = re.compile(r"[-_*:| ]*|\\(?:column|page)\w*.*|<!--.*|!\[.*")
_HEADING = re.compile(r"#{1,6} ?([^#]*)")
_BOLD_NAME = re.compile(r"(?:[-+*] )?([*_]{2,3})([^*_]{1,200}?)([.:]?) ?[*_]{2,3}([.:]?)(?: ?::)?")
_LINK = re.compile(r"\[([^\[\]]{0,200})\]\((?:[^()]|\([^()]{0,100}\)){0,500}+\)")
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|]{1,300}\|)?([^\[\]]{1,300})\]\]")
_INLINE_MARK = re.compile(r"[*_\[|\\]|::|--")
_LINES_BETWEEN_REPORTS = 500


class Line(msgspec.Struct, frozen=True, gc=False):
    text: str
    # "end" closes the frame around a stat block; "paragraph" follows a gap or an indent.
    kind: Literal["line", "paragraph", "heading", "end"] = "line"
    bold: str = ""  # The bold words that start it.


def is_marked_up(text: str) -> bool:
    return any(mark in text for mark in ("**", "__", "{{")) or bool(_MARKED_UP.search(f"\n{text}"))


def without_links(text: str) -> str:
    """Markdown's and Obsidian's, leaving the words that they show."""
    return _LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", text)) if "[" in text else text


def lines_of(text: str, watch: Watch) -> list[Line]:
    lines = without_debris(text).splitlines()
    if len(lines) > MAX_LINES:
        raise Unreadable(f"It is past the limit of {MAX_LINES:,} lines. Import it in parts.")
    read = _marked_lines if is_marked_up(text) else _plain_lines
    return list(read(_watched(lines, watch)))


def _watched(lines: list[str], watch: Watch) -> Iterator[str]:
    for number, line in enumerate(lines):
        if number % _LINES_BETWEEN_REPORTS == 0:
            watch.report(0)
        yield printable(line[: MAX_TEXT + 1])


def _plain_lines(lines: Iterator[str]) -> Iterator[Line]:
    gap, indent = False, 0
    for line in lines:
        if text := mended(line.split()):
            previous, indent = indent, len(line) - len(line.lstrip())
            yield Line(text, "paragraph" if gap or indent > previous else "line")
        gap = not text


def _marked_lines(lines: Iterator[str]) -> Iterator[Line]:
    gap = was_quoted = False
    depth = 0
    for line in lines:
        quoted = line.lstrip().startswith(">")
        # A line straight after a quoted one still belongs to the quote.
        if was_quoted and not quoted and (gap or not line.strip()):
            yield Line("", "end")
        was_quoted = quoted or (was_quoted and bool(line.strip()))
        was_framed, line = depth > 0, line.lstrip(" >")
        if "{{" in line or "}}" in line:
            depth = max(0, depth + line.count("{{") - line.count("}}"))
            line = _BRACES.sub("", line)
        line = " ".join(without_html(line).split())
        if _LAYOUT.fullmatch(line):
            gap = True
        else:
            yield _marked_line(line, gap)
            gap = False
        if was_framed and not depth:
            yield Line("", "end")


def _marked_line(line: str, gap: bool) -> Line:
    if heading := _HEADING.match(line):
        return Line(_unmarked(heading[1]), "heading")
    if name := _BOLD_NAME.match(line):
        bold = _unmarked(name[2])
        rest = _unmarked(line[name.end() :])
        return Line(f"{bold}{name[3] or name[4]} {rest}".strip(), "paragraph", bold)
    return Line(_unmarked(line), "paragraph" if gap or line[:2] in ("- ", "* ") else "line")


def _unmarked(text: str) -> str:
    if not _INLINE_MARK.search(text):
        return text.strip().removeprefix("- ")
    text = without_emphasis(without_links(text)).replace("**", "").replace("::", " ")
    text = text.replace("---", "—").replace("--", "–").replace("|", " ").replace("\\", "")
    return " ".join(text.split()).removeprefix("- ").removeprefix("* ")
