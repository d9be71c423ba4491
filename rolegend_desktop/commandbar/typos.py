"""The word that one slip of the fingers would have made."""

from collections.abc import Iterable
from itertools import chain

from rolegend_desktop.commandbar import things
from rolegend_desktop.commandbar.intent import Context
from rolegend_desktop.commandbar.vocabulary import LEAST, SIDES
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES

_SHORTEST, _LONGEST = 3, 24


def corrections(typed: str, context: Context, known: Iterable[str]) -> list[str]:
    """The nearest few, with names before other words."""
    if not _SHORTEST <= len(typed) <= _LONGEST:
        return []
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    phrases = chain(context.roster.kinds, context.things.names, things.spells().names)
    plurals = (f"{kind.split()[0].lower()}s" for kind in context.roster.kinds if kind.strip())
    named = (word for phrase in phrases for word in phrase.split())
    words = list(
        dict.fromkeys(chain(context.roster.kinds, LEAST, SIDES, sorted(known), named, plurals))
    )
    allowed = 1 if len(typed) < 7 else 2
    found = process.extract(
        typed, words, scorer=OSA.distance, processor=_plain, score_cutoff=allowed, limit=3
    )
    return list({word.lower(): word for word, _, _ in reversed(found)}.values())[::-1]


def _plain(word: str) -> str:
    return word.lower().replace("'", "").replace("’", "").replace("-", "")


def is_slip(typed: str, context: Context) -> bool:
    """For a name or a damage type, which must never pass as free text."""
    from rapidfuzz.distance import OSA

    names = (word.lower() for kind in context.roster.kinds for word in kind.split())
    return len(typed) > _SHORTEST and any(
        OSA.distance(typed, word, score_cutoff=1) <= 1 for word in chain(names, DAMAGE_TYPES)
    )
