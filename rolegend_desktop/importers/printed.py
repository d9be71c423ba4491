"""A monster's lines as a book would print them. Every monster format is read into these."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from rolegend_desktop.content.challenge import RATINGS
from rolegend_desktop.content.creatures import full_saves
from rolegend_desktop.content.defences import with_defences
from rolegend_desktop.content.manuscript import skill_name
from rolegend_desktop.content.terms import ABILITY, DICE, ability_named, notation
from rolegend_desktop.importers.attack_flags import attack_flags
from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.values import (
    MAX_TEXT,
    leading_number,
    listed,
    one_line,
    paragraphs,
    quoted,
)
from rolegend_desktop.model.statblock import SECTION_TITLES, Entry, Section, StatBlock
from rolegend_desktop.model.vocabulary import (
    ABILITIES,
    ABILITY_NAMES,
    MAX_NAME_LENGTH,
    Ability,
    Edition,
    ability_modifier,
)

MAX_ENTRIES = 200
SIZES = ("Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan")
SIZE_BY_LETTER = {size[0]: size for size in SIZES}
SKILLS: dict[str, Ability] = {
    "Acrobatics": "dex", "Animal Handling": "wis", "Arcana": "int", "Athletics": "str",
    "Deception": "cha", "History": "int", "Insight": "wis", "Intimidation": "cha",
    "Investigation": "int", "Medicine": "wis", "Nature": "int", "Perception": "wis",
    "Performance": "cha", "Persuasion": "cha", "Religion": "int", "Sleight of Hand": "dex",
    "Stealth": "dex", "Survival": "wis",
}  # fmt: skip

_SIZE = f"(?:{'|'.join(SIZES)})"
KIND_LINE = re.compile(
    rf"(?P<size>{_SIZE}(?:,? (?:or |to )?{_SIZE}| or (?:smaller|larger))*)\b"
    r"(?P<type>(?:\([^()]*\)|[^,(])*)(?:,(?P<alignment>.*))?",
    re.IGNORECASE,
)
_ORDER = list(SECTION_TITLES)
_BONUS = re.compile(r"([^\W\d][^\d,;:+−–-]{0,40}):? ?([-+−–]? ?\d{1,3})\b")
_ABILITY = re.compile(ABILITY, re.IGNORECASE)
_HIT_DICE = re.compile(rf"\b{DICE}", re.IGNORECASE)
_PASSIVE = re.compile(r"[,;]? ?passive (?:perception|wisdom \(perception\)):? ?(\d{1,3})\b", re.I)
_RATING = re.compile(r"1/[248]\b|[½¼⅛]|\d{0,2}\.\d+|\d+")
_FRACTIONS = {"0.5": "1/2", "0.25": "1/4", "0.125": "1/8", "½": "1/2", "¼": "1/4", "⅛": "1/8"}
_LEADING_REMARK = re.compile(r"(\([^()]{1,100}\))[.:]? (?=[A-Z])")
_NO_REACH = re.compile(r"(?:weapon|spell) attack(?: roll)?: ?[-+−–]\d", re.IGNORECASE)
_HIGHEST_MODIFIER = 5
_WORDING_2024 = re.compile(r"Attack Roll:|Saving Throw: ?DC")


@dataclass
class Printed:
    name: str
    edition: Edition | None = None  # None: as its entries are worded.
    source: str = ""
    size: str = ""
    type: str = ""
    alignment: str = ""
    ac: str = ""  # "17 (natural armor)"
    hp: str = ""  # "157 (15d10 + 75)"
    initiative: str = ""
    speed: str = ""
    scores: dict[Ability, int | None] = field(default_factory=dict)
    saves: str = ""  # "Str +9, Con +9"
    skills: str = ""
    vulnerabilities: str = ""
    resistances: str = ""
    immunities: str = ""
    conditions: str = ""
    gear: str = ""
    senses: str = ""
    passive: int | None = None
    languages: str = ""
    cr: str = ""
    entries: list[Entry] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)

    def read_kind(self, line: str) -> None:
        """ "Large fiend (demon), chaotic evil"."""
        if match := KIND_LINE.match(line):
            self.size, self.type = match["size"], match["type"]
            self.alignment = match["alignment"] or ""
        else:
            self.type = line

    def add(self, section: Section, name: str, text: str) -> None:
        name = one_line(name).rstrip(".: ").replace(". (", " (")
        if name:
            name, text = with_leading_remark(name, text)
        if len(name) > MAX_NAME_LENGTH:
            self.flags.append(f"The name {quoted(name)} is cut to {MAX_NAME_LENGTH} characters.")
            name = name[:MAX_NAME_LENGTH]
        if _NO_REACH.match(text):
            reach = "Ranged" if re.search(r"\brange \d", text[:60], re.IGNORECASE) else "Melee"
            self.flags.append(f"{name}: it says neither melee nor ranged; {reach.lower()} is used.")
            text = f"{reach} {text}"
        if len(text) > MAX_TEXT:
            self.flags.append(f"{name or 'An entry'} is cut to {MAX_TEXT:,} characters.")
        if (text := paragraphs(text[:MAX_TEXT])) or name:
            self.entries.append(Entry(section, name, text))

    def unmentioned(self, names: Iterable[str]) -> list[str]:
        """Of things that a file lists apart from its text, such as spells."""
        text = " ".join(f"{entry.name} {entry.text}" for entry in self.entries)
        text = text.casefold().replace("’", "'")
        return [name for name in names if name.casefold().replace("’", "'") not in text]


def with_leading_remark(name: str, text: str) -> tuple[str, str]:
    """ "Pinch" and "(Crab Form Only). Melee …": the remark belongs to the name."""
    remark = _LEADING_REMARK.match(text)
    return (f"{name} {remark[1]}", text[remark.end() :]) if remark else (name, text)


def monster_from(printed: Printed) -> Found:
    flags = printed.flags
    max_hp, hit_dice = _hit_points(one_line(printed.hp), flags)
    ac, ac_note = _armour_class(one_line(printed.ac), flags)
    scores = known_scores(printed.scores, flags)
    skills = read_skills(printed.skills)
    senses = one_line(printed.senses)
    entries = _entries(printed.entries, flags)
    initiative = leading_number(one_line(printed.initiative))[0]
    if initiative is None:
        initiative = ability_modifier(scores.get("dex", 10))
        if written := one_line(printed.initiative).strip("—–- "):
            flags.append(f"Its initiative is given as {quoted(written)}; {initiative:+} is used.")
    wording = any(_WORDING_2024.search(entry.text) for entry in entries)
    block = StatBlock(
        short_name(printed.name, flags),
        ac,
        max_hp,
        edition=printed.edition or ("2024" if wording else "2014"),
        source=one_line(printed.source),
        size=_capitalised(printed.size),
        type=_capitalised(printed.type),
        alignment=_capitalised(printed.alignment),
        ac_note=ac_note,
        hit_dice=hit_dice,
        speed=one_line(printed.speed),
        scores=scores,
        saves=full_saves(scores, read_saves(printed.saves, flags)),
        initiative_bonus=initiative,
        skills=skills,
        gear=one_line(printed.gear),
        senses=_PASSIVE.sub("", senses).strip(",; "),
        passive_perception=printed.passive or passive_perception(senses, skills, scores),
        languages=one_line(printed.languages).strip("—–- "),
        cr=_rating(one_line(printed.cr), flags),
        entries=entries,
    )
    block = with_defences(
        block,
        {
            "vulnerabilities": one_line(printed.vulnerabilities),
            "resistances": one_line(printed.resistances),
            "immunities": one_line(f"{printed.immunities}; {printed.conditions}"),
        },
    )
    flags += [f"Shown, but not applied to damage. {n}." for n in block.defence_notes.splitlines()]
    return Found(block, tuple(dict.fromkeys(flags)), passed_over=tuple(printed.passed_over))


def short_name(text: str, flags: list[str]) -> str:
    name = one_line(text)
    if len(name) > MAX_NAME_LENGTH:
        flags.append(f"Its name is cut to {MAX_NAME_LENGTH} characters.")
    elif not name:
        flags.append("The file gives it no name.")
    return name[:MAX_NAME_LENGTH].strip() or "Unnamed"


def known_scores(scores: dict[Ability, int | None], flags: list[str]) -> dict[Ability, int]:
    figures = {a: figure for a, figure in scores.items() if figure is not None}
    if len(figures) == len(ABILITIES) and are_modifiers(figures.values()):
        scores = {**scores_giving(figures, flags)}
    known = {a: score for a in ABILITIES if (score := scores.get(a)) is not None and score >= 0}
    if missing := [ABILITY_NAMES[ability] for ability in ABILITIES if ability not in known]:
        what = "ability scores" if not known else f"score for {listed(missing)}"
        flags.append(f"No {what} could be read, so +0 is used.")
    return known


def are_modifiers(figures: Iterable[int]) -> bool:
    """Nobody's best score is 5."""
    return all(abs(figure) <= _HIGHEST_MODIFIER for figure in figures)


