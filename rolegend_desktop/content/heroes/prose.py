"""Puts a player's text, written to "you" for any hero, into a stat block's words for one hero."""

import re

from rolegend_desktop.content.heroes.features import Hero
from rolegend_desktop.content.terms import ABILITY, ability_named
from rolegend_desktop.model import definitions as d

OWNER = "hero"

_MODIFIER = re.compile(rf"your (?:(spellcasting)(?: ability)?|({ABILITY})) modifier", re.I)
_LEVEL = re.compile(r"\b(half )?your (?:(\w+) )?level\b(?:,? \(?round(?:ed)? (up|down)\)?)?", re.I)
_FACTORS = {"twice": 2, "two times": 2, "three times": 3, "four times": 4, "five times": 5}
_PRODUCT = re.compile(rf"(?<=equal to )({'|'.join(_FACTORS)}) (-?\d{{1,3}})\b(?!d)", re.I)
_SUM = re.compile(r"(?<![\w+-])(-?\d{1,3}) (?:\+|plus) (-?\d{1,3})\b(?!d)")
_EQUAL_TO = re.compile(
    r"(?:a number of )?((?:temporary )?hit points|\w+ damage)"
    r" equal to (\d+(?:d\d+)?(?: [+-] \d+)?)",
    re.I,
)
_IRREGULAR = {"have": "has", "are": "is", "aren’t": "isn’t", "don’t": "doesn’t"}
_VERBS = (
    "hit|miss|deal|gain|regain|take|make|add|roll|cast|fail|succeed|start|end|attack|use|score"
    "|reduce|drop|become|touch|choose|finish|reach|force|point"
)
_YOU = re.compile(rf"\b([Yy])ou(?: ({_VERBS}|{'|'.join(_IRREGULAR)}))?\b(?!’)")
_PLAINER = (
    (
        r" while (?:you (?:wear|hold|wield|carry|are (?:wearing|holding|wielding))"
        r"|wearing|holding) (?:it|this \w+)",
        "",
    ),
    (r"\b(frightened|charmed) (?:of|by) you\b", r"\1"),
    (r"(?<=spell attack against )(?:a|one) (?:creature|target)(?: within range)?\.", "the target."),
    (r"\bending the spell\b", "ending the effect"),
    (r"\bthat you make to maintain (?:your )?concentration[^.]*", "to maintain concentration"),
    (r"\b(?:for the duration|until the spell ends)\b", "for {duration}"),
)


def in_figures(text: str, hero: Hero, casting: d.Casting) -> str:
    """ "Hit points equal to 2d8 plus your Wisdom modifier" becomes "2d8 + 3 hit points"."""

    def modifier(said: re.Match[str]) -> str:
        return str(casting.modifier if said[1] else hero.modifier(ability_named(said[2])))

    def level(said: re.Match[str]) -> str:
        word = (said[2] or "character").lower()
        own = hero.level if word == "character" else dict(hero.classes).get(word)
        if not own:
            return said[0]
        return str((own + (said[3] == "up")) // 2 if said[1] else own)

    text = _LEVEL.sub(level, _MODIFIER.sub(modifier, text))
    text = re.sub(r"your proficiency bonus", str(hero.proficiency), text, flags=re.I)
    text = _PRODUCT.sub(lambda said: str(_FACTORS[said[1].lower()] * int(said[2])), text)
    for _ in range(3):
        text = _SUM.sub(lambda said: str(int(said[1]) + int(said[2])), text)
    text = re.sub(r"(?<=\d) (?:plus|\+) (-?)(?=\d+\b)", lambda said: f" {said[1] or '+'} ", text)
    return _EQUAL_TO.sub(r"\2 \1", text)


def in_third_person(text: str, duration: str = "") -> str:
    def subject(said: re.Match[str]) -> str:
        verb = said[2] or ""
        ending = "es" if verb.endswith(("ss", "ch", "sh")) else "s"
        verb = verb and f" {_IRREGULAR.get(verb, verb + ending)}"
        return f"{'The' if said[1] == 'Y' else 'the'} {OWNER}{verb}"

    for pattern, plain in _PLAINER:
        if duration or "{" not in plain:
            text = re.sub(pattern, plain.format(duration=duration), text, flags=re.I)
    text = re.sub(r"\byour\b(?! spell)", "its", _YOU.sub(subject, text))
    return re.sub(r"\bYour\b", f"The {OWNER}’s", text)
