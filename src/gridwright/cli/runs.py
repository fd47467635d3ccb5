"""`gridwright runs`: look at, draw, compare, resume and delete stored runs."""

import json
import sys
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridwright.cli import bench, report, runs_pages, terminal
from gridwright.cli.options import JsonOption, RunArgument, check_suffix, examples
from gridwright.cli.report import DEFAULT_STORE, StoreOption
from gridwright.cli.table import say_table
from gridwright.cli.terminal import Status
from gridwright.cli.view import Scale, Step, Stride, ViewFile, report_view
from gridwright.errors import InputError
from gridwright.problem import Problem

if TYPE_CHECKING:
    from gridwright.arena.store import Store

Problems = Collection[Problem[Any]]

CsvOption = Annotated[bool, typer.Option("--csv", help="Print a CSV table.")]


def build_group(known: Problems) -> typer.Typer:
    group = typer.Typer(
        no_args_is_help=True,
        help="The runs that `bench` has stored.",
        epilog=examples("runs list", "runs show 3", "runs compare before after"),
    )
    _add_list(group)
    _add_show(group, known)
    _add_view(group, known)
    _add_compare(group, known)
    bench.add_resume(group, known)
    _add_delete(group)
    return group


def _add_list(group: typer.Typer) -> None:
    @group.command("list", epilog=examples("runs list", "runs list --csv > runs.csv"))
    def list_runs(
        as_json: JsonOption = False, as_csv: CsvOption = False, store: StoreOption = DEFAULT_STORE
    ) -> None:
        """List the runs, the oldest first."""
        from gridwright.arena.export import RUN_COLUMNS, run_record

        _check_one_format(as_json, as_csv)
        with _open(store) as stored:
            records = [run_record(stored, run) for run in stored.runs()]
        if as_json:
            terminal.say(json.dumps({"runs": records}))
        elif as_csv:
            _emit_csv(RUN_COLUMNS, records)
        elif records:
            say_table(RUN_COLUMNS, lambda: records)
        else:
            terminal.note(f"No runs in {store}; `bench` stores them.")


def _add_show(group: typer.Typer, known: Problems) -> None:
    @group.command(
        epilog=examples("runs show 3", "runs show 3 --csv > cases.csv", "runs show 3 --out again")
    )
    def show(
        reference: RunArgument,
        as_json: JsonOption = False,
        as_csv: CsvOption = False,
        out: Annotated[
            Path | None,
            typer.Option(metavar="DIR", help="Also write DIR/in/0000.txt, with out/ and err/."),
        ] = None,
        store: StoreOption = DEFAULT_STORE,
    ) -> None:
        """Show a run's cases and its contest's summary.

        Exits with 1 unless every case is finished and AC.
        """
        from gridwright.arena import export

        _check_one_format(as_json, as_csv)
        with _open(store) as stored, stored.snapshot():
            run = stored.find(reference)
            problem = report.problem_of(run, known)
            if out is not None:
                export.write_folders(stored, run, out)
            if as_csv:
                _emit_csv(export.CASE_COLUMNS, export.case_records(stored, run, problem))
            elif as_json:
                report.report_run(stored, run, problem, as_json=True)
            else:
                report.say_cases(stored, run, problem)
                report.report_run(stored, run, problem, as_json=False)
            if stored.tally(run).accepted < run.planned:
                raise typer.Exit(Status.NOT_ACCEPTED)


def _add_view(group: typer.Typer, known: Problems) -> None:
    @group.command(
        epilog=examples(
            "runs view 3 --case 0007 --out replay.html",
            "runs view before after --case hard/a.in --out both.gif",
        )
    )
    def view(
        reference: RunArgument,
        case: Annotated[
            str,
            typer.Option(
                "--case", metavar="CASE", help="A label in the first run, or else a position."
            ),
        ],
        out: ViewFile,
        rival: Annotated[
            str | None, typer.Argument(metavar="RUN", help="A second run, to play beside it.")
        ] = None,
        step: Step = None,
        stride: Stride = None,
        scale: Scale = None,
        store: StoreOption = DEFAULT_STORE,
    ) -> None:
        """Draw a stored case as a page, a GIF or a PNG.

        Two runs are paired by the case's content. Exits with 1 unless the stored verdicts are AC.
        """
        from gridwright.viewer.saving import check_view, save_view

        check_view(out, step, stride, scale)
        with _open(store) as stored, stored.snapshot():
            runs = [stored.find(each) for each in (reference, rival) if each is not None]
            problem, trial = report.problem_of(runs[0], known), stored.find_trial(runs[0], case)
            plays = runs_pages.stored_plays(stored, problem, runs, trial)
        subtitle = f"case {trial.label}"
        save_view(out, problem.title, subtitle, plays, step=step, stride=stride, scale=scale)
        report_view(out, plays)


def _add_compare(group: typer.Typer, known: Problems) -> None:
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
        store: StoreOption = DEFAULT_STORE,
    ) -> None:
        """Compare runs with the first, case by case.

        Cases are paired by content. A failed case loses to any accepted one.
        """
        from gridwright.arena import comparison

        _check_one_format(as_json, as_csv)
        check_suffix(out, ".html")
        with _open(store) as stored, stored.snapshot():
            first, *others = map(stored.find, [baseline, *challengers])
            problem = report.problem_of(first, known)
            comparisons = [
                comparison.compare(stored, first, other, problem.better) for other in others
            ]
            if out is not None:
                runs_pages.write_report(out, stored, problem, comparisons)
        terminal.warn(doubt for each in comparisons for doubt in each.doubts())
        records = [each.to_json() for each in comparisons]
        if as_json:
            terminal.say(json.dumps({"comparisons": records}))
        elif as_csv:
            _emit_csv([column for column in records[0] if column != "moved_most"], records)
        else:
            report.say_comparisons(comparisons)
        if out is not None:
            terminal.note(f"Wrote {out}")


def _add_delete(group: typer.Typer) -> None:
    @group.command(epilog=examples("runs delete 3"))
    def delete(
        reference: Annotated[
            str, typer.Argument(metavar="RUN", help="An id, or a name that only one run has.")
        ],
        as_json: JsonOption = False,
        store: StoreOption = DEFAULT_STORE,
    ) -> None:
        """Delete a run with its outputs."""
        with _open(store) as stored:
            run = stored.find(reference, only=True)
            stored.delete(run)
        terminal.say(json.dumps({"deleted": run.id}) if as_json else f"Deleted {run.title}.")


def _open(folder: Path) -> "Store":
    from gridwright.arena.store import Store

    return Store(folder, create=False)


def _check_one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise InputError("expected --json or --csv, found both")


def _emit_csv(columns: Sequence[str], records: Iterable[dict[str, Any]]) -> None:
    from gridwright.arena.export import write_csv

    with terminal.writing_stdout():
        write_csv(sys.stdout, columns, records)
