"""The judge's side of a keeper: hiring one, and what it is told. An idle keeper is used again."""

import atexit
import math
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gridwright.arena.running import keeper
from gridwright.errors import GridwrightError
from gridwright.files import MIB
from gridwright.problem import Limits

_BACKSTOP_MARGIN_SECONDS = 2
_LEAST_STACK_BYTES = 8 * MIB
_MOST_CPU_SECONDS = 10**9


class Account(NamedTuple):
    """What the kernel says of a program that has ended."""

    status: int
    exited_at: float  # by time.monotonic()
    cpu_seconds: float
    peak_bytes: int  # of its largest process; 0 if too small to be told from the keeper's


def check_posix() -> None:
    """Raise GridwrightError where programs cannot be run under limits."""
    with suppress(ImportError):
        import resource  # noqa: F401

        if all(hasattr(os, call) for call in ("fork", "killpg", "setsid", "wait4")):
            return
    raise GridwrightError("running a program needs Linux or macOS; on Windows, use WSL")


class Keeper:
    def __init__(self) -> None:
        self.line, theirs = socket.socketpair()
        with theirs:
            for end in (self.line, theirs):
                end.setblocking(True)  # whatever socket.setdefaulttimeout says
            self.process = subprocess.Popen(
                [sys.executable, "-IS", keeper.__file__],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # out of reach of the terminal's signals
            )

    def start(
        self,
        command: Sequence[str],
        streams: tuple[int, int, int],
        cwd: Path | None,
        env: Mapping[str, str] | None,
        limits: Limits,
    ) -> int:
        """The pid of the started program. Raises OSError, and is then dismissed."""
        try:
            path = command[0]
            if os.sep not in path:
                path = str(Path(shutil.which(path) or path).absolute())
            words = [os.fsencode(word) for word in command]
            request = (os.fsencode(path), words, _encoded(env), _kernel_limits(limits))
            folder = os.open(cwd or os.curdir, getattr(os, "O_PATH", os.O_RDONLY))
            try:
                keeper.send(self.line, request, (*streams, folder))
            finally:
                os.close(folder)
            pid, errno = keeper.receive(self.line)[0]
            if not pid:
                raise OSError(errno, os.strerror(errno))
        except BaseException:
            self.dismiss()
            raise
        return int(pid)

    def finish(self) -> Account:
        """End the program if it still runs. The keeper is then free for another."""
        try:
            keeper.send(self.line, None)
            *account, is_clean = keeper.receive(self.line)[0]
        except ConnectionError as error:
            self.dismiss()
            raise GridwrightError("the process that watches the program was killed") from error
        if is_clean:
            _idle.append(self)
        else:
            self.dismiss()
        return Account(*account)

    def dismiss(self) -> None:
        with self.line, suppress(OSError):
            self.line.shutdown(socket.SHUT_RDWR)  # a fork of ours may hold the socket too
        self.process.wait()


_idle: list[Keeper] = []


def hire_keeper() -> Keeper:
    with suppress(IndexError):
        while (found := _idle.pop()).process.poll() is not None:
            found.dismiss()
        return found
    return Keeper()


@atexit.register
def dismiss_idle_keepers() -> None:
    with suppress(IndexError):
        while True:
            _idle.pop().dismiss()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


def _encoded(env: Mapping[str, str] | None) -> dict[bytes, bytes]:
    if env is None:
        return dict(os.environb)
    return {os.fsencode(name): os.fsencode(value) for name, value in env.items()}


def _kernel_limits(limits: Limits) -> list[tuple[int, int, int]]:
    """Each as its kind, its soft limit and its hard one. None is above our own hard limit."""
    import resource

    def allowed(kind: int, wanted: float) -> int:
        hard = resource.getrlimit(kind)[1]
        return int(wanted if hard == resource.RLIM_INFINITY else min(wanted, hard))

    # Each new thread reserves a stack of this size, which fails if the machine is smaller.
    half_of_memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
    stack_bytes = max(_LEAST_STACK_BYTES, min(limits.memory_mb * MIB, half_of_memory))
    stack = resource.RLIMIT_STACK
    chosen = [(stack, allowed(stack, stack_bytes), resource.getrlimit(stack)[1])]
    if limits.seconds < _MOST_CPU_SECONDS:  # ends an endless loop even if nobody is left to watch
        most = allowed(resource.RLIMIT_CPU, math.ceil(limits.seconds) + _BACKSTOP_MARGIN_SECONDS)
        chosen.append((resource.RLIMIT_CPU, most, most))
    return chosen
