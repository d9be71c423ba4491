"""Bookkeeping: corrections, initiative, counters, and the rows of the table."""

import re
from collections.abc import Callable
from itertools import pairwise

from msgspec.structs import replace

from rolegend_desktop.commandbar import figures, things
from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.intent import Intent, Select, for_each
from rolegend_desktop.commandbar.terms import Term
from rolegend_desktop.commandbar.tokens import tokenize
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import LEGENDARY_ACTIONS, REACTION, spell_slots_name
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused

_OUT_OF = re.compile(r"(\d{1,6}) ?/ ?(\d{1,6})")
_HEALED = ("for", "heal", "regain", "gets", "rolled", "gains")
_DOWNED = frozenset({"who", "they", "is", "down", "drops", "each"})
_MORE, _LESS = ("gains", "add", "higher", "up", "gives"), ("loses", "remove", "lower", "down")


def _change(
    clause: Clause, what: str, usual: int | None = None, more: tuple[str, ...] = _MORE
) -> Callable[[int], int]:
    """From the old figure to the new: a number sets it, and a sign or a verb changes it."""
    verb, term = clause.verb(*more, *_LESS, "drops"), clause.number()
    if term is None and usual is None:
        clause.lacks(what)
    number = (usual or 0) if term is None else term.number or 0
    outright = bool(term and clause.follows(term, "to", "at", "set"))
    clause.allow("set", "to", "at", "by")
    if term and term.sign:
        return lambda old: max(0, old + (term.signed or 0))
    if outright or (term and not verb):
        return lambda _: number
    return lambda old: max(0, old + (number if verb is None or verb.sense in more else -number))


def exhaustion(clause: Clause) -> Intent | None:
    clause.verb("exhaustion")
    targets, old = clause.living(clause.whom("from")), clause.table.creatures
    clause.allow("level", "points")
    if nth := clause.take("ordinal"):
        clause.allow("gains", "takes", "at", "to", "on")
        return for_each(targets, "Exhaustion", lambda who: c.SetExhaustion(who, nth.number or 0))
    if not clause.has("amount", "level") and clause.verb("not", "off", "clear", "remove"):
        return for_each(targets, "Exhaustion", lambda who: c.SetExhaustion(who, 0))
    new = _change(clause, "the level, or +1 or -1", 1, (*_MORE, "takes", "gets"))
    return for_each(targets, "Exhaustion", lambda w: c.SetExhaustion(w, new(old[w].exhaustion)))


def look_up(clause: Clause) -> Intent | None:
    """`ogre ac`, `aria slots` and `show the order` only tell."""
    table, asked = clause.table, clause.senses - {"show", "select", "check", "left", "of"}
    if asked == {"initiative"} and clause.has("show", "select") and table.acting:
        clause.allow(*clause.senses)
        return Intent(Select((table.acting.id,)), gist=figures.turns(table))
    if asked == {"who", "slot"} and clause.every("slot")[0].full.lower().endswith("s"):
        caster = clause.one(clause.whom(), "at a time")
        clause.allow(*clause.senses - {"who"})
        return Intent(Select((caster.id,)), gist=figures.counters(caster, ["slots"]))
    if clause.senses - {"who", "hp", "ac", "show", "check", "of", "and", ",", "left"}:
        return None
    targets = clause.whom()
    clause.allow("hp", "ac", "show", "check", "left")
    return Intent(Select(targets), gist=figures.told(clause.table, targets))


def rename(clause: Clause) -> Intent | None:
    clause.verb("rename")
    text = clause.take("text") or clause.lacks("who, and the new name")
    old, to, new = re.sub("(?i) (to|as) ", " to ", text.value, count=1).partition(" to ")
    if not (to and new.strip()):
        clause.lacks("to, and the new name")
    tokens = tokenize(old)
    at = int(tokens[0].text == "the" and len(tokens) > 1)
    found = clause.context.roster.find(old, tokens, at, lambda _: False)
    whole = [term.who for term in found if term.after == len(tokens)]
    if len(whole) != 1:
        clause.fail("Name one creature to rename.", text)
    name = new.strip().strip('"“”')
    creature = clause.one(whole[0], "to rename")
    return Intent(c.EditCreature(replace(creature, name=name.title() if name.islower() else name)))


