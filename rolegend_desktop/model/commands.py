"""What the DM can ask of Keystone. A scenario step is one of these, with names for ids."""

from collections.abc import Sequence
from typing import Literal

from rolegend_desktop.model.abilities import Part, Save
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import SaveEnds, Traits, Until
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.table import Encounter
from rolegend_desktop.model.treasure import Coin
from rolegend_desktop.model.vocabulary import Ability, CreatureId, Mastery, Reach

Targets = tuple[CreatureId, ...]


class Command(Record, frozen=True, tag_field="do"):
    pass


class UseAbility(Command, frozen=True, tag="use"):
    """An action, trait, spell, feature or weapon, played whole. Several actors go in turn."""

    actors: Targets
    ability: str
    targets: Targets = ()  # With none, the actor.
    level: int | None = None  # The slot; with `extras`, theirs.
    choice: tuple[str, ...] = ()
    routine: tuple[str, ...] = ()  # The abilities to use, in place of a Multiattack's own.
    extras: tuple[str, ...] = ()
    responses: dict[CreatureId, str] = {}  # Each is taken at its first chance.
    given: tuple[str, ...] = ()  # The facts of the map that hold.
    again: bool = False  # Repeat a running spell.
    within_5_ft: bool | None = None
    advantage: bool = False
    disadvantage: bool = False
    knock_out: bool = False
    ac_bonus: int = 0  # Cover.
    overrule: bool = False  # Play it even if it can't be paid for or its target won't do.
    # Real dice. The first three have one entry for each attack in turn; None is the app's to roll.
    to_hit: tuple[int | Literal["hit", "critical", "miss"] | None, ...] = ()
    naturals: tuple[int | None, ...] = ()
    amounts: tuple[
        tuple[Part, ...] | None, ...
    ] = ()  # Damage or healing, as the player's whole sum.
    totals: dict[CreatureId, int] = {}  # Each creature's save or check.
    saved: dict[CreatureId, bool] = {}
    only_called: bool = False  # Of several attacks, those past the last real dice aren't made.
    attack_bonus: str = ""  # Added to each attack roll this once: "2", "-5" or "1d4".


class AnswerOffer(Command, frozen=True, tag="offer"):
    offer: Offer
    decline: bool = False
    level: int | None = None  # The slot, for a spell.
    use: UseAbility | None = None  # Which ability and on whom, where the offer leaves that open.


class Settle(Command, frozen=True, tag="settle"):
    """Roll everything that is due, oldest first, until nothing is."""

    targets: Targets | None = None  # None: everyone.


class MakeCheck(Command, frozen=True, tag="check"):
    """Those not in `totals` roll."""

    targets: Targets
    skill: str = ""
    ability: Ability | None = None
    dc: int | None = None
    totals: dict[CreatureId, int] = {}
    advantage: bool = False
    disadvantage: bool = False
    given: tuple[str, ...] = ()
    responses: dict[CreatureId, str] = {}


class Surprise(Command, frozen=True, tag="surprise"):
    """Marks those whom the coming fight catches unawares."""

    targets: Targets


class SetLair(Command, frozen=True, tag="lair"):
    inside: bool = True
    targets: Targets | None = None  # None: all foes.


class Damage(Command, frozen=True, tag="damage"):
    """With `save`, a target's result is its entry in `totals`, else whether it is in `saved`.

    It rolls when neither says: when `saved` is None, or it is listed in `rolling`.
    """

    targets: Targets
    parts: tuple[Part, ...]
    critical: bool = False
    attack: Reach | None = None
    within_5_ft: bool | None = None  # None: true for melee.
    knock_out: bool = False
    save: Save | None = None
    saved: Targets | None = None
    rolling: Targets = ()
    totals: dict[CreatureId, int] = {}
    legendary: Targets = ()  # Those who spend Legendary Resistance if they fail.
    attacker: CreatureId | None = None
    name: str = ""  # The weapon, spell or action.
    on_failure: "SetCondition | None" = None  # For those who fail the save, and live.


class MakeAttack(Command, frozen=True, tag="attack"):
    attacker: CreatureId
    target: CreatureId
    bonus: int
    parts: tuple[Part, ...]
    attack: Reach = "melee"
    within_5_ft: bool | None = None
    knock_out: bool = False
    advantage: bool = False
    disadvantage: bool = False
    critical_on: int = 20
    name: str = ""
    natural: int | None = None  # The player's own d20, after any Advantage.
    ac_bonus: int = 0  # Shield or cover, for this attack.
    mastery: Mastery | None = None
    ability_modifier: int = 0
    rider: str = ""


