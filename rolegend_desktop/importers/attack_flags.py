"""Whether the attack that an entry spells out is the attack that the table will roll."""

import re
from collections.abc import Iterator

from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.terms import DICE, TYPE, notation
from rolegend_desktop.importers.values import quoted
from rolegend_desktop.model.abilities import Attack
from rolegend_desktop.model.statblock import Entry, StatBlock

ATTACK_WORDING = re.compile(r"\b(?:weapon|spell|melee|ranged) attack(?: roll)? ?:", re.IGNORECASE)
_TO_HIT = re.compile(r"[-+−–] ?\d{1,2} to hit\b(?! with)", re.IGNORECASE)
# Most attacks are just so. They are sure to roll, and trying each would double an import's time.
_PLAIN = re.compile(
    r"(?:Melee|Ranged|Melee or Ranged) (?:Weapon Attack|Spell Attack|Attack Roll): \+\d\d?"
    r"(?: to hit)?, [^:]*"
    rf"Hit: \d{{1,3}} \(\d\d?d\d\d?(?: ?[-+−] ?\d\d?)?\) (?i:{TYPE}) damage\.[^:+]*"
)
_OPEN_BONUS = re.compile(r"attack(?: roll)? ?: ?[-+−–]? ?\d{1,2} ?(?:\+|plus\b)", re.IGNORECASE)
_AFTER_THE_HIT = re.compile(r"\bsav(?:e|ing throw)\b|\bat the (?:start|end) of", re.IGNORECASE)
_AMOUNT = re.compile(rf"\dd\d|\d\)? {TYPE}\b|\d damage|\bdamage equal|\bhit:? ?\(?\d", re.I)
_ON_A_HIT = re.compile(r"(?<!to )\bhit\b\W{1,3}\w", re.IGNORECASE)
_ADDED = re.compile(rf"(?:\bplus|\band|damage ?\+) (?:\d{{1,3}} ?\( ?)?({DICE})", re.IGNORECASE)
_MISPRINT = re.compile(r"\((?=[\dlIO]{0,3}d?\d?[lIO])[\dlIO]{1,3}d[\dlIO]{1,3}\b")
_CUES = ("attack:", "attack :", "roll:", "roll :", " to hit")


def attack_in(text: str) -> Attack | None:
    """What a creature would roll for an action with this text."""
    block = StatBlock("", 10, 1, entries=(Entry("action", "", text),))
    return next(iter(creature_from(block).attacks), None)


def lacks_damage(text: str, attack: Attack) -> bool:
    """A web or a net deals none, and what a save or a later turn brings is not the hit's."""
    if attack.parts:
        return False
    before, *after = _AFTER_THE_HIT.split(text, maxsplit=1)
    return bool(_AMOUNT.search(before)) or not (after or _ON_A_HIT.search(text))


def attack_flags(entry: Entry) -> Iterator[str]:
    if not _PLAIN.fullmatch(entry.text):
        yield from (f"{entry.name or 'An entry'}: {fault}." for fault in _faults(entry))


def _faults(entry: Entry) -> Iterator[str]:
    text = entry.text
    if misprint := _MISPRINT.search(text):
        yield f"{quoted(misprint[0][1:])} is not dice, so it won’t roll"
    if not any(map(text.lower().__contains__, _CUES)):  # Far quicker than the patterns.
        return
    attacks = len(ATTACK_WORDING.findall(text))
    if entry.section != "trait":  # Where "+5 to hit" is about spells.
        attacks = max(attacks, len(_TO_HIT.findall(text)))
    if not attacks:
        return
    if not (attack := attack_in(text)):
        yield "its attack bonus could not be read, so it won’t roll"
        return
    if attacks > 1:
        yield "it holds more than one attack, and only the first will roll"
    elif _OPEN_BONUS.search(text):
        yield f"only {attack.bonus:+} of its attack bonus could be read"
    if lacks_damage(text, attack):
        yield "its damage could not be read"
    elif not all(part.type for part in attack.parts):
        yield "its damage has no one type, so no resistance applies until you choose one"
    parts = (*attack.parts, *(part for extra in attack.extras for part in extra.parts))
    rolls = {part.roll for part in parts}
    on_the_hit = _AFTER_THE_HIT.split(text, maxsplit=1)[0]
    for dice in _ADDED.findall(on_the_hit) if parts and attacks == 1 else ():
        if notation(dice) not in rolls:
            yield f"{notation(dice)} is in its text, but is not added to its damage"
