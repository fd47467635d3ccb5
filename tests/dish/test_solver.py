import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from gridwright.dish import BudgetError, Case, Culture, solver
from gridwright.dish.formats import format_answer
from gridwright.dish.generate import generate
from gridwright.dish.rules import grow_plainly
from gridwright.dish.solver import solve
from gridwright.errors import InputError

HERE = Path(__file__).parent
CHAOTIC_DNA = (0, 3, -1, -1, 3, 0, -1, 1, -1, 2, -1, -3, 1, 0, 3, -1)
BLINKING_DNA = (3,) + (-3,) * 15  # an empty dish is full on odd days


def chaotic_case(days, copies=1):
    [culture] = generate(1, days=days).cultures
    return Case((replace(culture, dna=CHAOTIC_DNA),) * copies)


def test_contest_cases_import_neither_numpy_nor_numba():
    program = """
import sys
from gridwright.dish import PROBLEM
case = PROBLEM.read_case("-")
print(PROBLEM.solve(case), end="")
assert PROBLEM.judge(case, PROBLEM.solve(case)).accepted
PROBLEM.solve(PROBLEM.generate(0))
PROBLEM.solve(PROBLEM.parse_case(f"{10**18}\\n" + "1 " * 16 + "\\n0 0 0"))
assert not {"numpy", "numba"} & set(sys.modules)
"""
    sample = (HERE / "sample.in").read_text()
    output = subprocess.check_output([sys.executable, "-c", program], input=sample, text=True)
    assert output == (HERE / "sample.ans").read_text()


@pytest.mark.parametrize("probe_updates", [0, 20_000])
def test_a_heavy_case_gets_the_same_answer_from_the_kernel(monkeypatch, probe_updates):
    monkeypatch.setattr(solver, "LIGHT_CASE_UPDATES", 0)
    monkeypatch.setattr(solver, "PROBE_UPDATES", probe_updates)
    case = Case(chaotic_case(40).cultures + generate(2, width=70, height=3, days=9).cultures)
    assert solve(case) == format_answer(map(grow_plainly, case.cultures))


@pytest.mark.parametrize(("days", "answer"), [(10**99, "...\n"), (10**99 + 1, "###\n")])
def test_a_far_day_of_a_repeating_dish(days, answer):
    assert solve(Case((Culture((bytes(3),), BLINKING_DNA, days),))) == answer


def test_a_far_day_of_a_chaotic_dish_is_refused():
    with pytest.raises(BudgetError, match=r"no repeat .* `work_limit`"):
        solve(chaotic_case(10**18), work_limit=1e8)


def test_the_dishes_of_a_case_share_the_work_limit():
    assert solve(chaotic_case(100), work_limit=50_000)
    with pytest.raises(BudgetError):
        solve(chaotic_case(100, copies=2), work_limit=50_000)


def test_the_time_limit_stops_a_run():
    with pytest.raises(BudgetError, match="time limit"):
        solve(chaotic_case(10**9), time_limit=1e-9)


@pytest.mark.parametrize(
    "options", [{"time_limit": 0}, {"time_limit": float("nan")}, {"work_limit": -1}, {"threads": 0}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match="expected"):
        solve(generate(0), **options)
