"""One character from one row of a party spreadsheet."""

import re

from rolegend_desktop.content.creatures import full_saves
from rolegend_desktop.content.defences import DEFENCE_LISTS
from rolegend_desktop.importers.characters import (
    CLASS_LEVEL,
    character_from,
    classes_in,
    counters_of,
    defence_fields,
    features_named,
    hit_dice,
    pronouns_of,
    with_the_rest,
)
from rolegend_desktop.importers.columns import COLUMN_NAMES
from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.hero_choices import with_choices
from rolegend_desktop.importers.printed import are_modifiers, scores_giving
from rolegend_desktop.importers.values import leading_number, one_line, quoted
from rolegend_desktop.model.vocabulary import ABILITIES, SKILLS, Ability, ability_modifier

_NOTHING = re.compile(r"[-–—?.]*|n/?a|none|null|nil|no|nan", re.IGNORECASE)
_DATE = re.compile(
    r"\d+[-/.]\d+[-/.]\d+|\d+[-. ]+(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.I
)
_OUT_OF = re.compile(r"(?:\([^()]*\) ?)?(?:hp ?)?(?:/|\\|of|out of) ?(.*)", re.IGNORECASE)
_SKILL = re.compile(r"([a-z ]{1,20}?):? ?([-+−]? ?\d{1,2})", re.IGNORECASE)
_SIGNS = ("+", "-", "−", "–")
_HIGHEST_BONUS = 10


