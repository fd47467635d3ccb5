"""The demo: one case of each problem, solved, judged and drawn."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from gridwright.files import FilePath, check_outputs, write_text
from gridwright.problem import Problem, Result
from gridwright.viewer.index import Entry, cover, index_page
from gridwright.viewer.page import replay_page
from gridwright.workflows.playground import write_demo_playground
from gridwright.workflows.plays import OUR_SOLVER, play_of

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
    case = (problem.showcase or problem.generate)(seed)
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
) -> Path:
    """Write each problem's replay and the dish's playground. Returns the index of them."""
    index, entries = _page(folder, "index"), []
    for problem, case, output, result, *_ in solved:
        if problem.replay:
            page = _page(folder, problem.name)
            play = play_of(problem, case, OUR_SOLVER, output, result)
            write_text(page, replay_page(problem.title, f"seed {seed}", [play], index.name))
            on_page(page)
            picture = cover(play.replay)
            entries.append(
                Entry(page.name, problem.title, picture, result.message, verdict=result.verdict)
            )
    playground = _page(folder, "playground")
    entries.append(write_demo_playground(playground, index.name))
    on_page(playground)
    write_text(index, index_page(f"Our solvers on seed {seed}", entries))
    return index


def _page(folder: FilePath, name: str) -> Path:
    return Path(folder, f"{name}.html")
