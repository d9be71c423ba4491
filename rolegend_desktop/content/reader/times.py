"""How long something lasts, what ends it, and when something happens."""

import re

from rolegend_desktop.content.reader.clauses import LATEST, Span, Time
from rolegend_desktop.content.reader.table import MECHANICAL, pass_over
from rolegend_desktop.content.reader.words import (
    CONDITION,
    COUNT,
    DAMAGE_TYPE,
    NUMBER,
    SCORE,
    SCORES,
    SKILL,
    TARGET,
    TARGETS,
    Cursor,
    Rules,
    count,
    plain,
)
from rolegend_desktop.content.terms import types_in
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.vocabulary import MAX_NUMBER

_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400, "week": 100_800}
LENGTH = rf"(?:the next )?(?:(?P<count>{NUMBER}|{COUNT}) )?(?P<unit>{'|'.join(_ROUNDS)})s?"
# The nouns by which a text means an effect, and the word that the effect is known by.
_HOSTS = {
    "grapple": "grappled", "poison": "poisoned", "curse": "cursed", "disease": "diseased",
    "wound": "wounded", "paralysis": "paralyzed", "charm": "charmed", "fear": "frightened",
    "blindness": "blinded", "invisibility": "invisible", "ongoing damage": "ongoing",
    "fire": "burning", "petrification": "petrified", "effect": LATEST, "effects": LATEST,
    "bleeding": LATEST, "flames": "burning", "sleep": "unconscious", "deafness": "deafened",
    "condition": LATEST, "conditions": LATEST, "possession": "possessed",
}  # fmt: skip
EFFECT = (
    rf"(?:the|this|these|that) (?:magical )?(?P<effect>{CONDITION} condition|{'|'.join(_HOSTS)})"
)
STATE = rf"{CONDITION}|cursed|diseased|wounded|swallowed|engulfed|attached|possessed|burning|COINED"
_TEST = rf"(?:{SCORE}(?: (?:{SKILL}))?|{SKILL})"
TESTS = rf"{_TEST}(?: or {_TEST})?"
CHECK = rf"dc (?P<dc>{NUMBER}) (?P<skills>{TESTS})(?: check)?"
ANYONE = (
    r"(?:(?:(?:it|the (?:\w+ )?(?:target|creature)) or )?"
    r"(?:someone(?: else)?|(?:an?|another|any) (?:other |adjacent )?(?:creature|target|ally))"
    r"|it|the target|the creature)"
    r"(?: on fire| within (?:\d+ feet|reach)(?: of (?:it|the \w+|SELF))?| adjacent to it)?"
    r"(?: including (?:the (?:\w+ )?(?:target|creature)(?: COINED \w+ \w+)?|itself))?"
)
AN_ACTION = r"(?:takes?|uses?|spends?) (?:an|its|one) action"
TENDS = (
    r"(?:stanch|staunch|douse|extinguish|put out|smother|bind|clear|remove|break"
    r"|(?:scrape|wipe|wash|brush|clean|pull|shake)(?: off| away| out)?) "
    r"(?!the (?:target|creature|sleeper) )"
    r"(?:(?:the|this|its) (?:\w+ )??(?!target|creature|sleeper)\w+|it(?= off)|itself)"
    r"(?: off| away| out)?(?: (?:from|of|off) (?:its \w+|itself|it|the target))?"
    r"(?= $| or | the | it | with | by | doing )"
)


def host(effect: str) -> str:
    return _HOSTS.get(effect) or effect.removesuffix(" condition")


def rounds(words: re.Match[str]) -> int:
    return min(count(words["count"] or "1") * _ROUNDS[words["unit"]], MAX_NUMBER)


def skills(words: str) -> tuple[str, ...]:
    """ "strength athletics or dexterity" is Athletics or a bare Dexterity check."""
    named = (re.search(SKILL, test) or test for test in words.split(" or "))
    return tuple(SCORES[one] if isinstance(one, str) else one[0] for one in named)


