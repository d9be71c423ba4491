"""Reads a spell's damage or healing from its text. It would sooner read nothing than guess."""

import re
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from rolegend_desktop.content.phrases import (
    ABILITY,
    DICE,
    LATER,
    RUN_IN_HEADING,
    TYPE,
    Phrase,
    ability_named,
    damage_phrases,
    halves,
    notation,
    sentence_at,
    types_in,
)
from rolegend_desktop.content.spells import Spell
from rolegend_desktop.model.abilities import Part, Save
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.vocabulary import CONDITIONS, Ability, Condition, DamageType, Reach

Mode = Literal["damage", "heal", "temp"]

_MODIFIER = r"(?P<modifier> (?:\+|plus) your spellcasting ability modifier)?"
_EQUAL_TO = re.compile(rf"(?P<type>{TYPE}) damage equal to (?P<dice>{DICE}){_MODIFIER}", re.I)
_HEALING = re.compile(
    rf"\bregains? (?:a number of )?hit points equal to (?P<dice>{DICE}){_MODIFIER}"
    rf"|\b(?:regains?|restoring|you gain) (?P<plain>{DICE}|\d\d) (?P<temp>temporary )?hit points",
    re.IGNORECASE,
)
_SAVE = re.compile(rf"\b({ABILITY}) saving throw", re.IGNORECASE)
_IMPOSED = re.compile(
    r"saving throw,? or (?:drop [^.]{0,40} and )?"
    rf"(?:have the|be|become) ({'|'.join(CONDITIONS)})(?: condition)?"
    r"(?: by you)? (?:for the duration|until the spell ends)",
    re.IGNORECASE,
)
_REPEATED = re.compile(
    r"At the end of each of its turns, [^.]*(?:repeats the save|another \w+ sav)"
    r"|(?:repeats the save|another \w+ saving throw) at the end of (?:each of )?its turn"
)
_SAVE_CALLED_FOR = re.compile(
    rf"(?:succeed on|makes?) (?:an? )?({ABILITY}) saving throw", re.IGNORECASE
)
_ON_FAILURE = re.compile(r"\bon (?:a )?fail|saving throw(?: or|,) tak", re.IGNORECASE)
_ATTACK = re.compile(r"\b(melee|ranged) spell attack", re.IGNORECASE)
_CERTAIN = re.compile(
    r"^\s*(?:The target\b.* takes|A dart deals)|(?:cast the spell|from the attack)$"
)
_TYPE_LIST = re.compile(rf"{TYPE}(?:, {TYPE})*,? or {TYPE}", re.IGNORECASE)
_INCREASE = re.compile(
    r"(?:increases? by|gain) (?P<more>\d+d\d+|\d+)[\w ]*? for (?:each|every)(?P<two> two)? ",
    re.IGNORECASE,
)
_CANTRIP_DICE = re.compile(r"damage increases by \d*d\d+ when you reach")
_MISSILES = re.compile(r"\b(?:(?P<three>three) (?:\w+ )?(?P<kind>dart|ray)s|two (?P<beam>beam)s)\b")
CANTRIP_UPGRADES = (5, 11, 17)


class SpellEffect(Record, frozen=True):
    """What a spell does at its own level, and how that grows."""

    mode: Mode
    parts: tuple[Part, ...]
    adds_modifier: bool = False
    attack: Reach | None = None
    save: Save | None = None
    types: tuple[DamageType, ...] = ()  # The caster picks one.
    growth: tuple[str, ...] = ()  # For each part: what one step adds, if anything.
    levels_a_step: int = 1
    missile: str = ""  # "dart", "ray" or "beam". Each step adds one.
    missiles: int = 1


@lru_cache(maxsize=1024)
def read_spell(spell: Spell) -> SpellEffect | None:
    text = spell.text.partition(spell.higher_levels)[0] if spell.higher_levels else spell.text
    found = [*_damage(text), *_healing(text)]
    if not found or len({effect.parts for effect, _ in found if effect}) != 1:
        return None
    effect, position = found[0]
    # Under a heading or in a table, it is only one of the spell's several effects.
    if effect is None or any(
        RUN_IN_HEADING.match(line) or "\t" in line for line in text[:position].split("\n")
    ):
        return None
    return _with_growth(effect, spell)


