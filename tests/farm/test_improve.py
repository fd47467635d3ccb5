from pathlib import Path

import pytest

from gridwright import farm
from gridwright.errors import InputError

DATA = Path(__file__).parent / "data"
IDLE = "work\n" * 1000


def saved(name):
    return farm.PROBLEM.read_case(DATA / f"{name}.in"), (DATA / f"{name}.plan").read_text()


def test_without_a_turn_the_given_plan_is_polished_and_not_replaced():
    board, plan = saved("few-mistakes")
    better = farm.improve(board, plan, effort=5)
    assert farm.judge(board, better).score > farm.judge(board, plan).score
    assert sum(map(str.__eq__, plan.splitlines(), better.splitlines())) > 700


def test_our_solver_makes_a_good_game_after_forty_idle_turns():
    board = farm.generate(1000)
    better = farm.improve(board, IDLE, from_turn=40, effort=4)
    assert better.startswith("work\n" * 40)
    assert farm.judge(board, better).score > 2_180_000


@pytest.mark.parametrize("name", ["strong", "random", "corner"])
@pytest.mark.parametrize("turn", [0, 3, 150, 500, 980, 1000])
@pytest.mark.slow
def test_any_game_can_be_taken_over_at_any_turn(name, turn):
    board, plan = saved(name)
    better = farm.improve(board, plan, from_turn=turn, effort=1)
    before, after = farm.judge(board, plan), farm.judge(board, better)
    assert after.accepted
    assert after.score >= before.score
    assert turn > 3 or after.score > 2_200_000
    assert set(after.warnings) <= set(before.warnings)
    assert better.splitlines()[:turn] == plan.splitlines()[:turn]


def test_a_growup_past_any_purse_is_played_as_the_rules_say():
    board, plan = saved("strong")
    plan = "".join(
        f"growup {10**19}\n" if "growup" in line else line for line in plan.splitlines(True)
    )
    assert (
        farm.judge(board, farm.improve(board, plan, effort=2)).score
        >= farm.judge(board, plan).score
    )


@pytest.mark.parametrize(
    ("plan", "options", "message"),
    [
        ("work\n" * 7 + "dig\n", {}, "line 8: expected one of"),
        ("work\n", {}, "expected 1000 lines"),
        (IDLE, {"from_turn": 1001}, "`from_turn` to be an integer from 0 to 1000"),
        (IDLE, {"time_limit": 0}, "`time_limit`"),
    ],
    ids=["verb", "length", "turn", "limit"],
)
def test_bad_input_is_named(plan, options, message):
    with pytest.raises(InputError, match=message):
        farm.improve(farm.generate(0), plan, **options)


def test_a_rich_farm_that_has_all_turned_to_rock_is_cleared_and_sown_again():
    board, plan = saved("strong")
    abandoned = "".join(plan.splitlines(True)[:300]) + "work\n" * 700
    better = farm.improve(board, abandoned, from_turn=420, effort=1)
    assert farm.judge(board, better).score > farm.judge(board, abandoned).score + 200_000
