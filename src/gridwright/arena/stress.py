"""A stress test: play cases until a program fails one, and then make that case small.

search     playing the problem's own endless cases, for at most the budget
shrinking  playing smaller cases than the failure; the first of them to fail takes its place
repeat     playing the last failure again, to tell a program that fails only sometimes
"""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from gridwright.arena.crew import Crew
from gridwright.arena.entrant import Entrant
from gridwright.arena.running import Attempt
from gridwright.errors import InputError, excerpt
from gridwright.problem import Stress, Verdict

LEAST_SHRINKING_SECONDS = 20.0  # it has as long as the search had, but no less than this
REPEATS, REPEATING_SECONDS = 5, 5.0
_WATCH_SECONDS = 0.2


@dataclass(frozen=True)
class Failure:
    case: Any
    attempt: Attempt


@dataclass(frozen=True)
class StressReport:
    """What is known so far, or in the end."""

    played: int = 0  # cases that got a verdict
    failure: Failure | None = None  # the smallest
    is_shrunk: bool = False  # shrinking ran out of cases to try, and not out of time
    repeats: tuple[Verdict, ...] = ()
    left_out: tuple[str, ...] = ()  # dialects whose first case the program failed


Watcher = Callable[[StressReport], None]


def stress_entrant(
    entrant: Entrant, crew: Crew, budget: float, dialect: str | None, watch: Watcher
) -> StressReport:
    """Cases may still be running at the end; closing the crew ends them."""
    if (stress := entrant.problem.stress) is None:
        raise InputError(f"expected a problem with a stress test, found {entrant.problem.name}")
    if dialect is not None and dialect not in stress.dialects:
        known = " or ".join(stress.dialects)
        raise InputError(f"expected `dialect` to be {known}, found {excerpt(dialect)}")
    dialects = {name: draw() for name, draw in stress.dialects.items() if dialect in (None, name)}
    entrant = entrant.pinned()
    crew.prepare(entrant)
    test = _StressTest(entrant, crew, budget, watch)
    if test.search(dialects):
        test.shrink(stress)
        test.repeat()
    return test.report


class _OutOfTimeError(Exception):
    pass


class _StressTest:
    def __init__(self, entrant: Entrant, crew: Crew, budget: float, watch: Watcher) -> None:
        self.entrant, self.crew, self.budget, self.watch = entrant, crew, budget, watch
        self.report = StressReport()
        self.deadline = time.monotonic() + budget
        self.overtime = 0.0  # added to the deadline from the first sign of a failure
        self.passed: set[int] = set()  # hashes of the cases' texts

    def search(self, dialects: Mapping[str, Iterator[Any]]) -> bool:
        with suppress(_OutOfTimeError):
            if streams := self._readable(dialects):
                self._find_failure(chain.from_iterable(zip(*streams, strict=False)))
        return self.report.failure is not None

    def shrink(self, stress: Stress[Any]) -> None:
        """Use each shrinker until it gains nothing, and all of them again until none does."""
        self.deadline, self.overtime = time.monotonic(), self._shrinking_seconds()
        with suppress(_OutOfTimeError):
            before = None
            while self._failure() is not before:
                before = self._failure()
                for shrinker in stress.shrinkers:
                    while self._find_failure(shrinker(self._failure().case)):
                        pass
            self._update(is_shrunk=True)

    def repeat(self) -> None:
        self.deadline, self.overtime = time.monotonic(), REPEATING_SECONDS
        with suppress(_OutOfTimeError):
            for _ in range(REPEATS):
                verdict = self._play_alone(self._failure().case).result.verdict
                self._update(repeats=(*self.report.repeats, verdict))

    def _readable(self, dialects: Mapping[str, Iterator[Any]]) -> list[Iterator[Any]]:
        """The dialects whose first case passes. If none does, that is the failure."""
        readable = {}
        for name, cases in dialects.items():
            attempt = self._play_alone(case := next(cases))
            self._update(played=self.report.played + 1)
            if attempt.result.accepted:
                readable[name] = cases
                self._update(failure=None)
            elif not readable:
                self._update(failure=self.report.failure or Failure(case, attempt))
            self.overtime = self._shrinking_seconds() if self.report.failure else 0.0
        if readable:
            self._update(left_out=tuple(name for name in dialects if name not in readable))
        return list(readable.values())

    def _find_failure(self, cases: Iterable[Any]) -> bool:
        """Make the first of the cases that fails the failure. False if they all pass."""
        numbered, width = enumerate(self._unplayed(cases)), self.crew.width()
        in_flight: dict[Future[Attempt], tuple[int, Any]] = {}
        first_failed = math.inf
        while True:
            room = width - len(in_flight) if first_failed == math.inf else 0
            for number, case in islice(numbered, room):
                in_flight[self._submit(case)] = number, case
            if not in_flight:
                return first_failed < math.inf
            for future in self._finished(in_flight):
                (number, case), attempt = in_flight.pop(future), future.result()
                self._update(played=self.report.played + 1)
                if attempt.result.accepted:
                    self.passed.add(hash(self._text(case)))
                elif number < first_failed:
                    first_failed, self.overtime = number, self._shrinking_seconds()
                    self._update(failure=Failure(case, attempt))

    def _play_alone(self, case: Any) -> Attempt:
        [future] = self._finished([self._submit(case)])
        return future.result()

    def _unplayed(self, cases: Iterable[Any]) -> Iterator[Any]:
        for case in cases:
            self._seconds_left()
            if hash(self._text(case)) not in self.passed:
                yield case

    def _submit(self, case: Any) -> Future[Attempt]:
        return self.crew.submit(self.entrant, self._text(case))

    def _finished(self, futures: Iterable[Future[Attempt]]) -> set[Future[Attempt]]:
        """Wait for at least one."""
        while True:
            seconds = min(_WATCH_SECONDS, self._seconds_left())
            if done := wait(futures, seconds, FIRST_COMPLETED).done:
                return done
            self.watch(self.report)

    def _seconds_left(self) -> float:
        """Raises _OutOfTimeError if there are none."""
        if (left := self.deadline + self.overtime - time.monotonic()) <= 0:
            raise _OutOfTimeError
        return left

    def _shrinking_seconds(self) -> float:
        return max(self.budget, LEAST_SHRINKING_SECONDS)

    def _text(self, case: Any) -> str:
        return self.entrant.problem.format_case(case)

    def _failure(self) -> Failure:
        assert self.report.failure is not None
        return self.report.failure

    def _update(self, **changes: Any) -> None:
        self.report = replace(self.report, **changes)
        self.watch(self.report)
