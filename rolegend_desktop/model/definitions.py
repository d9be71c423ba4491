"""Abilities as data: a monster's action, a trait, a spell, a feature or a weapon.

Every figure is final. Scaling by level or slot is done where a definition is made. Steps act on
the target; `predicates` says who "self", "source" and "target" are.
"""

from collections.abc import Iterator
from typing import Literal

from rolegend_desktop.model.abilities import Defence, Part
from rolegend_desktop.model.modifiers import Modifier
from rolegend_desktop.model.predicates import When
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import Ability as Score
from rolegend_desktop.model.vocabulary import Condition, DamageType, Reach, Size

Moment = Literal[
    # The clock. What needs a die falls due; the rest simply happens.
    "turn_starts", "turn_ends", "source_turn_starts", "source_turn_ends",
    "wounded_turn_ends",  # Anyone's turn in which it took damage.
    "fight_starts", "short_rest", "long_rest", "each_day",
    "expires",  # In place of the end of the effect's time: the steps must End it.
    # While a result hangs, so that Amend can change it.
    "attack_coming",  # An attack on it is about to be rolled.
    "about_to_be_hit", "about_to_miss", "about_to_fail_save", "about_to_fail_check",
    "about_to_be_damaged", "about_to_drop", "about_to_cast",
    "about_to_be_slain",  # Outright, with no damage.
    "targeted",  # By a spell, before it takes effect.
    "about_to_pass_check",
    "hits",  # Its attack has hit. Damage from these steps joins the hit's.
    # Afterwards.
    "attacks", "attacked",  # The roll was made, whether or not it hit.
    "was_hit", "was_missed", "saves", "checks", "casts", "deals_damage", "drops_another",
    "finishes",  # What the user asked of it has been played out.
    "heals_another", "halted",  # The second: an effect has made its Speed 0.
    "seems_to_hit",  # On its turn, the DM has dealt damage and named no dealer.
    "uses",  # It uses an ability, which is tagged with its name.
    "subjected",  # To damage, even if it is immune. Took counts it as rolled.
    "damaged", "healed", "incapacitated", "dies", "source_incapacitated", "source_dies",
    "ends",  # The effect itself has ended, for whatever reason.
]  # fmt: skip
Timing = Literal["action", "bonus_action", "reaction", "legendary", "lair", "free", "trait"]
Turn = Literal["target_starts", "target_ends", "source_starts", "source_ends", "this_turn_ends"]


class Share(Record, frozen=True):
    """An amount that is the damage just taken, as `Took` counts it."""

    types: tuple[DamageType, ...] = ()
    half: bool = False


# Dice or a number in notation, a share of the damage, or "chosen": the number that the user gave.
# Healing may also be "all".
Amount = str | Share


class Casting(Record, frozen=True):
    """A caster's own figures."""

    dc: int
    attack: int
    modifier: int
    level: int = 1  # For cantrips.


class Doing(Record, frozen=True, tag_field="step"):
    pass


class Attack(Doing, frozen=True, tag="attack"):
    """All Damage in `hit` lands as one blow, even from inside an If or a Save."""

    bonus: int
    hit: "Steps" = ()
    miss: "Steps" = ()
    reach: Reach = "melee"
    either_reach: bool = False
    spell: bool = False
    advantage_when: When = ()  # With none, never.
    critical_on: int = 20
    leaps: int = 0  # So often, it goes on to the next target if two of its damage dice match.


class Save(Doing, frozen=True, tag="save"):
    abilities: tuple[Score, ...]  # The target takes its best.
    dc: int
    fail: "Steps" = ()
    success: "Steps" = ()
    half: bool = False  # A success takes half of the Damage in `fail`, and nothing else of it.
    plus_damage: bool = False  # The DC rises by the damage that set this off.
    advantage_when: When = ()
    disadvantage_when: When = ()
    fails_when: When = ()


class Check(Doing, frozen=True, tag="check"):
    """The target's check. With `contest`, "self" rolls too and needs the higher total."""

    skills: tuple[str, ...]  # Skills or abilities, in lower case. It takes its best.
    dc: int | None = None
    fail: "Steps" = ()
    success: "Steps" = ()
    contest: tuple[str, ...] = ()
    passive: bool = False  # The DC is the best passive Perception among its foes.
    contest_bonus: int | None = None  # In place of the bonus of "self".
    contest_advantage_when: When = ()


class Damage(Doing, frozen=True, tag="damage"):
    """A part with no type has that of the blow that it joins."""

    parts: tuple[Part, ...] = ()
    share: Share | None = None  # In place of the first part's figure.
    half: bool = False
    rule: Rule | None = None
    bursts: int = 0  # A die that shows its highest face adds another, up to this many.
    spares: bool = False  # It leaves at least 1 hit point.


