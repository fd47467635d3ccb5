import pytest

from gridwright.farm import generate
from gridwright.farm.solver.game import Playthrough
from gridwright.farm.solver.model import new_farm
from gridwright.farm.solver.prices import price_table, tuned_numbers
from gridwright.farm.solver.sowing import plan_sowing


@pytest.fixture(scope="session")
def prices():
    return price_table(tuned_numbers())


@pytest.fixture(scope="session")
def greedy_game(prices):
    """Makes the game that the bare policy plays on a board, up to a turn."""

    def play(until, board=None):
        farms = new_farm((board or generate(1000)).rows)
        game = Playthrough(farms, plan_sowing(farms, tuned_numbers(), 0))
        game.play_greedily(prices, until)
        return game

    return play
