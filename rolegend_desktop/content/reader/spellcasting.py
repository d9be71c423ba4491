"""A stat block's spells: the caster's figures, its lists, and clauses that cast one by name."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from rolegend_desktop.content import spellbook
from rolegend_desktop.content.challenge import proficiency_for
from rolegend_desktop.content.reader.sentences import Sentence, Verdict, split
from rolegend_desktop.content.spell_lists import HEADING
from rolegend_desktop.content.terms import ABILITY, ability_named
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Counter, Refill, spell_slots_name
from rolegend_desktop.model.vocabulary import Ability, Edition, ability_modifier

_SCORE = re.compile(
    rf"\b({ABILITY}) as (?:the|its|their|her|his) spell ?casting|casting ability is ({ABILITY})\b",
    re.IGNORECASE,
)
_DC = re.compile(r"(?:spell )?save DC:? ?(\d{1,2})", re.IGNORECASE)
_TO_HIT = re.compile(
    r"\+ ?(\d{1,2}) (?:to hit )?with spell|spell attack(?: bonus)? \+(\d\d?)", re.I
)
_LEVEL = re.compile(r"(\d{1,2})\w\w[- ]level spellcaster|level (\d{1,2}) spellcaster", re.I)
_CANTRIP_LEVELS = (1, 5, 11, 17)  # For one die, two, three and four.

_LISTED = re.compile(r"(?P<name>[^\W\d][\w’'/ -]*\w)[*†‡]*(?: ?\((?P<remark>[^()]*)\))?[*†‡]*")
_VERSION = re.compile(r"(?:(?:cast )?(?:at|as an?) )?(?:level (\d)|(\d)\w\w[- ]level)(?: \w+)?")
_LIST_END = re.compile(r"\n[ \t]*[*†‡]|\n\n|\.(?=\s|$)(?![^()]*\))|\n(?=[A-Z][^\n,]{40})")
_AT_WILL = re.compile(
    r"\bcan (?:innately )?cast (?!the following|one of|any of|each of|its |these|spells)(?:the )?"
    r"(?P<spells>[^.:]{1,200}?)(?: spell)?(?: (?P<how>at will|once per day)\b|, requiring|\.?$)"
)
_INTRODUCES = re.compile(
    r"spell ?cast(?:er|ing ability)|following (?:\w+ )?spells|components|spells prepared"
    r"|regains? [\w ]*spell slots",
    re.IGNORECASE,
)
_IN_A_SENTENCE = re.compile(
    r"(?:can cast|casts) (?:one|any) of the following spells[^:]*: (?P<spells>[^.:]+)\."
)
_DAILY = re.compile(r"must finish a Long Rest before [\w ]*cast(?:ing)? that spell again", re.I)
_BEFOREHAND = re.compile(r"casts these spells on \w+ before combat")
_MANNER = re.compile(
    r"(?:,? (?:and )?(?:requiring no [\w ]+? components|without [\w ]+? components"
    r"|using the same spellcasting ability as (?:its )?spellcasting"
    rf"|using {ABILITY} as (?:the|its) spellcasting ability"
    r"|(?:using a spell slot|consuming a use of the spell) as normal"
    r"|using the spell['’]s normal casting time|in response to (?:the|that) spell['’]s trigger"
    r"|on (?:that|the) (?:creature|target))| \(spell save DC [^()]*\))",
    re.IGNORECASE,
)
_ANY_KNOWN = re.compile(
    r"(?:a|one) (?:(?P<free>cantrip|at.will spell)|spell(?: from its list of \w+ spells)?)"
)


class Listed(NamedTuple):
    abilities: tuple[d.Ability, ...]
    counters: tuple[Counter, ...]
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True, slots=True)
class Caster:
    """`casting` has the figures of its main Spellcasting entry."""

    edition: Edition
    modifiers: tuple[tuple[Ability, int], ...]
    proficiency: int
    casting: d.Casting
    known: tuple[d.Ability, ...] = ()
    is_printed: bool = False  # The block names a spellcasting ability.

    def figures(self, text: str) -> d.Casting:
        """What this text prints, and for the rest what follows from that."""
        modifier, dc, attack = self.casting.modifier, self.casting.dc, self.casting.attack
        if named := _SCORE.search(text):
            own = dict(self.modifiers).get(ability_named(named[1] or named[2]), 0)
            if own != modifier:
                modifier, dc, attack = own, 8 + own + self.proficiency, own + self.proficiency
        if (printed := _number(_DC, text)) and printed != dc:
            dc, attack = printed, printed - 8
        level = _number(_LEVEL, text) or self.casting.level
        return d.Casting(dc, _number(_TO_HIT, text) or attack, modifier, level)

    def casts(self, clause: str) -> d.Steps | None:
        """What follows "casts": "Bless or Sanctuary, requiring no components"."""
        casting = self.figures(clause)
        words = _MANNER.sub("", clause).strip(" .")
        if any_known := _ANY_KNOWN.fullmatch(words):
            return self._any_known(any_known["free"])
        words, on_itself = re.subn(r" on (?:it|her|him|them)sel(?:f|ves)\b", "", words)
        words, twice = re.subn(r" twice$", "", words)
        casts = []
        for words_of_one in re.split(r"(?:,? or |, )(?![^()]*\))", words):
            plain = re.sub(r"^the | spell\b", "", words_of_one)
            if not (named := _LISTED.fullmatch(plain)) or not self._is_spell(named["name"]):
                return None
            spell = self.spell(named["name"], named["remark"] or "", casting)
            if spell.remark:
                return None
            # With no figures of its own, it is the listed spell, at that spell's cost.
            listed = next((each for each in self.known if each.name == spell.name), None)
            if listed and not (named["remark"] or _SCORE.search(clause) or "same" in clause):
                spell = replace(
                    spell, steps=(d.Use(listed.name),) if listed.costs else listed.steps
                )
            casts.append(spell)
        steps = _one_of((spell.name, spell.steps) for spell in casts) * (1 + twice)
        return (d.On("self", steps),) if on_itself else steps

    def spell(
        self, name: str, remark: str, casting: d.Casting, slot: int | None = None
    ) -> d.Ability:
        level = slot if slot and slot != spellbook.spell_level(name, self.edition) else None
        if version := _VERSION.fullmatch(remark.lower()):
            level, remark = int(version[1] or version[2]), ""
        elif dice := re.fullmatch(r"([1-4])d\d+", remark):
            casting, remark = replace(casting, level=_CANTRIP_LEVELS[int(dice[1]) - 1]), ""
        name = name[0].upper() + name[1:]
        spell = spellbook.known(name, self.edition, casting, level, slots=bool(slot))
        return replace(spell, remark=remark)

    def read_lists(self, text: str, limit: Counter | None) -> Listed:
        """`limit` is that of the whole entry: "Innate Spellcasting (1/Day)"."""
        casting = self.figures(text)
        spells: list[d.Ability] = []
        counters: list[Counter] = []
        sentences: list[Sentence] = []

        def add(listed: str, daily: int = 0, slot: int | None = None) -> Verdict:
            verdict: Verdict = "played"
            for name, remark in self._names(listed):
                spell = self.spell(name, remark, casting, slot)
                own = Counter(spell.name, daily) if daily else limit
                counters.extend([own] if own else [])
                spells.append(replace(spell, costs=(d.Cost(own.name),) if own else ()))
                if not self._is_spell(name):
                    verdict = "reminder"
            return verdict

        def prose(start: int, end: int) -> None:
            for a, b in split(text[start:end]):
                words = text[start + a : start + b]
                verdict: Verdict = "played" if _INTRODUCES.search(words) else "reminder"
                if free := _AT_WILL.search(words):
                    verdict = add(free["spells"], int(free["how"] == "once per day"))
                elif named := _IN_A_SENTENCE.search(words):
                    verdict = add(named["spells"], int(bool(_DAILY.search(text))))
                elif _DAILY.search(words):
                    verdict = "played"
                elif _BEFOREHAND.search(words):
                    verdict = "table"
                sentences.append(Sentence(start + a, start + b, verdict))

        at = 0
        headings = list(HEADING.finditer(text))
        for heading, following in zip(headings, [*headings[1:], None], strict=False):
            prose(at, heading.start())
            at = following.start() if following else len(text)
            if stop := _LIST_END.search(text, heading.end(), at):
                at = stop.start()
            slot = int(heading["level"]) if heading["level"] else None
            if slot and (slots := int(heading["slots"])):
                pact = re.search(r"slots when [\w ]+ short", text)
                refill: Refill = "short_rest" if pact else "long_rest"
                counters.append(Counter(spell_slots_name(slot), slots, refill))
            verdict = add(text[heading.end() : at], int(heading["daily"] or 0), slot)
            sentences.append(Sentence(heading.start(), len(text[:at].rstrip()), verdict))
        prose(at, len(text))
        if limit and len(spells) == 1 and counters == [limit]:  # A daily spell goes by its name.
            counters = [replace(limit, name=spells[0].name)]
            spells = [replace(spells[0], costs=(d.Cost(spells[0].name),))]
        return Listed(tuple(spells), tuple(counters), tuple(sentences))

    def _names(self, listed: str) -> Iterator[tuple[str, str]]:
        for found in _LISTED.finditer(listed):
            name = re.sub(r"^(?:and|or) ", "", found["name"])
            pair = re.split(" and | or ", name, maxsplit=1)
            if not self._is_spell(name) and all(map(self._is_spell, pair)):
                yield pair[0], ""
                name = pair[1]
            yield name, " ".join((found["remark"] or "").split())

    def _is_spell(self, name: str) -> bool:
        return spellbook.spell_level(name, self.edition) is not None

    def _any_known(self, free: str | None) -> d.Steps | None:
        spells = [spell for spell in self.known if spell.timing != "reaction"]
        if free == "cantrip":
            spells = [s for s in spells if spellbook.spell_level(s.name, self.edition) == 0]
        elif free:
            spells = [spell for spell in spells if not spell.costs]
        options = ((s.name, (d.Use(s.name),) if s.costs else s.steps) for s in spells)
        return _one_of(options) or None


def caster_of(
    texts: Iterable[str], scores: dict[Ability, int], cr: str, edition: Edition
) -> Caster:
    modifiers = {score: ability_modifier(value) for score, value in scores.items()}
    best = max(modifiers.get(score, 0) for score in ("int", "wis", "cha"))
    proficiency = proficiency_for(cr)
    # Where no level is printed, its cantrips grow with its Challenge Rating.
    level = max(int(cr), 1) if cr.isdecimal() else 1
    usual = d.Casting(8 + best + proficiency, best + proficiency, best, level)
    caster = Caster(edition, tuple(modifiers.items()), proficiency, usual)
    main = sorted(filter(_SCORE.search, texts), key=lambda text: not HEADING.search(text))
    casting = caster.figures(main[0]) if main else usual
    return Caster(edition, caster.modifiers, proficiency, casting, is_printed=bool(main))


def lists_spells(name: str, text: str) -> bool:
    about_spells = re.search(r"spell|\bcast", f"{name} {text}", re.IGNORECASE)
    innate = "spellcasting" in name.lower() and _AT_WILL.search(text)
    return bool(about_spells and (HEADING.search(text) or innate or _IN_A_SENTENCE.search(text)))


def _one_of(options: Iterable[tuple[str, d.Steps]]) -> d.Steps:
    found = tuple(options)
    return (d.Choose(found),) if len(found) > 1 else found[0][1] if found else ()


def _number(pattern: re.Pattern[str], text: str) -> int | None:
    found = pattern.search(text)
    return int(next(filter(None, found.groups()))) if found else None
