"""What each condition does to rolls and damage. An edition's name is a tag of every situation."""

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.abilities import Defence

_IN_2024, _IN_2014 = p.Tagged(("2024",)), p.Tagged(("2014",))
_NEAR, _INITIATIVE = p.Tagged(("near",)), p.Tagged(("initiative",))
_UNSEEN = p.Not((p.Senses(("sees_invisible",)),))

_EXPOSED = m.Advantage(("attacked",))
_HINDERED = m.Disadvantage(("attack",))
_STILL = m.Grant("speed_zero")
_HELPLESS = m.Automatic(("save",), False, when=(p.Tagged(("str", "dex")),))
_DEFENCELESS = m.Grant("critical_when_hit", when=(_NEAR,))

CONDITION_MODIFIERS: dict[str, tuple[m.Modifier, ...]] = {
    "blinded": (_HINDERED, _EXPOSED),
    "charmed": (),
    "deafened": (),
    "frightened": (m.Disadvantage(("attack", "check")),),
    "grappled": (
        _STILL,
        # With no grappler on record, its source is the bearer, and nobody can be ruled out.
        m.Disadvantage(
            ("attack",), when=(_IN_2024, p.Not((p.Is("source"), p.Is("self", who="source"))))
        ),
    ),
    "incapacitated": (),
    "invisible": (
        m.Advantage(("attack",), when=(_UNSEEN,)),
        m.Disadvantage(("attacked",), when=(_UNSEEN,)),
        m.Advantage(("check",), when=(_IN_2024, _INITIATIVE)),
    ),
    "paralyzed": (_EXPOSED, _HELPLESS, _DEFENCELESS, _STILL),
    "petrified": (
        _EXPOSED,
        _HELPLESS,
        _STILL,
        m.Defend("resistance", (Defence("all"),)),
        m.Defend("immunity", (Defence("poison"),), when=(_IN_2014,)),
        m.ImmuneTo(("poisoned",)),
    ),
    "poisoned": (m.Disadvantage(("attack", "check")),),
    "prone": (
        _HINDERED,
        m.Advantage(("attacked",), when=(_NEAR,)),
        m.Disadvantage(("attacked",), when=(p.Not((_NEAR,)),)),
    ),
    "restrained": (
        _HINDERED,
        _EXPOSED,
        _STILL,
        m.Disadvantage(("save",), when=(p.Tagged(("dex",)),)),
    ),
    "stunned": (_EXPOSED, _HELPLESS),
    "unconscious": (_EXPOSED, _HELPLESS, _DEFENCELESS, _STILL),
}
# For any of the conditions that incapacitate.
WHILE_INCAPACITATED = (m.Disadvantage(("check",), when=(_IN_2024, _INITIATIVE)),)
CONDITION_ENDINGS: dict[str, tuple[d.Moment, ...]] = {
    "grappled": ("source_incapacitated", "source_dies"),
}
