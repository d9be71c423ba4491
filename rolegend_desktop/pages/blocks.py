"""Typesets a stat block. For a creature at the table, whatever it can use is a link."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from rolegend_desktop.content.challenge import proficiency_for, xp_of_block
from rolegend_desktop.content.creatures import full_saves
from rolegend_desktop.content.defences import DEFENCE_LISTS, describe_list, noted
from rolegend_desktop.content.manuscript import write_skills
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.statblock import SECTION_TITLES, Entry, StatBlock
from rolegend_desktop.model.vocabulary import ABILITIES, CONDITIONS, ability_modifier
from rolegend_desktop.pages.markup import escaped, line, section, with_run_in_heading

_FIGURE = r"DC \d+|[+−]\d+(?= to hit|,| \()|\d+ \(\d+d\d+[^()]*\)|\d+d\d+(?: ?[+−-] ?\d+)?"
_GAP = "&nbsp;&nbsp;&nbsp; "
_CONDITION = "|".join((*CONDITIONS, "exhaustion"))
_WANTING = {"partly": "partly&nbsp;played", "reminder": "reminder"}


class Marking(NamedTuple):
    """What the reader made of an entry."""

    status: str = ""
    reminders: tuple[tuple[int, int], ...] = ()
    spells: tuple[str, ...] = ()


Markings = Mapping[Entry, Marking]
_UNREAD = Marking()


@lru_cache(maxsize=64)
def _marks(names: tuple[str, ...]) -> re.Pattern[str]:
    named = "|".join(map(re.escape, sorted(names, key=len, reverse=True))).replace("’", "['’]")
    words = rf"(?P<name>{named or '(?!)'})|(?P<condition>{_CONDITION})"
    return re.compile(rf"\b(?i:{words})\b|{_FIGURE}")


def _from_abilities(block: StatBlock, creature: Creature) -> Markings:
    """At the table, its reminders are in its abilities, and no turn waits for the reader."""
    markings = {}
    abilities = {ability_key(ability.name): ability for ability in creature.abilities}
    for entry in block.entries:
        if ability := abilities.get(ability_key(entry.name)):
            lasting = d.walk_rules(ability.always) if ability.always else ()
            steps = [*d.walk(ability.steps, later=True), *lasting]
            if texts := [step.text for step in steps if isinstance(step, d.Remind)]:
                places = {(entry.text.find(text), len(text)) for text in texts}
                spans = tuple((start, start + size) for start, size in places if start >= 0)
                only = len(texts) == len(steps) and not (
                    ability.always and ability.always.modifiers
                )
                markings[entry] = Marking("reminder" if only else "partly", spans)
    return markings


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def link(text: str, kind: str, name: str) -> str:
    """`kind` is "use" or "save", which play it, or one that explains it."""
    style = " class=gloss" * (kind not in ("use", "save"))
    return f"<a{style} href='{kind}:{quote(name, safe='')}'>{text}</a>"


def scores_html(sheet: Creature | StatBlock) -> str:
    if not sheet.scores:
        return ""
    saves = full_saves(sheet.scores, sheet.saves)
    names, scores, throws = [], [], []
    for ability in ABILITIES:
        score, save = sheet.scores.get(ability, 10), _signed(saves[ability])
        names.append(f"<span class=small>{ability.upper()}</span>")
        modifier = _signed(ability_modifier(score))
        scores.append(f"<b>{score}</b> <span class=muted>{modifier}</span>")
        throws.append(link(save, "save", ability) if isinstance(sheet, Creature) else save)
    rows = (
        f"<tr><td class=small valign=middle align=right style='white-space: nowrap'>{title}</td>"
        + "".join(f"<td align=center width=15%>{cell}</td>" for cell in cells)
        + "</tr>"
        for title, cells in (("", names), ("", scores), ("Save", throws))
    )
    return (
        "<table class=band width=100% cellspacing=0 cellpadding=2 "
        f"style='margin-top: 7px; margin-bottom: 6px'>{''.join(rows)}</table>"
    )


def notes_html(creature: Creature | None) -> str:
    lines = creature.notes.splitlines() if creature else ()
    return "".join(f"<p class=muted>{escaped(text)}</p>" for text in lines)


class Typeset:
    def __init__(
        self,
        block: StatBlock,
        creature: Creature | None = None,
        playable: Sequence[str] = (),
        markings: Markings | None = None,
    ) -> None:
        self._block = block
        self._creature = creature
        self._playable = {ability_key(name): name for name in playable}
        self._markings = _from_abilities(block, creature) if creature else markings or {}
        scores = scores_html(creature or block)
        if creature and block.entries:
            # In a fight the actions are wanted first; the table already shows the rest.
            parts = self._entries(), section("Statistics"), self._head(), scores, self._details()
        else:
            parts = "", self._head(), scores, self._details(), self._entries()
        self.html = notes_html(creature) + "".join(parts)

    def _head(self) -> str:
        block = self._block
        kind = ", ".join(filter(None, (f"{block.size} {block.type}".strip(), block.alignment)))
        ac_note = f" ({escaped(block.ac_note)})" if block.ac_note else ""
        hit_dice = f" ({escaped(block.hit_dice)})" if block.hit_dice else ""
        return (
            ("" if self._creature else f"<p class=name>{escaped(block.name)}</p>")
            + (f"<p class=kind>{escaped(kind)}</p>" if kind and not self._creature else "")
            + ("" if self._creature else self._tally())
            + f"<p class=line><b>AC</b> {block.ac}{ac_note}{_GAP}"
            f"<b>HP</b>&nbsp;{block.max_hp}{hit_dice}{_GAP}"
            f"<b>Initiative</b>&nbsp;{_signed(block.initiative_bonus)}</p>"
            + line("Speed", block.speed)
        )

    def _details(self) -> str:
        block = self._block
        senses = filter(None, (block.senses, f"Passive Perception {block.passive_perception}"))
        challenge = f"{block.cr} (XP {xp_of_block(block):,}; PB +{proficiency_for(block.cr)})"
        return "".join(
            (
                line("Skills", write_skills(block.skills)),
                *(line(name.capitalize(), describe_list(block, name)) for name in DEFENCE_LISTS),
                line("Defences", noted(block, None)),
                line("Gear", block.gear),
                line("Senses", "; ".join(senses)),
                line("Languages", block.languages),
                line("CR", challenge if block.cr else ""),
            )
        )

    def _entries(self) -> str:
        ordered = list(self._block.entries)
        if self._creature:
            ordered.sort(key=lambda entry: entry.section != "action")
        return "".join(
            section(SECTION_TITLES[name]) + "".join(map(self._entry, entries))
            for name, entries in groupby(ordered, lambda entry: entry.section)
        )

    def _tally(self) -> str:
        """How many of the entries that matter in a fight play, once all have been read."""
        if not all(entry in self._markings for entry in self._block.entries):
            return "<p class=kind>&nbsp;</p>"  # Its room is kept.
        statuses = [self._markings[entry].status for entry in self._block.entries if entry.name]
        played, wanting = statuses.count("played"), sum(map(statuses.count, _WANTING))
        if not played + wanting:
            return "<p class=kind>Nothing in it is for Keystone to play.</p>" * bool(statuses)
        said = f"Keystone plays {played} of {played + wanting} entries that matter in a fight."
        return f"<p class=kind>{said}</p>"

    def _entry(self, entry: Entry) -> str:
        marking = self._markings.get(entry, _UNREAD)
        first, *rest = self._text(entry, marking).split("\n")
        if entry.name:
            title, name = escaped(entry.name), self._playable.get(ability_key(entry.name))
            tag = _WANTING.get(marking.status)
            tag = f"<span class=tag>&nbsp;{tag}&nbsp;</span> " if tag else ""
            first = f"<b><i>{link(title, 'use', name) if name else title}.</i></b> {tag}{first}"
        more = "".join(f"<p class=more>{with_run_in_heading(paragraph)}</p>" for paragraph in rest)
        return f"<p{'' if entry.name else ' class=muted'}>{first}</p>{more}"

    def _text(self, entry: Entry, marking: Marking) -> str:
        pieces: list[str] = []
        position = 0
        for start, end in sorted(marking.reminders):
            start = max(start, position)
            lines = self._linked(entry, entry.text[start:end], marking).split("\n")
            pieces.append(self._linked(entry, entry.text[position:start], marking))
            pieces.append("\n".join(f"<span class=warn>{text}</span>" for text in lines))
            position = max(position, end)
        return "".join(pieces) + self._linked(entry, entry.text[position:], marking)

    def _linked(self, entry: Entry, text: str, marking: Marking) -> str:
        """A name in the text is a link only among spells, or if it has its capitals."""
        pieces: list[str] = []
        position = 0
        spells = {ability_key(name): name for name in marking.spells}
        for found in _marks((*self._playable.values(), *marking.spells)).finditer(text):
            words, key = escaped(found[0]), ability_key(found[0])
            name = self._playable.get(key)
            if found["condition"]:
                words = link(words, "condition", found[0].capitalize())
            elif not found["name"]:
                words = f"<span class=roll>{words}</span>"
            elif name and (found[0] == name or "spellcasting" in entry.name.lower()):
                words = link(words, "use", name)
            elif key in spells:
                words = link(words, "spell", spells[key])
            pieces += (escaped(text[position : found.start()]), words)
            position = found.end()
        return "".join(pieces) + escaped(text[position:])


def markings_of(block: StatBlock) -> Markings:
    """For a job's thread, which also takes the time that the reader's grammar needs to load."""
    from rolegend_desktop.content.reader.blocks import read_block

    return {
        read.entry: Marking(
            read.status,
            tuple((start, end) for start, end, verdict in read.sentences if verdict == "reminder"),
            tuple(
                step.spell
                for ability in read.abilities
                for step in d.walk(ability.steps)
                if isinstance(step, d.Cast)
            ),
        )
        for read in read_block(block).entries
    }
