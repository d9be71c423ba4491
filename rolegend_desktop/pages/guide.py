"""The Dice Notation Guide. Each example has links to roll it and to chart it."""

import html
import re

from rolegend_desktop.dice.guide import Example, Guide, Section
from rolegend_desktop.pages.markup import section


def guide_html(guide: Guide, examples: list[Example]) -> str:
    """A link gives the example's place in `examples`."""
    return _paragraphs(guide.text) + "".join(_section(each, examples) for each in guide.sections)


def _section(part: Section, examples: list[Example]) -> str:
    rows = "".join(
        f"<tr{' class=band' * (place % 2 == 0)}><td width=34%>{_inline(f'`{each.notation}`')}</td>"
        f"<td width=48% class=muted>{_inline(each.meaning)}</td><td style='white-space: nowrap'>"
        f"<a href='roll:{examples.index(each)}'>Roll</a>&nbsp;&nbsp;&nbsp;"
        f"<a href='chart:{examples.index(each)}'>Chart</a></td></tr>"
        for place, each in enumerate(part.examples)
    )
    table = f"<table width=100% cellspacing=0 cellpadding=5 style='margin-top: 8px'>{rows}</table>"
    return section(html.escape(part.title)) + _paragraphs(part.text) + table * bool(rows)


def _paragraphs(text: str) -> str:
    return "".join(f"<p>{_inline(paragraph)}</p>" for paragraph in text.split("\n\n"))


def _inline(text: str) -> str:
    return re.sub("`([^`]+)`", r"<b>\1</b>", html.escape(text))
