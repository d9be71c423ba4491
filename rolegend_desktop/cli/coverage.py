"""`rolegend coverage`. Run as a module, it writes the manual's page of the same registry."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from rolegend_desktop.campaign.coverage import DIFFERENCES, MEANINGS, Entry, registry
from rolegend_desktop.campaign.export import markdown_spans
from rolegend_desktop.model.options import PRESET_NAMES, PRESETS

PAGE = Path("docs/rules-coverage.md")
REGENERATE = "python -m rolegend_desktop.cli.coverage"


def run(arguments: argparse.Namespace) -> None:
    entries = registry().values()
    if arguments.json:
        keys = ("id", "status", "summary", "title", "source", "ruling")
        print(json.dumps([{key: getattr(entry, key) for key in keys} for entry in entries]))
        return
    for group, members in groupby(entries, lambda entry: entry.group):
        print(group)
        for entry in members:
            ruling = " (our ruling)" * bool(entry.ruling)
            print(f"  {entry.id:<29} {entry.status:<9} {entry.title}{ruling}")


def page() -> str:
    return "\n\n".join(_blocks()) + "\n"


def _blocks() -> Iterator[str]:
    from rolegend_desktop.cli.abilities import section

    entries = registry()
    yield "# Rules coverage"
    yield "## Where the Rolegend rules differ from SRD 5.2.1"
    rows = [
        f"| [{entry.title}](#{_anchor(entry)}) | {entry.under(PRESETS['rolegend'])} "
        f"| {entry.under(PRESETS['srd-5.2.1'])} |"
        for entry in (entries[rule] for rule in DIFFERENCES)
    ]
    yield "\n".join(["| Rule | Rolegend | SRD 5.2.1 |", "|---|---|---|", *rows])
    yield "## How to read this page"
    counts = Counter(entry.status for entry in entries.values())
    rows = [f"| {status} | {counts[status]} | {text} |" for status, text in MEANINGS.items()]
    yield "\n".join(["| Status | Rules | Meaning |", "|---|---|---|", *rows])
    yield (
        "Sections are those of SRD 5.2.1 unless they say otherwise. Each example is a scenario of "
        "`tests/scenarios/`, as the log shows it. The app has this page under Help. It is "
        f"generated from `resources/rules/` by `{REGENERATE}`, so make changes there."
    )
    for group, members in groupby(entries.values(), lambda entry: entry.group):
        yield f"## {group}"
        for entry in members:
            yield from _entry_blocks(entry)
    yield from section()


def _anchor(entry: Entry) -> str:
    return "".join(c for c in entry.title.lower().replace(" ", "-") if c.isalnum() or c == "-")


def _entry_blocks(entry: Entry) -> Iterator[str]:
    from rolegend_desktop.scenario.examples import example

    yield f"### {entry.title}"
    yield f"`{entry.id}` · **{entry.status}** · {entry.source}"
    yield entry.summary
    if entry.ruling:
        yield f"**Our ruling.** {entry.ruling}"
    if entry.option:
        yield "\n".join(
            f"- {PRESET_NAMES[p]}: {entry.under(rules)}" for p, rules in PRESETS.items()
        )
    if worked := example(entry.id):
        yield f"*Example: {worked.name}.* {worked.setting}"
        yield "\n".join(
            f"{number}. " + "<br>".join(map(markdown_spans, lines))
            for number, lines in enumerate(worked.steps, 1)
        )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
