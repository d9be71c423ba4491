"""A stat block's paragraphs and skills as text that the DM can type, and back."""

import re

from msgspec.structs import replace

from rolegend_desktop.content.terms import SIGN, notation
from rolegend_desktop.model.statblock import SECTION_TITLES, Entry, Section

_SECTIONS = {title.casefold(): section for section, title in SECTION_TITLES.items()}
# Up to six words, then any remarks, then a full stop.
_NAMED = re.compile(r"([^\s.:(]+(?: [^\s.:(]+){0,5}(?: ?\([^()]*\))*)\.(?:\s+(.*))?")
_BONUS = re.compile(rf"([^\W\d][^,;\d+−–-]{{0,40}}?) ?({SIGN} ?\d{{1,3}})")
_INDENT = "    "

# Wordings that the reader understands, for the DM to start from.
EXAMPLES = {
    "Attack": Entry(
        "action", "Strike", "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Slashing damage."
    ),
    "Saving throw": Entry(
        "action",
        "Blast (Recharge 5–6)",
        "Dexterity Saving Throw: DC 13, each creature in a 15-foot Cone. "
        "Failure: 14 (4d6) Fire damage. Success: Half damage.",
    ),
    "Regeneration": Entry(
        "trait", "Regeneration", "It regains 5 Hit Points at the start of each of its turns."
    ),
    "Reaction": Entry("reaction", "Riposte", "When an attack misses it, it makes one attack."),
    "Legendary": Entry("legendary", "Lunge", "It moves 10 feet and makes one attack."),
}


def write_entries(entries: tuple[Entry, ...]) -> str:
    paragraphs = []
    section = None
    for entry in entries:
        if entry.section != section:
            section = entry.section
            paragraphs.append(SECTION_TITLES[section].upper())
        text = f"{entry.name}. {entry.text}" if entry.name else _INDENT + entry.text
        paragraphs.append(text.replace("\n", f"\n{_INDENT}"))
    return "\n\n".join(paragraphs)


def read_entries(text: str) -> tuple[Entry, ...]:
    """A line that is indented, or starts with no name, carries on the paragraph above."""
    entries: list[Entry] = []
    section: Section = "trait"
    continuing = False
    for line in text.splitlines():
        words = line.strip()
        named = None if line[:1].isspace() else _NAMED.fullmatch(words)
        if heading := _SECTIONS.get(words.casefold().rstrip(":.")):
            section, continuing = heading, False
        elif named:
            entries.append(Entry(section, named[1], named[2] or ""))
            continuing = True
        elif words and continuing:
            entries[-1] = replace(entries[-1], text=f"{entries[-1].text}\n{words}".strip())
        elif words:
            entries.append(Entry(section, "", words))
            continuing = True
    return tuple(entries)


def write_skills(skills: dict[str, int]) -> str:
    return ", ".join(f"{skill} {bonus:+}" for skill, bonus in skills.items())


def read_skills(text: str) -> dict[str, int]:
    return {skill_name(name): int(notation(bonus)) for name, bonus in _BONUS.findall(text)}


def skill_name(name: str) -> str:
    return name.strip().title().replace(" Of ", " of ")


def with_entry(entries: tuple[Entry, ...], entry: Entry) -> tuple[Entry, ...]:
    """Last in its section, with the sections in the books' order."""
    order = list(SECTION_TITLES)
    return tuple(sorted((*entries, entry), key=lambda each: order.index(each.section)))
