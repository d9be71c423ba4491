"""Damage as the books word it: "7 (1d8 + 3) Piercing damage plus 3 (1d6) Fire damage"."""

import re
from typing import NamedTuple, cast

from msgspec.structs import replace

from rolegend_desktop.model.abilities import Extra, Part
from rolegend_desktop.model.vocabulary import (
    ABILITY_NAMES,
    DAMAGE_TYPES,
    Ability,
    DamageType,
)

TYPE = "(?:" + "|".join(DAMAGE_TYPES) + ")"
ABILITY = "(?:" + "|".join(f"{short}(?:{name[3:]})?" for short, name in ABILITY_NAMES.items()) + ")"
SIGN = "[-+−–]"
DICE = rf"\d{{1,4}} ?d\d{{1,4}}(?: ?{SIGN} ?\d{{1,6}}(?:d\d{{1,4}})?(?![\d/])){{0,6}}"
# The books print the average first; spells and homebrew give the dice alone.
ROLL = rf"(?:\d{{1,6}} ?\( ?(?P<bracketed>{DICE}) ?\)|\(?(?P<bare>{DICE})\)?)"
# After damage that isn't dealt at once.
LATER = re.compile(r" (?:at the (?:start|end) of|(?:for )?every)\b")
# "Fire Breath." at the start of a paragraph.
RUN_IN_HEADING = re.compile(
    r"[A-Z][\w’'-]+(?: (?:(?:a|an|of|the|or|and|to|by) )*[A-Z\d][\w’'–-]*){0,3}"
    r"(?: \([^()]*\))?\.(?= [A-Z])"
)

_HALF = re.compile(r"\bhalf (?:as much|(?:the |that )?(?:\w+ )?damage|on a success)", re.IGNORECASE)
_DAMAGE = re.compile(
    rf"(?<![\w+])(?:{ROLL}|(?P<flat>\d{{1,6}})(?= (?:magical )?{TYPE} damage)) (?:points of )?"
    rf"(?:magical )?(?:(?P<types>{TYPE}(?:,? or {TYPE}|, {TYPE})*)(?: damage)?|damage)\b",
    re.IGNORECASE,
)
_CONDITION = r"(?:if|while|when|with|in|at range|against)\b[^,.;:—()\n]*"
_JOINT = re.compile(
    rf"(?: of the type[^,.]*| \([^()]*\)| immediately)?,? ?(?P<condition>{_CONDITION}?)?"
    r"(?:[,—]? ?\b(?P<word>plus|and|or)|,| ?\+) (?:an? (?:extra|additional) )?",
    re.IGNORECASE,
)
_LAST_CONDITION = re.compile(rf" ({_CONDITION})", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<!\bft)\.(?=\s|$)|(?<=\bft)\.(?= [A-Z])|\n")
_SHORT_CONDITIONS = (
    (r"two hands|two-handed", "in two hands"),
    (r"\bhad advantage|\bhas advantage", "with Advantage"),
    (r"swarm (?:is bloodied|has half)", "while Bloodied"),
    (r"moved (\d+)\+? feet straight", r"after a \1 ft. charge"),
)


class Phrase(NamedTuple):
    """text[start:end] deals `parts`, and sometimes `extras`."""

    start: int
    end: int
    parts: tuple[Part, ...]
    extras: tuple[Extra, ...] = ()


def notation(dice: str) -> str:
    return re.sub("[−–]", "-", dice).replace(" ", "").lower()


def roll_of(match: re.Match[str]) -> str:
    """The dice of a match of `ROLL`."""
    return notation(match["bracketed"] or match["bare"])


def ability_named(word: str) -> Ability:
    return cast(Ability, word[:3].lower())


def types_in(text: str) -> tuple[DamageType, ...]:
    return tuple(dict.fromkeys(re.findall(rf"\b{TYPE}\b", text.lower())))


def sentence_at(text: str, position: int) -> tuple[int, int]:
    start = 0
    for stop in _SENTENCE_END.finditer(text):
        if stop.start() >= position:
            return start, stop.start()
        start = stop.end()
    return start, len(text)


def halves(text: str) -> bool:
    """Whether a successful save still takes half."""
    return bool(_HALF.search(text))


def short_condition(condition: str) -> str:
    for pattern, short in _SHORT_CONDITIONS:
        if match := re.search(pattern, condition, re.IGNORECASE):
            return match.expand(short)
    condition = condition.strip(" ,")
    return condition[:1].lower() + condition[1:]


def damage_phrases(text: str) -> list[Phrase]:
    runs: list[list[re.Match[str]]] = []
    for match in _DAMAGE.finditer(text):
        if runs and _JOINT.fullmatch(text, runs[-1][-1].end(), match.start()):
            runs[-1].append(match)
        else:
            runs.append([match])
    return [_phrase(text, run) for run in runs]


class _Term(NamedTuple):
    part: Part
    instead: bool
    condition: str


def _phrase(text: str, run: list[re.Match[str]]) -> Phrase:
    terms = _terms(text, run)
    parts = [terms[0].part]
    extras: list[Extra] = []
    for index, term in enumerate(terms[1:], 1):
        if term.instead:
            # "A plus B, or C plus B if …" puts the condition after the part that it repeats.
            when = next((later.condition for later in terms[index:] if later.condition), "instead")
            extras.append(Extra(short_condition(when), (term.part,), replaces_first=True))
        elif extras and extras[-1].replaces_first and term.part in parts[1:]:
            continue
        elif term.condition:
            extras.append(Extra(short_condition(term.condition), (term.part,)))
        else:
            parts.append(term.part)
    return Phrase(run[0].start(), run[-1].end(), tuple(parts), tuple(extras))


def _terms(text: str, run: list[re.Match[str]]) -> list[_Term]:
    terms = []
    word = ""
    for match, following in zip(run, [*run[1:], None], strict=True):
        joint = following and _JOINT.fullmatch(text, match.end(), following.start())
        last = _LAST_CONDITION.match(text, match.end())
        condition = (joint["condition"] if joint else last and last[1]) or ""
        # A bare comma lists alternatives only if a condition follows: "A, B if …, or C with …".
        instead = word == "or" or (word == "," and bool(condition))
        terms.append(_Term(_part(match), instead, condition))
        if joint:
            word = (joint["word"] or joint[0].strip()[-1]).lower()
    return terms


def _part(match: re.Match[str]) -> Part:
    part = Part(amount=int(match["flat"])) if match["flat"] else Part(roll=roll_of(match))
    types = types_in(match["types"] or "")
    # Of "lightning or thunder" the DM picks one, so neither is assumed.
    return replace(part, type=types[0]) if len(types) == 1 else part
