"""The built-in voice: it picks the freshest line that suits each sentence, and fills it in."""

import random
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from rolegend_desktop.model.action import Action, Portrait
from rolegend_desktop.rowan import people
from rolegend_desktop.rowan.beats import Beat
from rolegend_desktop.rowan.book import FIGURATIVE, MANY, Line, book
from rolegend_desktop.rowan.outline import outline

Tone = Literal["plain", "heroic", "grim"]
TONES: tuple[Tone, ...] = get_args(Tone)
USUAL_TONE: Tone = "heroic"

_TRIES = 30  # At finding a whole line that has not been said before.
_UNUSED = -1


class Narrator:
    """Call it with an action for a line, and again for another. Bookkeeping gets no line."""

    def __init__(self, tone: Tone = USUAL_TONE, seed: int | None = None) -> None:
        self.tone = tone
        self._random = random.Random(seed)
        self._said: set[str] = set()
        self._past = ""
        self._clock = 0  # Counts on from the end of `_past`, so that the two can be compared.
        self._last_used: dict[Line, int] = {}

    def remember(self, lines: Sequence[str]) -> None:
        """Start from what a campaign has already heard, oldest first."""
        self._said = set(lines)
        self._past = "\n".join(lines)
        self._clock = len(self._past)
        self._last_used.clear()

    def __call__(self, action: Action) -> str:
        sentences = list(outline(action))
        text = ""
        for _ in range(_TRIES if sentences else 0):
            text = " ".join(
                words
                for beat, subjects in sentences
                for words in self._word(beat, [action.cast[who] for who in subjects], action)
            )
            if text not in self._said:
                break
        self._said.add(text)
        return text

    def _word(self, beat: Beat, subjects: Sequence[Portrait], action: Action) -> Iterable[str]:
        agent = action.cast[beat.by] if beat.by else None
        tags = {self.tone, *beat.tags} | (set() if self.tone == "plain" else {FIGURATIVE})
        values = people.agent_slots(agent) if agent else {}
        if beat.thing:
            values["thing"] = beat.thing
            values["blow"] = f"{values.get('by.whose', 'the')} {beat.thing}"
        if len(subjects) > 1:
            names = people.listed([people.spoken_name(subject) for subject in subjects])
            shared = frozenset.intersection(*map(people.traits, subjects))
            if line := self._pick(beat.topic, {MANY, *tags, *shared}, {"who", *values}):
                yield line.fill({"who": names, **values}, plural=True)
                return
        if not subjects and (line := self._pick(beat.topic, tags, set(values))):
            yield line.fill(values, plural=False)
        for subject in subjects:
            available = {*people.SUBJECT_SLOTS, *values}
            if line := self._pick(beat.topic, tags | people.traits(subject), available):
                slots = people.subject_slots(subject, agent, line.pieces[1::2])
                yield line.fill(slots | values, plural=slots["they"] == "they")

    def _pick(self, topic: str, tags: set[str], slots: set[str]) -> Line | None:
        many = MANY in tags
        suited = [
            line
            for line in book()[topic]
            if line.tags <= tags and line.slots <= slots and (MANY in line.tags) == many
        ]
        if not suited:
            return None
        # A weighted shuffle: the more closely a line fits, the sooner it comes up.
        suited.sort(key=lambda line: self._random.expovariate(self._fit(line)))
        fresh = (line for line in suited if self._used_at(line) == _UNUSED)
        line = next(fresh, None) or min(suited[: len(suited) // 2 + 1], key=self._used_at)
        self._clock += 1
        self._last_used[line] = self._clock
        return line

    def _fit(self, line: Line) -> int:
        return 1 + len(line.tags) + 3 * (self.tone in line.tags) + ("by" in line.slots)

    def _used_at(self, line: Line) -> int:
        if line not in self._last_used:
            self._last_used[line] = self._past.rfind(line.mark)
        return self._last_used[line]
