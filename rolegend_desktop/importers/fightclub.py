"""Fight Club 5 and Game Master 5 compendiums."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import cast
from xml.etree.ElementTree import Element, ParseError, XMLPullParser
from xml.parsers.expat import ErrorString

from rolegend_desktop.content.spells import spell_listings
from rolegend_desktop.content.terms import types_in
from rolegend_desktop.importers import fightclub_creatures
from rolegend_desktop.importers.attack_flags import attack_in, lacks_damage
from rolegend_desktop.importers.findings import (
    MAX_ELEMENTS,
    MAX_NESTING,
    Findings,
    Found,
    Unreadable,
    Watch,
)
from rolegend_desktop.importers.printed import (
    SIZE_BY_LETTER,
    Printed,
    monster_from,
    recharge_text,
    spell_line,
    with_remark,
)
from rolegend_desktop.importers.values import leading_number, listed, printable
from rolegend_desktop.model.statblock import Section
from rolegend_desktop.model.vocabulary import ABILITIES

_CHUNK = 64 * 1024
_SECTIONS: dict[str, Section] = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus_action",
    "reaction": "reaction",
    "legendary": "legendary",
    "lair": "lair",
}
_BONUS_ACTION = re.compile(r" ?\(bonus action\)", re.IGNORECASE)
_ROLLED = re.compile(r"\| ?([-+]?[1-9]\d?) ?\|([^|\n]+)$", re.MULTILINE)
_LORE = {"description": "descriptions", "environment": "environments"}
_Children = dict[str, list[Element]]


def read(text: str, watch: Watch) -> Findings:
    if "<!ENTITY" in text:
        raise Unreadable("Its XML defines entities, which a Fight Club compendium never does.")
    others: Counter[str] = Counter()
    creatures = watch.each(list(_creatures(text, watch, others)))
    found = tuple(fightclub_creatures.read(element, _monster) for element in creatures)
    if not found:
        raise Unreadable("It is XML with no monsters or characters from Fight Club 5 in it.")
    left = listed(f"{tag[:20]} ({count:,})" for tag, count in others.most_common(10))
    notes = (f"Left out entries that are not creatures: {left}.",) if left else ()
    return Findings("Fight Club 5 XML", found, notes)


def _creatures(text: str, watch: Watch, others: Counter[str]) -> Iterator[Element]:
    """`others` counts a compendium's other entries, by kind."""
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    depth = events = 0
    try:
        for start in range(0, len(text), _CHUNK):
            watch.report(0)
            parser.feed(text[start : start + _CHUNK])
            for event, element in cast(Iterator[tuple[str, Element]], parser.read_events()):
                depth += 1 if event == "start" else -1
                if (events := events + 1) > 2 * MAX_ELEMENTS:
                    raise Unreadable(f"Its XML is past the limit of {MAX_ELEMENTS:,} elements.")
                if depth > MAX_NESTING:
                    raise Unreadable(f"Its XML is nested past the limit of {MAX_NESTING} levels.")
                if event == "end" and fightclub_creatures.is_creature(element):
                    yield element
                elif event == "end" and fightclub_creatures.tag_of(element) == "compendium":
                    kinds = map(fightclub_creatures.tag_of, element)
                    others.update(k for k in kinds if k not in ("monster", "npc", "pc"))
    except ParseError as error:
        line = error.position[0]
        raise Unreadable(f"Its XML is broken at line {line}: {ErrorString(error.code)}.") from None
    try:
        parser.close()
    except ParseError:
        raise Unreadable("Its XML is cut short. Export or download it again.") from None


def _children(element: Element) -> _Children:
    children: _Children = {}
    for child in element:
        children.setdefault(fightclub_creatures.tag_of(child), []).append(child)
    return children


def _text(children: _Children, tag: str, separator: str = ", ") -> str:
    texts = (printable("".join(child.itertext())).strip() for child in children.get(tag, ()))
    return listed(texts, separator)


