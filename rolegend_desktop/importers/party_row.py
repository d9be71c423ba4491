"""One character from one row of a party spreadsheet."""

import re

from rolegend_desktop.content.classes import HIT_DIE_OF
from rolegend_desktop.content.creatures import full_saves
from rolegend_desktop.content.defences import DEFENCE_LISTS
from rolegend_desktop.importers.characters import (
    ClassLevels,
    character_from,
    counters_of,
    defence_fields,
    features_named,
    hit_dice,
    pronouns_of,
)
from rolegend_desktop.importers.columns import COLUMN_NAMES
from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.values import leading_number, one_line, quoted
from rolegend_desktop.model.vocabulary import ABILITIES, ability_modifier

_NOTHING = re.compile(r"[-–—?.]*|n/?a|none|null|nil|no|nan", re.IGNORECASE)
_DATE = re.compile(
    r"\d+[-/.]\d+[-/.]\d+|\d+[-. ]+(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.I
)
_OUT_OF = re.compile(r"(?:\([^()]*\) ?)?(?:hp ?)?(?:/|\\|of|out of) ?(.*)", re.IGNORECASE)
_CLASS = re.compile(r"([^\W\d]{3,40})\W{0,3}(?:(?:level|lvl|lv)\W{0,2})?(\d{1,2})\b\)?", re.I)


class Row:
    def __init__(self, cells: dict[str, str], flags: list[str]) -> None:
        self._cells = cells
        self._flags = flags

    def character(self, name: str) -> Found:
        scores = {a: score for a in ABILITIES if (score := self._score(a)) is not None}
        saves = {a: save for a in ABILITIES if (save := self._number(f"{a}_save")) is not None}
        hp, max_hp = self._hit_points()
        level, classes = self._levels()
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
        class_name = _CLASS.sub(r"\1", self._text("character_class"))
        return character_from(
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
            saves={a: s for a, s in full_saves(scores, saves).items() if a in scores | saves}
            or None,
            initiative_bonus=initiative,
            medicine_bonus=_first(self._number("medicine_bonus"), wisdom),
            passive_perception=passive,
            features=features_named(re.split(r"[,;]", self._text("features"))) or None,
            counters=counters_of(*hit_dice(classes)) if classes else None,
            pronouns=pronouns_of(self._text("pronouns")),
            notes=self._cells.get("notes") or None,
            **defence_fields(defences, self._flags),
        )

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
        if re.search(r"\d", re.sub(r"\([^()]*\)", "", rest)):
            text = quoted(self._text(field))
            self._flags.append(f"{COLUMN_NAMES[field]} {text} is read as {number}.")

    def _flag_blank(self, field: str, value: int | None, usual: str) -> None:
        if value is None and field in self._cells and not self._text(field):
            self._flags.append(f"{COLUMN_NAMES[field]} is blank; a new character gets {usual}.")

    def _score(self, ability: str) -> int | None:
        if self._text(ability).startswith(("+", "-", "−", "–")) or self._text(ability) == "0":
            self._flags.append("Ability columns that hold modifiers, not scores, are left out.")
            return None
        return self._number(ability)

    def _perception(self) -> int | None:
        number = self._number("perception")
        if number is None or self._text("passive_perception"):
            return None
        if self._text("perception")[0] in "+-−–":
            return 10 + number
        passive = number if number >= 9 else 10 + number
        self._flags.append(f"Perception {number} is read as passive Perception {passive}.")
        return passive

    def _hit_points(self) -> tuple[int | None, int | None]:
        """A lone figure is the maximum, whichever column it is in."""
        current = maximum = None
        for field in ("hp", "max_hp"):
            number, rest = self._figure(field)
            out_of = _OUT_OF.match(rest)
            if out_of and (second := leading_number(out_of[1])[0]) is not None:
                current, maximum = number, second
            elif number is not None:
                self._flag_rest(field, number, rest)
                current, maximum = (number, maximum) if field == "hp" else (current, number)
        if maximum is None and current is not None and "max_hp" in self._cells:
            self._flags.append(f"No maximum could be read, so their {current} hit points are used.")
        return current, _first(maximum, current)

    def _levels(self) -> tuple[int | None, list[ClassLevels]]:
        """From "Rogue 3 / Fighter 2", or from a class and a level in columns of their own."""
        text = self._text("character_class")
        taken = [(name, int(levels)) for name, levels in _CLASS.findall(text)]
        level = _first(self._number("level"), sum(levels for _, levels in taken) or None)
        if len(taken) < 2:
            names = [word for word in re.findall(r"[^\W\d]+", text) if _hit_die(word)]
            taken = [(names[0], level)] if level and len(names) == 1 else []
        classes = [ClassLevels(name, levels, _hit_die(name)) for name, levels in taken]
        return level, classes if all(each.hit_die for each in classes) else []

    @staticmethod
    def _without_remarks(text: str) -> str:
        """ "Poison (dwarf)" says where it comes from; "slashing (while raging)" says when."""
        return re.sub(
            r" ?\((?![^()]*(?:rag(?:e|ing)|while|when|if\b|only|non|magic|silver))[^()]*\)",
            "",
            text,
            flags=re.IGNORECASE,
        )


def _hit_die(word: str) -> int:
    dice = {die for name, die in HIT_DIE_OF.items() if name.startswith(word.lower())}
    return dice.pop() if len(word) > 2 and len(dice) == 1 else 0


def _first(*numbers: int | None) -> int | None:
    return next((number for number in numbers if number is not None), None)
