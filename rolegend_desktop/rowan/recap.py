"""A game night's facts become a few paragraphs to read aloud."""

import random
import tomllib
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rolegend_desktop.assets import resource
from rolegend_desktop.rowan.narrator import Tone


class Fact(NamedTuple):
    topic: str
    slots: dict[str, str]


@cache
def recap_lines() -> dict[str, dict[str, list[str]]]:
    """By topic, and then by tone or "any"."""
    return tomllib.loads(resource("narration", "recap.toml").read_text(encoding="utf-8"))


def tell(paragraphs: Sequence[Sequence[Fact]], tone: Tone, telling: int = 0) -> list[str]:
    """Each `telling` has other words. No line comes again while its topic has a fresh one."""
    shuffler, unused = random.Random(telling), dict[str, list[str]]()

    def sentence(fact: Fact) -> str:
        if not unused.get(fact.topic):
            lines = recap_lines()[fact.topic]
            suited = [*lines.get(tone, ()), *lines["any"]]
            unused[fact.topic] = shuffler.sample(suited, len(suited))
        text = unused[fact.topic].pop().format_map(fact.slots)
        return text[0].upper() + text[1:] + "." * (text[-1] not in ".!?…”")

    return [" ".join(map(sentence, paragraph)) for paragraph in paragraphs]
