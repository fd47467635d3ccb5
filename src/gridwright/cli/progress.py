"""A bench's live progress bar. It is drawn on stderr, and only on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console

from gridwright.arena.bench import Progress, Watcher


@contextmanager
def progress_bar(planned: int) -> Iterator[Watcher]:
    if not sys.stderr.isatty():
        yield lambda progress: None
        return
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
        task = bar.add_task("", total=planned)
        yield lambda now: bar.update(task, completed=now.finished, description=_describe(now))


def _describe(progress: Progress) -> str:
    counts = {
        "accepted": progress.accepted,
        "failed": progress.finished - progress.accepted,
        "to run again alone": progress.set_aside,
    }
    return ", ".join(f"{count:,} {kind}" for kind, count in counts.items() if count)
