"""Games in which the solver looks one turn ahead with its value, to learn a better value from.

family   games on one board that now and then restart from the best of them. They differ as the
         farms of one beam do, so comparing within a family shows what the beam needs to know.
shock    a random change of money and labour, without which it could not be seen what they are worth
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from boards import training_seed, usual_board

from gridwright.farm.solver.children import children_of, descriptions_of
from gridwright.farm.solver.endgame import settle
from gridwright.farm.solver.model.state import FARM, SOIL_TOLL, TURNS
from gridwright.farm.solver.model.turn import Playthrough, new_farm, play_turns
from gridwright.farm.solver.planning.blueprint import BLUEPRINT, NETWORK_STAGE
from gridwright.farm.solver.planning.network import plan_network
from gridwright.farm.solver.planning.sowing import plan_sowing
from gridwright.farm.solver.prices import HORIZON, Numbers, price_table
from gridwright.farm.solver.value.features import FEATURES
from gridwright.farm.solver.value.perceptron import Perceptron, values_of
from gridwright.native.records import Array

FAMILY = 8
FAMILIES = 16
GAMES = FAMILY * FAMILIES
RESTART_TURNS = 25
SHOCK_CHANCE = 0.02
EXPLORATION = 100  # plants of noise on each child's worth
TRAINING_REGRET_PRICE = 200  # above the beam's, since a lone game cannot recover from an error
POLICY_REGRET_PRICE = 2000  # while the value is blank
NETWORK_STEPS = 20_000
LAST_SETTLING_TURN = 600
ENDING_LOSS_A_COST = 0.016


class Experience(NamedTuple):
    """Indexed by `[turn, game]`, and describing the farm after that turn's move."""

    features: Array
    ceilings: Array
    sacrifices: Array  # the worth that the move gave up for the sake of exploring
    continues: Array  # whether the next turn went on from this very farm
    finals: Array  # [game]


def final_worth(game: Playthrough, prices: Array) -> float:
    """The score to expect, from playing on only until the farm has settled."""
    settle(game, prices, LAST_SETTLING_TURN)
    growth = (TURNS - 1 - game.turn) * (game.grid("toll") == SOIL_TOLL).sum()
    ending_loss = ENDING_LOSS_A_COST * game.costs().sum() + (game.turn - HORIZON)
    return float(game.score + game.grid("age").sum() + growth - ending_loss)


def restart(farms: Array, worths: Array, families: Array) -> Array:
    """Copy the best of each of some families over its siblings; return which games were cut."""
    best = worths.reshape(FAMILIES, FAMILY).argmax(axis=1) + FAMILY * np.arange(FAMILIES)
    sources = np.repeat(best, FAMILY)
    cut: Array = np.repeat(families, FAMILY) & (sources != np.arange(GAMES))
    farms[cut] = farms[sources[cut]]
    return cut


def shock(farms: Array, rng: np.random.Generator) -> Array:
    hit = rng.random(GAMES) < SHOCK_CHANCE
    for name, spread in (("money", 0.25), ("labour", 0.025)):
        farms[name][hit] = np.round(farms[name][hit] * rng.lognormal(0, spread, hit.sum()))
    return hit


def play_families(numbers: Numbers, perceptron: Perceptron, seed: int) -> Experience:
    """While the value is blank, the games follow the policy."""
    rng, prices = np.random.default_rng(seed), price_table(numbers)
    boards = [new_farm(usual_board(training_seed(rng))) for _ in range(FAMILIES)]
    farms = np.repeat(np.concatenate(boards, dtype=FARM), FAMILY)
    farms["blueprint"] = np.arange(GAMES) // FAMILY
    elders = range(0, GAMES, FAMILY)
    blueprints = np.concatenate(
        [plan_sowing(farms[game:], numbers, 0) for game in elders], dtype=BLUEPRINT
    )
    phases = rng.integers(RESTART_TURNS, size=FAMILIES)
    shape = HORIZON, GAMES
    seen = Experience(
        np.empty((*shape, FEATURES), np.float32),
        np.empty(shape),
        np.empty(shape),
        np.ones(shape, bool),
        np.empty(GAMES),
    )

    for turn in range(HORIZON):
        if turn == NETWORK_STAGE:
            for family, game in enumerate(elders):
                plan_network(farms[game:], blueprints[family:], numbers, NETWORK_STEPS, 0)
        children = children_of(farms, prices, blueprints)
        features, ceilings, _ = descriptions_of(children, farms, blueprints)
        worths, regret_price = np.zeros(len(children.moves)), POLICY_REGRET_PRICE
        if perceptron.readout.any():
            worths = ceilings + values_of(perceptron, turn + 1, features)
            regret_price = TRAINING_REGRET_PRICE
        merits = worths - regret_price * children.regrets
        noisy = merits + EXPLORATION * rng.gumbel(size=len(merits))
        firsts = np.searchsorted(children.parents, np.arange(GAMES))
        chosen = np.lexsort((-noisy, children.parents))[firsts]
        play_turns(farms, children.moves[chosen])

        seen.features[turn], seen.ceilings[turn] = features[chosen], ceilings[chosen]
        seen.sacrifices[turn] = np.maximum.reduceat(merits, firsts) - merits[chosen]
        if turn + 1 < HORIZON:
            restarting = np.equal(phases, turn % RESTART_TURNS) | (turn + 1 == NETWORK_STAGE)
            seen.continues[turn] = ~(restart(farms, worths[chosen], restarting) | shock(farms, rng))
    for game in range(GAMES):
        played = Playthrough(farms[game : game + 1], blueprints)
        seen.finals[game] = final_worth(played, prices)
    return seen


def merged(batches: Iterable[Experience]) -> Experience:
    fields = zip(*batches)
    return Experience(*(np.concatenate(parts, axis=min(1, parts[0].ndim - 1)) for parts in fields))
