"""Passing the turn: to the next, to someone named, or to the top of the round."""

from dataclasses import replace

from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.intent import Answer, Detail, Intent
from rolegend_desktop.commandbar.terms import Either
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId


def _still_to_act(table: Table) -> tuple[list[CreatureId], list[CreatureId]]:
    """The living, in this round and then in the next."""
    if not table.combat:
        raise Refused("No fight has started. Type start.")
    order, place = table.combat.order, table.combat.order.index(table.combat.turn)
    later, earlier = (
        [who for who in part if not table.creatures[who].dead]
        for part in (order[place + 1 :], order[: place + 1])
    )
    return later, earlier


def _passing(turns: int, label: str) -> Intent:
    gist = f"{label}, passing {turns} turns" * (turns > 1)
    return Intent(c.as_one([c.NextTurn()] * turns, label), gist=gist)


def next_turn(clause: Clause) -> Intent | None:
    verb = clause.verb("next", "end", "done", "passes", "skip", "off")
    name, table = next(iter(clause.names("", "to")), None), clause.table
    if verb and verb.full.lower() in ("over to", "on to") and not name:
        return None
    if not (verb or name) or (not verb and not clause.has("turn") and not _is_up(clause)):
        return None
    if verb and verb.sense in ("passes", "skip") and not clause.has("turn"):
        # Alone, these answer a roll that is due.
        acting = (table.acting.id,) if table.acting else ()
        owing = (table.creatures[who] for who in (name.who if name else table.creatures))
        if any(each.due for each in owing) or (
            name and name.who != acting and verb.sense == "passes"
        ):
            return None
    if verb and verb.sense == "passes" and not verb.full.lower().startswith("pass"):
        return None
    if verb and verb.sense in ("end", "off") and not clause.has("turn", "next", "done"):
        return None
    clause.verb("turn")
    clause.allow("up", "done", "off", "next", "it", "start", "end", "to", "we")
    clause.use(name, role="actor")
    if name is None or not table.acting:
        return Intent(c.NextTurn())
    if verb and verb.sense != "next" and not name.marker:
        if table.acting.id not in name.who:
            raise Refused(f"It is {table.acting.name}’s turn.")
        return Intent(c.NextTurn())
    return _on_to(table, name.who, bool(verb and verb.full.lower().startswith("n")))


def _is_up(clause: Clause) -> bool:
    """ "Borin is up" is his turn, unless he is down."""
    creatures = (clause.table.creatures[who] for name in clause.names("") for who in name.who)
    on_its_feet = all(each.hp and "prone" not in each.conditions for each in creatures)
    return on_its_feet and bool(clause.table.combat) and not clause.has("amount")


def _on_to(table: Table, named: c.Targets, insists: bool) -> Intent:
    later, earlier = _still_to_act(table)
    coming = [*later, *earlier]
    who = next((each for each in coming if each in named), None)
    if who is None or (table.acting and named == (table.acting.id,)):
        name = table.creatures[named[0]].name
        raise Refused(f"It is {name}’s turn already." if who else f"{name} is dead.")
    name = table.creatures[who].name
    intent = _passing(coming.index(who) + 1, f"On to {name}’s turn")
    if who in later or who == coming[0] or insists or not intent.command:
        return intent
    question = f"{name} has had this round’s turn. Undo goes back to it."
    onward = Answer("next", "On to the next round’s", intent.command)
    return replace(intent, details=[Detail(question, [onward], insist=True)])


def next_round(clause: Clause) -> Intent | None:
    clause.verb("top")
    clause.allow("start", "to")
    return _passing(len(_still_to_act(clause.table)[0]) + 1, "On to the next round")


def previous(clause: Clause) -> Intent | None:
    clause.verb("previous")
    clause.allow("turn", "previous", "to")
    clause.use(*(term for term in clause.every("amount") if term.number == 1))
    clause.finish()
    raise Either("Undo goes back, one action at a time.", clause.start, clause.end, ["undo"])


def reorder(clause: Clause) -> Intent | None:
    """As in move tom after ash."""
    word, order = clause.verb("before", "after"), clause.table.order
    if word is None or len(clause.names("")) != 2:
        return None
    moving, fixed = clause.named(""), clause.named("", role="detail")
    clause.allow("moves", "apply", "initiative", "inside", "to")
    if not clause.has("apply", "initiative") and clause.terms[0].sense != "moves":
        return None  # Where it stands on the map.
    staying = [who for who in order if who not in moving]
    places = [place for place, who in enumerate(staying) if who in fixed]
    if not places:
        return None
    place = places[0] if word.sense == "before" else places[-1] + 1
    return Intent(c.Move(moving, next(iter(staying[place:]), None)))


def swap(clause: Clause) -> Intent | None:
    clause.verb("swap")
    clause.allow("initiative", "inside", "with", "turn")
    pair, order = clause.named("") + clause.named(""), list(clause.table.order)
    if len(pair) != 2:
        clause.lacks_a_name("Now the two who change places.")
    first, second = sorted(pair, key=order.index)
    after_second = next(iter(order[order.index(second) + 1 :]), None)
    moves = c.Move((second,), first), c.Move((first,), after_second)
    adjacent = order.index(second) == order.index(first) + 1
    return Intent(c.as_one(moves[: 2 - adjacent], "Change of places"))
