"""How long an effect lasts, and what it does meanwhile."""

from msgspec.structs import replace

from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.deeds import blows, saving
from rolegend_desktop.commandbar.intent import Click
from rolegend_desktop.commandbar.terms import Either, Term
from rolegend_desktop.content.named_effects import known_traits
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Defence, parts_text
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import OWN_TURN, SaveEnds, Traits, Until
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES


def effect(clause: Clause, name: str, saves: bool = True) -> tuple[c.SetCondition, list[Term]]:
    """With the terms that say whose turn ends it."""
    free = list(clause.free)
    until = _until(clause)
    until_terms = [term for term in free if term not in clause.free]
    rounds = clause.rounds()
    escape_dc = clause.figure("escape_dc", "the DC to escape")
    save_ends = _save_ends(clause) if saves and clause.first("score") else None
    known = known_traits(name)
    traits = _traits(clause, known)
    own = None if traits is known else traits
    command = c.SetCondition((), name, None, rounds, until, save_ends, traits=own)
    return replace(command, escape_dc=escape_dc), until_terms


def _until(clause: Clause) -> Until | None:
    word = clause.take("until")
    if word is None:
        return None
    later = [term for term in clause.free if term.start > word.start]
    if any(term.sense in ("save", "saves") for term in later):
        return None
    if [term.sense for term in later] == ["top"] and clause.table.combat:
        clause.use(*later, role="detail")  # A round begins with its first turn.
        order = clause.table.combat.order
        return Until(
            next((w for w in order if not clause.table.creatures[w].dead), order[0]), "start"
        )
    name = next((term for term in later if term.sense == "who" and not term.marker), None)
    edge = next((term for term in later if term.sense in ("end", "start")), None)
    if name is None and not any(term.sense in ("own", "it", "they") for term in later):
        clause.lacks_a_name("Now whose turn ends it.")
    who = clause.one(name.who, "whose turn ends it").id if name else OWN_TURN
    clause.use(name, edge, role="detail")
    clause.use(*(term for term in later if term.sense in ("next", "turn", "own", "it")))
    if edge is None:
        end = max(term.end for term in later if term not in clause.free)
        raise Either("Its end, or its start?", end, end, (" end", " start"))
    return Until(who, "end" if edge.sense == "end" else "start")


def _save_ends(clause: Clause) -> SaveEnds:
    term = clause.every("score")[0]
    dc = clause.figure("dc", "the DC")
    if dc is None and (number := clause.beside(term, 1, ("save",))) and number.number is not None:
        dc = number.number
        clause.use(number)
    score = saving.score_of(clause)
    assert score
    clause.allow("save", "saves")
    if dc is None:
        clause.lacks("the DC")
    if not (clause.take("end") or clause.has("until")):
        clause.lacks("ends, if a save ends it; for a save against it, put the save first")
    clause.allow("to")
    return SaveEnds(score, dc)


def _traits(clause: Clause, traits: Traits) -> Traits:
    if (ac := clause.figure("ac", "the bonus to AC")) is not None:
        traits = replace(traits, ac_bonus=ac)
    if word := clause.take("bonus"):
        traits = replace(traits, d20_bonus=bonus_after(clause, word))
    if word := clause.take("resists"):
        kinds = []
        while (kind := clause.beside(word, 1, (",", "and", "to"))) and kind.sense == "type":
            clause.use(word := kind)
            kinds += [Defence(each) for each in DAMAGE_TYPES if each == kind.value]
        resisted = kinds or clause.lacks("a damage type")
        traits = replace(traits, resistances=(*traits.resistances, *resisted))
    if clause.take("ongoing"):
        amounts = blows.typed_amounts(clause) or clause.lacks("the damage")
        traits = replace(traits, ongoing=blows.blow(clause, amounts))
    return traits


def bonus_after(clause: Clause, word: Term) -> str:
    """Notation for something added to a d20, such as 1d4 or -1d4."""
    term = clause.beside(word, 1)
    if term is None or term.sense != "amount":
        clause.lacks("the bonus, such as 1d4")
    clause.use(term)
    return "-" * (term.sign == "-") + parts_text([clause.part(term)])


def until_click(clause: Clause, until: Until | None, terms: list[Term]) -> Click | None:
    def write(creature: Creature) -> str:
        turn = "start" if until == Until(creature.id, "end") else "end"
        return clause.rewritten(terms, f"until {clause.context.roster.spelt(creature.name)} {turn}")

    again = "Click the same row again to swap the start and the end of that turn"
    hint = again if until else "Click whose next turn ends it"
    return Click(hint, write) if clause.table.combat else None
