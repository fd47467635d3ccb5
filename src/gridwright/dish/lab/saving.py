"""A dish, or its daily counts, to files that are whole or absent."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.dish.formats import format_picture
from gridwright.dish.lab import golly
from gridwright.dish.rules import MOST_DENSITY, Dna
from gridwright.files import writing

Cells = NDArray[Any]

_FITTING_SUFFIXES = (".npy", ".rle", "", ".txt", ".out", ".ans")


def files_of(path: Path, dna: Dna) -> list[Path]:
    """All that `dish_file` writes."""
    return [path, _rule_beside(path, dna)] if path.suffix.lower() == ".rle" else [path]


def is_misnamed(path: Path) -> bool:
    """Whether `dish_file` would write text under a suffix that promises something else."""
    return path.suffix.lower() not in _FITTING_SUFFIXES


def picture_lines(cells: Cells) -> Iterator[str]:
    return (format_picture((row.tobytes(),)) for row in cells)


def count_lines(counts: Iterable[tuple[int, ...]]) -> Iterator[str]:
    """A CSV table of each day's cells of every density."""
    yield ",".join(["day", *(f"density_{each}" for each in range(MOST_DENSITY + 1))]) + "\n"
    for day, today in enumerate(counts):
        yield ",".join(map(str, [day, *today])) + "\n"


@contextmanager
def dish_file(path: Path, dna: Dna) -> Iterator[Callable[[Cells], None]]:
    """Yield what saves a dish as `.npy`, as `.rle` beside its rule, or else as a picture.

    The files are opened first, so that a fault shows before a long run and not after it.
    """
    kind = path.suffix.lower()
    if kind == ".rle":
        golly.check_golly_can_run(dna)
    with ExitStack() as files:
        file = files.enter_context(writing(path))
        if kind == ".npy":
            yield lambda cells: np.save(file, cells)
        elif kind == ".rle":
            rule = files.enter_context(writing(_rule_beside(path, dna)))
            rule.write(golly.format_rule(dna).encode())
            yield lambda cells: file.writelines(map(str.encode, golly.rle_lines(cells, dna)))
        else:
            yield lambda cells: file.writelines(map(str.encode, picture_lines(cells)))


def _rule_beside(path: Path, dna: Dna) -> Path:
    return path.with_name(f"{golly.rule_name(dna)}.rule")
