"""Healing, temporary hit points, first aid, and death."""

from rolegend_desktop.commandbar.clause import Clause, Parties
from rolegend_desktop.commandbar.deeds import causes
from rolegend_desktop.commandbar.intent import Intent, for_each
from rolegend_desktop.keystone import maximum
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part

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
        verb = clause.first(*_GIVING)
    if verb is None:
        return None
    verb = clause.first("gives", "gets", "gains") or verb
    healers, targets = clause.doer_and_done_to(verb) if clause.has("who") else ((), ())
    targets = targets or clause.whom(needed=False)
    for term in clause.every("heal", *_GIVING):
        clause.use(term, role="deed")
    name = f"by {clause.one(healers, 'who heals').name}" if healers else ""
    name = " ".join(filter(None, (causes.take(clause).name, name)))
    if clause.take("full"):
        clause.allow("hp", "to", "at", "up")
        table = clause.table
        lacking = {
            who: maximum(table.creatures[who], table.options) - table.creatures[who].hp
            for who in targets or clause.whom()
        }
        return for_each(targets, "Healing", lambda w: c.Heal((w,), lacking[w], name=name))
    if verb.sense == "back" and clause.has("is", "to", "at"):
        return None
    part = _amount(clause)
    return Intent(c.Heal(targets, part.amount, part.roll, name))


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
    return Intent(c.GiveTempHp(targets, part.amount, part.roll, bool(clause.take("replace"))))


def stabilize(clause: Clause) -> Intent | None:
    skill = clause.first("skill")
    if skill and skill.value != "medicine":
        return None
    verb = clause.first("stable", "kit", "skill")
    assert verb
    if not clause.has("stable", "kit") and len(clause.every("who")) < 2:
        return None  # A Medicine check, and no more.
    helpers, targets = clause.doer_and_done_to(verb)
    creatures = clause.table.creatures
    # Either order will do, as in `cael kit borin`, since only one of the two is dying.
    if any(creatures[who].down for who in helpers) and not any(creatures[w].down for w in targets):
        helpers, targets = targets, helpers
        clause.roles = {t: "target" if r == "actor" else "actor" for t, r in clause.roles.items()}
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
    return for_each(targets, "Deaths", lambda who: c.Correct(who, dead=True))
