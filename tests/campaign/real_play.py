"""Seeded play by the SRD's monsters and by heroes with classes, among commands of every kind."""

from msgspec.structs import replace

from rolegend_desktop.content import catalogue, spellbook
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.heroes import choices
from rolegend_desktop.content.heroes.sheet import worked_out
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.predicates import FACTS
from rolegend_desktop.model.table import Encounter, Squad
from rolegend_desktop.model.vocabulary import ABILITIES
from tests.campaign.random_play import NAMES, RandomPlay

COMMON = ("Attack", "Dodge", "Grapple", "Shove", "Escape", "Hide", "Help", "Unarmed Strike")
KIT = ("Longsword", "Shortbow", "Potion of Healing", "Shield", "Hellish Rebuke", "Counterspell")


class RealPlay(RandomPlay):
    edition = "2024"

    def monster(self):
        return creature_from(self.pick(*catalogue.listings(self.edition)).block)

    def hero(self):
        calling, level = self.pick(*choices.classes()), self.number(20, 1)
        lists = (
            *choices.options(calling, self.edition, level).values(),
            *(each(self.edition) for each in (choices.species, choices.feats, choices.potions)),
            choices.fighting_styles(self.edition),
            choices.weapon_names(self.edition),
            choices.skills(),
        )
        sheet = replace(
            new_creature(self.pick(*NAMES), self.number(90, 10), ac=self.number(18, 12)),
            classes={calling: level},
            scores={ability: self.number(18, 8) for ability in ABILITIES},
            has=(*KIT, *(self.pick(*names) for names in lists if names)),
            rolls_own=self.flag(),
        )
        return worked_out(sheet, self.edition)

    def creature(self):
        return self.pick(self.monster, self.monster, self.hero, self.hero, super().creature)()

    def use(self, table, who):
        actor, ids = table.creatures[who], list(table.creatures)
        own = [each.name for each in (*actor.abilities, *actor.attacks)]
        names = self.pick(own, own, own, COMMON, actor.casting and spellbook.all_names())
        targets = tuple(self.random.sample(ids, min(len(ids), self.pick(1, 1, 1, 3))))
        use = c.UseAbility(
            (who, *self.maybe((self.pick(*ids),), 0.05, ())),
            self.pick(*names or COMMON),
            targets,
            given=tuple(fact for fact in FACTS if self.flag()),
            overrule=self.flag(),
        )
        granted = [each.name for effect in actor.effects for each in effect.rules.grants]
        extra = {
            "level": self.number(5, 1),
            "choice": (str(self.number(9, 1)),),
            "routine": tuple(line.name for line in actor.attacks[:2]),
            "extras": (self.pick(*own or COMMON),),
            "responses": {targets[0]: "Shield"},
            "within_5_ft": self.flag(),
            "advantage": True,
            "disadvantage": True,
            "knock_out": True,
            "ac_bonus": 2,
            "to_hit": (self.pick(self.number(25), "hit", "critical", "miss"),),
            "naturals": (self.number(20, 1),),
            "amounts": ((Part(self.number(20)),),),
            "totals": {targets[0]: self.number(25)},
            "saved": {targets[0]: self.flag()},
        }
        use = replace(use, **{name: value for name, value in extra.items() if self.maybe(1, 0.05)})
        return replace(use, ability=granted[0], again=True) if granted and self.flag() else use

    def answer(self, table):
        offer = self.pick(*table.offers)
        use = self.use(table, offer.creature) if offer.kind != "response" else None
        if use and offer.ability:
            use = replace(use, ability=offer.ability)
        return c.AnswerOffer(offer, self.maybe(True, 0.1, False), self.maybe(2, 0.1), use)

    def of_the_evening(self, table):
        who = self.pick(*table.creatures)
        squads = Squad(self.monster(), 1, self.pick(1, 2, 3), self.flag()), Squad(self.monster())
        coins, items = {self.pick("gp", "sp"): self.number(50, -9)}, {"Rope": self.number(2, -1)}
        crowded = len(table.creatures) + len(table.waves) > 8
        return self.pick(
            c.MakeCheck(
                (who,), "stealth", self.maybe("str"), self.maybe(12), advantage=self.flag()
            ),
            c.MakeCheck((who,), "", "wis", 10, {who: 14}, False, True, ("sunlight",)),
            c.Surprise((who,)),
            c.SetLair(self.flag(), self.maybe((who,))),
            c.Settle(self.maybe((who,))),
            c.CallWave(self.flag())
            if crowded
            else c.PlaceEncounter(Encounter("Ford", squads, lair=self.flag()), self.flag()),
            c.CallWave(self.flag()),
            c.AwardXp(self.maybe(900), self.maybe((who,), otherwise=()), self.flag()),
            c.ChangeLoot(coins, items, "on ale"),
            c.ShareLoot(self.maybe((who,), otherwise=()), self.maybe(coins, otherwise={})),
            c.ShareLoot((who,), items=items),
            c.LevelUp(who, self.maybe("rogue", otherwise="")),
            c.KeepNote("A door", None, self.maybe(who), self.maybe("Ford", 0.1, ""), self.flag()),
            c.KeepNote(self.maybe("A trap"), self.number(3, 1)),
        )

    def command(self, table):
        self.edition = table.options.edition
        living = [each.id for each in table.creatures.values() if not each.dead]
        chance = self.random.random()
        if len(living) < 3 or chance < 0.35:
            return super().command(table)
        if table.offers and chance < 0.65:
            return self.answer(table)
        return self.of_the_evening(table) if chance > 0.9 else self.use(table, self.pick(*living))
