"""The bases of everything that is saved, and of the rules' own working."""

import msgspec


class Value(msgspec.Struct, frozen=True, gc=False):
    """Being frozen, it is in no cycle, so the garbage collector needn't track it.

    mypyc drops a class's keywords, so a struct in a compiled module must inherit them from here.
    """


class Record(Value, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Defaults are left out of saved files, so changing one needs a migration."""
