"""What the bar says while nothing is typed: what just happened, and what to try next."""

from rolegend_desktop.campaign import Change
from rolegend_desktop.campaign.dues import next_to_roll
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import DeathSaveDue, is_save
from rolegend_desktop.ui.features.bar.display import Display, Row
from rolegend_desktop.ui.kit.keyboard import F1, PAGE_UP
from rolegend_desktop.ui.kit.widgets import shorten
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.spans import Span, joined, plain

_LEADS = {"perform": "Done: ", "undo": "Undone: ", "redo": "Redone: "}
_HELP = f"{F1} lists commands"


def news_of(change: Change) -> Row:
    lead = Span(_LEADS[change.kind], "muted" if change.kind == "perform" else "warn")
    return Row([lead, Span(change.action.label)])


def idle_display(desk: Desk, news: Row) -> Display:
    advice = _advice(desk)
    keys = f"↑ ↓ select · {PAGE_UP} recalls · {_HELP}" if desk.table.creatures else _HELP
    return (
        Display(news, hint=plain(advice), keys=keys)
        if news.spans
        else Display(Row(advice), keys=keys)
    )


def _tips(lead: str, tips: dict[str, str]) -> list[Span]:
    clauses = ([Span(typed, "strong"), Span(f" {does}", "muted")] for typed, does in tips.items())
    return [Span(f"{shorten(lead)}: ", "muted"), *joined(clauses)]


def _called_as(creature: Creature) -> str:
    """What a player calls out for the save that comes next."""
    due = next((due for due in creature.due if is_save(due)), DeathSaveDue())
    return "d20" if isinstance(due, DeathSaveDue) else "total"


def _advice(desk: Desk) -> list[Span]:
    subject, several = desk.subject, len(desk.selection) > 1
    if not desk.table.creatures:
        return _tips("Try", {"add Aria 15": "for a character", "add 4 wolves": "for monsters"})
    saving = next_to_roll(desk.table, desk.selection, is_save)
    if len(saving) == 1 and (not desk.selection or saving == desk.selection):
        saver = desk.table.creatures[saving[0]]
        called = f"is the player’s {_called_as(saver)}"
        return _tips(saver.name, {"save": "rolls the save", "s13": called})
    if subject and desk.selection and not (subject.dead and not several):
        who = f"{len(desk.selection)} selected" if several else subject.name
        return _tips(who, {"7 fire": "damages", "+7": "heals", "prone": "adds a condition"})
    return _tips(
        "Click a row, or name one", {"g2 7fi": "is 7 fire to Goblin 2", "p": "is the party"}
    )
