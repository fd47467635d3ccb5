"""The errors that Gridwright raises on purpose. Exported solvers include this module.

A message names no flag. It puts an argument in backticks, as in `work_limit`, and the command line
shows that as its flag.
"""

from __future__ import annotations

__all__ = ["GridwrightError", "InputError", "WrongAnswerError"]


class GridwrightError(Exception):
    """Something that the user can mend; the command line prints it and exits with status 2."""


class InputError(GridwrightError, ValueError):
    """A file or an argument is not what was expected. Prints as `source, line N: reason`."""

    def __init__(self, reason: str, line: int | None = None, source: str | None = None) -> None:
        super().__init__(reason, line, source)
        self.reason, self.line, self.source = reason, line, source

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.source, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.reason}" if place else self.reason


class WrongAnswerError(GridwrightError):
    """A judged output breaks the rules. The message is the reason shown with the verdict."""


def excerpt(text: str, width: int = 40) -> str:
    """Somebody's text made fit for a message: quoted, short, with control characters escaped."""
    return repr(text[:width]) + ("..." if len(text) > width else "")


def printable(text: str) -> str:
    """One line that a terminal shows and does not obey: control characters are spelled out."""
    return "".join(symbol if symbol.isprintable() else ascii(symbol)[1:-1] for symbol in text)
