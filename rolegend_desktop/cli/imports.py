"""`rolegend import`: read files into the last campaign and the homebrew library."""

import argparse
import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.campaign.importing import apply_import
from rolegend_desktop.campaign.opening import last_path, open_last, pointing_to_backups
from rolegend_desktop.cli.bestiary import print_creatures
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.importers import Findings, Unreadable, read_file
from rolegend_desktop.importers.plan import Choice, Step, plan_for, steps_for, summary
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.table import Table


@pointing_to_backups()
def run(arguments: argparse.Namespace) -> None:
    files = [(path, read_named(path)) for path in arguments.files]
    choices = [Choice(found) for _, findings in files for found in findings.found]
    if arguments.dry_run:
        steps, outcome = _steps(choices, Table(), []), "Read {}. Nothing was kept."
    else:
        steps, outcome = _keep(choices), "Imported {}. Undo in the window takes it back."
    items = [step.found.item for step in steps if step.fate != "leave_out"]
    print_creatures(
        [
            creature_from(item) if isinstance(item, StatBlock) else item
            for item in items
            if isinstance(item, Creature | StatBlock)
        ],
        arguments.json,
    )
    if not arguments.json:
        print(outcome.format(summary(steps)))
    sys.stdout.flush()
    warnings = [f"{path.name}: {note}" for path, findings in files for note in findings.all_notes]
    for step in steps:
        left_out = [f"Left out. {step.why_not}"] if step.why_not else []
        warnings += [f"{step.found.item.name}: {flag}" for flag in (*left_out, *step.found.flags)]
    for warning in warnings:
        print(warning, file=sys.stderr)


def read_named(path: Path) -> Findings:
    """A refusal names the file."""
    try:
        return read_file(path)
    except Unreadable as error:
        raise Unreadable(f"{path.name or path}: {error}") from None


def _steps(choices: list[Choice], table: Table, homebrew: list[str]) -> list[Step]:
    steps = steps_for(choices, table, homebrew)
    if not summary(steps):
        first = steps[0]
        reasons = " ".join((first.why_not, *first.found.flags[:1]))
        raise Unreadable(f"Nothing can be imported. {first.found.item.name}: {reasons}")
    return steps


def _keep(choices: list[Choice]) -> list[Step]:
    homebrew = list(Library.read())
    last = last_path()
    _steps(choices, Campaign.read(last) if last else Table(), homebrew)  # A refusal makes no file.
    with ExitStack() as stack:
        campaign = stack.enter_context(open_last())
        steps = _steps(choices, campaign.table, homebrew)
        library = cache(lambda: stack.enter_context(Library.open()))
        apply_import(plan_for(steps, campaign.table, homebrew), campaign, library)
        for opened in (campaign, library()) if library.cache_info().currsize else (campaign,):
            if opened.news:
                print(opened.news, file=sys.stderr)
    return steps
