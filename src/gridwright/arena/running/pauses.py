"""While the judge cannot attend to a program, the program stands still and so does its clock."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_PATIENCE_SECONDS = 0.01  # a shorter wait is not worth disturbing the program for


class Stopwatch:
    """A program's wall clock. While it is paused, for one reason or several, so is the program."""

    def __init__(self, send_signal: Callable[[int], None]) -> None:
        self._send_signal = send_signal
        self._lock = threading.RLock()  # Ctrl-Z's handler may interrupt its holder
        self._pauses = 0
        # When it would have started had it never paused, and when the present pause began.
        self._times: tuple[float, float | None] = (time.monotonic(), None)
        _running.add(self)

    def seconds_at(self, moment: float) -> float:
        origin, paused_at = self._times
        return (moment if paused_at is None else min(moment, paused_at)) - origin

    @contextmanager
    def paused(self) -> Iterator[None]:
        with self._lock:
            self._pauses += 1
            if self._times[1] is None:
                self._times = (self._times[0], time.monotonic())
                self._signal(signal.SIGSTOP)
        try:
            yield
        finally:
            with self._lock:
                self._pauses -= 1
                origin, paused_at = self._times
                if not self._pauses and paused_at is not None:
                    self._times = (origin + time.monotonic() - paused_at, None)
                    self._signal(signal.SIGCONT)

    def retire(self) -> None:
        """The program has ended, and its pids may become another's."""
        _running.discard(self)

    def _signal(self, number: int) -> None:
        if self in _running:
            self._send_signal(number)


_running: set[Stopwatch] = set()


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
    with ExitStack() as pauses:
        for stopwatch in _running.copy():
            pauses.enter_context(stopwatch.paused())
        signal.signal(number, signal.SIG_DFL)
        pauses.callback(signal.signal, number, _suspend)
        signal.raise_signal(number)  # returns after `fg`


@contextmanager
def pausing_while_blocked(
    listener: Callable[[bytes], None] | None, stopwatch: Stopwatch
) -> Iterator[Callable[[bytes], None] | None]:
    """Yield the listener, wrapped so that a call which blocks, as on a pager, is a pause."""
    if listener is None:
        yield None
        return
    is_busy, closed = threading.Lock(), threading.Event()

    def listen(chunk: bytes) -> None:
        with is_busy:
            listener(chunk)

    def watch() -> None:
        while not closed.wait(_PATIENCE_SECONDS):
            if is_busy.acquire(timeout=_PATIENCE_SECONDS):
                is_busy.release()
            else:
                with stopwatch.paused(), is_busy:
                    pass

    watcher = threading.Thread(target=watch, name="pauses", daemon=True)
    watcher.start()
    try:
        yield listen
    finally:
        closed.set()
        watcher.join()
