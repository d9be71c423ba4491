"""A whole stat block becomes abilities and counters. See docs/abilities.md."""

import dataclasses
import re
from collections import Counter as Tally
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rolegend_desktop.content.reader import options
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.entries import is_preamble, limited, read_entry
from rolegend_desktop.content.reader.multiattack import is_multiattack, read_multiattack
from rolegend_desktop.content.reader.outcome import Outcome, ability_from, shifted, status_of
from rolegend_desktop.content.reader.passives import ORIGIN
from rolegend_desktop.content.reader.sentences import Sentence
from rolegend_desktop.content.reader.spellcasting import Caster, caster_of, lists_spells
from rolegend_desktop.content.reader.titles import legendary_counter, name_of, read_title
from rolegend_desktop.content.spellbook import Status
from rolegend_desktop.content.terms import types_in
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import REACTION, Counter
from rolegend_desktop.model.statblock import Entry, StatBlock
from rolegend_desktop.model.vocabulary import Ability, DamageType, Edition

MOST_READ = 5_000  # Characters of one entry: far more than any book prints. The rest is a reminder.
_CALLS_ITSELF = re.compile(
    r"The (?!target|creature|attack|spell|effect|area|ground)([a-z-]+)"
    r"(?: (?:makes|attacks|casts|can|has|uses|exhales|regains|adds)|['’]s weapon attacks)\b"
)


class EntryReading(NamedTuple):
    entry: Entry
    name: str  # Without its brackets. Empty for a section's preamble.
    status: Status
    sentences: tuple[Sentence, ...]  # Offsets into the entry's text.
    abilities: tuple[d.Ability, ...]


class BlockReading(NamedTuple):
    entries: tuple[EntryReading, ...]  # One for each of the block's, in its order.
    abilities: tuple[d.Ability, ...]
    counters: tuple[Counter, ...]


def read_block(block: StatBlock) -> BlockReading:
    return _read(block.name, block.edition, block.cr, tuple(block.scores.items()), block.entries)


@lru_cache(maxsize=1024)
def _read(
    name: str,
    edition: Edition,
    cr: str,
    scores: tuple[tuple[Ability, int], ...],
    printed: tuple[Entry, ...],
) -> BlockReading:
    groups = _groups([replace(entry, text=entry.text[:MOST_READ]) for entry in printed])
    entries = [_joined(group) for group in groups]
    names = tuple(dict.fromkeys(filter(None, map(name_of, printed))))
    context = Context(_with_alias(name, entries), abilities=names, edition=edition)
    context = dataclasses.replace(context, origin=_origin(entries))
    caster = caster_of((entry.text for entry in entries), dict(scores), cr, edition)
    outcomes = _outcomes(entries, context, caster)
    readings = [
        reading
        for group, outcome in zip(groups, outcomes, strict=True)
        for reading in _shared_out(group, outcome)
    ]
    counters: dict[str, Counter] = {}
    for counter in (
        REACTION,
        legendary_counter(printed),
        *(counter for outcome in outcomes for counter in outcome.counters),
    ):
        if counter and counter.name:
            counters.setdefault(counter.name.casefold(), counter)
    return BlockReading(
        tuple(map(_with_the_unread, readings, printed)),
        tuple(ability for outcome in outcomes for ability in outcome.abilities),
        tuple(counters.values()),
    )


def _origin(entries: list[Entry]) -> tuple[str, tuple[DamageType, ...]] | None:
    traits = (entry for entry in entries if entry.section == "trait" and "choice" in entry.text)
    found = ((name_of(entry), ORIGIN.search(entry.text)) for entry in traits)
    return next(((name, types_in(listed["types"])) for name, listed in found if listed), None)


def _with_alias(name: str, entries: list[Entry]) -> str:
    """What its text calls it comes first: the Archmage's says "the mage"."""
    called = Tally(found[1] for entry in entries if (found := _CALLS_ITSELF.match(entry.text)))
    usual = [word for word, _ in called.most_common()] or re.findall(r"[^\W\d]+", name)[-1:]
    return " ".join([*usual, name])


