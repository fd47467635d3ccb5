"""`gridwright runs compare`: runs against a baseline, case by case."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridwright.arena.values import shown_interval
from gridwright.cli.runs.formats import CsvOption, ExplainOption, check_one_format, emit_csv
from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import JsonOption, RunArgument, check_suffix, examples
from gridwright.cli.shared.progress import counting
from gridwright.cli.shared.runs import StoreOption, open_store
from gridwright.cli.shared.table import say_table, with_interval
from gridwright.files import check_outputs
from gridwright.problem import Result
from gridwright.registry import problem_of
from gridwright.workflows.defaults import DEFAULT_STORE

if TYPE_CHECKING:
    from gridwright.arena.comparison import Comparison


def add_compare(group: typer.Typer) -> None:
    @group.command(
        epilog=examples(
            "runs compare before after",
            "runs compare 1 2 3 --json",
            "runs compare before after --out report.html",
        )
    )
    def compare(
        baseline: RunArgument,
        challengers: Annotated[
            list[str], typer.Argument(metavar="RUN...", help="The runs to set against the first.")
        ],
        as_json: JsonOption = False,
        as_csv: CsvOption = False,
        out: Annotated[
            Path | None,
            typer.Option(metavar="FILE", help="Also plot the differences, in an .html file."),
        ] = None,
        explain: ExplainOption = False,
        store: StoreOption = DEFAULT_STORE,
    ) -> None:
        """Compare runs with the first, case by case.

        Cases are paired by content. A failed case loses to any accepted one.
        """
        from gridwright.arena import comparison
        from gridwright.workflows.report import write_report

        check_one_format(as_json, as_csv, explain)
        check_suffix(out, ".html")
        check_outputs([out])
        with open_store(store) as stored, stored.snapshot():
            first, *others = map(stored.find, [baseline, *challengers])
            problem = problem_of(first)
            comparisons = [
                comparison.compare(stored, first, other, problem.better) for other in others
            ]
            rows = [each.to_json() for each in comparisons]
            for other, row in zip(others, rows) if explain else ():
                with counting("cases", row["pairs"]) as watch:
                    row["moved_losses"] = comparison.moved_losses(
                        stored, first, other, problem, watch
                    )
            if out is not None:
                write_report(out, stored, problem, comparisons)
        terminal.warn(doubt for each in comparisons for doubt in each.doubts())
        if as_json:
            terminal.say(json.dumps({"comparisons": rows}))
        elif as_csv:
            emit_csv([name for name, value in rows[0].items() if not isinstance(value, list)], rows)
        else:
            _say_comparisons(comparisons, rows)
        if out is not None:
            terminal.note(f"Wrote {out}")


def _say_comparisons(comparisons: Iterable["Comparison"], rows: list[dict[str, Any]]) -> None:
    for index, (comparison, row) in enumerate(zip(comparisons, rows)):
        if index:
            terminal.say("")
        for line in _comparison_lines(comparison):
            terminal.say(line)
        if losses := list(map(with_interval, row.get("moved_losses", []))):
            terminal.say("")
            say_table(list(losses[0]), losses.copy)


def _comparison_lines(comparison: "Comparison") -> Iterator[str]:
    differences = comparison.differences
    yield (
        f"{comparison.baseline.problem} {comparison.challenger.title} against"
        f" {comparison.baseline.title}; {comparison.better.name.lower()} is better"
    )
    yield (
        f"Cases in common {comparison.pairs:,}:"
        f" wins {comparison.wins:,}, ties {comparison.ties:,}, losses {comparison.losses:,}"
    )
    if (mean := differences.mean()) is not None:
        interval = differences.interval()
        reach = f"95% interval {shown_interval(*interval)}" if interval else "no interval"
        yield f"Mean difference {mean:+,.2f} ({reach}) on the {differences.count:,} that both pass"
    if comparison.moved_most:
        yield "Moved most:"
    unlisted = [pair for pair in comparison.worst_losses[:1] if pair not in comparison.moved_most]
    for pair in [*comparison.moved_most, *unlisted]:
        before, after = _score(pair.baseline.result), _score(pair.challenger.result)
        change = "" if pair.difference is None else f" ({pair.difference:+,})"
        yield f"  {pair.baseline.label}  {before} -> {after}{change}"
    yield comparison.sentence()


def _score(result: Result) -> str:
    return f"{result.score:,}" if result.accepted else result.verdict
