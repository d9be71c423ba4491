"""Predicates about holding a creature, and about what that does to the holder."""

import re

from rolegend_desktop.content.reader import lasting, targets
from rolegend_desktop.content.reader.clauses import (
    Meanings,
    Span,
    State,
)
from rolegend_desktop.content.reader.words import (
    BE,
    TARGET,
    Cursor,
    Rules,
)
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Part

RULES = Rules[Meanings]()
_FREED_BY_DEATH = Span(ends_on=("source_dies",))
ATTACHED = lasting.named("Attached", span=_FREED_BY_DEATH)


def shared_with(held: str) -> d.EffectRules:
    """It takes half, and whoever it holds takes as much."""
    holds = (p.Holding((held,)),)
    shared = d.On("held", (d.Damage((Part(),), d.Share()),), (held,))
    return d.EffectRules(
        modifiers=(m.Grant("half_damage_taken", when=holds),),
        triggers=(d.Trigger("damaged", (shared,), holds),),
    )


@RULES(rf"{BE}(?P<how>swallowed|engulfed)(?: whole)?(?: by SELF)?")
def _swallowed(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (lasting.named(words["how"].title(), span=_FREED_BY_DEATH),)


@RULES(r"(?P<how>swallow|engulf)s")
def _swallows(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    phrase = None if cursor.take(TARGET) else targets.read_phrase(cursor)
    if cursor.at == words.end():
        return None
    cursor.subject = "target"
    state = lasting.named(f"{words['how'].title()}ed", span=_FREED_BY_DEATH)
    if phrase and words["how"] == "engulf" and phrase.needs:
        state = lasting.named("Engulfed", span=Span(host="grappled"))
    return (phrase.aim, state) if phrase else (state,)


@RULES(rf"attaches(?: itself)? to {TARGET}")
def _attaches(cursor: Cursor, words: re.Match[str]) -> Meanings:
    cursor.subject = "target"
    return (ATTACHED,)


@RULES(rf"(?:attaches (?:to|by engulfing) the targets head|covers {TARGET})")
def _covers(cursor: Cursor, words: re.Match[str]) -> Meanings:
    cursor.subject = "target"
    return ("covers",)


@RULES(rf"(?:can )?grapples? {TARGET}")
def _grapples(cursor: Cursor, words: re.Match[str]) -> Meanings:
    cursor.subject = "target"
    return (lasting.condition(cursor, "grappled"),)


RULES.means(
    r"cant use (?:the same|(?:this|that)(?! attack| action| ability| weapon)) [a-z ]{1,30}? "
    r"(?:on|against) (?:another|other|a different) (?:target|creature)s?",
    ("understood",),
)
RULES.means(
    r"cant (?:(?!other |another |a different |and )[a-zA-Z]+ ){1,6}"
    r"(?:another|a different|other) (?:target|creature)s?"
    r"(?: with (?:its|this)(?: (?!and )[a-z]+){1,3})?"
    r"|can (?:\w+ only|only \w+|make this attack only against|attack no other creature except) "
    r"the (?:grappled )?(?:target|creature)",
    ("one_victim",),
)
RULES.means(r"cant use its \w+ (?:on|against) anyone else", ("one_victim",))
RULES.means(r"cant make (?:\w+ ){1,3}attacks against others", ("one_victim",))
_IN_ITS_GRIP = p.Has(("grappled",), by="self")


@RULES(r"cant use any attack other than")
def only_attack(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    name = cursor.ability()
    cursor.take("attack")
    if not name or not cursor.take(r"(?:and only )?against the grappled (?:target|creature)"):
        return None
    cursor.subject = "self"
    allowed = p.AllOf((p.Tagged((name.lower(),)), _IN_ITS_GRIP))
    return (State(modifiers=(m.Forbid((), when=(p.Tagged(("attack",)), p.Not((allowed,)))),)),)


@RULES(r"cant be targeted by SELFS")
def _out_of_reach(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    if not (name := cursor.ability()) or "grappl" not in cursor.text:
        return None
    cursor.subject = "self"
    return (State(modifiers=(m.Forbid((name,), when=(_IN_ITS_GRIP,)),)),)


RULES.means(
    r"halves the damage it takes(?: round(?:ed)? down)? and the target takes the same amount of "
    r"damage",
    ("shares_damage",),
)


@RULES(r"(?:can )?automatically hits? the (?:grappled )?(?:target|creature) with (?:its|this)")
def _hits_by_itself(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    name = cursor.ability() or (cursor.context.entry if cursor.take("attack") else None)
    if not name:
        return None
    return (State(modifiers=(m.Automatic(("attack",), True, when=(p.Tagged((name.lower(),)),)),)),)


@RULES(r"(?:cant (?:use|make)(?: its)?|(?P<this>cant take this action|doesnt attack))")
def _cant_use(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    names = [cursor.context.entry if words["this"] else cursor.ability()]
    cursor.take("attacks?")
    if cursor.take("or(?: use)?"):
        names.append(cursor.ability())
    if cursor.subject != "self" or not all(names):
        return None
    return (State(modifiers=(m.Forbid(tuple(name for name in names if name)),)),)
