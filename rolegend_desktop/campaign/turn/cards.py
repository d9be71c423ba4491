"""What a creature can do now, as cards."""

from functools import cache, cached_property
from typing import Literal, NamedTuple

from rolegend_desktop.content import spellbook
from rolegend_desktop.content.attack_lines import CALLED_ATTACK, UNARMED
from rolegend_desktop.content.common_actions import common_actions
from rolegend_desktop.content.heroes.magic import class_spells
from rolegend_desktop.content.names import rank_names
from rolegend_desktop.keystone import can_act
from rolegend_desktop.keystone.prospects import Prospects
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import LEGENDARY_ACTIONS, spell_slots_name
from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId, DamageType, Edition
from rolegend_desktop.wording import gists, icons

Aim = Literal["foes", "allies", "anyone", "self"]
Sort = Literal["routine", "melee", "ranged", "save", "heal", "spell", "other"]

MOST_CARDS = 7  # With Cast and Other, one for each digit.
STAND_UP = "Stand Up"
_FEW_SPELLS = 2
_OUT_OF_TURN = "Opportunity Attack"
_COMMONEST = ("Dodge", "Grapple", "Help", "Hide", "Shove", "Potion of Healing", "Ready", "Dash")
_ELSEWHERE = ("Attack", "Escape", STAND_UP)  # Each has a card or a switch when it is of use.
_HOSTILE = (d.Attack, d.Save, d.Damage, d.Drain, d.Pool, d.Wield)
_HELPFUL = (d.Heal, d.TempHp, d.Revive, d.End, d.Apply, d.Become, d.Restore, d.Transform)
_STRUCTURE = (d.If, d.Choose, d.Use, d.Cast, d.Tiers, d.Repeat, d.Chance)
_ASIDE = (d.On, d.Describe, d.Concentrate, d.Escape, d.Refill, d.Summon)


class Card(NamedTuple):
    ability: d.Ability
    steps: d.Steps  # With its spells opened.
    whole: d.Steps  # Those, and the steps of the abilities that it uses.
    summary: str
    sort: Sort
    aim: Aim
    strikes: int  # How many times it takes a target of its own.
    why_not: str = ""
    again: bool = False  # It repeats something that is running.
    slots: tuple[int | None, ...] = ()  # The usual first. None is a casting that needs no slot.
    facts: tuple[str, ...] = ()  # Those without which it is refused.

    @property
    def name(self) -> str:
        return self.ability.name

    @property
    def key(self) -> tuple[str, bool]:
        return self.name, self.again

    @property
    def icon(self) -> str:
        typed = self.sort == "save" and self.damage_type
        if self.again:
            return "repeat"
        return icons.damage_icon(typed) if typed else icons.CARDS[self.sort]

    @property
    def caption(self) -> str:
        return gists.dotted((self.summary, gists.TIMINGS.get(self.ability.timing, "")))

    @property
    def area(self) -> bool:
        return self.ability.area

    @property
    def is_spell(self) -> bool:
        return _is_spell(self.ability)

    @property
    def is_weapon(self) -> bool:
        return self.sort in ("melee", "ranged") and self.ability.timing == "action"

    @property
    def has_figures(self) -> bool:
        """Without them, the app can't roll it."""
        return self.ability is not CALLED_ATTACK

    @property
    def damage_type(self) -> DamageType | None:
        harms = (s for s in d.walk(self.steps) if isinstance(s, d.Damage) and s.parts)
        return next((step.parts[0].type for step in harms), None)

    @property
    def takes_number(self) -> bool:
        amounts = (getattr(step, "amount", None) for step in d.walk(self.steps))
        tiered = any(isinstance(s, d.Tiers) and s.by == "number" for s in d.walk(self.steps))
        return (
            tiered or "chosen" in amounts or any(cost.amount is None for cost in self.ability.costs)
        )

    @property
    def works_alone(self) -> bool:
        """It makes sense with no target, as a zone that holds nobody yet does."""
        lasting = (s for s in d.walk(self.steps) if isinstance(s, d.Apply) and s.rules)
        return self.aim != "foes" or any(step.rules and step.rules.grants for step in lasting)


