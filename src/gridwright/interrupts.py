"""Keep the signals that would end us from leaving programs or half-written files behind."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

ENDING_SIGNALS = tuple(
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
    if hasattr(signal, name)  # Windows lacks the last two
)


@contextmanager
def deferred_signals() -> Iterator[list[int]]:
    """Yield a list that gathers ending signals. The first takes effect when the block ends.

    Only the main thread can handle signals; in any other, the list stays empty.
    """
    caught: list[int] = []
    try:
        with ExitStack() as restoring:
            if threading.current_thread() is threading.main_thread():
                for number in ENDING_SIGNALS:
                    if signal.getsignal(number) not in (signal.SIG_IGN, None):
                        usual = signal.signal(number, lambda number, _: caught.append(number))
                        restoring.callback(signal.signal, number, usual)
            yield caught
    finally:
        if caught:
            signal.raise_signal(caught[0])


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Make `kill` or a closed terminal unwind the stack, as Ctrl-C does."""
    with ExitStack() as restoring:
        if threading.current_thread() is threading.main_thread():
            for number in ENDING_SIGNALS:
                if signal.getsignal(number) is signal.SIG_DFL:
                    signal.signal(number, lambda number, _: sys.exit(128 + number))
                    restoring.callback(signal.signal, number, signal.SIG_DFL)
        yield
