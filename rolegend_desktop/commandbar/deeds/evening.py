"""Experience, levels, notes, waves, the recap, and looking things up."""

import re

from rolegend_desktop.campaign import lookup
from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.forecast import SHOWN
from rolegend_desktop.commandbar.intent import Intent, Open
from rolegend_desktop.commandbar.terms import Either
from rolegend_desktop.commandbar.tokens import tokenize
from rolegend_desktop.content.names import Match
from rolegend_desktop.keystone.rewards import can_level_up
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.folding import fold

_AROUND_A_TOPIC = re.compile(
    r"(?i)^[: ]*(?:(?:an?|the|for|on|about|is|are|does) )*"
    r"|(?: (?:condition|spell|action))? (?:do|mean|work)s?\W*$|\?+$"
)
_EACH = ("each", "every", "everyone", "everybody", "apiece")


def _heroes(clause: Clause) -> tuple[c.Targets, bool]:
    """Those named, and whether one by one. A side stands for its living heroes."""
    name = next(iter(clause.names("", "to")), None)
    clause.use(name, role="target")
    heroes = tuple(hero.id for hero in clause.table.heroes)
    if name and not name.group:
        if others := [who for who in name.who if not clause.table.creatures[who].in_party]:
            raise Refused(f"{clause.table.creatures[others[0]].name} isn’t in the party.")
        return name.who, True
    if not (found := tuple(who for who in heroes if name is None or who in name.who)):
        raise Refused("There is no hero to give it to.")
    return found, False


def xp(clause: Clause) -> Intent | None:
    word = clause.verb("xp")
    assert word
    less = clause.take("loses", "remove")
    clause.allow("award", "add", "gives", "gains", "for", "we", "they", "points", "bonus")
    clause.use(*(term for term in clause.every("fight") if clause.follows(term, "for", "from")))
    clause.allow(*["from"] * clause.has("fight"))
    amount, each, shared = clause.number(), clause.take("each"), clause.take("shared")
    clause.allow("shared", *["to"] * bool(shared))
    targets, named = _heroes(clause)
    total = amount and amount.signed and (-abs(amount.signed) if less else amount.signed)
    if less and not amount:
        clause.lacks("how much")
    if each and shared:
        clause.fail("It can’t be both each and shared.", shared)
    if amount and (named and targets[1:]) and not (each or shared):
        clause.finish()
        raise Either("Each, or shared?", clause.end, clause.end, [" each", " shared"])
    said_of_each = each is not None and each.full.lower() not in ("all", "both")
    said_of_each |= any(t.full.lower().split()[0] in _EACH for t in clause.terms)
    command = c.AwardXp(
        total if amount else None, targets, bool(amount and said_of_each and not shared)
    )
    gist = f"Awards XP to {len(targets)} heroes" * (len(targets) > SHOWN)
    return Intent(command, gist=gist)


def level_up(clause: Clause) -> Intent | None:
    reached = clause.has("who") and clause.senses <= {"who", "is", "to", "level", "amount"}
    rises = reached or clause.has("gains", "gets", "up")
    if not (clause.verb("level_up") or (rises and clause.verb("level"))):
        return None
    clause.allow("gains", "up", "we", "they")
    clause.use(*(term for term in clause.every("amount") if term.full.lower() == "a"))
    anyone_named = bool(clause.names("", "to"))
    targets, _ = _heroes(clause)
    creatures = clause.table.creatures
    if not anyone_named and not clause.table.options.milestones:
        targets = tuple(who for who in targets if can_level_up(creatures[who]))
        if not targets:
            raise Refused("Nobody has the XP for a level. Name who goes up anyway.")
    if (goal := clause.first("amount")) and clause.follows(goal, "to", "level"):
        if any(creatures[who].level + 1 != goal.number for who in targets):
            clause.fail("A hero goes up one level at a time.", goal)
        clause.use(goal)
        clause.allow("to", "level")
    chosen = clause.take("class")
    if len(targets) == 1 and len(classes := creatures[targets[0]].classes) > 1 and not chosen:
        clause.finish()
        raise Either("In which class?", clause.end, clause.end, [f" as {n}" for n in classes])
    ups = [c.LevelUp(who, chosen.value if chosen else "") for who in targets]
    return Intent(c.as_one(ups, f"Level up {len(ups)} heroes"))


def wave(clause: Clause) -> Intent | None:
    clause.verb("wave")
    cancel = clause.verb("call_off", "end", "skip", "remove", "off")
    clause.allow(*(() if cancel else ("call", "arrives", "start")))
    return Intent(c.CallWave(cancel=bool(cancel)))


def recap(clause: Clause) -> Intent | None:
    clause.verb("recap")
    return Intent(Open("recap"), gist="ROWAN tells of the last game night")


def sample(clause: Clause) -> Intent | None:
    clause.verb("sample")
    return Intent(Open("sample"), gist="Adds the sample party")


def note(clause: Clause) -> Intent | None:
    verb, text = clause.verb("note", "open_note"), clause.take("text")
    assert verb
    if text is None:
        if clause.terms[1:]:
            return None
        return Intent(Open("notes"), gist="Opens the notes. Type on to write one")
    words, secret = text.value.lstrip(": -–—"), verb.sense == "note"
    head, colon, body = words.partition(":")
    subject = re.sub(r"(?i)^(?:(?:on|about|for) )?(?:the )?", "", head.strip())
    command = c.KeepNote(words, secret=secret)
    if colon and body.strip() and (tokens := tokenize(subject)):
        names = clause.context.roster.find(subject, tokens, 0, lambda _: False)
        whole = {t.who for t in names if t.after == len(tokens) and not (t.slack or t.who[1:])}
        kept = [
            e.name
            for e in clause.table.encounters
            if fold(e.name).removeprefix("the ") == fold(subject)
        ]
        if kept:
            command = c.KeepNote(body.strip(), encounter=kept[0], secret=secret)
        elif len(whole) == 1:
            command = c.KeepNote(body.strip(), creature=whole.pop()[0], secret=secret)
    return Intent(command)


def look_up(clause: Clause) -> Intent | None:
    verb, text = clause.verb("rule", "what_is"), clause.take("text")
    assert verb
    if text is None:
        if clause.terms[1:] or verb.sense == "what_is":
            return None
        return Intent(Open("look_up"), gist="Opens Look up. Type on to name something")
    wanted = _AROUND_A_TOPIC.sub("", text.value)
    found = lookup.search(wanted, clause.table.options.edition, clause.context.homebrew())
    close = Match.EXACT, *[Match.PREFIX] * (not re.search(r"['’]s |\b(?:ac|hp)\b", wanted))
    if verb.sense == "what_is" and not (found and found[0].match in close):
        return None
    if not found:
        clause.fail("Neither SRD has anything of that name.", text)
    best = found[0]
    return Intent(
        Open("look_up", wanted), gist=f"Looks up {best.name} ({best.kind}, {best.source})"
    )
