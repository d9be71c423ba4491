"""Typesets a spell, or any other text of the SRDs."""

from itertools import groupby

from rolegend_desktop.content.spells import Spell
from rolegend_desktop.content.srd.texts import FLAWED, HEADING
from rolegend_desktop.model.statblock import SECTION_TITLES
from rolegend_desktop.pages.markup import escaped, line, section, with_run_in_heading


def spell_html(spell: Spell) -> str:
    kind = f"Level {spell.level} {spell.school}" if spell.level else f"{spell.school} Cantrip"
    pieces = [
        f"<p class=name>{escaped(spell.name)}</p>",
        f"<p class=kind>{escaped(kind)} ({escaped(', '.join(spell.classes))})</p>",
        line("Casting Time", spell.casting_time),
        line("Range", spell.range),
        line("Components", spell.components),
        line("Duration", spell.duration),
    ]
    return "".join(pieces) + text_html(spell.text)


def text_html(text: str) -> str:
    """A line for each paragraph or table row, with tabs between cells."""
    pieces: list[str] = []
    for tabular, group in groupby(escaped(text).split("\n"), lambda each: "\t" in each):
        lines = list(group)
        pieces += [_table(lines)] if tabular else map(_paragraph, lines)
    return "".join(pieces)


def _paragraph(text: str) -> str:
    if text.startswith(HEADING):
        return section(text.removeprefix(HEADING))
    if text == FLAWED:
        return f"<p class=warn>{text}</p>"
    if text in SECTION_TITLES.values():  # Of a summoned creature.
        return section(text)
    style = "class=more" if text.startswith("•") else "style='margin-top: 8px'"
    return f"<p {style}>{with_run_in_heading(text)}</p>"


def _table(lines: list[str]) -> str:
    rows = (
        f"<tr{' class=band' if place % 2 == 0 else ''}>"
        + "".join(f"<td>{cell if place else f'<b>{cell}</b>'}</td>" for cell in text.split("\t"))
        + "</tr>"
        for place, text in enumerate(lines)
    )
    return f"<table cellspacing=0 cellpadding=4 style='margin-top: 8px'>{''.join(rows)}</table>"
