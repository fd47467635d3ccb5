"""The values that a parameter may take: `0..40`, `16..128:16`, `0.1..50:log`, `a,b,c`, or one.

A program is given text, and a sampler wants numbers. So each kind of range has a `text` for every
number from its `low` to its `high`, and a `number` for every such text.
"""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from gridwright.arena.values import typed
from gridwright.errors import InputError, excerpt

_LARGEST_BOUND = 10**15  # Optuna samples in floating point
_DIGITS = 4  # of the distance between the ends

_NUMBER = r"\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?\s*"
_TWO_DOTS = re.compile(r"(?<!/)\.\.(?!/)")  # but not those of a path, such as `../model`
_DASH = r"(?:[-:;~\N{EN DASH}\N{EM DASH}\N{HORIZONTAL ELLIPSIS}\N{WAVE DASH}]|to|->)"
_MISTYPED = re.compile(rf"{_NUMBER}(?:{_DASH}{_NUMBER})+|.*:log|\w*[\[({{]{_NUMBER}.*")


@dataclass(frozen=True)
class Choices:
    """Values in no order. Their numbers are their places."""

    values: tuple[str, ...]
    low = 0

    @property
    def high(self) -> int:
        return len(self.values) - 1

    def text(self, number: float) -> str:
        return self.values[int(number)]

    def number(self, text: str) -> float | None:
        return self.values.index(text) if text in self.values else None


@dataclass(frozen=True)
class Steps:
    """Evenly spaced values. Their numbers count the steps from the first."""

    first: Decimal
    step: Decimal
    high: int
    low = 0

    def text(self, number: float) -> str:
        return f"{self.first + int(number) * self.step:f}"

    def number(self, text: str) -> float | None:
        if isinstance(typed(text), str):
            return None
        steps = (Decimal(text) - self.first) / self.step
        return int(steps) if 0 <= steps <= self.high and steps == int(steps) else None


@dataclass(frozen=True)
class Span:
    """Real values, or any on a log scale. They are their own numbers."""

    low: float
    high: float
    is_whole: bool
    is_log: bool

    def text(self, number: float) -> str:
        """With no more digits than matter."""
        if self.is_whole:
            return str(math.floor(number + 1e-9))
        scale = min(number, self.high - self.low) if self.is_log else self.high - self.low
        rounded = round(number, _DIGITS - math.ceil(math.log10(scale)))
        return repr(float(min(max(rounded, self.low), self.high)))

    def number(self, text: str) -> float | None:
        value = typed(text)
        if isinstance(value, str) or (self.is_whole and isinstance(value, float)):
            return None
        return value if self.low <= value <= self.high else None


Range = Choices | Steps | Span


def size(values: Range) -> float:
    is_real = isinstance(values, Span) and not values.is_whole
    return math.inf if is_real else values.high - values.low + 1


def middle(values: Range) -> str:
    if isinstance(values, Span) and values.is_log:
        return values.text(math.sqrt(values.low) * math.sqrt(values.high))
    return values.text((values.low + values.high) / 2)


def parse_ranges(params: Mapping[str, str]) -> dict[str, Range]:
    """Raises InputError, also if nothing can vary."""
    ranges = {}
    for name, text in params.items():
        try:
            ranges[name] = _parse_span(text) if _TWO_DOTS.search(text) else _parse_choices(text)
        except ValueError as expected:
            reason = f"expected {expected}, found {excerpt(text)}"
            raise InputError(reason, source=f"parameter {name}") from None
    if all(size(values) == 1 for values in ranges.values()):
        raise InputError("expected a parameter with a range, as in K=0..40, T=0.1..50:log or M=a,b")
    return ranges


def _parse_choices(text: str) -> Choices:
    values = tuple(map(str.strip, text.split(","))) if "," in text else (text,)
    if any(map(_MISTYPED.fullmatch, values)):
        raise ValueError("two dots in a range, as in 0..40 (export a fixed value like this one)")
    if len(values) > 1 and ("" in values or len(set(values)) < len(values)):
        raise ValueError("distinct choices, none empty, as in a,b,c")
    return Choices(values)


def _parse_span(text: str) -> Steps | Span:
    ends, colon, spacing = map(str.strip, text.partition(":"))
    first, _, last = map(str.strip, ends.partition(".."))
    low, high, step = typed(first), typed(last), typed(spacing) if colon else 1
    if isinstance(low, str) or isinstance(high, str) or "..." in text:
        raise ValueError("LOW..HIGH, LOW..HIGH:STEP or LOW..HIGH:log, with numbers")
    if not -_LARGEST_BOUND <= low <= high <= _LARGEST_BOUND:
        raise ValueError(f"LOW at most HIGH, and both within {_LARGEST_BOUND:.0e} of 0")
    is_whole = isinstance(low, int) and isinstance(high, int)
    if step == "log" and low <= 0:
        raise ValueError("LOW above 0 on a log scale")
    if low == high:
        return Steps(Decimal(first), Decimal(1), 0)
    if step == "log" or not (colon or is_whole):
        return Span(low, high, is_whole, is_log=step == "log")
    width = Decimal(last) - Decimal(first)
    if isinstance(step, str) or not width / (2 * _LARGEST_BOUND) <= Decimal(str(step)) <= width:
        raise ValueError("`log` after the colon, or a step above 0 that fits between the ends")
    return Steps(Decimal(first), Decimal(str(step)), int(width / Decimal(str(step))))
