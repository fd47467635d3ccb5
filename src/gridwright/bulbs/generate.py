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
from gridwright.errors import InputError, checked_integer, excerpt

USUAL_HARD_LINES = 3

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
    H_ROW = "h-row"
    V_COLUMN = "v-column"
    LONE_LAMPS = "lone-lamps"
    SINGLE_ANSWER = "single-answer"
    SHUFFLED_TRIANGLES = "shuffled-triangles"
    GRADIENT = "gradient"
    QUADRANTS = "quadrants"
    STRIPES = "stripes"
    BANDS = "bands"
    BLURRED_TRIANGLES = "blurred-triangles"
    HARD_LINES = "hard-lines"


@dataclass(frozen=True)
class _Designer:
    """Draws the design of each kind."""

    size: int
    bias: float | None
    lines: int | None
    rng: Random

    def below(self, bound: int) -> int:
        return int(self.rng.random() * bound)

    def toss(self) -> bool:
        return self.rng.random() < 0.5

    def shuffled_lines(self) -> list[int]:
        return sorted(range(self.size), key=lambda _: self.rng.random())

    def random(self, usual_bias: float = 0.5) -> Design:
        bias = usual_bias if self.bias is None else self.bias
        return lambda row, column: self.rng.random() < bias

    def v_row(self) -> Design:
        odd, rest = self.below(self.size), self.random()
        return lambda row, column: row != odd and rest(row, column)

    def h_column(self) -> Design:
        odd, rest = self.below(self.size), self.random()
        return lambda row, column: column == odd or rest(row, column)

    def h_row(self) -> Design:
        odd, rest = self.below(self.size), self.random()
        return lambda row, column: row == odd or rest(row, column)

    def v_column(self) -> Design:
        odd, rest = self.below(self.size), self.random()
        return lambda row, column: column != odd and rest(row, column)

    def lone_lamps(self) -> Design:
        """One H at a random place in each row, among V; or one V in each column, among H."""
        places, by_row = [self.below(self.size) for _ in range(self.size)], self.toss()
        return lambda row, column: column == places[row] if by_row else row != places[column]

    def single_answer(self) -> Design:
        """One H a row among V, or one V a column among H, which alone can light the room.

        The other side must have no answer, so those lamps all lie on one line across it.
        """
        odd = self.below(self.size)
        if self.toss():
            return lambda row, column: column == odd
        return lambda row, column: row != odd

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

    def shuffled_triangles(self) -> Design:
        rows, columns, lamp = self.shuffled_lines(), self.shuffled_lines(), self.triangles()
        return lambda row, column: lamp(rows[row], columns[column])

    def blurred_triangles(self) -> Design:
        """Triangles of opposite bias, so that both sides have hard lines but none is stubborn."""
        triangle, lamp = self.triangles(), self.random(usual_bias=0.85)
        return lambda row, column: triangle(row, column) == lamp(row, column)

    def hard_lines(self) -> Design:
        """Some rows lean V and as many columns lean H, so that either answer has a search in it."""
        count = self.lines or USUAL_HARD_LINES
        rows, columns = (set(self.shuffled_lines()[:count]) for _ in range(2))
        leans = self.random(usual_bias=0.92)
        return lambda row, column: (
            self.toss()
            if (row in rows) == (column in columns)
            else leans(row, column) ^ (row in rows)
        )

    def gradient(self) -> Design:
        """The bias runs from 0 to 1, from wall to wall or from corner to corner."""
        down, across = ((1, 0), (0, 1), (1, 1))[self.below(3)]
        span, phase = (down + across) * (self.size - 1), self.toss()
        return lambda row, column: (self.below(span) < down * row + across * column) == phase

    def quadrants(self) -> Design:
        top, left = (self.size // 3 + self.below(self.size // 3 + 1) for _ in range(2))
        phase, lamp = self.toss(), self.random(usual_bias=1)
        return lambda row, column: lamp(row, column) ^ (row < top) ^ (column < left) ^ phase

    def stripes(self) -> Design:
        stripe, phase, lamp = self._strips(), self.toss(), self.random(usual_bias=1)
        return lambda row, column: lamp(row, column) == (stripe(row, column) % 2 == phase)

    def bands(self) -> Design:
        """Strips of random lamps, each with a bias of its own."""
        band, biases = self._strips(), [self.rng.random() for _ in range(self.size)]
        return lambda row, column: self.rng.random() < biases[band(row, column)]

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

    def _strips(self) -> Callable[[int, int], int]:
        """Which strip a lamp is in, among equal strips of whole rows or of whole columns."""
        stacked, width = self.toss(), 1 + self.below(max(2, self.size // 5))
        return lambda row, column: (row if stacked else column) // width

    def _distance_from_somewhere(self) -> Callable[[int, int], int]:
        """The distance from the middle, a corner or the middle of a wall."""
        top, left = (self.below(3) * (self.size - 1) // 2 for _ in range(2))
        return lambda row, column: isqrt((row - top) ** 2 + (column - left) ** 2)


_BIASED: dict[str, Callable[[_Designer], Design]] = {
    Kind.RANDOM: _Designer.random,
    Kind.V_ROW: _Designer.v_row,
    Kind.H_COLUMN: _Designer.h_column,
    Kind.H_ROW: _Designer.h_row,
    Kind.V_COLUMN: _Designer.v_column,
    Kind.HALVES: _Designer.halves,
    Kind.QUADRANTS: _Designer.quadrants,
    Kind.STRIPES: _Designer.stripes,
    Kind.BLURRED_TRIANGLES: _Designer.blurred_triangles,
    Kind.HARD_LINES: _Designer.hard_lines,
}
_DESIGNS: dict[str, Callable[[_Designer], Design]] = {
    **_BIASED,
    Kind.CHECKERS: _Designer.checkers,
    Kind.DIAGONALS: _Designer.diagonals,
    Kind.TRIANGLES: _Designer.triangles,
    Kind.CIRCLE: _Designer.circle,
    Kind.RINGS: _Designer.rings,
    Kind.RAYS: _Designer.rays,
    Kind.LONE_LAMPS: _Designer.lone_lamps,
    Kind.SINGLE_ANSWER: _Designer.single_answer,
    Kind.SHUFFLED_TRIANGLES: _Designer.shuffled_triangles,
    Kind.GRADIENT: _Designer.gradient,
    Kind.BANDS: _Designer.bands,
}


def generate(
    seed: int,
    *,
    size: Annotated[int, "Rows and columns, from 3 to 100."] = 100,
    kind: Annotated[str, "Such as v-row or hard-lines; an unknown kind lists them all."] = "random",
    bias: Annotated[
        float | None, "The chance that a random lamp is H, or how far hard lines lean."
    ] = None,
    lines: Annotated[int | None, "The hard lines on each side: 3 if not given."] = None,
) -> Room:
    """The room that a seed names. Raises InputError."""
    check_size(size)
    if seed < 0:
        raise InputError(f"expected a seed of 0 or more, found {seed}")
    if kind not in _DESIGNS:
        raise InputError(f"expected a kind among {', '.join(Kind)}, found {excerpt(kind)}")
    if bias is not None and kind not in _BIASED:
        raise InputError(f"expected no bias for {kind}; it applies to {', '.join(_BIASED)}")
    if bias is not None and not 0 <= bias <= 1:
        raise InputError(f"expected a bias from 0 to 1, found {bias}")
    if lines is not None and kind != Kind.HARD_LINES:
        raise InputError(f"expected `lines` only for {Kind.HARD_LINES}, found it for {kind}")
    if lines is not None:
        checked_integer("`lines`", lines, 1, size)
    is_horizontal = _DESIGNS[kind](_Designer(size, bias, lines, Random(seed)))
    cells = range(size)
    return Room(tuple("".join("H" if is_horizontal(r, c) else "V" for c in cells) for r in cells))
