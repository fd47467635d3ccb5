"""Seeded rooms of many kinds.

bias    the chance that a random lamp is H
design  a function that says, for a row and a column, whether that lamp is H

A seed names the same room in every release and on every Python. So designs draw only from
`Random.random()`, whose sequence is guaranteed, and avoid the platform's trigonometry.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from math import isqrt
from random import Random
from typing import Annotated

from gridwright.bulbs.rules import Room, check_size
from gridwright.errors import InputError

Design = Callable[[int, int], bool]


class Kind(StrEnum):
    RANDOM = "random"
    V_ROW = "v-row"
    H_COLUMN = "h-column"
    CHECKERS = "checkers"
    DIAGONALS = "diagonals"
    TRIANGLES = "triangles"
    CIRCLE = "circle"
    RINGS = "rings"
    RAYS = "rays"
    HALVES = "halves"


@dataclass(frozen=True)
class _Designer:
    """Draws the design of each kind."""

    size: int
    bias: float | None
    rng: Random

    def below(self, bound: int) -> int:
        return int(self.rng.random() * bound)

    def toss(self) -> bool:
        return self.rng.random() < 0.5

    def random(self, usual_bias: float = 0.5) -> Design:
        bias = usual_bias if self.bias is None else self.bias
        return lambda row, column: self.rng.random() < bias

    def v_row(self) -> Design:
        odd, rest = self.below(self.size), self.random()
        return lambda row, column: row != odd and rest(row, column)

    def h_column(self) -> Design:
        odd, rest = self.below(self.size), self.random()
        return lambda row, column: column == odd or rest(row, column)

    def halves(self) -> Design:
        stacked, lamp = self.toss(), self.random(usual_bias=0.9)
        return lambda row, column: (
            lamp(row, column) == (2 * (row if stacked else column) < self.size)
        )

    def checkers(self) -> Design:
        block, phase = 1 + self.below(max(2, self.size // 5)), self.toss()
        return lambda row, column: (row // block + column // block) % 2 == phase

    def diagonals(self) -> Design:
        width, phase = 1 + self.below(max(2, self.size // 5)), self.toss()
        slope = 1 if self.toss() else -1
        return lambda row, column: (row + slope * column) // width % 2 == phase

    def triangles(self) -> Design:
        mirrored, phase = self.toss(), self.toss()
        return lambda row, column: (row < (self.size - 1 - column if mirrored else column)) == phase

    def circle(self) -> Design:
        distance, phase = self._distance_from_somewhere(), self.toss()
        radius = self.size // 3 + self.below(self.size // 2)
        return lambda row, column: (distance(row, column) < radius) == phase

    def rings(self) -> Design:
        distance, width = self._distance_from_somewhere(), 1 + self.below(max(2, self.size // 8))
        return lambda row, column: distance(row, column) // width % 2 == 0

    def rays(self) -> Design:
        """Straight cuts through one point; the kind of lamp changes at each."""
        top, left = self.below(self.size), self.below(self.size)
        cuts = [(self.below(201) - 100, self.below(201) - 100) for _ in range(2 + self.below(9))]
        return lambda row, column: (
            sum(a * (row - top) > b * (column - left) for a, b in cuts) % 2 == 0
        )

    def _distance_from_somewhere(self) -> Callable[[int, int], int]:
        """The distance from the middle, a corner or the middle of a wall."""
        top, left = (self.below(3) * (self.size - 1) // 2 for _ in range(2))
        return lambda row, column: isqrt((row - top) ** 2 + (column - left) ** 2)


_BIASED: dict[Kind, Callable[[_Designer], Design]] = {
    Kind.RANDOM: _Designer.random,
    Kind.V_ROW: _Designer.v_row,
    Kind.H_COLUMN: _Designer.h_column,
    Kind.HALVES: _Designer.halves,
}
_DESIGNS: dict[Kind, Callable[[_Designer], Design]] = {
    **_BIASED,
    Kind.CHECKERS: _Designer.checkers,
    Kind.DIAGONALS: _Designer.diagonals,
    Kind.TRIANGLES: _Designer.triangles,
    Kind.CIRCLE: _Designer.circle,
    Kind.RINGS: _Designer.rings,
    Kind.RAYS: _Designer.rays,
}


def generate(
    seed: int,
    *,
    size: Annotated[int, "Rows and columns, from 3 to 100."] = 100,
    kind: Annotated[Kind, "The family of the room."] = Kind.RANDOM,
    bias: Annotated[
        float | None, "The chance that a random lamp is H: 0.5 if not given, 0.9 for halves."
    ] = None,
) -> Room:
    """The room that a seed names. Raises InputError."""
    check_size(size)
    if seed < 0:
        raise InputError(f"expected a seed of 0 or more, found {seed}")
    if kind not in _DESIGNS:
        raise InputError(f"expected a kind among {', '.join(Kind)}, found {kind!r}")
    if bias is not None and kind not in _BIASED:
        raise InputError(f"expected no bias for {kind}; it applies to {', '.join(_BIASED)}")
    if bias is not None and not 0 <= bias <= 1:
        raise InputError(f"expected a bias from 0 to 1, found {bias}")
    is_horizontal = _DESIGNS[kind](_Designer(size, bias, Random(seed)))
    lines = range(size)
    return Room(tuple("".join("H" if is_horizontal(r, c) else "V" for c in lines) for r in lines))
