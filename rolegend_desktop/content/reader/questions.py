"""What follows "if" or "while", as predicates."""

import re

from rolegend_desktop.content.reader import targets
from rolegend_desktop.content.reader.table import MECHANICAL
from rolegend_desktop.content.reader.targets import HELDS, SIZE_RANGE, effect_names
from rolegend_desktop.content.reader.words import (
    COUNT,
    DAMAGE_TYPE,
    NUMBER,
    TARGET,
    Cursor,
    Rules,
    count,
)
from rolegend_desktop.model import predicates as p

WOUND = "Infernal wound"
_WHOLE = Rules[p.When]()
_ABOUT = Rules[p.When]()  # After a subject, which is then the cursor's.
_PLACES = {
    r"underwater|(?:submerged )?in water": "underwater",
    r"in (?:direct )?sunlight": "sunlight",
    r"in (?:an area of )?bright light": "bright_light",
    r"in (?:an area of )?dim light or darkness": "dim_light",
}

_WHOLE.means(
    r"(?:it is )?(?:used|wielded|held) (?:with|in) (?:two|both) hands"
    r"(?: to make a melee attack| in melee)?",
    (p.Fact("two_hands"),),
)
_WHOLE.means(
    r"(?:the|this) attack(?: roll)? (?:had|has|(?:is|was) made with) advantage",
    (p.Tagged(("advantage",)),),
)
_WHOLE.means(r"(?:the|this) attack (?:is|was|scores) a critical hit", (p.Tagged(("critical",)),))
DOES_SO = p.Fact("It does so")  # Stands for what the last sentence said that it can do.


@_WHOLE(r"(?:it|SELF) (?:does|did)(?: so)?")
def _does_so(cursor: Cursor, words: re.Match[str]) -> p.When:
    cursor.subject = "self"
    return (DOES_SO,)


_WHOLE.means(r"(?:the|this) attack deals damage", (p.Took(),))
_WHOLE.means(r"within (?:range|reach)|(?:it is )?available|(?:it is )?able(?! to)", ())
_WHOLE.means(
    r"(?:during|in|on) the first round of (?:each |a )?combat", (p.Tagged(("first_round",)),)
)
_WHOLE.means(
    r"(?:it is |SELF is )?within 5 feet of an ally(?: that isnt incapacitated)?"
    r"|(?:at least )?one of (?:SELFS|its) allies is within 5 feet of the (?:target|creature)"
    r"(?: and the ally (?:isnt incapacitated|doesnt have the incapacitated condition))?",
    (p.Fact("ally_near"),),
)


@_WHOLE(
    rf"(?:this|the|that) (?:(?P<type>{DAMAGE_TYPE}) )?(?:damage|attack|effect) "
    rf"(?:reduces|drops) {TARGET} to 0 hp"
)
def _dropped(cursor: Cursor, words: re.Match[str]) -> p.When:
    cursor.subject = "target"
    return (p.Dropped(), *([p.Took(types=(words["type"],))] if words["type"] else []))  # type: ignore[arg-type]


@_ABOUT(
    r"(?:(?:is|was) )?(?:reduced to 0 hp|(?P<dead>killed|slain)) by (?:this|the) "
    r"(?:attack|damage|action|effect)"
)
def _felled(cursor: Cursor, words: re.Match[str]) -> p.When:
    return (p.Is("dead"),) if words["dead"] else (p.Dropped(),)


_ABOUT.means(
    rf"(?:has )?move[ds] (?:at least )?{NUMBER} (?:or more )?feet "
    r"(?:or more )?(?:straight|in a straight line) "
    rf"toward (?:{TARGET}|a target)(?: (?:right )?before (?:the (?:hit|attack)|hitting(?: it)?))?",
    (p.Fact("moved"),),
)
_ABOUT.means(
    rf"(?:(?:had|has) advantage (?:on the attack(?: roll)?|against {TARGET})"
    r"|made the attack with advantage)",
    (p.Tagged(("advantage",)),),
)
_ABOUT.means(r"scores a critical hit", (p.Tagged(("critical",)),))
_ABOUT.means(
    r"can (?:see|hear)(?: (?:or|and) (?:hear|see|understand))? (?:SELFS \w+|SELF|it|the \w+)"
    r"(?: though it (?:doesnt (?:have|need) to|need not) understand(?: it)?)?",
    (),
)
_ABOUT.means(r"doesnt (?:already )?have (?:an infernal wound|one)", (p.Not((p.Has((WOUND,)),)),))
_ABOUT.means(
    r"(?:has not|hasnt) swallowed (?:another creature|anyone else)",
    (p.Not((p.Holding(("Swallowed",)),)),),
)
_WHOLE.means(r"(?:this|the) (?:damage|attack) kills the target", (p.Is("dead"),))
_ABOUT.means(
    r"isnt in sunlight or running water",
    (p.Not((p.Fact("sunlight"), p.Fact("In running water"))),),
)
_ABOUT.means(r"is surprised", (p.Fact("surprised"),))


