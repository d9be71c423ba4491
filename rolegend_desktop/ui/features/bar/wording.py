"""A reading as the bar shows it."""

from collections.abc import Sequence
from itertools import groupby, islice

from rolegend_desktop.campaign.preview import Preview
from rolegend_desktop.commandbar.forecast import SHOWN, Forecast
from rolegend_desktop.commandbar.intent import Intent, Select
from rolegend_desktop.commandbar.reading import Choice, Reading
from rolegend_desktop.commandbar.terms import Role, spell_out
from rolegend_desktop.keystone import defences
from rolegend_desktop.model.commands import Damage
from rolegend_desktop.ui.features.bar.display import Option, Row, row_width
from rolegend_desktop.ui.features.bar.drafts import is_bare_amount
from rolegend_desktop.ui.features.bar.field import Ink
from rolegend_desktop.ui.kit.keyboard import HEAL_KEYS
from rolegend_desktop.ui.kit.widgets import keys, shorten
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording import working
from rolegend_desktop.wording.cells import listed
from rolegend_desktop.wording.phrases import count
from rolegend_desktop.wording.spans import DOT, Line, Span, Tone, joined

_TONES: dict[Role, Tone] = {
    "actor": "warn", "target": "warn", "deed": "good", "amount": "plain", "detail": "good",
    "filler": "muted",
}  # fmt: skip
_CAPTIONS: dict[Role, str] = {
    "actor": "who", "deed": "does", "target": "whom", "amount": "number", "detail": "with",
}  # fmt: skip
_CARD_ROWS = 3
_INDENT = Span("      ")


def inks(reading: Reading) -> list[Ink]:
    found = [Ink(m.start, m.end, _TONES[m.role]) for m in reading.marks]
    if (problem := reading.problem) and not problem.unfinished:
        found.append(Ink(problem.start, problem.end, "bad"))
    return [ink for ink in found if ink.end > ink.start]


def roles(reading: Reading) -> list[Span]:
    """Each word spelt out, after the part that it was given."""
    parts = []
    marks = (mark for mark in reading.marks if mark.role != "filler")
    for role, run in groupby(marks, lambda mark: mark.role):
        parts.append([Span(f"{_CAPTIONS[role]} ", "muted"), Span(spell_out(run), _TONES[role])])
    return joined(parts, Span("   "))


def rows(desk: Desk, intent: Intent, forecast: Forecast | None) -> list[Row]:
    """What it would do."""
    if intent.gist:
        return [Row([Span(intent.gist)])]
    if isinstance(intent.action, Select):
        targets = intent.action.targets
        who = listed([desk.table.creatures[target] for target in targets])
        return [Row([Span("Enter selects ", "muted"), Span(who, "name")])]
    if isinstance(intent.action, str):
        label = desk.campaign.undo_label if intent.action == "undo" else desk.campaign.redo_label
        told = f"{intent.action.capitalize()}: {label}" if label else f"Nothing to {intent.action}."
        return [Row([Span(told)])]
    if forecast is None:
        return []
    preview = forecast.preview
    found = [_row(preview, line) for line in forecast.lines]
    if more := forecast.left_out + preview.line_count - len(found):
        found.append(Row([Span(f"and {more:,} more", "muted")]))
    return found or [Row([Span("This changes nothing.", "muted")])]


def _row(preview: Preview, line: Line) -> Row:
    return Row(line.spans, _marks(preview, line), personal=bool(line.creature))


def _marks(preview: Preview, line: Line) -> tuple[int, int] | None:
    before = preview.before.creatures.get(line.creature or "")
    afters = [outcome.table.creatures.get(line.creature or "") for outcome in preview.outcomes]
    marks = {(after.successes, after.failures) for after in afters if after}
    if before and len(marks) == 1 and marks != {(before.successes, before.failures)}:
        return marks.pop()
    return None


def fitted(found: Sequence[Row], room: int) -> Row | None:
    """As one row, if they are few and fit."""
    if len(found) > 2 or any(row.marks for row in found[:-1]):
        return None
    row = Row(joined((row.spans for row in found), DOT), found[-1].marks if found else None)
    return row if row_width(row) <= room or len(wrapped(found, room)) < 2 else None


def wrapped(found: Sequence[Row], room: int) -> list[Row]:
    """A row that is too long is broken between its clauses."""
    result = []
    for row in found:
        spans = list(row.spans)
        while row_width(row._replace(spans=spans)) > room and DOT in spans:
            breaks = [n for n, span in enumerate(spans) if span == DOT]
            fits = (n for n in reversed(breaks) if row_width(Row(spans[:n])) <= room)
            place = next(fits, breaks[0])
            result.append(row._replace(spans=spans[:place], marks=None))
            spans = [_INDENT, *spans[place + 1 :]]
        result.append(row._replace(spans=spans))
    return result


def headline(intent: Intent, forecast: Forecast) -> Row:
    """What stands in the bar while the working is above it."""
    command, preview = intent.command, forecast.preview
    assert command
    if isinstance(command, Damage):
        saved = f", {len(command.saved)} saved" if command.saved else ""
        return Row([Span(f"Damage to {count(len(command.targets), 'creature')}{saved}")])
    if forecast.left_out or not preview.exact:
        return Row([Span("The preview is above.", "muted")])
    return Row([Span(working.label(command, preview.outcomes[0]))])


def card(desk: Desk, choice: Choice, key: str, others: Sequence[Choice]) -> Option:
    """Only what sets it apart from the others, a clause to a row when it is about one creature."""
    found = _telling(choice, others) or rows(desk, choice.intent, choice.forecast)
    if isinstance(choice.intent.action, Damage):
        found = [row for row in found if row.personal] or found
    if len(found) == 1:
        found = _clauses(found[0])
    if len(found) > _CARD_ROWS:
        found[_CARD_ROWS - 1 :] = [Row([Span(f"and {len(found) - _CARD_ROWS + 1} more", "muted")])]
    return Option(key, choice.label, found)


def _telling(choice: Choice, others: Sequence[Choice]) -> list[Row]:
    if not (choice.word and choice.forecast):
        return []
    preview = choice.forecast.preview
    rivals = [each.forecast.preview for each in others if each.forecast]
    return [_row(preview, line) for line in islice(preview.lines_unlike(rivals), SHOWN + 1)]


def _clauses(row: Row) -> list[Row]:
    spans = [span for span in row.spans if span == DOT or span.tone != "muted"] or list(row.spans)
    if DOT not in spans:
        return [Row(spans, row.marks)]
    split = spans.index(DOT)
    return [Row(spans[:split], row.marks), Row(spans[split + 1 :])]


def hints(desk: Desk, reading: Reading, short: str) -> str:
    intent = reading.intent
    found = [f"Shorter: {short}"] if short else []
    found += [reading.click.hint] if reading.click else []
    if intent and isinstance(intent.action, Damage) and is_bare_amount(reading):
        found += _defences_missed(desk, intent.action)
        found += [
            f"{keys(HEAL_KEYS)} heals instead",
            f"{keys('Ctrl+T')} gives temporary hit points",
        ]
    if intent and intent.secret:
        found.append("Kept from the player screen")
    return " · ".join(found)


def _defences_missed(desk: Desk, untyped: Damage) -> list[str]:
    if len(untyped.targets) > 1:
        return []
    lists = defences(desk.table.creatures[untyped.targets[0]], desk.table.options)
    kinds = dict.fromkeys(
        entry.type for entries in lists for entry in entries if entry.type != "all"
    )
    return [f"Add the type if it is {shorten(' or '.join(kinds), 50)}"] if kinds else []
