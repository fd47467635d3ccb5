"""Checks of what callers pass in. The kernels check nothing, so all of it is checked here."""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any

from gridwright.container import memory_left, within_cpu_quota
from gridwright.dish.rules import DNA_LENGTH, MOST_CHANGE, MOST_DENSITY, Dish, Dna
from gridwright.errors import InputError, checked_integer

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

MOST_SPARSE_SIDE = 10**9

_SURELY_FITS = 1 << 24  # bytes
_ENGINE_ADDRESS_SPACE = 480 << 20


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
    except InputError:  # a SparseDish that is too large to spread out
        raise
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


def check_fits(height: int, width: int, bytes_a_cell: int = 3) -> None:
    """Raise InputError unless there is memory for such a dish as an array."""
    check_memory(bytes_a_cell * height * width, f"{width:,} x {height:,} as an array")


def check_memory(needed: int, what: str, advice: str = "") -> None:
    if not fits_in_memory(needed):
        raise InputError(
            f"expected a dish that fits in memory: {what} needs {(needed >> 20) + 1:,} MiB, "
            f"and {max(0, int(_free_bytes())) >> 20:,} are free{advice}"
        )


def fits_in_memory(needed: int) -> bool:
    return needed <= (_free_bytes() if needed > _SURELY_FITS else _free_address_space())


def _free_bytes() -> float:
    """The least of what the machine, the container and `ulimit -v` leave to this process."""
    import psutil

    return min(psutil.virtual_memory().available, memory_left(), _free_address_space())


def _free_address_space() -> float:
    """LLVM aborts if it cannot load, so it is given room."""
    try:
        import resource
    except ImportError:  # Windows has no such limit
        return math.inf
    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    if limit == resource.RLIM_INFINITY:
        return math.inf
    import psutil

    reserved = 0 if "llvmlite" in sys.modules else _ENGINE_ADDRESS_SPACE
    return limit - psutil.Process().memory_info().vms - reserved
