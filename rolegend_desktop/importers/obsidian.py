"""Obsidian notes: finding the Fantasy Statblocks in one, and what each is based on."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rolegend_desktop.importers import blocks, obsidian_block, yaml_values
from rolegend_desktop.importers.findings import MAX_LINES, Findings, Found, Unreadable, Watch
from rolegend_desktop.importers.markdown import without_links
from rolegend_desktop.importers.obsidian_block import Fields, fields_of, text_of
from rolegend_desktop.importers.obsidian_copies import changed, from_srd
from rolegend_desktop.importers.values import printable, quoted

_FENCE = re.compile(r"([> \t]*+)(?:[-*] )?(`{3,}+|~{3,}+) *+statblock\s*$", re.IGNORECASE)
_NAMES_FENCE = re.compile(r"(?:```|~~~) {0,9}statblock[ \t]*(?:[\r\n]|$)", re.IGNORECASE)
_SCORES_KEY = re.compile(r"[\r\n]\"?stats\"? ?:\s{1,9}[-\[]", re.IGNORECASE)
_STATBLOCK_KEY = re.compile(r"[\r\n]statblock ?: *\"?(?:true|yes)", re.IGNORECASE)
_KEY = re.compile(r"\"?\w+\"? ?:")
_HEADING = re.compile(r"#{1,6} +(.+)")
# Prose that YAML would take for a map or an alias.
_UNQUOTED = re.compile(r"^([ \t-]*+\"?\w+\"?: ++)(\*.*|[^\s\"'|>\[{&!].*: .*)$", re.MULTILINE)
# `traits: [[Name, text]]` is a list of one pair, though it looks like a link.
_LONE_PAIR = re.compile(r"((?:traits|actions): *\[)(\[[^\[\]\n|]{1,500}, )", re.IGNORECASE)
_LONGEST_CHAIN = 10
# What a vault files its notes by, which is no part of the monster.
_FILING = ("tags", "aliases", "cssclass", "cssclasses", "obsidianuimode", "title")


class _Block(NamedTuple):
    fields: Fields
    flags: list[str]
    heading: str = ""

    @property
    def name(self) -> str:
        return text_of(self.fields, "name")

    @property
    def original(self) -> str:
        return text_of(self.fields, *obsidian_block.ORIGINAL)


class _Fence(NamedTuple):
    text: str
    line: int
    heading: str
    closed: bool = True


def recognises(text: str) -> bool:
    if _NAMES_FENCE.search(text):
        return True
    is_yaml = text.startswith("---") or _KEY.match(text)
    return bool(is_yaml and (_SCORES_KEY.search(text) or _STATBLOCK_KEY.search(text)))


def read(text: str, watch: Watch) -> Findings | None:
    """None if the note turns out to hold no such block."""
    lines = re.split(r"\r\n?|\n", text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise Unreadable(f"It is past the limit of {MAX_LINES:,} lines. Import it in parts.")
    front, fences, prose = _parts(lines)
    notes: list[str] = []
    fenced = list(_readable(fences, watch, notes))
    matter = next(_readable([front], watch, notes), None) if front and front.text.strip() else None
    monsters = _with_front_matter(fenced, matter)
    originals: dict[str, _Block] = {}
    for block in monsters:
        originals.setdefault(block.name.casefold(), block)
    found = [_monster(block, originals) for block in watch.each(monsters)]
    in_prose = blocks.read(prose, watch)
    if in_prose and not fences and not any(map(_has_entries, monsters)):
        return None
    if in_prose:
        names = {each.item.name.casefold() for each in found}
        found += [each for each in in_prose.found if each.item.name.casefold() not in names]
    if not found and notes:
        raise Unreadable(notes[0].partition(". ")[2])
    if any(line.strip() and line[0] not in "#^" for line in prose.splitlines()):
        notes.append("The note’s text and pictures around the stat blocks are left out.")
    return Findings("Obsidian Fantasy Statblocks", tuple(found), tuple(notes)) if found else None


def _parts(lines: list[str]) -> tuple[_Fence | None, list[_Fence], str]:
    """The front matter, the fenced blocks, and the rest."""
    if _KEY.match(lines[0]) and not any(map(_FENCE.match, lines)):
        return _Fence("\n".join(lines), 1, ""), [], ""
    front, start = None, 0
    if lines[0].rstrip() == "---":
        end = next((n for n, line in enumerate(lines) if n and line.rstrip() == "---"), len(lines))
        if not any(map(_FENCE.match, lines[:end])):
            front, start = _Fence("\n".join(lines[1:end]), 2, ""), end + 1
    fences: list[_Fence] = []
    prose: list[str] = []
    heading = ""
    rest = enumerate(lines[start:], start + 1)
    for number, line in rest:
        if opening := _FENCE.match(line):
            body, closed = _body((line for _, line in rest), opening)
            fences.append(_Fence(body, number + 1, heading, closed))
            continue
        prose.append(line)
        if title := _HEADING.match(line):
            heading = title[1]
            if front and not front.heading:
                front = front._replace(heading=heading)
    return front, fences, "\n".join(prose)


def _body(lines: Iterator[str], opening: re.Match[str]) -> tuple[str, bool]:
    """Out of its callout or its list item, and whether its fence is closed."""
    quotes = re.compile(rf"(?:[ \t]*>){{0,{opening[1].count('>')}}}")
    body = []
    closed = False
    for line in lines:
        line = quotes.sub("", line, count=1).rstrip()
        closed = line.endswith(opening[2])
        body.append(line.rstrip(opening[2][0]) if closed else line)
        if closed:
            break
    return textwrap.dedent("\n".join(body)), closed


def _readable(fences: list[_Fence], watch: Watch, notes: list[str]) -> Iterator[_Block]:
    for fence in watch.each(fences):
        flags = [] if fence.closed else ["Its block is never closed. Is the note cut short?"]
        try:
            fields = _fields(fence, flags)
        except Unreadable as error:
            notes.append(f"Left out the block at line {fence.line - 1:,}. {error}")
        else:
            yield _Block(fields, flags, obsidian_block.plain(fence.heading))


def _fields(fence: _Fence, flags: list[str]) -> Fields:
    text = fence.text[: yaml_values.MAX_YAML + 1]
    if len(text) <= yaml_values.MAX_YAML:
        lines = _LONE_PAIR.sub(r"\1 \2", text).split("\n")
        text = "\n".join(without_links(printable(line.expandtabs(4))) for line in lines)
    try:
        value = yaml_values.parse(text, fence.line, flags)
    except Unreadable as error:
        with suppress(Unreadable):
            mended = _UNQUOTED.sub(lambda m: "{}'{}'".format(m[1], m[2].replace("'", "''")), text)
            return fields_of(yaml_values.parse(mended, fence.line, flags))
        raise error from None
    if not isinstance(value, dict):
        raise Unreadable("Its YAML has no fields, such as name and hp.")
    return fields_of(value)


def _with_front_matter(fenced: list[_Block], front: _Block | None) -> list[_Block]:
    """The front matter may hold the monster, repeat it, or only be about the note."""
    if front is None:
        return fenced
    name = front.name or text_of(front.fields, "title")
    declared = text_of(front.fields, "statblock").lower() in ("true", "yes")
    if not (declared or "stats" in front.fields or {"hp", "ac"} <= front.fields.keys()):
        return (
            [each._replace(heading=name) for each in fenced]
            if name and len(fenced) == 1
            else fenced
        )
    own = {key: value for key, value in front.fields.items() if key not in _FILING}
    name = name or (fenced[0].name or fenced[0].original if fenced else front.heading)
    front = front._replace(fields=own | {"name": name})
    monsters = []
    used = False
    for block in fenced:
        whole = "hp" in block.fields and "stats" in block.fields
        called = block.name or block.original or name
        if called.casefold() == name.casefold() or (
            whole and len(fenced) == 1 and not _has_entries(front)
        ):
            used = True
            block = _over_front_matter(block, front, whole)
        monsters.append(block)
    return monsters if used else [front, *monsters]


def _has_entries(block: _Block) -> bool:
    return bool(block.fields.keys() & obsidian_block.SECTIONS.keys())


def _over_front_matter(block: _Block, front: _Block, whole: bool) -> _Block:
    for key in ("hp", "ac"):
        here, there = text_of(block.fields, key), text_of(front.fields, key)
        if here and there and here.split()[0] != there.split()[0]:
            block.flags.append(f"The front matter’s {key} is {quoted(there)}; the block’s is used.")
    own = dict(block.fields)
    if block.original.casefold() == front.name.casefold():
        own = {key: value for key, value in own.items() if key not in obsidian_block.ORIGINAL}
    if whole:
        # Beside a whole block, `type` and the like are the vault's own labels.
        rules = {key: front.fields[key] for key in obsidian_block.RULES & front.fields.keys()}
        return block._replace(fields={"name": front.name} | rules | own)
    return _Block(changed(front.fields, own), front.flags + block.flags)


def _monster(block: _Block, originals: dict[str, _Block]) -> Found:
    flags = list(block.flags)
    fields = _completed(block, originals, flags, _LONGEST_CHAIN)
    name = block.name or block.original or block.heading
    return obsidian_block.read(fields | {"name": name}, flags)


def _completed(block: _Block, originals: dict[str, _Block], flags: list[str], links: int) -> Fields:
    base: Fields | None = {}
    if name := block.original:
        original = originals.get(name.casefold(), block)
        if original is not block and links:
            base = _completed(original, originals, flags, links - 1)
        elif base := from_srd(name):
            flags.append(f"It is based on {name}, whose figures are taken from the SRD.")
        else:
            flags.append(f"It is based on {quoted(name)}, which is not in this note or the SRD.")
    return changed(base or {}, block.fields)
