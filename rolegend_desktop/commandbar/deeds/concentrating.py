"""Starting and ending concentration."""

from rolegend_desktop.commandbar import things
from rolegend_desktop.commandbar.clause import Clause, Parties
from rolegend_desktop.commandbar.deeds import conditions, ending
from rolegend_desktop.commandbar.intent import Intent, for_each
from rolegend_desktop.commandbar.terms import MAX_CHOICES, Either, Term
from rolegend_desktop.commandbar.tokens import pieces
from rolegend_desktop.content.casting import concentration_on
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.folding import ability_key


def concentrate(clause: Clause) -> Intent | None:
    word = clause.verb("concentrate")
    assert word
    ends = clause.verb("fails") or ending.ending_word(clause, word)
    targets, table = clause.whom(), clause.table
    clause.allow("on")
    if ends:
        busy = tuple(who for who in targets if table.creatures[who].concentrating)
        clause.thing(filter(None, (table.creatures[who].concentrating for who in busy)))
        clause.allow("save", "check")
        if not busy:
            raise Refused("There is no concentration to end.")
        return for_each(busy, "Concentration", lambda who: c.Concentrate(who, None))
    clause.allow("start", "uses")
    term = clause.first("thing", "text") or clause.lacks("the spell, or off")
    name = _sustained_spell(clause, term)
    clause.parties = Parties(targets, targets)
    return for_each(
        targets, "Concentration", lambda who: concentration_on(who, name, table.options.edition)
    )


def _sustained_spell(clause: Clause, term: Term) -> str:
    words = term.words or pieces(term.value)
    fit, found = things.spells().find(words) if not term.owns else (0, [])
    found = [
        n for n in found[: 3 * MAX_CHOICES] if not fit or conditions.is_sustained(n, clause.table)
    ]
    if len(found) > 1:
        raise Either("Which?", term.start, term.end, found[:MAX_CHOICES])
    own = things.best(words, clause.context.things.names) if term.sense == "thing" else (0, [])
    if not found and term.sense == "thing":
        found = [n for n in own[1] if ability_key(n) == " ".join(words)]
        if not found:
            clause.fail("That is no spell that takes concentration.", term)
    clause.use(term)
    name = found[0] if found else conditions.titled(term)
    clause.spelt[term.start] = term.full if term.owns else name
    return name
