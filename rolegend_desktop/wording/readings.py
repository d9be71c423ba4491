"""What the reader made of a text, for whoever is writing it."""

from collections.abc import Iterable

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.effects import effect_title
from rolegend_desktop.wording.gists import TIMINGS, dotted, gist
from rolegend_desktop.wording.phrases import listed

STATUSES = {
    "played": "Plays itself",
    "partly": "Partly played",
    "reminder": "A reminder",
    "not_in_a_fight": "Left to the table",
}
VERDICTS = {"played": "Played", "table": "The table’s", "reminder": "Reminder"}
_MOST_NAMED = 3
_MOMENTS: dict[d.Moment, str] = {
    "turn_starts": "as a turn starts", "turn_ends": "as a turn ends", "dies": "at death",
    "wounded_turn_ends": "after a turn in which it is hurt", "fight_starts": "as a fight starts",
    "attack_coming": "before an attack", "about_to_be_hit": "on a hit against it",
    "about_to_miss": "on a miss", "about_to_fail_save": "on a failed save",
    "about_to_be_damaged": "before damage", "about_to_drop": "at 0 hit points",
    "about_to_cast": "as a spell is cast", "hits": "when it hits", "was_hit": "when it is hit",
    "was_missed": "when it is missed", "attacked": "when it is attacked",
    "damaged": "when it takes damage", "subjected": "when damage comes its way",
    "drops_another": "when it drops a creature", "attacks": "after its attack",
}  # fmt: skip


def what_happens(abilities: Iterable[d.Ability]) -> str:
    """In a few words: "+7 · 13 on average · Grappled"."""
    abilities = list(abilities)
    if len(abilities) > 1:
        return listed([ability.name for ability in abilities], _MOST_NAMED)
    return "".join(map(_of_one, abilities))


def _of_one(ability: d.Ability) -> str:
    steps = ability.steps
    for step in steps:
        if isinstance(step, d.Cast):
            steps = next((each.steps for each in step.written), steps)
    played = _played(steps)
    said = gist(played, ability.name)
    applied = (step for step in d.walk(played) if isinstance(step, d.Apply))
    brought = (name for s in applied for name in (s.rules and s.rules.conditions) or [s.name])
    more = [t for t in dict.fromkeys(map(effect_title, brought)) if t not in said + ability.name]
    costs = (
        f"spends {cost.counter}" if cost.counter != ability.name else "has its own uses"
        for cost in ability.costs
    )
    return dotted(
        (TIMINGS.get(ability.timing, ""), said, ", ".join(more), *_always(ability), *costs)
    )


def _always(ability: d.Ability) -> Iterable[str]:
    if ability.on:
        yield f"offered {_moment(ability.on)}"
    if rules := ability.always:
        for trigger in rules.triggers:
            played = _played(trigger.steps)
            yield f"{_moment(trigger.on)}: {gist(played) or 'applied' if played else 'a reminder'}"
        if rules.modifiers or rules.conditions:
            yield "counted whenever it applies"


def _played(steps: d.Steps) -> d.Steps:
    return tuple(step for step in steps if not isinstance(step, d.Remind | d.Describe))


def _moment(moment: d.Moment) -> str:
    return _MOMENTS.get(moment) or f"on “{moment.replace('_', ' ')}”"
