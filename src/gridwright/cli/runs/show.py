"""`gridwright runs show`: one run's cases and summary."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridwright.cli.runs.formats import CsvOption, check_one_format, emit_csv
from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import JsonOption, RunArgument, examples
from gridwright.cli.shared.runs import StoreOption, open_store, problem_of, say_run
from gridwright.cli.shared.table import say_table
from gridwright.cli.shared.terminal import Status
from gridwright.problem import Problem
from gridwright.workflows.defaults import DEFAULT_STORE

if TYPE_CHECKING:
    from gridwright.arena.store import Run, Store


def add_show(group: typer.Typer, known: Collection[Problem[Any]]) -> None:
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
        from gridwright.arena import tables

        check_one_format(as_json, as_csv)
        with open_store(store) as stored, stored.snapshot():
            run = stored.find(reference)
            problem = problem_of(run, known)
            if out is not None:
                tables.write_folders(stored, run, out)
            if as_csv:
                emit_csv(tables.CASE_COLUMNS, tables.case_rows(stored, run, problem))
            elif as_json:
                say_run(stored, run, problem, as_json=True)
            else:
                say_cases(stored, run, problem)
                say_run(stored, run, problem, as_json=False)
            if stored.tally(run).accepted < run.planned:
                raise typer.Exit(Status.NOT_ACCEPTED)


def say_cases(store: "Store", run: "Run", problem: Problem[Any]) -> None:
    from gridwright.arena.tables import CASE_COLUMNS, case_rows

    limits = f"{run.limits.seconds:g} s and {run.limits.memory_mb:g} MB"
    terminal.say(f"Started {run.started}, within {limits}: {run.program}")
    columns = [column for column in CASE_COLUMNS if column != "digest"]
    say_table(columns, lambda: case_rows(store, run, problem))
    terminal.say("")
