"""Sides, lines and lamps."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from gridwright.errors import GridwrightError


class Side(IntEnum):
    ROWS = 0
    COLUMNS = 1

    @property
    def other(self) -> Side:
        return SIDES[1 - self]


SIDES = tuple(Side)


class Line:
    """Made only by `line_at`, once each, so that lines are hashed by identity, which is fast."""

    def __init__(self, side: Side, number: int) -> None:
        self.side, self.number = side, number

    def __lt__(self, other: Line) -> bool:
        return (self.side, self.number) < (other.side, other.number)

    def __repr__(self) -> str:
        return f"Line({self.side.name}, {self.number})"


class Lamp(NamedTuple):
    row: Line
    column: Line


Ask = Callable[[Iterable[Lamp]], int]  # the cells left dark with these lamps on
LineOrder = dict[Side, list[Line]]


class ImpossibleRepliesError(GridwrightError):
    """The judge has contradicted itself or the rules."""

    def __str__(self) -> str:
        return "no room could give the judge's replies"


@cache
def line_at(side: Side, number: int) -> Line:
    return Line(side, number)


def lines_of(side: Side, size: int) -> list[Line]:
    return [line_at(side, number) for number in range(size)]


def crossing(one: Line, other: Line) -> Lamp:
    """The lamp on two lines of different sides, given in either order."""
    return Lamp(one, other) if one.side is Side.ROWS else Lamp(other, one)


def block(lines: Iterable[Line], others: Collection[Line]) -> list[Lamp]:
    """Every lamp where one of the lines crosses one of the others."""
    return [crossing(line, other) for line in lines for other in others]


def by_line(lamps: Iterable[Lamp]) -> dict[Line, list[Lamp]]:
    """Each lamp listed under its row and under its column."""
    groups: dict[Line, list[Lamp]] = {}
    for lamp in lamps:
        for line in lamp:
            groups.setdefault(line, []).append(lamp)
    return groups
