"""`gridwright runs compare`: runs against a baseline, case by case."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import JsonOption, RunArgument, check_suffix, examples
from gridwright.cli.shared.progress import counting
from gridwright.cli.shared.runs import ExplainOption, StoreOption, WhereOption, open_store
from gridwright.cli.shared.table import CsvOption, Row, check_one_format, emit_csv, say_differences
from gridwright.files import check_outputs
from gridwright.problem import Result, shown_number
from gridwright.registry import problem_of
from gridwright.workflows.defaults import DEFAULT_STORE

if TYPE_CHECKING:
    from gridwright.arena.comparison import Comparison


def add_compare(group: typer.Typer) -> None:
    @group.command(
        epilog=examples(
            "runs compare before after",
            "runs compare 1 2 3 --where 'N>=50' --json",
            "runs compare before after --out report.html",
        )
    )
    def compare(
        baseline: RunArgument,
        challengers: Annotated[
            list[str], typer.Argument(metavar="RUN...", help="The runs to set against the first.")
        ],
        where: WhereOption = None,
        explain: ExplainOption = False,
        out: Annotated[
            Path | None,
            typer.Option(metavar="FILE", help="Also plot the differences, in an .html file."),
        ] = None,
        as_json: JsonOption = False,
        as_csv: CsvOption = False,
        store: StoreOption = DEFAULT_STORE,
    ) -> None:
        """Compare runs with the first, case by case.

        Cases are paired by content. A failed case loses to any accepted one. It names the feature
        on which the difference depends most, if that is more than chance.
        """
        from gridwright.arena import comparison
        from gridwright.workflows.report import write_report

        check_one_format(as_json, as_csv)
        check_suffix(out, ".html")
        check_outputs([out])
        with open_store(store) as stored, stored.snapshot():
            first, *others = runs = [stored.find(each) for each in (baseline, *challengers)]
            problem = problem_of(max(runs, key=lambda run: run.id))
            comparisons = [
                comparison.compare(stored, first, other, problem, where=where or ())
                for other in others
            ]
            rows = [each.to_json() for each in comparisons]
            for each, row in zip(comparisons, rows) if explain else ():
                with counting("cases", each.pairs) as watch:
                    row["moved_losses"] = comparison.moved_losses(
                        stored, each.baseline, each.challenger, problem, watch
                    )
            if out is not None:
                write_report(out, stored, problem, comparisons)
        terminal.warn(dict.fromkeys(doubt for each in comparisons for doubt in each.doubts()))
        if as_json:
            terminal.say(json.dumps({"comparisons": rows}))
        elif as_csv:
            cells = list(map(_cells, rows))
            emit_csv(list({column: None for each in cells for column in each}), cells)
        else:
            for index, (each, row) in enumerate(zip(comparisons, rows)):
                terminal.emit("\n" if index else "")
                _say_comparison(each, row)
        if out is not None:
            terminal.note(f"Wrote {out}")


def _cells(row: Row) -> Row:
    moved = {each["loss"]: each["mean_difference"] for each in row.get("moved_losses", ())}
    return {key: value for key, value in row.items() if not isinstance(value, list)} | moved


def _say_comparison(comparison: "Comparison", row: Row) -> None:
    scope = f"; only the cases with {' and '.join(comparison.where)}" if comparison.where else ""
    terminal.say(
        f"{comparison.baseline.problem} {comparison.challenger.title} against"
        f" {comparison.baseline.title}; {row['better']} is better{scope}"
    )
    figures = comparison.figures()
    counts = "Cases in common {Cases in common}: wins {Wins}, ties {Ties}, losses {Losses}"
    terminal.say(counts.format_map(figures))
    for title in "Relative score", "Points":
        if title in figures:
            terminal.say(f"{title} {figures[title]}")
    if mean := figures.get("Mean difference"):
        reach = f"95% interval {figures['95% interval']}" if comparison.interval else "no interval"
        is_relative = comparison.measure == "relative"
        cases = (
            "in relative score" if is_relative else f"on the {figures['Both pass']} that both pass"
        )
        terminal.say(f"Mean difference {mean} ({reach}) {cases}")
    if moved := comparison.moved_most:
        terminal.say("Moved most:")
    for pair in moved + [pair for pair in comparison.worst_losses[:1] if pair not in moved]:
        before, after = _score(pair.baseline.result), _score(pair.challenger.result)
        change = "" if pair.difference is None else f" ({shown_number(pair.difference, '+,')})"
        terminal.say(f"  {pair.baseline.label}  {before} -> {after}{change}")
    if comparison.dependence:
        terminal.say(comparison.dependence.sentence())
        hidden = "feature", "low", "high"
        groups = [{k: v for k, v in each.items() if k not in hidden} for each in row["groups"]]
        say_differences(groups, comparison.measure)
    terminal.say(comparison.sentence())
    if row.get("moved_losses"):
        terminal.say("")
        say_differences(row["moved_losses"], "score")


def _score(result: Result) -> str:
    return shown_number(result.score, ",") if result.accepted else result.verdict
