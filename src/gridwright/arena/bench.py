"""A bench: one entrant over many cases, each stored as it ends.

in flight   handed to the crew and not yet stored; never more cases than the crew's width

The store is the only list of what remains to do. So memory does not grow with the number of cases,
and resuming a run is the same work as starting it.
"""

import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Any

from gridwright.arena.crew import Crew
from gridwright.arena.entrant import Entrant
from gridwright.arena.parameters import checked_params, checked_text
from gridwright.arena.running import Attempt
from gridwright.arena.snapshot import Snapshot, git_state
from gridwright.arena.store import Run, Store
from gridwright.errors import GridwrightError
from gridwright.files import is_program
from gridwright.problem import Problem

__all__ = ["Progress", "complete_run", "plan_run"]

_RESIZE_SECONDS = 1.0  # how soon a crew that has grown is given more


@dataclass(frozen=True)
class Progress:
    finished: int
    accepted: int
    planned: int
    mean: float | None  # of the accepted scores


Watcher = Callable[[Progress], None]


def plan_run(
    store: Store,
    entrant: Entrant,
    cases: Iterable[tuple[str, str]],
    crew: Crew,
    name: str | None = None,
    *,
    note: str | None = None,
    tuning: str | None = None,
) -> Run:
    """Store a run with every case pending. A bad command or a bad case raises, and leaves none."""
    params = checked_params(entrant.params)
    checked_text("`note`", "" if note is None else note)
    entrant = entrant.pinned()
    crew.prepare(entrant)
    snapshot = entrant.snapshot or Snapshot(())
    commit, is_dirty = git_state(entrant.folder) if entrant.command else (None, False)
    return store.create_run(
        problem=entrant.problem,
        name=name,
        command=entrant.command,
        folder=entrant.folder,
        limits=entrant.limits,
        cases=cases,
        params=params,
        commit=commit,
        is_dirty=is_dirty,
        source=snapshot.source,
        files=snapshot.files,
        flags=snapshot.flags,
        build=snapshot.build,
        note=note,
        tuning=tuning,
    )


def complete_run(
    store: Store,
    run: Run,
    problem: Problem[Any],
    crew: Crew,
    watch: Watcher = lambda progress: None,
    *,
    warn: Callable[[str], None] = warnings.warn,
) -> None:
    """Run and store each pending case of a stored run.

    Its program is the one that the store describes. Raises as `run_pending` does.
    """
    files, snapshot = tuple(store.files(run)), None
    if run.command and files:
        snapshot = Snapshot(run.command, files, run.source, run.flags, run.build)
    elif run.command and 0 < store.tally(run).finished < run.planned:
        warn(f"{run.title} does not know its program's files, so a change would go unnoticed")
    entrant = Entrant(problem, run.command, run.folder, run.limits, run.params, run.flags, snapshot)
    run_pending(store, run, entrant, crew, watch, warn=warn)


def run_pending(
    store: Store,
    run: Run,
    entrant: Entrant,
    crew: Crew,
    watch: Watcher = lambda progress: None,
    *,
    warn: Callable[[str], None] = warnings.warn,
    first: int | None = None,
) -> None:
    """As `complete_run`, given the pinned entrant that the run was planned with.

    With `first`, only the pending cases among the run's first so many are run.
    Raises StoreError if another bench is at it, or if the run is no longer stored, and
    GridwrightError if a program that its command names, or whatever scores it, has changed.
    """
    if store.tally(run).finished == run.planned:
        return
    if entrant.problem.version != run.version:
        raise GridwrightError(
            f"the tools that score {run.problem} have changed since {run.title} began;"
            " restore them, or bench afresh"
        )
    with store.claim(run):
        crew.prepare(entrant)
        bench = _Bench(store, run, entrant, crew, watch, run.planned if first is None else first)
        bench.run_cases()
    for path, file in entrant.snapshot.changes(entrant.folder).items() if entrant.snapshot else ():
        # A program that was read from there would have been stopped by its guard.
        is_unused = file.content is not None or is_program(path)
        outcome = "; the run used the copy that it made" if is_unused else ""
        warn(f"{file.name} has changed since the run began{outcome}")


class _Bench:
    def __init__(
        self, store: Store, run: Run, entrant: Entrant, crew: Crew, watch: Watcher, end: int
    ) -> None:
        self.store, self.run, self.entrant, self.crew, self.watch = store, run, entrant, crew, watch
        self.end = end  # the first position that is left pending
        tally = store.tally(run)
        self.finished, self.accepted = tally.finished, tally.accepted
        self.total = sum(trial.result.score for trial in store.trials(run))

    def run_cases(self) -> None:
        pending = takewhile(lambda case: case.position < self.end, self.store.pending(self.run))
        in_flight: dict[Future[Attempt], tuple[int, str]] = {}  # to the case's position and label
        try:
            while True:
                self.watch(self._progress())
                for case in islice(pending, max(0, self.crew.width() - len(in_flight))):
                    in_flight[self.crew.submit(self.entrant, case.text)] = case.position, case.label
                if not in_flight:
                    return
                for future in wait(in_flight, _RESIZE_SECONDS, FIRST_COMPLETED).done:
                    position, label = in_flight[future]
                    if error := future.exception():
                        error.add_note(f"Stopped at case {label}.")
                    self._settle(position, future.result())
                    del in_flight[future]
        finally:
            # After Ctrl-C or an error, whatever has finished is still worth keeping.
            for future, (position, _) in in_flight.items():
                if future.done() and future.exception() is None:
                    self._settle(position, future.result())

    def _progress(self) -> Progress:
        mean = self.total / self.accepted if self.accepted else None
        return Progress(self.finished, self.accepted, self.run.planned, mean)

    def _settle(self, position: int, attempt: Attempt) -> None:
        result = attempt.result
        stderr = attempt.stderr.encode(errors="backslashreplace")
        printed = attempt.output, stderr, attempt.data
        if self.store.record(self.run, position, result, *printed, is_crowded=attempt.is_crowded):
            self.finished += 1
            self.accepted += result.accepted
            self.total += result.score
