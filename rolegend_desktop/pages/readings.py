"""A text sentence by sentence, each with what became of it."""

from collections.abc import Iterable

from msgspec.structs import replace

from rolegend_desktop.content.heroes.features import casting_ability
from rolegend_desktop.content.heroes.sheet import hero_of
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.hero import Homebrew
from rolegend_desktop.model.statblock import SECTION_TITLES, StatBlock
from rolegend_desktop.model.vocabulary import Edition
from rolegend_desktop.pages.markup import escaped
from rolegend_desktop.wording.gists import dotted, returns_text
from rolegend_desktop.wording.phrases import count
from rolegend_desktop.wording.readings import STATUSES, VERDICTS, what_happens

_CLASSES = {"played": "good", "table": "muted", "reminder": "warn", "not_in_a_fight": "muted"}
_NOTHING_YET = (
    "<p class=muted>Write traits and actions as either book words them. "
    "What is understood shows here as you type.</p>"
)


def _entry_html(name: str, status: str, happens: str, sentences: Iterable[tuple[str, str]]) -> str:
    rows = (
        f"<tr><td width=78 class={_CLASSES[verdict]}>{VERDICTS[verdict]}</td>"
        f"<td{' class=muted' * (verdict == 'table')}>{escaped(text)}</td></tr>"
        for text, verdict in sentences
    )
    tone = _CLASSES.get(status, "warn")
    return (
        "<table class=band width=100% cellspacing=0 cellpadding=5 style='margin-top: 8px'><tr>"
        f"<td><b>{escaped(name)}</b>&nbsp;&nbsp; <span class=muted>{escaped(happens)}</span></td>"
        f"<td align=right width=112 class={tone}>{STATUSES[status]}</td></tr></table>"
        f"<table width=100% cellspacing=0 cellpadding=3>{''.join(rows)}</table>"
    )


def reading_html(block: StatBlock) -> str:
    """For a job's thread, which also takes the time that the reader's grammar needs to load."""
    from rolegend_desktop.content.reader.blocks import read_block

    entries = (
        _entry_html(
            read.entry.name or SECTION_TITLES[read.entry.section],
            read.status,
            what_happens(read.abilities),
            ((read.entry.text[start:end], verdict) for start, end, verdict in read.sentences),
        )
        for read in read_block(block).entries
    )
    return "".join(entries) or _NOTHING_YET


def homebrew_html(brew: Homebrew, owner: Creature, edition: Edition) -> str:
    """For a job's thread too."""
    from rolegend_desktop.content.heroes.homebrew import read

    if not brew.text.strip():
        return "<p class=muted>What is understood shows here as you type.</p>"
    hero = hero_of(owner, edition)
    brew = replace(brew, name=brew.name or "It")
    found = read(brew, hero, owner.casting or hero.casting(casting_ability(hero, "feats")))
    uses = (f"{count(each.maximum, 'use')}, {returns_text(each)}" for each in found.counters)
    happens = dotted((what_happens(found.abilities), *uses))
    return _entry_html(brew.name, found.status, happens, found.sentences)
