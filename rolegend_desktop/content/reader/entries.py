"""One entry of a stat block becomes abilities. This chooses the grammar, and adds the limits."""

import dataclasses
import re
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from rolegend_desktop.content.reader import options
from rolegend_desktop.content.reader.actions import read_action, read_when
from rolegend_desktop.content.reader.bodies import read_split
from rolegend_desktop.content.reader.colour import changes_a_number
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.outcome import Outcome, ability_from, shifted
from rolegend_desktop.content.reader.reactions import read_reaction
from rolegend_desktop.content.reader.sentences import Sentence, split
from rolegend_desktop.content.reader.spellcasting import Caster, lists_spells
from rolegend_desktop.content.reader.titles import Title, read_title
from rolegend_desktop.content.reader.traits import read_trait
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.statblock import Entry

_SEQUENCE_ROUNDS = 14_400  # A day; a long rest ends it sooner.
_PREAMBLE = re.compile(
    r"legendary action|action uses|expend(?:ed)? (?:a )?uses?|initiative count|lair action",
    re.IGNORECASE,
)
_NOT_TWICE = re.compile(r"\bin a row\b|\bconsecutive\b|\buntil it (?:uses|has used)")
_NAMES_NOTHING = re.compile(r"|(?:legendary|lair) actions|.* can take \d+ legendary .*", re.I)
_ENDS_IN_LIGHT = re.compile(
    r"The spell ends early if (?:it|the [\w -]{1,40}?) (?P<edges>starts or ends|starts|ends) its "
    r"turn (?P<where>[\w ]{1,40})\.\s*$"
)
_SWAPS_SPELL = re.compile(r"It can replace one (?P<old>[\w’' ]+?) with (?P<new>[^.]+)\.")


@lru_cache(maxsize=4096)
def read_entry(entry: Entry, context: Context, caster: Caster) -> Outcome:
    title = read_title(entry)
    name = title.name or entry.section.replace("_", " ").capitalize()
    # A save with no DC takes the spells' only where the block has some.
    casting = caster.figures(entry.text) if caster.is_printed else None
    context = dataclasses.replace(context, entry=name, casting=casting, casts=caster.casts)
    if entry.section == "lair":
        return _lair(entry, title, context)
    if is_preamble(entry):
        return Outcome(sentences=_preamble(entry.text))
    if lists_spells(entry.name, entry.text):
        return _spell_lists(entry, title, caster)
    if entry.section == "trait":
        outcome = read_trait(entry.text, context, title)
    elif entry.section == "reaction":
        outcome = read_split(entry.text, context) or read_reaction(entry.text, context)
    else:
        timing = "bonus_action" if title.is_bonus_action else entry.section
        outcome = _action(entry.text, timing, context)
    return limited(outcome._replace(abilities=_with_spells(outcome.abilities, caster)), title)


def is_preamble(entry: Entry) -> bool:
    return entry.section in ("legendary", "lair") and (
        bool(_NAMES_NOTHING.fullmatch(entry.name.strip(" .")))
    )


def limited(outcome: Outcome, title: Title) -> Outcome:
    abilities = tuple(
        replace(
            ability,
            steps=_held_in_mind(ability.steps) if title.concentrates else ability.steps,
            costs=(*title.costs, *ability.costs),
            requires=(*title.requires, *ability.requires),
            once=ability.once or title.once,
            remark=title.remark or ability.remark,
            tags=(*ability.tags, "spell", "magical") if title.is_spell else ability.tags,
        )
        for ability in outcome.abilities
    )
    counters = (title.counter, *outcome.counters) if title.counter else outcome.counters
    return Outcome(abilities, outcome.sentences, counters)


def _held_in_mind(steps: d.Steps) -> d.Steps:
    lengths = [step.rounds for step in d.walk(steps) if isinstance(step, d.Apply) and step.rounds]
    already = any(isinstance(step, d.Concentrate | d.Cast) for step in d.walk(steps))
    return steps if already else (d.Concentrate(max(lengths, default=None)), *steps)


def _preamble(text: str) -> tuple[Sentence, ...]:
    def is_usual(words: str) -> bool:
        return bool(_PREAMBLE.search(words)) and not _NOT_TWICE.search(words)

    return tuple(
        Sentence(start, end, "played" if is_usual(text[start:end]) else "reminder")
        for start, end in split(text)
    )


def _spell_lists(entry: Entry, title: Title, caster: Caster) -> Outcome:
    spells, counters, sentences = caster.read_lists(entry.text, title.counter)
    if entry.section in ("bonus_action", "legendary"):
        costs = tuple(cost for cost in title.costs if cost.counter != title.name)
        spells = tuple(replace(s, timing=entry.section, costs=(*s.costs, *costs)) for s in spells)
    return Outcome(spells, sentences, counters)


def _action(text: str, timing: d.Timing, context: Context) -> Outcome:
    found = options.options_in(text)
    if len(found) > 1 and options.offers_options(text[: found[0].heading]):
        return _one_of_several(text, found, timing, context)
    if (swap := _SWAPS_SPELL.search(text)) and (swapped := _swapped(text, swap, timing, context)):
        return swapped
    if (early := _ENDS_IN_LIGHT.search(text)) and (ended := _ended(text, early, timing, context)):
        return ended
    reading = read_action(text, context)
    return Outcome((ability_from(context.entry, timing, reading),), reading.sentences)


