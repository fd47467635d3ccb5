"""A running program: starting it, measuring it and ending it, children included."""

import os
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self

import psutil

from gridwright.arena.running.launching import Account, hire_keeper
from gridwright.arena.running.pauses import Stopwatch
from gridwright.arena.running.process_tree import ProcessTree
from gridwright.errors import GridwrightError
from gridwright.files import MIB
from gridwright.problem import Limits

# Samples come thick at first, so that a short program is seen at all.
_FIRST_PAUSE, _LONGEST_PAUSE = 0.0005, 0.01
# Sampling a large tree is slow; it is kept to this share of a core.
_SAMPLING_SHARE = 0.1


@dataclass
class Usage:
    """The most that has been seen so far."""

    cpu_seconds: float = 0
    peak_mb: float = 0

    def include(self, cpu_seconds: float, resident_bytes: int) -> None:
        self.cpu_seconds = max(self.cpu_seconds, cpu_seconds)
        self.peak_mb = max(self.peak_mb, resident_bytes / MIB)


class Program:
    """A started command. Leaving its `with` block ends it and its children.

    `stdin`, `stdout` and `stderr` are our ends of its pipes; `stdin` is None if it reads a file.
    `exit_notice` becomes readable when it has exited.
    """

    def __init__(
        self,
        command: Sequence[str],
        stdin: IO[bytes] | None,
        cwd: Path | None,
        env: Mapping[str, str] | None,
        limits: Limits,
    ) -> None:
        try:
            with ExitStack() as ours, ExitStack() as theirs:
                self.stdin: int | None = None
                if stdin is None:
                    source, self.stdin = _pipe(theirs, ours)
                else:
                    source = stdin.fileno()
                self.stdout, out = _pipe(ours, theirs)
                self.stderr, err = _pipe(ours, theirs)
                self._keeper = hire_keeper()
                others = psutil.pids()
                self._leader = self._keeper.start(command, (source, out, err), cwd, env, limits)
                self._pipes = ours.pop_all()
        except OSError as error:
            # The command itself was found, so what is missing is what it runs on.
            is_missing = isinstance(error, FileNotFoundError)
            hint = "; check the interpreter on its #! line, and for CRLF" if is_missing else ""
            cause = error.strerror or "the process that starts it has ended"
            raise GridwrightError(f"{command[0]}: cannot be started ({cause}){hint}") from error
        self.exit_notice = self._keeper.line.fileno()
        self.command, self.usage = command, Usage()
        self._tree = ProcessTree(self._leader, others, self._keeper.process.pid)
        self._tree.names.add(Path(command[0]).name)
        self.stopwatch = Stopwatch(self._signal)
        self._pause, self._next_sample = _FIRST_PAUSE, 0.0
        self._account: Account | None = None
        self._ended = False
        self.usage.include(0, self._tree.resident_bytes())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._pipes:
            self.end()

    @property
    def status(self) -> int | None:
        """The leader's exit status, or minus the signal that killed it; None until `end`."""
        return self._account.status if self._account else None

    @property
    def names(self) -> set[str]:
        """Of the processes that have been seen, such as `sh` and `java`."""
        return self._tree.names

    @property
    def wall_seconds(self) -> float:
        moment = self._account.exited_at if self._account else time.monotonic()
        return self.stopwatch.seconds_at(moment)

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
        self._ended = True
        with ExitStack() as ending:  # each step is taken, last first, even if another fails
            ending.callback(self._settle)
            ending.callback(self._tree.kill)
            ending.callback(self.stopwatch.retire)
            self._sample()

    def _settle(self) -> None:
        self._account = self._keeper.finish()
        self.usage.include(self._account.cpu_seconds, self._account.peak_bytes)

    def _sample(self) -> None:
        self._tree.refresh()
        self.usage.include(self._tree.cpu_seconds(), self._tree.resident_bytes())

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._leader, number)
        self._tree.send_signal(number)


def _pipe(reader: ExitStack, writer: ExitStack) -> tuple[int, int]:
    """A pipe, each end of which is closed with its owner."""
    ends = os.pipe()
    reader.callback(os.close, ends[0])
    writer.callback(os.close, ends[1])
    return ends
