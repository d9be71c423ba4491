"""`rolegend abilities`: how much of each ability is played. Also the coverage page's section."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import get_args

from rolegend_desktop.content import statuses
from rolegend_desktop.content.spellbook import Status
from rolegend_desktop.content.srd.files import SOURCES
from rolegend_desktop.content.statuses import Row
from rolegend_desktop.model.statblock import StatBlock

_STATUSES: tuple[Status, ...] = get_args(Status)


def run(arguments: argparse.Namespace) -> None:
    if arguments.files:
        rows = [row for path in arguments.files for row in _in_file(path)]
    else:
        rows = statuses.of_the_srd(arguments.edition)
    if arguments.json:
        print(json.dumps([row._asdict() for row in rows]))
        return
    for heading, members in groupby(rows, lambda row: row.owner or f"{row.kind.title()}s"):
        print(heading)
        for row in members:
            print(f"  {_in_words(row.status):<15} {row.name}")
    for kind, counts in _counts(rows).items():
        print(f"{kind}: {', '.join(f'{counts[s]:,} {_in_words(s)}' for s in _STATUSES)}.")


def _in_file(path: Path) -> list[Row]:
    from rolegend_desktop.cli.imports import read_named

    blocks = []
    for found in read_named(path).found:
        if found.fault:
            print(f"{found.item.name}: Left out. {found.fault}", file=sys.stderr)
        elif isinstance(found.item, StatBlock):
            blocks.append(found.item)
    if not blocks:
        print(f"{path.name} has no stat block.", file=sys.stderr)
    return list(statuses.of_monsters(blocks))


def _in_words(status: Status) -> str:
    return status.replace("_", " ")


def _counts(rows: Sequence[Row]) -> dict[str, Counter[Status]]:
    counts: dict[str, Counter[Status]] = {}
    for row in rows:
        kind = "Monsters’ entries" if row.kind == "monster" else f"{row.kind.title()}s"
        counts.setdefault(kind, Counter())[row.status] += 1
    return counts


def section() -> Iterator[str]:
    """Paragraphs of Markdown."""
    books = {source: statuses.of_the_srd(edition) for edition, source in SOURCES.items()}
    yield "## Abilities"
    yield (
        "These figures are counted from the definitions, as `rolegend abilities` lists them. "
        "[Abilities](abilities.md) says what each status means."
    )
    lines = ["| Book | Kind | Played | Partly | Reminder | Not in a fight |", "|---" * 6 + "|"]
    for source, rows in books.items():
        for kind, counts in _counts(rows).items():
            figures = " | ".join(f"{counts[status]:,}" for status in _STATUSES)
            lines.append(f"| {source} | {kind} | {figures} |")
    yield "\n".join(lines)
    for source, rows in books.items():
        yield f"### Not wholly played in {source}"
        owners: dict[tuple[str, Status], list[str]] = {}
        for row in rows:
            if row.status in ("partly", "reminder"):
                owners.setdefault((row.name, row.status), []).append(row.owner or row.kind)
        lines = [f"| {n} | {s} | {'; '.join(who)} |" for (n, s), who in sorted(owners.items())]
        yield "\n".join(["| Ability | Status | Of |", "|---|---|---|", *lines])
