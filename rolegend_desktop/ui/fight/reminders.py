"""One short line on what a condition or an effect does."""

from rolegend_desktop.model.abilities import defences_text, parts_text
from rolegend_desktop.model.effects import Effect, Traits
from rolegend_desktop.model.vocabulary import D20Kind, Edition

D20_KINDS: dict[D20Kind, str] = {"attack": "attacks", "save": "saves", "check": "checks"}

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
    lines = (_CONDITIONS[edition].get(name), _traits(effect.traits, edition))
    return " ".join(filter(None, lines))


def _exhaustion(level: int, edition: Edition) -> str:
    if level == 0:
        return ""
    if level > len(_EXHAUSTION_2014):
        return "Dead."
    if edition == "2024":
        return f"−{2 * level} on d20 rolls; Speed {5 * level} ft lower. Level 6 kills."
    return f"{'; '.join(_EXHAUSTION_2014[:level])}. Level 6 kills."


def _traits(traits: Traits, edition: Edition) -> str:
    clauses = []
    if traits.resistances:
        clauses.append(f"resists {defences_text(traits.resistances)}")
    if (die := traits.d20_bonus) and traits.d20_kinds:
        *others, last = (D20_KINDS[kind] for kind in traits.d20_kinds)
        rolls = f"{', '.join(others)} and {last}" if others else last
        clauses.append(f"{die if die[0] in '+-' else '+' + die} on {rolls}")
    if traits.ac_bonus:
        clauses.append(f"{traits.ac_bonus:+} AC")
    if traits.ongoing:
        clauses.append(f"takes {parts_text(traits.ongoing)} as each of its turns starts")
    if traits.ends_when_incapacitated:
        clauses.append(f"ends if {'Incapacitated' if edition == '2024' else 'Unconscious'}")
    line = "; ".join(clauses).replace("-", "−")
    return f"{line[0].upper()}{line[1:]}." if line else ""
