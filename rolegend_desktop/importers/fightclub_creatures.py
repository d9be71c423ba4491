"""Which elements of a Fight Club 5 or Game Master 5 file are creatures, and how each is read."""

import re
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.reader.titles import name_of
from rolegend_desktop.importers import fightclub_character
from rolegend_desktop.importers.characters import (
    CLASS_LEVEL,
    ClassLevels,
    character_from,
    classes_in,
    counters_of,
    hit_dice,
    sheet_fields,
    slot_counters,
    with_the_rest,
)
from rolegend_desktop.importers.fightclub_sheet import numbers
from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.printed import SIZES, SKILLS, with_remark
from rolegend_desktop.importers.values import Node, listed, one_line
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.vocabulary import ABILITIES

ReadMonster = Callable[[Element], Found]

_WOUNDED = re.compile(r"(-?\d{1,6}) ?/ ?(?=\d)")
_POOL = re.compile(r"(\d{1,2})d(\d{1,2})")


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2].lower()


def is_creature(element: Element) -> bool:
    if tag_of(element) not in ("pc", "npc", "character"):
        return tag_of(element) == "monster" and len(element) > 0
    # A `pc` may only wrap a `character`, and other programs' characters have other fields.
    figures = (child for child in element if (child.text or "").strip())
    return any(tag_of(child) in ("hp", "hpmax", "abilities", "label") for child in figures)


def read(element: Element, read_monster: ReadMonster) -> Found:
    tags = set(map(tag_of, element))
    if tag_of(element) == "monster" and not tags & {"abilities", "label"}:
        return read_monster(element)
    fields = Node(_value(element))
    if (fields["class"] and "abilities" in tags) or (
        tag_of(element) == "character" and "hp" not in tags
    ):
        return fightclub_character.read(fields)
    hp = fields["hp"].text or with_remark(fields["hpmax"].text, fields["hd"].text)
    wounded = _WOUNDED.match(hp)
    found = read_monster(_as_monster(element, fields, hp[wounded.end() :] if wounded else hp))
    if tag_of(element) in ("monster", "npc"):
        return found
    return _hero(found, fields, int(wounded[1]) if wounded else fields["hpcurrent"].number, hp)


def _value(element: Element) -> Any:
    """As JSON would have it, with the tags in lower case."""
    if not len(element):
        return (element.text or "").strip()
    children: dict[str, list[Any]] = {}
    for child in element:
        children.setdefault(tag_of(child), []).append(_value(child))
    if "text" in children:
        children["text"] = [listed((Node(each).text for each in children["text"]), "\n")]
    return {tag: values[0] if len(values) == 1 else values for tag, values in children.items()}


def _as_monster(element: Element, fields: Node, hp: str) -> Element:
    """As a compendium would have it. The apps' own files keep lists and codes in place of words."""
    words = {"name": fields["label"].text or fields["name"].text, "hp": hp}
    if fields["abilities"]:
        words |= zip(ABILITIES, map(str, numbers(fields["abilities"])), strict=False)
        words["ac"] = (
            with_remark(fields["ac"].text, fields["armor"].text)
            if fields["ac"]
            else fields["armor"].text
        )
        words["size"] = (
            _coded(SIZES, fields["size"]) if fields["size"].text.isdigit() else fields["size"].text
        )
        for tag, source, code, names in (
            ("save", "savingthrow", "ability", ABILITIES),
            ("skill", "skill", "id", tuple(SKILLS)),
        ):
            words[tag] = listed(
                each.text or f"{_coded(names, each[code])} {each['modifier'].count:+}"
                for each in (*fields[source], *(fields["save"] if tag == "save" else ()))
            )
    dropped = {*words, "label", *(("spells", "slots") if tag_of(element) == "pc" else ())}
    monster = Element("monster")
    monster.extend(child for child in element if tag_of(child) not in dropped)
    for entry in monster:
        _spell_out_attack(entry)
    for tag, text in words.items():
        SubElement(monster, tag).text = text
    return monster


def _spell_out_attack(entry: Element) -> None:
    """As "Bite|4|1d6+2", where it is kept as two fields."""
    fields = Node(_value(entry))
    for attack in (fields, *fields["attack"]):
        bonus = attack["atk"].text or attack["attackbonus"].text
        if bonus:
            damage = attack["dmg"].text or attack["damage"].text
            SubElement(entry, "attack").text = f"|{bonus}|{damage}"


def _coded(names: tuple[str, ...], code: Node) -> str:
    return names[code.count] if 0 <= code.count < len(names) else "Unknown"


def _hero(found: Found, fields: Node, hp: int | None, written_hp: str) -> Found:
    """Game Master's player character, whose `name` is "Race Class 3"."""
    block = found.item
    assert isinstance(block, StatBlock)
    creature = creature_from(block)
    described = fields["name"].text if fields["label"].text else ""
    level, classes = classes_in(described, fields["level"].number)
    pools = [ClassLevels("", int(count), int(die)) for count, die in _POOL.findall(written_hp)]
    slots = dict(enumerate(numbers(fields["slots"])[:9], 1))
    pact = sum(slots.values()) if [each.name.lower() for each in classes] == ["warlock"] else 0
    counters = [*hit_dice(classes or pools), *slot_counters({} if pact else slots, {}, pact, 0)]
    attacks = {attack.name for attack in creature.attacks}
    texts = (listed([e.name, e.text], ": ") for e in block.entries if name_of(e) not in attacks)
    hero = character_from(
        block.name,
        list(found.flags),
        **sheet_fields(creature) | {"counters": counters_of(*counters, *creature.counters)},
        hp=hp,
        level=level or sum(pool.levels for pool in pools) or None,
        character_class=one_line(CLASS_LEVEL.sub(r"\1", described)) or None,
        notes=listed([fields["description"].text, *texts], "\n") or None,
    )
    spells = [
        *fields["spells"].text.split(","),
        *(s["name"].text or s.text for s in fields["spell"]),
    ]
    items = [item["name"].text or item.text for item in fields["item"]]
    hero = with_the_rest(hero, map(name_of, block.entries), spells, items)
    others = {"skill": "skills", "speed": "speeds", "senses": "senses", "languages": "languages"}
    lost = (f"characters’ {what}" for tag, what in others.items() if fields[tag])
    return hero._replace(passed_over=tuple(lost))
