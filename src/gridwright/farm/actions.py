"""What the farmer can do in a turn.

verb        the first word of an action: `harvest`
action      a verb with its arguments, and one line of a plan: `harvest 1 1 50 2`
area        the cells that an action names, in the order in which they are scanned
"""

import operator
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from gridwright.errors import InputError, excerpt
from gridwright.farm.land import SIZE, cell_at


class Verb(StrEnum):
    PLANT = "plant"
    HARVEST = "harvest"
    DESTROY = "destroy"
    ROAD = "road"
    GROWUP = "growup"
    WARPGATE = "warpgate"
    WORK = "work"


_POINT, _RECTANGLE = ("X", "Y"), ("X1", "Y1", "X2", "Y2")
_PARAMETERS: dict[Verb, tuple[str, ...]] = {
    Verb.PLANT: _POINT,
    Verb.HARVEST: _RECTANGLE,
    Verb.DESTROY: _RECTANGLE,
    Verb.ROAD: _RECTANGLE,
    Verb.GROWUP: ("A",),
    Verb.WARPGATE: _POINT,
    Verb.WORK: (),
}


@dataclass(frozen=True)
class Action:
    """A legal action, with X and Y counted from 1. Anything else raises InputError."""

    verb: Verb
    arguments: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        with suppress(TypeError):  # NumPy's small integers would overflow as cells
            object.__setattr__(self, "arguments", tuple(map(operator.index, self.arguments)))
        if expected := self._unmet_expectation():
            raise InputError(f"expected {expected}, found {excerpt(str(self))}")

    def __str__(self) -> str:
        return " ".join([self.verb, *map(str, self.arguments)])

    @property
    def corners(self) -> tuple[int, ...]:
        """X1, Y1, X2, Y2, where a point is a rectangle of one cell. Empty if there is no area."""
        if self.verb == Verb.GROWUP:
            return ()
        return self.arguments * 2 if _PARAMETERS[self.verb] == _POINT else self.arguments

    def area(self) -> list[int]:
        if not self.corners:
            return []
        x1, y1, x2, y2 = self.corners
        cells: list[int] = []
        for y in range(y1, y2 + 1):
            cells += range(cell_at(x1, y), cell_at(x2, y) + 1)
        return cells

    def _unmet_expectation(self) -> str | None:
        if self.verb not in _PARAMETERS:
            return f"one of {', '.join(Verb)}"
        if len(self.arguments) != len(_PARAMETERS[self.verb]):
            return repr(" ".join([self.verb, *_PARAMETERS[self.verb]]))
        if not all(isinstance(argument, int) for argument in self.arguments):
            return "whole numbers"
        if self.verb == Verb.GROWUP and self.arguments[0] < 0:
            return "A >= 0"
        if not self.corners:
            return None
        x1, y1, x2, y2 = self.corners
        if not all(1 <= coordinate <= SIZE for coordinate in self.corners):
            return f"coordinates from 1 to {SIZE}"
        if x1 > x2 or y1 > y2:
            return "X1 <= X2 and Y1 <= Y2"
        if self.verb == Verb.ROAD and x1 != x2 and y1 != y2:
            return "a straight road"
        return None
