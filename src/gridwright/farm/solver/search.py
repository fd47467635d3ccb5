"""From a board to a plan.

1. `planning` places a few plantings and, once the first roads are down, the network.
2. `beam` searches the opening, over the moves that `policy` prices best, ranked by `value`.
3. `finish` plays out the beam's best few farms, and the best whole game is the plan.
"""

import random
import time
from collections.abc import Sequence

from gridwright.checks import checked_integer
from gridwright.farm.solver.beam.opening import Beam
from gridwright.farm.solver.beam.pace import WIDEST, ClockPace, FixedPace, Pace
from gridwright.farm.solver.finish.cruise import cruise
from gridwright.farm.solver.finish.ending import ENDING_TURN, play_ending
from gridwright.farm.solver.model.playthrough import Playthrough, new_farm
from gridwright.farm.solver.numbers import Numbers, tuned_numbers
from gridwright.farm.solver.planning.blueprint import NETWORK_TURN
from gridwright.farm.solver.planning.network import plan_network
from gridwright.farm.solver.planning.sowing import plan_sowing
from gridwright.farm.solver.policy.prices import HORIZON, price_table
from gridwright.farm.solver.value.perceptron import Perceptron, fitted_perceptron
from gridwright.native.entries import load_entries

# Untuned.
NETWORK_STEPS_A_FARM = 2000  # for each farm of the beam's width
FINALISTS = 2
SHARE_OF_LIMIT = 0.87
# Starting Python, playing out the finalists and exiting slow down with the machine. So their time
# is reserved as a share of the time that loading the solver and one quick game have just taken.
RESERVE_SHARE = 0.55
QUICK_GAME_SHARE = 0.15  # the same for the narrowest search, without which there is no second game


def find_plan(
    rows: Sequence[str], time_limit: float, seed: int, effort: int | None, started: float
) -> list[str]:
    """The lines of the best plan found within `time_limit` of `started`, by `time.monotonic`.

    `effort`, the beam's width, takes the place of the clock. Compiling is not counted.
    """
    if effort is not None:
        checked_integer("the effort", effort, 1, WIDEST)
    numbers, perceptron = tuned_numbers(), fitted_perceptron()
    started += load_entries()
    games = play_out(search_opening(rows, numbers, perceptron, seed, FixedPace(1)))
    elapsed = time.monotonic() - started
    deadline = started + SHARE_OF_LIMIT * time_limit - RESERVE_SHARE * elapsed
    if effort is None and deadline > time.monotonic() + QUICK_GAME_SHARE * elapsed:
        games += play_out(search_opening(rows, numbers, perceptron, seed, ClockPace(deadline)))
    elif effort is not None and effort > 1:
        games += play_out(search_opening(rows, numbers, perceptron, seed, FixedPace(effort)))
    return max(games, key=lambda game: game.score).plan()


def search_opening(
    rows: Sequence[str], numbers: Numbers, perceptron: Perceptron, seed: int, pace: Pace
) -> Beam:
    chance, farms = random.Random(seed), new_farm(rows)
    blueprints = plan_sowing(farms, numbers, chance.getrandbits(32))
    planned = False
    beam = Beam(farms, blueprints, price_table(numbers), perceptron)
    while beam.stage < HORIZON and beam.turn < ENDING_TURN:
        if beam.stage == NETWORK_TURN and not planned:
            planned = True
            steps = NETWORK_STEPS_A_FARM * (2 + len(beam.farms))
            plan_network(beam.farms, blueprints, numbers, steps, chance.getrandbits(32))
        farms_before, before = len(beam.farms), time.monotonic()
        beam.advance(pace.width(beam.stage))
        pace.note(farms_before, time.monotonic() - before)
    return beam


def play_out(beam: Beam) -> list[Playthrough]:
    games = [beam.game(place) for place in range(min(FINALISTS, len(beam.farms)))]
    for game in games:
        cruise(game, beam.price_table, ENDING_TURN)
        play_ending(game)
    return games


def warm_up() -> None:
    """Compile the solver, or load it from the cache."""
    load_entries()


def play_at_width(
    rows: Sequence[str], numbers: Numbers, perceptron: Perceptron, width: int
) -> Playthrough:
    return max(
        play_out(search_opening(rows, numbers, perceptron, 0, FixedPace(width))),
        key=lambda game: game.score,
    )
