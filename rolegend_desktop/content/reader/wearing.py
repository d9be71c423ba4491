"""Losses that add up: a drained score, and corroded armour and weapons."""

import re

from rolegend_desktop.content.reader.clauses import Meanings, doing
from rolegend_desktop.content.reader.words import AMOUNT, SCORE, SCORES, TARGET, Cursor, Rules
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p

RULES = Rules[Meanings]()  # After a subject.
IDIOMS = Rules[Meanings]()
PENALTY = (
    r"(?:takes|taking) a (?:permanent )?(?:and )?(?:cumulative )?-(?P<amount>[1-5]) penalty to"
)
_CORRODES = r"(?:(?:corrodes|is partly \w+(?: by SELF)? and) )?"
_ITS_AC = r"(?:the ac it offers|its ac(?: protection)?)(?: per hit)?"
# What Keystone does with any such penalty, or what only ends it between fights.
AS_USUAL = (
    r"(?:the )?armor is destroyed if the penalty reduces its ac to 10"
    r"(?: and a weapon is destroyed if its penalty reaches -5)?"
    r"|if the penalty reduces the armors ac(?: protection)? to 10 the armor is destroyed"
    r"|the weapon is destroyed if the penalty reaches -5"
    r"|if (?:its|this|the) penalty (?:drops to|reaches) -5 the weapon is destroyed"
    r"|the penalty can be removed by casting the mending spell on the \w+(?: or weapon)?"
)


@RULES(
    rf"(?P<score>{SCORE})(?: score)? (?:decreases|is reduced|reduced|drops) by (?P<amount>{AMOUNT})"
)
def _drains_a_score(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    score = SCORES[words["score"]]
    # These two reach further than Keystone follows them: to AC, and to hit points.
    if cursor.subject != "target" or score in ("dex", "con"):
        return None
    return doing(d.Wear(score, words["amount"], ("long_rest",)))


@IDIOMS(
    r"(?:nonmagical (?P<metal>metal )?armor worn by the target"
    r"|if the target is wearing nonmagical (?P<worn>metal )?armor its armor) "
    rf"{_CORRODES}{PENALTY} {_ITS_AC}"
)
def _corrodes_armour(cursor: Cursor, words: re.Match[str]) -> Meanings:
    cursor.subject = "target"
    wears = p.Fact(f"Wears nonmagical {words['metal'] or words['worn'] or ''}armor")
    return doing(d.If((wears,), (d.Wear("armour", words["amount"]),)))


@IDIOMS(rf"the object {PENALTY} the ac it offers armor or to its attack rolls weapon")
def _corrodes_either(cursor: Cursor, words: re.Match[str]) -> Meanings:
    cursor.subject = "target"
    armour, weapon = d.Wear("armour", words["amount"]), d.Wear("attack", words["amount"])
    return doing(d.Choose((("Armor", (armour,)), ("Weapon", (weapon,)))))


IDIOMS.means(AS_USUAL, ("wear_as_usual",))
IDIOMS.means(
    rf"{TARGET} dies if this (?:\w+ )?reduces (?:that score|its {SCORE}(?: score)?) to 0",
    ("wear_kills",),
)


@IDIOMS(
    rf"(?:otherwise )?(?:the|this) (?:{SCORE} )?reduction lasts until {TARGET} finishes a "
    r"(?P<short>short or )?long rest"
)
def _until_a_rest(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    if re.search("maximum|max\\b", cursor.whole):
        return None
    return ("wear_ends_on_a_rest",) if words["short"] else ("wear_as_usual",)
