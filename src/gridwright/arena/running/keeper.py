"""The keeper: a small process that starts programs for the judge, one at a time, and reaps them.

The judge cannot be a program's parent itself. A child's peak memory starts from its parent's,
limits cannot safely be set between fork and exec among threads, and the orphans of many programs
could not be told apart.

    judge   (path, words, environment, limits), with stdin, stdout, stderr and the folder
    keeper  (pid, 0), or (0, errno) if it did not start
    judge   None, to end it early; hanging up does the same
    keeper  (status, when it exited, CPU seconds, peak bytes, whether all have been reaped)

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
_INHERITED_MARGIN = 1.5  # the kernel counts pages only roughly
_DYING_SECONDS, _DYING_PAUSE = 2, 0.001


def send(line: _socket.socket, message: Any, descriptors: tuple[int, ...] = ()) -> None:
    body = marshal.dumps(message)
    packet = len(body).to_bytes(_LENGTH_BYTES) + body
    numbers = b"".join(each.to_bytes(_DESCRIPTOR_BYTES, sys.byteorder) for each in descriptors)
    rights = [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, numbers)] if numbers else []
    if rest := packet[line.sendmsg([packet], rights) :]:
        line.sendall(rest)


def receive(line: _socket.socket) -> tuple[Any, list[int]]:
    """A message and its descriptors. Raises ConnectionError if the other side has gone."""
    room = _socket.CMSG_SPACE(_MOST_DESCRIPTORS * _DESCRIPTOR_BYTES)
    head, rights, _, _ = line.recvmsg(_LENGTH_BYTES, room)
    length, body = int.from_bytes(head), b""
    while len(body) < length and (part := line.recv(length - len(body))):
        body += part
    if not head or len(body) < length:
        raise ConnectionResetError
    return marshal.loads(body), [each for *_, data in rights for each in memoryview(data).cast("i")]


class _Ward:
    """A started program, and the kernel's account of those of its processes that have ended."""

    def __init__(self, leader: int, inherited_maxrss: int) -> None:
        self.leader, self.inherited_maxrss = leader, inherited_maxrss
        self.status: int | None = None
        self.exited_at = self.cpu_seconds = 0.0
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
            if used.ru_maxrss > _INHERITED_MARGIN * self.inherited_maxrss:
                self.peak_bytes = max(self.peak_bytes, used.ru_maxrss * _MAXRSS_BYTES)
            if pid == self.leader:
                self.status, self.exited_at = os.waitstatus_to_exitcode(status), time.monotonic()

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
    try:
        with open(f"/proc/self/task/{os.getpid()}/children", "rb") as listing:  # noqa: PTH123
            return [int(pid) for pid in listing.read().split()]
    except OSError:
        return []  # the judge kills those that it has seen


def _start(request: Any, descriptors: list[int]) -> _Ward:
    """Raises OSError if the program cannot be started."""
    import resource

    path, words, environment, limits = request
    *streams, folder = descriptors
    news, teller = os.pipe()  # closed by a successful exec
    with os.fdopen(news, "rb", 0) as told, os.fdopen(teller, "wb", 0) as telling:
        if not (pid := os.fork()):
            try:
                os.setsid()
                os.fchdir(folder)
                for number, stream in enumerate(streams):
                    os.dup2(stream, number)
                signal.signal(signal.SIGPIPE, signal.SIG_DFL)
                for kind, soft, hard in limits:
                    try:
                        resource.setrlimit(kind, (soft, hard))
                    except (OSError, ValueError):
                        continue  # macOS refuses some that it should allow
                telling.write(b"%d " % resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
                os.execve(path, words, environment)
            except OSError as error:
                telling.write(b"failed %d" % (error.errno or 0))
            finally:
                os._exit(127)
        telling.close()
        maxrss, failed, errno = told.readall().partition(b"failed")
    if failed:
        os.waitpid(pid, 0)
        raise OSError(int(errno), "")
    return _Ward(pid, int(maxrss or 0))


def _keep(line: _socket.socket, wakeups: int) -> None:
    """Serve one message of the judge's."""
    request, descriptors = receive(line)
    if request is None:
        return  # about a program that had already ended
    try:
        for each in descriptors:
            os.set_inheritable(each, False)
        ward = _start(request, descriptors)
    except OSError as error:
        send(line, (0, error.errno))
        return
    finally:
        for each in descriptors:
            os.close(each)
    try:
        send(line, (ward.leader, 0))
        judge = line.fileno()
        while ward.status is None and judge not in select.select([judge, wakeups], [], [])[0]:
            os.read(wakeups, 4096)
            ward.reap()
    finally:
        is_clean = ward.end()
    status = -signal.SIGKILL if ward.status is None else ward.status
    send(line, (status, ward.exited_at, ward.cpu_seconds, ward.peak_bytes, is_clean))


def _main() -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    wakeups, waker = os.pipe()
    os.set_blocking(waker, False)
    signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
    # Exec turns a handler into the default, whatever the judge's own parent had ignored.
    for number in (signal.SIGCHLD, signal.SIGXFSZ):
        signal.signal(number, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    line = _socket.socket(fileno=0)
    line.setblocking(True)
    try:
        while True:
            _keep(line, wakeups)
    except ConnectionError:
        os._exit(0)


if __name__ == "__main__":
    _main()
