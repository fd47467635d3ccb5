from pathlib import Path

from gridwright import farm
from gridwright.farm.solver.beam.opening import search_opening
from gridwright.farm.solver.beam.pace import FixedPace
from gridwright.farm.solver.finish.cruise import cruise, is_clear, settle
from gridwright.farm.solver.finish.ending import ENDING_TURN, play_ending
from gridwright.farm.solver.model.farm import TURNS
from gridwright.farm.solver.model.playthrough import Playthrough, new_farm
from gridwright.farm.solver.numbers import tuned_numbers
from gridwright.farm.solver.policy.prices import HORIZON
from gridwright.farm.solver.value.perceptron import fitted_perceptron

COLLAPSE = Path(__file__).parents[2] / "data" / "collapse.in"


def plants(game):
    return game.score + int(game.grid("age").sum())


def test_a_settled_farm_loses_next_to_nothing(prices):
    start, pace = Playthrough(new_farm(farm.generate(1000).rows)), FixedPace(4)
    game = search_opening(start, tuned_numbers(), fitted_perceptron(), pace, 0, TURNS).best_game()
    settle(game, prices, ENDING_TURN)
    soil = int((game.grid("distance") > 0).sum())
    full_growth = plants(game) + soil * (ENDING_TURN - game.turn)
    assert game.turn < ENDING_TURN / 2
    cruise(game, prices, ENDING_TURN)
    assert is_clear(game)
    assert plants(game) > full_growth - 300


def test_a_farm_short_of_labour_recovers(greedy_game, prices):
    game = greedy_game(HORIZON, farm.PROBLEM.read_case(COLLAPSE))
    game.farms["labour"] = 2000
    cruise(game, prices, ENDING_TURN)
    assert is_clear(game)
    play_ending(game)
    assert game.score > 2_200_000
