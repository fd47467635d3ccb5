"""What a container leaves to this process, by Linux's control groups of either version.

A group is bound by its own limits and by those of every group above it.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_MEMBERSHIPS = Path("/proc/self/cgroup")
_MOUNTS = Path("/sys/fs/cgroup")

_CPU_FILES = [("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us")]
_MEMORY_FILES = [
    ("memory.max", "memory.current", "inactive_file"),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
]


def within_cpu_quota(cores: int) -> int:
    """So many of these cores as can be kept busy, and at least one."""
    for group in _groups("cpu"):
        for names in _CPU_FILES:
            with suppress(OSError, ValueError):  # there is no such file, or it says "max"
                quota, period = map(int, " ".join((group / n).read_text() for n in names).split())
                if quota > 0:
                    cores = min(cores, max(1, quota // period))
    return cores


def memory_left() -> float:
    """Bytes below the cap, or infinity. Cached files that the kernel would drop count as free."""
    left = math.inf
    for group in _groups("memory"):
        for cap_file, usage_file, droppable in _MEMORY_FILES:
            with suppress(OSError, ValueError):
                cap, used = int((group / cap_file).read_text()), 0
                with suppress(OSError):
                    used = int((group / usage_file).read_text())
                    words = (group / "memory.stat").read_text().split()
                    used -= int(dict(zip(words[::2], words[1::2])).get(droppable, 0))
                left = min(left, max(0, cap - used))
    return left


def _groups(controller: str) -> Iterator[Path]:
    """Our group and those above it. Inside a container, only the topmost may be there."""
    with suppress(OSError):
        for line in _MEMBERSHIPS.read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                mount = _MOUNTS / controller if controllers else _MOUNTS
                path = PurePosixPath(name.lstrip("/"))
                yield from (mount / each for each in (path, *path.parents))
