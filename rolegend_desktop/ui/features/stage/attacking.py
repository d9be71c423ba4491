"""The menu's way to an attack."""

from rolegend_desktop.ui.session.desk import Desk


def choose_attack(desk: Desk) -> None:
    """By whoever is on the Stage; between fights, by the first of those selected."""
    selected = [creature for creature in desk.selected if not creature.dead]
    attacker = desk.on_stage or next(iter(selected), None)
    if attacker is None:
        desk.complain("Select who attacks first.")
        return
    desk.select(creature.id for creature in selected if creature is not attacker)
    desk.play(attacker.id)
