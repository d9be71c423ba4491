"""What Keystone reports. Each event holds every figure of its working, so readers do no sums."""

from typing import Literal

from rolegend_desktop.model.effects import Due, Effect
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.rolls import D20Test, Roll
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.treasure import Coin
from rolegend_desktop.model.vocabulary import (
    Ability,
    CreatureId,
    DamageType,
    Mastery,
    Reach,
)

Purpose = Literal["damage", "effect", "save_ends", "concentration", "last_chance"]
Verdict = Literal["success", "failure", "natural_1", "natural_20"]


class Event(Record, frozen=True, tag_field="event"):
    rule: Rule
    creature: CreatureId | None  # Whom it is about; None for the table as a whole.

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """The dice thrown for it."""
        found: list[Roll] = []
        for name in self.__struct_fields__:
            value = getattr(self, name)
            if isinstance(value, D20Test):
                found += value.rolls
            elif isinstance(value, Roll):
                found.append(value)
        return tuple(found)


class PartsRolled(Event, frozen=True):
    parts: tuple[Roll, ...]  # One for each damage type.
    total: int
    name: str = ""
    critical: bool = False

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return self.parts


class DiceRolled(PartsRolled, frozen=True, tag="dice_rolled"):
    """A roll that the DM asked for, which changes nothing."""


class DamageRolled(PartsRolled, frozen=True, tag="damage_rolled"):
    """The damage that all targets share. `creature` is the attacker, if known."""

    on_save: int | None = None  # What a successful save leaves, before defences.
    causes: tuple[str, ...] = ()  # Whatever added to it: "Sneak Attack", "Rage".


class AmountRolled(PartsRolled, frozen=True, tag="amount_rolled"):
    """Dice for healing, temporary hit points or a newcomer's hit points."""


class AbilityUsed(Event, frozen=True, tag="ability_used"):
    name: str
    targets: tuple[CreatureId, ...] = ()
    spell: bool = False
    level: int | None = None  # The slot, if it is above the spell's own level.


class TakenBack(Event, frozen=True, tag="taken_back"):
    """The action before is played again with a response. The events that follow replace its own."""

    response: str


class CheckRolled(Event, frozen=True, tag="check_rolled"):
    skill: str  # A skill or an ability.
    test: D20Test
    dc: int | None = None
    success: bool | None = None
    name: str = ""


class AttackRolled(Event, frozen=True, tag="attack_rolled"):
    target: CreatureId
    name: str
    reach: Reach
    test: D20Test
    ac: int
    hit: bool
    critical: bool = False
    reason: str = ""  # What settled it whatever the total: the DM's word, or a trait.


class MadeCritical(Event, frozen=True, tag="made_critical"):
    """A hit on `creature` is critical because of this condition."""

    condition: str


class SaveRolled(Event, frozen=True, tag="save_rolled"):
    purpose: Purpose
    success: bool | None  # None if it had no DC.
    ability: Ability | None = None
    dc: int | None = None
    test: D20Test | None = None  # None when the DM said so, or it failed automatically.
    reason: str = ""  # The condition that failed it, or Legendary Resistance.
    name: str = ""  # The spell or effect.


class Step(Record, frozen=True):
    rule: Rule
    value: int  # What is left after it.


class Pool(Record, frozen=True):
    """Damage that meets the same defences, on its way from rolled to taken."""

    types: tuple[DamageType, ...]
    rolled: int
    steps: tuple[Step, ...] = ()

    @property
    def taken(self) -> int:
        return self.steps[-1].value if self.steps else self.rolled


class DamageTaken(Event, frozen=True, tag="damage_taken"):
    pools: tuple[Pool, ...]
    taken: int
    hp_before: int
    hp_after: int  # By this sum alone; a Spared or KnockedOut that follows may leave 1.
    max_hp: int
    absorbed: int = 0  # By temporary hit points.
    type: DamageType | None = None  # That of the largest part that got through.
    critical: bool = False
    bloodied: bool = False  # Newly, and still standing.
    reach: Reach | None = None
    attacker: CreatureId | None = None
    name: str = ""


class Fell(Event, frozen=True, tag="fell"):
    """At 0 hit points and dying; under the regeneration rule, down but not yet dead."""

    left_over: int
    max_hp: int
    times: int  # In this fight, counting this one.


class Died(Event, frozen=True, tag="died"):
    """`rule` gives the cause."""

    left_over: int = 0
    max_hp: int = 0


class Spared(Event, frozen=True, tag="spared"):
    """Left at 1 hit point by a feature."""

    feature: str  # Its name.


class KnockedOut(Event, frozen=True, tag="knocked_out"):
    hp: int
    minutes: int
    roll: Roll | None = None


class DeathSaveRolled(Event, frozen=True, tag="death_save_rolled"):
    test: D20Test
    outcome: Verdict
    successes: int  # With this roll counted, before any reset.
    failures: int


