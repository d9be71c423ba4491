"""The base of everything that is saved."""

import msgspec


class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Defaults are left out of saved files, so changing one needs a migration.

    Being frozen, a record is in no cycle, so the garbage collector needn't track it.
    """
