"""What an ability is roughly worth, judged from its definition alone.

These are guesses in hit points, for choosing between abilities. No result rests on them.
"""

from msgspec import Struct

from rolegend_desktop.content import spellbook
from rolegend_desktop.dice import parse
from rolegend_desktop.keystone.pools import Dealt, meets
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.questions import Situation, View, holds
from rolegend_desktop.keystone.repertoire import named
from rolegend_desktop.keystone.standing import armour_class, defences, save_bonus
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.creature import INCAPACITATING, Creature
from rolegend_desktop.model.options import Options

_ROUNDS_LEFT = 2.0  # For which a lasting effect is taken to matter.
_DEEPEST = 4
_AT_ANOTHER = p.Tagged(("at_another",))
_BANISHED = "Banished"  # With no map, it would be struck where nobody can reach it.
# The share of its turn that a creature loses to each.
_HINDRANCE = dict.fromkeys(INCAPACITATING, 1.0) | {
    "blinded": 0.45, "restrained": 0.4, "frightened": 0.3, "poisoned": 0.3, "charmed": 0.2,
    "prone": 0.1, "grappled": 0.05,
}  # fmt: skip


class Worth(Struct):
    harm: float = 0  # To each foe that it reaches.
    hindrance: float = 0  # The foe's turns lost.
    healing: float = 0
    edge: float = 0  # What it adds to a friend's turns, as a share of them.
    later: float = 0  # Hit points that it deals or saves on later turns.
    concentrates: bool = False
    spends_slot: bool = False
    lasting: str = ""  # An effect that it leaves on a friend, which is no use twice.
    inflicts: str = ""  # The same, on a foe.
    fragile: bool = False  # Its hindrance ends with the first blow.
    single: bool = False  # It could take more targets, but only from a higher slot.
    unread: bool = False  # It has a sentence that Keystone can't play.

    def add(self, other: "Worth", times: float = 1) -> None:
        self.harm += other.harm * times
        self.hindrance += other.hindrance * times
        self.healing += other.healing * times
        self.edge += other.edge * times
        self.later += other.later * times
        self.concentrates |= other.concentrates
        self.spends_slot |= other.spends_slot
        self.lasting = self.lasting or other.lasting
        self.inflicts = self.inflicts or other.inflicts
        self.fragile |= other.fragile
        self.single |= other.single
        self.unread |= other.unread


def average(notation: str) -> float:
    expression = parse(notation)
    return (expression.minimum + expression.maximum) / 2


def _chance(needed: int) -> float:
    return min(0.95, max(0.05, (21 - needed) / 20))


