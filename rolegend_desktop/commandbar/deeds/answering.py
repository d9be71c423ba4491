"""Answering what the screen asks for: the rolls that are due, and a card's own dice."""

from functools import partial

from msgspec.structs import replace

from rolegend_desktop.campaign.dues import Wanted, any_roll, next_to_roll, owes
from rolegend_desktop.commandbar.clause import Clause, Parties
from rolegend_desktop.commandbar.deeds import lasting, rolls, saving
from rolegend_desktop.commandbar.deeds.repeating import is_named
from rolegend_desktop.commandbar.intent import MISS, Intent, Select, for_each
from rolegend_desktop.commandbar.terms import Term
from rolegend_desktop.keystone.concentration import LEAST_DC
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import (
    ConcentrationDue,
    DeathSaveDue,
    Due,
    EffectDue,
    RechargeDue,
    is_save,
)
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId, Status

_KEPT = frozenset({"who", "they", "concentrate", "passes", "own"})


def _place(creature: Creature, wanted: Wanted) -> int | None:
    """Of the oldest such roll that it owes."""
    return next((n for n, due in enumerate(creature.due) if wanted(due)), None)


def _waiting(clause: Clause, wanted: Wanted, what: str) -> c.Targets:
    table, context = clause.table, clause.context
    named = clause.named("", "to") or (clause.unnamed() if any(clause.before) else ())
    clause.allow("for")
    if named:
        found = tuple(who for who in named if owes(table.creatures[who], wanted))
    else:
        found = next_to_roll(table, context.selection, wanted)
    if not found:
        clause.total()
        clause.allow("twice")
        who = f"{table.creatures[named[0]].name} has no" if len(named) == 1 else "Nobody has a"
        raise Refused(f"{who} {what}.".replace("a such", "such a"))
    clause.parties = Parties((), found)
    return found


def _called(clause: Clause, waiting: c.Targets) -> int | None:
    called = clause.total()
    if called is not None and len(waiting) > 1:
        raise Refused("One die is one creature’s. Name whose it is.")
    return called


def _answer(clause: Clause, wanted: Wanted, what: str) -> Intent:
    clause.allow("save", "saves", "roll", "makes")
    edge = clause.one_of("advantage", "disadvantage")
    word = clause.take("bonus")
    modifier = lasting.bonus_after(clause, word) if word else None
    natural, verdict = clause.take("natural"), clause.one_of("passes", "fails")
    clause.allow(*["with"] * bool(edge))
    dc = clause.figure("dc", "the DC")
    clause.allow(*["against"] * bool(dc))
    marks = _how_many(clause) if verdict else 1
    saving.against_whom(clause)
    waiting = _waiting(clause, wanted, what)
    called = _called(clause, waiting)

    def answer(who: CreatureId) -> c.AnyCommand:
        creature = clause.table.creatures[who]
        place = _place(creature, wanted)
        owed = DeathSaveDue() if place is None else creature.due[place]
        if dc is not None and dc != _dc(owed):
            raise Refused(f"The roll that is due has another DC: {owed.title}.")
        dying = place is None or isinstance(creature.due[place], DeathSaveDue)
        if (edge or modifier) and not (dying and clause.table.options.death_save_modifiers):
            advice = "At this table nothing modifies a death save." if dying else "Type its total."
            raise Refused(f"That save takes no {edge or 'bonus'} here. {advice}")
        if natural and not dying:
            raise Refused("Type that save’s total, with its bonus.")
        if verdict and called is None:
            return _declared(creature, place, verdict == "passes", marks)
        if verdict and dying and called in (1, 2, 3):
            raise Refused("Is that the die, or how many? Type the die alone, or set failures 2.")
        if dying:
            return c.DeathSave(who, modifier, edge == "advantage", edge == "disadvantage", called)
        return c.AnswerDue(who, place or 0, called)

    return for_each(waiting, "Saves", answer)


def _dc(due: Due) -> int | None:
    if isinstance(due, EffectDue):
        return due.first.dc if isinstance(due.first, d.Save) else None
    return due.dc if isinstance(due, ConcentrationDue) else None


def _how_many(clause: Clause) -> int:
    """As in fails two death saves."""
    word = next((term for term in clause.terms if term.sense == "death"), None)
    count = next(
        (t for t in clause.every("amount") if word and clause.follows(word, "amount")), None
    )
    if count and count.number in (1, 2, 3):
        clause.use(count)
        return count.number or 1
    return 2 if word and clause.take("twice") else 1


