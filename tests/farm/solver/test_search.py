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


def test_a_gate_with_rock_on_every_side_is_dug_out():
    rows = [list(row.replace("W", ".")) for row in farm.generate(1000).rows]
    rows[20][19:22], rows[19][20], rows[21][20] = "#W#", "#", "#"
    board = farm.Board(tuple(map("".join, rows)))
    assert farm.judge(board, farm.solve(board, effort=4)).score > 2_260_000


def test_a_wider_search_scores_more():
    boards = [farm.generate(seed) for seed in range(1000, 1004)]

    def total(effort):
        return sum(farm.judge(board, farm.solve(board, effort=effort)).score for board in boards)

    assert total(8) > total(1)


def test_a_limit_too_short_to_meet_still_gets_a_plan():
    board = farm.generate(1000)
    assert farm.judge(board, farm.solve(board, time_limit=0.001)).score > 2_200_000


def test_a_seed_and_an_effort_fix_the_plan():
    board = farm.generate(1000)
    plans = [farm.solve(board, seed=seed, effort=2) for seed in (5, 5, 6)]
    assert plans[0] == plans[1] != plans[2]
