"""Clauses about an earlier effect, whose subject is no creature or not the one that matters."""

import re
from dataclasses import replace
from typing import Literal

from rolegend_desktop.content.reader import (
    damage,
    deeds,
    holds,
    questions,
    rolls,
    table,
    targets,
    times,
)
from rolegend_desktop.content.reader.clauses import (
    COINED,
    LATEST,
    Aside,
    Capacity,
    Die,
    Do,
    Ends,
    Lasts,
    Meanings,
    Regurgitates,
    Sated,
    Span,
    Spares,
    Worsens,
)
from rolegend_desktop.content.reader.times import AN_ACTION, ANYONE, CHECK, EFFECT, STATE
from rolegend_desktop.content.reader.words import (
    AMOUNT,
    CONDITION,
    COUNT,
    NUMBER,
    SIZE,
    TARGET,
    Cursor,
    Rules,
    count,
)
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p

RULES = Rules[Meanings]()
_VICTIM = rf"(?:the|an?|any) (?:(?:{STATE}) )?(?:target|creature)(?: (?:{STATE}) in this way)?"
_REDUCTION = r"(?:this|the) (?:hp (?:maximum )?)?reduction(?: to the targets hp maximum)?"
_FALLS_OUT = Span(
    triggers=(d.Trigger("source_dies", (d.On("self", (d.Apply("prone"), d.End())),)),)
)


def _the_rest(cursor: Cursor, allowed: str) -> bool:
    """Takes what is left of the sentence, if it is all about `allowed` and the map."""
    if table.is_mechanical(re.sub(rf"(?:{allowed}) ", "", cursor.rest)):
        return False
    cursor.at = len(cursor.text)
    return True


RULES.means(
    rf"{_REDUCTION} lasts until (?:the \w+|it) "
    r"(?:finishes|completes) a long rest"
    rf"|{TARGET} dies if (?:(?:this|the) \w+ reduces its hp maximum"
    r"|its hp maximum (?:is reduced|drops)) to 0"
    r"|if (?:(?:this|the) \w+ reduces the targets hp maximum to 0"
    r"|the targets hp maximum drops to 0 as a result of this \w+) "
    rf"{TARGET} dies(?: and its body turns to dust)?",
    ("drain_as_usual",),
)


