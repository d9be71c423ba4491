"""Text as it is compared with what the DM types."""

import re
import unicodedata

_IGNORED = re.compile("['’\u0300-\u036f]")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))


def fold(text: str) -> str:
    """Without case, accents or apostrophes, unless that would leave nothing."""
    if text.isascii():
        return text.lower().replace("'", "") or text
    plain = unicodedata.normalize("NFKD", text.casefold()).translate(_DASHES)
    return _IGNORED.sub("", plain) or text
