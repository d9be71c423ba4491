"""A character as Fight Club 5 exports or backs it up."""

import re
from collections.abc import Iterator

from rolegend_desktop.content.terms import TYPE
from rolegend_desktop.importers.characters import (
    ClassLevels,
    character_from,
    class_text,
    counter,
    counters_of,
    defence_fields,
    features_named,
    hit_dice,
    slot_counters,
    with_the_rest,
)
from rolegend_desktop.importers.fightclub_sheet import FightClubSheet, class_level, numbers
from rolegend_desktop.importers.fightclub_weapons import damage_type, weapon_attacks
from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.hero_attacks import damage_part, distinct, sneak_attack_dice
from rolegend_desktop.importers.hero_choices import feature_text, spell_text, with_choices
from rolegend_desktop.importers.printed import SKILLS, short_name
from rolegend_desktop.importers.values import MAX_TEXT, Node, listed, paragraphs, quoted
from rolegend_desktop.model.abilities import Attack, Counter
from rolegend_desktop.model.hero import Homebrew
from rolegend_desktop.model.vocabulary import ABILITIES

_HIT_DICE = {1: 6, 2: 8, 3: 10, 4: 12}
_SHORT_REST = 1
_RANGED = 2
_RESISTANCE = re.compile(
    r"(?:^|\.|\band) ?you have resistance (?:to|against) "
    rf"((?:{TYPE}|damage|and|,| ){{1,30}}) damage(?:\.|, and)",
    re.IGNORECASE | re.MULTILINE,
)
_TERM = re.compile(r"([-+]?)(%\d\d?|\d{1,4}(?:d[1-9]\d?)?)")
_KNOWN = re.compile(
    r"version|uid|id|name|abilities|hp(?:max|current|temp)|unarmed|race|background|class|feat|item"
    r"|container|note|monster|attack|tracker|mod|spell|proficiency|slots(?:current)?|money|e?xp"
    r"|imagedata|expanded"
)
_PERSONAL = ("align", "personality", "ideals", "bonds", "flaws")
_LOOKS = ("age", "height", "weight", "eyes", "skin", "hair")


def read(character: Node) -> Found:
    flags: list[str] = []
    sheet = FightClubSheet(character, flags)
    # The app leaves out a figure that is 0. Other tools leave out what they don't track.
    zero = 0 if "uid" in character else None
    classes = [_class_levels(each, zero) for each in sheet.classes]
    if not classes:
        flags.append("They have no class levels.")
    if others := listed(map(quoted, character.other_keys(_KNOWN))):
        flags.append(f"Left out, as their meaning is not known: {others}.")
    race = character["race"]
    resisted = (_RESISTANCE.findall(feature["text"].text) for feature in race["feat"])
    attacks = [
        *_own_attacks(character, sheet),
        *weapon_attacks(sheet, sneak_attack_dice(map(_plainly_named, classes))),
    ]
    found = character_from(
        character["name"].text,
        flags,
        max_hp=character["hpmax"].number,
        hp=_or(character["hpcurrent"], zero),
        temp_hp=character["hptemp"].count,
        ac=sheet.ac,
        level=sheet.level or None,
        character_class=class_text(race["name"].text, classes),
        scores=sheet.scores,
        saves={ability: sheet.save(ability) for ability in ABILITIES},
        initiative_bonus=sheet.initiative,
        medicine_bonus=sheet.skill("Medicine"),
        passive_perception=sheet.passive_perception,
        features=features_named(sheet.unplaced_features),
        attacks=distinct(attacks),
        counters=counters_of(*hit_dice(classes), *_slots(character), *_trackers(sheet, zero)),
        notes=_notes(character, flags) or None,
        **defence_fields({"resistances": listed((listed(each) for each in resisted), "; ")}, flags),
    )
    spells = [spell["name"].text for holder in sheet.holders for spell in holder["spell"]]
    # A subclass is written into the class's name, "Rogue: Thief", or into a feature's.
    subclasses = [re.sub(r"^\w+\W*|[)\]]", "", each.name) for each in classes]
    found, chosen = with_choices(
        found,
        ((each.name, each.levels) for each in classes),
        race["name"].text,
        [*subclasses, *(feature["name"].text for feature in sheet.features)],
        spells,
        sheet.unplaced_items,
        {skill: sheet.skill(skill) for skill in SKILLS},
        _texts(sheet),
    )
    found = with_the_rest(found, sheet.unplaced_features, spells, sheet.unplaced_items, chosen)
    passed_over = [
        "descriptions",
        "characters’ speeds",
    ]
    passed_over += ["pictures"] * ("imagedata" in character)
    passed_over += ["experience"] * bool(character["xp"] or character["exp"])
    passed_over += ["money"] * bool(character["money"])
    return found._replace(passed_over=tuple(passed_over))


