"""What a reading comes to, in a few words that a table of lines can be checked against."""

from msgspec import Struct, structs

from rolegend_desktop.commandbar.intent import Open, Select
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part

_SAID_BARE = {"actors", "ability", "targets", "target", "parts", "creature", "offer", "kind"}


def meaning(reading):
    if reading.problem:
        return "refused"
    if reading.ambiguous:
        return "asks"
    return told(reading.intent.action) + " secret" * reading.intent.secret


def told(value):
    match value:
        case Select(targets):
            return f"select {told(targets)}"
        case Open(feature, text):
            return f"open {feature} {text}".strip()
        case c.Batch():
            return "; ".join(map(told, value.commands))
        case c.AddCreatures():
            return "add " + ",".join(f"{e.name} {e.max_hp}" for e in value.creatures)
        case c.EditCreature():
            return f"edit {value.creature.id} {value.creature.name} ac={value.creature.ac}"
        case Part():
            return " ".join(
                map(str, filter(None, (value.roll or str(value.amount), value.type, *value.tags)))
            )
        case c.Command():
            return " ".join((value.__struct_config__.tag, *_fields(value)))
        case Struct():
            return f"({' '.join(_fields(value))})"
        case dict():
            return ",".join(f"{key}:{told(each)}" for key, each in value.items())
        case tuple():
            parts = value and isinstance(value[0], Part)
            return ("+" if parts else ",").join(map(told, value))
    return str(value)


def _fields(record):
    for field in structs.fields(record):
        value = getattr(record, field.name)
        if value is field.default or (value == field.default and value != 0) or value in ({}, ""):
            continue
        if value is True:
            yield field.name
        else:
            yield told(value) if field.name in _SAID_BARE else f"{field.name}={told(value)}"
