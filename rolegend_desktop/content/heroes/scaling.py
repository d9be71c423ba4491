"""How a homebrew spell grows with its slot, or with its caster's level."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from rolegend_desktop.content.attack_lines import plus
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES

_HEADING = r"(?:At Higher Levels|Using a Higher-Level Spell Slot|Cantrip Upgrade)[.:] ?"
_GROWS = (
    rf"(?:this|the) (?:spell’s )?(?:(?P<type>{'|'.join(DAMAGE_TYPES)}) )?(?:damage|healing)"
    r" increases by (?:(?P<count>\d{1,2})(?P<die>d\d{1,3})|one die)"
)
_PASSAGE = re.compile(rf"{_HEADING}.*|{_GROWS} when you reach [^.]*\.", re.I)
_OPENING = rf"(?:{_HEADING})?(?:When you cast this spell using [^.,]*, )?"
_EACH_SLOT = r" for (?:each|every) (?:spell )?slot level above \w+\.?"
_BY_SLOT = re.compile(_OPENING + _GROWS + _EACH_SLOT, re.I)
_LEVELS = r"(?P<levels>(?:levels?|and|\d{1,2}(?:th)?\b|\([^()]*\)|[, ])+)"
_BY_LEVEL = re.compile(rf"{_OPENING}{_GROWS} when you reach {_LEVELS}\.?", re.I)
_MORE_TARGETS = re.compile(rf"{_OPENING}you can \w+ one additional \w+{_EACH_SLOT}", re.I)


class Scaling(NamedTuple):
    text: str = ""
    understood: bool = True  # All of it.
    dice: int = 0  # For each step up.
    die: str = ""  # With none, the damage's own.
    type: str = ""  # The damage that grows. With none, the first.
    levels: tuple[int, ...] = ()  # A cantrip's steps up.

    def grown(self, steps: d.Steps, times: int) -> d.Steps:
        """The first damage or healing of each branch has more dice."""
        for place, step in enumerate(steps if times and self.dice else ()):
            if (new := self._step(step, times)) != step:
                return (*steps[:place], new, *steps[place + 1 :])
        return steps

    def _step(self, step: d.Step, times: int) -> d.Step:
        def grown(steps: d.Steps) -> d.Steps:
            return self.grown(steps, times)

        match step:
            case d.Damage():
                return replace(step, parts=self._parts(step.parts, times))
            case d.Heal(amount=str(amount)) if self.die and not self.type:
                return replace(step, amount=f"{amount}+{times * self.dice}{self.die}")
            case d.Attack():
                return replace(step, hit=grown(step.hit), miss=grown(step.miss))
            case d.Save():
                return replace(step, fail=grown(step.fail))
            case d.If():
                return replace(step, then=grown(step.then), otherwise=grown(step.otherwise))
            case d.On() | d.Repeat():
                return replace(step, steps=grown(step.steps))
            case d.Choose():
                return replace(step, options=tuple((n, grown(s)) for n, s in step.options))
        return step

    def _parts(self, parts: tuple[Part, ...], times: int) -> tuple[Part, ...]:
        for place, part in enumerate(parts):
            own = re.search(r"d\d+", part.roll or "")
            if self.type in ("", part.type) and (die := self.die or (own and own[0])):
                grown = plus(part, f"{times * self.dice}{die}")
                return (*parts[:place], grown, *parts[place + 1 :])
        return parts


def read_scaling(text: str, cantrip: bool) -> Scaling:
    passage = _PASSAGE.search(text)
    if passage is None:
        return Scaling()
    words = passage[0]
    said = (_BY_LEVEL if cantrip else _BY_SLOT).match(words)
    if said is None:
        return Scaling(words, bool(_MORE_TARGETS.fullmatch(words)))
    levels = re.findall(r"\d+", re.sub(r"\([^()]*\)", "", said["levels"])) if cantrip else ()
    return Scaling(
        words,
        said.end() == len(words),
        int(said["count"] or 1),
        said["die"] or "",
        (said["type"] or "").lower(),
        tuple(map(int, levels)),
    )
