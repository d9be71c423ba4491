"""Short forms that act on creatures: first aid, corrections, initiative and counters."""

from collections.abc import Callable

from rolegend_desktop.commandbar.cursor import Cursor
from rolegend_desktop.commandbar.intent import Intent, for_each
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.commands import Targets


def stable(cursor: Cursor, targets: Targets) -> Intent:
    (helper,) = cursor.named(["secret"], one=True) or (None,)
    return for_each(targets, "Stabilising", lambda who: c.Stabilize(who, "spell", helper))


def kit(cursor: Cursor, targets: Targets) -> Intent:
    helper = cursor.creature("who uses the kit")
    return for_each(targets, "Stabilising", lambda who: c.Stabilize(who, "healers_kit", helper))


def medicine(cursor: Cursor, targets: Targets) -> Intent:
    helper, total = cursor.creature("who makes the check"), cursor.number(signed=True)
    return for_each(targets, "Stabilising", lambda who: c.Stabilize(who, "medicine", helper, total))


def revive(cursor: Cursor, targets: Targets) -> Intent:
    hp = cursor.number()
    dead = tuple(who for who in targets if cursor.table.creatures[who].dead)
    return for_each(
        dead or targets[:1], "Revival", lambda who: c.Revive(who, 1 if hp is None else hp)
    )


def _figure(cursor: Cursor, what: str) -> Callable[[int], int]:
    """From the old figure to the new: a number sets it, and one with a sign changes it."""
    relative = cursor.token.text in ("+", "-")
    number = cursor.need_number(what, signed=True)
    return lambda old: max(0, old + number) if relative else number


def exhaustion(cursor: Cursor, targets: Targets) -> Intent:
    new, old = _figure(cursor, "the level, or +1 or -1"), cursor.table.creatures
    return for_each(targets, "Exhaustion", lambda w: c.SetExhaustion(w, new(old[w].exhaustion)))


def maximum(cursor: Cursor, targets: Targets) -> Intent:
    new, old = _figure(cursor, "the maximum, or a change such as -7"), cursor.table.creatures
    return for_each(targets, "Hit point maximum", lambda w: c.SetMaxHp(w, new(old[w].max_hp)))


def correct(cursor: Cursor, targets: Targets) -> Intent:
    names = ["hp", "temp", "successes", "failures"]
    figures: dict[str, int] = {}
    name: str | None = cursor.need([*names, "max"])
    if name == "max":
        return maximum(cursor, targets)
    while name:
        figures[name] = cursor.need_number("the number")
        name = cursor.word([other for other in names if other not in figures])
    hp, temp, successes, failures = map(figures.get, names)
    return for_each(
        targets, "Correction", lambda who: c.Correct(who, hp, temp, successes, failures)
    )


def copy(cursor: Cursor, targets: Targets) -> Intent:
    first = cursor.table.creatures[targets[0]]
    what = first.group if len(targets) == 1 else f"of each of the {len(targets)}"
    return Intent(c.Duplicate(targets), gist=f"Adds one more {what}, unhurt")


def initiative(cursor: Cursor, targets: Targets) -> Intent:
    return Intent(c.SetInitiative(targets, cursor.number(signed=True)))


def spend(cursor: Cursor, targets: Targets, direction: int = 1) -> Intent:
    known = {counter.name: None for counter in cursor.table.creatures[targets[0]].counters}
    before = cursor.number()
    name = cursor.phrase(known) or cursor.expected(
        f"a counter: {', '.join(known) or 'it has none'}"
    )
    uses = cursor.number() if before is None else before
    amount = direction * (1 if uses is None else uses)
    return for_each(targets, name, lambda who: c.Spend(who, name, amount))


def hit_die(cursor: Cursor, targets: Targets) -> Intent:
    pools = [each.name for each in cursor.table.creatures[targets[0]].counters if each.hit_die]
    pool = cursor.phrase(pools, ["secret"])
    return for_each(targets, "Hit Dice", lambda who: c.SpendHitDie(who, pool))