def _outcomes(entries: list[Entry], context: Context, caster: Caster) -> list[Outcome]:
    """Spell lists come first and Multiattack last, since each names what the one before gives."""
    outcomes = {
        index: read_entry(entry, context, caster)
        for index, entry in enumerate(entries)
        if lists_spells(entry.name, entry.text) and not is_preamble(entry)
    }
    lists = list(outcomes)
    spells = tuple(ability for outcome in outcomes.values() for ability in outcome.abilities)
    caster = dataclasses.replace(caster, known=spells)
    actions = {name_of(entry) for entry in entries if entry.section == "action"}
    routines = [index for index, entry in enumerate(entries) if is_multiattack(name_of(entry))]
    for index, entry in enumerate(entries):
        if index not in lists and index not in routines:
            outcomes[index] = read_entry(entry, _for_entry(context, entry, actions), caster)
    _merge_spelt_out(outcomes, lists)
    taken: set[str] = set()
    # An action keeps a name that a trait, a legendary action or a listed spell has too.
    for index in sorted(outcomes, key=lambda i: (i in lists, entries[i].section != "action", i)):
        outcomes[index] = _named_apart(outcomes[index], entries[index], index in lists, taken)
    others = [ability for index in sorted(outcomes) for ability in outcomes[index].abilities]
    usable = [ability for ability in others if ability.steps and ability.timing != "legendary"]
    castable = [spell.name for spell in spells if spell.timing == "action"]
    traits = " ".join(entry.text for entry in entries if entry.section == "trait")
    counted = [counter.name for outcome in outcomes.values() for counter in outcome.counters]
    for index in routines:
        entry, title = entries[index], read_title(entries[index])
        named = dataclasses.replace(context, entry=title.name)
        reading = read_multiattack(entry.text, named, usable, castable, traits, counted)
        timing = "action" if entry.section == "trait" else entry.section
        outcome = Outcome((ability_from(title.name, timing, reading),), reading.sentences)
        outcomes[index] = _named_apart(limited(outcome, title), entry, False, taken)
    return [outcomes[index] for index in range(len(entries))]


def _merge_spelt_out(outcomes: dict[int, Outcome], lists: list[int]) -> None:
    """A listed spell that is printed again as an action plays that text, at the list's cost."""
    listed = {a.name.casefold(): a for index in lists for a in outcomes[index].abilities}
    spelt_out = set()
    for index in outcomes.keys() - lists:
        abilities = list(outcomes[index].abilities)
        for place, ability in enumerate(abilities):
            if "spell" in ability.tags and (spell := listed.get(ability.name.casefold())):
                costs = tuple(dict.fromkeys((*ability.costs, *spell.costs)))
                abilities[place] = replace(ability, costs=costs)
                spelt_out.add(spell.name)
        outcomes[index] = outcomes[index]._replace(abilities=tuple(abilities))
    for index in lists:
        kept = tuple(a for a in outcomes[index].abilities if a.name not in spelt_out)
        outcomes[index] = outcomes[index]._replace(abilities=kept)


def _for_entry(context: Context, entry: Entry, actions: set[str]) -> Context:
    """The legendary Tail Attack "makes a tail attack" with the Tail, and not with itself."""
    names = (name for name in context.abilities if name in actions or name != name_of(entry))
    return dataclasses.replace(context, abilities=tuple(names))


def _named_apart(outcome: Outcome, entry: Entry, is_list: bool, taken: set[str]) -> Outcome:
    abilities = []
    for ability in outcome.abilities:
        names = [ability.name, f"{ability.name} ({ability.timing.replace('_', ' ')})"]
        if entry.section == "action" and not is_list and ability.name == name_of(entry):
            names.insert(1, entry.name)  # Only its remark sets "Spear (thrown)" apart.
        names += (f"{ability.name} ({number})" for number in range(2, len(taken) + 3))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        abilities.append(replace(ability, name=name))
    return outcome._replace(abilities=tuple(abilities))


def _groups(entries: list[Entry]) -> list[list[Entry]]:
    groups: list[list[Entry]] = []
    for entry in entries:
        if groups and options.belongs_to(entry, groups[-1][0]):
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return groups


def _heading(item: Entry) -> str:
    return f"\n{item.name}{':' if item.name[0].isdigit() else '.'} "


def _joined(group: list[Entry]) -> Entry:
    parent, *items = group
    return replace(parent, text=parent.text + "".join(_heading(i) + i.text for i in items))


def _shared_out(group: list[Entry], outcome: Outcome) -> list[EntryReading]:
    """Gives each entry of a group the sentences that are its own."""
    readings = []
    at = 0
    items = {name_of(item) for item in group[1:]}
    for index, entry in enumerate(group):
        at += len(_heading(entry)) if index else 0
        size, name = len(entry.text), "" if is_preamble(entry) else name_of(entry)
        sentences = tuple(
            Sentence(max(start, 0), min(end, size), verdict)
            for start, end, verdict in shifted(outcome.sentences, -at)
            if end > 0 and start < size
        )
        own = [a for a in outcome.abilities if (a.name == name if index else a.name not in items)]
        # With no text, its name is all that it says.
        heading = range(at - len(_heading(entry)), at) if index and not size else ()
        in_its_name = (each for each in outcome.sentences if each.start in heading)
        status = status_of(entry.text, (*sentences, *in_its_name))
        readings.append(EntryReading(entry, name, status, sentences, tuple(own)))
        at += size
    return readings


def _with_the_unread(reading: EntryReading, entry: Entry) -> EntryReading:
    if len(entry.text) <= MOST_READ:
        return reading
    sentences = (*reading.sentences, Sentence(MOST_READ, len(entry.text), "reminder"))
    status = status_of(entry.text, sentences)
    return reading._replace(entry=entry, status=status, sentences=sentences)
