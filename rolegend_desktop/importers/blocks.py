"""Stat blocks as text, from a PDF, a web page or the Homebrewery: finding each, and its figures."""

import re

from rolegend_desktop.content.terms import ability_named, notation
from rolegend_desktop.importers.block_entries import add_entries, starts_entries
from rolegend_desktop.importers.findings import Findings, Found, Watch
from rolegend_desktop.importers.markdown import Line, is_marked_up, lines_of
from rolegend_desktop.importers.printed import KIND_LINE, Printed, monster_from
from rolegend_desktop.importers.values import listed

_LABELS = {
    "ac": r"armou?r class|ac",
    "hp": r"hit points|hp",
    "initiative": r"initiative",
    "speed": r"speed",
    "saves": r"saving throws?|saves",
    "skills": r"skills?",
    "vulnerabilities": r"(?:damage )?vulnerabilit(?:y|ies)",
    "resistances": r"(?:damage )?resistances?",
    "immunities": r"(?:damage )?immunit(?:y|ies)",
    "conditions": r"condition immunit(?:y|ies)",
    "gear": r"gear",
    "senses": r"senses",
    "languages": r"languages?",
    "cr": r"challenge(?: rating)?|cr",
    "proficiency": r"proficiency(?: bonus)?|pb",
}
_ANY_LABEL = "|".join(f"(?P<{field}>{pattern})" for field, pattern in _LABELS.items())
_LABEL = re.compile(rf"(?:{_ANY_LABEL})(?![^\W\d])[:.]? ?", re.IGNORECASE)
_NEXT_ON_LINE = re.compile(
    r"(?<=[\d).,;]) (?=(?:initiative|hit points|hp|speed|proficiency bonus):? [-+−–]?\d)", re.I
)
_NAMES_AC = re.compile(r"a(?:rmou?r\s+class|c(?![a-z])(?<![a-z]ac))")
_NAMES_HP = re.compile(r"h(?:it\s+points|p(?![a-z]))")
_AC_LINE = re.compile(rf"(?:{_LABELS['ac']})[:.]? ?(?:\d|$)", re.IGNORECASE)
_HP = re.compile(rf"(?:^| )(?:{_LABELS['hp']})[:.]? ?(?:\d|equal|half|$)", re.IGNORECASE)
# A PDF's small capitals come out with a space after the first letter.
_ABILITY = (
    r"s ?tr(?:ength)?|d ?ex(?:terity)?|c ?on(?:stitution)?|i ?nt(?:elligence)?|w ?is(?:dom)?"
    r"|c ?ha(?:risma)?"
)
_SCORES_LINE = re.compile(rf"(?:{_ABILITY}|mod|save|score|ability|[-+−–—\d(),:/ ])++", re.I)
_SCORE_RUN = re.compile(rf"((?:(?:{_ABILITY})[ :]*)++)([-+−–\d ,/]*)", re.IGNORECASE)
_FURNITURE = re.compile(
    r"system reference document|not for resale|permission granted to print|chapter \d+\W"
    r"|appendix \w\W|©",
    re.IGNORECASE,
)
_UNFINISHED = re.compile(r"(?:[-+−–,(]|perception)$", re.IGNORECASE)
_MOST_FIGURE_LINES = 150
_LOOK_AHEAD = 6
_LOOK_BACK = 5


def read(text: str, watch: Watch) -> Findings | None:
    """None if it holds no stat block."""
    lowered = text.lower()
    if not _NAMES_AC.search(lowered) or not (_NAMES_HP.search(lowered) or "speed" in lowered):
        return None
    lines = _without_furniture(lines_of(text, watch))
    anchors = [index for index in range(len(lines)) if _starts_figures(lines, index)]
    if not anchors:
        return None
    starts = [_start(lines, a, floor) for a, floor in zip(anchors, [-1, *anchors], strict=False)]
    spans = list(zip(starts, anchors, [*starts[1:], len(lines)], strict=True))
    found = (_monster(lines[a:b], lines[b:c]) for a, b, c in watch.each(spans))
    return Findings("Markdown" if is_marked_up(text) else "Stat block text", tuple(found))


def _without_furniture(lines: list[Line]) -> list[Line]:
    """Without running heads, and the page numbers beside them."""
    heads = {index for index, line in enumerate(lines) if _FURNITURE.match(line.text)}
    return [
        line
        for index, line in enumerate(lines)
        if index not in heads
        if not (line.text.isdigit() and (index - 1 in heads or index + 1 in heads))
    ]


def _starts_figures(lines: list[Line], index: int) -> bool:
    if not _AC_LINE.match(lines[index].text):
        return False
    nearby = [line.text for line in lines[index : index + _LOOK_AHEAD]]
    hp = _HP.search(nearby[0]) or any(map(_HP.match, nearby))
    # A wrapped sentence can start with "AC 15", and a table can have rows for AC and HP.
    above = lines[max(0, index - _LOOK_BACK) : index]
    kind = any(KIND_LINE.match(line.text) for line in above)
    speed = any(text.lower().startswith("speed") for text in nearby)
    one_figure = not re.match(r"\D*\d+(?: \d+)+$", nearby[0]) and nearby[0][-1].isdigit()
    return (kind and (bool(hp) or speed)) or (
        bool(hp) and (speed or one_figure or "(" in nearby[0])
    )


