"""What a clause can do. A new verb is its words in `vocabulary`, a function, and a line here."""

from collections.abc import Callable

from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.deeds import (
    adding,
    aid,
    answering,
    attacking,
    concentrating,
    conditions,
    ending,
    evening,
    harm,
    repeating,
    rolls,
    tablewide,
    treasure,
    turns,
    upkeep,
    using,
)
from rolegend_desktop.commandbar.intent import Intent
from rolegend_desktop.commandbar.terms import Either, Unreadable
from rolegend_desktop.model.errors import Refused, UserError

# None: the clause isn't of this kind.
Deed = Callable[[Clause], Intent | None]

# Each is tried if the clause has one of its senses. The first to use every term is the reading.
DEEDS: tuple[tuple[str, Deed], ...] = (
    ("loot", treasure.treasure),
    ("note open_note", evening.note),
    ("rule what_is", evening.look_up),
    ("recap", evening.recap),
    ("sample", evening.sample),
    ("xp", evening.xp),
    ("level_up level", evening.level_up),
    ("wave", evening.wave),
    ("undo redo help", tablewide.chore),
    ("add arrives", adding.add),
    ("rename", upkeep.rename),
    ("load text", adding.load),
    ("previous", turns.previous),
    ("swap", turns.swap),
    ("before after", turns.reorder),
    ("top", turns.next_round),
    ("next turn done passes skip up", turns.next_turn),
    ("start fight initiative", tablewide.start),
    ("end fight", tablewide.end),
    ("rest long_rest short_rest", tablewide.rest),
    ("wait minutes hours days half_hour", tablewide.wait),
    ("amount", answering.bare_numbers),
    ("amount", answering.own_roll),
    ("initiative", upkeep.initiative),
    ("hd", upkeep.hit_dice),
    ("exhaustion", upkeep.exhaustion),
    ("surprised", conditions.surprise),
    ("stable kit skill", aid.stabilize),
    ("revive", aid.revive),
    ("dead", upkeep.clear_the_dead),
    ("dead kill", aid.kill),
    ("death", answering.death_save),
    ("concentrate", answering.concentration_save),
    ("concentrate", concentrating.concentrate),
    ("feet", harm.fall),
    ("temp", aid.temp),
    ("heal regain gains gives gets back full up amount", aid.heal),
    ("amount", harm.damage),
    ("hp ac slot initiative", upkeep.look_up),
    ("max", upkeep.maximum),
    ("ac", upkeep.armour),
    ("set hp left down drops at successes failures amount", upkeep.correct),
    ("skill check passive", rolls.check),
    ("save saves score passes fails against gets rolled", repeating.early_save),
    ("save saves score passes fails", answering.save),
    ("score", rolls.saving_throw),
    ("due skip settle recharge", answering.due),
    ("drops releases", ending.let_go),
    ("up", ending.get_up),
    ("stands wakes visible releases cured_of", ending.recover),
    ("condition thing label condition_word clear", ending.end),
    ("freed", ending.freed),
    ("condition thing label effect", conditions.begin),
    ("cover more_cover", conditions.cover),
    ("hide show copy remove leaves", upkeep.row),
    ("spend regain slot recharge back", upkeep.spend),
    ("attacks shoots throws hits misses critical tohit natural amount who", attacking.attack),
    ("thing casts legendary", using.ability),
    ("uses thing", upkeep.spend),
    ("roll amount advantage disadvantage", rolls.dice),
    ("who", tablewide.select),
)
_TRIGGERS = [(frozenset(senses.split()), deed) for senses, deed in DEEDS]


def read(clause: Clause, alone: bool) -> tuple[Intent | UserError, int]:
    """With how many terms found no part. Only a clause that is `alone` in its line may select."""
    nearest: tuple[int, int, Unreadable] | None = None
    for senses, deed in _TRIGGERS:
        if senses.isdisjoint(clause.senses) or (deed is tablewide.select and not alone):
            continue
        try:
            if (outcome := _try(deed, clause)) is None:
                continue
            return outcome, 0
        except Unreadable as error:
            fault = error
        left = len(clause.leftovers())
        rank = left, not isinstance(fault, Either), fault
        if nearest is None or rank[:2] < nearest[:2]:
            nearest, kept = rank, (clause.roles, clause.spelt, clause.click)
    if nearest is None:
        clause.begin_again()
        return _nothing_done(clause), len(clause.leftovers())
    clause.roles, clause.spelt, clause.click = kept
    return nearest[2], nearest[0]


def _try(deed: Deed, clause: Clause) -> Intent | Refused | None:
    clause.begin_again()
    outcome: Intent | Refused | None
    try:
        outcome = deed(clause)
    except Refused as refusal:
        outcome = refusal
    if outcome is not None:
        clause.finish()
    return outcome


def _nothing_done(clause: Clause) -> Unreadable:
    clause.allow("who")
    try:
        clause.finish()
    except Unreadable as fault:
        return fault
    return Unreadable("Now say what happens.", clause.start, clause.end, unfinished=True)
