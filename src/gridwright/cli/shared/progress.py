"""Progress, on stderr: on a terminal, one line that is written over and is gone in the end."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from gridwright.cli.shared import terminal

if TYPE_CHECKING:
    from gridwright.arena.bench import Progress

_TERMINAL_SECONDS, _LOG_SECONDS = 0.1, 5.0  # between two reports


@contextmanager
def status_line(*, is_logged: bool = False) -> Iterator[Callable[[str], None]]:
    """Yield what takes the latest state. It may be called very often, and a quick job is silent.

    Off a terminal, a logged state is a line every few seconds, and any other is unseen.
    """
    is_live = sys.stderr.isatty()
    interval = _TERMINAL_SECONDS if is_live else _LOG_SECONDS
    due = time.monotonic() + interval

    def show(line: str) -> None:
        nonlocal due
        if (is_live or is_logged) and (now := time.monotonic()) >= due:
            due = now + interval
            (terminal.set_status if is_live else terminal.note)(line)

    try:
        yield show
    finally:
        terminal.set_status("")


@contextmanager
def counting(unit: str, total: int) -> Iterator[Callable[[int], None]]:
    """A status line that takes the count so far."""
    with status_line(is_logged=True) as show:
        yield lambda done: show(f"{done:,} of {total:,} {unit}")


@contextmanager
def showing_bench() -> Iterator[Callable[["Progress"], None]]:
    """A status line that takes a bench's progress."""
    start = time.monotonic()

    def watch(now: "Progress") -> None:
        facts = [f"{now.finished:,} of {now.planned:,} cases"]
        if now.mean is not None:
            facts.append(f"mean {now.mean:,.2f}")
        facts.append(f"{now.finished - now.accepted:,} failed")
        show(f"{timedelta(seconds=round(time.monotonic() - start))}  {', '.join(facts)}")

    with status_line() as show:
        yield watch


@contextmanager
def showing_log() -> Iterator[None]:
    """A status line with the library's latest word on its work."""
    import logging

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            show(record.getMessage())

    logger, handler = logging.getLogger("gridwright"), Handler()
    with status_line() as show:
        logger.setLevel(logging.INFO)
        logger.addHandler(handler)
        try:
            yield
        finally:
            logger.removeHandler(handler)
            logger.setLevel(logging.NOTSET)
