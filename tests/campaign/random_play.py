"""Seeded commands of every kind, sensible or not, for whatever is at the table."""

from random import Random

from msgspec.structs import replace

from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import (
    LEGENDARY_RESISTANCE,
    REACTION,
    Counter,
    Defence,
    Part,
    Regeneration,
    Save,
)
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.effects import SaveEnds, Traits, Until
from rolegend_desktop.model.options import PRESETS
from rolegend_desktop.model.statblock import Entry, StatBlock
from rolegend_desktop.model.table import Encounter, Squad
from rolegend_desktop.model.vocabulary import ABILITIES, CONDITIONS, FEATURES

NAMES = ("Aria", "Borin", "Zoë", "<b>x</b>", "D&D", "O'Neil/2", "Ash Hound", "🐉")
TYPES = ("fire", "cold", "slashing", "radiant", None)
COUNTERS = (
    REACTION,
    Counter("Breath", refill="recharge", recharge_on=5),
    Counter("Hit Dice", 3, hit_die=8),
    Counter(LEGENDARY_RESISTANCE, 2),
)
BLOCK = StatBlock(
    "Ash Hound",
    13,
    18,
    type="Elemental",
    hit_dice="4d8",
    entries=(Entry("action", "Bite", "Melee Attack Roll: +4. Hit: 5 (1d6 + 2) Fire damage."),),
)


class RandomPlay:
    def __init__(self, seed):
        self.random = Random(seed)

    def pick(self, *choices):
        return self.random.choice(choices)

    def number(self, high, low=0):
        return self.random.randint(low, high)

    def maybe(self, value, chance=0.3, otherwise=None):
        return value if self.random.random() < chance else otherwise

    def flag(self):
        return self.maybe(True, otherwise=False)

    def defences(self):
        defence = Defence(self.pick("fire", "slashing", "all"), self.pick((), ("magical",)))
        return self.maybe((defence,), 0.2, ())

    def creature(self):
        kind = self.pick("character", "character", "monster")
        return replace(
            new_creature(self.pick(*NAMES), self.number(40, 1), kind, self.number(18, 8)),
            resistances=self.defences(),
            vulnerabilities=self.defences(),
            immunities=self.maybe(self.defences(), otherwise=()),
            condition_immunities=self.maybe(("poisoned", "prone"), otherwise=()),
            damage_reduction=self.maybe(3, 0.1, 0),
            features=self.maybe((self.pick(*FEATURES),), 0.5, ()),
            healers_kit_uses=self.number(2),
            regeneration=self.maybe(Regeneration(5, ("fire",), self.flag()), 0.15),
            counters=COUNTERS,
            block=BLOCK if kind == "monster" else None,
        )

    def parts(self):
        def part():
            kind, tags = self.pick(*TYPES), self.pick((), ("magical",))
            rolled = Part(None, self.pick("2d6+3", "1d4-3", "3d8"), kind, tags)
            return self.pick(Part(self.number(25), None, kind, tags), rolled)

        return tuple(part() for _ in range(self.number(2, 1)))

    def condition(self, targets, other):
        ongoing = Traits(ongoing=(Part(roll="1d4", type="fire"),))
        name = self.pick(self.pick(*CONDITIONS), "poisoned", "Bless", "Rage", "Burning")
        ending = self.pick(
            {},
            {"rounds": self.number(3, 1)},
            {"until": Until(other, self.pick("start", "end"))},
            {"save_ends": SaveEnds("wis", 12)},
            {"caster": other},
        )
        traits = ongoing if name == "Burning" else None
        return c.SetCondition(targets, name, traits=traits, **ending)

    def command(self, table):
        ids = list(table.creatures)
        if sum(not creature.dead for creature in table.creatures.values()) < 3:
            return c.AddCreatures((self.creature(), self.creature()), roll_hp=self.flag())
        who, other = self.pick(*ids), self.pick(*ids)
        some = tuple(self.random.sample(ids, self.number(3, 1)))
        down = self.pick(*[i for i in ids if table.creatures[i].down] or ids)
        owing = self.pick(*[i for i in ids if table.creatures[i].due] or ids)
        reach, ability = self.pick("melee", "ranged"), self.pick(*ABILITIES)
        edited = replace(self.creature(), id=who, name=table.creatures[who].name)
        encounter = Encounter(self.pick("Ford", "Crypt"), (Squad(self.creature(), 2),))
        options = replace(
            self.pick(*PRESETS.values()),
            critical=self.pick("double_dice", "max_plus_roll", "double_dice_total"),
            roll_death_saves_at_once=self.flag(),
        )
        turn = c.NextTurn() if table.combat else c.StartCombat({who: 12}, grouped=self.flag())
        return self.pick(
            *[turn] * 5,
            *[c.Damage(some, self.parts(), critical=self.flag())] * 3,
            *[c.AnswerDue(owing, dismiss=self.flag())] * 2,
            *[self.condition(some, other)] * 2,
            *[c.DeathSave(down, self.maybe("1d4"), self.flag())] * 2,
            c.Damage((down,), self.parts(), attack=reach, knock_out=self.flag(), attacker=other),
            c.Damage((who,), self.parts(), attack="melee", knock_out=True),
            c.Damage(some, self.parts(), save=Save(ability, 13), legendary=some[:1]),
            c.MakeAttack(other, who, 5, self.parts(), reach, advantage=self.flag()),
            c.MakeAttack(
                other,
                who,
                2,
                self.parts(),
                mastery=self.pick("graze", "topple", "vex", "cleave"),
                ability_modifier=3,
            ),
            c.SavingThrow(some, ability, 14, on_failure=self.condition((), other)),
            c.Heal((down,), self.number(12)),
            c.Heal(some, roll="2d4+2"),
            c.GiveTempHp(some, self.number(9), replace=self.flag()),
            c.Stabilize(down, self.pick("medicine", "healers_kit", "spell"), other),
            c.Revive(who, self.number(50, 1)),
            c.SetMaxHp(who, self.number(40)),
            c.Correct(who, hp=self.number(20)),
            c.Correct(down, successes=self.number(3), failures=self.number(3)),
            c.SetCondition(some, remove=self.pick("prone", "unconscious", "Bless")),
            c.SetExhaustion(who, self.number(6)),
            c.Concentrate(who, self.maybe("Bless", 0.8)),
            c.ConcentrationSave(owing),
            c.Spend(who, self.pick("Breath", "Reaction"), self.pick(1, 1, -1)),
            c.SpendHitDie(who),
            c.Rest(self.pick("short", "long")),
            c.PassTime(self.number(120, 1)),
            c.RollOutDying(),
            c.SetInitiative(some, self.maybe(self.number(25))),
            self.pick(c.EndCombat(clear_foes=self.flag()), turn),
            c.AddCreatures((self.creature(),)) if len(ids) < 8 else c.Remove(some),
            c.EditCreature(edited),
            c.Duplicate((who,)),
            c.Remove((who,)),
            c.Move(some, self.maybe(other)),
            c.SetHidden(some, self.flag()),
            c.RollDice("4d6kh3"),
            c.SetOptions(options),
            c.Rename(self.pick(*NAMES)),
            c.KeepEncounter(encounter.name, self.maybe(encounter, 0.7)),
            c.SetPicture(some, self.pick("", "a", "b"), b"image"),
            c.KeepRoll("Fireball", self.maybe("8d6 fire", 0.7)),
            c.Batch("Two at once", (c.Heal(some, 2), c.Damage(some, self.parts()))),
        )
