"""Effects that the DM adds by name, or describes with `Traits`."""

from msgspec.structs import replace

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Defence, Part
from rolegend_desktop.model.effects import SaveEnds, Traits, is_save_to_end
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import Edition

# Effects that work alike in both editions, so that their name is enough.
KNOWN_EFFECTS: dict[str, Traits] = {
    "Bane": Traits(d20_bonus="-1d4"),
    "Bless": Traits(d20_bonus="1d4"),
    "Haste": Traits(ac_bonus=2),
    "Hex": Traits(),
    "Hunter's Mark": Traits(),
    "Rage": Traits(
        resistances=(Defence("bludgeoning"), Defence("piercing"), Defence("slashing")),
        ends_when_incapacitated=True,
    ),
    "Shield": Traits(ac_bonus=5),
    "Shield of Faith": Traits(ac_bonus=2),
    "Slow": Traits(ac_bonus=-2),
}
_DEXTERITY = (p.Tagged(("dex",)),)
_BEYOND_TRAITS: dict[str, tuple[m.Modifier, ...]] = {
    "Haste": (m.Advantage(("save",), when=_DEXTERITY),),
    "Rage": (m.Advantage(("save",), when=(p.Tagged(("str",)),)),),
    "Slow": (m.Add(("save",), "-2", when=_DEXTERITY),),
}
# In rounds. Hex and Hunter's Mark are left out, since they last as long as the slot says.
_LONGEST = {"Bane": 10, "Bless": 10, "Haste": 10, "Shield": 1, "Shield of Faith": 100, "Slow": 10}
_LONGEST_RAGE: dict[Edition, int] = {"2024": 100, "2014": 10}
# 2014's Rage ends only when Unconscious.
_OUT_OF_ACTION = (p.AnyOf((p.Tagged(("2024",)), p.Has(("unconscious",), "self"))),)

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


def usual_rounds(name: str, edition: Edition) -> int | None:
    return _LONGEST_RAGE[edition] if name == "Rage" else _LONGEST.get(name)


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
    return d.EffectRules((), (*modifiers, *_BEYOND_TRAITS.get(name, ())), tuple(triggers))
