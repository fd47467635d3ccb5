"""Outputs as plays, which `save_view` draws. A contest's own pictures are stills."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gridwright.arena.comparison.standing import check_comparable
from gridwright.arena.store import Run, Store, Trial
from gridwright.errors import GridwrightError, excerpt, shell_line
from gridwright.files import FilePath, decode, source_name
from gridwright.problem import Case, Problem, Result
from gridwright.viewer.page import Play
from gridwright.viewer.stills import Still

__all__ = ["our_play", "program_play", "saved_play", "stored_plays"]

OUR_SOLVER = "Our solver"


def play_of(
    problem: Problem[Case], case: Case, name: str, output: str, result: Result
) -> Play | Still:
    """Raises GridwrightError for a problem that has neither replays nor pictures."""
    if problem.replay:
        return Play(name, result, problem.replay(case, output, result))
    if not problem.picture:
        raise GridwrightError(
            f"{problem.name} has no pictures; a contest names its picture under [tools]"
        )
    try:
        return Still(name, result, problem.picture(case, output))
    except GridwrightError:
        if result.accepted:
            raise
        return Still(name, result, None)  # a tool may choke on what a failed program left


def our_play(problem: Problem[Case], case: Case) -> Play | Still:
    """Solve a case and judge our answer. A contest's [program] stands in for our solver."""
    if project := problem.project:
        from gridwright.arena.running.building import build_project

        return program_play(problem, case, build_project(project), project.folder)
    if not problem.solve:
        raise GridwrightError(f"expected an output or a command, as {problem.name} has no solver")
    problem.prepare()
    output = problem.solve(case)
    return play_of(problem, case, OUR_SOLVER, output, problem.judge(case, output))


def saved_play(problem: Problem[Case], case: Case, path: FilePath) -> Play | Still:
    """Judge the output in a file, or on stdin for `-`."""
    return play_of(problem, case, source_name(path), *problem.read_and_judge(case, path))


def program_play(
    problem: Problem[Case], case: Case, command: Sequence[str], cwd: Path | None = None
) -> Play | Still:
    """Run a command under the contest's limits."""
    from gridwright.arena.running import run_case

    attempt = run_case(problem, case, command, problem.limits, cwd=cwd)
    return play_of(problem, case, shell_line(command), decode(attempt.output), attempt.result)


def stored_plays(
    store: Store, problem: Problem[Any], runs: Sequence[Run], trial: Trial
) -> list[Play | Still]:
    """The first run's trial, and each other run's of the same case. Nothing is judged again."""
    first, *others = runs
    trials = [trial, *(_same_case(store, first, other, trial) for other in others)]
    case = problem.parse_case(store.case_text(first, trial))
    return [
        play_of(problem, case, run.title, decode(store.printed(run, each).output), each.result)
        for run, each in zip(runs, trials, strict=True)
    ]


def _same_case(store: Store, first: Run, other: Run, trial: Trial) -> Trial:
    check_comparable([first, other])
    if found := store.first_trial(other, trial.digest):
        return found
    raise GridwrightError(
        f"{other.title} has no finished case with the content of {excerpt(trial.label)}"
    )
