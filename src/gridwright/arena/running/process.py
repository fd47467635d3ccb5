"""A program under a keeper: started, stopped with the judge at Ctrl-Z, and ended with its children.

Starting a keeper costs more than a small case does, so an idle one is used again.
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

from gridwright.arena.running import keeper
from gridwright.arena.running.usage import Usage, descendants
from gridwright.errors import GridwrightError
from gridwright.files import KIB, MIB, decode
from gridwright.problem import Limits

NO_LIMITS = Limits(math.inf, math.inf)

_BACKSTOP_MARGIN_SECONDS = 2
_LEAST_STACK_BYTES, _HELPER_STACK_BYTES = 8 * MIB, 64 * MIB
_MOST_CPU_SECONDS = 10**9
_MOST_MESSAGE_BYTES = 64 * KIB
_as_bytes = functools.lru_cache(4096)(os.fsencode)  # every case has the same environment


def check_posix() -> None:
    """Raise GridwrightError where programs cannot be run under limits."""
    if not all(hasattr(os, call) for call in ("posix_spawn", "killpg", "wait4")):
        raise GridwrightError("running a program needs Linux or macOS; on Windows, use WSL")


class Process:
    """A started command. Leaving its `with` block ends it and its children.

    `streams` are its stdin, stdout and stderr. If it `lingers`, its children outlive its own exit.
    `exit_notice` becomes readable when it has exited. Raises OSError if it cannot start.
    """

    def __init__(
        self,
        command: Sequence[str],
        streams: tuple[int, int, int],
        cwd: Path | None,
        env: Mapping[str, str] | None,
        limits: Limits | None = None,
        *,
        lingers: bool = False,
    ) -> None:
        path = command[0]
        if os.sep not in path:
            path = str(Path(shutil.which(path) or path).absolute())
        words = [os.fsencode(word) for word in command]
        request = (os.fsencode(path), words, _encoded(env), _kernel_limits(limits), lingers)
        with ExitStack() as on_failure:
            self._keeper = _idle_keeper() or _Keeper()
            on_failure.callback(self._keeper.dismiss)
            self._leader = self._keeper.start(request, streams, cwd)
            on_failure.pop_all()
        self.exit_notice = self._keeper.line.fileno()
        self.command, self.usage = command, Usage(self._keeper.process.pid)
        self.status: int | None = None  # once known; minus the signal, if one killed it
        _running.add(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def pids(self) -> list[int]:
        return descendants(self._keeper.process.pid)

    def wait(self) -> int:
        """The status. This returns at once if `exit_notice` is readable."""
        if self.status is None:
            self.status = int(self._hear())
        return self.status

    def end(self) -> None:
        """Kill whatever still runs, and settle the usage."""
        if self not in _running:
            return
        _running.discard(self)
        with suppress(ConnectionError):
            keeper.send(self._keeper.line, None)
        self.wait()
        cpu_seconds, peak_bytes, is_clean = self._hear()
        self.usage.include(cpu_seconds, peak_bytes)
        if is_clean:
            _idle.append(self._keeper)
        else:
            self.send_signal(signal.SIGKILL)
            self._keeper.dismiss()

    def send_signal(self, number: int) -> None:
        for pid in (-self._leader, *self.pids()):
            with suppress(OSError):
                os.kill(pid, number)

    def _hear(self) -> Any:
        try:
            return keeper.receive(self._keeper.line)[0]
        except ConnectionError as error:
            _running.discard(self)
            self.send_signal(signal.SIGKILL)
            self._keeper.dismiss()
            raise GridwrightError("the process that watches the program was killed") from error


_running: set[Process] = set()


def run_for_message(
    command: Sequence[str], cwd: Path | None, env: Mapping[str, str], limits: Limits = NO_LIMITS
) -> tuple[int, str]:
    """Run a helper, such as a compiler, to its end or its limits: its status and first words."""
    message = bytearray()
    with ExitStack() as closing:
        nothing = closing.enter_context(Path(os.devnull).open("rb")).fileno()
        pipe, its_end = open_pipe(closing)
        helper = closing.enter_context(Process(command, (nothing, its_end, its_end), cwd, env))
        usage = helper.usage
        while usage.wall_seconds < limits.seconds and usage.peak_mb < limits.memory_mb:
            ready = readable([pipe, helper.exit_notice], usage.seconds_to_next_look())
            if pipe in ready:
                message += os.read(pipe, MIB)[: _MOST_MESSAGE_BYTES - len(message)]
            elif ready:
                break
            if not usage.seconds_to_next_look():
                usage.look(lambda: False)
    cut = "\n(the rest is cut)" if len(message) == _MOST_MESSAGE_BYTES else ""
    return helper.wait(), decode(bytes(message)) + cut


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


def _encoded(env: Mapping[str, str] | None) -> dict[bytes, bytes]:
    if env is None:
        return dict(os.environb)
    return {_as_bytes(name): _as_bytes(value) for name, value in env.items()}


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


class _Keeper:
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

    def start(self, request: object, streams: tuple[int, int, int], cwd: Path | None) -> int:
        folder = os.open(cwd or os.curdir, getattr(os, "O_PATH", os.O_RDONLY))
        try:
            keeper.send(self.line, request, (*streams, folder))
        finally:
            os.close(folder)
        pid, errno = keeper.receive(self.line)[0]
        if not pid:
            raise OSError(errno, os.strerror(errno))
        return int(pid)

    def dismiss(self) -> None:
        with self.line, suppress(OSError):
            self.line.shutdown(socket.SHUT_RDWR)  # a fork of ours may hold the socket too
        self.process.wait()


_idle: list[_Keeper] = []


def _idle_keeper() -> _Keeper | None:
    with suppress(IndexError):
        while (found := _idle.pop()).process.poll() is not None:
            found.dismiss()
        return found
    return None


@atexit.register
def dismiss_idle_keepers() -> None:
    while found := _idle_keeper():
        found.dismiss()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)
