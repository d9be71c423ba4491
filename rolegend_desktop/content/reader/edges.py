"""A trait's Advantage or Disadvantage, with what it is against and when it holds."""

import re

from rolegend_desktop.content.reader import questions, targets
from rolegend_desktop.content.reader.bonuses import read_rolls
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.table import is_mechanical
from rolegend_desktop.content.reader.words import CONDITION, Cursor, own_names
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p

_NEXT_ROLLS = r"(?:as well as|and|or)(?: on)?"
_PROVISO = r"if|while|when|provided(?: that)?|as long as"
_NEAR_IT = r"within \d+ feet(?: of (?:it|SELF))?|in a \d+ feet emanation originating from SELF"
_ALLY_NEAR = (
    rf"(?:{_PROVISO}) (?:(?:at least )?one of (?:SELFS|its) allies|an ally) is within 5 feet of "
    r"(?:it|the (?:target|creature)) and (?:is )?(?:not|isnt) incapacitated"
)
_THREATS = (
    (rf"(?:being |(?:effects|any effect) that would knock it )?(?:knocked )?({CONDITION})", ()),
    (r"spells and (?:other )?magic(?:al)? effects|magic(?:al effects)?(?! cant)", ("magical",)),
    (r"spells", ("spell",)),
    (r"poison", ("poison", "poisoned")),
    (r"(?:any )?(?:effects?|features) that turns? undead", ("turn undead",)),
)


def read_edges(sentence: str, context: Context) -> d.EffectRules | None:
    """None unless every word is understood."""
    sentence, weapons = re.subn(r"(?<=melee) weapon|(?<=ranged) weapon", "", sentence)
    cursor = Cursor(sentence, context, own_names(sentence, context))
    cursor.subject = "self"
    cursor.take("in addition|additionally")
    aura = bool(cursor.take(rf"while (?:{_NEAR_IT})"))
    given = _opening(cursor)
    if given is None or not cursor.take("SELF|it"):
        return None
    allies = cursor.take(rf"and (?:(?:its )?allies|any \w+s)(?P<near> (?:{_NEAR_IT}))?")
    edge = cursor.take("(?:has|have) (advantage|disadvantage) on")
    if not edge or bool(allies) != (aura or bool(allies and allies["near"])):
        return None
    if not (rolls := _rolls(cursor)):
        return None
    extra: list[m.Modifier] = []
    if cursor.take("and magic cant put (?:it|SELF) to sleep"):
        extra.append(m.ImmuneTo(("Sleep",)))
    proviso = _proviso(cursor, "source" if allies else "self")
    if proviso is None or not cursor.done:
        return None
    kind = m.Advantage if edge[1] == "advantage" else m.Disadvantage
    armed = (p.Tagged(("weapon",)),) if weapons else ()
    modifiers = (
        kind(on, when=(*when, *armed * (on == ("attack",)), *given, *proviso)) for on, when in rolls
    )
    return d.EffectRules(modifiers=(*modifiers, *extra), aura=bool(allies))


def _opening(cursor: Cursor) -> p.When | None:
    if cursor.take(r"(?:in|during) (?:the first round of combat|its first turn)"):
        return (p.Tagged(("first_round",)),)
    return questions.read(cursor) if cursor.take(_PROVISO) else ()


def _proviso(cursor: Cursor, bearer: p.Who) -> p.When | None:
    if cursor.take(
        rf"(?:unless (?:SELF|it) (?:is|has the)"
        rf"|(?:{_PROVISO}) (?:SELF|it) (?:isnt|doesnt have the))"
        " incapacitated(?: condition| or unconscious)?"
    ):
        return (p.Not((p.Is("incapacitated", bearer),)),)
    if cursor.take(_ALLY_NEAR):
        return (p.Fact("ally_near"),)
    cursor.subject = "self"
    return questions.read(cursor) if cursor.take(_PROVISO) else ()


def _rolls(cursor: Cursor) -> list[tuple[tuple[m.D20, ...], p.When]] | None:
    found: list[tuple[tuple[m.D20, ...], p.When]] = []
    while not found or cursor.sees(rf"{_NEXT_ROLLS}(?! magic cant)"):
        cursor.take(_NEXT_ROLLS)
        if cursor.take("initiative(?: rolls| checks)?"):
            found.append((("check",), (p.Tagged(("initiative",)),)))
            continue
        if not (rolls := read_rolls(cursor)):
            return None
        on, when = rolls.pop()
        cursor.take("(?:that )?it makes|made")
        narrow = {"attack": _victims, "save": _threats, "check": _purpose}.get(" ".join(on))
        if (narrowed := narrow(cursor, when) if narrow else when) is None:
            return None
        found += [*rolls, (on, narrowed)]
    return found


def _victims(cursor: Cursor, when: p.When) -> p.When | None:
    if not cursor.take("against"):
        return when
    for words, question in (
        ("(?:that )?(?:doesnt|dont) have all its hp", p.Is("hurt")),
        ("(?:that )?it has surprised", p.Fact("surprised")),
        ("that hasnt taken a turn(?: yet)?", p.Fact("Target hasn’t had a turn")),
    ):
        if cursor.take(rf"(?:any |a )?(?:creature|target)s? {words}"):
            return (*when, question)
    if cursor.take(rf"(?:any|a) (?:creature|target)(?= (?:{_PROVISO}) )"):
        return when
    phrase = targets.read_phrase(cursor, whereabouts=False)
    narrowed = (*phrase.limits, *phrase.needs) if phrase else ()
    return (*when, *narrowed) if narrowed else None


def _threats(cursor: Cursor, when: p.When) -> p.When | None:
    """What the save is against. `read_rolls` may have read the start of the list."""
    words: list[str] = []
    others: list[p.Predicate] = []
    if re.search(r" saves? (?:against|to avoid) [a-z ]+$", cursor.text[: cursor.at]):
        last = when[-1] if when else None
        if isinstance(last, p.Tagged):
            when, words = when[:-1], list(last.words)
    elif not cursor.sees("against|to resist|to avoid"):
        return when
    while True:
        at = cursor.at
        cursor.take("as well as|and|or")
        cursor.take("against|to resist|to avoid")
        for pattern, tags in _THREATS:
            if threat := cursor.take(pattern):
                words += tags or threat.groups()
                break
        else:
            if not (plain := cursor.take("illusions|diseases?|curses|traps")):
                cursor.at = at
                break
            others.append(p.Fact(f"Against {plain[0].strip()}"))
    ways = (*([p.Tagged(tuple(words))] if words else []), *others)
    return (*when, p.AnyOf(ways) if len(ways) > 1 else ways[0]) if ways else None


def _purpose(cursor: Cursor, when: p.When) -> p.When | None:
    """What a check is for is the DM's to say, so it becomes a switch."""
    if cursor.take("that rel(?:y|ies) on sight(?! or| hearing| smell| and (?:hearing|smell))"):
        return (*when, p.Not((p.Fact("Doesn’t rely on sight"),)))
    start = cursor.at
    if not cursor.sees("that rel(?:y|ies)|to|in|related|involving|based"):
        return when
    while not cursor.done and not cursor.sees(r"as well as|and (?:on|it|SELF|has)"):
        cursor.skip()
    if is_mechanical(cursor.text[start : cursor.at]):
        return None
    words = re.sub(r"^that rely", "relies", cursor.quote(start))
    return (*when, p.Fact(words[0].upper() + words[1:]))
