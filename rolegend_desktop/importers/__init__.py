"""Reads parties, monsters and encounters from other programs' files. See docs/import-export.md."""

from rolegend_desktop.importers.findings import Findings, Found, Unreadable, Watch
from rolegend_desktop.importers.formats import read_bytes, read_file, read_text

__all__ = [
    "Findings",
    "Found",
    "Unreadable",
    "Watch",
    "read_bytes",
    "read_file",
    "read_text",
]
