"""Refusing a dish that would not fit in memory, before any of it is allocated."""

import math
import resource
from contextlib import suppress
from pathlib import Path

from gridwright.errors import InputError

BYTES_A_CELL = 3  # two planes, the mark, and the result or two saved dishes
_ROW_OVERHEAD = 192  # cells: halos, and rounding up to whole vectors
_SURELY_FITS = 1 << 24  # bytes
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def check_fits(height: int, width: int, more_bytes_a_cell: int = 0) -> None:
    """Raise InputError unless there is memory to grow such a dish."""
    short, long = sorted([height, width])
    needed = (BYTES_A_CELL + more_bytes_a_cell) * short * (long + _ROW_OVERHEAD)
    if needed > _SURELY_FITS and needed > (free := free_bytes()):
        raise InputError(
            f"expected a dish that fits in memory: {width:,} x {height:,} needs "
            f"{needed >> 20:,} MiB, and {max(0, int(free)) >> 20:,} MiB are free"
        )


def free_bytes() -> float:
    """The least of what the machine, the container and `ulimit -v` leave to this process."""
    import psutil

    used = psutil.Process().memory_info()
    address_space, _ = resource.getrlimit(resource.RLIMIT_AS)
    free = math.inf if address_space == resource.RLIM_INFINITY else address_space - used.vms
    with suppress(OSError, ValueError):  # there is no container, or its limit is "max"
        free = min(free, int(_CONTAINER_LIMIT.read_text()) - used.rss)
    return min(free, psutil.virtual_memory().available)
