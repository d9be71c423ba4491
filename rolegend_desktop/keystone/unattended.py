"""Play with nobody watching: command after command on one scene, with no journal."""

from collections.abc import Callable

from rolegend_desktop.dice import Dice
from rolegend_desktop.keystone.resolution import apply
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.keystone.triggers import react
from rolegend_desktop.model.commands import AnyCommand
from rolegend_desktop.model.definitions import Ability
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.table import Table


def open_scene(table: Table, dice: Dice, takes: Callable[[Ability], bool]) -> Scene:
    """A response that would be offered is taken at once, if `takes` wants it."""
    scene = Scene(table, dice, react)
    scene.takes, scene.watched = takes, False
    return scene


def attempt(scene: Scene, command: AnyCommand) -> bool:
    """False if it is refused, and then nothing has changed."""
    creatures, table = scene.creatures.copy(), scene.table
    scene.events, scene.thrown, scene.work = [], [], 0
    if scene.chances:
        scene.chances = {}
    try:
        apply(scene, command)
    except UserError:
        scene.creatures, scene.table, scene.depth, scene.responses = creatures, table, 0, []
        scene.between_turns, scene.leaving = False, ()
        scene.recount()
        return False
    return True
