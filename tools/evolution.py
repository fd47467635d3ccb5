"""An evolution strategy over the prices and the value, judged by whole games.

gene     a number that is tuned: a price, the shape of its schedule, or a leaning
leaning  a change in the weight of one feature of the value
nudge    a step up or down in every gene; twins try it with opposite signs on one board
trial    plays on a seed's board. It returns the gain in all, and perhaps from later stages on
column   which of a trial's gains judges a gene: the last that begins before it has much effect
"""

import copy
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

import numpy as np

from gridwright.farm.solver.prices import Numbers
from gridwright.farm.solver.value.features import FEATURES
from gridwright.farm.solver.value.perceptron import Perceptron
from gridwright.native.records import Array

# Evidence is a gene's gain in standard errors. Weak evidence is mostly noise, and counts for less.
STEP, STRONG_EVIDENCE, LONGEST_STEP = 0.3, 2.5, 1.2  # the steps are in nudges
RIDGE = 1.5  # twins for each gene, as if they had found nothing
OUTLIER_MARGINS = 4  # times the median; one disaster must not decide


class Player(NamedTuple):
    numbers: Numbers
    perceptron: Perceptron


Trial = Callable[[Player, int], Array]


class PriceGene(NamedTuple):
    group: str
    name: str
    spread: float | Array  # of a nudge, in the price's logarithm; by knot for a shape
    column: int = 0


class Leaning(NamedTuple):
    spread: Array  # of a nudge, in the readout: [row, feature]
    column: int


class Genome(NamedTuple):
    """The prices come first in a nudge, and then the leanings."""

    prices: Sequence[PriceGene]
    leanings: Sequence[Leaning] = ()

    def nudged(self, player: Player, nudge: Array) -> Player:
        numbers, readout = copy.deepcopy(player.numbers), player.perceptron.readout.copy()
        for (group, name, spread, _), step in zip(self.prices, nudge):
            numbers[group][name] = np.multiply(numbers[group][name], np.exp(spread * step)).tolist()
        for leaning, step in zip(self.leanings, nudge[len(self.prices) :]):
            readout[:, :FEATURES] += step * leaning.spread
        return Player(numbers, player.perceptron._replace(readout=readout))


def step_from(nudges: Array, margins: Array, columns: Sequence[int]) -> Array:
    """Towards the nudges that did well. Leaving out the turns before a gene acts removes noise."""
    limits = OUTLIER_MARGINS * np.median(abs(margins), axis=0)
    margins, genes = margins.clip(-limits, limits), len(columns)
    fit = np.linalg.solve(nudges.T @ nudges + RIDGE * genes * np.eye(genes), nudges.T)
    slopes = fit @ margins
    freedom = len(nudges) - np.trace(fit @ nudges)
    noise = np.sqrt(((margins - nudges @ slopes) ** 2).sum(axis=0) / freedom)
    errors = np.outer(np.linalg.norm(fit, axis=1), noise)
    evidence = (slopes / errors.clip(1e-12))[np.arange(genes), columns]
    step: Array = STEP * evidence * np.minimum(abs(evidence) / STRONG_EVIDENCE, 1)
    return step.clip(-LONGEST_STEP, LONGEST_STEP)


def play_twins(trial: Trial, player: Player, genome: Genome, seed: int, nudge: Array) -> Array:
    """The gains with the nudge, and with its opposite."""
    return np.array([trial(genome.nudged(player, each), seed) for each in (nudge, -nudge)])


def evolved(
    workers: Executor,
    player: Player,
    genome: Genome,
    trial: Trial,
    seeds: list[int],
    rng: np.random.Generator,
    pace: float = 1,
) -> Player:
    """One step on, after twins have played each seed's board."""
    columns = [gene.column for genes in genome for gene in genes]
    nudges = rng.choice([-1.0, 1.0], (len(seeds), len(columns)))
    play = partial(play_twins, trial, player, genome)
    gains = np.array(list(workers.map(play, seeds, nudges, chunksize=2)))
    print(f"  the twins' median gain: {np.median(gains[:, :, 0]):,.7g}")
    return genome.nudged(player, pace * step_from(nudges, gains[:, 0] - gains[:, 1], columns))
