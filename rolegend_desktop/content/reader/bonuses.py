"""Predicates that change rolls and AC for a while: Advantage, bonuses and penalties."""

import re
from typing import cast

from rolegend_desktop.content.reader import damage, questions, times
from rolegend_desktop.content.reader.clauses import (
    Edge,
    Meanings,
    Span,
    State,
)
from rolegend_desktop.content.reader.words import (
    CONDITION,
    CONDITIONS_LISTED,
    HAS,
    NUMBER,
    SCORE,
    SCORES,
    SKILL,
    Cursor,
    Rules,
)
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p

RULES = Rules[Meanings]()  # After a subject.
IDIOMS = Rules[Meanings]()
# What a holder gains is against its victim, which the text may spell out.
_HOLDING = re.compile(r"while (?:it is )?grappling (?:a|the) |until (?:this|the) grapple ends ")
_Rolls = list[tuple[tuple[m.D20, ...], p.When]]


def _one_roll(cursor: Cursor, before: str = "") -> _Rolls | None:
    words = cursor.take(
        rf"(?:all |its |an? |any )?(?:(?P<scores>(?:{SCORE}|{SKILL})"
        rf"(?: (?:and |or )?(?:{SCORE}|{SKILL})){{0,8}}) (?:based )?)?"
        r"(?P<reach>melee |ranged |weapon |spell )?(?:ability )?"
        r"(?P<kind>attack rolls?|attacks?|checks?|saves?|d20 tests?|death saves)"
    )
    if not words:
        return None
    kind = words["kind"].split()[0].removesuffix("s")
    on: tuple[m.D20, ...] = (
        ("attack", "save", "check")
        if kind == "d20"
        else ("save",)
        if kind == "death"
        else (cast(m.D20, kind),)
    )
    when: p.When = (p.Tagged(("death_save",)),) if kind == "death" else ()
    # "Strength checks and saving throws" are both of Strength.
    shared = re.fullmatch(rf"((?:{SCORE} (?:and |or )?)+)(?:(based) .*|checks? |saves? )", before)
    carries = shared and (shared[2] or words[0] in ("checks ", "saves ", "check ", "save "))
    if said := words["scores"] or (shared[1] if shared and carries else ""):
        tags = re.findall(SKILL, said) or [SCORES[word] for word in said.split() if word in SCORES]
        tagged = p.Tagged(tuple(tags))
        brawny = "attack" in on and "str" in tags
        when = (p.AnyOf((tagged, *p.BY_STRENGTH.any_of[1:])),) if brawny else (tagged,)
    if words["reach"]:
        when += (p.Tagged((words["reach"].strip(),)),)
    if on == ("attack",) and cursor.subject == "target" and cursor.take("against SELF(?! ha)"):
        when += (p.Is("source"),)
    elif on == ("attack",) and cursor.subject == "self" and _HOLDING.match(cursor.text):
        cursor.take(r"against (?:it|(?:the|that) (?:grappled )?(?:target|creature))(?= $)")
    elif on == ("attack",) and cursor.take(
        r"against (?:any |a |all )?(?:creature|target)s? other than SELF"
    ):
        when += (p.Not((p.Is("source"),)),)
    elif cursor.take(r"(?:made )?to maintain (?:its )?concentration"):
        when += (p.Tagged(("concentration",)),)
    elif cursor.take(r"against (?:spells and (?:other )?magical effects|magic)"):
        when += (p.Tagged(("magical",)),)
    elif against := cursor.take(
        r"(?:against being|to avoid(?: or end)? (?:being|the)) "
        rf"(?:knocked )?{CONDITIONS_LISTED}(?: conditions?)?"
    ):
        when += (p.Tagged(tuple(re.findall(CONDITION, against[0]))),)
    return [(on, when)]


def read_rolls(cursor: Cursor) -> _Rolls | None:
    """ "attack rolls, Strength checks, and Strength saves"."""
    start = cursor.at
    rolls = _one_roll(cursor)
    while rolls:
        at = cursor.at
        joint = cursor.take(r"(?:and|or)(?: on)?")
        before = "" if joint and " on " in joint[0] else cursor.text[start:at]
        start = start if " based " in before else cursor.at
        more = _one_roll(cursor, re.sub("^all |^its ", "", before))
        if more is None or cursor.sees("against (?:it|the target|SELF) (?:has|have)"):
            cursor.at = at
            break
        rolls += more
    return rolls


