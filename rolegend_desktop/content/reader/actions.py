"""Reads the text of an action into steps."""

from dataclasses import dataclass
from typing import Literal

from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.content.reader.sentences import Sentence, split
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p


@dataclass(frozen=True, slots=True)
class Reading:
    """The fields are those of `definitions.Ability`."""

    steps: d.Steps = ()
    sentences: tuple[Sentence, ...] = ()
    needs: p.When = ()
    requires: p.When = ()
    area: bool = False
    once: Literal["turn", "round"] | None = None
    always: d.EffectRules | None = None
    tags: tuple[str, ...] = ()


def read_action(text: str, context: Context, start: int = 0) -> Reading:
    """Reads `text` from `start`, which may be in mid-sentence, after a trigger."""
    spans = [(start + a, start + b) for a, b in split(text[start:])]
    return Reading(
        tuple(d.Remind(text[a:b]) for a, b in spans),
        tuple(Sentence(a, b, "reminder") for a, b in spans),
    )


def read_when(text: str, context: Context) -> p.When | None:
    """What follows "if" or "while": "the target is Prone". None unless all is understood."""
    return None


def read_lasting(text: str, context: Context) -> tuple[m.Modifier, ...] | None:
    """A sentence about its bearer: "The rat has Advantage on attack rolls while Bloodied"."""
    return None


def is_for_the_table(text: str, context: Context) -> bool:
    """Whether a sentence is only about movement, senses, objects or the like."""
    return False
