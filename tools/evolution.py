"""An evolution strategy over the prices and the value, judged by whole games of the real beam.

The value is fitted to a player that looks one turn ahead. A beam can afford other risks, so it does
best with a value that leans a little away from that fit.

gene     a number that is tuned: a price with its whole schedule, or a leaning
leaning  a change in the weight of one feature. It peaks at one stage, and fades on each side
nudge    a step up or down in every gene; twins try it with opposite signs on one board
"""

import copy
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fitting import ROWS, z_scores_of
from held_out import game_on
from self_play import FAMILY, Experience

from gridwright.farm.solver.beam import children_of
from gridwright.farm.solver.model.turn import Playthrough, new_farm
from gridwright.farm.solver.prices import HORIZON, Numbers, price_table
from gridwright.farm.solver.value.features import FEATURE_NAMES, FEATURES
from gridwright.farm.solver.value.perceptron import STAGES_A_ROW, Perceptron, values_of
from gridwright.files import write_text
from gridwright.native.records import Array

WIDTH = 12
# A nudge of a price, in its logarithm. Together the nudges cost a game some 4,000 plants.
SPREADS = {"sowing": 0.08, "opening": 0.12, "network": 0.12, "beam": 0.4}
LEANING_PLANTS = 45  # a nudge, between farms that differ in the feature as those of a beam do
LEAST_DIFFERENCE = 0.05  # of a standardised feature
PEAKS = (20, 75, 135, 200, 280)  # stages
LEANING_FEATURES = (
    "resources.log_labour",
    "resources.growup",
    "crop.plants",
    "crop_by_cost_to_127.weight",
    "deadlines.late.1",
    "deadlines.owed_norm",
    "patches.bare",
    "patches.seams",
    "obstacles.rocks",
    "obstacles.roads",
    "obstacles.within_2.area",
)
# Evidence is a gene's gain in standard errors. Weak evidence is mostly noise, and counts for less.
STEP, STRONG_EVIDENCE, LONGEST_STEP = 0.3, 2.5, 1.2  # the steps are in nudges
RIDGE = 1.5  # twins for each gene, as if they had found nothing
OUTLIER_MARGINS = 4  # times the median; one disaster must not decide


class Player(NamedTuple):
    numbers: Numbers
    perceptron: Perceptron


class Genome(NamedTuple):
    """The prices come first among the genes, and then the leanings."""

    prices: list[tuple[str, str]]  # groups and names
    leanings: Array  # [gene, row, feature]: a nudge of the readout
    first_peaks: Array  # [gene]: how many peaks have passed before it has any effect

    def nudged(self, player: Player, nudge: Array) -> Player:
        numbers, readout = copy.deepcopy(player.numbers), player.perceptron.readout.copy()
        for (group, name), step in zip(self.prices, nudge):
            factor = np.exp(SPREADS[group] * step)
            numbers[group][name] = np.multiply(numbers[group][name], factor).tolist()
        readout[:, :FEATURES] += np.tensordot(nudge[len(self.prices) :], self.leanings, 1)
        return Player(numbers, player.perceptron._replace(readout=readout))


def genome_of(player: Player, games: Experience) -> Genome:
    """The games show how much the farms of one beam differ."""
    stages = (STAGES_A_ROW * np.arange(ROWS)).clip(1, HORIZON)
    z_scores = np.array(
        [z_scores_of(player.perceptron, at, games.features[at - 1]) for at in stages]
    )
    differences = np.sqrt(z_scores.reshape(ROWS, -1, FAMILY, FEATURES).var(axis=2).mean(axis=1))
    weights = LEANING_PLANTS / differences.clip(LEAST_DIFFERENCE)
    fades = [np.interp(stages, PEAKS, peak) for peak in np.eye(len(PEAKS))]
    features = np.eye(FEATURES)[list(map(FEATURE_NAMES.index, LEANING_FEATURES))]
    leanings = np.array([weights * np.outer(fade, each) for each in features for fade in fades])
    prices = [(group, name) for group in SPREADS for name in player.numbers[group]]
    first_peaks = [0] * len(prices) + [*range(len(PEAKS))] * len(features)
    return Genome(prices, leanings, np.array(first_peaks))


def gains_to_come(judge: Player, rows: list[str], game: Playthrough) -> Array:
    """The score, and then that less what the judge expected at each peak but the last."""
    replay, prices, expected = Playthrough(new_farm(rows)), price_table(judge.numbers), [0.0]
    for peak in PEAKS[:-1]:
        while replay.turn < peak:
            replay.play_move(game.moves[replay.turn :][:1])
        children = children_of(replay.farms, prices, game.blueprints)
        values = values_of(judge.perceptron, peak + 1, children.features)
        expected.append((children.ceilings + values).max())
    return np.array([game.score - each for each in expected])


def play_twins(player: Player, genome: Genome, rows: list[str], nudge: Array) -> Array:
    """By how much the nudge beats its opposite: in all, and from each peak on."""
    up, down = (
        gains_to_come(player, rows, game_on(rows, *genome.nudged(player, each), WIDTH))
        for each in (nudge, -nudge)
    )
    margins: Array = up - down
    return margins


def step_from(nudges: Array, margins: Array, first_peaks: Array) -> Array:
    """Towards the nudges that did well. Leaving out the turns before a gene acts removes noise."""
    limits = OUTLIER_MARGINS * np.median(abs(margins), axis=0)
    margins, genes = margins.clip(-limits, limits), len(first_peaks)
    fit = np.linalg.solve(nudges.T @ nudges + RIDGE * genes * np.eye(genes), nudges.T)
    slopes = fit @ margins
    freedom = len(nudges) - np.trace(fit @ nudges)
    noise = np.sqrt(((margins - nudges @ slopes) ** 2).sum(axis=0) / freedom)
    errors = np.outer(np.linalg.norm(fit, axis=1), noise)
    evidence = (slopes / errors)[np.arange(genes), first_peaks]
    step: Array = STEP * evidence * np.minimum(abs(evidence) / STRONG_EVIDENCE, 1)
    return step.clip(-LONGEST_STEP, LONGEST_STEP)


def save_numbers(numbers: Numbers, path: Path) -> None:
    """One price a line, to three figures."""
    rounded = json.loads(json.dumps(numbers), parse_float=lambda text: float(f"{float(text):.3g}"))
    groups = (
        f'  "{group}": {{\n'
        + ",\n".join(f'    "{name}": {json.dumps(price)}' for name, price in prices.items())
        + "\n  }"
        for group, prices in rounded.items()
    )
    write_text(path, "{\n" + ",\n".join(groups) + "\n}\n")
