"""DNA, sizes, days, entries and conditions as people type them. Each reader raises InputError."""

import operator
import re
from contextlib import suppress
from fractions import Fraction

from gridwright.dish.formats import MOST_DIGITS
from gridwright.dish.lab.findings import Condition, Measure
from gridwright.dish.rules import DNA_LENGTH, MOST_CHANGE, Dna
from gridwright.errors import InputError, checked_choice, excerpt

_MINUS_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")  # as pasted from a document
_CHANGES = {
    f"{sign}{size}": int(f"{sign}{size}")
    for sign in ("", "+", "-")
    for size in range(MOST_CHANGE + 1)
}
_TIMES = re.compile(r"[xX\N{MULTIPLICATION SIGN}]|(?<!\*)\*(?!\*)")
_WHOLE = re.compile(r"[0-9]+|[0-9]{1,3}(?:[,_][0-9]{3})+")
_POWER = re.compile(r"(?:([0-9]{1,9}(?:\.[0-9]{1,9})?)[eE]\+?|10\^|10\*\*)([0-9]{1,2})")
_ENTRIES = re.compile(r"([0-9]{1,2})(?:-([0-9]{1,2}))?")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_CONDITION = re.compile(
    r"(\w+)([<>=]=?)([-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
)


def parse_dna(text: str) -> Dna:
    """16 changes, with blanks or commas between them, and with or without brackets."""
    words = _words(text.translate(_MINUS_SIGNS))
    for word in words:
        if word not in _CHANGES:
            expected = f"a DNA value from -{MOST_CHANGE} to {MOST_CHANGE}"
            raise InputError(f"expected {expected}, found {excerpt(word)}")
    if len(words) != DNA_LENGTH:
        raise InputError(f"expected {DNA_LENGTH} DNA values, found {len(words)}")
    return tuple(_CHANGES[word] for word in words)


def parse_size(text: str) -> tuple[int, int]:
    """The width and the height in `WxH`; one number is a square."""
    with suppress(InputError):
        sides = [parse_count(side, "cells") for side in _TIMES.split(text, 1)]
        if all(sides):
            return sides[0], sides[-1]
    raise InputError(f"expected a size such as 200x100, at least 1x1, found {excerpt(text)}")


def parse_days(text: str) -> int:
    return parse_count(text, "days")


def parse_count(text: str, unit: str) -> int:
    """A whole number, such as `1000000`, `1,000,000`, `1e6` or `10^6`."""
    word = text.strip()
    if len(word) <= MOST_DIGITS and _WHOLE.fullmatch(word):
        return int(word.replace(",", ""))
    if match := _POWER.fullmatch(word):
        number = Fraction(match[1] or 1) * 10 ** int(match[2])
        if number.denominator == 1:
            return int(number.numerator)
    expected = f"{unit} such as 1000 or 1e18, 0 or more, of at most {MOST_DIGITS} digits"
    raise InputError(f"expected {expected}, found {excerpt(text)}")


def parse_entries(text: str) -> list[int]:
    """Places in the DNA, counted from 0, such as `3,5-7`."""
    entries: set[int] = set()
    for word in _words(text) or [""]:
        match = _ENTRIES.fullmatch(word)
        if not (match and int(match[1]) <= int(match[2] or match[1]) < DNA_LENGTH):
            expected = f"entries from 0 to {DNA_LENGTH - 1}, such as 3,5-7"
            raise InputError(f"expected {expected}, found {excerpt(word)}")
        entries.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return sorted(entries)


def parse_condition(text: str) -> Condition:
    """A measure against a number, such as `activity>0.1`."""
    if not (match := _CONDITION.fullmatch("".join(text.translate(_MINUS_SIGNS).split()))):
        expected = "a condition with <, <=, =, >= or >, such as 'activity>0.1' in quotes"
        raise InputError(f"expected {expected}, found {excerpt(text)}")
    measure = checked_choice("a measure", match[1], Measure)
    return Condition(measure, _COMPARISONS[match[2]], float(match[3]))


def _words(text: str) -> list[str]:
    return text.strip().lstrip("[({").rstrip("])}").replace(",", " ").split()
