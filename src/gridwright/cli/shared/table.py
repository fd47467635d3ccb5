"""Plain tables of any length, as text or CSV. Rich's would hold every row in memory."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any

import typer

from gridwright.arena.values import shown, shown_change, shown_interval, shown_share
from gridwright.cli.shared import terminal
from gridwright.errors import InputError, printable
from gridwright.problem import shown_number

Row = dict[str, Any]
Styles = Mapping[str, Callable[[Any], str]]  # by column

CsvOption = Annotated[bool, typer.Option("--csv", help="Print a CSV table.")]

_STYLES: Styles = {
    "relative": shown_share,
    "cpu_seconds": "{:.3f}".format,
    "peak_mb": "{:.2f}".format,
}


def check_one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise InputError("expected --json or --csv, found both")


def emit_csv(columns: Sequence[str], rows: Iterable[Row]) -> None:
    from gridwright.arena.tables import write_csv

    with terminal.writing_stdout():
        write_csv(sys.stdout, columns, rows)


def say_table(
    columns: Sequence[str], rows: Callable[[], Iterable[Row]], styles: Styles = _STYLES
) -> None:
    """Calls `rows` twice: to measure the columns, then to print. Numbers align right."""
    from rich.cells import cell_len

    def texts(row: Row) -> list[str]:
        return [_text(row.get(column), styles.get(column, shown_number)) for column in columns]

    heading = list(map(printable, columns))
    widths, numeric = list(map(cell_len, heading)), set()
    for row in rows():
        widths = list(map(max, widths, map(cell_len, texts(row))))
        numeric |= {column for column in columns if isinstance(row.get(column), int | float)}

    def say_line(cells: list[str]) -> None:
        paddings = (" " * (width - cell_len(cell)) for width, cell in zip(widths, cells))
        padded = (
            padding + cell if column in numeric else cell + padding
            for column, cell, padding in zip(columns, cells, paddings)
        )
        terminal.say("  ".join(padded).rstrip())

    say_line(heading)
    for row in rows():
        say_line(texts(row))


def say_differences(rows: Sequence[Row], measure: str) -> None:
    """A table whose rows have a mean difference, with the ends of its interval in one cell."""

    def joined(row: Row) -> Row:
        if (low := row.get("interval_low")) is None:
            return row
        return row | {"95% interval": shown_interval(low, row["interval_high"], measure)}

    columns = [key.replace("interval_low", "95% interval") for key in rows[0]]
    columns.remove("interval_high")
    styles = {**_STYLES, "mean_difference": lambda change: shown_change(change, measure)}
    say_table(columns, lambda: map(joined, rows), styles)


def _text(value: object, style: Callable[[Any], str]) -> str:
    match value := shown(value):
        case None:
            return "-"
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return style(value)
    return printable(str(value))
