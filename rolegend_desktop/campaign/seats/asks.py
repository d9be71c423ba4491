"""What a hero's player is asked to roll or decide. All else that is waiting is the DM's alone."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rolegend_desktop.campaign.answering import slots_worth_spending
from rolegend_desktop.campaign.calling import Calling, Test, roll_of
from rolegend_desktop.campaign.preview import preview
from rolegend_desktop.campaign.waiting import Item, offered, waiting
from rolegend_desktop.keystone.death_saves import verdicts_by_face
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import (
    ConcentrationDue,
    DeathSaveDue,
    EffectDue,
    effect_title,
    is_save_to_end,
)
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, Status
from rolegend_desktop.players.known import known_table
from rolegend_desktop.players.messages import Answer, Ask
from rolegend_desktop.players.offers import open_offers
from rolegend_desktop.players.sight import Sight
from rolegend_desktop.wording.gists import dotted
from rolegend_desktop.wording.phrases import listed, roll_text, skill_title

_TONES = {"success": "good", "natural_20": "good", None: "plain"}


class Owing(NamedTuple):
    key: Hashable  # The same for as long as this very roll waits, and for no other.
    hero: Creature
    item: Item | None = None  # Its line in the DM's strip.
    calling: Calling | None = None

    def command(self, answer: Answer) -> c.AnyCommand:
        item, called = self.item, answer.called
        if item is None:
            return c.DeathSave(self.hero.id, natural=called)
        if item.offer:
            return c.AnswerOffer(item.offer, answer.decline, answer.slot)
        assert item.roll
        return replace(item.roll, called=called)


def owing(hero: Creature, sight: Sight, calling: Calling | None) -> Iterator[Owing]:
    table = sight.table
    if hero.due or table.offers:
        own = [item for item in waiting(table) if item.who == hero.id]
        told = open_offers(sight) if table.offers else ()
        played = table.replay and (table.replay.command, table.replay.rolls)
        for item in own:
            if item.offer in told:
                yield Owing((item.offer, played), hero, item)
        # Of two that are alike the last is asked for, so that its key goes when either is made.
        rolls = {item.due: item for item in own if item.due and _is_theirs(item, hero, sight)}
        yield from (Owing(item.key, hero, item) for item in rolls.values())
    dying = hero.status is Status.DYING and sight.shows_saves(hero)
    if dying and not table.combat and DeathSaveDue() not in hero.due:
        yield Owing((hero.id, hero.successes, hero.failures), hero)
    if calling and hero.id in calling.unanswered:
        yield Owing((hero.id, calling), hero, calling=calling)


def _is_theirs(item: Item, hero: Creature, sight: Sight) -> bool:
    match item.due:
        case DeathSaveDue():
            return sight.shows_saves(hero)
        case ConcentrationDue():
            return not hero.concentrating_secretly
        case EffectDue(first=d.Save(), effect=name):
            return any(each.name == name and not sight.is_secret(each) for each in hero.effects)
    return False


def worded(asked: Owing, sight: Sight) -> Ask:
    """With no id yet, and no foe's DC. Every figure is from the table as the player knows it."""
    hero, item, known = asked.hero, asked.item, known_table(sight)
    if calling := asked.calling:
        by = known.creatures.get(calling.by or "")
        return _test(known, calling.tests[hero.id], f"From {by.name}" if by else "The DM asks")
    if item and (offer := item.offer):
        told = offered(known, offer)
        card = "" if item.answers[0].command else offer.ability
        target = sight.ids.get(offer.target or "", "")
        slots = () if card else slots_worth_spending(known, offer)
        detail = dotted((told.detail, f"a level {slots[0]} slot" if len(slots) == 1 else ""))
        return Ask("", "offer", told.what, "You can answer", detail, (), card, target, slots)
    match item and item.due:
        case ConcentrationDue(dc=dc):
            spell = hero.concentrating or ""
            lead = "To keep concentrating" if sight.gives_away(spell) else f"To keep {spell}"
            return _test(known, c.SavingThrow((hero.id,), "con"), f"{lead} · DC {dc}")
        case EffectDue(first=d.Save() as save, effect=name):
            effects = (each for each in hero.effects if each.name == name)
            names = {effect_title(n): 0 for each in effects for n in sight.known_as(each, hero)}
            lead = f"{'To end' if is_save_to_end(save) else 'Against'} {listed(list(names))}"
            return _test(known, c.SavingThrow((hero.id,), save.abilities[0]), lead)
    verdicts = verdicts_by_face(known.creatures[hero.id], known.options)
    return Ask("", "death_save", "Death save", faces=tuple(_TONES.get(v, "bad") for v in verdicts))


def _test(known: Table, test: Test, lead: str) -> Ask:
    if isinstance(test, c.SavingThrow):
        title = f"{ABILITY_NAMES[test.ability]} save"
    else:
        title = (
            f"{skill_title(test.skill)} check" if isinstance(test, c.MakeCheck) else "Initiative"
        )
    try:
        events = preview(replace(known, combat=None), test).outcomes[0].events
    except Refused:
        events = ()
    plan = roll_of(events, test.targets[0])
    return Ask("", "total", title, lead, roll_text(plan) if plan else "")
