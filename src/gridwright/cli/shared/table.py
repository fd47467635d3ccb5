"""Plain tables of any length. Rich's would hold every row in memory."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from gridwright.arena.values import shown, shown_interval
from gridwright.cli.shared import terminal
from gridwright.errors import printable


def say_table(columns: Sequence[str], rows: Callable[[], Iterable[dict[str, Any]]]) -> None:
    """Calls `rows` twice: to measure the columns, then to print. Numbers align right."""
    from rich.cells import cell_len

    widths = {column: cell_len(_text(column)) for column in columns}
    numeric = set()
    for row in rows():
        for column in columns:
            widths[column] = max(widths[column], cell_len(_text(row.get(column))))
            if isinstance(row.get(column), int | float):
                numeric.add(column)

    def padded(column: str, value: object) -> str:
        text = _text(value)
        padding = " " * (widths[column] - cell_len(text))
        return padding + text if column in numeric else text + padding

    def say_row(row: dict[str, Any]) -> None:
        terminal.say("  ".join(padded(column, row.get(column)) for column in columns).rstrip())

    say_row({column: column for column in columns})
    for row in rows():
        say_row(row)


def with_interval(row: dict[str, Any]) -> dict[str, Any]:
    """The row with the two ends of its interval in one cell."""
    joined = {key.replace("interval_low", "95% interval"): value for key, value in row.items()}
    low, high = joined["95% interval"], joined.pop("interval_high")
    return joined | {"95% interval": None if low is None else shown_interval(low, high)}


def _text(value: object) -> str:
    match value := shown(value):
        case None:
            return "-"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.2g}" if 0 < abs(value) < 0.005 else f"{value:.2f}"
    return printable(str(value))
