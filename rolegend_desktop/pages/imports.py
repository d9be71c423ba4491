"""One row of the preview in full: its flags first, then everything that was read."""

from rolegend_desktop.content.defences import DEFENCE_LISTS
from rolegend_desktop.importers.plan import Step, updated
from rolegend_desktop.model.abilities import Attack, defences_text, parts_text
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.table import Encounter, Table
from rolegend_desktop.model.vocabulary import feature_name
from rolegend_desktop.pages.markup import escaped, line, section


def detail_html(step: Step, table: Table) -> str:
    """For a monster, only what stands above its stat block."""
    found = step.found
    flags = [("Can’t import:", step.why_not), *(("Check:", flag) for flag in found.flags)]
    notice = "".join(
        f"<p class=line><span class=roll>{word}</span> {escaped(text)}</p>"
        for word, text in flags
        if text
    )
    if notice:
        notice = (
            "<table class=band width=100% cellpadding=7 style='margin-bottom: 8px'>"
            f"<tr><td>{notice}</td></tr></table>"
        )
    if isinstance(found.item, StatBlock):
        return notice
    name = f"<p class=name>{escaped(found.item.name)}</p>"
    if isinstance(found.item, Encounter):
        return notice + name + _encounter(found.item)
    if step.fate == "update":
        after = updated(found.item, found.stated, table)
        kept = "<p class=kind>After the update. Wounds, conditions and spent uses stay.</p>"
        return notice + name + kept + _character(after, frozenset(after.__struct_fields__))
    return notice + name + _character(found.item, found.stated)


def _encounter(encounter: Encounter) -> str:
    squads = (
        line(f"{squad.count} ×", f"{squad.creature.name}, {squad.creature.max_hp} hit points")
        for squad in encounter.squads
    )
    return "".join(squads) + line("Notes", encounter.notes)


def _attack(attack: Attack) -> str:
    facts = (
        f"{attack.bonus:+}, {parts_text(attack.parts) or 'no damage'}",
        f"critical on {attack.critical_on}" * (attack.critical_on < 20),
        (attack.mastery or "").title(),
        *(f"{extra.when}: {parts_text(extra.parts)}" for extra in attack.extras),
    )
    return "; ".join(filter(None, facts))


def _character(creature: Creature, stated: frozenset[str]) -> str:
    def figure(name: str, field: str, form: str = "") -> str:
        return line(name, format(getattr(creature, field), form) if field in stated else "")

    about = (creature.character_class, f"level {creature.level}" * bool(creature.level))
    lines = [
        f"<p class=kind>{escaped(', '.join(filter(None, about)))}</p>" * any(about),
        line("Player", creature.player),
        line("HP", f"{creature.hp} of {creature.max_hp}" if creature.max_hp else ""),
        figure("AC", "ac"),
        figure("Initiative", "initiative_bonus", "+"),
        figure("Passive Perception", "passive_perception"),
        figure("Medicine", "medicine_bonus", "+"),
        line("Scores", ", ".join(f"{a.title()}\xa0{n}" for a, n in creature.scores.items())),
        line("Saves", ", ".join(f"{a.title()}\xa0{n:+}" for a, n in creature.saves.items())),
        *(line(kind.title(), defences_text(getattr(creature, kind))) for kind in DEFENCE_LISTS),
        line("Condition immunities", ", ".join(creature.condition_immunities)),
        line("Damage reduction", str(creature.damage_reduction or "")),
        line("Has", ", ".join(creature.has)),
        line("Homebrew", ", ".join(brew.name for brew in creature.homebrew)),
        line("Features", ", ".join(map(feature_name, creature.features))),
    ]
    attacks = [line(escaped(attack.name), _attack(attack)) for attack in creature.attacks]
    counters = [line(escaped(c.name), f"{c.left} of {c.maximum}") for c in creature.counters[1:]]
    notes = [f"<p class=line>{escaped(note)}</p>" for note in creature.notes.splitlines()]
    for title, more in (("Attacks", attacks), ("Counters", counters), ("Notes", notes)):
        lines += [section(title), *more] if more else []
    return "".join(lines)
