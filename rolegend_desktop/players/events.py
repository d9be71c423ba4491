"""The list of events that players are told, each built afresh from the parts that they may know.

An event of a kind that is not listed is withheld, and so is a field that is not copied.
"""

from collections.abc import Iterator, Sequence

from rolegend_desktop.keystone import defences
from rolegend_desktop.model import events as e
from rolegend_desktop.model.commands import AnyCommand
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.definitions import EffectRules
from rolegend_desktop.model.effects import ConcentrationDue, DeathSaveDue, Effect
from rolegend_desktop.model.rolls import D20Test, Roll
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.players.foes import as_dealt, without_hit_points, without_its_nature
from rolegend_desktop.players.sight import Sight
from rolegend_desktop.players.spoken import Spoken
from rolegend_desktop.wording.headlines import was_stopped

_TOLD_DAMAGE = (Rule.ONGOING_DAMAGE, Rule.GRAZE)


def only_the_die(test: D20Test | None) -> D20Test:
    """The face that counted. A second d20, or a bonus, would betray whatever gave it."""
    if not (test and test.d20):
        return D20Test(0)
    kept = tuple(die for die in test.d20.dice if die.kept)
    return D20Test(test.d20.total, Roll("", test.d20.total, kept))


class Witness:
    """Sees one action, from the tables on either side of it."""

    def __init__(
        self, command: AnyCommand, events: Sequence[e.AnyEvent], before: Sight, after: Sight
    ) -> None:
        self._events, self.before, self.after = events, before, after
        self._spared = [event for event in events if isinstance(event, e.Spared)]
        self._spoken = Spoken(command, events, before, after)

    def creature(self, who: CreatureId) -> tuple[Creature, Sight] | None:
        """One who has just left is seen as it was."""
        for sight in (self.after, self.before):
            if creature := sight.table.creatures.get(who):
                return creature, sight
        return None

    def sees(self, who: CreatureId) -> bool:
        found = self.creature(who)
        return found is not None and found[1].sees(found[0])

    def told(self) -> Iterator[e.AnyEvent]:
        """Real changes of turn are passed on, for the caller to put as players see them."""
        for event in self._events:
            if event.creature is None or isinstance(event, e.TurnStarted):
                public = self._of_the_table(event)
            elif self.sees(event.creature) and (found := self.creature(event.creature)):
                yield from self._of_effects(event, found[0])
                public = self._of_a_creature(event, found[0])
            else:
                continue
            if public:
                yield public

    def _name(self, name: str) -> str:
        return name if self._spoken.knows(name) else ""

    def _own_name(self, event: e.AttackRolled | e.DamageRolled) -> str:
        return event.name if self._spoken.may_name(event.creature, event.name) else ""

    def _of_effects(self, event: e.AnyEvent, now: Creature) -> Iterator[e.AnyEvent]:
        """An effect whose name is kept from them is told as the conditions that it brings."""
        rule, who = Rule.CUSTOM_EFFECT, now.id
        if isinstance(event, e.EffectAdded):
            effect = event.effect
            if self.after.names(effect, now):
                rules = EffectRules(conditions=effect.rules.conditions)
                yield e.EffectAdded(rule, who, Effect(effect.name, rules))
            else:
                for name in self.after.known_as(effect, now):
                    yield e.EffectAdded(rule, who, Effect(name))
        elif isinstance(event, e.EffectEnded):
            left = {name for each in now.effects for name in self.after.known_as(each, now)}
            ended: dict[str, None] = {}
            for effect in self._spoken.effects_on(who):
                known = self.before.known_as(effect, now)
                if event.name in known:
                    ended[event.name] = None
                elif event.name == effect.name:
                    ended.update(dict.fromkeys(known))
            yield from (e.EffectEnded(rule, who, name) for name in ended if name not in left)

    def _of_the_table(self, event: e.AnyEvent) -> e.AnyEvent | None:
        rule, who = event.rule, event.creature
        match event:
            case e.CombatStarted():
                return e.CombatStarted(rule, who)
            case e.TurnStarted():
                return e.TurnStarted(rule, who, event.round)
            case e.CombatEnded():
                return e.CombatEnded(rule, who, self.before.turn.round if self.before.turn else 1)
            case e.TimePassed():
                return e.TimePassed(rule, who, event.minutes)
            case e.DiceRolled():
                return e.DiceRolled(rule, who, tuple(Roll("", 0, r.dice) for r in event.parts), 0)
            case e.DamageRolled():
                rule = rule if rule in _TOLD_DAMAGE else Rule.DAMAGE_ROLL
                name = "" if rule is Rule.ONGOING_DAMAGE else self._own_name(event)
                parts = tuple(
                    Roll("" if r.dice else str(r.total), r.total, r.dice, type=r.type)
                    for r in event.parts
                )
                details = event.total, name, event.critical, event.on_save
                return e.DamageRolled(rule, who, parts, *details)
            case e.AmountRolled() if rule is not Rule.BOOKKEEPING and self._helps_the_party():
                parts = tuple(Roll("", roll.total, roll.dice) for roll in event.parts)
                return e.AmountRolled(rule, who, parts, event.total)
            case e.LootChanged():
                return e.LootChanged(rule, who, event.coins, event.items, event.purse)
            case e.NoteKept(secret=False) if event.text and not self.after.gives_away(event.text):
                about = (
                    self.after.name(c)
                    for c in self.after.creatures
                    if c.name == event.about and not c.alias
                )
                return e.NoteKept(rule, who, event.text, next(about, ""), secret=False)
        return None

    def _helps_the_party(self) -> bool:
        """Dice that heal monsters alone would count out their hit points."""
        helped = (ev.creature for ev in self._events if isinstance(ev, e.Healed | e.TempHpGiven))
        found = (self.creature(who) for who in helped if who and self.sees(who))
        return any(each and each[0].in_party for each in found)

    def _of_a_creature(self, event: e.AnyEvent, creature: Creature) -> e.AnyEvent | None:
        was = self.before.table.creatures.get(creature.id, creature)
        public = self._of_anyone(event, creature, was)
        if creature.in_party:
            return public or self._of_the_party(event, creature, was)
        # Anyone can watch a troll's wounds close, but that would be the end of a disguise.
        in_plain_view = isinstance(public, e.Healed | e.Spared) and not creature.alias
        if public and not in_plain_view:
            public = without_its_nature(public, self._spared if creature.alias else ())
        return public and without_hit_points(public)

    def _of_anyone(self, event: e.AnyEvent, now: Creature, was: Creature) -> e.AnyEvent | None:
        rule, who, party = event.rule, event.creature, now.in_party
        match event:
            case e.DamageRolled():
                return self._of_the_table(event)
            case e.AttackRolled():
                swing = event.target, self._own_name(event), event.reach, only_the_die(event.test)
                return e.AttackRolled(Rule.ATTACK_HIT, who, *swing, 0, event.hit, event.critical)
            case e.SaveRolled() if self._knows_of_save(event, was):
                name = self._name(event.name) if event.purpose != "save_ends" else ""
                if event.purpose == "concentration" and not self.after.gives_away(event.name):
                    name = event.name
                save = event.purpose, event.success, event.ability, None, only_the_die(event.test)
                return e.SaveRolled(Rule.SAVING_THROW, who, *save, name=name)
            case e.DamageTaken():
                return self._damage(event, was)
            case e.Died():
                return e.Died(rule, who)
            case e.Spared():
                return e.Spared(rule, who, event.feature)
            case e.KnockedOut():
                return e.KnockedOut(rule, who, event.hp, 0)
            case e.MedicineChecked():
                test = only_the_die(event.test)
                return e.MedicineChecked(rule, who, event.helper, test, 0, event.success)
            case e.Stabilized() if event.helper or rule is Rule.SPARE_THE_DYING:
                return e.Stabilized(rule, who, Roll("", 0), 0, event.helper)
            case e.Healed():
                figures = event.amount, event.gained, event.hp_before, event.hp_after, event.max_hp
                return e.Healed(rule, who, *figures, self._name(event.name))
            case e.Woke():
                asleep = "unconscious" in self.after.without_secrets(now).conditions
                return e.Woke(rule, who, event.hp * party, event.still_unconscious and asleep)
            case e.Revived():
                return e.Revived(rule, who, event.hp * party)
            case e.AbilityUsed() if self._spoken.announces(now.id, event.name):
                targets = tuple(filter(self.sees, event.targets))
                level = event.level if party else None
                return e.AbilityUsed(rule, who, event.name, targets, event.spell, level)
            case e.TakenBack() if self._spoken.announces(now.id, event.response):
                return e.TakenBack(rule, who, event.response)
            case e.CheckRolled():
                return self._check(event, now)
            case e.Noted(rule=Rule.RESPONSE) if self._is_openly_countered(now.id):
                return e.Noted(rule, who, "is countered")
            case e.Noted(rule=Rule.SUMMON) if not now.alias:
                return e.Noted(rule, who, event.text if party else "calls for aid")
            case e.Noted(rule=Rule.FORM) if form := self.after.form(now):
                return e.Noted(rule, who, f"takes another form: {form}")
            case e.InitiativeSet() if rule is not Rule.TIES:
                return e.InitiativeSet(Rule.INITIATIVE, who, 0)
            case e.Rested():
                return e.Rested(rule, who, event.length)
            case e.Joined(rule=Rule.JOIN_OR_LEAVE):
                return e.Joined(rule, who, 0)
            case e.Left(rule=Rule.JOIN_OR_LEAVE):
                return e.Left(rule, who)
        return None

    def _of_the_party(self, event: e.AnyEvent, now: Creature, was: Creature) -> e.AnyEvent | None:
        rule, who, saves = event.rule, event.creature, self.after.shows_saves(now)
        match event:
            case e.Fell():
                return e.Fell(rule, who, 0, 0, event.times)
            case e.DeathSaveRolled() if saves:
                marks = event.successes, event.failures
                return e.DeathSaveRolled(rule, who, only_the_die(event.test), event.outcome, *marks)
            case e.DeathSavesFailed() if saves:
                return e.DeathSavesFailed(rule, who, event.added, event.total, event.successes)
            case e.FellDue(due=DeathSaveDue()) if saves:
                return e.FellDue(rule, who, DeathSaveDue())
            case e.Stabilized() if saves:
                return e.Stabilized(rule, who, Roll("", 0), 0)
            case e.FellDue(due=ConcentrationDue(dc=dc)) if not was.concentrating_secretly:
                return e.FellDue(rule, who, ConcentrationDue(dc))
            case e.ConcentrationStarted() if not self.after.gives_away(event.spell):
                return e.ConcentrationStarted(rule, who, event.spell)
            case e.ConcentrationEnded() if not self.after.gives_away(event.spell):
                secret = was.concentrating_secretly
                return None if secret else e.ConcentrationEnded(rule, who, event.spell)
            case e.AmountRolled(rule=Rule.HIT_DICE):
                return self._of_the_table(event)
            case e.TempHpGiven():
                return e.TempHpGiven(rule, who, event.offered, event.before, event.after)
            case e.FigureSet(figure="hp" | "temp_hp" | "max_hp" | "exhaustion"):
                return e.FigureSet(rule, who, event.figure, event.before, event.after)
            case e.EffectResisted(rule=Rule.CONDITION_IMMUNITY) if self._name(event.name):
                return e.EffectResisted(rule, who, event.name)
            case e.XpAwarded():
                return e.XpAwarded(rule, who, event.amount, event.total, event.level)
            case e.LevelGained():
                return e.LevelGained(rule, who, event.level, event.hit_points)
            case e.LootChanged():
                return self._of_the_table(event)
        return None

    def _is_openly_countered(self, who: CreatureId) -> bool:
        uses = [each for each in self._events if isinstance(each, e.AbilityUsed)]
        heard = [u for u in uses if u.creature and self._spoken.announces(u.creature, u.name)]
        casts = any(use.spell and use.creature == who for use in heard)
        return casts and len(heard) == len(uses) and was_stopped(self._events, who)

    def _check(self, check: e.CheckRolled, now: Creature) -> e.CheckRolled | None:
        """A foe's is the DM's own business, unless it struggles in plain view. No DC is told."""
        name, test = self._name(check.name), only_the_die(check.test)
        if self._is_owed_to_a_secret(now.id, check.name):
            return None
        if now.in_party:
            unknown = (b.value for b in check.test.bonuses if self._spoken.is_unspoken(b.name))
            test = D20Test(check.test.total - sum(unknown), test.d20)
        elif check.rule is not Rule.ESCAPE:
            return None
        return e.CheckRolled(check.rule, now.id, check.skill, test, None, check.success, name)

    def _is_owed_to_a_secret(self, who: CreatureId, name: str) -> bool:
        named = [
            each
            for each in self._spoken.effects_on(who, new=False)
            if name in (each.title, each.name)
        ]
        return bool(named) and all(map(self.before.is_secret, named)) and not self._name(name)

    def _knows_of_save(self, save: e.SaveRolled, was: Creature) -> bool:
        if save.purpose == "concentration":
            return was.in_party and not was.concentrating_secretly
        if save.purpose == "save_ends":
            return not self.is_secret_on(was, save.name)
        return not self._is_owed_to_a_secret(was.id, save.name)

    def is_secret_on(self, bearer: Creature, title: str) -> bool:
        """Whether an effect of this title, which something is owed to, is a secret."""
        named = [effect for effect in bearer.effects if title in (effect.title, effect.name)]
        return not named or all(map(self.before.is_secret, named))

    def _damage(self, hit: e.DamageTaken, was: Creature) -> e.DamageTaken:
        options, pools = self.before.table.options, hit.pools
        if was.in_party and was.effects:
            known = defences(self.before.without_secrets(was), options)
            if known != defences(was, options):
                pools = as_dealt(hit, ()).pools
        figures = hit.taken, hit.hp_before, hit.hp_after, hit.max_hp, hit.absorbed
        manner = hit.type, hit.critical, hit.bloodied, hit.reach, hit.attacker
        return e.DamageTaken(Rule.DAMAGE_ORDER, hit.creature, pools, *figures, *manner)