@_ABOUT(
    r"is bloodied|has half (?:of )?its (?:hp|hp maximum) or fewer|is at half (?:its )?hp or fewer"
)
def _bloodied(cursor: Cursor, words: re.Match[str]) -> p.When:
    return (p.Is("bloodied", cursor.subject),)


@_ABOUT(r"is concentrating(?: on a spell)?")
def _concentrating(cursor: Cursor, words: re.Match[str]) -> p.When:
    return (p.Is("concentrating", cursor.subject),)


@_ABOUT(r"doesnt have all (?:of )?its hp|is missing any (?:of its )?hp|is below its hp maximum")
def _hurt(cursor: Cursor, words: re.Match[str]) -> p.When:
    return (p.Is("hurt", cursor.subject),)


@_ABOUT(
    rf"has (?:(?P<most>{NUMBER}) (?:hp or fewer|or fewer hp)|fewer than (?P<under>{NUMBER}) hp"
    r"|at least 1 hp)"
)
def _hit_points(cursor: Cursor, words: re.Match[str]) -> p.When:
    if not (words["most"] or words["under"]):
        return (p.Not((p.Is("down", cursor.subject),)),)
    return (p.HitPoints(int(words["most"] or int(words["under"]) - 1), cursor.subject),)


@_ABOUT(
    r"(?P<verb>has no|has|doesnt (?:already )?have) "
    rf"(?:at least |(?=\w+ other))?(?:(?P<count>{COUNT}|another) )?"
    rf"(?:other )?(?:creature|target)s? (?P<held>{HELDS})"
)
def _holding(cursor: Cursor, words: re.Match[str]) -> p.When:
    least = count(words["count"].replace("another", "a")) if words["count"] else 1
    holding = p.Holding(effect_names(words["held"]), least)
    return (holding,) if words["verb"] == "has" else (p.Not((holding,)),)


@_ABOUT(
    r"(?P<verb>isnt|is) (?:already )?(?:grappling|constricting) "
    rf"(?:another|(?P<count>{COUNT})(?: other)?) (?:creature|target)s?"
)
def _grappling(cursor: Cursor, words: re.Match[str]) -> p.When:
    holding = p.Holding(("grappled",), count(words["count"] or "a"))
    return (holding,) if words["verb"] == "is" else (p.Not((holding,)),)


@_ABOUT(
    r"(?:(?P<no>isnt|doesnt have the)|is|has the) "
    rf"(?:already |still )?(?P<held>{HELDS})(?: conditions?)?"
    r"(?P<own> by (?:SELF|it))?(?P<surprised> or surprised)?"
)
def _has(cursor: Cursor, words: re.Match[str]) -> p.When:
    has = p.Has(effect_names(words["held"]), cursor.subject, "self" if words["own"] else None)
    ways = (has, p.Fact("surprised")) if words["surprised"] else (has,)
    return (p.Not(ways),) if words["no"] else (p.AnyOf(ways),) if words["surprised"] else ways


@_ABOUT(rf"(?:is|(?P<no>isnt)) (?P<place>{'|'.join(_PLACES)})")
def _place(cursor: Cursor, words: re.Match[str]) -> p.When:
    fact = next(
        p.Fact(name) for said, name in _PLACES.items() if re.fullmatch(said, words["place"])
    )
    return (p.Not((fact,)),) if words["no"] else (fact,)


@_ABOUT(rf"is (?P<size>{SIZE_RANGE})")
def _size(cursor: Cursor, words: re.Match[str]) -> p.When:
    return (targets.of_size(words["size"], cursor.subject),)


_ABOUT.means(
    r"is (?:a creature or an? flammable object(?: that isnt being worn or carried)?"
    r"|an? (?:unattended )?flammable object or a creature)",
    (),
)


