"""Checks, saves that deal no damage, and dice for their own sake."""

import re

from msgspec.structs import replace

from rolegend_desktop.commandbar import figures
from rolegend_desktop.commandbar.clause import Clause
from rolegend_desktop.commandbar.deeds import blows, causes, conditions, saving
from rolegend_desktop.commandbar.intent import Intent, Select
from rolegend_desktop.commandbar.roster import SIDE_OF
from rolegend_desktop.commandbar.terms import Either, Term
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import parts_text
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.vocabulary import MAX_NAME_LENGTH, CreatureId

_ONE_D20 = re.compile(r"(?<![\w])1?d20(?![\w!])")
_KEPT = {"keep_high": "kh1", "keep_low": "kl1", "drop_low": "dl1"}
_OPPOSED_BY = {
    "athletics": ("athletics", "acrobatics"), "acrobatics": ("athletics",),
    "stealth": ("perception",), "perception": ("stealth",), "sleight of hand": ("perception",),
    "insight": ("deception",),
    **dict.fromkeys(("deception", "persuasion", "intimidation"), ("insight",)),
}  # fmt: skip
_ASKED_OF = ("roll", "makes", "for", "on", "deals", "with")


def _difficulty(clause: Clause) -> int | None:
    if not clause.has("dc"):
        word = clause.first("against")
        return (
            clause.figure("against", "the DC", 1)
            if word and clause.beside_number(word, 1)
            else None
        )
    owner = next((name for name in clause.every("who") if name.owns and name.marker), None)
    casting = clause.table.creatures[owner.who[0]].casting if owner else None
    if casting and not clause.beside_number(clause.every("dc")[0], 1, -1):  # Against Aria's DC.
        clause.use(owner, clause.first("dc"), clause.first("casts"), role="detail")
        return casting.dc
    dc = clause.figure("dc", "the DC")
    clause.allow("against", "at")
    return dc


def _totals(clause: Clause, targets: c.Targets) -> dict[CreatureId, int]:
    totals = saving.results(clause, targets)
    if totals.saved:
        raise Refused("Type the total, or leave it to be rolled.")
    if not totals.totals and (term := clause.first("amount")) and term.sign != "+":
        if clause.follows(term, "at") or len(targets) > 1:
            clause.allow(*_ASKED_OF, "save", "saves", "at")
            clause.either("Is that the DC?", term, f"dc {term.full}")
        if (total := clause.total()) is not None:
            return {targets[0]: total}
    return totals.totals


def check(clause: Clause) -> Intent | None:
    skill = clause.verb("skill")
    clause.verb("check")
    score = saving.score_of(clause)
    if not (skill or score) and clause.has("passive"):
        skill = Term("skill", clause.end, clause.end, "", value="perception")
    if not (skill or score):
        clause.whom(needed=False)
        clause.lacks("the skill or the ability")
    dc = _difficulty(clause)
    edge, passive = clause.one_of("advantage", "disadvantage"), bool(clause.take("passive"))
    clause.allow(*["at"] * bool(edge))
    # "Everyone roll Perception" is said to the players.
    everyone = [name for name in clause.names("", "from") if SIDE_OF.get(name.value) == "all"]
    if everyone or (passive and not clause.has("who") and not clause.context.selection):
        clause.use(*everyone)
        targets = tuple(each.id for each in clause.table.party)
    else:
        targets = clause.whom("from")
    command = c.MakeCheck(targets, skill.value if skill else "", score, dc)
    other = next((name for name in clause.every("who") if set(name.who).isdisjoint(targets)), None)
    if other and skill and (other.marker or (clause.follows(other, "skill") and _is_a_verb(skill))):
        clause.use(other, role="detail")  # Whom it is tried on, or against.
        if (theirs := clause.verb("skill")) and not (clause.has("passive", "dc") or edge):
            return _contest(clause, command, c.MakeCheck(other.who, theirs.value), other)
        if not theirs and clause.opposed() and not clause.has("amount", "passive"):
            clause.allow(*_ASKED_OF)
            clause.finish()
            answers = [f" {each}" for each in _OPPOSED_BY.get(skill.value, (skill.value,))]
            raise Either("Against which check?", other.end, other.end, answers)
        if theirs:
            clause.fail("Type each side’s check by itself.", theirs)
    clause.allow("uses")
    clause.use(*(term for term in clause.every("skill") if skill and term.value == skill.value))
    command = replace(command, totals=_totals(clause, targets))
    clause.allow(*_ASKED_OF)
    if passive:
        return _passive(clause, command)
    return Intent(
        replace(command, advantage=edge == "advantage", disadvantage=edge == "disadvantage")
    )


