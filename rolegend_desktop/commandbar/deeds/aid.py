"""Healing, temporary hit points, first aid, and death."""

from rolegend_desktop.commandbar.clause import Clause, Parties
from rolegend_desktop.commandbar.deeds import causes
from rolegend_desktop.commandbar.intent import Intent, for_each
from rolegend_desktop.commandbar.terms import Either
from rolegend_desktop.keystone import maximum
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import EffectDue

_MOST_NEWCOMERS = 8
_GIVING = ("regain", "gains", "gives", "gets", "back", "add", "apply")


def _amount(clause: Clause) -> Part:
    term = clause.take("amount") or clause.lacks("the amount")
    if term.sign == "-":
        clause.fail("That can’t be less than nothing.", term)
    if clause.follows(term, "to", "at"):
        clause.fail(f"To set hit points, type set hp {term.full}.", term)
    clause.allow("hp", "points", "for", "by", "with")
    return clause.part(term)


def heal(clause: Clause) -> Intent | None:
    amount = clause.first("amount")
    plus = amount if amount and amount.sign == "+" else None
    verb = clause.first("heal", "regain", "back", "full") or plus
    if amount and clause.follows(amount, "up"):
        verb = verb or clause.first("up")
        clause.allow("up")
    if verb is None and clause.has("hp"):
        more = amount and clause.text[amount.end :].lstrip().lower().startswith(("more", "extra"))
        verb = clause.first(*_GIVING, *["has"] * bool(more))
    if verb is None:
        return None
    verb = clause.first("gives", "gets", "gains") or verb
    healers, targets = clause.doer_and_done_to(verb) if clause.has("who") else ((), ())
    cures = healers and any(t.full.lower() == "cure" for t in clause.every("heal"))
    if cures and "cure wounds" in profile(clause.table.creatures[healers[0]]).abilities:
        return None  # It is the spell.
    targets = targets or clause.whom(needed=False)
    for term in clause.every("heal", *_GIVING):
        clause.use(term, role="deed")
    name = f"by {clause.one(healers, 'who heals').name}" if healers else ""
    name = " ".join(filter(None, (causes.take(clause).name, name)))
    if clause.take("full"):
        clause.allow("hp", "to", "at", "up", "full")
        table = clause.table
        lacking = {
            who: maximum(table.creatures[who], table.options) - table.creatures[who].hp
            for who in clause.living(targets or clause.whom())
        }
        return for_each(tuple(lacking), "Healing", lambda w: c.Heal((w,), lacking[w], name=name))
    if verb.sense == "back" and clause.has("is", "to", "at"):
        return None
    if len(targets) == 1 and not amount and verb.full.lower().startswith("regen"):
        return _regenerate(clause, clause.table.creatures[targets[0]])
    part = _amount(clause)
    doubt_newcomers(clause)
    return Intent(c.Heal(targets, part.amount, part.roll, name))


def doubt_newcomers(clause: Clause) -> None:
    """`+1 ghoul` and `2 more ghouls` are as likely to be more of them."""
    if [term.sense for term in clause.terms] != ["amount", "who"]:
        return
    count, name = clause.terms
    typed = clause.text[name.start : name.end]
    more = count.sign == "+" or "more" in clause.text[count.end : name.start].lower()
    few = count.number is not None and count.number <= (_MOST_NEWCOMERS if name.group else 1)
    one_of_them = name.marker or name.value or typed[-1].isdigit()
    if more and few and clause.table.creatures[name.who[0]].block and not one_of_them:
        clause.use(count, name)
        other = f"heal {typed} for {count.value}" if count.sign else f"{count.value} to {typed}"
        question = f"More of them, or {'healing' if count.sign else 'damage'}?"
        raise Either(question, clause.start, clause.end, (f"add {count.value} {typed}", other))


def _regenerate(clause: Clause, creature: Creature) -> Intent:
    for place, due in enumerate(creature.due):
        if isinstance(due, EffectDue) and isinstance(due.first, d.Heal):
            return Intent(c.AnswerDue(creature.id, place))
    traits = (each.rules for each in profile(creature).effects)
    turns = (t.steps for rules in traits for t in rules.triggers if t.on == "turn_starts")
    amount = next((s.amount for steps in turns for s in steps if isinstance(s, d.Heal)), "")
    if not (isinstance(amount, str) and amount.isdecimal()):
        clause.lacks("the amount")
    return Intent(c.Heal((creature.id,), int(amount), name="Regeneration"))


