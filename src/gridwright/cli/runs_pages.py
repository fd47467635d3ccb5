"""Stored runs as the plain records that the viewer draws."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridwright.cli.view import play_of
from gridwright.errors import GridwrightError, excerpt
from gridwright.files import decode, write_text
from gridwright.problem import Problem

if TYPE_CHECKING:
    from gridwright.arena.comparison import Comparison, Pair
    from gridwright.arena.records import Run, Trial
    from gridwright.arena.store import Store
    from gridwright.viewer.page import Play
    from gridwright.viewer.report import Contrast, Point


def stored_plays(
    store: "Store", problem: Problem[Any], runs: Sequence["Run"], trial: "Trial"
) -> list["Play"]:
    """The first run's trial, and each other run's of the same case. Nothing is judged again."""
    first, *others = runs
    trials = [trial, *(_same_case(store, first, other, trial) for other in others)]
    case = problem.parse_case(store.case_text(first, trial))
    return [
        play_of(problem, case, run.title, decode(store.printed(run, each).output), each.result)
        for run, each in zip(runs, trials, strict=True)
    ]


def _same_case(store: "Store", first: "Run", other: "Run", trial: "Trial") -> "Trial":
    from gridwright.arena.comparison import check_one_problem

    check_one_problem(first, other)
    if found := store.first_trial(other, trial.digest):
        return found
    raise GridwrightError(
        f"{other.title} has no finished case with the content of {excerpt(trial.label)}"
    )


def write_report(
    path: Path, store: "Store", problem: Problem[Any], comparisons: Sequence["Comparison"]
) -> None:
    from gridwright.viewer.report import report_page

    contrasts = [_contrast(store, comparison) for comparison in comparisons]
    write_text(path, report_page(problem.title, problem.better, contrasts))


def _contrast(store: "Store", comparison: "Comparison") -> "Contrast":
    from gridwright.arena.comparison import paired
    from gridwright.viewer.report import MOST_POINTS, Contrast

    baseline, challenger = comparison.baseline, comparison.challenger
    notes = comparison.doubts()
    if comparison.pairs > MOST_POINTS:
        notes.append(f"The plot shows the first {MOST_POINTS:,} cases; the figures cover them all.")
    return Contrast(
        title=f"{challenger.title} against {baseline.title}",
        finding=comparison.sentence(),
        figures=_figures(comparison),
        mean=comparison.differences.mean(),
        interval=comparison.differences.interval(),
        moved_most=list(map(_point, comparison.moved_most)),
        points=list(map(_point, islice(paired(store, baseline, challenger), MOST_POINTS))),
        notes=notes,
    )


def _figures(comparison: "Comparison") -> dict[str, str]:
    differences = comparison.differences
    counts = {
        "Cases in common": comparison.pairs,
        "Wins": comparison.wins,
        "Ties": comparison.ties,
        "Losses": comparison.losses,
        "Both pass": differences.count,
    }
    figures = {name: f"{count:,}" for name, count in counts.items()}
    if (mean := differences.mean()) is not None:
        figures["Mean difference"] = f"{mean:+,.2f}"
    if interval := differences.interval():
        figures["95% interval"] = "{:+,.2f} to {:+,.2f}".format(*interval)
    return figures


def _point(pair: "Pair") -> "Point":
    from gridwright.viewer.report import Point

    results = pair.baseline.result, pair.challenger.result
    before, after = (result.score if result.accepted else result.verdict for result in results)
    return Point(pair.challenger.label, before, after)
