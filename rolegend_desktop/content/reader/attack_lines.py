"""An attack's figures on one line, for the editor, the importers and `--json`."""

from collections.abc import Iterator

from rolegend_desktop.content.reader.actions import read_action
from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Attack, Part


def attack_line(name: str, steps: d.Steps) -> Attack | None:
    """The first attack roll, with the damage that it deals when nothing special holds."""
    attack = next((step for step in _usual(steps) if isinstance(step, d.Attack)), None)
    if attack is None:
        return None
    parts: list[Part] = []
    for step in _usual(attack.hit):
        if isinstance(step, d.Damage) and not step.share:
            parts += step.parts
    return Attack(name, attack.bonus, tuple(parts), attack.reach, attack.either_reach)


def attack_in(text: str) -> Attack | None:
    return attack_line("Attack", read_action(text[:5_000], Context()).steps)


def _usual(steps: d.Steps) -> Iterator[d.Step]:
    for step in steps:
        match step:
            case d.If():
                yield from _usual(step.otherwise)
            case d.Choose():
                yield from _usual(step.options[0][1])
            case _:
                yield step