def _turn(words: re.Match[str]) -> d.Turn:
    if words["whose"] == "SELFS":
        return "source_starts" if words["edge"] == "start" else "source_ends"
    return "target_starts" if words["edge"] == "start" else "target_ends"


_NEXT_TURN = rf"(?:the )?(?P<edge>start|end) of (?P<whose>SELFS|{TARGETS}) next turn"
_ENDINGS = Rules[Span]()
_ENDINGS.append((_NEXT_TURN, lambda cursor, words: Span(until=_turn(words))))
_ENDINGS.append((LENGTH + "(?: ha(?:s|ve) passed)?", lambda cursor, words: Span(rounds(words))))
_ENDINGS.append(
    (
        r"1d(?P<die>[2-9]|1[02]) (?P<unit>round|minute|hour|day)s",
        lambda cursor, words: Span(_ROUNDS[words["unit"]], die=int(words["die"])),
    )
)
_ENDINGS.append(
    (
        f"{EFFECT} (?:ends|is cured)(?: on the target)?",
        lambda cursor, words: Span(host=host(words["effect"])),
    )
)
_ENDINGS.append(
    (rf"{TARGET} is no longer (?P<state>{STATE})", lambda cursor, words: Span(host=words["state"]))
)
_ENDINGS.means(rf"the end of (?:this|the current|{TARGETS}|the) turn", Span(until="this_turn_ends"))
_ENDINGS.means(r"SELF (?:dies|is destroyed|is killed)", Span(ends_on=("source_dies",)))
_ENDINGS.means(
    r"SELF (?:is incapacitated|has the incapacitated condition)",
    Span(ends_on=("source_incapacitated", "source_dies")),
)
_ENDINGS.means(r"(?:an?|1|one) year(?: and a day)?", Span(notes=("For a year",)))
_ENDINGS.means(r"dies", Span(ends_on=("source_dies",)))
_ENDINGS.means(rf"(?:{TARGET} )?(?:takes|suffers) (?:any )?damage", Span(ends_on=("damaged",)))
_ENDINGS.means(rf"{TARGET} (?:finishes|completes|takes) a long rest", Span(ends_on=("long_rest",)))
_ENDINGS.means(
    rf"{TARGET} (?:finishes|completes|takes) a short(?: or (?:a )?long)? rest",
    Span(ends_on=("short_rest", "long_rest")),
)
_ENDINGS.means(
    r"(?:its|SELFS) concentration (?:on it )?(?:ends|is broken)(?: on (?:it|this effect))?"
    r"|as if concentrating on a spell",
    Span(concentration=True),
)
_END = (d.On("self", (d.End(),)),)
_ENDINGS.means(
    r"the (?:body|target|creature) drops to 0 hp",
    Span(triggers=(d.Trigger("damaged", _END, (p.Is("down", "self"),)),)),
)
HEALED = Span(
    triggers=(d.Trigger("healed", _END, (p.Tagged(("spell", "magical")),)),),
    notes=("Magical healing ends it",),
)
_ENDINGS.means(
    rf"{TARGET} (?:receives (?:any )?magical healing|is healed by magic)"
    rf"|a spell restores hp to {TARGET}",
    HEALED,
)
_ENDINGS.means(rf"{TARGET} regains (?:any |at least 1 |1 or more )?hp", Span(ends_on=("healed",)))
_ENDINGS.means(
    r"SELF or (?:one of |any of |a )?(?:its|SELFS) (?:ally|allies|companions) "
    rf"(?:harms?|damages?|(?:do|does) anything harmful to) {TARGET}",
    Span(
        triggers=(d.Trigger("damaged", _END, (p.Not((p.Is("ally"),)),)),),
        notes=("Any harm from that side ends it",),
    ),
)


