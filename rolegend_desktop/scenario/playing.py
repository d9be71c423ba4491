"""Plays a scenario through the same controller as the window."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import asdict, replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.commands import (
    AddCreatures,
    AnswerOffer,
    AnyCommand,
    Command,
    EditCreature,
)
from rolegend_desktop.model.effects import Until
from rolegend_desktop.model.errors import Refused, UserError
from rolegend_desktop.model.events import AnyEvent
from rolegend_desktop.model.folding import fold
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.scenario.figures import roll_figures, table_figures
from rolegend_desktop.scenario.fixed import FixedDice
from rolegend_desktop.scenario.reading import Scenario, ScenarioError, Step, Typed, located, unknown

Asked = TypeVar("Asked", bound=Command | Until | Offer)

_NAMES_ONE = frozenset({"target", "attacker", "helper", "caster", "before", "creature", "source"})
_NAMES_MANY = frozenset({"targets", "saved", "rolling", "legendary", "actors"})
_KEYED_BY_NAME = frozenset({"totals", "initiative", "responses"})


class Played(NamedTuple):
    step: Step
    table: Table  # After the step.
    action: Action | None = None  # None for a refusal, an undo or a redo.
    refusal: UserError | None = None

    @property
    def events(self) -> tuple[AnyEvent, ...]:
        return self.action.events if self.action else ()

    @property
    def refused_by(self) -> Rule | None:
        return self.refusal.rule if isinstance(self.refusal, Refused) else None

    @property
    def figures(self) -> dict[str, Any]:
        figures = table_figures(self.table, str(self.refusal) if self.refusal else None)
        return figures | {"rolls": roll_figures(self.action) if self.action else []}

    @property
    def mismatches(self) -> list[str]:
        """Where the result differs from the step's `expect`."""
        expect, figures = dict(self.step.expect or {}), self.figures
        if expect.pop("may_refuse", False) and self.refusal:
            return []
        pairs = [(f"error ({self.refusal})", expect.pop("error", False), bool(self.refusal))]
        for name, wanted in expect.items():
            if isinstance(wanted, dict) and (name in figures["creatures"] or name not in figures):
                found = figures["creatures"].get(name, {})
                pairs += [(f"{name}.{k}", v, found.get(k, "missing")) for k, v in wanted.items()]
            else:
                pairs.append((name, wanted, figures.get(name, "missing")))
        # Compared as JSON, so that true is not 1.
        text = partial(json.dumps, sort_keys=True)
        return [
            f"{key}: wanted {text(wanted)}, got {text(got)}"
            for key, wanted, got in pairs
            if text(wanted) != text(_part_of(wanted, got))
        ]

    @property
    def as_expected(self) -> bool:
        return not self.mismatches


def _part_of(wanted: Any, got: Any) -> Any:
    """`got`, cut down to the keys that are wanted."""
    if isinstance(wanted, dict) and isinstance(got, dict):
        folded = {fold(key): value for key, value in got.items()}
        return {key: folded.get(fold(key), "missing") for key in wanted}
    if isinstance(wanted, list) and isinstance(got, list) and len(wanted) == len(got):
        return [_part_of(*pair) for pair in zip(wanted, got, strict=True)]
    return got


def play(
    scenario: Scenario,
    dice: RandomDice | None = None,
    narrator: Callable[[Action], str] | None = None,
) -> Iterator[Played]:
    """Raises ScenarioError at a name that nobody at the table has had."""
    ids: dict[str, CreatureId] = {}
    with Campaign.in_memory(scenario.table, dice) as campaign:
        campaign.narrator = narrator
        for number, step in enumerate(scenario.steps, 1):
            ids.update((c.name, c.id) for c in campaign.table.creatures.values())
            try:
                action = _take(campaign, step, ids)
            except ScenarioError:
                with located(f"{scenario.name}: step {number}"):
                    raise
            except UserError as refusal:
                yield Played(step, campaign.table, refusal=refusal)
            else:
                yield Played(step, campaign.table, action)


def _take(campaign: Campaign, step: Step, ids: dict[str, CreatureId]) -> Action | None:
    command: AnyCommand | str
    secret = False
    if isinstance(step.command, Typed):
        command, secret = _typed(step.command.line, campaign.table)
    elif isinstance(command := step.command, Command):
        command = _with_ids(command, ids)
        if isinstance(command, AnswerOffer):
            command = replace(command, offer=_offer_meant(command.offer, campaign.table))
    if not isinstance(command, str):
        usual = campaign.dice
        campaign.dice = FixedDice(step.fixed, usual) if step.fixed else usual
        try:
            return campaign.perform(command, step.dice, secret)
        finally:
            campaign.dice = usual
    if step.dice:
        raise Refused(f"{command.capitalize()} rolls no dice.")
    if command == "undo":
        campaign.undo()
    elif command == "redo":
        campaign.redo()
    return None


def _typed(line: str, table: Table) -> tuple[AnyCommand | str, bool]:
    """What Enter would do with no row selected, and whether in secret."""
    from rolegend_desktop.commandbar.intent import Context, Open, Select
    from rolegend_desktop.commandbar.reading import read

    reading = read(line, Context(table))
    if reading.choices:
        raise Refused(f"{reading.question} {' / '.join(each.label for each in reading.choices)}")
    if reading.problem or not reading.intent:
        raise Refused(str(reading.problem or "The line is empty."))
    action = reading.intent.action
    return "selecting" if isinstance(action, Select | Open) else action, reading.intent.secret


def _offer_meant(sketch: Offer, table: Table) -> Offer:
    """A step names only the creature, and the ability or the kind."""
    own = (offer for offer in table.offers if offer.creature == sketch.creature)
    return next((o for o in own if fold(sketch.ability) in (fold(o.ability), o.kind)), sketch)


def _with_ids(asked: Asked, ids: dict[str, CreatureId]) -> Asked:
    """A name is its own id, except for creatures that Keystone numbered."""

    def find(name: str) -> CreatureId:
        if name not in ids:
            raise unknown("creature", name, ids)
        return ids[name]

    fields: dict[str, object] = {}
    if isinstance(asked, AddCreatures):
        for creature in asked.creatures:
            ids.setdefault(creature.name, creature.id)
    if isinstance(asked, EditCreature):
        fields["creature"] = replace(asked.creature, id=find(asked.creature.name))
    for key, value in asdict(asked).items():
        if isinstance(value, Command | Until | Offer):
            fields[key] = _with_ids(value, ids)
        elif key == "commands":
            fields[key] = tuple(_with_ids(command, ids) for command in value)
        elif key in _NAMES_ONE and isinstance(value, str):
            fields[key] = find(value)
        elif key in _KEYED_BY_NAME or (key == "saved" and isinstance(value, dict)):
            fields[key] = {find(name): total for name, total in value.items()}
        elif key in _NAMES_MANY and value:
            fields[key] = tuple(map(find, value))
    return replace(asked, **fields)
