"""A pasted stat block's traits and actions, from lines that may wrap anywhere."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from rolegend_desktop.importers.attack_flags import ATTACK_WORDING
from rolegend_desktop.importers.markdown import Line
from rolegend_desktop.importers.printed import Printed, with_leading_remark
from rolegend_desktop.importers.values import MAX_TEXT, quoted
from rolegend_desktop.model.statblock import Section

_SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "specialtraits": "trait",
    "features": "trait",
    "actions": "action",
    "bonusactions": "bonus_action",
    "reactions": "reaction",
    "legendaryactions": "legendary",
    "mythicactions": "legendary",
    "villainactions": "legendary",
    "lairactions": "lair",
}
_SMALL_WORDS = {
    "a", "against", "an", "and", "as", "at", "by", "for", "from", "in", "into", "of", "on", "or",
    "the", "to", "upon", "with", "without", "&",
}  # fmt: skip
_SENTENCE_STARTS = {"a", "an", "the", "it", "its", "if", "he", "she", "they", "this", "each", "on"}
_NAME = re.compile(r"([^\W_][^.:;!?()]{0,60}?(?: ?\([^()]{1,100}\)){0,3})([.:!?])(?: |$)")
_RULES = re.compile(r"(?:melee|ranged)[\w ]{1,25}attack(?: roll)?:|\w+ saving throw: ?dc", re.I)
_SPELL_LIST = re.compile(
    r"[•·] ?|at will|cantrips|\d/day|\d\w\w(?:[-–]\d\w\w)?[- ]level ?[(:]", re.I
)
_ENDED = re.compile(r"[.!?][)”\"]?$")
# Where the full stop was forgotten: no sentence goes on from these with a capital.
_UNSTOPPED = re.compile(r"(?:\b(?:attacks|damage|turn|feet|rest|success)|\([a-z][^()]*\))$")
_KEEPS_HYPHEN = re.compile(r"(?:\d|\b(?:half|non|self|two|one|yuan|foot|will|o'|off))-$", re.I)
_LIMIT = re.compile(r"\((?:recharge|\d/day|costs \d)", re.IGNORECASE)
_ONE_OF = re.compile(r"one of the following (\w+)")
_LONGEST_NAME = 7


@dataclass
class _Paragraph:
    section: Section
    name: str
    text: str


def starts_entries(line: Line) -> bool:
    name = _name(line, line.text)
    return bool(_section(line) or (name and not name[0].endswith("ft") and name[1]))


def add_entries(printed: Printed, lines: list[Line]) -> None:
    paragraphs: list[_Paragraph] = []
    section: Section = "trait"
    current: _Paragraph | None = None
    aside, in_lore = "", False  # A chapter has headings and lore between its stat blocks.
    lines = [line for line in lines if not line.text.isdigit()]  # Page numbers.
    index = 0
    while index < len(lines) and (line := lines[index]).kind != "end":
        index += 1
        following = lines[index].text if index < len(lines) else ""
        if "(" in line.text[-60:] and line.text.count("(") > line.text.count(")"):
            # The remark after a name can wrap.
            joined = replace(line, text=_joined(line.text, following))
            if not _name(line, line.text) and _name(joined, joined.text):
                line, index = joined, index + 1
        name = _name(line, line.text)
        ruled = bool(name and _RULES.match(f"{name[1]} {following}".strip()))
        limited = bool(name and _LIMIT.search(name[0]))
        free = name and (current is None or limited or line.bold or _ends_here(current.text))
        free = free or bool(name and name[1] and current and _UNSTOPPED.search(current.text[-100:]))
        if heading := _section(line):
            section, current, aside, in_lore = heading, None, "", False
        elif name and current and _is_option(name[0], current):
            current.text = _continued(current.text, replace(line, kind="paragraph"))
        elif name and (ruled or (free and (not in_lore or limited))):
            current = _Paragraph(section, *name)
            paragraphs.append(current)
            aside, in_lore = "", False
        elif aside:
            in_lore = True
        elif line.kind == "heading" or (_is_heading(line, current) and paragraphs):
            aside, current = line.text, None
        elif current:
            current.text = _continued(current.text, line)
        else:
            current = _Paragraph(section, "", line.text)
            paragraphs.append(current)
    for paragraph in paragraphs:
        printed.add(paragraph.section, paragraph.name, paragraph.text)
    if in_lore:
        printed.flags.append(f"The text under {quoted(aside)} is taken for lore, and left out.")
    elif current and index == len(lines) and not _ends_here(current.text):
        printed.flags.append(f"{current.name or 'Its text'} stops mid-sentence. Is it cut short?")


def _section(line: Line) -> Section | None:
    if len(line.text) > 30 or (line.text.endswith(".") and not line.bold) or line.text.islower():
        return None
    return _SECTIONS.get(re.sub(r"[ :.]", "", line.text).lower())


def _name(line: Line, text: str) -> tuple[str, str] | None:
    """The name that starts a line, and the rest."""
    if not (line.bold or text[:1].isupper()) or _SPELL_LIST.match(text) or _RULES.match(text):
        return None
    if line.bold:
        rest = text[len(line.bold) :]
        labels = rest.startswith(":") and line.bold.lower() in ("hit", "failure", "success")
        return None if labels else with_leading_remark(line.bold, rest.lstrip(".: "))
    match = _NAME.match(text)
    if not match:
        return None
    name, rest = with_leading_remark(match[1] + match[2].strip(".:"), text[match.end() :])
    words = match[1].partition("(")[0].split()
    if _RULES.match(rest) and ATTACK_WORDING.search(rest, 0, 40):
        return name, rest
    if match[2] == ":" or len(words) > _LONGEST_NAME:
        return None
    # Homebrew often capitalises only the first word.
    short = len(words) <= 3 and words[0].lower() not in _SENTENCE_STARTS and rest[:1].isupper()
    return (name, rest) if _is_title(words) or (short and line.kind == "paragraph") else None


def _is_option(name: str, parent: _Paragraph) -> bool:
    """Fire Breath under "one of the following breath weapons" shares its parent's recharge."""
    options = _ONE_OF.search(parent.text, 0, 200)
    return bool(options and name.lower().endswith(f" {options[1]}"))


