"""Conditions and other effects, and concentration."""

import re

from msgspec.structs import replace

from rolegend_desktop.campaign.dues import owes
from rolegend_desktop.commandbar import things
from rolegend_desktop.commandbar.clause import Clause, Parties
from rolegend_desktop.commandbar.deeds import blows, causes, saving
from rolegend_desktop.commandbar.intent import Click, Intent, for_each
from rolegend_desktop.commandbar.terms import MAX_CHOICES, Either, Term
from rolegend_desktop.commandbar.tokens import pieces
from rolegend_desktop.commandbar.vocabulary import KINDS
from rolegend_desktop.content import spellbook
from rolegend_desktop.content.casting import concentration_on, starts_anew
from rolegend_desktop.content.named_effects import KNOWN_EFFECTS, known_traits
from rolegend_desktop.keystone.effects import with_usual_length
from rolegend_desktop.keystone.repertoire import named
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Defence, parts_text
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import OWN_TURN, SaveEnds, Traits, Until, is_save
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CONDITIONS, DAMAGE_TYPES

_SMALL_WORDS = ("a", "and", "from", "of", "the", "to", "with")
_ENDING = ("not", "off", "end", "remove", "clear", "loses", "drops", "heal", "skip")
_LEFT_BEHIND = {"stands": "prone", "wakes": "unconscious", "visible": "invisible"}
_HELD = frozenset({"grappled", "restrained"})
_CAUSING = ("knocks", "makes", "gives", "apply", "add", "gains", "falls", "drops", "set")


def _titled(text: Term) -> str:
    """What is typed all in lower case, and not in quotes, gets the capitals of a spell's name."""
    if text.owns or not text.value.islower():
        return text.value

    def capital(word: re.Match[str]) -> str:
        return word[0] if word.start() and word[0] in _SMALL_WORDS else word[0].capitalize()

    return re.sub(r"\S+", capital, text.value)


def _name(clause: Clause) -> tuple[Term, str] | None:
    if term := clause.verb("condition", "label"):
        return term, term.value
    if clause.take("effect"):
        text = clause.verb("text") or clause.lacks("the effect’s name")
        return text, _titled(text)
    term = clause.first("thing")
    if (
        term is None
        or things.best(term.words, things.EFFECTS)[0]
        > things.best(
            term.words, (*clause.context.things.names, *things.spells().find(term.words)[1])
        )[0]
    ):
        return None
    name = clause.which(term, things.EFFECTS)
    clause.use(term if name else None, role="deed")
    return (term, name) if name else None


def begin(clause: Clause) -> Intent | None:
    found = _name(clause)
    if found is None or _minus(clause, found[0]) or clause.follows(found[0], "or"):
        return None
    term, name = found
    if term.sense == "thing" and clause.has("drops", "falls") and not clause.names("to"):
        return None  # An effect that drops has ended.
    _after_a_failed_save(clause)
    command, until = _lasting(clause, name)
    verb = clause.first(*_CAUSING, *["has"] * (len(clause.every("who")) > 1))
    active = term.full.lower().endswith(("s", "ed")) and term.full.lower() != "unconscious"
    if term.sense == "thing" and _is_used(clause, term, name):
        return None
    if verb or active or term.sense == "thing" or clause.names("by", "from"):
        causers, targets = clause.doer_and_done_to(verb or term)
    else:
        causers, targets = (), clause.whom()
    if verb and verb.sense == "knocks" and not causers:
        causers = clause.before.actors
    does = term.sense == "condition" and re.search("(?<![ui])s$", term.full.lower())
    if does and not causers and clause.terms[0].sense == "who":
        clause.lacks_a_name()
    clause.allow("condition_word", "casts", *(_CAUSING if verb else ()))
    if term.sense == "condition" and (cause := causes.take(clause, "inside", "with").name):
        casters = (each for each in clause.table.creatures.values() if each.concentrating == cause)
        causers = causers or tuple(each.id for each in casters)
    command = replace(command, targets=targets)
    clause.click = _until_click(clause, command.until, until)
    if not causers:
        return Intent(with_usual_length(command, clause.table), click=clause.click)
    return Intent(
        _caused(clause, command, clause.one(causers, "who causes it")), click=clause.click
    )


def _after_a_failed_save(clause: Clause) -> None:
    """In "fails its save and is stunned", the save was rolled at the table, unless one is due."""
    named = (clause.table.creatures[who] for name in clause.names("") for who in name.who)
    if clause.has("fails") and not clause.has("dc") and not any(owes(c, is_save) for c in named):
        clause.allow("fails", "save", "saves", "score", "against")


def _is_used(clause: Clause, term: Term, name: str) -> bool:
    """`borin rage` and `dara bless aria` are abilities, given those. `aria bless` is an effect."""
    names, table = clause.names("", "to"), clause.table
    subject = next((each for each in names if each.start < term.start and not each.marker), None)
    if clause.names("by", "from") or clause.has("has", "gets", "rounds", "minutes", "hours"):
        return False
    casts = clause.has("casts", "uses") or any(each is not subject for each in names)
    if subject:
        who = subject.who[0]
    elif len(names) == 1 and not names[0].marker and not _spell(name, table):
        who = names[0].who[0]
    elif casts and table.combat and not any(each.marker for each in names):
        who = table.combat.turn
    else:
        return clause.has("casts", "uses")
    ability = next(named(table.creatures[who], name, table.options.edition), None)
    if ability is None:
        clause.allow("uses")
        return any(offer.creature == who and offer.ability == name for offer in table.offers)
    spell = any(isinstance(step, d.Cast) for step in ability.steps)
    return casts or not spell or ability.timing == "reaction"