def _declared(creature: Creature, place: int | None, passed: bool, count: int) -> c.AnyCommand:
    """The result with no die."""
    who, due = creature.id, DeathSaveDue() if place is None else creature.due[place]
    commands: list[c.AnyCommand] = [] if place is None else [c.AnswerDue(who, place, dismiss=True)]
    if isinstance(due, DeathSaveDue):
        successes = min(3, creature.successes + count * passed)
        failures = min(3, creature.failures + count * (not passed))
        commands.append(c.Correct(who, successes=successes, failures=failures))
    elif not isinstance(due, ConcentrationDue):
        return c.AnswerDue(who, place or 0, saved=passed)
    elif not passed:
        commands.append(c.Concentrate(who, None))
    return c.as_one(commands, f"{creature.name} {'makes' if passed else 'fails'} a save")


def death_save(clause: Clause) -> Intent | None:
    clause.verb("death")
    if clause.verb("clear", "remove") and not clause.has("amount"):
        cleared = partial(c.Correct, successes=0, failures=0)
        return for_each(clause.whom("from"), "Correction", cleared)
    clause.allow("on", "for", "takes", "gives", "apply", "add")
    return _answer(clause, lambda due: isinstance(due, DeathSaveDue), "death save to make")


def concentration_save(clause: Clause) -> Intent | None:
    if not clause.has("save", "saves", "check", "amount", "passes", "roll", "makes", "dc"):
        return None
    if clause.has("fails") and not clause.has("amount"):
        return None  # It ends, whether or not a save was due.
    clause.verb("concentrate")
    clause.allow("check", "on", "for", "to", *["keep", "passes"] * clause.has("to"))
    clause.thing(filter(None, (each.concentrating for each in clause.table.creatures.values())))
    if (score := clause.first("score")) and score.value == "con":
        clause.use(score)
    if _made_its_own(clause) and not clause.has("amount"):
        clause.lacks("the total of the save")
    name = next(iter(clause.names("", "to")), None)
    creature = clause.table.creatures[name.who[0]] if name and len(name.who) == 1 else None
    if not name and len(clause.before.targets) == 1:
        creature = clause.table.creatures[clause.before.targets[0]]
    if creature and creature.concentrating and clause.has("passes") and _follows_a_blow(clause):
        clause.use(name)  # The save that the damage before it brings.
        clause.allow(*_KEPT)
        return Intent(c.AnswerDue(creature.id, len(creature.due), dismiss=True))
    rolled = clause.has("amount") or not clause.has("passes", "fails")
    called_for = clause.has("dc") or (any(clause.before) and rolled)
    unasked = bool(creature and creature.concentrating and clause.has("amount")) and not called_for
    if creature and (called_for or unasked) and not any(map(_is_for_concentration, creature.due)):
        clause.doubt = f"No such save is due. Is it against DC {LEAST_DC}?" * unasked
        dc = LEAST_DC if unasked else clause.figure("dc", "the DC")
        clause.use(name)
        clause.allow("save", "saves", "roll", "makes", "against", "they")
        return Intent(c.ConcentrationSave(creature.id, clause.total(), dc))
    return _answer(clause, _is_for_concentration, "concentration save due")


def _follows_a_blow(clause: Clause) -> bool:
    return any(clause.before) and clause.senses <= _KEPT


def _is_for_concentration(due: Due) -> bool:
    return isinstance(due, ConcentrationDue)


def _made_its_own(clause: Clause) -> bool:
    """To make a save is to roll it, but to make one's save may be to succeed."""
    return any(clause.follows(term, "makes") for term in clause.terms if term.sense == "own")


def _score(due: Due) -> tuple[str, ...]:
    if isinstance(due, EffectDue) and isinstance(due.first, d.Save):
        return due.first.abilities
    return ("con",) if isinstance(due, ConcentrationDue) else ()