class Hand:
    """With an `offer`, only what answers it."""

    def __init__(self, table: Table, who: CreatureId, offer: Offer | None = None) -> None:
        self._can = Prospects(table, who)
        self.creature = self._can.creature
        self.table, self._offer = table, offer
        self._spells = [] if offer else [each for each in self._can.own if _is_spell(each)]
        self.casts = not offer and bool(self.creature.casting or len(self._spells) > _FEW_SPELLS)

    @cached_property
    def cards(self) -> list[Card]:
        """Those that are always in view."""
        offer, can = self._offer, self._can
        if offer and offer.ability:
            return [self.card(found)] if (found := can.find(offer.ability)) else []
        if offer:
            return [self.card(each) for each in can.own if each.timing == offer.kind]
        running = [self.card(each, again=True) for each in can.granted if not each.on]
        own = [each for each in can.own if self._is_in_view(each)]
        own.sort(key=lambda each: (not _is_routine(each), not _attacks(each.steps)))
        cards = [*map(self.card, own)]
        weapons = sum(card.sort in ("routine", "melee", "ranged") for card in cards)
        for cantrip in map(self.card, self._cantrip()):
            swings = self.creature.attacks_per_action
            best = max((_harm(card) * swings for card in cards[:weapons]), default=0)
            cards.insert(0 if self.creature.classes and _harm(cantrip) > best else weapons, cantrip)
        if not self.creature.block and not any(_attacks(card.whole) for card in cards):
            cards.insert(0, self.card(CALLED_ATTACK))
        acting = self.table.acting
        if acting and acting.id != self.creature.id:
            reactions = (each for each in can.own if each.timing == "reaction" and not each.on)
            swing = [can.find(_OUT_OF_TURN)] * bool(self.creature.attacks)
            running += map(self.card, filter(None, (*reactions, *swing)))
        held = any(e.rules.way_out or e.name == "grappled" for e in self.creature.effects)
        replaced = {card.name for card in running if "replaces" in card.ability.tags}
        cards = [card for card in cards if card.name not in replaced]
        pressing = [*running, *map(self.card, filter(None, [can.find("Escape")] * held))]
        del pressing[MOST_CARDS:]
        return [*cards[: MOST_CARDS - len(pressing)], *pressing]

    @cached_property
    def band(self) -> tuple[CreatureId, ...]:
        """Itself, then the monsters like it that could act with it."""
        me, table = self.creature, self.table
        if me.kind != "monster" or self._offer:
            return (me.id,)
        order = table.order
        if table.acting and table.acting.id == me.id:  # Those before it have had their turn.
            order = order[order.index(me.id) :]
        kin, name = (table.creatures[who] for who in order if who != me.id), me.group
        alike = (c for c in kin if c.name.startswith(name) and c.group == name)
        able = (c for c in alike if (c.ally, c.hidden) == (me.ally, me.hidden) and can_act(c))
        return (me.id, *(each.id for each in able))

    @property
    def weapons(self) -> tuple[str, ...]:
        return tuple(line.name for line in self.creature.attacks)

    @property
    def can_stand_up(self) -> bool:
        prone = not self._offer and "prone" in self.creature.conditions
        return prone and bool((card := self.find(STAND_UP)) and not card.why_not)

    @property
    def usual(self) -> Card | None:
        """What it does on most turns."""
        able = [card for card in self.cards if not card.why_not]
        hostile = (card for card in able if card.aim == "foes" and card.ability.timing == "action")
        if self._offer:
            return next((card for card in able if card.aim == "foes"), next(iter(able), None))
        return next(hostile, None)

    def quickest_healing(self) -> Card | None:
        """What it has that would give another hit points now: a Bonus Action, if it can."""
        can = self._can
        timely = (each for each in can.own if each.timing in ("action", "bonus_action"))
        heals = (
            each
            for each in sorted(timely, key=lambda each: each.timing == "action")
            if any(isinstance(step, d.Heal) for step in _on_the_target(can.opened(each.steps)))
        )
        cards = map(self.card, heals)
        return next((card for card in cards if card.aim == "allies" and not card.why_not), None)

    @cached_property
    def others(self) -> list[str]:
        """The rest of its own, then what anyone can do."""
        if self._offer:
            return []
        shown = {*_ELSEWHERE, *(card.name for card in self.cards)}
        own = (each for each in self._can.own if not (self.casts and _is_spell(each)))
        common = _common_names(self._can.edition)
        names = [each.name for each in own if not _only_amends(each)]
        names += [*(name for name in _COMMONEST if name in common), *common, CALLED_ATTACK.name]
        return [name for name in dict.fromkeys(names) if name not in shown]

    def spells(self, text: str = "") -> list[str]:
        """Its own first, and among those what is cast on a turn to some effect in a fight."""
        shown = {card.name for card in self.cards}
        ranked = sorted(
            self._spells, key=lambda each: (bool(each.on), self._is_idle(each), each.name in shown)
        )
        own = [each.name for each in ranked]
        edition, classes = self._can.edition, self.creature.classes
        more = [s for name in classes for s in class_spells(name, edition).items()]
        every = dict.fromkeys([*own, *(name for name, level in more if self._has_slot(level))])
        if self.creature.casting and text.strip():
            every |= dict.fromkeys(spellbook.spell_names(edition))
        return matching(text, list(every), own)

    @property
    def own_spells(self) -> int:
        return len({each.name for each in self._spells})

    def spell_tags(self, card: Card) -> tuple[str, ...]:
        casts = (step for step in card.ability.steps if isinstance(step, d.Cast))
        spells = (spellbook.spell(each.spell, self._can.edition, each.casting) for each in casts)
        return next((spell.tags for spell in spells if spell), card.ability.tags)

    def knows(self, spell: str) -> bool:
        """A sheet that lists no spells is taken to have them all."""
        return not self._spells or any(each.name == spell for each in self._spells)

    def _has_slot(self, level: int) -> bool:
        levels = range(level, spellbook.HIGHEST_LEVEL + 1)
        return not level or any(self.creature.counter(spell_slots_name(n)) for n in levels)

    def find(self, name: str, again: bool = False) -> Card | None:
        running = (
            each for each in self._can.granted if ability_key(each.name) == ability_key(name)
        )
        if shown := next((card for card in self.cards if card.key == (name, again)), None):
            return shown
        ability = next(running, None) if again else self._can.find(name)
        return self.card(ability, again) if ability and ability.steps else None

    def card(self, ability: d.Ability, again: bool = False, level: int | None = None) -> Card:
        can = self._can
        steps = can.opened(ability.steps, level)
        why, facts = can.obstacle(ability)
        cast = _slotted(ability)
        free = not (cast or again) and _is_spell(ability)
        if free and (twin := can.find(ability.name, by_slot=True)):
            cast = _slotted(twin)
        within = self._within(steps)
        blocked = bool(why and not facts)
        if any(isinstance(s, d.Tiers) and s.by == "slot" for s in d.walk(steps)):
            cast = d.Cast("", d.Casting(0, 0, 0), 1, slots=True)  # Any slot will do.
        return Card(
            ability,
            steps,
            within,
            self._summary(ability, steps, blocked),
            _sort(ability, steps),
            "self" if "self" in ability.tags else _aim(within),
            _count_strikes(steps),
            str(why) if blocked else "",
            again,
            (None,) * free + can.slots(cast) if cast else (),
            (*facts, *(q.name for q in ability.needs if isinstance(q, p.Fact))),
        )

    def _within(self, steps: d.Steps) -> d.Steps:
        """With the steps of the abilities and spells that they use."""
        found = [*steps]
        for step in _on_the_target(steps):
            used = self._can.find(step.ability) if isinstance(step, d.Use) else None
            if isinstance(step, d.Wield) or (isinstance(step, d.Use) and step.weapon):
                used = self._can.find(next(iter(self.weapons), UNARMED))
            if used or isinstance(step, d.Cast):
                found += self._can.opened(used.steps if used else (step,))
        return tuple(found)

    def _summary(self, ability: d.Ability, steps: d.Steps, blocked: bool) -> str:
        if ability is CALLED_ATTACK:
            return "Totals as called"
        pieces = [gists.gist(steps, ability.name)]
        for cost in ability.costs:
            counter = self.creature.counter(cost.counter)
            if counter and not counter.left and blocked:
                return gists.returns_text(counter).capitalize()
            if counter and counter.name == LEGENDARY_ACTIONS:
                pieces.append(f"costs {cost.amount}" if (cost.amount or 0) > 1 else "")
            elif counter and counter.refill != "turn":
                pieces.append(gists.left_text(counter))
        return gists.dotted(pieces)

    def _is_in_view(self, ability: d.Ability) -> bool:
        on_its_turn = ability.timing in ("action", "bonus_action", "free") and not ability.on
        on_its_turn &= not any(isinstance(step, d.RegainSlots) for step in d.walk(ability.steps))
        return on_its_turn and not (self.casts and _is_spell(ability))

    def _is_idle(self, ability: d.Ability) -> bool:
        steps = d.walk(self._can.opened(ability.steps))
        return not any(isinstance(step, (*_HOSTILE, *_HELPFUL)) for step in steps)

    def _cantrip(self) -> list[d.Ability]:
        """A caster's best weapon is a spell, which belongs in view."""
        edition = self._can.edition
        free = (each for each in self._spells if spellbook.spell_level(each.name, edition) == 0)
        harmful = (each for each in free if _harms(self._can.opened(each.steps)))
        return [*filter(None, [next(harmful, None)])] if self.casts else []


