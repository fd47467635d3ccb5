"""A stored run as files: its cases, what was printed for them, and its source."""

from collections.abc import Iterator
from pathlib import Path

from gridwright.arena.store import Run, Store
from gridwright.files import create, holds, together


def write_folders(store: Store, run: Run, folder: Path) -> None:
    """Write `in/0000.txt` and so on, with `out/` and `err/` beside it, for each finished case.

    A kept source goes beside them, under its own name.
    Cases are named by position, because a label is anybody's text. Raises InputError, and
    writes nothing, if a file of another content is in the way.
    """
    with together():
        for path, content in _files_of(store, run, folder):
            if not holds(path, content):
                create(path, content)


def _files_of(store: Store, run: Run, folder: Path) -> Iterator[tuple[Path, bytes]]:
    for file in store.files(run):
        if file.content is not None:
            yield folder / file.name, file.content
    for trial in store.trials(run):
        printed, case = store.printed(run, trial), store.case_text(run, trial).encode()
        for kind, content in [("in", case), ("out", printed.output), ("err", printed.stderr)]:
            yield folder / kind / f"{trial.position:04}.txt", content
