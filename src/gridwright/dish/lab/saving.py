"""A dish, or its daily counts, to files that are whole or absent, and that can be read again."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import ArrayLike

from gridwright.dish.arguments import check_memory, checked_dna
from gridwright.dish.engine.forest import LEAF_SIDE
from gridwright.dish.engine.sparse import AnyDish, Shape, SparseDish
from gridwright.dish.formats import format_picture
from gridwright.dish.lab import golly
from gridwright.dish.lab.macrocell import macrocell_chunks
from gridwright.dish.lab.rle import rle_chunks
from gridwright.dish.lab.starts import TEXT_BYTES_A_CELL
from gridwright.dish.rules import MOST_DENSITY, Dna
from gridwright.dish.simulation import checked_dish
from gridwright.errors import InputError, checked_integer
from gridwright.files import FilePath, naming_failures, write_keeping, writing

PATTERN_SUFFIXES = (".mc", ".rle")
_SPARSE_SUFFIXES = (*PATTERN_SUFFIXES, ".png")
_FITTING_SUFFIXES = (*_SPARSE_SUFFIXES, ".npy", "", ".txt", ".out", ".ans")
_BAND_CELLS = 1 << 22
_ADVICE = "; a .mc file holds a dish of any size"


def write_dish(
    path: FilePath, cells: ArrayLike | SparseDish, dna: Iterable[int], day: int = 0
) -> None:
    """As `.mc` or `.rle` beside its rule, `.png` with a pixel a cell, `.npy`, or else a picture.

    The first three keep the DNA and the day. Raises GridwrightError.
    """
    path, dish, changes = Path(path), checked_dish(cells), checked_dna(dna)
    check_shape(path, dish.shape)
    check_contents(path, dish)
    with writing(path) as file:
        save_dish(file, path, dish, changes, checked_integer("`day`", day, 0), warnings.warn)


def check_shape(path: Path, shape: Shape) -> None:
    """For a format that holds every cell. Raises InputError."""
    if path.suffix.lower() not in _SPARSE_SUFFIXES:
        check_spread(shape, str(path))


def check_spread(shape: Shape, what: str) -> None:
    check_memory(TEXT_BYTES_A_CELL * shape[0] * shape[1], what, _ADVICE)


def check_contents(path: Path, dish: AnyDish) -> None:
    """For a format that holds every living cell. Raises InputError."""
    if path.suffix.lower() == ".rle" and isinstance(dish, SparseDish):
        check_spread((dish.living_leaves(), LEAF_SIDE**2), str(path))
    elif path.suffix.lower() == ".png":
        from gridwright.dish.lab.png import pictured_box

        try:
            pictured_box(dish)
        except InputError as error:
            raise InputError(error.reason, source=str(path)) from None


def save_dish(
    file: BinaryIO, path: Path, dish: AnyDish, dna: Dna, day: int, warn: Callable[[str], None]
) -> None:
    """To a file that is open for `writing` under this path."""
    match path.suffix.lower():
        case ".mc":
            file.writelines(macrocell_chunks(SparseDish.of(dish), dna, day))
        case ".rle":
            file.writelines(rle_chunks(SparseDish.of(dish), dna, day))
        case ".png":
            from gridwright.dish.lab.png import write_png

            write_png(file, dish, dna, day)
        case ".npy":
            np.save(file, np.ascontiguousarray(dish, np.uint8))
        case _:
            file.writelines(map(str.encode, picture_lines(dish)))
    for rule in rules_beside(path, dna):
        table = golly.format_rule(dna).encode()
        if not _holds_table(rule, table):
            write_keeping(rule, table, warn)


def rules_beside(path: Path, dna: Dna) -> list[Path]:
    """The file that a pattern names. Without it, Golly refuses a DNA that it would run wrongly."""
    is_needed = path.suffix.lower() in PATTERN_SUFFIXES and golly.golly_can_run(dna)
    return [path.with_name(f"{golly.rule_name(dna)}.rule")] * is_needed


def _holds_table(rule: Path, table: bytes) -> bool:
    """Perhaps with the user's own colours or icons after it."""
    with naming_failures(rule):
        return rule.is_file() and rule.read_bytes().startswith(table)


def is_misnamed(path: Path) -> bool:
    """Whether text would be written under a suffix that promises something else."""
    return path.suffix.lower() not in _FITTING_SUFFIXES


def picture_lines(dish: AnyDish) -> Iterator[str]:
    height, width = dish.shape
    band = 1 + _BAND_CELLS // width
    for top in range(0, height, band):
        cells = np.ascontiguousarray(dish[top : top + band, :], np.uint8)
        yield format_picture(tuple(map(bytes, cells)))


def count_lines(counts: Iterable[tuple[int, ...]], first_day: int) -> Iterator[str]:
    """A CSV table of each day's cells of every density."""
    yield ",".join(["day", *(f"density_{each}" for each in range(MOST_DENSITY + 1))]) + "\n"
    for day, today in enumerate(counts, first_day):
        yield ",".join(map(str, [day, *today])) + "\n"
