"""The dialogs of a fight. Each is imported when it is first opened.

`first` holds commands for the same action, such as spending a slot. They must throw no dice.
"""

from typing import Literal

from rolegend_desktop.model.abilities import Attack
from rolegend_desktop.model.commands import AnyCommand, SetCondition, Targets
from rolegend_desktop.model.vocabulary import Ability, CreatureId
from rolegend_desktop.ui.desk import Desk


def open_attack(
    desk: Desk,
    attacker_id: CreatureId | None = None,
    attack: Attack | None = None,
    first: tuple[AnyCommand, ...] = (),
) -> None:
    from rolegend_desktop.ui.fight.attack import AttackDialog

    if sum(not creature.dead for creature in desk.table.creatures.values()) < 2:
        desk.complain("An attack needs an attacker and a target. Add creatures first.")
    else:
        AttackDialog(desk, attacker_id, attack, first).open()


def open_saves(
    desk: Desk,
    ability: Ability | None = None,
    dc: int | None = None,
    name: str = "",
    first: tuple[AnyCommand, ...] = (),
    on_failure: SetCondition | None = None,
    magical: bool = False,
) -> None:
    from rolegend_desktop.ui.fight.saves import SavesDialog

    if _anyone_alive(desk):
        SavesDialog(desk, ability, dc, name, first, on_failure, magical).open()


def open_effects(
    desk: Desk,
    targets: Targets | None = None,
    draft: SetCondition | None = None,
    first: tuple[AnyCommand, ...] = (),
) -> None:
    from rolegend_desktop.ui.fight.effects import EffectsDialog

    if _anyone_alive(desk):
        EffectsDialog(desk, targets, draft, first).open()


def open_initiative(desk: Desk) -> None:
    from rolegend_desktop.ui.fight.initiative import InitiativeDialog

    if _anyone_alive(desk):
        InitiativeDialog(desk).open()


def open_time(desk: Desk, rest: Literal["short", "long"] | None = None) -> None:
    from rolegend_desktop.ui.fight.clock import TimeDialog

    TimeDialog(desk, rest).open()


def open_correction(desk: Desk, creature_id: CreatureId) -> None:
    from rolegend_desktop.ui.fight.correction import CorrectionDialog

    CorrectionDialog(desk, creature_id).open()


def _anyone_alive(desk: Desk) -> bool:
    found = any(not creature.dead for creature in desk.table.creatures.values())
    if not found:
        desk.complain("Nobody at the table is alive. Add a creature first.")
    return found
