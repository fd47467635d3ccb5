"""The solver's words for the room.

side   the rows or the columns; an H lamp shines along ROWS, a V lamp along COLUMNS
line   one row or one column, such as Line(Side.ROWS, 3)
lamp   the crossing of a row and a column; `lamp[side]` is its line on that side
ask    one experiment: given the lamps to switch on, it returns the number of dark cells
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import NamedTuple

from gridwright.errors import GridwrightError


class Side(IntEnum):
    ROWS = 0
    COLUMNS = 1

    @property
    def other(self) -> Side:
        return Side(1 - self)


class Line(NamedTuple):
    side: Side
    number: int


class Lamp(NamedTuple):
    row: Line
    column: Line


Ask = Callable[[Iterable[Lamp]], int]
LineOrder = dict[Side, list[Line]]


class ImpossibleRepliesError(GridwrightError):
    """The judge has contradicted itself or the rules."""

    def __str__(self) -> str:
        return "no room could give the judge's replies"


def lines_of(side: Side, size: int) -> list[Line]:
    return [Line(side, number) for number in range(size)]


def crossing(one: Line, other: Line) -> Lamp:
    """The lamp on two lines of different sides, given in either order."""
    return Lamp(one, other) if one.side is Side.ROWS else Lamp(other, one)


def by_line(lamps: Iterable[Lamp]) -> dict[Line, list[Lamp]]:
    """Each lamp listed under its row and under its column."""
    groups: dict[Line, list[Lamp]] = {}
    for lamp in lamps:
        for line in lamp:
            groups.setdefault(line, []).append(lamp)
    return groups
