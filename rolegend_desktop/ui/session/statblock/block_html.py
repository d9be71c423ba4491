"""Typesets a stat block. For a creature at the table, whatever can be rolled is a link."""

from itertools import groupby

from rolegend_desktop.content.challenge import proficiency_for, xp_of_block
from rolegend_desktop.content.creatures import full_saves
from rolegend_desktop.content.defences import DEFENCE_LISTS, describe_list, noted
from rolegend_desktop.content.manuscript import write_skills
from rolegend_desktop.content.prose import read_entry
from rolegend_desktop.content.uses import Use, entry_cost, uses_of
from rolegend_desktop.model.commands import AnswerDue, AnyCommand, Spend, as_one
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import RechargeDue
from rolegend_desktop.model.statblock import SECTION_TITLES, Entry, StatBlock
from rolegend_desktop.model.vocabulary import ABILITIES, ABILITY_NAMES, Ability, ability_modifier
from rolegend_desktop.ui.kit.page import escaped, line, section, with_run_in_heading

Link = Use | AnyCommand | Ability  # An ability stands for the creature's own saving throw.
_GAP = "&nbsp;&nbsp;&nbsp; "


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


class Typeset:
    """Each link in `html` is a place in `links`."""

    def __init__(
        self, block: StatBlock, creature: Creature | None = None, off_turn: bool = False
    ) -> None:
        self._block = block
        self._first = "legendary" if off_turn else "action"
        self._creature = creature
        self.links: list[Link] = []
        self.subjects: list[str] = []  # Whose each link is: its words alone may be just "+6".
        if creature and block.entries:
            # In a fight the actions are wanted first; the table already shows the rest.
            middle = self._entries() + section("Statistics") + self._abilities() + self._details()
        else:
            middle = self._abilities() + self._details() + self._entries()
        self.html = self._head() + middle

    def _link(self, text: str, link: Link, subject: str) -> str:
        if link not in self.links:
            self.links.append(link)
            self.subjects.append(subject)
        return f"<a href='#{self.links.index(link)}'>{text}</a>"

    def _head(self) -> str:
        block = self._block
        kind = ", ".join(filter(None, (f"{block.size} {block.type}".strip(), block.alignment)))
        ac_note = f" ({escaped(block.ac_note)})" if block.ac_note else ""
        hit_dice = f" ({escaped(block.hit_dice)})" if block.hit_dice else ""
        return (
            ("" if self._creature else f"<p class=name>{escaped(block.name)}</p>")
            + (f"<p class=kind>{escaped(kind)}</p>" if kind else "")
            + f"<p class=line><b>AC</b> {block.ac}{ac_note}{_GAP}"
            f"<b>HP</b>&nbsp;{block.max_hp}{hit_dice}{_GAP}"
            f"<b>Initiative</b>&nbsp;{_signed(block.initiative_bonus)}</p>"
            + line("Speed", block.speed)
        )

    def _abilities(self) -> str:
        sheet = self._creature or self._block
        if not sheet.scores:
            return ""
        saves = full_saves(sheet.scores, sheet.saves)
        names, scores, throws = [], [], []
        for ability in ABILITIES:
            score = sheet.scores.get(ability, 10)
            save = _signed(saves[ability])
            names.append(f"<span class=small>{ability.upper()}</span>")
            modifier = _signed(ability_modifier(score))
            scores.append(f"<b>{score}</b>&nbsp;<span class=muted>{modifier}</span>")
            if self._creature:
                save = self._link(f"&nbsp;{save}&nbsp;", ability, f"{ABILITY_NAMES[ability]} save")
            throws.append(save)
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
            ordered.sort(
                key=lambda entry: (entry.section != self._first, entry.section != "action")
            )
        return "".join(
            section(SECTION_TITLES[name]) + "".join(map(self._entry, entries))
            for name, entries in groupby(ordered, lambda entry: entry.section)
        )

    def _entry(self, entry: Entry) -> str:
        first, *rest = self._text(entry).split("\n")
        if entry.name:
            first = f"<b><i>{escaped(entry.name)}.</i></b> {self._state(entry)}{first}"
        more = "".join(f"<p class=more>{with_run_in_heading(paragraph)}</p>" for paragraph in rest)
        return f"<p{'' if entry.name else ' class=muted'}>{first}</p>{more}"

    def _text(self, entry: Entry) -> str:
        marks = uses_of(self._creature, entry) if self._creature else read_entry(entry).marks
        pieces: list[str] = []
        position = 0
        for start, end, what in marks:
            words = escaped(entry.text[start:end])
            pieces += (
                escaped(entry.text[position:start]),
                self._link(words, what, entry.name)
                if isinstance(what, Use)
                else f"<span class=roll>{words}</span>",
            )
            position = end
        return "".join(pieces) + escaped(entry.text[position:])

    def _state(self, entry: Entry) -> str:
        """How many uses are left, as a link that spends one, rolls its recharge or restores it."""
        creature = self._creature
        cost = entry_cost(creature, entry) if creature else ()
        counter = creature.counter(cost[0].counter) if creature and cost else None
        if creature is None or counter is None:
            return ""
        link: AnyCommand
        if RechargeDue(counter.name) in creature.due:
            text = "roll recharge"
            link = AnswerDue(creature.id, creature.due.index(RechargeDue(counter.name)))
        elif counter.left < cost[0].amount and counter.refill == "turn":
            return f"<span class=small>{counter.left or 'none'}&nbsp;left</span> "
        elif not counter.left:
            text, link = "spent · restore", Spend(creature.id, counter.name, -1)
        else:
            text = f"use · {counter.left} left" if counter.maximum > 1 else "use"
            link = as_one(cost, f"{creature.name} uses {entry.name}")
        padded = f" {text} ".replace(" ", "&nbsp;")
        return self._link(f"<span style='font-size: 11px'>{padded}</span>", link, entry.name) + " "
