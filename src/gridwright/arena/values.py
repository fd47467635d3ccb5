"""Values to and from text. A parameter or a `[DATA]` value is text, unless plainly a number."""

import math
import re
import shlex

Value = int | float | str

# No leading zero, as 007 is a name. An integer fits 64 bits, as JSON's readers commonly need.
_INTEGER = re.compile(r"[-+]?(0|[1-9][0-9]{0,17})")
_REAL = re.compile(r"[-+]?((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")


def typed(text: str) -> Value:
    """`12` and `1e-3` are numbers. `nan` and `inf`, which JSON lacks, stay text."""
    if _INTEGER.fullmatch(text):
        return int(text)
    is_real = _REAL.fullmatch(text) and not text.lstrip("+-").isdigit()
    return float(text) if is_real and math.isfinite(float(text)) else text


def shown(value: object) -> object:
    """A row's value as a table shows it: parameters as `K=3 M=a`, and others as they are."""
    if isinstance(value, dict):
        return " ".join(f"{name}={shlex.quote(str(each))}" for name, each in value.items()) or None
    return value


def shown_share(share: float) -> str:
    return f"{share:.2%}"


def shown_change(change: float, measure: str = "score", scale: float | None = None) -> str:
    """With more places if `scale`, or else the change, is so small that it would seem to be 0."""
    unit, factor = ("%", 100) if measure == "relative" else ("", 1)
    size = factor * abs(scale or change)
    places = max(4, 1 - math.floor(math.log10(size))) if 0 < size < 0.05 else 2
    return f"{factor * change:+,.{places}f}{unit}"


def shown_interval(low: float, high: float, measure: str = "score") -> str:
    return " to ".join(shown_change(end, measure, max(-low, high)) for end in (low, high))