def save(clause: Clause) -> Intent | None:
    if clause.has("amount", "score", "dc") and not clause.has("score", "save", "saves"):
        return None
    if clause.has("dc") or any(clause.follows(term, "against") for term in clause.every("amount")):
        return None
    score, against = clause.first("score"), clause.first("condition", "thing")

    def wanted(due: Due) -> bool:
        if against and not (isinstance(due, EffectDue) and _is_against(clause.table, due, against)):
            return False
        return score.value in _score(due) if score else is_save(due)

    settled = against and against.sense == "thing" and clause.has("fails", "amount")
    if settled and not score and not next_to_roll(clause.table, (), wanted):
        return None  # It is the save of a casting.
    if score:
        names = clause.names("", "to")
        among = names[0].who if names else clause.context.selection or clause.table.creatures
        if not all(any(map(wanted, clause.table.creatures[who].due)) for who in among) and (
            names or not next_to_roll(clause.table, (), wanted)
        ):
            return None
    said = clause.verb("save", "saves")
    clause.use(score, against)
    clause.allow("against", "on", *["to", "end"] * bool(against))
    clause.allow("it" if clause.has("who") else "")
    open_to_doubt = _made_its_own(clause) or (said and said.sense == "saves")
    if said and open_to_doubt and not clause.has("amount", "passes", "fails", "roll"):
        clause.whom(needed=False)
        clause.allow("makes")
        clause.either("Is it made, or still to be rolled?", said, "saved", "save")
    return _answer(clause, wanted, "such save due" if score or against else "save due")


def _is_against(table: Table, due: EffectDue, term: Term) -> bool:
    alike = (e for c_ in table.creatures.values() for e in c_.effects if e.name == due.effect)
    return is_named(term, due.effect, *(n for e in alike for n in (e.origin, *e.conditions)))


def due(clause: Clause) -> Intent | None:
    if clause.verb("settle"):
        clause.allow("due")
        return Intent(c.Settle())
    verb = clause.verb("skip", "recharge") or clause.verb("due")
    assert verb
    recharge = verb.sense == "recharge"
    if recharge and verb.full.lower() in ("recharges", "recharged") and not clause.has("amount"):
        return None  # It has come back, with no roll.
    clause.allow("due", "roll", "for", "check")

    def wanted(due: Due) -> bool:
        return isinstance(due, RechargeDue)

    kinds = wanted if recharge else any_roll
    waiting = _waiting(clause, kinds, "roll due")
    creatures = clause.table.creatures
    if recharge:
        clause.thing(x.counter for w in waiting for x in creatures[w].due if type(x) is RechargeDue)
    called = None if verb.sense == "skip" else _called(clause, waiting)

    def answer(who: CreatureId) -> c.AnswerDue:
        place = _place(creatures[who], kinds) or 0
        return c.AnswerDue(who, place, called, verb.sense == "skip")

    return for_each(waiting, "Due rolls", answer)


def own_roll(clause: Clause) -> Intent | None:
    """As in `tom rolled a 1`, which is whatever he has to roll."""
    told = {"natural", "rolled", "roll", "gets"}
    names, amounts = clause.every("who"), clause.every("amount")
    if clause.senses - {"who", "amount", *told} or told.isdisjoint(clause.senses):
        return None
    if len(names) != 1 or names[0].who[1:] or amounts[1:] or amounts[0].sign or any(clause.before):
        return None
    creature, face = clause.table.creatures[names[0].who[0]], amounts[0].number
    if face is None or names[0].marker or (clause.has("gets") and not creature.down):
        return None
    place = _place(creature, any_roll)
    action: c.AnyCommand | Select
    if place is not None:
        on_its_face = isinstance(creature.due[place], DeathSaveDue | RechargeDue)
        if clause.has("natural") and not on_its_face:
            return None
        action = c.AnswerDue(creature.id, place, face)
    elif creature.status is Status.DYING:
        action = c.DeathSave(creature.id, natural=face)
    elif face == 1 and not (clause.context.selection or clause.context.card):
        action = Select((creature.id,))
    else:
        return None
    clause.use(*amounts, *names)
    clause.allow(*told)
    if clause.senses == {"who", "gets", "amount"}:
        clause.doubt = "Is that the die?"
    return Intent(action, gist=MISS if isinstance(action, Select) else "")


def bare_numbers(clause: Clause) -> Intent | None:
    """With no name and no row selected, numbers are what the screen is asking for."""
    context = clause.context
    if clause.has("who", "it", "they") or context.selection or any(clause.before):
        return None
    amounts = clause.every("amount")
    if amounts[0].sign or rolls.is_free_roll(clause):
        return None
    if clause.senses - {"amount", "natural", "rolled", "roll"} or len(amounts) > 1:
        return None
    if not next_to_roll(clause.table, (), any_roll):
        return None
    (who,) = _waiting(clause, any_roll, "roll due")
    creature = clause.table.creatures[who]
    answer = c.AnswerDue(who, _place(creature, any_roll) or 0)
    if isinstance(creature.due[answer.index], DeathSaveDue | RechargeDue):
        clause.allow("natural")
    return Intent(replace(answer, called=clause.total()))
