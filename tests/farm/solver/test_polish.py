"""The polish skips most turns, so its scores are held equal to the plain rules'."""

from pathlib import Path

import numpy as np
import pytest

from gridwright import farm
from gridwright.farm.solver.model.rng import new_rng
from gridwright.farm.solver.model.state import TURNS, grid_of, read_moves, spell_moves
from gridwright.farm.solver.model.turn import new_farm
from gridwright.farm.solver.polish import anneal_plan, polish
from gridwright.farm.solver.trace import ACCOUNT

DATA = Path(__file__).parents[1] / "data"


@pytest.mark.parametrize("temperature", [0, 300])
@pytest.mark.parametrize("name", ["strong", "few-mistakes", "many-mistakes", "random", "corner"])
def test_a_polished_plan_scores_what_the_polish_says(name, temperature):
    board, plan = farm.PROBLEM.read_case(DATA / f"{name}.in"), (DATA / f"{name}.plan").read_text()
    given, moves = farm.judge(board, plan), read_moves(plan.splitlines())
    assert polish(board.rows, moves, 0, [], 0)[1] == given.score

    better, score = polish(board.rows, moves, 30, [temperature] * 10 + [0] * 10, 0)
    result = farm.judge(board, "\n".join(spell_moves(better)))
    assert result.score == score >= given.score + (temperature == 0)
    assert set(result.warnings) <= set(given.warnings)
    assert spell_moves(better[:30]) == spell_moves(moves[:30])


def test_every_account_stays_that_of_the_plain_rules():
    board, plan = farm.PROBLEM.read_case(DATA / "strong.in"), (DATA / "strong.plan").read_text()
    plans, rng = np.stack([read_moves(plan.splitlines())] * 2), new_rng(0)
    farms, accounts = np.repeat(new_farm(board.rows), TURNS + 1), np.zeros(TURNS + 1, ACCOUNT)
    accounts["money"][0] = accounts["labour"][0] = 100
    for turns in [0, *[TURNS] * 30]:
        anneal_plan(plans, farms, accounts, np.ones(turns, np.float32), 50, rng)
    lines, game = spell_moves(plans[0]), farm.Game(board)
    assert sum(map(str.__ne__, lines, plan.splitlines())) > 100
    for action, account, traced in zip(farm.parse_plan("\n".join(lines)), accounts[1:], farms[1:]):
        game.apply(action)
        standing = sum(cell for cell in game.cells if cell < farm.ROCK)
        assert account.item()[:4] == (game.money, game.labour, game.score, game.score + standing)
        assert tuple(grid_of(traced["distance"]).ravel().tolist()) == game.distances()
    assert not game.disputes
