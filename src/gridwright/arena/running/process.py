"""A running program: starting it, measuring it and ending it, children included."""

import math
import os
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self

import psutil

from gridwright.arena.running.process_tree import ProcessTree
from gridwright.errors import GridwrightError
from gridwright.files import KIB, MIB

# Samples come thick at first, so that a short program is seen at all.
_FIRST_PAUSE, _LONGEST_PAUSE = 0.0005, 0.01
# Sampling a large tree is slow; it is kept to this share of a core.
_SAMPLING_SHARE = 0.1

_MAXRSS_BYTES = 1 if sys.platform == "darwin" else KIB
_BACKSTOP_MARGIN_SECONDS = 2


@dataclass
class Usage:
    """The most that has been seen so far."""

    cpu_seconds: float = 0
    peak_mb: float = 0

    def include(self, cpu_seconds: float, resident_bytes: int) -> None:
        self.cpu_seconds = max(self.cpu_seconds, cpu_seconds)
        self.peak_mb = max(self.peak_mb, resident_bytes / MIB)


class Program:
    """A started command. Leaving its `with` block ends it and its children."""

    def __init__(
        self, command: Sequence[str], stdin: IO[bytes] | int, cwd: Path | None, cpu_seconds: float
    ) -> None:
        others = psutil.pids()
        try:
            self.leader = subprocess.Popen(
                command,
                bufsize=0,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=cwd,
                start_new_session=True,
            )
        except OSError as error:
            # The command itself was found, so what is missing is what it runs on.
            is_missing = isinstance(error, FileNotFoundError)
            hint = "; check the interpreter on its #! line, and for CRLF" if is_missing else ""
            reason = f"{command[0]}: cannot be started ({error.strerror}){hint}"
            raise GridwrightError(reason) from error
        self.usage = Usage()
        self._tree = ProcessTree(self.leader.pid, others)
        self._our_maxrss = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        self._pause, self._next_sample = _FIRST_PAUSE, 0.0
        self._ended = False
        _set_backstop(self.leader.pid, cpu_seconds)
        self.usage.include(0, self._tree.resident_bytes())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self.leader:  # closes its pipes
            self.end()

    @property
    def status(self) -> int | None:
        """The leader's exit status, or minus the signal that killed it; None while it runs."""
        return self.leader.returncode

    def has_exited(self) -> bool:
        self._reap(os.WNOHANG)
        return self.status is not None

    def measure(self) -> float:
        """Update the usage if a sample is due, and return the seconds until the next one."""
        now = time.monotonic()
        if now >= self._next_sample:
            started = time.thread_time()
            self._sample()
            cost = time.thread_time() - started
            self._next_sample = now + max(self._pause, cost / _SAMPLING_SHARE)
            self._pause = min(1.5 * self._pause, _LONGEST_PAUSE)
        return self._next_sample - now

    def end(self) -> None:
        """Kill whatever still runs, and settle the usage."""
        if self._ended:
            return
        try:
            self._sample()
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.leader.pid, signal.SIGKILL)
            self._tree.kill()
            self._reap()
            self._ended = True

    def _sample(self) -> None:
        self._tree.refresh()
        self.usage.include(self._tree.cpu_seconds(), self._tree.resident_bytes())

    def _reap(self, flags: int = 0) -> None:
        if self.status is not None:
            return
        pid, status, used = os.wait4(self.leader.pid, flags)
        if pid:
            self.leader.returncode = os.waitstatus_to_exitcode(status)
            cpu_seconds = used.ru_utime + used.ru_stime
            self._tree.retire(pid, cpu_seconds)
            # A child's ru_maxrss starts from its parent's, so only a higher one is its own.
            # The margin covers the kernel's approximate counting.
            is_its_own = used.ru_maxrss > 1.1 * self._our_maxrss
            self.usage.include(cpu_seconds, used.ru_maxrss * _MAXRSS_BYTES if is_its_own else 0)


def _set_backstop(pid: int, cpu_seconds: float) -> None:
    """Have the kernel end an endless loop, should we be killed before we can."""
    if sys.platform == "linux":
        with suppress(OSError, OverflowError):  # it has gone already, or there is no limit
            most = math.ceil(cpu_seconds) + _BACKSTOP_MARGIN_SECONDS
            resource.prlimit(pid, resource.RLIMIT_CPU, (most, most))
