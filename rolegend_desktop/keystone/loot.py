"""The party's purse and loot."""

from collections.abc import Mapping

from msgspec.structs import replace

from rolegend_desktop.keystone.rewards import sharers
from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.keystone.sheets import clean_name, completed
from rolegend_desktop.model.commands import ChangeLoot, ShareLoot
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import LootChanged
from rolegend_desktop.model.folding import fold
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.treasure import COPPERS, Coin, worth
from rolegend_desktop.model.vocabulary import CreatureId

_MOST = 10**9
_MOST_DOSES = 99


def change_loot(scene: Scene, command: ChangeLoot, taker: CreatureId | None = None) -> None:
    if not (any(command.coins.values()) or any(command.items.values())):
        raise Refused("Say what was found or spent.", Rule.LOOT)
    purse, loot = dict(scene.table.purse), dict(scene.table.loot)
    for coin, amount in command.coins.items():
        purse[coin] = purse.get(coin, 0) + in_range(amount, "A number of coins", -_MOST, _MOST)
    _check_afforded(scene, -worth(command.coins))
    items = {}
    for typed, count in command.items.items():
        name = clean_name(typed, "An item")
        name = next((known for known in loot if fold(known) == fold(name)), name)
        if loot.get(name, 0) + in_range(count, "A number of items", -_MOST, _MOST) < 0:
            raise Refused(f"The party has {loot.get(name) or 'no'} {name}.", Rule.LOOT)
        loot[name], items[name] = loot.get(name, 0) + count, count
    purse = _with_change_made(purse)
    scene.update_table(purse=purse, loot={name: count for name, count in loot.items() if count})
    scene.report(LootChanged(Rule.LOOT, taker, command.coins, items, purse, command.reason))


def share_loot(scene: Scene, command: ShareLoot) -> None:
    """Coins that don't divide evenly stay in the purse."""
    takers = sharers(scene, command.targets, Rule.LOOT)
    coins = command.coins if command.coins or command.items else scene.table.purse
    for count in (*coins.values(), *command.items.values()):
        in_range(count, "What is given", 1, _MOST)
    if command.items and takers[1:]:
        raise Refused("Name the one who gets the items.", Rule.LOOT)
    shares = {coin: -(n // len(takers)) for coin, n in coins.items() if n >= len(takers)}
    if not (shares or command.items):
        raise Refused(f"There are too few coins to share among {len(takers)}.", Rule.LOOT)
    _check_afforded(scene, worth(coins))
    items = {name: -count for name, count in command.items.items()}
    for who in takers:
        change_loot(scene, ChangeLoot(shares, items), who)
        if items:
            _take_potions(scene, who, command.items)


def _check_afforded(scene: Scene, coppers: int) -> None:
    if coppers > (held := worth(scene.table.purse)):
        gold = f"{held / COPPERS['gp']:,.2f}".removesuffix(".00")
        raise Refused(f"The purse holds only {gold} gp.", Rule.LOOT)


def _take_potions(scene: Scene, who: CreatureId, items: Mapping[str, int]) -> None:
    """Those that Keystone can play go on the sheet, ready to drink."""
    from rolegend_desktop.content.heroes.choices import potions

    known = {fold(name): name for name in potions(scene.options.edition)}
    for name, count in items.items():
        if fold(name) in known:
            doses = (known[fold(name)],) * in_range(count, "A number of potions", 1, _MOST_DOSES)
            hero = replace(scene[who], has=(*scene[who].has, *doses))
            if hero.form:
                raise Refused(f"{hero.name} is in another form. End that first.", Rule.FORM)
            scene.put(completed(hero, scene.options.edition))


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
