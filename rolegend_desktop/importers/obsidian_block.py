"""The fields of one Fantasy Statblocks block, as a monster."""

import re
from collections.abc import Iterator
from typing import Any

from rolegend_desktop.content.defences import DEFENCE_LISTS
from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.markdown import without_links
from rolegend_desktop.importers.printed import Printed, monster_from, with_remark
from rolegend_desktop.importers.values import (
    MAX_TEXT,
    leading_number,
    listed,
    printable,
    quoted,
    without_emphasis,
    without_html,
)
from rolegend_desktop.importers.yaml_values import flattened
from rolegend_desktop.model.statblock import Section
from rolegend_desktop.model.vocabulary import ABILITIES, ABILITY_NAMES, Ability

Fields = dict[str, Any]

SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus_action",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "mythic_actions": "legendary",
    "lair_actions": "lair",
    "regional_effects": "lair",
}
ORIGINAL = ("monster", "creature", "extends")
_PREAMBLES = {"legendary_actions": "legendary_description", "mythic_actions": "mythic_description"}
# The keys that each line of a stat block may have. The first is the plugin's own.
_LINES = {
    "speed": ("speed",),
    "vulnerabilities": ("damage_vulnerabilities", "vulnerabilities"),
    "resistances": ("damage_resistances", "resistances"),
    "immunities": ("damage_immunities", "immunities"),
    "conditions": ("condition_immunities",),
    "gear": ("gear",),
    "senses": ("senses",),
    "languages": ("languages",),
    "cr": ("cr",),
}
RULES = {
    *SECTIONS, *_PREAMBLES.values(), *(key for keys in _LINES.values() for key in keys),
    "ac", "ac_class", "hp", "hit_dice", "modifier", "initiative", "stats", "saves", "saving_throws",
    "skillsaves", "skills", "spells", "spellsnotes", "passive",
}  # fmt: skip
_LORE = {"image": "pictures", "token": "pictures", "environment": "environments"}
_KNOWN = {
    *_LORE, *RULES, *ORIGINAL, *ABILITIES, "name", "source", "size", "type", "subtype", "alignment",
    # How the plugin draws and files it.
    "layout", "columns", "columnwidth", "columnheight", "forcecolumns", "dice", "render", "export",
    "bestiary", "statblock", "statblock_link",
}  # fmt: skip
_FIFTH_EDITION = re.compile(r"5e|5\.[125]|d&d|dnd|20[12]4", re.IGNORECASE)
_OTHER_GAME = re.compile(
    r"path(?:finder|2e)|pf ?[12]|starfinder|13th|\bfate\b|\bage\b|daggerheart|shadowdark|savage"
    r"|cthulhu|\bos[er]\b",
    re.IGNORECASE,
)
# The Dice Roller plugin's `dice: 1d20+4|text(+4)`.
_ROLLER = re.compile(r"`dice(?:-mod)?: ?([^`|]{1,80})([^`]{0,200})`")
_ROLLER_TEXT = re.compile(r"\|text\(([^()]*)\)")
# The same figures as the text has, in blocks copied from the plugin's bestiary.
_REPEATS_TEXT = ("attack_bonus", "damage_dice", "damage_bonus")


def fields_of(mapping: Any) -> Fields:
    """Those with a value, under the plugin's spelling of their keys."""
    items = mapping.items() if isinstance(mapping, dict) else ()
    return {
        re.sub(r"[ -](?=\w)", "_", key.lower()): value for key, value in items if value is not None
    }


def plain(value: Any) -> str:
    text = without_links(printable(flattened(value)[: MAX_TEXT + 1]))
    text = _ROLLER.sub(lambda m: t[1] if (t := _ROLLER_TEXT.search(m[2])) else m[1], text)
    return without_emphasis(without_html(text.replace("`", ""))).strip()


def text_of(fields: Fields, *keys: str) -> str:
    """Under the first of the keys that has any."""
    return next((text for key in keys if (text := plain(fields.get(key)))), "")


def entries_of(value: Any) -> list[tuple[str, str]]:
    """The name and text of each."""
    if isinstance(value, dict) and "name" not in fields_of(value):
        value = [{name: text} for name, text in value.items()]
    entries: list[tuple[str, str]] = []
    for name, text in map(_entry, _items(value)):
        # A stray dash before `desc` parts it from its name.
        if entries and not name and not entries[-1][1]:
            name = entries.pop()[0]
        entries.append((name, text))
    return entries


