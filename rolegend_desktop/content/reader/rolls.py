"""Attack rolls, saves and checks, and the stock phrases for what comes of them."""

import re

from rolegend_desktop.content.reader import questions, targets, times
from rolegend_desktop.content.reader.clauses import (
    Again,
    Aim,
    Half,
    Meanings,
    Outcome,
    Roll,
    doing,
)
from rolegend_desktop.content.reader.words import (
    CONDITION,
    DAMAGE_TYPE,
    NUMBER,
    SCORE,
    SCORES,
    SKILL,
    TARGET,
    Cursor,
    Rules,
)
from rolegend_desktop.model import definitions as d

RULES = Rules[Meanings]()
_SCORES = rf"(?P<scores>{SCORE}(?: or {SCORE})?)"
_MUST = (
    r"(?:(?:must|has to|can|to) )?(?:succeeds? on|succeed o|makes?(?: on)?|attempts?|rolls?|pass)"
)


def save(cursor: Cursor) -> d.Save | None:
    """ "DC 13 Wisdom saving throw", in any order, or the "DC 13 Wis" of "DC 13 Wis half"."""
    numbered = rf"dc (?P<dc>{NUMBER}) {_SCORES}(?: saves?|(?= (?:half|for half|negates|not) ))"
    words = cursor.take(numbered) or cursor.take(
        rf"{_SCORES} save(?: dc (?P<dc>{NUMBER})| against SELFS spell save dc)?"
    )
    casting = cursor.context.casting
    if not words or not (words["dc"] or casting):
        return None
    cursor.take(r"(?:the )?(?:targets|creatures|its) choice")
    dc = int(words["dc"]) if words["dc"] or not casting else casting.dc
    return d.Save(tuple(SCORES[word] for word in words["scores"].split(" or ")), dc)


@RULES(rf"makes an? (?P<test>{SCORE} (?:{SKILL})) check")
def _checks(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """The creature's own, against no DC: "makes a Wisdom (Perception) check"."""
    alone = cursor.subject == "self" and cursor.done
    return doing(d.Check(times.skills(words["test"]))) if alone else None


@RULES(rf"{_MUST} an? (?P<score>{SCORE}) save(?! dc| against)")
def _saves_anew(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """With no DC, it is the save that was made before."""
    return (Again(SCORES[words["score"]]),) if cursor.after_a_save else None


@RULES(rf"{_MUST}(?: an?(?: successful)?|(?= dc))")
def _rolls(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    step: d.Save | d.Check | None = cursor.attempt(save)
    if step is None and not words[0].startswith("can") and (check := cursor.take(times.CHECK)):
        step = d.Check(times.skills(check["skills"]), int(check["dc"]))
    if step is None and (contest := cursor.take(rf"{_SCORES} contest against SELF")):
        step = d.Check(times.skills(contest["scores"]), contest=times.skills(contest["scores"]))
    if step is None:
        return None
    cursor.take(rf"against (?:this \w+|disease|poison|being {CONDITION})")
    return (Roll(step),)


@RULES(r"(?=dc \d+ \w+ save (?:or |$))dc")
def _bare_save(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """ "Each target: DC 13 Con save or be poisoned"."""
    cursor.at = words.start()
    step = save(cursor) if cursor.at_pause and cursor.subject == "target" else None
    return (Roll(step),) if step else None


@RULES(r"fails? an?")
def _fails(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    step = save(cursor)
    return (Roll(step), Outcome("fail")) if step else None


@RULES(
    r"(?:(?:can|must) )?(?:repeats?|repeating|retry|retries|reattempts?) (?:the|this|that|its) "
    rf"(?:{SCORE} )?save|(?:can )?makes? another (?:{SCORE} )?save|(?:can )?resave"
)
def _repeats(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (Again(SCORES.get(["", *words[0].split()][-2])),)


RULES.means(
    r"(?:is (?:subjected to|targeted once by)|suffers|must make) the following (?:effect|save)",
    ("following",),
)


@RULES(
    r"(?:(?:takes?|taking) )?(?:only )?half"
    rf"(?: as much(?: damage)?|(?: of)?(?: the| that| this)?(?: (?P<type>{DAMAGE_TYPE}))? damage"
    r"|(?= on a))(?: only)?"
)
def _half(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (Half(words["type"]),)


RULES.means(
    rf"(?:speed )?(?:isnt|doesnt|not(?= being| {CONDITION})|suffers no|takes no|with no"
    r"|no(?= damage| other))"
    r"(?! return| avoid| attack| grappled but)"
    r"(?: (?!and (?:is|it|the|takes|has)|on a|but)[a-zA-Z]+){1,9}",
    ("spared",),
)
RULES.means(
    r"cant (?:take|use) this action again until the start of its next turn", ("once_a_round",)
)
RULES.means(r"takes the \w+ damage(?= and is| the target is)", ("understood",))


def attack(cursor: Cursor) -> Meanings | None:
    """The line of an attack roll, up to its "Hit:"."""
    words = cursor.take(
        r"(?P<reach>melee or ranged|ranged or melee|melee|ranged)"
        r"(?: weapon| (?P<spell>spell)| magic)? attack(?: roll)? "
        r"(?P<bonus>[+-]?\d{1,3})(?: to hit)?"
    )
    casting = cursor.context.casting
    if words:
        bonus = int(words["bonus"])
    elif casting and (
        words := cursor.take(
            rf"make a (?P<reach>melee|ranged) (?P<spell>spell) attack(?: against {TARGET})?"
        )
    ):
        bonus = casting.attack
    else:
        return None
    edge = cursor.attempt(
        lambda at: questions.read(at) if at.take("with advantage(?: if| when)?") else None
    )
    reach = words["reach"]
    step = d.Attack(
        bonus,
        reach="ranged" if reach == "ranged" else "melee",
        either_reach=" or " in reach,
        spell=bool(words["spell"]),
        advantage_when=edge or (),
    )
    return (Roll(step),)


def attack_targets(cursor: Cursor) -> Aim:
    """ "reach 5 ft., one Large or smaller creature"."""
    cursor.take(r"\d+(?: \d+)? feet")
    while cursor.take(r"(?:or |and )?(?:reach|ranged?)(?: of)?(?: \d+(?! \w+ damage)| feet){1,4}"):
        pass
    phrase = cursor.attempt(
        lambda at: None if at.sees(r"\d+ \w+ damage") else targets.read_phrase(at)
    )
    return phrase.aim if phrase else Aim()