def scores_giving(modifiers: dict[Ability, int], flags: list[str]) -> dict[Ability, int]:
    if modifiers:
        written = listed(f"{ability.title()} {figure:+}" for ability, figure in modifiers.items())
        flags.append(f"Read as modifiers, not scores: {written}. Each gets its even score.")
    return {ability: max(1, 10 + 2 * figure) for ability, figure in modifiers.items()}


def read_saves(text: str, flags: list[str]) -> dict[Ability, int]:
    saves, others = {}, []
    for name, bonus in _bonuses(text):
        if _ABILITY.fullmatch(name):
            saves[ability_named(name)] = bonus
        else:
            others.append(f"{name} {bonus:+}")
    if others or (not saves and re.search(r"\d", text)):
        flags.append(f"Left out saves that name no ability: {quoted(listed(others) or text)}.")
    return saves


def read_skills(text: str) -> dict[str, int]:
    return {skill_name(name): bonus for name, bonus in _bonuses(text)}


def passive_perception(senses: str, skills: dict[str, int], scores: dict[Ability, int]) -> int:
    if stated := _PASSIVE.search(senses):
        return int(stated[1])
    return 10 + skills.get("Perception", ability_modifier(scores.get("wis", 10)))


def average(dice: str) -> int:
    """Of plain dice such as "2d6+3", rounded down as stat blocks do."""
    halves = 0
    for sign, count, sides in re.findall(r"([-+]?)(\d+)(?:d(\d+))?", dice):
        halves += int(sign + count) * (int(sides) + 1 if sides else 2)
    return halves // 2


