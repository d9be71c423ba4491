"""What can be typed after `rolegend`."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn, get_args

from rolegend_desktop import __version__
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import Edition
from rolegend_desktop.store.paths import CAMPAIGN_SUFFIX
from rolegend_desktop.store.recent import recent_campaigns

Run = Callable[[argparse.Namespace], None]
_PLACE = re.compile(r"[\w.:\[\]-]*:[\w-]*|[\d.]+|localhost")  # Not the name of a campaign.


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message[:1].upper()}{message[1:]}. See {self.prog} --help.")


class _Phrase(argparse.Action):
    """Several words as one, so that `roll 2d6 + 3` needs no quotes."""

    def __call__(self, _: object, found: object, words: Any, __: object = None) -> None:
        setattr(found, self.dest, words if isinstance(words, str) else " ".join(words))


def parse(words: Sequence[str]) -> argparse.Namespace:
    """`run` is the subcommand's function, or None to open the window on `campaign`."""
    words, place = _without_phones(words)
    arguments = _parse(words)
    arguments.phones = None
    if place is not None:
        if arguments.run:
            raise UserError("--phones opens the window, so it can't go with a command.")
        from rolegend_desktop.phones.addresses import read_place

        arguments.phones = read_place(place)
    return arguments


def _without_phones(words: Sequence[str]) -> tuple[list[str], str | None]:
    """Its value is optional, so argparse would take a campaign that follows it for one."""
    rest, place = list(words), None
    for n, word in enumerate(words):
        flag, given, value = word.partition("=")
        if flag == "--phones":
            follows = not given and n + 1 < len(words) and bool(_PLACE.fullmatch(words[n + 1]))
            place = words[n + 1] if follows else value
            del rest[n : n + 1 + follows]
            break
    return rest, place


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser, commands = _parser()
    first = next((word for word in words if not word.startswith("-")), None)
    if first is None or first in commands:
        return parser.parse_args(words)
    path = _campaign(first)
    if not path.exists() and not (path.suffix == CAMPAIGN_SUFFIX and path.parent.is_dir()):
        parser.error(f'"{first}" is neither a campaign nor a command ({", ".join(commands)})')
    if others := [word for word in words if word not in (first, "--")]:
        parser.error(f'"{others[0]}" can\'t follow the name of a campaign')
    return argparse.Namespace(run=None, campaign=path)


def _campaign(text: str) -> Path:
    """A file, or else the name of a recent campaign."""
    named = (entry.path for entry in recent_campaigns() if entry.name.casefold() == text.casefold())
    return Path(text) if Path(text).is_file() else next(named, Path(text))


def _parser() -> tuple[_Parser, list[str]]:
    parser = _Parser(
        prog="rolegend",
        usage="rolegend [CAMPAIGN] [--phones [ADDRESS:PORT]]\n       rolegend COMMAND [--json] ...",
        description="An offline DM screen for fifth edition. With no command it opens the window, "
        "on CAMPAIGN (a file or a recent campaign's name) or else on the last campaign.",
    )
    parser.add_argument("--version", action="version", version=f"Rolegend Desktop {__version__}")
    parser.add_argument("--json", action="store_true", help="print JSON, for programs")
    parser.add_argument(
        "--phones",
        nargs="?",
        metavar="ADDRESS:PORT",
        help="turn phones on, and print where to join",
    )
    parser.set_defaults(run=None, campaign=None)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", prog="rolegend")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        added = subparsers.add_parser(name, help=summary, description=f"{summary}.")
        added.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="as JSON")
        added.set_defaults(run=lambda arguments: _load(name)(arguments))
        return added

    replay = command("replay", "Play a scenario file, and print a line of JSON for each step")
    replay.add_argument("file", type=Path, metavar="FILE", help="or - for standard input")
    replay.add_argument("--narrate", action="store_true", help="add ROWAN's words to each line")
    replay.add_argument("--seed", type=int, metavar="N", help="repeat the dice that aren't given")

    forecast = command("forecast", "Play a scenario's fight many times, and print the chances")
    forecast.add_argument("file", type=Path, metavar="FILE", help="its steps set the scene")
    forecast.add_argument(
        "--fights", type=int, default=1000, metavar="N", help="1,000 unless given"
    )
    forecast.add_argument("--seed", type=int, metavar="N", help="the same N gives the same answer")
    forecast.add_argument("--jobs", type=int, metavar="N", help="or all cores but one")
    forecast.add_argument("--fire", choices=("spread", "focus"), default="spread", help="the foes'")

    show = command("show", "Print a campaign's table")
    show.add_argument("campaign", nargs="?", type=_campaign, metavar="CAMPAIGN", help="or the last")

    roll = command("roll", "Roll dice")
    roll.add_argument("--times", type=int, default=1, metavar="N", help="roll N times")
    roll.add_argument("--critical", action="store_true", help="as a critical hit")
    roll.add_argument("--seed", type=int, metavar="N", help="the same N gives the same rolls")
    for takes_dice in (roll, command("odds", "Print the exact chance of every total")):
        takes_dice.add_argument(
            "notation",
            nargs="+",
            action=_Phrase,
            metavar="NOTATION",
            help="such as 4d6kh3; put -- first if it starts with a minus",
        )

    bestiary = command("bestiary", "List or search the monsters")
    bestiary.add_argument("--edition", choices=get_args(Edition), default="2024")
    bestiary.add_argument("search", nargs="*", action=_Phrase, default="", metavar="SEARCH")

    abilities = command("abilities", "List the abilities, and how much of each Keystone plays")
    abilities.add_argument("--edition", choices=get_args(Edition), default="2024")
    abilities.add_argument("files", nargs="*", type=Path, metavar="FILE", help="or else the SRD")

    imports = command("import", "Read creatures from other tools' files")
    imports.add_argument("--dry-run", action="store_true", help="list them, and keep nothing")
    imports.add_argument("files", nargs="+", type=Path, metavar="FILE")

    command("coverage", "List the rules, and whether each is enforced, prompted or narrated")
    command("smoke-test", "Check that this copy works, in a window and a campaign of its own")
    return parser, list(subparsers.choices)


def _load(name: str) -> Run:
    """Plain imports, which PyInstaller can follow."""
    match name:
        case "replay":
            from rolegend_desktop.cli.replay import run
        case "forecast":
            from rolegend_desktop.cli.forecast import run
        case "show":
            from rolegend_desktop.cli.show import run
        case "roll":
            from rolegend_desktop.cli.dice import run_roll as run
        case "odds":
            from rolegend_desktop.cli.dice import run_odds as run
        case "bestiary":
            from rolegend_desktop.cli.bestiary import run
        case "abilities":
            from rolegend_desktop.cli.abilities import run
        case "import":
            from rolegend_desktop.cli.imports import run
        case "smoke-test":
            from rolegend_desktop.cli.smoke import run
        case _:
            from rolegend_desktop.cli.coverage import run
    return run
