"""The reaper: a small process that starts programs for the judge, one at a time, and reaps them.

The judge cannot be a program's parent itself. A child's peak memory and its limits start from its
parent's, and the orphans of many programs could not be told apart.

    judge   (path, words, env, limits, spares_children), with stdin, stdout, stderr and the folder
    reaper  (pid, 0), or (0, errno) if it did not start
    judge   None, to end it early; hanging up does the same
    reaper  its exit status
    reaper  (CPU seconds, peak bytes, whether all have been reaped)

The program's children are killed when it exits, or, with `spares_children`, at the judge's None.

It runs as a script, and imports little so that it starts quickly and stays small.
"""

from __future__ import annotations

import _socket
import marshal
import os
import select
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from typing import Any
else:
    import _signal as signal

_LENGTH_BYTES = _DESCRIPTOR_BYTES = 4
_MOST_DESCRIPTORS = 4
_PR_SET_CHILD_SUBREAPER = 36
_MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024
_INHERITED_MARGIN = 1.2  # the kernel counts pages only roughly
_DYING_SECONDS, _DYING_PAUSE = 2, 0.001


def send(channel: _socket.socket, message: Any, descriptors: tuple[int, ...] = ()) -> None:
    body = marshal.dumps(message)
    packet = len(body).to_bytes(_LENGTH_BYTES) + body
    numbers = b"".join(each.to_bytes(_DESCRIPTOR_BYTES, sys.byteorder) for each in descriptors)
    rights = [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, numbers)] if numbers else []
    if rest := packet[channel.sendmsg([packet], rights) :]:
        channel.sendall(rest)


def receive(channel: _socket.socket) -> tuple[Any, list[int]]:
    """A message and its descriptors. Raises ConnectionError if the other side has gone."""
    room = _socket.CMSG_SPACE(_MOST_DESCRIPTORS * _DESCRIPTOR_BYTES)
    head, rights, _, _ = channel.recvmsg(_LENGTH_BYTES, room)
    length, body = int.from_bytes(head), b""
    while len(body) < length and (part := channel.recv(length - len(body))):
        body += part
    if not head or len(body) < length:
        raise ConnectionResetError
    return marshal.loads(body), [each for *_, data in rights for each in memoryview(data).cast("i")]


class _Program:
    """A started program, and the kernel's account of those of its processes that have ended."""

    def __init__(self, leader: int) -> None:
        self.leader = leader
        self.status: int | None = None
        self.cpu_seconds = 0.0
        self.peak_bytes = 0

    def reap(self) -> bool:
        """Account for every child that has ended, and say whether any is left."""
        while True:
            try:
                pid, status, used = os.wait4(-1, os.WNOHANG)
            except ChildProcessError:
                return False
            if not pid:
                return True
            self.cpu_seconds += used.ru_utime + used.ru_stime
            self.peak_bytes = max(self.peak_bytes, used.ru_maxrss * _MAXRSS_BYTES)
            if pid == self.leader:
                self.status = os.waitstatus_to_exitcode(status)

    def end(self) -> bool:
        """Kill and reap whatever is left, and say whether that succeeded."""
        _kill(-self.leader)
        deadline = time.monotonic() + _DYING_SECONDS
        while self.reap():
            if time.monotonic() > deadline:
                return False
            for pid in _children():  # as each dies, its own children become ours
                _kill(pid)
            time.sleep(_DYING_PAUSE)
        return True


def _kill(pid: int) -> None:
    try:
        os.kill(pid, signal.SIGKILL)
    except OSError:
        return  # it has gone, or is another user's


def _children() -> list[int]:
    return [int(pid) for pid in _words_of("/proc/thread-self/children")]


def _own_peak_bytes() -> int:
    words = _words_of("/proc/self/status")
    return int(words[words.index(b"VmHWM:") + 1]) * 1024 if b"VmHWM:" in words else 0


def _words_of(path: str) -> list[bytes]:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return file.readall().split()
    except OSError:
        return []  # only Linux has these files


def _start(request: Any, descriptors: list[int]) -> _Program:
    """Raises OSError if the program cannot be started."""
    import resource

    path, words, environment, (stack_bytes, cpu_seconds), _ = request
    *streams, folder = descriptors
    os.fchdir(folder)
    most_stack_bytes = resource.getrlimit(resource.RLIMIT_STACK)[1]
    if most_stack_bytes != resource.RLIM_INFINITY:
        stack_bytes = min(stack_bytes, most_stack_bytes)
    _if_allowed(resource.setrlimit, resource.RLIMIT_STACK, (stack_bytes, most_stack_bytes))
    moves = [(os.POSIX_SPAWN_DUP2, stream, number) for number, stream in enumerate(streams)]
    # Not `setsid`, which conda's builds of Python lack.
    pid = os.posix_spawn(path, words, environment, file_actions=moves, setpgroup=0)
    if cpu_seconds and sys.platform == "linux":
        _if_allowed(resource.prlimit, pid, resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
    return _Program(pid)


def _if_allowed(set_limit: Any, *arguments: Any) -> None:
    try:
        set_limit(*arguments)
    except (OSError, ValueError):
        return  # a lower limit stays


def _serve(channel: _socket.socket, wakeups: int) -> None:
    """Serve one message of the judge's."""
    request, descriptors = receive(channel)
    if request is None:
        return  # about a program that had already ended
    try:
        for each in descriptors:
            os.set_inheritable(each, False)
        program = _start(request, descriptors)
    except OSError as error:
        send(channel, (0, error.errno))
        return
    finally:
        for each in descriptors:
            os.close(each)
    judge, spares_children = channel.fileno(), request[-1]
    try:
        send(channel, (program.leader, 0))
        inherited_bytes = _INHERITED_MARGIN * _own_peak_bytes()
        while program.status is None and judge not in select.select([judge, wakeups], [], [])[0]:
            os.read(wakeups, 4096)
            program.reap()
        send(channel, -signal.SIGKILL if program.status is None else program.status)
        if spares_children:
            select.select([judge], [], [])
    finally:
        is_clean = program.end()
    peak_bytes = program.peak_bytes if program.peak_bytes > inherited_bytes else 0
    send(channel, (program.cpu_seconds, peak_bytes, is_clean))


def _main() -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    wakeups, waker = os.pipe()
    os.set_blocking(waker, False)
    signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
    # Exec turns a handler into the default, whatever the judge's own parent had ignored.
    for number in (signal.SIGCHLD, signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    channel = _socket.socket(fileno=0)
    channel.setblocking(True)
    try:
        while True:
            _serve(channel, wakeups)
    except ConnectionError:
        os._exit(0)


if __name__ == "__main__":
    _main()
