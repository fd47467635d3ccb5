"""Progress, on stderr: a live bar on a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from gridwright.cli.shared import terminal
from gridwright.errors import printable

if TYPE_CHECKING:
    from gridwright.arena.bench import Progress, Watcher
    from gridwright.arena.store import Run

# Seconds between two reports of a count: on a terminal, and as lines of a log.
_BAR_INTERVAL, _LOG_INTERVAL = 0.1, 5.0
_QUICK_JOB = 1.0  # seconds


@contextmanager
def progress_bar(planned: int) -> Iterator["Watcher"]:
    """For a bench."""
    if not sys.stderr.isatty():
        yield lambda progress: None
        return
    with _bar(planned) as show:
        yield lambda now: show(now.finished, _describe(now))


@contextmanager
def counting(unit: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yield what takes the count so far. It may be called very often, and a quick job is silent."""
    interval = _BAR_INTERVAL if sys.stderr.isatty() else _LOG_INTERVAL
    due = time.monotonic() + interval

    def log(done: int, unit: str) -> None:
        terminal.note(f"{done:,} of {total:,} {unit}")

    def watch(done: int) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + interval
            show(done, unit)

    with _bar(total) if sys.stderr.isatty() else nullcontext(log) as show:
        yield watch


@contextmanager
def run_counter() -> Iterator[tuple[Callable[[str], None], Callable[["Run", int], None]]]:
    """For many runs: yield what takes a line to keep, and what takes a run's count of cases."""
    with _passing_line() as show:

        def say(line: str) -> None:
            show("")
            terminal.note(line)

        yield say, lambda run, done: show(f"{run.title}: {done:,} of {run.planned:,} cases")


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Yield what takes the latest state. It may be called very often, and a quick job is silent."""
    is_live = sys.stderr.isatty()
    interval = _BAR_INTERVAL if is_live else _LOG_INTERVAL
    due = time.monotonic() + interval

    def watch(line: str) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + interval
            (show if is_live else terminal.note)(line)

    with _passing_line() as show:
        yield watch


@contextmanager
def showing_log() -> Iterator[None]:
    """On a terminal, show the library's latest word on its work. A quick job is silent."""
    import logging

    due = time.monotonic() + _QUICK_JOB

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            nonlocal due
            if (now := time.monotonic()) >= due:
                due = now + _BAR_INTERVAL
                show(record.getMessage())

    logger, handler = logging.getLogger("gridwright"), Handler()
    if sys.stderr.isatty():
        logger.setLevel(logging.INFO)
        logger.addHandler(handler)
    with _passing_line() as show:
        try:
            yield
        finally:
            logger.removeHandler(handler)
            logger.setLevel(logging.NOTSET)


@contextmanager
def _passing_line() -> Iterator[Callable[[str], None]]:
    """On a terminal, one line that each call writes over, and that is blank in the end."""
    shown = ""

    def show(line: str) -> None:
        nonlocal shown
        if sys.stderr.isatty() and (line or shown):
            print(printable(line).ljust(len(shown)), end="\r", file=sys.stderr, flush=True)
        shown = printable(line)

    try:
        yield show
    finally:
        show("")


@contextmanager
def _bar(total: int) -> Iterator[Callable[[int, str], None]]:
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        bars.TimeRemainingColumn(),
        bars.TextColumn("{task.description}"),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, about: bar.update(task, completed=done, description=about)


def _describe(progress: "Progress") -> str:
    counts = {
        "accepted": progress.accepted,
        "failed": progress.finished - progress.accepted,
        "to run again alone": progress.set_aside,
    }
    return ", ".join(f"{count:,} {kind}" for kind, count in counts.items() if count)
