"""Typesets a stat block. For a creature at the table, whatever it can use is a link."""

import re
from collections.abc import Sequence
from itertools import groupby
from urllib.parse import quote

from rolegend_desktop.content.challenge import proficiency_for, xp_of_block
from rolegend_desktop.content.creatures import full_saves
from rolegend_desktop.content.defences import DEFENCE_LISTS, describe_list, noted
from rolegend_desktop.content.manuscript import write_skills
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.statblock import SECTION_TITLES, Entry, StatBlock
from rolegend_desktop.model.vocabulary import ABILITIES, ability_modifier
from rolegend_desktop.ui.kit.page import escaped, line, section, with_run_in_heading

_FIGURE = r"DC \d+|[+−]\d+(?= to hit|,| \()|\d+ \(\d+d\d+[^()]*\)|\d+d\d+(?: ?[+−-] ?\d+)?"
_GAP = "&nbsp;&nbsp;&nbsp; "


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _link(text: str, kind: str, name: str) -> str:
    """`kind` is "use" or "save"."""
    return f"<a href='{kind}:{quote(name, safe='')}'>{text}</a>"


def _scores(sheet: Creature | StatBlock) -> str:
    if not sheet.scores:
        return ""
    saves = full_saves(sheet.scores, sheet.saves)
    names, scores, throws = [], [], []
    for ability in ABILITIES:
        score, save = sheet.scores.get(ability, 10), _signed(saves[ability])
        names.append(f"<span class=small>{ability.upper()}</span>")
        modifier = _signed(ability_modifier(score))
        scores.append(f"<b>{score}</b>&nbsp;<span class=muted>{modifier}</span>")
        throws.append(_link(save, "save", ability) if isinstance(sheet, Creature) else save)
    rows = (
        f"<tr><td class=small valign=middle align=right>{title}</td>"
        + "".join(f"<td align=center width=15%>{cell}</td>" for cell in cells)
        + "</tr>"
        for title, cells in (("", names), ("", scores), ("Save", throws))
    )
    return (
        "<table class=band width=100% cellspacing=0 cellpadding=2 "
        f"style='margin-top: 7px; margin-bottom: 6px'>{''.join(rows)}</table>"
    )


def _notes(creature: Creature | None) -> str:
    lines = creature.notes.splitlines() if creature else ()
    return "".join(f"<p class=muted>{escaped(text)}</p>" for text in lines)


def sheet_html(creature: Creature, playable: Sequence[str]) -> str:
    """For one with no stat block."""
    usable = ", ".join(_link(escaped(name), "use", name) for name in dict.fromkeys(playable))
    traits = dict.fromkeys(each.name for each in creature.abilities if each.name not in playable)
    return (
        _notes(creature)
        + _scores(creature)
        + line("Skills", write_skills({k.title(): v for k, v in creature.skills.items()}))
        + (f"<p class=line><b>Can use</b> {usable}</p>" if usable else "")
        + line("Also", ", ".join(traits))
    )


class Typeset:
    def __init__(
        self, block: StatBlock, creature: Creature | None = None, playable: Sequence[str] = ()
    ) -> None:
        self._block = block
        self._creature = creature
        self._playable = {ability_key(name): name for name in playable}
        names = map(re.escape, sorted(playable, key=len, reverse=True))
        self._marks = re.compile(rf"\b(?P<name>(?i:{'|'.join(names) or '(?!)'}))\b|{_FIGURE}")
        scores = _scores(creature or block)
        if creature and block.entries:
            # In a fight the actions are wanted first; the table already shows the rest.
            parts = self._entries(), section("Statistics"), self._head(), scores, self._details()
        else:
            parts = "", self._head(), scores, self._details(), self._entries()
        self.html = _notes(creature) + "".join(parts)

    def _head(self) -> str:
        block = self._block
        kind = ", ".join(filter(None, (f"{block.size} {block.type}".strip(), block.alignment)))
        ac_note = f" ({escaped(block.ac_note)})" if block.ac_note else ""
        hit_dice = f" ({escaped(block.hit_dice)})" if block.hit_dice else ""
        return (
            ("" if self._creature else f"<p class=name>{escaped(block.name)}</p>")
            + (f"<p class=kind>{escaped(kind)}</p>" if kind and not self._creature else "")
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

    def _entry(self, entry: Entry) -> str:
        first, *rest = self._text(entry).split("\n")
        if entry.name:
            title, name = escaped(entry.name), self._playable.get(ability_key(entry.name))
            first = f"<b><i>{_link(title, 'use', name) if name else title}.</i></b> {first}"
        more = "".join(f"<p class=more>{with_run_in_heading(paragraph)}</p>" for paragraph in rest)
        return f"<p{'' if entry.name else ' class=muted'}>{first}</p>{more}"

    def _text(self, entry: Entry) -> str:
        """A name in the text is a link only among spells, or if it has its capitals."""
        pieces: list[str] = []
        position = 0
        for found in self._marks.finditer(entry.text):
            words, name = escaped(found[0]), self._playable.get(ability_key(found[0]))
            if not found["name"]:
                words = f"<span class=roll>{words}</span>"
            elif name and (found[0] == name or "spellcasting" in entry.name.lower()):
                words = _link(words, "use", name)
            pieces += (escaped(entry.text[position : found.start()]), words)
            position = found.end()
        return "".join(pieces) + escaped(entry.text[position:])