class Judge:
    """For one creature against one foe."""

    def __init__(self, me: Creature, foe: Creature, options: Options) -> None:
        self._me, self._foe, self._options = me, foe, options
        self._guards = defences(foe, options)
        self._view = View(options)
        self._depth = 0
        self._extra = 0.0  # On each blow of the spell that is being judged.

    def of(self, steps: d.Steps, on_self: bool = False) -> Worth:
        total = Worth()
        if self._depth < _DEEPEST * 3:
            self._depth += 1
            for step in steps:
                self._add(total, step, on_self)
            self._depth -= 1
        return total

    def _add(self, total: Worth, step: d.Step, on_self: bool) -> None:
        foe = self._foe
        match step:
            case d.Attack():
                hits = _chance(armour_class(foe) - step.bonus)
                total.add(self.of(step.hit), hits)
                total.add(self.of(step.miss), 1 - hits)
            case d.Save():
                bonus = max(save_bonus(foe, ability) for ability in step.abilities)
                saves, failing = _chance(step.dc - bonus), self.of(step.fail)
                total.add(failing, 1 - saves)
                total.harm += failing.harm * saves / 2 if step.half else 0
            case d.Damage() if not on_self:
                total.harm += sum(map(self._taken, step.parts)) / (2 if step.half else 1)
                total.harm += self._extra
            case d.Become(state="dead" | "down") if not on_self:
                total.harm += foe.hp
            case d.Heal(amount=str(amount)):
                total.healing += average(amount) if amount[-1].isdigit() else 10
            case d.TempHp(amount=str(amount)) if amount[-1].isdigit():
                total.later += average(amount) / 2
            case d.Apply():
                self._effect(total, step, on_self)
            case d.If():
                now = Situation(self._view, self._me, self._me if on_self else foe)
                lands = any(isinstance(q, p.Took) or q == _AT_ANOTHER for q in step.when)
                total.add(
                    self.of(
                        step.then if lands or holds(step.when, now) else step.otherwise, on_self
                    )
                )
            case d.Choose() if step.options:
                total.add(self.of(step.options[0][1], on_self))
            case d.On():
                total.add(self.of(step.steps, step.who != "held"))
            case d.Repeat():
                total.add(self.of(step.steps), step.times)
            case d.Pool():
                total.add(self.of(step.steps), min(1, average(step.roll) / 2 / max(1, foe.hp)))
            case d.Use() if not step.optional:
                part = next(named(self._me, step.ability, self._options.edition), None)
                total.add(self.of(part.steps if part else ()), step.times)
            case d.Cast():
                edition = self._options.edition
                spell = spellbook.spell(step.spell, edition, step.casting, step.level)
                self._extra = self._added_to(step.spell)
                if not (spell and _only_readies(spell)):
                    total.add(self.of(spell.steps) if spell else Worth(unread=True))
                self._extra = 0
                total.single |= bool(spell and "single" in spell.tags)
                total.spends_slot |= step.slots and bool(spellbook.spell_level(step.spell, edition))
            case d.Concentrate():
                total.concentrates = True
            case d.Remind():
                total.unread = True

    def _added_to(self, spell: str) -> float:
        """By a feature for that spell alone, such as Agonizing Blast."""
        only = (p.Tagged((spell.lower(),)),)
        held = (each for effect in profile(self._me).effects for each in effect.rules.modifiers)
        adds = (each for each in held if isinstance(each, m.Add) and each.when == only)
        return sum(average(each.amount) for each in adds if "damage" in each.on)

    def _taken(self, part: Part) -> float:
        met = meets(self._guards, Dealt(0, part.type, part.tags))
        factor = 0 if met.immune else (0.5 if met.resisted else 1) * (2 if met.vulnerable else 1)
        return factor * max(0, average(part.roll) if part.roll else part.amount or 0)

    def _effect(self, total: Worth, step: d.Apply, on_self: bool) -> None:
        rules = step.rules or d.EffectRules()
        brief = step.until or step.rounds == 1 or rules.ends_on or step.name == "prone"
        rounds = 1 if brief else _ROUNDS_LEFT
        immune = self._foe.condition_immunities
        lost = max(
            (
                _HINDRANCE.get(name, 0)
                for name in (step.name, *rules.conditions)
                if name not in immune
            ),
            default=0,
        )
        helps = 0.0
        for modifier in rules.modifiers:
            share = _share(modifier)
            helps, lost = helps + max(0, share), lost - min(0, share)
        if step.name in immune or rules.through in immune or step.name == _BANISHED:
            lost = 0
        later = 0.0
        for trigger in rules.triggers:
            if trigger.on == "hits":
                later += self.of(trigger.steps).harm * 0.6 * rounds
            elif trigger.on.endswith(("turn_starts", "turn_ends")) and not on_self:
                total.harm += self.of(trigger.steps).harm * (rounds - 0.5)
        for granted in rules.grants:
            later += self.of(granted.steps).harm * (rounds - 1) * (granted.timing != "action")
        total.later += later
        if lost > helps:
            total.hindrance += 0 if on_self else min(1, lost) * rounds
            total.inflicts = step.name
            total.fragile |= "damaged" in rules.ends_on
        elif helps or later:
            total.edge += helps * rounds
            total.lasting = total.lasting or step.name


def _only_readies(spell: d.Ability) -> bool:
    """A Bonus Action that gives an action to attack with, as Flame Blade does, deals nothing."""
    given = (s.rules for s in d.walk(spell.steps) if isinstance(s, d.Apply) and s.rules)
    actions = (each for rules in given for each in rules.grants if each.timing == "action")
    return spell.timing == "bonus_action" and any(actions)


def _share(modifier: m.Modifier) -> float:
    """Of a turn that its bearer gains, or loses."""
    match modifier:
        case m.Advantage() | m.Disadvantage():
            sign = 1 if isinstance(modifier, m.Advantage) else -1
            return sign * (0.25 * ("attack" in modifier.on) - 0.25 * ("attacked" in modifier.on))
        case m.Add():
            counted = {"attack", "ac", "damage"}.intersection(modifier.on)
            return 0.06 * average(modifier.amount) * len(counted)
        case m.Defend(kind="resistance"):
            return 0.3 if len(modifier.against) > 1 else 0
    return 0