class DeathSavesFailed(Event, frozen=True, tag="death_saves_failed"):
    """Failures from damage taken at 0 hit points."""

    added: int
    total: int
    successes: int


class MedicineChecked(Event, frozen=True, tag="medicine_checked"):
    helper: CreatureId
    test: D20Test
    dc: int
    success: bool


class Stabilized(Event, frozen=True, tag="stabilized"):
    """`rule` gives the means."""

    roll: Roll
    minutes: int
    helper: CreatureId | None = None


class Healed(Event, frozen=True, tag="healed"):
    amount: int
    gained: int
    hp_before: int
    hp_after: int
    max_hp: int
    name: str = ""


class Woke(Event, frozen=True, tag="woke"):
    """Up again from 0 hit points or a knock-out. `rule` gives the cause."""

    hp: int
    still_unconscious: bool = False  # For some other reason.


class Revived(Event, frozen=True, tag="revived"):
    hp: int


class TempHpGiven(Event, frozen=True, tag="temp_hp_given"):
    offered: int
    before: int
    after: int


class FigureSet(Event, frozen=True, tag="figure_set"):
    figure: Literal["hp", "temp_hp", "max_hp", "successes", "failures", "exhaustion"]
    before: int
    after: int


class EffectAdded(Event, frozen=True, tag="effect_added"):
    effect: Effect


class EffectResisted(Event, frozen=True, tag="effect_resisted"):
    """The creature is immune to it."""

    name: str


class EffectEnded(Event, frozen=True, tag="effect_ended"):
    name: str
    unspoken: bool = False  # It was veiled or a marker, so no line may name it.


class ConcentrationStarted(Event, frozen=True, tag="concentration_started"):
    spell: str


class ConcentrationEnded(Event, frozen=True, tag="concentration_ended"):
    spell: str


class FellDue(Event, frozen=True, tag="fell_due"):
    due: Due


class InitiativeSet(Event, frozen=True, tag="initiative_set"):
    total: int
    test: D20Test | None = None  # None when it was given, or shared with its group.


class CombatStarted(Event, frozen=True, tag="combat_started"):
    pass


class RoundStarted(Event, frozen=True, tag="round_started"):
    round: int


class TurnStarted(Event, frozen=True, tag="turn_started"):
    round: int


class CombatEnded(Event, frozen=True, tag="combat_ended"):
    rounds: int


class TimePassed(Event, frozen=True, tag="time_passed"):
    minutes: int


class Rested(Event, frozen=True, tag="rested"):
    length: Literal["short", "long"]


class CounterChanged(Event, frozen=True, tag="counter_changed"):
    counter: str
    before: int  # Uses left.
    after: int
    maximum: int
    roll: Roll | None = None  # A recharge die.


class MasteryOffered(Event, frozen=True, tag="mastery_offered"):
    """The attacker may use this property; the table decides."""

    mastery: Mastery
    target: CreatureId


class Joined(Event, frozen=True, tag="joined"):
    hp: int


class Left(Event, frozen=True, tag="left"):
    pass


class XpAwarded(Event, frozen=True, tag="xp_awarded"):
    amount: int
    total: int
    level: int | None = None  # The one that it can now go up to.


class LevelGained(Event, frozen=True, tag="level_gained"):
    level: int
    hit_points: int  # 0 if it has no class to give any.
    features: tuple[str, ...] = ()  # Those that are new.


class LootChanged(Event, frozen=True, tag="loot_changed"):
    """With a creature, what leaves the party's store goes to it."""

    coins: dict[Coin, int]
    items: dict[str, int]
    purse: dict[Coin, int]
    reason: str = ""


class NoteKept(Event, frozen=True, tag="note_kept"):
    text: str  # Empty if it was deleted.
    about: str = ""
    secret: bool = True


class Noted(Event, frozen=True, tag="noted"):
    """Bookkeeping that is no part of the story. `text` follows the creature's name, if any."""

    text: str


AnyEvent = (
    DiceRolled | DamageRolled | AmountRolled | AttackRolled | MadeCritical | SaveRolled
    | DamageTaken | Fell | Died | Spared | KnockedOut | DeathSaveRolled | DeathSavesFailed
    | MedicineChecked | Stabilized | Healed | Woke | Revived | TempHpGiven | FigureSet
    | EffectAdded | EffectResisted | EffectEnded | ConcentrationStarted | ConcentrationEnded
    | FellDue | InitiativeSet | CombatStarted | RoundStarted | TurnStarted | CombatEnded
    | TimePassed | Rested | CounterChanged | MasteryOffered | Joined | Left | Noted
    | AbilityUsed | TakenBack | CheckRolled | XpAwarded | LootChanged | NoteKept | LevelGained
)  # fmt: skip
