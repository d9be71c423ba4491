"""Text as it is compared with what the DM types."""

import re
import unicodedata
from functools import lru_cache

_IGNORED = re.compile("['’\u0300-\u036f]")
_REMARK = re.compile(r" ?\([^()]*\)")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Without case, accents or apostrophes, unless that would leave nothing."""
    if text.isascii():
        return text.lower().replace("'", "") or text
    plain = unicodedata.normalize("NFKD", text.casefold()).translate(_DASHES)
    return _IGNORED.sub("", plain) or text


@lru_cache(maxsize=4096)
def ability_key(name: str) -> str:
    """Folded, and without a remark such as "(Recharge 5–6)"."""
    return fold(_REMARK.sub("", name).strip() or name)
