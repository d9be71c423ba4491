"""Two campaigns that differ only in their secrets give players the same screen, log and recap.

A secret may still change an outcome that anyone can see, as a hidden archer's arrow does. These
secrets are chosen not to: foes are too big to be Bloodied, and attacks hit or miss by a mile.
"""

from contextlib import suppress
from itertools import groupby
from random import Random

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.export import export, logged_actions
from rolegend_desktop.campaign.recap import GAP, facts, nights
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Defence, Part, Save
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.effects import DeathSaveDue, SaveEnds, Traits, Until
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.players.screen import ActionView, action_view
from rolegend_desktop.players.table import table_view
from rolegend_desktop.rowan import TONES, Narrator
from rolegend_desktop.rowan.recap import tell
from tests.rowan.playing import hero, table_of

HEROES = ("Aria", "Borin", "Cael")
NOTHING = "1d4-1d4"


class SameFace(RandomDice):
    """So that an extra die, thrown for a secret, leaves the others as they were."""

    face = 1

    def faces(self, count, sides):
        return [min(self.face, sides)] * count


def recaps(campaign):
    return [
        (night.began, night.ended, tell(facts(night, campaign.table, for_players=True), "heroic"))
        for night in nights(campaign)
    ]


class World:
    """`public` makes the choices that both campaigns share, and `private` those that differ."""

    def __init__(self, seed, secrets):
        self.public, self.private = Random(seed), Random(f"{seed} {secrets}")
        options = Options(secret_death_saves=seed % 4 == 0)
        table = table_of(*(hero(name, 30) for name in HEROES), name="Goblin Hunt", options=options)
        self.campaign = Campaign.in_memory(table, SameFace())
        self.clock = 10**9
        self.campaign.now = lambda: self.clock
        self.campaign.narrator = lambda action: Narrator(TONES[seed % 3], seed)(action)
        self.boards, self.happenings, self.foes, self.serial = [], [], [], 0

    @property
    def table(self):
        return self.campaign.table

    def perform(self, command, secret=False):
        before = self.table
        with suppress(Refused):
            action = self.campaign.perform(command, secret=secret)
            self.boards.append(table_view(self.table))
            if (view := action_view(action, before, self.table)) != ActionView():
                self.happenings.append(view)

    def foe(self, name, who, **sheet):
        pick = self.private.choice
        hp, ac = pick((900, 4000)), pick((8, 19))
        block = StatBlock(name, ac, hp, type=pick(("Undead", "Ooze", "Humanoid")))
        sheet |= {
            pick(("resistances", "vulnerabilities")): (Defence(pick(("fire", "slashing"))),),
            "features": pick(((), ("magic_resistance",))),
            "temp_hp": pick((0, 50)),
        }
        return replace(new_creature(name, hp, "monster", ac), id=who, block=block, **sheet)

    def add_foes(self):
        ids = [f"foe {self.serial + n}" for n in range(4)]
        self.serial += 4
        squad = [self.foe("Goblin", who, initiative=9) for who in ids[:3]]
        for n in range(self.private.randint(0, 3)):
            initiative = self.private.choice((40, 12, 9, -5))
            lurker = self.foe("Goblin", f"{ids[0]} {n}", hidden=True, initiative=initiative)
            squad.insert(self.private.randint(0, len(squad)), lurker)
        names = [name for name in ("Guard", "Ogre", "Strahd") if name not in self.names()]
        if names:
            name, truth = names[0], self.private.choice(("", "Mimic", "Vampire"))
            squad.append(self.foe(truth or name, ids[3], alias=name * bool(truth), initiative=3))
        self.foes += ids[: 3 + bool(names)]
        self.perform(c.AddCreatures(tuple(squad)))

    def names(self):
        return {each.alias or each.name for each in self.table.creatures.values()}

    def in_the_open(self):
        pick = self.public.choice
        self.campaign.dice.face = self.public.randint(2, 19)
        if not self.foes:
            return self.add_foes()
        ours, theirs, anyone = pick(HEROES), pick(self.foes), pick([*HEROES, *self.foes])
        parts, sure = (Part(roll="2d6+2", type=pick(("fire", "slashing"))),), pick((-60, 60))
        dc, blast = pick((0, 60)), (ours, theirs, *self.hidden()[:1])
        commands = [
            *[c.MakeAttack(ours, theirs, sure, parts, name="Longsword")] * 3,
            *[c.MakeAttack(theirs, ours, sure, parts, name="Claw", advantage=sure > 0)] * 3,
            c.Damage(blast, parts, save=Save("dex", dc), name="Fireball"),
            c.SavingThrow((anyone,), "wis", dc, magical=True),
            c.SetCondition((anyone,), pick(("prone", "deafened", "Marked"))),
            c.SetCondition((anyone,), remove=pick(("prone", "deafened", "Marked"))),
            c.SetCondition((theirs,), "Hex", caster="Aria"),
            *[c.Heal((anyone,), roll="2d8"), c.DeathSave(ours), c.RollDice("1d20")],
        ]
        step = pick([*commands, *["turn"] * 6, pick(("add", "leave", "kill", "end"))])
        if step == "turn":
            self.pass_turn()
        elif step == "add":
            self.add_foes()
        elif step == "kill":
            self.perform(c.Correct(theirs, dead=True))
        elif step == "leave" and self.table.acting and self.table.acting.id != theirs:
            self.foes.remove(theirs)
            self.perform(c.Remove((theirs,)))
        elif step == "end" and self.table.combat:
            self.foes.clear()
            self.perform(c.EndCombat(clear_foes=True))
        elif not isinstance(step, str):
            self.perform(step)

    def pass_turn(self):
        if self.table.combat:
            self.perform(c.NextTurn())
        else:
            self.perform(c.Heal(HEROES, 30))
            self.perform(c.StartCombat(dict(zip(HEROES, (20, 10, 5), strict=True))))
        while self.table.acting.hidden:
            self.perform(c.MakeAttack(self.table.acting.id, "Aria", -60, (Part(1),)))
            self.perform(c.RollDice("1d6"))
            self.perform(c.NextTurn())

    def hidden(self):
        return [each.id for each in self.table.creatures.values() if each.hidden]

    def in_secret(self):
        pick = self.private.choice
        anyone = pick(list(self.table.creatures))
        name = pick(("Cursed", "poisoned", "blinded", "invisible"))
        traits = pick((Traits(d20_bonus=NOTHING), Traits(ongoing=(Part(roll=NOTHING),))))
        end = pick(
            (
                {"rounds": 1},
                {"save_ends": SaveEnds("con", pick((0, 60)))},
                {"until": Until(anyone, "end")},
                {"caster": "Cael"},
            )
        )
        self.perform(c.SetCondition((anyone,), name, traits=traits, **end), secret=True)
        self.perform(c.RollDice("3d6"), secret=True)
        # None of the rest is marked as secret.
        self.perform(c.SetCondition((pick(HEROES),), remove=name))
        for who in self.foes[-1:]:
            self.perform(c.SetMaxHp(who, self.table.creatures[who].max_hp + pick((1, 22))))
        for who in self.hidden()[:1]:
            hexed = c.SetCondition(("Borin",), "Doomed", caster=who)
            self.perform(pick((hexed, c.Damage((who,), (Part(roll="1d6"),)), c.Remove((who,)))))
        for who in [who for who in self.table.creatures if who != "Aria"]:
            due = self.table.creatures[who].due
            if due and not isinstance(due[0], DeathSaveDue):
                self.perform(c.AnswerDue(who))

    def played(self, steps):
        with self.campaign as campaign:
            for step in range(steps):
                self.in_the_open()
                # Every twentieth step ends a night, which a secret in the middle mustn't bridge.
                half_a_gap = GAP // 2 * (step % 20 == 19)
                self.clock += half_a_gap
                if self.private.random() < 0.4:
                    self.in_secret()
                self.clock += half_a_gap
            logs = {
                reader: "".join(export("Log", logged_actions(campaign), "both", "md", reader))
                for reader in ("dm", "players")
            }
            logs["recaps"] = recaps(campaign)
        return [board for board, _ in groupby(self.boards)], self.happenings, logs


@pytest.mark.parametrize("seed", range(16))
def test_campaigns_that_differ_only_in_secrets_look_the_same_to_players(seed):
    (boards, happenings, logs), other = (World(seed, secrets).played(60) for secrets in "AB")
    assert boards == other[0]
    assert happenings == other[1]
    assert logs["players"] == other[2]["players"]
    assert logs["recaps"] == other[2]["recaps"] and len(logs["recaps"]) > 1
    assert logs["dm"] != other[2]["dm"]
    assert len(boards) > 10 and sum(bool(each.line) for each in happenings) > 20
