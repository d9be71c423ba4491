"""Reads a scenario file. A step is one of the model's commands, with names for ids."""

import difflib
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar, get_args

import msgspec
from msgspec.structs import asdict, replace

from rolegend_desktop.keystone.sheets import check_sheet, clean_name
from rolegend_desktop.model.abilities import REACTION
from rolegend_desktop.model.commands import AnyCommand
from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.options import PRESETS, Options
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import MAX_CREATURES

MAX_BYTES = 20_000_000

Json = dict[str, Any]
Shape = TypeVar("Shape")

_FIELDS = Creature.__struct_fields__
_SHEET_KEYS = frozenset(_FIELDS[: _FIELDS.index("status")]) - {"id"}  # The rest comes of play.
_DEFENCE_KEYS = ("resistances", "vulnerabilities", "immunities")
_COMMANDS = {command.__struct_config__.tag: command for command in get_args(AnyCommand)}
_UNKNOWN_FIELD = re.compile(r"Object contains unknown field `(.*?)`", re.DOTALL)


class ScenarioError(UserError):
    """The file is at fault, as against a step that the rules refuse."""


class Step(NamedTuple):
    command: AnyCommand | Literal["undo", "redo"]
    dice: tuple[int, ...] = ()
    expect: Any = None


class Scenario(NamedTuple):
    name: str
    table: Table
    steps: tuple[Step, ...]


class _Outline(Record, frozen=True):
    steps: list[Json]
    creatures: list[Json] = []
    rules: Json = {}
    name: Any = None
    source: Any = None


class _Asides(msgspec.Struct):
    """The keys of a step that are no part of its command."""

    do: str
    dice: tuple[int, ...] = ()
    expect: Any = None


def read(path: Path) -> list[Scenario]:
    with located(str(path)):
        try:
            with path.open("rb") as file:
                content = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise ScenarioError(f"{error.strerror}.") from error
        return decode(content)


def decode(content: bytes) -> list[Scenario]:
    data = _json(content)
    if data == []:
        raise ScenarioError("There is no scenario in it.")
    if not isinstance(data, list):
        return [_scenario(data, "scenario")]
    scenarios = []
    for number, item in enumerate(data, 1):
        with located(f"scenario {number}"):
            scenarios.append(_scenario(item, f"scenario {number}"))
    return scenarios


@contextmanager
def located(place: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise ScenarioError(f"{place}: {error}") from error


def unknown(what: str, word: str, known: Iterable[str]) -> ScenarioError:
    by_lower = {name.lower(): name for name in known}
    close = difflib.get_close_matches(word.lower()[:200], by_lower, n=1, cutoff=0.65)
    hint = f' Did you mean "{by_lower[close[0]]}"?' if close else ""
    return ScenarioError(f'Unknown {what} "{word[:200]}".{hint}')


def _json(content: bytes) -> object:
    if len(content) > MAX_BYTES:
        raise ScenarioError(f"A scenario file can be at most {MAX_BYTES // 10**6} MB.")
    try:
        data = json.loads(content, object_pairs_hook=_without_repeats, parse_float=_number)
        msgspec.json.encode(data)  # Finds half a surrogate pair, which JSON can spell.
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ScenarioError(f"This isn't JSON: {error.msg} ({place}).") from error
    except UnicodeError as error:
        raise ScenarioError("This isn't UTF-8 text. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise ScenarioError("A number is too long, or brackets are nested too deep.") from error
    return data


def _number(text: str) -> float:
    """Spreadsheets write 15 as 15.0."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise ScenarioError(f'The key "{key}" is given twice in one object.')
        found[key] = value
    return found


def _convert(data: object, shape: type[Shape]) -> Shape:
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at ")
        if found := _UNKNOWN_FIELD.fullmatch(problem):
            known = () if place else getattr(shape, "__struct_fields__", ())
            problem = str(unknown("key", found[1], known))
        else:
            problem = problem.replace("Object missing required field", "Missing key")
            problem = problem.replace("Invalid enum value", "Unknown word").replace("`", '"') + "."
        place = place.replace("`", "").replace("$.", "")
        raise ScenarioError(f"{place}: {problem}" if place else problem) from error


def _scenario(data: object, fallback_name: str) -> Scenario:
    outline = _convert(data, _Outline)
    with located("rules"):
        options = _options(outline.rules)
    if len(outline.creatures) > MAX_CREATURES:
        raise ScenarioError(f"A table holds at most {MAX_CREATURES:,} creatures.")
    creatures: dict[str, Creature] = {}
    for number, sheet in enumerate(outline.creatures, 1):
        with located(f"creature {number}"):
            creature = _creature(sheet)
            clean_name(creature.name, "A creature")
            check_sheet(creature)
            if not 1 <= creature.hp <= creature.max_hp:
                raise ScenarioError("hp must be from 1 to max_hp. Reach 0 by a step.")
            if creatures.setdefault(creature.id, creature) is not creature:
                raise ScenarioError(f'There is already a creature named "{creature.name}".')
    steps = []
    for number, step in enumerate(outline.steps, 1):
        with located(f"step {number}"):
            steps.append(_step(step))
    table = Table(options=options, creatures=creatures)
    return Scenario(str(outline.name or fallback_name), table, tuple(steps))


def _options(rules: Json) -> Options:
    return replace(PRESETS[_convert(rules, Options).preset], **rules)


def _creature(sheet: Json) -> Creature:
    for key in sheet:
        if key not in _SHEET_KEYS:
            raise unknown("key", key, _SHEET_KEYS)
    given = _convert({"hp": 0, **_with_full_defences(sheet)}, Creature)
    usual = new_creature(given.name, given.max_hp, given.kind)
    creature = replace(usual, id=given.name, **{key: asdict(given)[key] for key in sheet})
    if not creature.counter(REACTION.name):
        creature = replace(creature, counters=(REACTION, *creature.counters))
    return creature


def _with_full_defences(data: Json) -> Json:
    """A bare "fire" stands for {"type": "fire"}."""
    return data | {
        key: [{"type": entry} if isinstance(entry, str) else entry for entry in data[key]]
        for key in _DEFENCE_KEYS
        if isinstance(data.get(key), list)
    }


def _step(data: Json) -> Step:
    asides = _convert(data, _Asides)
    rest = {key: value for key, value in data.items() if key not in ("dice", "expect")}
    if asides.do in ("undo", "redo"):
        if extra := rest.keys() - {"do"}:
            raise unknown("key", min(extra), _Asides.__struct_fields__)
        return Step("undo" if asides.do == "undo" else "redo", asides.dice, asides.expect)
    return Step(_command(rest), asides.dice, asides.expect)


def _command(data: Json) -> AnyCommand:
    do = _convert(data, _Asides).do
    if do not in _COMMANDS:
        raise unknown("step", do, [*_COMMANDS, "undo", "redo"])
    # Sheets, rules and defences are written as at the top of the file, wherever they appear.
    data = dict(data)
    match do, data:
        case "add", {"creatures": sheets}:
            data["creatures"] = [_creature(sheet) for sheet in _convert(sheets, list[Json])]
        case "edit", {"creature": sheet}:
            data["creature"] = _creature(_convert(sheet, Json))
        case "options", {"options": rules}:
            data["options"] = _options(_convert(rules, Json))
        case "batch", {"commands": commands}:
            data["commands"] = [_command(command) for command in _convert(commands, list[Json])]
        case "condition", {"traits": dict(traits)}:
            data["traits"] = _with_full_defences(traits)
    command: AnyCommand = _convert(data, _COMMANDS[do])
    return command
