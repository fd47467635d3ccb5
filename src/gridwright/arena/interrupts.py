"""Hold back the signals that would end us, until the programs that we started are ended."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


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
