"""The worked example of each rule: the shortest scenario that cites it, played."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.abilities import defences_text
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.options import PRESET_NAMES, PRESETS
from rolegend_desktop.model.vocabulary import feature_name
from rolegend_desktop.scenario.playing import Played, play
from rolegend_desktop.scenario.reading import Scenario, read
from rolegend_desktop.wording import working
from rolegend_desktop.wording.spans import Span

_PACKAGE = Path(__file__).parents[1]


class Example(NamedTuple):
    name: str
    setting: str
    steps: list[list[tuple[Span, ...]]]  # The lines of working of each.


def scenario_files() -> list[Path]:
    """A wheel carries the tests' own files, so that there is no second copy to keep."""
    installed = _PACKAGE / "scenarios"
    folder = installed if installed.is_dir() else _PACKAGE.parent / "tests" / "scenarios"
    return sorted(folder.glob("*.json"))


@cache
def citations() -> dict[str, list[Scenario]]:
    """For each rule, the scenarios that name it in `source`, best example first."""
    ranked: dict[str, list[tuple[int, int, Scenario]]] = {}
    for path in scenario_files():
        for written, scenario in zip(json.loads(path.read_bytes()), read(path), strict=True):
            for place, rule in enumerate(written.get("source", ())):
                ranked.setdefault(rule, []).append((min(place, 1), len(scenario.steps), scenario))
    return {
        rule: [scenario for *_, scenario in sorted(found, key=lambda each: each[:2])]
        for rule, found in ranked.items()
    }


def example(rule: str) -> Example | None:
    if rule not in citations():
        return None
    scenario = citations()[rule][0]
    options = scenario.table.options
    changed = "" if options == PRESETS[options.preset] else ", with an option changed"
    cast = " ".join(_introduce(creature) for creature in scenario.table.creatures.values())
    return Example(
        scenario.name.removeprefix("Example: "),
        f"{PRESET_NAMES[options.preset]} rules{changed}. {cast}",
        [_working(played) for played in play(scenario, RandomDice(1))],
    )


def _introduce(creature: Creature) -> str:
    facts = [f"{creature.hp} of {creature.max_hp} hit points"]
    facts += [f"{creature.temp_hp} temporary"] * bool(creature.temp_hp)
    facts += [f"reduces damage by {creature.damage_reduction}"] * bool(creature.damage_reduction)
    for words, defences in (
        ("resists", creature.resistances),
        ("vulnerable to", creature.vulnerabilities),
        ("immune to", creature.immunities),
    ):
        facts += [f"{words} {defences_text(defences)}"] * bool(defences)
    facts += map(feature_name, creature.features)
    return f"{creature.name}: {', '.join(facts)}."


def _working(played: Played) -> list[tuple[Span, ...]]:
    if played.refusal:
        return [(Span("Refused: ", "bad"), Span(str(played.refusal)))]
    if played.action:
        return [line.spans for line in working.lines(played.events, played.action.cast)]
    creatures = played.table.creatures.values()
    state = "; ".join(f"{c.name} is {c.status} at {c.hp}" for c in creatures)
    return [(Span(str(played.step.command).capitalize(), "strong"), Span(f": {state}"))]
