"""The page that plots how stored runs differ from a baseline, case by case.

Every figure is the comparison's own, and is worded here. `report.js` only draws.
"""

import shlex
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import Any

from gridwright.arena.comparison import Comparison, Pair, paired
from gridwright.arena.comparison.features import MOST_GROUPS, USUAL_BINS, grouped
from gridwright.arena.store import Store
from gridwright.arena.values import Value, shown_change
from gridwright.errors import printable
from gridwright.files import FilePath, write_text
from gridwright.problem import Problem, shown_number
from gridwright.viewer.document import asset, document, json_text, text
from gridwright.workflows.defaults import runs_command

__all__ = ["write_report"]

MOST_PLOTTED = 50_000  # cases


def write_report(
    path: FilePath, store: Store, problem: Problem[Any], comparisons: Sequence[Comparison]
) -> None:
    """Write an .html file that plots each comparison. Raises GridwrightError."""
    about = f"Runs compared case by case; {problem.better.name.lower()} is better"
    header = f"<header><h1>{text(problem.title)}</h1><p>{about}</p></header>"
    contents = _contents(comparisons) if len(comparisons) > 1 else ""
    sections = "".join(_section(store, each, place) for place, each in enumerate(comparisons))
    body = f"{header}<main>{contents}{sections}</main>"
    script = "\n".join(map(asset, ["dom.js", "report.js"]))
    write_text(path, document(f"{problem.title}: runs compared", body, asset("report.css"), script))


def _contents(comparisons: Sequence[Comparison]) -> str:
    links = (
        f'<a href="#comparison-{place}">{text(each.sentence())}</a>'
        for place, each in enumerate(comparisons)
    )
    return f'<nav class="card">{"".join(links)}</nav>'


def _section(store: Store, comparison: Comparison, place: int) -> str:
    title = f"{comparison.challenger.title} against {comparison.baseline.title}"
    if comparison.where:
        title += f"; only the cases with {' and '.join(comparison.where)}"
    notes = [*comparison.doubts()]
    if comparison.pairs > MOST_PLOTTED:
        notes.append(f"The plot has the first {MOST_PLOTTED:,} cases; the figures cover them all.")
    return asset("report.html").format(
        place=place,
        title=text(title),
        finding=text(comparison.sentence()),
        dependence=text(comparison.dependence.sentence() if comparison.dependence else ""),
        notes="".join(f'<p class="note">{text(note)}</p>' for note in notes),
        figures="".join(
            f"<div><dt>{text(name)}</dt><dd>{text(figure.replace('->', '→'))}</dd></div>"
            for name, figure in comparison.figures().items()
        ),
        quantity="relative score" if comparison.measure == "relative" else "score",
        plot=json_text(_plot(store, comparison)),
    )


def _plot(store: Store, comparison: Comparison) -> dict[str, Any]:
    baseline, challenger = comparison.baseline, comparison.challenger
    pairs = list(islice(paired(store, baseline, challenger), MOST_PLOTTED))
    broken, fixed = comparison.broken_cases, comparison.fixed_cases
    lists = {
        "Worst losses": comparison.worst_losses,
        "Best gains": comparison.best_gains,
        f"Broken, {len(broken)} of {comparison.broken:,}": broken,
        f"Fixed, {len(fixed)} of {comparison.fixed:,}": fixed,
    }
    view = runs_command(store.folder, "view", baseline.id, challenger.id)
    return {
        "better": comparison.better,
        "isRelative": comparison.measure == "relative",
        "whole": comparison.differences.to_json(),
        "cases": [_case(comparison, pair) for pair in pairs],
        "lists": {name: [_case(comparison, pair) for pair in lists[name]] for name in lists},
        "features": _features(comparison, pairs),
        "mainFeature": comparison.dependence and printable(comparison.dependence.feature),
        "command": f"{view} --out=case.html --case=",
    }


def _case(comparison: Comparison, pair: Pair) -> list[object]:
    """As `caseOf` in `report.js` reads it."""
    results = pair.baseline.result, pair.challenger.result
    scores = [shown_number(each.score, ",") if each.accepted else each.verdict for each in results]
    if pair.difference is None:
        kind = change = {1: "fixed", -1: "broken", 0: "both fail"}[pair.passes_gained]
        gain = 0.0
    else:
        gain = comparison.gains[pair.case]
        kind = "win" if gain > 0 else "loss" if gain < 0 else "tie"
        if comparison.measure == "relative":
            change = shown_change(gain, comparison.measure)
        else:
            change = shown_number(pair.difference, "+,") if gain else "0"
    label = pair.baseline.label  # `runs view` looks it up in the first run
    reference = shlex.quote(label) if label.isprintable() else str(pair.baseline.position)
    fields = [printable(label), *scores, change, kind, gain]
    return fields if reference == label else [*fields, reference]


def _features(comparison: Comparison, pairs: Sequence[Pair]) -> list[dict[str, Any]]:
    """Those that vary among the plotted cases, each with the mean difference in its groups."""
    columns: defaultdict[str, dict[int, Value]] = defaultdict(dict)
    for case, features in comparison.features.items():
        for name, value in features.items():
            columns[name][case] = value
    varying = []
    for name, column in columns.items():
        values = [column.get(pair.case) for pair in pairs]
        if len(set(values) - {None}) > 1:
            groups = grouped(name, column, USUAL_BINS)
            rows = comparison.group_rows(groups) if len(groups) <= MOST_GROUPS else []
            varying.append({"name": printable(name), "values": values, "groups": rows})
    return varying
