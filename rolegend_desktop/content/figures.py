"""A creature's numbers without its prose, as the command line prints them."""

from rolegend_desktop.content.creatures import creature_from, full_saves
from rolegend_desktop.content.defences import DEFENCE_LISTS, noted
from rolegend_desktop.content.terms import types_in
from rolegend_desktop.model.abilities import parts_text
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.statblock import StatBlock


def figures(subject: StatBlock | Creature) -> dict[str, object]:
    creature = creature_from(subject) if isinstance(subject, StatBlock) else subject
    block = creature.block or StatBlock(creature.name, creature.ac, creature.max_hp)
    return {
        "name": creature.name,
        "kind": creature.kind,
        "edition": block.edition if creature.block else None,
        "ac": creature.ac,
        "max_hp": creature.max_hp,
        "hp": creature.hp,
        "hit_dice": block.hit_dice,
        "cr": block.cr,
        "initiative_bonus": creature.initiative_bonus,
        "saves": full_saves(creature.scores, creature.saves),
        # Conditional ones are listed by their type alone.
        **{
            name: sorted(
                {d.type for d in getattr(creature, name)} | {*types_in(noted(block, name))}
            )
            for name in DEFENCE_LISTS
        },
        "condition_immunities": sorted(creature.condition_immunities),
        "attacks": [
            {
                "name": attack.name,
                "bonus": attack.bonus,
                "damage": [parts_text((part,)) for part in attack.parts if part.type],
            }
            for attack in creature.attacks
        ],
    }
