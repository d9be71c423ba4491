"""Coins."""

from collections.abc import Mapping
from typing import Literal

Coin = Literal["pp", "gp", "ep", "sp", "cp"]
COPPERS: dict[Coin, int] = {"pp": 1000, "gp": 100, "ep": 50, "sp": 10, "cp": 1}


def worth(coins: Mapping[Coin, int]) -> int:
    """In copper pieces."""
    return sum(COPPERS[coin] * count for coin, count in coins.items())


def coins_text(coins: Mapping[Coin, int]) -> str:
    return ", ".join(f"{abs(coins[coin]):,} {coin}" for coin in COPPERS if coins.get(coin))
