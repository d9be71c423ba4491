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

from rolegend_desktop.content import catalogue
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.keystone.counters import in_lair
from rolegend_desktop.keystone.sheets import check_sheet, clean_name, completed
from rolegend_desktop.model.abilities import REACTION
from rolegend_desktop.model.commands import AnyCommand
from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.options import PRESETS, Options
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import MAX_CREATURES, Edition
from rolegend_desktop.scenario.fixed import Fixed

MAX_BYTES = 20_000_000

Json = dict[str, Any]
Shape = TypeVar("Shape")

_FIELDS = Creature.__struct_fields__
# The fields after these come of play.
_SHEET_KEYS = frozenset(_FIELDS[: _FIELDS.index("status")]) - {"id", "derived"} | {"from"}
_STATED = ("size", "ac", "initiative_bonus", "passive_perception", "attacks_per_action")
_DEFENCE_KEYS = ("resistances", "vulnerabilities", "immunities")
_COMMANDS = {command.__struct_config__.tag: command for command in get_args(AnyCommand)}
_UNKNOWN_FIELD = re.compile(r"Object contains unknown field `(.*?)`", re.DOTALL)


class ScenarioError(UserError):
    """The file is at fault, as against a step that the rules refuse."""


class Typed(Record, frozen=True, tag_field="do", tag="type"):
    line: str


class Step(NamedTuple):
    command: AnyCommand | Typed | Literal["undo", "redo"]
    dice: tuple[int, ...] = ()
    expect: Any = None
    fixed: Fixed | None = None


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
    lair: bool = False


class _Asides(msgspec.Struct):
    """The keys of a step that are no part of its command."""

    do: str
    dice: tuple[int, ...] = ()
    expect: Any = None
    fixed: Fixed | None = None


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
    if isinstance(data, dict) and data.get("creatures"):
        data = {"steps": [], **data}  # A forecast needs only the creatures.
    outline = _convert(data, _Outline)
    with located("rules"):
        options = _options(outline.rules)
    if len(outline.creatures) > MAX_CREATURES:
        raise ScenarioError(f"A table holds at most {MAX_CREATURES:,} creatures.")
    creatures: dict[str, Creature] = {}
    for number, sheet in enumerate(outline.creatures, 1):
        with located(f"creature {number}"):
            creature = _creature(sheet, options.edition)
            creature = in_lair(creature, outline.lair and not creature.in_party)
            clean_name(creature.name, "A creature")
            check_sheet(creature)
            if not 1 <= creature.hp <= creature.max_hp:
                raise ScenarioError("hp must be from 1 to max_hp. Reach 0 by a step.")
            if creatures.setdefault(creature.id, creature) is not creature:
                raise ScenarioError(f'There is already a creature named "{creature.name}".')
    steps = []
    for number, step in enumerate(outline.steps, 1):
        with located(f"step {number}"):
            steps.append(_step(step, options.edition))
    table = Table(options=options, creatures=creatures)
    return Scenario(str(outline.name or fallback_name), table, tuple(steps))


def _options(rules: Json) -> Options:
    return replace(PRESETS[_convert(rules, Options).preset], **rules)


def _creature(sheet: Json, edition: Edition) -> Creature:
    for key in sheet:
        if key not in _SHEET_KEYS:
            raise unknown("key", key, _SHEET_KEYS)
    sheet = dict(sheet)
    monster = _monster(_convert(sheet.pop("from"), str), edition) if "from" in sheet else None
    for key in ("size", "type"):
        if isinstance(sheet.get(key), str):
            sheet[key] = sheet[key].lower()
    if isinstance(sheet.get("skills"), dict):
        sheet["skills"] = {k.lower().replace("_", " "): v for k, v in sheet["skills"].items()}
    needed = {"name": monster.name, "max_hp": monster.max_hp} if monster else {}
    given = _convert({"hp": 0, **needed, **_with_full_defences(sheet)}, Creature)
    usual = new_creature(given.name, given.max_hp, given.kind)
    if monster is None and given.block and "abilities" not in sheet:
        usual = replace(usual, abilities=creature_from(given.block).abilities)
    usual = replace(monster, hp=given.max_hp) if monster else usual
    fields = {key: asdict(given)[key] for key in sheet}
    for key in ("saves", "scores", "skills"):
        fields[key] = getattr(usual, key) | getattr(given, key)
    creature = replace(usual, id=given.name, **fields)
    if creature.classes or creature.has or creature.masteries or creature.homebrew:
        # What the file gives stands, even where it is the default.
        stated = {key: getattr(creature, key) for key in _STATED if key in sheet}
        creature = replace(completed(_with_srd_names(creature, edition), edition), **stated)
    if not creature.counter(REACTION.name):
        creature = replace(creature, counters=(REACTION, *creature.counters))
    return creature


