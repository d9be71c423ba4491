"""5etools' `_copy`: a monster written as changes to another."""

import re
from typing import Any

from rolegend_desktop.content import catalogue
from rolegend_desktop.content.defences import describe_defences
from rolegend_desktop.importers.fivetools_text import plain
from rolegend_desktop.importers.printed import MAX_ENTRIES, with_remark
from rolegend_desktop.importers.values import MAX_TEXT, Node, listed, quoted
from rolegend_desktop.model.statblock import Section, StatBlock
from rolegend_desktop.model.vocabulary import Edition

SECTIONS: dict[str, Section] = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus_action",
    "reaction": "reaction",
    "legendary": "legendary",
    "mythic": "legendary",
}
_SRD_BOOKS: dict[str, Edition] = {"mm": "2014", "xmm": "2024"}
_LONGEST_CHAIN = 10
# Any other pattern from a file could take for ever to match.
_PLAIN_WORDS = re.compile(r"(?:\\b)?[\w '’,-]+(?:\\b)?")
_PROSE = ["entries", "headerEntries", "footerEntries"]
_TAG = re.compile(r"(\{@[^{}]*\})")


class Originals:
    """The monsters that a copy can start from: those of its own file, and the SRD's."""

    def __init__(self, monsters: list[Node]) -> None:
        self._monsters = {_key(monster): monster for monster in monsters}

    def completed(self, monster: Node, flags: list[str], depth: int = 0) -> Node:
        copy = monster["_copy"]
        if not copy:
            return monster
        name = copy["name"].text
        if _key(copy) in self._monsters and depth < _LONGEST_CHAIN:
            fields = dict(self.completed(self._monsters[_key(copy)], flags, depth + 1).value or {})
        elif block := _from_srd(name, _SRD_BOOKS.get(copy["source"].text.lower())):
            flags.append(f"It is a copy of {name}, whose figures are taken from the SRD.")
            fields = _as_record(block)
        else:
            flags.append(f"It is a copy of {quoted(name)}, which is not in this file or the SRD.")
            fields = {}
        fields |= monster.value
        unapplied = ["template"] if copy["_templates"] or copy["_trait"] else []
        for key, changes in copy["_mod"].pairs:
            for change in list(changes)[:MAX_ENTRIES]:
                for target in (*SECTIONS, "spellcasting") if key == "*" else (key,):
                    if not _change(fields, target, change):
                        unapplied.append(change["mode"].text or key)
        if unapplied:
            names = quoted(listed(dict.fromkeys(unapplied)))
            flags.append(f"Some changes to the original could not be made: {names}.")
        return Node(fields)


def _key(monster: Node) -> tuple[str, str]:
    return monster["name"].text.casefold(), monster["source"].text.casefold()


def _from_srd(name: str, edition: Edition | None) -> StatBlock | None:
    listings = catalogue.listings(edition) if edition else ()
    return next((each.block for each in listings if each.name.casefold() == name.casefold()), None)


def _as_record(block: StatBlock) -> dict[str, Any]:
    record: dict[str, Any] = {
        "size": block.size,
        "type": block.type,
        "alignment": block.alignment,
        "ac": with_remark(str(block.ac), block.ac_note),
        "hp": {"average": block.max_hp, "formula": block.hit_dice},
        "speed": block.speed,
        "save": block.saves,
        "skill": block.skills,
        "initiative": block.initiative_bonus,
        "vulnerable": describe_defences(block.vulnerabilities),
        "resist": describe_defences(block.resistances),
        "immune": describe_defences(block.immunities),
        "conditionImmune": list(block.condition_immunities),
        "senses": block.senses,
        "passive": block.passive_perception,
        "languages": block.languages,
        "cr": block.cr,
    }
    record.update(block.scores.items())
    for entry in block.entries:
        key = next((key for key, section in SECTIONS.items() if section == entry.section), "trait")
        record.setdefault(key, []).append({"name": entry.name, "entries": [entry.text]})
    return record


def _change(fields: dict[str, Any], key: str, change: Node) -> bool:
    """Whether it could be made."""
    old = [item.value for item in Node(fields.get(key))]
    new = [item.value for item in change["items"]]
    names = [_title(Node(item)) for item in old]
    match change["mode"].text or change.text:
        case "remove":
            fields[key] = None
        case "appendArr":
            fields[key] = old + new
        case "appendIfNotExistsArr":
            fields[key] = old + [item for item in new if item not in old]
        case "prependArr":
            fields[key] = new + old
        case "insertArr":
            fields[key] = old[: change["index"].count] + new + old[change["index"].count :]
        case "removeArr":
            gone = {_title(name) for name in change["names"] or change["items"]}
            fields[key] = [item for item, name in zip(old, names, strict=True) if name not in gone]
        case "replaceArr" | "replaceOrAppendArr" as mode:
            wanted = _title(change["replace"])
            if wanted not in names and mode == "replaceArr":
                return False
            place = names.index(wanted) if wanted in names else len(old)
            fields[key] = old[:place] + new + old[place + 1 :]
        case "replaceTxt" if _PLAIN_WORDS.fullmatch(change["replace"].text):
            words = re.compile(change["replace"].text, re.I if "i" in change["flags"].text else 0)
            if "$" in (wording := change["with"].text[:200]):  # A reference to what was matched.
                return False
            fields[key] = _reworded(old, words, wording, change["props"].texts or _PROSE)
        case _:
            return False
    return True


def _title(item: Node) -> str:
    return plain(item["name"].text or item.text).casefold()


def _reworded(value: Any, old: re.Pattern[str], new: str, keys: list[str]) -> Any:
    """Only under `keys`, and never inside a tag, which names something else."""
    if isinstance(value, list):
        return [_reworded(item, old, new, keys) for item in value]
    if isinstance(value, dict):
        inner = [*keys, "items", "entry"]
        return {k: _reworded(v, old, new, keys) if k in inner else v for k, v in value.items()}
    if not isinstance(value, str) or len(value) > MAX_TEXT:
        return value

    def cased(match: re.Match[str]) -> str:
        return new[:1].upper() + new[1:] if match[0][0].isupper() else new

    pieces = _TAG.split(value)
    pieces[::2] = [old.sub(cased, piece) for piece in pieces[::2]]
    return "".join(pieces)
