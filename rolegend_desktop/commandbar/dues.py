"""Answering the rolls that are due, and death saves."""

from rolegend_desktop.campaign.dues import Wanted, any_roll, next_to_roll, owes
from rolegend_desktop.commandbar import amounts
from rolegend_desktop.commandbar.cursor import Cursor
from rolegend_desktop.commandbar.effects import saving_throw
from rolegend_desktop.commandbar.intent import Intent, for_each
from rolegend_desktop.commandbar.saves import ABILITY_WORDS
from rolegend_desktop.model.commands import AnswerDue, AnyCommand, DeathSave, Targets
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import DeathSaveDue, is_save
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.vocabulary import CreatureId


def _owed(creature: Creature, kinds: Wanted) -> list[int]:
    return [n for n, due in enumerate(creature.due) if kinds(due)]


def _waiting(cursor: Cursor, named: Targets, kinds: Wanted) -> Targets:
    table, context = cursor.table, cursor.context
    if named:
        return tuple(who for who in named if owes(table.creatures[who], kinds))
    return next_to_roll(table, context.selection, kinds)


def _nobody(cursor: Cursor, named: Targets, what: str) -> Refused:
    who = f"{cursor.table.creatures[named[0]].name} has no" if len(named) == 1 else "Nobody has a"
    return Refused(f"{who} {what}.")


def _check_called(called: int | None, waiting: Targets) -> None:
    if called is not None and len(waiting) > 1:
        raise Refused("One die is one creature’s. Name whose it is.")


def save(cursor: Cursor, named: Targets) -> Intent:
    if (targets := named or cursor.context.selection) and (word := cursor.word(ABILITY_WORDS)):
        return saving_throw(cursor, targets, ABILITY_WORDS[word])
    called = cursor.number(signed=True)
    edge = cursor.word(["advantage", "disadvantage"])
    modifier = amounts.bonus(cursor) if cursor.word(["bonus"]) else None
    cursor.finish()
    waiting = _waiting(cursor, named, is_save)
    if not waiting:
        advice = "" if named else ". For a death save, name who is dying"
        raise _nobody(cursor, named, f"save due{advice}")
    _check_called(called, waiting)

    def answer(who: CreatureId) -> AnyCommand:
        creature = cursor.table.creatures[who]
        owed = _owed(creature, is_save)
        dying = not owed or isinstance(creature.due[owed[0]], DeathSaveDue)
        if (edge or modifier) and not (dying and cursor.table.options.death_save_modifiers):
            advice = "At this table nothing modifies a death save." if dying else "Type its total."
            raise Refused(f"That save takes no {edge or 'bonus'} here. {advice}")
        if dying:
            return DeathSave(who, modifier, edge == "advantage", edge == "disadvantage", called)
        return AnswerDue(who, owed[0], called)

    return for_each(waiting, "Saves", answer)


def due(cursor: Cursor, named: Targets, dismiss: bool = False) -> Intent:
    called = None if dismiss else cursor.number(signed=True)
    cursor.finish()
    waiting = _waiting(cursor, named, any_roll)
    if not waiting:
        raise _nobody(cursor, named, "roll due")
    _check_called(called, waiting)
    return for_each(waiting, "Due rolls", lambda who: AnswerDue(who, 0, called, dismiss))
