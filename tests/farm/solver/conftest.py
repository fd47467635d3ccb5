import pytest

from gridwright.farm import generate
from gridwright.farm.solver.model.turn import Playthrough, new_farm
from gridwright.farm.solver.planning.sowing import plan_sowing
from gridwright.farm.solver.policy.offers import play_greedily
from gridwright.farm.solver.prices import price_table, tuned_numbers


@pytest.fixture(scope="session")
def prices():
    return price_table(tuned_numbers())


@pytest.fixture(scope="session")
def greedy_game(prices):
    """Makes the game that the bare policy plays on a board, up to a turn."""

    def play(until, board=None):
        farms = new_farm((board or generate(1000)).rows)
        game = Playthrough(farms, plan_sowing(farms, tuned_numbers(), 0))
        play_greedily(game, prices, until)
        return game

    return play