@_ENDINGS(
    rf"{TARGET} takes (?:any |(?:at least )?(?P<least>{NUMBER}) (?:or more )?)?"
    rf"(?P<types>{DAMAGE_TYPE}(?: or {DAMAGE_TYPE})?) damage"
)
def _hurt_by(cursor: Cursor, words: re.Match[str]) -> Span:
    took = p.Took(int(words["least"] or 1), types_in(words["types"]))
    return Span(triggers=(d.Trigger("damaged", _END, (took,)),))


@_ENDINGS(
    r"(?:(?:it|SELF|the invisible (?:target|creature)) )?"
    r"(?:(?P<attacks>attacks|makes an attack(?: roll)?)|casts a spell)"
)
def _acts(cursor: Cursor, words: re.Match[str]) -> Span | None:
    if cursor.subject != "self" and "the invisible " not in cursor.text:
        return None
    return Span(ends_on=("attacks" if words["attacks"] else "casts",))


@_ENDINGS(r"(?:(?:it|SELF) )?uses(?: its)?")
def _uses(cursor: Cursor, words: re.Match[str]) -> Span | None:
    name = cursor.ability()
    if name and cursor.subject == "self":
        return Span(triggers=(d.Trigger("uses", _END, (p.Tagged((name.lower(),)),)),))
    if name and plain(name) == plain(cursor.context.entry) and cursor.take("again"):
        return Span(renewed=True)
    return None


@_ENDINGS(
    r"(?:(?:it|SELF) )?(?:(?P<dies>is destroyed)|(?P<mends>is no longer bloodied)"
    r"|regains all (?:of )?its hp)"
)
def _recovers(cursor: Cursor, words: re.Match[str]) -> Span | None:
    if cursor.subject != "self":
        return None
    if words["dies"]:
        return Span(ends_on=("dies",))
    ails = p.Is("bloodied" if words["mends"] else "hurt", "self")
    return Span(triggers=(d.Trigger("healed", _END, (p.Not((ails,)),)),))


@_ENDINGS(
    rf"{ANYONE} {AN_ACTION} to {TENDS}"
    rf"(?: (?:doing so )?(?:by succeeding on|with) a(?: successful)? {CHECK})?"
)
def _tended(cursor: Cursor, words: re.Match[str]) -> Span:
    if words["dc"]:
        return Span(way_out=d.WayOut(int(words["dc"]), skills(words["skills"])))
    return Span(way_out=d.WayOut(skills=()))


@_ENDINGS(
    rf"{ANYONE} {AN_ACTION} to (?:wake|shake|slap|rouse)(?: or \w+)? "
    rf"(?:{TARGET}|the sleeper)(?: awake| up| back to its senses| out of its \w+)?"
    rf"|(?:{TARGET} is )?(?:removed|lifted|cured|freed|ended) (?:by|with) "
    r"(?:an?|the) [a-z ]{3,30}? "
    r"spell(?: or (?:similar|other) magic)?"
    r"|(?:it is )?(?:removed|lifted|cured|ended) (?:by|with) "
    r"(?:magic|[a-z ]{3,30}? or (?:similar|other) magic)"
    r"|magic such as the [a-z ]{3,30}? spell removes the \w+"
    r"|the \w+ is destroyed(?: ac \d+ hp \d+(?: (?!until|if|or)[a-zA-Z]+){0,16})?"
    r"|(?:it is |SELF is |is )?on a different plane(?: of existence)?(?: (?:from|than) the target)?"
    r"|(?:SELF |it )?(?:(?:uses|takes) (?:a|its) bonus action to (?:end|release|dismiss) "
    r"(?:the \w+|it)"
    r"|(?:(?:ends|dismisses) (?:the effect|it)|leaves)(?: as a bonus action| as an action)?)"
    r"|(?:it )?is (?:shaken|slapped) awake"
    r"|the (?:song|music|melody) ends|it ends its turn with SELF out of line of sight"
    r"|(?:(?:it|the \w+) is )?(?:freed|cured|removed|dispelled|neutralized|washed off)"
)
def _seen_by_the_dm(cursor: Cursor, words: re.Match[str]) -> Span:
    return Span(notes=(f"Until {cursor.quote(words.start())}",))


