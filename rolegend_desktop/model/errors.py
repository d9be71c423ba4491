"""Errors that are the user's to read. Anything else is a bug, and reaches the top-level handler."""

from typing import NoReturn

from rolegend_desktop.model.rules import Rule


class UserError(Exception):
    """Says what is wrong and what to do, in one line. Nothing has changed."""


class Refused(UserError):
    """The rules forbid the command."""

    def __init__(self, message: str, rule: Rule | None = None) -> None:
        super().__init__(message)
        self.rule = rule


def refuse(message: str) -> NoReturn:
    raise Refused(message)


class TextError(UserError):
    """Typed text can't be read; text[start:end] is at fault."""

    def __init__(self, message: str, start: int, end: int) -> None:
        super().__init__(message)
        self.start = start
        self.end = end
