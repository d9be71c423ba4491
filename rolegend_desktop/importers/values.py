"""Values from files whose shape nobody vouches for."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import Any
from unicodedata import normalize

import msgspec

from rolegend_desktop.model.vocabulary import MAX_NUMBER

MAX_TEXT = 20_000

_SPACES = re.compile("[\t\x0b\x0c\xa0\u2000-\u200a\u202f\u3000]")
_BREAKS = re.compile("\r\n?|[\x85\u2028\u2029]")
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]*m"  # A terminal's colours.
    "|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\ufeff\ud800-\udfff]"
)
_LIGATURE = re.compile("[ﬀﬁﬂﬃﬄ]")
_NUMBER = re.compile(r"([-+−–]?) ?(\d{1,3}(?:,\d{3})+|\d+)(?:[.,]0+)?(?![.,]?\d|d\d|e[-+]?\d)")
_BLOCK_TAG = re.compile(r"</?(?:p|br|div|li|tr|h[1-6]|section|ul|ol|hr)\b[^<>]{0,500}>", re.I)
_CELL_TAG = re.compile(r"</?t[dh]\b[^<>]{0,500}>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]{0,500}>", re.IGNORECASE)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3})(?=[^\s*_])([^\n]{1,300}?)(?<!\s)\1(?!\*)")


def printable(text: str) -> str:
    """With plain spaces, line ends and letters, and nothing invisible."""
    if not text.isprintable():
        text = _UNPRINTABLE.sub("", _BREAKS.sub("\n", _SPACES.sub(" ", text)))
    if text.isascii():
        return text
    return normalize("NFC", _LIGATURE.sub(lambda ligature: normalize("NFKC", ligature[0]), text))


def one_line(text: str) -> str:
    return text and " ".join(printable(text[:MAX_TEXT]).split())


def paragraphs(text: str) -> str:
    if "\n" not in text and text.isprintable():
        return " ".join(printable(text).split())
    lines = (" ".join(line.split()) for line in printable(text).split("\n"))
    return "\n".join(filter(None, lines))


def without_html(text: str) -> str:
    if "<" not in text and "&" not in text:
        return text
    text = _CELL_TAG.sub(" ", _BLOCK_TAG.sub("\n", text))
    return html.unescape(re.sub(r"&#\d{8,}", "", _TAG.sub("", text)))


def without_emphasis(text: str) -> str:
    """Markdown's asterisks and underscores, two deep."""
    return _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text)) if "*" in text or "_" in text else text


def leading_number(text: str) -> tuple[int | None, str]:
    """ "17 (natural armor)" is 17 and "(natural armor)". Dice and fractions are not numbers."""
    match = _NUMBER.match(text)
    digits = match[2].replace(",", "") if match else ""
    if not match or len(digits) > 9 or int(digits) > MAX_NUMBER:
        return None, text
    return int(digits) * (1 if match[1] in "+" else -1), text[match.end() :].strip()


def listed(words: Iterable[str], separator: str = ", ") -> str:
    return separator.join(filter(None, words))


def slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower().replace("'", "")).strip("-")


def quoted(text: str) -> str:
    """For a message, which must stay short."""
    text = one_line(text)
    return f"“{text[:57]}…”" if len(text) > 60 else f"“{text}”"


class Node(msgspec.Struct, gc=False):
    """A place in parsed JSON. What is missing or of another type reads as empty."""

    value: Any = None

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        if type(value) is not dict:
            return _NOTHING
        if "." not in path:
            return Node(value.get(path))
        for key in path.split("."):
            if type(value) is not dict:
                return _NOTHING
            value = value.get(key)
        return Node(value)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __iter__(self) -> Iterator["Node"]:
        """A list's items; a lone value stands for a list of one."""
        if isinstance(self.value, list):
            return map(Node, self.value)
        return iter((self,) if self.value else ())

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    @property
    def is_object(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def pairs(self) -> list[tuple[str, "Node"]]:
        items = self.value.items() if self.is_object else ()
        return [(one_line(key), Node(value)) for key, value in items]

    def other_keys(self, known: re.Pattern[str]) -> list[str]:
        """Those that hold something, and that their reader has no use for."""
        held = self.value.items() if self.is_object else ()
        return [one_line(key) for key, value in held if value and not known.fullmatch(key)]

    @property
    def members(self) -> list["Node"]:
        """Of a collection that is kept as a list or by id."""
        return [Node(value) for value in self.value.values()] if self.is_object else list(self)

    @property
    def text(self) -> str:
        value = self.value
        if value is None:
            return ""
        if type(value) is str:
            return printable(value[: MAX_TEXT + 1]).strip()
        return f"{value}" if type(value) in (int, float) else ""

    @property
    def texts(self) -> list[str]:
        return [text for item in self if (text := item.text)]

    @property
    def number(self) -> int | None:
        if self.value is None or (type(self.value) is int and abs(self.value) <= MAX_NUMBER):
            return self.value
        number, rest = leading_number(self.text)
        return None if rest else number

    @property
    def count(self) -> int:
        """For a number whose absence means zero."""
        return self.number or 0


_NOTHING = Node()
