"""A D&D Beyond character."""

from collections.abc import Iterator

from rolegend_desktop.content.defences import DefenceList
from rolegend_desktop.importers.beyond_attacks import attacks_of, is_weapon
from rolegend_desktop.importers.beyond_sheet import BeyondSheet
from rolegend_desktop.importers.characters import (
    CONDITIONS_LEFT_OUT,
    NOT_FOR_A_FIGHT,
    ClassLevels,
    character_from,
    class_text,
    counter,
    counters_of,
    defence_fields,
    features_named,
    hit_dice,
    pact_slots,
    pronouns_of,
    slot_counters,
    spell_slots,
    with_the_rest,
)
from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.hero_choices import feature_text, spell_text, with_choices
from rolegend_desktop.importers.printed import with_remark
from rolegend_desktop.importers.values import Node, listed
from rolegend_desktop.model.abilities import Counter
from rolegend_desktop.model.hero import Homebrew
from rolegend_desktop.model.vocabulary import ABILITIES, CONDITIONS, SKILLS

_DEFENCES: dict[DefenceList, str] = {
    "resistances": "resistance",
    "immunities": "immunity",
    "vulnerabilities": "vulnerability",
}
# The site's numbers for the defences that a player adds by hand.
_TYPES = (
    "bludgeoning", "piercing", "slashing", "lightning", "thunder", "poison", "cold", "radiant",
    "fire", "necrotic", "acid", "psychic",
)  # fmt: skip
_ADDED_DAMAGE = {
    number: (kind, name)
    for kind, first, force in zip(_DEFENCES, (1, 17, 33), (47, 48, 49), strict=True)
    for number, name in [*enumerate(_TYPES, first), (force, "force")]
}
_ADDED_CONDITIONS = dict(enumerate([*CONDITIONS[:3], "exhaustion", *CONDITIONS[3:]], 1))
_CASTER_SHARES = {"Paladin": 2, "Ranger": 2, "Artificer": 2, "Fighter": 3, "Rogue": 3}
_SHORT_REST = 1
_CASTING_TIMES = {1: "Action", 3: "Bonus Action", 4: "Reaction"}


def recognises(record: Node) -> bool:
    return "baseHitPoints" in record or ("stats" in record and "classes" in record)


def read(character: Node) -> Found:
    flags: list[str] = []
    sheet = BeyondSheet(character, flags)
    classes = [_class_levels(each) for each in sheet.classes]
    if not sheet.level:
        flags.append("They have no class levels.")
    if character["conditions"]:
        flags.append(CONDITIONS_LEFT_OUT)
    names = [
        *sheet.class_features,
        *(trait["definition.name"].text for trait in character["race.racialTraits"]),
        *(feat["definition.name"].text for feat in character["feats"]),
        *(option["definition.name"].text for option in character["options.class"]),
        *(action["name"].text for action in character["customActions"]),
    ]
    max_hp = sheet.max_hp
    found = character_from(
        character["name"].text,
        flags,
        max_hp=max_hp,
        hp=max_hp and max_hp - character["removedHitPoints"].count,
        temp_hp=character["temporaryHitPoints"].count,
        ac=sheet.ac,
        level=sheet.level or None,
        character_class=class_text(character["race.fullName"].text, classes),
        pronouns=pronouns_of(character["gender"].text),
        scores=sheet.scores,
        saves={ability: sheet.save(ability) for ability in ABILITIES},
        initiative_bonus=sheet.initiative,
        medicine_bonus=sheet.skill("medicine"),
        passive_perception=sheet.passive_perception,
        features=features_named(names),
        attacks=attacks_of(sheet, classes),
        counters=counters_of(*hit_dice(classes), *_slots(character, classes), *_uses(sheet)),
        **defence_fields(_defences(sheet), flags),
    )
    spells = [spell["definition.name"].text for spell, _ in sheet.spells]
    items = (
        sheet.name_of(item)
        for item in character["inventory"]
        if (not item["equipped"] if is_weapon(item) else item["definition.magic"])
    )
    own = (item["name"].text for item in character["customItems"])
    names += (each["name"].text or each["definition.name"].text for each in character["creatures"])
    subclasses = [each["subclassDefinition.name"].text for each in sheet.classes]
    potions = [
        f"{sheet.name_of(item)} ×{item['quantity'].count or 1}" for item in character["inventory"]
    ]
    found, chosen = with_choices(
        found,
        ((each.name, each.levels) for each in classes),
        character["race.fullName"].text,
        [*subclasses, *names],
        spells,
        potions,
        {skill: sheet.skill(skill) for skill in SKILLS},
        _texts(sheet),
    )
    chosen |= {name.rpartition(" ×")[0] for name in chosen.intersection(potions)}
    found = with_the_rest(found, names, spells, [*items, *own], chosen)
    return found._replace(passed_over=NOT_FOR_A_FIGHT)


