"""Entries about a creature's own body: it splits, regrows heads, or eats the weapons that hit it.

These patterns see `words.Cursor`'s spelling.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rolegend_desktop.content.reader import holds, targets, wearing
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.outcome import Outcome
from rolegend_desktop.content.reader.sentences import Sentence, split
from rolegend_desktop.content.reader.words import COUNT, DAMAGE_TYPE, NUMBER, count, spelt
from rolegend_desktop.content.terms import types_in
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Counter


class Passive(NamedTuple):
    rules: d.EffectRules
    sentences: int = 1  # How many it took.
    abilities: tuple[d.Ability, ...] = ()
    counters: tuple[Counter, ...] = ()


_TYPES = rf"{DAMAGE_TYPE}(?: (?:or )?{DAMAGE_TYPE}){{0,5}}"
_NAME = r"(?:SELF|(?:\w+ ){0,2}?\w+)"
_SIZES = targets.SIZE_RANGE
_SPLIT_CUE = re.compile(
    rf"(?:when (?:an? )?|trigger while )(?:(?P<before>{_SIZES}) )?{_NAME} "
    rf"(?:(?:that )?is (?P<after>{_SIZES}) )?"
    rf"(?:(?:with at least|and has) (?P<hp>{NUMBER}) (?:or more )?hp )?(?:it )?"
    r"(?P<bloodied>becomes bloodied or )?"
    rf"(?:(?P<subjected>is subjected to)|takes) (?P<types>{_TYPES}) damage "
    rf"(?:response )?(?:it|SELF) (?:can )?splits? into two (?:new )?{_NAME} "
    rf"(?:if it has at least (?P<least>{NUMBER}) hp )?(?P<smaller>that are each one size smaller )?"
    r"(?P<frees>freeing any grappled targets )?$"
)
_HALVED = re.compile(
    rf"each new {_NAME} has (?:hp equal to )?half the originals?(?: \w+){{0,2}}? rounded down $"
    rf"|the original {_NAME} hp are divided evenly between the new {_NAME} round down $"
)
_SMALLER = re.compile(
    rf"(?:each )?new {_NAME} (?:is|are) one size smaller than the original(?: \w+){{0,2}}? "
    r"(?:and acts on its initiative )?$"
)


def read_split(text: str, context: Context) -> Outcome | None:
    spans = split(text) if "split" in text else []
    said = [spelt(text[start:end], context) for start, end in spans]
    first = 2 if said and said[0].startswith("trigger ") else 1
    if not (cue := _SPLIT_CUE.match("".join(said[:first]))):
        return None
    rest = said[first:]
    if not any(map(_HALVED.match, rest)) or not (cue["smaller"] or any(map(_SMALLER.match, rest))):
        return None
    sentences = [
        Sentence(*span, "played" if known else "reminder")
        for index, (span, words) in enumerate(zip(spans, said, strict=True))
        for known in [index < first or _HALVED.match(words) or _SMALLER.match(words)]
    ]
    requires: list[p.Predicate] = []
    if sizes := cue["before"] or cue["after"]:
        requires.append(targets.of_size(sizes, "self"))
    if least := cue["hp"] or cue["least"]:
        requires.append(p.Not((p.HitPoints(int(least) - 1, "self"),)))
    moment: d.Moment = "subjected" if cue["subjected"] else "damaged"
    ways: list[p.Predicate] = [p.AllOf((p.Tagged((moment,)), p.Took(1, types_in(cue["types"]))))]
    if cue["bloodied"]:
        ways.append(p.AllOf((p.Tagged(("damaged",)), p.Is("newly_bloodied", "self"))))
    frees = d.On("held", (d.End(("grappled",), own=True),), ("grappled",))
    reminders = (d.Remind(text[a:b]) for a, b, verdict in sentences if verdict == "reminder")
    ability = d.Ability(
        context.entry,
        "reaction",
        (*[frees] * bool(cue["frees"]), d.On("self", (d.Split(),)), *reminders),
        requires=tuple(requires),
        on=moment,
        also_on=("damaged",) if cue["bloodied"] and moment != "damaged" else (),
        when=(p.AnyOf(tuple(ways)),),
    )
    return Outcome((ability,), tuple(sentences))


_HAS_SEVERAL = re.compile(rf"SELF has (?P<count>{COUNT}) (?P<part>[a-z]+)s $")
_MOST_LOST = 8  # Between two of its turns.


def regrowing(said: Sequence[str]) -> Passive | None:
    """ "It has five heads", with how they die and grow back. The first may be set apart."""
    if not (has := _HAS_SEVERAL.match(said[0])):
        return None
    part = has["part"]
    story = re.match(
        rf"whenever SELF takes (?P<damage>{NUMBER}) (?:damage or more|or more damage) [io]n a "
        rf"single turn one of its {part}s dies "
        rf"(?:SELF dies if all its {part}s are dead|if all its {part}s die SELF dies) "
        rf"at the end of (?:each of )?its turns? (?:when it has at least one living {part} )?"
        rf"(?:it|SELF) grows (?P<grown>{COUNT}) {part}s for each of its {part}s that died since "
        rf"its last turn unless it has taken (?P<types>{_TYPES}) damage since its last turn "
        rf"SELF regains (?P<hp>{NUMBER}) hp "
        rf"(?:when it grows new {part}s|(?P<each>for each {part} regrown in this way)) $",
        "".join(said[1:][-4:]),
    )
    if not story:
        return None
    name, lost, seared = f"{part.title()}s", f"{part.title()}s lost", f"{part.title()}s seared"
    marker = d.EffectRules(ends_on=("short_rest", "long_rest", "dies"))
    loses = (
        d.Refill(name, -1),
        d.If((p.Not((p.Has((lost,)),)),), (d.Apply(lost, marker),)),
        d.Count(lost),
        d.If((p.Not((p.Left(name),)),), (d.Become("dead"),)),
    )
    grows: d.Steps = ()
    for dead in range(1, _MOST_LOST + 1):
        new = dead * count(story["grown"])
        healed = int(story["hp"]) * (new if story["each"] else 1)
        regrowth = (d.Refill(name, new, beyond=True), d.Heal(str(healed)))
        grows = (d.If((p.Counted(lost, dead),), regrowth, grows),)
    triggers = (
        d.Trigger("wounded_turn_ends", loses, (p.Took(int(story["damage"])),)),
        d.Trigger(
            "damaged",
            (d.On("self", (d.Apply(seared, marker),)),),
            (p.Took(1, types_in(story["types"])),),
        ),
        d.Trigger(
            "turn_ends",
            (d.If((p.Not((p.Has((seared,)),)),), grows), d.End((lost, seared))),
            (p.Has((lost, seared), "self"),),
        ),
    )
    counter = Counter(name, count(has["count"]))
    return Passive(d.EffectRules(triggers=triggers), len(said), counters=(counter,))


_MADE_OF = r"(?: made of (?P<stuff>metal|wood|metal or wood))?"
_CORRODED = re.compile(
    rf"(?:an?|any) nonmagical weapon{_MADE_OF} "
    r"(?:that hits SELF corrodes after dealing damage (?:the weapon )?)?"
    rf"{wearing.PENALTY} (?P<rolls>attack|damage) rolls "
    r"(?:per hit |after dealing damage to SELF and coming into contact with it )?$"
)


def corroding(said: Sequence[str]) -> Passive | None:
    for taken in (1, 2):
        if found := _CORRODED.match("".join(said[:taken])):
            break
    else:
        return None
    while said[taken:] and re.fullmatch(rf"(?:{wearing.AS_USUAL}) ", said[taken]):
        taken += 1
    stuff = f"{found['stuff']} " if found["stuff"] else ""
    when: p.When = (
        *(p.Tagged((word,)) for word in ("weapon", "melee")),
        p.Not((p.Tagged(("magical", "unarmed strike")),)),
        p.Fact(f"Nonmagical {stuff}weapon"),
    )
    wear = d.Wear("attack" if found["rolls"] == "attack" else "damage", found["amount"])
    return Passive(d.EffectRules(triggers=(d.Trigger("was_hit", (wear,), when),)), taken)


_SHARES = re.compile(
    r"while (?:it is )?(?P<how>attached to|grappling) a creature SELF takes only half the damage "
    r"dealt to it (?:rounded down )?and (?:that creature|the creature grappled by SELF) takes the "
    r"other half $"
)


def sharing(said: Sequence[str]) -> Passive | None:
    for taken in (1, 2):
        if found := _SHARES.match("".join(said[:taken])):
            held = "grappled" if found["how"] == "grappling" else "Attached"
            return Passive(holds.shared_with(held), min(taken, len(said)))
    return None
