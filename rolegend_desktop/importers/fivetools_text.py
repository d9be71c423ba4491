"""5etools' nested entries and {@tag …} markup, as plain text."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rolegend_desktop.importers.printed import recharge_text, spell_line
from rolegend_desktop.importers.values import Node, leading_number, listed
from rolegend_desktop.model.vocabulary import ABILITY_NAMES

_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_FLAT_DAMAGE = re.compile(r" \(\{@damage \d+\}\)")  # "1 (1)", which no book prints.
_DEEPEST_TAG = 6
_FIXED = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "hitYourSpellAttack": "your spell attack modifier",
    "dcYourSpellSave": "your spell save DC",
}
# Which of the parts between bars is shown. For most tags it is the third, or else the first.
_SHOWN_PART = {
    "dice": 1, "damage": 1, "d20": 1, "chance": 1, "quickref": 4, "deity": 3, "card": 3,
    "filter": 0, "link": 0, "book": 0, "adventure": 0, "footnote": 0, "color": 0, "5etools": 0,
}  # fmt: skip
_FREQUENCIES = {
    "daily": "{}/day", "rest": "{}/rest", "restLong": "{}/long rest", "weekly": "{}/week",
    "monthly": "{}/month", "yearly": "{}/year", "charges": "Charges, {}",
    "recharge": "Recharge on {} or more", "legendary": "Legendary actions, {}",
}  # fmt: skip
_ABILITIES = {str(short): name for short, name in ABILITY_NAMES.items()}


def plain(text: str) -> str:
    for _ in range(_DEEPEST_TAG):
        if "{@" not in text:
            break
        text = _TAG.sub(lambda tag: _worded(tag[1], tag[2]), _FLAT_DAMAGE.sub("", text))
    return text


@lru_cache(maxsize=1024)
def _worded(tag: str, body: str) -> str:
    parts = body.split("|")
    first = parts[0].strip()
    number = leading_number(first)[0]
    match tag:
        case "atk" | "atkr":
            kinds = [kind.strip() for kind in first.split(",")]
            reaches = {"Ranged" if kind.startswith("r") else "Melee" for kind in kinds}
            means = "Spell " if "s" in first else "Weapon " if "w" in first else ""
            return f"{' or '.join(sorted(reaches))} {means}Attack{' Roll' * (tag == 'atkr')}:"
        case "hit" | "h" if number is not None:
            return f"{number:+}"
        case "dc":
            return f"DC {first}"
        case "recharge":
            return f"({recharge_text(number or 6)})"
        case "actSave":
            return f"{_ABILITIES.get(first, first)} Saving Throw:"
        case "actSaveFail":
            return {"1": "First ", "2": "Second ", "3": "Third "}.get(first, "") + "Failure:"
        case "actSaveFailBy":
            return f"Failure by {first} or More:"
        case "actResponse":
            return "Response—" if "d" in first else "Response:"
        case "skillCheck" | "savingThrow":
            return f"{leading_number(first.rpartition(' ')[2])[0] or 0:+}"
    shown = _SHOWN_PART.get(tag, 2)
    return _FIXED.get(tag) or (parts[shown] if shown < len(parts) else "") or first


def text_of(entries: Node) -> str:
    return plain("\n".join(_lines(entries)))


def _lines(entries: Node) -> Iterator[str]:
    for entry in entries:
        if isinstance(entry.value, list):
            yield from _lines(entry)
        elif not entry.is_object:
            yield entry.text
        elif "attackEntries" in entry:
            aim, hit = (" ".join(_lines(entry[key])) for key in ("attackEntries", "hitEntries"))
            yield f"{_worded('atk', entry['attackType'].text.lower())} {aim} Hit: {hit}"
        elif "rows" in entry:
            for row in (entry["colLabels"], *entry["rows"]):
                yield listed((" ".join(_lines(cell)) for cell in row["row"] or row), ": ")
        else:
            inner = "\n".join(_lines(entry["entries"] or entry["entry"] or entry["items"]))
            name = entry["name"].text
            yield f"{name.rstrip('.:')}. {inner}" if name else inner


def spellcasting_text(casting: Node) -> str:
    def spells(node: Node) -> str:
        return listed(s["entry"].text or s.text for s in node if not s["hidden"])

    hidden = casting["hidden"].texts
    lines = list(_lines(casting["headerEntries"]))
    for key, heading in (("constant", "Constant"), ("will", "At will"), ("ritual", "Rituals")):
        if key not in hidden and (names := spells(casting[key])):
            lines.append(f"{heading}: {names}")
    for key, period in _FREQUENCIES.items():
        for uses, each in sorted(casting[key].pairs, key=lambda pair: pair[0], reverse=True):
            if key not in hidden:
                heading = period.format(uses.rstrip("e")) + " each" * uses.endswith("e")
                lines.append(f"{heading}: {spells(each)}")
    for level, known in casting["spells"].pairs if "spells" not in hidden else ():
        lines.append(spell_line(Node(level).count, known["slots"].count, spells(known["spells"])))
    return plain("\n".join([*lines, *_lines(casting["footerEntries"])]))
