"""A beam search over the opening: each turn, the most promising children of all farms are kept.

opening   the first 300 stages, in which every turn is needed
prospect  a farm's ceiling and its value: the score that it can expect
merit     a prospect, less a charge for the regrets of the last few moves
kin       children with one ancestor. They share the value's errors, so a beam of kin is narrow
width     how many farms are kept; `--effort 4` fixes it at 4
"""

import logging
import math
import random
import time
from dataclasses import dataclass, field

import numpy as np

from gridwright.farm.solver.budget import Widths
from gridwright.farm.solver.children import Children, children_of, descriptions_of, likeness_of
from gridwright.farm.solver.digging import rock_to_dig
from gridwright.farm.solver.model.turn import Playthrough, play_turns
from gridwright.farm.solver.planning.blueprint import NETWORK_END, NETWORK_STAGE
from gridwright.farm.solver.planning.network import plan_network
from gridwright.farm.solver.planning.sowing import plan_replanting, plan_sowing
from gridwright.farm.solver.prices import HORIZON, Numbers, price_table
from gridwright.farm.solver.value.perceptron import Perceptron, latest_stage, values_of
from gridwright.native.records import Array

# Untuned.
REGRET_FADE = 0.85  # a turn
KIN_TURNS = {"siblings": 1, "cousins": 3, "clan": 8}  # back to the ancestor; each has its price
NETWORK_STEPS_A_FARM, LEAST_NETWORK_STEPS = 1000, 10_000
SOWN_STAGE = 4  # the first plantings are in by then
DESCRIBED_A_FARM, SPARE_DESCRIBED = 1.5, 6  # more than are kept, for poor guesses and duplicates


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
    prospects: Array = field(default_factory=lambda: np.zeros(1))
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
        stage, scout_spacing = self.stage, max(1, math.isqrt(len(self.farms) // 2))
        children = children_of(self.farms, self.price_table, self.start.blueprints, scout_spacing)
        order = self._best_first(children, self._guess_prospects(children))
        children = children.take(order[: int(DESCRIBED_A_FARM * width) + SPARE_DESCRIBED])
        prospects, hashes = self._appraise(children)
        order = self._best_first(children, prospects)
        _, best_of_duplicates = np.unique(hashes[order], return_index=True)
        kept = order[np.sort(best_of_duplicates)[:width]]

        parents, moves = children.parents[kept], children.moves[kept]
        self.farms, self.prospects = self.farms.take(parents), prospects[kept]
        self.regrets = self._recent_regrets(children)[kept]
        play_turns(self.farms, moves)
        self.history.append((parents, moves))
        if latest_stage(self.perceptron, self.farms[0]) <= stage:
            self.farms["stage"] = stage

    def _appraise(self, children: Children) -> tuple[Array, Array]:
        """Their prospects and their hashes. The first should be among the best."""
        features, ceilings, hashes = descriptions_of(children, self.farms, self.start.blueprints)
        return ceilings + values_of(self.perceptron, self.stage + 1, features, features[0]), hashes

    def _guess_prospects(self, children: Children) -> Array:
        """A move gains every farm about the same, so one of each likeness stands for the rest."""
        _, firsts, alike = np.unique(likeness_of(children), return_index=True, return_inverse=True)
        samples, before = np.sort(firsts), self.prospects[children.parents]
        gains = np.zeros(len(before))
        gains[samples] = self._appraise(children.take(samples))[0] - before[samples]
        guesses: Array = before + gains[firsts[alike]]
        return guesses

    def _recent_regrets(self, children: Children) -> Array:
        regrets: Array = children.regrets + REGRET_FADE * self.regrets[children.parents]
        return regrets

    def _best_first(self, children: Children, prospects: Array) -> Array:
        """The order of their merits, less the charges for better kin."""
        merits = prospects - self.charges["regret"] * self._recent_regrets(children)
        charge = np.zeros(len(merits))
        for name, turns in KIN_TURNS.items():
            ancestors = children.parents
            for earlier, _ in self.history[:-turns:-1]:
                ancestors = earlier[ancestors]
            charge += self.charges[name] * np.log1p(better_kin(ancestors, merits))
        return np.argsort(charge - merits, kind="stable")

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
