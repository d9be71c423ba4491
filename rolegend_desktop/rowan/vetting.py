"""Checks a language model's line against the facts. It is only colour, so any doubt drops it."""

import re
from collections.abc import Iterable
from functools import cache

from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES, CreatureId, Status
from rolegend_desktop.rowan.book import book
from rolegend_desktop.rowan.facts import EXAMPLE_NAMES, facts
from rolegend_desktop.rowan.people import spoken_name

_LONGEST = 400
_WORD = re.compile(r"[^\W\d_]+")
_SENTENCE = re.compile(r"[^.!?]+[.!?]+")
_NUMBER = re.compile(
    r"\d|\b(zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twice|thrice"
    r"|(thir|four|fif|six|seven|eigh|nine)teen|(twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|(dozen|hundred|thousand|million)s?|one (hit )?point|one damage)\b"
)
_UP, _DYING, _STABLE, _DEAD = Status
# Words that claim a status, and the statuses of which each is true.
_CLAIMS = [
    (re.compile(rf"\b({words})\b"), statuses)
    for words, statuses in (
        (
            "dead|died?|dies|killed|slain|lifeless|corpse|perish\\w*|destroyed|fatal\\w*|demise"
            "|(last|final) breath|no more|(to|its|his|her|their) death",
            {_DEAD},
        ),
        ("dying|bleeding out", {_DYING, _DEAD}),
        ("unconscious|senseless|out cold|blacks? out|faints?|knocked out", {_DYING, _STABLE}),
        (
            "collaps\\w+|crumpl\\w+|falls|fell|fallen|falling|topples?|slump\\w*|defeated|limp"
            "|motionless|(goes|is|went) down|lies|to the (ground|floor)",
            {_DYING, _STABLE, _DEAD},
        ),
        ("alive|surviv\\w+|lives|breath(es|ing)", {_UP, _DYING, _STABLE}),
        ("stable", {_STABLE}),
        (
            "awake\\w*|wakes|conscious|stands?|standing|stood|rises|(still|gets|back) up"
            "|fights on|(his|her|their|its) feet",
            {_UP},
        ),
    )
]
_KILLS = re.compile(
    r"\b((kill|slay|destroy)(s|ing)|slew|fells|finishes|(shoot|cut|strike|bring)s down)\b"
)
_NEGATION = re.compile(r"(\b(not|never|no longer|nearly|almost)|n['’]t)( \w+)? $")
_WOUND = re.compile(
    r"\b(hits?|hurts?|cuts|bites|lands|blood\w*|bleed\w*|wound\w*|pierc\w+|damage\w*|pain\w*|injur\w+)\b"
)
_MISS = re.compile(r"\b(miss(es|ed|ing)?|dodg\w+|unharmed|unscathed|unhurt)\b")
_FILLERS = ("a", "an", "and", "but", "from", "has", "is", "taken", "the", "was", "with")
_HURT = r" (takes|took|has taken|suffers|is (hit|wounded|struck))\b"
_ATTACKS = r" (attacks|hits|misses|strikes|swings)\b"
_MARK = "\ue000"  # And the characters after it: each stands in for one creature's name.


class Dropped(UserError):
    """Says what is wrong with the line."""


@cache
def _vocabulary() -> frozenset[str]:
    text = " ".join(" ".join(line.pieces[::2]) for lines in book().values() for line in lines)
    return frozenset(_WORD.findall(f"{text} he she his her".casefold()))


def vetted(reply: str, action: Action, bystanders: Iterable[str] = ()) -> str:
    """Its first two sentences, or Dropped. `bystanders` are other names at the table."""
    answer = " ".join(reply.split()).strip('"“”')
    line = "".join(_SENTENCE.findall(answer[: _LONGEST * 2])[:2]).strip()
    if not line or len(line) > _LONGEST or not line.isprintable() or re.search(r"[<>{}*#`]", line):
        raise Dropped("it isn’t a sentence or two of plain prose")
    told = facts(action)
    marked, marks = _with_marks(line, action)
    statuses = {mark: action.cast[who].status for who, mark in marks.items()}
    if not statuses.keys() & set(marked):
        raise Dropped("it names nobody who was there")
    _check_words(marked, told, (*bystanders, *EXAMPLE_NAMES))
    for sentence in _SENTENCE.findall(marked.casefold()):
        _check_statuses(sentence, statuses)
    _check_outcome(marked.casefold(), action)
    _check_roles(marked.casefold(), action, marks)
    if set(_WORD.findall(line.casefold())) <= {*_WORD.findall(told.casefold()), *_FILLERS}:
        raise Dropped("it only repeats the facts")
    return line


