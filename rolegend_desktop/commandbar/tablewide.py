"""Forms that name nobody: turns, time, rests and free rolls."""

from rolegend_desktop.commandbar import amounts
from rolegend_desktop.commandbar.cursor import Cursor
from rolegend_desktop.commandbar.intent import Answer, Detail, Intent
from rolegend_desktop.keystone.sighting import never_arrived
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import parts_text
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.wording.phrases import count, duration_text


def start(_: Cursor) -> Intent:
    gist = "Starts the fight. Whoever has no initiative rolls it, one roll for each kind of monster"
    return Intent(c.StartCombat(grouped=True), gist=gist)


def end(cursor: Cursor) -> Intent:
    clear = not cursor.word(["keep"])
    others = [each for each in cursor.table.creatures.values() if not each.in_party]
    waiting = sum(map(never_arrived, others)) if clear else 0
    foes = len(others) - waiting
    fate = f" and {'clears' if clear else 'keeps'} {count(foes, 'foe')}" if foes else ""
    fate += f". It keeps {count(waiting, 'hidden foe')} that never arrived" if waiting else ""
    return Intent(c.EndCombat(clear), gist=f"Ends the fight{fate}. The party stays as it stands")


def wait(cursor: Cursor) -> Intent:
    minutes = amounts.minutes(cursor)
    return _minding_the_dying(cursor, c.PassTime(minutes), f"Wait {duration_text(minutes)}")


def rest(cursor: Cursor, targets: c.Targets = (), length: str | None = None) -> Intent:
    length = length or cursor.need(["short", "long"])
    command = c.Rest("long" if length == "long" else "short", targets or None)
    return _minding_the_dying(cursor, command, f"{length.capitalize()} rest")


def _minding_the_dying(cursor: Cursor, command: c.PassTime | c.Rest, label: str) -> Intent:
    word = cursor.word(["saves", "anyway"])
    dying = [each.name for each in cursor.table.creatures.values() if each.status is Status.DYING]
    if not dying or word == "anyway" or cursor.table.combat:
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


def roll(cursor: Cursor) -> Intent:
    cursor.secret |= bool(cursor.word(["secret"]))
    saved = {each.name: each.notation for each in cursor.table.saved_rolls}
    name = None if amounts.at_amount(cursor) else cursor.phrase(saved)
    if name:
        notation = saved[name]
    else:
        parts = amounts.amount(cursor, ["critical", "secret"])
        if not any(part.roll for part in parts):
            cursor.expected("some dice, such as 2d6")
        notation = parts_text(parts)
    return Intent(c.RollDice(notation, name or "", bool(cursor.word(["critical"]))))