def save_called_for(spell: Spell) -> Ability | None:
    """For a spell that fills in nothing else: the one ability that its targets save with."""
    named = {ability_named(word) for word in _SAVE_CALLED_FOR.findall(spell.text)}
    return named.pop() if len(named) == 1 else None


def condition_imposed(spell: Spell) -> tuple[Condition | None, bool]:
    """What a failed save brings for the duration, and whether a save each turn ends it."""
    found = _IMPOSED.search(spell.text)
    if found and "attacker" in spell.text[: found.start()]:  # Someone other than its targets.
        return None, False
    name = next((name for name in CONDITIONS if found and name == found[1].lower()), None)
    return name, bool(_REPEATED.search(spell.text))


def _damage(text: str) -> list[tuple[SpellEffect | None, int]]:
    phrases = [(phrase, False) for phrase in damage_phrases(text)]
    for match in _EQUAL_TO.finditer(text):
        part = Part(roll=notation(match["dice"]), type=types_in(match["type"])[0])
        phrases.append((Phrase(*match.span(), (part,)), bool(match["modifier"])))
    later = [pair for pair in phrases[1:] if LATER.match(text, pair[0].end)]
    phrases = [pair for pair in phrases if pair not in later]
    if len({phrase.parts for phrase, _ in phrases}) > 1:
        return [(None, 0)]
    return [(_delivered(text, *pair), pair[0].start) for pair in phrases[:1]]


def _delivered(text: str, phrase: Phrase, adds_modifier: bool) -> SpellEffect | None:
    """With the save or attack that its own sentence ties it to."""
    start, end = sentence_at(text, phrase.start)
    sentence = text[start:end]
    parts = phrase.parts[:-1] if LATER.match(text, phrase.end) else phrase.parts
    if not parts or re.search(r"\byou take\b|\bwhen it wakes", sentence):
        return None
    effect = SpellEffect("damage", parts, adds_modifier)
    if phrase.extras:
        choices = (*parts, *(extra.parts[0] for extra in phrase.extras))
        effect = replace(effect, types=tuple(part.type for part in choices if part.type))
    elif not parts[0].type:
        listed = _TYPE_LIST.search(text)
        effect = replace(effect, types=types_in(listed[0]) if listed else ())
    saves = _SAVE.findall(text, 0, phrase.start)
    if saves and _ON_FAILURE.search(sentence):
        half = halves(text[start:].partition("\n")[0])
        return replace(
            effect, save=Save(ability_named(saves[-1]), None, "half" if half else "none")
        )
    if "on a hit" in sentence.lower() and (attack := _ATTACK.search(text)):
        return replace(effect, attack="melee" if attack[1].lower() == "melee" else "ranged")
    return effect if _CERTAIN.search(sentence) else None


def _healing(text: str) -> list[tuple[SpellEffect | None, int]]:
    return [
        (
            SpellEffect(
                "temp" if match["temp"] else "heal",
                (Part(roll=notation(match["dice"] or match["plain"])),),
                bool(match["modifier"]),
            ),
            match.start(),
        )
        for match in _HEALING.finditer(text)
    ]


def _with_growth(effect: SpellEffect, spell: Spell) -> SpellEffect:
    if missiles := _MISSILES.search(spell.text):
        return replace(
            effect,
            missile=missiles["kind"] or missiles["beam"],
            missiles=3 if missiles["three"] else 1,
        )
    if _CANTRIP_DICE.search(spell.text):
        return replace(effect, growth=tuple(part.roll or "" for part in effect.parts))
    increase = _INCREASE.search(spell.higher_levels)
    if not increase:
        return effect
    subject = spell.higher_levels[: increase.start()]
    # "The fire damage or the radiant damage" grows only one of them.
    named = types_in(subject.partition("damage or ")[0])
    growth = (increase["more"] if not named or p.type in named else "" for p in effect.parts)
    return replace(effect, growth=tuple(growth), levels_a_step=2 if increase["two"] else 1)