# Words about the map: none of them is a number, a time or a rule's.
_PLAIN = (
    rf"(?:(?!(?:{MECHANICAL}|turns?|rounds?|minutes?|hours?|days?|rests?|or|and|but|until|if|when"
    r"|takes?|uses?|must|makes?|ends?|ending|at which) )\w+ ){1,14}(?=$|or |ending )"
)


@_ENDINGS(r"(?=(?:SELF|it|the \w+) \w+s )\w+")
def _on_the_map(cursor: Cursor, words: re.Match[str]) -> Span | None:
    """ "until it leaves the cloud"."""
    if not (plain_words := re.compile(_PLAIN).match(cursor.text, words.start())):
        return None
    cursor.at = plain_words.end()
    return _seen_by_the_dm(cursor, words)


def endings(cursor: Cursor) -> Span | None:
    """ "1 hour, until it takes damage, or until someone wakes it"."""
    span = cursor.first(_ENDINGS)
    while span is not None:
        at = cursor.at
        cursor.take(
            r"(?:or )?(?:until|if|when|after|up to|for)|or|which ends early (?:if|after|when)"
        )
        if (more := cursor.first(_ENDINGS)) is None:
            cursor.at = at
            break
        span |= more
    return span


def during(cursor: Cursor) -> str | None:
    """ "While Poisoned in this way": the word for the effect that is meant."""
    if words := cursor.take(
        rf"(?:while|as long as) (?:(?:{TARGET}|SELF|a creature|a target) (?:is|has the|remains) )?"
        r"(?:so )?"
        rf"(?P<state>{STATE})"
        r"(?: condition| in this way| by (?:SELF|it|this \w+)| to (?:a|the) target)?"
    ):
        if words["state"] == "COINED" and cursor.sees("in|inside|with|by|to"):
            pass_over(cursor, r"(?:the|an?) (?:target|creature)|it|its|SELF")
        return words["state"]
    if words := cursor.take(
        r"while (?:it is )?(?P<verb>grappling|swallowing)(?: (?:a|the) (?:target|creature))?"
    ):
        return "grappled" if words["verb"] == "grappling" else "swallowed"
    if words := cursor.take(r"while in (?P<form>\w+) form|as (?P<bare>mist)"):
        return f"{words['form'] or words['bare']} form"
    if words := cursor.take(rf"while affected by {EFFECT}"):
        return host(words["effect"])
    if cursor.take("(?:during (?:which(?: time)?|this time|that time)|while affected(?! by))"):
        return LATEST
    return "swallowed" if cursor.take("while it has a swallowed (?:target|creature)") else None


def _duration(cursor: Cursor) -> Span | None:
    if state := during(cursor):
        return Span(host=state)
    if inside := cursor.take(r"while (?:it is )?in(?:side)? the \w+(?= the target)"):
        return Span(notes=(cursor.quote(inside.start()),))
    if cursor.take("for the (?:same )?duration"):
        more = cursor.attempt(lambda at: endings(at) if at.take("or until") else None)
        return Span(host=LATEST) | (more or Span())
    if cursor.take("for the rest of (?:the|this|SELFS) turn"):
        return Span(until="this_turn_ends")
    if cursor.take(r"until|before(?= the (?:start|end))|for|which ends early (?:if|when|after)"):
        return endings(cursor)
    return None


def duration(cursor: Cursor) -> Span | None:
    span = cursor.attempt(_duration)
    if span:
        cursor.take(r"even (?:after regaining|if it regains) hp")
    return span


_TIMES = Rules[Time]()


@_TIMES(rf"at {_NEXT_TURN}")
def _next_turn(cursor: Cursor, words: re.Match[str]) -> Time:
    cursor.take(rf"if (?:it is )?still {CONDITION}")
    return Time("expires", _turn(words))