def _contest(clause: Clause, first: c.MakeCheck, second: c.MakeCheck, parting: Term) -> Intent:
    """A total is of the side that it stands on."""
    checks = [first, second]
    for term in clause.every("amount"):
        side = term.start > parting.start
        if term.number is None or term.sign or checks[side].totals:
            clause.fail("Type each side’s check by itself.", term)
        who = clause.one(checks[side].targets, "for each total").id
        checks[side] = replace(checks[side], totals={who: term.number})
        clause.use(term)
    clause.allow("roll", "rolled", "check")
    return Intent(c.Batch("A contest", tuple(checks)))


def _is_a_verb(skill: Term) -> bool:
    """Persuades, as against Persuasion or pers."""
    return not skill.value.startswith(skill.full.lower())


def _passive(clause: Clause, command: c.MakeCheck) -> Intent:
    """It only tells."""
    skill = command.skill or command.ability or ""
    return Intent(
        Select(command.targets), gist=figures.passives(clause.table, command.targets, skill)
    )


def saving_throw(clause: Clause) -> Intent | None:
    word = clause.every("score")[0]
    score = saving.score_of(clause)
    assert score
    clause.use(word, role="deed")
    dc = _difficulty(clause)
    _take_own_traits(clause)
    brought = clause.first("condition", "effect", "thing")
    if brought and not clause.has("or") and brought.start < word.start:
        return None
    if brought and brought.sense == "thing" and dc is None and not clause.has("amount"):
        return None  # The spell knows its DC.
    if brought and brought.sense == "condition" and clause.follows(brought, "against"):
        clause.allow("against", *["condition"] * (dc is None))
    cause = causes.take(clause, "against")
    on_failure = conditions.on_failure(clause)
    targets, magic = clause.whom("from"), clause.one_of("magical", "nonmagical")
    edge = clause.one_of("advantage", "disadvantage")
    number = clause.beside(word, 1, ("save", "saves"))
    # One number can't be the total of several.
    if dc is None and number and number.number and len(targets) > 1 and not clause.names("", "to"):
        dc = number.number
        clause.use(number)
    totals = _totals(clause, targets)
    saving.against_whom(clause)
    clause.allow("save", "saves", "other", *_ASKED_OF, *["at"] * bool(edge))
    if dc is None and on_failure:
        clause.lacks("the DC")
    if dc is None and not (totals or clause.has("save", "saves")):
        clause.either("A save, or a check?", word, f"{word.full} save", f"{word.full} check")
    legendary = saving.legendary(clause, targets)
    command = c.SavingThrow(targets, score, dc, totals, legendary, on_failure, cause.name)
    command = replace(command, advantage=edge == "advantage", disadvantage=edge == "disadvantage")
    magical = replace(command, magical=True)
    if magic or cause.magical:
        return Intent(command if magic == "nonmagical" else magical)
    return Intent(command, details=saving.magic_detail(clause.context, command, magical))


def _take_own_traits(clause: Clause) -> None:
    """One such as Danger Sense works by itself, whether or not it is named."""
    for name in clause.names("")[:1]:
        abilities = clause.table.creatures[name.who[0]].abilities
        if clause.thing(each.name for each in abilities if each.always and not each.steps):
            clause.allow("with", "uses")


def is_free_roll(clause: Clause) -> bool:
    return all(term.number is None and "d" in term.value.lower() for term in clause.every("amount"))


def dice(clause: Clause) -> Intent | None:
    if clause.has("who"):
        return None
    saved = {each.name: each.notation for each in clause.table.saved_rolls}
    name = clause.thing(saved) if clause.verb("roll") else None
    critical, edge = bool(clause.take("critical")), clause.one_of("advantage", "disadvantage")
    if name:
        notation = saved[name]
    elif edge and clause.has("roll") and not any(t.number is None for t in clause.every("amount")):
        bonus = next((term for term in clause.every("amount") if term.sign), None)
        clause.use(bonus)
        notation = f"d20{bonus.sign}{bonus.value}" if bonus else "d20"
    else:
        amounts = blows.typed_amounts(clause) or clause.lacks("some dice, such as 2d6")
        if len(amounts) == 2 and (bonus := amounts[1][0]).sign and not amounts[1][1]:
            joined = f"{amounts[0][0].value}{bonus.sign}{bonus.value}"  # d20 adv +5.
            amounts = [(amounts[0][0]._replace(value=joined), amounts[0][1])]
        parts = blows.blow(clause, amounts)
        if amounts[0][0].sign or not any(part.roll for part in parts):
            return None
        notation = parts_text(parts)
    if edge:
        clause.allow("with", "at")
        pair = "2d20kh1" if edge == "advantage" else "2d20kl1"
        notation, found = _ONE_D20.subn(pair, notation)
        if found != 1:
            raise Refused(f"{edge.capitalize()} needs one d20 to roll twice.")
    if kept := clause.one_of(*_KEPT):
        notation = re.sub(r"d\d+", rf"\g<0>{_KEPT[kept]}", notation, count=1)
    if clause.take("comment", "for") and (comment := clause.take("text", "cause", "thing")):
        name = comment.full[:MAX_NAME_LENGTH]
    return Intent(c.RollDice(notation, name or "", critical))
