"""Sentences that change a step which an earlier one has made."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from rolegend_desktop.content.reader.clauses import Edge, Span
from rolegend_desktop.content.reader.draft import Block, Effect, Later, freeze
from rolegend_desktop.content.reader.site import Site
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p


def _revise(block: Block, change: Callable[[d.Step], d.Step]) -> None:
    """Changes the finished steps of a block, and those within them."""

    def revised(step: d.Step) -> d.Step:
        if isinstance(step, d.On):
            return replace(step, steps=tuple(map(revised, step.steps)))
        if isinstance(step, d.Chance):
            rows = ((top, tuple(map(revised, steps))) for top, steps in step.branches)
            return replace(step, branches=tuple(rows))
        return change(step)

    block[:] = [revised(node) if isinstance(node, d.Step) else node for node in block]


def stays(site: Site, span: Span) -> None:
    block, _ = site.need(site.summons)
    site.need(not (span.host or span.concentration or span.die))
    leaves = d.Trigger("ends", (d.Dismiss(),))
    steps = freeze([Effect([], "Summoned", site.sentence, triggers=[leaves], span=span)])
    _revise(block, lambda step: replace(step, steps=steps) if isinstance(step, d.Summon) else step)


def delay(site: Site, block: Block, span: Span) -> None:
    for place, node in enumerate(block):
        if isinstance(node, d.On) and any(isinstance(s, d.Summon) for s in d.walk(node.steps)):
            later = Later("expires", block=list(node.steps))
            block[place] = Effect(block, "Help is coming", 0, True, later=[later], span=span)


def wear(site: Site, **changes: object) -> None:
    block = site.need(site.wear)
    site.need(any(isinstance(node, d.Wear) for node in block))
    _revise(block, lambda step: replace(step, **changes) if isinstance(step, d.Wear) else step)


def edge(site: Site, what: Edge) -> None:
    site.need(site.attack and site.context.entry)
    when = (p.Tagged((site.context.entry.lower(),)), *what.when)
    kind = m.Advantage if what.advantage else m.Disadvantage
    site.modifiers.append(kind(("attack",), when=when))


def never_fells(site: Site) -> None:
    """Only for a single point is no damage the same as leaving 1 hit point."""
    hit = site.need(site.attack).first
    hurt = site.need(hit[0] if len(hit) == 1 and isinstance(hit[0], d.Damage) else None)
    site.need([(part.amount, part.roll) for part in hurt.parts] == [(1, None)])
    hit[0] = d.If((p.OfSize(at_least="small"),), (replace(hurt, spares=True),), (hurt,))


def dice_thrice(site: Site) -> None:
    hurts = [
        step for step in d.walk(freeze(site.need(site.attack).first)) if type(step) is d.Damage
    ]
    rolls = [part.roll or "" for step in hurts for part in step.parts]
    dice = site.need(re.fullmatch(r"(\d+)d\d+(?:[+-]\d+)?", " ".join(rolls)))
    this = (p.Tagged((site.context.entry.lower(),)),)
    site.modifiers.append(m.CriticalDice(int(dice[1]), when=this))
