"""Comparisons of stored runs, as the page that the viewer plots."""

import shlex
from collections.abc import Sequence
from itertools import islice
from typing import Any

from gridwright.arena.comparison import Comparison, Pair, paired
from gridwright.arena.store import Store
from gridwright.files import FilePath, write_text
from gridwright.problem import Problem
from gridwright.viewer.report import MOST_POINTS, Contrast, Point, report_page
from gridwright.workflows.defaults import runs_command

__all__ = ["write_report"]


def write_report(
    path: FilePath, store: Store, problem: Problem[Any], comparisons: Sequence[Comparison]
) -> None:
    """Write an .html file that plots each comparison. Raises GridwrightError."""
    contrasts = [_contrast(store, comparison) for comparison in comparisons]
    write_text(path, report_page(problem.title, problem.better, contrasts))


def _contrast(store: Store, comparison: Comparison) -> Contrast:
    baseline, challenger = comparison.baseline, comparison.challenger
    notes = comparison.doubts()
    if comparison.pairs > MOST_POINTS:
        notes.append(f"The plot shows the first {MOST_POINTS:,} cases; the figures cover them all.")
    view = runs_command(store.folder, "view", baseline.id, challenger.id)
    return Contrast(
        title=f"{challenger.title} against {baseline.title}",
        finding=comparison.sentence(),
        figures=comparison.figures(),
        mean=comparison.differences.mean(),
        interval=comparison.differences.interval(),
        worst_losses=list(map(_point, comparison.worst_losses)),
        best_gains=list(map(_point, comparison.best_gains)),
        points=list(map(_point, islice(paired(store, baseline, challenger), MOST_POINTS))),
        notes=notes,
        view_command=f"{view} --out=case.html --case=",
    )


def _point(pair: Pair) -> Point:
    results = pair.baseline.result, pair.challenger.result
    before, after = (result.score if result.accepted else result.verdict for result in results)
    label = pair.baseline.label  # `runs view` looks it up in the first run
    reference = shlex.quote(label) if label.isprintable() else str(pair.baseline.position)
    return Point(label, before, after, None if reference == label else reference)