class Heal(Doing, frozen=True, tag="heal"):
    amount: Amount
    shared: bool = False  # It is for all targets together: each in turn takes what it lacks.
    up_to_half: bool = False  # With `shared`: of its hit point maximum.


class TempHp(Doing, frozen=True, tag="temp_hp"):
    amount: Amount
    during: str = ""  # What is left of them goes with this effect.


class Drain(Doing, frozen=True, tag="drain"):
    """Lowers the hit point maximum until a long rest."""

    amount: Amount
    rounds: int | None = None  # For this long instead, as an effect.
    spares: bool = False  # It leaves a maximum of at least 1.


class Wear(Doing, frozen=True, tag="wear"):
    """A loss that adds up: to a score, to armour, or to a weapon's attack or damage rolls."""

    what: Score | Literal["armour", "attack", "damage"]
    amount: str = "1"
    ends_on: tuple[Moment, ...] = ()
    fatal: bool = False  # It dies if the score reaches 0.


class Restore(Doing, frozen=True, tag="restore"):
    """Gives back a drained maximum, or what a Short Rest would."""

    what: Literal["maximum", "short_rest"]


class Exhaust(Doing, frozen=True, tag="exhaust"):
    levels: int = 1


class Become(Doing, frozen=True, tag="become"):
    """ "down" drops to 0 hit points. "stable" also saves one that this ability has just killed."""

    state: Literal["down", "stable", "dead"]


class Revive(Doing, frozen=True, tag="revive"):
    hp: int = 1
    whole: bool = False  # With all its hit points.


class Apply(Doing, frozen=True, tag="apply"):
    """A condition, named in lower case, or any other effect."""

    name: str
    rules: "EffectRules | None" = None
    rounds: int | None = None
    until: Turn | None = None  # A next turn.
    lingers: bool = False  # It doesn't end with the ability's Concentration.


class Prolong(Doing, frozen=True, tag="prolong"):
    """The spell that "self" has just cast lasts this long instead."""

    spell: str
    rounds: int


class End(Doing, frozen=True, tag="end"):
    """Ends conditions or effects on the target; with no names, the effect that holds this step."""

    names: tuple[str, ...] = ()
    own: bool = False  # Only those that "source" caused.


class Concentrate(Doing, frozen=True, tag="concentrate"):
    """ "self" starts concentrating, and what the ability applies from here on ends with that."""

    rounds: int | None = None


class BreakConcentration(Doing, frozen=True, tag="break_concentration"):
    pass


class Refill(Doing, frozen=True, tag="refill"):
    counter: str
    amount: int = 1  # Below 0 it spends them, or is refused.
    up_to: int = 0  # In place of `amount`: until this many are left.
    beyond: bool = False  # It may pass the maximum.
    if_left: bool = False  # What can't be spent is let go.


class RegainSlots(Doing, frozen=True, tag="regain_slots"):
    """ "self" regains the slots that the user names by level, or else the highest that fit."""

    levels: int  # What their levels may add up to.
    highest: int = 5


class Tiers(Doing, frozen=True, tag="tiers"):
    """Takes the last row reached by a slot that it spends, or a level or number that is given."""

    by: Literal["slot", "level", "number"]
    rows: "tuple[tuple[int, Steps], ...]"


class Forgo(Doing, frozen=True, tag="forgo"):
    """Within a hit, gives up dice of the damage that another ability has added to it."""

    ability: str
    dice: int


class Escape(Doing, frozen=True, tag="escape"):
    """Tries the way out of the target's oldest effect that has one."""


class Amend(Doing, frozen=True, tag="amend"):
    """Changes the result that hangs. Steps after it wait until that result is known."""

    ac: int = 0
    add: str = ""  # To the d20 test's total; may be dice, or negative.
    reroll: bool = False
    advantage: bool = False  # On the reroll.
    face: int = 0  # The d20 is turned to this.
    disadvantage: bool = False
    success: bool | None = None  # The test's verdict, outright. False also counters a spell.
    reduce: str = ""  # Off the damage.
    halve: bool = False
    spare: bool = False  # At "about_to_drop": 1 hit point is left.


class If(Doing, frozen=True, tag="if"):
    when: When
    then: "Steps" = ()
    otherwise: "Steps" = ()


class Chance(Doing, frozen=True, tag="chance"):
    """Rolls, and takes the first branch whose highest total isn't passed."""

    roll: str
    branches: "tuple[tuple[int, Steps], ...]"


class Choose(Doing, frozen=True, tag="choose"):
    """The user's choice, by name; the first if there is none."""

    options: "tuple[tuple[str, Steps], ...]"
    required: bool = False  # With no choice it is refused.


