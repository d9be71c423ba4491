"""Predicates that say what happens at once: rolls, damage, healing, and other abilities."""

import re
from typing import cast

from rolegend_desktop.content.reader import damage, questions, table, targets, times
from rolegend_desktop.content.reader.clauses import (
    Again,
    Aim,
    Aside,
    Do,
    Ends,
    Meaning,
    Meanings,
    Outcome,
    Roll,
)
from rolegend_desktop.content.reader.lasting import BE, HAS
from rolegend_desktop.content.reader.words import (
    AMOUNT,
    CONDITION,
    COUNT,
    DAMAGE_TYPE,
    NUMBER,
    SCORE,
    SCORES,
    TARGET,
    Cursor,
    Rules,
    count,
)
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model.vocabulary import DamageType

RULES = Rules[Meanings]()
_SCORES = rf"(?P<scores>{SCORE}(?: or {SCORE})?)"
_MUST = r"(?:(?:must|has to|can|to) )?(?:succeeds? on|makes?(?: on)?|attempts?|rolls?|pass)"


def _do(*steps: d.Step) -> Meanings:
    return (Do(steps),)


def save(cursor: Cursor) -> d.Save | None:
    """ "DC 13 Wisdom saving throw", in any order."""
    words = cursor.take(rf"dc (?P<dc>{NUMBER}) {_SCORES} save") or cursor.take(
        rf"{_SCORES} save(?: dc (?P<dc>{NUMBER})| against SELFS spell save dc)?"
    )
    casting = cursor.context.casting
    if not words or not (words["dc"] or casting):
        return None
    cursor.take(r"(?:the )?(?:targets|creatures|its) choice")
    dc = int(words["dc"]) if words["dc"] or not casting else casting.dc
    return d.Save(tuple(SCORES[word] for word in words["scores"].split(" or ")), dc)


@RULES(rf"{_MUST} an?")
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


