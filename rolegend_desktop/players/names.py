"""Finding creatures' names in the DM's own words."""

import re
from collections.abc import Iterable
from functools import lru_cache

_WORD = re.compile(r"\w+|\S")


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))


class Names:
    """A search takes no longer for there being many."""

    def __init__(self, secret: Iterable[str], harmless: Iterable[str] = ()) -> None:
        self._secret = dict.fromkeys(map(_words, filter(None, secret)), True)
        if self._secret:
            self._secret.update(dict.fromkeys(map(_words, harmless), False))
        self._lengths = sorted({len(name) for name in self._secret if name}, reverse=True)

    def given_away_by(self, text: str) -> bool:
        """The longest name wins, so a hidden Goblin is not given away by Goblin 2."""
        words, place = _words(text), 0
        while place < len(words):
            runs = (words[place : place + length] for length in self._lengths)
            name = next((run for run in runs if run in self._secret), ())
            if name and self._secret[name]:
                return True
            place += len(name) or 1
        return False
