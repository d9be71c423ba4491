"""Predicates that say what happens at once: damage, healing, death and amended rolls."""

import re
from typing import cast

from rolegend_desktop.content.reader import damage, table, times
from rolegend_desktop.content.reader.clauses import (
    Ends,
    Meanings,
    doing,
)
from rolegend_desktop.content.reader.words import (
    AMOUNT,
    BE,
    CONDITION,
    CONDITIONS_LISTED,
    COUNT,
    DAMAGE_TYPE,
    HAS,
    NUMBER,
    TARGET,
    Cursor,
    Rules,
    count,
)
from rolegend_desktop.content.terms import types_in
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.vocabulary import DamageType

RULES = Rules[Meanings]()
_A_SHARE = re.compile(rf"(?:({DAMAGE_TYPE}) )?damage (?:taken|dealt)")


@RULES(r"(?:takes?|taking|suffers?|suffering|is dealt|deals?)")
def _takes(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    if (words[0].startswith("deal")) != (cursor.subject == "self") and words[0].startswith("deal"):
        return None
    steps = damage.read(cursor)
    if words[0].startswith("deal"):
        cursor.subject = "target"
        if steps and not cursor.take(f"to {TARGET}") and (when := cursor.attempt(damage.against)):
            steps = (d.If(when, steps),)
    return doing(*steps) if steps else None


@RULES(rf"(?={AMOUNT} {DAMAGE_TYPE} )\S+")
def _verbless(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """ "Each creature in the area: 7 (2d6) fire"."""
    cursor.at = words.start()
    fits = cursor.at_pause and cursor.subject == "target" and cursor.at
    steps = damage.read(cursor) if fits else None
    return doing(*steps) if steps else None


@RULES(
    r"(?:healing|restoring|restores|heals it for) "
    rf"(?P<amount>{AMOUNT}) hp(?: of damage)?(?: to {TARGET})?"
)
def _healing(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    if not cursor.text.startswith("SELF touches "):
        return None
    cursor.subject = "target"
    return doing(d.Heal(words["amount"]))


@RULES(rf"(?:loses?|(?:bleeds )?losing) (?P<amount>{AMOUNT}) hp")
def _loses(cursor: Cursor, words: re.Match[str]) -> Meanings:
    table.colour(cursor)
    return doing(d.Damage((damage.part(words["amount"], None),)))


def _type_before(cursor: Cursor) -> tuple[DamageType, ...]:
    """Of the damage that "that amount" means."""
    said = cursor.text if _A_SHARE.search(cursor.text) else cursor.whole.lower()
    earlier = _A_SHARE.search(said)
    return (cast(DamageType, earlier[1]),) if earlier and earlier[1] else ()


def _amount(cursor: Cursor) -> d.Amount | None:
    if words := cursor.take(damage.SHARE):
        types = types_in(words["type"] or "")
        if words[0] == "the same amount ":
            dealt = re.findall(rf"\d (?:({DAMAGE_TYPE}) )?damage ", cursor.text[: cursor.at])
            return d.Share(types_in(dealt[0])) if len(dealt) == 1 else None
        if "that amount" in words[0]:
            types = _type_before(cursor)
        return d.Share(types, bool(words["half"]))
    words = cursor.take(AMOUNT)
    return words[0].strip() if words else None


@RULES(r"hp maximum (?:decreases|is reduced|reduced|drops) by|reducing its hp maximum by")
def _drains(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    amount = _amount(cursor)
    return doing(d.Drain(amount)) if amount else None


@RULES(r"(?:regains?|recovers?|heals?(?: for)?|(?P<gains>gains?))(?: a number of)?")
def _heals(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    noun = "temporary hp" if words["gains"] else "hp"
    amount: d.Amount | None
    if cursor.take(rf"(?:this|that|the same) (?:number of|amount of|many) {noun}"):
        amount = d.Share(_type_before(cursor))
    elif cursor.take(noun):
        amount = _amount(cursor)
    elif not ((amount := _amount(cursor)) and cursor.take(noun)):
        return None
    table.colour(cursor)
    if not amount:
        return None
    heals = doing(d.TempHp(amount) if words["gains"] else d.Heal(amount))
    of_a_drain = "that amount" in cursor.text and " damage " not in cursor.text
    return ("as_much_as_drained", *heals) if of_a_drain else heals


@RULES(rf"{HAS} (?P<count>{COUNT}) (?:levels? of exhaustion|exhaustion levels?)")
def _exhausts(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return doing(d.Exhaust(count(words["count"])))


@RULES(
    rf"dies?|(?:is|are|be) (?:killed|slain)(?: outright)?"
    rf"|(?P<kills>kills {TARGET}(?: by(?: [a-zA-Z]+){{1,6}})?)"
)
def _dies(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    if words["kills"]:
        cursor.subject = "target"
    cursor.take(
        r"and (?:(?:its body )?(?:turns|crumbles) (?:in)?to (?:dust|ash)"
        r"|rises the (?:following|next)(?: [a-zA-Z]+){1,12})"
    )
    return doing(d.Become("dead"))


RULES.means(r"(?:drops?|is reduced|be reduced|falls?) to 0 hp", doing(d.Become("down")))
RULES.means(rf"{BE}(?:made )?(?:unconscious and )?stable", doing(d.Become("stable")))
RULES.means(
    r"(?:drops|releases) (?:that creature|the (?:grappled )?(?:target|creature))",
    doing(d.On("held", (d.End(("grappled",), own=True),), ("grappled",))),
)
RULES.means(r"loses? (?:its )?concentration", doing(d.BreakConcentration()))
_AILMENTS = {
    "curse": "Cursed", "disease": "Diseased", "poison": "poisoned", "blindness": "blinded",
    "deafness": "deafened", "paralysis": "paralyzed",
}  # fmt: skip
_AILMENT = rf"(?:{'|'.join(_AILMENTS)})s?"


@RULES(
    rf"(?:{BE}(?:freed from|cured of)|ending) (?:any|all) {_AILMENT}"
    rf"(?: (?:or |and )?{_AILMENT}){{0,6}}"
    rf"(?: (?:on|affecting|afflicting) {TARGET}(?: are neutralized)?)?"
)
def cures(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return doing(d.End(tuple(name for word, name in _AILMENTS.items() if word in words[0])))


@RULES(rf"{BE}(?:freed from|cured of) the (?P<names>{CONDITIONS_LISTED}) conditions?")
def _cures_conditions(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return doing(d.End(tuple(re.findall(CONDITION, words["names"]))))


RULES.means("ends effect(?: on itself)?", (Ends(),))
RULES.means(r"rolls (?:its |the )?damage dice three times instead of twice", ("dice_thrice",))


@RULES(rf"(?:ending|ends) {times.EFFECT}(?: on itself| early)?")
def _ending(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (Ends(times.host(words["effect"])),)


RULES.means(r"ending (?:the|this) (?:\w+ )?\w+(?: on itself)?(?= on a success $)", (Ends(),))
RULES.means(r"escapes(?= and| $)|is freed", (Ends(),))


@RULES(
    rf"(?:adds (?P<adds>{NUMBER}) to its|gains a \+(?P<gains>{NUMBER}) bonus to(?: its)?) ac "
    r"against (?:that|the|one|the triggering) (?:melee |ranged )?attack"
    r"(?: that would hit it)?(?: (?:possibly|potentially) causing (?:it|the attack) to miss)?"
)
def _parries(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return doing(d.Amend(ac=int(words["adds"] or words["gains"])))


@RULES(
    rf"(?:can )?(?:adds (?P<amount>{AMOUNT}) to the roll"
    r"|roll a (?P<die>d[1-9]\d?) and add it to the (?:result of the )?roll)"
)
def _helps(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return doing(d.Amend(add=words["amount"] or f"1{words['die']}"))


@RULES(rf"(?:can )?reduces? the damage(?: it takes)?(?: from the attack)? by (?P<amount>{AMOUNT})")
def _reduces(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return doing(d.Amend(reduce=words["amount"]))


RULES.means(
    r"(?:can )?halves? (?:the attacks damage(?: against it)?"
    r"|the damage(?: it takes)? from (?:that|the) attack)(?: round down)?",
    doing(d.Amend(halve=True)),
)
