"""A crew made of this machine's cores."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

import psutil

from gridwright.arena.crew.protocol import Crew
from gridwright.arena.entrant import Entrant
from gridwright.arena.running import Attempt
from gridwright.arena.running.interrupts import unwinding_on_signals
from gridwright.checks import checked_integer


@contextmanager
def local_crew(jobs: int | None = None) -> Iterator[Crew]:
    """This machine, by default one job a core. No program outlives the block."""
    width = _usable_cores() if jobs is None else checked_integer("the jobs", jobs, 1)
    cancel = threading.Event()
    # Threads are enough: each spends its time waiting for a process.
    with unwinding_on_signals(), ThreadPoolExecutor(width, thread_name_prefix="bench") as threads:
        try:
            yield _LocalCrew(width, threads, cancel)
        finally:
            cancel.set()


class _LocalCrew:
    def __init__(self, width: int, threads: ThreadPoolExecutor, cancel: threading.Event) -> None:
        self._width, self._threads, self._cancel = width, threads, cancel

    def width(self) -> int:
        return self._width

    def prepare(self, entrant: Entrant) -> None:
        entrant.prepare()

    def submit(self, entrant: Entrant, case_text: str) -> Future[Attempt]:
        return self._threads.submit(entrant.attempt, case_text, self._cancel)


def _usable_cores() -> int:
    """Physical cores, as two programs that share one would both be timed as slow."""
    cores = psutil.cpu_count(logical=False) or 1
    if hasattr(psutil.Process, "cpu_affinity"):  # macOS has none
        return min(cores, len(psutil.Process().cpu_affinity() or ()) or cores)
    return cores
