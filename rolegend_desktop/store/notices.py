"""What the DM is told when an open file had to be saved again."""

from pathlib import Path

from rolegend_desktop.store.errors import PartlyLost, StorageError
from rolegend_desktop.store.folder import Folder
from rolegend_desktop.store.recovery import Recovery

_NAMES_SHOWN = 5


def saved_again(
    what: str, recovery: Recovery, aside: Path | None, folder: Folder, elsewhere: list[str]
) -> StorageError:
    """`what` happened to this file, if anything. `elsewhere` are other open files' losses."""
    losses = [*recovery.losses, *elsewhere, *_gone(folder)]
    if recovery.no_history:
        how = " without its history"
    elif losses:
        how = "" if recovery.losses else " with its history"
    else:
        how = " with nothing lost" + " but the older backups" * folder.lost_backups
    cause = f"the file was {what} while it was open, and is now saved again{how}"
    if not what:
        gone = "data folder" if folder.lost_backups else "homebrew library"
        cause = f"the {gone} was moved or deleted"
        if not losses:
            cause += f", and your homebrew is now saved again{how}"
    kept = [f"The other is kept as {aside.name}."] if aside else []
    text = " ".join([f"Please repeat that: {cause}.", *losses, *kept])
    return PartlyLost(text) if losses else StorageError(text)


def _gone(folder: Folder) -> list[str]:
    names = ["the homebrew library"] * folder.lost_library + folder.lost_campaigns
    if not names:
        return []
    more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
    return [
        f"Gone from the data folder, with no backup left: {', '.join(names[:_NAMES_SHOWN])}{more}.",
        "Look in the trash, or wherever the folder was moved.",
    ]
