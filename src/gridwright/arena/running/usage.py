"""What a program and its children use, sampled every few milliseconds.

The kernel counts CPU time, but not why the rest of the wall clock passed. So each sample notes
what the program is doing, and that stands for the time since the one before. Sleep is the program's
own time. Waiting for a processor, or for the judge's reply, is not.
"""

import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

import psutil

from gridwright.files import KIB, MIB

_PAUSE_SECONDS = 0.01
_SAMPLING_SHARE = 0.1  # of a core; a sample of many processes is slow, and so comes less often
_MOST_DELAY_SECONDS = 0.1  # a sample that is later was held up, as by Ctrl-Z or a pager
_CROWDED_SECONDS, _CROWDED_SHARE = 0.1, 0.2
_GONE = (psutil.Error, OSError)  # any process may end between two calls
_OWN_WAIT = re.compile(rb"futex|nanosleep|do_wait")
_HIGH_WATER_MARK = re.compile(rb"^VmHWM:\s*(\d+)", re.MULTILINE)


class State(Enum):
    """Only Linux tells these apart. Elsewhere a program is always blocked."""

    RUNNABLE = auto()  # a thread has a processor, or is queued for one
    SLEEPING = auto()  # for a time that it chose
    BLOCKED = auto()  # on anything else, such as its input


class Usage:
    """Of all the processes under a reaper, so far."""

    def __init__(self, reaper_pid: int) -> None:
        self.cpu_seconds = self.peak_mb = 0.0
        self.names: set[str] = set()  # of the processes seen, such as `sh` and `java`
        self.state = State.RUNNABLE
        self._reaper_pid = reaper_pid
        self._processes: dict[int, psutil.Process] = {}
        self._own_cpu_seconds: dict[int, float] = {}  # by pid, with those that have ended
        self._runnable_seconds = self._idle_seconds = 0.0
        self._last_sample, self._pause = time.monotonic(), _PAUSE_SECONDS

    @property
    def wall_seconds(self) -> float:
        """What the wall clock would show if the program never had to wait for another."""
        return min(self._runnable_seconds, self.cpu_seconds) + self._idle_seconds

    @property
    def is_crowded(self) -> bool:
        """Whether it waited for a processor long enough to cost a clock-driven solver."""
        queued_seconds = self._runnable_seconds - self.cpu_seconds
        return queued_seconds > max(_CROWDED_SECONDS, _CROWDED_SHARE * self._runnable_seconds)

    def seconds_to_next_sample(self) -> float:
        return max(0, self._last_sample + self._pause - time.monotonic())

    def sample(self, is_kept_waiting: Callable[[], bool]) -> None:
        """`is_kept_waiting` says whether it is another's turn, should the program be blocked."""
        now, cpu_before = time.monotonic(), time.thread_time()
        seconds = min(now - self._last_sample, self._pause + _MOST_DELAY_SECONDS)
        pids = descendants(self._reaper_pid)
        self.state = state_of(pids)
        if self.state is State.RUNNABLE:
            self._runnable_seconds += seconds
        elif self.state is State.SLEEPING or not is_kept_waiting():
            self._idle_seconds += seconds
        self._measure(pids)
        cost = time.thread_time() - cpu_before
        self._last_sample, self._pause = now, max(_PAUSE_SECONDS, cost / _SAMPLING_SHARE)

    def include(self, cpu_seconds: float, resident_bytes: int) -> None:
        self.cpu_seconds = max(self.cpu_seconds, cpu_seconds)
        self.peak_mb = max(self.peak_mb, resident_bytes / MIB)

    def _measure(self, pids: list[int]) -> None:
        known, self._processes = self._processes, {}
        living_cpu_seconds = 0.0
        # Parents come first, so that a child reaped meanwhile is not counted twice.
        for pid in pids:
            with suppress(*_GONE):
                process = known.get(pid) or psutil.Process(pid)
                with process.oneshot():
                    used = process.cpu_times()
                    self.names.add(process.name())
                self._processes[pid] = process
                self._own_cpu_seconds[pid] = own = used.user + used.system
                living_cpu_seconds += own + used.children_user + used.children_system
        resident_bytes = max(map(_peak_bytes, self._processes.values()), default=0)
        # Between vfork and exec, a newborn shows all of its parent's memory as its own.
        settled = [process for pid, process in self._processes.items() if pid in known]
        if len(settled) > 1:
            resident_bytes = max(resident_bytes, sum(map(_share_bytes, settled)))
        self.include(max(living_cpu_seconds, sum(self._own_cpu_seconds.values())), resident_bytes)


def descendants(pid: int) -> list[int]:
    """Each comes after its parent."""
    if not os.access("/proc/thread-self/children", os.F_OK):
        with suppress(*_GONE):  # slow, as it reads every process of the machine
            return [child.pid for child in psutil.Process(pid).children(recursive=True)]
    family = [pid]
    for parent in family:
        family += map(int, b" ".join(_of_each_thread(parent, "children")).split())
    return family[1:]


def state_of(pids: list[int]) -> State:
    stats = (stat for pid in pids for stat in _of_each_thread(pid, "stat"))
    if any(stat.rpartition(b") ")[2].startswith(b"R") for stat in stats):
        return State.RUNNABLE
    # Only main threads count, as a runtime's own threads sleep all the time.
    if any(b"nanosleep" in _read(f"/proc/{pid}/wchan") for pid in pids):
        return State.SLEEPING
    # Java sleeps on a lock, which only the program itself can release.
    waits = [wait for pid in pids for wait in _of_each_thread(pid, "wchan")]
    return State.SLEEPING if waits and all(map(_OWN_WAIT.search, waits)) else State.BLOCKED


def waits_on_pipe(pid: int) -> bool:
    return any(b"pipe" in channel for channel in _of_each_thread(pid, "wchan"))


def _of_each_thread(pid: int, name: str) -> list[bytes]:
    with suppress(OSError):
        threads = os.listdir(f"/proc/{pid}/task")  # noqa: PTH208
        return [_read(f"/proc/{pid}/task/{thread}/{name}") for thread in threads]
    return []


def _read(path: str) -> bytes:
    with suppress(OSError), open(path, "rb", buffering=0) as file:  # noqa: PTH123
        return file.readall()
    return b""


def _peak_bytes(process: psutil.Process) -> int:
    """Linux remembers a peak that fell between two samples; psutil does not report it."""
    with suppress(*_GONE):
        if sys.platform != "linux":
            return process.memory_info().rss
        if mark := _HIGH_WATER_MARK.search(_read(f"/proc/{process.pid}/status")):
            return int(mark[1]) * KIB
    return 0


def _share_bytes(process: psutil.Process) -> int:
    """Resident memory, with each shared page divided among its users, as after a fork."""
    with suppress(*_GONE):
        if sys.platform != "linux":
            return process.memory_info().rss
        return process.memory_full_info().pss
    return 0
