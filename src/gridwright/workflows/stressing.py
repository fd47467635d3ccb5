"""A stress test in one call."""

from collections.abc import Sequence
from typing import Any

from gridwright.arena.crew import local_crew
from gridwright.arena.stress import Failure, StressReport, Watcher, stress_entrant
from gridwright.errors import checked_limit
from gridwright.files import FilePath
from gridwright.problem import Problem
from gridwright.workflows.benching import chosen_entrant
from gridwright.workflows.defaults import DEFAULT_STRESS_SECONDS

__all__ = ["Failure", "StressReport", "stress"]


def stress(
    problem: Problem[Any] | str,
    command: Sequence[FilePath] | FilePath,
    *,
    budget: float = DEFAULT_STRESS_SECONDS,
    dialect: str | None = None,
    flags: Sequence[str] | str = (),
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    watch: Watcher = lambda report: None,
) -> StressReport:
    """Search for `budget` seconds for a case that a command fails, and shrink it.

    `watch` is given each report on the way, so it has the smallest failure even after Ctrl-C.
    Bad input raises GridwrightError.
    """
    checked_limit("`budget`", budget)
    entrant = chosen_entrant(problem, command, {}, time_limit, memory_limit, flags)
    with local_crew(jobs) as crew:
        return stress_entrant(entrant, crew, budget, dialect, watch)
