"""Predicates that say how a creature is, for a while: conditions, curses, defences and bans."""

import re
from dataclasses import replace
from typing import Literal, cast

from rolegend_desktop.content.reader import damage, table, times
from rolegend_desktop.content.reader.clauses import (
    COINED,
    IMMUNE,
    Capacity,
    Ends,
    Meanings,
    Span,
    State,
)
from rolegend_desktop.content.reader.questions import WOUND
from rolegend_desktop.content.reader.words import (
    AMOUNT,
    BE,
    CONDITION,
    CONDITIONS_LISTED,
    COUNT,
    DAMAGE_TYPE,
    HAS,
    NUMBER,
    Cursor,
    Rules,
    count,
)
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.vocabulary import Condition, DamageType

RULES = Rules[Meanings]()


_LIMBS = rf"from (?:one of (?P<count>{COUNT})|both|all)"  # Each can hold one creature.


def _grant(*qualities: m.Quality, note: str = "") -> Meanings:
    return (State(modifiers=tuple(m.Grant(quality) for quality in qualities), note=note),)


def condition(cursor: Cursor, name: str) -> State:
    span = Span()
    if name == "grappled":
        if not cursor.sees(_LIMBS):
            table.colour(cursor)
        if escape := cursor.take(rf"escaped? dc (?P<dc>{NUMBER})|dc (?P<first>{NUMBER}) to escape"):
            span = Span(way_out=d.WayOut(int(escape["dc"] or escape["first"])))
    return State(cast(Condition, name), span=span)


@RULES(
    rf"(?:{HAS}|give it|with) the (?P<names>{CONDITION}(?: (?:and )?{CONDITION}){{0,13}}) "
    r"conditions?"
)
@RULES(rf"{BE}(?:knocked |rendered |left |pushed )?(?P<names>{CONDITION})(?! and stable)")
def _conditions(cursor: Cursor, words: re.Match[str]) -> Meanings:
    states = tuple(condition(cursor, name) for name in re.findall(CONDITION, words["names"]))
    limbs = cursor.sees(_LIMBS) if states[-1].condition == "grappled" else None
    table.colour(cursor)
    return (*states, Capacity("grappled", count(limbs["count"] or "one"))) if limbs else states


RULES.means(r"(?:falls?|is) asleep", (State("unconscious"),))


def named(name: str, *known_as: str, span: Span | None = None) -> State:
    return State(name=name, known_as=(name.lower(), *known_as), span=span or Span())


@RULES(rf"{BE}cursed(?: with(?P<with>(?: (?!and|for|until|if)[a-zA-Z]+){{1,3}}))?")
def _cursed(cursor: Cursor, words: re.Match[str]) -> Meanings:
    note = cursor.quote(words.start("with") - 4) if words["with"] else ""
    return (State(name="Cursed", known_as=("cursed",), note=note),)


RULES.means(
    rf"{BE}diseased|contracts? a disease(?! see )|{BE}infected with a disease", (named("Diseased"),)
)
RULES.means(rf"{HAS} an infernal wound", (named(WOUND, "wounded"),))
RULES.means(rf"{BE}possessed(?: by SELF)?", (named("Possessed"),))


@RULES(
    r"contracts? (?:an? |the )?(?:[a-z]+ ){0,3}?(?:disease|fever|plague|pox|sickness) "
    r"see (?:the )?(?:\w+ ){1,4}trait"
)
def _contracts_by_a_trait(cursor: Cursor, words: re.Match[str]) -> Meanings:
    """Its course is another entry's."""
    note = cursor.quote(words.start())
    return (replace(named("Diseased"), note=note),)


@RULES(
    r"contracts? (?:a disease called )?(?:the )?"
    r"(?:(?:[a-z]+ ){0,2}?(?:fever|rot|plague|pox|blight|sickness))"
)
def _contracts(cursor: Cursor, words: re.Match[str]) -> Meanings:
    """What a named disease does is the text's to say, or else the DM's to look up."""
    return (State(name="Diseased", known_as=("diseased", COINED)),)


RULES.means(r"starts? burning", (named("Burning"),))
RULES.means(
    r"(?:catch(?:es)?|catching)(?: on)? fire|ignites?|(?:is|be) set (?:on fire|alight|ablaze)",
    (named("On fire", "burning", COINED),),
)
RULES.means(r"isnt grappled(?= but)", (Ends("grappled"),))
RULES.append(
    (rf"{BE}no longer (?P<state>{times.STATE})", lambda cursor, words: (Ends(words["state"]),))
)