def _start(lines: list[Line], anchor: int, previous_anchor: int) -> int:
    """The line of its name, or the first of two where a heading repeats the name."""
    floor = max(previous_anchor + 1, anchor - _LOOK_BACK)
    kinds = [i for i in range(floor + 1, anchor) if KIND_LINE.match(lines[i].text)]
    headings = [i for i in range(floor, anchor) if lines[i].kind == "heading"]
    if headings and (not kinds or headings[-1] >= kinds[-1] - 1):
        start = headings[-1]
    elif kinds:
        start = kinds[-1] - 1
    else:
        start = max(floor, anchor - 1)
    while start > floor and lines[start - 1].text.casefold() == lines[start].text.casefold():
        start -= 1
    return start


def _monster(head: list[Line], lines: list[Line]) -> Found:
    names = list(dict.fromkeys(line.text for line in head if line.text)) or [""]
    if len(names) == 1 and KIND_LINE.match(names[0]) and "," in names[0]:
        names.insert(0, "")  # The name was not copied.
    name = names[0].title().replace("’S", "’s") if names[0].isupper() else names[0]
    printed = Printed(name)
    below = [text for text in names[1:] if text.casefold() != name.casefold()]
    printed.read_kind(" ".join(text for text in below if not _LABEL.match(text)))
    labelled = [line for line in head[1:] if _LABEL.match(line.text) and line.text in below]
    fields, scores, used = _figures(labelled + lines)
    for field in fields.keys() - {"proficiency"}:
        setattr(printed, field, fields[field])
    _read_scores(printed, scores)
    if "initiative" in fields and "mod" in scores.lower():
        printed.edition = "2024"
    add_entries(printed, lines[used - len(labelled) :])
    if printed.entries:
        return monster_from(printed)
    if printed.size and "cr" not in fields:
        return monster_from(printed)._replace(fault="Its stat block is cut short.")
    printed.flags.append("It has no traits or actions. Is the text cut short?")
    return monster_from(printed)


def _figures(lines: list[Line]) -> tuple[dict[str, str], str, int]:
    """The labelled lines, the table of scores, and how many lines they took."""
    fields: dict[str, str] = {}
    scores: list[str] = []
    last = ""
    for used, line in enumerate(lines[:_MOST_FIGURE_LINES]):
        label = _LABEL.match(line.text)
        repeated = label and label.lastgroup in fields
        if line.kind in ("heading", "end"):
            return fields, " ".join(scores), used
        if label and not repeated and not ("cr" in fields and starts_entries(line)):
            for part in _NEXT_ON_LINE.split(line.text):
                if (label := _LABEL.match(part)) and label.lastgroup:
                    last = label.lastgroup
                    fields[last] = part[label.end() :]
        elif last and not fields[last] and not starts_entries(line):
            fields[last] = line.text
        elif _SCORES_LINE.fullmatch(line.text) and not (last and _wraps(fields[last], line.text)):
            if not last or re.search("[a-z]", line.text, re.IGNORECASE):
                scores.append(line.text)
                last = ""
        elif last in ("cr", "proficiency", "") or starts_entries(line):
            return fields, " ".join(scores), used
        elif re.search(r"[a-z]-$", fields[last]) and not fields[last].endswith("non-"):
            fields[last] = fields[last][:-1] + line.text
        else:
            fields[last] += f" {line.text}"
    return fields, " ".join(scores), min(len(lines), _MOST_FIGURE_LINES)


def _wraps(field: str, line: str) -> bool:
    """Whether a line of figures finishes the field, and is neither scores nor a page number."""
    return bool(_UNFINISHED.search(field[-12:])) or line.startswith(("+", "-", "−", "–", "("))


def _read_scores(printed: Printed, text: str) -> None:
    """Each run of names has as many scores after it, or a score, modifier and save for each."""
    saves = []
    text = re.sub(r"\([^()]*\)|mod|save|score|ability", " ", text, flags=re.IGNORECASE)
    for names, figures in _SCORE_RUN.findall(text):
        abilities = [name.replace(" ", "") for name in re.findall(_ABILITY, names, re.IGNORECASE)]
        written = re.findall(r"(?:[-+−–] ?)?\d{1,3}", figures)
        numbers = [int(notation(number)) for number in written]
        each, over = divmod(len(numbers), len(abilities))
        for place, name in enumerate(abilities if 0 < each <= 3 and not over else ()):
            printed.scores[ability_named(name)] = numbers[place * each]
            if each == 3:
                modifier, save = numbers[place * each + 1 : place * each + 3]
                # A PDF can lose a minus sign; a real bonus is printed with its plus.
                lost = save == -modifier > 0 and written[place * each + 2].isdigit()
                saves.append(f"{name} {modifier if lost else save:+}")
    printed.saves = listed([*saves, printed.saves])