def clear_the_dead(clause: Clause) -> Intent | None:
    if not clause.verb("remove", "clear"):
        return None
    clause.take("dead")
    clause.allow("up", "off")
    among = map(clause.table.creatures.__getitem__, clause.named("") or clause.table.creatures)
    dead = tuple(each.id for each in among if each.dead and each.kind == "monster")
    if not dead:
        raise Refused("No monster is dead.")
    return Intent(c.Remove(dead))


def maximum(clause: Clause) -> Intent | None:
    clause.verb("max")
    clause.allow("hp")
    targets, old = clause.whom("from"), clause.table.creatures
    new = _change(clause, "the maximum, or a change such as -7")
    return for_each(targets, "Hit point maximum", lambda w: c.SetMaxHp(w, new(old[w].max_hp)))


def armour(clause: Clause) -> Intent | None:
    if clause.has("effect", "condition", "thing"):
        return None
    clause.verb("ac")
    targets, old = clause.whom(), clause.table.creatures
    new = _change(clause, "the AC")
    return for_each(targets, "AC", lambda w: c.EditCreature(replace(old[w], ac=new(old[w].ac))))


def out_of(term: Term) -> tuple[int, int] | None:
    """9/15 is hit points as a sheet shows them, but 28/2 is half of 28."""
    found = _OUT_OF.fullmatch(term.full)
    return (int(found[1]), int(found[2])) if found and int(found[2]) not in (2, 4) else None


def correct(clause: Clause) -> Intent | None:
    amounts = clause.every("amount")
    if len(amounts) == 1 and (figure := out_of(amounts[0])):
        return _set_both(clause, amounts[0], *figure)
    if not amounts and (felled := _felled(clause)):
        return for_each(felled, "Correction", lambda who: c.Correct(who, 0))
    targets = clause.whom(needed=False)
    lets_go = any(term.full.lower().startswith(("let", "dism")) for term in clause.every("drops"))
    downed = targets and clause.senses <= _DOWNED and not lets_go
    if downed and clause.verb("down", "drops"):
        return for_each(targets, "Correction", lambda who: c.Correct(who, 0))
    sure = clause.has("set", "left", "successes", "failures", "is", "has", "wakes")
    sure |= clause.has("with") and clause.has("up", "back")
    sure |= any(clause.follows(term, "to", "at", *["on"] * clause.has("hp")) for term in amounts)
    if not (sure or clause.has("hp")) or any(term.sign for term in amounts):
        return None
    if clause.has("is", "has") and not clause.has(
        "hp", "left", "to", "at", "successes", "failures", "up"
    ):
        return None
    if clause.has("down", "drops", "knocks") and not clause.has("to", "at"):
        return None
    clause.verb("set")
    clause.allow("left", "down", "drops", "falls", "lower", "back", "up", "death", "on", "apply")
    clause.allow("wakes", "knocks", *["with"] * clause.has("wakes", "up", "back", "left"))
    steps = (1, -1) if not amounts or amounts[0].start > _first_label(clause) else (-1, 1)
    marks = {
        name: clause.figure(name, "the number", *steps)
        for name in ("temp", "successes", "failures")
    }
    hp = clause.number()
    if hp and clause.has("successes", "failures") and not clause.has("hp", "to", "at", "set"):
        clause.fail("If that is the die, type death save and the number.", hp)
    clause.allow("hp", "to", "at", "set")
    clause.use(
        *(t for t in clause.every("condition") if t.value == "unconscious" and hp and not hp.number)
    )
    if hp is None and set(marks.values()) == {None}:
        clause.lacks("hp, temp, successes or failures, and the number")
    if hp and hp.number and not sure and not clause.follows(hp, "hp"):
        number = hp.full
        clause.either("Which?", hp, f"set {number}", f"-{number}", f"+{number}")
    targets = targets or clause.whom()
    points, temp, successes, failures = hp.number if hp else None, *marks.values()
    return for_each(
        targets, "Correction", lambda w: c.Correct(w, points, temp, successes, failures)
    )


