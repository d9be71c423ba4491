"""What the character formats share about attacks, which they store as figures and not as text."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rolegend_desktop.importers.characters import ClassLevels
from rolegend_desktop.model.abilities import Attack, Extra, Part
from rolegend_desktop.model.vocabulary import MAX_NAME_LENGTH, DamageType, Tag

SNEAK_ATTACK = "Sneak Attack"
TWO_HANDS = "in two hands"
LARGER_DIE = {4: 6, 6: 8, 8: 10, 10: 12, 12: 20}  # For a Versatile weapon that states none.


def damage_part(dice: str, added: int, kind: DamageType | None, tags: tuple[Tag, ...]) -> Part:
    """`dice` may be a flat amount, or empty."""
    if "d" not in dice:
        return Part(amount=max(int(dice or 0) + added, 0), type=kind, tags=tags)
    return Part(roll=f"{dice}{added:+}" if added else dice, type=kind, tags=tags)


def part_plus(part: Part, more: int, tags: list[Tag]) -> Part:
    dice, *numbers = re.split(r"(?=[-+])", part.roll or str(part.amount))
    more += sum(map(int, numbers))
    return damage_part(dice, more, part.type, tuple(dict.fromkeys([*part.tags, *tags])))


def with_extras(attack: Attack, *extras: Extra) -> Attack:
    return replace(attack, extras=(*attack.extras, *extras))


def with_choice_of_type(attack: Attack, kinds: Sequence[DamageType], flags: list[str]) -> Attack:
    """Its first part has the first type, and can be switched to each other."""
    if len(kinds) < 2 or not attack.parts:
        return attack
    flags.append(f"{attack.name} deals {kinds[0]} damage. Its other types are among its Extras.")
    first = attack.parts[0]
    return with_extras(
        attack, *(Extra(f"as {kind}", (replace(first, type=kind),), True) for kind in kinds[1:])
    )


def sneak_attack_dice(classes: Iterable[ClassLevels]) -> str:
    """For a file that has the feature without its dice."""
    levels = sum(each.levels for each in classes if each.name.casefold() == "rogue")
    return f"{(levels + 1) // 2}d6" if levels > 0 else ""


def with_sneak_attack(attack: Attack, dice: str) -> Attack:
    """Of a Finesse or Ranged weapon. The damage is of the weapon's type."""
    if not dice or not attack.parts:
        return attack
    first = attack.parts[0]
    return with_extras(attack, Extra(SNEAK_ATTACK, (damage_part(dice, 0, first.type, first.tags),)))


def distinct(attacks: Iterable[Attack]) -> tuple[Attack, ...]:
    """Two daggers are one attack, unless they differ."""
    seen: dict[str, int] = {}
    kept = []
    for attack in dict.fromkeys(attacks):
        number = seen[attack.name.casefold()] = seen.get(attack.name.casefold(), 0) + 1
        numbered = f"{attack.name[: MAX_NAME_LENGTH - 10]} ({number})"
        kept.append(replace(attack, name=numbered) if number > 1 else attack)
    return tuple(kept)
