"""`rolegend roll` and `rolegend odds`."""

import argparse
import json
from fractions import Fraction

from rolegend_desktop.dice import Expression, RandomDice, odds, parse, roll_parts
from rolegend_desktop.dice.rolling import rolls_text
from rolegend_desktop.dice.summary import Band, Summary, bands, decimal, explosion_note, percent
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.rolls import Roll

MAX_TIMES = 1_000_000

_ROWS = 50
_BAR = 40


def run_roll(arguments: argparse.Namespace) -> None:
    if not 1 <= arguments.times <= MAX_TIMES:
        raise UserError(f"--times must be from 1 to {MAX_TIMES:,}, not {arguments.times:,}.")
    dice = RandomDice(arguments.seed)
    critical = Options().critical if arguments.critical else None
    parts = parse(arguments.notation, critical).parts
    for _ in range(arguments.times):
        rolls = roll_parts(dice, parts, critical)
        print(_as_json(rolls) if arguments.json else rolls_text(rolls))


def run_odds(arguments: argparse.Namespace) -> None:
    counts = odds.ways(arguments.notation)
    summary = Summary(counts)
    if not arguments.json:
        print(_chart(parse(arguments.notation), summary))
        return
    throws = sum(counts.values())
    figures = {
        "min": summary.minimum,
        "max": summary.maximum,
        "mean": str(summary.mean),
        "chances": {total: str(Fraction(count, throws)) for total, count in counts.items()},
    }
    print(json.dumps(figures))


def _as_json(rolls: tuple[Roll, ...]) -> str:
    faces = [die.face for roll in rolls for die in roll.dice]
    return f'{{"total": {sum(roll.total for roll in rolls)}, "faces": {faces}}}'


def _chart(expression: Expression, summary: Summary) -> str:
    few = len(summary.totals) <= _ROWS
    every = [Band(total, total) for total in summary.totals] if few else bands([summary], _ROWS)
    rows = [(band, chance) for band in every if (chance := summary.within(band))]
    tallest = max(chance for _, chance in rows)
    width = max(len("Total"), *(len(band.label) for band, _ in rows))
    lines = [
        f"{expression.notation}: average {decimal(summary.mean)}, "
        f"from {summary.minimum:,} to {summary.maximum:,}",
        "",
        f"{'Total':>{width}}   Chance  At least",
    ]
    for band, chance in rows:
        bar = "#" * round(_BAR * chance / tallest)
        at_least = percent(summary.at_least(band.low))
        lines.append(f"{band.label:>{width}}  {percent(chance):>7}  {at_least:>8}  {bar}".rstrip())
    if every[0].low > summary.minimum or every[-1].high < summary.maximum:
        lines.append("The rarest totals are left out; --json lists them all.")
    return "\n".join([*lines, explosion_note(expression)]).rstrip()
