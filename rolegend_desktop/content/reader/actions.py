"""Reads the text of an action into steps.

Each sentence is parsed once, by `grammar`, and then placed, by `placing`. A sentence that can't
be placed becomes a reminder, and placing starts again without it.
"""

import re
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from rolegend_desktop.content.reader import grammar, questions, table, times
from rolegend_desktop.content.reader.clauses import (
    Aim,
    Aside,
    Clause,
    Given,
    Outcome,
    Roll,
    Span,
    State,
)
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.draft import freeze
from rolegend_desktop.content.reader.placing import Placer, Unplaced
from rolegend_desktop.content.reader.sentences import Sentence, Verdict, split
from rolegend_desktop.content.reader.words import Cursor, Party, own_names
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p

# Past any of these, the text or the sentence is a reminder, unread.
MAX_TEXT = 6_000
MAX_SENTENCES = 40
MAX_SENTENCE = 700

_OPTIONS = re.compile(r" of the following | as detailed below |consult the table | at random ")
# A reminder with one of these words matters only to a creature that failed its save.
_OF_AN_EFFECT = re.compile(
    rf"(?<!\S)(?:{times.STATE}|fail\w*|while|until|effects?|lasts|repeats?|ends) "
)
_MAGICAL = re.compile(
    r"\bmagically\b|\bthis magic\b|\bmagical\b(?! (?:healing|means|armor|weapon|effects))",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Reading:
    """The fields are those of `definitions.Ability`."""

    steps: d.Steps = ()
    sentences: tuple[Sentence, ...] = ()
    needs: p.When = ()
    requires: p.When = ()
    area: bool = False
    once: Literal["turn", "round"] | None = None
    always: d.EffectRules | None = None
    tags: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class _Way:
    """One way to take a sentence. The next is tried if this one can't be placed."""

    clauses: list[Clause]
    how: Literal["parsed", "scenery", "opening", "reminder"]


@dataclass(slots=True)
class _Said:
    text: str
    words: str
    ways: list[_Way]


def _ways(cursor: Cursor) -> list[_Way]:
    unread = _Way([], "reminder")
    parsed = grammar.parse(cursor)
    ways = [_Way(parsed.clauses, "parsed")] if parsed.whole else []
    labels = [
        clause
        for clause in parsed.clauses[:1]
        if parsed.labelled and isinstance(clause.what, Outcome)
    ]
    if not any(isinstance(clause.what, Roll) for clause in parsed.clauses):
        if table.is_scenery(cursor.text[parsed.labelled :]):
            # "If the mound moves, the target moves with it" is no question to put to the DM.
            asks = any(
                isinstance(clause.what, Given) and any(map(questions.is_open, clause.what.when))
                for clause in parsed.clauses
            )
            ways.insert(0 if asks else len(ways), _Way(labels, "scenery"))
        elif table.is_opening(cursor.text):
            ways.append(
                _Way(
                    [clause for clause in parsed.clauses if isinstance(clause.what, Aim)], "opening"
                )
            )
    if not parsed.whole:
        cursor.subject = "self" if cursor.text.startswith("SELF") else "target"
    sure = grammar.sure_part(cursor, parsed)
    return [*ways, *(_Way(part, "reminder") for part in (sure, labels) if part), unread]


def _place(placer: Placer, index: int, said: _Said) -> Verdict:
    way = said.ways[0]
    placer.place(index, way.clauses)
    if way.how == "reminder":
        rolled = sum(isinstance(clause.what, Roll) for clause in way.clauses)
        rolls = len(
            re.findall(
                r"dc \d+ (?:\w+ ){1,3}(?:save|check) |(?<!spell )save dc \d"
                r"|attack (?:roll )?[+-]\d",
                said.words,
            )
        )
        placer.remind(
            said.text,
            hides_a_roll=rolls > rolled and " action " not in said.words,
            either_way=not _OF_AN_EFFECT.search(said.words),
        )
        return "reminder"
    if way.how == "scenery":
        placer.describe(
            said.text, about_the_target=bool(re.search(r" (?:target|creature)s? ", said.words))
        )
    elif way.how == "opening":
        placer.opening()
    elif not all(isinstance(clause.what, Aside | Aim | Given | Outcome) for clause in way.clauses):
        return "played"
    return "table"


def read_action(text: str, context: Context, start: int = 0) -> Reading:
    """Reads `text` from `start`, which may be in mid-sentence, after a trigger."""
    spans = [] if len(text) > MAX_TEXT else [(start + a, start + b) for a, b in split(text[start:])]
    if len(text) > MAX_TEXT or len(spans) > MAX_SENTENCES:
        return Reading((d.Remind(text[start:]),), (Sentence(start, len(text), "reminder"),))
    names = own_names(text, context)
    subject: Party = "self" if start else "target"
    sentences = []
    among_options = False  # Which one applies isn't known, so none is played.
    for first, last in spans:
        raw = text[first:last]
        if len(raw) > MAX_SENTENCE or among_options:
            sentences.append(_Said(raw, "", [_Way([], "reminder")]))
            continue
        cursor = Cursor(raw, context, names)
        cursor.subject = subject
        sentences.append(_Said(" ".join(raw.split()), cursor.text, _ways(cursor)))
        subject = cursor.subject
        if _OPTIONS.search(cursor.text):
            among_options, sentences[-1].ways = True, [_Way([], "reminder")]
    while True:
        placer = Placer(context)
        try:
            verdicts = [_place(placer, index, said) for index, said in enumerate(sentences)]
            placer.finish()
            break
        except Unplaced as unplaced:
            sentences[unplaced.sentence].ways.pop(0)
    always = d.EffectRules(modifiers=tuple(placer.modifiers), triggers=tuple(placer.triggers))
    return Reading(
        freeze(placer.root),
        tuple(Sentence(*span, verdict) for span, verdict in zip(spans, verdicts, strict=True)),
        tuple(placer.needs),
        tuple(placer.requires),
        placer.area,
        "round" if placer.once_a_round else None,
        always if always != d.EffectRules() else None,
        ("magical",) if _MAGICAL.search(text) else (),
    )


def _cursor(text: str, context: Context) -> Cursor:
    cursor = Cursor(
        text if len(text) <= MAX_SENTENCE else "", context, own_names(text[:MAX_SENTENCE], context)
    )
    cursor.subject = "self"
    return cursor


def read_when(text: str, context: Context) -> p.When | None:
    """What follows "if" or "while": "the target is Prone". None unless all is understood."""
    cursor = _cursor(text, context)
    when = questions.read(cursor, facts=False)
    return when if cursor.done else None


def read_lasting(text: str, context: Context) -> tuple[m.Modifier, ...] | None:
    """A sentence about its bearer: "The rat has Advantage on attack rolls while Bloodied"."""
    parsed = grammar.parse(_cursor(text, context))
    modifiers: list[m.Modifier] = []
    given: p.When = ()
    for clause in parsed.clauses:
        what = clause.what
        if isinstance(what, Given):
            given += what.when
            continue
        plain = (
            isinstance(what, State) and not (what.condition or what.name) and what.span == Span()
        )
        if not plain or clause.who != "self" or clause.span or clause.times or clause.host:
            return None
        assert isinstance(what, State)
        modifiers += [
            replace(one, when=(*one.when, *given, *clause.when)) for one in what.modifiers
        ]
    return tuple(modifiers) if parsed.whole and modifiers else None


def is_for_the_table(text: str, context: Context) -> bool:
    """Whether a sentence is only about movement, senses, objects or the like."""
    return table.is_scenery(_cursor(text, context).text)
