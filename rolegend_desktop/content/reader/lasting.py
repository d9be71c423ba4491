"""Predicates that say how a creature is, for a while: conditions, holds, bonuses and bans."""

import re
from typing import Literal, cast

from rolegend_desktop.content.reader import damage, table, targets, times
from rolegend_desktop.content.reader.clauses import Do, Ends, Meanings, Span, State
from rolegend_desktop.content.reader.questions import WOUND
from rolegend_desktop.content.reader.words import (
    AMOUNT,
    CONDITION,
    DAMAGE_TYPE,
    NUMBER,
    SCORE,
    SCORES,
    TARGET,
    Cursor,
    Rules,
)
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.vocabulary import SKILLS, Condition, DamageType

RULES = Rules[Meanings]()
BE = r"(?:(?:is|are|be|becomes?|becoming|being|falls?|falling|turns?|lands?|remains?) )?"
HAS = r"(?:has|have|having|gains?|gaining|suffers?|takes?|gets?|receives?)"
_CONDITIONS = rf"{CONDITION}(?: (?:and |or )?{CONDITION}){{0,13}}"
_SKILL = "|".join(SKILLS)
_Rolls = list[tuple[tuple[m.D20, ...], p.When]]


def _grant(*qualities: m.Quality, note: str = "") -> Meanings:
    return (State(modifiers=tuple(m.Grant(quality) for quality in qualities), note=note),)


def _condition(cursor: Cursor, name: str) -> State:
    span = Span()
    if name == "grappled":
        table.colour(cursor)
        if escape := cursor.take(rf"escape dc (?P<dc>{NUMBER})|dc (?P<first>{NUMBER}) to escape"):
            span = Span(way_out=d.WayOut(int(escape["dc"] or escape["first"])))
    return State(cast(Condition, name), span=span)


@RULES(
    rf"(?:{HAS}|give it|with) the (?P<names>{CONDITION}(?: (?:and )?{CONDITION}){{0,13}}) "
    r"conditions?"
)
@RULES(rf"{BE}(?:knocked |rendered |left |pushed )?(?P<names>{CONDITION})")
def _conditions(cursor: Cursor, words: re.Match[str]) -> Meanings:
    states = tuple(_condition(cursor, name) for name in re.findall(CONDITION, words["names"]))
    table.colour(cursor)
    return states


RULES.means(r"falls? asleep", (State("unconscious"),))


@RULES(rf"(?:can )?grapples? {TARGET}")
def _grapples(cursor: Cursor, words: re.Match[str]) -> Meanings:
    cursor.subject = "target"
    return (_condition(cursor, "grappled"),)


def _named(name: str, *known_as: str, span: Span | None = None) -> State:
    return State(name=name, known_as=(name.lower(), *known_as), span=span or Span())


_FREED_BY_DEATH = Span(ends_on=("source_dies",))


