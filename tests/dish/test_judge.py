from dataclasses import replace
from pathlib import Path

import pytest

from gridwright.dish import PROBLEM, BudgetError, Case
from gridwright.dish.engine import budget
from gridwright.dish.formats import parse_case
from gridwright.dish.judge import judge
from gridwright.problem import Verdict

SAMPLE = (Path(__file__).parent / "sample.in").read_text()
ANSWER = (Path(__file__).parent / "sample.ans").read_text()
SINGLE, DOUBLE = parse_case(SAMPLE), parse_case("2\n" + SAMPLE * 2)


@pytest.mark.parametrize(
    "output", [ANSWER, ANSWER.rstrip(), ANSWER + "\n\n", ANSWER.replace("\n", " \t\r\n")]
)
def test_line_ends_and_trailing_blanks_are_forgiven(output):
    result = judge(SINGLE, output)
    assert (result.verdict, result.score) == (Verdict.AC, 1)


def test_counted_dishes_are_separated_by_a_blank_line():
    assert judge(DOUBLE, f"{ANSWER}\n{ANSWER}").accepted


FAULTS = [
    (SINGLE, "", "line 1: expected row 1, found the end of the output"),
    (SINGLE, ANSWER[:-21], "line 20: expected row 20, found the end of the output"),
    (SINGLE, ANSWER + "done", "line 21: expected the end of the output, found 'done'"),
    (SINGLE, ANSWER.replace("X", "x"), "line 10: row 10, column 10: expected 'X', found 'x'"),
    (SINGLE, " " + ANSWER, "line 1: row 1, column 1: expected '#', found ' '"),
    (SINGLE, "##\n", "line 1: row 1, column 3: expected '!', found the end of the line"),
    (
        SINGLE,
        ANSWER.replace("\n", ".\n"),
        "line 1: row 1, column 21: expected the end of the line, found '.'",
    ),
    (
        DOUBLE,
        ANSWER * 2,
        "line 21: expected a blank line before dish 2, found '##!.................'",
    ),
    (DOUBLE, f"{ANSWER}\n!", "line 22: dish 2, row 1, column 1: expected '#', found '!'"),
]


@pytest.mark.parametrize(("case", "output", "reason"), FAULTS, ids=[fault[2] for fault in FAULTS])
def test_the_first_fault_is_named(case, output, reason):
    result = judge(case, output)
    assert (result.verdict, result.score, result.message) == (Verdict.WA, 0, reason)


@pytest.mark.parametrize("options", [{"days": 30}, {"days": 7, "dishes": 3}, {"days": 5000}])
def test_our_solver_is_accepted(options):
    case = PROBLEM.generate(3, **options)
    assert judge(case, PROBLEM.solve(case)).accepted


def test_a_case_past_the_work_limit_is_refused_without_naming_an_option(monkeypatch):
    monkeypatch.setattr(budget, "SEARCH_WORK", 1)
    [culture] = PROBLEM.generate(1, days=10**18).cultures
    chaotic = replace(culture, dna=(0, 3, -1, -1, 3, 0, -1, 1, -1, 2, -1, -3, 1, 0, 3, -1))
    with pytest.raises(BudgetError, match="too long to judge") as refusal:
        judge(Case((chaotic,)), "")
    assert "`work_limit`" not in str(refusal.value)
