"""The errors that Gridwright raises on purpose, and the checks of arguments that raise them.

Exported solvers include this module, so it runs on PyPy 3.9.

A message names no flag. It puts an argument in backticks, as in `work_limit`, and the command line
shows that as its flag.
"""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import Enum
from numbers import Integral
from typing import TypeVar

__all__ = ["GridwrightError", "InputError", "WrongAnswerError"]

BAD_INPUT_STATUS = 2

Member = TypeVar("Member", bound=Enum)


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


def shell_line(words: Iterable[str]) -> str:
    """A printable line that gives a shell these very words: `a 'b c' $'d\\x0ae'`."""
    import shlex

    def quoted(word: str) -> str:
        if word.isprintable():
            return shlex.quote(word)
        plain = set(range(32, 127)) - set(b"'\\!")
        spelled = (chr(byte) if byte in plain else f"\\x{byte:02x}" for byte in os.fsencode(word))
        return f"$'{''.join(spelled)}'"

    return " ".join(map(quoted, words))


def checked_integer(name: str, value: object, least: int, most: float = math.inf) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    span = f"of {least} or more" if most == math.inf else f"from {least} to {most}"
    raise InputError(f"expected {name} to be an integer {span}, found {value!r}")


def checked_limit(name: str, value: object) -> float:
    """Infinity passes, and means no limit."""
    if isinstance(value, (int, float)) and value > 0:
        return value
    raise InputError(f"expected {name} to be a number above 0, found {value!r}")


def checked_choice(name: str, value: object, choices: type[Member]) -> Member:
    """The member that `value` is or spells. Raises InputError."""
    if value not in list(choices):
        raise InputError(f"expected {name} among {', '.join(map(str, choices))}, found {value!r}")
    return choices(value)


@contextmanager
def exit_on_bad_input() -> Iterator[None]:
    """For an exported file: a GridwrightError ends it as it would end the command line."""
    try:
        yield
    except GridwrightError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT_STATUS)
