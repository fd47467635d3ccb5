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
    before: int | str
    after: int | str


class Contrast(NamedTuple):
    """One run against the baseline."""

    title: str
    finding: str
    figures: dict[str, str]
    mean: float | None
    interval: tuple[float, float] | None
    moved_most: Sequence[Point]
    points: Sequence[Point]
    notes: Sequence[str]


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
        "points": [(printable(label), before, after) for label, before, after in contrast.points],
    }
    return asset("report.html").format(
        title=text(contrast.title),
        finding=text(contrast.finding),
        notes="".join(f'<p class="note">{text(note)}</p>' for note in contrast.notes),
        figures="".join(
            f'<div><dt>{text(name)}</dt><dd data-stat="{text(name)}">{text(figure)}</dd></div>'
            for name, figure in contrast.figures.items()
        ),
        hidden="" if contrast.moved_most else " hidden",
        moved_most="".join(map(_row, contrast.moved_most)),
        plot=json_text(plot),
    )


def _row(point: Point) -> str:
    label, before, after = point
    scores = [f"{score:,}" if isinstance(score, int) else score for score in (before, after)]
    change = f"{after - before:+,}" if isinstance(before, int) and isinstance(after, int) else ""
    return f"<tr>{''.join(f'<td>{text(cell)}</td>' for cell in [label, *scores, change])}</tr>"
