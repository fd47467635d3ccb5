"""From a board to a plan, or from a plan to a better one.

1. `digging` makes room, if there is too little to begin in.
2. `planning` places a few plantings and, once the first roads are down, the network.
3. `beam` searches the opening, over the moves that `policy` prices best, ranked by `value`.
4. `endgame` plays the beam's best farm to the end.
5. `polish` improves that game by local search.
"""

import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gridwright.farm.solver.beam import search_opening
from gridwright.farm.solver.budget import Budget, Clock, Widths
from gridwright.farm.solver.digging import dug_out, room_of
from gridwright.farm.solver.endgame import ENDING_TURN, play_ending, play_steadily
from gridwright.farm.solver.model.state import TURNS, read_moves, spell_moves
from gridwright.farm.solver.model.turn import Playthrough, new_farm
from gridwright.farm.solver.polish import polish
from gridwright.farm.solver.prices import Numbers, numbers_for, tuned_numbers
from gridwright.farm.solver.value.perceptron import Perceptron, fitted_perceptron, stage_of
from gridwright.native.entries import load_entries


class Improvement(NamedTuple):
    plan: list[str]
    before: int
    played_on: int | None  # what the kept moves and then our solver scored, before the polish
    after: int


def find_plan(rows: Sequence[str], budget: Budget, seed: int) -> list[str]:
    start = Playthrough(new_farm(rows))
    game = play_on(start, tuned_numbers(), fitted_perceptron(), budget.searches(), seed)
    moves, _ = polish(rows, game.moves, 0, budget.temperatures(), seed)
    return spell_moves(moves)


def improve_plan(
    rows: Sequence[str], plan: Sequence[str], kept: int | None, budget: Budget, seed: int
) -> Improvement:
    """Polish a valid plan. With `kept`, our solver first tries to play on from so many moves."""
    moves, played_on = read_moves(plan), None
    _, before = polish(rows, moves, 0, [], seed)
    if kept is not None and kept < TURNS:
        start = Playthrough(new_farm(rows))
        start.follow(moves, kept)
        game = play_on(start, tuned_numbers(), fitted_perceptron(), budget.searches(), seed)
        moves, played_on = game.moves if game.score > before else moves, game.score
    kept = kept or 0
    moves, after = polish(rows, moves, kept, budget.temperatures() if kept < TURNS else [], seed)
    return Improvement([*plan[:kept], *spell_moves(moves[kept:])], before, played_on, after)


def play_on(
    start: Playthrough,
    numbers: Numbers,
    perceptron: Perceptron,
    searches: Iterable[Widths],
    seed: int,
) -> Playthrough:
    """The best whole game, from one search for each schedule of widths."""
    start = start.copy()
    start.farms["stage"] = stage_of(perceptron, start.farms[0])
    start, games = dug_out(start), []
    numbers = numbers_for(room_of(start.farms)[0], numbers)
    for widths in searches:
        beam = search_opening(start, numbers, perceptron, widths, seed, ENDING_TURN)
        games.append(game := beam.best_game())
        play_steadily(game, beam.price_table, ENDING_TURN)
        play_ending(game)
    return max(games, key=lambda game: game.score)


def warm_up() -> float:
    """Load the solver's machine code. Returns any seconds that went to compiling it."""
    return load_entries()


CONTEST_SECONDS = 6.0


def submit(started: float) -> None:
    """As AtCoder runs an export: once to prepare, without input, and then once a board.

    `started` is `time.monotonic()` at start-up.
    """
    if sys.argv[1:] == ["ONLINE_JUDGE"]:
        warm_up()
    else:
        rows = ["".join(line.split()) for line in sys.stdin if line.strip()]
        print("\n".join(find_plan(rows, Clock(CONTEST_SECONDS, started + warm_up()), 0)))
