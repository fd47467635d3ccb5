"""`gridwright runs list` and `runs delete`: what the store holds."""

import json
from typing import Annotated

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import JsonOption, examples
from gridwright.cli.shared.runs import StoreOption, open_store
from gridwright.cli.shared.table import CsvOption, check_one_format, emit_csv, say_table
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
        from gridwright.arena.tables import run_table

        check_one_format(as_json, as_csv)
        with open_store(store) as stored:
            columns, rows = run_table(
                stored,
                [run for run in stored.runs() if every or not run.tuning],
                lambda run: problem_of(run) if run.rules or run.problem in PROBLEMS else None,
            )
        if as_json:
            terminal.say(json.dumps({"runs": rows}))
        elif as_csv:
            emit_csv(columns, rows)
        elif rows:
            say_table(columns, rows.copy)
        else:
            terminal.note(f"No runs in {store}; `bench` stores them.")


def add_delete(group: typer.Typer) -> None:
    @group.command(epilog=examples("runs delete 3"))
    def delete(
        reference: Annotated[
            str, typer.Argument(metavar="RUN", help="An id, or a name that only one run has.")
        ],
        as_json: JsonOption = False,
        store: StoreOption = DEFAULT_STORE,
    ) -> None:
        """Delete a run with its outputs."""
        with open_store(store) as stored:
            run = stored.find(reference, only=True)
            stored.delete(run)
        terminal.say(json.dumps({"deleted": run.id}) if as_json else f"Deleted {run.title}.")
