"""The words of a saving throw: its ability and DC, who saved, and the totals that players call."""

from dataclasses import dataclass, field
from typing import Literal

from rolegend_desktop.commandbar.cursor import Cursor
from rolegend_desktop.commandbar.intent import Answer, Context, Detail
from rolegend_desktop.model.abilities import LEGENDARY_RESISTANCE
from rolegend_desktop.model.commands import AnyCommand, Damage, SavingThrow, Targets
from rolegend_desktop.model.vocabulary import ABILITIES, Ability, CreatureId

ABILITY_WORDS: dict[str, Ability] = {ability: ability for ability in ABILITIES}


def difficulty(cursor: Cursor) -> int:
    """What follows an ability: "dc 15", or just "15"."""
    cursor.word(["save"])
    cursor.word(["dc"])
    return cursor.need_number("the DC")


def magic_detail(
    context: Context, command: Damage | SavingThrow, magical: AnyCommand
) -> list[Detail]:
    """Magic Resistance changes the odds of a rolled save, which no preview of extremes shows."""
    rolling = (who for who in command.targets if who not in command.totals)
    creatures = (context.table.creatures[who] for who in rolling)
    if not any("magic_resistance" in c.features and not c.dead for c in creatures):
        return []
    answers = [
        Answer("magical", "A spell or magic", magical),
        Answer("nonmagical", "Not magic", command),
    ]
    return [Detail("Magic Resistance: is this magical?", answers, insist=True)]


@dataclass
class SaveWords:
    targets: Targets
    ability: Ability | None = None
    dc: int | None = None
    on_success: Literal["half", "none"] | None = None
    saved: Targets = ()
    totals: dict[CreatureId, int] = field(default_factory=dict)
    legendary: Targets = ()

    def called(self, cursor: Cursor, rivals: list[str]) -> bool:
        """A target's name and its total, once there is a DC to beat."""
        named = None if self.dc is None else cursor.named(rivals, self.targets, one=True)
        if named:
            self.totals[named[0]] = cursor.need_number("the total of that save", signed=True)
        return bool(named)

    def rolled(self, cursor: Cursor) -> None:
        if len(self.targets) > 1:
            cursor.fail("With several targets, give each name and its total, as in aria 17.")
        total = cursor.need_number("the total of the save", signed=True)
        self.totals.update(dict.fromkeys(self.targets, total))

    def resist(self, cursor: Cursor) -> None:
        creatures = cursor.table.creatures
        able = tuple(who for who in self.targets if creatures[who].counter(LEGENDARY_RESISTANCE))
        # With nobody able, Keystone says so.
        self.legendary = able or self.targets