def _with_srd_names(creature: Creature, edition: Edition) -> Creature:
    from rolegend_desktop.content.heroes import choices
    from rolegend_desktop.content.heroes.lines import weapon_named

    classes = {name.lower(): level for name, level in creature.classes.items()}
    for name in classes:
        if name not in choices.classes():
            raise unknown("class", name, choices.classes())
    for name in creature.has:
        if not (choices.placed(name, edition, classes) or choices.placed(name, edition)):
            raise unknown('name in "has"', name, choices.everything(edition))
    for name in creature.masteries:
        if not weapon_named(name, edition):
            raise unknown("weapon", name, choices.weapon_names(edition))
    return replace(creature, classes=classes)


def _monster(name: str, edition: Edition) -> Creature:
    found = catalogue.candidates(name, edition)
    exact = [listing for listing in found if listing.match is catalogue.Match.EXACT]
    if not exact:
        raise unknown("monster", name, (listing.name for listing in found))
    return creature_from(exact[0].block)


def _use(data: Json) -> Json:
    """The format's short ways of saying what `UseAbility` spells out."""
    if "actor" in data:
        actor = data.pop("actor")
        data["actors"] = actor if isinstance(actor, list) else [actor]
    if "with" in data:
        data["extras"] = data.pop("with")
    if isinstance(choice := data.get("choice", []), list):
        data["routine"] = data["choice"] = [str(each) for each in choice]
    else:
        data["choice"] = [str(choice)]
    if isinstance(data.get("totals"), dict):
        totals = data["totals"] = dict(data["totals"])
        if "attack" in totals:
            data["to_hit"] = _each(totals.pop("attack"))
        for key in ("damage", "healing"):
            if key in totals:
                data["amounts"] = [[{"amount": total}] for total in _each(totals.pop(key))]
    return data


def _each(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _with_full_defences(data: Json) -> Json:
    """A bare "fire" stands for {"type": "fire"}."""
    return data | {
        key: [{"type": entry} if isinstance(entry, str) else entry for entry in data[key]]
        for key in _DEFENCE_KEYS
        if isinstance(data.get(key), list)
    }


def _step(data: Json, edition: Edition) -> Step:
    asides = _convert(data, _Asides)
    rest = {key: value for key, value in data.items() if key not in ("dice", "expect", "fixed")}
    if asides.do in ("undo", "redo"):
        if extra := rest.keys() - {"do"}:
            raise unknown("key", min(extra), _Asides.__struct_fields__)
        return Step("undo" if asides.do == "undo" else "redo", asides.dice, asides.expect)
    if asides.do == "type":
        return Step(_convert(rest, Typed), asides.dice, asides.expect, asides.fixed)
    return Step(_command(rest, edition), asides.dice, asides.expect, asides.fixed)


def _command(data: Json, edition: Edition) -> AnyCommand:
    do = _convert(data, _Asides).do
    if do not in _COMMANDS:
        raise unknown("step", do, [*_COMMANDS, "type", "undo", "redo"])
    # Sheets, rules and defences are written as at the top of the file, wherever they appear.
    data = dict(data)
    match do, data:
        case "add", {"creatures": sheets}:
            data["creatures"] = [
                _creature(sheet, edition) for sheet in _convert(sheets, list[Json])
            ]
        case "edit", {"creature": sheet}:
            data["creature"] = _creature(_convert(sheet, Json), edition)
        case "options", {"options": rules}:
            data["options"] = _options(_convert(rules, Json))
        case "batch", {"commands": commands}:
            data["commands"] = [
                _command(command, edition) for command in _convert(commands, list[Json])
            ]
        case "encounter", {"encounter": {"squads": list(squads)} as encounter}:
            sheets = (_convert(_convert(squad, Json).get("creature"), Json) for squad in squads)
            pairs = zip(squads, (_creature(sheet, edition) for sheet in sheets), strict=True)
            whole = [squad | {"creature": replace(creature, id="")} for squad, creature in pairs]
            data["encounter"] = encounter | {"squads": whole}
        case "use", _:
            data = _use(data)
        case "offer", {"creature": creature}:
            sketch = {"kind": "response", "creature": creature, "ability": data.pop("ability", "")}
            data["offer"] = sketch
            del data["creature"]
            if "use" in data:
                data["use"] = _use({"do": "use", "actor": creature, **_convert(data["use"], Json)})
        case "condition", {"traits": dict(traits)}:
            data["traits"] = _with_full_defences(traits)
    command: AnyCommand = _convert(data, _COMMANDS[do])
    return command