@cache
def _common_names(edition: Edition) -> list[str]:
    return [each.name for each in common_actions(new_creature("", 1), edition)]


def playable(creature: Creature) -> list[str]:
    """The names on its sheet that a card answers to."""
    used = (each for each in creature.abilities if each.steps and not _only_amends(each))
    return [*(each.name for each in used), *(line.name for line in creature.attacks)]


def matching(text: str, names: list[str], first: list[str]) -> list[str]:
    ranks = rank_names(text, names)
    return sorted(ranks, key=lambda name: (name not in first, ranks[name]))


def _is_spell(ability: d.Ability) -> bool:
    casts = (step.spell for step in ability.steps if isinstance(step, d.Cast))
    return ability_key(ability.name) in map(ability_key, casts) or "spell" in ability.tags


def _slotted(ability: d.Ability) -> d.Cast | None:
    return next((step for step in ability.steps if isinstance(step, d.Cast) and step.slots), None)


def _only_amends(ability: d.Ability) -> bool:
    """It has no meaning but at its moment, when it is offered."""
    return ability.on == "hits" or any(isinstance(s, d.Amend) for s in d.walk(ability.steps))


def _attacks(steps: d.Steps) -> bool:
    return any(isinstance(step, d.Attack) for step in d.walk(steps))


