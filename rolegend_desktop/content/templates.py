"""Turns the short TOML under resources/ into `model.definitions`, with named figures filled in.

resources/spells/README.md gives the format. It follows the records' own fields, so a new step,
modifier or question can be written as soon as the model has it.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin

import msgspec

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES

T = TypeVar("T")
Template = dict[str, Any]
Figures = Mapping[str, Any]

_FIGURE = re.compile(r"\$(?:\{(\w+)\}|(\w+))")
_HEADING = re.compile(r'^\["?([^]".]+)"?\]$', re.MULTILINE)
_DICE = re.compile(r"(\d+)(d\d+)?(.*)")


class TemplateError(ValueError):
    """A fault in a file under resources/."""


def sections(path: Path) -> dict[str, str]:
    """The text under each top-level heading, so that only what is asked for need be parsed."""
    text = path.read_text(encoding="utf-8")
    found = list(_HEADING.finditer(text))
    ends = [*(match.start() for match in found[1:]), len(text)]
    return {match[1]: text[match.start() : end] for match, end in zip(found, ends, strict=False)}


def for_edition(section: str, edition: str) -> Template:
    """One section's keys, with those of its edition's own table laid over them."""
    (template,) = tomllib.loads(section).values()
    own: Template = template.get(edition, {})
    shared = {key: value for key, value in template.items() if not key.isdigit()}
    return shared | own | {"figures": shared.get("figures", {}) | own.get("figures", {})}


def build(kind: type[T], template: Any, figures: Figures) -> T:
    """A record, or a tuple of them. The template's own `figures` join those that are given."""
    if isinstance(template, dict) and "figures" in template:
        figures = {**figures, **template["figures"]}
        template = {key: value for key, value in template.items() if key != "figures"}
    try:
        return msgspec.convert(_shaped(fill(template, figures), kind, figures), kind)
    except (msgspec.ValidationError, TemplateError) as error:
        raise TemplateError(f"{figures.get('name', 'A template')}: {error}") from error


def fill(value: Any, figures: Figures) -> Any:
    """With each $figure put in. One that is false takes its key or its place in a list with it."""
    if isinstance(value, str):
        if whole := _FIGURE.fullmatch(value):
            return _figure(whole[1] or whole[2], figures)
        if "$" not in value:
            return value
        text = _FIGURE.sub(lambda match: str(_figure(match[1] or match[2], figures)), value)
        return re.sub(r"(?<=\d)[+-]0\b", "", text.replace("+-", "-").replace("--", "+"))
    if isinstance(value, list):
        return [each for item in value for each in _spliced(item, fill(item, figures))]
    if not isinstance(value, dict):
        return value
    if "like" in value:
        given = {key: fill(item, figures) for key, item in value.items()}
        return _figure(given["like"], {**figures, **given})
    if "choose" in value and "steps" in value:
        name = value.get("as", "choice")
        options = fill(value["choose"], figures)
        steps = {option: fill(value["steps"], {**figures, name: option}) for option in options}
        return {"choose": steps, "required": value.get("required", False)}
    filled = {key: fill(item, figures) for key, item in value.items()}
    return {key: item for key, item in filled.items() if item is not None}


def _spliced(item: Any, filled: Any) -> Iterable[Any]:
    if filled is None:
        return ()
    return filled if isinstance(filled, list) and not isinstance(item, list) else (filled,)


def _figure(name: str, figures: Figures) -> Any:
    if name not in figures:
        raise TemplateError(f"there is no figure called {name}")
    value = figures[name]
    if isinstance(value, dict) and any(key.isdigit() for key in value):
        value = _at_level(value, _figure(value.get("by", "level"), figures))
    return None if value is False or value is None else fill(value, figures)


def _at_level(table: Template, level: int) -> Any:
    """The last row reached, and `plus` for each `every` levels beyond it."""
    row = max((int(key) for key in table if key.isdigit() and int(key) <= level), default=None)
    if row is None:
        return None
    value = table[str(row)]
    if "plus" not in table:
        return value
    times = (level - row) // table.get("every", 1)
    if isinstance(value, int):
        return value + times * table["plus"]
    base, plus = _DICE.fullmatch(value), _DICE.fullmatch(table["plus"])
    if not base or not plus or base[2] != plus[2]:
        raise TemplateError(f"{table['plus']} can't be added to {value}")
    return f"{int(base[1]) + times * int(plus[1])}{base[2] or ''}{base[3]}"


def _shaped(value: Any, kind: Any, figures: Figures) -> Any:
    """The long form of a value, which msgspec can read as that type."""
    if isinstance(value, msgspec.Struct):
        return msgspec.to_builtins(value)
    if get_origin(kind) is tuple:
        return _sequence(value, get_args(kind), figures)
    kinds = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    kinds = tuple(each for each in kinds if each is not NoneType)
    if str in kinds and not isinstance(value, dict):
        return str(value)
    if kinds == (int,) and value == "chosen":
        return None
    if kinds == (int,) and isinstance(value, str) and value.lstrip("-").isdigit():
        return int(value)
    records = _records(kinds)
    if not records:
        return value
    if None in records:
        record = records[None]
        keys = value if isinstance(value, dict) else {next(iter(_fields(record))): value}
        return _record(keys, record, figures)
    (tag, first), *rest = value.items() if isinstance(value, dict) else [(value, True)]
    if tag not in records:
        raise TemplateError(f"{tag} is not one of {', '.join(map(str, records))}")
    record = records[tag]
    keys = dict(rest if first is True else [(next(iter(_fields(record))), first), *rest])
    return {record.__struct_config__.tag_field: tag} | _record(keys, record, figures)


def _sequence(value: Any, kinds: tuple[Any, ...], figures: Figures) -> list[Any]:
    if kinds[-1] is not ...:
        # A name and its steps, which may have been spliced in beside it.
        first, *rest = value
        pair = first, rest[0] if len(rest) == 1 else rest
        return [_shaped(item, kind, figures) for item, kind in zip(pair, kinds, strict=True)]
    if kinds[0] is Part and isinstance(value, str | int):
        value = [_part(text) for text in str(value).split(" + ")]
    elif get_origin(kinds[0]) is tuple and isinstance(value, dict):
        value = list(value.items())
    items = value if isinstance(value, list | tuple) else [value]
    return [_shaped(item, kinds[0], figures) for item in items]


def _part(text: str) -> Template:
    figure, _, last = text.rpartition(" ")
    part: Template = {"type": last} if last in DAMAGE_TYPES else {}
    figure = figure if part else text
    if re.fullmatch(r"-?\d+", figure):
        return part | {"amount": max(0, int(figure))}
    return part | {"roll": figure} if figure else part


def _record(keys: Template, record: type[msgspec.Struct], figures: Figures) -> Template:
    fields = _fields(record)
    if record is d.Apply and (rules := {k: v for k, v in keys.items() if k not in fields}):
        keys = {k: v for k, v in keys.items() if k in fields} | {"rules": rules}
    if record is d.Save and "dc" not in keys:
        keys = keys | {"dc": _figure("dc", figures)}
    if unknown := keys.keys() - fields.keys():
        raise TemplateError(f"{record.__name__} has no {', '.join(sorted(unknown))}")
    return {key: _shaped(value, fields[key], figures) for key, value in keys.items()}


@cache
def _fields(record: type[msgspec.Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(record)}


@cache
def _records(kinds: tuple[Any, ...]) -> dict[str | None, type[msgspec.Struct]]:
    """By tag."""
    found = [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, msgspec.Struct)]
    return {cast(str | None, record.__struct_config__.tag): record for record in found}
