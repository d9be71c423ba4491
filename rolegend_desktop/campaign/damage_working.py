"""The preview of free-form damage or healing, in words, for each of its targets."""

from collections.abc import Sequence

from rolegend_desktop.campaign.damage_form import DamageForm
from rolegend_desktop.campaign.preview import Preview, Range
from rolegend_desktop.dice.odds import Checkpoint
from rolegend_desktop.dice.summary import percent
from rolegend_desktop.keystone.chances import Chances, chances
from rolegend_desktop.model import events as e
from rolegend_desktop.model.commands import Damage
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.wording import phrases
from rolegend_desktop.wording.clauses import clause
from rolegend_desktop.wording.spans import Span, joined, plain


def headline(seen: Preview) -> str:
    first = seen.outcomes[0]
    rolls = [ev for o in seen.outcomes for ev in o.events if isinstance(ev, e.PartsRolled)]
    if not rolls:
        return ""
    total = Range.of(roll.total for roll in rolls)
    if not isinstance(rolls[0], e.DamageRolled):
        return f"The dice come to {total}"
    if rolls[0].on_save is not None:
        saved = Range.of(r.on_save or 0 for r in rolls if isinstance(r, e.DamageRolled))
        return f"Fail takes {total}, save takes {saved}"
    if isinstance(first.events[0], e.MadeCritical):
        return f"{plain(clause(first.events[0], first.cast))}: {total}"
    return f"{total} damage{', critical' * rolls[0].critical}"


def save_of(seen: Preview | None, who: CreatureId) -> e.SaveRolled | None:
    first = next(iter(seen.certain(who) if seen else ()), None)
    return first if isinstance(first, e.SaveRolled) and first.purpose == "damage" else None


def verdict(form: DamageForm, who: CreatureId, save: e.SaveRolled | None) -> Span:
    if save and save.rule is Rule.LEGENDARY_RESISTANCE:
        return Span("Legendary", "warn")
    if save is None and form.is_open(who) and form.can_roll_saves:
        return Span("To roll", "muted")
    saved = save.success if save else form.declared.get(who, False)
    return Span("✓ Saved", "good") if saved else Span("Failed")


def working(seen: Preview, who: CreatureId, chances: str = "") -> list[list[Span]]:
    """The sums, and then what comes of them."""
    sums: list[list[Span]] = []
    results: list[list[Span]] = []
    for event in seen.certain(who):
        if isinstance(event, e.DamageTaken):
            absorbed = f"; {event.absorbed} off temporary" * bool(event.absorbed)
            sums.append([Span(phrases.pools_text(event.pools) + absorbed, "muted")])
            results.append([Span("Bloodied", "warn")] * event.bloodied)
        elif isinstance(event, e.SaveRolled) and event.purpose == "damage":
            notes = phrases.d20_text(event.test) if event.test else "", event.reason
            note = ", ".join(filter(None, notes))
            sums.append([Span(note, "muted")] * bool(note))
        elif isinstance(event, e.Healed):
            sums.append([Span(f"{event.hp_before} + {event.amount}", "muted")])
        elif (said := clause(event, seen.outcomes[0].cast)) not in results:
            results.append(said)
    if not seen.settled(who):
        results.append(seen.fates(who))
        sums.append([Span(chances, "muted")] * bool(chances))
    return [line for line in (joined(sums), joined(results)) if line]


def first_lines(seen: Preview, at_most: int) -> list[Sequence[Span]]:
    if seen.line_count <= at_most:
        return [line.spans for line in seen.lines()]
    more = Span(f"and {seen.line_count - at_most + 1} more", "muted")
    return [*(line.spans for line in seen.lines(at_most - 1)), [more]]


def fates(table: Table, damage: Damage, checkpoint: Checkpoint) -> dict[CreatureId, str]:
    """Each target's exact chance to drop or to die."""
    found = chances(table, damage, checkpoint)
    return {who: _fate(each, table.creatures[who]) for who, each in found.items()}


def _fate(each: Chances, target: Creature) -> str:
    if target.down or (each.kill and not target.death_saves and each.kill == each.drop):
        return f"{percent(each.kill, 0)} to kill"
    outright = f" · {percent(each.kill, 0)} to kill outright" if each.kill else ""
    return f"{percent(each.drop, 0)} to drop{outright}"
