"""An attack's figures on one line, for the editor, the importers and `--json`."""

from rolegend_desktop.content.attack_lines import usual_parts
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Attack


def attack_line(name: str, steps: d.Steps) -> Attack | None:
    """Its attack roll, with the damage that it deals when nothing special holds."""
    for step in steps:
        if isinstance(step, d.Attack):
            return Attack(name, step.bonus, usual_parts(step.hit), step.reach, step.either_reach)
        if isinstance(step, d.If) and (line := attack_line(name, step.otherwise or step.then)):
            return line
    return None
