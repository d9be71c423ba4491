"""One short line on what a condition or an effect does."""

import re
from collections.abc import Sequence

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import defences_text, parts_text
from rolegend_desktop.model.effects import Effect, effect_title
from rolegend_desktop.model.vocabulary import D20Kind, Edition
from rolegend_desktop.wording.phrases import listed, skill_title

D20_KINDS: dict[D20Kind, str] = {"attack": "attacks", "save": "saves", "check": "checks"}

_ROLLS = {
    "attack": "attacks",
    "attacked": "attacks against it",
    "save": "saves",
    "check": "checks",
    "ac": "AC",
    "max_hp": "hit point maximum",
}
_DEFENDS = {"resistance": "resists", "vulnerability": "vulnerable to", "immunity": "immune to"}
_QUALITIES = {
    "half_damage_dealt": "deals half damage",
    "half_damage_taken": "takes half damage",
    "maximum_healing": "healing dice are at their highest",
    "maximum_stays_down": "a rest doesn’t restore its maximum",
    "no_healing": "can’t regain hit points",
    "no_long_rest": "gains nothing from a long rest",
    "no_reactions": "no Reactions",
    "no_short_rest": "gains nothing from a short rest",
    "no_spells": "can’t cast spells",
    "no_temp_hp": "can’t gain temporary hit points",
    "speed_zero": "Speed 0",
}
_MOMENTS = {
    "turn_starts": "as each of its turns starts",
    "turn_ends": "as each of its turns ends",
    "source_turn_starts": "as each of its source’s turns starts",
    "source_turn_ends": "as each of its source’s turns ends",
    "expires": "when its time is up",
    "each_day": "each day",
    "long_rest": "on a long rest",
    "hits": "more on a hit",
    "attacks": "when it attacks",
    "attacked": "when it is attacked",
    "casts": "when it casts a spell",
    "damaged": "when it takes damage",
    "healed": "when it is healed",
    "incapacitated": "if Incapacitated",
}

_EXPOSED = "attacks on it have Advantage"
_HELPLESS = f"fails Str and Dex saves; {_EXPOSED}"
_CRITICAL = "hits from within 5 ft are critical"
_BOTH_EDITIONS = {
    "blinded": f"Can’t see; attacks with Disadvantage; {_EXPOSED}.",
    "charmed": "Can’t attack or aim harm at the charmer, who has Advantage on social checks.",
    "deafened": "Can’t hear, and fails any check that needs hearing.",
    "frightened": "Disadvantage on attacks and checks while the source is in sight; "
    "can’t move closer to it.",
    "paralyzed": f"Can’t act, move or speak; {_HELPLESS}; {_CRITICAL}.",
    "poisoned": "Disadvantage on attacks and ability checks.",
    "prone": "Attacks with Disadvantage; attacks on it have Advantage within 5 ft, else "
    "Disadvantage. Standing takes half its Speed.",
    "restrained": f"Speed 0; Disadvantage on attacks and Dex saves; {_EXPOSED}.",
    "unconscious": f"Unaware and Prone; can’t act or move; {_HELPLESS}; {_CRITICAL}.",
    "shield": "No damage from Magic Missile.",
    "hex": "The caster’s hits deal 1d6 more necrotic; Disadvantage on checks of one ability.",
}
_CONDITIONS: dict[Edition, dict[str, str]] = {
    "2024": _BOTH_EDITIONS
    | {
        "grappled": "Speed 0; Disadvantage on attacks at anyone but the grappler, who can drag it.",
        "incapacitated": "No action, Bonus Action or Reaction; can’t speak or concentrate; "
        "Disadvantage on Initiative.",
        "invisible": "Advantage on attacks and Initiative; attacks on it have Disadvantage, "
        "unless it can be seen.",
        "petrified": f"Can’t act or move; resists all damage; can’t be Poisoned; {_HELPLESS}.",
        "stunned": f"Can’t act or speak; {_HELPLESS}.",
        "hunter's mark": "The caster’s hits deal 1d6 more force.",
    },
    "2014": _BOTH_EDITIONS
    | {
        "grappled": "Speed 0, until the grappler is Incapacitated or out of reach.",
        "incapacitated": "No actions or reactions, and can’t concentrate.",
        "invisible": "Attacks with Advantage; attacks on it have Disadvantage.",
        "petrified": f"Can’t act or move; resists all damage; immune to poison; {_HELPLESS}.",
        "stunned": f"Can’t act or move, and can barely speak; {_HELPLESS}.",
        "hunter's mark": "The caster’s weapon hits deal 1d6 more.",
    },
}
_EXHAUSTION_2014 = (
    "Disadvantage on checks",
    "half Speed",
    "Disadvantage on attacks and saves",
    "half the hit point maximum",
    "Speed 0",
)


