"""A stepper that needs only the standard library: the whole dish is one integer, a byte a cell.

gap     an empty cell after each row, which keeps its ends from touching the rows beside it
key     a cell's density in the high nibble, and the sum of its four neighbours in the low one

Five shifted copies of the integer add up to every cell's key, and `bytes.translate` turns all the
keys into new densities. No loop over cells runs in Python.
"""

from __future__ import annotations

from gridwright.dish.rules import MOST_DENSITY, Dish, Dna, clamp_density


class BigIntegerStepper:
    days_per_pass = 16

    def __init__(self, dish: Dish, dna: Dna) -> None:
        self._height, self._width = len(dish), len(dish[0])
        self._pitch = self._width + 1
        self._density_of_key = _density_table(dna)
        self._inside = _as_integer((b"\xff" * self._width,) * self._height)
        self._cells = self._marked = _as_integer(dish)

    def advance(self, days: int) -> int:
        cells, inside, table = self._cells, self._inside, self._density_of_key
        row_bits = 8 * self._pitch
        key_count = (self._height + 1) * self._pitch  # the shift downwards makes one more row
        for _ in range(days):
            around = (cells << 8) + (cells >> 8) + (cells << row_bits) + (cells >> row_bits)
            keys = ((cells << 4) + around).to_bytes(key_count, "little")
            cells = int.from_bytes(keys.translate(table), "little") & inside
        self._cells = cells
        return days

    def mark(self) -> None:
        self._marked = self._cells

    def is_at_mark(self) -> bool:
        return self._cells == self._marked

    def dish(self) -> Dish:
        cells = self._cells.to_bytes(self._height * self._pitch, "little")
        return tuple(cells[at : at + self._width] for at in range(0, len(cells), self._pitch))


def _as_integer(dish: Dish) -> int:
    return int.from_bytes(b"\0".join(dish), "little")


def _density_table(dna: Dna) -> bytes:
    table = bytearray(256)
    for density in range(MOST_DENSITY + 1):
        for around in range(4 * MOST_DENSITY + 1):
            table[density << 4 | around] = clamp_density(density + dna[density + around])
    return bytes(table)
