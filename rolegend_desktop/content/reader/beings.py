"""Clauses that change a creature's shape, or call up others."""

import re
from functools import cache
from typing import cast

from rolegend_desktop.content import catalogue
from rolegend_desktop.content.reader import table, times
from rolegend_desktop.content.reader.clauses import Forms, Meanings, Span, State, Stays, doing
from rolegend_desktop.content.reader.words import COUNT, NUMBER, SIZE, Cursor, Rules, count, plain
from rolegend_desktop.dice import parse
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.vocabulary import Edition, Size

RULES = Rules[Meanings]()  # After a subject.
IDIOMS = Rules[Meanings]()
SHIFTED = "Shape-shifted"
_FORM = re.compile(
    rf"\ban? (?:specific )?(?P<sizes>(?:{SIZE}(?: or {SIZE})* )?)"
    r"(?P<name>(?!or )[\w'’-]+(?: (?!or |form|while|that|which|of its|with)[\w'’-]+){0,3})",
    re.IGNORECASE,
)
_MOST_NAME_WORDS = 4


@RULES(
    r"(?:can )?(?:shape ?shifts?|polymorphs?|transforms?|changes? (?:its )?(?:form|shape)"
    r"|(?:takes|assumes) the (?:form|shape) of)"
    r"(?= .*(?:true|normal|\w+ its \w+) (?:\w+ )?form)"
)
def _changes_shape(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """Only the look and size change here: a sentence about new statistics stands by itself."""
    rest = cursor.rest.replace("while retaining its game statistics ", "")
    if (
        cursor.subject != "self"
        or table.is_mechanical(rest)
        or not re.search(" or .*its .*form ", rest)
    ):
        return None
    cursor.at = len(cursor.text)
    said = re.split(r"\btrue\b", re.sub(r"\([^()]*\)", "", cursor.quote(words.end())))[0]
    vague = re.search("challenge rating| or (?:smaller|larger) ", rest)
    forms: dict[str, Size | None] = {}
    for form in () if vague else _FORM.finditer(said):
        sizes = cast(list[Size], re.findall(SIZE, form["sizes"].lower()))
        for size in sizes or [None]:  # type: ignore[list-item]
            name = f"{size} {form['name']}" if sizes[1:] else form["name"]
            forms[name[0].upper() + name[1:]] = size
    return (Forms(tuple(forms.items()) or (("New form", None),)),)


@cache
def _bestiary(edition: Edition) -> dict[str, str]:
    """By their words in the singular."""
    return {_singular(plain(each.name)): each.name for each in catalogue.listings(edition)}


def _singular(words: str) -> str:
    return re.sub(r"s\b", "", re.sub(r"ves\b", "f", re.sub(r"(?<=[lp])ies\b", "y", words)))


def _being(cursor: Cursor) -> d.Beings | None:
    """One of the SRD's, by the longest name that stands here."""
    words = cursor.rest.split()[:_MOST_NAME_WORDS]
    for length in range(len(words), 0, -1):
        said = " ".join(words[:length])
        if name := _bestiary(cursor.context.edition).get(_singular(said)):
            cursor.at += len(said) + 1
            return d.Beings(names=(name,))
    return None


_WHERE = r"(?:(?:that|which) appears? )?(?:in|into|to|within|from|under) [\w ]{1,90}(?= $)"


def _summons(cursor: Cursor, number: str) -> Meanings | None:
    if (being := _being(cursor)) is None:
        return None
    while other := cursor.attempt(lambda at: _being(at) if at.take("or") else None):
        being = d.Beings(names=being.names + other.names)
    cursor.take(r"(?:SELFS|its|\w+) choice")
    if not cursor.done and (table.is_mechanical(cursor.rest) or not cursor.take(_WHERE)):
        return None
    if re.search(r" (?:later|rounds?|minutes?|hours?|days?|and) ", cursor.text):
        return None
    cursor.subject = "self"
    if not re.fullmatch(r"\dd\d+", number):
        return doing(d.Summon(being, count=count(number)))
    dice = parse(number)
    totals = range(dice.minimum, dice.maximum + 1)
    return doing(d.Chance(number, tuple((n, (d.Summon(being, count=n),)) for n in totals)))


@RULES(rf"(?:summons|calls(?: forth)?|conjures) (?P<number>[1-3]d[2-8]|{COUNT})")
def _calls(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    too_many = words["number"].isdigit() and not 0 < int(words["number"]) <= 24
    return None if too_many or cursor.subject != "self" else _summons(cursor, words["number"])


@IDIOMS(r"the (?:targets|creatures) spirit rises as an?")
def _raises(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    return _summons(cursor, "one")


@IDIOMS(r"(?:the (?:\w+ ){1,2}?|it )arrives? in")
def _arrives(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    span = times.endings(cursor)
    if not span or table.is_mechanical(cursor.rest):
        return None
    cursor.take(r"(?:and )?act(?:s|ing)? as (?:an )?all(?:y|ies) [\w ]+")
    return (Stays(span, arrive=True),)


@IDIOMS(r"(?:the (?:\w+ ){1,2}?|it )(?:remains?|stays?) for(?= \d)")
def _stays(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    cursor.subject = "target"
    span = times.endings(cursor)
    return (Stays(span),) if span else None


@IDIOMS(
    r"if the (?P<state>cursed|diseased) (?:target|creature) drops to 0 hp it instead becomes an?"
)
def _turns_at_zero(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    being = _being(cursor)
    rest = cursor.take(rf"under the [gd]ms control and has (?P<hp>{NUMBER}) hp")
    if not being or not rest or int(rest["hp"]) < 2:
        return None
    steps = (
        d.Amend(spare=True),
        d.Transform(words["state"].title(), being),
        d.Heal(str(int(rest["hp"]) - 1)),
        d.Describe("is under the GM’s control"),
    )
    first_time = (p.Not((p.Is("transformed", "self"),)),)
    trigger = d.Trigger("about_to_drop", (d.On("self", steps),), first_time)
    cursor.subject = "target"
    return (State(triggers=(trigger,), span=Span(host=words["state"])),)