@RULES(r"goes (?P<word>berserk|feral|mad)")
def _goes(cursor: Cursor, words: re.Match[str]) -> Meanings:
    cursor.coined = words["word"]
    return (State(name=words["word"].title(), known_as=(COINED,)),)


_NO_REACTIONS = m.Grant("no_reactions")
_CONFUSION = d.Chance(
    "1d8",
    (
        (4, (d.Describe("does nothing this turn"),)),
        (6, (d.Describe("takes no action, and moves in a random direction"),)),
        (8, (d.Describe("makes a melee attack against a random creature within reach"),)),
    ),
)
_SPELLBOUND = d.Chance(
    "1d10",
    (
        (1, (d.Describe("takes no action, and moves in a random direction"),)),
        (6, (d.Describe("does nothing this turn"),)),
        (8, (d.Describe("makes a melee attack against a random creature within reach"),)),
        (10, (d.Describe("acts as it likes this turn"),)),
    ),
)
_LEVEL_UP = {
    "confused": State(
        None,
        (_NO_REACTIONS,),
        "A d8 each turn: 1–4 it does nothing, 5–6 it wanders, 7–8 it attacks at random",
        triggers=(d.Trigger("turn_starts", (_CONFUSION,)),),
    ),
    "rattled": State(None, (_NO_REACTIONS,), "No expertise dice"),
    "slowed": State(
        None,
        (_NO_REACTIONS, m.Add(("ac",), "-2"), m.Add(("save",), "-2", when=(p.Tagged(("dex",)),))),
        "Speed is halved. An action or a Bonus Action, not both. One attack a turn",
    ),
}


