"""The word that one slip of the fingers would have made."""

from itertools import chain

from rolegend_desktop.commandbar import things
from rolegend_desktop.commandbar.intent import Context
from rolegend_desktop.commandbar.tagging import WORDS
from rolegend_desktop.commandbar.vocabulary import LEAST, SIDES

_SHORTEST, _LONGEST = 3, 24


def corrections(typed: str, context: Context) -> list[str]:
    """The nearest few, with names before other words."""
    if not _SHORTEST <= len(typed) <= _LONGEST:
        return []
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    phrases = chain(context.roster.kinds, context.things.names, things.spells().names)
    plurals = (f"{kind.split()[0].lower()}s" for kind in context.roster.kinds if kind.strip())
    named = (word for phrase in phrases for word in phrase.split())
    words = list(
        dict.fromkeys(chain(context.roster.kinds, LEAST, SIDES, sorted(WORDS), named, plurals))
    )
    allowed = 1 if len(typed) < 7 else 2
    found = process.extract(
        typed, words, scorer=OSA.distance, processor=str.lower, score_cutoff=allowed, limit=3
    )
    return list({word.lower(): word for word, _, _ in reversed(found)}.values())[::-1]