def temp(clause: Clause) -> Intent | None:
    word = clause.verb("temp")
    assert word
    if not clause.has("amount") and clause.verb("loses", "remove", "clear", "off", "not", "end"):
        clause.allow("hp")
        return for_each(clause.whom("from"), "Correction", lambda w: c.Correct(w, temp_hp=0))
    verb = clause.verb("gives", "gains", "add", "apply", "takes")
    causes.take(clause)
    if verb and verb.sense == "gives" and clause.has("who"):
        targets = clause.doer_and_done_to(verb)[1]
    else:
        clause.named("by", "from", role="actor")
        targets = clause.whom("for", needed=False)
    part = _amount(clause)
    if part.amount == 0 and targets:
        return for_each(targets, "Correction", lambda who: c.Correct(who, temp_hp=0))
    return Intent(c.GiveTempHp(targets, part.amount, part.roll, bool(clause.take("replace"))))


def stabilize(clause: Clause) -> Intent | None:
    skill = clause.first("skill")
    if skill and skill.value != "medicine":
        return None
    verb = clause.first("stable", "kit", "skill")
    assert verb
    creatures, acting = clause.table.creatures, clause.table.acting
    dying = any(creatures[who].down for name in clause.every("who") for who in name.who)
    if not clause.has("stable", "kit") and len(clause.every("who")) < 2 and not dying:
        return None  # A Medicine check, and no more.
    helpers, targets = clause.doer_and_done_to(verb)
    if (
        not helpers
        and clause.has("skill", "kit")
        and acting
        and acting.in_party
        and not acting.down
    ):
        helpers = (acting.id,)
    # With no verb or preposition to say who helps, as in `cael kit borin`, it isn't the one dying.
    ordered = clause.has("uses", "makes", "roll") or any(t.marker for t in clause.terms)
    ordered |= verb.full.lower().endswith("es")
    down = [any(creatures[who].down for who in side) for side in (helpers, targets)]
    if down == [True, False] and not ordered:
        helpers, targets = targets, helpers
        clause.roles = {t: "target" if r == "actor" else "actor" for t, r in clause.roles.items()}
    targets = clause.living(targets)
    clause.parties = Parties(helpers, targets)
    clause.use(skill, clause.first("stable"), clause.first("kit"), role="deed")
    clause.allow("uses", "with", "check", "makes", "to")
    helper = clause.one(helpers, "who helps").id if helpers else None
    if not (skill or clause.has("kit")):
        return for_each(targets, "Stabilising", lambda who: c.Stabilize(who, "spell", helper))
    if helper is None:
        clause.lacks_a_name("Now who helps.")
    if not skill:
        return for_each(targets, "Stabilising", lambda w: c.Stabilize(w, "healers_kit", helper))
    total = clause.total()
    return for_each(targets, "Stabilising", lambda w: c.Stabilize(w, "medicine", helper, total))


def revive(clause: Clause) -> Intent | None:
    verb = clause.verb("revive")
    assert verb
    targets, hp = clause.doer_and_done_to(verb)[1], clause.number()
    if hp:
        clause.allow("with", "at", "to", "hp")
    dead = tuple(who for who in targets if clause.table.creatures[who].dead)
    points = 1 if hp is None else hp.signed or 0
    return for_each(dead or targets[:1], "Revival", lambda who: c.Revive(who, points))


def kill(clause: Clause) -> Intent | None:
    verb = clause.verb("kill", "dead")
    assert verb
    subject = next((name for name in clause.names("") if name.start < verb.start), None)
    kills = verb.sense == "kill" and verb.full.lower().endswith("s")
    if subject and kills and len(clause.every("who")) < 2:
        clause.lacks_a_name()
    targets = clause.doer_and_done_to(verb)[1]
    clause.allow("apply", "drops", "falls")
    return for_each(clause.living(targets), "Deaths", lambda who: c.Correct(who, dead=True))
