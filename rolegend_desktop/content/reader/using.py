"""Predicates that use another ability, a common action or a spell."""

import re
from typing import Literal, cast

from rolegend_desktop.content.reader import targets
from rolegend_desktop.content.reader.clauses import (
    Aside,
    Do,
    Meanings,
    doing,
)
from rolegend_desktop.content.reader.words import (
    COUNT,
    TARGET,
    Cursor,
    Rules,
    count,
)
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m

RULES = Rules[Meanings]()


@RULES(r"(?:can )?(?:uses spellcasting to cast|casts?)")
def _casts(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """The caster of spells takes the longest run of clauses that it understands."""
    if cursor.context.casts is None or cursor.subject != "self":
        return None
    joints = [joint.start() for joint in re.finditer(r"(?<= )and (?:it|SELF|the) ", cursor.text)]
    for end in (len(cursor.text), *(at for at in reversed(joints) if at > words.end())):
        cursor.at = end
        if (steps := cursor.context.casts(cursor.quote(words.end()))) is not None:
            return doing(*steps)
    return None


_COMMON = r"(?:dash|disengage|dodge|hide|help|search|use an object)"


@RULES(
    rf"(?:can )?(?:takes?|uses?) the (?P<names>{_COMMON}(?: (?:or |and )?{_COMMON}){{0,5}}) "
    r"actions?(?: as a bonus action)?"
)
def _common(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    def take(name: str) -> d.Step:
        # Dash and Disengage change nothing but the map.
        return (
            d.Describe(f"takes the {name} action")
            if name in ("Dash", "Disengage", "Search", "Use An Object")
            else d.Use(name)
        )

    if cursor.subject != "self":
        return None
    names = [name.title() for name in re.findall(_COMMON, words["names"])]
    if " or " in words["names"]:
        return doing(d.Choose(tuple((name, (take(name),)) for name in names)))
    return doing(*map(take, names))


@RULES(r"(?=(?:bites|stings|claws|gores|slams) the target )\w+")
def _as_a_verb(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    cursor.at = words.start()
    name = cursor.ability() if cursor.subject == "self" else None
    return (
        doing(d.Use(name))
        if name and name != cursor.context.entry and cursor.take(TARGET)
        else None
    )


def _one_use(cursor: Cursor) -> tuple[list[str], int] | None:
    number = cursor.take(rf"makes? (?P<count>{COUNT})(?: second| additional)?")
    if number:
        cursor.take(r"(?:melee |ranged )?(?:weapon )?attacks? (?:with|using) (?:either )?its")
    elif not cursor.take(r"uses?(?: its)?|attacks?(?: once)? with(?: either)? its"):
        return None
    names: list[str] = []
    while True:
        at = cursor.at
        if names:
            cursor.take(r"or(?: its| an?| one)?")
        if (name := cursor.ability()) is None:
            cursor.at = at
            break
        names.append(name)
        cursor.take("attacks?|action")
    if len(names) > 1 and " or " not in cursor.text:
        return None
    return (names, count(number["count"]) if number else 1) if names else None


@RULES(r"(?:can )?makes? (?:an?|one) (?:(?P<reach>melee|ranged) )?(?:weapon )?attack(?= $)")
def _with_any_weapon(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    weapon = cast(Literal["any", "melee", "ranged"], words["reach"] or "any")
    return doing(d.Use("Weapon", weapon=weapon)) if cursor.subject == "self" else None


@RULES("attacks")
def _attacks_with(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """ "attacks a Prone creature with its hooves"."""
    phrase = targets.read_phrase(cursor) if cursor.subject == "self" else None
    name = cursor.ability() if phrase and not phrase.area and cursor.take("with its") else None
    return (phrase.aim, *doing(d.Use(name))) if phrase and name else None


@RULES(r"(?:can )?(?:use its bonus action to )?(?P<verb>makes?|uses?|attacks?)")
def _uses(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    cursor.at = words.start("verb")
    if cursor.subject != "self" or (first := _one_use(cursor)) is None:
        return None
    names, number = first
    while other := cursor.attempt(lambda at: _one_use(at) if at.take("or") else None):
        if other[1] != number:
            return None
        names += other[0]
    aim: Meanings = ()
    if cursor.take("against|on") and not cursor.take(rf"{TARGET}|the triggering creature"):
        each = cursor.sees("each")
        if (phrase := targets.read_phrase(cursor)) is None or phrase.area != bool(each):
            return None
        if each and number > 1:
            return None
        aim, number = (phrase.aim,), 0 if each else number
    cursor.take(r"as a bonus action|with a (?:range|reach) of \d+ feet")
    if place := cursor.take(r"but its destination(?: space)? must be within [\w ]+(?= $)"):
        aim = (*aim, Aside(cursor.quote(place.start() + len("but "))))
    steps: d.Steps = (d.Use(names[0], number, tuple(names[1:])),)
    if cursor.take("with advantage"):
        rules = d.EffectRules(modifiers=(m.Advantage(("attack",)),))
        edge = d.Apply(cursor.context.entry or "Advantage", rules, until="this_turn_ends")
        steps = (d.On("self", (edge,)), *steps, d.On("self", (d.End((edge.name,)),)))
        cursor.take("as a bonus action")
    return (*aim, Do(steps))
