"""Starting to concentrate, and the saves that keep it."""

from rolegend_desktop.keystone.endings import end_concentration, fall_due, settle_due
from rolegend_desktop.keystone.saves import make_save
from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.keystone.sheets import clean_name
from rolegend_desktop.model.commands import Concentrate, ConcentrationSave
from rolegend_desktop.model.effects import ConcentrationDue
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import ConcentrationStarted
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import ROUND_SECONDS, CreatureId

LEAST_DC = 10


def concentrate(scene: Scene, command: Concentrate) -> None:
    who = scene.alive(command.target).id
    end_concentration(scene, who)
    if command.on is not None:
        scene.able(who, "concentrate")
        spell = clean_name(command.on, "The spell")
        until = None
        if command.rounds is not None:
            rounds = in_range(command.rounds, "The number of rounds", 1)
            until = scene.table.clock + rounds * ROUND_SECONDS
        scene.update(who, concentrating=spell, concentrating_until=until)
        scene.update(who, concentrating_secretly=scene.secret)
        scene.report(ConcentrationStarted(Rule.CONCENTRATION_END, who, spell))


def shake_concentration(scene: Scene, who: CreatureId, taken: int) -> None:
    if who not in scene.creatures or scene[who].concentrating is None:
        return
    dc = max(LEAST_DC, taken // 2)
    if scene.options.edition == "2024":
        dc = min(dc, 30)
    fall_due(scene, who, ConcentrationDue(dc), Rule.CONCENTRATION_SAVE)


def keep_concentration(
    scene: Scene, who: CreatureId, due: ConcentrationDue, total: int | None
) -> None:
    settle_due(scene, who, due)
    spell = scene[who].concentrating or ""
    tags = frozenset({"concentration"})
    saved = make_save(
        scene, who, "concentration", "con", due.dc, total=total, tags=tags, name=spell
    )
    if not saved.success:
        end_concentration(scene, who)


def concentration_save(scene: Scene, command: ConcentrationSave) -> None:
    creature = scene.alive(command.target)
    due = next((due for due in creature.due if isinstance(due, ConcentrationDue)), None)
    if due is None and command.dc is not None and creature.concentrating:
        due = ConcentrationDue(in_range(command.dc, "A DC"))
        fall_due(scene, creature.id, due, Rule.CONCENTRATION_SAVE)
    if due is None:
        raise Refused(f"{creature.name} has no Concentration save due.", Rule.CONCENTRATION_SAVE)
    keep_concentration(scene, creature.id, due, command.total)