def _felled(clause: Clause) -> c.Targets:
    """As in pip's arrow drops the bandit. One who is holding it may be letting go."""
    names, verb = clause.names(""), clause.first("drops")
    if not (verb and len(names) == 2 and names[0].start < verb.start < names[1].start):
        return ()
    doer, victim = (clause.table.creatures[name.who[0]] for name in names)
    if (
        doer.in_party == victim.in_party
        or victim.conditions
        or not verb.full.lower().startswith(("drop", "fell"))
    ):
        return ()
    clause.use(verb, role="deed")
    clause.allow(*["shoots"] * names[0].owns)
    return clause.doer_and_done_to(verb)[1]


def _first_label(clause: Clause) -> int:
    label = clause.first("hp", "temp", "successes", "failures")
    return label.start if label else 0


def _set_both(clause: Clause, term: Term, hp: int, most: int) -> Intent:
    who = clause.one(clause.whom(), "at a time")
    clause.use(term)
    clause.allow("hp", "set", "at", "to")
    commands: list[c.AnyCommand] = [c.SetMaxHp(who.id, most)] * (most != who.max_hp)
    if commands and not clause.has("hp", "set"):
        clause.either("Hit points, and a new maximum?", term, f"set hp {term.full}")
    return Intent(c.as_one([*commands, c.Correct(who.id, hp)], f"{who.name}’s hit points"))


def initiative(clause: Clause) -> Intent | None:
    clause.verb("initiative")
    targets, term = clause.whom(), clause.first("amount")
    if term and term.sign == "+":
        clause.fail("Type the total of the roll, without a sign.", term)
    total = clause.total()
    clause.allow("roll", "for", "on", "set", "to", "at", "apply", "inside", "gives", "initiative")
    return Intent(c.SetInitiative(targets, total))


def hit_dice(clause: Clause) -> Intent | None:
    clause.verb("hd")
    clause.allow("spend", "uses", "roll", "rolled", "takes", "times")
    targets = clause.whom()
    counts = [before for before, word in pairwise(clause.terms) if word.sense == "hd"]
    leads = (*_HEALED, *(",", "colon", "hd") * any(term.sense == "amount" for term in counts))
    totals = (t for t in clause.every("amount") if t not in counts and clause.follows(t, *leads))
    healed = next(totals, None)
    clause.use(healed)
    clause.allow(*(*_HEALED, "hp", "back") * bool(healed))
    pools = [each for each in clause.table.creatures[targets[0]].counters if each.hit_die]
    term = clause.take("amount")
    count, pool = 1, None
    if term and term.number is not None and not term.sign:
        count = term.number
    elif term:
        many, _, sides = term.value.lower().partition("d")
        pool = next((each.name for each in pools if str(each.hit_die) == sides), None)
        if pool is None or not (many or "1").isdecimal():
            clause.fail("Type how many Hit Dice, or their size.", term)
        count = int(many or 1)
    left = sum(each.left for each in pools)
    if not 0 < count <= max(1, left):
        raise Refused(f"There {'is' if left == 1 else 'are'} {left} Hit Dice left to spend.")
    if healed and pools:
        who = clause.one(targets, "for each total").id
        spent = c.Spend(
            who, pool or next(each.name for each in pools if each.left or not left), count
        )
        part = clause.part(healed)
        return Intent(
            c.Batch("Hit Dice", (spent, c.Heal((who,), part.amount, part.roll, "Hit Dice")))
        )
    commands = [c.SpendHitDie(who, pool) for who in targets for _ in range(count)]
    return Intent(c.as_one(commands, f"{len(commands)} Hit Dice"))


def _only_one_with(clause: Clause) -> c.Targets:
    """As in "breath is back"."""
    thing = clause.first("thing")
    able = tuple(
        each.id
        for each in (clause.table.creatures.values() if thing else ())
        if thing and things.ranked(thing.words, (counter.name for counter in each.counters))
    )
    return able if len(able) == 1 else ()


