"""Free-form damage or healing as it is being filled in, and its command and dice."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from rolegend_desktop.campaign.held import HeldDice
from rolegend_desktop.campaign.hit_points import Mode, untyped
from rolegend_desktop.campaign.preview import faces_of, preview, rehearse
from rolegend_desktop.dice import NotationError, RandomDice, parse, split_parts
from rolegend_desktop.keystone import defences
from rolegend_desktop.model.abilities import LEGENDARY_RESISTANCE, Part, Save
from rolegend_desktop.model.commands import (
    AnyCommand,
    Damage,
    GiveTempHp,
    Heal,
    Targets,
)
from rolegend_desktop.model.events import PartsRolled, SaveRolled
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId, Reach, Tag


@dataclass
class DamageForm:
    mode: Mode = "damage"
    notation: str = ""
    targets: Targets = ()
    attack: Reach | None = None
    save: Save | None = None
    critical: bool = False
    within_5_ft: bool = False
    knock_out: bool = False
    replace: bool = False
    tags: tuple[Tag, ...] = ()
    name: str = ""
    attacker: CreatureId | None = None
    faces: tuple[int, ...] = ()  # Of the shared roll.
    # Each target's save is in at most one of these three; in none, it is still open.
    declared: dict[CreatureId, bool] = field(default_factory=dict)
    totals: dict[CreatureId, int] = field(default_factory=dict)
    rolled: dict[CreatureId, tuple[int, ...]] = field(default_factory=dict)
    legendary: set[CreatureId] = field(default_factory=set)

    @property
    def has_dice(self) -> bool:
        try:
            return parse(self.notation).has_dice
        except NotationError:
            return False

    @property
    def can_roll_saves(self) -> bool:
        return bool(self.save and self.save.ability and self.save.dc is not None)

    def reopen(self, who: CreatureId) -> None:
        for answers in (self.declared, self.totals, self.rolled):
            answers.pop(who, None)
        self.legendary.discard(who)

    def is_open(self, who: CreatureId) -> bool:
        return not any(who in answers for answers in (self.declared, self.totals, self.rolled))

    def flip(self, table: Table, who: CreatureId, save: SaveRolled | None) -> None:
        """Failed, then saved. Where a roll failed, Legendary Resistance comes first."""
        resistance = table.creatures[who].counter(LEGENDARY_RESISTANCE)
        failed = save and not save.success and not self.is_open(who)
        if who in self.legendary:
            self.legendary.remove(who)
        elif failed and resistance and resistance.left:
            self.legendary.add(who)
        else:
            saved = save.success if save else self.declared.get(who, False)
            self.reopen(who)
            self.declared[who] = not saved

    def reopen_changed(self, table: Table, magic_only: bool) -> None:
        """Saves already thrown stand, unless they would now be thrown differently."""
        for who in list(self.rolled):
            if not magic_only or "magic_resistance" in table.creatures[who].features:
                self.reopen(who)

    def tags_that_matter(self, table: Table) -> set[Tag]:
        """Magic can bear on saves and traits too, so it always does."""
        found: set[Tag] = {"magical", *self.tags}
        for who in self.targets:
            for entries in defences(table.creatures[who], table.options):
                found.update(tag for entry in entries for tag in entry.unless)
        return found

    def command(self) -> AnyCommand:
        if self.mode != "damage":
            part = untyped(self.notation)
            amount, roll = part.amount, part.roll
            if self.mode == "heal":
                return Heal(self.targets, amount, roll, self.name)
            return GiveTempHp(self.targets, amount, roll, self.replace)
        saves = self.save is not None
        # Saves already thrown come first, so that their faces follow those of the damage.
        targets = tuple(sorted(self.targets, key=lambda who: who not in self.rolled))
        unsettled = (
            w for w in targets if w in self.rolled or (self.can_roll_saves and self.is_open(w))
        )
        return Damage(
            targets,
            self._parts(),
            self.critical,
            self.attack,
            self.within_5_ft if self.attack else None,
            self.knock_out and self.attack == "melee",
            self.save,
            tuple(who for who in targets if self.declared.get(who)) if saves else None,
            tuple(unsettled) if saves else (),
            {who: n for who, n in self.totals.items() if self.can_roll_saves and who in targets},
            tuple(who for who in targets if saves and who in self.legendary),
            self.attacker,
            self.name,
        )

    def _parts(self) -> tuple[Part, ...]:
        return tuple(replace(part, tags=self.tags) for part in split_parts(self.notation))

    def all_faces(self) -> tuple[int, ...]:
        saves = (self.rolled.get(who, ()) for who in self.targets if self.save)
        return (*self.faces, *(face for faces in saves for face in faces))

    def shared_roll(self, table: Table) -> PartsRolled | None:
        """The damage or healing roll, if `faces` settle all of it."""
        events = preview(table, self.command(), self.faces).outcomes[0].events
        rolled = next(event for event in events if isinstance(event, PartsRolled))
        unthrown = any(parse(roll.notation).has_dice and not roll.dice for roll in rolled.parts)
        return None if unthrown else rolled

    def held_faces(self, table: Table, dice: HeldDice) -> tuple[int, ...]:
        """The shared roll. Each part keeps its dice, and a critical hit only adds to them."""
        events = dice.rehearse(table, self.command())[0].events
        return next((faces_of(event) for event in events if isinstance(event, PartsRolled)), ())

    def throw(self, table: Table, dice: RandomDice, saves: Targets = ()) -> None:
        """Throw whatever is missing of the shared roll, and the open saves among `saves`."""
        outcome, _ = rehearse(table, self.command(), dice, self.all_faces())
        for event in outcome.events:
            if isinstance(event, PartsRolled):
                self.faces = faces_of(event)
            elif isinstance(event, SaveRolled) and event.purpose == "damage":
                who = event.creature or ""
                if who in saves and self.is_open(who):
                    self.rolled[who] = faces_of(event)