@RULES(r"fails? an?")
def _fails(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    step = save(cursor)
    return (Roll(step), Outcome("fail")) if step else None


@RULES(
    r"(?:(?:can|must) )?(?:repeats?|retry|retries|reattempts?) (?:the|this|that|its) "
    rf"(?:{SCORE} )?save|(?:can )?makes? another (?:{SCORE} )?save"
)
def _repeats(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (Again(),)


RULES.means(
    r"(?:is (?:subjected to|targeted once by)|suffers|must make) the following (?:effect|save)",
    ("following",),
)
RULES.means(
    r"(?:(?:takes?|taking) )?(?:only )?half"
    rf"(?: as much(?: damage)?|(?: of)?(?: the| that| this)?(?: {DAMAGE_TYPE})? damage)(?: only)?"
    r"|(?:takes?|taking) half(?= on)|half(?= on a)",
    ("half",),
)
RULES.means(
    r"(?:speed )?(?:isnt|doesnt|suffers no|takes no|with no|no(?= damage| other))"
    r"(?! return| attack| grappled but)(?: (?!and (?:is|it|the|takes|has)|on a|but)[a-zA-Z]+){1,9}",
    ("spared",),
)
RULES.means(
    r"cant (?:take|use) this action again until the start of its next turn", ("once_a_round",)
)
RULES.means(r"takes the \w+ damage(?= and is| the target is)", ("understood",))


@RULES(r"(?:takes?|taking|suffers?|suffering|is dealt|deals?)")
def _takes(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    if (words[0].startswith("deal")) != (cursor.subject == "self") and words[0].startswith("deal"):
        return None
    steps = damage.read(cursor)
    if words[0].startswith("deal"):
        cursor.subject = "target"
        cursor.take(f"to {TARGET}")
    return _do(*steps) if steps else None


@RULES(rf"loses? (?P<amount>{AMOUNT}) hp")
def _loses(cursor: Cursor, words: re.Match[str]) -> Meanings:
    table.colour(cursor)
    return _do(d.Damage((damage.part(words["amount"], None),)))


def _amount(cursor: Cursor) -> d.Amount | None:
    if words := cursor.take(damage.SHARE):
        types = (cast(DamageType, words["type"]),) if words["type"] else ()
        if "that amount" in words[0] and (
            earlier := re.search(rf"({DAMAGE_TYPE}) damage (?:taken|dealt)", cursor.text)
        ):
            types = (cast(DamageType, earlier[1]),)
        return d.Share(types, bool(words["half"]))
    words = cursor.take(AMOUNT)
    return words[0].strip() if words else None


@RULES(r"hp maximum (?:decreases|is reduced|reduced|drops) by|reducing its hp maximum by")
def _drains(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    amount = _amount(cursor)
    return _do(d.Drain(amount)) if amount else None


@RULES(r"(?:regains?|recovers?|heals?(?: for)?|(?P<gains>gains?))(?: a number of)?")
def _heals(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    noun = "temporary hp" if words["gains"] else "hp"
    amount: d.Amount | None
    if cursor.take(rf"(?:this|that|the same) (?:number of|amount of|many) {noun}"):
        earlier = re.search(rf"({DAMAGE_TYPE}) damage (?:taken|dealt)", cursor.text)
        amount = d.Share((cast(DamageType, earlier[1]),) if earlier else ())
    elif cursor.take(noun):
        amount = _amount(cursor)
    elif not ((amount := _amount(cursor)) and cursor.take(noun)):
        return None
    return _do(d.TempHp(amount) if words["gains"] else d.Heal(amount)) if amount else None


@RULES(rf"{HAS} (?P<count>{COUNT}) (?:levels? of exhaustion|exhaustion levels?)")
def _exhausts(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return _do(d.Exhaust(count(words["count"])))


@RULES(
    rf"dies?|{BE}(?:killed|slain)(?: outright)?"
    rf"|(?P<kills>kills {TARGET}(?: by(?: [a-zA-Z]+){{1,6}})?)"
)
def _dies(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    if words["kills"]:
        cursor.subject = "target"
    cursor.take(
        r"and (?:(?:its body )?(?:turns|crumbles) (?:in)?to (?:dust|ash)"
        r"|rises the (?:following|next)(?: [a-zA-Z]+){1,12})"
    )
    return _do(d.Become("dead"))


RULES.means(r"(?:drops?|is reduced|be reduced|falls?) to 0 hp", _do(d.Become("down")))
RULES.means(rf"{BE}(?:made )?(?:unconscious and )?stable", _do(d.Become("stable")))
RULES.means(
    r"(?:drops|releases) (?:that creature|the (?:grappled )?(?:target|creature))",
    _do(d.On("held", (d.End(("grappled",), own=True),), ("grappled",))),
)
RULES.means(r"loses? (?:its )?concentration", _do(d.BreakConcentration()))
_AILMENTS = {
    "curse": "Cursed", "disease": "Diseased", "poison": "poisoned", "blindness": "blinded",
    "deafness": "deafened", "paralysis": "paralyzed",
}  # fmt: skip
_AILMENT = rf"(?:{'|'.join(_AILMENTS)})s?"


@RULES(rf"{BE}(?:freed from|cured of) (?:any|all) {_AILMENT}(?: (?:or |and )?{_AILMENT}){{0,6}}")
def cures(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return _do(d.End(tuple(name for word, name in _AILMENTS.items() if word in words[0])))


@RULES(rf"(?:ending|ends) {times.EFFECT}(?: on itself| early)?")
def _ending(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (Ends(times.host(words["effect"])),)


RULES.means(r"escapes(?= and| $)|is freed", (Ends(),))


@RULES(
    rf"(?:adds (?P<adds>{NUMBER}) to its|gains a \+(?P<gains>{NUMBER}) bonus to(?: its)?) ac "
    r"against (?:that|the|one|the triggering) (?:melee |ranged )?attack"
    r"(?: that would hit it)?(?: (?:possibly|potentially) causing (?:it|the attack) to miss)?"
)
def _parries(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return _do(d.Amend(ac=int(words["adds"] or words["gains"])))


@RULES(
    rf"(?:can )?(?:adds (?P<amount>{AMOUNT}) to the roll"
    r"|roll a (?P<die>d[1-9]\d?) and add it to the (?:result of the )?roll)"
)
def _helps(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return _do(d.Amend(add=words["amount"] or f"1{words['die']}"))


@RULES(rf"(?:can )?reduces? the damage(?: it takes)?(?: from the attack)? by (?P<amount>{AMOUNT})")
def _reduces(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return _do(d.Amend(reduce=words["amount"]))


RULES.means(
    r"(?:can )?halves? (?:the attacks damage(?: against it)?"
    r"|the damage(?: it takes)? from (?:that|the) attack)(?: round down)?",
    _do(d.Amend(halve=True)),
)


@RULES(r"(?:can )?(?:uses spellcasting to cast|casts?)")
def _casts(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """The caster of spells takes the longest run of clauses that it understands."""
    if cursor.context.casts is None or cursor.subject != "self":
        return None
    joints = [joint.start() for joint in re.finditer(r"(?<= )and (?:it|SELF|the) ", cursor.text)]
    for end in (len(cursor.text), *(at for at in reversed(joints) if at > words.end())):
        cursor.at = end
        if (steps := cursor.context.casts(cursor.quote(words.end()))) is not None:
            return _do(*steps)
    return None


_COMMON = r"(?:dash|disengage|dodge|hide|help|search)"


@RULES(
    rf"(?:can )?(?:takes?|uses?) the (?P<names>{_COMMON}(?: (?:or |and )?{_COMMON}){{0,5}}) "
    r"actions?(?: as a bonus action)?"
)
def _common(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    def take(name: str) -> d.Step:
        # Dash and Disengage change nothing but the map.
        return (
            d.Describe(f"takes the {name} action")
            if name in ("Dash", "Disengage", "Search")
            else d.Use(name)
        )

    if cursor.subject != "self":
        return None
    names = [name.title() for name in re.findall(_COMMON, words["names"])]
    if " or " in words["names"]:
        return _do(d.Choose(tuple((name, (take(name),)) for name in names)))
    return _do(*map(take, names))


def _one_use(cursor: Cursor) -> tuple[list[str], int] | None:
    number = cursor.take(rf"makes? (?P<count>{COUNT})(?: second| additional)?")
    if number:
        cursor.take(r"(?:melee |ranged )?(?:weapon )?attacks? (?:with|using) (?:either )?its")
    elif not cursor.take(r"uses?(?: its)?|attacks? with(?: either)? its"):
        return None
    names: list[str] = []
    while True:
        at = cursor.at
        if names:
            cursor.take(r"or(?: its| an?| one)?")
        if (name := cursor.ability()) is None:
            cursor.at = at
            break
        names.append(name)
        cursor.take("attacks?|action")
    if len(names) > 1 and " or " not in cursor.text:
        return None
    return (names, count(number["count"]) if number else 1) if names else None


@RULES(r"(?:can )?(?:use its bonus action to )?(?P<verb>makes?|uses?|attacks?)")
def _uses(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    cursor.at = words.start("verb")
    if cursor.subject != "self" or (first := _one_use(cursor)) is None:
        return None
    names, number = first
    while other := cursor.attempt(lambda at: _one_use(at) if at.take("or") else None):
        if other[1] != number:
            return None
        names += other[0]
    aim: Meanings = ()
    if cursor.take("against|on") and not cursor.take(rf"{TARGET}|the triggering creature"):
        if (phrase := targets.read_phrase(cursor)) is None or phrase.area:
            return None
        aim = (phrase.aim,)
    cursor.take(r"as a bonus action|with a (?:range|reach) of \d+ feet")
    steps: d.Steps = (d.Use(names[0], number, tuple(names[1:])),)
    if cursor.take("with advantage"):
        rules = d.EffectRules(modifiers=(m.Advantage(("attack",)),))
        edge = d.Apply(cursor.context.entry or "Advantage", rules, until="this_turn_ends")
        steps = (d.On("self", (edge,)), *steps, d.On("self", (d.End((edge.name,)),)))
    return (*aim, Do(steps))


_MOVED = (
    r"(?:pushed|pulled|thrown|flung|hurled|dragged|moved|shoved|teleported|transported"
    r"|knocked back)"
)
_ASIDE_ENDS = (
    r"and|until|if|unless|while|but|provided|forcing|for|at which|when|or (?:uses|makes|takes)"
)


def _aside(cursor: Cursor, start: int, opening: bool) -> Meanings:
    aims: list[Meaning] = []
    while not (cursor.done or cursor.sees(_ASIDE_ENDS) or cursor.sees(table.MECHANICAL)):
        if cursor.at_pause and not cursor.sees(
            r"along|up|to|in|into|without|\d+|\w+ing(?! \d| half| prone)"
        ):
            break
        if cursor.sees("on a (?:fail|succ)\\w+"):
            break
        if not aims and (
            phrase := cursor.attempt(
                lambda at: targets.read_phrase(at, not at.sees("(?<!the )creatures"))
            )
        ):
            aim = phrase.aim
            aims.append(Aim(aim.limits, aim.needs, aim.area, passing=True))
        else:
            cursor.skip()
        cursor.take(r"and \d+ feet (?:wide|tall|high)|and half its speed")
    return (*aims, Aside(cursor.quote(start), opening))


@RULES(
    rf"{BE}(?:{_MOVED}|impaled)|(?:can )?(?:use its bonus action to )?{table.MOVES}"
    r"|begins to (?:turn to stone|hover|sink)|falls? overboard|reappears|disappears"
    r"|enters (?:the nearest|the creatures|a space)|can choose to be pushed"
)
def _moves(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return _aside(cursor, words.start(), opening=False)


def opening(cursor: Cursor) -> Meanings | None:
    """ "exhales fire in a 15-foot cone": any other verb of the creature's own."""
    start = cursor.at
    if cursor.subject != "self" or cursor.sees(
        r"gains|summons|loses|takes|makes|uses|has|is|ends|deals"
    ):
        return None
    if cursor.sees(table.MECHANICAL) or not cursor.take(
        r"[a-zA-Z]+s|can(?= (?:create|release|emit|target))"
    ):
        return None
    return _aside(cursor, start, opening=True)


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
