"""5etools homebrew monsters."""

import re
from collections.abc import Iterator

from rolegend_desktop.content.challenge import proficiency_for
from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.fivetools_copies import SECTIONS, Originals
from rolegend_desktop.importers.fivetools_text import plain, spellcasting_text, text_of
from rolegend_desktop.importers.printed import (
    SIZE_BY_LETTER,
    Printed,
    monster_from,
    with_remark,
)
from rolegend_desktop.importers.values import Node, listed, quoted
from rolegend_desktop.model.vocabulary import ABILITIES, ability_modifier

_ALIGNMENTS = {
    "L": "lawful", "N": "neutral", "NX": "neutral", "NY": "neutral", "C": "chaotic", "G": "good",
    "E": "evil", "U": "unaligned", "A": "any alignment",
}  # fmt: skip
# What is read, and the site's own bookkeeping.
_KNOWN = re.compile(
    "|".join(
        [
            *ABILITIES,
            *(f"{key}(?:Header|Note)?" for key in SECTIONS),
            r"name|source|size|type|alignment\w*|ac|hp|speed|save|skill|vulnerable|resist|immune",
            r"conditionImmune|gear|senses|passive|languages|cr|initiative|spellcasting|variant",
            r"legendaryActions|legendaryGroup|_copy|_versions|page|group|alias|shortName|dragon\w+",
            r"\w+Tags\w*|(?:has|is)[A-Z]\w+|\w+(?:Inflict|Forced)\w*|token\w*|soundClip|srd\w*",
            r"basicRules\w*|\w+Sources|reprintedAs|attachedItems|uniqueId",
        ]
    )
)


def recognises(record: Node) -> bool:
    return "name" in record and ("_copy" in record or ("hp" in record and "str" in record))


def read(record: Node, originals: Originals, document: Node) -> Found:
    flags: list[str] = []
    monster = originals.completed(record, flags)
    source = monster["source"].text
    titles = (s["full"].text for s in document["_meta.sources"] if s["json"].text == source)
    hp = monster["hp"]
    printed = Printed(
        monster["name"].text,
        source=next(titles, source),
        size=listed((SIZE_BY_LETTER.get(size, size) for size in monster["size"].texts), " or "),
        type=_type(monster["type"]),
        alignment=monster["alignmentPrefix"].text + " " + _alignment(monster["alignment"]),
        ac=plain(_armour_class(monster["ac"])),
        hp=with_remark(hp["average"].text or hp["special"].text or hp.text, hp["formula"].text),
        speed=_speed(monster["speed"]),
        scores={ability: monster[ability].number for ability in ABILITIES},
        saves=listed(f"{name} {bonus.text}" for name, bonus in monster["save"].pairs),
        skills=listed(f"{name} {bonus.text}" for name, bonus in monster["skill"].pairs),
        vulnerabilities=_defences(monster, "vulnerable"),
        resistances=_defences(monster, "resist"),
        immunities=_defences(monster, "immune"),
        conditions=_defences(monster, "conditionImmune"),
        gear=listed((g["item"].text or g.text).partition("|")[0].title() for g in monster["gear"]),
        senses=plain(listed(monster["senses"].texts)),
        passive=monster["passive"].number,
        languages=plain(listed(monster["languages"].texts)),
        cr=monster["cr.cr"].text or monster["cr"].text,
        flags=flags,
    )
    printed.initiative = _initiative(monster["initiative"], printed)
    _add_entries(printed, monster)
    if group := monster["legendaryGroup.name"].text:
        lairs = [lair for lair in document["legendaryGroup"] if lair["name"].text == group]
        lairs = [lair for lair in lairs if lair["lairActions"] or lair["regionalEffects"]]
        for lair in lairs:
            printed.add("lair", "", text_of(lair["lairActions"]))
            if regional := text_of(lair["regionalEffects"]):
                printed.add("lair", "Regional Effects", regional)
        if not lairs:
            flags.append(f"Its lair is that of {quoted(group)}, which is not in this file.")
    for key, what in (("variant", "variants"), ("_versions", "other versions")):
        if names := listed(plain(each["name"].text) or "unnamed" for each in monster[key]):
            flags.append(f"Its {what} are left out: {names}.")
    printed.passed_over = monster.other_keys(_KNOWN)
    return monster_from(printed)


def _type(kind: Node) -> str:
    name = kind.text or kind["type"].text or listed(kind["type.choose"].texts, " or ")
    if swarm := SIZE_BY_LETTER.get(kind["swarmSize"].text):
        name = f"swarm of {swarm} {name}s"
    tags = (tag.text or f"{tag['prefix'].text} {tag['tag'].text}" for tag in kind["tags"])
    return with_remark(name, listed(tags))


def _alignment(alignment: Node) -> str:
    if len(alignment.texts) > 2:  # A set of allowed alignments.
        return "any alignment"
    choices = (each["special"].text or _alignment(each["alignment"]) for each in alignment)
    words = dict.fromkeys(_ALIGNMENTS.get(code, code) for code in alignment.texts)
    return " ".join(words) or listed(choices, " or ")


def _armour_class(options: Node) -> str:
    """The first, with the others as its remark."""
    values = [option.text or option["ac"].text or option["special"].text for option in options]
    remarks = [listed([*option["from"].texts, option["condition"].text]) for option in options]
    if not values:
        return ""
    others = (f"{value} {remark}" for value, remark in zip(values[1:], remarks[1:], strict=True))
    return with_remark(values[0], listed([remarks[0], *others], "; "))


def _speed(speed: Node) -> str:
    modes = []
    for mode, distance in speed.pairs:
        if feet := distance.text or distance["number"].text:
            name = "" if mode == "walk" else mode
            modes.append(f"{name} {feet} ft. {distance['condition'].text}".strip())
    for mode, others in speed["alternate"].pairs:
        modes += (f"{mode} {each['number'].text} ft. {each['condition'].text}" for each in others)
    return plain(speed.text or listed(modes))


def _defences(monster: Node, key: str) -> str:
    def clauses(items: Node) -> Iterator[str]:
        for item in items:
            if not item.is_object:
                yield item.text
                continue
            yield from clauses(Node([each.value for each in item[key] if each.is_object]))
            types = listed(item[key].texts)
            yield f"{item['preNote'].text} {types} {item['note'].text} {item['special'].text}"

    return plain(listed(clauses(monster[key]), "; "))


def _initiative(initiative: Node, printed: Printed) -> str:
    if times := initiative["proficiency"].count:
        dexterity = ability_modifier(printed.scores["dex"] or 10)
        return str(dexterity + times * proficiency_for(printed.cr))
    return initiative.text or initiative["initiative"].text


def _add_entries(printed: Printed, monster: Node) -> None:
    for key, section in SECTIONS.items():
        header = text_of(monster[f"{key}Header"] or monster[f"{key}Note"])
        if key == "legendary" and not header and (uses := monster["legendaryActions"].count):
            header = f"Legendary Action Uses: {uses}."
        printed.add(section, "", header)
        for entry in monster[key]:
            printed.add(
                section,
                plain(entry["name"].text),
                text_of(entry["entries"] or entry["entry"]) or entry.text,
            )
        for casting in monster["spellcasting"]:
            shown = casting["displayAs"].text
            if (shown if shown in SECTIONS else "trait") == key:
                printed.add(section, plain(casting["name"].text), spellcasting_text(casting))