def _ended(text: str, early: re.Match[str], timing: d.Timing, context: Context) -> Outcome | None:
    """ "It casts Blur. The spell ends early if it starts or ends its turn in sunlight." """
    reading = read_action(text[: early.start()], context)
    casts = [step for step in d.walk(reading.steps) if isinstance(step, d.Cast)]
    where = read_when(early["where"], context)
    if len(casts) != 1 or not where or reading.always:
        return None
    names = (casts[0].spell,)
    moments: dict[str, d.Moment] = {"starts": "turn_starts", "ends": "turn_ends"}
    triggers = (
        d.Trigger(moment, (d.End(names),), (p.Has(names, "self"), *where))
        for word, moment in moments.items()
        if word in early["edges"]
    )
    ability = ability_from(context.entry, timing, reading)
    ability = replace(ability, always=d.EffectRules(triggers=tuple(triggers)))
    return Outcome((ability,), (*reading.sentences, Sentence(*early.span(), "played")))


def _swapped(text: str, swap: re.Match[str], timing: d.Timing, context: Context) -> Outcome | None:
    """ "It casts Fireball twice. It can replace one Fireball with Hold Monster." """
    reading = read_action(text[: swap.start()], context)
    casting = context.casting
    others = context.casts(swap["new"]) if context.casts else None
    if not (others and casting and reading.steps) or text[swap.end() :].strip():
        return None
    *kept, last = reading.steps
    if not isinstance(last, d.Cast):
        return None
    casts = [last, *(replace(s, casting=casting) for s in d.walk(others) if isinstance(s, d.Cast))]
    steps = (*kept, d.Choose(tuple((cast.spell, (cast,)) for cast in casts)))
    ability = replace(ability_from(context.entry, timing, reading), steps=steps)
    return Outcome((ability,), (*reading.sentences, Sentence(*swap.span(), "played")))


def _option(text: str, option: options.Option, timing: d.Timing, context: Context) -> Outcome:
    named = dataclasses.replace(context, entry=option.name)
    reading = read_action(text[option.start : option.end], named)
    ability = ability_from(option.name, timing, reading)
    return Outcome((ability,), shifted(reading.sentences, option.start))


def _one_of_several(
    text: str, found: list[options.Option], timing: d.Timing, context: Context
) -> Outcome:
    """Each is an ability of its own as well, and all share the entry's limit."""
    opening = text[: found[0].heading]
    sentences = [Sentence(start, end, "played") for start, end in split(opening)]
    for index, (start, end, _) in enumerate(sentences):
        words = opening[start:end].replace("must make a saving throw", "")
        if changes_a_number(words, context) or re.search(r"\brandom|\b(?:two|three) ", words):
            sentences[index] = Sentence(start, end, "reminder")
    reminders = tuple(d.Remind(opening[a:b]) for a, b, verdict in sentences if verdict != "played")
    tags = ("magical",) if "magical" in opening else ()
    each = []
    for option in found:
        (ability,), read, _ = _option(text, option, timing, context)
        each.append(replace(ability, steps=(*reminders, *ability.steps), tags=ability.tags or tags))
        sentences += read
    in_order = all(
        ability.name.lower().startswith(ordinal)
        for ability, ordinal in zip(each, options.ORDINALS, strict=False)
    )
    if in_order:
        each = _in_sequence(each)
        steps = each[0].steps
        for before, ability in pairwise(each):
            steps = (d.If((p.Has((_done(before),), "self"),), ability.steps, steps),)
    else:
        steps = (d.Choose(tuple((ability.name, ability.steps) for ability in each)),)
    whole = d.Ability(context.entry, timing, steps, area=any(a.area for a in each), tags=tags)
    return Outcome((whole, *each), tuple(sentences))


def _done(ability: d.Ability) -> str:
    return f"After the {ability.name}"


def _in_sequence(abilities: list[d.Ability]) -> list[d.Ability]:
    """Each leaves a mark on its user, so that the whole entry plays the next."""
    marks = tuple(map(_done, abilities[:-1]))
    rules = d.EffectRules(ends_on=("long_rest",))
    marked = []
    for ability in abilities:
        mark = (d.Apply(_done(ability), rules, _SEQUENCE_ROUNDS),) * (_done(ability) in marks)
        marked.append(replace(ability, steps=(*ability.steps, d.On("self", (d.End(marks), *mark)))))
    return marked


def _lair(entry: Entry, title: Title, context: Context) -> Outcome:
    if not is_preamble(entry):
        return limited(_action(entry.text, "lair", context), title)
    found = options.lair_options(entry.text)
    sentences = list(_preamble(entry.text[: found[0].heading if found else None]))
    limits = [d.Remind(entry.text[a:b]) for a, b, verdict in sentences if verdict == "reminder"]
    abilities: list[d.Ability] = []
    for option in found:
        if not option.name:
            words = entry.text[option.start : option.end].split()
            option = option._replace(name=f"{' '.join(words[:5]).rstrip('.,;:')}…")
        outcome = _option(entry.text, option, "lair", context)
        abilities += (replace(each, steps=(*each.steps, *limits)) for each in outcome.abilities)
        sentences += outcome.sentences
    return Outcome(tuple(abilities), tuple(sentences))


def _with_spells(abilities: tuple[d.Ability, ...], caster: Caster) -> tuple[d.Ability, ...]:
    """What casts a spell takes targets as the spell does, and a Reaction waits for its trigger."""
    found, offered = [], []
    for ability in abilities:
        casts = [step for step in d.walk(ability.steps) if isinstance(step, d.Cast)]
        spells = [
            replace(caster.spell(cast.spell, "", cast.casting), steps=(cast,)) for cast in casts
        ]
        found.append(replace(ability, area=ability.area or any(spell.area for spell in spells)))
        if ability.timing == "reaction" and not ability.on:
            offered += [spell for spell in spells if spell.on]
    return (*found, *offered)
