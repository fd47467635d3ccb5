"""Checks of the values that callers pass in. Each returns its value or raises InputError."""

import math
from enum import Enum
from numbers import Integral
from typing import TypeVar

from gridwright.errors import InputError

Choice = TypeVar("Choice", bound=Enum)


def checked_integer(name: str, value: object, least: int, most: float = math.inf) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    span = f"of {least} or more" if most == math.inf else f"from {least} to {most}"
    raise InputError(f"expected {name} to be an integer {span}, found {value!r}")


def checked_limit(name: str, value: object) -> float:
    """Infinity passes, and means no limit."""
    if isinstance(value, int | float) and value > 0:
        return value
    raise InputError(f"expected {name} to be a number above 0, found {value!r}")


def checked_choice(name: str, value: object, choices: type[Choice]) -> Choice:
    """The member that `value` is or spells. Raises InputError."""
    if value not in list(choices):
        raise InputError(f"expected {name} among {', '.join(map(str, choices))}, found {value!r}")
    return choices(value)