def _harms(steps: d.Steps) -> bool:
    return any(isinstance(step, d.Damage) for step in d.walk(steps))


def _harm(card: Card) -> int:
    """On average, of its first blow."""
    harms = (step for step in d.walk(card.whole) if isinstance(step, d.Damage) and step.parts)
    return next((gists.average(step.parts) for step in harms), 0)


def _on_the_target(steps: d.Steps) -> list[d.Step]:
    found = []
    for step in steps:
        found.append(step)
        for branch in () if isinstance(step, d.On | d.Summon) else d.inner(step):
            found += _on_the_target(branch)
    return found


def _aim(steps: d.Steps) -> Aim:
    done = [s for s in _on_the_target(steps) if not isinstance(s, _STRUCTURE)]
    if any(isinstance(s, _HOSTILE) or (isinstance(s, d.Check) and s.contest) for s in done):
        return "foes"
    if all(isinstance(step, _ASIDE) for step in done):
        return "self"
    return "allies" if any(isinstance(step, _HELPFUL) for step in done) else "anyone"


def _count_strikes(steps: d.Steps) -> int:
    times = 0
    for step in steps:
        if isinstance(step, d.Repeat) or (isinstance(step, d.Use) and not step.optional):
            times += step.times
        elif isinstance(step, d.Choose) and step.options:
            times += _count_strikes(step.options[0][1])
    return max(times, 1)


def _is_routine(ability: d.Ability) -> bool:
    """A Multiattack is one even where its count is rolled, or a part of it is optional."""
    uses = sum(isinstance(step, d.Use) for step in d.walk(ability.steps))
    return _count_strikes(ability.steps) > 1 or (uses > 1 and ability.timing == "action")


def _sort(ability: d.Ability, steps: d.Steps) -> Sort:
    for step in d.walk(steps):
        match step:
            case d.Use() if _count_strikes(steps) > 1:
                return "routine"
            case d.Heal() | d.TempHp():
                return "heal"
            case d.Attack() if not (step.spell or _is_spell(ability)):
                return step.reach
            case d.Save() | d.Attack():
                return "save"
    return "spell" if _is_spell(ability) else "other"
