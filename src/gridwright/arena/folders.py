"""Stored runs as files: one run whole, or the best output of each case."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gridwright.arena.store import Run, Store, Trial
from gridwright.files import Warn, create, holds, together, write_bytes, write_keeping
from gridwright.problem import Better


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


@dataclass(frozen=True)
class Best:
    """A case, and the earliest trial that has its best score."""

    label: str
    file: str  # inside the folder that `write_best` is given
    run: Run | None  # None if no run passes the case
    trial: Trial | None

    def to_json(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "score": self.trial and self.trial.result.score,
            "run": self.run and self.run.id,
            "name": self.run and self.run.name,
            "params": self.run and self.run.typed_params,
            "file": self.run and self.file,
        }


def best_outputs(
    store: Store, better: Better, wanted: Run, *, of_all: bool = False, warn: Warn = warnings.warn
) -> list[Best]:
    """For the cases of a run; or, `of_all`, of every run with its problem and version.

    The outputs may be from any such run, a tuner's trials too. Labels are the newest run's.
    """
    related = [run for run in store.runs() if run.problem == wanted.problem]
    runs = {run.id: run for run in related if run.version == wanted.version}
    if others := len(related) - len(runs):
        warn(f"runs left out, as another version of the tools scored them: {others:,}")
    bests, seen, taken = [], set[int](), set[str]()
    for run in sorted(runs.values(), key=lambda r: (bool(r.tuning), -r.id)) if of_all else [wanted]:
        for trial in store.trials(run) if set(store.cases(run)) - seen else ():
            if trial.case not in seen:
                seen.add(trial.case)
                run_id, position = next(store.passes(better, run.version, trial.case), (0, 0))
                winner = runs.get(run_id)
                best = store.trial_at(winner, position) if winner else None
                bests.append(Best(trial.label, _file_name(trial, taken), winner, best))
    return sorted(bests, key=lambda best: best.file)


def write_best(store: Store, bests: list[Best], folder: Path, warn: Warn = warnings.warn) -> None:
    """A file in the way is kept as a backup, unless the store has that output of the case too."""
    runs = {run.id: run for run in store.runs()}

    def outputs(run: Run, trial: Trial) -> Iterator[bytes]:
        for run_id, position in store.passes(Better.MORE, run.version, trial.case):
            yield store.printed(runs[run_id], store.trial_at(runs[run_id], position)).output

    with together():
        for best in bests:
            if best.run and best.trial:
                path, output = folder / best.file, store.printed(best.run, best.trial).output
                if holds(path, output):
                    continue
                if path.exists() and any(holds(path, old) for old in outputs(best.run, best.trial)):
                    write_bytes(path, output)
                else:
                    write_keeping(path, output, warn)


def _file_name(trial: Trial, taken: set[str]) -> str:
    """A label is anybody's text, and two cases may share one. Then the digest steps in."""
    stem = trial.label.removesuffix(".txt")
    parts = stem.split("/")
    if not stem.isprintable() or "\\" in stem or {"", ".", ".."} & set(parts):
        stem = trial.digest[:12]
    elif stem.casefold() in taken:
        stem = f"{stem}-{trial.digest[:12]}"
    taken.add(stem.casefold())
    return f"out/{stem}.txt"
