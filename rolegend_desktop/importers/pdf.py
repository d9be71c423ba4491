"""Mends what copying from a PDF does to text."""

import re

from rolegend_desktop.model.vocabulary import ABILITY_NAMES, CONDITIONS, DAMAGE_TYPES

_WORD_GAP = re.compile("\t\r\n? \xa0")  # Between every two words of the SRD 5.1.
_HYPHEN = re.compile("-\xad[\u2010\u2011]+|[\u2010\u2011]|\xad(?=[\r\n])")
# Kerning leaves a space inside a word. These are the words that figures hang on.
_KEY_WORDS = frozenset(
    (
        *DAMAGE_TYPES, *CONDITIONS, *ABILITY_NAMES, *map(str.lower, ABILITY_NAMES.values()),
        "armor", "class", "hit", "points", "speed", "saving", "throw", "throws", "skills", "damage",
        "vulnerabilities", "resistances", "immunities", "condition", "exhaustion", "nonmagical",
        "silvered", "adamantine", "senses", "passive", "perception", "languages", "challenge",
        "actions", "reactions", "legendary", "recharge", "melee", "ranged", "weapon", "spell",
        "attack", "attacks",
    )
)  # fmt: skip
_ENDINGS = frozenset(
    word[cut:] + stop
    for word in _KEY_WORDS
    for cut in range(1, len(word))
    for stop in ("", *",.;:")
)
_STRAY_SPACE = re.compile(r" (?=[,;:)]|\.(?: |$))")


def without_debris(text: str) -> str:
    text = _WORD_GAP.sub(" ", text)
    return _HYPHEN.sub("-", text) if any(mark in text for mark in "\xad\u2010\u2011") else text


def mended(words: list[str]) -> str:
    """One line, from its words: "Resistan ces poiso n ," is "Resistances poison,"."""
    if not _ENDINGS.isdisjoint(words):
        whole = words[:1]
        for word in words[1:]:
            if word in _ENDINGS and (whole[-1] + word).lower().strip("(,.;:") in _KEY_WORDS:
                whole[-1] += word
            else:
                whole.append(word)
        words = whole
    return _STRAY_SPACE.sub("", " ".join(words))
