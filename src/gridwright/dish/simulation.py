"""The library's way in: a dish as an array, of any size, for any number of days."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gridwright.checks import checked_integer, checked_limit
from gridwright.dish.arguments import checked_cells, checked_dna, checked_threads
from gridwright.dish.engine.budget import WORK_LIMIT, Budget

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


def simulate(
    cells: ArrayLike,
    dna: Iterable[int],
    days: int,
    *,
    threads: int | None = None,
    work_limit: float = WORK_LIMIT,
) -> NDArray[np.uint8]:
    """The dish after `days` days, as a new array.

    `cells` is a 2-D array of integers from 0 to 3, and `dna` 16 integers from -3 to 3; anything
    else raises InputError. A large dish uses up to `threads` threads, by default one a core.

    Takes time in proportion to cells x days, or less if the dish repeats, and under 3 bytes a cell
    of a large dish. Raises BudgetError if the work is past `work_limit` and no repeat shows soon.
    """
    start, changes = checked_cells(cells), checked_dna(dna)
    days = checked_integer("days", days, least=0)
    threads = checked_threads(threads)
    budget = Budget(checked_limit("work_limit", work_limit))

    from gridwright.dish.engine.bands import grow_in_vectors  # Numba is slow to import

    return grow_in_vectors(start, changes, days, threads, budget)
