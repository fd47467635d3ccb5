"""CSV, which the tables of `runs` offer beside JSON."""

import sys
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import typer

from gridwright.cli.shared import terminal
from gridwright.errors import InputError

CsvOption = Annotated[bool, typer.Option("--csv", help="Print a CSV table.")]
ExplainOption = Annotated[bool, typer.Option("--explain", help="Also give the farm's losses.")]


def check_one_format(as_json: bool, as_csv: bool, explain: bool = False) -> None:
    if as_json and as_csv:
        raise InputError("expected --json or --csv, found both")
    if explain and as_csv:
        raise InputError("expected --explain or --csv, found both")


def emit_csv(columns: Sequence[str], rows: Iterable[dict[str, Any]]) -> None:
    from gridwright.arena.tables import write_csv

    with terminal.writing_stdout():
        write_csv(sys.stdout, columns, rows)