def _texts(sheet: BeyondSheet) -> Iterator[Homebrew]:
    character = sheet.character
    for spell, _ in sheet.spells:
        each = spell["definition"]
        time = _CASTING_TIMES.get(each["activation.activationType"].count, "")
        lasts = f"{each['duration.durationInterval'].count} {each['duration.durationUnit'].text}"
        yield spell_text(
            each["name"].text,
            each["level"].count,
            time,
            lasts,
            bool(each["concentration"]),
            each["description"].text,
        )
    groups = ("race.racialTraits", "feats", "options.class")
    for each in (
        *sheet.class_features.values(),
        *(e for group in groups for e in character[group]),
    ):
        yield feature_text(each["definition.name"].text, each["definition.description"].text)


def _class_levels(each: Node) -> ClassLevels:
    definition = each["definition"]
    name = definition["name"].text
    casts = definition["canCastSpells"] or each["subclassDefinition.canCastSpells"]
    pact = name == "Warlock"
    return ClassLevels(
        name,
        each["level"].count,
        definition["hitDice"].count,
        each["hitDiceUsed"].count,
        caster_share=_CASTER_SHARES.get(name, 1) if casts and not pact else 0,
        rounds_up=name == "Artificer"
        or definition["spellRules.multiClassSpellSlotRounding"].count == 2,
        pact_magic=pact,
    )


def _defences(sheet: BeyondSheet) -> dict[DefenceList, str]:
    clauses: dict[DefenceList, list[str]] = {kind: [] for kind in _DEFENCES}
    raging = {
        feature["definition.id"].text
        for name, feature in sheet.class_features.items()
        if name == "Rage"
    }
    for kind, name in _DEFENCES.items():
        for modifier in sheet.of_kind(name):
            when = "while raging" if modifier["componentId"].text in raging else ""
            words = modifier["subType"].text.replace("-", " ")
            clauses[kind].append(with_remark(words, when or modifier["restriction"].text))
    for added in sheet.character["customDefenseAdjustments"]:
        number = added["adjustmentId"].count
        if added["type"].count == 1 and number in _ADDED_CONDITIONS:
            clauses["immunities"].append(_ADDED_CONDITIONS[number])
        elif number in _ADDED_DAMAGE:
            clauses[_ADDED_DAMAGE[number][0]].append(_ADDED_DAMAGE[number][1])
        else:
            sheet.flags.append("A defence that the player added by hand could not be read.")
    return {kind: listed(dict.fromkeys(each), "; ") for kind, each in clauses.items()}


def _slots(character: Node, classes: list[ClassLevels]) -> list[Counter]:
    used = {each["level"].count: each["used"].count for each in character["spellSlots"]}
    pact_used = sum(each["used"].count for each in character["pactMagic"])
    return slot_counters(spell_slots(classes), used, pact_slots(classes), pact_used)


def _uses(sheet: BeyondSheet) -> Iterator[Counter]:
    for action in sheet.actions:
        uses = action["limitedUse"]
        maximum = uses["maxUses"].count + sheet.stat_modifier(uses["statModifierUsesId"].count)
        if uses["useProficiencyBonus"]:
            times = uses["proficiencyBonusOperator"].count == 2
            maximum = maximum * sheet.proficiency if times else maximum + sheet.proficiency
        short = uses["resetType"].count == _SHORT_REST
        yield counter(action["name"].text, maximum, uses["numberUsed"].count, short)