@_TIMES(
    rf"at (?:the )?(?P<edge>start|end) of (?:each of |every one of )?(?P<whose>SELFS|{TARGETS}) "
    r"(?:subsequent )?turns?"
)
def _each_turn(cursor: Cursor, words: re.Match[str]) -> Time:
    if words["whose"] == "SELFS":
        return Time("source_turn_starts" if words["edge"] == "start" else "source_turn_ends")
    return Time("turn_starts" if words["edge"] == "start" else "turn_ends")


_TIMES.means(r"on each of its turns(?= ending)", Time("turn_ends"))
_TIMES.means(
    r"if SELF or (?:one of )?(?:its|SELFS) \w+ harms? the target",
    Time("damaged", when=(p.Not((p.Is("ally"),)),), by_hand=True),
)
_WHENEVER = rf"(?:whenever|each time|when) (?:{TARGET}|the (?:{STATE}) (?:target|creature))"
_TIMES.means(
    rf"{_WHENEVER} takes damage from SELF or (?:its|SELFS) allies",
    Time("damaged", when=(p.Not((p.Is("ally"),)),)),
)
_TIMES.means(rf"{_WHENEVER} takes damage", Time("damaged"))
_TIMES.means(
    rf"if {TARGET} takes (?:any )?damage(?= (?:it|the \w+) (?:can )?repeats? )", Time("damaged")
)
_TIMES.means(
    rf"{_WHENEVER} finishes a long rest|(?:at the end of|after) each long rest", Time("long_rest")
)
_TIMES.means(
    r"(?:for |after )?every 24 hours(?: that elapse)?(?! it (?:spends|is))", Time("each_day")
)
_TIMES.means(
    r"after every 24 hours it spends at least 1 mile away from SELF",
    Time("each_day", when=(p.Fact("A mile away"),)),
)
_TIMES.means(
    r"(?:each time|whenever|if) (?:SELF or (?:its|SELFS) \w+ (?:do|does) anything harmful to the "
    r"target"
    r"|the target suffers any harm or receives a suicidal command)",
    Time("damaged", when=(p.Not((p.Is("ally"),)),), by_hand=True),
)
_TIMES.means(
    r"(?:it doesnt avoid opportunity attacks (?:however|but) )?before moving into damaging "
    r"terrain (?:such as lava or a pit )?"
    r"and whenever it takes damage from a source other than SELF",
    Time("damaged", when=(p.Not((p.Is("source"),)),), by_hand=True),
)
_TIMES.means(r"(?:at which point|when)(?= it repeats)", Time("expires"))
_TIMES.means(
    rf"(?:if|when) {TARGET} ends its turn (?:in a location |somewhere )?(?:where it (?:doesnt have"
    r"|has no) line of sight to|out of (?:line of )?sight of|where it cant see) (?:SELF|it)",
    Time("turn_ends", when=(p.Fact("Out of its sight"),)),
)
_TIMES.means(
    rf"(?<=save )(?:if|when|whenever) {ANYONE} {AN_ACTION} to (?:(?!ending )\w+ ){{1,12}}?\w+"
    r"(?= $| ending )",
    Time(None, by_hand=True),
)


def timing(cursor: Cursor) -> Time | None:
    return cursor.first(_TIMES)


def timings(cursor: Cursor) -> tuple[Time, ...]:
    """ "at the end of each of its turns, and whenever it takes damage"."""
    found = [first] if (first := timing(cursor)) else []
    while found and (
        more := cursor.attempt(lambda at: timing(at) if at.take("and|or|as well as") else None)
    ):
        found.append(more)
    return tuple(found)


def mentioned(cursor: Cursor) -> Time | None:
    """The first later moment that the sentence speaks of, anywhere."""
    if re.search(r"(?:target|creature|it) drops to 0 hp ", cursor.text):
        return Time("about_to_drop")
    for word in re.finditer(r"(?<!\S)(?:at the|whenever|each time|every) ", cursor.text):
        cursor.at = word.start()
        if time := timing(cursor):
            return time
    return None
