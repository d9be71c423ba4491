"""Compares what an older format held with today's structs.

Fields added since are ignored. When a field moves or a struct is renamed, say so here: the pins
themselves never change.
"""

from tests.campaigns.pins import STRUCT

GONE = object()  # In MOVED, for a field whose fact is no longer kept anywhere.

# "Struct.field" of format 1: given today's struct, the value that the field would hold.
MOVED = {}
# A struct of format 1: the name of today's.
RENAMED = {}


def differences(pinned, found, where=""):
    """Each place where `found` doesn't hold the pinned fact."""
    if isinstance(pinned, dict) and STRUCT in pinned:
        name = pinned[STRUCT]
        if type(found).__name__ != RENAMED.get(name, name):
            yield f"{where}: {found!r} is no {name}"
            return
        for field in pinned.keys() - {STRUCT}:
            move = MOVED.get(f"{name}.{field}")
            if move is not GONE:
                value = move(found) if move else getattr(found, field)
                yield from differences(pinned[field], value, f"{where}.{field}")
    elif isinstance(pinned, dict) and list(pinned) == list(found):
        for key, item in pinned.items():
            yield from differences(item, found[key], f"{where}[{key}]")
    elif isinstance(pinned, list) and found is not None and len(pinned) == len(found):
        for index, item in enumerate(pinned):
            yield from differences(item, found[index], f"{where}[{index}]")
    elif isinstance(pinned, dict | list) or pinned != found:
        yield f"{where}: {found!r} was {pinned!r}"


def check(pinned, found, where):
    assert list(differences(pinned, found, where))[:5] == []
