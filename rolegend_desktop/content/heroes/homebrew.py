"""Reads a hero's homebrew. Its heading, uses and scaling are read here; the rest by the reader."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rolegend_desktop.content.heroes import prose
from rolegend_desktop.content.heroes.features import Hero
from rolegend_desktop.content.heroes.scaling import read_scaling
from rolegend_desktop.content.reader.blocks import MOST_READ
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.entries import read_entry
from rolegend_desktop.content.reader.outcome import Outcome, status_of
from rolegend_desktop.content.reader.sentences import Sentence, Verdict
from rolegend_desktop.content.reader.spellcasting import Caster
from rolegend_desktop.content.spellbook import HIGHEST_LEVEL, Status
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model.abilities import Counter
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.hero import Homebrew
from rolegend_desktop.model.statblock import Entry, Section

_SCHOOL = (
    "abjuration|conjuration|divination|enchantment|evocation|illusion|necromancy|transmutation"
)
_RANK = re.compile(
    rf"^(?:(?:(\d)\w\w[- ]level|level:? (\d))(?: (?:{_SCHOOL}|spell))?|(?:(?:{_SCHOOL}) )?cantrip)"
    r"(?: \([^()\n]*\))?\.?$",
    re.I | re.M,
)
_HEADING = re.compile(
    r"^(casting time|range(?:/area)?|components?|duration|classes|school|source|prerequisites?)"
    r":(.*)$",
    re.I | re.M,
)
_SPAN = re.compile(r"(\d{1,3}) (round|minute|hour|day)s?", re.I)
_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_TIMES = {"once": 1, "twice": 2, "three times": 3}
_USES = re.compile(
    r"(?:You can use (?:this|it)[\w ]{0,20}? (?:(once|twice|three times)|(\d+) times"
    r"|a number of times equal to (-?\d+))"
    r"|Once you (?:use|do) )[^.]*(?:\. You regain [^.]*)?"
    r"\b(short|long)(?: rest)?(?: or (?:a )?long)? rest[^.]*\.",
    re.I,
)
_ONE_BACK = re.compile(r"\bregain one\b[^.,]*\bshort rest", re.I)
_ACTION = re.compile(
    r"\b(?:As an?|You can (?:use|take) (?:an?|your)) (bonus |magic )?action(?:,| to) (?:you can )?",
    re.I,
)
_REACTION = re.compile(r"\b(?:use|take|as) (?:a|your) reaction\b", re.I)
_DOES = re.compile(r"\bmust (?:make|succeed)|\bmake an? \w+ (?:\w+ )?attack|\bregains? \d", re.I)
_IN_A_SHEET = frozenset({"ac", "attack", "save", "check", "damage", "max_hp"})


class Read(NamedTuple):
    abilities: tuple[d.Ability, ...]
    counters: tuple[Counter, ...]
    status: Status
    sentences: tuple[tuple[str, Verdict], ...]  # As the reader was given them.


@lru_cache(maxsize=512)
def read(brew: Homebrew, hero: Hero, casting: d.Casting) -> Read:
    text = re.sub(r"[*_]", "", brew.text[:MOST_READ]).replace("'", "’").strip()
    text = "\n".join(line.strip() for line in text.splitlines() if line.strip() != brew.name)
    heading = {said[1].lower(): said[2].strip().lower() for said in _HEADING.finditer(text)}
    text = prose.in_figures(_HEADING.sub("", text), hero, casting)
    if brew.kind == "spell":
        found = _spell(brew, text, heading, hero, casting)
    else:
        found = _feature(brew, " ".join(text.split()), hero, casting)
    if unread := brew.text[MOST_READ:]:
        rest = (
            replace(a, steps=(*a.steps, d.Remind(unread))) if a.steps else a
            for a in found.abilities
        )
        return Read(tuple(rest), found.counters, "partly", (*found.sentences, (unread, "reminder")))
    return found


def _outcome(section: Section, name: str, text: str, hero: Hero, casting: d.Casting) -> Outcome:
    context = Context(prose.OWNER, edition=hero.edition)
    caster = Caster(hero.edition, (), hero.proficiency, casting, is_printed=True)
    return read_entry(Entry(section, name, text), context, caster)


def _feature(brew: Homebrew, text: str, hero: Hero, casting: d.Casting) -> Read:
    name, uses = brew.name, _USES.search(text)
    one_back = bool(uses and _ONE_BACK.search(uses[0]))
    if uses:
        count = _TIMES.get((uses[1] or "").lower()) or int(uses[2] or uses[3] or 1)
        rest = "Short Rest" if "short" in uses[0].lower() and not one_back else "Long Rest"
        name, text = f"{name} ({min(999, max(1, count))}/{rest})", text.replace(uses[0], "").strip()
    section: Section = (
        "action" if _DOES.search(text) and not text.startswith(("When", "If", "At ")) else "trait"
    )
    if _REACTION.search(text):
        section = "reaction"
        text = re.sub(r"can (?:use|take) (?:a|your) reaction to ", "", text, flags=re.I)
    elif action := _ACTION.search(text):
        section = "bonus_action" if (action[1] or "").lower() == "bonus " else "action"
        rest_of_it = text[action.end() :]
        says_who = action[0].endswith(", ")
        text = text[: action.start()] + (
            rest_of_it[:1].upper() + rest_of_it[1:] if says_who else f"You {rest_of_it}"
        )
    text = prose.in_third_person(text)
    abilities, sentences, counters = _outcome(section, name, text, hero, casting)
    status = status_of(text, sentences)
    counters = tuple(replace(counter, regains=1) for counter in counters) if one_back else counters
    if brew.in_figures:
        abilities = tuple(map(_without_bonuses, abilities))
    if counters and not any(ability.steps or ability.always for ability in abilities):
        abilities = (
            d.Ability(brew.name, "free", (d.Describe(text),), costs=(d.Cost(counters[0].name),)),
        )
    abilities = abilities if counters or status != "not_in_a_fight" else ()
    said = _quoted(text, sentences)
    return Read(abilities, counters, status, (*said, (uses[0], "played")) if uses else said)


def _quoted(text: str, sentences: Iterable[Sentence]) -> tuple[tuple[str, Verdict], ...]:
    return tuple((text[start:end], verdict) for start, end, verdict in sentences)


def _without_bonuses(ability: d.Ability) -> d.Ability:
    if not ability.always:
        return ability
    modifiers = ability.always.modifiers
    kept = (x for x in modifiers if not (isinstance(x, m.Add) and _IN_A_SHEET.intersection(x.on)))
    return replace(ability, always=replace(ability.always, modifiers=tuple(kept)))


def _spell(
    brew: Homebrew, text: str, heading: dict[str, str], hero: Hero, casting: d.Casting
) -> Read:
    rank = _RANK.search(text)
    level = int(rank[1] or rank[2] or 0) if rank else brew.level
    if level is None or not 0 <= level <= HIGHEST_LEVEL:
        raise Refused(f"Give {brew.name} a level from 0 to 9, so that it spends the right slot.")
    text = " ".join(_RANK.sub("", text).split())
    scaling = read_scaling(text, not level)
    text = text.replace(scaling.text, "").strip()
    duration, time = heading.get("duration", ""), heading.get("casting time", "")
    span = _SPAN.search(duration)
    rounds = int(span[1]) * _ROUNDS[span[2].lower()] if span else None
    text = prose.in_third_person(text, span[0] if span else "")
    abilities, sentences, _ = _outcome("action", brew.name, text, hero, casting)
    if rounds and status_of(text, sentences) != "played":
        # "You have Resistance to cold" is a trait, for as long as the spell lasts.
        as_trait, verdicts, _ = _outcome("trait", brew.name, text, hero, casting)
        if status_of(text, verdicts) == "played" and not any(each.steps for each in as_trait):
            abilities, sentences = as_trait, verdicts
    first = next(iter(abilities), d.Ability(brew.name))
    steps = first.steps
    if first.always:
        steps += (d.On("self", (d.Apply(brew.name, first.always, rounds),)),)
    status = status_of(text, sentences)
    # What is left to the DM has to be scaled by the DM.
    grows = not scaling.dice or (status == "played" and scaling.grown(steps, 1) != steps)
    unread = "" if scaling.understood and grows else scaling.text
    if "concentration" in duration:
        steps = (d.Concentrate(rounds), *steps)
    timing: d.Timing = (
        "bonus_action" if "bonus" in time else "reaction" if "reaction" in time else "action"
    )
    tags = ("spell", "magical", f"of level {level}", timing)
    spell = replace(first, name=brew.name, timing=timing, always=None, tags=tags, costs=())

    def cast_higher(by: int) -> d.Ability:
        grown = scaling.grown(steps, by)
        return replace(
            spell, steps=(*grown, d.Remind(unread)) if unread and (by or not level) else grown
        )

    if level:
        written = tuple(map(cast_higher, range(HIGHEST_LEVEL - level + 1 if scaling.dice else 2)))
    else:
        written = (cast_higher(sum(casting.level >= at for at in scaling.levels)),)
    cast = d.Cast(brew.name, casting, level, slots=True, written=written)
    held = d.Ability(brew.name, timing, (cast,), needs=spell.needs, area=spell.area)
    said = _quoted(text, sentences)
    if scaling.text:
        said += ((scaling.text, "reminder" if unread else "played"),)
    return Read((held,), (), "partly" if unread and status == "played" else status, said)
