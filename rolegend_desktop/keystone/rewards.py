"""Experience, and the party's purse and loot."""

from rolegend_desktop.content.advancement import level_for, xp_for
from rolegend_desktop.content.challenge import xp_of
from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.keystone.sheets import clean_name
from rolegend_desktop.model.commands import AwardXp, ChangeLoot
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import LootChanged, XpAwarded
from rolegend_desktop.model.folding import fold
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.treasure import COPPERS, Coin, worth
from rolegend_desktop.model.vocabulary import CreatureId

_MOST = 10**9


def note_defeat(scene: Scene, foe: Creature) -> None:
    """Kept by creature, so one that falls twice, or is cleared away, still counts once."""
    if foe.block and not foe.in_party and not scene.options.milestones and (xp := xp_of(foe)):
        scene.update_table(earned=scene.table.earned | {foe.id: xp})


def experience(hero: Creature) -> int:
    """At least what its level took, since a sheet seldom starts with a figure."""
    return max(hero.xp, xp_for(hero.level))


def can_level_up(hero: Creature) -> bool:
    return 0 < hero.level < level_for(experience(hero))


def award_xp(scene: Scene, command: AwardXp) -> None:
    if scene.options.milestones:
        raise Refused("This table levels by milestones. Turn XP on in the table rules.", Rule.XP)
    heroes = [c.id for c in scene.creatures.values() if c.kind == "character" and not c.dead]
    if not (heroes or command.targets):
        raise Refused("There is no hero to give it to.", Rule.XP)
    sharing: list[CreatureId] = scene.chosen(command.targets or heroes)
    earned = sum(scene.table.earned.values())
    total = in_range(earned if command.amount is None else command.amount, "XP", -_MOST, _MOST)
    if not total:
        raise Refused("There is no XP to award. Say how much.", Rule.XP)
    if command.amount is None or (total == earned and not command.each):
        scene.update_table(earned={})
    share = total if command.each else int(total / len(sharing))
    for who in sharing:
        hero = scene.update(who, xp=max(0, experience(scene[who]) + share))
        level = level_for(hero.xp) if can_level_up(hero) else None
        scene.report(XpAwarded(Rule.XP, who, share, experience(hero), level))


def change_loot(scene: Scene, command: ChangeLoot) -> None:
    if not (any(command.coins.values()) or any(command.items.values())):
        raise Refused("Say what was found or spent.", Rule.LOOT)
    purse, loot = dict(scene.table.purse), dict(scene.table.loot)
    for coin, amount in command.coins.items():
        purse[coin] = purse.get(coin, 0) + in_range(amount, "A number of coins", -_MOST, _MOST)
    if worth(purse) < 0:
        held = worth(scene.table.purse) / COPPERS["gp"]
        raise Refused(f"The purse holds only {held:,.2f}".removesuffix(".00") + " gp.", Rule.LOOT)
    items = {}
    for typed, count in command.items.items():
        name = clean_name(typed, "An item")
        name = next((known for known in loot if fold(known) == fold(name)), name)
        if loot.get(name, 0) + in_range(count, "A number of items", -_MOST, _MOST) < 0:
            raise Refused(f"The party has {loot.get(name) or 'no'} {name}.", Rule.LOOT)
        loot[name], items[name] = loot.get(name, 0) + count, count
    purse = _with_change_made(purse)
    scene.update_table(purse=purse, loot={name: count for name, count in loot.items() if count})
    scene.report(LootChanged(Rule.LOOT, None, command.coins, items, purse))


def _with_change_made(purse: dict[Coin, int]) -> dict[Coin, int]:
    """What one kind of coin can't pay is paid from the smallest others, with change given."""
    owed = -worth({coin: count for coin, count in purse.items() if count < 0})
    held = {coin: max(0, purse.get(coin, 0)) for coin in COPPERS}
    for coin in reversed(COPPERS):
        if owed > 0:
            paid = min(held[coin], -(-owed // COPPERS[coin]))
            held[coin], owed = held[coin] - paid, owed - paid * COPPERS[coin]
    usual: tuple[Coin, ...] = ("gp", "sp", "cp")
    for coin in usual:
        change = -owed // COPPERS[coin]
        held[coin], owed = held[coin] + change, owed + change * COPPERS[coin]
    return {coin: count for coin, count in held.items() if count}
