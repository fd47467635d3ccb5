"""The first day's dish: from a file of some kind, or from a seed."""

from __future__ import annotations

from collections import Counter
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from gridwright.dish.arguments import as_array, check_fits, checked_cells
from gridwright.dish.formats import MOST_FILE_BYTES, MOST_SIDE, SYMBOLS, case_warnings, parse_case
from gridwright.dish.rules import MOST_DENSITY, Dish, Dna
from gridwright.errors import InputError, checked_choice, checked_integer, excerpt
from gridwright.files import FilePath, read_text, source_name
from gridwright.files.lines import filled_lines

if TYPE_CHECKING:
    from numpy.typing import NDArray

_SYMBOL_TO_DENSITY = bytes.maketrans(SYMBOLS.encode(), bytes(range(len(SYMBOLS))))


class Fill(StrEnum):
    RANDOM = "random"
    CENTER = "center"


class Start(NamedTuple):
    """A contest case brings its own DNA and days, and a pattern that we wrote its DNA."""

    cells: NDArray[Any]
    dna: Dna | None = None
    days: int | None = None
    warnings: tuple[str, ...] = ()


def new_dish(width: int, height: int, fill: Fill = Fill.RANDOM, seed: int = 0) -> NDArray[Any]:
    """Uniform densities, the same for a seed in every release; or one central cell of 3."""
    import numpy as np

    width, height = checked_integer("the width", width, 1), checked_integer("the height", height, 1)
    check_fits(height, width, bytes_a_cell=4)
    if checked_choice("a fill", fill, Fill) is Fill.CENTER:
        cells = np.zeros((height, width), np.uint8)
        cells[height // 2, width // 2] = MOST_DENSITY
        return cells
    # NumPy promises a stable stream only for the raw bits.
    words = np.random.PCG64(checked_integer("`seed`", seed, 0)).random_raw(width * height // 8 + 1)
    cells = words.view(np.uint8)[: width * height].reshape(height, width)
    cells &= MOST_DENSITY
    return cells


def read_start(path: FilePath, size: tuple[int, int] | None = None) -> Start:
    """A `.npy`, `.rle` or `.png` file, or else the text of a picture or of a case.

    Given a `size`, which is a width and a height, it is set in the middle of an empty dish.
    Raises InputError.
    """
    try:
        start = _read(path)
        return start if size is None else start._replace(cells=_centred(start.cells, *size))
    except InputError as error:
        raise InputError(error.reason, error.line, source_name(path)) from None


def _read(path: FilePath) -> Start:
    match Path(path).suffix.lower():
        case ".npy":
            return Start(checked_cells(_map_array(path)))
        case ".png":
            from gridwright.dish.lab.png import read_png

            return Start(read_png(path))
        case ".rle":
            from gridwright.dish.lab.rle import parse_rle

            cells, dna, warnings = parse_rle(read_text(path, MOST_FILE_BYTES))
            return Start(cells, dna, warnings=warnings)
    return _parse_start(read_text(path, MOST_FILE_BYTES))


def _centred(cells: NDArray[Any], width: int, height: int) -> NDArray[Any]:
    """The middle cell lands where `Fill.CENTER` puts its one, as it does in Golly."""
    rows, columns = cells.shape
    dish = new_dish(width, height, Fill.CENTER)
    if columns > width or rows > height:
        raise InputError(f"expected `size` to be {columns}x{rows} or more, found {width}x{height}")
    top, left = height // 2 - rows // 2, width // 2 - columns // 2
    dish[top : top + rows, left : left + columns] = cells
    return dish


def parse_picture(text: str) -> Dish:
    """Rows of `.!X#`. Blanks and blank lines mean nothing. Raises InputError."""
    lines = islice(filled_lines(text), MOST_SIDE + 1)
    rows = {number: "".join(line.split()) for number, line in lines}
    if len(rows) > MOST_SIDE:
        raise InputError(f"expected at most {MOST_SIDE} rows; a .npy file may have more", max(rows))
    [(width, _)] = Counter(map(len, rows.values())).most_common(1)
    for number, row in rows.items():
        if stray := row.lstrip(SYMBOLS):
            place = f"one of {SYMBOLS} as cell {len(row) - len(stray) + 1}"
            raise InputError(f"expected {place}, found {excerpt(stray[0])}", number)
        if len(row) != width:
            raise InputError(f"expected a row of {width} cells, found {len(row)}", number)
    return tuple(row.encode().translate(_SYMBOL_TO_DENSITY) for row in rows.values())


def _parse_start(text: str) -> Start:
    if text.lstrip().startswith(tuple(SYMBOLS)):
        return Start(as_array(parse_picture(text)))
    try:
        case = parse_case(text)
    except InputError as error:
        if error.line != 1:
            raise
        kinds = f"a contest case, a picture of {SYMBOLS} or a .npy, .rle or .png file"
        raise InputError(f"{error.reason} (a start is {kinds})", error.line) from None
    if len(case.cultures) > 1:
        raise InputError(f"expected one dish, found {len(case.cultures)}; `solve` takes several")
    [culture] = case.cultures
    return Start(as_array(culture.dish), culture.dna, culture.days, tuple(case_warnings(case)))


def _map_array(path: FilePath) -> NDArray[Any]:
    """Mapped, not read, so that a dish too large for memory can still be refused."""
    from tokenize import TokenError

    from numpy.lib.format import open_memmap

    try:
        array: NDArray[Any] = open_memmap(path, mode="r")
    except OSError as error:
        raise InputError(f"expected a readable file ({error.strerror})") from error
    except (ValueError, TypeError, OverflowError, SyntaxError, TokenError) as error:
        found = excerpt(str(error), width=100)
        raise InputError(f"expected a whole array as numpy.save writes it ({found})") from error
    return array
