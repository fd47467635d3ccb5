"""A beam search over the opening: each turn, the most promising children of all farms are kept.

opening  the first 300 stages, in which every turn is needed
child    a farm after one of the few best moves of its shortlist
regret   the share by which a move falls short of the policy's best: 0.25 for 0.9 against 1.2
kin      children that have one ancestor. They share the value's errors, so a beam of kin is narrow
width    how many farms are kept; `--effort 4` fixes it at 4
"""

import logging
import random
import time
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from gridwright.farm.solver.budget import Widths
from gridwright.farm.solver.digging import rock_to_dig
from gridwright.farm.solver.model.state import MOVE
from gridwright.farm.solver.model.turn import Playthrough, play_turns
from gridwright.farm.solver.planning.blueprint import NETWORK_END, NETWORK_STAGE
from gridwright.farm.solver.planning.network import plan_network
from gridwright.farm.solver.planning.sowing import plan_replanting, plan_sowing
from gridwright.farm.solver.policy.offers import fill_shortlists
from gridwright.farm.solver.policy.shortlist import SHORTLIST_SIZE
from gridwright.farm.solver.prices import HORIZON, Numbers, price_table
from gridwright.farm.solver.value.describing import describe_children
from gridwright.farm.solver.value.features import FEATURES_DTYPE, as_matrix
from gridwright.farm.solver.value.perceptron import Perceptron, latest_stage, values_of
from gridwright.native.records import Array

# Untuned. By verb: work, plant, harvest, destroy, road, growup, warpgate.
MOST_OF_A_VERB = np.array([0, 1, 8, 4, 4, 3, 4])
MOST_REGRET = 0.6  # but the best move of each verb is always tried


class Children(NamedTuple):
    parents: Array
    moves: Array
    regrets: Array
    features: Array
    ceilings: Array
    hashes: Array


def children_of(farms: Array, price_table: Array, blueprints: Array) -> Children:
    """In the order of their parents, each of which has at least one: the policy's choice, first."""
    shortlists = np.zeros((len(farms), SHORTLIST_SIZE), MOVE)
    fill_shortlists(farms, price_table, blueprints, shortlists)
    verbs, worths = shortlists["verb"], shortlists["worth"]
    ranks = np.tril(verbs[:, :, None] == verbs[:, None, :], -1).sum(axis=2)
    regrets = 1 - (worths + 1e-9) / (worths[:, :1] + 1e-9)
    tried = (ranks < MOST_OF_A_VERB[verbs]) & ((ranks == 0) | (regrets <= MOST_REGRET))
    tried[:, 0] = True

    parents, moves = np.nonzero(tried)[0].copy(), shortlists[tried]
    features = np.empty(len(moves), FEATURES_DTYPE)
    ceilings, hashes = np.empty((2, len(moves)), np.int64)
    describe_children(farms, blueprints, parents, moves, features, ceilings, hashes)
    return Children(parents, moves, regrets[tried], as_matrix(features), ceilings, hashes)


# Untuned.
REGRET_FADE = 0.85  # a turn
KIN_TURNS = {"siblings": 1, "cousins": 3, "clan": 8}  # back to the ancestor; each has its price
NETWORK_STEPS_A_FARM, LEAST_NETWORK_STEPS = 2000, 10_000
SOWN_STAGE = 4  # the first plantings are in by then


def better_kin(ancestors: Array, merits: Array) -> Array:
    """For each child, how many with its ancestor have more merit."""
    order = np.lexsort((-merits, ancestors))
    counts = np.empty(len(order))
    counts[order] = np.arange(len(order)) - np.searchsorted(ancestors[order], ancestors[order])
    return counts


@dataclass
class Beam:
    start: Playthrough
    farms: Array  # best first, and all at one stage
    price_table: Array
    perceptron: Perceptron
    charges: dict[str, float]  # in plants, for regret and for kin
    regrets: Array = field(default_factory=lambda: np.zeros(1))
    # For each turn, the place of each kept farm's parent, and its move.
    history: list[tuple[Array, Array]] = field(default_factory=list)

    @property
    def turn(self) -> int:
        return int(self.farms["turn"][0])

    @property
    def stage(self) -> int:
        return int(self.farms["stage"][0])

    def advance(self, width: int) -> None:
        """Play a turn. The stage stands still while the best farm is late for the next one."""
        stage = self.stage
        children = children_of(self.farms, self.price_table, self.start.blueprints)
        regrets = REGRET_FADE * self.regrets[children.parents] + children.regrets
        values = values_of(self.perceptron, stage + 1, children.features, children.features[0])
        merits = children.ceilings + values - self.charges["regret"] * regrets
        order = np.argsort(self._charge_for_kin(children.parents, merits) - merits, kind="stable")
        _, best_of_duplicates = np.unique(children.hashes[order], return_index=True)
        kept = order[np.sort(best_of_duplicates)[:width]]

        parents, moves = children.parents[kept], children.moves[kept]
        self.farms, self.regrets = self.farms.take(parents), regrets[kept]
        play_turns(self.farms, moves)
        self.history.append((parents, moves))
        if latest_stage(self.perceptron, self.farms[0]) <= stage:
            self.farms["stage"] = stage

    def _charge_for_kin(self, parents: Array, merits: Array) -> Array:
        charge = np.zeros(len(merits))
        for name, turns in KIN_TURNS.items():
            ancestors = parents
            for earlier, _ in self.history[:-turns:-1]:
                ancestors = earlier[ancestors]
            charge += self.charges[name] * np.log1p(better_kin(ancestors, merits))
        return charge

    def best_game(self) -> Playthrough:
        """The best farm, with the moves that led to it."""
        game, place = self.start.copy(), 0
        game.farms = self.farms.take([place])
        for turn, (parents, moves) in reversed(list(enumerate(self.history, self.start.turn))):
            game.moves[turn], place = moves[place], parents[place]
        return game


def search_opening(
    start: Playthrough,
    numbers: Numbers,
    perceptron: Perceptron,
    widths: Widths,
    seed: int,
    until: int,
) -> Beam:
    """Play on from any farm, to the opening's last stage or else to turn `until`."""
    rng, start = random.Random(seed), start.copy()
    start.blueprints = blueprints = plan_sowing(start.farms, numbers, rng.getrandbits(32))
    beam = Beam(start, start.farms, price_table(numbers), perceptron, numbers["beam"])
    has_network = is_late = False
    while beam.stage < HORIZON and beam.turn < until and (width := widths.width(beam.stage)):
        logging.getLogger(__name__).info("Searching turn %d, %d farms wide", beam.turn + 1, width)
        if NETWORK_STAGE <= beam.stage < NETWORK_END and not has_network:
            steps, has_network = LEAST_NETWORK_STEPS + NETWORK_STEPS_A_FARM * width, True
            plan_network(beam.farms, blueprints, numbers, steps, rng.getrandbits(32))
        if beam.turn == start.turn or blueprints["rock"][0]:  # until none is a bargain
            blueprints["rock"] = rock_to_dig(beam.farms)
        blueprints["replanting"] = 0
        if is_late or beam.stage == SOWN_STAGE:
            plan_replanting(beam.farms, blueprints)
        stage, farms, before = beam.stage, len(beam.farms), time.monotonic()
        beam.advance(width)
        widths.note(farms, time.monotonic() - before)
        is_late = beam.stage == stage
    return beam
