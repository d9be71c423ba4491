"""What a rebuilt file holds and lacks, in words for the DM."""

from typing import NamedTuple

from rolegend_desktop.store.backups import Backup


class Recovery(NamedTuple):
    position: int = 0
    last_label: str = ""
    backup: Backup | None = None  # The one that was drawn on.
    later: int | None = 0  # How many of the last actions are lost. None: nothing can tell.
    unlogged: int = 0  # How many actions lost their entry in the log.
    merged: range = range(0)  # Actions that Undo now takes back as one.
    unreachable: int = 0  # Undo changes nothing at or before this action.
    no_redo: bool = False
    no_history: bool = False

    @property
    def losses(self) -> list[str]:
        """A sentence for each. Without any, everything was recovered."""
        found = []
        if self.later is None:
            found.append(f"Anything done after action {self.position:,} is lost.")
        elif self.later:
            found.append(f"The last {_actions(self.later)} can't be recovered.")
        if self.no_history:
            found.append("Undo starts afresh.")
        if self.unlogged:
            found.append(f"The log has a gap of {_actions(self.unlogged)}.")
        if len(self.merged) > 1:
            first, last = self.merged[0], self.merged[-1]
            found.append(f"Undo takes back actions {first:,} to {last:,} as one.")
        if self.unreachable:
            found.append(f"Undo changes nothing before action {self.unreachable + 1:,}.")
        if self.no_redo:
            found.append("Some undone actions may be missing from Redo.")
        return found


def _actions(count: int) -> str:
    return f"{count:,} action{'s' * (count != 1)}"
