"""The log as a document: the story, the numbers or both, with a summary of each fight."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from string import Template
from typing import Literal, NamedTuple

import msgspec

from rolegend_desktop.assets import resource
from rolegend_desktop.campaign.controller import Campaign
from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action
from rolegend_desktop.players.actions import as_shown, standing
from rolegend_desktop.store import journal
from rolegend_desktop.store.layouts import CAMPAIGN
from rolegend_desktop.wording import working
from rolegend_desktop.wording.clauses import clause
from rolegend_desktop.wording.phrases import count
from rolegend_desktop.wording.shown import shown_clause
from rolegend_desktop.wording.spans import BOLD_TONES, Span, Tone, to_html
from rolegend_desktop.wording.summaries import COLUMNS, Fates, Fight, cells
from rolegend_desktop.wording.working import Wording

Content = Literal["both", "story", "numbers"]
Format = Literal["md", "html"]
Reader = Literal["dm", "players"]

_UNRECORDED = "Play from before version 0.2 is left out: what players saw of it was not recorded."
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#]")
_LIST_OPENING = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])")
_COLOURS: dict[Tone, str] = {tone: f"var(--{tone})" for tone in ("muted", "good", "bad", "warn")}


class Heading(NamedTuple):
    level: int
    text: str


class Paragraph(NamedTuple):
    text: str
    story: bool


class Working(NamedTuple):
    lines: list[tuple[Span, ...]]


class Grid(NamedTuple):
    rows: list[tuple[str, ...]]  # The first has the headings.


Block = Heading | Paragraph | Working | Grid


def logged_actions(campaign: Campaign) -> Iterable[Action]:
    """Those now in effect, which another thread may go through while play goes on."""
    if campaign.path is None:
        return campaign.actions(1, campaign.position)
    campaign.actions(1, 1)  # This mends a file that was disturbed, which a mere reader can't do.
    return _read_actions(campaign.path, campaign.position)


def _read_actions(path: Path, last: int) -> Iterator[Action]:
    with journal.decoding(path):
        for entry in journal.read_entries(CAMPAIGN, path, last):
            yield msgspec.json.decode(entry, type=Action)


def export(
    title: str, actions: Iterable[Action], content: Content, kind: Format, reader: Reader = "dm"
) -> Iterator[str]:
    """Piece by piece, so that a log of any length needs no more memory than a short one."""
    body = _chapters(actions, content, clause) if reader == "dm" else _for_players(actions, content)
    blocks = chain([Heading(1, title)], body)
    if kind == "md":
        yield _markdown(next(blocks)) + "\n"
        yield from (f"\n{_markdown(block)}\n" for block in blocks)
        return
    opening, closing = resource("log.html").read_text(encoding="utf-8").split("$body\n")
    yield Template(opening).substitute(title=html.escape(title))
    yield from (f"{_html(block)}\n" for block in blocks)
    yield closing


def _for_players(actions: Iterable[Action], content: Content) -> Iterator[Block]:
    remaining = iter(actions)
    first = list(islice(remaining, 1))
    if first and first[0].shown is None:
        yield Paragraph(_UNRECORDED, story=False)
    yield from _chapters(map(as_shown, standing(chain(first, remaining))), content, shown_clause)


def _chapters(actions: Iterable[Action], content: Content, word: Wording) -> Iterator[Block]:
    fates, fights, headed = Fates(), 0, False
    fight: Fight | None = None
    for action in actions:
        if any(isinstance(event, e.CombatStarted) for event in action.events):
            if fight:
                yield from _summary(fight, content)
            fight, fights, headed = Fight(), fights + 1, True
            yield Heading(2, f"Fight {fights}")
        body = list(_action(action, content, word))
        if body and not headed:
            headed = True
            yield Heading(2, "Between fights")
        yield from body
        fates.follow(action)
        if fight:
            fight.count(action, fates)
        if fight and fight.over:
            yield from _summary(fight, content)
            fight, headed = None, False
    if fight:
        yield from _summary(fight, content)


def _action(action: Action, content: Content, word: Wording) -> Iterator[Block]:
    for event in action.events:
        if isinstance(event, e.RoundStarted | e.CombatStarted):
            yield Heading(3, f"Round {getattr(event, 'round', 1)}")
    told = [event for event in action.events if not isinstance(event, e.RoundStarted)]
    if content != "story" and (lines := working.lines(told, action.cast, word)):
        yield Working([line.spans for line in lines])
    # "Your move, Aria" is a cue for the table, and no part of the tale.
    cue = all(isinstance(event, e.TurnStarted | e.CounterChanged) for event in told)
    if content != "numbers" and action.narration and not cue:
        yield Paragraph(action.narration, story=True)


def _summary(fight: Fight, content: Content) -> Iterator[Block]:
    yield Heading(3, "Summary")
    rounds, fighters = count(fight.rounds, "round"), fight.tallies.values()
    sentences = [f"The fight {'lasted' if fight.over else 'is still on after'} {rounds}."]
    for words, names in (
        ("Dead", [each.name for each in fighters if each.fate == "Dead"]),
        ("Still dying", [each.name for each in fighters if each.fate == "Dying"]),
        ("Still down", [each.name for each in fighters if each.fate == "Down"]),
        ("Knocked out", [each.name for each in fighters if each.fate == "Knocked out"]),
        ("Fell and lived", [f.name for f in fighters if f.falls and f.fate in ("Up", "Stable")]),
    ):
        sentences += [f"{words}: {', '.join(names)}."] * bool(names)
    yield Paragraph(" ".join(sentences), story=False)
    if content != "story":
        yield Grid([COLUMNS, *map(cells, fighters)])


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines()))


def _opening(markdown: str) -> str:
    """Text that would start a list stays text."""
    return _LIST_OPENING.sub(r"\1\\\2", markdown.lstrip())


def markdown_spans(spans: Iterable[Span]) -> str:
    def piece(text: str, tone: Tone) -> str:
        # Markdown takes ** for bold only beside a letter or digit.
        bold = tone in BOLD_TONES and text[:1].isalnum() and text[-1:].isalnum()
        return f"**{_escaped(text)}**" if bold else _escaped(text)

    return _opening("".join(piece(*span) for span in spans))


def _markdown(block: Block) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {_escaped(block.text)}"
        case Paragraph():
            return _opening(_escaped(block.text))
        case Working():
            return "\n".join(f"- {markdown_spans(line)}" for line in block.lines)
        case Grid():
            head, *rows = (f"| {' | '.join(map(_escaped, row))} |" for row in block.rows)
            return "\n".join([head, "|---" * len(COLUMNS) + "|", *rows])


def _html(block: Block) -> str:
    match block:
        case Heading():
            return f"<h{block.level}>{html.escape(block.text)}</h{block.level}>"
        case Paragraph():
            return f'<p class="{"story" if block.story else "note"}">{html.escape(block.text)}</p>'
        case Working():
            return (
                f"<ul>{''.join(f'<li>{to_html(line, _COLOURS)}</li>' for line in block.lines)}</ul>"
            )
        case Grid():
            rows = (
                "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row)
                for place, row in enumerate(block.rows)
                for tag in ["td" if place else "th"]
            )
            return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
