from pathlib import Path

from gridwright import farm
from gridwright.farm.solver.beam import search_opening
from gridwright.farm.solver.budget import FixedWidths
from gridwright.farm.solver.endgame import ENDING_TURN, is_clear, play_ending, play_steadily, settle
from gridwright.farm.solver.model.state import TURNS
from gridwright.farm.solver.model.turn import Playthrough, new_farm
from gridwright.farm.solver.prices import HORIZON, tuned_numbers
from gridwright.farm.solver.value.perceptron import fitted_perceptron

COLLAPSE = Path(__file__).parents[1] / "data" / "collapse.in"


def plants(game):
    return game.score + int(game.grid("age").sum())


def test_a_settled_farm_loses_next_to_nothing(prices):
    start, widths = Playthrough(new_farm(farm.generate(1000).rows)), FixedWidths(4)
    game = search_opening(start, tuned_numbers(), fitted_perceptron(), widths, 0, TURNS).best_game()
    settle(game, prices, ENDING_TURN)
    soil = int((game.grid("distance") > 0).sum())
    full_growth = plants(game) + soil * (ENDING_TURN - game.turn)
    assert game.turn < ENDING_TURN / 2
    play_steadily(game, prices, ENDING_TURN)
    assert is_clear(game)
    assert plants(game) > full_growth - 300


def test_a_farm_short_of_labour_recovers(greedy_game, prices):
    game = greedy_game(HORIZON, farm.PROBLEM.read_case(COLLAPSE))
    game.farms["labour"] = 1000
    play_steadily(game, prices, ENDING_TURN)
    assert is_clear(game)
    play_ending(game)
    assert game.score > 2_050_000
