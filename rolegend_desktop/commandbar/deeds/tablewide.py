"""Fights, time, rests, and what the window does for itself."""

from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.intent import Answer, Detail, Intent, Select
from rolegend_desktop.keystone.sighting import never_arrived
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.wording.phrases import count, duration_text

_RESTS = {60: "short", 480: "long"}  # By their minutes.


def chore(clause: Clause) -> Intent | None:
    verb = clause.verb("undo", "redo", "help")
    assert verb
    if verb.sense == "help":
        return Intent("help", gist="Lists everything that can be typed here")
    clause.allow("it", "action", "which", "undo", "hits", "damage", "attacks", "roll", "turn")
    clause.use(*(term for term in clause.every("amount") if term.full.lower() == "one"))
    return Intent("undo" if verb.sense == "undo" else "redo")


def select(clause: Clause) -> Intent | None:
    clause.verb("select")
    clause.allow("select", *["for"] * clause.has("select"))
    if clause.senses - {"who", "select", ",", "and", "for", "of"} or len(clause.every("who")) > 1:
        return None
    return Intent(Select(clause.named("")))


def start(clause: Clause) -> Intent | None:
    if clause.has("initiative"):
        everyone = [name for name in clause.names("") if len(name.who) == len(clause.table.order)]
        called = clause.verb("roll", "start") or len(clause.terms) == 1
        if clause.table.combat or clause.context.selection or not called:
            return None
        clause.use(*everyone)
        clause.allow("for")
    elif not (clause.verb("start") or len(clause.terms) == 1):
        return None
    clause.verb("fight", "initiative")
    gist = "Starts the fight. Whoever has no initiative rolls it, one roll for each kind of monster"
    return Intent(c.StartCombat(grouped=True), gist=gist)


def end(clause: Clause) -> Intent | None:
    if not clause.verb("end", "off", "done"):
        return None
    clause.verb("fight", "initiative")
    clear = not clause.take("keep")
    clause.use(*(name for name in clause.names("") if name.value and not clear))
    others = [each for each in clause.table.creatures.values() if not each.in_party]
    waiting = sum(map(never_arrived, others)) if clear else 0
    foes = len(others) - waiting
    fate = f" and {'clears' if clear else 'keeps'} {count(foes, 'foe')}" if foes else ""
    fate += f". It keeps {count(waiting, 'hidden foe')} that never arrived" if waiting else ""
    return Intent(c.EndCombat(clear), gist=f"Ends the fight{fate}. The party stays as it stands")


def wait(clause: Clause) -> Intent | None:
    alone = clause.senses <= {"amount", "minutes", "hours", "days"} and not any(clause.before)
    if not (clause.verb("wait", "passes", "skip") or (alone and not clause.context.selection)):
        return None
    clause.allow("for", "wait", "passes", "we", "they")
    clause.use(*(name for name in clause.names("") if name.value))
    minutes = clause.minutes()
    if minutes is None:
        clause.number()
        clause.lacks("a length of time, such as 30m or 2h", ("minutes", "hours"))
    return _minding_the_dying(clause, c.PassTime(minutes), f"Wait {duration_text(minutes)}")


def rest(clause: Clause) -> Intent | None:
    brief = clause.verb("long_rest", "short_rest") or clause.verb("rest")
    clause.allow("takes", "for", "deals", "we", "they")
    name = next(iter(clause.names("")), None)
    clause.use(name)
    length = brief.sense[:-5] if brief else ""
    if (minutes := clause.minutes()) is not None:
        clause.allow("to")
        length = length or clause.one_of("short", "long") or _RESTS.get(minutes, "")
    length = (
        length or clause.one_of("short", "long") or clause.lacks("short or long", ("short", "long"))
    )
    everyone = name is None or (bool(name.value) and len(name.who) == len(clause.table.order))
    command = c.Rest("long" if length == "long" else "short", name.who if name else None)
    command = c.Rest(command.length) if everyone else command
    return _minding_the_dying(clause, command, f"{length.capitalize()} rest")


def _minding_the_dying(clause: Clause, command: c.PassTime | c.Rest, label: str) -> Intent:
    word = clause.one_of("saves", "save", "anyway")
    dying = [each.name for each in clause.table.creatures.values() if each.status is Status.DYING]
    if not dying or word == "anyway" or clause.table.combat:
        return Intent(command)
    rolled = c.Batch(label, (c.RollOutDying(), command))
    if word:
        return Intent(rolled)
    who = f"{dying[0]} is" if len(dying) == 1 else f"{len(dying)} creatures are"
    answers = [
        Answer("saves", "Roll the death saves first", rolled),
        Answer("anyway", "Leave them unrolled", command),
    ]
    return Intent(command, details=[Detail(f"{who} still dying.", answers, insist=True)])
