"""`gridwright runs list`: a row for each run."""

import json
from typing import Annotated

import typer

from gridwright.cli.runs.formats import CsvOption, check_one_format, emit_csv
from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import JsonOption, examples
from gridwright.cli.shared.runs import StoreOption, open_store
from gridwright.cli.shared.table import say_table
from gridwright.registry import PROBLEMS, problem_of
from gridwright.workflows.defaults import DEFAULT_STORE


def add_list(group: typer.Typer) -> None:
    @group.command("list", epilog=examples("runs list", "runs list --csv > runs.csv"))
    def list_runs(
        as_json: JsonOption = False,
        as_csv: CsvOption = False,
        every: Annotated[
            bool, typer.Option("--all", help="Also list the trials of `tune`.")
        ] = False,
        store: StoreOption = DEFAULT_STORE,
    ) -> None:
        """List the runs, the oldest first."""
        from gridwright.arena.tables import RUN_COLUMNS, run_row

        check_one_format(as_json, as_csv)
        with open_store(store) as stored:
            runs = [run for run in stored.runs() if every or not run.tuning]
            rows = [
                run_row(
                    stored, run, problem_of(run) if run.rules or run.problem in PROBLEMS else None
                )
                for run in runs
            ]
        if as_json:
            terminal.say(json.dumps({"runs": rows}))
        elif as_csv:
            emit_csv(RUN_COLUMNS, rows)
        elif rows:
            say_table(RUN_COLUMNS, lambda: rows)
        else:
            terminal.note(f"No runs in {store}; `bench` stores them.")
