"""The demo: one case of each problem, solved, judged and drawn."""

import time
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from gridwright.errors import InputError
from gridwright.files import FilePath, check_outputs, sealed, together, write_keeping
from gridwright.problem import Problem, Result
from gridwright.viewer.index import Entry, cover, index_page
from gridwright.viewer.page import Play, replay_page
from gridwright.workflows.playground import demo_playground
from gridwright.workflows.plays import OUR_SOLVER

__all__ = ["Solved", "demonstrate", "write_pages"]


class Solved(NamedTuple):
    problem: Problem[Any]
    case: Any
    output: str
    result: Result
    compile_seconds: float
    solve_seconds: float


def demonstrate(problem: Problem[Any], seed: int) -> Solved:
    """Solve and judge a seed's case. Compiling is timed apart from solving."""
    generate = problem.showcase or problem.generate
    if not (generate and problem.solve):
        raise InputError(f"expected a problem with a generator and a solver, found {problem.name}")
    case = generate(seed)
    started = time.perf_counter()
    problem.prepare()
    compiled = time.perf_counter()
    output = problem.solve(case)
    solved = time.perf_counter()
    result = problem.judge(case, output)
    return Solved(problem, case, output, result, compiled - started, solved - compiled)


def check_pages(folder: FilePath, problems: Iterable[Problem[Any]]) -> None:
    """Raise GridwrightError if `write_pages` could not write there."""
    names = [problem.name for problem in problems if problem.replay]
    check_outputs(_page(folder, name) for name in [*names, "playground", "index"])


def write_pages(
    folder: FilePath,
    seed: int,
    solved: Iterable[Solved],
    on_page: Callable[[Path], None] = lambda page: None,
    warn: Callable[[str], None] = warnings.warn,
) -> Path:
    """Write each problem's replay and the dish's playground. Returns the index of them.

    A file in the way that is not an unchanged page of ours is kept as `NAME~`, with a warning.
    """
    index, pages, entries = _page(folder, "index"), {}, []
    for problem, case, output, result, *_ in solved:
        if problem.replay:
            path = _page(folder, problem.name)
            play = Play(OUR_SOLVER, result, problem.replay(case, output, result))
            pages[path] = replay_page(problem.title, f"seed {seed}", [play], index.name)
            picture = cover(play.replay)
            entries.append(
                Entry(path.name, problem.title, picture, result.message, verdict=result.verdict)
            )
    playground = _page(folder, "playground")
    pages[playground], entry = demo_playground(playground.name, index.name)
    pages[index] = index_page(f"Our solvers on seed {seed}", [*entries, entry])
    with together():
        for path, page in pages.items():
            write_keeping(path, sealed(page, "<!-- {} -->").encode(), warn)
    for path in pages:
        if path != index:
            on_page(path)
    return index


def _page(folder: FilePath, name: str) -> Path:
    return Path(folder, f"{name}.html")
