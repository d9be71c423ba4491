"""A whole line: who, then what."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rolegend_desktop.commandbar import adding, amounts, damage, dues, effects, tablewide, upkeep
from rolegend_desktop.commandbar.attacks import attacks
from rolegend_desktop.commandbar.cursor import Cursor, Unreadable
from rolegend_desktop.commandbar.intent import Intent, Select, for_each
from rolegend_desktop.commandbar.saves import ABILITY_WORDS
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.commands import Targets
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES

Form = Callable[[Cursor, Targets], Intent]
NOBODY = "Now click who, or begin the line with a name."

# These act on whoever is named, or else on the selection.
_AIMED: dict[str, Form] = {
    "heal": damage.heal,
    "temp": damage.temp,
    "attacks": attacks,
    "stable": upkeep.stable,
    "kit": upkeep.kit,
    "medicine": upkeep.medicine,
    "revive": upkeep.revive,
    "concentrate": effects.concentrate,
    "effect": effects.custom,
    "exhaustion": upkeep.exhaustion,
    "initiative": upkeep.initiative,
    "set": upkeep.correct,
    "max": upkeep.maximum,
    "spend": upkeep.spend,
    "regain": partial(upkeep.spend, direction=-1),
    "hd": upkeep.hit_die,
    "hide": lambda _, targets: Intent(c.SetHidden(targets)),
    "show": lambda _, targets: Intent(c.SetHidden(targets, hidden=False)),
    "copy": upkeep.copy,
    "remove": lambda _, targets: Intent(c.Remove(targets)),
}
# These take names, and know whom to turn to without any.
_ROAMING: dict[str, Form] = {
    "save": dues.save,
    "due": dues.due,
    "skip": partial(dues.due, dismiss=True),
    "rest": tablewide.rest,
}
_NAMELESS: dict[str, Callable[[Cursor], Intent]] = {
    "add": adding.add,
    "start": tablewide.start,
    "next": lambda _: Intent(c.NextTurn()),
    "end": tablewide.end,
    "wait": tablewide.wait,
    "roll": tablewide.roll,
    "undo": lambda _: Intent("undo"),
    "redo": lambda _: Intent("redo"),
    "help": lambda _: Intent("help", gist="Lists everything that can be typed here"),
}
VERBS = (*_AIMED, *_ROAMING, *_NAMELESS)
_AFTER_NAMES = (*_AIMED, *_ROAMING)
_EFFECT_WORDS = tuple(name.split()[0].lower().replace("'", "") for name in effects.EFFECTS)
_RIVALS_FIRST = frozenset((*VERBS, *_EFFECT_WORDS, *ABILITY_WORDS, "secret"))
_RIVALS_LATER = frozenset((*_AFTER_NAMES, *_EFFECT_WORDS, *ABILITY_WORDS, *DAMAGE_TYPES, "and"))


def sentence(cursor: Cursor) -> Intent:
    if cursor.token.text == "secret" and cursor.choose((True, False)):  # It may be a name too.
        cursor.secret = cursor.literal("secret")
    named, names = _names(cursor)
    if cursor.done and names and (names == 1 or not _ends_like_a_word(cursor)):
        cursor.offered += (*_AFTER_NAMES, *effects.EFFECTS)
        return Intent(Select(named))
    intent = _predicate(cursor, named)
    cursor.finish()
    return replace(intent, secret=True) if cursor.secret else intent


def _ends_like_a_word(cursor: Cursor) -> bool:
    """`ogre par` stays short for Paralyzed: a selection is no reason to lengthen a command."""
    last = cursor.ahead(-1)
    cut_short = cursor.at - 1 in cursor.loose and cursor.marks[-1].start == last.start
    return cut_short and any(word.startswith(last.text) for word in _RIVALS_LATER)


def _names(cursor: Cursor) -> tuple[Targets, int]:
    named: Targets = ()
    names = 0
    while found := cursor.named(_RIVALS_LATER if names else _RIVALS_FIRST):
        if names and set(found) <= set(named):
            cursor.at -= 1
            cursor.fail("That names the same creature again.")
        named, names = named + found, names + 1
        cursor.literal("and")
    return tuple(dict.fromkeys(named)), names


def _predicate(cursor: Cursor, named: Targets) -> Intent:
    targets = named or cursor.context.selection
    if cursor.token[:2] == ("sign", "?") and not named:
        cursor.take("word", "help")
        return _NAMELESS["help"](cursor)
    if spoken := _as_spoken(cursor, named):
        return spoken
    sign = cursor.sign("+", "-")
    if amounts.at_amount(cursor):
        return (damage.heal if sign == "+" else damage.damage)(cursor, targets)
    if sign == "-":
        return effects.end_effect(cursor, _somebody(cursor, targets))
    verbs = [] if sign else [*(_AFTER_NAMES if named else VERBS), *ABILITY_WORDS]
    if effect := cursor.phrase(effects.EFFECTS, verbs):
        return effects.cast(cursor, _somebody(cursor, targets), effect)
    verb = cursor.word(verbs)
    if verb is None and cursor.token.text in DAMAGE_TYPES:
        cursor.fail(f"Put the amount first, as in 7 {cursor.token.text}.")
    if verb is None:
        what = "an amount, heal, temp, attacks, save or a condition"
        cursor.expected("the healing" if sign else what if named else "a name, an amount or help")
    if verb in _NAMELESS:
        return _NAMELESS[verb](cursor)
    if verb in _ROAMING:
        return _ROAMING[verb](cursor, named)
    if verb == "attacks" and cursor.table.combat:
        targets = targets or (cursor.table.combat.turn,)
    if verb in ABILITY_WORDS:
        return effects.saving_throw(cursor, _somebody(cursor, targets), ABILITY_WORDS[verb])
    return _AIMED[verb](cursor, targets if verb in ("heal", "temp") else _somebody(cursor, targets))


def _as_spoken(cursor: Cursor, named: Targets) -> Intent | None:
    """Phrases as they are said at the table. Only whole words, so that no short form changes."""
    targets, word = named or cursor.context.selection, cursor.token.text
    if cursor.literal("takes", "take"):
        return damage.damage(cursor, targets)
    if cursor.literal("long", "short"):
        cursor.need(["rest"])
        return tablewide.rest(cursor, named, word)
    if cursor.literal("kill", "dead", "dies"):
        doomed = _somebody(cursor, named or _names(cursor)[0] or targets)
        return for_each(doomed, "Deaths", lambda who: c.Correct(who, dead=True))
    if cursor.literal("stands", "stand"):
        cursor.literal("up")
        return Intent(c.SetCondition(_somebody(cursor, targets), remove="prone"))
    if cursor.literal("heals"):
        return damage.heal(cursor, _names(cursor)[0] or targets)
    if cursor.token.kind == "word" and word in ("casts", "cast"):
        cursor.fail("Cast it from Books > Spells, or type what it does, as in aria heal 7.")
    return None


def _somebody(cursor: Cursor, targets: Targets) -> Targets:
    if not targets:
        raise Unreadable(NOBODY, cursor.marks[-1].start, cursor.marks[-1].end, unfinished=True)
    return targets
