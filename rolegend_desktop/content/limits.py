"""How often something can be used, from the remark after its name and from lists of spells."""

import re
from typing import NamedTuple

from rolegend_desktop.model.abilities import (
    LEGENDARY_ACTIONS,
    Counter,
    spell_slots_name,
)
from rolegend_desktop.model.statblock import Entry

_REMARK = re.compile(r"\s*\([^()]*\)")
_RECHARGE = re.compile(r"\brecharges?(?: on)?(?: an?)? ([1-6])\b", re.IGNORECASE)
_REST = re.compile(r"(?:\b(\d{1,3}) ?/ ?|\brecharges? (?:after|on) an? )(short|long|day)", re.I)
_COST = re.compile(r"\((?:costs )?(\d) actions\)", re.IGNORECASE)
_LEGENDARY_USES = re.compile(r"action uses: (\d{1,2})|(\d{1,2}) legendary actions", re.IGNORECASE)
_USUAL_LEGENDARY_USES = 3

_SPELL_LIST = re.compile(
    r"(?:at will|cantrips(?: \(at will\))?|(?P<daily>\d{1,2})/day(?P<each> each)?"
    r"|(?:\d\w\w[-–])?(?P<level>[1-9])\w\w[- ]level \((?P<slots>\d{1,2}) [^()]*\)) ?: ?",
    re.IGNORECASE,
)
_LISTED_SPELL = re.compile(r"(?P<name>[^\W\d][\w’'/ -]*\w)\*?(?: \((?P<remark>[^()]*)\))?")
_TITLE = r"[A-Z][\w’'/]+(?: (?:(?:of|and|with|without|from|to|the) )*[A-Z][\w’'/]+)*"
_NAMED_SPELL = re.compile(rf"(?P<name>{_TITLE})(?: \((?P<remark>[^()]*)\))?")
_CASTS = re.compile(rf"\bcasts? (?:the )?((?:{_TITLE}(?: \([^()]*\))?(?:,? or |, )?)+)")
_SLOT_LEVEL = re.compile(r"level (\d)|(\d)\w\w[- ]level")


class SpellUse(NamedTuple):
    """A spell that a stat block names, and what casting it uses up."""

    name: str
    level: int | None = None  # The slot that it is cast with, where the block says.
    counter: Counter | None = None


def title_of(entry: Entry) -> str:
    """The name without its remarks."""
    return _REMARK.sub("", entry.name).strip(" .")


def counter_of(entry: Entry) -> Counter | None:
    title = title_of(entry)
    remarks = " ".join(_REMARK.findall(entry.name))
    if match := _RECHARGE.search(remarks):
        return Counter(title, refill="recharge", recharge_on=int(match[1]))
    if (match := _REST.search(remarks)) and (uses := int(match[1] or 1)):
        return Counter(title, uses, "short_rest" if match[2].lower() == "short" else "long_rest")
    return None


def legendary_cost(entry: Entry) -> int:
    if entry.section != "legendary" or not entry.name:
        return 0
    match = _COST.search(entry.name)
    return int(match[1]) if match else 1


def legendary_counter(entries: tuple[Entry, ...]) -> Counter | None:
    legendary = [entry for entry in entries if entry.section == "legendary"]
    if not legendary:
        return None
    match = _LEGENDARY_USES.search(legendary[0].text)
    uses = int(match[1] or match[2]) if match else _USUAL_LEGENDARY_USES
    return Counter(LEGENDARY_ACTIONS, uses or _USUAL_LEGENDARY_USES, "turn")


def spell_list_lines(text: str) -> str:
    """Start a line at each "At Will:" or "1/Day:" that runs on from the text before it."""
    return re.sub(rf" (?={_SPELL_LIST.pattern})", "\n", text, flags=re.IGNORECASE)


def spell_uses(text: str) -> list[tuple[int, int, SpellUse]]:
    """Each with its start and end in the text."""
    found = [
        (*spell.span("name"), SpellUse(spell["name"], _slot_level(spell)))
        for casts in _CASTS.finditer(text)
        for spell in _NAMED_SPELL.finditer(text, *casts.span(1))
    ]
    headings = list(_SPELL_LIST.finditer(text))
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        line_end = (text + "\n").index("\n", heading.end())
        end = min(line_end, following.start()) if following else line_end
        for spell in _LISTED_SPELL.finditer(text, heading.end(), end):
            found.append((*spell.span("name"), _listed_use(heading, spell)))
    return found


def _listed_use(heading: re.Match[str], spell: re.Match[str]) -> SpellUse:
    name = spell["name"]
    if heading["level"] and (slots := int(heading["slots"])):
        level = int(heading["level"])
        return SpellUse(name, level, Counter(spell_slots_name(level), slots))
    uses = int(heading["daily"] or 0)
    counter = Counter(name[0].upper() + name[1:], uses) if uses else None
    return SpellUse(name, _slot_level(spell), counter)


def _slot_level(spell: re.Match[str]) -> int | None:
    match = _SLOT_LEVEL.search(spell["remark"] or "")
    return int(match[1] or match[2]) if match else None
