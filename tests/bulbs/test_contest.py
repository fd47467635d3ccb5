import subprocess
import sys

import pytest

from gridwright.bulbs import Kind, generate, judge, solve
from gridwright.bulbs.solver.effort import LEAST_EFFORT
from gridwright.errors import InputError

NO_HURRY = float("inf")


def experiments(room, **options):
    result = judge(room, solve(room, **options))
    assert result.accepted, result.message
    return result.score


@pytest.mark.parametrize("size", range(3, 101))
def test_a_random_room_of_every_size_with_the_least_effort(size, fix_effort):
    fix_effort(LEAST_EFFORT)
    assert experiments(generate(size, size=size)) <= 85


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("size", [4, 10, 60, 100])
def test_every_kind_of_room(kind, size, fix_effort):
    fix_effort(LEAST_EFFORT)
    assert experiments(generate(1, size=size, kind=kind)) <= 85


@pytest.mark.parametrize("bias", [0, 0.05, 0.2, 0.5, 0.8, 0.95, 1])
@pytest.mark.slow
def test_full_effort_at_every_bias(bias):
    assert experiments(generate(0, bias=bias), time_limit=NO_HURRY) <= 46


@pytest.mark.parametrize("kind", [Kind.V_ROW, Kind.H_COLUMN])
def test_a_line_that_defies_the_masks_becomes_the_answer(kind):
    assert experiments(generate(0, kind=kind), time_limit=NO_HURRY) <= 15


def test_a_time_limit_too_small_to_keep_still_gives_an_answer():
    room = generate(0, size=30)
    assert judge(room, solve(room, time_limit=1e-9)).accepted


def test_a_seed_fixes_the_exchange():
    room = generate(0, size=12)
    first, again, other = (solve(room, seed=seed, time_limit=NO_HURRY) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("options", [{"seed": -1}, {"time_limit": 0}, {"time_limit": float("nan")}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match="expected"):
        solve(generate(0, size=3), **options)


def test_importing_the_problem_leaves_the_solver_alone():
    script = "import sys, gridwright.bulbs; print('gridwright.bulbs.solver' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