class SavingThrow(Command, frozen=True, tag="saving_throw"):
    """Saves that deal no damage. Those not in `totals` roll."""

    targets: Targets
    ability: Ability
    dc: int | None = None  # With none, the DM judges the totals.
    totals: dict[CreatureId, int] = {}
    legendary: Targets = ()
    on_failure: "SetCondition | None" = None  # Its own `targets` are ignored.
    name: str = ""
    magical: bool = False
    advantage: bool = False
    disadvantage: bool = False


class Heal(Command, frozen=True, tag="heal"):
    targets: Targets
    amount: int | None = None
    roll: str | None = None
    name: str = ""


class GiveTempHp(Command, frozen=True, tag="temp_hp"):
    targets: Targets
    amount: int | None = None
    roll: str | None = None
    replace: bool = False


class DeathSave(Command, frozen=True, tag="death_save"):
    target: CreatureId
    modifier: str | None = None
    advantage: bool = False
    disadvantage: bool = False
    natural: int | None = None  # The player's own d20, after any Advantage.
    responses: dict[CreatureId, str] = {}


class Stabilize(Command, frozen=True, tag="stabilize"):
    target: CreatureId
    by: Literal["medicine", "healers_kit", "spell"]
    helper: CreatureId | None = None
    total: int | None = None  # The Medicine check as the player calls it.


class Revive(Command, frozen=True, tag="revive"):
    target: CreatureId
    hp: int = 1


class SetMaxHp(Command, frozen=True, tag="max_hp"):
    target: CreatureId
    value: int


class Correct(Command, frozen=True, tag="correct"):
    """Set figures outright. No damage rule follows, but status and marks stay consistent."""

    target: CreatureId
    hp: int | None = None
    temp_hp: int | None = None
    successes: int | None = None
    failures: int | None = None
    dead: bool = False


class SetCondition(Command, frozen=True, tag="condition"):
    """Add or remove a condition, or an effect of any other name."""

    targets: Targets = ()
    add: str | None = None
    remove: str | None = None
    rounds: int | None = None
    until: Until | None = None
    save_ends: SaveEnds | None = None
    caster: CreatureId | None = None  # Starts concentrating on `add` unless already on something.
    traits: Traits | None = None  # None: those of `KNOWN_EFFECTS`, if it is one.
    source: CreatureId | None = None  # Who causes it, such as a grappler. Only its own is removed.
    amends: int | None = None  # The place of an effect that keeps its rules and takes these ends.
    escape_dc: int | None = None  # The Escape action can end it.


class SetExhaustion(Command, frozen=True, tag="exhaustion"):
    target: CreatureId
    level: int


class Concentrate(Command, frozen=True, tag="concentrate"):
    target: CreatureId
    on: str | None
    rounds: int | None = None  # The spell's longest duration, if it is known.


class ConcentrationSave(Command, frozen=True, tag="concentration_save"):
    target: CreatureId
    total: int | None = None
    dc: int | None = None  # For one that the DM calls for, where none is due.


class AnswerDue(Command, frozen=True, tag="answer"):
    """Settle `creature.due[index]`, whatever its kind, or wave it away."""

    target: CreatureId
    index: int = 0
    called: int | None = None  # A death save's or recharge's face; otherwise the total.
    dismiss: bool = False
    saved: bool | None = None  # An effect's save, where the DM gives only its result.


class Spend(Command, frozen=True, tag="spend"):
    target: CreatureId
    counter: str
    amount: int = 1  # Negative gives uses back.


class SpendHitDie(Command, frozen=True, tag="hit_die"):
    target: CreatureId
    counter: str | None = None  # None: the largest die left.


class Rest(Command, frozen=True, tag="rest"):
    length: Literal["short", "long"]
    targets: Targets | None = None  # None: the party.


class PassTime(Command, frozen=True, tag="pass_time"):
    minutes: int


class RollOutDying(Command, frozen=True, tag="roll_out_dying"):
    """Roll the death saves of everyone dying until none is."""


class StartCombat(Command, frozen=True, tag="start_combat"):
    """Whoever has no total here, and none set beforehand, rolls."""

    initiative: dict[CreatureId, int] = {}
    grouped: bool = False  # One roll for monsters of one name.


class SetInitiative(Command, frozen=True, tag="initiative"):
    targets: Targets
    total: int | None = None  # None: one roll for them all.


class NextTurn(Command, frozen=True, tag="next_turn"):
    pass


class EndCombat(Command, frozen=True, tag="end_combat"):
    clear_foes: bool = False


class AddCreatures(Command, frozen=True, tag="add"):
    """Names that repeat are numbered. In a fight, newcomers without an initiative roll one."""

    creatures: tuple[Creature, ...]
    roll_hp: bool = False  # From the stat block's Hit Dice, where there are any.


class EditCreature(Command, frozen=True, tag="edit"):
    """Replace the sheet of the creature with this id. Its state follows through the rules."""

    creature: Creature


