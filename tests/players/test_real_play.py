"""Non-interference again, with the SRD's monsters, heroes and spells playing themselves.

The two campaigns differ in who lurks and what it does there, in what the disguised monster and
its abilities are called, in foes' hit points, and in notes, waves and secret uses.
"""

import re
from contextlib import suppress
from itertools import groupby
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.export import export, logged_actions
from rolegend_desktop.content import catalogue, spellbook
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.heroes.sheet import worked_out
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.table import Encounter, Squad
from rolegend_desktop.players.screen import ActionView, action_view
from rolegend_desktop.players.table import table_view
from rolegend_desktop.rowan import TONES, Narrator
from tests.players.test_non_interference import SameFace, recaps
from tests.rowan.playing import hero, table_of

HEROES = {"Aria": "wizard", "Borin": "fighter", "Cael": "cleric"}
FOES = ("foe 1", "foe 2", "mask")
SPELLS = ("Fireball", "Hold Monster", "Scorching Ray", "Bless", "Cure Wounds", "Web")


def renamed(creature, mark):
    """The same rules, under other names."""
    text = msgspec.json.encode(replace(creature, block=None)).decode()
    own = (a.name for a in creature.abilities if not spellbook.spell_level(a.name, "2024"))
    for name in dict.fromkeys(own):
        text = re.sub(f'(?<!"spell":)"(Immune to )?{re.escape(name)}"', rf'"\1{name} {mark}"', text)
    return msgspec.json.decode(text, type=Creature)


class World:
    def __init__(self, seed, secrets):
        self.public, self.private = Random(seed), Random(f"{seed} {secrets}")
        self.boards, self.happenings = [], []
        party = (
            worked_out(hero(name, 300, classes={job: 9}, has=("Longsword", "Shield")), "2024")
            for name, job in HEROES.items()
        )
        foes = [self.monster(self.public, who) for who in FOES]
        foes[2] = replace(renamed(foes[2], f"Zz{secrets}"), name=f"Zz{secrets}", alias="Miller")
        lurkers = (
            replace(self.monster(self.private, f"lurker {n}"), name=f"Zz{n}", hidden=True)
            for n in range(self.private.randint(1, 3))
        )
        self.campaign = Campaign.in_memory(table_of(*party, *foes, *lurkers), SameFace())
        self.campaign.narrator = lambda action: Narrator(TONES[seed % 3], seed)(action)

    @property
    def table(self):
        return self.campaign.table

    def monster(self, chooser, who):
        """So large that it is never Bloodied."""
        creature = creature_from(chooser.choice(catalogue.listings("2024")).block)
        hp = self.private.choice((5000, 9000))
        return replace(creature, id=who, hp=hp, max_hp=hp)

    def perform(self, command, secret=False):
        before = self.table
        with suppress(Refused):
            action = self.campaign.perform(command, secret=secret)
            self.boards.append(table_view(self.campaign.as_players_left_it(self.table)))
            if (view := action_view(action, before, self.table)) != ActionView():
                self.happenings.append(view)

    def lurkers(self):
        return tuple(each.id for each in self.table.creatures.values() if each.hidden)

    def ability_of(self, who, chooser):
        names = [each.name for each in self.table.creatures[who].abilities if each.steps]
        return chooser.choice(names or ["Dodge"])

    def in_the_open(self):
        pick = self.public.choice
        self.campaign.dice.face = self.public.randint(2, 19)
        ours, theirs = pick(list(HEROES)), pick(FOES)
        spell = pick((pick(SPELLS), pick(spellbook.spell_names("2024"))))
        commands = [
            *[c.UseAbility((theirs,), self.ability_of(theirs, self.public), (ours,))] * 5,
            *[c.UseAbility((pick(("Aria", "Cael")),), spell, (theirs,), overrule=True)] * 3,
            c.UseAbility(("Aria",), "Fireball", (theirs, *self.lurkers()), overrule=True),
            c.UseAbility((ours,), pick(("Longsword", "Escape", "Grapple")), (theirs,)),
            c.MakeCheck((ours, *self.lurkers()), "perception", dc=pick((None, 12))),
            pick((c.AwardXp(300), c.ChangeLoot({"gp": 5}), c.KeepNote("A door", secret=False))),
            *[c.NextTurn()] * 3,
        ]
        self.perform(pick(commands))
        for offer in self.table.offers:
            if offer.kind in ("response", "reaction") and offer.creature not in self.lurkers():
                self.perform(c.AnswerOffer(offer, decline=self.public.random() < 0.3))
        while self.table.acting.hidden:
            self.perform(c.NextTurn())
        self.perform(c.Settle((*HEROES, *FOES)))

    def in_secret(self):
        pick, lurkers = self.private.choice, self.lurkers()
        who = pick(lurkers)
        self.perform(c.UseAbility((who,), self.ability_of(who, self.private), (pick(lurkers),)))
        self.perform(c.Settle(lurkers))
        self.perform(c.MakeCheck((pick((*FOES, who)),), "deception", dc=10))
        self.perform(c.MakeCheck(("Borin",), "insight", dc=10), secret=True)
        self.perform(c.KeepNote("Zz", creature=pick(FOES)))
        wave = Squad(self.monster(self.private, ""), arrives=99)
        self.perform(c.PlaceEncounter(Encounter("Zz", (wave,))))

    def played(self, steps):
        with self.campaign as campaign:
            order = dict(zip((*HEROES, *FOES), (30, 20, 10, 25, 15, 5), strict=True))
            order |= {who: self.private.choice((22, 12, 7)) for who in self.lurkers()}
            self.perform(c.StartCombat(order))
            for _ in range(steps):
                self.in_the_open()
                if self.private.random() < 0.3:
                    self.in_secret()
            log = "".join(export("Log", logged_actions(campaign), "both", "md", "players"))
            log += repr([told for _, _, told in recaps(campaign)])
        return [board for board, _ in groupby(self.boards)], self.happenings, log


@pytest.mark.parametrize("seed", [*range(12), 14, 16, 50, 62])
def test_real_play_that_differs_only_in_secrets_looks_the_same_to_players(seed):
    (boards, happenings, log), other = (World(seed, secrets).played(40) for secrets in "AB")
    assert boards == other[0]
    assert happenings == other[1]
    assert log == other[2]
    assert not re.search("Zz|lurker|'(foe .|mask)'|Immune to", repr((boards, happenings, log)))
    assert len(boards) > 10 and sum(bool(each.line) for each in happenings) > 15
