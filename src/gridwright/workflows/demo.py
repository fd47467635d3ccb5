"""The demo: one case of each problem, solved, judged and drawn."""

import base64
import io
import time
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from PIL.Image import Image

from gridwright.dish import Fill, new_dish, simulate
from gridwright.dish.colours import picture_of
from gridwright.dish.lab.presets import PRESETS
from gridwright.errors import InputError
from gridwright.files import FilePath, check_outputs, sealed, together, write_keeping
from gridwright.problem import Problem, Replay, Result
from gridwright.viewer.document import asset, document, text, verdict_badge
from gridwright.viewer.page import Play, replay_page
from gridwright.viewer.pictures import usual_scale
from gridwright.workflows import playground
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
    index, pages, cards = _page(folder, "index"), {}, []
    for problem, case, output, result, *_ in solved:
        if problem.replay:
            path = _page(folder, problem.name)
            play = Play(OUR_SOLVER, result, problem.replay(case, output, result))
            pages[path] = replay_page(problem.title, f"seed {seed}", [play], index.name)
            about = f"{verdict_badge(result.verdict)} {text(result.message)}"
            cards.append(_card(path, problem.title, _cover(play.replay), about, "Watch the replay"))
    path = _page(folder, "playground")
    pages[path] = playground.playground_page({}, home=index.name)
    about = "Paint a culture, change its DNA and watch it grow."
    cards.append(_card(path, playground.TITLE, _playground_cover(), about, "Play"))
    body = asset("index.html").format(seed=seed, cards="".join(cards))
    pages[index] = document("Gridwright", body, asset("index.css"))
    with together():
        for path, page in pages.items():
            write_keeping(path, sealed(page, "<!-- {} -->").encode(), warn)
    for path in pages:
        if path != index:
            on_page(path)
    return index


def _page(folder: FilePath, name: str) -> Path:
    return Path(folder, f"{name}.html")


def _card(page: Path, title: str, picture: Image, about: str, invitation: str) -> str:
    """The index's link to a page. `about` is markup."""
    file = io.BytesIO()
    picture.save(file, "PNG")
    return f"""<a class="card" href="{quote(page.name)}">
<img src="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}" alt="">
<h2>{text(title)}</h2><p>{about}</p><p class="watch">{invitation} →</p></a>"""


def _cover(replay: Replay) -> Image:
    step = replay.last_step * 3 // 4  # a game is often bare at its start and at its end
    return replay.draw(step, usual_scale(max(replay.columns, replay.rows)))


def _playground_cover() -> Image:
    shown = PRESETS[1]
    colony = simulate(new_dish(shown.side, shown.side, Fill.CENTER), shown.dna, shown.side - 20)
    return picture_of(colony.repeat(2, 0).repeat(2, 1))
