"""The judge: an output is right if it is the expected pictures, give or take trailing blanks."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from gridwright.dish.dialects import dialect_hint
from gridwright.dish.engine.budget import WORK_LIMIT, Budget, BudgetError
from gridwright.dish.formats import format_picture
from gridwright.dish.rules import Case, grow_plainly
from gridwright.dish.solver import final_dishes
from gridwright.errors import WrongAnswerError, excerpt
from gridwright.lines import plain_text
from gridwright.problem import Result, Verdict

# Up to here the plain rules are quick enough, and the verdict owes nothing to our own solver.
PLAIN_UPDATES = 500_000


class ExpectedLine(NamedTuple):
    text: str
    place: str  # such as "dish 2, row 5"


def judge(case: Case, output: str) -> Result:
    """Raises BudgetError for a case whose answer is past the work limit."""
    try:
        _compare(list(_expected_lines(case)), output)
    except WrongAnswerError as error:
        hint = dialect_hint(case, Verdict.WA, output)
        return Result(Verdict.WA, 0, f"{error}; {hint}" if hint else str(error))
    except BudgetError as error:
        raise BudgetError(
            "this case is too long to judge: no repeat was found, and its last day lies past "
            f"{WORK_LIMIT:g} cell updates; use fewer days or a smaller dish"
        ) from error
    cells = sum(culture.area for culture in case.cultures)
    return Result(Verdict.AC, 1, f"every cell is right ({cells:,} checked)")


def _expected_lines(case: Case) -> Iterator[ExpectedLine]:
    is_small = case.cell_updates <= PLAIN_UPDATES
    dishes = map(grow_plainly, case.cultures) if is_small else final_dishes(case, Budget())
    for number, dish in enumerate(dishes, 1):
        if number > 1:
            yield ExpectedLine("", f"a blank line before dish {number}")
        which = f"dish {number}, " if case.counted else ""
        for y, row in enumerate(format_picture(dish).splitlines(), 1):
            yield ExpectedLine(row, f"{which}row {y}")


def _compare(expected: list[ExpectedLine], output: str) -> None:
    text = plain_text(output)
    lines = text.split("\n", len(expected)) if text else []
    for number, (wanted, line) in enumerate(zip_longest(expected, lines), 1):
        if wanted is None:
            fault = f"expected the end of the output, found {excerpt(line.strip())}"
        elif line is None:
            fault = f"expected {wanted.place}, found the end of the output"
        elif line.rstrip() != wanted.text:
            fault = _first_difference(wanted, line.rstrip())
        else:
            continue
        raise WrongAnswerError(f"line {number}: {fault}")


def _first_difference(wanted: ExpectedLine, line: str) -> str:
    if not wanted.text:
        return f"expected {wanted.place}, found {excerpt(line)}"
    pairs = enumerate(zip_longest(wanted.text, line), 1)
    column, symbols = next((x, pair) for x, pair in pairs if pair[0] != pair[1])
    right, wrong = (repr(symbol) if symbol else "the end of the line" for symbol in symbols)
    return f"{wanted.place}, column {column}: expected {right}, found {wrong}"
