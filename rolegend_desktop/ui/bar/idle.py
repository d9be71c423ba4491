"""What the bar says while nothing is typed: what just happened, and what to try next."""

from rolegend_desktop.campaign import Change
from rolegend_desktop.campaign.spans import Span
from rolegend_desktop.model.effects import SAVES_DUE, DeathSaveDue
from rolegend_desktop.ui.bar.display import Display, Row
from rolegend_desktop.ui.desk import Desk
from rolegend_desktop.ui.kit.widgets import shorten

_LEADS = {"perform": "Done: ", "undo": "Undone: ", "redo": "Redone: "}


def news_of(change: Change) -> Row:
    lead = Span(_LEADS[change.kind], "muted" if change.kind == "perform" else "warn")
    return Row([lead, Span(change.action.label)])


def idle_display(desk: Desk) -> Display:
    keys = "↑ ↓ select · Page Up recalls · F1 lists commands"
    return Display(hint=_advice(desk), keys=keys if desk.table.creatures else "F1 lists commands")


def _advice(desk: Desk) -> str:
    table, subject = desk.table, desk.subject
    if not table.creatures:
        return "Try  add Aria 15  or  add 4 goblin warrior"
    if subject and (due := next((d for d in subject.due if isinstance(d, SAVES_DUE)), None)):
        called = "d20" if isinstance(due, DeathSaveDue) else "total"
        return f"{shorten(subject.name)}:  save  rolls it ·  save 13  is the player’s own {called}"
    if subject and desk.selection:
        several = len(desk.selection) > 1
        who = f"{len(desk.selection)} selected" if several else shorten(subject.name)
        return f"{who}:  7  or  7 fire  damages ·  +7  heals ·  temp 5  ·  prone"
    return "Click a row and type an amount, or begin with a name. Any word can be cut short"