def with_remark(text: str, remark: str) -> str:
    return f"{text} ({remark})" if remark else text


def recharge_text(lowest: int) -> str:
    return f"Recharge {lowest}–6" if 0 < lowest < 6 else "Recharge 6"


def speed_text(feet: dict[str, int], hovers: bool) -> str:
    speeds = [f"{feet.get('walk', 0)} ft."] if feet else []
    for mode, distance in sorted(feet.items()):
        if distance and mode != "walk":
            speeds.append(
                with_remark(f"{mode} {distance} ft.", "hover" * (hovers and mode == "fly"))
            )
    return listed(speeds)


def spell_line(level: int, slots: int, spells: str) -> str:
    if not level:
        return f"Cantrips (at will): {spells}"
    ordinal = {1: "1st", 2: "2nd", 3: "3rd"}.get(level, f"{level}th")
    remark = f"{slots} slot{'s' * (slots > 1)}" if slots else ""
    return f"{with_remark(f'{ordinal} level', remark)}: {spells}"


def _bonuses(text: str) -> list[tuple[str, int]]:
    found = _BONUS.findall(one_line(text.replace("_", " ")))
    return [(name.strip(". "), int(notation(bonus))) for name, bonus in found]


@lru_cache(maxsize=512)
def _capitalised(text: str) -> str:
    """As the bestiary writes sizes, types and alignments: "Fey (Goblinoid)"."""
    return re.sub(
        r"(?<![\w’'])(?!(?:of|or|to|and)\b)[a-z]", lambda m: m[0].upper(), one_line(text)
    ).strip(", ")


def _hit_points(text: str, flags: list[str]) -> tuple[int, str]:
    number, rest = leading_number(text)
    dice = _HIT_DICE.search(rest)
    hit_dice = notation(dice[0]) if dice else ""
    if re.search(r"d0|^0", hit_dice):
        hit_dice = ""
    if number is None and hit_dice and text.lstrip("( ")[:1].isdigit():
        number = average(hit_dice)
        flags.append(f"Its hit points are the average of {hit_dice}.")
    elif number and re.search(r"\w", _HIT_DICE.sub("", rest, count=1)):
        flags.append(f"Its hit points are given as {quoted(text)}; {number} is used.")
    if (number or 0) < 1 and text:
        flags.append(f"Its hit points are given as {quoted(text)}.")
    return max(number or 0, 0), hit_dice


def _armour_class(text: str, flags: list[str]) -> tuple[int, str]:
    number, rest = leading_number(text)
    if number is None or number < 0:
        flags.append(f"No AC could be read{f' from {quoted(text)}' * bool(text)}; 10 is used.")
        return 10, ""
    if rest.startswith(("+", "plus")):
        flags.append(f"Its AC is given as {quoted(text)}; {number} is used.")
    bracketed = re.fullmatch(r"\(([^()]*)\)", rest)
    return number, bracketed[1] if bracketed else rest.strip(", ")


def _rating(text: str, flags: list[str]) -> str:
    match = _RATING.match(text)
    number = re.sub(r"^\.", "0.", match[0]).removesuffix(".0") if match else ""
    rating = _FRACTIONS.get(number, number)
    if rating in RATINGS:
        return rating
    if text and not text.lower().startswith(("-", "–", "—", "none")):
        flags.append(f"{quoted(text)} is not a Challenge Rating.")
    return ""


def _entries(entries: list[Entry], flags: list[str]) -> tuple[Entry, ...]:
    if len(entries) > MAX_ENTRIES:
        flags.append(f"Only its first {MAX_ENTRIES} traits and actions are kept.")
    kept = tuple(sorted(entries[:MAX_ENTRIES], key=lambda entry: _ORDER.index(entry.section)))
    for entry in kept:
        flags += attack_flags(entry)
    return kept
