"""Short forms that act on creatures: first aid, corrections, initiative and counters."""

from rolegend_desktop.commandbar.cursor import Cursor
from rolegend_desktop.commandbar.intent import Intent, for_each
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.commands import Targets
from rolegend_desktop.model.vocabulary import CreatureId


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


def _figure(cursor: Cursor, what: str) -> tuple[int, bool]:
    """A number, and whether its sign makes it a change."""
    relative = cursor.token.text in ("+", "-")
    return cursor.need_number(what, signed=True), relative


def exhaustion(cursor: Cursor, targets: Targets) -> Intent:
    level, relative = _figure(cursor, "the level, or +1 or -1")

    def command(who: CreatureId) -> c.SetExhaustion:
        now = cursor.table.creatures[who].exhaustion
        return c.SetExhaustion(who, max(0, now + level) if relative else level)

    return for_each(targets, "Exhaustion", command)


def maximum(cursor: Cursor, targets: Targets) -> Intent:
    value, relative = _figure(cursor, "the hit point maximum, or a change such as -7")

    def command(who: CreatureId) -> c.SetMaxHp:
        now = cursor.table.creatures[who].max_hp
        return c.SetMaxHp(who, max(0, now + value) if relative else value)

    return for_each(targets, "Hit point maximum", command)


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
