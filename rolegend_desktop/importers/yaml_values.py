"""YAML as lists, maps and strings, within limits. No tag is obeyed, so `no` and `010` stay text."""

import re
from collections.abc import Iterator
from typing import Any

from rolegend_desktop.importers.findings import MAX_NESTING, Unreadable
from rolegend_desktop.importers.values import quoted

MAX_YAML = 200_000
_ALIAS_GROWTH = 4
_NULLS = ("", "~", "null")
_COMMENT = re.compile(r" +(#.*)")
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)


def parse(text: str, first_line: int, flags: list[str]) -> Any:
    """`first_line` is where the text starts in its file."""
    import yaml

    if len(text) > MAX_YAML:
        raise Unreadable(f"Its YAML is past the limit of {MAX_YAML:,} characters.")
    # YAML forbids indenting with tabs, but editors do it.
    text = _INDENT.sub(lambda indent: indent[0].expandtabs(4), text)
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    try:
        return _Builder(yaml.parse(text, loader), text, flags).document()
    except yaml.MarkedYAMLError as error:
        line = first_line + (error.problem_mark.line if error.problem_mark else 0)
        raise Unreadable(f"Its YAML is broken at line {line:,}: {error.problem}.") from None
    except yaml.YAMLError:
        raise Unreadable("Its YAML holds a character that YAML doesn’t allow.") from None


def flattened(value: Any) -> str:
    """The words that were written, where commas and colons have made them a list or a map."""
    if isinstance(value, dict):
        pairs = ((key, flattened(item)) for key, item in value.items())
        return ", ".join(f"{key}: {item}" if item else key for key, item in pairs)
    if isinstance(value, list):
        return ", ".join(filter(None, map(flattened, value)))
    return "" if value is None else str(value).strip()


class _Builder:
    """Works from the parser's events, so that it can stop at a limit before any harm is done."""

    def __init__(self, events: Iterator[Any], text: str, flags: list[str]) -> None:
        self._events = events
        self._lines = text.split("\n")
        self._flags = flags
        self._anchors: dict[str, tuple[Any, int, int]] = {}  # Each value, its size and its depth.
        self._size = self._deepest = 0
        self._most = _ALIAS_GROWTH * len(text) + 10_000

    def document(self) -> Any:
        import yaml

        nodes = (event for event in self._events if isinstance(event, yaml.NodeEvent))
        documents = [each for event in nodes if (each := self._value(event, 0))]
        if len(documents) > 1:
            raise Unreadable("Its YAML is split by a line of dashes.")
        return documents[0] if documents else None

    def _value(self, event: Any, depth: int) -> Any:
        import yaml

        start, outer = self._size, self._deepest
        self._deepest = depth
        value: Any
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise Unreadable(f"Its YAML needs quotes around {quoted(f'*{event.anchor}')}.")
            value, size, height = self._anchors[event.anchor]
            self._grow(size, depth + height)
        elif isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value.lower() in _NULLS else event.value
            self._grow(len(event.value) + 1, depth)
            if value and not event.style:
                self._flag_comment(event.end_mark)
        else:
            self._grow(1, depth)
            items = []
            while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
                items.append(self._value(inner, depth + 1))
            value = items if isinstance(event, yaml.SequenceStartEvent) else self._map(items)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - start, self._deepest - depth
        self._deepest = max(outer, self._deepest)
        return value

    def _flag_comment(self, end: Any) -> None:
        """In "hits target #2 first", YAML ends the text at the hash."""
        if end.line < len(self._lines) and (
            rest := _COMMENT.match(self._lines[end.line], end.column)
        ):
            self._flags.append(f"Left out as a YAML comment: {quoted(rest[1])}.")

    def _grow(self, size: int, depth: int) -> None:
        self._size += size
        self._deepest = max(self._deepest, depth)
        if depth > MAX_NESTING:
            raise Unreadable(f"Its YAML is nested past the limit of {MAX_NESTING} levels.")
        if self._size > self._most:
            raise Unreadable(
                f"Its YAML’s aliases repeat it past the limit of {_ALIAS_GROWTH} times."
            )

    def _map(self, items: list[Any]) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, value in zip(map(flattened, items[::2]), items[1::2], strict=True):
            if key == "<<" and isinstance(value, dict):
                merged |= value
            elif isinstance(own.get(key), list) and isinstance(value, list):
                own[key] = own[key] + value
            elif value is not None or key not in own:
                if own.get(key) not in (None, value):
                    self._flags.append(f"{quoted(key)} is given twice; the last is used.")
                own[key] = value
        return merged | own
