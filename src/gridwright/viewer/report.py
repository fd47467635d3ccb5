"""The page that plots how runs differ from a baseline, case by case."""

from collections.abc import Sequence
from typing import NamedTuple

from gridwright.errors import printable
from gridwright.problem import Better
from gridwright.viewer.document import asset, document, json_text, text

MOST_POINTS = 50_000  # in one plot


class Point(NamedTuple):
    """One case in two runs. A failure has its verdict in place of a score."""

    label: str
    before: float | str
    after: float | str
    reference: str | None = None  # what ends the view command, unless that is the label


class Contrast(NamedTuple):
    """One run against the baseline."""

    title: str
    finding: str
    figures: dict[str, str]
    mean: float | None
    interval: tuple[float, float] | None
    worst_losses: Sequence[Point]
    best_gains: Sequence[Point]
    points: Sequence[Point]
    notes: Sequence[str]
    view_command: str  # draws a case, once its reference is appended


def report_page(title: str, better: Better, contrasts: Sequence[Contrast]) -> str:
    header = (
        f"<header><h1>{text(title)}</h1>"
        f"<p>Runs compared case by case; {better.name.lower()} is better</p></header>"
    )
    sections = "".join(_section(contrast, better) for contrast in contrasts)
    script = "\n".join(map(asset, ["dom.js", "report.js"]))
    return document(
        f"{title}: runs compared", f"{header}<main>{sections}</main>", asset("report.css"), script
    )


def _section(contrast: Contrast, better: Better) -> str:
    plot = {
        "better": better,
        "mean": contrast.mean,
        "interval": contrast.interval,
        "points": list(map(_fields, contrast.points)),
        "worstLosses": list(map(_fields, contrast.worst_losses)),
        "bestGains": list(map(_fields, contrast.best_gains)),
        "command": contrast.view_command,
    }
    return asset("report.html").format(
        title=text(contrast.title),
        finding=text(contrast.finding),
        notes="".join(f'<p class="note">{text(note)}</p>' for note in contrast.notes),
        figures="".join(
            f'<div><dt>{text(name)}</dt><dd data-stat="{text(name)}">{text(figure)}</dd></div>'
            for name, figure in contrast.figures.items()
        ),
        plot=json_text(plot),
    )


def _fields(point: Point) -> list[object]:
    label, before, after, reference = point
    return [printable(label), before, after, *([reference] if reference else [])]