class On(Doing, frozen=True, tag="on"):
    """Does its steps once, to another: "held" is all who have one of `names` from "self"."""

    who: Literal["self", "source", "held"]
    steps: "Steps"
    names: tuple[str, ...] = ()


class Repeat(Doing, frozen=True, tag="repeat"):
    """Rays and darts: each time takes the next target, and rolls anew."""

    times: int
    steps: "Steps"


class Use(Doing, frozen=True, tag="use"):
    """Uses another of its abilities, on the next target each time. Skipped if it can't be used.

    After an attack, the steps that follow are tagged "hit" or "miss". If several all hit, they are
    tagged "all hit", or "all hit, spread" where more than one target was named.
    """

    ability: str
    times: int = 1
    instead: tuple[str, ...] = ()  # What the user may choose in its place.
    optional: bool = False  # Left out unless chosen.
    # In place of `ability`, the attack of this kind that the user chooses, or else its first.
    # `times` may then be 0, for one on each target.
    weapon: Literal["any", "melee", "ranged", "light"] | None = None
    off_hand: bool = False  # Its damage has no ability modifier, unless that is negative.
    times_of: str = ""  # In place of `times`, what is left of this counter: "Heads".


class Suggest(Doing, frozen=True, tag="suggest"):
    """Offers another of its abilities, for targets that nobody has named yet."""

    ability: str


class Cast(Doing, frozen=True, tag="cast"):
    spell: str
    casting: Casting
    level: int | None = None  # None: the spell's own, or the slot's.
    slots: bool = False  # It spends a spell slot.
    written: "tuple[Ability, ...]" = ()  # A homebrew spell at `level`, and at each level above.


class Pool(Doing, frozen=True, tag="pool"):
    """Rolls hit points, and spends them on the targets, weakest first, for as long as they last."""

    roll: str
    steps: "Steps"
    skips: When = ()


class Count(Doing, frozen=True, tag="count"):
    """Adds to the tally of the target's effect of this name, which `Counted` asks about."""

    name: str
    amount: Amount = "1"


class Dispel(Doing, frozen=True, tag="dispel"):
    """Ends the spells on the target, up to this level outright and above it by a check."""

    level: int
    bonus: int
    counters: bool = False  # It stops the spell that hangs instead.


class Wield(Doing, frozen=True, tag="wield"):
    """One attack with the chosen weapon, or else the first, made with another ability modifier."""

    modifier: int
    hit: "Steps" = ()
    type: DamageType | None = None  # What the user may choose in place of the weapon's own.


class Beings(Record, frozen=True):
    """Which monsters of the bestiary the user may name."""

    types: tuple[str, ...] = ()
    never: tuple[str, ...] = ()  # Types.
    names: tuple[str, ...] = ()  # The first is taken if none is named.
    highest_cr: str = ""  # "1/4"; or "own": the target's rating, or its level.
    largest: Size = "gargantuan"
    without_speeds: tuple[str, ...] = ()  # "fly"


class Sheet(Record, frozen=True):
    """A creature whose figures the ability itself gives."""

    name: str
    ac: int
    hp: int
    size: Size = "medium"
    type: str = ""
    scores: tuple[int, ...] = ()  # All six, in order.
    resistances: tuple[Defence, ...] = ()
    immunities: tuple[Defence, ...] = ()
    condition_immunities: tuple[Condition | Literal["exhaustion"], ...] = ()
    abilities: "tuple[Ability, ...]" = ()  # What has a cost can be used once between long rests.


class Summon(Doing, frozen=True, tag="summon"):
    """Creatures join the side of "self". The user's choice may name a kind and a number."""

    who: Beings = Beings()
    sheet: Sheet | None = None  # In place of `who`.
    count: int = 1
    counts: tuple[tuple[str, int], ...] = ()  # How many instead, up to each rating.
    follows: bool = False  # They act straight after "self", and roll no Initiative.
    steps: "Steps" = ()  # Done to them as they arrive.


class Split(Doing, frozen=True, tag="split"):
    """ "self" becomes two, each one size smaller and with half its hit points."""


class Dismiss(Doing, frozen=True, tag="dismiss"):
    """The target leaves the table once the action is over, or else changes sides."""

    how: Literal["leaves", "turns"] = "leaves"


class Transform(Doing, frozen=True, tag="transform"):
    """The target has the figures of the monster that the user names, for as long as an effect."""

    during: str
    into: Beings = Beings()
    # "own": no change. "temporary": it gains the form's as temporary hit points. "form": it has
    # the form's, and when those are gone it changes back and takes what is left over.
    hit_points: Literal["own", "temporary", "form"] = "own"
    keeps: tuple[Literal["mind", "features", "proficiencies", "type"], ...] = ()


class Revert(Doing, frozen=True, tag="revert"):
    """Ends whichever effect holds the target in another form."""


