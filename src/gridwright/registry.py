"""Our problems by name, and the problem of any stored run."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridwright import bulbs, dish, farm
from gridwright.errors import GridwrightError, excerpt
from gridwright.problem import Problem

if TYPE_CHECKING:
    from gridwright.arena.store import Run

__all__ = ["PROBLEMS", "problem_of"]

PROBLEMS: dict[str, Problem[Any]] = {
    problem.name: problem for problem in (dish.PROBLEM, farm.PROBLEM, bulbs.PROBLEM)
}


def problem_of(run: "Run") -> Problem[Any]:
    """One of ours, or else one made of the run's rules, which sums up and ranks but cannot judge.

    No command is run. Raises GridwrightError for another's problem that 0.2.0 or earlier stored.
    """
    ours, rules = PROBLEMS.get(run.problem), run.rules
    if not rules:
        if not ours:
            raise GridwrightError(f"{run.title} is of an unknown problem, {excerpt(run.problem)}")
        return ours
    if ours and (rules.title, rules.definition) == (ours.title, ours.definition):
        return replace(ours, **vars(rules))
    return run.kept_problem()


def playable_problem_of(run: "Run") -> Problem[Any]:
    """One that can judge and draw: ours, or else the contest of the current folder.

    A store may be anybody's, so the commands that it holds are never run. Raises GridwrightError.
    """
    from gridwright import contests

    stored = problem_of(run)
    if any(stored.judge is ours.judge for ours in PROBLEMS.values()):
        return stored
    if not stored.definition:
        raise GridwrightError(f"{run.title} was benched through the library, with its own judge")
    if Path(contests.FILE_NAME).exists() and (contest := contests.load()).name == run.problem:
        return contest
    raise GridwrightError(
        f"{run.title} needs the tools of {excerpt(run.problem)}: run this in the folder whose"
        f" {contests.FILE_NAME} has that name"
    )
