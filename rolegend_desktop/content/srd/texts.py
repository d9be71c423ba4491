"""The SRDs' rules, items, feats and features, as text to read. Each is laid out when asked for."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from rolegend_desktop.content.condition_texts import condition_texts
from rolegend_desktop.content.srd.files import Raw, records_2014, records_2024
from rolegend_desktop.content.srd.spell_text_2024 import PARAGRAPH
from rolegend_desktop.content.srd.text_2014 import tidied
from rolegend_desktop.content.weapons import Weapon, weapons
from rolegend_desktop.model.vocabulary import Edition

HEADING = "# "  # Begins a line that is one.
FLAWED = "Our source for this entry lacks its end, or the layout of its table."

_HEADING_2014 = re.compile(r"^(#+) (.+)$", re.MULTILINE)
_DEEPEST_TOPIC = 4  # Below that, headings are the captions of tables.
# The 2024 package has the PDF's page furniture in its texts, and some entries inside others.
_FURNITURE = re.compile(
    r" System Reference Document 5\.2\.1 \d+| MOD SAVE| (?:General|Fighting Style|Epic Boon) Feats$"
    r"|(?<=\.) (?:Cost|\+10)$"
)
_INNER = re.compile(
    r" (Belt of Giant Strength|Feather Token|Ioun Stone|Potion of Giant Strength|Potions of Healing"
    r"|Spell Scroll|Two-Weapon Fighting) ((?:Wondrous Item|Potion|Scroll), Rarity Varies"
    r"(?: \([^)]*\))?|Fighting Style Feat \([^)]*\)) "
)
_MISNAMED = {
    "Walking Nine Lives Stealer": "Nine Lives Stealer",
    "Staff of Charming +10": "Staff of Charming",
}


class Text(NamedTuple):
    name: str
    kind: str
    about: str  # Under the name: "Wondrous Item, Rare".
    read: Callable[[], str]  # A line for each paragraph or table row; tabs between cells.


@cache
def texts(edition: Edition) -> tuple[Text, ...]:
    conditions = (
        Text(name.capitalize(), "Condition", "", partial("\n".join, paragraphs))
        for name, paragraphs in condition_texts(edition).items()
    )
    arms = (
        Text(each.name, "Weapon", f"{each.category} {each.reach} weapon", partial(_weapon, each))
        for each in weapons(edition)
    )
    others = _of_2024() if edition == "2024" else (*_rules_2014(), *_of_2014())
    return (*conditions, *arms, *others)


@cache
def item_names() -> tuple[str, ...]:
    every = (*texts("2024"), *texts("2014"))
    names = (t.name for t in every if t.kind in ("Magic item", "Weapon", "Armor", "Gear"))
    return tuple(dict.fromkeys(name for name in names if name != "Potions of Healing"))


def _facts(**facts: object) -> str:
    return "\n".join(f"{name.capitalize()}. {value}" for name, value in facts.items() if value)


def _weapon(weapon: Weapon) -> str:
    return _facts(
        damage=f"{weapon.dice} {weapon.type or ''}".strip(),
        properties=", ".join(weapon.properties),
        mastery=(weapon.mastery or "").capitalize(),
        cost=weapon.cost,
        weight=weapon.weight,
        special=weapon.special,
    )


def _armour(base: int, dex: bool, cap: int | None, strength: int | None, noisy: bool) -> str:
    bonus = " + Dex modifier" * dex + f" (max {cap})" * bool(cap)
    protection = f"AC {base}{bonus}" if base >= 10 else f"+{base} AC"
    return _facts(protection=protection, strength=strength, stealth="Disadvantage" * noisy)


def _of_2024() -> Iterator[Text]:
    for raw in records_2024("magic_items"):
        name = _MISNAMED.get(raw["name"]) or raw["name"]
        yield from _parted(name, "Magic item", raw["type_line"], raw["description"])
    for raw in records_2024("feats"):
        needs = f" (Prerequisite: {raw['prerequisite']})" * bool(raw.get("prerequisite"))
        yield from _parted(
            raw["name"], "Feat", f"{raw['category']} Feat{needs}", raw["description"]
        )
    for raw in records_2024("armor"):
        base = raw["base_ac"] or raw["ac_bonus"]
        limits = raw["dex_cap"], raw["strength_requirement"], raw["stealth_disadvantage"]
        lines = (
            _armour(base, raw["adds_dex"], *limits),
            _facts(cost=raw["cost"], weight=raw["weight"]),
        )
        yield Text(raw["name"], "Armor", raw["category"], partial("\n".join, lines))
    for raw in records_2024("classes"):
        for owner, key in ((raw["name"], "features"), (raw["subclass"], "subclass_features")):
            for each in raw[key]:
                about = f"{owner}, level {each['level']}"
                yield Text(each["name"], "Feature", about, partial(_prose, each["description"]))
    for raw in records_2024("species"):
        for each in raw["traits"]:
            about = f"{raw['name']}, summed up"
            yield Text(each["name"], "Trait", about, partial(_prose, each["description"]))


def _parted(name: str, kind: str, about: str, text: str) -> Iterator[Text]:
    pieces = [name, about, *_INNER.split(text)]
    for own, line, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if body:
            yield Text(own, kind, line, partial(_prose, body))


def _prose(text: str) -> str:
    text = PARAGRAPH.sub("\n", _FURNITURE.sub("", text))
    last = text.rpartition("\n")[2]
    whole = last.endswith((".", ".”", ".)")) or last.startswith("•")
    return text if whole else f"{text}…\n{FLAWED}"


def _rules_2014() -> Iterator[Text]:
    """A heading's entry runs to the next heading that is as high."""
    for raw in records_2014("RuleSections"):
        whole, title = raw["desc"], raw["name"]
        headings = list(_HEADING_2014.finditer(whole))
        yield Text(title, "Rule", "", partial(_markdown, whole[headings[0].end() :]))
        for place, heading in enumerate(headings[1:], 2):
            if len(heading[1]) <= _DEEPEST_TOPIC:
                ends = (h.start() for h in headings[place:] if len(h[1]) <= len(heading[1]))
                body = whole[heading.end() : next(ends, None)]
                yield Text(heading[2].strip(), "Rule", title, partial(_markdown, body))