class Remind(Doing, frozen=True, tag="remind"):
    """Hands a sentence that Keystone can't play to the DM."""

    text: str


class Describe(Doing, frozen=True, tag="describe"):
    """Logs what happens on the map, such as a push. That is always the DM's."""

    text: str


Step = (
    Attack | Save | Check | Damage | Heal | TempHp | Drain | Exhaust | Become | Revive | Apply
    | End | Concentrate | BreakConcentration | Refill | Escape | Amend | If | Chance | Choose | On
    | Repeat | Use | Cast | Remind | Describe
    | Restore | Pool | Count | Dispel | Wield | Summon | Dismiss | Transform | Revert
    | RegainSlots | Tiers | Forgo | Wear | Prolong | Suggest | Split
)  # fmt: skip
Steps = tuple[Step, ...]


class Trigger(Record, frozen=True):
    on: Moment
    steps: Steps
    when: When = ()
    once: Literal["turn", "long_rest"] | None = None
    asks: bool = False  # It falls due even if it needs no die.
    costs: "tuple[Cost, ...]" = ()  # It fires only while these can be paid.


class WayOut(Record, frozen=True):
    """What Escape takes. With no DC it is a contest; with no skills, only the action."""

    dc: int | None = None
    skills: tuple[str, ...] = ("athletics", "acrobatics")
    disadvantage: bool = False
    contest: str = "athletics"  # What the source rolls, if there is no DC.
    contest_bonus: int | None = None  # In place of the source's own.


class EffectRules(Record, frozen=True, cache_hash=True):
    """What an effect or a trait does, beyond whatever its name means as a condition."""

    conditions: tuple[Condition, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    ends_on: tuple[Moment, ...] = ()
    way_out: WayOut | None = None
    through: Condition | None = None  # Immunity to this condition, or its removal, ends it all.
    during: str = ""  # It ends with this other effect from the same source.
    grants: "tuple[Ability, ...]" = ()  # One tagged "replaces" comes before its own of that name.
    aura: bool = False  # Allies have its modifiers too, given the fact "in_aura".
    note: str = ""  # What is the DM's to mind: "Speed is halved".
    rule: Rule | None = None  # The published rule that its events name.


class Cost(Record, frozen=True):
    """A creature with no such counter pays nothing."""

    counter: str
    amount: int | None = 1  # None: the number that the user gave.


class Ability(Record, frozen=True):
    name: str
    timing: Timing = "action"  # A "reaction" spends the Reaction.
    steps: Steps = ()
    always: EffectRules | None = None  # What having it does.
    costs: tuple[Cost, ...] = ()
    requires: When = ()  # Of the user, or it is refused.
    needs: When = ()  # Of each target, or it is refused.
    area: bool = False  # It takes any number of targets at once.
    once: Literal["turn", "round"] | None = None  # "round": not again until its next turn starts.
    tags: tuple[str, ...] = ()  # For `Tagged`: "magical", "finesse", "str".
    # When it is offered. "self" is its owner, and "target" the other party of the moment or, if
    # it watches others, the one whose moment it is.
    on: Moment | None = None
    also_on: tuple[Moment, ...] = ()
    when: When = ()
    watches: Literal["self", "others", "anyone"] = "self"
    remark: str = ""  # Shown, not enforced: "Bear Form Only".


_NESTING = frozenset(
    {Attack, Save, Check, If, Chance, Tiers, Choose, On, Repeat, Pool, Summon, Wield}
)


def inner(step: Step) -> tuple[Steps, ...]:
    """The steps that this one may take at once."""
    if type(step) not in _NESTING:  # Much quicker than failing each case.
        return ()
    match step:
        case Attack():
            return step.hit, step.miss
        case Save() | Check():
            return step.fail, step.success
        case If():
            return step.then, step.otherwise
        case Chance():
            return tuple(steps for _, steps in step.branches)
        case Tiers():
            return tuple(steps for _, steps in step.rows)
        case Choose():
            return tuple(steps for _, steps in step.options)
        case On() | Repeat() | Pool() | Summon():
            return (step.steps,)
        case Wield():
            return (step.hit,)
    return ()


def walk(steps: Steps, later: bool = False) -> Iterator[Step]:
    """Every step, however deep; with `later`, those of the effects that they apply too."""
    for step in steps:
        yield step
        for branch in inner(step):
            yield from walk(branch, later)
        if later and isinstance(step, Apply) and step.rules:
            yield from walk_rules(step.rules)


def walk_rules(rules: EffectRules) -> Iterator[Step]:
    for trigger in rules.triggers:
        yield from walk(trigger.steps, later=True)
    for ability in rules.grants:
        yield from walk(ability.steps, later=True)