def _caused(clause: Clause, command: c.SetCondition, causer: Creature) -> c.AnyCommand:
    name, table = command.add or "", clause.table
    if name in CONDITIONS or name == "Burning" or name in KINDS["label"]:
        # What a save ends is a spell's, if the DM says whose.
        cast = bool(command.save_ends and not causer.concentrating and causer.kind == "character")
        held = causer.id if cast or _holds(causer, name, table) else None
        return replace(command, source=causer.id, caster=held)
    casting = concentration_on(causer.id, name, table.options.edition)
    if name in KNOWN_EFFECTS and not _is_sustained(name, table):
        return with_usual_length(command, table)
    command = replace(command, caster=causer.id)
    if name in KNOWN_EFFECTS and starts_anew(casting, table):
        return c.Batch(f"{causer.name}’s {name}", (casting, command))
    return command


def _spell(name: str, table: Table) -> d.Ability | None:
    return spellbook.spell(name, table.options.edition, things.ANY_CASTER)


def _is_sustained(name: str, table: Table) -> bool:
    spell = _spell(name, table)
    return bool(spell and spell.steps and isinstance(spell.steps[0], d.Concentrate))


def _holds(causer: Creature, condition: str, table: Table) -> bool:
    """Whether the spell that it concentrates on is one that could impose this."""
    if not causer.concentrating or condition in ("grappled", "prone"):
        return False
    spell = _spell(causer.concentrating, table)
    applied = (s for s in d.walk(spell.steps, True) if isinstance(s, d.Apply)) if spell else ()
    return spell is None or any(
        condition in (step.name, *(step.rules.conditions if step.rules else ())) for step in applied
    )


def on_failure(clause: Clause) -> c.SetCondition | None:
    """What a failed save brings."""
    found = _name(clause)
    if found is None:
        return None
    clause.allow("knocks", "falls", "or")
    return _lasting(clause, found[1], saves=False)[0]


def _lasting(clause: Clause, name: str, saves: bool = True) -> tuple[c.SetCondition, list[Term]]:
    """With the terms that say whose turn ends it."""
    free = list(clause.free)
    until = _until(clause)
    until_terms = [term for term in free if term not in clause.free]
    rounds = clause.rounds()
    save_ends = _save_ends(clause) if saves and clause.first("score") else None
    known = known_traits(name)
    traits = _traits(clause, known)
    own = None if traits is known else traits
    return c.SetCondition((), name, None, rounds, until, save_ends, traits=own), until_terms


def _until(clause: Clause) -> Until | None:
    word = clause.take("until")
    if word is None:
        return None
    later = [term for term in clause.free if term.start > word.start]
    if any(term.sense in ("save", "saves") for term in later):
        return None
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


def _until_click(clause: Clause, until: Until | None, terms: list[Term]) -> Click | None:
    def write(creature: Creature) -> str:
        turn = "start" if until == Until(creature.id, "end") else "end"
        return clause.rewritten(terms, f"until {clause.context.roster.spelt(creature.name)} {turn}")

    again = "Click the same row again to swap the start and the end of that turn"
    hint = again if until else "Click whose next turn ends it"
    return Click(hint, write) if clause.table.combat else None


def _minus(clause: Clause, term: Term) -> Term | None:
    signs = (each for each in clause.every("colon") if each.end == term.start)
    return next((each for each in signs if pieces(each.full) == ("-",)), None)


def _ending_word(clause: Clause, term: Term) -> Term | None:
    word = _minus(clause, term) or clause.first(*_ENDING)
    if word and word.sense == "drops" and term.value in ("prone", "unconscious"):
        return None
    if word and not clause.has("until", "score"):
        clause.use(word, role="deed")
        clause.allow("condition_word", *["takes"] * (word.sense == "off"))
        return word
    return None


def end(clause: Clause) -> Intent | None:
    term = clause.first("condition", "thing", "label")
    word = _ending_word(clause, term or clause.every("condition_word")[0])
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
        if term.slack and not held:
            return None  # What somebody has comes first.
        if word.sense == "not" and not held:
            raise Refused(f"Nobody named is {term.value.capitalize()}, so nothing is changed.")
        return Intent(c.SetCondition(targets, remove=term.value))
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
    own_only = word.sense not in ("drops", "end", "skip") or clause.has("from", "on")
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


def surprise(clause: Clause) -> Intent | None:
    verb = clause.verb("surprised")
    assert verb
    if _ending_word(clause, verb):
        return Intent(c.SetCondition(clause.whom("from"), remove="Surprised"))
    return Intent(c.Surprise(clause.doer_and_done_to(verb)[1]))


def concentrate(clause: Clause) -> Intent | None:
    word = clause.verb("concentrate")
    assert word
    ends = clause.verb("fails") or _ending_word(clause, word)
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
    found = [n for n in found[: 3 * MAX_CHOICES] if not fit or _is_sustained(n, clause.table)]
    if len(found) > 1:
        raise Either("Which?", term.start, term.end, found[:MAX_CHOICES])
    own = things.best(words, clause.context.things.names) if term.sense == "thing" else (0, [])
    if not found and term.sense == "thing":
        found = [n for n in own[1] if ability_key(n) == " ".join(words)]
        if not found:
            clause.fail("That is no spell that takes concentration.", term)
    clause.use(term)
    name = found[0] if found else _titled(term)
    clause.spelt[term.start] = term.full if term.owns else name
    return name
