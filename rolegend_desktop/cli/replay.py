"""`rolegend replay`."""

import argparse
import json
import sys
from collections.abc import Callable

from rolegend_desktop import scenario
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.action import Action
from rolegend_desktop.scenario.reading import MAX_BYTES, located


def run(arguments: argparse.Namespace) -> None:
    if str(arguments.file) == "-":
        scenarios = scenario.decode(sys.stdin.buffer.read(MAX_BYTES + 1))
    else:
        scenarios = scenario.read(arguments.file)
    dice = RandomDice(arguments.seed)
    # Played to the end first, so that a fault in the file prints nothing but the reason.
    with located(str(arguments.file)):
        steps = [
            played
            for each in scenarios
            for played in scenario.play(each, dice, _narrator() if arguments.narrate else None)
        ]
    for played in steps:
        line = played.figures
        if arguments.narrate:
            line["narration"] = played.action.narration if played.action else ""
        print(json.dumps(line))


def _narrator() -> Callable[[Action], str]:
    from rolegend_desktop.rowan.narrator import Narrator

    return Narrator(seed=0)
