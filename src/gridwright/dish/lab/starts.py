"""The first day's dish: from a file of some kind, or from a seed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from gridwright.dish.arguments import as_array, check_fits, check_memory, checked_cells
from gridwright.dish.formats import MOST_FILE_BYTES, SYMBOLS, case_warnings, parse_case
from gridwright.dish.rules import MOST_DENSITY, Dna
from gridwright.errors import InputError, checked_choice, checked_integer, excerpt
from gridwright.files import FilePath, naming_source, read_text, size_in_words
from gridwright.files.lines import filled_lines

if TYPE_CHECKING:
    from numpy.typing import NDArray

TEXT_BYTES_A_CELL = 5  # at the peak of reading a picture or a pattern

_RLE_OPENING = re.compile(r"(?:\s*+#[^\r\n]*+){0,1000}+\s*+x\s*+=")
_SYMBOL_TO_DENSITY = bytes.maketrans(SYMBOLS.encode(), bytes(range(len(SYMBOLS))))


class Fill(StrEnum):
    RANDOM = "random"
    CENTER = "center"


class Start(NamedTuple):
    """A contest case brings its own DNA and days, and a pattern that we wrote its DNA and day."""

    cells: Any  # an array, or a SparseDish
    dna: Dna | None = None
    days: int | None = None  # to grow for
    warnings: tuple[str, ...] = ()
    day: int = 0  # on which it was saved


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


def read_start(
    path: FilePath, size: tuple[int, int] | None = None, *, sparse: bool = False
) -> Start:
    """A `.npy` or `.png` file, or else the text of a Golly pattern, of a picture or of a case.

    Given a `size`, which is a width and a height, it is set in the middle of an empty dish. Its
    cells are an array, or with `sparse` a SparseDish. Raises InputError.
    """
    import numpy as np

    from gridwright.dish.engine.sparse import SparseDish

    start = start_as_saved(path, size)
    with naming_source(path):
        return start._replace(cells=(SparseDish.of if sparse else np.asarray)(start.cells))


def start_as_saved(path: FilePath, size: tuple[int, int] | None) -> Start:
    """Its cells are in whichever form is cheaper."""
    from gridwright.dish.engine.sparse import SparseDish

    with naming_source(path):
        start = _read(path)
        return start if size is None else start._replace(cells=SparseDish.of(start.cells, size))


def _read(path: FilePath) -> Start:
    from gridwright.dish.lab.macrocell import MACROCELL_MARK, parse_macrocell
    from gridwright.dish.lab.png import read_png
    from gridwright.dish.lab.rle import parse_rle

    suffix = Path(path).suffix.lower()
    if suffix == ".npy":
        return Start(checked_cells(_map_array(path)))
    if suffix == ".png":
        pattern = read_png(path)
    elif (text := _read_text(path)).startswith(MACROCELL_MARK) or suffix == ".mc":
        pattern = parse_macrocell(text)
    elif suffix == ".rle" or _RLE_OPENING.match(text):
        pattern = parse_rle(text)
    else:
        return Start(parse_picture(text)) if text.lstrip()[:1] in {*SYMBOLS} else _case_start(text)
    return Start(pattern.cells, pattern.dna, None, pattern.warnings, pattern.day)


def _read_text(path: FilePath) -> str:
    """A file may be as large as memory allows, so that whatever we write can be read."""
    size = 0
    with suppress(OSError):  # `read_text` names the fault
        size = Path(path).stat().st_size
    check_memory(TEXT_BYTES_A_CELL * size, "reading it")
    return read_text(path, max(size, MOST_FILE_BYTES))


def parse_picture(text: str) -> NDArray[Any]:
    """Rows of `.!X#`. Blanks and blank lines mean nothing. Raises InputError."""
    import numpy as np

    def rows() -> Iterator[tuple[int, str]]:
        return ((number, "".join(line.split())) for number, line in filled_lines(text))

    [(width, _)] = Counter(len(row) for _, row in rows()).most_common(1)
    cells = bytearray()
    for number, row in rows():
        if stray := row.lstrip(SYMBOLS):
            place = f"one of {SYMBOLS} as cell {len(row) - len(stray) + 1}"
            raise InputError(f"expected {place}, found {excerpt(stray[0])}", number)
        if len(row) != width:
            raise InputError(f"expected a row of {width} cells, found {len(row)}", number)
        cells += row.encode().translate(_SYMBOL_TO_DENSITY)
    return np.frombuffer(cells, np.uint8).reshape(-1, width)


def _case_start(text: str) -> Start:
    if len(text) > MOST_FILE_BYTES:
        raise InputError(f"expected a case of at most {size_in_words(MOST_FILE_BYTES)}")
    try:
        case = parse_case(text)
    except InputError as error:
        if error.line != 1:
            raise
        kinds = f"a contest case, a picture of {SYMBOLS} or a .mc, .rle, .npy or .png file"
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
