"""Two ways to make part of a case smaller, each with its boldest step first."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def lower_numbers(number: int, least: int) -> Iterator[int]:
    """From `least` to just below `number`, halving the gap: 1, 5, 7 and 8 for 9."""
    gap = number - least
    while gap > 0:
        yield number - gap
        gap //= 2


def portions(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """All the items, then each half, each quarter, and so on down to each one."""
    length = len(items)
    while length:
        yield from (items[start : start + length] for start in range(0, len(items), length))
        length //= 2
