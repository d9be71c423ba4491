"""Portraits. The table keeps each once, and creatures hold its key."""

from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.model.commands import SetPicture
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import Noted
from rolegend_desktop.model.rules import Rule

MOST_STORED_BYTES = 1024 * 1024


def set_picture(scene: Scene, command: SetPicture) -> None:
    key, pictures = command.key, scene.table.pictures
    if len(command.image) > MOST_STORED_BYTES:
        raise Refused("A stored portrait can be at most 1 MB.")
    if key and key not in pictures:
        if not command.image:
            raise Refused("The campaign has no such picture.")
        pictures = pictures | {key: command.image}
    if command.targets:
        for who in scene.chosen(command.targets):
            scene.update(who, picture=key)
            text = "has a new portrait" if key else "has no portrait"
            scene.report(Noted(Rule.BOOKKEEPING, who, text))
    squads = (*scene.table.waves, *(s for each in scene.table.encounters for s in each.squads))
    prepared = (squad.creature for squad in squads)
    worn = {key, *(creature.picture for creature in (*scene.creatures.values(), *prepared))}
    scene.update_table(pictures={k: image for k, image in pictures.items() if k in worn})
