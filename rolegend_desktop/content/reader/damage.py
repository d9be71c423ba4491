"""Damage and its alternatives: "7 piercing, or 9 piercing if it charged, plus 3 fire"."""

from typing import cast

from msgspec.structs import replace

from rolegend_desktop.content.reader import questions, table, targets
from rolegend_desktop.content.reader.words import AMOUNT, DAMAGE_TYPE, Cursor
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.vocabulary import DamageType

_TYPES = rf"{DAMAGE_TYPE}(?: (?:or )?{DAMAGE_TYPE}){{0,12}}"
_PART = (
    rf"(?:an )?(?:extra |additional )?(?P<amount>{AMOUNT}) (?:extra |additional |points? of )?"
    rf"(?:magical )?(?:(?:(?P<types>{_TYPES}) )?damage"
    rf"|(?P<bare>{DAMAGE_TYPE})"
    r"(?= plus | \+\d| dc | and (?:\d|(?:is|it|the) )|\s$))"
)
SHARE = (
    r"the same amount(?! of)|(?:(?:an )?amount )?(?:equal to|(?=the amount )) ?(?:that amount"
    r"|(?P<half>half )?(?:of )?"
    r"(?:the |that )?(?:amount of |total )?"
    rf"(?:(?P<type>{DAMAGE_TYPE}) ?)?(?:damage|(?= taken| dealt))(?: taken| dealt"
    r"| (?:it|the \w+) (?:takes|took|deals|dealt))?)"
)


def part(amount: str, kind: str | None) -> Part:
    typed = cast(DamageType | None, kind)
    return Part(int(amount), type=typed) if amount.isdigit() else Part(roll=amount, type=typed)


def _part(cursor: Cursor) -> d.Step | None:
    if not (words := cursor.take(_PART)):
        return None
    kinds = (words["types"] or words["bare"] or "").replace(" or ", " ").split()
    if len(kinds) > 1 and " or " not in words["types"]:
        return None
    if not kinds and cursor.take(r"of the (?:type chosen|chosen type)(?: for the [\w ]+? trait)?"):
        return _of_its_origin(cursor, words["amount"])
    if len(kinds) == 1 and (other := cursor.take(rf"or ({DAMAGE_TYPE}) damage(?= \w+ choice)")):
        kinds.append(other[1])
    if len(kinds) > 1:
        cursor.take(r"(?:the )?(?:SELFS|its|\w+) choice|(?:depending|based) on (?:the )?weapon")
        return d.Choose(
            tuple((kind, (d.Damage((part(words["amount"], kind),)),)) for kind in kinds)
        )
    return d.Damage((part(words["amount"], kinds[0] if kinds else None),))


def origin_mark(trait: str, kind: str) -> str:
    return f"{trait}: {kind}"


def _of_its_origin(cursor: Cursor, amount: str) -> d.Step | None:
    """The type that has been settled on, unless the user names one."""
    if cursor.context.origin is None:
        return None
    trait, kinds = cursor.context.origin
    options = [(kind, (d.Damage((part(amount, kind),)),)) for kind in kinds]
    steps: d.Steps = (
        d.Damage((part(amount, None),)),
        d.Remind(f"No damage type has been chosen. Use {trait} to choose one."),
    )
    for kind, typed in options:
        steps = (d.If((p.Has((origin_mark(trait, kind),), "self"),), typed, steps),)
    return d.Choose((("As chosen", steps), *options))


def against(cursor: Cursor) -> p.When | None:
    """ "to Undead", or "against a Prone target"."""
    if not cursor.take("to|against") or cursor.sees("each|all|every|another|one"):
        return None
    phrase = targets.read_phrase(cursor, counted=False, whereabouts=False)
    return (*phrase.limits, *phrase.needs) or None if phrase and cursor.done else None


def _proviso(cursor: Cursor) -> p.When | None:
    if cursor.sees("against|to"):
        return against(cursor)
    if cursor.take("in melee"):
        return (p.Tagged(("melee",)),)
    if cursor.take("at range|(?:if|when) thrown"):
        return (p.Tagged(("ranged",)),)
    if cursor.take(r"(?:with|in) (?:two|both) hands"):
        return (p.Fact("two_hands"),)
    if cursor.sees("with|in"):
        return questions.fact(cursor)
    subject = cursor.subject
    when = questions.read(cursor) if cursor.take("if|while|when") else None
    cursor.subject = subject
    return when


