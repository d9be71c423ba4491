"""A creature in a few words, for its row, its card and a screen reader."""

from typing import NamedTuple

from rolegend_desktop.keystone import armour_class, bloodied, defences, maximum
from rolegend_desktop.model.abilities import defences_text
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import ROUND_SECONDS, Status, feature_name
from rolegend_desktop.wording.phrases import count, duration_text, lasts_text, rounds_text
from rolegend_desktop.wording.reminders import reminder
from rolegend_desktop.wording.spans import Span

_NEARLY_OVER = 3  # Rounds.


class Chip(NamedTuple):
    span: Span
    about: str = ""  # A reminder of what it does.


def subtitle(creature: Creature) -> str:
    role = f"{creature.character_class} {creature.level or ''}".strip()
    if creature.level and not creature.character_class:
        role = f"Level {creature.level}"
    if creature.block and creature.block.cr:
        role = role or f"CR {creature.block.cr}"
    notes = (
        role,
        creature.player,
        "Ally" * creature.ally,
        f"“{creature.alias}”" * bool(creature.alias),
    )
    return " · ".join(filter(None, notes))


def introduction(creature: Creature, table: Table) -> str:
    """The line under a name on the Stage."""
    block = creature.block
    kind = f"{block.size} {block.type.lower()}".strip() if block else subtitle(creature)
    speed = block.speed.replace(" ft.", " ft", 1).replace(" ft.", "").lower() if block else ""
    guards = [chip.span.text for chip in defence_chips(creature, table)]
    notes = (kind, "rolls own dice" * creature.rolls_own, speed, *guards)
    return " · ".join(filter(None, notes)) or f"AC {armour_class(creature)}"


def state(creature: Creature, table: Table) -> Span:
    if creature.dead:
        return Span("Dead", "muted")
    if creature.status is Status.DYING:
        return Span("Dying", "bad")
    if creature.knocked_out:
        return Span("Knocked out", "warn")
    if creature.down:
        return Span("Stable", "good") if creature.wakes_in else Span("Down", "bad")
    return Span("Bloodied" if bloodied(creature, table.options) else "", "warn")


def waking(creature: Creature) -> str:
    minutes = creature.wakes_in_minutes
    return "" if minutes is None else f"wakes in {duration_text(minutes)}"


def state_in_full(creature: Creature, table: Table) -> str:
    notes = [state(creature, table).text or "Up", waking(creature)]
    if creature.status is Status.DYING:
        notes += [count(creature.successes, "success", "successes")]
        notes += [count(creature.failures, "failure")]
    return ", ".join(filter(None, notes))


def hit_points(creature: Creature, table: Table) -> str:
    temporary = f", {creature.temp_hp} temporary" * bool(creature.temp_hp)
    return f"{creature.hp} of {maximum(creature, table.options)} hit points{temporary}"


def selection(creatures: list[Creature], table: Table) -> str:
    """The one just reached, as its row shows it."""
    last = creatures[-1]
    notes = [last.name, hit_points(last, table), f"AC {armour_class(last)}"]
    notes += [state_in_full(last, table), *(chip.span.text for chip in chips(last, table))]
    return ", ".join(notes) + f". {len(creatures)} selected" * (len(creatures) > 1)


def effect_chip(effect: Effect, table: Table) -> Chip:
    lasts = lasts_text(effect, lambda who: table.creatures[who].name)
    text = f"{effect.title} · {lasts}" if lasts else effect.title
    return Chip(Span(text), reminder(effect, table.options.edition))


def defence_chips(creature: Creature, table: Table) -> list[Chip]:
    lists = zip(
        ("Resists", "Vulnerable to", "Immune to"), defences(creature, table.options), strict=True
    )
    texts = [f"{verb} {defences_text(entries)}" for verb, entries in lists if entries]
    if creature.damage_reduction:
        texts.append(f"Reduces damage by {creature.damage_reduction}")
    texts += [feature_name(f) for f in creature.features if f not in creature.spent]
    return [Chip(Span(text, "muted")) for text in texts]


def chips(creature: Creature, table: Table) -> list[Chip]:
    """The most urgent first."""
    edition = table.options.edition
    found = [Chip(Span(f"Due: {due.title}", "warn")) for due in creature.due]
    if creature.hidden:
        found.append(Chip(Span("Hidden from players")))
    if creature.down or creature.knocked_out:
        found.append(Chip(Span("Unconscious"), reminder("unconscious", edition)))
    if creature.concentrating:
        found.append(_concentration_chip(creature, table))
    found += [effect_chip(effect, table) for effect in creature.effects]
    if creature.exhaustion:
        found.append(exhaustion_chip(creature, table))
    return found + ([] if creature.dead else defence_chips(creature, table))


def _concentration_chip(creature: Creature, table: Table) -> Chip:
    text, ends = f"Concentrating · {creature.concentrating}", creature.concentrating_until
    if ends is None:
        return Chip(Span(text))
    rounds = max(1, (ends - table.clock) // ROUND_SECONDS)
    left = f"{rounds_text(rounds)} left"
    return Chip(Span(f"{text} · {left}" if rounds <= _NEARLY_OVER else text), left)


def exhaustion_chip(creature: Creature, table: Table) -> Chip:
    text = f"Exhaustion {creature.exhaustion}"
    return Chip(Span(text), reminder(text, table.options.edition))
