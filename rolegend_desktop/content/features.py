"""The rules behind a sheet's tick boxes and its Regeneration line."""

from functools import lru_cache

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Regeneration
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import Feature

_SPARE = d.Amend(spare=True)
STOPPED = d.Apply(
    "Regeneration stopped", d.EffectRules(ends_on=("short_rest", "long_rest", "dies"))
)

# In the order in which they get their chance at 0 hit points.
FEATURE_RULES: dict[Feature, d.EffectRules] = {
    "death_ward": d.EffectRules(
        triggers=(
            d.Trigger("about_to_drop", (d.End(), _SPARE)),
            d.Trigger("about_to_be_slain", (d.End(), d.Amend(success=False))),
        ),
        ends_on=("long_rest",),  # It lasts eight hours.
        rule=Rule.DEATH_WARD,
    ),
    "undead_fortitude": d.EffectRules(
        triggers=(
            d.Trigger(
                "about_to_drop",
                (d.On("self", (d.Save(("con",), 5, success=(_SPARE,), plus_damage=True),)),),
                when=(p.Not((p.Tagged(("radiant", "critical")),)),),
            ),
        ),
        rule=Rule.UNDEAD_FORTITUDE,
    ),
    "relentless_endurance": d.EffectRules(
        triggers=(
            d.Trigger("about_to_drop", (_SPARE,), (p.Not((p.Tagged(("massive",)),)),), "long_rest"),
        ),
        rule=Rule.RELENTLESS_ENDURANCE,
    ),
    "evasion": d.EffectRules(
        modifiers=(
            m.Grant(
                "evasion",
                when=(
                    p.Tagged(("dex",)),
                    p.Not((p.AllOf((p.Tagged(("2024",)), p.Is("incapacitated", "self"))),)),
                ),
            ),
        ),
        rule=Rule.EVASION,
    ),
    "magic_resistance": d.EffectRules(
        modifiers=(m.Advantage(("save",), when=(p.Tagged(("magical",)),)),),
        rule=Rule.MAGIC_RESISTANCE,
    ),
}


@lru_cache(maxsize=256)
def regeneration_rules(line: Regeneration, asks: bool = False, when: p.When = ()) -> d.EffectRules:
    """`when` is whatever else must hold for it to work."""
    stopped, down = p.Has((STOPPED.name,), "self"), p.Is("down", "self")
    works = (p.Is("hurt", "self"), p.Not((stopped,) if line.from_zero else (stopped, down)), *when)
    triggers = [d.Trigger("turn_starts", (d.Heal(str(line.amount)),), works, asks=asks)]
    if line.stopped_by:
        hurt = (p.Took(types=line.stopped_by), p.Not((stopped,)))
        dies = (d.If((down,), (d.Become("dead"),)),) if line.from_zero else ()
        triggers += [
            d.Trigger("damaged", (d.On("self", (STOPPED,)),), hurt),
            d.Trigger("turn_starts", (d.End((STOPPED.name,)), *dies), (stopped,)),
        ]
    modifiers = (m.Grant("rises_again"),) if line.from_zero else ()
    return d.EffectRules(modifiers=modifiers, triggers=tuple(triggers), rule=Rule.REGENERATION)