@RULES(rf"{_REDUCTION} lasts until")
def _drain_lasts(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    span = times.endings(cursor)
    if span == Span(ends_on=("short_rest", "long_rest")):
        return ("drain_ends_on_a_rest",)
    return ("drain_stays",) if span and (span.host or span.notes) else None


@RULES(
    rf"(?:otherwise )?(?:{EFFECT} (?:lasts?(?: for| until)?"
    r"|(?:ends?|closes)(?: early)?(?: (?:for|on) (?:the|a) (?:target|creature))?(?: early)? "
    r"(?:if|when|after))"
    r"|the (?:spell|song) ends (?:early )?(?:if|when)"
    rf"|(?P<wakes>{TARGET}|(?:an?|the) (?:sleeping|unconscious) (?:target|creature)) "
    r"(?:wakes(?: up)?|awakens)(?: early)? (?:if|when))"
)
def _lasts(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    span = times.endings(cursor)
    return (
        (Lasts(span, "unconscious" if words["wakes"] else times.host(words["effect"] or "effect")),)
        if span
        else None
    )


@RULES(r"^if(?= .* ends )")
def _ends_if(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """ "If the target takes fire damage, the effect ends": its last words read as a host."""
    span = times.endings(cursor)
    cursor.take("early|(?:on|for) it")
    if not (span and span.host and cursor.done) or span == Span(host=span.host):
        return None
    return (Lasts(replace(span, host=""), span.host),)


@RULES(
    rf"(?:alternatively )?(?:{_VICTIM} (?:can be|is) (?:freed|released)"
    r"|the (?!target|creature)\w+ (?:(?:crumble|melt|dissolve|close|stop)s?|detach(?:es)?"
    r"|(?:pop|fall)s? (?:out|off))"
    r"(?: (?:to|of) (?:the )?\w+)?) (?:if|when)"
)
def _undone_if(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    cursor.subject = "target"
    span = times.endings(cursor)
    # Only what befalls the target shows that the thing is its effect, and not part of the map.
    return (Lasts(span),) if span and span.triggers else None


@RULES(
    rf"if SELF dies {_VICTIM} is (?:released|freed|expelled)"
    r"(?: (?:in|into) an? (?:unoccupied )?space within \d+ feet of (?:SELF|it))?(?= $)"
)
def _released_by_death(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (Lasts(Span(ends_on=("source_dies",))),)


@RULES(
    r"(?:SELF can detach itself(?: \w+){1,12} which )?it does(?: so)? (?:after|once) it "
    rf"(?:drains|has drained) (?P<hp>{NUMBER}) hp(?: of blood)?(?: from (?:the|its) target)? "
    r"or the target dies"
)
def _drinks_its_fill(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (Sated(int(words["hp"])),)


# One limb of several: which of them strikes is the DM's to say.
RULES.means(
    r"(?:this|that) \w+ (?:can only attack the grappled target"
    r"|cant (?:be used to )?attack (?:another|a different) (?:target|creature))"
    r"|an? \w+ that is (?:being used to grapple|grappling) a creature can (?:be used )?only "
    r"(?:to )?attack that creature",
    ("understood",),
)
RULES.means(
    r"if this damage would reduce a small or larger (?:target|creature) to 0 hp "
    rf"{TARGET} takes no damage(?: from this attack)?",
    ("never_fells",),
)
RULES.means(
    r"a creature that chooses not to be pushed suffers the consequences of a failed save",
    (Spares((p.Fact("Won’t be pushed"),), "fails"),),
)


@RULES(rf"both the (?P<one>{CONDITION}) and (?P<other>{CONDITION}) conditions end (?:if|when)")
def _both_end(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    span = times.endings(cursor)
    return (Lasts(span, words["one"]), Lasts(span, words["other"])) if span else None


@RULES(r"once SELF goes COINED it (?:continues to (?:be COINED|do so)|remains so) until")
def _goes_on(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    cursor.subject = "self"
    span = times.endings(cursor)
    return (Lasts(span, COINED),) if span else None


@RULES(
    r"(?:(?:the target|the creature|it|and) (?:must )?)?rolls? (?:a )?1?d(?P<sides>[1-9]\d?)"
    r"(?: to determine what it does during (?:the current|its|that) turn)?(?= $)"
)
def _rolls_a_die(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (Die(int(words["sides"])),)


@RULES(r"the (?:spells )?duration is")
def _duration(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    length = cursor.take(times.LENGTH)
    return (Do((d.Prolong("", times.rounds(length)),)),) if length else None


@RULES(
    r"each time SELF hits the wounded target with this attack the "
    rf"(?:ongoing damage|damage dealt by the wound) increases by (?P<amount>{AMOUNT})"
)
def _worsens(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (Worsens(words["amount"]),)


@RULES(r"the only attack SELF can make is(?: an?)?")
def _only_attack(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    return holds.only_attack(cursor, words)


@RULES(
    r"when SELF is dealt damage while grappling it takes half the damage(?: rounded down)? and the "
    r"other half is dealt to the grappled (?:target|creature)"
)
def _passes_half_on(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return ("shares_damage",)


@RULES(
    r"(?:as part of this attack )?SELF can (?P<how>(?:\w+ ){1,5}?)"
    r"(?:causing (?:the attack|it) to deal|to deal|dealing)(?= an (?:extra|additional) )"
)
def _may_add(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """What it can do to deal more is a switch."""
    cursor.at = words.end("how")
    how = cursor.quote(words.start("how"))
    cursor.at, cursor.subject = words.end(), "target"
    steps = None if table.is_mechanical(words["how"]) else damage.read(cursor)
    costly = re.search("spend|expend|use|action|sacrifice", words["how"])
    return (Do((d.If((questions.switch(how),), steps),)),) if steps and not costly else None


RULES.means(
    r"SELF can (?:choose to )?make (?:the|this) attack with advantage", ("may_have_advantage",)
)


@RULES(r"(?=an? (?:creature|target) .* ha(?:s|ve) (?:dis)?advantage on \w+ save $)an?")
def _edge_for_some(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """ "A creature Grappled by it has Disadvantage on this save"."""
    cursor.at = words.start()
    phrase = targets.read_phrase(cursor, whereabouts=False)
    when: p.When | None = (*phrase.limits, *phrase.needs) if phrase else None
    if phrase and not when:
        start = cursor.at
        while not cursor.sees(f"has|have|{table.MECHANICAL}"):
            cursor.skip()
        when = (questions.switch(cursor.quote(start)),) if 0 < cursor.at - start < 90 else None
    edge = cursor.take(r"ha(?:s|ve) (?P<against>dis)?advantage on (?:the|this|its) save")
    if not (when and edge):
        return None
    return (Spares(when, "disadvantage" if edge["against"] else "advantage"),)


@RULES(r"(?:the|this) \w+ is magical(?= and | while | $)")
def _is_magical(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    return ("understood",) if _the_rest(cursor, "magical") else None


_IMMUNITIES = {"charm": "charmed", "fear": "frightened"}


@RULES(
    rf"(?:(?P<kinds>{targets.KINDS}) and )?(?:an? )?(?:creature|target)s? (?:that (?:is|are) )?"
    rf"immune to (?:being |the )?(?P<name>{CONDITION}|charm|fear)(?: condition)? "
    r"(?:(?:is|are) (?:immune to|unaffected by)|isnt affected by|automatically succeeds? on) "
    r"(?:(?:the|this) \w+|it)(?= $)"
    r"|this is a (?:magical )?(?P<sort>charm|fear) effect(?= $)"
)
def _by_immunity(cursor: Cursor, words: re.Match[str]) -> Meanings:
    said = words["name"] or words["sort"]
    kinds = (targets.of_kinds(words["kinds"]),) if words["kinds"] else ()
    return (Spares((*kinds, p.Immune((_IMMUNITIES.get(said, said),))), "exempt"),)


@RULES(
    rf"SELF has (?P<count>{COUNT}) (?:\w+ ){{1,3}}"
    r"(?:each of which|and(?=.* each $)) can grapple "
    r"(?:only )?one "
    r"(?:target|creature)(?: at a time| with each)?"
)
def _limbs(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (Capacity("grappled", count(words["count"])),)


@RULES(
    r"SELF can (?:only )?(?P<verb>grappl|swallow|engulf)e? (?:only |up to )?"
    rf"(?P<count>{COUNT}) (?:{SIZE} or smaller )?(?:target|creature)s? at (?:a time|one time"
    r"|once)(?= $)"
)
def _holds_at_most(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (Capacity(f"{words['verb']}ed", count(words["count"])),)


@RULES(rf"{EFFECT} (?:ends|is cured)(?: on (?:it|itself|the target))?")
def _ends(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (Ends(times.host(words["effect"])),)


@RULES(rf"after {times.LENGTH} {TARGET} (?:succeeds automatically|automatically succeeds)")
def _succeeds_in_time(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (Lasts(Span(times.rounds(words))),)


@RULES(
    rf"(?:{ANYONE} can {AN_ACTION} to (?:shake|wake) {TARGET}(?: awake)?"
    r"|emptying a \w+ of holy water on the target ends the effect(?: early| on it)?"
    r"|SELF must (?:take|use) a bonus action on its subsequent turns to continue \w+ing"
    r"|SELF can (?:detach itself|release)(?: \w+){1,12}"
    r"|on its turn SELF can detach itself(?: \w+){1,12})"
)
def _ended_by_hand(cursor: Cursor, words: re.Match[str]) -> Meanings:
    host = "unconscious" if re.search("wake", words[0]) else LATEST
    return (Lasts(Span(notes=(cursor.quote(words.start()),)), host),)


RULES.means(
    r"at least 1 hp of magical healing ends the ongoing damage", (Lasts(times.HEALED, "ongoing"),)
)
_FREES = (
    r"(?:try to |attempt to |find and )?(?:escape|break free|free|detach|stanch|staunch|pull"
    r"|end|extinguish|douse"
    r"|remove|burst|break|cut|scrape|wipe|wash|put out|tear|pry|dig|dislodge|stop|bind|clear)"
    r"(?: (?!(?:by|with|doing|as|dc|on|and(?! free)|ending) )[a-zA-Z]+){0,12}"
)
_FREEING = (
    r"(?:escaping|bursting|freeing|ending|breaking|detaching|removing|pulling)(?: "
    r"(?!on )[a-zA-Z]+){0,9} on a "
    r"success"
)
_TRIES = (
    rf"(?:alternatively )?(?:as an action )?(?:{_VICTIM}|{ANYONE}) can (?:{AN_ACTION} to )?"
    rf"(?:{_FREES} (?:as an action )?)?"
    r"(?:(?:doing so )?(?:by (?:succeeding on|making|(?:taking|using) (?:an|its) action "
    r"(?:to make|and succeeding on))|with)|make|attempt) an?(?: successful)?"
)


@RULES(
    rf"{_TRIES} (?P<skills>{times.TESTS}) check dc (?P<dc>{NUMBER})(?: {_FREEING}| to {_FREES})?"
)
@RULES(rf"{_VICTIM} (?:can be|is) freed? if {ANYONE} {AN_ACTION} to make an? {CHECK} and succeeds")
@RULES(rf"{_TRIES} {CHECK}(?: as an action| and succeeding)?(?: {_FREEING}| to {_FREES})?")
def _escapes(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    if "action" not in words[0]:
        return None
    return (Lasts(Span(way_out=d.WayOut(int(words["dc"]), times.skills(words["skills"])))),)


RULES.means(
    rf"(?:{_VICTIM}|{ANYONE}) can (?:{AN_ACTION} to {_FREES}|{_FREES} as an action)"
    r"(?: on itself or (?:a|another) creature(?: within \d+ feet(?: of it)?)?)?(?= $)",
    (Lasts(Span(way_out=d.WayOut(skills=()))),),
)


@RULES(rf"(?:{_VICTIM}|{ANYONE}) can {AN_ACTION} to(?: [a-z]+){{1,8}} ending {EFFECT}(?= $)")
def _ended_by_an_action(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    way = (Lasts(Span(way_out=d.WayOut(skills=())), times.host(words["effect"])),)
    return None if re.search(" (?:save|check) ", words[0]) else way


RULES.means(
    rf"{ANYONE} can end the ongoing damage by \w+ing the \w+ as an action or by giving the target "
    r"magical healing",
    (Lasts(times.HEALED | Span(way_out=d.WayOut(skills=())), "ongoing"),),
)


@RULES(r"(?:the|this) \w+ (?:has no effect on|doesnt affect)")
def _no_effect_on(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    """Types are exempted here. Anyone else is for the DM to leave out."""
    spared: Meanings = ()
    if kinds := cursor.take(rf"{targets.KINDS}(?= $| (?:or|and) (?:on )?creatures )"):
        spared = (Spares((targets.of_kinds(kinds[0]),), "exempt"),)
    if cursor.done:
        return spared
    if re.search(rf"\b(?:{targets.KIND}|{targets.SIZE_RANGE}) ", cursor.rest) or not _the_rest(
        cursor, "creatures"
    ):
        return None
    return (*spared, Aside(cursor.quote(words.start())))


RULES.means(
    r"if there is no unoccupied space the target fails the save instead",
    (Spares((p.Fact("No unoccupied space"),), "fails"),),
)


@RULES(
    rf"(?:{EFFECT} can be (?:removed|ended|cured|lifted) (?:early |only )?(?:by|with) (?:an? "
    r"|the )?[a-z ]{3,60}"
    rf"|(?:an?|the) [a-z ]{{3,30}} spell (?:ends|removes) (?:this|the) (?:effect|condition))(?= $)"
)
def _cured_by_magic(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    if not re.search("spell|magic|restoration", words[0]):
        return None
    return (
        Lasts(Span(notes=(cursor.quote(words.start()),)), times.host(words["effect"] or "effect")),
    )


@RULES(
    rf"(?P<kinds>{targets.KINDS})(?: creatures?)? (?:makes? (?:this|the) save with|ha(?:s|ve)) "
    r"(?P<edge>advantage|disadvantage)(?: on (?:this|the|its) save)?(?= $)"
)
def _edge_by_kind(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    how: Literal["advantage", "disadvantage"] = (
        "advantage" if words["edge"] == "advantage" else "disadvantage"
    )
    return (Spares((targets.of_kinds(words["kinds"]),), how),) if " save " in words[0] else None


RULES.means(
    r"ability checks made to escape this grapple have disadvantage",
    (Lasts(Span(way_out=d.WayOut(disadvantage=True)), "grappled"),),
)


@RULES(
    r"(?:SELF|it|an?(?: \w+){1,3}) can (?:only )?have (?:only |up to "
    rf"|no more than )?(?P<count>{COUNT}) "
    rf"(?:{targets.SIZE_RANGE} )?(?:creature|target)s? "
    rf"(?P<state>{STATE})(?: by this action)? at (?:a time|once|one time)"
)
def _capacity(cursor: Cursor, words: re.Match[str]) -> Meanings:
    cursor.subject = "self"
    return (Capacity(words["state"], count(words["count"])),)


RULES.means(r"if it \w+ another the effect on the previous target ends", ("replaces_victim",))
RULES.means(
    r"if that damage doesnt kill it SELF (?:disgorges|regurgitates) it causing it to exit prone",
    ("exits_prone",),
)


@RULES(
    rf"if SELF takes (?P<damage>{NUMBER}) (?:damage or more|or more damage) (?:on|in|during) a "
    r"single turn from "
    r"(?:(?:the|an?) swallowed creature|a creature inside (?:it|SELF)) (?:SELF|it) "
    r"must succeed on an?"
)
def _regurgitates(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    save, prone = rolls.save(cursor), " prone " in cursor.rest
    if not save or not cursor.take(
        "(?:at the end of (?:that|the) turn )?or (?:regurgitate|expel|disgorge|spit out)"
    ):
        return None
    return (
        (Regurgitates(int(words["damage"]), save, prone),)
        if _the_rest(cursor, "prone|swallowed")
        else None
    )


@RULES(
    rf"if a swallowed creature deals (?P<damage>{NUMBER}) or more damage to SELF (?:in|on) a "
    r"single turn or if SELF dies "
    r"(?:SELF (?:vomits up|regurgitates|spits out) (?:the creature|all swallowed creatures)"
    r"|the (?:target|creature) falls prone in [\w ]{1,70} and is no longer swallowed)"
)
def _vomits(cursor: Cursor, words: re.Match[str]) -> Meanings:
    if " prone " not in words[0]:
        return (Regurgitates(int(words["damage"]), None, prone=False),)
    return (Regurgitates(int(words["damage"]), None, prone=True), Lasts(_FALLS_OUT, "swallowed"))


@RULES(rf"if SELF dies {_VICTIM} (?:is no longer|no longer has the) restrained")
def _freed_by_death(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    span = _FALLS_OUT if " prone " in cursor.rest else Span(ends_on=("source_dies",))
    return (Lasts(span, "swallowed"),) if _the_rest(cursor, "prone") else None


@RULES(
    rf"(?P<kinds>{targets.KINDS})(?: creatures?)? (?:(?P<fails>automatically fail"
    r"|fail automatically)"
    r"|automatically succeed(?: on)?|succeed automatically"
    r"|(?:are|is) (?:immune to|unaffected by)|isnt affected by)(?: (?:the|this) \w+| it)?"
)
def _by_kind(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return (Spares((targets.of_kinds(words["kinds"]),), "fails" if words["fails"] else "exempt"),)


@RULES(r"with (?P<edge>advantage|disadvantage) if")
def _with_edge(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    subject = cursor.subject
    when = questions.read(cursor)
    cursor.subject = subject
    return (
        (Spares(when, "advantage" if words["edge"] == "advantage" else "disadvantage"),)
        if when
        else None
    )


@RULES(
    r"(?:the|this) \w+ lasts (?:(?:while|as long as) SELF maintains "
    r"(?:its )?concentration(?: on it)?"
    rf"|until SELFS concentration (?:on it )?ends)(?: up to {times.LENGTH})?"
    r"(?: as if concentrating on a spell)?"
)
def _concentrates(cursor: Cursor, words: re.Match[str]) -> Meanings:
    cursor.subject = "self"
    return (Do((d.Concentrate(times.rounds(words) if words["unit"] else None),)),)


RULES.append(
    (
        r"the \w+ (?:disappears|vanishes)",
        lambda cursor, words: (Aside(cursor.quote(words.start())),),
    )
)
RULES.append(
    (r"the \w+ removes all diseases and neutralizes all poisons afflicting the target", deeds.cures)
)
RULES.append(
    (
        r"(?:all|any) diseases and poisons (?:afflicting|affecting) (?:it|the target) are "
        r"(?:removed|cured|ended)",
        deeds.cures,
    )
)
RULES.means(
    r"a creature makes this save only once per turn(?: and SELF is unaffected)?", ("understood",)
)
