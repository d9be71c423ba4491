"""From a stat block to a creature that Keystone can run. Everything is read from the text."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from rolegend_desktop.content.limits import SpellUse, legendary_counter, title_of
from rolegend_desktop.content.phrases import damage_phrases, types_in
from rolegend_desktop.content.prose import is_extra, read_entry, readable
from rolegend_desktop.model.abilities import REACTION, Attack, Counter, Extra, Part, Regeneration
from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.statblock import Entry, StatBlock
from rolegend_desktop.model.vocabulary import (
    ABILITIES,
    FEATURES,
    Ability,
    ability_modifier,
    feature_name,
)

_MAGIC_WEAPONS = re.compile(r"attacks (?:are|count as) magical", re.IGNORECASE)
_MAGIC_ATTACK = re.compile(r"\bspell attack\b", re.IGNORECASE)
_REGENERATES = re.compile(r"regains (\d{1,6}) hit points at the start of", re.IGNORECASE)
_STOPPED_BY = re.compile(r"\btakes ([^.]*?), this trait does(?:n[’']t| not)", re.IGNORECASE)
_DIES_ONLY = re.compile(r"(?:dies|destroyed) only if it starts its turn with 0", re.IGNORECASE)
_HITS_WITH = re.compile(r"hits (?:it|a \w+) with (?:an?|its) ([\w ]+?)(?: attack| on the same)")


def full_saves(scores: Mapping[Ability, int], listed: Mapping[Ability, int]) -> dict[Ability, int]:
    """All six: the listed bonus, or else the ability's modifier."""
    return {a: listed.get(a, ability_modifier(scores.get(a, 10))) for a in ABILITIES}


def creature_from(block: StatBlock) -> Creature:
    titles = {title_of(entry).casefold() for entry in block.entries}
    wisdom = ability_modifier(block.scores.get("wis", 10))
    return replace(
        new_creature(block.name, block.max_hp, "monster", block.ac),
        resistances=block.resistances,
        vulnerabilities=block.vulnerabilities,
        immunities=block.immunities,
        condition_immunities=block.condition_immunities,
        scores=dict(block.scores),
        saves=full_saves(block.scores, block.saves),
        initiative_bonus=block.initiative_bonus,
        medicine_bonus=block.skills.get("Medicine", wisdom),
        passive_perception=block.passive_perception,
        features=tuple(f for f in FEATURES if feature_name(f).casefold() in titles),
        regeneration=_regeneration(block),
        attacks=tuple(_attacks(block)),
        counters=_counters(block),
        block=block,
    )


def _traits(block: StatBlock) -> list[Entry]:
    return [entry for entry in block.entries if entry.section == "trait"]


def _attacks(block: StatBlock) -> Iterator[Attack]:
    traits = _traits(block)
    magic_weapons = any(_MAGIC_WEAPONS.search(trait.text) for trait in traits)
    names: set[str] = set()
    for entry in block.entries:
        if attack := read_entry(entry).attack:
            if attack.name in names:  # Only its remark sets "Spear (thrown)" apart.
                attack = replace(attack, name=entry.name)
            names.add(attack.name)
            spell = bool(_MAGIC_ATTACK.search(entry.text))
            if not spell:
                extras = [extra for trait in traits for extra in _extras(trait, attack)]
                attack = replace(attack, extras=(*attack.extras, *extras))
            yield _magical(attack) if spell or magic_weapons else attack


def _extras(trait: Entry, attack: Attack) -> Iterator[Extra]:
    """What a trait such as Charge or Sneak Attack adds to this attack."""
    text = readable(trait)
    if not attack.parts or "included in" in text or not re.search(r"\bhits?\b", text):
        return
    if "melee weapon attack" in text and attack.reach != "melee":
        return
    named = _HITS_WITH.search(text)
    weapon = named[1].removesuffix("s") if named else "weapon"
    if not weapon.endswith(("weapon", "melee")) and weapon not in attack.name.lower():
        return
    for phrase in damage_phrases(text):
        if is_extra(text, phrase):
            parts = (replace(part, type=part.type or attack.parts[0].type) for part in phrase.parts)
            yield Extra(title_of(trait), tuple(parts))


def _magical(attack: Attack) -> Attack:
    def tagged(parts: tuple[Part, ...]) -> tuple[Part, ...]:
        return tuple(replace(part, tags=("magical",)) for part in parts)

    extras = tuple(replace(extra, parts=tagged(extra.parts)) for extra in attack.extras)
    return replace(attack, parts=tagged(attack.parts), extras=extras)


def _regeneration(block: StatBlock) -> Regeneration | None:
    for trait in _traits(block):
        if regains := _REGENERATES.search(trait.text):
            stopped = _STOPPED_BY.search(readable(trait))
            return Regeneration(
                int(regains[1]),
                types_in(stopped[1]) if stopped else (),
                from_zero=bool(_DIES_ONLY.search(trait.text)),
            )
    return None


def _counters(block: StatBlock) -> tuple[Counter, ...]:
    readings = [read_entry(entry) for entry in block.entries]
    found = [
        REACTION,
        legendary_counter(block.entries),
        *(reading.counter for reading in readings),
        *(use.counter for reading in readings for use in reading.all(SpellUse)),
    ]
    counters: dict[str, Counter] = {}
    for counter in found:
        if counter and counter.name:
            counters.setdefault(counter.name.casefold(), counter)
    return tuple(counters.values())
