"""`gridwright runs show`: one run's cases and summary."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridwright.arena.values import shown
from gridwright.cli.runs.formats import CsvOption, ExplainOption, check_one_format, emit_csv
from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import JsonOption, RunArgument, examples
from gridwright.cli.shared.progress import counting
from gridwright.cli.shared.runs import StoreOption, emit_json, open_store, say_run
from gridwright.cli.shared.table import say_table
from gridwright.cli.shared.terminal import Status
from gridwright.registry import problem_of
from gridwright.workflows.defaults import DEFAULT_STORE

if TYPE_CHECKING:
    from gridwright.arena.store import Run


def add_show(group: typer.Typer) -> None:
    @group.command(
        epilog=examples(
            "runs show 3",
            "runs show last --sort score --explain",
            "runs show 3 --csv > cases.csv",
            "runs show 3 --out again",
        )
    )
    def show(
        reference: RunArgument,
        as_json: JsonOption = False,
        as_csv: CsvOption = False,
        out: Annotated[
            Path | None,
            typer.Option(
                metavar="DIR", help="Also write DIR/in/0000.txt, with out/, err/ and the source."
            ),
        ] = None,
        sort: Annotated[
            str | None, typer.Option(metavar="COLUMN", help="Sort by it; [DATA] columns too.")
        ] = None,
        reverse: Annotated[bool, typer.Option("--reverse", help="The greatest first.")] = False,
        explain: ExplainOption = False,
        store: StoreOption = DEFAULT_STORE,
    ) -> None:
        """Show a run's cases and its contest's summary.

        Exits with 1 unless every case is finished and AC.
        """
        from gridwright.arena import tables
        from gridwright.arena.comparison import mean_losses

        check_one_format(as_json, as_csv, explain)
        with open_store(store) as stored, stored.snapshot():
            run = stored.find(reference)
            problem = problem_of(run)
            columns, rows = tables.case_table(stored, run, problem, sort, reverse)
            with counting("cases", run.planned) if explain else nullcontext() as watch:
                more = {"losses": mean_losses(stored, run, problem, watch)} if watch else {}
            if out is not None:
                tables.write_folders(stored, run, out)
            if as_csv:
                emit_csv(columns, rows())
            elif as_json:
                emit_json(stored, run, problem, map(tables.without_data_columns, rows()), **more)
            else:
                _say_heading(run)
                say_table([column for column in columns if column != "digest"], rows)
                terminal.say("")
                say_run(stored, run, problem, as_json=False)
                if explain:
                    _say_losses(more["losses"])
            if stored.tally(run).accepted < run.planned:
                raise typer.Exit(Status.NOT_ACCEPTED)


def _say_heading(run: "Run") -> None:
    limits = f"{run.limits.seconds:g} s and {run.limits.memory_mb:g} MB"
    terminal.say(f"Started {run.started}, within {limits}: {run.program}")
    for title, text in [
        ("Parameters", shown(run.params)),
        ("Note", run.note),
        ("Commit", run.commit),
    ]:
        if text:
            terminal.say(f"{title}: {text}")


def _say_losses(losses: dict[str, float]) -> None:
    rows = [{"loss": loss, "mean": mean} for loss, mean in losses.items()]
    terminal.say("")
    say_table(["loss", "mean"], lambda: rows)
