"""The Qt window. It sends commands and draws state; it works out no rule."""

import builtins

import PySide6.QtCore  # noqa: F401

# PySide hooks `import` to read the source of every module, in case it asks for `__feature__`.
# None does, and the reading costs 20 ms of start-up and keeps all that text in memory.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
