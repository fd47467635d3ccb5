"""The rules of Light Bulbs.

room        a square of lamps; an H lamp lights its whole row, a V lamp its whole column
cell        (row, column), counted from 0 at the top left
pattern     which lamps are on: a string of 0 and 1 for each row, such as ["110", "000", "001"]
experiment  a pattern, to which the reply is the number of lit cells
answer      a pattern that lights every cell with as few lamps as the room has rows
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from gridwright.errors import InputError, WrongAnswerError

SIZES = range(3, 101)
MOST_EXPERIMENTS = 2000

Cell = tuple[int, int]
Pattern = Sequence[str]


def check_size(size: int) -> None:
    if size not in SIZES:
        raise InputError(f"expected a size from {SIZES[0]} to {SIZES[-1]}, found {size}")


@dataclass(frozen=True)
class Room:
    """A room to ask, such as `Room(("HHV", "VHV", "HVV"))`."""

    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        check_size(self.size)
        if any(len(row) != self.size or row.strip("HV") for row in self.rows):
            raise InputError(f"expected {self.size} letters, each H or V, in every row")

    @property
    def size(self) -> int:
        return len(self.rows)

    def ask(self, lamps: Iterable[Cell]) -> int:
        """The number of cells that are lit when these lamps are on."""
        return self.count_lit(self.pattern(lamps))

    def answer(self, lamps: Iterable[Cell]) -> None:
        """Raise WrongAnswerError unless these lamps are a right answer."""
        self.check_answer(self.pattern(lamps))

    def pattern(self, lamps: Iterable[Cell]) -> Pattern:
        grid = [["0"] * self.size for _ in self.rows]
        for row, column in lamps:
            if not (0 <= row < self.size and 0 <= column < self.size):
                raise InputError(f"expected a cell of the room, found {(row, column)}")
            grid[row][column] = "1"
        return ["".join(row) for row in grid]

    def count_lit(self, pattern: Pattern) -> int:
        """The reply to a well-formed pattern."""
        rows, columns = self.lit_lines(pattern)
        return self.size**2 - rows.count(False) * columns.count(False)

    def lit_lines(self, pattern: Pattern) -> tuple[list[bool], list[bool]]:
        """Whether a well-formed pattern lights each row, and each column."""
        rows, column_bits = [], 0
        for row, vertical in zip(pattern, self._vertical_bits, strict=True):
            on = int(row, 2)
            rows.append(bool(on & ~vertical))
            column_bits |= on & vertical
        return rows, [bit == "1" for bit in f"{column_bits:0{self.size}b}"]

    def check_answer(self, pattern: Pattern) -> None:
        """Raise WrongAnswerError unless a well-formed pattern is a right answer."""
        if dark := self.size**2 - self.count_lit(pattern):
            row, column = (lit.index(False) + 1 for lit in self.lit_lines(pattern))
            raise WrongAnswerError(
                f"the answer leaves {dark} of {self.size**2} cells dark, "
                f"the first in row {row}, column {column}"
            )
        lamps = sum(row.count("1") for row in pattern)
        if lamps > self.size:
            raise WrongAnswerError(f"the answer uses {lamps} lamps, where {self.size} are enough")

    @cached_property
    def _vertical_bits(self) -> list[int]:
        return [int(row.replace("H", "0").replace("V", "1"), 2) for row in self.rows]
