"""Compares what an older format held with today's structs.

Fields added since are ignored. When a field moves or a struct is renamed, say so here: the pins
themselves never change.
"""

from msgspec.structs import replace

from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model.effects import SaveEnds, Traits
from rolegend_desktop.model.vocabulary import feature_id
from tests.campaigns.pins import STRUCT, in_full

GONE = object()  # In MOVED, for a field whose fact is no longer kept anywhere.

STOPPED = "Regeneration stopped"


def traits_of(effect):
    """Format 1's traits, read back out of the effect's rules."""
    added = [each for each in effect.rules.modifiers if isinstance(each, m.Add) and not each.when]
    die = next((each for each in added if each.on != ("ac",)), None)
    steps = {trigger.on: trigger.steps[0] for trigger in effect.rules.triggers}
    return Traits(
        next((x.against for x in effect.rules.modifiers if isinstance(x, m.Defend)), ()),
        die and die.amount,
        die.on if die else ("attack", "save"),
        next((int(each.amount) for each in added if each.on == ("ac",)), 0),
        steps["turn_starts"].parts if "turn_starts" in steps else (),
        "incapacitated" in steps,
    )


# "Struct.field" of format 1: given today's struct, the value that the field would hold.
MOVED = {
    "Creature.effects": lambda now: [each for each in now.effects if each.name != STOPPED],
    "Creature.regeneration_stopped": lambda now: any(e.name == STOPPED for e in now.effects),
    "Effect.traits": traits_of,
    "OngoingDue.parts": lambda now: now.first.parts,
    "RegenerationDue.amount": lambda now: int(now.first.amount),
    "SaveEndsDue.save": lambda now: SaveEnds(now.first.abilities[0], now.first.dc),
    "SaveRolled.purpose": lambda now: now.purpose.replace("last_chance", "undead_fortitude"),
    "SaveRolled.name": lambda now: "" if now.purpose == "last_chance" else now.name,
    "Spared.feature": lambda now: feature_id(now.feature),
}
# A struct of format 1: the name of today's.
RENAMED = dict.fromkeys(("OngoingDue", "RegenerationDue", "SaveEndsDue"), "EffectDue")


def as_upgraded(pinned, found):
    """A monster gains counters from its block, and loses the extras that now play themselves."""
    if not (pinned["block"] and found.abilities):
        return pinned, found
    played = str([ability.steps or ability.always for ability in found.abilities])
    attacks = [
        line | {"extras": [e for e in line["extras"] if f"'{e['parts'][0]['roll']}'" not in played]}
        for line in pinned["attacks"]
    ]
    counters = found.counters[: len(pinned["counters"])]
    return pinned | {"attacks": attacks}, replace(found, counters=counters)


def differences(pinned, found, number, where=""):
    """Each place where `found` doesn't hold the pinned fact."""
    if isinstance(pinned, dict) and STRUCT in pinned:
        name = pinned[STRUCT]
        if type(found).__name__ != RENAMED.get(name, name):
            yield f"{where}: {found!r} is no {name}"
            return
        if name == "Creature" and number == 1:
            pinned, found = as_upgraded(pinned, found)
        for field in pinned.keys() - {STRUCT}:
            move = MOVED.get(f"{name}.{field}") if number == 1 else None
            if move is not GONE:
                value = move(found) if move else getattr(found, field)
                yield from differences(pinned[field], value, number, f"{where}.{field}")
    elif isinstance(pinned, dict) and list(pinned) == list(map(str, found)):
        for key, item in found.items():
            yield from differences(pinned[str(key)], item, number, f"{where}[{key}]")
    elif isinstance(pinned, list) and found is not None and len(pinned) == len(found):
        for index, item in enumerate(pinned):
            yield from differences(item, found[index], number, f"{where}[{index}]")
    elif isinstance(pinned, dict | list) or pinned != in_full(found):
        yield f"{where}: {found!r} was {pinned!r}"


def check(pinned, found, where, number=1):
    assert list(differences(pinned, found, number, where))[:5] == []
