"""The rules of the dish, written plainly. Every faster stepper is tested against these.

density     how crowded one cell is, from 0 to 3
dish        a rectangle of densities, one `bytes` a row; all around it the density is 0
total       a cell's density plus those of its four neighbours, from 0 to 15
DNA         16 changes, each from -3 to 3; every day each cell changes by `dna[total]`
culture     a dish, its DNA, and the number of days for which it grows
case        the cultures of one input file
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

MOST_DENSITY = 3
MOST_CHANGE = 3
DNA_LENGTH = 16
CONTEST_SIDE = 20

Dish = tuple[bytes, ...]
Dna = Sequence[int]


@dataclass(frozen=True)
class Culture:
    dish: Dish
    dna: Dna
    days: int

    @property
    def height(self) -> int:
        return len(self.dish)

    @property
    def width(self) -> int:
        return len(self.dish[0])

    @property
    def area(self) -> int:
        return self.height * self.width


@dataclass(frozen=True)
class Case:
    cultures: tuple[Culture, ...]
    counted: bool = False  # the file opens with the number of cultures, as on HDU and ZOJ

    @property
    def cell_updates(self) -> int:
        return sum(culture.area * culture.days for culture in self.cultures)


def clamp_density(value: int) -> int:
    return min(MOST_DENSITY, max(0, value))


def next_day(dish: Dish, dna: Dna) -> Dish:
    """The dish one day later. All cells change at once."""
    height, width = len(dish), len(dish[0])

    def density(y: int, x: int) -> int:
        return dish[y][x] if 0 <= y < height and 0 <= x < width else 0

    def grown(y: int, x: int) -> int:
        around = density(y - 1, x) + density(y + 1, x) + density(y, x - 1) + density(y, x + 1)
        return clamp_density(dish[y][x] + dna[dish[y][x] + around])

    return tuple(bytes(grown(y, x) for x in range(width)) for y in range(height))


def grow_plainly(culture: Culture) -> Dish:
    """The dish on the culture's last day."""
    dish = culture.dish
    for _ in range(culture.days):
        dish = next_day(dish, culture.dna)
    return dish
