"""An ability in a few words, from its definition: "Rend three times", "Con 14 · 12d6"."""

from collections.abc import Iterable
from itertools import takewhile

from rolegend_desktop.content.attack_lines import usual_parts
from rolegend_desktop.dice import odds
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Counter, Part
from rolegend_desktop.model.effects import effect_title
from rolegend_desktop.wording.phrases import listed, skill_title

_TIMES = {0: " on each", 1: "", 2: " twice", 3: " three times", 4: " four times", 5: " five times"}
_RETURNS = {
    "turn": "back on its turn",
    "short_rest": "back after a rest",
    "long_rest": "back after a long rest",
    "never": "none left",
}
TIMINGS: dict[d.Timing, str] = {
    "bonus_action": "Bonus Action",
    "reaction": "Reaction",
    "legendary": "Legendary",
    "lair": "Lair",
}


def dotted(pieces: Iterable[str]) -> str:
    return " · ".join(filter(None, pieces))


def bonus_text(bonus: int) -> str:
    return f"{bonus:+}".replace("-", "−")


def average(parts: Iterable[Part]) -> int:
    """As the books print it: each part rounded down."""
    return sum(int(odds.mean(part.roll)) if part.roll else part.amount or 0 for part in parts)


def returns_text(counter: Counter) -> str:
    if counter.refill == "recharge":
        return f"recharges on {counter.recharge_on}{'–6' * (counter.recharge_on < 6)}"
    return _RETURNS[counter.refill]


def left_text(counter: Counter) -> str:
    return "ready" if counter.refill == "recharge" else f"{counter.left} left"


def routine_text(uses: Iterable[tuple[str, int]]) -> str:
    return ", ".join(name + _TIMES.get(times, f" {times} times") for name, times in uses)


def _usual_routine(steps: d.Steps) -> dict[str, int]:
    """How often it uses each ability when nothing is chosen."""
    usual = (s.options[0][1] if isinstance(s, d.Choose) and s.options else (s,) for s in steps)
    every = (step for each in usual for step in d.walk(each))
    uses: dict[str, int] = {}
    for step in takewhile(lambda step: not isinstance(step, d.Attack | d.Save), every):
        if isinstance(step, d.Use) and not step.optional:
            uses[step.ability] = uses.get(step.ability, 0) + step.times
    return uses


def gist(steps: d.Steps, name: str = "") -> str:
    """`name` is the ability's own, which would say nothing new."""
    every = list(d.walk(steps))
    if uses := _usual_routine(steps):
        text = routine_text(list(uses.items()))
        return text[0].upper() + text[1:]
    if said := next(filter(None, (_rolled(step, name) for step in every)), ""):
        return said
    return next(filter(None, (_unrolled(step, name) for step in every)), "")


def _dice(steps: d.Steps) -> str:
    harm = next((step for step in d.walk(steps) if isinstance(step, d.Damage)), None)
    parts = usual_parts(steps) or (harm.parts if harm else ())
    return " + ".join(part.roll or str(part.amount or "") for part in parts)


def _brings(steps: d.Steps, name: str) -> str:
    return next(
        filter(None, (_applied(s, name) for s in d.walk(steps) if isinstance(s, d.Apply))), ""
    )


def _applied(step: d.Apply, name: str) -> str:
    own = [] if step.name == name else [step.name]
    names = (step.rules and step.rules.conditions) or own
    return ", ".join(map(effect_title, names))


def _rolled(step: d.Step, name: str) -> str:
    match step:
        case d.Repeat():
            return dotted((gist(step.steps, name), f"{step.times} times"))
        case d.Tiers(by="number"):
            return "Asks how much"
        case d.Wield():
            return "With a weapon"
        case d.Attack():
            mean = average(usual_parts(step.hit))
            result = f"{mean} on average" if mean else _brings(step.hit, name)
            return dotted((bonus_text(step.bonus), result))
        case d.Save():
            scores = " or ".join(score.capitalize() for score in step.abilities)
            return dotted((f"{scores} {step.dc}", _dice(step.fail) or _brings(step.fail, name)))
        case d.Check():
            skills = " or ".join(map(skill_title, step.contest or step.skills))
            return f"{skills} {step.dc or ''}".strip()
        case d.Damage() if step.parts:
            return f"{_dice((step,))} {step.parts[0].type or 'damage'}"
        case d.Heal(amount=str(amount)):
            return "Heals" if amount == "chosen" else f"Heals {amount}"
        case d.TempHp(amount=str(amount)):
            return f"{amount} temporary hit points"
        case d.Cast():
            return step.spell if step.spell != name else ""
    return ""


def _unrolled(step: d.Step, name: str) -> str:
    match step:
        case d.Choose():
            names = [option for option, _ in step.options]
            return " or ".join(names) if len(names) < 3 else f"{len(names)} choices"
        case d.Apply():
            return _applied(step, name) or (step.rules.note if step.rules else "")
        case d.End() if step.names:
            return f"Ends {listed([effect_title(each) for each in step.names], 9)}"
        case d.Summon():
            return "Summons"
        case d.Transform():
            return "Another form"
        case d.Describe() | d.Remind():
            return step.text
    return ""