def spend(clause: Clause) -> Intent | None:
    verb = clause.verb("spend", "regain", "recharge", "back", "uses", "loses")
    slot = clause.take("slot")
    verb = verb or (slot and clause.verb("drops", "remove"))
    signed = next((term for term in clause.every("amount") if term.sign), None)
    if verb is None and not (slot or clause.has("thing")):
        return None
    clause.allow("back", "uses", "points")
    targets = clause.whom(needed=False) or _only_one_with(clause) or clause.whom()
    owner = clause.table.creatures[targets[0]]
    counters = [each.name for each in owner.counters]
    if slot:
        ordinal = clause.take("ordinal")
        level = ordinal.number if ordinal else clause.figure("level", "the slot’s level")
        number = None if level else clause.beside_number(slot, 1)
        clause.use(number)
        clause.allow("level", "colon")
        refills = verb and verb.sense in ("regain", "back") and slot.full.lower().endswith("s")
        if refills and not (level or clause.has("amount")):
            return _all_slots_back(clause.one(targets, "at a time"))
        levels = [n for n in range(1, 10) if spell_slots_name(n) in counters]
        only = levels[0] if len(levels) == 1 else None
        level = level or (number.number if number else only) or clause.lacks("the slot’s level")
        name: str | None = spell_slots_name(level)
    else:
        name = clause.thing(counters)
        if name is None and clause.take("legendary"):
            clause.allow("action")
            name = LEGENDARY_ACTIONS
    recharging = [each.name for each in owner.counters if each.refill == "recharge"]
    if verb and verb.sense == "recharge":
        name = name or (recharging[0] if len(recharging) == 1 else None)
        if name and verb.full.lower() == "recharge":
            clause.doubt = f"No roll is due. Is {name} back without one?"
    if name is None:
        if verb is None or verb.sense not in ("spend", "regain"):
            return None
        clause.lacks(f"a counter: {', '.join(counters) or 'it has none'}", counters)
    if not (verb or slot or signed) and (name != REACTION.name or clause.has("amount", "has")):
        return None
    uses = clause.number()
    if uses and clause.follows(uses, "gets", "for", "rolled") and clause.terms[1].sense != "gets":
        return None  # It is what the ability came to.
    direction = -1 if verb and verb.sense in ("regain", "recharge", "back") else 1
    if uses and uses.sign and not verb:
        direction = -1 if uses.sign == "+" else 1
    elif uses and uses.sign:
        clause.fail("Type spend or regain, and the number with no sign.", uses)
    amount, counter = direction * (uses.number or 0 if uses else 1), name
    return for_each(clause.living(targets), counter, lambda who: c.Spend(who, counter, amount))


def _all_slots_back(caster: Creature) -> Intent:
    slots = (caster.counter(spell_slots_name(level)) for level in range(1, 10))
    refills = [c.Spend(caster.id, each.name, -each.used) for each in slots if each and each.used]
    if not refills:
        raise Refused(f"{caster.name} has spent no slot.")
    return Intent(c.as_one(refills, f"{caster.name}’s slots"))


def row(clause: Clause) -> Intent | None:
    verb = clause.verb("hide", "show", "copy", "remove", "leaves")
    assert verb
    audience = [name for name in clause.names("from", "to") if name.value in ("players", "party")]
    if verb.sense in ("hide", "show") and len(clause.every("who")) > 1:
        clause.use(*(name for name in audience if name.value == "players"))
    targets = clause.whom()
    if verb.sense == "copy":
        first = clause.table.creatures[targets[0]]
        what = first.group if len(targets) == 1 else f"of each of the {len(targets)}"
        return Intent(c.Duplicate(targets), gist=f"Adds one more {what}, unhurt")
    if verb.sense in ("hide", "show"):
        return Intent(c.SetHidden(targets, hidden=verb.sense == "hide"))
    clause.use(clause.take("from") and clause.take("fight", "initiative"), clause.first("fight"))
    clause.allow("leaves", "remove", "moves", *["takes"] * (verb.sense == "leaves"))
    # A hero's sheet is too much to lose to a figure of speech.
    if verb.sense == "leaves" and any(clause.table.creatures[who].in_party for who in targets):
        clause.either("Take it off the table?", verb, "remove")
    return Intent(c.Remove(targets))
