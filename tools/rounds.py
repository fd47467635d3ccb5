"""The four kinds of round in training. Each makes a player from the last one.

policy   evolves the prices in games with no search, which are quick enough to start from guesses
value    fits the value to self-play
beam     evolves prices and value together, in games of the real beam. A beam can afford other risks
         than self-play, so it does best with a value that leans a little away from the fit
cramped  evolves the factors on a cramped farm's prices
"""

from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from boards import cramped_board, training_seed, usual_board
from evolution import Genome, Player, evolved
from fitting import refitted
from genes import PEAKS, beam_genome, policy_genome, price_genes, sways_of
from held_out import game_on
from self_play import Experience, final_worth, merged, play_families

from gridwright.farm.losses import CEILING
from gridwright.farm.solver.beam import search_opening
from gridwright.farm.solver.budget import FixedWidths
from gridwright.farm.solver.children import children_of, descriptions_of
from gridwright.farm.solver.model.state import TURNS
from gridwright.farm.solver.model.turn import Playthrough, new_farm
from gridwright.farm.solver.planning.blueprint import NETWORK_STAGE
from gridwright.farm.solver.planning.network import plan_network
from gridwright.farm.solver.planning.sowing import plan_sowing
from gridwright.farm.solver.policy.offers import play_greedily
from gridwright.farm.solver.prices import HORIZON, price_table
from gridwright.farm.solver.value.perceptron import values_of
from gridwright.files import writing
from gridwright.native.records import Array


class Round(NamedTuple):
    workers: Executor
    rng: np.random.Generator
    earlier: int  # rounds of the same kind
    twins: int
    batches: int
    folder: Path

    def seeds(self, count: int) -> list[int]:
        return [training_seed(self.rng) for _ in range(count)]


# Untuned. Each fade is by round.
FIRST_SPREAD, SPREAD_FADE = 0.35, 0.975
POLICY_NETWORK_STEPS = 4000


def policy_trial(player: Player, seed: int) -> Array:
    """On a scale of the plants lost, since the first games lose ten times what the last ones do."""
    farms, prices = new_farm(usual_board(seed)), price_table(player.numbers)
    game = Playthrough(farms, plan_sowing(farms, player.numbers, 0))
    play_greedily(game, prices, NETWORK_STAGE)
    plan_network(farms, game.blueprints, player.numbers, POLICY_NETWORK_STEPS, 0)
    play_greedily(game, prices, HORIZON)
    gains: Array = -np.log([CEILING - final_worth(game, prices)])
    return gains


def policy_round(player: Player, this: Round) -> Player:
    genome = policy_genome(player.numbers, FIRST_SPREAD * SPREAD_FADE**this.earlier)
    return evolved(this.workers, player, genome, policy_trial, this.seeds(this.twins), this.rng)


ROUNDS_REMEMBERED = 4


def value_round(player: Player, this: Round) -> Player:
    """The fit is also to the games of the last few rounds, which are kept in the folder."""

    def file_from(rounds_ago: int) -> Path:
        return this.folder / f"games-{this.earlier + 1 - rounds_ago}.npz"

    games = merged(this.workers.map(partial(play_families, *player), this.seeds(this.batches)))
    file_from(ROUNDS_REMEMBERED + 1).unlink(missing_ok=True)
    with writing(file_from(0)) as file:
        np.savez(file, *games)
    files = map(file_from, range(1, min(this.earlier // 2, ROUNDS_REMEMBERED) + 1))
    old_games = [Experience(*np.load(each).values()) for each in files if each.exists()]
    perceptron = refitted(player.perceptron, merged([*old_games, games]), this.rng)
    return Player(player.numbers, perceptron)


# Untuned. The first rounds take long steps on narrow beams, and the last ones short steps on wider.
FIRST_PACE, PACE_FADE = 2.0, 0.965
FIRST_WIDTH, ROUNDS_A_WIDTH = 3, 5
SWAY_GAMES = 4


def opening_on(start: Playthrough, player: Player, width: int) -> Playthrough:
    return search_opening(start, *player, FixedWidths(width), 0, TURNS).best_game()


def sway_trial(player: Player, seed: int) -> Array:
    start = Playthrough(new_farm(usual_board(seed)))
    return sways_of(player, start, opening_on(start, player, FIRST_WIDTH))


def beam_trial(judge: Player, width: int, player: Player, seed: int) -> Array:
    """The score to expect, and then that less the prospect that the judge saw at each peak."""
    replay, prices = Playthrough(new_farm(usual_board(seed))), price_table(judge.numbers)
    game, prospects = opening_on(replay, player, width), [0.0]
    for peak in PEAKS:
        replay.follow(game.moves, peak)
        children = children_of(replay.farms, prices, game.blueprints)
        features, ceilings, _ = descriptions_of(children, replay.farms, game.blueprints)
        prospects.append((ceilings + values_of(judge.perceptron, peak + 1, features)).max())
    gains: Array = final_worth(game, price_table(player.numbers)) - np.array(prospects)
    return gains


def beam_round(player: Player, this: Round) -> Player:
    games = this.workers.submit(play_families, *player, *this.seeds(1))
    sways = list(this.workers.map(partial(sway_trial, player), this.seeds(SWAY_GAMES)))
    genome = beam_genome(player, np.mean(sways, axis=0), games.result())
    trial = partial(beam_trial, player, FIRST_WIDTH + this.earlier // ROUNDS_A_WIDTH)
    pace = FIRST_PACE * PACE_FADE**this.earlier
    return evolved(this.workers, player, genome, trial, this.seeds(this.twins), this.rng, pace)


CRAMPED_WIDTH, CRAMPED_SPREAD, CRAMPED_FADE = 3, 0.45, 0.92  # untuned


def cramped_trial(player: Player, seed: int) -> Array:
    return np.array([game_on(cramped_board(seed), *player, CRAMPED_WIDTH).score])


def cramped_round(player: Player, this: Round) -> Player:
    spread = CRAMPED_SPREAD * CRAMPED_FADE**this.earlier
    genome = Genome(price_genes(player.numbers, {"cramped": spread}))
    return evolved(this.workers, player, genome, cramped_trial, this.seeds(this.twins), this.rng)


KINDS = {"policy": policy_round, "value": value_round, "beam": beam_round, "cramped": cramped_round}