def _texts(sheet: FightClubSheet) -> Iterator[Homebrew]:
    for spell in (each for holder in sheet.holders for each in holder["spell"]):
        name, time, lasts = (spell[key].text for key in ("name", "time", "duration"))
        yield spell_text(
            name, spell["level"].count, time, lasts, False, "\n".join(spell["text"].texts)
        )
    for feature in sheet.features:
        yield feature_text(feature["name"].text, "\n".join(feature["text"].texts))


def _or(figure: Node, absent: int | None) -> int | None:
    return absent if figure.number is None else figure.number


def _class_levels(each: Node, zero: int | None) -> ClassLevels:
    level, left = class_level(each), _or(each["hdcurrent"], zero)
    die = _HIT_DICE.get(each["hd"].count, each["hd"].count)
    return ClassLevels(each["name"].text, level, die, 0 if left is None else level - left)


def _plainly_named(each: ClassLevels) -> ClassLevels:
    """Compendiums have "Rogue [2024]" and "Rogue: Thief"."""
    return each._replace(name=re.split(r"\W", each.name)[0])


def _slots(character: Node) -> list[Counter]:
    """The character's own lists count what is spent. A list starts with the cantrips."""

    def held(holder: Node) -> tuple[dict[int, int], dict[int, int]]:
        slots = {n: count for n, count in enumerate(numbers(holder["slots"])[1:10], 1) if count}
        left = dict(enumerate(numbers(holder["slotscurrent"])))
        return slots, {n: count - left.get(n, count) for n, count in slots.items()}

    casters = [each for each in character["class"] if held(each)[0]]
    pacts = [
        each
        for each in casters
        if each["slotsreset"].count == _SHORT_REST
        or each["name"].text.lower().startswith("warlock")
    ]
    others = [each for each in casters if each not in pacts]
    slots, used = held(character if character["slots"] or not others else others[0])
    pact, pact_used = held(pacts[0]) if pacts else ({}, {})
    if pacts and not others and slots:
        pact, pact_used, slots = slots, used, {}
    return slot_counters(slots, used, sum(pact.values()), sum(pact_used.values()))


def _trackers(sheet: FightClubSheet, zero: int | None) -> Iterator[Counter]:
    for tracker in (each for holder in sheet.holders + sheet.items for each in holder["tracker"]):
        name, formula = tracker["label"].text, tracker["formula"].text or tracker["value"].text
        dice, maximum = _worked_out(formula, sheet) or ("", 0)
        if dice or maximum < 1:
            sheet.flags.append(f"{name} is left out: its uses are given as {quoted(formula)}.")
            continue
        left = _or(tracker["value"], zero)
        short = tracker["resettype"].count == _SHORT_REST
        yield counter(name, maximum, 0 if left is None else maximum - left, short)


def _own_attacks(character: Node, sheet: FightClubSheet) -> Iterator[Attack]:
    """Those that the player typed in."""
    for attack in character["attack"]:
        name = short_name(attack["name"].text, sheet.flags)
        written = attack["attackbonus"].text or "0", attack["damage"].text
        bonus, damage = (_worked_out(formula, sheet) for formula in written)
        if not bonus or bonus[0] or not damage:
            sheet.flags.append(f"{name} is left out: it is given as {quoted(listed(written))}.")
            continue
        (dice, added), kind = damage, damage_type(attack)
        if kind is None:
            sheet.flags.append(f"{name}: its damage type could not be read.")
        part = damage_part(dice, added, kind, ())
        yield Attack(
            name, bonus[1], (part,), "ranged" if attack["type"].count == _RANGED else "melee"
        )


def _worked_out(formula: str, sheet: FightClubSheet) -> tuple[str, int] | None:
    """The dice and the sum of "1d8+%1", where %1 to %6 are modifiers and %8 is proficiency."""
    known = {f"%{n}": sheet.modifier(ability) for n, ability in enumerate(ABILITIES, 1)}
    known["%8"] = sheet.proficiency
    formula = formula.replace(" ", "").lower()
    terms = _TERM.findall(formula)
    if not terms or "".join(map("".join, terms)) != formula:
        return None
    dice, total = "", 0
    for sign, term in terms:
        if "d" in term:
            dice += (sign or "+") + term
        elif term.isdigit() or term in known:
            total += int(f"{sign}1") * (known[term] if term in known else int(term))
        else:
            return None
    return dice.removeprefix("+"), total


def _notes(character: Node, flags: list[str]) -> str:
    background, race = character["background"], character["race"]
    lines = [
        (
            "Background",
            listed([background["name"].text, *(background[key].text for key in _PERSONAL)], ". "),
        )
    ]
    lines.append(("Looks", listed(f"{key} {race[key].text}" for key in _LOOKS if race[key].text)))
    lines += [(note["name"].text, note["text"].text) for note in character["note"]]
    text = paragraphs(listed((listed(line, ": ") for line in lines if line[1]), "\n"))
    if len(text) > MAX_TEXT:
        flags.append(f"Their notes are cut to {MAX_TEXT:,} characters.")
    return text[:MAX_TEXT]