def _edge(word: str, on: tuple[m.D20, ...], when: p.When = ()) -> m.Modifier:
    return m.Advantage(on, when=when) if word == "advantage" else m.Disadvantage(on, when=when)


_EDGE = "(?P<edge>advantage|disadvantage)"


_NEXT = r"(?:(?:weapon )?attack(?: roll)?|save|ability check)"


@RULES(
    rf"{HAS} {_EDGE} on (?:the|its) (?:next|first(?=.* before )) "
    rf"(?P<kinds>{_NEXT}(?: (?:or )?{_NEXT}){{0,2}})"
    r"(?: it makes)?"
)
def _next_roll(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    on = cast(tuple[m.D20, ...], tuple(re.findall("attack|save|check", words["kinds"])))
    if on == ("attack",) and cursor.subject == "target" and cursor.take("against SELF"):
        at_it: p.When = (p.Is("source"), *[p.Tagged(("weapon",))] * ("weapon" in words["kinds"]))
        span = Span(triggers=(d.Trigger("attacks", (d.On("self", (d.End(),)),), at_it),))
        return (State(modifiers=(_edge(words["edge"], on, at_it),), span=span),)
    if "weapon" not in words["kinds"]:
        span = Span(ends_on=tuple(cast(d.Moment, f"{kind}s") for kind in on))
        return (State(modifiers=(_edge(words["edge"], on),), span=span),)
    armed = (p.Tagged(("weapon",)),)
    span = Span(triggers=(d.Trigger("attacks", (d.On("self", (d.End(),)),), armed),))
    return None if on[1:] else (State(modifiers=(_edge(words["edge"], on, armed),), span=span),)


RULES.means(
    r"(?:has advantage on (?:the attack roll|its attack roll|attack rolls to do so)"
    r"|makes this attack with advantage)",
    (State(modifiers=(m.Advantage(("attack",)),)),),
)


@RULES(rf"(?:{HAS} )?{_EDGE} on")
def _has_edge(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    rolls = read_rolls(cursor)
    return (
        (State(modifiers=tuple(_edge(words["edge"], *roll) for roll in rolls)),) if rolls else None
    )


@RULES("makes?")
def _makes_with_edge(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    rolls = None if cursor.sees("an?") else read_rolls(cursor)
    edge = cursor.take(f"with {_EDGE}")
    return (
        (State(modifiers=tuple(_edge(edge["edge"], *roll) for roll in rolls)),)
        if rolls and edge
        else None
    )


def attacks_against(cursor: Cursor) -> tuple[State, Span | None] | None:
    """ "attack rolls against it have Advantage", whose subject is no creature."""
    words = cursor.take(
        r"(?:all |(?P<next>the next )|(?P<reach>melee|ranged) )?attack(?: rolls?|s)? "
        r"(?:made )?(?:against|on) "
        r"(?P<whom>it|SELF|(?:the|a) (?:target|creature))"
    )
    span = words and times.duration(cursor)
    if not words or not (edge := cursor.take(rf"(?:has|have|(?:is|are) made with) {_EDGE}")):
        return None
    if words["whom"] != "it":
        cursor.subject = "self" if words["whom"] == "SELF" else "target"
    own = Span(ends_on=("attacked",)) if words["next"] else Span()
    when = (p.Tagged((words["reach"],)),) if words["reach"] else ()
    return State(modifiers=(_edge(edge["edge"], ("attacked",), when),), span=own), span or None


def _added(cursor: Cursor, amount: str) -> Meanings | None:
    amount = amount.removeprefix("+")
    changes: list[m.Modifier] = []
    while True:
        at = cursor.at
        if changes:
            cursor.take("and(?: to)?")
        if cursor.take("(?:its )?ac"):
            changes.append(m.Add(("ac",), amount))
        elif cursor.take("(?:its )?damage rolls"):
            changes.append(m.Add(("damage",), amount))
        elif rolls := read_rolls(cursor):
            changes += [m.Add(on, amount, when=when) for on, when in rolls]
        else:
            cursor.at = at
            return (State(modifiers=tuple(changes)),) if changes else None


@RULES(rf"{HAS} an? (?P<amount>[+-]{NUMBER}) (?:bonus|penalty) (?:to|on)")
def _bonus(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    return _added(cursor, words["amount"])


@RULES(
    r"(?:must |can )?(?P<verb>add|subtract)s? (?:a )?(?P<amount>[1-9]?d[1-9]\d?|\d{1,2}) "
    r"(?:to|from)"
)
def _adds(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    amount = re.sub("^d", "1d", words["amount"])
    return _added(cursor, amount if words["verb"] == "add" else f"-{amount}")


@RULES(rf"{HAS} an expertise die(?: (?P<die>1d[468]))? on")
def _expertise(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """Level Up's term: a d4, unless it says another."""
    return _added(cursor, words["die"] or "1d4")


@RULES(r"rolls (?:a )?(?P<amount>[1-9]?d[1-9]\d?) whenever it makes")
def _rolls_and_adds(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    rolls = read_rolls(cursor)
    verb = cursor.take(
        r"and (?P<verb>add|subtract)s the number rolled (?:to|from) the (?:d20 test|roll|total)"
    )
    if not rolls or not verb:
        return None
    amount = "-" * (verb["verb"] == "subtract") + re.sub("^d", "1d", words["amount"])
    return (State(modifiers=tuple(m.Add(on, amount, when=when) for on, when in rolls)),)


_ROLLS_A_DIE = (
    r"(?:must )?rolls? (?:a )?(?P<amount>[1-9]?d[1-9]\d?) and (?P<verb>add|subtract)s? "
    r"(?:the (?:number|result|amount)(?: rolled)?|it) (?:to|from)"
)


def _signed(words: re.Match[str]) -> str:
    return "-" * (words["verb"] == "subtract") + re.sub("^d", "1d", words["amount"])


@RULES(rf"{_ROLLS_A_DIE}(?: each| every)?(?! the | an? | its next | one )")
def _rolls_for_each(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    added = _added(cursor, _signed(words))
    cursor.take("(?:that )?it makes")
    return added


@IDIOMS(
    rf"(?:when|whenever|each time) (?:it|(?:an?|the) (?:(?P<state>{times.STATE}) )?"
    r"(?:target|creature)) makes"
)
def _whenever_it_rolls(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    cursor.subject = "target"
    rolls = read_rolls(cursor)
    die = cursor.take(rf"(?:it|the target|the creature) {_ROLLS_A_DIE} the")
    if not rolls or not die or not (cursor.take("roll|result|total") or read_rolls(cursor)):
        return None
    changes = tuple(m.Add(on, _signed(die), when=when) for on, when in rolls)
    return (State(modifiers=changes, span=Span(host=words["state"] or "")),)


@IDIOMS(
    rf"(?:this attack (?:is made (?:at|with)|has) {_EDGE}"
    r"|SELF has (?P<own>advantage|disadvantage) on this attack(?: roll)?) (?P<joint>if|against)"
)
def _on_this_attack(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    cursor.subject = "target"
    when: p.When | None
    if cursor.take(r"(?:a target|targets|creatures) within 5 feet(?: of (?:it|SELF))?"):
        when = (p.Fact("Target within 5 feet"),)
    elif words["joint"] == "if":
        when = questions.read(cursor)
    else:
        cursor.at = words.start("joint")
        when = damage.against(cursor)
    advantage = "advantage" in (words["edge"], words["own"])
    return (Edge(advantage, when),) if when and cursor.done else None


@RULES(rf"ac (?P<verb>increases|decreases|is reduced|is increased) by (?P<amount>{NUMBER})")
def _armour_class(cursor: Cursor, words: re.Match[str]) -> Meanings:
    sign = "" if "increase" in words["verb"] else "-"
    return (State(modifiers=(m.Add(("ac",), sign + words["amount"]),)),)