def reminder(effect: Effect | str, edition: Edition) -> str:
    """Takes an effect, a name in any case, or "Exhaustion 3". Empty if there is nothing to say."""
    if isinstance(effect, str):
        effect = Effect(effect)
    name = effect.name.casefold()
    word, _, level = name.partition(" ")
    if word == "exhaustion" and level.isdecimal():
        return _exhaustion(int(level), edition)
    lines = (_CONDITIONS[edition].get(name), rules_text(effect.rules))
    return " ".join(filter(None, lines))


def _exhaustion(level: int, edition: Edition) -> str:
    if level == 0:
        return ""
    if level > len(_EXHAUSTION_2014):
        return "Dead."
    if edition == "2024":
        return f"−{2 * level} on d20 rolls; Speed {5 * level} ft lower. Level 6 kills."
    return f"{'; '.join(_EXHAUSTION_2014[:level])}. Level 6 kills."


def rules_text(rules: d.EffectRules) -> str:
    clauses = [
        *map(effect_title, rules.conditions),
        *map(_modifier, rules.modifiers),
        *map(_trigger, rules.triggers),
        *(f"ends {_MOMENTS[moment]}" for moment in rules.ends_on if moment in _MOMENTS),
        *(f"can use {ability.name}" for ability in rules.grants),
        rules.note.rstrip("."),
    ]
    line = re.sub(r"-(?=\d)", "−", "; ".join(dict.fromkeys(filter(None, clauses))))
    return f"{line[0].upper()}{line[1:]}." if line else ""


def _modifier(modifier: m.Modifier) -> str:
    words = [w for q in modifier.when if isinstance(q, p.Tagged) for w in q.words]
    which = f" ({', '.join(map(skill_title, words))})" if words else ""
    which = which or (" in some cases" if modifier.when else "")
    match modifier:
        case m.Advantage() | m.Disadvantage():
            return f"{type(modifier).__name__} on {_rolls(modifier.on)}{which}"
        case m.Automatic():
            return f"{'succeeds on' if modifier.success else 'fails'} {_rolls(modifier.on)}{which}"
        case m.Add():
            amount = modifier.amount if modifier.amount[0] in "+-" else f"+{modifier.amount}"
            link = "" if modifier.on in (("ac",), ("max_hp",), ("damage",)) else " on"
            return f"{amount}{link} {_rolls(modifier.on)}{which}"
        case m.LeastAc():
            return f"AC at least {modifier.ac}"
        case m.Sized():
            return modifier.size.capitalize()
        case m.Defend():
            return f"{_DEFENDS[modifier.kind]} {defences_text(modifier.against)}{which}"
        case m.ImmuneTo():
            return f"immune to {', '.join(map(effect_title, modifier.names))}{which}"
        case m.Forbid():
            return f"can’t use {', '.join(modifier.names)}"
        case m.Grant():
            return _QUALITIES.get(modifier.quality, "")
    return ""


def _rolls(topics: Sequence[str]) -> str:
    return listed([_ROLLS.get(topic, topic) for topic in topics], at_most=9)


def _trigger(trigger: d.Trigger) -> str:
    when, step = _MOMENTS.get(trigger.on), next(d.walk(trigger.steps), None)
    match step:
        case d.Damage() if when and step.parts:
            verb = "deals" if trigger.on == "hits" else "takes"
            return f"{verb} {parts_text(step.parts)} {when}"
        case d.Save() if when:
            return f"{step.abilities[0].capitalize()} save, DC {step.dc}, {when}"
        case d.Heal(amount=str(amount)) if when:
            return f"regains {amount} {when}"
        case d.End() if when:
            return f"ends {when}"
    return ""
