"""The panel that says what a backup or a recovery would bring back."""

from PySide6.QtWidgets import QWidget

from rolegend_desktop.store.recovery import Recovery
from rolegend_desktop.ui.kit.widgets import Panel, column, label, shorten


def up_to(position: int, last_label: str) -> str:
    ending = f", ending with “{shorten(last_label, 60)}”" if last_label else ""
    return f"{position:,} action{'s' * (position != 1)}{ending}"


def offer_panel(caption: str, text: str, footnote: str) -> QWidget:
    parts = label(caption, "caption"), label(text, wrap=True), label(footnote, "muted", wrap=True)
    return Panel(column(*parts, spacing=4, margin=12), "well")


def recovery_panel(recovery: Recovery, footnote: str) -> QWidget:
    reach = up_to(recovery.position, recovery.last_label)
    if recovery.no_history:
        reach = "Everything as it last stood, without its history"
    elif recovery.later is None and recovery.backup:
        reach += f", from the backup made {recovery.backup.when}"
    losses = " ".join(recovery.losses) or "Nothing is lost."
    return offer_panel("What can be recovered", f"{reach}.\n{losses}", footnote)
