"""Ending conditions and other effects."""

from rolegend_desktop.commandbar import things
from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.intent import Intent, for_each
from rolegend_desktop.commandbar.terms import Term
from rolegend_desktop.commandbar.tokens import pieces
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.vocabulary import CONDITIONS

_ENDING = ("not", "off", "end", "remove", "clear", "loses", "drops", "heal", "skip")
_LEFT_BEHIND = {"stands": "prone", "wakes": "unconscious", "visible": "invisible"}
_HELD = frozenset({"grappled", "restrained"})


def minus(clause: Clause, term: Term) -> Term | None:
    signs = (each for each in clause.every("colon") if each.end == term.start)
    return next((each for each in signs if pieces(each.full) == ("-",)), None)


def ending_word(clause: Clause, term: Term) -> Term | None:
    word = minus(clause, term) or clause.first(*_ENDING)
    if word and word.sense == "drops" and term.value in ("prone", "unconscious"):
        return None
    if word and not clause.has("until", "score"):
        clause.use(word, role="deed")
        clause.use(*(each for each in clause.every("not") if each.full.lower() == "no longer"))
        clause.allow(*["clear"] * (word.full.lower() == "no longer"))
        clause.allow("condition_word", *["takes"] * (word.sense == "off"))
        return word
    return None


def end(clause: Clause) -> Intent | None:
    term = clause.first("condition", "thing", "label")
    if not (term or clause.has("condition_word")):
        if clause.senses != {"clear", "who"} or clause.terms[0].sense != "clear":
            return None
        clause.doubt = "End every condition?"
    word = ending_word(clause, term or clause.every("condition_word", "clear")[0])
    if word is None:
        return None
    creatures = clause.table.creatures
    if clause.has("fails") and clause.has("save"):
        clause.allow("fails", "save", "score", "concentrate")
    if word.sense in ("heal", "remove", "clear") and len(clause.every("who")) > 1:
        clause.named("", role="actor")
    targets = clause.whom("from", needed=term is None or term.sense != "thing")
    if term is None:
        names = sorted({e.name for w in targets for e in creatures[w].effects} & set(CONDITIONS))
        if not names:
            raise Refused("There is no condition to end.")
        return Intent(c.as_one([c.SetCondition(targets, remove=n) for n in names], "Conditions"))
    clause.use(term, role="deed")
    if term.sense != "thing":
        borne = (each for who in targets for each in creatures[who].effects)
        held = any(term.value in creatures[who].conditions for who in targets)
        held |= any(effect.name == term.value for effect in borne)
        names, last = [term.value], term
        while (more := clause.beside(last, 1, ("and", "or", ","))) and more.sense == "condition":
            clause.use(last := more, clause.first("or"), role="deed")
            names.append(more.value)
        if term.slack and not held:
            return None  # What somebody has comes first.
        if word.sense == "not" and not held:
            raise Refused(f"Nobody named is {term.value.capitalize()}, so nothing is changed.")
        ends = [c.SetCondition(targets, remove=name) for name in names]
        return Intent(c.as_one(ends, "End of conditions"))
    return _end_effect(clause, term, word, targets)


def _end_effect(clause: Clause, term: Term, word: Term, targets: c.Targets) -> Intent | None:
    among = [clause.table.creatures[who] for who in targets or clause.table.creatures]
    spells = {each.concentrating for each in among if each.concentrating}
    held = {name for each in among for e in each.effects for name in (e.name, e.origin) if name}
    name = clause.which(term, sorted(held | spells))
    if name is None:
        if things.best(term.words, things.EFFECTS)[1]:
            raise Refused(f"There is no {clause.which(term, things.EFFECTS)} to end.")
        return None
    casters = tuple(each.id for each in among if each.concentrating == name)
    borne = [(c_.id, e.name) for c_ in among for e in c_.effects if name in (e.name, e.origin)]
    own_only = word.sense not in ("drops", "end", "skip", "loses") or clause.has("from", "on")
    from_one = any(each.marker for each in clause.terms if each.sense == "who")
    if casters and not (borne and targets and (own_only or from_one)):
        if len(casters) > 1 and not targets:
            clause.lacks_a_name()
        return for_each(casters, "Concentration", lambda who: c.Concentrate(who, None))
    commands = [
        c.SetCondition(tuple(dict.fromkeys(w for w, n in borne if n == effect)), remove=effect)
        for effect in dict.fromkeys(effect for _, effect in borne)
    ]
    return Intent(c.as_one(commands, f"End of {name}"))


def recover(clause: Clause) -> Intent | None:
    verb = clause.verb("stands", "wakes", "visible", "releases", "cured_of")
    assert verb
    if verb.sense == "releases":
        holders, targets = clause.doer_and_done_to(verb)
        if not holders:
            clause.lacks_a_name()
        return Intent(c.SetCondition(targets, remove="grappled"))
    name = _LEFT_BEHIND.get(verb.sense, verb.value)
    if (said := clause.first("condition")) and said.value == name and clause.take("from"):
        clause.use(said)
    targets = clause.doer_and_done_to(verb)[1] if verb.sense == "wakes" else clause.whom()
    clause.allow("up", "again")
    return Intent(c.SetCondition(targets, remove=name))


def let_go(clause: Clause) -> Intent | None:
    """Of whomever it holds."""
    verb = clause.verb("drops", "releases")
    if not (verb and verb.full.lower().startswith(("let", "rel")) and len(clause.terms) == 2):
        return None
    holders = clause.named("", role="actor")
    held = tuple(
        each.id
        for each in clause.table.creatures.values()
        if any("grappled" in e.conditions and e.source in holders for e in each.effects)
    )
    return Intent(c.SetCondition(held, remove="grappled")) if held else None


def get_up(clause: Clause) -> Intent | None:
    """`g1 up`, of one who is only Prone."""
    names = clause.names("")
    creatures = [clause.table.creatures[who] for name in names for who in name.who]
    if not (creatures and all(each.hp and "prone" in each.conditions for each in creatures)):
        return None
    clause.verb("up")
    clause.allow("back", "again")
    return Intent(c.SetCondition(clause.whom(), remove="prone"))


def freed(clause: Clause) -> Intent | None:
    """It is out of whatever held it. One who only tries is using Escape."""
    verb = clause.verb("freed")
    assert verb
    holder = next((name for name in clause.names("", "from") if name.start > verb.start), None)
    if holder and len(clause.every("who")) > 1:
        clause.use(holder, role="detail")
    who = clause.one(clause.whom(), "at a time")
    said = clause.take("condition", "thing", "cause", "hazard")
    clause.allow("from", "self")
    holds = [e for e in who.effects if e.rules.way_out or _HELD.intersection(e.conditions)]
    named = [e for e in holds if said and said.value in e.conditions]
    if said and said.sense == "thing":
        named = [e for e in holds if things.ranked(said.words, (e.name, e.origin or e.name))]
    if said and said.sense == "condition" and said.value not in _HELD:
        return None
    if not holds:
        raise Refused(f"Nothing holds {who.name}.")
    return Intent(c.SetCondition((who.id,), remove=(named or holds)[0].name))
