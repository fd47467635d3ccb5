"""The values that a parameter may take."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from gridwright.arena.values import typed
from gridwright.errors import InputError, excerpt

_LARGEST_BOUND = 10**15  # Optuna samples in floating point
_TWO_DOTS = re.compile(r"(?<!/)\.\.(?!/)")  # but not those of a path, such as `../model`
_MISTYPED = re.compile(r"[0-9]+-[0-9]+|(?!.*\.\.).*:log")
_DIGITS = 4  # of the distance between the ends


@dataclass(frozen=True)
class Choices:
    values: tuple[str, ...]

    @property
    def size(self) -> float:
        return len(self.values)

    @property
    def middle(self) -> str:
        return self.values[(len(self.values) - 1) // 2]


@dataclass(frozen=True)
class Span:
    low: float
    high: float
    is_whole: bool
    is_log: bool

    @property
    def size(self) -> float:
        return self.high - self.low + 1 if self.is_whole else math.inf

    @property
    def middle(self) -> str:
        low, high = self.low, self.high
        return self.text(math.sqrt(low) * math.sqrt(high) if self.is_log else (low + high) / 2)

    def text(self, value: float) -> str:
        """A value as a program is given it, with no more digits than matter."""
        if self.is_whole:
            return str(math.floor(value + 1e-9))
        scale = min(value, self.high - self.low) if self.is_log else self.high - self.low
        rounded = round(value, _DIGITS - math.ceil(math.log10(scale)))
        return repr(float(min(max(rounded, self.low), self.high)))


Range = Choices | Span


def parse_ranges(params: Mapping[str, str]) -> dict[str, Range]:
    """Raises InputError, also if nothing can vary."""
    ranges = {name: _parse_range(name, text) for name, text in params.items()}
    if all(each.size == 1 for each in ranges.values()):
        raise InputError("expected a parameter with a range, as in K=0..40, T=0.1..50:log or M=a,b")
    return ranges


def _parse_range(name: str, text: str) -> Range:
    def refusal(expected: str) -> InputError:
        return InputError(f"expected {expected}, found {excerpt(text)}", source=f"parameter {name}")

    if _MISTYPED.fullmatch(text):
        raise refusal("two dots in a range, as in 0..40")
    if not _TWO_DOTS.search(text):
        values = tuple(map(str.strip, text.split(","))) if "," in text else (text,)
        if len(values) > 1 and ("" in values or len(set(values)) < len(values)):
            raise refusal("distinct choices, none empty, as in a,b,c")
        return Choices(values)
    bounds, colon, scale = text.strip().partition(":")
    low, _, high = map(typed, map(str.strip, bounds.partition("..")))
    if isinstance(low, str) or isinstance(high, str) or "..." in text or (colon and scale != "log"):
        raise refusal("LOW..HIGH or LOW..HIGH:log, with two numbers")
    if not -_LARGEST_BOUND <= low <= high <= _LARGEST_BOUND:
        raise refusal(f"LOW at most HIGH, and both within {_LARGEST_BOUND:.0e} of 0")
    if colon and low <= 0:
        raise refusal("LOW above 0 on a log scale")
    is_whole = isinstance(low, int) and isinstance(high, int)
    return Choices((str(low),)) if low == high else Span(low, high, is_whole, bool(colon))
