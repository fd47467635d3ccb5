"""From a board to a plan: sow, open by the prices, cruise, end; and keep the best of several."""

import random
import time
from collections.abc import Sequence

from gridwright.farm.solver.cruise import cruise
from gridwright.farm.solver.ending import ENDING_TURN, play_ending
from gridwright.farm.solver.game import Playthrough
from gridwright.farm.solver.model import SIDE, new_farm
from gridwright.farm.solver.prices import HORIZON, price_table, tuned_numbers
from gridwright.farm.solver.sowing import plan_sowing
from gridwright.jit import announcing_compile

COMPILE_NOTICE = "Compiling the farm solver. This happens once, and takes up to a minute."
SHARE_OF_TIME = 0.5  # the rest is for starting up, and for a busy machine


def find_plan(rows: Sequence[str], time_limit: float, seed: int, effort: int | None) -> list[str]:
    """The lines of the best plan. `effort` is a number of games to play in place of the clock."""
    numbers, chance = tuned_numbers(), random.Random(seed)
    prices, start = price_table(numbers), new_farm(rows)

    def play_game() -> Playthrough:
        game = Playthrough(start.copy())
        game.play_greedily(prices, HORIZON, plan_sowing(start, numbers, chance.getrandbits(32)))
        cruise(game, prices, ENDING_TURN)
        play_ending(game)
        return game

    with announcing_compile(COMPILE_NOTICE):
        best, games = play_game(), 1
    deadline = time.monotonic() + SHARE_OF_TIME * time_limit
    while games < effort if effort else time.monotonic() < deadline:
        best, games = max(best, play_game(), key=lambda game: game.score), games + 1
    return best.plan()


def warm_up() -> None:
    """Compile the solver, or load it from the cache."""
    find_plan(["W".ljust(SIDE, "."), *["." * SIDE] * (SIDE - 1)], 0, 0, effort=1)
