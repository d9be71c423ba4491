"""How the bar is laid out in each state of a line."""

from collections.abc import Sequence

from rolegend_desktop.commandbar.attacks import Attack, attack_in
from rolegend_desktop.commandbar.forecast import Forecast
from rolegend_desktop.commandbar.reading import Completion, Reading
from rolegend_desktop.keystone import can_act
from rolegend_desktop.model.commands import UseAbility
from rolegend_desktop.ui.features.bar import wording
from rolegend_desktop.ui.features.bar.display import Display, Option, Row
from rolegend_desktop.ui.kit.widgets import keys, shorten
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.spans import Span

_PAGE = 7  # Completions.
_WRAPPED = 3  # Rows. More than that are a list of targets, and are cut short instead.


def frame(desk: Desk, reading: Reading, short: str) -> Display:
    hint = wording.hints(desk, reading, short)
    return Display(aside=wording.roles(reading), hint=hint, keys="Tab completes · Esc clears")


def page_of(place: int) -> int:
    return place - place % _PAGE


def _chips(options: Sequence[Completion], first: int) -> list[Option]:
    return [Option("", shorten(option.text, 32)) for option in options[first : first + _PAGE]]


def completions(display: Display, options: Sequence[Completion], place: int) -> Display:
    return display._replace(
        row=Row([Span(f"{place + 1} of {len(options)}", "muted")]),
        chips=_chips(options, page_of(place)),
        current=place - page_of(place),
        keys="Tab steps on · Shift+Tab steps back · type on to keep it",
    )


def problem(display: Display, reading: Reading, pressed: bool) -> Display:
    calm = reading.problem and reading.problem.unfinished and not pressed
    if calm and len(reading.completions) > 1 and not reading.text[-1].isspace():
        lead = Row([Span("Type on, or press Tab:", "muted")])
        return display._replace(row=lead, chips=_chips(reading.completions, 0))
    return display._replace(row=Row([Span(str(reading.problem), "muted" if calm else "bad")]))


def choices(
    display: Display, desk: Desk, reading: Reading, pressed: bool, current: int | None
) -> Display:
    """A digit may be more of the line, so until Enter is `pressed` it needs Alt."""
    numbers = [str(n) if pressed else keys(f"Alt+{n}") for n in range(1, len(reading.choices) + 1)]
    numbered = list(zip(reading.choices, numbers, strict=True))
    display = display._replace(row=Row([Span(reading.question, "warn")]), current=current)
    if reading.ambiguous and not pressed:
        chips = [Option(number, shorten(choice.label, 40)) for choice, number in numbered]
        return display._replace(chips=chips, keys="Enter compares them · Tab completes")
    cards = [
        wording.card(desk, choice, number if pressed else choice.word[0].upper(), reading.choices)
        for choice, number in numbered
    ]
    how = "A number or a click applies one" if pressed else "Its letter picks one"
    return display._replace(cards=cards, keys=f"{how} · Esc clears")


def afterthoughts(desk: Desk, attack: Attack) -> list[str]:
    """The words that one letter adds to an attack that has been rolled."""
    targets = set(attack.targets) if isinstance(attack, UseAbility) else set()
    reacts = len(targets) == 1 and can_act(desk.table.creatures[targets.pop()])
    return ["shield", "cover"] if reacts else ["cover"]


def result(
    display: Display, desk: Desk, reading: Reading, rolled: Forecast | None, room: int
) -> Display:
    intent, forecast = reading.intent, rolled or reading.forecast
    if intent is None:
        return display
    keys_text = f"Enter applies · {display.keys}"
    if rolled:
        display = display._replace(aside=[Span("rolled, not yet applied", "warn")])
        attack = attack_in(intent.command, rolled)
        reacts = attack is not None and "shield" in afterthoughts(desk, attack)
        keys_text = f"Enter applies · {'S casts Shield · ' * reacts}C adds cover · Esc cancels"
    elif forecast and not forecast.preview.exact:
        first = ", and shows it first" if attack_in(intent.command, forecast) else ""
        keys_text = f"Enter rolls{first} · {display.keys}"
    rows = wording.rows(desk, intent, forecast)
    row = wording.fitted(rows, room)
    if row is None and forecast:
        working = rows if len(rows) > _WRAPPED else wording.wrapped(rows, room)
        row, display = wording.headline(intent, forecast), display._replace(working=working)
    return display._replace(row=row or Row(), keys=keys_text)
