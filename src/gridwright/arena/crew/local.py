"""What a bench asks of any crew, and the crew that is this machine's cores."""

import math
import os
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from typing import Protocol

import psutil

from gridwright.arena.entrant import Builds, Entrant
from gridwright.arena.running import Attempt
from gridwright.arena.running.process import check_posix, close_idle_reapers, pausing_on_ctrl_z
from gridwright.container import memory_left, within_cpu_quota
from gridwright.errors import GridwrightError, checked_integer
from gridwright.files import MIB
from gridwright.interrupts import unwinding_on_signals

_MOST_JOBS = 1024
_FILES_A_JOB, _FILES_BESIDES = 16, 64  # open at once, at the worst moment


class Crew(Protocol):
    def width(self) -> int:
        """How many cases to give it at a time: at least 1. It may change during a run."""

    def prepare(self, entrant: Entrant) -> None:
        """Build the entrant where the cases will run."""

    def submit(self, entrant: Entrant, case_text: str) -> Future[Attempt]:
        """Start a case without waiting for it."""


@contextmanager
def local_crew(jobs: int | None = None) -> Iterator[Crew]:
    """This machine, by default one job a core. No program outlives the block."""
    check_posix()
    wanted = _usable_cores() if jobs is None else checked_integer("the jobs", jobs, 1)
    width = min(wanted, _most_jobs())
    cancel = threading.Event()
    with unwinding_on_signals(), pausing_on_ctrl_z(), ExitStack() as leaving:
        leaving.callback(close_idle_reapers)
        builds = leaving.enter_context(closing(Builds()))
        # Threads are enough: each spends its time waiting for a process.
        threads = leaving.enter_context(ThreadPoolExecutor(width, thread_name_prefix="bench"))
        leaving.callback(cancel.set)
        yield _LocalCrew(width, jobs is None, threads, cancel, builds)


@dataclass
class _LocalCrew:
    jobs: int
    is_default: bool
    threads: ThreadPoolExecutor
    cancel: threading.Event
    builds: Builds

    def width(self) -> int:
        return self.jobs

    def prepare(self, entrant: Entrant) -> None:
        self.builds.prepare(entrant)
        # Past a container's cap the kernel kills a program, which would look like its own crash.
        most_bytes, left = entrant.limits.memory_mb * MIB, memory_left()
        if self.is_default and most_bytes < math.inf and left < self.jobs * most_bytes:
            self.jobs = max(1, int(left / most_bytes))

    def submit(self, entrant: Entrant, case_text: str) -> Future[Attempt]:
        try:
            return self.threads.submit(self.builds.attempt, entrant, case_text, self.cancel)
        except RuntimeError as error:
            reason = f"this machine cannot run {self.jobs:,} cases at once; use fewer `jobs`"
            raise GridwrightError(reason) from error


def _most_jobs() -> int:
    files = os.sysconf("SC_OPEN_MAX")  # -1 if there is no limit
    room = _MOST_JOBS if files < 0 else (files - _FILES_BESIDES) // _FILES_A_JOB
    return max(1, min(_MOST_JOBS, room))


def _usable_cores() -> int:
    """Physical cores, as two programs that share one would both be timed as slow."""
    cores = psutil.cpu_count(logical=False) or 1
    if hasattr(psutil.Process, "cpu_affinity"):  # macOS has none
        cores = min(cores, len(psutil.Process().cpu_affinity() or ()) or cores)
    return within_cpu_quota(cores)
