"""The judge: an output is right if it is the expected pictures, give or take trailing blanks."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from gridwright.dish.dialects import dialect_hint
from gridwright.dish.engine.budget import WORK_LIMIT, Budget, BudgetError
from gridwright.dish.formats import format_picture
from gridwright.dish.rules import Case, grow_plainly
from gridwright.dish.solver import final_dishes
from gridwright.errors import excerpt
from gridwright.files.lines import plain_text
from gridwright.problem import Result, Verdict

# Up to here the plain rules are quick enough, and the verdict owes nothing to our own solver.
PLAIN_UPDATES = 500_000


class Fault(NamedTuple):
    """The first line that differs. Places count from 0."""

    message: str
    dish: int
    row: int | None = None
    column: int | None = None


class ExpectedLine(NamedTuple):
    text: str
    place: str  # such as "dish 2, row 5"
    dish: int
    row: int | None = None


def judge(case: Case, output: str) -> Result:
    """Raises BudgetError for a case whose answer is past the work limit."""
    if fault := first_fault(case, output):
        hint = dialect_hint(case, Verdict.WA, output)
        return Result(Verdict.WA, 0, f"{fault.message}; {hint}" if hint else fault.message)
    cells = sum(culture.area for culture in case.cultures)
    return Result(Verdict.AC, 1, f"every cell is right ({cells:,} checked)")


def first_fault(case: Case, output: str) -> Fault | None:
    try:
        expected = list(_expected_lines(case))
    except BudgetError as error:
        raise BudgetError(
            "this case is too long to judge: no repeat was found, and its last day lies past "
            f"{WORK_LIMIT:g} cell updates; use fewer days or a smaller dish"
        ) from error
    text = plain_text(output)
    lines = text.split("\n", len(expected)) if text else []
    for number, (wanted, line) in enumerate(zip_longest(expected, lines), 1):
        if wanted is None:
            reason = f"expected the end of the output, found {excerpt(line.strip())}"
            fault = Fault(reason, expected[-1].dish)
        elif line is None:
            reason = f"expected {wanted.place}, found the end of the output"
            fault = Fault(reason, wanted.dish, wanted.row)
        elif line.rstrip() != wanted.text:
            fault = _first_difference(wanted, line.rstrip())
        else:
            continue
        return fault._replace(message=f"line {number}: {fault.message}")
    return None


def _expected_lines(case: Case) -> Iterator[ExpectedLine]:
    is_small = case.cell_updates <= PLAIN_UPDATES
    dishes = map(grow_plainly, case.cultures) if is_small else final_dishes(case, Budget())
    for place, dish in enumerate(dishes):
        if place:
            yield ExpectedLine("", f"a blank line before dish {place + 1}", place)
        which = f"dish {place + 1}, " if case.counted else ""
        for y, row in enumerate(format_picture(dish).splitlines()):
            yield ExpectedLine(row, f"{which}row {y + 1}", place, y)


def _first_difference(wanted: ExpectedLine, line: str) -> Fault:
    if not wanted.text:
        return Fault(f"expected {wanted.place}, found {excerpt(line)}", wanted.dish)
    pairs = enumerate(zip_longest(wanted.text, line))
    column, symbols = next((x, pair) for x, pair in pairs if pair[0] != pair[1])
    right, wrong = (repr(symbol) if symbol else "the end of the line" for symbol in symbols)
    reason = f"{wanted.place}, column {column + 1}: expected {right}, found {wrong}"
    return Fault(reason, wanted.dish, wanted.row, column)
