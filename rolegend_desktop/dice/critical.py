"""What a critical hit does to dice, as a rewriting that rolling and odds both follow."""

from msgspec.structs import replace

from rolegend_desktop.dice.terms import Bracket, Chain, Negative, Number, Pool, Term
from rolegend_desktop.model.options import CriticalRule


def make_critical(term: Term, rule: CriticalRule, *, added: bool = True) -> Term:
    """`added` says that the term is only added to its neighbours, and so needs no brackets."""
    match term:
        case Number():
            return term
        case Pool():
            raised = _critical_pool(term, rule)
            return raised if added or isinstance(raised, Pool) else Bracket(term.span, raised)
        case Negative() | Bracket():
            inner = make_critical(term.inner, rule, added=isinstance(term, Bracket))
            return replace(term, inner=inner)
        case Chain():
            first = make_critical(term.first, rule, added=term.rest[0][0] in "+-")
            rest = tuple(
                (sign, make_critical(operand, rule, added=sign == "+"))
                for sign, operand in term.rest
            )
            return Chain(term.span, first, rest)


def _critical_pool(pool: Pool, rule: CriticalRule) -> Term:
    span = pool.span
    if rule == "double_dice_total":
        return Chain(span, pool, (("*", Number(span, 2)),))
    if rule == "max_plus_roll":
        highest_face = pool.clamp(pool.edge_faces()[-1])
        return Chain(span, pool, (("+", Number(span, pool.kept * highest_face)),))
    if pool.kept == pool.count and "k" not in pool.suffix:
        return replace(pool, count=2 * pool.count, bare=False)
    return Chain(span, pool, (("+", pool),))
