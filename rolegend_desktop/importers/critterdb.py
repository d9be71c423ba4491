"""CritterDB: one creature, or a bestiary of them."""

import re

from rolegend_desktop.content.manuscript import skill_name
from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.printed import (
    SIZES,
    SKILLS,
    Printed,
    average,
    monster_from,
    passive_perception,
    read_skills,
    with_remark,
)
from rolegend_desktop.importers.values import Node, listed, without_emphasis, without_html
from rolegend_desktop.model.statblock import Section
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, ability_modifier

_SECTIONS: dict[str, Section] = {
    "additionalAbilities": "trait",
    "actions": "action",
    "bonusActions": "bonus_action",
    "reactions": "reaction",
    "legendaryActions": "legendary",
}
_HIT_DIE = dict(zip(SIZES, (4, 6, 8, 10, 12, 20), strict=True)) | {
    "Fine": 4, "Diminutive": 4, "Colossal": 20,
}  # fmt: skip
_FLAVOUR = {
    "description": "descriptions",
    "faction": "factions",
    "environment": "environments",
    "imageUrl": "pictures",
}
# The site has no section for these, so people say it in the name.
_BONUS_ACTION = re.compile(r" ?\(bonus action\)|^bonus action ?[:–-] ?", re.IGNORECASE)
# Instructions for a chat bot, which the site doesn't show.
_HIDDEN = re.compile(r"<avrae hidden>[^<]*(?:</avrae>)?", re.IGNORECASE)


def is_bestiary(record: Node) -> bool:
    return any(map(recognises, record["creatures"]))


def recognises(record: Node) -> bool:
    return any(key in record["stats"] for key in ("abilityScores", "numHitDie", "armorClass"))


def read(record: Node) -> Found:
    stats = record["stats"]
    printed = Printed(
        record["name"].text,
        size=stats["size"].text,
        type=stats["race"].text,
        alignment=stats["alignment"].text,
        ac=with_remark(stats["armorClass"].text, stats["armorType"].text.strip("()")),
        speed=stats["speed"].text,
        scores={
            ability: stats["abilityScores"][name.lower()].number
            for ability, name in ABILITY_NAMES.items()
        },
        vulnerabilities=_defences(stats["damageVulnerabilities"]),
        resistances=_defences(stats["damageResistances"]),
        immunities=_defences(stats["damageImmunities"]),
        conditions=listed(stats["conditionImmunities"].texts),
        senses=listed(stats["senses"].texts),
        languages=listed(stats["languages"].texts),
        cr=stats["challengeRating"].text,
    )
    modifiers: dict[str, int] = {
        ability: ability_modifier(10 if score is None else score)
        for ability, score in printed.scores.items()
    }

    def bonus(line: Node, name: str, ability: str) -> str:
        trained = stats["proficiencyBonus"].count if line["proficient"] else 0
        given = line["value"].number
        return f"{name} {modifiers.get(ability, 0) + trained if given is None else given:+}"

    saves = ((line, line["ability"].text) for line in stats["savingThrows"])
    skills = ((line, skill_name(line["name"].text)) for line in stats["skills"])
    printed.saves = listed(bonus(line, name, name[:3].lower()) for line, name in saves)
    printed.skills = listed(bonus(line, name, SKILLS.get(name, "")) for line, name in skills)
    printed.hp = _hit_points(stats, modifiers["con"])
    _compare_passives(printed, stats["passivePerception"].number)
    _add_entries(printed, stats)
    printed.passed_over = [what for key, what in _FLAVOUR.items() if record["flavor"][key].text]
    return monster_from(printed)


def _defences(items: Node) -> str:
    """Each item stands alone, so "from nonmagical attacks" never reaches the ones before it."""
    return listed(items.texts, "; ").lower()


def _hit_points(stats: Node, constitution: int) -> str:
    count = stats["numHitDie"].count
    sides = stats["hitDieSize"].count or _HIT_DIE.get(stats["size"].text.title(), 8)
    dice = f"{count}d{sides}{count * constitution:+}".removesuffix("+0") if count > 0 else ""
    return with_remark(stats["hitPoints"].text or (dice and str(max(1, average(dice)))), dice)


def _compare_passives(printed: Printed, worked_out: int | None) -> None:
    """The site works one out, and its author may have typed another among the senses."""
    if worked_out is None or "passive" not in printed.senses.lower():
        printed.passive = worked_out
    elif (
        typed := passive_perception(printed.senses, read_skills(printed.skills), {})
    ) != worked_out:
        printed.flags.append(
            f"Its passive Perception is both {typed} and {worked_out}; {typed} is used."
        )


def _add_entries(printed: Printed, stats: Node) -> None:
    preamble = _plain(stats["legendaryActionsDescription"].text)
    if stats["legendaryActions"]:
        uses = stats["legendaryActionsPerRound"].count
        if uses and not re.search(r"\d legendary actions|uses: \d", preamble, re.IGNORECASE):
            preamble = f"It can take {uses} legendary actions.\n{preamble}"
        printed.add("legendary", "", preamble)
    else:
        printed.add("trait", "", preamble)
    for key, section in _SECTIONS.items():
        for entry in stats[key]:
            name, bonus_action = _BONUS_ACTION.subn("", _plain(entry["name"].text))
            text, hidden = _HIDDEN.subn("", entry["description"].text)
            if hidden:
                printed.flags.append(f"{name}: its hidden instructions for Avrae are left out.")
            printed.add("bonus_action" if bonus_action else section, name, _plain(text))


def _plain(text: str) -> str:
    return without_emphasis(without_html(text))
