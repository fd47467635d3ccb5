"""Recognising a program that reads the other dialect; `formats` describes the two."""

from gridwright.dish.formats import format_picture
from gridwright.dish.rules import CONTEST_SIDE, DNA_LENGTH, Case, clamp_density, next_day
from gridwright.problem import Verdict

_QUICK_UPDATES = 500_000  # no sound program runs out of time on so few

_EXPECTS_COUNT = (
    "is the program for the other dialect? This case is one dish, as on POJ, "
    "with no count of dishes first, as on HDU and ZOJ"
)
_EXPECTS_NO_COUNT = (
    "is the program for the other dialect? This case opens with a count of dishes, "
    "as on HDU and ZOJ, which POJ's lacks"
)


def dialect_hint(case: Case, verdict: Verdict, output: str) -> str | None:
    """A hint, if this failure is what taking the count for the days, or the reverse, leads to."""
    first = case.cultures[0]
    if (first.height, first.width) != (CONTEST_SIDE, CONTEST_SIDE):
        return None
    rows = output.split(maxsplit=2 * CONTEST_SIDE)[: 2 * CONTEST_SIDE]
    is_drawn = all(len(row) == CONTEST_SIDE for row in rows)
    pictures = len(rows) / CONTEST_SIDE if is_drawn else 0
    if not case.counted:
        # Read as the days, a negative first DNA value makes `while (days--)` all but endless;
        # and the dishes after the first are read from beyond the end of the file.
        is_stuck = verdict is Verdict.TLE and first.days > 0 and case.cell_updates <= _QUICK_UPDATES
        return _EXPECTS_COUNT if is_stuck or (pictures > 1 and first.days > 1) else None
    if pictures == 1 and _is_misread(case, rows):
        return _EXPECTS_NO_COUNT
    return None


def _is_misread(case: Case, rows: list[str]) -> bool:
    """Whether one picture looks as if the count was read as the days, and all else shifted."""
    first = case.cultures[0]
    if len(case.cultures) > 1:  # a program that knew of the count would have drawn more
        return True
    dna = (first.days, *first.dna[: DNA_LENGTH - 1])
    cells = bytes([clamp_density(first.dna[-1])]) + b"".join(first.dish)
    dish = tuple(cells[y * CONTEST_SIDE :][:CONTEST_SIDE] for y in range(CONTEST_SIDE))
    # The corner began with a DNA value for its density, so the rows that it touches may differ.
    return rows[2:] == format_picture(next_day(dish, dna)).split()[2:] and len(set(rows[2:])) > 1
