"""Checks of the numbers that callers pass in. Each returns its value or raises InputError."""

import math
from numbers import Integral

from gridwright.errors import InputError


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
