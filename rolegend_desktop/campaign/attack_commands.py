"""A sheet's attack spelt out, for the dialog that lets the DM change each of its figures."""

from collections.abc import Iterable

from msgspec.structs import replace

from rolegend_desktop.content.attack_lines import plus, with_extras
from rolegend_desktop.model.abilities import Attack, Extra
from rolegend_desktop.model.commands import MakeAttack
from rolegend_desktop.model.vocabulary import CreatureId


def attack_command(
    attacker: CreatureId, attack: Attack, target: CreatureId, extras: Iterable[Extra] = ()
) -> MakeAttack:
    return MakeAttack(
        attacker,
        target,
        attack.bonus,
        with_extras(attack.parts, extras),
        attack.reach,
        critical_on=attack.critical_on,
        name=attack.name,
        mastery=attack.mastery,
        ability_modifier=attack.ability_modifier,
        rider=attack.rider,
    )


def cleave_command(attacker: CreatureId, attack: Attack, target: CreatureId) -> MakeAttack:
    first, *others = attack.parts
    if attack.ability_modifier > 0:
        first = plus(first, f"-{attack.ability_modifier}")
    swing = replace(attack, name=f"{attack.name} (Cleave)", parts=(first, *others), mastery=None)
    return attack_command(attacker, swing, target)