def _term(cursor: Cursor) -> d.Steps | None:
    """One part, and the parts that may take its place."""
    if (usual := _part(cursor)) is None:
        return None
    cursor.take(
        r"(?:in melee|if used with two hands to make a melee attack)"
        r"(?= or \d\S* \w+ damage (?:at range|if thrown))"
    )
    steps: d.Steps = (usual,)
    if isinstance(usual, d.Damage) and (bare := cursor.take(rf"or ({AMOUNT})(?: damage)?(?= if )")):
        when = _proviso(cursor)
        retyped = d.Damage((part(bare[1], usual.parts[0].type),))
        return (d.If(when, (retyped,), steps),) if when else None
    while cursor.sees(rf"(?:or )?{AMOUNT} {DAMAGE_TYPE}"):
        cursor.take("or")
        other = _part(cursor)
        more = cursor.attempt(lambda at: _part(at) if at.take("plus") else None)
        if other is None or more or not (when := _proviso(cursor)):
            return None
        steps = (d.If(when, (other,), steps),)
    return steps


def _sum(cursor: Cursor) -> tuple[Part, ...]:
    parts: tuple[Part, ...] = ()
    step = _part(cursor)
    while isinstance(step, d.Damage):
        parts += step.parts
        step = cursor.attempt(lambda at: _part(at) if at.take("plus|and") else None)
    return () if step else parts


def _either_sum(cursor: Cursor) -> d.Steps | None:
    """ "7 piercing plus 3 fire, or 4 piercing plus 1 fire if ..."."""
    whole = _sum(cursor)
    other = _sum(cursor) if whole[1:] and cursor.take("or") else ()
    if len(other) == 1 and other[0].type == whole[0].type != whole[-1].type:
        other += whole[1:]
    when = _proviso(cursor) if other[1:] else None
    if not when or cursor.sees("plus"):
        return None
    return (d.If(when, (d.Damage(other),), (d.Damage(whole),)),)


def _halved_when(cursor: Cursor) -> p.When | None:
    """ "or half damage if the swarm is Bloodied"."""
    return _proviso(cursor) if cursor.take("or half (?:the )?damage(?= if SELF )") else None


def read(cursor: Cursor) -> d.Steps | None:
    if " damage or " in cursor.text and (steps := cursor.attempt(_either_sum)):
        return steps
    steps = cursor.attempt(_term)
    while steps is not None and cursor.sees(
        r"plus|\+\d+(?= \d+d)|and(?= (?:an extra |an additional )?\d)"
    ):
        at = cursor.at
        set_off = cursor.at_pause
        cursor.skip()
        extra = set_off or cursor.sees("an|extra|additional")
        if (more := _term(cursor)) is None:
            cursor.at = at
            break
        # In "3 slashing plus 2 fire if ...", the "if" is about the fire alone.
        if (extra or cursor.sees("if|against|to")) and (when := cursor.attempt(_proviso)):
            more = (d.If(when, more),)
        last, first = steps[-1], more[0]
        if isinstance(last, d.Damage) and isinstance(first, d.Damage):
            steps = (*steps[:-1], d.Damage(last.parts + first.parts))
        else:
            steps += more
    whole = steps[0] if steps and len(steps) == 1 else None
    if isinstance(whole, d.Damage) and (when := cursor.attempt(_halved_when)):
        steps = (d.If(when, (replace(whole, half=True),), (whole,)),)
    if steps is not None and cursor.sees("from|as|due to"):
        table.colour(cursor)
    return steps


def usual(cursor: Cursor) -> d.Steps | None:
    """The first part alone, for a hit whose alternatives aren't understood."""
    step = _part(cursor)
    return (step,) if step else None


def is_damage(step: d.Step) -> bool:
    if isinstance(step, d.If | d.Choose):
        return all(is_damage(one) for branch in d.inner(step) for one in branch)
    return isinstance(step, d.Damage)
