"""Reads parties, monsters and encounters from other programs' files. See docs/import-export.md."""

from rolegend_desktop.importers.formats import read_bytes, read_file, read_text
from rolegend_desktop.importers.haul import Found, Haul, Unreadable, Watch

__all__ = [
    "Found",
    "Haul",
    "Unreadable",
    "Watch",
    "read_bytes",
    "read_file",
    "read_text",
]
