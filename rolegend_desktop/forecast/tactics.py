"""One fight, played to its end by a small policy. Keystone decides all that happens."""

from functools import partial
from operator import attrgetter
from random import Random
from sys import maxsize
from typing import Literal

from rolegend_desktop.dice import RandomDice
from rolegend_desktop.forecast.plans import Move, Plan, Plans, caught
from rolegend_desktop.keystone.costs import shortfall
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.keystone.standing import can_act
from rolegend_desktop.keystone.unattended import attempt, open_scene
from rolegend_desktop.keystone.using import others_among
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId

Fire = Literal["spread", "focus"]
MOST_ROUNDS = 50
_NEXT, _START, _SETTLE = c.NextTurn(), c.StartCombat(), c.Settle()
_ID, _NAME = attrgetter("id"), attrgetter("name")
_NEAR = ("ally_near",)


def _takes(used: set[str], ability: d.Ability) -> bool:
    """Every response that helps, but for a second Bonus Action and what gives up damage."""
    for step in ability.steps:
        if type(step) is d.Remind or type(step) is d.Forgo:
            return False
    if ability.timing != "bonus_action":
        return True
    free = ability.timing not in used
    used.add(ability.timing)
    return free


class Fight:
    """`fire` is the foes' habit. The party always goes for the weakest."""

    def __init__(
        self, table: Table, plans: Plans, dice: RandomDice, pick: Random, fire: Fire
    ) -> None:
        self._used: set[str] = set()  # The timings that are spent in this turn.
        self.scene: Scene = open_scene(table, dice, partial(_takes, self._used))
        self.dropped: set[CreatureId] = set()
        self.rounds = 0  # Begun, counting the one in progress at the start.
        self.won: bool | None = None  # None if it never ended.
        self._plans, self._pick, self._spread = plans, pick.random, fire == "spread"
        # Those who are awake, as of `_counted`. Their hit points go stale.
        self._sides: dict[bool, list[Creature]] = {}
        self._counted = -1

    def play(self) -> None:
        scene = self.scene
        if scene.table.combat is None:
            attempt(scene, _START)
        first = scene.fight().round
        while (combat := scene.fight()).round < first + MOST_ROUNDS:
            if scene.table.waiting or scene.table.offers:
                self._clear_up()
            if self._is_over():
                break
            me = scene.creatures.get(combat.turn)
            if me and me.hp and can_act(me) and self._sides[False]:
                self._take_turn(me)
                if self._is_over():
                    break
            if not attempt(scene, _NEXT):
                break
        self.rounds = min(scene.fight().round - first + 1, MOST_ROUNDS)
        if self.won is False:  # Nobody is left to help.
            attempt(scene, c.RollOutDying())

    def _is_over(self) -> bool:
        if self._counted != self.scene.reshaped:
            self._count_sides()
        party = self._sides[True]
        over = not party or not (self._sides[False] or self.scene.table.waves)
        self.won = bool(party) if over else None
        return over

    def _count_sides(self) -> None:
        party: list[Creature] = []
        foes: list[Creature] = []
        for creature in self.scene.creatures.values():
            if not creature.hp:
                if creature.kind == "character" or creature.ally:
                    self.dropped.add(creature.id)
            elif creature.wakes_in is None and not (
                creature.effects and "petrified" in profile(creature).conditions
            ):
                (party if creature.kind == "character" or creature.ally else foes).append(creature)
        self._sides, self._counted = {True: party, False: foes}, self.scene.reshaped

    def _clear_up(self) -> None:
        scene = self.scene
        for _ in range(len(scene.creatures) + 8):
            if scene.table.waiting:
                self._count_sides()  # To note who is down, before a natural 20 hides it.
                attempt(scene, _SETTLE)
            if not scene.table.offers:
                return
            offer = scene.table.offers[0]
            if not self._take_offer(offer):
                scene.update_table(offers=tuple(o for o in scene.table.offers if o != offer))

    def _take_offer(self, offer: Offer) -> bool:
        scene, me = self.scene, self.scene.creatures.get(offer.creature)
        over = self._is_over()
        if me is None or offer.kind in ("reminder", "response"):
            return False
        foes = self._sides[not me.in_party]
        if not foes or (over and not me.dead):
            return False
        if offer.kind in ("legendary", "lair"):
            foe = self._target(me, foes)
            moves = self._plans.plan(me, foe, len(foes)).moves.get(offer.kind, ())
            uses = (self._use(me, move, foe, foes) for move in moves if move.hostile)
            return any(attempt(scene, c.AnswerOffer(offer, use=use)) for use in uses)
        if offer.target:
            friendly = scene[offer.target].in_party == me.in_party
            return not friendly and attempt(scene, c.AnswerOffer(offer))
        targets = tuple(foe.id for foe in self._some(foes, self._target(me, foes)))
        if offer.kind == "reaction":
            targets = targets[:1]
        return attempt(
            scene, c.AnswerOffer(offer, use=c.UseAbility((me.id,), offer.ability, targets))
        )

    def _target(self, me: Creature, foes: list[Creature]) -> Creature:
        if len(foes) == 1:
            return foes[0]
        if self._spread and not me.in_party:
            return foes[int(self._pick() * len(foes))]
        best, least = foes[0], maxsize
        for foe in foes:
            hp = self.scene.creatures.get(foe.id, foe).hp
            # One that is out of action can wait.
            if hp < least and not (foe.effects and profile(foe).incapacitated):
                best, least = foe, hp
        return best

    def _some(self, foes: list[Creature], first: Creature) -> list[Creature]:
        others = sorted((foe for foe in foes if foe is not first), key=lambda _: self._pick())
        return [first, *others[: caught(len(foes)) - 1]]

    def _take_turn(self, me: Creature) -> None:
        scene, side = self.scene, me.in_party
        acted = slot_spent = False
        if me.effects:
            acted = self._break_free(me)
        foe = self._target(me, self._sides[not side])
        plan = self._plans.plan(me, foe, len(self._sides[not side]))
        used = self._used
        used.clear()
        if acted:
            used.add("action")
        if plan.healing and (move := self._heal(me, plan, used)):
            used.add(move.ability.timing)
            slot_spent = move.worth.spends_slot
        if plan.zones:
            used.add("free")
            self._act(me, plan.zones, foe, False)
        # What strengthens the action goes before it.
        bonus = plan.moves.get("bonus_action")
        early = bool(bonus and bonus[0].worth.lasting and not bonus[0].worth.spends_slot)
        for timing in ("bonus_action", "action") if early else ("action", "bonus_action"):
            if timing in used or not plan.moves.get(timing):
                continue
            if used:
                if self._is_over() or not self._sides[False]:
                    return
                if not can_act(me := scene.creatures.get(me.id, me)):
                    return
                foe = self._target(me, self._sides[not side])
            used.add(timing)
            if move := self._act(me, plan.moves[timing], foe, slot_spent):
                slot_spent |= move.worth.spends_slot
                if scene.table.waiting or scene.table.offers:
                    self._clear_up()
        if plan.surge:
            self._surge(me.id, plan, plan.surge)

    def _surge(self, who: CreatureId, plan: Plan, surge: d.Ability) -> None:
        scene, me = self.scene, self.scene.creatures.get(who)
        if me is None or shortfall(scene, me, surge) or self._is_over():
            return
        foes = self._sides[not me.in_party]
        if foes and attempt(scene, c.UseAbility((who,), surge.name)):
            self._act(scene[who], plan.moves.get("action", []), self._target(me, foes), True)

    def _break_free(self, me: Creature) -> bool:
        """Stands up if it can. Says whether it spent its action on a hold that is worth leaving."""
        own = profile(me)
        if "prone" in own.conditions and "speed_zero" not in own.modifiers:
            attempt(self.scene, c.SetCondition((me.id,), remove="prone"))
        bad = any(e.rules.way_out and e.conditions and e.rules.triggers for e in me.effects)
        return bad and attempt(self.scene, c.UseAbility((me.id,), "Escape"))

    def _heal(self, me: Creature, plan: Plan, used: set[str]) -> Move | None:
        scene = self.scene
        fallen = [each for each in scene.creatures.values() if not each.hp and each.down]
        dying = next((f for f in fallen if f.in_party == me.in_party), None) if fallen else None
        if dying is None and me.hp * 3 > me.max_hp:
            return None
        for move in plan.healing:
            timing = move.ability.timing
            own = all(isinstance(step, d.On) for step in move.ability.steps)
            patient = dying if dying and not own else me
            wasted = patient is me and (
                timing == "action" or move.worth.spends_slot or me.hp * 3 > me.max_hp
            )
            if wasted or timing in used or shortfall(scene, me, move.ability):
                continue
            pool = next((cost for cost in move.ability.costs if cost.amount is None), None)
            left = (counter.left if (counter := me.counter(pool.counter)) else 1) if pool else 0
            choice = (str(min(left, patient.max_hp // 2 + 1)),) if pool else ()
            if attempt(
                scene, c.UseAbility((me.id,), move.ability.name, (patient.id,), choice=choice)
            ):
                return move
        return None

    def _act(self, me: Creature, moves: list[Move], foe: Creature, slot_spent: bool) -> Move | None:
        scene, foes = self.scene, self._sides[not me.in_party]
        for move in moves:
            worth = move.worth
            if not move.free:
                if (worth.spends_slot and slot_spent) or shortfall(scene, me, move.ability):
                    continue
                if worth.concentrates and me.concentrating and not move.again:
                    continue
            if worth.lasting and worth.lasting in map(_NAME, me.effects):
                continue
            if worth.inflicts and not worth.harm and self._is_hindered(foe, worth.inflicts):
                continue
            for target in foes if move.ability.needs else (foe,):
                if attempt(scene, self._use(me, move, target, foes)):
                    return move
        return None

    def _is_hindered(self, foe: Creature, name: str) -> bool:
        foe = self.scene.creatures.get(foe.id, foe)
        return bool(foe.effects) and (profile(foe).incapacitated or name in map(_NAME, foe.effects))

    def _use(self, me: Creature, move: Move, foe: Creature, foes: list[Creature]) -> c.UseAbility:
        ability, friends = move.ability, self._sides[me.in_party]
        if not (move.hostile or move.worth.later):
            others = others_among(list(map(_ID, friends)), me.id)[:2] if ability.area else ()
            targets = (me.id, *others)
        elif move.catches_many and not ability.needs:
            targets = tuple(map(_ID, self._some(foes, foe)))
        else:
            targets = (foe.id,)
        given = _NEAR if len(friends) > 1 else ()
        return c.UseAbility(
            (me.id,), ability.name, targets, choice=move.choice, given=given, again=move.again
        )
