"""`gridwright runs rank` and `runs best`: the best run, and the best output of each case."""

import json
from pathlib import Path
from typing import Annotated

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import JsonOption, examples
from gridwright.cli.shared.runs import StoreOption, WhereOption, open_store, say_ranking
from gridwright.cli.shared.table import CsvOption, check_one_format, emit_csv, say_table
from gridwright.registry import problem_of
from gridwright.workflows.defaults import DEFAULT_STORE


def add_rank(group: typer.Typer) -> None:
    @group.command(
        epilog=examples(
            "runs rank", "runs rank --by N@4", "runs rank before after 7 --where 'N>=50' --json"
        )
    )
    def rank(
        references: Annotated[
            list[str] | None,
            typer.Argument(metavar="[RUN]...", help="If absent, all with the last run's cases."),
        ] = None,
        by: Annotated[
            list[str] | None,
            typer.Option(
                metavar="FEATURE[@BINS]", help="Also give the relative score in groups of cases."
            ),
        ] = None,
        where: WhereOption = None,
        as_json: JsonOption = False,
        as_csv: CsvOption = False,
        store: StoreOption = DEFAULT_STORE,
    ) -> None:
        """Rank runs on the cases that they share, the best first.

        Points, or the relative score, come first in a contest that goes by them. Then the fewest
        failures do, and then the problem's own order.
        """
        from gridwright.arena import comparison

        check_one_format(as_json, as_csv)
        with open_store(store) as stored:
            runs = [stored.find(each) for each in references or ()]
            newest = max(runs, key=lambda run: run.id) if runs else stored.newest()
            ranking = comparison.rank(
                stored, problem_of(newest), runs, by=by or (), where=where or ()
            )
        say_ranking(ranking, as_json, as_csv)


def add_best(group: typer.Typer) -> None:
    @group.command(epilog=examples("runs best", "runs best --out best"))
    def best(
        reference: Annotated[
            str | None,
            typer.Argument(
                metavar="[RUN]", help="Its cases only; if absent, all of the last run's problem."
            ),
        ] = None,
        out: Annotated[
            Path | None, typer.Option(metavar="DIR", help="Also write DIR/out/LABEL.txt.")
        ] = None,
        as_json: JsonOption = False,
        as_csv: CsvOption = False,
        store: StoreOption = DEFAULT_STORE,
    ) -> None:
        """List each case's best score in any run, and the run that it is from."""
        from gridwright.arena.tables import best_outputs, write_best

        check_one_format(as_json, as_csv)
        with open_store(store) as stored, stored.snapshot():
            run = stored.newest() if reference is None else stored.find(reference)
            bests = best_outputs(
                stored, problem_of(run).better, run, of_all=reference is None, warn=terminal.warn_of
            )
            if out is not None:
                write_best(stored, bests, out, terminal.warn_of)
        rows = [each.to_json() for each in bests]
        columns = ["label", "score", "run", "name", "params", *(["file"] if out else [])]
        if as_json:
            terminal.say(json.dumps({"problem": run.problem, "cases": rows}))
        elif as_csv:
            emit_csv(columns, rows)
        else:
            say_table(columns, rows.copy)