def _markdown(text: str) -> str:
    # `tidied` drops the marks of headings, so they pass through it as another sign.
    return tidied("", _HEADING_2014.sub(r"§\2", text)).replace("§", HEADING)


def _paragraphs(paragraphs: list[str]) -> str:
    return _markdown("\n".join(paragraphs))


def _of_2014() -> Iterator[Text]:
    for raw in records_2014("MagicItems"):
        about, *body = raw["desc"]
        yield Text(raw["name"], "Magic item", about, partial(_paragraphs, body))
    for raw in records_2014("Equipment"):
        if "weapon_category" not in raw:
            kind = "Armor" if "armor_class" in raw else "Gear"
            about = raw.get("armor_category") or raw["equipment_category"]["name"]
            yield Text(raw["name"], kind, about, partial(_gear, raw))
    for raw in records_2014("Features"):
        about = f"{(raw.get('subclass') or raw['class_'])['name']}, level {raw['level']}"
        yield Text(raw["name"], "Feature", about, partial(_paragraphs, raw["desc"]))
    for module, kind, about in (
        ("Feats", "Feat", ""),
        ("Traits", "Trait", ""),
        ("Skills", "Rule", "Skill"),
        ("WeaponProperties", "Rule", "Weapon property"),
        ("DamageTypes", "Rule", "Damage type"),
    ):
        for raw in records_2014(module):
            yield Text(raw["name"], kind, about, partial(_paragraphs, raw["desc"]))


def _gear(raw: Raw) -> str:
    parts = [_paragraphs(raw.get("desc", []))]
    if ac := raw.get("armor_class"):
        limits = ac.get("max_bonus"), raw["str_minimum"], raw["stealth_disadvantage"]
        parts.append(_armour(ac["base"], ac["dex_bonus"], *limits))
    held = (
        each["item"]["name"] + f" × {each['quantity']}" * (each["quantity"] > 1)
        for each in raw.get("contents", ())
    )
    cost, speed = raw["cost"], raw.get("speed", {})
    facts = _facts(
        contents="; ".join(held),
        speed=f"{speed['quantity']} {speed['unit']}" if speed else "",
        capacity=raw.get("capacity"),
        cost=cost["quantity"] and f"{cost['quantity']:,} {cost['unit']}",
        weight=raw.get("weight") and f"{raw['weight']} lb.",
    )
    return "\n".join(filter(None, (*parts, facts)))