def read(fields: Fields, flags: list[str]) -> Found:
    printed = Printed(
        text_of(fields, "name"),
        source=text_of(fields, "source"),
        size=text_of(fields, "size"),
        type=with_remark(text_of(fields, "type"), text_of(fields, "subtype").strip("()")),
        alignment=text_of(fields, "alignment"),
        ac=_remarked(text_of(fields, "ac"), text_of(fields, "ac_class")),
        hp=_remarked(text_of(fields, "hp"), text_of(fields, "hit_dice")),
        initiative=text_of(fields, "modifier", "initiative"),
        scores=_scores(fields),
        saves=listed(_bonuses(_under(fields, "saves", "saving_throws"), flags)),
        skills=listed(_bonuses(_under(fields, "skillsaves", "skills"), flags)),
        passive=leading_number(text_of(fields, "passive"))[0],
        flags=flags,
    )
    if fault := _other_game(fields):
        return monster_from(Printed(printed.name))._replace(flags=(), fault=fault)
    for line, keys in _LINES.items():
        setattr(printed, line, _line(_under(fields, *keys), line))
    _add_entries(printed, fields)
    printed.passed_over = [what for key, what in _LORE.items() if key in fields]
    other = text_of(fields, "initiative")
    if other and leading_number(other)[0] != leading_number(printed.initiative)[0]:
        flags.append(f"Its initiative is also given as {quoted(other)}; its modifier is used.")
    if others := [key for key in fields if key not in _KNOWN and flattened(fields[key])]:
        flags.append(
            f"Left out, as a stat block has no place for it: {listed(map(quoted, others))}."
        )
    return monster_from(printed)


def _other_game(fields: Fields) -> str:
    layout = text_of(fields, "layout")
    if _FIFTH_EDITION.search(layout):
        return ""
    six_scores = None not in _scores(fields).values()
    if _OTHER_GAME.search(layout) or (layout and not six_scores):
        return f"Its layout, {quoted(layout)}, is not for fifth edition."
    if not six_scores and fields.keys() & {"abilitymods", "fage_stats"}:
        return "Its abilities are not those of fifth edition."
    return ""


def _items(value: Any) -> list[Any]:
    return [item for item in (value if isinstance(value, list) else [value]) if item is not None]


def _under(fields: Fields, *keys: str) -> list[Any]:
    return [item for key in keys for item in _items(fields.get(key))]


def _line(value: Any, line: str) -> str:
    items = [plain(item) for item in _items(value)]
    if line not in DEFENCE_LISTS:
        return listed(items)
    # In a list, "from nonmagical attacks" must not reach the items before its own.
    return listed(items, "; " if any("," in item for item in items) else ", ").lower()


def _remarked(figure: str, remark: str) -> str:
    remark = remark.strip("()")
    if not figure:
        return remark
    return figure if remark.casefold() in figure.casefold() else with_remark(figure, remark)


def _scores(fields: Fields) -> dict[Ability, int | None]:
    stats = fields.get("stats")
    if isinstance(stats, str):
        stats = stats.split(",")
    items = _items(stats)
    if all(isinstance(item, dict) for item in items):
        named = fields | {key: value for item in items for key, value in fields_of(item).items()}
        stats = [named.get(a, named.get(name.lower())) for a, name in ABILITY_NAMES.items()]
    if len(stats or ()) != len(ABILITIES):
        return dict.fromkeys(ABILITIES)
    numbers = (leading_number(plain(score))[0] for score in stats or ())
    return dict(zip(ABILITIES, numbers, strict=True))


def _bonuses(value: Any, flags: list[str]) -> Iterator[str]:
    for item in _items(value):
        if not isinstance(item, dict):
            yield plain(item)
            continue
        pairs = [_entry(item)] if "name" in fields_of(item) else item.items()
        for name, bonus in ((plain(name), plain(bonus)) for name, bonus in pairs):
            number, remark = leading_number(bonus)
            if number is not None:
                yield f"{name} {number:+}"
            if remark:
                flags.append(f"Left out of {quoted(name)}: {quoted(remark)}.")


def _entry(item: Any) -> tuple[str, str]:
    if isinstance(item, list):
        return plain(item[:1]), plain(item[1:])
    if not isinstance(item, dict):
        return "", plain(item)
    fields = fields_of(item)
    if len(item) == 1 and not any(key.lower() in ("name", "desc") for key in item):
        [(name, text)] = item.items()
        return plain(name), plain(text)
    lines = [text_of(fields, "desc", "description", "text")]
    for key, value in item.items():
        if key.lower() in ("traits", "entries"):
            lines += [listed(pair, ". ") for pair in entries_of(value)]
        elif key.lower() not in ("name", "desc", "description", "text", *_REPEATS_TEXT):
            # An unquoted comma in `{name: …, desc: …}` makes keys of the rest of the text.
            lines[0] = listed([lines[0], plain({key: value})])
    return text_of(fields, "name"), listed(lines, "\n")


def _add_entries(printed: Printed, fields: Fields) -> None:
    for key, section in SECTIONS.items():
        entries = entries_of(fields.get(key))
        preamble = text_of(fields, _PREAMBLES.get(key, ""))
        if entries and key in ("mythic_actions", "regional_effects"):
            # These share a section with others, and so need a title.
            preamble = listed([f"{key.replace('_', ' ').title()}:", preamble], " ")
        printed.add(section, "", preamble)
        for name, text in entries:
            if section == "legendary" and re.fullmatch(r"legendary actions?\.?", name.lower()):
                name = ""
            printed.add(section, name.rstrip(","), text)
    spells = [*_items(fields.get("spells")), *_items(fields.get("spellsnotes"))]
    if lines := listed(map(plain, spells), "\n"):
        printed.add("trait", "Spellcasting", lines)
