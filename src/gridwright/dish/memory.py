"""Refusing a dish that would not fit in memory, before any of it is allocated."""

import math
import sys

from gridwright.container import memory_left
from gridwright.errors import InputError

BYTES_A_CELL = 3  # two planes, the mark, and the result or two saved dishes
_ROW_OVERHEAD = 192  # cells: halos, and rounding up to whole vectors
_SURELY_FITS = 1 << 24  # bytes
_ENGINE_ADDRESS_SPACE = 480 << 20


def check_fits(height: int, width: int, more_bytes_a_cell: int = 0) -> None:
    """Raise InputError unless there is memory to grow such a dish."""
    short, long = sorted([height, width])
    needed = (BYTES_A_CELL + more_bytes_a_cell) * short * (long + _ROW_OVERHEAD)
    free = min(_free_address_space(), _free_memory() if needed > _SURELY_FITS else math.inf)
    if needed > free:
        raise InputError(
            f"expected a dish that fits in memory: {width:,} x {height:,} needs "
            f"{(needed >> 20) + 1:,} MiB besides Numba, and {max(0, int(free)) >> 20:,} are free"
        )


def _free_memory() -> float:
    """The less of what the machine and the container leave to this process."""
    import psutil

    return min(psutil.virtual_memory().available, memory_left())


def _free_address_space() -> float:
    """What `ulimit -v` leaves. Numba hangs or aborts if it cannot load, so it is given room."""
    try:
        import resource
    except ImportError:  # Windows has no such limit
        return math.inf
    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    if limit == resource.RLIM_INFINITY:
        return math.inf
    import psutil

    reserved = 0 if "numba" in sys.modules else _ENGINE_ADDRESS_SPACE
    return limit - psutil.Process().memory_info().vms - reserved