@RULES(rf"{BE}(?P<how>swallowed|engulfed)(?: whole)?(?: by SELF)?")
def _swallowed(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (_named(words["how"].title(), span=_FREED_BY_DEATH),)


@RULES(r"(?P<how>swallow|engulf)s")
def _swallows(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    phrase = None if cursor.take(TARGET) else targets.read_phrase(cursor)
    if cursor.at == words.end():
        return None
    cursor.subject = "target"
    state = _named(f"{words['how'].title()}ed", span=_FREED_BY_DEATH)
    if phrase and words["how"] == "engulf" and phrase.needs:
        state = _named("Engulfed", span=Span(host="grappled"))
    return (phrase.aim, state) if phrase else (state,)


@RULES(rf"attaches(?: itself)? to {TARGET}")
def _attaches(cursor: Cursor, words: re.Match[str]) -> Meanings:
    cursor.subject = "target"
    return (_named("Attached", span=_FREED_BY_DEATH),)


@RULES(rf"(?:attaches (?:to|by engulfing) the targets head|covers {TARGET})")
def _covers(cursor: Cursor, words: re.Match[str]) -> Meanings:
    cursor.subject = "target"
    return ("understood",)


@RULES(rf"{BE}cursed(?: with(?P<with>(?: (?!and|for|until|if)[a-zA-Z]+){{1,3}}))?")
def _cursed(cursor: Cursor, words: re.Match[str]) -> Meanings:
    note = cursor.quote(words.start("with") - 4) if words["with"] else ""
    return (State(name="Cursed", known_as=("cursed",), note=note),)


RULES.means(
    rf"{BE}diseased|contracts? a disease|{BE}infected with a disease", (_named("Diseased"),)
)
RULES.means(rf"{HAS} an infernal wound", (_named(WOUND, "wounded"),))
RULES.means(rf"{BE}possessed(?: by SELF)?", (_named("Possessed"),))
RULES.means(r"starts? burning", (_named("Burning"),))
RULES.means(
    r"(?:catch(?:es)?|catching)(?: on)? fire|ignites?|(?:is|be) set (?:on fire|alight|ablaze)",
    (_named("On fire", "burning"),),
)
RULES.means(r"isnt grappled(?= but)", (Ends("grappled"),))
RULES.append(
    (rf"{BE}no longer (?P<state>{times.STATE})", lambda cursor, words: (Ends(words["state"]),))
)


@RULES(rf"(?:takes?|taking) (?P<amount>{AMOUNT}) ongoing (?P<type>{DAMAGE_TYPE}) damage")
def _ongoing(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """Level Up's term: it is taken at the end of each of the creature's turns."""
    hurt = d.Trigger("turn_ends", (d.Damage((damage.part(words["amount"], words["type"]),)),))
    name = f"Ongoing {words['type']} damage"
    return (State(name=name, known_as=("ongoing",), triggers=(hurt,)),)


def _one_roll(cursor: Cursor) -> _Rolls | None:
    words = cursor.take(
        rf"(?:all |its |an? |any )?(?:(?P<scores>(?:{SCORE}|{_SKILL})"
        rf"(?: (?:and |or )?(?:{SCORE}|{_SKILL})){{0,8}}) (?:based )?)?"
        r"(?P<reach>melee |ranged |weapon |spell )?(?:ability )?"
        r"(?P<kind>attack rolls?|attacks?|checks?|saves?|d20 tests?|death saves)"
    )
    if not words:
        return None
    kind = words["kind"].split()[0].removesuffix("s")
    on: tuple[m.D20, ...] = (
        ("attack", "save", "check")
        if kind == "d20"
        else ("save",)
        if kind == "death"
        else (cast(m.D20, kind),)
    )
    when: p.When = (p.Tagged(("death_save",)),) if kind == "death" else ()
    if said := words["scores"]:
        tags = re.findall(_SKILL, said) or [SCORES[word] for word in said.split() if word in SCORES]
        tagged = p.Tagged(tuple(tags))
        # A stat block doesn't say which score an attack uses: a melee weapon's is Strength.
        brawn = p.AllOf((p.Tagged(("melee",)), p.Not((p.Tagged(("dex", "spell")),))))
        when = (p.AnyOf((tagged, brawn)),) if "attack" in on and "str" in tags else (tagged,)
    if words["reach"]:
        when += (p.Tagged((words["reach"].strip(),)),)
    if cursor.take(r"(?:made )?to maintain (?:its )?concentration"):
        when += (p.Tagged(("concentration",)),)
    elif cursor.take(r"against (?:spells and (?:other )?magical effects|magic)"):
        when += (p.Tagged(("magical",)),)
    elif against := cursor.take(
        r"(?:against being|to avoid(?: or end)? (?:being|the)) "
        rf"(?:knocked )?{_CONDITIONS}(?: conditions?)?"
    ):
        when += (p.Tagged(tuple(re.findall(CONDITION, against[0]))),)
    return [(on, when)]


def read_rolls(cursor: Cursor) -> _Rolls | None:
    """ "attack rolls, Strength checks, and Strength saves"."""
    rolls = _one_roll(cursor)
    while rolls:
        at = cursor.at
        cursor.take(r"(?:and|or)(?: on)?")
        more = _one_roll(cursor)
        if more is None or cursor.sees("against (?:it|the target|SELF) (?:has|have)"):
            cursor.at = at
            break
        rolls += more
    return rolls


def _edge(word: str, on: tuple[m.D20, ...], when: p.When = ()) -> m.Modifier:
    return m.Advantage(on, when=when) if word == "advantage" else m.Disadvantage(on, when=when)


_EDGE = "(?P<edge>advantage|disadvantage)"


@RULES(
    rf"{HAS} {_EDGE} on (?:the|its) next (?P<kind>attack|save|ability check)(?: roll)?"
    r"(?: it makes)?"
)
def _next_roll(cursor: Cursor, words: re.Match[str]) -> Meanings:
    on = cast(m.D20, words["kind"].split()[-1])
    return (
        State(
            modifiers=(_edge(words["edge"], (on,)),), span=Span(ends_on=(cast(d.Moment, f"{on}s"),))
        ),
    )


RULES.means(
    r"(?:has advantage on (?:the attack roll|its attack roll|attack rolls to do so)"
    r"|makes this attack with advantage)",
    (State(modifiers=(m.Advantage(("attack",)),)),),
)


@RULES(rf"(?:{HAS} )?{_EDGE} on")
def _has_edge(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    rolls = read_rolls(cursor)
    return (
        (State(modifiers=tuple(_edge(words["edge"], *roll) for roll in rolls)),) if rolls else None
    )


@RULES("makes?")
def _makes_with_edge(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    rolls = None if cursor.sees("an?") else read_rolls(cursor)
    edge = cursor.take(f"with {_EDGE}")
    return (
        (State(modifiers=tuple(_edge(edge["edge"], *roll) for roll in rolls)),)
        if rolls and edge
        else None
    )


def attacks_against(cursor: Cursor) -> tuple[State, Span | None] | None:
    """ "attack rolls against it have Advantage", whose subject is no creature."""
    words = cursor.take(
        r"(?:all |(?P<next>the next ))?attack(?: rolls?|s)? (?:made )?(?:against|on) "
        r"(?P<whom>it|SELF|(?:the|a) (?:target|creature))"
    )
    span = words and times.duration(cursor)
    if not words or not (edge := cursor.take(rf"(?:has|have|(?:is|are) made with) {_EDGE}")):
        return None
    if words["whom"] != "it":
        cursor.subject = "self" if words["whom"] == "SELF" else "target"
    own = Span(ends_on=("attacked",)) if words["next"] else Span()
    return State(modifiers=(_edge(edge["edge"], ("attacked",)),), span=own), span or None


def _added(cursor: Cursor, amount: str) -> Meanings | None:
    amount = amount.removeprefix("+")
    changes: list[m.Modifier] = []
    while True:
        at = cursor.at
        if changes:
            cursor.take("and(?: to)?")
        if cursor.take("(?:its )?ac"):
            changes.append(m.Add(("ac",), amount))
        elif cursor.take("(?:its )?damage rolls"):
            changes.append(m.Add(("damage",), amount))
        elif rolls := read_rolls(cursor):
            changes += [m.Add(on, amount, when=when) for on, when in rolls]
        else:
            cursor.at = at
            return (State(modifiers=tuple(changes)),) if changes else None


@RULES(rf"{HAS} an? (?P<amount>[+-]{NUMBER}) (?:bonus|penalty) (?:to|on)")
def _bonus(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    return _added(cursor, words["amount"])


@RULES(
    r"(?:must |can )?(?P<verb>add|subtract)s? (?:a )?(?P<amount>[1-9]?d[1-9]\d?|\d{1,2}) "
    r"(?:to|from)"
)
def _adds(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    amount = re.sub("^d", "1d", words["amount"])
    return _added(cursor, amount if words["verb"] == "add" else f"-{amount}")


@RULES(r"rolls (?:a )?(?P<amount>[1-9]?d[1-9]\d?) whenever it makes")
def _rolls_and_adds(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    rolls = read_rolls(cursor)
    verb = cursor.take(
        r"and (?P<verb>add|subtract)s the number rolled (?:to|from) the (?:d20 test|roll|total)"
    )
    if not rolls or not verb:
        return None
    amount = "-" * (verb["verb"] == "subtract") + re.sub("^d", "1d", words["amount"])
    return (State(modifiers=tuple(m.Add(on, amount, when=when) for on, when in rolls)),)


@RULES(rf"ac (?P<verb>increases|decreases|is reduced|is increased) by (?P<amount>{NUMBER})")
def _armour_class(cursor: Cursor, words: re.Match[str]) -> Meanings:
    sign = "" if "increase" in words["verb"] else "-"
    return (State(modifiers=(m.Add(("ac",), sign + words["amount"]),)),)


@RULES(
    rf"(?:{HAS} (?P<noun>resistance|immunity|vulnerability)"
    rf"|{BE}(?P<is>resistant|immune|vulnerable)) to "
    rf"(?P<types>all|nonmagical|{DAMAGE_TYPE}(?: (?:and )?{DAMAGE_TYPE}){{0,12}}) "
    r"damage(?P<mundane> from nonmagical (?:attacks|weapons))?"
)
def _defends(cursor: Cursor, words: re.Match[str]) -> Meanings:
    kinds: dict[str, Literal["resistance", "immunity", "vulnerability"]] = {
        "r": "resistance",
        "i": "immunity",
        "v": "vulnerability",
    }
    mundane = words["mundane"] or words["types"] == "nonmagical"
    types = cast(
        list[DamageType | Literal["all"]], re.findall(DAMAGE_TYPE, words["types"]) or ["all"]
    )
    against = tuple(Defence(kind, ("magical",) if mundane else ()) for kind in types)
    return (State(modifiers=(m.Defend(kinds[(words["noun"] or words["is"])[0]], against),)),)


@RULES(
    rf"(?:cant be|{BE}immune to (?:being|the)|has immunity to the) "
    rf"(?P<names>{_CONDITIONS})(?: conditions?)?"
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
    when = () if " of all " in said else (p.Is("source"),)
    return (State(name=f"Immune to {entry}", modifiers=(m.ImmuneTo((entry,), when=when),)),)


@RULES(r"cant (?:regain|recover) hp(?P<except> except by magical means| unless it is underwater)?")
def _no_healing(cursor: Cursor, words: re.Match[str]) -> Meanings:
    unless = p.Fact("underwater") if "underwater" in words[0] else p.Tagged(("spell", "magical"))
    return (
        State(
            modifiers=(m.Grant("no_healing", when=(p.Not((unless,)),) if words["except"] else ()),)
        ),
    )


RULES.means(r"cant (?:take|use) (?:a reaction|reactions)(?! or)", _grant("no_reactions"))
RULES.means(
    r"cant (?:take|use) (?:(?:a )?bonus actions? or (?:a )?reactions?"
    r"|(?:a )?reactions? or (?:a )?bonus actions?)",
    _grant("no_reactions", note="No Bonus Actions"),
)
RULES.means(r"cant cast spells(?! with| that)", _grant("no_spells"))
RULES.means(r"cant (?:breathe )?speak or cast spells", _grant("no_spells", note="Can’t speak"))
RULES.means(r"cant gain temporary hp", _grant("no_temp_hp"))
RULES.means(
    r"(?:hp maximum )?doesnt return to normal(?: when finishing a long rest)?",
    _grant("maximum_stays_down"),
)
RULES.means(
    r"(?:has a )?speed (?:is|of|becomes|(?:is reduced|drops|reduced) to) 0(?: feet)?"
    r"|cant move(?! or| more)",
    _grant("speed_zero"),
)


@RULES(r"gains no benefit from (?:finishing )?(?:a )?(?P<rests>short or long|short|long) rests?")
def _no_rest(cursor: Cursor, words: re.Match[str]) -> Meanings:
    rests: dict[str, m.Quality] = {"short": "no_short_rest", "long": "no_long_rest"}
    return _grant(*(quality for rest, quality in rests.items() if rest in words["rests"]))


@RULES(
    r"(?:walking )?speed (?:(?:is )?(?:halved|doubled)"
    r"|(?:decreases|increases|(?:is )?(?:reduced|increased)) by (?:\d+ feet|half))"
    r"|cant benefit from any bonus to its speed"
    r"|can (?:(?:only )?(?:take|use) (?:either |only )?an action or a bonus action"
    r"|(?:either )?move or (?:take|use) (?:one|an) action)(?: on (?:its turn|each of its turns))? "
    r"(?:but )?not both"
    r"|cant make more than one (?:melee or ranged )?attack (?:on|during) its turn"
    r"|cant (?:take|use) (?:a )?bonus actions?"
    r"|cant cast spells (?:with|that (?:have|require)) (?:a )?verbal components?"
    r"|cant (?:breathe|speak|teleport|fly)(?: or (?:breathe|speak))?"
    rf"|(?:{BE}(?:unable to (?:breathe|speak)(?: air)?|(?:at risk of )?suffocating)"
    r"|(?:begins|risks|starts) (?:suffocating|to suffocate))(?: unless it can breathe water)?"
    r"|has total cover (?:against|from) attacks (?:and other effects )?(?:from )?outside "
    r"(?:SELF|the \w+)"
    r"|moves with (?:it|SELF|the \w+)|ignores the (?:\w+ ){1,3}of other \w+"
    r"|is under SELFS control|loses control of its body"
    r"|is unable to interact with (?:physical )?objects"
    r"|cant be targeted by SELFS \w+|drops (?:whatever|what) (?:it is|its) holding"
)
def _for_the_dm(cursor: Cursor, words: re.Match[str]) -> Meanings:
    """Speed, breath, cover and the count of actions are shown, and never enforced."""
    note = cursor.quote(words.start())
    return (State(note=note[0].upper() + note[1:]),)


# What holding a creature does to the holder.

RULES.means(
    r"cant (?:use the same [a-z ]{1,30}? (?:on|against) (?:another|other) targets?)",
    ("understood",),
)
RULES.means(
    r"cant (?:(?!other |another |a different |or |and )[a-zA-Z]+ ){1,6}"
    r"(?:another|a different|other) (?:target|creature)s?"
    r"(?: with (?:its|this)(?: (?!and )[a-z]+){1,3})?"
    r"|can (?:\w+ only|only \w+|make this attack only against|attack no other creature except) "
    r"the (?:grappled )?(?:target|creature)",
    ("one_victim",),
)
RULES.means(
    r"halves the damage it takes(?: round(?:ed)? down)? and the target takes the same amount of "
    r"damage",
    ("shares_damage",),
)


@RULES(r"(?:can )?automatically hits? the (?:grappled )?(?:target|creature) with (?:its|this)")
def _hits_by_itself(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    name = cursor.ability() or (cursor.context.entry if cursor.take("attack") else None)
    if not name:
        return None
    return (State(modifiers=(m.Automatic(("attack",), True, when=(p.Tagged((name.lower(),)),)),)),)


@RULES(r"(?:cant (?:use|make)(?: its)?|(?P<this>cant take this action|doesnt attack))")
def _cant_use(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    names = [cursor.context.entry if words["this"] else cursor.ability()]
    cursor.take("attacks?")
    if cursor.take("or(?: use)?"):
        names.append(cursor.ability())
    if cursor.subject != "self" or not all(names):
        return None
    return (State(modifiers=(m.Forbid(tuple(name for name in names if name)),)),)


@RULES(
    r"(?:shape ?shifts|polymorphs|transforms|changes (?:its )?(?:form|shape))"
    r"(?= .*(?:true|normal|\w+ its \w+) (?:\w+ )?form)"
)
def _changes_shape(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """Only the look and size change here: a sentence about new statistics stands by itself."""
    rest = cursor.rest.replace("while retaining its game statistics ", "")
    if (
        cursor.subject != "self"
        or table.is_mechanical(rest)
        or not re.search(" or .*its .*form ", rest)
    ):
        return None
    cursor.at = len(cursor.text)
    name = "Shape-shifted"
    changed = d.Apply(name, d.EffectRules(ends_on=("dies",)))
    return (Do((d.Choose((("New form", (changed,)), ("True form", (d.End((name,)),)))),)),)
