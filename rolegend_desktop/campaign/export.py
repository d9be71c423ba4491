"""The log as a document: the story, the numbers or both, with a summary of each fight."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from string import Template
from typing import Literal, NamedTuple

from rolegend_desktop.assets import resource
from rolegend_desktop.campaign import working
from rolegend_desktop.campaign.phrases import count
from rolegend_desktop.campaign.spans import BOLD_TONES, Span, Tone, to_html
from rolegend_desktop.campaign.summaries import Chapter, Tally, chapters, tallies
from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action

Content = Literal["both", "story", "numbers"]
Format = Literal["md", "html"]

_COLUMNS = ("Creature", "Dealt", "Took", "Regained", "Hits", "Criticals", "Fell", "At the end")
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


def export(title: str, actions: Sequence[Action], content: Content, kind: Format) -> str:
    blocks: list[Block] = [Heading(1, title)]
    for chapter in chapters(actions):
        blocks += _chapter(chapter, content)
    if kind == "md":
        return "\n\n".join(map(_markdown, blocks)) + "\n"
    page = Template(resource("log.html").read_text(encoding="utf-8"))
    return page.substitute(title=html.escape(title), body="\n".join(map(_html, blocks)))


def _chapter(chapter: Chapter, content: Content) -> list[Block]:
    body = [block for action in chapter.actions for block in _action(action, content)]
    if not chapter.fight:
        return [Heading(2, "Between fights"), *body] if body else []
    summary = _summary(chapter, tallies(chapter.actions), content)
    return [Heading(2, f"Fight {chapter.fight}"), *body, Heading(3, "Summary"), *summary]


def _action(action: Action, content: Content) -> Iterator[Block]:
    for event in action.events:
        if isinstance(event, e.RoundStarted | e.CombatStarted):
            yield Heading(3, f"Round {getattr(event, 'round', 1)}")
    told = [event for event in action.events if not isinstance(event, e.RoundStarted)]
    if content != "story" and (lines := working.lines(told, action.cast)):
        yield Working([line.spans for line in lines])
    # "Your move, Aria" is a cue for the table, and no part of the tale.
    cue = all(isinstance(event, e.TurnStarted | e.CounterChanged) for event in told)
    if content != "numbers" and action.narration and not cue:
        yield Paragraph(action.narration, story=True)


def _summary(chapter: Chapter, fighters: list[Tally], content: Content) -> Iterator[Block]:
    rounds = count(chapter.rounds, "round")
    sentences = [f"The fight {'lasted' if chapter.over else 'is still on after'} {rounds}."]
    for words, names in (
        ("Dead", [each.name for each in fighters if each.status == "dead"]),
        ("Still dying", [each.name for each in fighters if each.status == "dying"]),
        ("Fell and lived", [f.name for f in fighters if f.falls and f.status in ("up", "stable")]),
    ):
        sentences += [f"{words}: {', '.join(names)}."] * bool(names)
    yield Paragraph(" ".join(sentences), story=False)
    if content != "story":
        yield Grid([_COLUMNS, *map(_cells, fighters)])


def _cells(tally: Tally) -> tuple[str, ...]:
    hits = f"{tally.hits} of {tally.attacks}" if tally.attacks else "–"
    figures = (tally.dealt, tally.taken, tally.regained, hits, tally.criticals, tally.falls)
    return tally.name, *map(str, figures), tally.status.capitalize()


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
            return "\n".join([head, "|---" * len(_COLUMNS) + "|", *rows])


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
