"""Previews for the bar, and the details that a line must not leave out."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from msgspec.structs import replace

from rolegend_desktop.campaign.preview import Preview, preview
from rolegend_desktop.commandbar.intent import Answer, Context, Detail
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.events import AttackRolled
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.wording.spans import Line

SHOWN = 7  # The most creatures whose working is shown at once.
_HORDE, _SHOWN_OF_A_HORDE = 20, 3  # Past that many, a few say as much as several.


@dataclass(frozen=True)
class Forecast:
    preview: Preview
    left_out: int = 0  # Targets past those that it shows.

    @property
    def lines(self) -> list[Line]:
        return self.preview.lines(SHOWN + 1)  # One more, for a roll that they share.


class Forecaster:
    """It works out little more than can be shown, so that a key is quick at any table."""

    def __init__(self, context: Context) -> None:
        self._context = context
        # Most keys only finish a word, and leave the command as it was.
        self._known: deque[tuple[c.AnyCommand, Forecast]] = deque(maxlen=16)

    def of(self, command: c.AnyCommand) -> Forecast:
        for known, forecast in self._known:
            if known == command:
                return forecast
        table, shown, left_out = _abridged(self._context, command)
        forecast = Forecast(preview(table, shown), left_out)
        self._known.append((command, forecast))
        return forecast

    def live_answers(self, command: c.AnyCommand, detail: Detail) -> Sequence[Answer]:
        """Those worth choosing between; none if the detail changes nothing."""
        if detail.insist:
            return detail.answers
        unsaid = self._ending(command)
        if detail.telling and self._ending(detail.telling.command) == unsaid:
            return ()
        endings = [(answer, self._ending(answer.command)) for answer in detail.answers]
        if all(ending in (unsaid, None) for _, ending in endings):
            return ()
        # A material or ability that does nothing here is covered by the last answer.
        *special, (usual, _) = endings
        dull = (None, unsaid) if detail.telling else (None,)
        return [*(answer for answer, ending in special if ending not in dull), usual]

    def _ending(self, command: c.AnyCommand) -> object:
        try:
            outcomes = self.of(command).preview.outcomes
        except UserError:
            return None
        return [
            (
                [outcome.table.creatures.get(who) for who in outcome.cast],
                [
                    bool(event.test.advantage) - bool(event.test.disadvantage)
                    for event in outcome.events
                    if isinstance(event, AttackRolled)
                ],
            )
            for outcome in outcomes
        ]


def _abridged(context: Context, command: c.AnyCommand) -> tuple[Table, c.AnyCommand, int]:
    """A command with a gist is tried on a table of one, just to hear any refusal."""
    table = context.table
    if isinstance(command, c.StartCombat) and not table.combat:
        living = (item for item in table.creatures.items() if not item[1].dead)
        return replace(table, creatures=dict(islice(living, 1))), command, 0
    if isinstance(command, c.EndCombat) and table.combat:
        who = table.combat.turn
        alone = {who: replace(table.creatures[who], effects=())}
        return (
            replace(table, creatures=alone, combat=replace(table.combat, order=(who,))),
            command,
            0,
        )
    if isinstance(command, c.AddCreatures):
        alone_table = replace(table, creatures={}, combat=None)
        return alone_table, replace(command, creatures=command.creatures[-1:]), 0
    if isinstance(command, c.Duplicate):
        first = command.targets[0]
        alone_table = replace(table, creatures={first: table.creatures[first]}, combat=None)
        return alone_table, c.Duplicate((first,)), 0
    if isinstance(command, c.UseAbility) and len(command.actors) > SHOWN:
        return table, replace(command, actors=command.actors[:SHOWN]), len(command.actors) - SHOWN
    if isinstance(command, c.Batch) and all(each == c.NextTurn() for each in command.commands):
        return table, c.NextTurn(), len(command.commands) - 1
    if isinstance(command, c.Batch):
        left_out = max(0, len(command.commands) - SHOWN)
        return table, replace(command, commands=command.commands[:SHOWN]), left_out
    targets: c.Targets = getattr(command, "targets", None) or ()
    if len(targets) <= SHOWN:
        return table, command, 0
    sample = _sample(context, command, targets)
    return table, replace(command, targets=sample), len(targets) - len(sample)


def _sample(context: Context, command: c.AnyCommand, targets: c.Targets) -> c.Targets:
    """The first few, and the healthiest of each kind that a detail could matter to."""
    creatures = context.table.creatures
    living = [who for who in targets if creatures[who].status is not Status.DEAD] or targets
    standing_for = {}
    if isinstance(command, c.Damage):
        saved = set(command.saved or ())
        quirky = (who for who in living if who in context.quirks)
        for who in sorted(quirky, key=lambda who: creatures[who].hp):
            standing_for[context.quirks[who], who in saved] = who
    usual = (who for who in living if who not in standing_for.values())
    wanted = _SHOWN_OF_A_HORDE if len(targets) > _HORDE else SHOWN
    chosen = {*standing_for.values(), *islice(usual, max(1, wanted - len(standing_for)))}
    return tuple(who for who in living if who in chosen)
