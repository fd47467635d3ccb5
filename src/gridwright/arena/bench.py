"""A bench: one entrant over many cases, each stored as it ends.

in flight   handed to the crew and not yet stored; never more cases than the crew's width
set aside   out of time while other cases ran, so left pending, to be run again alone

The store is the only list of what remains to do. So memory does not grow with the number of cases,
and resuming a run is the same work as starting it.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from itertools import islice
from typing import Any

from gridwright.arena.crew import Crew
from gridwright.arena.entrant import Entrant
from gridwright.arena.running import Attempt
from gridwright.arena.store import Run, Store
from gridwright.problem import Problem, Verdict

__all__ = ["Progress", "complete_run", "plan_run"]

_RESIZE_SECONDS = 1.0  # how soon a crew that has grown is given more


@dataclass(frozen=True)
class Progress:
    finished: int
    accepted: int
    set_aside: int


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
    crew.prepare(entrant)
    return store.create_run(
        problem=entrant.problem.name,
        name=name,
        command=entrant.command,
        folder=entrant.folder,
        limits=entrant.limits,
        cases=cases,
        params=entrant.params,
        note=note,
        tuning=tuning,
    )


def complete_run(
    store: Store,
    run: Run,
    problem: Problem[Any],
    crew: Crew,
    watch: Watcher = lambda progress: None,
) -> None:
    """Run and store each pending case of a run, new or interrupted.

    Raises StoreError if another bench is at it, or if the run is no longer stored.
    """
    if store.tally(run).finished == run.planned:
        return
    with store.claim(run):
        entrant = Entrant(problem, run.command, run.folder, run.limits, run.params)
        bench = _Bench(store, run, entrant, crew, watch)
        crew.prepare(entrant)
        bench.run_pending(crew.width)
        bench.run_pending(lambda: 1)


class _Bench:
    def __init__(
        self, store: Store, run: Run, entrant: Entrant, crew: Crew, watch: Watcher
    ) -> None:
        self.store, self.run, self.entrant, self.crew, self.watch = store, run, entrant, crew, watch
        tally = store.tally(run)
        self.finished, self.accepted, self.set_aside = tally.finished, tally.accepted, 0

    def run_pending(self, width: Callable[[], int]) -> None:
        """One pass over the pending cases, `width()` of them at a time."""
        pending = self.store.pending(self.run)
        in_flight: dict[Future[Attempt], int] = {}  # to the case's position
        is_crowded = False
        try:
            while True:
                self.watch(Progress(self.finished, self.accepted, self.set_aside))
                for case in islice(pending, max(0, width() - len(in_flight))):
                    in_flight[self.crew.submit(self.entrant, case.text)] = case.position
                if not in_flight:
                    return
                is_crowded |= len(in_flight) > 1
                for future in wait(in_flight, _RESIZE_SECONDS, FIRST_COMPLETED).done:
                    self._settle(in_flight[future], future.result(), is_crowded)
                    del in_flight[future]
        finally:
            # After Ctrl-C or an error, whatever has finished is still worth keeping.
            for future, position in in_flight.items():
                if future.done() and future.exception() is None:
                    self._settle(position, future.result(), is_crowded)

    def _settle(self, position: int, attempt: Attempt, is_crowded: bool) -> None:
        result = attempt.result
        # A program is stopped at the limit, so nothing tells a near miss from an endless loop.
        if result.verdict is Verdict.TLE and is_crowded:
            self.set_aside += 1
            return
        stderr = attempt.stderr.encode(errors="backslashreplace")
        if self.store.record(self.run, position, result, attempt.output, stderr):
            self.finished += 1
            self.accepted += result.accepted
            self.set_aside = min(self.set_aside, self.run.planned - self.finished)
