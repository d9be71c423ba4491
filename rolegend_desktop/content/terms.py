"""Patterns for the rulebook's small words: abilities, damage types and dice."""

import re
from typing import cast

from rolegend_desktop.model.vocabulary import ABILITY_NAMES, DAMAGE_TYPES, Ability, DamageType

TYPE = "(?:" + "|".join(DAMAGE_TYPES) + ")"
ABILITY = "(?:" + "|".join(f"{short}(?:{name[3:]})?" for short, name in ABILITY_NAMES.items()) + ")"
SIGN = "[-+−–]"
DICE = rf"\d{{1,4}} ?d\d{{1,4}}(?: ?{SIGN} ?\d{{1,6}}(?:d\d{{1,4}})?(?![\d/])){{0,6}}"
# "Fire Breath." at the start of a paragraph.
RUN_IN_HEADING = re.compile(
    r"[A-Z][\w’'-]+(?: (?:(?:a|an|of|the|or|and|to|by) )*[A-Z\d][\w’'–-]*){0,3}"
    r"(?: \([^()]*\))?\.(?= [A-Z])"
)


def notation(dice: str) -> str:
    return re.sub("[−–]", "-", dice).replace(" ", "").lower()


def ability_named(word: str) -> Ability:
    return cast(Ability, word[:3].lower())


def types_in(text: str) -> tuple[DamageType, ...]:
    return tuple(dict.fromkeys(re.findall(rf"\b{TYPE}\b", text.lower())))