def _monster(element: Element) -> Found:
    fields = _children(element)
    size = _text(fields, "size")
    # Older compendiums put the book after the type: "dragon, monster manual".
    kind, *source = re.split(r", (?![^(]{0,200}\))", _text(fields, "type"), maxsplit=1)
    printed = Printed(
        _text(fields, "name"),
        source=listed(source),
        size=SIZE_BY_LETTER.get(size.upper(), size),
        type=kind,
        alignment=_text(fields, "alignment"),
        ac=_text(fields, "ac"),
        hp=_text(fields, "hp"),
        initiative=_text(fields, "init"),
        speed=_text(fields, "speed"),
        scores={ability: leading_number(_text(fields, ability))[0] for ability in ABILITIES},
        saves=_text(fields, "save"),
        skills=_text(fields, "skill"),
        vulnerabilities=_text(fields, "vulnerable", "; "),
        resistances=_text(fields, "resist", "; "),
        immunities=_text(fields, "immune", "; "),
        conditions=_text(fields, "conditionimmune"),
        senses=_text(fields, "senses"),
        passive=leading_number(_text(fields, "passive"))[0],
        languages=_text(fields, "languages"),
        cr=_text(fields, "cr"),
    )
    for tag, section in _SECTIONS.items():
        for entry in fields.get(tag, ()):
            lair = entry.get("category") == "lair"
            _add_entry(printed, "lair" if lair else section, _children(entry), fields)
    if others := listed(printed.unmentioned(map(str.strip, _text(fields, "spells").split(",")))):
        printed.add("trait", "Other Spells", others)
    printed.passed_over = [what for tag, what in _LORE.items() if _text(fields, tag)]
    return monster_from(printed)


def _add_entry(printed: Printed, section: Section, entry: _Children, monster: _Children) -> None:
    name, text = _text(entry, "name"), _text(entry, "text", "\n")
    if name == "Source":
        printed.source = text
        return
    if section == "action" and _BONUS_ACTION.search(name):
        section, name = "bonus_action", _BONUS_ACTION.sub("", name)
    if section == "legendary" and name.lower().startswith("legendary actions"):
        name = ""
    if name and "(" not in name:
        name = with_remark(name, _remark(_text(entry, "recharge").upper()))
    if name == "Spellcasting" and text.endswith(":"):
        text += _spells(monster)
    if section != "trait" and (rolled := _ROLLED.search(_text(entry, "attack", "\n"))):
        text = _with_attack(name, text, int(rolled[1]), rolled[2], printed.flags)
    printed.add(section, name, text)


def _with_attack(name: str, text: str, bonus: int, dice: str, flags: list[str]) -> str:
    """The text is right where it can be read. Otherwise the app's own figures go before it."""
    attack = attack_in(text)
    if attack and not lacks_damage(text, attack):
        if attack.bonus != bonus:
            flags.append(f"{name}: its text’s {attack.bonus:+} is used, not the app’s {bonus:+}.")
        return text
    if not attack and re.search("saving throw", text, re.I) and "to hit" not in text.lower():
        return text
    reach = "Ranged" if re.match(r"\W*ranged", text, re.IGNORECASE) else "Melee"
    means = "Spell" if "spell attack" in text.lower() else "Weapon"
    kinds = types_in(text)
    damage = listed([dice, *(kinds if len(kinds) == 1 else ()), "damage"], " ")
    flags.append(f"{name}: read from the app’s figures, as a {reach.lower()} attack.")
    bonus = attack.bonus if attack else bonus
    return f"{reach} {means} Attack: {bonus:+} to hit. Hit: {damage}.\n{text}"


def _remark(recharge: str) -> str:
    if roll := re.fullmatch(r"D([1-6])", recharge):
        return recharge_text(int(roll[1]))
    rests = {"SHORT": "Recharges after a Short or Long Rest", "LONG": "Recharges after a Long Rest"}
    return rests.get(recharge, recharge.title())


def _spells(monster: _Children) -> str:
    """Game Master 5 moves the list out of the trait and drops the levels, which the SRD knows."""
    written = _text(monster, "slots")
    slots = [int(count) for count in re.findall(r"\d{1,2}", written)]
    # Fight Club starts with the number of cantrips; Game Master, with its last comma, doesn't.
    by_level = dict(enumerate(slots, 1 if written.endswith(",") or len(slots) < 10 else 0))
    levels = _spell_levels()
    names: dict[int, list[str]] = {}
    for name in filter(None, map(str.strip, _text(monster, "spells").split(","))):
        names.setdefault(levels.get(name.casefold(), -1), []).append(name)
    others = listed(names.pop(-1, ()))
    lines = [
        spell_line(level, by_level.get(level, 0), listed(names[level])) for level in sorted(names)
    ]
    return "\n".join(["", *lines, others and f"Other spells: {others}"])


@cache
def _spell_levels() -> dict[str, int]:
    return {spell.name.casefold(): spell.level for spell in spell_listings("2014").values()}
