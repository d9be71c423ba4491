"""Small pieces of wording that the log, the previews and the table share."""

import re
from collections.abc import Callable, Mapping, Sequence

from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.events import Pool, Step
from rolegend_desktop.model.rolls import D20Test, Roll
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.treasure import Coin, coins_text
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, CreatureId

THEM = {"they": "them", "she": "her", "he": "him", "it": "it"}
THEIR = {"they": "their", "she": "her", "he": "his", "it": "its"}
_STEP_WORDS = {
    Rule.IMMUNITY: "immune",
    Rule.SAVE_FOR_DAMAGE: "saved",
    Rule.EVASION: "evaded",
    Rule.DAMAGE_HALVED: "halved",
    Rule.RESISTANCE: "resisted",
    Rule.VULNERABILITY: "vulnerable",
}


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], at_most: int = 4) -> str:
    if len(names) > at_most:
        return f"{len(names)} creatures"
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def goods_text(coins: Mapping[Coin, int], items: Mapping[str, int], sign: int = 1) -> str:
    """Those whose number has this sign."""
    money = coins_text({coin: n for coin, n in coins.items() if n * sign > 0})
    things = [
        name + f" × {n * sign:,}" * (n * sign > 1) for name, n in items.items() if n * sign > 0
    ]
    both = [money] * bool(money) + things
    return listed(both, at_most=len(both)) if both else ""


def loot_text(coins: Mapping[Coin, int], items: Mapping[str, int]) -> str:
    changes = (("gains", goods_text(coins, items)), ("parts with", goods_text(coins, items, -1)))
    return f"The party {', and '.join(f'{verb} {goods}' for verb, goods in changes if goods)}"


def skill_title(skill: str) -> str:
    ability = next((name for key, name in ABILITY_NAMES.items() if key == skill), "")
    return ability or skill.title().replace(" Of ", " of ")


def signed(value: int) -> str:
    return f"{'−' if value < 0 else '+'} {abs(value)}"


def duration_text(minutes: int) -> str:
    days, hours, rest = minutes // 1440, minutes // 60 % 24, minutes % 60
    amounts = ((days, "day"), (hours, "hour"), (rest, "minute"))
    return " ".join(count(n, unit) for n, unit in amounts if n) or "0 minutes"


def rounds_text(rounds: int) -> str:
    minutes = rounds // 10
    return duration_text(minutes) if minutes > 1 else count(rounds, "round")


def clock_text(seconds: int) -> str:
    minutes = seconds // 60
    return f"Day {minutes // 1440 + 1}, {minutes // 60 % 24:02}:{minutes % 60:02}"


def working_text(roll: Roll) -> str:
    """The dice and their faces. Dice that are not yet thrown have only their notation."""
    return roll.working if roll.dice else roll.notation


def d20_text(test: D20Test, faces: bool = True) -> str:
    """How the total came about, without the total; empty if a player just called it."""
    if test.d20 is None:
        return ""
    shown = ", ".join(str(die.face) for die in test.d20.dice if faces)
    pieces = [f"d20 ({shown})" if shown else "d20"]
    for bonus in test.bonuses:
        if bonus.roll and not (faces and bonus.roll.dice):
            amount = f"+ {bonus.roll.notation}".replace("+ -", "− ")
        else:
            amount = signed(bonus.value)
        pieces.append(f"{amount} {bonus.name}".strip())
    return " ".join(pieces)


def roll_text(test: D20Test) -> str:
    """Of one that is yet to be made: "d20 + 3 · Disadvantage (Restrained)"."""
    return " · ".join(filter(None, (d20_text(test, faces=False), edge_text(test))))


def edge_text(test: D20Test) -> str:
    """Advantage and Disadvantage, with their reasons."""
    edges = []
    for name, reasons in (("Advantage", test.advantage), ("Disadvantage", test.disadvantage)):
        why = ", ".join(reason for reason in reasons if reason != "given")
        if reasons:
            edges.append(f"{name} ({why})" if why else name)
    return f"{edges[0]} cancels {edges[1]}" if len(edges) == 2 else "".join(edges)


def _step_text(before: int, step: Step) -> str:
    if step.rule is Rule.REDUCTION:
        return f"less {before - step.value} is {step.value}"
    if step.rule is Rule.CONDITIONAL_DEFENCE:
        return "gets past its defence"
    return f"{_STEP_WORDS[step.rule]} {step.value}"


def pools_text(pools: Sequence[Pool]) -> str:
    """As in "28, less 5 is 23, resisted 11, vulnerable 22"."""
    texts = []
    for pool in pools:
        value = pool.rolled
        pieces = [f"{value} {' and '.join(pool.types)}".strip() if len(pools) > 1 else str(value)]
        for step in pool.steps:
            pieces.append(_step_text(value, step))
            value = step.value
        texts.append(", ".join(pieces))
    return "; ".join(texts)


def lasts_text(effect: Effect, name_of: Callable[[CreatureId], str]) -> str:
    """Whether an effect is secret, and how it ends unless only the DM ends it."""
    ends = []
    if effect.until:
        ends.append(f"until {name_of(effect.until.creature)}’s turn {effect.until.turn}s")
    if effect.rounds:
        ends.append(rounds_text(effect.rounds))
    if effect.save_ends:
        ends.append(f"{effect.save_ends.ability.capitalize()} DC {effect.save_ends.dc} ends")
    if effect.rules.way_out and effect.rules.way_out.dc:
        ends.append(f"escape DC {effect.rules.way_out.dc}")
    if effect.caster:
        ends.append(f"while {name_of(effect.caster)} concentrates")
    return ", ".join(["secret"] * effect.secret + ends)


def as_prose(text: str) -> str:
    """A stat block's sentences without their Markdown. A table's rows run on, as "1: Fire"."""
    text = re.sub(r"(?<![\w*])(\*{1,3}|_{1,3})(\w[^*_\n]{0,200})\1(?![\w*])", r"\2", text)
    if "|" not in text:
        return text
    text = re.sub(r"\|(?: ?:?-{2,}:? ?\|)+", " ", text)
    rows = (row.strip("| \n") for row in re.split(r"\|\s*\||\n", text))
    return " · ".join(": ".join(map(str.strip, row.split("|"))) for row in rows if row)
