"""The commands that give a portrait."""

from collections.abc import Iterable
from hashlib import sha256

from rolegend_desktop.model.commands import AnyCommand, Batch, SetPicture
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId


def key_of(image: bytes) -> str:
    return sha256(image).hexdigest()[:20] if image else ""


def giving(table: Table, who: CreatureId, image: bytes) -> SetPicture:
    """Like monsters that have no portrait get it too."""
    first, key = table.creatures[who], key_of(image)
    alike = (
        each.id
        for each in table.creatures.values()
        if each.kind == first.kind == "monster" and each.group == first.group and not each.picture
    )
    targets = tuple(dict.fromkeys((who, *alike)))
    return SetPicture(targets, key, b"" if key in table.pictures else image)


def storing(table: Table, command: AnyCommand, images: Iterable[bytes], label: str) -> AnyCommand:
    """The command, whose creatures hold these images' keys, and the images as one action."""
    new = {key: image for image in images if (key := key_of(image)) and key not in table.pictures}
    kept = (SetPicture((), key, image) for key, image in new.items())
    return Batch(label, (command, *kept)) if new else command
