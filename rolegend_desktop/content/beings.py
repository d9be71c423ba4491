"""The creatures that an ability calls up, or turns somebody into."""

from collections.abc import Sequence

from msgspec.structs import replace

from rolegend_desktop.content import catalogue
from rolegend_desktop.content.challenge import rank_of
from rolegend_desktop.content.creatures import creature_from, full_saves
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Counter
from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import ABILITIES, SIZES, Edition, ability_modifier


def chosen_being(allowed: d.Beings, choice: Sequence[str], edition: Edition) -> Creature | None:
    """The monster that the choice names; None if it names none, and there is no usual one."""
    name = next((each for each in (*choice, *allowed.names) if not each.isdecimal()), None)
    if name is None:
        return None
    found = catalogue.candidates(name, edition)
    if len(found) != 1 or found[0].match is catalogue.Match.LOOSE:
        guesses = ", ".join(listing.name for listing in found[:5])
        hint = f" Did you mean {guesses}?" if guesses else ""
        raise Refused(f"The SRD has no monster named {name}.{hint}", Rule.ABILITY)
    return creature_from(found[0].block)


def likely_beings(allowed: d.Beings, edition: Edition) -> list[str]:
    """To choose from, the strongest first. `unfit` has the last word."""
    if not allowed.types and allowed.names:
        return list(allowed.names)
    limit = allowed.highest_cr if allowed.highest_cr not in ("", "own") else "30"
    fit = (
        listing
        for listing in catalogue.listings(edition)
        if rank_of(listing.cr) <= rank_of(limit)
        and (not allowed.types or listing.type.lower().startswith(allowed.types))
    )
    return [listing.name for listing in sorted(fit, key=lambda each: -rank_of(each.cr))]


def unfit(being: Creature, allowed: d.Beings) -> str | None:
    """Why the ability doesn't allow it, if it doesn't."""
    kind, cr = being.type.partition("(")[0].split()[0], being.block.cr if being.block else ""
    if allowed.names and not allowed.types and being.name not in allowed.names:
        return f"it must be {' or '.join(allowed.names)}"
    if allowed.types and kind not in allowed.types:
        return f"its type must be {' or '.join(allowed.types)}"
    if kind in allowed.never:
        return f"its type can’t be {kind}"
    if allowed.highest_cr and rank_of(cr) > rank_of(allowed.highest_cr):
        return f"its Challenge Rating must be {allowed.highest_cr} or lower"
    for speed in allowed.without_speeds:
        if being.block and speed in being.block.speed.lower():
            return f"it can’t have a {speed.capitalize()} Speed"
    if SIZES.index(being.size) > SIZES.index(allowed.largest):
        return f"it must be {allowed.largest.capitalize()} or smaller"
    return None


def creature_of(sheet: d.Sheet) -> Creature:
    creature = new_creature(sheet.name, sheet.hp, "monster", sheet.ac)
    scores = dict(zip(ABILITIES, sheet.scores, strict=False))
    uses = (Counter(cost.counter) for ability in sheet.abilities for cost in ability.costs)
    return replace(
        creature,
        size=sheet.size,
        type=sheet.type,
        scores=scores,
        saves=full_saves(scores, {}),
        initiative_bonus=ability_modifier(scores.get("dex", 10)),
        passive_perception=10 + ability_modifier(scores.get("wis", 10)),
        resistances=sheet.resistances,
        immunities=sheet.immunities,
        condition_immunities=sheet.condition_immunities,
        abilities=sheet.abilities,
        counters=(*creature.counters, *uses),
    )
