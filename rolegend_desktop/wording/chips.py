"""What is on a creature, as the chips of its row."""

from typing import Literal, NamedTuple

from rolegend_desktop.keystone import maximum
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import Effect, effect_title
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CONDITIONS
from rolegend_desktop.wording.phrases import lasts_text, rounds_text
from rolegend_desktop.wording.reminders import reminder
from rolegend_desktop.wording.spans import Tone

ChipKind = Literal[
    "effect", "implied", "unconscious", "concentration", "exhaustion", "hidden", "drained", "due"
]

_NEARLY_OVER = 3  # Rounds.


class Chip(NamedTuple):
    kind: ChipKind
    name: str  # A condition in lower case, an effect's own name, or else the kind.
    text: str
    lasts: str = ""
    about: str = ""  # A reminder of what it does.
    place: int = 0  # Of its effect, or its due roll, among the creature's.
    tone: Tone = "plain"

    @property
    def in_full(self) -> str:
        return f"{self.text} · {self.lasts}" if self.lasts else self.text


def chips(creature: Creature, table: Table) -> list[Chip]:
    """The most urgent first."""
    edition = table.options.edition
    found = [
        Chip("due", "due", due.title, "due", place=place, tone="strong")
        for place, due in enumerate(creature.due)
    ]
    if creature.hidden:
        found.append(Chip("hidden", "hidden", "Hidden", "from players"))
    if creature.down or creature.knocked_out:
        about = reminder("unconscious", edition)
        found.append(Chip("unconscious", "unconscious", "Unconscious", about=about))
    if creature.concentrating:
        found.append(_concentration(creature, table))
    named = {effect.name for effect in creature.effects} | {chip.name for chip in found}
    for place, effect in enumerate(creature.effects):
        if effect.name == "prone" and "unconscious" in creature.conditions:
            continue  # It goes without saying, and can't be ended.
        found.append(_effect(effect, place, table))
        for name in effect.rules.conditions:
            if name not in named:
                named.add(name)
                lasts, about = f"while {effect.title} lasts", reminder(name, edition)
                found.append(Chip("implied", name, effect_title(name), lasts, about, place))
    if creature.exhaustion:
        text = f"Exhaustion {creature.exhaustion}"
        found.append(Chip("exhaustion", "exhaustion", text, about=reminder(text, edition)))
    if creature.drained:
        now = maximum(creature, table.options)
        about = f"Its hit point maximum is {now} until that is restored, usually by a long rest."
        found.append(Chip("drained", "drained", f"Max −{creature.drained}", "", about, tone="bad"))
    return found


def _effect(effect: Effect, place: int, table: Table) -> Chip:
    source = table.creatures.get(effect.source or "")
    cause = f"from {source.name}" if source and source.id != effect.caster else ""
    lasts = lasts_text(effect, lambda who: table.creatures[who].name)
    short = effect.rounds is not None and effect.rounds <= _NEARLY_OVER
    return Chip(
        "effect",
        effect.name,
        f"{effect.title} {effect.rounds}r" if short else effect.title,
        ", ".join(filter(None, (cause, lasts))),
        reminder(effect, table.options.edition),
        place,
        "plain" if effect.name in CONDITIONS else "muted",
    )


def _concentration(creature: Creature, table: Table) -> Chip:
    text, left, ends = f"Holding {creature.concentrating}", "", creature.concentrating_until
    if ends is not None:
        rounds = max(1, table.rounds_until(ends))
        left = f"{rounds_text(rounds)} left"
        text += f" {rounds}r" * (rounds <= _NEARLY_OVER)
    about = "Concentrating: damage calls for a Constitution save."
    return Chip("concentration", "concentration", text, left, about, tone="muted")
