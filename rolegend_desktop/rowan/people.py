"""How to speak of a creature: its name, its pronouns, and what it is made of."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rolegend_desktop.model.action import Portrait
from rolegend_desktop.model.creature import Pronouns
from rolegend_desktop.model.vocabulary import Status

SUBJECT_SLOTS = ("who", "whose", "they", "them", "their", "themself")

_PRONOUNS: dict[Pronouns, tuple[str, str, str, str]] = {
    "they": ("they", "them", "their", "themself"),
    "she": ("she", "her", "her", "herself"),
    "he": ("he", "him", "his", "himself"),
    "it": ("it", "it", "its", "itself"),
}
# The first row with a word of the creature's type or name wins.
_BODIES = (
    ("swarm", "swarm"),
    ("bone", "skeleton skeletal skull flameskull lich demilich dracolich"),
    ("spirit", "ghost specter spectre wraith banshee wisp phantom poltergeist"),
    ("corpse", "zombie ghoul ghast mummy wight"),
    ("construct", "construct golem animated automaton"),
    ("ooze", "ooze pudding jelly"),
    ("plant", "plant treant shrub"),
    ("", "undead elemental"),
    ("person flesh", "humanoid goblinoid"),
    ("flesh", "beast dragon giant monstrosity fey fiend celestial aberration"),
)
_WORDS = [(frozenset(tags.split()), frozenset(words.split())) for tags, words in _BODIES]
_PERSON = frozenset({"person", "flesh"})


@lru_cache(maxsize=512)
def _body(description: str) -> frozenset[str] | None:
    words = re.findall(r"[^\W\d]+", description.casefold())
    return next((tags for tags, known in _WORDS if not known.isdisjoint(words)), None)


def traits(portrait: Portrait) -> frozenset[str]:
    """The tags that lines about it may rely on. An unknown monster is given no body at all."""
    if portrait.kind == "character":
        # A character's name is only a name: Ghost the rogue bleeds like anyone.
        body = _body(portrait.type)
        tags = (_PERSON if body is None else body) | {"hero"}
    else:
        description = f"{portrait.type} {portrait.species or portrait.name}"
        tags = (_body(description) or frozenset()) | {"monster"}
    alert = portrait.status is Status.UP and not portrait.incapacitated
    return tags | {"alert"} if alert else tags


def spoken_name(portrait: Portrait) -> str:
    """Lines are read aloud, so they use the name that the players know."""
    if portrait.alias:
        return portrait.alias
    one_of_a_kind = portrait.name.casefold() == portrait.species.casefold()
    if one_of_a_kind and not portrait.name.casefold().startswith("the "):
        return f"the {portrait.name}"
    return portrait.name


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def subject_slots(
    portrait: Portrait, agent: Portrait | None, used: Sequence[str]
) -> dict[str, str]:
    """`used` are the slots of the line, in order."""
    name = spoken_name(portrait)
    slots = dict(
        zip(SUBJECT_SLOTS, (name, f"{name}’s", *_PRONOUNS[portrait.pronouns]), strict=True)
    )
    first = next((slot for slot in used if slot in slots), "")
    # A line can't open on a pronoun that might mean the attacker, or the weapon.
    unclear = portrait.pronouns in ("it", agent and agent.pronouns)
    if unclear and first in ("they", "them", "their"):
        slots[first] = slots["whose" if first == "their" else "who"]
    return slots


def agent_slots(portrait: Portrait) -> dict[str, str]:
    name = spoken_name(portrait)
    return {"by": name, "by.whose": f"{name}’s", "by.their": _PRONOUNS[portrait.pronouns][2]}