class Row:
    def __init__(self, cells: dict[str, str], flags: list[str]) -> None:
        self._cells = cells
        self._flags = flags

    def character(self, name: str) -> Found:
        scores = self._scores()
        saves = {a: save for a in ABILITIES if (save := self._number(f"{a}_save")) is not None}
        hp, max_hp = self._hit_points()
        level, classes = classes_in(
            self._text("class_levels") or self._text("character_class"), self._number("level")
        )
        if not classes:  # A class brings its own, with its proficiencies.
            saves = {a: s for a, s in full_saves(scores, saves).items() if a in scores | saves}
        wisdom = ability_modifier(scores["wis"]) if "wis" in scores else None
        dexterity = ability_modifier(scores["dex"]) if "dex" in scores else None
        # A dash says "none", which an update applies; an empty cell says nothing.
        defences = {kind: self._text(kind) for kind in DEFENCE_LISTS if self._cells.get(kind)}
        if conditions := self._text("conditions"):
            defences["immunities"] = f"{self._text('immunities')}; {conditions}"
        for kind, text in defences.items():
            defences[kind] = self._without_remarks(text)
        initiative = _first(self._number("initiative_bonus"), dexterity)
        passive = _first(self._number("passive_perception"), self._perception())
        self._flag_blank("initiative_bonus", initiative, "+0")
        self._flag_blank("passive_perception", passive, "10")
        self._flag_unlikely(initiative, passive)
        class_name = CLASS_LEVEL.sub(r"\1", self._text("character_class"))
        features = self._names("subclass", "features")
        own_dice = self._cells.get("rolls_own", "").strip().lower()
        pronouns = pronouns_of(self._text("pronouns"))
        if not pronouns and (text := self._text("pronouns")):
            self._flags.append(f"Pronouns {quoted(text)} are not she, he, they or it.")
        found = character_from(
            name,
            self._flags,
            hp=hp,
            max_hp=max_hp,
            temp_hp=self._number("temp_hp"),
            ac=self._number("ac"),
            level=level,
            player=self._text("player") or None,
            character_class=one_line(f"{self._text('species')} {class_name}") or None,
            scores=scores or None,
            saves=saves or None,
            initiative_bonus=initiative,
            medicine_bonus=_first(self._number("medicine_bonus"), wisdom),
            passive_perception=passive,
            features=features_named(features) or None,
            counters=counters_of(*hit_dice(classes)) if classes else None,
            pronouns=pronouns,
            masteries=tuple(self._names("masteries")) or None,
            rolls_own=own_dice in ("yes", "y", "true", "1", "x") if own_dice else None,
            notes=self._cells.get("notes") or None,
            **defence_fields(defences, self._flags),
        )
        spells, skills = self._names("spells"), {}
        named = self._names("has", "weapons")
        for entry in self._names("skills"):
            said = _SKILL.fullmatch(entry)
            if said and said[1].lower() in SKILLS:
                skills[said[1]] = int(said[2].replace("−", "-").replace(" ", ""))
            else:
                named.append(entry)
        species = self._text("species") or class_name
        levels = ((each.name, each.levels) for each in classes)
        found, chosen = with_choices(
            found, levels, species, features, spells, (), skills, (), named
        )
        return with_the_rest(found, [*features, *named], spells, (), chosen)

    def _names(self, *fields: str) -> list[str]:
        names = (name.strip() for field in fields for name in re.split(r"[,;]", self._text(field)))
        return list(filter(None, names))

    def _text(self, field: str) -> str:
        cell = self._cells.get(field, "")
        return "" if _NOTHING.fullmatch(cell) else one_line(cell.replace("\n", ", "))

    def _figure(self, field: str) -> tuple[int | None, str]:
        text = self._text(field)
        number, rest = leading_number(re.sub(r"^(?:ac|hp|level|lvl|lv)\W? ?|^=", "", text.lower()))
        if _DATE.match(text):
            problem = "looks like a date, which a spreadsheet makes of 9/30. Format it as text"
        elif text and number is None:
            problem = "is not a whole number"
        else:
            return number, rest
        self._flags.append(f"{COLUMN_NAMES[field]} {quoted(text)} {problem}.")
        return None, ""

    def _number(self, field: str) -> int | None:
        number, rest = self._figure(field)
        self._flag_rest(field, number, rest)
        return number

    def _flag_rest(self, field: str, number: int | None, rest: str) -> None:
        if rest in _SIGNS or re.search(r"\d", re.sub(r"\([^()]*\)", "", rest)):
            text = quoted(self._text(field))
            self._flags.append(f"{COLUMN_NAMES[field]} {text} is read as {number}.")

    def _flag_blank(self, field: str, value: int | None, usual: str) -> None:
        if value is None and field in self._cells and not self._text(field):
            self._flags.append(f"{COLUMN_NAMES[field]} is blank; a new character gets {usual}.")

    def _flag_unlikely(self, initiative: int | None, passive: int | None) -> None:
        if (initiative or 0) > _HIGHEST_BONUS and self._text("initiative_bonus")[:1].isdigit():
            self._flags.append(f"Initiative {initiative} is read as a bonus. Is it a roll?")
        if passive is not None and passive <= 5:
            self._flags.append(f"Passive Perception {passive} is very low. Is it a bonus?")

    def _scores(self) -> dict[Ability, int]:
        figures = {a: figure for a in ABILITIES if (figure := self._number(a)) is not None}
        signed = any(n == 0 or self._text(a).startswith(_SIGNS) for a, n in figures.items())
        low = signed or are_modifiers(figures.values())
        modifiers = {
            ability: figure
            for ability, figure in figures.items()
            if (low and figure < 8) or self._text(ability).startswith(_SIGNS)
        }
        return figures | scores_giving(modifiers, self._flags)

    def _perception(self) -> int | None:
        number = self._number("perception")
        if number is None or self._text("passive_perception"):
            return None
        if self._text("perception").startswith(_SIGNS):
            return 10 + number
        passive = number if number >= 9 else 10 + number
        self._flags.append(f"Perception {number} is read as passive Perception {passive}.")
        return passive

    def _hit_points(self) -> tuple[int | None, int | None]:
        """Plain "HP" is whichever of the two the other columns don't give, or both."""
        lone: dict[str, int] = {}
        pair: tuple[int | None, int | None] = None, None
        for field in ("hp", "current_hp", "max_hp"):
            number, rest = self._figure(field)
            out_of = _OUT_OF.match(rest)
            if out_of and (second := leading_number(out_of[1])[0]) is not None:
                pair = number, second
            elif number is not None:
                self._flag_rest(field, number, rest)
                lone[field] = number
        current = _first(lone.get("current_hp"), pair[0], lone.get("hp"))
        maximum = _first(lone.get("max_hp"), pair[1])
        if maximum is None and "hp" in lone:
            maximum = lone["hp"]
            if "max_hp" in self._cells:
                self._flags.append(
                    f"No maximum could be read, so their {maximum} hit points are used."
                )
        elif maximum is None and current is not None:
            self._flags.append(
                f"The sheet gives their current hit points, {current}, but no maximum."
            )
        return current, maximum

    @staticmethod
    def _without_remarks(text: str) -> str:
        """ "Poison (dwarf)" says where it comes from; "slashing (while raging)" says when."""
        return re.sub(
            r" ?\((?![^()]*(?:rag(?:e|ing)|while|when|if\b|only|non|magic|silver))[^()]*\)",
            "",
            text,
            flags=re.IGNORECASE,
        )


def _first(*numbers: int | None) -> int | None:
    return next((number for number in numbers if number is not None), None)
