"""The commands behind adding a condition by hand, and behind ending what a chip shows."""

from collections.abc import Sequence

from msgspec.structs import replace

from rolegend_desktop.content.casting import concentration_on, starts_anew
from rolegend_desktop.content.named_effects import KNOWN_EFFECTS, known_traits, rules_from
from rolegend_desktop.keystone.effects import spell_behind, with_usual_length
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import Effect, effect_title
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CONDITIONS, CreatureId
from rolegend_desktop.wording.chips import Chip
from rolegend_desktop.wording.labels import label
from rolegend_desktop.wording.phrases import listed
from rolegend_desktop.wording.reminders import reminder

OFFERED = {name: effect_title(name) for name in (*CONDITIONS, *KNOWN_EFFECTS)}
# Their rules speak of whoever caused them.
HAVE_A_SOURCE = frozenset({"charmed", "frightened", "grappled"})

_NAMES = {name.casefold(): name for name in (*OFFERED, "exhaustion")}


def effect_name(typed: str) -> str:
    typed = " ".join(typed.split())
    return _NAMES.get(typed.casefold(), typed)


def about(name: str, table: Table) -> str:
    if name == "exhaustion":
        return "One more level."
    rules = rules_from(name, known_traits(name))
    return reminder(Effect(name, rules), table.options.edition)


def likely_source(table: Table, targets: Sequence[CreatureId]) -> CreatureId | None:
    acting = table.acting
    return acting.id if acting and not acting.dead and acting.id not in targets else None


def adding(table: Table, effect: c.SetCondition, usual_length: bool = False) -> c.AnyCommand:
    """The effect, after whatever starts its caster's concentration."""
    if usual_length:
        effect = with_usual_length(effect, table)
    name, caster = effect.add or "", effect.caster
    if caster is None:
        return effect
    held = table.creatures[caster].concentrating
    # A condition joins the spell in hand, as when another foe walks into a Web.
    if held and (name not in KNOWN_EFFECTS or effect.amends is not None):
        return effect
    casting = concentration_on(caster, spell_behind(name), table.options.edition)
    if not starts_anew(casting, table):
        return effect
    return c.Batch(label(effect, Outcome(table, (), {})), (casting, effect))


def as_it_stands(creature: Creature, place: int) -> c.SetCondition:
    """The command that would leave this effect as it is, to be changed and sent back."""
    effect = creature.effects[place]
    same = c.SetCondition((creature.id,), effect.name, rounds=effect.rounds, until=effect.until)
    return replace(
        same, save_ends=effect.save_ends, caster=effect.caster, source=effect.source, amends=place
    )


def ending(creature: Creature, chip: Chip) -> c.AnyCommand | None:
    """None for what only the rules can end."""
    who = creature.id
    match chip.kind:
        case "effect":
            return c.SetCondition(
                (who,), remove=chip.name, source=creature.effects[chip.place].source
            )
        case "implied":
            return c.SetCondition((who,), remove=chip.name)
        case "unconscious" if creature.knocked_out:
            return c.SetCondition((who,), remove=chip.name)
        case "concentration":
            return c.Concentrate(who, None)
        case "exhaustion":
            return c.SetExhaustion(who, 0)
        case "hidden":
            return c.SetHidden((who,), False)
        case "due":
            return c.AnswerDue(who, chip.place, dismiss=True)
    return None


def more_exhaustion(creatures: Sequence[Creature]) -> c.AnyCommand:
    levels = [c.SetExhaustion(each.id, each.exhaustion + 1) for each in creatures]
    return c.as_one(levels, f"Exhaustion for {listed([each.name for each in creatures], 2)}")


def concentrating(table: Table, targets: Sequence[CreatureId], spell: str) -> c.AnyCommand:
    starts = [concentration_on(who, spell or "a spell", table.options.edition) for who in targets]
    return c.as_one(starts, "Concentration")
