"""Answering what the screen asks for: the rolls that are due, and a card's own dice."""

from msgspec.structs import replace

from rolegend_desktop.campaign.dues import Wanted, any_roll, next_to_roll, owes
from rolegend_desktop.commandbar import things
from rolegend_desktop.commandbar.clause import Clause, Parties
from rolegend_desktop.commandbar.deeds import conditions, rolls, using
from rolegend_desktop.commandbar.intent import Intent, for_each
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
from rolegend_desktop.model.vocabulary import CreatureId


def _place(clause: Clause, creature: Creature, wanted: Wanted) -> int | None:
    """Of the roll that it owes: the one on the screen, else its oldest."""
    owed = [n for n, due in enumerate(creature.due) if wanted(due)]
    asked = clause.context.asked
    if asked and asked.target == creature.id and asked.index in owed:
        return asked.index
    return owed[0] if owed else None


def _waiting(clause: Clause, wanted: Wanted, what: str) -> c.Targets:
    table, context = clause.table, clause.context
    named = clause.named("", "to") or (clause.unnamed() if any(clause.before) else ())
    clause.allow("for")
    if named:
        found = tuple(who for who in named if owes(table.creatures[who], wanted))
    else:
        asked = (context.asked.target,) if context.asked else ()
        selected = tuple(w for w in context.selection if owes(table.creatures[w], wanted))
        found = selected or next_to_roll(table, asked, wanted)
    if not found:
        clause.total()
        who = f"{table.creatures[named[0]].name} has no" if len(named) == 1 else "Nobody has a"
        raise Refused(f"{who} {what}.")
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
    modifier = conditions.bonus_after(clause, word) if word else None
    natural, verdict = clause.take("natural"), clause.one_of("passes", "fails")
    clause.allow(*["with"] * bool(edge))
    waiting = _waiting(clause, wanted, what)
    called = _called(clause, waiting)

    def answer(who: CreatureId) -> c.AnyCommand:
        creature = clause.table.creatures[who]
        place = _place(clause, creature, wanted)
        dying = place is None or isinstance(creature.due[place], DeathSaveDue)
        if (edge or modifier) and not (dying and clause.table.options.death_save_modifiers):
            advice = "At this table nothing modifies a death save." if dying else "Type its total."
            raise Refused(f"That save takes no {edge or 'bonus'} here. {advice}")
        if natural and not dying:
            raise Refused("Type that save’s total, with its bonus.")
        if verdict and called is None:
            return _declared(creature, place, verdict == "passes")
        if verdict and dying and called in (1, 2, 3):
            raise Refused("Is that the die, or how many? Type the die alone, or set failures 2.")
        if dying:
            return c.DeathSave(who, modifier, edge == "advantage", edge == "disadvantage", called)
        return c.AnswerDue(who, place or 0, called)

    return for_each(waiting, "Saves", answer)


def _declared(creature: Creature, place: int | None, passed: bool) -> c.AnyCommand:
    """The result with no die."""
    who, due = creature.id, DeathSaveDue() if place is None else creature.due[place]
    commands: list[c.AnyCommand] = [] if place is None else [c.AnswerDue(who, place, dismiss=True)]
    if isinstance(due, DeathSaveDue):
        marks = creature.successes + passed, creature.failures + (not passed)
        commands.append(c.Correct(who, successes=marks[0], failures=marks[1]))
    elif not isinstance(due, ConcentrationDue):
        raise Refused("Type the total of that save.")
    elif not passed:
        commands.append(c.Concentrate(who, None))
    return c.as_one(commands, f"{creature.name} {'makes' if passed else 'fails'} a save")


def death_save(clause: Clause) -> Intent | None:
    clause.verb("death")
    clause.allow("on")
    return _answer(clause, lambda due: isinstance(due, DeathSaveDue), "death save to make")


def concentration_save(clause: Clause) -> Intent | None:
    if not clause.has("save", "saves", "check", "amount", "passes", "roll", "makes"):
        return None
    if clause.has("fails") and not clause.has("amount"):
        return None  # It ends, whether or not a save was due.
    clause.verb("concentrate")
    clause.allow("check", "on", "for", "to")
    if (score := clause.first("score")) and score.value == "con":
        clause.use(score)
    if clause.has("makes") and not clause.has("amount"):
        clause.lacks("the total of the save")
    return _answer(clause, lambda due: isinstance(due, ConcentrationDue), "concentration save due")


def _score(due: Due) -> tuple[str, ...]:
    if isinstance(due, EffectDue) and isinstance(due.first, d.Save):
        return due.first.abilities
    return ("con",) if isinstance(due, ConcentrationDue) else ()


def save(clause: Clause) -> Intent | None:
    if clause.has("dc") or any(clause.follows(term, "against") for term in clause.every("amount")):
        return None
    score, against = clause.first("score"), clause.first("condition", "thing")

    def wanted(due: Due) -> bool:
        if against and not (isinstance(due, EffectDue) and _is_against(due, against.full)):
            return False
        return score.value in _score(due) if score else is_save(due)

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
    open_to_doubt = clause.has("makes") or (said and said.sense == "saves")
    if said and open_to_doubt and not clause.has("amount", "passes", "fails", "roll"):
        clause.whom(needed=False)
        clause.lacks("its total; or type save, to roll it")
    return _answer(clause, wanted, "such save due" if score or against else "save due")


def _is_against(due: EffectDue, typed: str) -> bool:
    return bool(things.best(tuple(typed.lower().split()), [due.effect])[1])


def due(clause: Clause) -> Intent | None:
    if clause.verb("settle"):
        clause.allow("due")
        return Intent(c.Settle())
    verb = clause.verb("skip", "recharge") or clause.verb("due")
    assert verb
    recharge = verb.sense == "recharge"
    if recharge and verb.full.lower() in ("recharges", "recharged") and not clause.has("amount"):
        return None  # It has come back, with no roll.
    clause.allow("due", "roll")

    def wanted(due: Due) -> bool:
        return isinstance(due, RechargeDue)

    kinds = wanted if recharge else any_roll
    waiting = _waiting(clause, kinds, "roll due")
    creatures = clause.table.creatures
    if recharge:
        clause.thing(x.counter for w in waiting for x in creatures[w].due if type(x) is RechargeDue)
    called = None if verb.sense == "skip" else _called(clause, waiting)

    def answer(who: CreatureId) -> c.AnswerDue:
        place = _place(clause, creatures[who], kinds) or 0
        return c.AnswerDue(who, place, called, verb.sense == "skip")

    return for_each(waiting, "Due rolls", answer)


def bare_numbers(clause: Clause) -> Intent | None:
    """With no name and no row selected, numbers are what the screen is asking for."""
    context = clause.context
    if clause.has("who", "it", "they") or context.selection or any(clause.before):
        return None
    amounts = clause.every("amount")
    if amounts[0].sign or rolls.is_free_roll(clause):
        return None
    if context.card and not context.asked:
        return using.fill_card(clause, context.card)
    if clause.senses - {"amount", "natural", "rolled", "roll"} or len(amounts) > 1:
        return None
    if not (context.asked or next_to_roll(clause.table, (), any_roll)):
        return None
    (who,) = _waiting(clause, any_roll, "roll due")
    creature = clause.table.creatures[who]
    answer = c.AnswerDue(who, _place(clause, creature, any_roll) or 0)
    if isinstance(creature.due[answer.index], DeathSaveDue | RechargeDue):
        clause.allow("natural")
    return Intent(replace(answer, called=clause.total()))
