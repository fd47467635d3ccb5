import itertools
import random
from pathlib import Path

import pytest

from gridwright import farm

DATA = Path(__file__).parents[1] / "data"


def board_of(fill, changes):
    rows = [[fill] * 50 for _ in range(50)]
    for (x, y), symbol in changes.items():
        rows[y][x] = symbol
    return farm.Board(tuple(map("".join, rows)))


ODD_BOARDS = {
    "no rock": board_of(".", {(20, 30): "W"}),
    "gate in a corner": board_of(".", {(49, 49): "W"}),
    "gate walled in": board_of(
        ".", {(x, y): "#" for x in range(5, 16) for y in range(5, 16)} | {(10, 10): "W"}
    ),
    "all rock": board_of("#", {(0, 0): "W"}),
    "nearly all rock": board_of("#", {(x, 25): "." for x in range(20, 28)} | {(24, 24): "W"}),
    "checkered": board_of(
        ".", {(x, y): "#" for x in range(50) for y in range(x % 2, 50, 2)} | {(7, 7): "W"}
    ),
}


@pytest.mark.parametrize("name", ODD_BOARDS)
def test_odd_boards_get_a_valid_plan(name):
    result = farm.judge(ODD_BOARDS[name], farm.solve(ODD_BOARDS[name], effort=1))
    assert result.accepted
    assert not result.warnings


def test_the_board_on_which_greedy_prices_collapse_scores_as_others_do():
    board = farm.PROBLEM.read_case(DATA / "collapse.in")
    result = farm.judge(board, farm.solve(board, effort=4))
    assert result.score > 2_260_000
    assert not result.warnings


def shut_in(gate, radius, thickness):
    """An ordinary board, with its gate in a diamond of soil inside a wall."""
    rows = [list(row.replace("W", ".")) for row in farm.generate(1000).rows]
    for x, y in itertools.product(range(50), repeat=2):
        steps = abs(x - gate[0]) + abs(y - gate[1])
        if steps <= radius + thickness:
            rows[y][x] = "#" if steps > radius else "." if steps else "W"
    return farm.Board(tuple(map("".join, rows)))


def rocky(share):
    rng = random.Random(0)
    rocks = {cell: "#" for cell in itertools.product(range(50), repeat=2) if rng.random() < share}
    return board_of(".", rocks | {(20, 30): "W"})


@pytest.mark.parametrize(
    ("board", "least"),
    [
        *((farm.generate(seed), 2_250_000) for seed in (8953, 8958)),
        *((shut_in((20, 20), radius, 1), 2_250_000) for radius in (0, 1, 3, 6)),
        *((shut_in((0, 49), radius, 1), 2_220_000) for radius in (0, 2, 10)),
        (shut_in((20, 20), 3, 3), 2_100_000),
        *((shut_in(gate, 0, 4), 1_500_000) for gate in [(20, 20), (0, 30), (49, 49)]),
        (shut_in((49, 49), 2, 12), 1_200_000),
        (rocky(0.3), 2_100_000),
        (rocky(0.5), 1_400_000),
    ],
)
@pytest.mark.slow
def test_a_farm_that_is_shut_in_or_slow_does_not_collapse(board, least):
    result = farm.judge(board, farm.solve(board, effort=4))
    assert result.score > least
    assert not result.warnings


@pytest.mark.parametrize(("turn", "least"), [(10, 2_100_000), (25, 1_900_000)])
def test_a_farm_that_is_taken_over_half_sown_gets_the_rest_sown(turn, least):
    board = farm.generate(1001)
    plan = f"plant {board.rows[0].index('...') + 2} 1\n" + "work\n" * 999
    assert farm.judge(board, farm.improve(board, plan, from_turn=turn, effort=2)).score > least


def test_a_farm_with_no_rock_and_no_bare_soil_has_nothing_to_dig():
    board = ODD_BOARDS["no rock"]
    better = farm.improve(board, "plant 22 31\n" + "work\n" * 999, from_turn=80, effort=1)
    assert farm.judge(board, better).score > 0


@pytest.mark.slow
def test_a_wider_search_scores_more():
    boards = [farm.generate(seed) for seed in range(1000, 1004)]

    def total(effort):
        return sum(farm.judge(board, farm.solve(board, effort=effort)).score for board in boards)

    assert total(8) > total(1)


def test_a_limit_too_short_to_meet_still_gets_a_plan():
    board = farm.generate(1000)
    assert farm.judge(board, farm.solve(board, time_limit=0.001)).score > 2_000_000


def test_a_seed_and_an_effort_fix_the_plan():
    board = farm.generate(1000)
    plans = [farm.solve(board, seed=seed, effort=2) for seed in (5, 5, 6)]
    assert plans[0] == plans[1] != plans[2]
