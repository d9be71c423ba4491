"""Amounts with their damage types, as one blow."""

from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from rolegend_desktop import dice
from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.terms import Term, Unreadable
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import REACTION, Part
from rolegend_desktop.model.errors import TextError
from rolegend_desktop.model.vocabulary import TAGS, Tag


def tagged(parts: tuple[Part, ...], *tags: Tag) -> tuple[Part, ...]:
    return tuple(replace(part, tags=tuple(dict.fromkeys(part.tags + tags))) for part in parts)


def scaled(parts: tuple[Part, ...], operator: Literal["*", "/"]) -> tuple[Part, ...]:
    """Doubled, or halved and rounded down."""
    return tuple(
        replace(part, roll=f"({part.roll}){operator}2")
        if part.amount is None
        else replace(part, amount=part.amount * 2 if operator == "*" else part.amount // 2)
        for part in parts
    )


def halved_by(reaction: str, damage: c.Damage) -> c.Batch:
    halved = replace(damage, parts=scaled(damage.parts, "/"))
    return c.Batch(reaction, (c.Spend(damage.targets[0], REACTION.name), halved))


def materials(clause: Clause) -> tuple[Tag, ...]:
    said = {clause.one_of("magical", "nonmagical"), *(t.sense for t in clause.every(*TAGS))}
    clause.allow(*TAGS)
    return tuple(tag for tag in TAGS if tag in said)


def typed_amounts(clause: Clause) -> list[tuple[Term, str]]:
    """Takes every amount that is left, each with its type if it has one."""
    terms = clause.every("amount", "type")
    amounts = [term for term in terms if term.sense == "amount"]
    kinds: dict[Term, str] = {}
    step = 1 if terms and terms[0].sense == "type" else -1
    for place, term in enumerate(terms):
        owner = terms[place + step] if 0 <= place + step < len(terms) else None
        if term.sense == "type" and owner in amounts and owner:
            kinds[owner] = term.value
            clause.use(term)
    clause.use(*amounts)
    return [(amount, kinds.get(amount, "")) for amount in amounts]


def blow(clause: Clause, amounts: list[tuple[Term, str]]) -> tuple[Part, ...]:
    """Several amounts are one blow only where their types tell them apart."""
    for (before, before_kind), (term, kind) in pairwise(amounts):
        adds = term.sign == "+" and (bool(kind) or (before.number is None and bool(before_kind)))
        adds |= term.sign == "+" and bool(clause.extras)
        share = not term.sign and clause.text[before.end : term.start].rstrip().endswith("(")
        # In `17, 14 piercing` the first may well be the roll to hit.
        if term in clause.terms and before in clause.terms and before.number is not None:
            tied = clause.follows(term, "and") or clause.follows(before, "for", "takes", "deals")
            share |= not (before_kind or term.sign or tied or clause.has("damage"))
        if share or (not adds and (term.sign or not kind or kind == before_kind)):
            clause.fail(f"“{term.full}” doesn’t fit here.", term)
    clause.allow("damage", "points")
    if clause.extras or not any(term.sign for term, _ in amounts[1:]):
        return tuple(part for term, kind in amounts for part in clause.parts_of(term, kind))
    try:
        return dice.split_parts(" + ".join(f"{term.value} {kind}" for term, kind in amounts))
    except TextError as error:
        raise Unreadable(str(error), amounts[0][0].start, amounts[-1][0].end) from None


def distance(clause: Clause) -> bool | None:
    said = clause.one_of("near", "far")
    return None if said is None else said == "near"
