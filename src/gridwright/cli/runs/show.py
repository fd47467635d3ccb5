"""`gridwright runs show`: one run's cases and summary."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridwright.arena.values import shown
from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import JsonOption, RunArgument, examples
from gridwright.cli.shared.progress import counting
from gridwright.cli.shared.runs import (
    ExplainOption,
    StoreOption,
    WhereOption,
    emit_json,
    open_store,
    say_summary,
)
from gridwright.cli.shared.table import CsvOption, check_one_format, emit_csv, say_table
from gridwright.cli.shared.terminal import Status
from gridwright.errors import shell_line
from gridwright.registry import problem_of
from gridwright.workflows.defaults import DEFAULT_STORE

if TYPE_CHECKING:
    from gridwright.arena.store import Run


def add_show(group: typer.Typer) -> None:
    @group.command(
        epilog=examples(
            "runs show 3 --failed",
            "runs show last --where 'N>=50' --sort relative",
            "runs show 3 --explain --csv > cases.csv",
            "runs show 3 --out again",
        )
    )
    def show(
        reference: RunArgument,
        failed: Annotated[
            bool, typer.Option("--failed", help="List only the cases that are not AC.")
        ] = False,
        where: WhereOption = None,
        sort: Annotated[
            str | None, typer.Option(metavar="COLUMN", help="Sort by it; [DATA] columns too.")
        ] = None,
        reverse: Annotated[bool, typer.Option("--reverse", help="The greatest first.")] = False,
        explain: ExplainOption = False,
        out: Annotated[
            Path | None,
            typer.Option(
                metavar="DIR", help="Also write DIR/in/0000.txt, with out/, err/ and the source."
            ),
        ] = None,
        as_json: JsonOption = False,
        as_csv: CsvOption = False,
        store: StoreOption = DEFAULT_STORE,
    ) -> None:
        """Show a run's cases and its contest's summary.

        Exits with 1 unless every case is finished and AC.
        """
        from gridwright.arena import tables
        from gridwright.arena.comparison import losses, narrowed

        check_one_format(as_json, as_csv)
        with open_store(store) as stored, stored.snapshot():
            problem = problem_of(run := stored.find(reference))
            [run] = narrowed(stored, problem, [run], where or ())
            with counting("cases", run.planned) as watch:
                lost = losses.case_losses(stored, run, problem, watch) if explain else {}
            means = losses.averaged(lost.values())
            choice: dict[str, Any] = {"only_failed": failed, "losses": lost}
            columns, rows = tables.case_table(stored, run, problem, sort, reverse, **choice)
            if out is not None:
                tables.write_folders(stored, run, out)
            terminal.warn(tables.run_warnings(stored, run))
            if as_json:
                cases = tables.case_rows(stored, run, problem, sort, reverse, **choice)
                emit_json(stored, run, problem, cases, **({"losses": means} if explain else {}))
            elif as_csv:
                emit_csv(columns, rows())
            else:
                _say_heading(run, where or ())
                say_table([column for column in columns if column != "digest"], rows)
                terminal.say("")
                say_summary(stored, run, problem)
                if means:
                    terminal.say("")
                    mean_rows = [{"loss": loss, "mean": mean} for loss, mean in means.items()]
                    say_table(["loss", "mean"], mean_rows.copy)
            if stored.tally(run).accepted < run.planned:
                raise typer.Exit(Status.NOT_ACCEPTED)


def _say_heading(run: "Run", where: Sequence[str]) -> None:
    limits = f"{run.limits.seconds:g} s and {run.limits.memory_mb:g} MB"
    terminal.say(f"Started {run.started}, within {limits}: {run.program}")
    for title, text in [
        ("Built by", shell_line(run.build)),
        ("Flags", shell_line(run.flags)),
        ("Parameters", shown(run.params)),
        ("Note", run.note),
        ("Commit", run.commit and run.commit + ", with uncommitted edits" * run.is_dirty),
        ("Only the cases with", " and ".join(where)),
    ]:
        if text:
            terminal.say(f"{title}: {text}")
