"""Who runs a bench's cases.

crew        something that runs an entrant on several cases at once: this machine, or a cluster
width       how many cases a crew should hold at a time
"""

import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Protocol

import psutil

from gridwright.arena.entrant import Entrant
from gridwright.arena.interrupts import ENDING_SIGNALS
from gridwright.arena.running import Attempt
from gridwright.checks import checked_integer


class Crew(Protocol):
    def width(self) -> int:
        """At least 1. It may change during a run."""

    def prepare(self, entrant: Entrant) -> None:
        """Do `entrant.prepare()` where the cases will run."""

    def submit(self, entrant: Entrant, case_text: str) -> Future[Attempt]:
        """Start a case without waiting for it."""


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


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Make `kill` or a closed terminal unwind the stack, so that a crew can end its programs."""
    with ExitStack() as restoring:
        if threading.current_thread() is threading.main_thread():
            for number in ENDING_SIGNALS:
                if signal.getsignal(number) is signal.SIG_DFL:
                    signal.signal(number, lambda number, _: sys.exit(128 + number))
                    restoring.callback(signal.signal, number, signal.SIG_DFL)
        yield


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
