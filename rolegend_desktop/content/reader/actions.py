"""Reads the text of an action into steps.

Each sentence is parsed once, by `grammar`, and then placed, by `placing`. A sentence that can't
be placed becomes a reminder, and placing starts again without it.
"""

import re
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from rolegend_desktop.content.reader import grammar, placing, questions, salvage, table, times
from rolegend_desktop.content.reader.clauses import (
    LATEST,
    Aim,
    Aside,
    Clause,
    Do,
    Forms,
    Given,
    Meaning,
    Outcome,
    Roll,
    Span,
    State,
    Time,
)
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.draft import freeze
from rolegend_desktop.content.reader.sentences import Sentence, Verdict, split
from rolegend_desktop.content.reader.site import Site, Unplaced
from rolegend_desktop.content.reader.words import SOMEONE, Cursor, Party, own_names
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
_OF_THE_TARGET = re.compile(
    rf"^(?:although )?(?:the|an?) (?:(?:{times.STATE}) )?(?:target|creature) "
)
_ROLL = re.compile(
    r"dc \d+ (?:\w+ ){1,3}(?:save|check) |makes? an? \w+ save |(?<!spell )save dc \d"
    r"|attack (?:roll )?[+-]\d|dc \d+ \w+ (?:half|negates|not) "
)
# What makes a summoning other than it seemed.
_NOT_AS_SUMMONED = re.compile(r" (?:arrives?|later|except|statistics|stat|instead|chance|percent) ")
_A_SECOND_GROUP = re.compile(
    r"(?:In addition,? +|Additionally,? +)?(?:the target and )?(?:each|all|any) (?:other )?"
    r"creatures? (?:other than \w+ \w+ )?within \d+ f(?:ee)?t\.? of (?:the target|it)\b",
    re.IGNORECASE,
)
# Those who come later into what the ability has left on the map.
_LATECOMERS = re.compile(
    r"(?:an?|any|each) (?:other )?creature (?:other than \w+ \w+ )?that (?:enters|moves into"
    r"|(?:starts|ends) its turn (?:in|inside|on|there|within \d+ feet of the))\b",
    re.IGNORECASE,
)
_SEVERAL = re.compile(
    r"each of which can (?:strike|hit|target) a"
    r"|\bA (?:target|creature) (?:caught )?(?:with)?in (?:the|this|that) (?i:cone|line|area) must"
)
_OTHERS = re.compile(f" {SOMEONE} ")
_MAGICAL = re.compile(
    r"\bmagically\b(?! returns| kept| cured| healed)|\bthis magic\b"
    r"|\bmagical\b(?! (?:healing|means|armor|weapon|effects))",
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
    how: Literal["parsed", "scenery", "reminder"]


@dataclass(slots=True)
class _Said:
    text: str
    words: str = ""
    time: Time | None = None  # When it would matter again, if it isn't understood.
    ways: list[_Way] = field(default_factory=lambda: [_Way([], "reminder")])


def _counts(what: Meaning) -> bool:
    """Whether it changes a number, so that its sentence is never just the table's."""
    if isinstance(what, State):
        return bool(what.condition or what.modifiers)
    return isinstance(what, Roll | Do)


def _befalls_self(clause: Clause) -> bool:
    return clause.who == "self" and grammar.befalls(clause.what)


def _ways(cursor: Cursor) -> list[_Way]:
    parsed = grammar.parse(cursor)
    said = [clause.what for clause in parsed.clauses]
    ways = [_Way(parsed.clauses, "parsed")] if parsed.whole else []
    labels = parsed.clauses[:1] if parsed.labelled and isinstance(said[0], Outcome) else []
    if not any(map(_counts, said)):
        if table.is_conduct(cursor.text):
            words = cursor.raw.rstrip(". ")
            ways.append(_Way([*labels, Clause(Aside(words, "conduct"))], "parsed"))
        if table.is_scenery(cursor.text[parsed.labelled :]):
            # "If the mound moves, the target moves with it" is no question to put to the DM.
            asked = (one for what in said if isinstance(what, Given) for one in what.when)
            first = any(map(questions.is_open, asked))
            ways.insert(0 if first else len(ways), _Way(labels, "scenery"))
        elif table.is_opening(cursor.text):
            aims = [Clause(what) for what in said if isinstance(what, Aim)]
            ways.append(_Way([*aims, Clause(Aside("", "opening"))], "parsed"))
        if not labels and _OF_THE_TARGET.search(cursor.text) and table.is_gloss(cursor.text):
            ways.append(_Way([Clause(Aside(cursor.raw.rstrip(". "), "gloss"))], "parsed"))
    if not parsed.whole:
        cursor.subject = "self" if cursor.text.startswith("SELF") else "target"
    sure = salvage.sure_part(cursor, parsed.clauses, parsed.labelled)
    return [
        *ways,
        *(_Way(part, "reminder") for part in (sure, labels) if part),
        _Way([], "reminder"),
    ]


def _place(site: Site, index: int, said: _Said) -> Verdict:
    way = said.ways[0]
    site.begin(index)
    for clause in way.clauses:
        placing.place(site, clause)
    meanings = [clause.what for clause in way.clauses]
    if way.how == "reminder":
        if site.summons and _NOT_AS_SUMMONED.search(f" {said.words}"):
            raise Unplaced(site.summons[1])
        placing.remind(site, said.text, not _OF_AN_EFFECT.search(said.words), said.time)
        rolled = sum(isinstance(what, Roll) for what in meanings)
        if len(_ROLL.findall(said.words)) > rolled and " action " not in said.words:
            site.lost, site.save, site.again = True, None, None
        return "reminder"
    if way.how == "scenery":
        _describe(site, said)
    return "table" if all(map(_is_idle, meanings)) else "played"


def _is_idle(what: Meaning) -> bool:
    if isinstance(what, Outcome):
        return what.result != "face"
    return not what.needs if isinstance(what, Aim) else isinstance(what, Aside | Given)


def _describe(site: Site, said: _Said) -> None:
    effect = site.find(LATEST)
    if site.narrowed:
        site.block.append(d.Describe(said.text))
    elif effect and re.search(r" (?:target|creature)s? ", said.words):
        effect.notes.append(said.text.rstrip("."))
    else:
        site.outside(d.Describe(said.text))


def _parse(
    text: str, spans: list[tuple[int, int]], context: Context, subject: Party
) -> list[_Said]:
    names, coined, either_could_be_meant = own_names(text, context), "", False
    after_a_save = shifts = False
    sentences = [_Said(" ".join(text[first:last].split())) for first, last in spans]
    for said, (first, last) in zip(sentences, spans, strict=True):
        if last - first > MAX_SENTENCE:
            continue
        cursor = Cursor(text[first:last], context, names, coined)
        if _OPTIONS.search(cursor.text):
            break  # Which of them applies isn't known, so none is played.
        cursor.subject, cursor.whole, cursor.after_a_save = subject, text, after_a_save
        after_a_save = after_a_save or bool(_ROLL.search(cursor.text) and "dc " in cursor.text)
        said.words, said.ways = cursor.text, _ways(cursor)
        if either_could_be_meant and cursor.text.startswith("it "):
            said.ways = [way for way in said.ways if not any(map(_befalls_self, way.clauses))]
        either_could_be_meant = cursor.subject == "self" and bool(_OTHERS.search(cursor.text))
        said.time = times.mentioned(cursor)
        subject, coined = cursor.subject, cursor.coined
        shifts = shifts or any(isinstance(each.what, Forms) for each in said.ways[0].clauses)
        if shifts:  # Nobody else is spoken of.
            subject, either_could_be_meant = "self", False
    return sentences


def _settle(sentences: list[_Said], context: Context) -> tuple[Site, list[Verdict]]:
    while True:
        site = Site(context)
        try:
            verdicts = [_place(site, index, said) for index, said in enumerate(sentences)]
            placing.finish(site)
        except Unplaced as unplaced:
            sentences[unplaced.sentence].ways.pop(0)
            continue
        for index, block in site.partly.items():
            block.append(d.Remind(sentences[index].text))
            verdicts[index] = "reminder"
        return site, verdicts


def as_sequel(reading: Reading, context: Context) -> d.Ability | None:
    """What befalls other creatures than the first targets is an ability of its own."""
    if reading.always or any(each.verdict == "reminder" for each in reading.sentences):
        return None
    name = f"{context.entry}, second part"
    return d.Ability(name, "trait", reading.steps, area=reading.area, tags=reading.tags)


def _second_group(
    text: str, spans: list[tuple[int, int]], verdicts: list[Verdict], context: Context
) -> tuple[int, d.Ability, list[Verdict]] | None:
    """ "Each creature within 5 feet of the target must…", with all that follows."""
    at = verdicts.index("reminder") if "reminder" in verdicts else 0
    rest = text[spans[at][0] :] if at and context.entry else ""
    late = _LATECOMERS.match(rest)
    if not (late or _A_SECOND_GROUP.match(rest)):
        return None
    reading = read_action(rest, context)
    sequel = as_sequel(reading, context) if (late or reading.area) and not reading.needs else None
    more = [each.verdict for each in reading.sentences]
    if not sequel or len(more) != len(spans) - at:
        return None
    return at, replace(sequel, area=True), more


def _for_latecomers(site: Site, sentences: list[str]) -> tuple[d.Ability, ...]:
    """A save that is for whoever comes into an area can be called for again, at no cost."""
    if site.attack or not site.save or not _LATECOMERS.match(sentences[site.save.sentence]):
        return ()
    site.area = True
    steps = tuple(s for s in freeze(site.root) if not isinstance(s, d.Describe | d.Concentrate))
    sequel = as_sequel(Reading(steps, area=True), site.context)
    return (sequel,) if sequel and site.save.sentence and len(site.rolls) == 1 else ()


def read_action(text: str, context: Context, start: int = 0) -> Reading:
    """Reads `text` from `start`, which may be in mid-sentence, after a trigger."""
    spans = [] if len(text) > MAX_TEXT else [(start + a, start + b) for a, b in split(text[start:])]
    if len(text) > MAX_TEXT or len(spans) > MAX_SENTENCES:
        return Reading((d.Remind(text[start:]),), (Sentence(start, len(text), "reminder"),))
    subject: Party = "self" if start else "target"
    site, verdicts = _settle(_parse(text, spans, context, subject), context)
    grants: tuple[d.Ability, ...] = ()
    if found := _second_group(text, spans, verdicts, context):
        at, sequel, more = found
        suggests = _Said("", ways=[_Way([Clause(Do((d.Suggest(sequel.name),)), "self")], "parsed")])
        suggests.ways.append(_Way([], "reminder"))
        now = [] if _LATECOMERS.match(text, spans[at][0]) else [suggests]
        first, said = _settle([*_parse(text, spans[:at], context, subject), *now], context)
        if "reminder" not in said and (first.sure or not now):
            site, verdicts, grants = first, [*said[:at], *more], (sequel,)
    elif site.save and context.entry and not context.other and "reminder" not in verdicts:
        grants = _for_latecomers(site, [text[start:end] for start, end in spans])
    always = d.EffectRules(
        modifiers=tuple(site.modifiers), triggers=tuple(site.triggers), grants=grants
    )
    return Reading(
        freeze(site.root),
        tuple(Sentence(*span, verdict) for span, verdict in zip(spans, verdicts, strict=True)),
        tuple(site.needs),
        tuple(site.requires),
        site.area or bool(_SEVERAL.search(text)),
        "round" if site.once_a_round else None,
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
