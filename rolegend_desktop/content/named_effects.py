"""Effects that the DM adds by name, or describes with `Traits`."""

from functools import cache

from msgspec.structs import replace

from rolegend_desktop.content import spellbook
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.effects import NO_RULES, SaveEnds, Traits, is_save_to_end
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import COVER_EFFECTS, Edition

# Their name is enough. Their figures are those of the spell or the feature.
KNOWN_EFFECTS = (
    "Bane", "Bless", "Haste", "Hex", "Hunter's Mark", "Rage", "Shield", "Shield of Faith", "Slow",
)  # fmt: skip
# 2014's Rage ends only when Unconscious.
_OUT_OF_ACTION = (p.AnyOf((p.Tagged(("2024",)), p.Has(("unconscious",), "self"))),)
_FROM_BEHIND_COVER = (p.Tagged(("dex",)), p.Not((p.Tagged(("sacred flame",)),)))

BURNING = d.EffectRules(
    triggers=(d.Trigger("turn_starts", (d.Damage((Part(roll="1d4", type="fire"),)),)),),
    ends_on=("short_rest", "long_rest", "dies"),
    way_out=d.WayOut(skills=()),
)
SURPRISED: dict[Edition, d.EffectRules] = {
    "2024": d.EffectRules(
        modifiers=(m.Disadvantage(("check",), when=(p.Tagged(("initiative",)),)),),
        ends_on=("fight_starts",),
        rule=Rule.SURPRISE,
    ),
    "2014": d.EffectRules(
        modifiers=(
            m.Grant("no_reactions"),
            m.Grant("no_attacks"),
            m.Grant("no_spells"),
            m.Grant("speed_zero"),
        ),
        note="No move or action on its first turn",
        rule=Rule.SURPRISE,
    ),
}


@cache
def _defined(name: str, edition: Edition) -> d.Apply:
    if spellbook.spell_level(name, edition) is not None:
        return spellbook.effect(name, edition)
    from rolegend_desktop.content.common_actions import bare_effect  # Slow to load.

    return bare_effect(name, edition)


def _rules_of(name: str) -> d.EffectRules:
    """What is taken from them here is alike in both editions."""
    if name in COVER_EFFECTS:
        bonus = str(COVER_EFFECTS[name])
        on_saves = m.Add(("save",), bonus, when=_FROM_BEHIND_COVER)
        return d.EffectRules(modifiers=(m.Add(("ac",), bonus), on_saves))
    return (_defined(name, "2024").rules or NO_RULES) if name in KNOWN_EFFECTS else NO_RULES


def known_traits(name: str) -> Traits:
    rules = _rules_of(name)
    traits = Traits(ends_when_incapacitated=any(t.on == "incapacitated" for t in rules.triggers))
    for modifier in rules.modifiers:
        if isinstance(modifier, m.Defend):
            traits = replace(traits, resistances=modifier.against)
        elif isinstance(modifier, m.Add) and modifier.on == ("ac",):
            traits = replace(traits, ac_bonus=int(modifier.amount))
        elif isinstance(modifier, m.Add) and modifier.on == traits.d20_kinds:
            traits = replace(traits, d20_bonus=modifier.amount)
    return traits


def _on_some_saves(name: str) -> list[m.Modifier]:
    """`Traits` can't say these. The rest needs a user's figures, or a real casting."""
    own = (each for each in _rules_of(name).modifiers if isinstance(each, m.Advantage | m.Add))
    return [each for each in own if each.when and "save" in each.on]


def usual_rounds(name: str, edition: Edition) -> int | None:
    """None where it depends on the slot."""
    if name not in KNOWN_EFFECTS:
        return None
    effect = _defined(name, edition)
    return 1 if effect.until else effect.rounds or spellbook.sustained_for(name, edition)


def ongoing(parts: tuple[Part, ...]) -> d.Steps:
    return (d.Damage(parts, rule=Rule.ONGOING_DAMAGE),)


def save_to_end(save: SaveEnds) -> d.Steps:
    return (d.Save((save.ability,), save.dc, success=(d.End(),)),)


def with_save(rules: d.EffectRules, save: SaveEnds | None) -> d.EffectRules:
    """Another save ends it, or none. One that it has keeps its moment and its consequences."""
    triggers, found = [], False
    for trigger in rules.triggers:
        first = trigger.steps[0] if trigger.steps else None
        if not (isinstance(first, d.Save) and is_save_to_end(first)):
            triggers.append(trigger)
        elif save:
            step = replace(first, abilities=(save.ability,), dc=save.dc)
            triggers.append(replace(trigger, steps=(step, *trigger.steps[1:])))
            found = True
    if save and not found:
        triggers.append(d.Trigger("turn_ends", save_to_end(save)))
    return replace(rules, triggers=tuple(triggers))


def rules_from(name: str, traits: Traits, save_ends: SaveEnds | None = None) -> d.EffectRules:
    modifiers: list[m.Modifier] = []
    if traits.resistances:
        modifiers.append(m.Defend("resistance", traits.resistances))
    if traits.d20_bonus:
        modifiers.append(m.Add(traits.d20_kinds, traits.d20_bonus))
    if traits.ac_bonus:
        modifiers.append(m.Add(("ac",), str(traits.ac_bonus)))
    triggers = []
    if traits.ongoing:
        triggers.append(d.Trigger("turn_starts", ongoing(traits.ongoing), asks=True))
    if save_ends:
        triggers.append(d.Trigger("turn_ends", save_to_end(save_ends)))
    if traits.ends_when_incapacitated:
        triggers.append(d.Trigger("incapacitated", (d.End(),), _OUT_OF_ACTION))
    return d.EffectRules((), (*modifiers, *_on_some_saves(name)), tuple(triggers))
