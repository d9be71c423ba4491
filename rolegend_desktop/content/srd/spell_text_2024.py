"""Mends SRD 5.2.1's spells. The package has each as one line, in the order of the PDF's pages."""

import re

from rolegend_desktop.content.srd.files import records_2014
from rolegend_desktop.content.terms import RUN_IN_HEADING

# (the spell that ends with another's text, how that text begins, the spell it belongs to)
_STRAYS = (
    ("Antipathy/Sympathy", "Animated Object Huge", "Animate Objects"),
    ("Antilife Shell", "Wisdom saving throw to end", "Antipathy/Sympathy"),
    ("Animate Objects", "or make attacks with", "Antilife Shell"),
    ("Fireball", "Otherworldly Steed Large", "Find Steed"),
    ("Find Steed", "face a choice of", "Find the Path"),
)
_WORDS = r"[A-Z][a-z]+(?: [a-z]+)*"
_NUMBERED_ROW = r"(\d+(?:–\d+)?) ([A-Z].*?\.)(?= \d+(?:–\d+)? [A-Z]| At the end of each|$)"
_RANGE = r"(\d\d–\d\d|—)"
# spell: its tables' heading and other rows, with a group for each cell.
_TABLE_ROWS = {
    "Augury": (
        r"Omens (Omen) (For.*?…)",
        r"(Weal and woe|Weal|Woe|Indifference) (Good and bad|Good|Bad|Neither good nor bad)",
    ),
    "Confusion": (r"(1d10) (Behavior for the Turn)", _NUMBERED_ROW),
    "Control Weather": (r"([A-Z]\w+) Stage (Condition)", r"(\d) ([A-Z][a-z]+(?:,? [a-z]+)*)"),
    "Creation": (r"Materials (Material) (Duration)", rf"({_WORDS}) (\d+ (?:hour|minute)s?)"),
    "Divine Word": (r"Divine Word Effects (Hit Points) (Effect)", _NUMBERED_ROW),
    "Prismatic Spray": (r"Prismatic Rays (1d8) (Ray)", _NUMBERED_ROW),
    "Prismatic Wall": (r"Prismatic Layers (Order) (Effects)", _NUMBERED_ROW),
    "Reincarnate": (r"(1d10|\d) (Roll again\.|[A-Z]\w+) (1d10|\d+) ([A-Z]\w+)",),
    "Scrying": (r"(You[^.…()]*…) (Save Modifier)", r"([A-Z][a-z ,()]+) ([+−]\d+)"),
    "Teleport": (
        r"Teleportation Outcome (Familiarity) (Mishap) (Similar Area) (Off Target) (On Target)",
        rf"({_WORDS}) {_RANGE} {_RANGE} {_RANGE} {_RANGE}",
    ),
}
_REPEATED_HEADINGS = re.compile(r"(?<=\.) (?:1d8 Ray|Order Effects)(?= \d)")
_SUMMONED = re.compile(r" ((?:[A-Z]\w+ ){2})(?=(?:Large|Huge) .{0,60} AC \d)")
_SUMMONED_LINE = re.compile(
    r" (?=(?:AC|HP|Speed|Str) \d|(?:Resistances|Immunities|Senses|Languages|CR) [A-Z])"
    r"| (?:MOD SAVE ?)+| (Traits|(?:Bonus )?Actions) (?=[A-Z])"
)
_SCORE = re.compile(r"([A-Z]\w\w) ?(\d+) ([+−]\d) [+−]\d")
PARAGRAPH = re.compile(rf"(?<=[.:]) (?={RUN_IN_HEADING.pattern})| (?=•)")
_WORD = re.compile(r"(?<!’)\b[A-Za-z]+")
_RARE_WORDS = ("consequences", "feats", "linked", "outcome", "redo", "southeast", "southwest")
_RUN_TOGETHER = re.compile(r"[A-Za-z]{19}")


def mended(descriptions: dict[str, str]) -> dict[str, str]:
    """With each text back in its own spell."""
    texts = dict(descriptions)
    strays = []
    for holder, opening, owner in _STRAYS:
        texts[holder], _, rest = texts[holder].partition(f" {opening}")
        strays.append((owner, f" {opening}{rest}"))
    for owner, stray in strays:
        texts[owner] += stray
    return texts


def laid_out(name: str, texts: dict[str, str]) -> str:
    """Paragraphs on lines of their own, and tabs between the cells of a table."""
    text = _respaced(name, texts) if _RUN_TOGETHER.search(texts[name]) else texts[name]
    text = re.sub(r"(?<=\w)— ", "—", re.sub(",$", ".", text))
    if (rows := _TABLE_ROWS.get(name)) and (heading := re.search(rows[0], text)):
        tables = _REPEATED_HEADINGS.sub("", text[heading.start() :])
        text = text[: heading.start()] + re.sub("|".join(rows), _row, tables)
    if summoned := _SUMMONED.search(text):
        block = _SUMMONED_LINE.sub(lambda m: f"\n{m[1] or ''}\n", text[summoned.end() :])
        block = _SCORE.sub(r"\1 \2 (\3)", block)
        text = f"{text[: summoned.start()]}\n{summoned[1].strip()}. {block}"
    lines = (line.strip() for line in text.split("\n"))
    return "\n".join(line if "\t" in line else PARAGRAPH.sub("\n", line) for line in lines if line)


def _row(match: re.Match[str]) -> str:
    return "\n" + "\t".join(cell for cell in match.groups() if cell) + "\n"


def _respaced(name: str, texts: dict[str, str]) -> str:
    """Split each word that neither the sound spells nor this one's 2014 text knows."""
    sound = [text for text in texts.values() if not _RUN_TOGETHER.search(text)]
    sound += [str(raw) for raw in records_2014("Spells") if raw["name"] == name]
    words = {*_WORD.findall(" ".join(sound).lower()), *_RARE_WORDS}
    known = {word for word in words if len(word) > 1} | {"a"}
    text = re.sub(r"(?<=[.,;”)])(?=[A-Za-z])|(?<=\w)(?=\()", " ", texts[name])
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=’[st])(?=[a-z])", " ", text)
    return _WORD.sub(lambda word: " ".join(_split(word[0], known)), text)


def _split(letters: str, known: set[str]) -> list[str]:
    """The fewest known words that spell it; itself if there are none."""
    spellings: dict[int, list[str]] = {0: []}
    for end in range(1, len(letters) + 1):
        options = [
            [*words, letters[start:end]]
            for start, words in spellings.items()
            if letters[start:end].lower() in known
        ]
        if options:
            spellings[end] = min(reversed(options), key=len)
    return spellings.get(len(letters), [letters])
