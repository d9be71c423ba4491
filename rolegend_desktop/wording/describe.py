"""A creature in a few words, for its row, its card and a screen reader."""

from rolegend_desktop.keystone import armour_class, bloodied, defences, maximum
from rolegend_desktop.model.abilities import defences_text
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import Status, feature_name
from rolegend_desktop.wording.chips import chips
from rolegend_desktop.wording.phrases import count, duration_text
from rolegend_desktop.wording.spans import Span

_CAUSES = {
    Rule.MASSIVE_DAMAGE: "massive damage",
    Rule.THREE_MARKS: "three failed saves",
    Rule.EXHAUSTION_DEATH: "Exhaustion",
    Rule.MAXIMUM: "a maximum of 0",
    Rule.CORRECTION: "by your ruling",
    Rule.MONSTER_DEATH: "",
    Rule.REGENERATION: "no regeneration",
}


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
    guards = defence_lines(creature, table)
    notes = (kind, "rolls own dice" * creature.rolls_own, speed, *guards)
    return " · ".join(filter(None, notes)) or f"AC {armour_class(creature)}"


def defence_lines(creature: Creature, table: Table) -> tuple[str, ...]:
    verbs = ("Resists", "Vulnerable to", "Immune to")
    lists = zip(verbs, defences(creature, table.options), strict=True)
    lines = [f"{verb} {defences_text(entries)}" for verb, entries in lists if entries]
    if creature.damage_reduction:
        lines.append(f"Reduces damage by {creature.damage_reduction}")
    return (*lines, *(feature_name(f) for f in creature.features if f not in creature.spent))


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


def cause_of_death(creature: Creature) -> str:
    return _CAUSES.get(creature.died_of, "killed outright") if creature.died_of else ""


def state_in_full(creature: Creature, table: Table) -> str:
    notes = [state(creature, table).text or "Up", waking(creature), cause_of_death(creature)]
    if creature.status is Status.DYING:
        notes += [count(creature.successes, "success", "successes")]
        notes += [count(creature.failures, "failure")]
    return ", ".join(filter(None, notes))


def hit_points(creature: Creature, table: Table) -> str:
    temporary = f", {creature.temp_hp} temporary" * bool(creature.temp_hp)
    drained = f", the maximum drained by {creature.drained}" * bool(creature.drained)
    return f"{creature.hp} of {maximum(creature, table.options)} hit points{temporary}{drained}"


def selection(creatures: list[Creature], table: Table) -> str:
    """The one just reached, as its row shows it."""
    last = creatures[-1]
    notes = [last.name, hit_points(last, table), f"AC {armour_class(last)}"]
    notes += [state_in_full(last, table), *(chip.in_full for chip in chips(last, table))]
    return ", ".join(notes) + f". {len(creatures)} selected" * (len(creatures) > 1)
