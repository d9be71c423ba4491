"""What is said to have brought something about: from the trap, from borin's greataxe."""

from typing import NamedTuple

from rolegend_desktop.commandbar import repertoire, things
from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.terms import WHOLE, Term
from rolegend_desktop.content import spellbook
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.vocabulary import MAX_NAME_LENGTH


class Cause(NamedTuple):
    name: str = ""
    type: str = ""  # Of its damage, if it deals only one.
    magical: bool = False


def take(clause: Clause, *prepositions: str) -> Cause:
    """An ability that is named so isn't used, and nothing is paid for it."""
    after = ("from", "by", *prepositions)
    for kind in clause.every("type"):
        clause.use(*(word for word in _before(clause, kind) if word.sense == "from"))
    for term in (*clause.every("cause", "hazard", "thing"), *clause.every("falls")):
        words = _before(clause, term)
        owner = next((word for word in words if word.sense == "who"), None)
        introduced = any(word.sense in after or word.marker in after for word in words)
        labels = any(
            clause.follows(word, "thing") for word in clause.terms if word.sense == "damage"
        )
        introduced |= labels and clause.follows(term, "amount")  # As in 8 fireball damage.
        if not introduced and (term.sense == "thing" or not clause.has("amount", "score")):
            continue
        if term.sense == "falls" and not (introduced or clause.has("takes", "damage", "amount")):
            continue
        if term.sense == "falls" and clause.follows(term, "and", "they"):
            continue  # The fall comes after the damage.
        clause.use(term, *(word for word in words if word.sense in after), role="detail")
        if term.sense == "thing":
            return _ability(clause, term, owner)
        clause.allow(
            "hazard", "falls", *("moves", "inside", "on", "off", "to") * (term.sense == "hazard")
        )
        clause.allow("erupts")
        clause.use(
            *(t for t in clause.every("down", "uses", "drops") if clause.follows(t, "hazard"))
        )
        clause.use(*(t for t in _before(clause, term) if t.sense == "uses"))
        fell = clause.has("falls") and not clause.follows(term, "falls")
        if term.sense == "falls" or (fell and clause.terms[0].sense == "who"):
            return Cause("Fall", "bludgeoning")
        return Cause(term.full[:1].upper() + term.full[1:MAX_NAME_LENGTH])
    return Cause()


def _before(clause: Clause, term: Term) -> list[Term]:
    """Its preposition, with whatever says whose it is."""
    found = []
    for word in reversed(clause.terms[: clause.terms.index(term)]):
        found.append(word)
        if not (word.sense in ("own", "type") or (word.owns and not word.marker)):
            break
    return [word for word in found if word.sense != "who" or word.owns or word.marker]


def _ability(clause: Clause, term: Term, owner: Term | None) -> Cause:
    table, edition = clause.table, clause.table.options.edition
    owners = owner.who if owner else clause.context.owners(term.words)
    fit, spells = things.spells().find(term.words)
    spell = spells[0] if fit == WHOLE and len(spells) == 1 else ""
    steps: d.Steps = ()
    name = spell or clause.text[term.start : term.end].capitalize()
    user = table.creatures[owners[0]] if owners else None
    own = clause.context.names_for(user, term.words) if user else []
    if user and len(own) == 1 and (shape := repertoire.shape_of(table, user, own[0])):
        name, steps = own[0], shape.steps
    elif spell and (cast := spellbook.spell(spell, edition, things.ANY_CASTER)):
        steps = cast.steps
    clause.spelt[term.start] = name
    magical = spellbook.spell_level(name, edition) is not None
    return Cause(name, repertoire.damage_type(steps), magical)