class Duplicate(Command, frozen=True, tag="duplicate"):
    targets: Targets


class Remove(Command, frozen=True, tag="remove"):
    targets: Targets


class Move(Command, frozen=True, tag="move"):
    """Reorder the table; in a fight, the turn order."""

    targets: Targets
    before: CreatureId | None = None  # None: to the end.

    def parted(self, order: Sequence[CreatureId]) -> tuple[Targets, Targets, Targets]:
        """Those who will be above, those who move, and those who will be below."""
        moving, split = set(self.targets), order.index(self.before) if self.before else len(order)
        return (
            tuple(who for who in order[:split] if who not in moving),
            tuple(who for who in order if who in moving),
            tuple(who for who in order[split:] if who not in moving),
        )


class SetHidden(Command, frozen=True, tag="hide"):
    targets: Targets
    hidden: bool = True


class RollDice(Command, frozen=True, tag="roll"):
    notation: str
    name: str = ""
    critical: bool = False


class SetOptions(Command, frozen=True, tag="options"):
    options: Options


class Rename(Command, frozen=True, tag="rename"):
    name: str


class KeepEncounter(Command, frozen=True, tag="keep_encounter"):
    name: str  # The one to replace, if it exists.
    encounter: Encounter | None  # None deletes it.


class SetPicture(Command, frozen=True, tag="picture"):
    """With no targets it only stores the picture, for whoever has its key."""

    targets: Targets
    key: str = ""  # Empty takes theirs away.
    image: bytes = b""  # Left out if the table has it already.


class KeepRoll(Command, frozen=True, tag="keep_roll"):
    name: str
    notation: str | None  # None deletes it.


class PlaceEncounter(Command, frozen=True, tag="encounter"):
    """Adds its creatures, in their lair if it says so, and holds its later waves back."""

    encounter: Encounter
    roll_hp: bool = False


class CallWave(Command, frozen=True, tag="wave"):
    """The next wave arrives now, or not at all."""

    cancel: bool = False


class AwardXp(Command, frozen=True, tag="xp"):
    amount: int | None = None  # None: what the defeated foes are worth.
    targets: Targets = ()  # With none, the living heroes.
    each: bool = False  # Otherwise it is shared among them.


class ChangeLoot(Command, frozen=True, tag="loot"):
    """What is negative is spent or given up."""

    coins: dict[Coin, int] = {}
    items: dict[str, int] = {}
    reason: str = ""  # "on ale"


class ShareLoot(Command, frozen=True, tag="share"):
    """Coins are divided evenly, and items go to one. With neither, it is the whole purse."""

    targets: Targets = ()  # With none, the living heroes.
    coins: dict[Coin, int] = {}
    items: dict[str, int] = {}


class LevelUp(Command, frozen=True, tag="level_up"):
    target: CreatureId
    class_name: str = ""  # Needed only by a hero with several classes.


class KeepNote(Command, frozen=True, tag="note"):
    text: str | None  # None deletes it.
    number: int | None = None  # The one to change; None for a new one.
    creature: CreatureId | None = None
    encounter: str = ""
    secret: bool = True


class Batch(Command, frozen=True, tag="batch"):
    """Several commands as one action, and one step of undo."""

    label: str
    commands: "tuple[AnyCommand, ...]"
    homebrew: str = ""  # The token of a library change that is undone and redone with it.
    target: CreatureId | None = None  # They are attacks on it, and stop once it falls.


AnyCommand = (
    Damage | MakeAttack | SavingThrow | Heal | GiveTempHp | DeathSave | Stabilize | Revive
    | SetMaxHp | Correct | SetCondition | SetExhaustion | Concentrate | ConcentrationSave
    | AnswerDue | Spend | SpendHitDie | Rest | PassTime | RollOutDying | StartCombat
    | SetInitiative | NextTurn | EndCombat | AddCreatures | EditCreature | Duplicate | Remove
    | Move | SetHidden | RollDice | SetOptions | Rename | KeepEncounter | KeepRoll | Batch
    | UseAbility | AnswerOffer | Settle | MakeCheck | Surprise | SetLair
    | PlaceEncounter | CallWave | AwardXp | ChangeLoot | KeepNote | SetPicture | ShareLoot | LevelUp
)  # fmt: skip


def as_one(commands: Sequence[AnyCommand], label: str = "") -> AnyCommand:
    """One step of undo. A lone command names itself."""
    return commands[0] if len(commands) == 1 else Batch(label, tuple(commands))


def changes_nothing(command: AnyCommand) -> bool:
    """So that the action before it can still be taken back by a response."""
    if isinstance(command, AnswerOffer):
        return command.decline or command.offer.kind == "reminder"
    return isinstance(command, RollDice)