def _is_title(words: list[str]) -> bool:
    capitals = all(not word[0].islower() or word in _SMALL_WORDS for word in words)
    return capitals and words[-1] not in _SMALL_WORDS


def _is_heading(line: Line, current: _Paragraph | None) -> bool:
    if current and not _ENDED.search(current.text[-8:]):
        return False
    words = line.text.split()
    return (
        0 < len(words) <= _LONGEST_NAME
        and not re.search(r"[.:]|,$", line.text)
        and _is_title(words)
    )


def _ends_here(text: str) -> bool:
    """A list of spells has no full stop."""
    if text.endswith("."):
        return True
    last_line = text[text.rfind("\n") + 1 :]
    in_list = _SPELL_LIST.match(last_line) or last_line.startswith("*")
    return bool(_ENDED.search(text[-8:]) or (in_list and not text.endswith((",", ":", "-"))))


def _continued(text: str, line: Line) -> str:
    if len(text) > MAX_TEXT:
        return text
    listing = _SPELL_LIST.match(line.text) and (":" in line.text or line.text[0] in "•·")
    if text and (listing or (line.kind == "paragraph" and _ends_here(text))):
        return f"{text}\n{line.text}"
    return _joined(text, line.text)


def _joined(text: str, more: str) -> str:
    if text.endswith(" -") and more[:1].islower():
        text = text[:-2] + "-"  # Some PDFs put a space before the hyphen.
    if not (text.endswith(("-", "—")) and text[-2:-1].isalnum()):
        return f"{text} {more}".strip()
    broken = text[-1] == "-" and more[:1].islower() and not _KEEPS_HYPHEN.search(text[-8:])
    return text[:-1] + more if broken else text + more
