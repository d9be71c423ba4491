"""The scripted part of the sample campaign: a fight in each edition, as a DM would run it."""

from msgspec.structs import replace

from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import LEGENDARY_ACTIONS, Part, Save
from rolegend_desktop.model.effects import SaveEnds, Traits, Until
from rolegend_desktop.model.options import PRESETS
from rolegend_desktop.model.table import Encounter, Squad
from tests.campaigns.cast import HEROES, WISP, monsters

BURNING = Traits(ongoing=(Part(roll="1d4", type="fire"),))
GUIDED = Traits(d20_bonus="1d4", d20_kinds=("check",))


def gather(campaign):
    campaign.perform(c.AddCreatures(HEROES))
    campaign.perform(c.KeepRoll("Smite", "2d8 radiant"))
    for edition in ("2024", "2014"):
        squads = tuple(Squad(creature_from(block), 2) for block in monsters(edition))
        encounter = Encounter(f"Lair of {edition}", squads, "They wait in the dark.")
        campaign.perform(c.KeepEncounter(encounter.name, encounter))
    friend = replace(creature_from(WISP), ally=True, alias="A light")
    commands = c.AddCreatures((friend,)), c.KeepEncounter("Fen", Encounter("Fen", (Squad(friend),)))
    campaign.perform(c.Batch("Import", commands, homebrew="first"))


def fight(campaign, preset):
    """Leaves it in its second round, with rolls of every kind due."""
    do = campaign.perform

    def add(*creatures):
        do(c.AddCreatures(creatures))
        return list(campaign.table.creatures)[-len(creatures) :]

    do(c.SetOptions(replace(PRESETS[preset], secret_death_saves=True)))
    borin, aria, zoe = (
        add(*HEROES) if campaign.position > 20 else list(campaign.table.creatures)[:3]
    )
    troll, zombie, dragon, mage = add(*map(creature_from, monsters(PRESETS[preset].edition)))
    disguised = replace(campaign.table.creatures[mage], alias="A pedlar")
    do(c.EditCreature(disguised))
    do(c.EditCreature(replace(disguised, block=replace(disguised.block, languages="Cant"))))
    do(c.Duplicate((zombie,)))
    do(c.SetHidden((zombie,)))
    order = (borin, aria, zoe, troll, zombie, dragon, mage)
    do(c.StartCombat({who: 40 - place for place, who in enumerate(order)}, grouped=True))
    do(c.SetCondition((borin,), "Rage", rounds=10))
    do(c.Concentrate(zoe, "Bless", rounds=10))
    do(c.SetCondition((borin, aria), "Bless", caster=zoe))
    do(c.SetCondition((troll,), "Haste", caster=mage))
    do(c.SetCondition((borin,), "Slow", rounds=10, save_ends=SaveEnds("wis", 14)))
    do(c.SetCondition((mage,), "Shield", until=Until(mage, "start")))
    do(c.SetCondition((zoe,), "Guidance", traits=GUIDED, until=Until(aria, "end")))
    do(c.SetCondition((dragon, borin), "Burning", traits=BURNING))
    do(c.SetCondition((aria,), "Cursed"), secret=True)
    do(c.SetCondition((zombie,), "poisoned"))
    sword, bow = HEROES[0].attacks[0], HEROES[1].attacks[0]
    for natural in (2, 19):
        do(c.MakeAttack(
            borin, troll, 7, sword.parts, within_5_ft=True, critical_on=19, name=sword.name,
            natural=natural, mastery="graze", ability_modifier=4,
        ))  # fmt: skip
    do(c.MakeAttack(
        aria, mage, 30, (Part(3, type="piercing"),), "ranged", knock_out=False, advantage=True,
        disadvantage=True, name=bow.name, ac_bonus=2, mastery="vex", rider=bow.rider,
    ), [12])  # fmt: skip
    do(c.Correct(zombie, hp=2))
    do(c.Damage((zombie,), (Part(3, type="slashing"),)), [20])
    do(c.Spend(dragon, "Fire Breath"))
    do(c.Spend(dragon, LEGENDARY_ACTIONS, 2))
    do(c.Damage(
        (borin, aria, zoe), (Part(12, type="fire"),), save=Save("dex", 21), saved=(aria,),
        rolling=(borin,), totals={zoe: 9}, attacker=dragon, name="Fire Breath", within_5_ft=False,
        on_failure=c.SetCondition(add="prone"),
    ))  # fmt: skip
    do(c.Damage((troll,), (Part(4, type="acid"),), save=Save("dex", 13, "none"), saved=()))
    do(c.SavingThrow(
        (dragon,), "wis", 15, {dragon: 3}, (dragon,), c.SetCondition(add="paralyzed"),
        "Hold Monster", magical=True,
    ))  # fmt: skip
    do(c.Damage((aria,), (Part(campaign.table.creatures[aria].hp),)))
    do(c.DeathSave(aria, advantage=True, disadvantage=True, natural=11))
    do(c.DeathSave(aria, natural=4))
    do(c.Stabilize(aria, "medicine", zoe, total=6))
    for _ in range(len(campaign.table.creatures) + 4):
        do(c.NextTurn())
    do(c.Damage((zoe,), (Part(2),)))
    do(c.Damage((zoe,), (Part(2),)))
    do(c.Damage((zoe,), (Part(2),)))
    do(c.AnswerDue(zoe, 1, called=18))
    do(c.ConcentrationSave(zoe, total=17))
    do(c.Heal((borin,), roll="2d4+2", name="Potion of Healing"))
    do(c.GiveTempHp((borin,), roll="1d4+4"))
    do(c.Correct(zoe, temp_hp=3))
    do(c.RollDice("2d8 radiant", "Smite", critical=True))
    return borin, zombie, mage


def aftermath(campaign, borin, zombie, mage):
    do = campaign.perform
    do(c.MakeAttack(borin, mage, 30, (Part(90),), knock_out=True, natural=15))
    do(c.PlaceEncounter(Encounter("Late", (Squad(creature_from(WISP), 2, arrives=9),))))
    do(c.CallWave())
    do(c.Correct(zombie, dead=True))
    do(c.SetCondition((mage,), "unconscious"))
    do(c.Damage((mage,), (Part(0),), attack="melee"))
    do(c.Heal((mage,), 1))
    do(c.EndCombat(clear_foes=True))
    do(c.SpendHitDie(borin, "Hit Dice"))
    do(c.Rest("short", (borin,)))
    do(c.Correct(borin, hp=0))
    do(c.Damage((borin,), (Part(3),)))
    do(c.Stabilize(borin, "spell"))
    do(c.Damage((borin,), (Part(3),)))
    do(c.RollOutDying())