@RULES(rf"{BE}(?P<word>{'|'.join(_LEVEL_UP)})(?= for | until )")
def _level_up(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """Level Up's conditions, unless the text gives the word a meaning of its own."""
    word = words["word"]
    if re.search(rf"while [\w ]*{word}|{word} (?:creature|target)s? (?!can repeat|repeat)|spell",
                 cursor.whole, re.IGNORECASE):  # fmt: skip
        return None
    cursor.coined = word
    return (replace(_LEVEL_UP[word], name=word.title(), known_as=(COINED,)),)


_AS_THE_SPELL = {
    "bane": State(modifiers=(m.Add(("attack", "save"), "-1d4"),)),
    "confusion": State(
        None,
        (_NO_REACTIONS,),
        "A d10 each turn: 1 it wanders, 2–6 it does nothing, 7–8 it attacks at random",
        triggers=(d.Trigger("turn_starts", (_SPELLBOUND,)),),
    ),
    "slow": _LEVEL_UP["slowed"],
}


@RULES(
    rf"(?:{BE}affected (?:as (?:if|though) )?by|{BE}(?:slowed|confused) as(?: if by| per| by)?"
    r"|(?:acts?|behaves?) as (?:if|though) (?:it (?:is|were) )?"
    r"(?:affected by|under the (?:effects?|influence) of)|suffers? the effects? of) "
    rf"(?:a|the) (?P<spell>{'|'.join(_AS_THE_SPELL)}) spell"
)
def _as_the_spell(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """Unless the text says how it ends, the spell's own saves might be meant too."""
    ends = re.search(r"repeat|next turn", cursor.whole)
    return (_AS_THE_SPELL[words["spell"]],) if ends and cursor.subject == "target" else None


@RULES(
    rf"(?:takes?|taking|plus|suffers?)(?: a wound that deals)? (?P<amount>{AMOUNT}) ongoing "
    rf"(?P<type>{DAMAGE_TYPE}) damage"
)
def _ongoing(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """Level Up's term: it is taken at the end of each of the creature's turns."""
    hurt = d.Trigger("turn_ends", (d.Damage((damage.part(words["amount"], words["type"]),)),))
    name = f"Ongoing {words['type']} damage"
    return (State(name=name, known_as=("ongoing",), triggers=(hurt,)),)


@RULES(
    rf"(?:{HAS} (?P<noun>resistance|immunity|vulnerability)"
    rf"|{BE}(?P<is>resistant|immune|vulnerable)) to "
    rf"(?P<types>(?:all )?nonmagical|all|{DAMAGE_TYPE}(?: (?:and )?{DAMAGE_TYPE}){{0,12}}) "
    r"damage(?P<mundane> from nonmagical (?:attacks|weapons)|(?<=nonmagical damage) from weapons)?"
    r"(?P<sun> except the damage it takes from sunlight)?"
)
def _defends(cursor: Cursor, words: re.Match[str]) -> Meanings:
    kinds: dict[str, Literal["resistance", "immunity", "vulnerability"]] = {
        "r": "resistance",
        "i": "immunity",
        "v": "vulnerability",
    }
    mundane = words["mundane"] or "nonmagical" in words["types"]
    types = cast(
        list[DamageType | Literal["all"]], re.findall(DAMAGE_TYPE, words["types"]) or ["all"]
    )
    against = tuple(Defence(kind, ("magical",) if mundane else ()) for kind in types)
    sunburn = p.AllOf((p.Tagged(("radiant",)), p.Fact("sunlight")))
    when = (p.Not((sunburn,)),) if words["sun"] else ()
    defence = m.Defend(kinds[(words["noun"] or words["is"])[0]], against, when=when)
    return (State(modifiers=(defence,)),)


@RULES(rf"is (?P<how>resistant|vulnerable) to the (?P<names>{CONDITIONS_LISTED}) conditions?")
def _resists(cursor: Cursor, words: re.Match[str]) -> Meanings:
    """Black Flag's terms, for saves to avoid or end them."""
    edge = m.Advantage if words["how"] == "resistant" else m.Disadvantage
    against = p.Tagged(tuple(re.findall(CONDITION, words["names"])))
    return (State(modifiers=(edge(("save",), when=(against,)),)),)


@RULES(
    rf"(?:cant be|{BE}immune to (?:being|the)|has immunity to the) "
    rf"(?P<names>{CONDITIONS_LISTED})(?: conditions?)?"
)
def _cant_be(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (State(modifiers=(m.ImmuneTo(tuple(re.findall(CONDITION, words["names"]))),)),)


@RULES(rf"{BE}immune to")
def _immune_to_this(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """Whatever it calls it ("this hag's gaze"), it means this ability."""
    entry = cursor.context.entry
    start = cursor.at
    while not cursor.done and not cursor.sees("for|until"):
        if cursor.sees(rf"damage|{CONDITION}|and(?! \w+ lords)|or"):
            return None
        cursor.skip()
    said = cursor.text[start : cursor.at]
    if not entry or not said or cursor.done:
        return None
    when = () if " of all " in said or said.startswith("any ") else (p.Is("source"),)
    return (State(name=IMMUNE + entry, modifiers=(m.ImmuneTo((entry,), when=when),)),)


_BANS: dict[str, tuple[m.Quality, ...]] = {
    r"(?:take |use )?reactions": ("no_reactions",),
    r"(?:take|use) (?:any )?actions": ("no_attacks", "no_spells"),
    r"cast spells(?! with| that)": ("no_spells",),
    r"attack(?= or| $)": ("no_attacks",),
    r"regain hp(?! except| unless)": ("no_healing",),
    r"move(?= or| $)": ("speed_zero",),
    r"breathe|speak|teleport|fly|manipulate objects|stand up": (),
    r"cast spells (?:with|that (?:have|require)) (?:a )?verbal components?": (),
}
_BAN = f"(?:{'|'.join(_BANS)})"


@RULES(
    rf"(?:cant|{BE}unable to) (?:(?:{_BAN} (?:or |and )?){{1,5}}{_BAN}"
    r"|(?:take|use) (?:any )?actions)"
)
def _banned(cursor: Cursor, words: re.Match[str]) -> Meanings:
    said = [qualities for ban, qualities in _BANS.items() if re.search(ban, words[0])]
    note = cursor.quote(words.start())
    return _grant(*dict.fromkeys(sum(said, ())), note=note[0].upper() + note[1:])


RULES.means(
    r"cant (?:regain|recover) hp (?:by|through|from) (?:magic|magical (?:means|healing))"
    r"(?: though it can still regain hp from resting(?: and other nonmagical means)?)?",
    (State(modifiers=(m.Grant("no_healing", when=(p.Tagged(("spell", "magical")),)),)),),
)


@RULES(r"cant (?:regain|recover) hp(?P<except> except by magical means| unless it is underwater)?")
def _no_healing(cursor: Cursor, words: re.Match[str]) -> Meanings:
    unless = p.Fact("underwater") if "underwater" in words[0] else p.Tagged(("spell", "magical"))
    return (
        State(
            modifiers=(m.Grant("no_healing", when=(p.Not((unless,)),) if words["except"] else ()),)
        ),
    )


RULES.means(
    rf"(?:cant|{BE}unable to) (?:take|use) (?:a reaction|reactions)(?! or)", _grant("no_reactions")
)
RULES.means(
    r"cant (?:take|use) (?:(?:a )?bonus actions? or (?:a )?reactions?"
    r"|(?:a )?reactions? or (?:a )?bonus actions?)",
    _grant("no_reactions", note="No Bonus Actions"),
)
RULES.means(rf"(?:cant|{BE}unable to) cast spells(?! with| that)", _grant("no_spells"))
RULES.means(
    r"cant benefit from (?:being invisible|the invisible condition|invisibility)",
    (State(modifiers=(m.Suppress(("invisible",)),)),),
)
RULES.means(r"cant gain temporary hp", _grant("no_temp_hp"))
RULES.means(
    r"(?:hp maximum )?doesnt return to normal(?: when finishing a long rest)?",
    _grant("maximum_stays_down"),
)
RULES.means(
    r"(?:has a )?speed (?:is|of|becomes|(?:is reduced|drops|reduced) to) 0(?: feet)?"
    r"|reducing its speed to 0(?: feet)?|cant move(?! or| more| closer| toward| away| within)",
    _grant("speed_zero"),
)


@RULES(r"gains no benefit from (?:finishing )?(?:a )?(?P<rests>short or long|short|long) rests?")
def _no_rest(cursor: Cursor, words: re.Match[str]) -> Meanings:
    rests: dict[str, m.Quality] = {"short": "no_short_rest", "long": "no_long_rest"}
    return _grant(*(quality for rest, quality in rests.items() if rest in words["rests"]))


@RULES(
    r"(?:halving its speed|reducing its speed by \d+ feet)"
    r"|(?:walking |movement |flying )?speed (?:(?:is )?(?:halved|doubled)"
    r"|(?:decreases|increases|(?:is )?(?:reduced|increased)) by (?:\d+(?: feet)?|half))"
    r"|cant benefit from any bonus to its speed"
    r"|can (?:(?:only )?(?:take|use) (?:either |only )?an action or a bonus action"
    r"|(?:either )?move or (?:take|use) (?:one|an) action)(?: on (?:its turn|each of its turns))? "
    r"(?:but )?not both"
    r"|cant make more than one (?:melee or ranged )?attack (?:on|during) its turn"
    r"|cant (?:take|use) (?:a )?bonus actions?"
    r"|cant cast spells (?:with|that (?:have|require)) (?:a )?verbal components?"
    r"|cant (?:breathe|speak|teleport|fly)"
    r"|skin becomes \w+|can breathe (?:air and water|water|only underwater)"
    rf"|(?:{BE}(?:unable to (?:breathe|speak)(?: air)?|(?:at risk of )?suffocating)"
    r"|(?:begins|risks|starts) (?:suffocating|to suffocate))(?: unless it can breathe water)?"
    r"|has total cover (?:against|from) attacks (?:and other effects )?(?:from )?outside "
    r"(?:SELF|the \w+)"
    r"|moves with (?:it|SELF|the \w+)|ignores the (?:\w+ ){1,3}of other \w+"
    r"|is under SELFS control|loses control of its body"
    r"|is unable to interact with (?:physical )?objects"
    r"|cant (?:make|take) opportunity attacks(?: against SELF)?"
    r"|sheds (?:dim|bright) light in a \d+ feet radius"
    r"|drops (?:whatever|what) (?:it is|its) holding"
)
def _for_the_dm(cursor: Cursor, words: re.Match[str]) -> Meanings:
    """Speed, breath, cover and the count of actions are shown, and never enforced."""
    note = cursor.quote(words.start())
    return (State(note=note[0].upper() + note[1:]),)


_NOT_A_STATE = (
    r"(?:subject|(?:un)?affect|treat|transform|polymorph|reduc|target|forc|destroy|consider|turn"
    r"|allow|compell|mov|freed|cur|heal|kill|damag|banish|absorb|chang|dispell|remov)ed"
)


def coined(cursor: Cursor) -> Meanings | None:
    """A state that the text makes up: "becomes intangible". Later sentences say what it does."""
    words = cursor.take(
        rf"(?:(?:is|be|becomes?) |(?<=prone and ))(?!{_NOT_A_STATE} )(?P<word>[a-z]{{3,}}(?:ed"
        r"|en|ible)|overcome|stuck|caught|bound)"
    )
    if not words or cursor.subject != "target":
        return None
    if cursor.sees("with|in|inside|by|under|beneath|to"):
        table.pass_over(cursor)
    cursor.coined = words["word"]
    name = cursor.quote(words.start("word"))
    return (State(name=name[0].upper() + name[1:60], known_as=(COINED,)),)