def _with_marks(line: str, action: Action) -> tuple[str, dict[CreatureId, str]]:
    """Names are set aside, so that neither the 2 of Goblin 2 nor a Dead Eye trips a check."""
    names = {who: spoken_name(each).removeprefix("the ") for who, each in action.cast.items()}
    marks = {who: chr(ord(_MARK) + place) for place, who in enumerate(names)}
    for who in sorted(names, key=lambda who: -len(names[who])):
        line = re.sub(rf"(?<!\w){re.escape(names[who])}(?!\w)", marks[who], line, flags=re.I)
    return line, marks


def _check_words(marked: str, told: str, bystanders: Iterable[str]) -> None:
    lower, known = marked.casefold(), set(_WORD.findall(told.casefold()))
    for number in _NUMBER.finditer(lower):
        if number[0] not in known:
            raise Dropped(f"it brings a number of its own ({number[0]})")
    for kind in DAMAGE_TYPES:
        if f"{kind} damage" in lower and kind not in known:
            raise Dropped(f"it brings a type of damage of its own ({kind})")
    for name in bystanders:
        if re.search(rf"(?<!\w){re.escape(name.casefold())}(?!\w)", lower):
            raise Dropped(f"it brings in {name}, who had no part in this")
    for sentence in _SENTENCE.findall(marked):
        for word in _WORD.finditer(sentence):
            opens = not sentence[: word.start()].strip(' "“')
            ordinary = word[0].casefold() in (_vocabulary() if opens else ())
            if word[0][0].isupper() and word[0].casefold() not in known and not ordinary:
                raise Dropped(f"it brings a name of its own ({word[0]})")


def _check_statuses(sentence: str, statuses: dict[str, Status]) -> None:
    def named(text: str) -> list[Status]:
        return [statuses[character] for character in text if character in statuses]

    claims = [(found, true_of) for words, true_of in _CLAIMS for found in words.finditer(sentence)]
    for found, true_of in claims:
        before = sentence[: found.start()]
        # With no name before it, the claim could be about anyone, so it must hold for all.
        about = named(before)[-1:] or statuses.values()
        if _NEGATION.search(before) or not true_of.issuperset(about):
            raise Dropped(f"“{found[0]}” contradicts who is up, down or dead")
    for found in _KILLS.finditer(sentence):
        victims = named(sentence[found.end() :])[:1] or named(sentence[: found.start()])[-1:]
        if victims != [_DEAD]:
            raise Dropped(f"“{found[0]}” contradicts who is up, down or dead")


def _check_outcome(line: str, action: Action) -> None:
    attacks = [event.hit for event in action.events if isinstance(event, e.AttackRolled)]
    taken = [event.taken for event in action.events if isinstance(event, e.DamageTaken)]
    harmed = any(taken)
    if attacks and not harmed and _WOUND.search(line):
        raise Dropped("it tells of a wound where there was none")
    if all(attacks) and all(taken) and harmed and _MISS.search(line):
        raise Dropped("it tells of a miss where there was a hit")


def _check_roles(line: str, action: Action, marks: dict[CreatureId, str]) -> None:
    """A small model's commonest slip is to swap the attacker and the target."""
    blows = [ev for ev in action.events if isinstance(ev, e.AttackRolled | e.DamageRolled)]
    hurt = {ev.creature for ev in action.events if isinstance(ev, e.DamageTaken) and ev.taken}
    for who, mark in marks.items():
        deeds = [] if who in hurt else [_HURT]
        if all(blow.creature != who for blow in blows):
            weapons = (re.escape(blow.name.casefold()) for blow in blows if blow.name)
            deeds += [_ATTACKS, *(f"['’]s {weapon}" for weapon in weapons)]
        if any(re.search(mark + deed, line) for deed in deeds):
            raise Dropped("it mistakes who did what to whom")
