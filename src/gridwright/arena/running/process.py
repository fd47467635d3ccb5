"""A program under a reaper: started, stopped with the judge at Ctrl-Z, and ended with its children.

Starting a reaper costs more than a small case does, so an idle one is used again.
"""

import atexit
import functools
import math
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from gridwright.arena.running import reaper
from gridwright.arena.running.usage import Usage, descendants
from gridwright.errors import GridwrightError
from gridwright.files import MIB
from gridwright.problem import Limits

_BACKSTOP_MARGIN_SECONDS = 2
_LEAST_STACK_BYTES, _HELPER_STACK_BYTES = 8 * MIB, 64 * MIB
_MOST_CPU_SECONDS = 10**9
_as_bytes = functools.lru_cache(4096)(os.fsencode)  # every case has the same environment


def check_posix() -> None:
    """Raise GridwrightError where programs cannot be run under limits."""
    if not all(hasattr(os, call) for call in ("posix_spawn", "killpg", "wait4")):
        raise GridwrightError("running a program needs Linux or macOS; on Windows, use WSL")


class Process:
    """A started command. Leaving its `with` block ends it and its children.

    `streams` are its stdin, stdout and stderr. With `spares_children`, its children outlive it.
    `exit_fd` becomes readable when it has exited. Raises OSError if it cannot start.
    """

    def __init__(
        self,
        command: Sequence[str],
        streams: tuple[int, int, int],
        cwd: Path,
        env: Mapping[str, str],
        limits: Limits | None = None,
        *,
        spares_children: bool = False,
    ) -> None:
        path = command[0]
        if os.sep not in path:
            path = str(Path(shutil.which(path) or path).absolute())
        words = [os.fsencode(word) for word in command]
        variables = {_as_bytes(name): _as_bytes(value) for name, value in env.items()}
        request = (os.fsencode(path), words, variables, _kernel_limits(limits), spares_children)
        with ExitStack() as on_failure:
            self._reaper = _idle_reaper() or _Reaper()
            on_failure.callback(self._reaper.close)
            self._leader = self._reaper.start(request, streams, cwd)
            on_failure.pop_all()
        self.exit_fd = self._reaper.channel.fileno()
        self.usage = Usage(self._reaper.process.pid)
        self.status: int | None = None  # once known; minus the signal, if one killed it
        _running.add(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def pids(self) -> list[int]:
        return descendants(self._reaper.process.pid)

    def wait(self) -> int:
        """The status. This returns at once if `exit_fd` is readable."""
        if self.status is None:
            self.status = int(self._receive())
        return self.status

    def end(self) -> None:
        """Kill whatever still runs, and settle the usage."""
        if self not in _running:
            return
        _running.discard(self)
        with suppress(ConnectionError):
            reaper.send(self._reaper.channel, None)
        self.wait()
        cpu_seconds, peak_bytes, is_clean = self._receive()
        self.usage.include(cpu_seconds, peak_bytes)
        if is_clean:
            _idle.append(self._reaper)
        else:
            self.send_signal(signal.SIGKILL)
            self._reaper.close()

    def send_signal(self, number: int) -> None:
        for pid in (-self._leader, *self.pids()):
            with suppress(OSError):
                os.kill(pid, number)

    def _receive(self) -> Any:
        try:
            return reaper.receive(self._reaper.channel)[0]
        except ConnectionError as error:
            _running.discard(self)
            self.send_signal(signal.SIGKILL)
            self._reaper.close()
            raise GridwrightError("the process that watches the program was killed") from error


_running: set[Process] = set()


def open_pipe(closing: ExitStack) -> tuple[int, int]:
    """The end to read and the end to write."""
    ends = os.pipe()
    for end in ends:
        closing.callback(os.close, end)
    return ends


def readable(descriptors: Sequence[int], seconds: float) -> dict[int, int]:
    """Those that become so within `seconds`, each with its events."""
    poll = select.poll()
    for descriptor in descriptors:
        poll.register(descriptor, select.POLLIN)
    return dict(poll.poll(1000 * seconds))


def _kernel_limits(limits: Limits | None) -> tuple[int, int | None]:
    """The bytes of stack, and the CPU seconds that end a loop even if nobody is left to watch."""
    if limits is None:
        return _HELPER_STACK_BYTES, None
    # Each new thread reserves a stack of this size, which fails if the machine is smaller.
    half_of_memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
    stack_bytes = int(max(_LEAST_STACK_BYTES, min(limits.memory_mb * MIB, half_of_memory)))
    if limits.seconds >= _MOST_CPU_SECONDS:
        return stack_bytes, None
    return stack_bytes, math.ceil(limits.seconds) + _BACKSTOP_MARGIN_SECONDS


@contextmanager
def pausing_on_ctrl_z() -> Iterator[None]:
    """Make Ctrl-Z stop the programs of every thread. Only the main thread can arrange that."""
    with ExitStack() as restoring:
        is_main = threading.current_thread() is threading.main_thread()
        if is_main and signal.getsignal(signal.SIGTSTP) is signal.SIG_DFL:
            signal.signal(signal.SIGTSTP, _suspend)
            restoring.callback(signal.signal, signal.SIGTSTP, signal.SIG_DFL)
        yield


def _suspend(number: int, _: object) -> None:
    with ExitStack() as resuming:
        for process in _running.copy():
            process.send_signal(signal.SIGSTOP)
            resuming.callback(process.send_signal, signal.SIGCONT)
        signal.signal(number, signal.SIG_DFL)
        resuming.callback(signal.signal, number, _suspend)
        signal.raise_signal(number)  # returns after `fg`


class _Reaper:
    def __init__(self) -> None:
        self.channel, theirs = socket.socketpair()
        with theirs:
            for end in (self.channel, theirs):
                end.setblocking(True)  # whatever socket.setdefaulttimeout says
            self.process = subprocess.Popen(
                [sys.executable, "-IS", reaper.__file__],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # out of reach of the terminal's signals
            )

    def start(self, request: object, streams: tuple[int, int, int], cwd: Path) -> int:
        folder = os.open(cwd, getattr(os, "O_PATH", os.O_RDONLY))
        try:
            reaper.send(self.channel, request, (*streams, folder))
        finally:
            os.close(folder)
        pid, errno = reaper.receive(self.channel)[0]
        if not pid:
            raise OSError(errno, os.strerror(errno))
        return int(pid)

    def close(self) -> None:
        with self.channel, suppress(OSError):
            self.channel.shutdown(socket.SHUT_RDWR)  # a fork of ours may hold the socket too
        self.process.wait()


_idle: list[_Reaper] = []


def _idle_reaper() -> _Reaper | None:
    with suppress(IndexError):
        while (found := _idle.pop()).process.poll() is not None:
            found.close()
        return found
    return None


@atexit.register
def close_idle_reapers() -> None:
    while found := _idle_reaper():
        found.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)