@_ABOUT(r"(?:is|(?P<no>isnt|is neither))(?= an? | undead )")
def _kind(cursor: Cursor, words: re.Match[str]) -> p.When | None:
    phrase = targets.read_phrase(cursor, counted=False, whereabouts=False)
    if phrase is None or cursor.subject != "target":
        return None
    when = (*phrase.limits, *phrase.needs)
    return (p.Not((p.AllOf(when),) if len(when) > 1 else when),) if words["no"] else when


def _subject(cursor: Cursor) -> bool:
    if words := cursor.take(
        r"SELF|(?:the |that |a (?=\w+ is (?:slain|killed) by))?(?:target|creature)"
    ):
        cursor.subject = "self" if words[0] == "SELF " else "target"
    return bool(words or cursor.take("it"))


def fact(cursor: Cursor) -> p.When | None:
    """Anything else about the map becomes a switch that carries its own words."""
    start = cursor.at
    while not cursor.done and not cursor.sees("plus"):
        if cursor.sees(
            rf"{MECHANICAL}|0|another creature|takes?|must|makes?|isnt|doesnt|not|no|so|happens"
            rf"|(?<=an )undead|(?<=a ){targets.KIND}"
        ):
            return None
        cursor.skip()
        # Where commas have been lost, the main clause starts with its subject.
        if cursor.at_pause or cursor.sees(r"(?:it|SELF|the target) (?:makes|takes|must)"):
            break
    words = cursor.quote(start)
    return (switch(words),) if 0 < len(words) <= 90 else None


def switch(words: str) -> p.Fact:
    return p.Fact(words[0].upper() + words[1:])


def is_open(question: p.Predicate) -> bool:
    """Whether it is a switch made of the text's own words."""
    return isinstance(question, p.Fact) and question.name not in p.FACTS


def is_about_holding(question: p.Predicate) -> bool:
    asked = question.any_of if isinstance(question, p.Not) else (question,)
    return all(isinstance(one, p.Holding) for one in asked)


def _one(cursor: Cursor, elided: bool) -> p.When | None:
    if (when := cursor.first(_WHOLE)) is not None:
        return when
    if _subject(cursor) or elided or cursor.sees("reduced to 0"):
        return cursor.first(_ABOUT)
    if words := cursor.take(rf"(?:its )?{SIZE_RANGE}"):  # "it's" has lost its apostrophe.
        return (targets.of_size(words[0], cursor.subject),)
    if words := cursor.take(rf"bloodied|{'|'.join(_PLACES)}"):  # "while Bloodied"
        if words[0] == "bloodied ":
            return (p.Is("bloodied", cursor.subject),)
        return next((p.Fact(name),) for said, name in _PLACES.items() if re.match(said, words[0]))
    return None


def _joined(cursor: Cursor) -> p.When | None:
    when = cursor.attempt(lambda at: _one(at, elided=False))
    subject = cursor.subject
    while when is not None and (joint := cursor.sees("and|or|against")):
        if cursor.at_pause and not cursor.sees("and SELF (?:has not|hasnt|doesnt have|isnt)"):
            break
        at = cursor.at
        cursor.skip()
        if joint[0] == "against ":
            phrase = targets.read_phrase(cursor, whereabouts=False)
            more = (*phrase.limits, *phrase.needs) if phrase else None
        else:
            cursor.take("if")
            more = _one(cursor, elided=True)
        if more is None:
            cursor.at = at
            break
        if joint[0] == "or ":
            when = (
                p.AnyOf(tuple(one[0] if len(one) == 1 else p.AllOf(one) for one in (when, more))),
            )
        else:
            when += more
    cursor.subject = subject
    return when


def read(cursor: Cursor, facts: bool = True) -> p.When | None:
    """The cursor's subject becomes the first creature that the question names."""
    start, subject = cursor.at, cursor.subject
    when = cursor.attempt(_joined)
    # What stops short in mid-phrase ("is a creature wearing metal") wasn't understood.
    if when is not None and (
        cursor.at_pause
        or cursor.sees(r"it|its|the|that (?:target|creature)|SELFS?|and|plus|or|instead|attacks")
    ):
        return when
    cursor.at, cursor.subject = start, subject
    if facts and (when := cursor.attempt(fact)) is not None:
        end, cursor.at = cursor.at, start
        _subject(cursor)
        cursor.at = end
        if " and the target " in cursor.text[start:end]:
            cursor.subject = "target"
        return when
    return None
