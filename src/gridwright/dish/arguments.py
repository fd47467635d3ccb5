"""Checks of what callers pass in. The kernels check nothing, so all of it is checked here."""

from __future__ import annotations

import os
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any

from gridwright.container import within_cpu_quota
from gridwright.dish.memory import check_fits
from gridwright.dish.rules import DNA_LENGTH, MOST_CHANGE, MOST_DENSITY, Dish, Dna
from gridwright.errors import InputError, checked_integer

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def checked_threads(threads: object) -> int | None:
    return None if threads is None else checked_integer("threads", threads, least=1)


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return within_cpu_quota(len(os.sched_getaffinity(0)))
    return os.cpu_count() or 1


def as_array(dish: Dish) -> NDArray[Any]:
    import numpy as np

    return np.frombuffer(b"".join(dish), np.uint8).reshape(len(dish), -1)


def checked_dna(dna: object) -> Dna:
    changes = list(islice(dna, DNA_LENGTH + 1)) if isinstance(dna, Iterable) else []
    if len(changes) != DNA_LENGTH:
        raise InputError(f"expected dna to be a sequence of {DNA_LENGTH} integers")
    return tuple(
        checked_integer(f"dna[{total}]", change, -MOST_CHANGE, MOST_CHANGE)
        for total, change in enumerate(changes)
    )


def checked_cells(cells: ArrayLike) -> NDArray[Any]:
    import numpy as np

    try:
        array = np.asarray(cells)
    except (ValueError, TypeError) as error:
        raise InputError("expected cells to have rows of one length") from error
    if array.ndim != 2 or array.size == 0:
        raise InputError(f"expected cells to be 2-D and not empty, found the shape {array.shape}")
    if array.dtype.kind not in "iu":
        raise InputError(f"expected cells to be integers, found {array.dtype}; try .astype(int)")
    check_fits(*array.shape)  # first, for a huge view or mapped file would take long to read
    for extreme in array.min(), array.max():
        checked_integer("every density", int(extreme), 0, MOST_DENSITY)
    return array
